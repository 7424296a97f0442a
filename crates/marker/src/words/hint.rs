//! Which way the words of a hint point.
//!
//! The same word can point either way: "your guess is lower" says the opposite of "my number is
//! lower" and of "go lower". So each clause is taken apart into its direction, what it is about, and
//! what that is compared with.

use doorprize_rules::guess::Hint;
use doorprize_runner::printed::{numbers, sentences, words};

use super::Meaning::{self, *};
use super::Vocabulary;

/// What a hint's words say about the guess.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    /// Every word was understood, and they have one reading.
    Says(Hint),
    /// This is the natural reading, but another is possible, or a word beside the hint is unknown.
    Suggests(Hint),
    /// Every word was understood, and both readings are fair, as in a bare "High".
    EitherWay,
    /// Two clauses were understood, and one of them must be false.
    Contradictory,
    Unknown,
}

const DIRECTIONS: [Meaning; 8] = [TooLow, TooHigh, Up, Down, High, Low, Raise, Reduce];
const SUBJECTS: [Meaning; 5] = [TheGuess, LikelyTheGuess, TheSecret, LikelyTheSecret, NewSubject];
const OTHERS: [Meaning; 11] =
    [Advice, Please, Than, Not, Too, Enough, So, Is, SomeNumber, Number, Filler];

/// What each word or phrase of a clause does. An unknown word has `None`.
type Parts = [Option<Meaning>];

/// Reads the reply to a guess.
pub fn direction(reply: &str, guess: i64, vocabulary: &Vocabulary) -> Direction {
    let (mut readings, mut is_puzzling) = (Vec::new(), false);
    let text = with_numbers_named(reply, guess);
    let is_alone =
        sentences(&text).flat_map(|it| clauses(it, vocabulary)).filter(|it| !it.is_empty()).count()
            == 1;
    for sentence in sentences(&text) {
        let is_question = sentence.ends_with(['?', '？']);
        for parts in clauses(sentence, vocabulary) {
            match read_clause(&parts, is_alone) {
                None => {}
                Some(Direction::Unknown) => is_puzzling = true,
                // "Have you tried a bigger one?" means the opposite of "You tried a bigger one."
                Some(Direction::Suggests(_)) if is_question && parts.contains(&Some(TheGuess)) => {
                    is_puzzling = true
                }
                Some(Direction::Says(hint)) if is_question => {
                    readings.push(Direction::Suggests(hint))
                }
                Some(reading) => readings.push(reading),
            }
        }
    }
    combined(&readings, is_puzzling)
}

fn combined(readings: &[Direction], is_puzzling: bool) -> Direction {
    let hints_of = |kind: fn(Hint) -> Direction| {
        Vec::from_iter(
            [Hint::TooLow, Hint::TooHigh].into_iter().filter(|&it| readings.contains(&kind(it))),
        )
    };
    match (&hints_of(Direction::Says)[..], &hints_of(Direction::Suggests)[..]) {
        ([_, _], _) if !is_puzzling => Direction::Contradictory,
        (&[hint], suggested) if !is_puzzling && suggested.iter().all(|it| *it == hint) => {
            Direction::Says(hint)
        }
        (&[hint], _) | ([], &[hint]) => Direction::Suggests(hint),
        ([], []) if !readings.is_empty() && !is_puzzling => Direction::EitherWay,
        _ => Direction::Unknown,
    }
}

/// The text with "your guess" for the guess, and a stand-in for every other number.
fn with_numbers_named(reply: &str, guess: i64) -> String {
    let (mut named, mut from) = (String::new(), 0);
    for number in numbers(reply) {
        named += &reply[from..number.at.start];
        named += if number.value == guess { " your guess " } else { " somenumber " };
        from = number.at.end;
    }
    named + &reply[from..]
}

/// Punctuation ends a clause. So does advice after a direction, as in "too low try higher".
fn clauses(sentence: &str, vocabulary: &Vocabulary) -> Vec<Vec<Option<Meaning>>> {
    let roles = [&DIRECTIONS[..], &SUBJECTS, &OTHERS].concat();
    let mut clauses = Vec::new();
    for text in sentence
        .replace(", than ", " than ")
        .split([',', ';', '，', '(', ')'])
        .flat_map(|it| it.split(" - "))
    {
        let mut parts = vocabulary.parse(&words(text), &roles);
        // Elsewhere these signs are arrows and prompts.
        if !parts.iter().any(is_a_direction) && text.trim().trim_matches(['<', '>']) == text.trim()
        {
            let compared = text.replace(" > ", " greater than ").replace(" < ", " less than ");
            parts = vocabulary.parse(&words(&compared), &roles);
        }
        // Chinese says "mine than yours bigger".
        if let Some(at) = parts.windows(3).position(|it| {
            it[0] == Some(Than)
                && it[1].as_ref().is_some_and(is_a_subject)
                && is_a_direction(&it[2])
        }) {
            parts[at..at + 3].rotate_right(1);
        }
        let mut clause = Vec::new();
        for part in with_bare_numbers_read(&parts) {
            let starts_another = matches!(part, Some(Advice | Raise | Reduce));
            if starts_another && clause.iter().any(is_a_direction) {
                clauses.push(std::mem::take(&mut clause));
            }
            clause.push(part);
        }
        clauses.push(clause);
    }
    clauses
}

/// A bare "number" is the secret in "number is higher" and in "lower than number". In "a higher
/// number" it changes nothing.
fn with_bare_numbers_read(parts: &Parts) -> Vec<Option<Meaning>> {
    let read = |(at, part): (usize, &Option<Meaning>)| {
        let is_the_subject = at == 0 && parts.get(1) == Some(&Some(Is));
        let is_compared_with = parts[..at].ends_with(&[Some(Than)]) && at + 1 == parts.len();
        match part {
            Some(Number) if is_the_subject || is_compared_with => Some(LikelyTheSecret),
            Some(Number) => Some(Filler),
            _ => *part,
        }
    };
    parts.iter().enumerate().map(read).collect()
}

fn is_a_direction(part: &Option<Meaning>) -> bool {
    part.is_some_and(|it| DIRECTIONS.contains(&it))
}

fn is_a_subject(part: &Meaning) -> bool {
    SUBJECTS.contains(part)
}

/// `None` if the clause has no direction in it, and so is no hint.
fn read_clause(parts: &Parts, is_alone: bool) -> Option<Direction> {
    let at = parts.iter().position(is_a_direction)?;
    let (before, word, after) = (&parts[..at], parts[at]?, &parts[at + 1..]);
    let is_up = |word| matches!(word, TooHigh | Up | High | Raise);
    let mut further = after.iter().filter(|it| is_a_direction(it)).flatten();
    // "Up, up!" and "climb higher" repeat one direction. "Higher or lower" has two.
    if further.any(|&other| is_up(other) != is_up(word) || matches!(other, TooLow | TooHigh)) {
        return Some(Direction::Unknown);
    }
    let (if_of_the_guess, if_of_the_secret) =
        if is_up(word) { (Hint::TooHigh, Hint::TooLow) } else { (Hint::TooLow, Hint::TooHigh) };
    let is_whole = !parts.contains(&None);
    if !is_whole && !has_a_known_core(before, word, after) {
        return Some(Direction::Unknown);
    }
    let sure = |hint| if is_whole { Direction::Says(hint) } else { Direction::Suggests(hint) };
    Some(match about(before, word, after) {
        About::TheGuess => sure(if_of_the_guess),
        About::TheSecret => sure(if_of_the_secret),
        About::LikelyTheGuess => Direction::Suggests(if_of_the_guess),
        About::LikelyTheSecret => Direction::Suggests(if_of_the_secret),
        // An unknown word may be what it is compared with, as in "under the mark".
        About::Either if after.contains(&None) => Direction::Unknown,
        // By custom "lower" says where to go, and "low" describes the guess.
        About::Either if matches!(word, Up | Down) => Direction::Suggests(if_of_the_secret),
        About::Either if is_alone && is_whole && is_bare(parts) => Direction::EitherWay,
        About::Either => Direction::Suggests(if_of_the_guess),
        About::Unknown => Direction::Unknown,
    })
}

/// "Low" and "it is low" are bare. "A bit low" leans towards the guess.
fn is_bare(parts: &Parts) -> bool {
    !parts.contains(&Some(Filler)) && !parts.contains(&Some(SomeNumber))
}

/// An unknown word can turn a hint round, as "forget" does in "forget the numbers under 40". It cannot
/// do so from outside a phrase that is a whole hint by itself: "too low", "go lower", "mine is lower",
/// "lower than your guess".
fn has_a_known_core(before: &Parts, word: Meaning, after: &Parts) -> bool {
    let compares =
        after.windows(2).any(|it| matches!(it, [Some(Than), Some(TheGuess | TheSecret)]));
    let known = before.rsplit(Option::is_none).next().unwrap_or_default();
    // "The code is higher" is about some thing, and only "your shot is higher" about the guess.
    let is_of_a_thing = matches!(word, Up | Down)
        && after.iter().all(Option::is_some)
        && known.first() == Some(&Some(Is))
        && !before.contains(&Some(TheGuess));
    let has_a_subject = known.iter().flatten().any(is_a_subject) && known.contains(&Some(Is));
    matches!(word, TooLow | TooHigh | Raise | Reduce)
        || known.contains(&Some(Too))
        || known.contains(&Some(Advice))
        || has_a_subject
        || compares
        || is_of_a_thing
}

/// Which of the two numbers lies in the direction that a clause names.
enum About {
    TheGuess,
    LikelyTheGuess,
    /// Advice is about the secret too, since it says where that lies.
    TheSecret,
    LikelyTheSecret,
    Either,
    Unknown,
}

fn about(before: &Parts, word: Meaning, after: &Parts) -> About {
    let subject = subject(before);
    let object = object(after);
    let nearest = before.iter().rev().find(|it| **it != Some(Filler)).copied().flatten();
    let is_negated = before.contains(&Some(Not));
    // In "try again, your guess is lower" the advice ends where the statement begins.
    let last_verb = before.iter().rev().flatten().find(|it| matches!(it, Advice | Is));
    let is_advice =
        last_verb == Some(&Advice) || subject.is_none() && after.contains(&Some(Please));
    let compares = after.contains(&Some(Than));
    let is_of_the_secret = subject == Some(TheSecret);

    if matches!(word, TooLow | TooHigh) || nearest == Some(Too) {
        return if is_negated || is_of_the_secret { About::Unknown } else { About::TheGuess };
    }
    if after.contains(&Some(Enough)) {
        // "Not high enough."
        return if is_negated && !is_of_the_secret { About::TheSecret } else { About::Unknown };
    }
    if nearest == Some(So) && matches!(word, High | Low) {
        // "Not so high" and "why so high" both blame the guess. "Yours is not as high as mine" does not.
        return match (subject, is_negated) {
            (Some(TheGuess), true) if !is_advice => About::LikelyTheSecret,
            (None, true) if object == Some(TheSecret) => About::LikelyTheSecret,
            (_, true) => About::TheGuess,
            _ => About::LikelyTheGuess,
        };
    }
    match (subject, object) {
        _ if is_negated || after.contains(&Some(Not)) => About::Unknown,
        // A clue such as "it is greater than 10" does not speak of the guess.
        (_, Some(SomeNumber)) => About::Unknown,
        _ if matches!(word, Raise | Reduce) => About::TheSecret,
        // In "guess higher than my number", the guess is a noun.
        (None | Some(NewSubject), Some(TheSecret)) => About::LikelyTheGuess,
        (None | Some(NewSubject), Some(LikelyTheSecret)) if compares || !is_advice => {
            About::LikelyTheGuess
        }
        // Nobody is advised to guess higher than the secret.
        (_, Some(TheSecret)) if compares && is_advice => About::LikelyTheGuess,
        (None, None) if compares && is_advice => About::Unknown,
        _ if is_advice => About::TheSecret,
        (Some(TheGuess), Some(TheGuess)) | (Some(TheSecret), Some(TheSecret)) => About::Unknown,
        (Some(TheGuess), _) | (Some(LikelyTheGuess), Some(TheSecret | LikelyTheSecret)) => {
            About::TheGuess
        }
        (Some(TheSecret), _) => About::TheSecret,
        (Some(LikelyTheSecret), Some(TheSecret)) => About::LikelyTheGuess,
        (Some(LikelyTheGuess), None | Some(NewSubject | LikelyTheGuess)) => About::LikelyTheGuess,
        // "Lower your guess" is advice too.
        (_, Some(TheGuess | LikelyTheGuess)) if matches!(word, Up | Down) => About::TheSecret,
        (Some(LikelyTheSecret), _) if matches!(word, Up | Down) => About::LikelyTheSecret,
        _ => About::Either,
    }
}

/// What is compared with. "The number you gave" is the guess.
fn object(after: &Parts) -> Option<Meaning> {
    let at =
        after.iter().position(|it| it.is_some_and(|it| is_a_subject(&it) || it == SomeNumber))?;
    match after[at..] {
        [Some(LikelyTheSecret), Some(TheGuess), ..] => Some(TheGuess),
        _ => after[at],
    }
}

/// The last subject that is named. In "your guess is wrong number is higher" it has had its verb.
fn subject(before: &Parts) -> Option<Meaning> {
    let at = before.iter().rposition(|it| it.as_ref().is_some_and(is_a_subject))?;
    let verbs = before[at..].iter().filter(|it| **it == Some(Is)).count();
    before[at].filter(|_| verbs <= 1)
}

#[cfg(test)]
mod tests {
    use super::Direction::*;
    use super::*;

    #[test]
    fn the_usual_hints_of_other_languages_are_read() {
        let vocabulary = Vocabulary::default();
        for hint in [
            "Бери больше",
            "Загаданное число больше",
            "Попробуйте число больше!",
            "För lågt, försök igen",
            "Testa ett högre tal",
            "Il numero è più grande",
            "Prova con un numero più alto",
            "Het getal is hoger",
            "Je moet hoger raden",
            "Za mała liczba",
            "Daha büyük bir sayı girin",
            "Tebakan terlalu kecil",
            "Zkus větší číslo",
            "Numărul este prea mic",
            "Elige un número más grande",
            "El número que buscas es mayor",
            "Tente um número maior",
            "O número é maior",
            "Le nombre à trouver est plus grand",
            "Die Zahl ist größer",
            "더 큰 숫자입니다",
            "小さすぎます",
        ] {
            let read = direction(hint, 40, &vocabulary);
            assert!(
                matches!(read, Says(Hint::TooLow) | Suggests(Hint::TooLow)),
                "{hint}: {read:?}"
            );
        }
    }

    #[test]
    fn the_same_word_points_either_way() {
        let (vocabulary, low, high) = (Vocabulary::default(), Hint::TooLow, Hint::TooHigh);
        for (hint, expected) in [
            ("Too low! Try again.", Says(low)),
            ("Your guess is lower than my number", Says(low)),
            ("40 is below my number", Says(low)),
            ("My number is lower.", Says(high)),
            ("The number is lower than your guess", Says(high)),
            ("Go lower", Says(high)),
            ("too low try higher", Says(low)),
            ("Your guess misses - go higher!", Says(low)),
            ("Your guess ought to be smaller", Says(high)),
            ("Not high enough", Says(low)),
            ("My number is not so small.", Says(low)),
            ("secret > 40", Says(low)),
            ("Too high. Guess higher.", Contradictory),
            ("Too low, shipmate, says the parrot", Says(low)),
            ("The parrot says too low", Suggests(low)),
            ("You guessed wrong, the number is greater", Suggests(low)),
            ("You are wrong it is lower", Suggests(high)),
            ("The number is low", EitherWay),
            ("No. The number is low", Suggests(low)),
            ("Lower!", Suggests(high)),
            ("My number is greater than 10", Unknown),
            ("Not too high", Unknown),
            ("Set your sights higher", Unknown),
            ("Skip the numbers under 40", Unknown),
            ("LOWER THAN NUMBER", Suggests(low)),
            ("The secret number is smaller than the number you have chosen", Says(high)),
            ("El número secreto es mayor", Says(low)),
            ("Seu chute foi maior que o número", Says(high)),
            ("Trop petit !", Says(low)),
            ("Die gesuchte Zahl ist größer.", Says(low)),
            ("猜大了", Says(high)),
            ("Liian pieni", Unknown),
        ] {
            assert_eq!(direction(hint, 40, &vocabulary), expected, "{hint}");
        }
    }
}
