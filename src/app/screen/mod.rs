//! Play the full-screen game show.

use crate::app::failure::{Failure, Result};

/// Play the full-screen game show
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:\n  doorprize help")]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result {
        Err(Failure::usage("this command is not built yet"))
    }
}
