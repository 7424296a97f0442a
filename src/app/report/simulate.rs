//! `doorprize simulate`

use std::ops::{Add, Range};
use std::path::PathBuf;

use super::progress::{Progress, play_in_slices};
use super::rows::Rows;
use super::variant::{GuessVariant, MontyVariant, too_large};
use super::{Format, GuessRun, MontyRun, Report, Run, plot};
use crate::app::common::number::between;
use crate::app::common::output_file::OutputFile;
use crate::app::common::seed::Seed;
use crate::app::common::stats::checkpoints;
use crate::app::failure::{Failure, INTERRUPTED, Result};
use crate::monty::simulate::Instructions;
use crate::{guess, monty};

const READINGS_A_DECADE: u32 = 40;

/// Play millions of games, and compare them with the exact odds
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  doorprize simulate monty --games 1e10
  doorprize simulate guess --max 1000 --plot tries.svg")]
pub struct Args {
    #[command(subcommand)]
    game: Game,
}

#[derive(clap::Subcommand)]
enum Game {
    /// Score staying and switching on the same games
    #[command(after_help = "\
Examples:
  doorprize simulate monty --games 1e10 --seed 7
  doorprize simulate monty --host ignorant --plot slide.svg
  doorprize simulate monty --games 1,000 --rows games.csv")]
    Monty {
        #[command(flatten)]
        options: Options,
        /// The instruction set: portable, avx2 or avx512 [default: the fastest here]
        #[arg(long, value_name = "NAME", value_parser = instructions)]
        kernel: Option<Instructions>,
        #[command(flatten)]
        variant: MontyVariant,
    },
    /// Count the tries that a strategy takes
    #[command(after_help = "\
Examples:
  doorprize simulate guess --max 1000
  doorprize simulate guess --strategy random --plot tries.svg")]
    Guess {
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        variant: GuessVariant,
    },
}

#[derive(clap::Args)]
struct Options {
    /// Games to play, up to 10^15, written as 1000000, 1_000_000, 1,000,000 or 1e6
    #[arg(long, value_name = "N", default_value = "1e6", value_parser = between::<u64>(1, 10u64.pow(15)))]
    games: u64,
    /// 0 to 4294967295, or 'random'; the one used is printed
    #[arg(long, value_name = "S", default_value = "random")]
    seed: Seed,
    /// Threads, which change the speed and never the result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = between::<usize>(1, 256))]
    threads: Option<usize>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Draw the result, as a slide
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Write a row for each game
    #[arg(long, value_name = "FILE.csv")]
    rows: Option<PathBuf>,
}

fn instructions(name: &str) -> std::result::Result<Instructions, String> {
    Instructions::available().find(|set| set.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!(
            "this processor has {}",
            Vec::from_iter(Instructions::available().map(Instructions::name)).join(", ")
        )
    })
}

impl Args {
    pub fn run(self) -> Result {
        match self.game {
            Game::Monty { options, kernel, variant } => simulate_monty(&options, kernel, &variant),
            Game::Guess { options, variant } => simulate_guess(&options, &variant),
        }
    }
}

fn simulate_monty(
    options: &Options,
    kernel: Option<Instructions>,
    variant: &MontyVariant,
) -> Result {
    let (question, odds) = variant.answered()?;
    let mut job = Job::prepare(options)?;
    let simulation = monty::Simulation::with_instructions(
        &question,
        job.seed.into(),
        kernel.unwrap_or_else(Instructions::best),
    );
    let (run, readings) = job.play(
        simulation.chunk_size(),
        options.plot.is_some(),
        |games| simulation.play(games),
        &simulation,
    )?;
    let run = Run { kernel: simulation.instructions().name(), ..run };
    let result =
        MontyRun { run, question, odds, counts: readings.last().copied().unwrap_or_default() };
    let partial = result.run.is_partial();
    job.draw(|| plot::convergence(&result, &readings))?;
    job.finish(&Report::MontyRun(result), partial)
}

fn simulate_guess(options: &Options, variant: &GuessVariant) -> Result {
    let (strategy, max) = (variant.strategy(), variant.max);
    let mut job = Job::prepare(options)?;
    let simulation = guess::Simulation::new(strategy, max, job.seed.into()).map_err(too_large)?;
    let (run, mut readings) =
        job.play(simulation.chunk_size(), false, |games| simulation.play(games), &simulation)?;
    let result = GuessRun {
        run,
        strategy,
        max,
        odds: strategy.odds(max).ok(),
        histogram: readings.pop().unwrap_or_default(),
    };
    let partial = result.run.is_partial();
    job.draw(|| plot::histogram(&result))?;
    job.finish(&Report::GuessRun(result), partial)
}

/// The part of a run that is the same for both games.
struct Job<'a> {
    options: &'a Options,
    seed: u32,
    plot: Option<OutputFile>,
    rows: Option<OutputFile>,
}

impl<'a> Job<'a> {
    fn prepare(options: &'a Options) -> Result<Self> {
        let other_picture = |ending: &std::ffi::OsStr| {
            ["png", "jpg", "jpeg", "pdf", "gif"]
                .iter()
                .any(|other| ending.eq_ignore_ascii_case(other))
        };
        if options.plot.as_ref().and_then(|path| path.extension()).is_some_and(other_picture) {
            return Err(Failure::usage("--plot writes SVG, so give it a name that ends in .svg"));
        }
        let create = |flag, path: &Option<PathBuf>| {
            path.as_ref().map(|path| OutputFile::create(flag, path)).transpose()
        };
        let (plot, rows) = (create("--plot", &options.plot)?, create("--rows", &options.rows)?);
        if plot.as_ref().zip(rows.as_ref()).is_some_and(|(plot, rows)| plot.path() == rows.path()) {
            return Err(Failure::usage("--plot and --rows need different files"));
        }
        Ok(Self { options, seed: options.seed.resolve()?, plot, rows })
    }

    /// Returns the total at the end, after those along the way if they are wanted.
    fn play<T: Default + Clone + Send + Add<Output = T>>(
        &mut self,
        chunk_size: u64,
        along_the_way: bool,
        play: impl Fn(Range<u64>) -> T + Sync,
        rows: &impl Rows,
    ) -> Result<(Run, Vec<T>)> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.options.threads.unwrap_or(0)).build();
        let pool = pool.map_err(|error| {
            Failure::usage(format!("--threads: cannot start that many: {error}"))
        })?;
        let requested = self.options.games;
        let progress = Progress::start(requested)?;
        // Rows are far slower than counts, so they go first, and then all of their games are counted.
        let written = match &mut self.rows {
            Some(file) => Some(
                rows.write(requested, file.writer(), &progress)
                    .map_err(|error| file.failure(error))?,
            ),
            None => None,
        };
        let games = written.unwrap_or(requested);
        let stops = if along_the_way { checkpoints(games, READINGS_A_DECADE) } else { vec![games] };
        let carry_on = |done| written.is_some() || progress.carry_on(done);
        let readings = pool.install(|| play_in_slices(&stops, chunk_size, &play, carry_on));
        let run = Run {
            seed: self.seed,
            games: readings.last().map_or(0, |(games, _)| *games),
            requested,
            time: progress.finish(),
            threads: pool.current_num_threads(),
            kernel: Instructions::Portable.name(),
        };
        Ok((run, readings.into_iter().map(|(_, total)| total).collect()))
    }

    fn draw(&mut self, picture: impl FnOnce() -> String) -> Result {
        self.plot.as_mut().map_or(Ok(()), |file| file.write(picture()))
    }

    /// Files take their places only once all else has worked.
    fn finish(mut self, report: &Report, partial: bool) -> Result {
        self.rows.as_mut().map_or(Ok(()), |file| file.write(""))?;
        match report.print(self.options.format) {
            Err(failure) if failure.code != 0 => return Err(failure),
            _ => [self.rows, self.plot].into_iter().flatten().try_for_each(OutputFile::finish)?,
        }
        if partial { Err(Failure::silent(INTERRUPTED)) } else { Ok(()) }
    }
}
