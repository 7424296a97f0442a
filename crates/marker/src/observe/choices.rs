//! Tries the other answers that a game's prompts offer: each level, each line of a menu, the word that
//! quits. Students test the way that they play themselves, and seldom the others.

use std::collections::BTreeSet;

use doorprize_runner::printed::{last_line, pattern, plain, words};
use doorprize_runner::run::{Purpose, Runner};
use doorprize_runner::transcript::Transcript;

use super::opening::spellings;
use super::{skip_pauses, then};
use crate::template::{question, templates};
use crate::thresholds::LONGEST_LABEL;
use crate::words::prompt::{Offer, offers, quotes};
use crate::words::{Meaning, Vocabulary};

/// What the label of an answer promises.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Promise {
    /// "Play".
    AGame,
    /// A game of this level, which may start later.
    ALevel,
    /// "Quit".
    TheEnd,
    /// A yes or a no, the rules, the scores. All that it owes is not to crash.
    SomethingElse,
}

/// One offered answer, and what came of it.
pub struct Choice {
    pub offer: Offer,
    pub promise: Promise,
    /// The number of answers before it.
    pub step: usize,
    /// With the answer as the prompt writes it, and in small letters.
    pub runs: Vec<Transcript>,
    /// After the answer that should quit, the usual answer has just its usual reply.
    pub is_ignored: bool,
}

/// `usual` is one whole game, whose first move is the answer to the reply `first_move`.
pub fn observe(
    runner: &dyn Runner,
    vocabulary: &Vocabulary,
    usual: &Transcript,
    first_move: usize,
) -> Vec<Choice> {
    let mut asked = BTreeSet::new();
    let steps = (0..=first_move).chain([usual.step()]).filter(|&step| usual.waited_after(step));
    let mut plans = Vec::new();
    for step in steps.filter(|&step| asked.insert(question(usual.reply(step)))) {
        let screen = plain(usual.reply(step));
        let offered = match usual.answers.get(step) {
            Some(_) if step == first_move => ways_to_leave(&screen, vocabulary),
            Some(taken) => rest_of_the_menu(&screen, taken, vocabulary),
            None => answers_after_the_game(&screen, vocabulary),
        };
        plans.extend(offered.into_iter().map(|offer| (step, offer)));
    }
    runner.each(plans, |(step, offer)| {
        let play = |answer: String| {
            let played = runner.play_or_recall(usual.draw, Purpose::Probe, |run| {
                usual.answers[..*step].iter().for_each(|earlier| run.say(earlier));
                run.say(&answer);
                skip_pauses(run, vocabulary);
            });
            played.1
        };
        let promise = match promise(offer, vocabulary) {
            Some(Promise::AGame | Promise::ALevel) if *step >= first_move => Promise::SomethingElse,
            promise => promise.unwrap_or(Promise::SomethingElse),
        };
        let runs = Vec::from_iter(spellings(offer).into_iter().map(play));
        let goes_on_as_usual = |run: &Transcript| {
            let Some(usual_answer) = usual.answers.get(*step).filter(|_| run.is_waiting()) else {
                return false;
            };
            let reply = templates(then(runner, run, usual_answer).last());
            !reply.is_empty() && reply == templates(usual.reply(step + 1))
        };
        let is_ignored = promise == Promise::TheEnd && runs.iter().all(goes_on_as_usual);
        Choice { offer: offer.clone(), promise, step: *step, runs, is_ignored }
    })
}

/// `None` if the label is not understood, or leads to a simulation, which may print without end.
fn promise(offer: &Offer, vocabulary: &Vocabulary) -> Option<Promise> {
    use Meaning::*;
    let said = words(&offer.label);
    let says_only = |meaning| {
        let parts = vocabulary.parse(&said, &[meaning, Or, Filler]);
        parts.contains(&Some(meaning)) && !parts.contains(&None)
    };
    match () {
        () if said.len() > LONGEST_LABEL || vocabulary.has(Simulate, &offer.label) => None,
        () if level(offer, vocabulary).is_some() => Some(Promise::ALevel),
        () if says_only(Play) => Some(Promise::AGame),
        () if says_only(Leave) => Some(Promise::TheEnd),
        () if says_only(Quit) || says_only(Yes) || says_only(No) => Some(Promise::SomethingElse),
        () => None,
    }
}

/// `Easy`, `Medium` or `Hard`, if the label names just one of them.
pub fn level(offer: &Offer, vocabulary: &Vocabulary) -> Option<Meaning> {
    let levels = [Meaning::Easy, Meaning::Medium, Meaning::Hard];
    let mut named = levels.into_iter().filter(|it| vocabulary.has(*it, &offer.label));
    named.next().filter(|_| named.next().is_none())
}

fn is_a_key(offer: &Offer) -> bool {
    offer.answer.chars().count() == 1
}

/// The answer that is known to work shows which of the things on the screen are the menu.
fn rest_of_the_menu(screen: &str, taken: &str, vocabulary: &Vocabulary) -> Vec<Offer> {
    let mut offered = offers(screen, vocabulary);
    let Some(taken) = offered.iter().find(|it| it.answer.eq_ignore_ascii_case(taken)).cloned()
    else {
        return Vec::new();
    };
    let is_a_digit = |offer: &Offer| offer.answer.parse::<u8>().is_ok();
    let is_beside_it = |other: &Offer| {
        screen.lines().any(|line| line.contains(&taken.answer) && line.contains(&other.answer))
    };
    offered.retain(|other| {
        let is_alike =
            is_a_key(other) == is_a_key(&taken) && is_a_digit(other) == is_a_digit(&taken);
        is_alike && (is_a_key(other) || is_beside_it(other)) && promise(other, vocabulary).is_some()
    });
    offered
}

/// As in "Type q to quit", or in a prompt that ends with "or quit".
fn ways_to_leave(screen: &str, vocabulary: &Vocabulary) -> Vec<Offer> {
    let mut offered = offers(screen, vocabulary);
    offered.retain(|it| promise(it, vocabulary) == Some(Promise::TheEnd));
    let prompt = last_line(screen).trim_end_matches(|c: char| !c.is_alphanumeric());
    let is_named = |offer: &Offer| {
        let ends_the_prompt =
            offered.len() == 1 && prompt.ends_with(&format!("or {}", offer.answer));
        quotes(screen, &offer.answer)
            || ends_the_prompt
            || is_a_key(offer) && offer.label != offer.answer
    };
    // In "Ctrl+C to quit", the letter alone is no answer.
    let needs_a_special_key = pattern!(r"(?i)\b(ctrl|control|alt|strg)\b|\^\pL").is_match(screen);
    offered.iter().filter(|it| is_named(it) && !needs_a_special_key).cloned().collect()
}

/// The yes and the no of "Play again? (y/n)", or the keys of a menu that comes after the game.
fn answers_after_the_game(screen: &str, vocabulary: &Vocabulary) -> Vec<Offer> {
    let mut offered = offers(screen, vocabulary);
    let has_keys = offered.iter().any(is_a_key);
    offered.retain(|it| promise(it, vocabulary).is_some());
    if has_keys {
        offered.retain(is_a_key);
    } else {
        offered.retain(|it| last_line(screen).contains(&it.answer));
        offered.retain(|it| vocabulary.has_any(&[Meaning::Yes, Meaning::No], &it.answer));
    }
    offered
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_answer_that_is_named_is_a_way_to_leave() {
        let vocabulary = Vocabulary::default();
        for (screen, expected) in [
            ("Guess, or type q to quit: ", &["q"][..]),
            ("Type 'exit' to quit.\nGuess: ", &["exit"]),
            ("Guess a number or Quit: ", &["Quit"]),
            ("Guess a number, or quit by closing the window: ", &[]),
            ("Press Ctrl+C to quit.\nGuess: ", &[]),
        ] {
            let found = ways_to_leave(screen, &vocabulary).into_iter().map(|it| it.answer);
            assert_eq!(Vec::from_iter(found), expected, "{screen}");
        }
    }

    #[test]
    fn a_numbered_instruction_is_no_level() {
        let promise_of = |length| {
            let offer = Offer { answer: "3".into(), label: "hard ".repeat(length) };
            promise(&offer, &Vocabulary::default())
        };
        assert_eq!(promise_of(LONGEST_LABEL), Some(Promise::ALevel));
        assert_eq!(promise_of(LONGEST_LABEL + 1), None);
    }
}
