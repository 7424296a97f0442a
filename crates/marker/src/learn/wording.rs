//! The lines that a model answer prints, for a teacher to choose from.

use doorprize_runner::transcript::Transcript;

use crate::observe::opening::NAME;
use crate::template::{self, Line};

/// A longer list would not be read.
const MOST_LINES: usize = 24;
/// A longer line is a story, and no line that a handout demands.
const LONGEST_LINE: usize = 200;

/// In the order in which they were first said, with `{}` for numbers and for the player's name.
pub fn lines<'a>(runs: impl Iterator<Item = &'a Transcript>, opening: &[String]) -> Vec<String> {
    let name = opening.iter().find(|answer| *answer == NAME);
    let mut lines = Vec::<String>::new();
    for line in runs.flat_map(|run| &run.replies).flat_map(|reply| template::lines(reply)) {
        let written = with_braces(&line);
        let written = name.map_or(written.clone(), |name| written.replace(name, "{}"));
        let is_worth_it = written.contains(char::is_alphabetic) && line.text.len() < LONGEST_LINE;
        if is_worth_it && lines.len() < MOST_LINES && !lines.contains(&written) {
            lines.push(written);
        }
    }
    lines
}

fn with_braces(line: &Line) -> String {
    let first = line.holes.first().map_or(&*line.text, |_| line.before(0));
    let pieces = [first].into_iter().chain((0..line.holes.len()).map(|hole| line.after(hole)));
    let joined = Vec::from_iter(pieces.map(|piece| piece.replace(['{', '}'], " "))).join("{}");
    Vec::from_iter(joined.split_whitespace()).join(" ")
}
