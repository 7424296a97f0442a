//! Marking a whole course, through the real program. Most of its tests need no process, and are
//! in `src/app/check/course/tests`.
#![cfg(all(feature = "check", target_os = "linux"))]

mod assignments;
mod desk;
mod evening;
mod gradescope;
mod outputs;
mod reruns;
mod rubrics;
#[path = "../support/mod.rs"]
mod support;
