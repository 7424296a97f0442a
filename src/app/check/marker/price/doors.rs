//! Which doors a program names, and what it means by them.
//!
//! A place in the text is known by the words before it. What it names over many rounds tells its part
//! better than those words can: the host's door is never the pick and never the prize.

use std::collections::BTreeMap;
use std::ops::Range;

use super::talk::{Labels, Round};
use crate::app::check::marker::reader::{Reader, pattern};
use crate::app::check::marker::sheet::Sheet;
use crate::app::check::rule::Rule;

/// Where the text names a door, and its index.
pub fn mentions(text: &str, labels: Labels) -> Vec<(Range<usize>, usize)> {
    let names = pattern!(
        r"\$?[0-9]+(?:[,.][0-9]{2,})*|\b[ABC]\b|(?i:door\W+(?:number\W+)?(one|two|three|[bc])\b|door\W+(a)(?:[.,!?:]|\s+(?:is|has|and|to|or|for)\b)|\b(first|second|third) door)"
    );
    let words = [["one", "first"], ["two", "second"], ["three", "third"]];
    let mention = |found: regex::Captures| {
        let name = found.iter().flatten().last()?;
        let lower = name.as_str().to_lowercase();
        Some((
            name.range(),
            (0..3).find(|&door| labels.name(door) == lower || words[door].contains(&&*lower))?,
        ))
    };
    names.captures_iter(text).filter_map(mention).collect()
}

/// The text with `#` for each door, and those doors.
pub fn masked(text: &str, labels: Labels) -> (String, Vec<usize>) {
    let (found, mut text) = (mentions(text, labels), text.to_owned());
    found.iter().rev().for_each(|(range, _)| text.replace_range(range.clone(), "#"));
    (text, found.into_iter().map(|(_, door)| door).collect())
}

fn sounds_opened(text: &str, at: &Range<usize>) -> bool {
    let before = pattern!(
        r"(?i)(open(s|ed|ing)?|reveal(s|ed|ing)?|shows?( you)?|behind)( up| the| that)*( door| curtain)?( number| no)?\W*$"
    );
    let after = pattern!(
        r"(?i)^[^\w\n]*(has|had|is|was|hides|holds|contains|opens|swings)\b[^.!?0-9]*\b(goat|empty|nothing|open)|^[^\w\n,.]*(goat|open|empty)"
    );
    before.is_match(&text[..at.start]) || after.is_match(&text[at.end..])
}

fn sounds_offered(text: &str, at: &Range<usize>) -> bool {
    pattern!(r"(?i)\b(switch|change|swap|trade)( [\w#']+){0,5} (to|for) door( number)?[ #]*$")
        .is_match(&text[..at.start])
}

/// The one door besides the pick that the words say was opened.
pub fn said_to_be_opened(reveal: &str, labels: Labels, pick: usize) -> Option<usize> {
    let opened = mentions(reveal, labels)
        .into_iter()
        .filter(|(at, door)| *door != pick && sounds_opened(reveal, at));
    let mut doors = opened.map(|(_, door)| door);
    doors.next().filter(|&first| doors.all(|door| door == first))
}

/// A place in the reveal that names a door in every round.
#[derive(Default)]
struct Place {
    doors: Vec<usize>,
    sounds_opened: bool,
    sounds_offered: bool,
    in_question: bool,
}

fn places(rounds: &[&Round]) -> Vec<Place> {
    let mut places = BTreeMap::<_, (usize, Place)>::new();
    for Round { reveal, labels, .. } in rounds {
        let mut repeats = BTreeMap::new();
        for (order, (at, door)) in mentions(reveal, *labels).into_iter().enumerate() {
            let line = reveal[..at.start].rsplit('\n').next().unwrap_or_default();
            let words = Vec::from_iter(
                line.split(|c: char| !c.is_alphabetic())
                    .filter(|word| word.len() > 1)
                    .rev()
                    .take(2),
            );
            let repeat = *repeats.entry(words.clone()).and_modify(|count| *count += 1).or_insert(0);
            let fresh = Place {
                doors: Vec::new(),
                sounds_opened: true,
                sounds_offered: true,
                in_question: true,
            };
            let (_, place) = places.entry((words, repeat)).or_insert((order, fresh));
            place.doors.push(door);
            place.sounds_opened &= sounds_opened(reveal, &at);
            place.in_question &=
                reveal[at.end..].matches(['.', '!', '?', '\n']).next() == Some("?");
            place.sounds_offered &= sounds_offered(reveal, &at);
        }
    }
    let mut places: Vec<_> =
        places.into_values().filter(|(_, place)| place.doors.len() == rounds.len()).collect();
    places.sort_by_key(|(order, _)| *order);
    // For a host whose sentence differs from round to round.
    let by_words: Option<_> = rounds
        .iter()
        .map(|round| said_to_be_opened(&round.reveal, round.labels, round.plan.pick))
        .collect();
    let by_words = by_words.map(|doors| Place { doors, sounds_opened: true, ..Place::default() });
    places.into_iter().map(|(_, place)| place).chain(by_words).collect()
}

/// Doors that one line singles out: by leaving them out, as `| 1 | | G | | 3 |` does, or by a goat.
fn implied(rounds: &[&Round]) -> impl Iterator<Item = Place> {
    [false, true].into_iter().filter_map(|by_goat| {
        let singled_out = |round: &&Round| {
            round.reveal.lines().rev().find_map(|line| match mentions(line, round.labels)[..] {
                [(_, door)] if by_goat && line.to_lowercase().contains("goat") => Some(door),
                [(_, a), (_, b)] if !by_goat && a != b => Some(3 - a - b),
                _ => None,
            })
        };
        Some(Place {
            doors: rounds.iter().map(singled_out).collect::<Option<_>>()?,
            ..Place::default()
        })
    })
}

/// Judges the host and the offer, given each round's prize where it is known. Returns the opened doors.
pub fn judge(
    reader: &Reader,
    sheet: &mut Sheet,
    rounds: &[&Round],
    prizes: &[Option<usize>],
) -> Option<Vec<usize>> {
    let places = places(rounds);
    let picks: Vec<_> = rounds.iter().map(|round| round.plan.pick).collect();
    let known = || (0..rounds.len()).filter_map(|at| Some((at, prizes[at]?)));
    let knows_prizes = known().count() >= 30;
    let name = |door| rounds[0].labels.name(door);
    let evidence = |at: usize| rounds[at].run.cut(rounds[at].reveal_step);
    let spares_pick =
        |place: &Place| place.doors.iter().zip(&picks).all(|(door, pick)| door != pick);
    let is_host_like =
        |place: &&Place| spares_pick(place) && known().all(|(at, prize)| place.doors[at] != prize);
    // The door that is left hides the prize whenever the pick does not.
    let is_left = |place: &Place| {
        knows_prizes
            && spares_pick(place)
            && known().all(|(at, prize)| prize == picks[at] || place.doors[at] == prize)
    };

    let innocent = places
        .iter()
        .filter(is_host_like)
        .find(|place| knows_prizes || place.sounds_opened || reader.is_reworded);
    // Where several doors sound opened, as in a list of all three, none of them is accused.
    let suspects = Vec::from_iter(places.iter().filter(|place| {
        place.doors != picks && !is_left(place) && (place.sounds_opened || reader.is_reworded)
    }));
    let suspect = suspects
        .first()
        .copied()
        .filter(|first| suspects.iter().all(|other| other.doors == first.doors));
    let unnamed = implied(rounds).find(|place| knows_prizes && is_host_like(&place));
    let opened = innocent.or(suspect).or(unnamed.as_ref()).map(|place| &place.doors);
    let Some(opened) = opened else {
        sheet.unclear(
            Rule::HostDoor,
            "The marker could not tell which door the host opens. Your program may be right; a line such as \"The host opens door 2\" would show it.",
            &evidence(0),
        );
        if places.iter().all(|place| !place.sounds_offered)
            || places.iter().any(|place| place.sounds_offered && is_left(place))
        {
            sheet.pass(Rule::Offer);
        }
        return None;
    };
    for at in 0..rounds.len() {
        let door = name(opened[at]);
        if opened[at] == picks[at] {
            sheet.fail(
                Rule::HostDoor,
                format!("You opened door {door}, but the player had picked door {door}."),
                &evidence(at),
            );
            continue;
        }
        if Some(opened[at]) == prizes[at] {
            let message = format!(
                "You opened door {door}, but the prize was behind it: with the same draw, picking door {door} and staying wins."
            );
            sheet.fail(Rule::HostDoor, message, &evidence(at));
        }
        let left = 3 - picks[at] - opened[at];
        // "Switch to door 1 or 3?" lists the doors, and offers none of them in particular.
        let is_named = |place: &Place| place.doors[at] == left;
        if let Some(offer) = places
            .iter()
            .find(|place| place.sounds_offered)
            .filter(|_| !places.iter().any(is_named))
        {
            let message = format!(
                "You offered door {}, but the door that is left is door {}.",
                name(offer.doors[at]),
                name(left)
            );
            sheet.fail(Rule::Offer, message, &evidence(at));
        }
        let is_puzzling =
            |place: &Place| place.in_question && !place.sounds_opened && place.doors == *opened;
        if places.iter().any(is_puzzling)
            && places.iter().any(|place| place.sounds_opened)
            && !places.iter().any(is_named)
        {
            let message = format!(
                "Your question names door {door}, which is open, and the marker cannot tell whether it is being offered."
            );
            sheet.unclear(Rule::Offer, message, &evidence(at));
        }
    }
    sheet.pass(Rule::Offer);
    if knows_prizes {
        sheet.pass(Rule::HostDoor);
        if places.iter().any(|place| {
            place.doors != *opened && known().all(|(at, prize)| place.doors[at] == prize)
        }) {
            sheet.fail(
                Rule::PrizeHidden,
                "You named the prize door before the player had decided.",
                &evidence(0),
            );
        }
    }
    Some(opened.clone())
}
