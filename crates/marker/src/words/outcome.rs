//! Whether the words at the end of a game tell of a win or of a loss.
//!
//! No experiment can tell, because a game whose wins and losses have changed places behaves just like
//! a correct one.

use doorprize_runner::printed::{pattern, sentences, words};

use super::Meaning::{self, *};
use super::Vocabulary;

/// What an ending says, from the plainest loss to the plainest win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// "You lose", "Sorry", "You did not win the car".
    Lost,
    /// "You win a goat", or just "GOAT".
    Goat,
    #[default]
    Unknown,
    /// The prize is named, or something unknown is awarded.
    Prize,
    /// "You win", "Congratulations", "You get the car".
    Won,
}

impl Outcome {
    pub fn is_glad(self) -> bool {
        self > Self::Unknown
    }

    pub fn is_sad(self) -> bool {
        self < Self::Unknown
    }
}

/// The meanings that decide. A phrase with a meaning earlier in this list hides a later one.
const TELLING: [Meaning; 10] =
    [Farewell, Defeat, Losing, Winning, Wrong, Right, Goat, Prize, Not, Gets];
/// These may stand beside them without changing their sense.
const HARMLESS: [Meaning; 15] = [
    TheGuess,
    LikelyTheGuess,
    LikelyTheSecret,
    NewSubject,
    Is,
    Door,
    Tries,
    OneTry,
    Left,
    Used,
    Allowed,
    Revealed,
    Games,
    Guessing,
    Filler,
];

/// Reads a whole ending. If its clauses disagree, the outcome is unknown.
pub fn outcome(ending: &str, vocabulary: &Vocabulary) -> Outcome {
    let clauses = Vec::from_iter(clauses(ending, vocabulary));
    let says = |outcome| clauses.iter().any(|parts| read_clause(parts) == outcome);
    let awards_a_goat = clauses.iter().any(|parts| {
        read_clause(parts) == Outcome::Goat && (has(parts, Winning) || has(parts, Gets))
    });
    match (says(Outcome::Won), says(Outcome::Lost)) {
        (true, true) => Outcome::Unknown,
        (false, true) => Outcome::Lost,
        // The host may well congratulate the player on a goat.
        _ if awards_a_goat => Outcome::Goat,
        (true, false) if clauses.iter().any(|it| awards_something_unknown(it)) => Outcome::Prize,
        (true, false) if says(Outcome::Goat) && !vocabulary.has(Prize, ending) => Outcome::Unknown,
        (true, false) => Outcome::Won,
        (false, false) => match (says(Outcome::Prize), says(Outcome::Goat)) {
            (true, false) => Outcome::Prize,
            (false, true) => Outcome::Goat,
            (true, true) => of_the_player(&clauses),
            (false, false) => Outcome::Unknown,
        },
    }
}

/// In "Yours has a car and mine has a goat", the clause about the player decides.
fn of_the_player(clauses: &[Vec<Option<Meaning>>]) -> Outcome {
    let own = clauses.iter().filter(|parts| has(parts, TheGuess)).map(|parts| read_clause(parts));
    match Vec::from_iter(own.filter(|it| *it != Outcome::Unknown))[..] {
        [outcome] => outcome,
        _ => Outcome::Unknown,
    }
}

/// Whether a clause with no unknown word in it says this. Only such a clause can fail a program by
/// itself, since "You lost to the computer" may be said of a game that was won too slowly.
pub fn says_outright(wanted: Outcome, text: &str, vocabulary: &Vocabulary) -> bool {
    clauses(text, vocabulary).any(|parts| read_clause(&parts) == wanted && !parts.contains(&None))
}

/// Whether a clause says outright that the game is lost. "Sorry" does not, and nor does "You lose a try".
pub fn says_defeat(text: &str, vocabulary: &Vocabulary) -> bool {
    clauses(text, vocabulary).any(|parts| {
        let lost_thing = [Tries, OneTry, Left].iter().any(|it| has(&parts, *it));
        has(&parts, Defeat) && !lost_thing && !has(&parts, Not) && !parts.contains(&None)
    })
}

type Parts = [Option<Meaning>];

fn has(parts: &Parts, meaning: Meaning) -> bool {
    parts.contains(&Some(meaning))
}

/// The clauses that speak of this very game: no question, no supposition and no tally.
fn clauses(text: &str, vocabulary: &Vocabulary) -> impl Iterator<Item = Vec<Option<Meaning>>> {
    let is_of_this_game = |sentence: &&str| {
        let has_a_number = sentence.contains(|c: char| c.is_ascii_digit());
        let counts = has_a_number && vocabulary.has_any(&[Games, Tally, Totals, Share], sentence)
            || pattern!(r"(?i)\b(w[io]ns?|lost|loses?|losses)\W*\d|\d\W*(w[io]n|los)|%")
                .is_match(sentence);
        !counts && !sentence.ends_with(['?', '？']) && !vocabulary.has(Supposing, sentence)
    };
    let meanings = [&TELLING[..], &[Behind], &HARMLESS].concat();
    let parse = move |clause: &str| {
        let mut said = words(clause);
        said.retain(|word| word.parse::<u64>().is_err());
        vocabulary.parse(&said, &meanings)
    };
    let between_clauses = pattern!(r"[,;，]| and | but ");
    sentences(text).filter(is_of_this_game).flat_map(|it| between_clauses.split(it)).map(parse)
}

fn read_clause(parts: &Parts) -> Outcome {
    let has = |meaning| has(parts, meaning);
    let is_sad = has(Defeat) || has(Losing);
    let is_awarded = has(Gets) || has(Winning);
    let is_glad = has(Winning) || has(Right) || has(Prize) && is_awarded && !has(Behind);
    match () {
        () if has(Not) && has(Goat) || is_sad && is_glad && !has(Goat) => Outcome::Unknown,
        () if is_sad || has(Wrong) => Outcome::Lost,
        () if has(Not) && (is_glad || is_awarded) => Outcome::Lost,
        () if has(Not) => Outcome::Unknown,
        // "Yours is a goat and mine is the car" has two halves, unlike "Your prize is a goat".
        () if has(Goat) && has(Prize) && parts.iter().filter(|it| **it == Some(Is)).count() > 1 => {
            Outcome::Unknown
        }
        () if has(Goat) => Outcome::Goat,
        // "The correct door was 2" is said after a loss too.
        () if has(Right)
            && !has(Winning)
            && (has(Is) || has(Revealed))
            && !has(TheGuess)
            && !has(LikelyTheGuess) =>
        {
            Outcome::Unknown
        }
        () if is_glad => Outcome::Won,
        () if has(Prize) && !has(Behind) => Outcome::Prize,
        () => Outcome::Unknown,
    }
}

/// "You won a bag of gravel" may be no win.
fn awards_something_unknown(parts: &Parts) -> bool {
    let from = parts.iter().position(|it| matches!(it, Some(Winning | Gets)));
    let award = from.map_or(&[][..], |from| &parts[from..]);
    award.contains(&None)
        && award.contains(&Some(Filler))
        && !has(award, Prize)
        && !has(award, Right)
}

#[cfg(test)]
mod tests {
    use super::Outcome::*;
    use super::{Vocabulary, outcome, says_defeat, says_outright};

    #[test]
    fn endings_are_read_as_a_player_would() {
        let vocabulary = Vocabulary::default();
        for (ending, expected) in [
            ("You win!", Won),
            ("Congratulations! You get the car.", Won),
            ("You guessed it right!!", Won),
            ("CAR", Prize),
            ("Yours has a car and mine has a goat", Prize),
            ("GOAT", Goat),
            ("Congratulations! You won a goat!", Goat),
            ("Your prize is a goat.", Goat),
            ("Congratulations! You won a bag of gravel.", Prize),
            ("Sorry, the car was behind door 2.", Lost),
            ("You did not win the car.", Lost),
            ("You lose. If you had switched, you would have won the car.", Lost),
            ("The car was behind door 2.", Unknown),
            ("The correct door was 2.", Unknown),
            ("You won 3 of 7 games.", Unknown),
            ("You win! Sorry, no goat for you.", Unknown),
            ("Hai vinto!", Won),
        ] {
            assert_eq!(outcome(ending, &vocabulary), expected, "{ending}");
        }
    }

    #[test]
    fn an_unknown_word_keeps_a_clause_from_convicting() {
        let vocabulary = Vocabulary::default();
        assert!(says_outright(Lost, "Sorry!! you lost the game.", &vocabulary));
        assert!(!says_outright(Lost, "You lost to the computer", &vocabulary));
        assert!(says_defeat("You lost the game.", &vocabulary));
        assert!(!says_defeat("Sorry, you lose a try.", &vocabulary));
    }
}
