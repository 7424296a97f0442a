//! `doorprize check`: [`marker`] judges one program by playing it, [`report`] says what it found,
//! and [`course`] does both for a whole class.

#[cfg(target_os = "linux")]
mod course;
#[cfg(target_os = "linux")]
mod marker;
mod marks;
mod report;
mod rule;

use std::ffi::OsString;
use std::path::PathBuf;

use super::common::number::between;
use super::common::wording::{Game, WordingFlag};
use super::failure::Result;

/// Mark a solution to one of the three assignments, or a whole course's, by playing it
///
/// Exits with 0 when all rules pass, 1 when any fails, 3 when none fails and some are unclear, and 2
/// for a bad call or set-up. This is no security sandbox: mark strangers' code in a container.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  doorprize check monty question1.c
  doorprize check price ./a.out
  doorprize check guess -- python3 game.py
  doorprize check monty submissions.zip --out marks/")]
pub struct Args {
    /// The assignment
    #[arg(ignore_case = true)]
    game: Game,
    /// Executables, sources in C, C++, Python or Java, folders, or a course's zip
    #[arg(value_name = "PATH", required_unless_present = "command", conflicts_with = "command")]
    paths: Vec<PathBuf>,
    /// A command that starts the program
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Demand the very bytes of the lines that the assignment fixes
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    wording: WordingFlag,
    /// How to print the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Play the program yourself instead, with the draw that a report names
    #[arg(long, value_name = "DRAW", conflicts_with_all = ["out", "rubric", "format"])]
    replay: Option<u32>,
    /// Write the gradebook, the feedback and index.html here
    #[arg(long, value_name = "FOLDER", help_heading = "A whole course")]
    out: Option<PathBuf>,
    /// Give points by this file; `doorprize rubric GAME` prints one to start from
    #[arg(long, value_name = "FILE.toml", help_heading = "A whole course")]
    rubric: Option<PathBuf>,
    /// Submissions to mark at once
    #[arg(long, value_name = "N", value_parser = between::<usize>(1, 256), help_heading = "A whole course")]
    jobs: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
enum Format {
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

/// Print a game's default points, to edit and pass to --rubric
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  doorprize rubric monty > points.toml
  doorprize check monty submissions.zip --rubric points.toml --out marks/")]
pub struct RubricArgs {
    /// The assignment
    #[arg(ignore_case = true)]
    game: Game,
}

#[cfg(target_os = "linux")]
impl Args {
    pub fn run(self) -> Result {
        let marker = marker::Marker::new(self.game, &self.wording, self.exact)?;
        match self.replay {
            Some(draw) => marker.replay(&self.only_submission()?, draw),
            None => course::run(&self, &marker),
        }
    }

    fn only_submission(&self) -> Result<marker::Submission> {
        match &self.paths[..] {
            [] => Ok(marker::Submission::Command(self.command.clone())),
            [path] => marker::Submission::from_path(path),
            sources => Ok(marker::Submission::Sources(sources.to_vec())),
        }
    }
}

#[cfg(target_os = "linux")]
impl RubricArgs {
    pub fn run(self) -> Result {
        super::failure::print(course::default_rubric(self.game))
    }
}

#[cfg(not(target_os = "linux"))]
fn needs_linux() -> Result {
    Err(super::failure::Failure::usage(
        "marking needs Linux, to see when a program waits and to control its draws; use a container or WSL",
    ))
}

#[cfg(not(target_os = "linux"))]
impl Args {
    pub fn run(self) -> Result {
        needs_linux()
    }
}

#[cfg(not(target_os = "linux"))]
impl RubricArgs {
    pub fn run(self) -> Result {
        needs_linux()
    }
}
