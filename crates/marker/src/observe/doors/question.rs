//! Works out from the question about switching how it might be answered.

use doorprize_runner::printed::{sentences, words};

use super::player::{Action, Answer};
use crate::observe::opening::spellings;
use crate::thresholds::{LIKELIEST_ANSWERS, QUESTION_LINES, WORDS_BEFORE_A_DOOR_IS_TRIED};
use crate::words::prompt::{Offer, asks_yes_or_no, offers, tail};
use crate::words::range::spans;
use crate::words::{Meaning, Reach, Vocabulary};

pub struct Question {
    /// The answers that stay and switch, where the question itself names them and says which is which.
    pub stated: Option<Pair>,
    /// It asks for the final door, and for no word.
    pub wants_a_door: bool,
    /// The likeliest first.
    pub stays: Vec<Answer>,
    pub switches: Vec<Answer>,
    /// The pairs that its words point to, the stated one among them.
    meant: Vec<Pair>,
    /// It speaks of both, as in "Stay or switch? (1/2)", and does not say which answer does what.
    is_ambiguous: bool,
}

/// Whether the words of the question fit what its answers do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    Fits,
    SeemsReversed,
    Unknown,
}

pub fn only(word: &str) -> Action {
    vec![Answer::Word(word.into())]
}

/// The answer that stays, and the one that switches.
type Pair = [String; 2];

/// The last lines of a reveal.
struct Wording<'a> {
    text: String,
    vocabulary: &'a Vocabulary,
    offered: Vec<Offer>,
    /// In "1 to keep your door or 3 to switch" the keys follow the pick, for they are doors.
    offers_doors: bool,
    /// What the sentence that asks speaks of.
    to_switch: bool,
    to_stay: bool,
    /// "Do you refuse to switch?" turns the sense round, and is then no certain statement.
    is_negated: bool,
}

/// Whether a text speaks of switching, and of staying. "Do not switch" speaks of staying.
fn speaks_of(text: &str, vocabulary: &Vocabulary) -> [bool; 2] {
    let parts = vocabulary.parse(&words(text), &[Meaning::Switch, Meaning::Stay, Meaning::Not]);
    let (mut spoken_of, mut is_negated) = ([false; 2], false);
    for part in parts.into_iter().flatten() {
        if part != Meaning::Not {
            spoken_of[usize::from((part == Meaning::Stay) != is_negated)] = true;
        }
        is_negated = part == Meaning::Not;
    }
    spoken_of
}

impl<'a> Wording<'a> {
    fn of(reveals: &[&str], vocabulary: &'a Vocabulary) -> Self {
        // A prompt that names both of its answers needs no menu, and a board of doors above it is none.
        let names_both = |reveal: &str| {
            let offered = offers(&tail(reveal, 1), vocabulary);
            let has_label = |meaning| offered.iter().any(|it| vocabulary.has(meaning, &it.label));
            has_label(Meaning::Yes) && has_label(Meaning::No)
        };
        let lines = if names_both(reveals[0]) { 1 } else { QUESTION_LINES };
        let offers_in = |reveal: &str| offers(&tail(reveal, lines), vocabulary);
        let keys = |reveal: &str| Vec::from_iter(offers_in(reveal).into_iter().map(|it| it.answer));
        let offers_doors = reveals.iter().any(|it| keys(it) != keys(reveals[0]));
        let mut offered = offers_in(reveals[0]);
        offered.retain(|it| !offers_doors || it.answer.parse::<u8>().is_err());
        let text = tail(reveals[0], QUESTION_LINES);
        let asking = || {
            sentences(&text).filter(|it| vocabulary.has_any(&[Meaning::Switch, Meaning::Stay], it))
        };
        let asked = asking().filter(|it| it.contains(['?', '？'])).last().or(asking().last());
        let asked = asked.unwrap_or_default();
        let last_question = sentences(&text).filter(|it| it.contains(['?', '？'])).last();
        // "You could stay. Or do you want door 3?" asks about something other than its verb.
        let asks_something_else = last_question.is_some_and(|it| {
            !asked.contains(['?', '？'])
                && text.rfind(it) > text.rfind(asked)
                && vocabulary.has(Meaning::Door, it)
        });
        let starts_with_no = vocabulary.starts(Meaning::No, asked, Reach::Next);
        let parts =
            vocabulary.parse(&words(asked), &[Meaning::Switch, Meaning::Stay, Meaning::Not]);
        let mut after_a_not = parts.iter().flatten().skip_while(|it| **it != Meaning::Not);
        let is_negated = after_a_not.any(|it| *it != Meaning::Not);
        // "If you do not want to change, type no" is no question that a yes could answer.
        let instructs = is_negated && !asked.contains(['?', '？']);
        let [to_switch, to_stay] = match asks_something_else || starts_with_no || instructs {
            true => [false, false],
            false => speaks_of(asked, vocabulary),
        };
        Self { text, vocabulary, offered, offers_doors, to_switch, to_stay, is_negated }
    }

    /// "Do you want to keep your door?" makes yes mean stay.
    fn by_question(&self, yes_and_no: [impl Into<String>; 2]) -> Pair {
        let [yes, no] = yes_and_no.map(Into::into);
        if self.to_stay && !self.to_switch { [yes, no] } else { [no, yes] }
    }

    /// The offered answers whose labels have these two meanings.
    fn labelled(&self, first: Meaning, second: Meaning) -> Option<Pair> {
        let has = |meaning, offer: &Offer| {
            let speaks_for_itself = matches!(&*offer.answer, "y" | "Y" | "n" | "N");
            let is_in_the_label = match meaning {
                Meaning::Switch => speaks_of(&offer.label, self.vocabulary)[0],
                Meaning::Stay => speaks_of(&offer.label, self.vocabulary)[1],
                _ => self.vocabulary.has(meaning, &offer.label),
            };
            is_in_the_label || speaks_for_itself && self.vocabulary.has(meaning, &offer.answer)
        };
        let means = |one, other| {
            Some(self.offered.iter().find(|it| has(one, it) && !has(other, it))?.answer.clone())
        };
        // Of two answers, one with a label is enough.
        let keys = Vec::from_iter(self.offered.iter().filter(|it| self.is_key(&it.answer)));
        let the_other = |one: &String| match keys[..] {
            [a, b] if a.answer == *one => Some(b.answer.clone()),
            [a, b] if b.answer == *one => Some(a.answer.clone()),
            _ => None,
        };
        let pair = match (means(first, second), means(second, first)) {
            (Some(one), Some(other)) => [one, other],
            (Some(one), None) if first == Meaning::Stay => [one.clone(), the_other(&one)?],
            (None, Some(other)) if first == Meaning::Stay => [the_other(&other)?, other],
            _ => return None,
        };
        Some(pair).filter(|[one, other]| one != other)
    }

    /// Whether the answer is set off as one, and is not just a word of the sentence.
    fn is_key(&self, answer: &str) -> bool {
        let is_marked = |mark| {
            [format!("{mark}{answer}"), format!("{answer}{mark}")]
                .iter()
                .any(|it| self.text.contains(it))
        };
        let is_in_capitals =
            answer.chars().all(char::is_uppercase) && self.text.contains(char::is_lowercase);
        answer.len() == 1 || is_in_capitals || ['"', '\'', '/'].into_iter().any(is_marked)
    }

    /// The question's own words for staying and switching.
    fn verbs(&self) -> Option<Pair> {
        let said = words(&self.text);
        let last = |meaning| Some(said[self.vocabulary.find(meaning, &said).last()?.start].clone());
        Some([last(Meaning::Stay)?, last(Meaning::Switch)?])
    }

    /// "Say no to switch" does. "Stay or switch? (y/n)" only lists its answers afterwards.
    fn explains_its_answers(&self) -> bool {
        let meanings = [Meaning::Switch, Meaning::Stay, Meaning::Yes, Meaning::No];
        let parts = self.vocabulary.parse(&words(&tail(&self.text, 1)), &meanings);
        let is_a_verb = |it: &Option<Meaning>| matches!(it, Some(Meaning::Switch | Meaning::Stay));
        let before_the_last_verb = &parts[..parts.iter().rposition(is_a_verb).unwrap_or(0)];
        before_the_last_verb.iter().any(|it| matches!(it, Some(Meaning::Yes | Meaning::No)))
    }

    fn rare_pairs(&self) -> Vec<Pair> {
        let yes_and_no = [["Y", "N"], ["Yes", "No"], ["1", "0"], ["1", "2"], ["YES", "NO"]];
        let verbs = [["stay", "switch"], ["k", "s"]].map(|pair| pair.map(String::from));
        yes_and_no.map(|it| self.by_question(it)).into_iter().chain(verbs).collect()
    }
}

impl Question {
    /// Whether this is the stated answer for staying (0) or switching (1). A question that says (Y/N)
    /// is commonly answered in small letters.
    pub fn states(&self, side: usize, answer: &Answer) -> bool {
        let Answer::Word(word) = answer else { return false };
        self.stated.as_ref().is_some_and(|pair| word.eq_ignore_ascii_case(&pair[side]))
    }

    /// Holds the question against the answers that were seen to stay and to switch.
    pub fn fit(&self, stay: &[Answer], switch: Option<&[Answer]>, vocabulary: &Vocabulary) -> Fit {
        let (mut fits, mut is_reversed) = (self.is_ambiguous, false);
        for (side, action) in [Some(stay), switch].into_iter().enumerate() {
            let Some(Answer::Word(word)) = action.and_then(|it| it.first()) else {
                // A door needs no words.
                fits |= action.is_some();
                continue;
            };
            let [says_switch, says_stay] = speaks_of(word, vocabulary);
            let is_meant = |side: usize| {
                [says_stay, says_switch][side]
                    || self.meant.iter().any(|pair| word.eq_ignore_ascii_case(&pair[side]))
            };
            fits |= is_meant(side);
            is_reversed |= is_meant(1 - side);
        }
        match (fits, is_reversed) {
            (true, false) => Fit::Fits,
            (false, true) => Fit::SeemsReversed,
            _ => Fit::Unknown,
        }
    }

    /// Takes the reveal after each pick, and any answers that the assignment gives.
    pub fn read(reveals: &[&str], vocabulary: &Vocabulary, given: Option<&Pair>) -> Self {
        let wording = Wording::of(reveals, vocabulary);
        let named = wording.labelled(Meaning::Stay, Meaning::Switch);
        let yes_or_no =
            wording.labelled(Meaning::Yes, Meaning::No).map(|it| wording.by_question(it));
        // In "your door (y) or the other one (n)", the labels overrule the sense of a yes.
        let yes_or_no =
            yes_or_no.filter(|it| named.as_ref().is_none_or(|[stay, _]| *stay != it[1]));
        let has_one_verb = wording.to_switch != wording.to_stay;
        let stated = given
            .cloned()
            .or(yes_or_no.clone().filter(|_| has_one_verb && !wording.is_negated))
            .or(named.clone().filter(|pair| pair.iter().all(|it| wording.is_key(it))));

        let mut meant = Vec::from_iter(stated.iter().chain(&named).cloned());
        if has_one_verb && meant.is_empty() {
            let usual = [["y", "n"], ["yes", "no"], ["1", "0"], ["1", "2"], ["true", "false"]];
            // In any language, a pair of letters such as "(e/h)" has its yes first.
            let letters = match &wording.offered[..] {
                [yes, no]
                    if yes_or_no.is_none()
                        && yes.answer.chars().count() == 1
                        && yes.label == yes.answer
                        && yes.answer.parse::<u8>().is_err() =>
                {
                    Some(wording.by_question([&yes.answer, &no.answer]))
                }
                _ => None,
            };
            meant.extend(letters);
            meant.extend(
                yes_or_no.clone().into_iter().chain(usual.map(|it| wording.by_question(it))),
            );
        }
        let is_ambiguous = wording.to_switch
            && wording.to_stay
            && named.is_none()
            && !wording.explains_its_answers();

        let mut likely =
            Vec::from_iter(meant.first().into_iter().chain(&yes_or_no).chain(&named).cloned());
        likely.extend(likely.clone().into_iter().map(|pair| pair.map(|it| it.to_lowercase())));
        likely.extend([["y", "n"], ["yes", "no"]].map(|it| wording.by_question(it)));
        likely.extend(wording.verbs());
        let offered =
            Vec::from_iter(wording.offered.iter().take(LIKELIEST_ANSWERS).flat_map(spellings));
        let prompt = tail(&wording.text, 1);
        let takes_doors = !asks_yes_or_no(&prompt, vocabulary);
        let names_no_word = takes_doors && stated.is_none() && yes_or_no.is_none();
        let asks_which = vocabulary.has(Meaning::Which, &prompt)
            || spans(&prompt).iter().any(|it| it.high - it.low > 1);
        let says_yes_and_no =
            [Meaning::Yes, Meaning::No].iter().all(|it| vocabulary.has(*it, &prompt));
        let wants_a_door =
            names_no_word && (wording.offers_doors || asks_which && !says_yes_and_no);
        let answers = |side: usize, offered: Vec<String>, door: Answer| {
            let of = |pairs: &[Pair]| Vec::from_iter(pairs.iter().map(|it| it[side].clone()));
            let yeses = vocabulary.answers(Meaning::Yes).filter(|_| side == 1).map(String::from);
            let words = [of(&likely), offered, of(&wording.rare_pairs()), yeses.collect()].concat();
            let mut all = Vec::from_iter(words.into_iter().map(Answer::Word));
            if takes_doors {
                all.insert(
                    if wants_a_door { 0 } else { all.len().min(WORDS_BEFORE_A_DOOR_IS_TRIED) },
                    door,
                );
            }
            let is_first = |at: &usize| !all[..*at].contains(&all[*at]);
            (0..all.len()).filter(is_first).map(|at| all[at].clone()).collect()
        };
        let stays = answers(0, offered.iter().rev().cloned().collect(), Answer::OwnDoor);
        Self {
            stays,
            switches: answers(1, offered, Answer::OtherDoor),
            wants_a_door,
            stated,
            meant,
            is_ambiguous,
        }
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
            ("Change doors? ('Y' or 'N') ", "N", "Y"),
            ("Change? (Yes->1, No->0): ", "0", "1"),
            ("Do you want to keep door 1? (yes/no)", "yes", "no"),
            ("Change doors? Enter 1 for yes or 0 for no: ", "0", "1"),
            ("1) Stay with door 2\n2) Switch to door 1\n> ", "1", "2"),
            ("Will you (s)witch or s(t)ay? ", "t", "s"),
            ("Switch (s) or keep (k)? ", "k", "s"),
            ("Type \"stay\" or \"switch\":", "stay", "switch"),
            ("Shall I open your door (y) or the other one (n)?", "y", "n"),
            ("¿Quieres cambiar? (s/n)", "n", "s"),
        ] {
            let stated = Question::read(&[question], &vocabulary, None).stated;
            assert_eq!(stated, Some([stay.into(), switch.into()]), "{question}");
        }
    }
}
