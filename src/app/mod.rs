//! The fronts. They turn input into moves and views into output, and never decide who won.

#[cfg(feature = "check")]
mod check;
#[cfg(feature = "class")]
mod class;
#[cfg(feature = "cli")]
mod commands;
mod common;
mod failure;
mod line;
#[cfg(feature = "cli")]
mod manual;
#[cfg(feature = "_page")]
mod page;
#[cfg(any(feature = "cli", feature = "_page"))]
#[cfg_attr(
    not(all(feature = "screen", feature = "class")),
    allow(dead_code, reason = "each front uses its own part")
)]
mod present;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "screen")]
mod screen;

use std::process::ExitCode;

use clap::Parser;

/// Runs `doorprize`.
#[cfg(feature = "cli")]
pub fn main() -> ExitCode {
    #[cfg(all(feature = "check", target_os = "linux"))]
    check::sandbox::guard_if_asked();
    failure::exit_code(parse().and_then(commands::Program::run))
}

/// Runs `question1`.
pub fn question1() -> ExitCode {
    /// Monty Hall, as the C assignment sets it
    #[derive(Parser)]
    #[command(name = "question1", version)]
    struct Question1 {
        #[command(flatten)]
        monty: line::monty::Args,
    }
    failure::exit_code(parse().and_then(|Question1 { monty }| monty.run()))
}

fn parse<Args: Parser>() -> failure::Result<Args> {
    Ok(Args::try_parse()?)
}
