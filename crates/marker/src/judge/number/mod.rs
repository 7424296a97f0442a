//! Judges any number-guessing game by what is true of every correct one, and by the assignment's
//! demands.

mod clues;
pub mod counts;
pub mod demands;
mod hint_words;
pub mod hints;
mod levels;
mod limit;
mod moments;
mod range;
mod secret;
mod summary;
mod winning;

use doorprize_marks::rule::Rule;
use doorprize_runner::transcript::shown_line;

use super::{Findings, UNCONTROLLED, bad_answer, choices, demanded_lines, unrecognised};
use crate::assignment::Assignment;
use crate::observe::number::{Guessing, Level, Unplayable, Unwinnable};

pub fn judge(assignment: &Assignment, seen: &Guessing, findings: &mut Findings) {
    let words = &assignment.words;
    let (levels, unplayable) = match seen {
        Guessing::Levels(levels, unplayable) => (levels, unplayable),
        Guessing::Unrecognised(program) => {
            return unrecognised::judge(unrecognised::GUESSING, program, words, findings);
        }
        Guessing::Uncontrolled(run) => return findings.give_up(UNCONTROLLED, Some(run)),
        Guessing::Unwinnable(how) => return judge_unwinnable(how, findings),
    };
    for level in levels {
        findings.keep_as_sample(
            &level.late_wins.first().map_or(&level.solved[0].hit, |it| &it.hit).run,
        );
        findings.admit(level.valid_runs());
        findings.understand(summary::of(level, levels.len() > 1));
        secret::judge(level, assignment.demands.fixed_seed, findings);
        hints::judge(level, words, findings);
        clues::judge(level, words, findings);
        hint_words::judge(level, words, findings);
        winning::judge(level, words, findings);
        counts::judge(level, assignment, findings);
        limit::judge(level, words, findings);
        range::judge(level, assignment, findings);
        bad_answer::judge(&level.bad_answers, findings);
    }
    choices::judge(&levels[0].choices, words, findings);
    levels::judge(levels, words, findings);
    unplayable.iter().for_each(|level| judge_unplayable(level, findings));
    demands::judge(assignment, levels, findings);
    let farewells = levels.iter().flat_map(|it| &it.replay.series).map(|it| &it.run);
    let refusals = levels.iter().flat_map(|it| &it.bad_answers).map(|it| &it.run);
    let runs = levels.iter().flat_map(Level::valid_runs).chain(farewells).chain(refusals);
    demanded_lines::judge(assignment, &Vec::from_iter(runs), findings);
}

fn judge_unplayable(level: &Unplayable, findings: &mut Findings) {
    match level {
        Unplayable::Unwinnable(how) => judge_unwinnable(how, findings),
        Unplayable::Unrecognised(program) => {
            if !unrecognised::judge_faults(program, findings) {
                let question = "The menu offers this level, but the marker found no guess that wins it. Can it be won?";
                findings.unclear(Rule::Winning, question, &program.start);
            }
        }
    }
}

fn judge_unwinnable(how: &Unwinnable, findings: &mut Findings) {
    let (message, game) = match how {
        Unwinnable::Gap { below, above } => {
            let (low, high) = (below.last().guess, above.last().guess);
            let hint = first_line(&above.last().reply);
            (
                format!(
                    "No guess wins. In this game {low} gets one hint, and {high} already gets the other: \"{hint}\"."
                ),
                below,
            )
        }
        Unwinnable::ManyWinners { one, another } => {
            let message = format!(
                "On the same draw, the guesses {} and {} both get \"{}\". Only one number is right, and the other should get a hint. Check both comparisons with the secret.",
                one.last().guess,
                another.last().guess,
                first_line(&one.last().reply)
            );
            (message, another)
        }
        Unwinnable::Indifferent { range, game } => {
            let message = format!(
                "Every guess from {} to {} gets this same reply, so no one number among them wins. Check that the guess is read as a number, and compared with the secret.",
                range.low, range.high
            );
            (message, game)
        }
    };
    findings.keep_as_sample(&game.run);
    findings.admit([&game.run]);
    findings.fail(Rule::Winning, message, &game.run);
    findings.give_up_after(Rule::Winning);
}

/// The first line that says anything, safe to quote.
fn first_line(reply: &str) -> String {
    shown_line(reply.trim().lines().next().unwrap_or_default().trim())
}
