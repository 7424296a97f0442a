//! Starts a program with a given draw, and talks to it. [`linux`] does so with real processes, and
//! the tests' `fake` in memory.

pub mod entropy;
#[cfg(test)]
pub mod fake;
#[cfg(target_os = "linux")]
pub mod linux;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::transcript::Transcript;
use crate::chance::{Chance, Sfc64};

/// How to start a program.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub words: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    pub host: Host,
    /// Each run starts in a fresh copy of these files, at this place within them.
    pub files: Option<(PathBuf, PathBuf)>,
    /// What it may read besides the system and its own folder.
    pub readable: Vec<PathBuf>,
    /// The processor time that one reply may take.
    pub seconds: f64,
}

/// A process that stays, so that a run costs less than starting the program anew.
#[derive(Clone, Debug, Default)]
pub enum Host {
    #[default]
    None,
    /// The preloaded library forks the program before its `main`.
    Preloaded,
    /// These words start a runtime that runs the program again and again.
    Runtime(Vec<OsString>),
}

/// Why a run is made.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Its answers are valid, so a hang has to be proved.
    Evidence,
    /// Its answers are tried out. A program that chokes on them is dropped at once.
    Probe,
}

/// One run, as it goes on.
pub trait Conversation {
    fn transcript(&self) -> &Transcript;

    /// Types a line, if the program is waiting for one, and runs it until it waits again or ends.
    fn say(&mut self, answer: &str);
}

/// A program that can be run again and again.
pub trait Runner: Sync {
    /// Starts the program, lets the player talk to it, and ends it.
    fn run(&self, draw: u32, purpose: Purpose, player: &mut dyn FnMut(&mut dyn Conversation));

    /// Whether the draw can reach the program at all. Only a replay shows whether it does.
    fn can_set_draws(&self) -> bool;

    /// Waits until a clock that the draw does not control has moved on. Returns `false` at once if the
    /// program can have no such clock.
    fn let_the_clock_tick(&self) -> bool;

    /// From then on every run is abandoned at once.
    fn is_spent(&self) -> bool;

    /// How many runs may go on side by side.
    fn at_once(&self) -> usize;
}

impl dyn Runner + '_ {
    /// One run, and what the player made of it.
    pub fn play<T>(
        &self,
        draw: u32,
        purpose: Purpose,
        player: impl FnOnce(&mut dyn Conversation) -> T,
    ) -> (T, Transcript) {
        let (mut player, mut played) = (Some(player), None);
        self.run(draw, purpose, &mut |run| {
            played = player.take().map(|player| (player(run), run.transcript().clone()));
        });
        played.expect("a runner always calls the player")
    }

    /// One run with these answers, for as long as the program takes them.
    pub fn answer(&self, draw: u32, purpose: Purpose, answers: &[impl AsRef<str>]) -> Transcript {
        self.play(draw, purpose, |run| answers.iter().for_each(|it| run.say(it.as_ref()))).1
    }

    /// Does an experiment for each plan, several at once, and keeps the results in order.
    pub fn each<P: Sync, T: Send>(
        &self,
        plans: impl IntoIterator<Item = P>,
        experiment: impl Fn(&P) -> T + Sync,
    ) -> Vec<T> {
        let (plans, next) = (Vec::from_iter(plans), AtomicUsize::new(0));
        let work = || {
            let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            Vec::from_iter(places.map_while(|at| Some((at, experiment(plans.get(at)?)))))
        };
        let mut results = std::thread::scope(|scope| {
            let helpers = 1..self.at_once().min(plans.len());
            let helpers = Vec::from_iter(helpers.map(|_| scope.spawn(work)));
            let mut results = work();
            for helper in helpers {
                results.extend(helper.join().expect("an experiment does not panic"));
            }
            results
        });
        results.sort_by_key(|(at, _)| *at);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

/// What `time(NULL)` first returns in a draw. Neighbouring times would give `minstd` the same door.
pub fn seed(draw: u32) -> u32 {
    1 + Sfc64::new(draw.into()).below((1 << 31) - 100_000) as u32
}
