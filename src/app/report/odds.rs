//! Run a lesson for a room full of phones.

use crate::app::failure::{Failure, Result};

/// Run a lesson for a room full of phones
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:\n  doorprize help")]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result {
        Err(Failure::usage("this command is not built yet"))
    }
}
