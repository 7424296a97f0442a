//! Decides whether one program meets an [`assignment`].
//!
//! [`observe`] plays experiments on the program, and [`judge`] holds what they showed against the
//! assignment. [`evidence`] joins the two, and [`learn`] writes an assignment from a model answer.
//! [`sample_runs`] does all of that for the sample runs of a handout, with no knowledge of a game.
//! `thresholds` holds the numbers at which the experiments stop and the judges decide.
//! The program is reached only through the trait `Runner`, so the tests play games in memory.

pub mod assignment;
pub mod evidence;
pub mod judge;
pub mod learn;
pub mod observe;
pub mod sample_runs;
mod settings;
pub mod template;
mod thresholds;
pub mod words;
