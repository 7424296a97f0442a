//! The numbers that a guessing game prints: its tries, its totals, and the secret at the end.

use doorprize_marks::rule::Rule;

use super::moments;
use crate::assignment::{Assignment, Total};
use crate::judge::Findings;
use crate::judge::numbers::{Cell, Column, Moment, Quantity, Rounds, columns};
use crate::observe::number::Level;
use crate::thresholds::ENOUGH_MISSES;
use crate::words::Vocabulary;
use crate::words::label::{self, Label};

fn labelled<'a>(moments: &'a [Moment], words: &Vocabulary) -> Vec<Column<'a>> {
    columns(moments, |hole| label::of_tries(hole, words))
}

pub fn judge(level: &Level, assignment: &Assignment, findings: &mut Findings) {
    let (wins, farewells) = (moments::wins(level), moments::farewells(level));
    let (misses, losses) = (moments::misses(level, false), moments::misses(level, true));
    if !wins.is_empty() {
        findings.lacks(Rule::TryCounts);
        findings.lacks(Rule::Reveal);
    }
    let of_totals =
        if assignment.rules.contains(&Rule::Totals) { Rule::Totals } else { Rule::TryCounts };
    for (moments, is_the_end) in
        [(&wins, true), (&losses, true), (&farewells, true), (&misses, false)]
    {
        let columns = labelled(moments, &assignment.words);
        let has_a_true_count = columns.iter().any(|it| it.varies() && it.follows(Quantity::Tries));
        if has_a_true_count {
            findings.pass(Rule::TryCounts);
        }
        for column in &columns {
            match column.label {
                Label::Secret | Label::Unknown
                    if is_the_end && column.follows(Quantity::Secret) && column.varies() =>
                {
                    findings.pass(Rule::Reveal)
                }
                Label::Secret if is_the_end => judge_secret(column, findings),
                Label::Unknown if is_the_end && !has_a_true_count => {
                    ask_about_a_near_count(column, findings)
                }
                Label::AllTries | Label::Best | Label::Average | Label::Games | Label::Times
                    if is_the_end =>
                {
                    let is_of_one_game = column.cells.iter().all(|it| it.moment.games() == 1);
                    judge_column(
                        column,
                        if is_of_one_game { Rule::TryCounts } else { of_totals },
                        findings,
                    )
                }
                Label::TriesLeft if level.limit().is_some() => {
                    judge_column(column, Rule::Limit, findings)
                }
                // Nothing is known of the tries that are left, if they never ran out.
                _ if counts_down(column) && level.limit().is_none() => {}
                Label::Tries | Label::TriesHad | Label::Misses
                    if counts_down(column) && !is_the_end =>
                {
                    judge_column(column, Rule::Limit, findings)
                }
                Label::Tries | Label::TriesHad | Label::Misses => {
                    judge_column(column, Rule::TryCounts, findings)
                }
                _ => {}
            }
        }
    }
    let restarts = moments::restarts(level);
    for column in &labelled(&restarts, &assignment.words) {
        if matches!(column.label, Label::Best | Label::Average) {
            judge_column(column, of_totals, findings);
        }
    }
}

/// The quantities that a number with this label may be.
fn may_mean(column: &Column, quantity: Quantity) -> bool {
    use Quantity::*;
    let goes_on = column.cells[0].moment.fact(NextTry).is_some();
    match column.label {
        // At a win, "3 tries" are those that were used. In mid-game they may be those that are left.
        Label::Tries => matches!(quantity, Tries | NextTry) || goes_on && quantity == TriesLeft,
        Label::TriesHad => {
            matches!(quantity, Tries | NextTry | TriesLeft) || !goes_on && quantity == MissesLeft
        }
        Label::TriesLeft => quantity == TriesLeft || !goes_on && quantity == MissesLeft,
        Label::Misses => matches!(quantity, Misses | Tries | NextTry | TriesLeft | MissesLeft),
        Label::AllTries => matches!(quantity, AllTries | Tries),
        Label::Best => matches!(quantity, Best | EarlierBest),
        Label::Average => quantity == Average,
        Label::Games => matches!(quantity, Count(_) | NextRound | Tries | AllTries),
        Label::Times => matches!(quantity, Count(_) | Tries),
        _ => false,
    }
}

pub fn counts_down(column: &Column) -> bool {
    let tries = |at: usize| column.cells[at].moment.fact(Quantity::Tries);
    let later = (0..column.cells.len()).find(|&at| tries(at) > tries(0));
    later.is_some_and(|at| column.cells[at].hole.exact() < column.cells[0].hole.exact())
}

fn judge_column(column: &Column, rule: Rule, findings: &mut Findings) {
    // "Guess 42 is too low" and "you found the secret in these guesses: 42" have a label by chance.
    let says_so_outright = column.label == Label::Tries
        && column.cells[0].moment.fact(Quantity::NextTry).is_none()
        && column.cells[0].hole.after().trim_start().starts_with(char::is_alphabetic);
    let is_something_else = !says_so_outright
        && (column.follows(Quantity::Secret) || repeats_a_guess(column) || is_drawn(column));
    match column.falsehood(|quantity| may_mean(column, quantity)) {
        _ if is_something_else || is_a_fixed_number(column) => {}
        Some(_) if column.label == Label::Best && starts_from_a_record(column) => {}
        Some(cell) => findings.fail(rule, cell.complaint(), &cell.moment.run),
        None if column.varies() && column.follows_any(|it| may_mean(column, it)) => {
            findings.pass(rule)
        }
        None => {}
    }
}

/// A count is the same in first games of the same length. "Robo guesses 54" is not.
fn is_drawn(column: &Column) -> bool {
    let tries = |cell: &Cell| cell.moment.fact(Quantity::Tries);
    let firsts =
        || column.cells.iter().filter(|cell| cell.moment.games() == 1 && tries(cell).is_some());
    firsts().any(|one| {
        firsts().any(|it| tries(it) == tries(one) && it.hole.exact() != one.hole.exact())
    })
}

/// As in "Your guesses so far: 36, 50".
fn repeats_a_guess(column: &Column) -> bool {
    let was_typed =
        |cell: &Cell| cell.moment.run.answers.contains(&cell.hole.number.value.to_string());
    column.cells.iter().all(was_typed)
}

/// The best game may start from somebody else's record.
fn starts_from_a_record(column: &Column) -> bool {
    let record = column.values().fold(0.0, f64::max);
    let is_true = |cell: &Cell| {
        cell.moment.fact(Quantity::Best).map(|best| best.min(record)) == Some(cell.hole.exact())
    };
    record > 1.0 && column.cells.iter().all(is_true)
}

/// A number that never changes is a limit or a par, as in "7 tries are enough". But a count that is
/// stuck at its start is false, and so is one that is printed only once and is off by one.
fn is_a_fixed_number(column: &Column) -> bool {
    let value = column.cells[0].hole.exact();
    let is_stuck = value <= 1.0
        && matches!(
            column.label,
            Label::Tries | Label::TriesHad | Label::AllTries | Label::Average
        )
        && (column.has_varying(Quantity::Tries) || value == 0.0 && column.label == Label::Tries);
    // The best game often starts at a number that no game reaches, such as 9999.
    let is_a_start = value <= 1.0 || value > ENOUGH_MISSES as f64;
    let is_a_stuck_record =
        is_a_start && column.label == Label::Best && column.has_varying(Quantity::Best);
    let is_off_by_one = !column.has_varying(Quantity::Tries)
        && column.label == Label::Tries
        && column.offset_from(Quantity::Tries).is_some_and(|it| it.abs() == 1.0)
        && column.cells[0].moment.fact(Quantity::NextTry).is_none();
    !column.varies() && !is_stuck && !is_a_stuck_record && !is_off_by_one
}

fn judge_secret(column: &Column, findings: &mut Findings) {
    let is_a_count = column.varies() && column.follows(Quantity::Tries);
    match column.falsehood(|it| it == Quantity::Secret) {
        Some(_)
            if is_a_count || column.cells.iter().all(|it| it.moment.shows(Quantity::Secret)) => {}
        Some(cell) => findings.fail(Rule::Reveal, cell.complaint(), &cell.moment.run),
        None if column.follows(Quantity::Secret) => findings.pass(Rule::Reveal),
        None => {}
    }
}

/// A number that keeps one step from the tries may count misses, or be a miscount.
fn ask_about_a_near_count(column: &Column, findings: &mut Findings) {
    if column.varies() && column.offset_from(Quantity::Tries).is_some_and(|it| it.abs() == 1.0) {
        let cell = &column.cells[column.cells.len() - 1];
        findings.unclear(Rule::TryCounts, cell.question(), &cell.moment.run);
    }
}

/// Whether a win prints a number that grows with the tries. If it is false, that is another rule's matter.
pub fn says_tries(level: &Level, words: &Vocabulary) -> bool {
    let mut wins = moments::wins(level);
    wins.retain(|it| it.games() == 1);
    let grows = |column: &Column| column.varies() && column.offset_from(Quantity::Tries).is_some();
    let is_labelled = |column: &Column| column.label == Label::Tries && !is_a_fixed_number(column);
    labelled(&wins, words).iter().any(|column| grows(column) || is_labelled(column))
}

/// Whether some number after several games is this total.
pub fn gives(level: &Level, total: Total, words: &Vocabulary) -> bool {
    let quantity = match total {
        Total::Games => Quantity::Count(Rounds::ALL),
        Total::Tries => Quantity::AllTries,
        Total::Best => Quantity::Best,
    };
    let tells_of_several =
        |column: &Column| column.cells.iter().filter(|it| it.moment.games() > 1).count() > 1;
    [moments::wins(level), moments::farewells(level)].iter().any(|moments| {
        labelled(moments, words)
            .iter()
            .any(|it| it.varies() && it.follows(quantity) && tells_of_several(it))
    })
}
