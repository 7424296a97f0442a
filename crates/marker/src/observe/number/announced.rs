//! What a game says of itself before the first guess: its range, and its limit on tries.

use doorprize_runner::printed::pattern;

use super::player::Game;
use crate::observe::opening::{CHOSEN_LIMIT, Opening};
use crate::template::{Hole, holes};
use crate::thresholds::{SHORTEST_LABEL, SMALLEST_ANNOUNCED_RANGE, SMALLEST_TOP};
use crate::words::prompt::{Offer, offers};
use crate::words::range::{Announcement, announcements, spans};
use crate::words::{Meaning, Range, Reach, Vocabulary};

/// The lines that may speak of this level, in groups from the most to the least particular: what came
/// after each answer, latest first, and of a menu only the line that was chosen.
fn scopes<'a>(game: &'a Game, opening: &Opening, words: &Vocabulary) -> Vec<Vec<&'a str>> {
    let scope = |(at, screen): (usize, &'a String)| {
        let offered = opening.0.get(at).map(|_| offers(screen, words)).unwrap_or_default();
        let chosen = offered.iter().find(|it| it.answer.eq_ignore_ascii_case(&opening.0[at]));
        let Some(chosen) = chosen else { return screen.lines().collect() };
        let names = |line: &str, label: &str| {
            label.trim().len() >= SHORTEST_LABEL
                && line.to_lowercase().contains(&label.trim().to_lowercase())
        };
        let is_a_rival =
            |it: &&Offer| *it != chosen && (it.answer.len() == 1) == (chosen.answer.len() == 1);
        let is_about_another =
            |line: &str| offered.iter().filter(is_a_rival).any(|it| names(line, &it.label));
        // Where one line holds the whole menu, the choice's own words are all that is left.
        let own = screen.find(&chosen.label).map(|at| &screen[at..at + chosen.label.len()]);
        screen.lines().filter(|line| !is_about_another(line)).chain(own).collect()
    };
    game.screens.iter().enumerate().rev().map(scope).collect()
}

/// The answer that was given so many screens before the first guess.
fn answer_before(opening: &Opening, screens: usize) -> Option<&String> {
    opening.0.get(opening.0.len().checked_sub(screens)?)
}

/// The ranges that it may mean.
pub fn ranges(game: &Game, opening: &Opening, words: &Vocabulary) -> Vec<Announcement> {
    let in_scope = |(back, lines): (usize, Vec<&str>)| {
        let typed = answer_before(opening, back).and_then(|answer| answer.parse::<i64>().ok());
        let is_of_the_answer = |range: Range, is_the_prompt: bool| {
            let holds = |typed| is_the_prompt && range.contains(typed) && typed >= SMALLEST_TOP;
            typed.is_some_and(|typed| range.high < SMALLEST_TOP || holds(typed))
        };
        let mut found = Vec::new();
        for (at, line) in lines.iter().enumerate().rev() {
            let is_of_the_secret = |it: &Announcement| {
                it.readings[0].size() >= SMALLEST_ANNOUNCED_RANGE
                    && !is_of_the_answer(it.readings[0], at + 1 == lines.len())
            };
            found.extend(announcements(line, words).into_iter().filter(is_of_the_secret));
        }
        // A legend such as "hot: 3 to 5 away" has spans too.
        let is_of_several = |line: &str| spans(line).len() > 1;
        found.sort_by_key(|it| (!it.is_understood, is_of_several(&it.line)));
        Some(found).filter(|found| !found.is_empty())
    };
    scopes(game, opening, words).into_iter().enumerate().find_map(in_scope).unwrap_or_default()
}

/// A number of tries that a game names.
pub struct Limit {
    pub tries: i64,
    pub line: String,
}

/// The limits that it may mean.
pub fn limits(game: &Game, opening: &Opening, words: &Vocabulary) -> Vec<Limit> {
    let is_a_limit = |hole: &Hole| {
        let value = hole.number.value;
        let ends_a_range = spans(&hole.line).iter().any(|it| [it.low, it.high].contains(&value));
        let same_phrase = hole.after().split(['(', '.', ',', ';', '!']).next().unwrap_or_default();
        let is_labelled = words.starts(Meaning::OneTry, same_phrase, Reach::Next)
            || words.ends(Meaning::Tries, hole.before(), Reach::Phrase)
                && !words.starts(Meaning::Score, hole.after(), Reach::Next);

        let is_odds = pattern!(r"\d in $").is_match(hole.before());
        value > 1
            && !is_odds
            && !hole.number.has_decimals
            && !words.has(Meaning::Unlimited, &hole.line)
            && (words.starts(Meaning::Tries, same_phrase, Reach::Near)
                || is_labelled && !ends_a_range)
    };
    let in_scope = |(back, lines): (usize, Vec<&str>)| {
        let named = lines.iter().flat_map(|line| holes(line)).filter(is_a_limit);
        let mut found = Vec::from_iter(
            named.map(|it| Limit { tries: it.number.value, line: it.line.trim().into() }),
        );
        let chosen = answer_before(opening, back)
            .filter(|it| *it == CHOSEN_LIMIT)
            .and_then(|it| it.parse().ok());
        if let Some((tries, prompt)) = chosen.zip(lines.last())
            && words.has(Meaning::Tries, prompt)
        {
            found.push(Limit { tries, line: prompt.trim().into() });
        }
        Some(found).filter(|found| !found.is_empty())
    };
    scopes(game, opening, words).into_iter().enumerate().find_map(in_scope).unwrap_or_default()
}
