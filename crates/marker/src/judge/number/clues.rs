//! Whether side clues, such as "It is even", are true of the secret.

use doorprize_marks::rule::Rule;
use doorprize_runner::transcript::{Transcript, shown_line};

use crate::judge::Findings;
use crate::observe::number::Level;
use crate::words::Vocabulary;
use crate::words::clue::clues;
use crate::words::range::spans;

pub fn judge(level: &Level, words: &Vocabulary, findings: &mut Findings) {
    let promised = level.spread.promised();
    let mut check = |text: &str, secret: i64, run: &Transcript, step: usize| {
        // A secret outside the announced range is the fault of the rule secret-range.
        let repeats_the_range = |sentence| spans(sentence).iter().any(|it| promised.contains(it));
        for clue in &clues(text, words) {
            if !clue.is_true_of(secret) && !repeats_the_range(&clue.sentence) {
                let said = shown_line(&clue.sentence);
                let message = format!("The secret is {secret}, but you said \"{said}\".");
                findings.fail(Rule::Hints, message, &run.cut(step));
            }
        }
    };
    for solved in &level.solved {
        let (game, screen) = (&solved.hit, solved.hit.last_screen());
        let without_ranges = screen.lines().filter(|line| spans(line).is_empty());
        check(&Vec::from_iter(without_ranges).join("\n"), solved.secret, &game.run, game.start);
    }
    for misses in &level.misses {
        // What follows the last try may be about the next game's secret.
        let before_the_last = misses.limit.map_or(usize::MAX, |limit| limit - 1);
        for turn in misses.game.turns.iter().take(before_the_last) {
            check(&turn.reply, misses.secret, &misses.game.run, turn.step);
        }
    }
}
