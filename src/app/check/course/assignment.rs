//! What a course needs to know of the assignment.

use super::rubric::Rubric;
use crate::app::check::rule::Rule;

pub struct Assignment {
    pub name: String,
    /// In the order of the gradebook's columns.
    pub rules: Vec<Rule>,
    /// `--rubric` replaces it.
    pub rubric: Rubric,
}
