//! `doorprize check`: [`marker`] judges one program by playing it, [`report`] says what it found,
//! and [`course`] does both for a whole class.

// Only Linux can run a student's program. All else builds anywhere.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod course;
mod default_rubrics;
mod language;
#[cfg(target_os = "linux")]
mod marker;
mod marks;
mod report;
mod rule;
pub mod sandbox;
mod submission;

use super::common::wording::{Game, WordingFlag};
use super::failure::Result;

/// Mark a solution to one of the three assignments, or a whole course's, by playing it
///
/// Exits with 0 when all rules pass, 1 when any fails, 3 when none fails and some are unclear, and 2
/// for a bad call or set-up. Students' code runs in a sandbox.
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
    /// Demand the very bytes of the lines that the assignment fixes
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    wording: WordingFlag,
    /// Play the program yourself instead, with the draw that a report names
    #[arg(long, value_name = "DRAW", conflicts_with_all = ["out", "rubric", "format"])]
    replay: Option<u32>,
    /// Keep students' code from your files, your processes and the network
    #[arg(long, value_enum, default_value_t, ignore_case = true, value_name = "MODE")]
    sandbox: sandbox::Mode,
    #[command(flatten)]
    course: course::Flags,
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
        let sandbox = sandbox::Sandbox::new(self.sandbox, &self.course.private_paths())?;
        if self.replay.is_some() {
            sandbox.missing().iter().for_each(super::failure::note);
        }
        let marker = marker::Marker::new(self.game, &self.wording, self.exact, sandbox)?;
        match self.replay {
            Some(draw) => course::with_only_submission(&self.course, |it| marker.replay(it, draw)),
            None => course::run(&self.course, default_rubrics::assignment(self.game)?, &marker),
        }
    }
}

impl RubricArgs {
    pub fn run(self) -> Result {
        super::failure::print(default_rubrics::default_text(self.game))
    }
}

#[cfg(not(target_os = "linux"))]
fn needs_linux() -> Result {
    let advice = if cfg!(windows) {
        "Windows can run it through WSL:
  1. In PowerShell, run `wsl --install`, and restart.
  2. Open Ubuntu from the Start menu, and run `sudo apt update && sudo apt install build-essential`.
  3. Unpack doorprize's Linux archive there, and run this command again.
Your files on C: are under /mnt/c."
    } else {
        "Run doorprize's Linux program in a container or a virtual machine."
    };
    Err(super::failure::Failure::usage(format!(
        "marking needs Linux, to see when a program waits and to control its draws.\n{advice}"
    )))
}

#[cfg(not(target_os = "linux"))]
impl Args {
    pub fn run(self) -> Result {
        needs_linux()
    }
}
