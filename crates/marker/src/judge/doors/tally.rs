//! Whether a tally is true, in whatever words and of whatever it counts.

use doorprize_marks::rule::Rule;
use doorprize_runner::transcript::Transcript;

use crate::judge::Findings;
use crate::judge::numbers::{Column, Moment, Quantity, Rounds, columns};
use crate::observe::doors::{DoorGame, Played};
use crate::thresholds::{ABSURD, MOST_COUNTED_IN_A_ROUND, TELLING_DRAWS};
use crate::words::Vocabulary;
use crate::words::label::{self, Label};

fn moment(played: &[Played], text: &str, run: &Transcript) -> Moment {
    let either = [None, Some(true), Some(false)];
    let kinds = Vec::from_iter(
        either.into_iter().flat_map(|switched| either.map(|won| Rounds { switched, won })),
    );
    let count = |kind: Rounds| {
        let is_of_it = |it: &&Played| {
            kind.switched.is_none_or(|is| is == it.switched)
                && kind.won.is_none_or(|is| is == it.won())
        };
        played.iter().filter(is_of_it).count() as f64
    };
    let mut facts = Vec::from_iter(kinds.iter().map(|&kind| (Quantity::Count(kind), count(kind))));
    facts.push((Quantity::NextRound, played.len() as f64 + 1.0));
    for is in [true, false] {
        facts.push((
            Quantity::PickedPrize(is),
            played.iter().filter(|it| it.picked_prize == is).count() as f64,
        ));
    }
    for (&part, &whole) in
        kinds.iter().flat_map(|part| kinds.iter().map(move |whole| (part, whole)))
    {
        let is_within = |part: Option<bool>, whole: Option<bool>| whole.is_none() || whole == part;
        if part != whole
            && is_within(part.switched, whole.switched)
            && is_within(part.won, whole.won)
        {
            let share = count(part) / count(whole);
            facts.extend([
                (Quantity::Percentage(part, whole), 100.0 * share),
                (Quantity::Fraction(part, whole), share),
            ]);
        }
    }
    let wins = count(Rounds { switched: None, won: Some(true) });
    let truth = format!("By your own messages the player has won {wins} of {}", played.len());
    Moment { text: text.into(), facts, truth, run: run.clone() }
}

/// What is printed after each round, and what after the last.
fn moments(game: &DoorGame) -> [Vec<Moment>; 2] {
    let (mut after_rounds, mut farewells) = (Vec::new(), Vec::new());
    for series in game.series.iter().filter(|it| !it.rounds.is_empty()) {
        // A count of the rounds need not be reset with the tally.
        for (at, Played { round, .. }) in
            series.rounds.iter().enumerate().filter(|_| !series.was_reset)
        {
            after_rounds.push(moment(&series.rounds[..=at], &round.ending, &round.run));
        }
        farewells.push(moment(&series.rounds, &series.farewell, &series.run));
    }
    [after_rounds, farewells]
}

fn labelled<'a>(moments: &'a [Moment], words: &Vocabulary) -> Vec<Column<'a>> {
    let mut all = columns(moments, |hole| label::of_rounds(hole, words));
    all.retain(|it| it.cells.len() >= TELLING_DRAWS && it.label != Label::SomethingElse);
    all
}

fn is_a_running_count(column: &Column) -> bool {
    let is_of_several = column.cells.iter().any(|it| it.moment.games() > 1);
    column.varies() && is_of_several && column.follows_any(|it| matches!(it, Quantity::Count(_)))
}

/// Whether the program keeps a tally. `None` if no series could be read, so that nobody knows.
pub fn exists(game: &DoorGame, words: &Vocabulary) -> Option<bool> {
    let has_one = moments(game).iter().any(|it| labelled(it, words).iter().any(is_a_running_count));
    (has_one || was_read(game)).then_some(has_one)
}

/// A series that broke off has no farewell, and the tally may be there.
fn was_read(game: &DoorGame) -> bool {
    game.series.iter().filter(|it| it.is_whole).count() >= TELLING_DRAWS
}

fn may_mean(label: Label, quantity: Quantity) -> bool {
    match (label, quantity) {
        (Label::Wins, Quantity::Count(rounds)) => rounds.won == Some(true),
        (Label::Losses, Quantity::Count(rounds)) => rounds.won == Some(false),
        (Label::Percentage, _) => {
            matches!(quantity, Quantity::Percentage(..) | Quantity::Fraction(..))
        }
        (Label::OutOf, Quantity::Count(rounds)) => rounds.won != Some(true),
        (Label::Wins | Label::Losses, _) => !matches!(quantity, Quantity::NextRound),
        _ => true,
    }
}

pub fn judge(game: &DoorGame, words: &Vocabulary, findings: &mut Findings) {
    if was_read(game) {
        findings.lacks(Rule::Tally);
    }
    for moments in &moments(game) {
        let columns = labelled(moments, words);
        let is_live = columns.iter().any(is_a_running_count);
        for column in &columns {
            let is_a_share = |it| matches!(it, Quantity::Percentage(..) | Quantity::Fraction(..));
            let is_true = column.follows_any(|it| {
                may_mean(column.label, it) && (column.varies() || !is_a_share(it))
            });
            let plain_meanings = |it| {
                may_mean(column.label, it)
                    && is_of_all_rounds(it)
                    && is_a_share(it) == (column.label == Label::Percentage)
            };
            if is_true && column.varies() && (is_live || column.label != Label::Unknown) {
                findings.pass(Rule::Tally);
            } else if !is_true && let Some(cell) = column.falsehood(plain_meanings) {
                if looks_like_a_tally(column, is_live) {
                    findings.fail(Rule::Tally, cell.complaint(), &cell.moment.run);
                } else if column.label == Label::Percentage && column.varies() {
                    // With no count beside it, it may be the share of a simulation.
                    findings.unclear(Rule::Tally, cell.question(), &cell.moment.run);
                }
            }
        }
    }
}

/// The proof of a false tally speaks of these, since a reader can count them in the transcript.
fn is_of_all_rounds(quantity: Quantity) -> bool {
    match quantity {
        Quantity::Count(rounds) => rounds.switched.is_none(),
        Quantity::Percentage(part, whole) => part.switched.is_none() && whole == Rounds::ALL,
        _ => false,
    }
}

/// A label alone is no proof: "switching wins 2 times in 3" has one too.
fn looks_like_a_tally(column: &Column, is_live: bool) -> bool {
    let is_stuck = is_live && column.values().all(|value| value == 0.0);
    let is_absurd = column.values().any(|value| !(0.0..ABSURD).contains(&value));
    let is_small = column.cells.iter().all(|it| {
        !it.hole.number.has_decimals
            && it.hole.exact() <= MOST_COUNTED_IN_A_ROUND * it.moment.games() as f64
    });
    // A division of whole numbers gives nothing but these.
    let is_all_or_nothing =
        column.values().all(|it| it == 0.0 || it == 100.0) && column.values().any(|it| it == 0.0);
    match column.label {
        Label::Percentage => is_live && column.varies() || is_all_or_nothing,
        Label::OutOf => {
            is_live && is_small && column.follows_any(|it| matches!(it, Quantity::Count(_)))
        }
        Label::Wins | Label::Losses | Label::Games => {
            is_absurd || is_stuck || is_small && column.varies()
        }
        _ => false,
    }
}
