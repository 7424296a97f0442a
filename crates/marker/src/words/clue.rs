//! Side clues about the secret, such as "It is even" or "My number is a multiple of 5".

use doorprize_runner::printed::{numbers, sentences, words};

use super::Meaning::{self, *};
use super::Vocabulary;

/// A sentence that was wholly understood, and that says something of the secret alone.
#[derive(Debug, PartialEq)]
pub struct Clue {
    pub sentence: String,
    property: Property,
    is_negated: bool,
}

#[derive(Debug, PartialEq)]
enum Property {
    Even,
    Odd,
    Prime,
    MultipleOf(i64),
    /// With both ends, which is the kindest reading.
    Between(i64, i64),
}

impl Clue {
    pub fn is_true_of(&self, secret: i64) -> bool {
        let holds = match self.property {
            Property::Even => secret % 2 == 0,
            Property::Odd => secret % 2 != 0,
            Property::Prime => secret > 1 && (2..=secret.isqrt()).all(|it| secret % it != 0),
            Property::MultipleOf(factor) => secret.checked_rem(factor) == Some(0),
            Property::Between(low, high) => (low..=high).contains(&secret),
        };
        holds != self.is_negated
    }
}

const PROPERTIES: [Meaning; 5] = [Even, Odd, Prime, MultipleOf, Between];
/// A sentence with any other word in it is no clue. So one about the player's guess is none.
const COMPANY: [Meaning; 7] = [TheSecret, LikelyTheSecret, NewSubject, Not, Is, To, Filler];

pub fn clues(text: &str, vocabulary: &Vocabulary) -> Vec<Clue> {
    sentences(text).filter_map(|sentence| clue(sentence, vocabulary)).collect()
}

fn clue(sentence: &str, vocabulary: &Vocabulary) -> Option<Clue> {
    if sentence.ends_with(['?', '？']) || !vocabulary.has_any(&PROPERTIES, sentence) {
        return None;
    }
    let mut said = words(sentence);
    said.retain(|word| word.parse::<u64>().is_err());
    let parts = vocabulary.parse(&said, &[&PROPERTIES[..], &COMPANY].concat());
    let parts = Option::<Vec<_>>::from_iter(parts)?;
    let properties = Vec::from_iter(parts.iter().filter(|it| PROPERTIES.contains(it)));
    let values = Vec::from_iter(numbers(sentence).iter().map(|number| number.value));
    let is_negated = parts.contains(&Not);
    let is_a_statement = parts.contains(&Is) || said.len() == 1;
    let property = match (&properties[..], &values[..]) {
        ([Even], []) if said.last().is_some_and(|it| ends_a_parity(it, vocabulary)) => {
            Property::Even
        }
        ([Odd], []) if said.last().is_some_and(|it| ends_a_parity(it, vocabulary)) => Property::Odd,
        ([Prime], []) => Property::Prime,
        ([MultipleOf], &[factor]) if ends_in_a_number(sentence) => Property::MultipleOf(factor),
        ([Between], &[low, high]) if low < high && !is_negated => Property::Between(low, high),
        _ => return None,
    };
    is_a_statement.then(|| Clue { sentence: sentence.trim().into(), property, is_negated })
}

/// "It is even" and "it is an even number" end so. "It is not even close" does not.
fn ends_a_parity(word: &str, vocabulary: &Vocabulary) -> bool {
    vocabulary.has_any(&[Even, Odd, Number], word)
}

/// In "40 is a multiple of the number", it is the other way round.
fn ends_in_a_number(sentence: &str) -> bool {
    sentence
        .trim_end_matches(|c: char| !c.is_alphanumeric())
        .ends_with(|c: char| c.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clue_is_true_of_some_secrets_and_false_of_others() {
        let vocabulary = Vocabulary::default();
        for (text, true_of, false_of) in [
            ("Hint: the number is even.", 4, 5),
            ("Odd", 5, 4),
            ("It is not a prime number", 9, 7),
            ("My number is divisible by 3!", 9, 10),
            ("The secret is between 40 and 60.", 60, 61),
        ] {
            let [clue] = &clues(text, &vocabulary)[..] else { panic!("{text}") };
            assert!(clue.is_true_of(true_of) && !clue.is_true_of(false_of), "{text}");
        }
    }

    #[test]
    fn other_sentences_are_no_clues() {
        let vocabulary = Vocabulary::default();
        for text in [
            "It is not even close.",
            "Your guess is even.",
            "40 is a multiple of the number",
            "That is odd, my dear Watson.",
            "Is it even?",
            "The difference is between 5 and 10.",
        ] {
            assert_eq!(clues(text, &vocabulary), [], "{text}");
        }
    }
}
