//! Whether the limit on tries that a game announces is the one that it keeps to.

use doorprize_marks::rule::Rule;
use doorprize_runner::printed::numbers;
use doorprize_runner::transcript::shown_line;

use super::{counts, moments};
use crate::judge::Findings;
use crate::judge::numbers::{Cell, columns};
use crate::observe::number::announced::{self, Limit};
use crate::observe::number::{Level, Misses};
use crate::thresholds::MISSES_PAST_A_LIMIT;
use crate::words::label::{self, Label};
use crate::words::{Meaning, Vocabulary};

pub fn judge(level: &Level, words: &Vocabulary, findings: &mut Findings) {
    let game = &level.misses[0].game;
    if !game.run.is_sound() {
        return;
    }
    findings.lacks(Rule::Limit);
    if let Some(won) = level.win_after_a_loss.as_ref().filter(|_| level.varies()) {
        let message =
            "The game is lost, but it goes on with the same secret. End it after the last try.";
        findings.fail(Rule::Limit, message, &won.run);
    }
    let (announced, asked) =
        (announced::limits(game, &level.opening, words), game.turns.len() as i64);
    // Lives, or wrong guesses that are allowed, can mean one guess more.
    let fits = |it: &Limit| {
        it.tries == asked || it.tries + 1 == asked && words.has(Meaning::Misses, &it.line)
    };
    // "You have 7 tries" is a promise, and "Can you do it in 7 tries?" is none.
    // "Easy (7 tries)" in a menu is one too.
    let promising =
        [Meaning::Allowed, Meaning::Left, Meaning::Easy, Meaning::Medium, Meaning::Hard];
    let promise = announced.iter().find(|it| words.has_any(&promising, &it.line));
    let near_miss = announced.iter().find(|it| it.tries.abs_diff(asked) == 1);
    let said = |limit: &Limit| shown_line(&limit.line);
    match (level.limit(), promise.or(near_miss)) {
        (Some(_), _) if announced.iter().any(fits) => findings.pass(Rule::Limit),
        // Where each round has one guess, the tries may be those of all rounds together.
        (Some(1), _) if level.replay.another_game.answers().is_some_and(|it| it.0.is_empty()) => {}
        (Some(_), Some(told)) => {
            let message =
                format!("You said \"{}\", but the game asks for {asked} guesses.", said(told));
            findings.fail(Rule::Limit, message, &game.run);
        }
        (Some(_), None)
            if asked > 1 && numbers(&game.greeting()).iter().any(|it| it.value == asked) =>
        {
            findings.pass(Rule::Limit)
        }
        (None, _) => {
            let is_long_past = game.run.is_waiting()
                && announced
                    .iter()
                    .all(|it| it.tries.saturating_add(MISSES_PAST_A_LIMIT as i64) <= asked);
            if let Some(told) = promise.filter(|_| is_long_past) {
                let message = format!(
                    "You said \"{}\", but the game goes on after {asked} wrong guesses.",
                    said(told)
                );
                findings.fail(Rule::Limit, message, &game.run);
            }
            judge_tries_left(level, words, findings);
        }
        (Some(_), None) => {}
    }
}

/// The tries that are left fall with each miss, and cannot be fewer than none.
fn judge_tries_left(level: &Level, words: &Vocabulary, findings: &mut Findings) {
    let misses = moments::misses(level, false);
    for column in columns(&misses, |hole| label::of_tries(hole, words)) {
        let is_of_tries = matches!(column.label, Label::Tries | Label::TriesHad | Label::TriesLeft);
        let is_unchanged = |pair: &&[Cell]| {
            let [before, after] =
                [&pair[0], &pair[1]].map(|it| (it.moment.run.draw, it.hole.number.value));
            before == after
        };
        if column.label == Label::TriesLeft
            && column.varies()
            && !level.misses.iter().any(guesses_a_number_twice)
            && let Some([_, cell]) = column.cells.windows(2).find(is_unchanged)
        {
            let line = shown_line(cell.hole.line.trim());
            findings.fail(
                Rule::Limit,
                format!(
                    "Each wrong guess must cost a try, but you said \"{line}\" after two in a row."
                ),
                &cell.moment.run,
            );
        }
        let overdrawn = column.cells.iter().find(|cell| cell.hole.number.value == -1);
        if let Some(cell) = overdrawn.filter(|_| is_of_tries && counts::counts_down(&column)) {
            let line = shown_line(cell.hole.line.trim());
            let message = format!("The game goes on when no tries are left, and says \"{line}\".");
            findings.fail(Rule::Limit, message, &cell.moment.run);
        }
    }
}

/// A game may forgive that.
fn guesses_a_number_twice(misses: &Misses) -> bool {
    misses.game.guesses().windows(2).any(|pair| pair[0] == pair[1])
}
