//! Plays one program many times.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::session::{Launch, Session};
use super::transcript::Transcript;
use crate::app::check::sandbox::Sandbox;
use crate::app::failure::{Failure, Result};

/// After this, what has not been seen stays unclear.
pub const TIME_FOR_ONE_PROGRAM: Duration = Duration::from_secs(180);
const MOST_AT_ONCE: usize = 4;

pub struct Stage<'a> {
    launch: Launch,
    scratch: &'a Path,
    sandbox: &'a Sandbox,
    interrupted: &'a AtomicBool,
    start: Instant,
}

/// What a script made of a run, and the run itself.
pub type Played<T> = (T, Transcript);

impl<'a> Stage<'a> {
    pub fn new(
        launch: Launch,
        scratch: &'a Path,
        sandbox: &'a Sandbox,
        interrupted: &'a AtomicBool,
    ) -> Self {
        Self { launch, scratch, sandbox, interrupted, start: Instant::now() }
    }

    /// One run, in an empty folder of its own.
    pub fn play<T>(&self, draw: u32, script: impl FnOnce(&mut Session) -> T) -> Result<Played<T>> {
        let cannot_start = |error| {
            Failure::usage(format!("cannot start {}: {error}", self.launch.words[0].display()))
        };
        let folder = tempfile::tempdir_in(self.scratch).map_err(cannot_start)?;
        let mut session =
            Session::start(&self.launch, folder.path(), draw, self.sandbox, self.interrupted)
                .map_err(cannot_start)?;
        Ok((script(&mut session), session.transcript.clone()))
    }

    /// One run with these answers, for as long as the program takes them.
    pub fn answer(&self, draw: u32, answers: &[impl AsRef<str>]) -> Result<Transcript> {
        Ok(self
            .play(draw, |session| answers.iter().for_each(|answer| session.say(answer.as_ref())))?
            .1)
    }

    /// A run for each draw and plan, several at once. The results are in order, and stop short when
    /// the program misbehaves or time is up.
    pub fn play_all<P: Sync, T: Send>(
        &self,
        plans: &[(u32, P)],
        script: impl Fn(&mut Session, &P) -> T + Sync,
    ) -> Result<Vec<Played<T>>> {
        let (next, stop) = (AtomicUsize::new(0), AtomicBool::new(false));
        let work = || {
            let mut results = Vec::new();
            while !stop.load(Relaxed) && !self.is_out_of_time() {
                let at = next.fetch_add(1, Relaxed);
                let Some((draw, plan)) = plans.get(at) else { break };
                let played = self.play(*draw, |session| script(session, plan));
                stop.fetch_or(!played.as_ref().is_ok_and(|(_, run)| run.is_sound()), Relaxed);
                results.push((at, played));
            }
            results
        };
        let workers = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_AT_ONCE);
        let mut results: Vec<_> = std::thread::scope(|scope| {
            let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .flat_map(|worker| worker.join().expect("a script does not panic"))
                .collect()
        });
        results.sort_by_key(|(at, _)| *at);
        results.into_iter().map(|(_, played)| played).collect()
    }

    pub fn is_out_of_time(&self) -> bool {
        self.start.elapsed() > TIME_FOR_ONE_PROGRAM
    }
}
