//! Which doors a reveal names, and what it means by them.
//!
//! A place in the text is known by the words before it. The host's door is the number that is never
//! the pick or the prize.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use doorprize_runner::printed::{pattern, sentences, words};

use super::names::Doors;
use super::player::Round;
use crate::words::{Meaning, Vocabulary};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// After these words, for the so-manyth time.
    After(Vec<String>, usize),
    /// In this very line, as "Door 2: goat" in a list.
    Line(String),
    /// Left out of a line that names all other doors, as in `| 1 | | G | | 3 |`.
    Omitted,
}

/// One place in the reveals, over all rounds.
pub struct Place {
    pub key: Key,
    /// The door that it names, by round. `None` is a number that no door has.
    pub doors: BTreeMap<usize, Option<usize>>,
    pub sounds_opened: bool,
    pub sounds_offered: bool,
    pub follows_door: bool,
    pub is_in_question: bool,
    /// It is always on a board, where the words before a door may belong to its neighbour.
    pub is_on_board: bool,
}

/// The places of one text, each with its door and where it is.
pub fn places_in(text: &str, doors: &Doors) -> Vec<(Key, Option<usize>, Range<usize>)> {
    let (mut found, mut start) = (Vec::<(Key, _, _)>::new(), 0);
    for line in text.split_inclusive('\n').take(120) {
        let mentions = doors.mentions(line);
        for (at, door) in &mentions {
            let before = words(&doors.masked(&line[..at.start]))
                .into_iter()
                .filter(|it| it.len() > 1)
                .rev()
                .take(2);
            let before = Vec::from_iter(before);
            let repeat = found
                .iter()
                .filter(|(key, ..)| matches!(key, Key::After(known, _) if *known == before))
                .count();
            found.push((Key::After(before, repeat), *door, start + at.start..start + at.end));
        }
        let named = BTreeSet::from_iter(mentions.iter().map(|(_, door)| *door));
        if let [(at, door)] = &mentions[..] {
            found.push((Key::Line(line.trim().into()), *door, start + at.start..start + at.end));
        } else if named.len() + 1 == doors.count() && !named.contains(&None) {
            found.retain(|(key, ..)| *key != Key::Omitted);
            found.push((
                Key::Omitted,
                (0..doors.count()).find(|it| !named.contains(&Some(*it))),
                start..start,
            ));
        }
        start += line.len();
    }
    found
}

/// Whether the line around this offset names every door once, in order.
fn is_board(text: &str, at: usize, doors: &Doors) -> bool {
    let start = text[..at].rfind('\n').map_or(0, |it| it + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    doors.mentions(line).into_iter().map(|(_, door)| door).eq((0..doors.count()).map(Some))
}

/// The places of one part of each round.
pub fn places<'a>(
    texts: impl Iterator<Item = &'a str>,
    doors: &Doors,
    words: &Vocabulary,
) -> Vec<Place> {
    let mut places = Vec::<Place>::new();
    for (round, text) in texts.enumerate() {
        for (key, door, at) in places_in(text, doors) {
            let known = places.iter().position(|place| place.key == key).unwrap_or(places.len());
            if known == places.len() {
                // The words around a place are much the same in every round.
                let before = sentences(&text[..at.start])
                    .last()
                    .filter(|it| !it.ends_with(['\n', '!', '?']))
                    .unwrap_or_default();
                let after = sentences(&text[at.end..]).next().unwrap_or_default();
                let follows_door = words.ends(Meaning::Door, before, 2);
                let is_asked = after.ends_with(['?', '？']);
                let is_a_mention = matches!(key, Key::After(..));
                places.push(Place {
                    sounds_opened: is_a_mention
                        && (words.ends(Meaning::Opens, before, 4)
                            || words.starts(Meaning::Goat, after, 5)
                            || words.starts(Meaning::Opens, after, 3)),
                    sounds_offered: is_a_mention
                        && follows_door
                        && words.ends(Meaning::Switch, before, 4)
                        && pattern!(r"(?i)\b(to|for)\b").is_match(before),
                    follows_door: is_a_mention && follows_door,
                    is_in_question: is_asked,
                    is_on_board: true,
                    key,
                    doors: BTreeMap::new(),
                });
            }
            places[known].doors.insert(round, door);
            places[known].is_on_board &= is_board(text, at.start, doors);
        }
    }
    places
}

/// What the reveals say of the host, given each round's prize where it is known.
pub struct Reveals {
    pub places: Vec<Place>,
    /// The places that name an open door.
    opening: Vec<Key>,
    /// The place that names the one door that is left.
    leaving: Option<Key>,
    /// The place that should name an open door, but at times names the pick or the prize.
    pub suspect: Option<usize>,
}

impl Place {
    pub fn is_constant(&self) -> bool {
        BTreeSet::from_iter(self.doors.values()).len() == 1
    }

    /// In how many of its rounds it names the door that `role` gives, of those where that gives one.
    pub fn agreement(&self, role: impl Fn(usize) -> Option<usize>) -> (usize, usize) {
        let known =
            self.doors.iter().filter_map(|(round, door)| Some(Some(role(*round)?) == *door));
        known.fold((0, 0), |(alike, all), is_alike| (alike + usize::from(is_alike), all + 1))
    }

    pub fn always(&self, role: impl Fn(usize) -> Option<usize>) -> bool {
        let (alike, all) = self.agreement(role);
        alike == all && all > 0
    }
}

impl Reveals {
    pub fn learn(rounds: &[(&Round, Option<usize>)], doors: &Doors, words: &Vocabulary) -> Self {
        let places = places(rounds.iter().map(|(round, _)| &*round.reveal), doors, words);
        let (pick, prize) = (|at: usize| Some(rounds[at].0.pick), |at: usize| rounds[at].1);
        let knows_prizes =
            2 * rounds.iter().filter(|(_, prize)| prize.is_some()).count() > rounds.len();
        let spares = |place: &Place, role: &dyn Fn(usize) -> Option<usize>| {
            place.agreement(role).0 == 0 && !place.doors.values().any(Option::is_none)
        };
        let is_host = |place: &&Place| {
            spares(place, &pick) && spares(place, &prize) && (knows_prizes || place.sounds_opened)
        };
        // The door that is left hides the prize whenever the pick does not.
        // So does the door of a host who opens the prize, which only the words tell from it.
        let has_a_host = places.iter().any(|it| is_host(&it));
        let is_left = |place: &&Place| {
            knows_prizes
                && (has_a_host
                    || !place.sounds_opened
                    || place.sounds_offered
                    || place.is_in_question)
                && spares(place, &pick)
                && place.always(|at| prize(at).filter(|&it| Some(it) != pick(at)))
        };
        let covered = |chosen: &[&Place]| {
            BTreeSet::from_iter(chosen.iter().flat_map(|place| place.doors.keys())).len()
        };
        let hosts = Vec::from_iter(places.iter().filter(is_host));
        let whole =
            Vec::from_iter(hosts.iter().copied().filter(|place| place.doors.len() == rounds.len()));
        let opening = if whole.is_empty() { hosts.clone() } else { whole };
        let is_covered = covered(&opening) == rounds.len();
        let is_stray = |place: &Place| {
            matches!(place.key, Key::After(..))
                && !place.is_on_board
                && !place.always(pick)
                && !is_left(&place)
                && !is_host(&place)
                && 2 * place.doors.len() > rounds.len()
        };
        let strays = Vec::from_iter(
            (0..places.len()).filter(|&at| is_stray(&places[at]) && !places[at].is_constant()),
        );
        let agrees_with_hosts = |place: &Place| {
            hosts.iter().any(|host| {
                matches!(host.key, Key::Line(_))
                    && host.doors.len() > 3
                    && place.always(|at| host.doors.get(&at).copied().flatten())
            })
        };
        let by_words =
            strays.iter().find(|&&at| places[at].sounds_opened && !places[at].always(prize));
        let always_the_same = (0..places.len()).find(|&at| {
            let place = &places[at];
            is_stray(place) && place.is_constant() && place.sounds_opened && place.follows_door
        });
        let suspect = by_words
            .or(strays.iter().find(|&&at| agrees_with_hosts(&places[at])))
            .or(always_the_same.as_ref())
            .or(strays.first().filter(|_| strays.len() == 1 && knows_prizes));
        let names_a_host =
            is_covered && (opening.iter().any(|it| it.key != Key::Omitted) || by_words.is_none());
        Self {
            opening: opening
                .iter()
                .filter(|_| names_a_host)
                .map(|place| place.key.clone())
                .collect(),
            leaving: places
                .iter()
                .filter(is_left)
                .find(|it| it.doors.len() == rounds.len())
                .map(|it| it.key.clone()),
            suspect: suspect.copied().filter(|&at| !names_a_host && !places[at].always(prize)),
            places,
        }
    }

    /// The doors that a reveal says were opened.
    pub fn opened(&self, reveal: &str, pick: usize, doors: &Doors) -> Vec<usize> {
        let places = places_in(reveal, doors);
        let at = |wanted: &dyn Fn(&Key) -> bool| {
            BTreeSet::from_iter(
                places.iter().filter(|(key, ..)| wanted(key)).filter_map(|(_, door, _)| *door),
            )
        };
        let suspect = self.suspect.map(|at| &self.places[at].key);
        let opened = at(&|key| self.opening.contains(key) || Some(key) == suspect);
        match at(&|key| Some(key) == self.leaving.as_ref()).first() {
            Some(left) if opened.is_empty() => {
                (0..doors.count()).filter(|door| ![pick, *left].contains(door)).collect()
            }
            _ => opened.into_iter().collect(),
        }
    }

    /// Whether a place comes after the same words as one that names an open door.
    pub fn is_worded_as_opened(&self, place: &Place) -> bool {
        let Key::After(words, _) = &place.key else { return false };
        self.opening.iter().any(|it| matches!(it, Key::After(known, _) if known == words))
    }

    pub fn is_named(&self) -> bool {
        !self.opening.is_empty() || self.leaving.is_some() || self.suspect.is_some()
    }

    /// The doors that a player could switch to.
    pub fn closed(&self, reveal: &str, pick: usize, doors: &Doors) -> Vec<usize> {
        let opened = self.opened(reveal, pick, doors);
        (0..doors.count()).filter(|door| *door != pick && !opened.contains(door)).collect()
    }
}
