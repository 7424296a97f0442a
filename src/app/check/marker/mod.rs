//! Marks one program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::marks::{Finding, Marks, Verdict};
use super::rule::Rule;
use crate::app::common::wording::{Game, WordingFlag};
use crate::app::failure::{Failure, Result};

/// A program to mark.
#[derive(Clone, Debug)]
pub enum Submission {
    /// C or C++ files are compiled together, and find their headers beside them. Of Python or Java
    /// files the first is started. They may be saved in any encoding, and are never changed.
    Sources(Vec<PathBuf>),
    Executable(PathBuf),
    Command(Vec<OsString>),
}

impl Submission {
    /// A source file or an executable.
    pub fn from_path(path: &Path) -> Result<Self> {
        Ok(match Language::of(path) {
            Some(_) => Self::Sources(vec![path.into()]),
            None => Self::Executable(path.into()),
        })
    }
}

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

/// Whether a source file, as decoded text, holds a program's start, such as `main`.
pub fn has_entry_point(_: Language, source: &str) -> bool {
    source.contains("main")
}

/// One can be shared by many threads, each marking a submission.
pub struct Marker {
    game: Game,
}

impl Marker {
    /// From here on, Ctrl-C and SIGTERM make all marking return a failure with code 130.
    pub fn new(game: Game, _: &WordingFlag, _exact: bool) -> Result<Self> {
        Ok(Self { game })
    }

    /// Fails only for what is not the student's fault: a missing compiler, or an interruption.
    pub fn mark(&self, _: &Submission) -> Result<Marks> {
        let unjudged = |rule| Finding::new(rule, Verdict::Unclear, "Not built yet.");
        Ok(Marks {
            findings: Rule::of(self.game)
                .filter(|rule| rule.is_about_play())
                .map(unjudged)
                .collect(),
            ..Marks::default()
        })
    }

    /// Judges [`Rule::Script`] by running this `question1.sh` in a copy of its folder.
    pub fn mark_script(&self, _script: &Path) -> Result<Finding> {
        Ok(Finding::new(Rule::Script, Verdict::Unclear, "Not built yet."))
    }

    /// Differs whenever the same submission could be marked differently.
    pub fn settings(&self) -> String {
        format!("{:?}", self.game)
    }

    pub fn is_interrupted(&self) -> bool {
        false
    }

    pub fn replay(&self, _: &Submission, _draw: u32) -> Result {
        Err(Failure::usage("not built yet"))
    }
}
