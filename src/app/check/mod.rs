//! Mark a solution by playing it.

use crate::app::failure::{Failure, Result};

/// Mark a solution by playing it
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:\n  doorprize help")]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result {
        Err(Failure::usage("this command is not built yet"))
    }
}
pub type RubricArgs = Args;
