//! Works out from the question about switching how it might be answered.

use super::talk::Answers;
use crate::app::check::marker::reader::{Reader, pattern};
use crate::app::common::wording::Game;

const SWITCH: &str = "switch|swap|change|trade|swop|move|other|instead";
const STAY: &str = "stay|keep|stick|remain|hold|stand|sure";

pub struct Candidate {
    pub answers: Answers,
    /// The question itself names these answers, in this case, and says which is which.
    pub is_stated: bool,
}

/// The likeliest first, from the question as it was asked after each pick.
pub fn candidates(reader: &Reader, reveals: &[&str]) -> Vec<Candidate> {
    let mut readings = reveals.iter().map(|reveal| read(reader, reveal));
    let mut candidates = readings.next().unwrap_or_default();
    // In "1 to keep your door or 3 to switch" the keys follow the pick, for they are doors.
    if readings.any(|other| other[0].answers != candidates[0].answers) {
        candidates.iter_mut().for_each(|candidate| candidate.is_stated = false);
        candidates.sort_by_key(|candidate| candidate.answers != Answers::DoorNames);
    }
    candidates
}

fn read(reader: &Reader, reveal: &str) -> Vec<Candidate> {
    let lines: Vec<_> = reveal.lines().filter(|line| !line.trim().is_empty()).collect();
    let question = lines[lines.len().saturating_sub(5)..].join("\n");
    let lower = question.to_lowercase();
    let has = |words: &str, text: &str| {
        text.split(|c: char| !c.is_alphabetic())
            .any(|said| words.split('|').any(|word| said.starts_with(word) && said != "remaining"))
    };
    // "Do you want to keep your door?" makes yes mean stay.
    let sentence = pattern!(r"[^.!?\n]*\?")
        .find_iter(&lower)
        .map(|found| found.as_str())
        .filter(|text| has(SWITCH, text) || has(STAY, text))
        .last();
    let (to_switch, to_stay) =
        sentence.map_or((true, has(STAY, &lower)), |text| (has(SWITCH, text), has(STAY, text)));

    let mut found = Vec::<Candidate>::new();
    let mut add = |stay: &str, switch: &str, is_stated| {
        let answers = Answers::Words { stay: stay.into(), switch: switch.into() };
        if stay != switch && found.iter().all(|known| known.answers != answers) {
            found.push(Candidate { answers, is_stated });
        }
    };
    let is_written =
        |word: &str| question.split(|c: char| !c.is_alphanumeric()).any(|written| written == word);
    let yes_or_no = |yes: &str, no: &str| -> (String, String, bool) {
        let is_stated = to_switch != to_stay && is_written(yes) && is_written(no);
        if to_stay && !to_switch {
            (yes.into(), no.into(), is_stated)
        } else {
            (no.into(), yes.into(), is_stated)
        }
    };
    if reader.is_reworded {
        add(
            &reader.wording.answer(Game::Price, false),
            &reader.wording.answer(Game::Price, true),
            true,
        );
    }
    for keys in [key_before, key_after] {
        if let (Some(stay), Some(switch)) = (keys(&lower, STAY), keys(&lower, SWITCH)) {
            add(&stay, &switch, is_written(&stay) && is_written(&switch));
        }
        if let (Some(yes), Some(no)) = (keys(&lower, "yes"), keys(&lower, "no")) {
            let (stay, switch, is_stated) = yes_or_no(&yes, &no);
            add(&stay, &switch, is_stated);
        }
    }
    let written = |words: &'static str| {
        words
            .split('|')
            .find(|word| pattern!(r"\w+").find_iter(&lower).any(|found| found.as_str() == *word))
    };
    let mut usual =
        [("y", "n"), ("yes", "no"), ("1", "0"), ("1", "2")].map(|(yes, no)| yes_or_no(yes, no));
    usual.sort_by_key(|(_, switch, _)| {
        !(switch.starts_with(['y', 'n'])
            && lower.split(|c: char| !c.is_alphanumeric()).any(|word| word == switch))
    });
    let names_yes = pattern!(r"\b(y|yes)\b").is_match(&lower);
    let words = written(STAY).zip(written(SWITCH));
    words.filter(|_| !names_yes).into_iter().for_each(|(stay, switch)| add(stay, switch, false));
    // A digit in the question may well be a door, so it proves nothing.
    usual.iter().for_each(|(stay, switch, is_stated)| {
        add(stay, switch, *is_stated && switch.starts_with(['y', 'n']))
    });
    add("stay", "switch", false);
    add("k", "s", false);
    let asks_for_a_door = pattern!(r"(final|which|what) (door|choice|pick|answer)|door number|(enter|pick|choose|type) (a|the|your) (final )?door").is_match(&lower);
    let place =
        if asks_for_a_door && !names_yes && found.first().is_some_and(|first| !first.is_stated) {
            0
        } else {
            found.len()
        };
    found.insert(place, Candidate { answers: Answers::DoorNames, is_stated: false });
    found
}

/// The key in "1 for yes", "s = switch", "2) Stay" or "(s)witch".
fn key_before(question: &str, meanings: &str) -> Option<String> {
    let lead = r#"(?:^|[^\w#'])(door\W+(?:number\W+)?)?['"(\[]?(\w)['"]?\s*(?:for|to|=|-|:|\)|\]|\.|if you want to)\s*(?:to |i want to |i'll )?"#;
    let spelt = regex::Regex::new(&format!(r"{lead}(?:{meanings})\b")).ok()?;
    let key = spelt
        .captures_iter(question)
        .filter(|found| found.get(1).is_none())
        .last()
        .map(|found| found[2].to_owned());
    key.or_else(|| {
        let mut within = pattern!(r"(\w*)[(\[](\w)[)\]](\w+)").captures_iter(question);
        within
            .find(|found| {
                meanings.split('|').any(|word| word == [&found[1], &found[2], &found[3]].concat())
            })
            .map(|found| found[2].to_owned())
    })
}

/// The key in "switch (s)", "yes = 1" or "to stay, press 2".
fn key_after(question: &str, meanings: &str) -> Option<String> {
    let tail = r#"\b[^\n(\[=,?]{0,24}?,?\s*(?:[(\[]|= ?|(?:press|enter|type) )['"]?(\w)['"]?(?:[)\],.\s]|$)"#;
    let spelt = regex::Regex::new(&format!(r"\b(?:{meanings}){tail}")).ok()?;
    spelt.captures_iter(question).last().map(|found| found[1].to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_guess_is_right_for_the_usual_questions() {
        let reader = Reader::new(Game::Price, Default::default(), false);
        for (question, stay, switch) in [
            ("Switch to door 2? (y/n) ", "n", "y"),
            ("Do you want to keep door 1? (yes/no)", "yes", "no"),
            ("Change doors? Enter 1 for yes or 0 for no: ", "0", "1"),
            ("1) Stay with door 2\n2) Switch to door 1\n> ", "1", "2"),
            ("Will you (s)witch or s(t)ay? ", "t", "s"),
            ("Switch (s) or keep (k)? ", "k", "s"),
            ("Type \"stay\" or \"switch\":", "stay", "switch"),
        ] {
            let expected = Answers::Words { stay: stay.into(), switch: switch.into() };
            assert_eq!(read(&reader, question)[0].answers, expected, "{question}");
        }
    }
}
