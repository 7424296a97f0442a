//! Reads the human language that a program prints.
//!
//! Experiments decide wherever they can. Words suggest what to try first, and settle what no
//! experiment can, such as which way a hint points. Each reader says how sure it is, because words
//! may fail a program only when they are wholly understood.

pub mod clue;
pub mod hint;
pub mod label;
pub mod outcome;
pub mod prompt;
pub mod range;
mod vocabulary;

pub use self::range::Range;
pub use self::vocabulary::{Meaning, Reach, Vocabulary};
