//! Marks one program: [`compile`] builds it, a [`session`] runs it, a judge for each game plays it on
//! a [`stage`], and a [`sheet`] collects the findings.

mod compile;
mod fit;
mod gather;
mod guess;
mod monty;
mod preload;
mod price;
mod processes;
mod reader;
mod replay;
mod script;
mod seeding;
mod session;
mod sheet;
mod source;
mod stage;
mod transcript;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::language::is_header;
use super::marks::{Finding, Marks};
use super::sandbox::{self, Sandbox, Scratch};
use super::submission::{self, Judged, Submission};
use crate::app::common::wording::{Game, WordingFlag};
use crate::app::failure::{Failure, INTERRUPTED, Result};
use compile::{Built, Workshop};
use preload::Preload;
use reader::Reader;
use session::Launch;
use sheet::Sheet;
use stage::Stage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Python,
    Java,
}

impl Language {
    /// By the file's ending, in either case. Headers have none.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "py" => Some(Self::Python),
            "java" => Some(Self::Java),
            _ => None,
        }
    }
}

/// One can be shared by many threads, each marking a submission.
pub struct Marker {
    game: Game,
    reader: Reader,
    settings: String,
    preload: Preload,
    sandbox: Sandbox,
    interrupted: Arc<AtomicBool>,
    /// Children that a shell had started before it became this process. They are not ours to end.
    inherited: Vec<u32>,
}

impl Marker {
    /// From here on, Ctrl-C and SIGTERM make all marking return a failure with code 130.
    pub fn new(game: Game, wording: &WordingFlag, exact: bool, sandbox: Sandbox) -> Result<Self> {
        let wording = wording.load(game)?;
        let set_up =
            |error: std::io::Error| Failure::usage(format!("cannot set up the marker: {error}"));
        if !Path::new("/proc/thread-self/children").exists() {
            return Err(Failure::usage(
                "marking needs Linux's /proc, with its lists of child processes",
            ));
        }
        let interrupted = Arc::default();
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            signal_hook::flag::register(signal, Arc::clone(&interrupted)).map_err(set_up)?;
        }
        // Whatever a program leaves behind becomes our child, and so can be found and ended.
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))
            .map_err(|error| set_up(error.into()))?;
        Ok(Self {
            game,
            settings: format!("{} {game:?} {exact} {wording:?}", env!("CARGO_PKG_VERSION")),
            reader: Reader::new(game, wording, exact),
            preload: Preload::unpack().map_err(set_up)?,
            sandbox,
            interrupted,
            inherited: processes::own_children(),
        })
    }
}

impl submission::Marker for Marker {
    fn mark(&self, submission: &Submission) -> Result<Judged<Marks>> {
        let mut cut_short = false;
        let (scratch, Built { launch, finding, sources }) = self.build(submission)?;
        let mut sheet = Sheet::new(self.game);
        let about_source =
            if sources.is_empty() { Vec::new() } else { source::judge(self.game, &sources) };
        finding.into_iter().chain(about_source).for_each(|finding| sheet.record(finding, 0));
        match launch {
            None => sheet.give_up("Not judged, because the program does not compile.", None),
            Some(launch) => {
                let stage = self.stage(launch, &scratch);
                match self.game {
                    Game::Monty => monty::judge(&stage, &self.reader, &mut sheet)?,
                    Game::Price => price::judge(&stage, &self.reader, &mut sheet)?,
                    Game::Guess => guess::judge(&stage, &self.reader, &mut sheet)?,
                }
                cut_short = stage.is_out_of_time();
                if cut_short {
                    sheet.give_up(
                        "The program is too slow to be played often enough in three minutes.",
                        None,
                    );
                }
            }
        }
        self.unless_interrupted(Judged { found: sheet.finish(), cut_short })
    }

    fn mark_script(&self, script: &Path) -> Result<Judged<Finding>> {
        let found = script::judge(script, scratch()?.path(), &self.sandbox, &self.interrupted)?;
        let cut_short = found.message.contains("took too long");
        self.unless_interrupted(Judged { found, cut_short })
    }

    fn settings(&self) -> &str {
        &self.settings
    }

    fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    fn warnings(&self) -> Vec<String> {
        self.sandbox.missing()
    }
}

impl Marker {
    /// Lets the person at the terminal play one draw.
    pub fn replay(&self, submission: &Submission, draw: u32) -> Result {
        let (scratch, built) = self.build(submission)?;
        let compiler_message =
            built.finding.and_then(|finding| finding.transcript).unwrap_or_default();
        let launch = built
            .launch
            .ok_or(Failure::runtime(format!("it does not compile\n{compiler_message}")))?;
        self.stage(launch, &scratch)
            .play(draw, |session| replay::play(session, &self.interrupted))?
            .0?;
        self.unless_interrupted(())
    }

    fn build(&self, submission: &Submission) -> Result<(Scratch, Built)> {
        let scratch = scratch()?;
        let built = Workshop {
            folder: scratch.path(),
            sandbox: &self.sandbox,
            interrupted: &self.interrupted,
        }
        .build(submission)?;
        self.unless_interrupted((scratch, built))
    }

    fn stage<'a>(&'a self, mut launch: Launch, scratch: &'a Scratch) -> Stage<'a> {
        launch
            .environment
            .extend(self.preload.path().map(|library| ("DOORPRIZE_PRELOAD", library.into())));
        launch.read.extend(self.preload.path().into_iter().chain([scratch.path().into()]));
        // Without this, AddressSanitizer refuses to start after another preloaded library.
        launch.environment.push(("ASAN_OPTIONS", "verify_asan_link_order=0:detect_leaks=0".into()));
        Stage::new(launch, scratch.path(), &self.sandbox, &self.interrupted)
    }

    fn unless_interrupted<T>(&self, result: T) -> Result<T> {
        if self.interrupted.load(Ordering::Relaxed) {
            Err(Failure::silent(INTERRUPTED))
        } else {
            Ok(result)
        }
    }
}

impl Drop for Marker {
    fn drop(&mut self) {
        processes::end_children(|child| !self.inherited.contains(&child));
    }
}

fn scratch() -> Result<Scratch> {
    sandbox::scratch()
        .map_err(|error| Failure::usage(format!("cannot make a scratch folder: {error}")))
}
