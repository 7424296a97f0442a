//! The numbers at which the marker stops looking, or starts believing. Each has its reason beside it,
//! and a test in `tests` that holds it to that reason.

mod luck;
mod search;
#[cfg(test)]
mod tests;
mod text;

pub use self::luck::*;
pub use self::search::*;
pub use self::text::*;

/// Monty Hall has this many doors, unless a program names more.
pub const USUAL_DOORS: usize = 3;

/// More than half. What holds so often is the rule, and the rest are the exceptions.
pub fn is_most(part: usize, whole: usize) -> bool {
    2 * part > whole
}

/// More than two thirds. A door that is named at random is any given one less often than that.
pub fn is_clearly_most(part: usize, whole: usize) -> bool {
    3 * part > 2 * whole
}

/// More than three quarters, so that one stray in five does not spoil a reading.
pub fn is_nearly_all(part: usize, whole: usize) -> bool {
    4 * part > 3 * whole
}

/// Nine tenths or more. The rest are too few to hide a door that has a third of the prizes.
pub fn is_almost_all(part: usize, whole: usize) -> bool {
    10 * part >= 9 * whole
}
