//! From verdicts to points.

mod file;

use crate::app::check::marks::{Marks, Verdict};
use crate::app::check::rule::Rule;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rubric {
    pub items: Vec<Item>,
    /// Points that the teacher gives. They have no rules.
    pub by_hand: Vec<Item>,
    /// Failing one of these makes the score zero.
    pub zero_unless: Vec<Rule>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub name: String,
    pub points: f64,
    pub rules: Vec<Rule>,
}

/// `None` stands for a total that hangs on an unclear rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub total: Option<f64>,
    /// What the total would be without `zero_unless`.
    pub earned: Option<f64>,
    pub zeroed: bool,
}

/// A rule that does not apply, and so has no finding, costs nothing.
pub fn worst(rules: &[Rule], marks: &Marks) -> Verdict {
    rules.iter().filter_map(|&rule| marks.verdict_on(rule)).max().unwrap_or(Verdict::Pass)
}

/// Rounded, so that 0.1 and 0.2 make 0.3.
pub fn sum<'a>(items: impl IntoIterator<Item = &'a Item>) -> f64 {
    (items.into_iter().fold(0.0, |sum, item| sum + item.points) * 1e6).round() / 1e6
}

impl Rubric {
    /// Without the points for a rule that is not asked of anybody.
    pub fn without(mut self, rule: Rule) -> Self {
        self.items.retain(|item| item.rules != [rule]);
        self
    }

    /// The most that the marker can give.
    pub fn maximum(&self) -> f64 {
        sum(&self.items)
    }

    pub fn score(&self, marks: &Marks) -> Score {
        let with =
            |verdict| sum(self.items.iter().filter(|item| worst(&item.rules, marks) == verdict));
        let earned = (with(Verdict::Unclear) == 0.0).then(|| with(Verdict::Pass));
        let gate = worst(&self.zero_unless, marks);
        let total = match gate {
            Verdict::Pass => earned,
            Verdict::Unclear => earned.filter(|&earned| earned == 0.0),
            Verdict::Fail => Some(0.0),
        };
        Score { total, earned, zeroed: gate == Verdict::Fail }
    }

    /// The rules about C and C++ source that count here, but were not applied to this program.
    pub fn not_applied(&self, marks: &Marks) -> Vec<&'static str> {
        let counted = self.items.iter().flat_map(|item| &item.rules).chain(&self.zero_unless);
        let missing =
            counted.filter(|&&rule| rule.is_about_source() && marks.verdict_on(rule).is_none());
        let names = std::collections::BTreeSet::from_iter(missing.map(|rule| rule.name()));
        names.into_iter().collect()
    }
}
