//! Playing again, in any game.

use doorprize_marks::rule::Rule;
use doorprize_runner::transcript::Transcript;

use super::Findings;
use crate::observe::again::{AnotherGame, YesAndNo};

/// Judges `offers-again`, and `play-again` as far as starting the game goes.
pub fn judge(another_game: &AnotherGame, finished: &Transcript, findings: &mut Findings) {
    match another_game {
        AnotherGame::StartsAfter(_) => findings.pass(Rule::PlayAgain),
        AnotherGame::NotOffered => findings.lacks(Rule::PlayAgain),
        AnotherGame::NotAwaited(run) => {
            let message = "You ask whether to play again, but go on without waiting for the answer. \
                The Enter after the last answer may still be unread, and be taken for this one.";
            findings.fail(Rule::PlayAgain, message, run);
        }
        AnotherGame::Refused(run) => {
            let message = "You offer another game, but when the player says yes, none starts.";
            findings.fail(Rule::PlayAgain, message, run);
        }
        AnotherGame::Forced(run) => {
            let message = "The player says no to another game, but one starts.";
            findings.fail(Rule::PlayAgain, message, run);
        }
        AnotherGame::Unending(run) => {
            let message = "The player says no to another game, but the program does not end. It waits for the next answer.";
            findings.fail(Rule::PlayAgain, message, run);
        }
        AnotherGame::NotFound(run) => {
            let question = "Another game is offered here, and no answer that the marker tried started one. Does one?";
            [Rule::PlayAgain, Rule::OffersAgain]
                .into_iter()
                .for_each(|rule| findings.unclear(rule, question, run));
        }
    }
    match another_game {
        AnotherGame::NotOffered => {
            findings.fail(
                Rule::OffersAgain,
                "After a game, the player should be able to play another.",
                finished,
            );
        }
        _ => findings.pass(Rule::OffersAgain),
    }
}

/// Judges `whole-words` at the question whether to play again.
pub fn judge_words(taken: &YesAndNo, [yes, no]: &[String; 2], findings: &mut Findings) {
    if !taken.yes_starts_a_game {
        findings.fail(
            Rule::WholeWords,
            format!("The answer \"{yes}\" should start another game."),
            &taken.after_yes,
        );
    }
    if taken.after_no.is_waiting() {
        findings.fail(
            Rule::WholeWords,
            format!("The answer \"{no}\" should end the program."),
            &taken.after_no,
        );
    }
    findings.pass(Rule::WholeWords);
}
