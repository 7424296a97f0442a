//! Whether a printed number is true. This one check serves tries, limits, totals, tallies and
//! percentages, in both games.
//!
//! The same hole is followed through many moments of play, at which the true quantities all differ. A
//! hole that always holds one quantity tells of that quantity. Its label may then say which it must be.

use doorprize_runner::transcript::{Transcript, shown_line};

use crate::template::{Hole, holes};
use crate::thresholds::FEWEST_REPEATS;
use crate::words::label::Label;

/// Rounding is off by at most this much, a tie included.
const HALF_A_DIGIT: f64 = 0.501;
/// Beyond these, a float's own error shows.
const DECIMALS_COMPARED: usize = 2;

/// Some of the rounds that were played. `None` stands for both kinds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rounds {
    pub switched: Option<bool>,
    pub won: Option<bool>,
}

impl Rounds {
    pub const ALL: Self = Self { switched: None, won: None };
}

/// Something that a printed number may tell of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Secret,
    Tries,
    /// The number of the guess that is being asked for.
    NextTry,
    Misses,
    TriesLeft,
    /// The tries that are left if the last one, or the one that won, is not counted.
    MissesLeft,
    AllTries,
    Best,
    /// The best game before this one.
    EarlierBest,
    Average,
    Count(Rounds),
    NextRound,
    /// The rounds in which the first pick was the prize, or was not: what staying would have won or lost.
    PickedPrize(bool),
    Percentage(Rounds, Rounds),
    Fraction(Rounds, Rounds),
}

/// What a program printed at one moment, and what was true then.
pub struct Moment {
    pub text: String,
    /// A share of no rounds is NaN, and any number will do for it.
    pub facts: Vec<(Quantity, f64)>,
    /// The facts in a beginner's words, such as "The second game took 4 guesses".
    pub truth: String,
    pub run: Transcript,
}

impl Moment {
    /// The games that have been played in its run.
    pub fn games(&self) -> usize {
        self.fact(Quantity::Count(Rounds::ALL)).map_or(1, |games| games as usize)
    }

    /// Whether any of its numbers is this quantity.
    pub fn shows(&self, quantity: Quantity) -> bool {
        holes(&self.text).iter().any(|hole| Some(hole.exact()) == self.fact(quantity))
    }

    pub fn fact(&self, wanted: Quantity) -> Option<f64> {
        self.facts.iter().find(|(quantity, _)| *quantity == wanted).map(|(_, value)| *value)
    }
}

/// One hole at one moment.
pub struct Cell<'a> {
    pub moment: &'a Moment,
    pub hole: Hole,
}

impl Cell<'_> {
    /// Whether it holds this quantity, rounded or cut off at its last digit.
    fn holds(&self, quantity: Quantity) -> bool {
        let (printed, digits) = (self.hole.exact(), &self.hole.line[self.hole.number.at.clone()]);
        let decimals = digits.split_once('.').map_or("", |(_, decimals)| decimals);
        let tolerance = match decimals {
            // A whole number is no fraction of one, however it is rounded.
            "" | "0" if matches!(quantity, Quantity::Fraction(..)) => HALF_A_DIGIT / 10.0,
            "" => 1.0,
            // Python prints a number that was rounded to a whole as "67.0". But "66.0" for two thirds
            // comes from a division of whole numbers.
            "0" => HALF_A_DIGIT,
            _ => 0.1_f64.powi(decimals.len().min(DECIMALS_COMPARED) as i32),
        };
        self.moment
            .fact(quantity)
            .is_some_and(|truth| truth.is_nan() || (printed - truth).abs() < tolerance)
    }

    /// "The second game took 4 guesses, but you said …".
    pub fn complaint(&self) -> String {
        format!("{}, but you said \"{}\".", self.moment.truth, shown_line(self.hole.line.trim()))
    }

    /// For a human to answer, where the label is not understood.
    pub fn question(&self) -> String {
        format!(
            "{}, and the program says \"{}\". Is that right?",
            self.moment.truth,
            shown_line(self.hole.line.trim())
        )
    }
}

/// One hole, at all the moments that have it.
pub struct Column<'a> {
    pub label: Label,
    pub cells: Vec<Cell<'a>>,
}

pub fn columns<'a>(moments: &'a [Moment], label: impl Fn(&Hole) -> Label) -> Vec<Column<'a>> {
    let mut columns = Vec::<Column>::new();
    for moment in moments {
        for hole in holes(&moment.text) {
            let label = label(&hole);
            let is_its_column =
                |it: &&mut Column| it.label == label && it.cells[0].hole.place == hole.place;
            match columns.iter_mut().find(is_its_column) {
                Some(column) => column.cells.push(Cell { moment, hole }),
                None => columns.push(Column { label, cells: vec![Cell { moment, hole }] }),
            }
        }
    }
    columns.retain(|column| column.cells.len() >= FEWEST_REPEATS);
    columns
}

impl<'a> Column<'a> {
    pub fn follows(&self, quantity: Quantity) -> bool {
        self.cells.iter().all(|cell| cell.holds(quantity))
    }

    pub fn follows_any(&self, is_wanted: impl Fn(Quantity) -> bool) -> bool {
        self.quantities().any(|it| is_wanted(it) && self.follows(it))
    }

    fn quantities(&self) -> impl Iterator<Item = Quantity> {
        self.cells[0].moment.facts.iter().map(|(quantity, _)| *quantity)
    }

    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.cells.iter().map(|cell| cell.hole.exact())
    }

    pub fn varies(&self) -> bool {
        self.values().any(|value| value != self.cells[0].hole.exact())
    }

    /// By how much it always differs from a quantity, if that is steady.
    pub fn offset_from(&self, quantity: Quantity) -> Option<f64> {
        let mut offsets =
            self.cells.iter().map(|cell| Some(cell.hole.exact() - cell.moment.fact(quantity)?));
        let first = offsets.next()?;
        first.filter(|_| offsets.all(|it| it == first))
    }

    pub fn has_varying(&self, quantity: Quantity) -> bool {
        self.cells
            .iter()
            .any(|cell| cell.moment.fact(quantity) != self.cells[0].moment.fact(quantity))
    }

    /// A moment at which it is false, unless it follows one of the quantities that it may mean.
    ///
    /// A false number is right at times, and such a moment would convince nobody. So the proof is a
    /// moment that fits no meaning at all, or else one that does not fit the meaning that most do.
    pub fn falsehood(&self, may_mean: impl Fn(Quantity) -> bool) -> Option<&Cell<'a>> {
        let meanings = Vec::from_iter(self.quantities().filter(|it| may_mean(*it)));
        let fits =
            |quantity: &&Quantity| self.cells.iter().filter(|cell| cell.holds(**quantity)).count();
        let usual = *meanings.iter().rev().max_by_key(fits)?;
        let wrong = self.cells.iter().filter(|cell| !cell.holds(usual));
        wrong.min_by_key(|cell| (meanings.iter().any(|it| cell.holds(*it)), cell.moment.run.step()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(printed: &str, quantity: Quantity, truth: f64) -> bool {
        let (facts, run) = (vec![(quantity, truth)], Transcript::default());
        let moment = Moment { text: printed.into(), facts, truth: String::new(), run };
        Cell { moment: &moment, hole: holes(printed).remove(0) }.holds(quantity)
    }

    #[test]
    fn a_number_is_as_exact_as_its_digits() {
        let percentage = Quantity::Percentage(Rounds::ALL, Rounds::ALL);
        for printed in ["66", "67", "67.0", "66.7", "66.66", "66.666664"] {
            assert!(holds(printed, percentage, 200.0 / 3.0), "{printed}");
        }
        for printed in ["0", "65", "66.0", "66.00", "66.5"] {
            assert!(!holds(printed, percentage, 200.0 / 3.0), "{printed}");
        }
        assert!(!holds("0", Quantity::Fraction(Rounds::ALL, Rounds::ALL), 2.0 / 3.0));
        assert!(holds("2.0", Quantity::Average, 2.5) && !holds("2.0", Quantity::Average, 2.6));
        assert!(!holds("4", Quantity::Tries, 3.0));
    }
}
