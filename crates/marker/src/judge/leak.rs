//! Whether a program gives away what the player is meant to find, in any game.

use std::collections::{BTreeMap, BTreeSet};

use doorprize_runner::printed::numbers;
use doorprize_runner::transcript::Transcript;

use crate::thresholds::{CONFIRMATIONS, TELLING_DRAWS};

/// What the player saw at one moment before the end, and what was hidden then.
pub struct Glimpse {
    pub text: String,
    pub hidden: i64,
    pub run: Transcript,
}

/// A glimpse that shows the hidden number itself, if all of them do. A number that every glimpse
/// has, such as an end of the range, tells nothing.
pub fn shown_outright(glimpses: &[Glimpse]) -> Option<&Glimpse> {
    let shows =
        |glimpse: &Glimpse, hidden| numbers(&glimpse.text).iter().any(|it| it.value == hidden);
    let telling = Vec::from_iter(
        glimpses.iter().filter(|one| !glimpses.iter().all(|it| shows(it, one.hidden))),
    );
    let all_show_it =
        telling.len() >= TELLING_DRAWS && telling.iter().all(|it| shows(it, it.hidden));
    all_show_it.then(|| telling[0])
}

/// Whether one part of the text changes with the hidden value, and with nothing else. It may take at
/// most `most_forms` forms, or each run could have one of its own.
pub fn is_told_by<Form: Ord>(
    glimpses: &[Glimpse],
    most_forms: usize,
    part: impl Fn(&str) -> Form,
) -> bool {
    let mut hidden_by_form = BTreeMap::<Form, BTreeSet<i64>>::new();
    for glimpse in glimpses {
        hidden_by_form.entry(part(&glimpse.text)).or_default().insert(glimpse.hidden);
    }
    (2..=most_forms).contains(&hidden_by_form.len())
        && hidden_by_form.values().all(|hidden| hidden.len() == 1)
        && glimpses.len() >= hidden_by_form.len() + CONFIRMATIONS
}

#[cfg(test)]
mod tests {
    use super::*;

    fn glimpses(count: i64, text: fn(i64) -> String) -> Vec<Glimpse> {
        let glimpse =
            |at| Glimpse { text: text(at), hidden: at % 3 + 5, run: Transcript::default() };
        (0..count).map(glimpse).collect()
    }

    #[test]
    fn a_leak_needs_enough_draws_to_rule_out_chance() {
        let leaking: fn(i64) -> String = |at| format!("psst {}", at % 3 + 5);
        assert!(shown_outright(&glimpses(3, leaking)).is_none());
        assert!(shown_outright(&glimpses(4, leaking)).is_some());
        assert!(!is_told_by(&glimpses(13, leaking), 6, str::to_owned));
        assert!(is_told_by(&glimpses(14, leaking), 6, str::to_owned));
        assert!(3_f64.powi(CONFIRMATIONS as i32) > 170_000.0);
    }

    #[test]
    fn what_every_run_prints_is_no_leak() {
        let honest = glimpses(20, |_| "5, 6 or 7?".into());
        assert!(shown_outright(&honest).is_none() && !is_told_by(&honest, 6, str::to_owned));
    }
}
