//! What the words beside a printed number say that it counts.

use doorprize_runner::printed::{pattern, words};

use super::{Meaning, Reach, Vocabulary};
use crate::template::Hole;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
    Tries,
    /// As in "you have 3 tries", which may be those used or those left.
    TriesHad,
    TriesLeft,
    Misses,
    AllTries,
    Best,
    Average,
    Secret,
    /// Games of any kind. This is also the label of "Monty's wins", which is not wholly understood.
    Games,
    /// As in "you guessed 3 times", which may be the games or the tries of one game.
    Times,
    /// The second number of "3 of 5" or "3/5".
    OutOf,
    Wins,
    Losses,
    Percentage,
    /// Points, money, seconds or a door, which the rules of the game say nothing about.
    SomethingElse,
    Unknown,
}

/// The words that belong to one number.
struct Phrase<'a> {
    before: &'a str,
    after: &'a str,
    /// As in "Wins: 3", where the words that follow belong to the next number.
    label_leads: bool,
}

impl<'a> Phrase<'a> {
    fn of(hole: &'a Hole) -> Self {
        let ends_a_phrase = |c: char| c.is_ascii_digit() || ".,;!?|。，；！？".contains(c);
        let before = hole.before().rsplit(ends_a_phrase).next().unwrap_or_default();
        let after = hole.after().split(ends_a_phrase).next().unwrap_or_default();
        let label_leads =
            before.trim_end().ends_with([':', '=', '：']) && !words(before).is_empty();
        let next_label_follows = after.trim_end().ends_with([':', '=', '：']);
        Self {
            before,
            after: if next_label_follows && label_leads { "" } else { after },
            label_leads,
        }
    }
}

/// Whether this is what follows a decimal comma, as in "66,7".
fn is_decimals(hole: &Hole) -> bool {
    hole.before().strip_suffix(',').is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()))
}

/// The label of a number in a guessing game.
pub fn of_tries(hole: &Hole, vocabulary: &Vocabulary) -> Label {
    use Meaning::*;
    if is_decimals(hole) {
        return Label::SomethingElse;
    }
    let Phrase { before, after, label_leads } = Phrase::of(hole);
    let says = |meaning| vocabulary.has(meaning, before) || vocabulary.has(meaning, after);
    // In "1: try again", the number is the key of a menu.
    let is_a_key = after.trim_start().starts_with([':', '：', '=', ')']);
    let tries_follow = !is_a_key
        && (vocabulary.starts(Tries, after, Reach::Near)
            || vocabulary.starts(OneTry, after, Reach::Next));
    let tries_lead = vocabulary.ends(Tries, before, Reach::Phrase)
        || label_leads && vocabulary.has(OneTry, before) && says(Left);
    match () {
        () if vocabulary.starts(Score, after, Reach::Next) => Label::SomethingElse,
        () if !tries_follow && vocabulary.has(Score, before) => Label::SomethingElse,
        () if !tries_follow && vocabulary.ends(Revealed, before, Reach::Near) && !says(Totals) => {
            Label::Secret
        }
        () if vocabulary.has(Average, before)
            || vocabulary.starts(Average, after, Reach::Short) =>
        {
            Label::Average
        }
        () if vocabulary.ends(Best, before, Reach::Clause) && !says(Left) => Label::Best,
        () if !tries_follow && !tries_lead => {
            let is_of_games = vocabulary.ends(Games, before, Reach::Near)
                || vocabulary.starts(Games, after, Reach::Next);
            if is_of_games && (label_leads || !says(Totals)) {
                Label::Games
            } else {
                Label::Unknown
            }
        }
        () if says(Rival) => Label::SomethingElse,
        // As in "Guesses that were too high: 2".
        () if !says(Left)
            && !tries_follow
            && vocabulary.has_any(&[Up, Down, High, Low], before)
            && !says(Totals) =>
        {
            Label::SomethingElse
        }
        () if says(Left) => Label::TriesLeft,
        () if says(Misses) => Label::Misses,
        // "Rounds" and "times" count tries in one game, and games in another.
        () if says(Games) && !names_tries_too(before, after, vocabulary) || says(Tally) => {
            if says(Guessing) && !says(Totals) { Label::Times } else { Label::Games }
        }
        () if says(Totals) => Label::AllTries,
        () if says(Allowed) && !says(Used) || label_leads => Label::TriesHad,
        () => Label::Tries,
    }
}

/// Whether a phrase has a word for tries that is no word for games.
fn names_tries_too(before: &str, after: &str, vocabulary: &Vocabulary) -> bool {
    let parts =
        vocabulary.parse(&words(&format!("{before} {after}")), &[Meaning::Games, Meaning::Tries]);
    parts.contains(&Some(Meaning::Tries))
}

/// The label of a number in Monty Hall.
pub fn of_rounds(hole: &Hole, vocabulary: &Vocabulary) -> Label {
    use Meaning::*;
    if is_decimals(hole) {
        return Label::SomethingElse;
    }
    let Phrase { before, after, label_leads } = Phrase::of(hole);
    // In a row of a table, the word that follows belongs to another column.
    if pattern!(r"^[\d\s|]*\d[\s|]+$").is_match(hole.before()) {
        return Label::Unknown;
    }
    let counts = [Wins, Losses, Games, Tally];
    let is_money = before.trim_end().ends_with(['$', '£', '€'])
        || vocabulary.starts(Score, after, Reach::Next);
    if is_money
        || vocabulary.ends(Door, before, Reach::Near)
        || [Goat, Door].iter().any(|it| vocabulary.starts(*it, after, Reach::Next))
    {
        return Label::SomethingElse;
    }
    if after.trim_start().starts_with('%') || vocabulary.has(Share, before) {
        let is_of_rounds = vocabulary.has_any(&counts, &hole.line);
        return if is_of_rounds { Label::Percentage } else { Label::Unknown };
    }
    let first_number = hole.line.find(|c: char| c.is_ascii_digit()).unwrap_or_default();
    let line_starts_with_a_label =
        counts.iter().any(|it| vocabulary.ends(*it, &hole.line[..first_number], Reach::Next));
    let outcome_follows =
        [Wins, Losses].iter().any(|it| vocabulary.starts(*it, after, Reach::Near));
    let phrase = match () {
        () if label_leads || line_starts_with_a_label && vocabulary.has_any(&counts, before) => {
            before
        }
        () if outcome_follows => after,
        () if counts.iter().any(|it| vocabulary.ends(*it, before, Reach::Near)) => before,
        () if counts.iter().any(|it| vocabulary.starts(*it, after, Reach::Next)) => after,
        () if pattern!(r"\d ?(/|of|out of) ?$").is_match(hole.before()) => return Label::OutOf,
        () => return Label::Unknown,
    };
    let parts = vocabulary.parse(
        &words(phrase),
        &[Wins, Losses, Games, Tally, Totals, Switch, Stay, TheGuess, Is, Filler],
    );
    let is_whole = !parts.contains(&None);
    match [Wins, Losses].map(|it| parts.contains(&Some(it))) {
        [true, false] if is_whole => Label::Wins,
        [false, true] if is_whole => Label::Losses,
        _ if vocabulary.has_any(&counts, phrase) => Label::Games,
        _ => Label::Unknown,
    }
}

#[cfg(test)]
mod tests {
    use super::Label::*;
    use super::*;
    use crate::template::holes;

    fn assert_labels(read: fn(&Hole, &Vocabulary) -> Label, cases: &[(&str, &[Label])]) {
        let vocabulary = Vocabulary::default();
        for (line, expected) in cases {
            let labels = Vec::from_iter(holes(line).iter().map(|it| read(it, &vocabulary)));
            assert_eq!(labels, *expected, "{line}");
        }
    }

    #[test]
    fn a_guessing_game_labels_its_numbers() {
        assert_labels(
            of_tries,
            &[
                ("You found 42 in 3 tries, with 4 guesses left.", &[Unknown, Tries, TriesLeft]),
                ("The number was 42. Score: 70", &[Secret, SomethingElse]),
                ("Games: 3 Total tries: 11 Average tries: 3.7", &[Games, AllTries, Average]),
                ("Best game: 2", &[Best]),
                ("Total rounds played: 2", &[Games]),
                ("You made 2 wrong guesses in 9 seconds", &[Misses, SomethingElse]),
            ],
        );
    }

    #[test]
    fn monty_hall_labels_its_numbers() {
        assert_labels(
            of_rounds,
            &[
                ("Wins: 2  Losses: 1", &[Wins, Losses]),
                ("2 wins and 1 loss", &[Wins, Losses]),
                ("You have won 2 out of 3 games", &[Wins, Games]),
                ("Monty wins: 1", &[Games]),
                ("Win rate: 66.67%", &[Percentage]),
                ("You won with door 2, and get $100", &[SomethingElse, SomethingElse]),
            ],
        );
    }
}
