//! The titles of the gradebook's own columns. Columns may be added at the end, and never changed.

use crate::app::check::rule::Rule;

pub const FIRST: [&str; 4] = ["name", "id", "late", "score"];
pub const EARNED: &str = "would-have-earned";
pub const NOTE: &str = "note";
pub const LAST: [&str; 2] = ["max-score", "decided-by-teacher"];

/// Whether a `by-hand` item of this name could not be told from another column.
pub fn is_taken(rules: &[Rule], name: &str) -> bool {
    FIRST.contains(&name)
        || [EARNED, NOTE].contains(&name)
        || rules.iter().any(|it| it.name() == name)
}

/// The rules before and after [`NOTE`]. Rules that an assignment gained after its first release
/// come after it, so that no column of a teacher's spreadsheet moves.
pub fn around_note<'a>(assignment: &str, rules: &'a [Rule]) -> (&'a [Rule], &'a [Rule]) {
    let released = match assignment {
        "monty" => 14,
        "price" => 12,
        "guess" => 16,
        _ => rules.len(),
    };
    rules.split_at(released.min(rules.len()))
}
