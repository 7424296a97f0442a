//! `doorprize check`. The [`marker`] builds a program by its [`language`] and lets it [`run`] in the
//! [`sandbox`]; [`observe`] experiments on it, [`judge`] holds the evidence against the
//! [`assignment`], and [`report`] says what was found. [`course`] does all that for a whole class.

// Only Linux can run a student's program. All else builds anywhere.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

mod assignment;
mod cli;
mod course;
mod judge;
mod language;
#[cfg(target_os = "linux")]
mod marker;
mod marks;
mod observe;
mod report;
mod rule;
mod run;
pub mod sandbox;
mod submission;
mod text;
mod transcript;

pub use self::cli::{Args, AssignmentArgs, RubricArgs};
