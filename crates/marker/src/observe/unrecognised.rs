//! A program in which the game was not found. It may be another game, or it may be this one and go
//! wrong before anybody can play.

use doorprize_runner::printed::{last_line, pattern};
use doorprize_runner::run::Purpose;
use doorprize_runner::transcript::Transcript;

use super::again::ways_to_go_on;
use super::opening::{Opening, Search};
use super::{is_refused, then};
use crate::template::{question, templates};
use crate::thresholds::{LINES_OF_A_PROMPT, SURVEYED_DRAWS};
use crate::words::prompt::{asks_for_the_door_again, asks_to_play_again, offers, refusal, tail};
use crate::words::range::spans;
use crate::words::{Meaning, Range, Vocabulary};

/// A prompt that fails on all of these, and on what it names, leaves the player no way on.
const USUAL_ANSWERS: [&str; 4] = ["2", "1", "y", "a"];

#[derive(Default)]
pub struct Unrecognised {
    /// How the program starts.
    pub start: Transcript,
    /// It speaks of this game, and then ends in the same words on every draw, with nothing read. A
    /// simulation would differ from draw to draw.
    pub only_greets: bool,
    /// Its first question is whether to play again, and a yes only brings that back.
    pub only_offers_another: Option<Transcript>,
    /// A run that ends in trouble, though it only gave what a prompt asked for.
    pub crash: Option<Transcript>,
    /// A run whose last answer is a move that the prompt names, and that is never taken.
    pub refused_move: Option<Transcript>,
    /// A run that ends in trouble after an answer that the marker made up.
    pub stumble: Option<Transcript>,
}

impl Unrecognised {
    /// `topic` is what the prompt for a move of this game speaks of.
    pub fn observe(search: &Search, opening: &Opening, topic: Meaning) -> Self {
        let Search { runner, words, .. } = *search;
        let start_of =
            |draw| runner.play_or_recall(draw, Purpose::Evidence, |run| opening.play(run, words)).1;
        let mut program = Self { start: start_of(0), ..Self::default() };
        if program.start.is_waiting() {
            program.only_offers_another = offer_without_a_game(search, &program.start);
            search.run(opening, &mut |_, run| program.try_prompt(search, run, topic));
        } else {
            let said = program.start.since(0);
            program.only_greets = words.has(topic, &said)
                && !pattern!(r"(?i)usage|argument").is_match(&said)
                && (1..SURVEYED_DRAWS).all(|draw| start_of(draw).replies == program.start.replies);
        }
        program
    }

    /// Answers the prompt that a run has come to. Returns whether that proved a fault.
    fn try_prompt(&mut self, search: &Search, run: &Transcript, topic: Meaning) -> bool {
        let Search { runner, words, .. } = *search;
        let named = named_answers(run, topic, words);
        let answers = named.iter().map(String::as_str).chain(USUAL_ANSWERS);
        let replies = runner.each(answers, |it| then(runner, run, it));
        let is_a_dead_end = replies.iter().all(|it| !it.is_sound());
        let is_a_move = asks_for_a_move(run, topic, words);
        let suspects = &replies[..if is_a_dead_end { 1 } else { named.len() }];
        if let Some(suspect) = suspects.iter().find(|it| !it.is_sound()) {
            let proof = runner.answer(0, Purpose::Evidence, &suspect.answers);
            if is_a_move {
                self.crash = Some(proof).filter(|it| !it.is_sound());
            } else if is_a_dead_end {
                self.stumble.get_or_insert(proof);
            }
        } else if is_a_move && words.has(topic, last_line(run.last())) {
            let is_never_taken = |after: &&Transcript| {
                is_worded_as_a_refusal(run, after, topic, words)
                    && is_refused(runner, after.draw, &after.answers)
            };
            self.refused_move = replies[..named.len()].iter().find(is_never_taken).cloned();
        }
        self.crash.is_some() || self.refused_move.is_some()
    }
}

/// A simulation also asks this first, but says something else on each draw.
fn offer_without_a_game(search: &Search, start: &Transcript) -> Option<Transcript> {
    let Search { runner, words, .. } = *search;
    if !start.answers.is_empty() || !asks_to_play_again(start.last(), words) {
        return None;
    }
    let is_alike =
        |draw| runner.answer(draw, Purpose::Probe, &start.answers).replies == start.replies;
    let mut after_a_yes =
        ways_to_go_on(start.last(), words).into_iter().map(|yes| then(runner, start, &yes));
    let after_a_yes = after_a_yes.find(Transcript::is_waiting)?;
    (question(after_a_yes.last()) == question(start.last()) && (1..SURVEYED_DRAWS).all(is_alike))
        .then_some(after_a_yes)
}

/// A wrong guess may get nothing but the question again. A door may not.
fn is_worded_as_a_refusal(
    before: &Transcript,
    after: &Transcript,
    topic: Meaning,
    words: &Vocabulary,
) -> bool {
    let (prompt, reply) = (before.last(), after.last());
    let only_asks_again = templates(reply).iter().all(|line| templates(prompt).contains(line))
        || templates(reply) == [question(reply)] && words.has(topic, reply)
        || asks_for_the_door_again(prompt, reply, words);
    let is_for_the_first_pick = !words
        .has_any(&[Meaning::Switch, Meaning::Opens], &tail(prompt, LINES_OF_A_PROMPT))
        && before.answers.iter().all(|it| it.parse::<i64>().is_err());
    match topic {
        Meaning::Door => {
            is_for_the_first_pick && (only_asks_again || refusal(prompt, reply, words).is_some())
        }
        // The ends of "between 1 and 100" may be left out.
        _ => {
            let is_an_end = |range: Range| {
                [range.low, range.high]
                    .iter()
                    .any(|it| after.answers.last() == Some(&it.to_string()))
            };
            refusal(prompt, reply, words).is_some()
                && !before.since(0).lines().flat_map(spans).any(is_an_end)
        }
    }
}

/// The numbers that the prompt lists or spans, unless it offers words. A prompt for a guess may leave
/// its range to an earlier line.
fn named_answers(run: &Transcript, topic: Meaning, words: &Vocabulary) -> Vec<String> {
    let prompt = tail(run.last(), 1);
    let is_a_letter = |answer: &str| answer.len() == 1 && answer.parse::<i64>().is_err();
    if offers(&prompt, words).iter().any(|it| is_a_letter(&it.answer)) {
        return Vec::new();
    }
    let mut ranges = spans(&prompt);
    if ranges.is_empty() && topic == Meaning::Guessing && words.has(topic, &prompt) {
        let said = run.since(0);
        let of_the_secret = said.lines().filter(|line| words.has(Meaning::Number, line));
        ranges.extend(of_the_secret.flat_map(spans).last());
    }
    let ends = ranges.into_iter().flat_map(|it| [it.low.midpoint(it.high), it.low, it.high]);
    let listed = pattern!(r"\b1, ?2,? (or )?3\b").is_match(&prompt).then_some(3);
    ends.chain(listed).map(|it| it.to_string()).collect()
}

/// A prompt for two things at once, such as both ends of a range, may fairly refuse one.
fn asks_for_a_move(run: &Transcript, topic: Meaning, words: &Vocabulary) -> bool {
    let prompt = tail(run.last(), 1);
    let says = |meaning| words.has(meaning, &prompt);
    let wants_several = says(Meaning::Several);
    let wants_both_ends = says(Meaning::Lowest) && says(Meaning::Highest);
    let names_its_answers = offers(&prompt, words).len() > 1;
    let is_about_the_game = words.has(topic, &run.since(0));
    let wants_a_number = says(Meaning::Number) && !wants_several;
    !wants_both_ends
        && !says(Meaning::HowMany)
        && (says(topic) && !wants_several
            || is_about_the_game && (wants_a_number || names_its_answers))
}
