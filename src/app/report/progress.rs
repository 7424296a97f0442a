//! A long run: its progress bar, and Ctrl-C.

use std::ops::{Add, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::Fraction;
use crate::app::common::number::percent_to;
use crate::app::failure::{Failure, Result};

/// How often a run looks up from its work.
const SLICE: Duration = Duration::from_millis(50);
/// A run shorter than this shows no bar.
const QUIET_START: Duration = Duration::from_millis(300);

pub struct Progress {
    interrupted: Arc<AtomicBool>,
    bar: ProgressBar,
    start: Instant,
}

impl Progress {
    /// From now on, Ctrl-C asks the run to stop.
    pub fn start(games: u64) -> Result<Self> {
        let interrupted = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&interrupted))
                .map_err(Failure::runtime)?;
        }
        let style = ProgressStyle::with_template(
            "{wide_bar} {msg:>5}, {eta} left. Ctrl-C stops and reports.",
        );
        let bar = ProgressBar::new(games).with_style(style.map_err(Failure::runtime)?);
        Ok(Self {
            interrupted,
            bar: bar.with_finish(ProgressFinish::AndClear),
            start: Instant::now(),
        })
    }

    /// Shows how many games are done, and says whether to go on.
    pub fn carry_on(&self, done: u64) -> bool {
        if self.start.elapsed() > QUIET_START {
            let games = self.bar.length().unwrap_or(done).max(1);
            self.bar.set_position(done);
            self.bar.set_message(percent_to(&Fraction::new(done, games), 0));
        }
        !self.interrupted.load(Ordering::Relaxed)
    }

    /// Takes the bar away, and returns the time since the start.
    pub fn finish(self) -> Duration {
        self.start.elapsed()
    }
}

/// Plays up to each stop in turn, for as long as `carry_on` allows. Returns the games played and
/// their total at each stop that was reached, and last where it ended.
pub fn play_in_slices<T: Default + Clone + Add<Output = T>>(
    stops: &[u64],
    chunk_size: u64,
    play: impl Fn(Range<u64>) -> T,
    carry_on: impl Fn(u64) -> bool,
) -> Vec<(u64, T)> {
    let (mut readings, mut played, mut total) = (Vec::new(), 0, T::default());
    let mut chunks = rayon::current_num_threads() as u64;
    for &stop in stops {
        while played < stop && carry_on(played) {
            let (start, full) = (Instant::now(), (played / chunk_size + chunks) * chunk_size);
            total = total + play(played..full.min(stop));
            played = full.min(stop);
            if full <= stop && start.elapsed() < SLICE {
                chunks *= 2;
            }
        }
        readings.push((played, total.clone()));
        if played < stop {
            break;
        }
    }
    readings
}
