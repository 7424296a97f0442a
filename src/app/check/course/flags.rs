//! The flags that say what to mark and where the results go.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::app::common::number::between;

const COURSE: &str = "A whole course";

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Flags {
    /// Sources, executables, folders, or a course's download
    #[arg(value_name = "PATH", required_unless_present = "command", conflicts_with = "command")]
    pub(super) paths: Vec<PathBuf>,
    /// A command that starts the program
    #[arg(last = true)]
    pub(super) command: Vec<OsString>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(super) format: Format,
    /// Write the gradebook, the feedback and index.html here
    #[arg(long, value_name = "FOLDER", help_heading = COURSE)]
    pub(super) out: Option<PathBuf>,
    /// Give points by this file; `doorprize rubric GAME` prints one to start from
    #[arg(long, value_name = "FILE.toml", help_heading = COURSE)]
    pub(super) rubric: Option<PathBuf>,
    /// Submissions to mark at once
    #[arg(long, value_name = "N", value_parser = between::<usize>(1, 256), help_heading = COURSE)]
    pub(super) jobs: Option<usize>,
}

impl Flags {
    /// What no student's code may read.
    pub fn private_paths(&self) -> Vec<PathBuf> {
        self.paths.iter().chain(&self.out).chain(&self.rubric).cloned().collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// For programs
    Json,
    /// The gradebook
    Csv,
    /// Gradescope's results.json, for one submission
    Gradescope,
}
