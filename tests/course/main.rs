//! Marking a whole course, through the real program.
#![cfg(all(feature = "check", target_os = "linux"))]

mod bad_input;
mod desk;
mod downloads;
mod gradescope;
mod outputs;
mod reruns;
mod rubrics;
#[path = "../support/mod.rs"]
mod support;
