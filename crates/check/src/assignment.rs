//! `doorprize assignment`.

use std::ffi::OsString;
use std::path::PathBuf;

use doorprize_course as course;
use doorprize_marker::assignment::template;
use doorprize_marks::rule::Game;
use doorprize_sandbox as sandbox;
use doorprize_text::failure::{Failure, Result, print};

use crate::sandbox_flag::SandboxFlag;

/// Print an assignment to edit and pass to check: a built-in one, or one learnt from a model answer
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  doorprize assignment --from model.py > ours.toml
  doorprize assignment --from model.py --answers tests/*.in > ours.toml
  doorprize assignment any-guess > ours.toml
  doorprize check ours.toml submissions.zip --out marks/")]
pub struct AssignmentArgs {
    /// monty, price, guess, any-guess or any-monty; or the example asked-range, replay-and-totals or
    /// name-and-limit; or, with sample runs, stamps, sums, higher-lower, hands or simulation
    #[arg(required_unless_present = "from", conflicts_with = "from")]
    name: Option<String>,
    /// Play this model answer, and write down what it does
    #[arg(long, value_name = "PATH", num_args = 0..)]
    from: Option<Vec<PathBuf>>,
    /// With --from, record a sample run for each of these files, which hold one answer a line
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "from")]
    answers: Vec<PathBuf>,
    /// With --from, record sample runs of a guessing game or a Monty Hall, choosing the answers unaided
    #[arg(long, requires = "from", conflicts_with = "answers")]
    sample_runs: bool,
    /// With --from, the game that the model answer is, if the marker should not find out by itself
    #[arg(long, value_name = "GAME", requires = "from", conflicts_with = "answers", value_parser = game)]
    game: Option<Game>,
    /// With --from, a command that starts the model answer
    #[arg(last = true, requires = "from")]
    command: Vec<OsString>,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

fn game(name: &str) -> std::result::Result<Game, String> {
    let found = Game::ALL.into_iter().find(|game| game.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| format!("expected one of {}", Game::ALL.map(Game::name).join(", ")))
}

impl AssignmentArgs {
    pub fn run(self) -> Result {
        match (self.name, self.from) {
            (Some(name), _) => {
                print(template::built_in(&name).ok_or_else(|| template::unknown(&name))?)
            }
            (None, Some(paths)) if paths.is_empty() == self.command.is_empty() => Err(
                Failure::usage("--from takes the model answer's files, or else a command after --"),
            ),
            (None, paths) => {
                let model = course::Flags::of(paths.unwrap_or_default(), self.command);
                learn(model, self.game, &self.answers, self.sample_runs, self.sandbox.mode)
            }
        }
    }
}

#[cfg(target_os = "linux")]
fn learn(
    model: course::Flags,
    game: Option<Game>,
    answers: &[PathBuf],
    sample_runs: bool,
    mode: sandbox::Mode,
) -> Result {
    use std::io::IsTerminal;

    use doorprize_marker::assignment::Assignment;
    use doorprize_text::failure::note;

    use crate::marker::Marker;

    let marker = Marker::new(Assignment::named("any-guess")?, mode, &model.private_paths())?;
    marker.with_one_program(&model, |submission, replay_words| {
        if std::io::stderr().is_terminal() {
            note("playing the model answer; this takes a few seconds");
        }
        print(match answers {
            [] if sample_runs => marker.record_game(submission, replay_words, game)?,
            [] => marker.learn_from(submission, replay_words, game)?,
            files => marker.record_answers(submission, files)?,
        })
    })
}

#[cfg(not(target_os = "linux"))]
fn learn(_: course::Flags, _: Option<Game>, _: &[PathBuf], _: bool, _: sandbox::Mode) -> Result {
    crate::elsewhere::needs_linux()
}
