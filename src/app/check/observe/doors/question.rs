//! Works out from the question about switching how it might be answered.

use super::player::{Action, Answer};
use crate::app::check::observe::opening::spellings;
use crate::app::check::observe::prompt::{Offer, offers, tail};
use crate::app::check::observe::vocabulary::{Meaning, Vocabulary};
use crate::app::check::text::{sentences, words};

const QUESTION_LINES: usize = 5;

pub struct Question {
    /// The answers that stay and switch, where the question itself names them and says which is which.
    pub stated: Option<[String; 2]>,
    /// The likeliest first.
    pub stays: Vec<Answer>,
    pub switches: Vec<Answer>,
}

pub fn only(word: &str) -> Action {
    vec![Answer::Word(word.into())]
}

impl Question {
    /// Takes the reveal after each pick, and any answers that the assignment gives.
    pub fn read(reveals: &[&str], vocabulary: &Vocabulary, given: Option<&[String; 2]>) -> Self {
        let question = tail(reveals[0], QUESTION_LINES);
        let offered = offers(&question, vocabulary);
        // In "1 to keep your door or 3 to switch" the keys follow the pick, for they are doors.
        let are_doors = reveals.iter().any(|it| {
            offers(&tail(it, QUESTION_LINES), vocabulary)
                .iter()
                .map(|it| &it.answer)
                .ne(offered.iter().map(|it| &it.answer))
        });
        let offered = Vec::from_iter(
            offered.into_iter().filter(|it| !are_doors || it.answer.parse::<u8>().is_err()),
        );
        let has = |meaning, text: &str| vocabulary.has(meaning, text);
        let asks = |text: &&str| has(Meaning::Switch, text) || has(Meaning::Stay, text);
        let asked = sentences(&question).filter(asks).filter(|it| it.contains(['?', '？'])).last();
        let asked = asked.or(sentences(&question).filter(asks).last()).unwrap_or_default();
        let (to_switch, to_stay) = (has(Meaning::Switch, asked), has(Meaning::Stay, asked));
        // "Do you want to keep your door?" makes yes mean stay.
        let by_question =
            |[yes, no]: [String; 2]| if to_stay && !to_switch { [yes, no] } else { [no, yes] };
        let pair = |first, second| {
            let means = |one, other| {
                offered
                    .iter()
                    .find(|it| has(one, &it.label) && !has(other, &it.label))
                    .map(|it: &Offer| it.answer.clone())
            };
            Some([means(first, second)?, means(second, first)?])
                .filter(|[first, second]| first != second)
        };
        let is_key = |[stay, switch]: &[String; 2]| {
            [stay, switch].iter().all(|it| {
                it.len() == 1
                    || ['"', '\'', '/'].iter().any(|mark| {
                        question.contains(&format!("{mark}{it}"))
                            || question.contains(&format!("{it}{mark}"))
                    })
            })
        };
        let (named, yes_or_no) = (
            pair(Meaning::Stay, Meaning::Switch),
            pair(Meaning::Yes, Meaning::No).map(by_question),
        );
        let stated = given
            .cloned()
            .or(yes_or_no.clone().filter(|_| to_switch != to_stay))
            .or(named.clone().filter(is_key));

        let mut pairs = Vec::from_iter(stated.iter().chain(&yes_or_no).chain(&named).cloned());
        pairs.extend(pairs.clone().into_iter().map(|pair| pair.map(|it| it.to_lowercase())));
        pairs.extend([["y", "n"], ["yes", "no"]].map(|pair| by_question(pair.map(String::from))));
        let said = words(&question);
        let written =
            |meaning| vocabulary.find(meaning, &said).last().map(|at| said[at.start].clone());
        pairs.extend(written(Meaning::Stay).zip(written(Meaning::Switch)).map(<[String; 2]>::from));
        let mut unknown = Vec::from_iter(offered.iter().take(4).flat_map(spellings));
        let rare = [["Y", "N"], ["Yes", "No"], ["1", "0"], ["1", "2"], ["YES", "NO"]]
            .map(|pair| by_question(pair.map(String::from)));
        let rare = rare
            .into_iter()
            .chain([["stay", "switch"], ["k", "s"]].map(|pair| pair.map(String::from)));
        let side = |side: usize, door: Answer, unknown: &[String]| {
            let words = |pairs: &mut dyn Iterator<Item = [String; 2]>| {
                Vec::from_iter(pairs.map(|pair| Answer::Word(pair[side].clone())))
            };
            let mut all = [
                words(&mut pairs.iter().cloned()),
                unknown.iter().cloned().map(Answer::Word).collect(),
                words(&mut rare.clone()),
            ]
            .concat();
            let names_no_word = stated.is_none() && yes_or_no.is_none();
            all.insert(
                if names_no_word
                    && (are_doors
                        || has(Meaning::Door, &tail(&question, 1))
                            && offered.iter().all(|it| it.answer.len() > 1))
                {
                    0
                } else {
                    all.len().min(6)
                },
                door,
            );
            all.extend(
                vocabulary
                    .answers(Meaning::Yes)
                    .filter(|_| side == 1)
                    .map(|it| Answer::Word(it.into())),
            );
            let is_first = |at: &usize| !all[..*at].contains(&all[*at]);
            (0..all.len()).filter(is_first).map(|at| all[at].clone()).collect()
        };
        let switches = side(1, Answer::OtherDoor, &unknown);
        unknown.reverse();
        Self { stays: side(0, Answer::OwnDoor, &unknown), switches, stated }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_questions_state_their_answers() {
        let vocabulary = Vocabulary::default();
        for (question, stay, switch) in [
            ("Switch to door 2? (y/n) ", "n", "y"),
            ("Do you want to keep door 1? (yes/no)", "yes", "no"),
            ("Change doors? Enter 1 for yes or 0 for no: ", "0", "1"),
            ("1) Stay with door 2\n2) Switch to door 1\n> ", "1", "2"),
            ("Will you (s)witch or s(t)ay? ", "t", "s"),
            ("Switch (s) or keep (k)? ", "k", "s"),
            ("Type \"stay\" or \"switch\":", "stay", "switch"),
            ("¿Quieres cambiar? (s/n)", "n", "s"),
        ] {
            let stated = Question::read(&[question], &vocabulary, None).stated;
            assert_eq!(stated, Some([stay.into(), switch.into()]), "{question}");
        }
    }
}
