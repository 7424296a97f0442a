//! Finds a way through the questions that come before a game: a name, a level, a range, a menu.

use std::collections::{BTreeMap, BTreeSet};

use doorprize_runner::printed::pattern;
use doorprize_runner::run::{Conversation, Purpose, Runner, seed};
use doorprize_runner::transcript::Transcript;

use super::skip_pauses;
use crate::template::{question, templates};
use crate::thresholds::{FEWEST_REPEATS, LONGEST_OPENING, MOST_OFFERS_TRIED, MOST_PROMPTS};
use crate::words::prompt::{Offer, asks_to_play_again, asks_yes_or_no, offers, tail};
use crate::words::range::spans;
use crate::words::{Meaning, Vocabulary};

/// Stands in an opening for a number that differs with the draw, and fits any integer type.
pub const SEED: &str = "{seed}";
/// The limit that is chosen where a program asks how many tries to allow.
pub const CHOSEN_LIMIT: &str = "7";
/// The answer to a program that asks for the top of its range, and the one to try if that is refused.
pub const USUAL_TOP: &str = "100";
const SMALL_TOP: &str = "10";
/// The answer to a program that asks for a name.
pub const NAME: &str = "Sam";

/// The answers before the first move. Pauses that announce themselves are not among them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Opening(pub Vec<String>);

impl Opening {
    pub fn then(&self, answer: &str) -> Self {
        Self([&self.0[..], &[answer.into()]].concat())
    }

    /// Returns the step of each answer's prompt.
    pub fn play(&self, run: &mut dyn Conversation, words: &Vocabulary) -> Vec<usize> {
        skip_pauses(run, words);
        let answer = |answer: &String| {
            let (step, draw) = (run.transcript().step(), run.transcript().draw);
            run.say(&answer.replace(SEED, &(seed(draw) % i16::MAX as u32).to_string()));
            skip_pauses(run, words);
            step
        };
        self.0.iter().map(answer).collect()
    }

    /// "the answers 'Sam' and '2'", for a report.
    pub fn in_words(&self) -> String {
        let quoted =
            |answer: &String| if answer == SEED { "a seed".into() } else { format!("'{answer}'") };
        let noun = if self.0.len() == 1 { "answer" } else { "answers" };
        format!("the {noun} {}", Vec::from_iter(self.0.iter().map(quoted)).join(", "))
    }

    /// What may be asked again before a second game, shortest first.
    pub fn endings(&self) -> impl Iterator<Item = Self> {
        (0..=self.0.len()).rev().map(|from| Self(self.0[from..].into()))
    }
}

pub struct Search<'a> {
    pub runner: &'a dyn Runner,
    pub words: &'a Vocabulary,
    /// For a prompt that wants a number, the likeliest first.
    pub numbers: &'a [&'a str],
}

impl Search<'_> {
    pub fn reach(&self, opening: &Opening) -> Transcript {
        self.runner.play_or_recall(0, Purpose::Probe, |run| opening.play(run, self.words)).1
    }

    /// Goes depth first from `start`, and shows `is_the_game` each prompt that it comes to, until that
    /// says yes.
    pub fn run(&self, start: &Opening, is_the_game: &mut dyn FnMut(&Opening, &Transcript) -> bool) {
        let (mut visits, mut prompts) = (BTreeMap::<_, usize>::new(), 0);
        let mut pending = vec![(start.clone(), Vec::new())];
        while let Some((opening, asked)) = pending.pop().filter(|_| prompts < MOST_PROMPTS) {
            let run = self.reach(&opening);
            let screen = templates(run.last());
            let is_number = opening.0.last().is_some_and(|answer| answer.parse::<i64>().is_ok());
            // What a number led to may depend on the number, as when it is one end of a range.
            let most_visits = if is_number { FEWEST_REPEATS } else { 1 };
            let visits = visits.entry((opening.0.len(), screen.clone())).or_default();
            let is_asked_again =
                asked.iter().filter(|&earlier| *earlier == screen).count() > usize::from(is_number);
            let is_over =
                !run.is_waiting() || is_number && asks_to_play_again(run.last(), self.words);
            if is_over || *visits >= most_visits || is_asked_again {
                continue;
            }
            (*visits, prompts) = (*visits + 1, prompts + 1);
            if is_the_game(&opening, &run) {
                return;
            }
            if opening.0.len() < start.0.len() + LONGEST_OPENING {
                let asked = [asked, vec![screen]].concat();
                let answers = self.answers(&opening, &run).into_iter().rev();
                pending.extend(answers.map(|answer| (opening.then(&answer), asked.clone())));
            }
        }
    }

    /// The answers that are worth a try, the likeliest first, and none that is refused.
    fn answers(&self, opening: &Opening, run: &Transcript) -> Vec<String> {
        let (words, prompt) = (self.words, tail(run.last(), 1));
        let mut answers = Vec::<String>::new();
        for (meaning, answer) in [(Meaning::Seed, SEED), (Meaning::Name, NAME)] {
            answers.extend(words.has(meaning, &prompt).then(|| answer.into()));
        }
        let mut offered = offers(run.last(), words);
        offered.sort_by_key(|it| {
            let is_wanted = words.has_any(&[Meaning::Yes, Meaning::Play], &it.label);
            (words.has_any(&[Meaning::Quit, Meaning::No], &it.label), !is_wanted)
        });
        answers.extend(offered.iter().take(MOST_OFFERS_TRIED).flat_map(spellings));
        // As in "type -1 for a random secret".
        let negative = pattern!(r"(?i)\b(type|enter|input|use) +(-\d+)").captures(&prompt);
        answers
            .extend(negative.filter(|_| !words.has(Meaning::Quit, &prompt)).map(|it| it[2].into()));
        if words.has(Meaning::Tries, &prompt) && self.numbers[0] == USUAL_TOP {
            answers.push(CHOSEN_LIMIT.into());
        }
        if words.has(Meaning::Lowest, &prompt) && !opening.0.iter().any(|answer| answer == "1") {
            answers.push("1".into());
        }
        answers.extend(self.smaller_top(opening, run));
        let wants_both_ends =
            [Meaning::Lowest, Meaning::Highest].iter().all(|it| words.has(*it, &prompt));
        answers.extend(
            wants_both_ends
                .then(|| format!("1 {USUAL_TOP}"))
                .filter(|_| self.numbers[0] == USUAL_TOP && words.has(Meaning::Several, &prompt)),
        );
        answers.extend(self.numbers.iter().chain(&["y", "yes", NAME, ""]).map(|&it| it.into()));
        let wants_a_word = asks_yes_or_no(&prompt, words);
        let fits = |answer: &str| !wants_a_word || answer != NAME && answer.parse::<u8>().is_err();
        let mut seen = BTreeSet::new();
        answers.retain(|answer| fits(answer) && seen.insert(answer.clone()));
        answers
    }

    /// A program may refuse the usual top of a range as too large, as in "up to 50".
    fn smaller_top(&self, opening: &Opening, run: &Transcript) -> Option<String> {
        let top = *self.numbers.first().filter(|it| **it == USUAL_TOP)?;
        let prompt = tail(run.last(), 1);
        let wants_a_top = self.words.has_any(&[Meaning::Highest, Meaning::Score], &prompt);
        let is_asked_again =
            || question(self.reach(&opening.then(top)).last()) == question(&prompt);
        let allowed = spans(&prompt).pop().map(|it| it.high.to_string());
        (wants_a_top && is_asked_again()).then(|| allowed.unwrap_or(SMALL_TOP.into()))
    }

    /// The other choices of each menu on the way to a game, each with the opening up to it.
    pub fn other_choices(&self, opening: &Opening) -> Vec<(Opening, Offer)> {
        let (steps, run) =
            self.runner.play_or_recall(0, Purpose::Probe, |run| opening.play(run, self.words));
        let mut choices = Vec::new();
        for (at, (chosen, step)) in opening.0.iter().zip(steps).enumerate() {
            let offered = offers(run.reply(step), self.words);
            let Some(taken) = offered.iter().find(|it| it.answer.eq_ignore_ascii_case(chosen))
            else {
                continue;
            };
            let is_alike = |other: &Offer| (other.answer.len() == 1) == (chosen.len() == 1);
            let is_a_level = |other: &&Offer| {
                !self.words.has_any(&[Meaning::Quit, Meaning::No, Meaning::Yes], &other.label)
            };
            for other in offered.iter().filter(|it| *it != taken && is_alike(it)).filter(is_a_level)
            {
                let answer = if taken.answer == *chosen {
                    other.answer.clone()
                } else {
                    other.answer.to_lowercase()
                };
                choices.push((Opening(opening.0[..at].into()).then(&answer), other.clone()));
            }
        }
        choices
    }
}

/// As the prompt writes it, and as programs often compare it.
pub fn spellings(offer: &Offer) -> Vec<String> {
    let mut spellings = vec![offer.answer.clone(), offer.answer.to_lowercase()];
    spellings.dedup();
    spellings
}
