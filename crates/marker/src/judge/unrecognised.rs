//! A program in which the marker found no game. It is accused only of what any program owes: to
//! start, and to take the answers that it asks for.

use doorprize_marks::rule::Rule;

use super::Findings;
use crate::observe::unrecognised::Unrecognised;
use crate::words::{Meaning, Vocabulary};

pub const GUESSING: &str = "a number-guessing game";
pub const MONTY_HALL: &str = "a game of Monty Hall";

/// Returns whether a prompt crashes on a move that it asks for, or never takes it.
pub fn judge_faults(program: &Unrecognised, findings: &mut Findings) -> bool {
    let crash = program.crash.as_ref().or(Some(&program.start).filter(|it| !it.is_sound()));
    if let Some((run, answer)) =
        program.refused_move.as_ref().and_then(|it| Some((it, it.answers.last()?)))
    {
        let message = format!(
            "Your prompt allows the answer {answer}, but it is never taken, so nobody can play on. Check the condition under which you ask again."
        );
        findings.fail(Rule::Runs, message, run);
        findings.give_up_after(Rule::Runs);
    } else {
        findings.admit(crash);
    }
    crash.is_some() || program.refused_move.is_some()
}

pub fn judge(game: &str, program: &Unrecognised, words: &Vocabulary, findings: &mut Findings) {
    let start = &program.start;
    findings.keep_as_sample(start);
    let reads_nothing = start.is_sound() && start.answers.is_empty() && !start.is_waiting();
    if reads_nothing && (start.last().trim().is_empty() || program.only_greets) {
        return findings.never_plays(start);
    }
    if let Some(run) = &program.only_offers_another {
        let message = "You offer another game, but none is ever played. Check the condition of the loop that asks for a move.";
        findings.fail(Rule::Runs, message, run);
        return findings.give_up_after(Rule::Runs);
    }
    judge_faults(program, findings);
    if let Some((doubt, run)) = program.stumble.as_ref().and_then(|run| Some((run.doubt?, run))) {
        return findings.give_up(format!("Not judged. {doubt}"), Some(run));
    }
    let said = start.since(0);
    let likeness = match () {
        () if game != MONTY_HALL && words.has(Meaning::Door, &said) => {
            " It speaks of doors, so it may be Monty Hall, which any-monty marks."
        }
        () if game != GUESSING
            && words.has(Meaning::Guessing, &said)
            && !words.has(Meaning::Door, &said) =>
        {
            " It speaks of guessing, so it may be the game that any-guess marks."
        }
        () if program.stumble.is_some() => {
            " It also fails on every answer that the marker tried here."
        }
        () => " It seems to be another program.",
    };
    let question = format!(
        "This does not look like {game}, so its play was not judged.{likeness} Is it the right program? \
         If so, list the answers that come before the first move as `opening` in an assignment file."
    );
    findings.give_up(question, Some(program.stumble.as_ref().unwrap_or(start)));
}
