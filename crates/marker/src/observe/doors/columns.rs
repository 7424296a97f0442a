//! Follows each place at which a text names a door through all rounds.
//!
//! The host's sentences vary more than a count's do, so only the last few words before a door say
//! which place it is.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use doorprize_runner::printed::{pattern, sentences, words};

use super::names::Doors;
use crate::template::{Place, Template};
use crate::thresholds::{MOST_LINES_READ, WORDS_BEFORE_A_DOOR};
use crate::words::{Meaning, Reach, Vocabulary};

/// The ways in which a text can point at a door.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// The door fills a hole in a sentence.
    Hole(Place),
    /// It has this very line to itself, as "Door 2: goat" in a list.
    Line(String),
    /// It is left out of a line that names all other doors, as in `| 1 | | G | | 3 |`.
    Omitted,
}

/// One door that one text points at.
pub struct Pointer {
    pub key: Key,
    /// `None` is a number that no door has.
    pub door: Option<usize>,
    pub at: Range<usize>,
}

/// One key, over all rounds.
pub struct DoorColumn {
    pub key: Key,
    /// The door that it points at, by round. `None` is a number that no door has.
    pub doors: BTreeMap<usize, Option<usize>>,
    pub sounds_opened: bool,
    pub sounds_offered: bool,
    pub follows_door: bool,
    pub is_in_question: bool,
    /// It is always on a board, where the words before a door may belong to its neighbour.
    pub is_on_board: bool,
}

/// A part that a door can play, such as the pick or the prize: the door that plays it in each round.
pub type Role<'a> = &'a dyn Fn(usize) -> Option<usize>;

pub fn pointers(text: &str, doors: &Doors) -> Vec<Pointer> {
    let (mut found, mut start) = (Vec::<Pointer>::new(), 0);
    for line in text.split_inclusive('\n').take(MOST_LINES_READ) {
        let mentions = doors.mentions(line);
        let in_the_text = |at: &Range<usize>| start + at.start..start + at.end;
        for (at, door) in &mentions {
            let earlier = found.iter().filter_map(|it| it.key.place());
            let place = Place::next(lead(&doors.masked(&line[..at.start])), earlier);
            found.push(Pointer { key: Key::Hole(place), door: *door, at: in_the_text(at) });
        }
        let named = BTreeSet::from_iter(mentions.iter().map(|(_, door)| *door));
        if let [(at, door)] = &mentions[..] {
            let key = Key::Line(line.trim().into());
            found.push(Pointer { key, door: *door, at: in_the_text(at) });
        } else if named.len() + 1 == doors.count() && !named.contains(&None) {
            let door = (0..doors.count()).find(|it| !named.contains(&Some(*it)));
            found.retain(|it| it.key != Key::Omitted);
            found.push(Pointer { key: Key::Omitted, door, at: start..start });
        }
        start += line.len();
    }
    found
}

/// The last few words of a text. A single letter may be part of a drawing, and does not count.
fn lead(text: &str) -> Template {
    let mut said = words(text);
    said.retain(|word| word.len() > 1);
    Template::of(&said[said.len().saturating_sub(WORDS_BEFORE_A_DOOR)..].join(" "))
}

/// The columns of one part of each round.
pub fn columns<'a>(
    texts: impl Iterator<Item = &'a str>,
    doors: &Doors,
    words: &Vocabulary,
) -> Vec<DoorColumn> {
    let mut columns = Vec::<DoorColumn>::new();
    for (round, text) in texts.enumerate() {
        for pointer in pointers(text, doors) {
            let known = columns.iter().position(|it| it.key == pointer.key).unwrap_or_else(|| {
                columns.push(DoorColumn::new(&pointer, text, words));
                columns.len() - 1
            });
            columns[known].doors.insert(round, pointer.door);
            columns[known].is_on_board &= is_board(text, pointer.at.start, doors);
        }
    }
    columns
}

/// Whether the line around this offset names every door once, in order.
fn is_board(text: &str, at: usize, doors: &Doors) -> bool {
    let start = text[..at].rfind('\n').map_or(0, |it| it + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    doors.mentions(line).into_iter().map(|(_, door)| door).eq((0..doors.count()).map(Some))
}

impl Key {
    pub fn place(&self) -> Option<&Place> {
        if let Self::Hole(place) = self { Some(place) } else { None }
    }
}

impl DoorColumn {
    /// The words around a door are much the same in every round, so those of the first are read.
    fn new(first: &Pointer, text: &str, words: &Vocabulary) -> Self {
        let before = sentences(&text[..first.at.start]).last();
        let before = before.filter(|it| !it.ends_with(['\n', '!', '?'])).unwrap_or_default();
        let after = sentences(&text[first.at.end..]).next().unwrap_or_default();
        let is_a_hole = first.key.place().is_some();
        let follows_door = is_a_hole && words.ends(Meaning::Door, before, Reach::Near);
        let is_opened = words.ends(Meaning::Opens, before, Reach::Phrase)
            || words.starts(Meaning::Goat, after, Reach::Clause)
            || words.starts(Meaning::Opens, after, Reach::Short);
        let is_switched_to = words.ends(Meaning::Switch, before, Reach::Phrase)
            && pattern!(r"(?i)\b(to|for)\b").is_match(before);
        Self {
            key: first.key.clone(),
            doors: BTreeMap::new(),
            sounds_opened: is_a_hole && is_opened,
            sounds_offered: follows_door && is_switched_to,
            follows_door,
            is_in_question: after.ends_with(['?', '？']),
            is_on_board: true,
        }
    }

    /// Whether it is a hole in a sentence, and not on a board.
    pub fn is_in_a_sentence(&self) -> bool {
        self.key.place().is_some() && !self.is_on_board
    }

    pub fn is_constant(&self) -> bool {
        BTreeSet::from_iter(self.doors.values()).len() == 1
    }

    /// In how many rounds it names the door that plays this role.
    pub fn times_as(&self, role: Role) -> usize {
        self.doors.iter().filter(|(round, door)| door.is_some() && role(**round) == **door).count()
    }

    /// Whether it names the door of this role wherever that is known, and at least once.
    pub fn is_always(&self, role: Role) -> bool {
        let known = self.doors.keys().filter(|round| role(**round).is_some()).count();
        known > 0 && self.times_as(role) == known
    }

    /// Whether it always names a real door, and never the one of this role.
    pub fn is_never(&self, role: Role) -> bool {
        self.times_as(role) == 0 && self.doors.values().all(Option::is_some)
    }
}
