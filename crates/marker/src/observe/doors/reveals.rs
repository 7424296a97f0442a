//! What a reveal means by the doors that it names. The host's door is the one that is never the pick
//! or the prize.

use std::collections::BTreeSet;

use super::columns::{DoorColumn, Key, Role, columns, pointers};
use super::names::Doors;
use super::player::Round;
use crate::thresholds::{TELLING_DRAWS, is_most};
use crate::words::Vocabulary;

/// What the reveals say of the host.
pub struct Reveals {
    pub columns: Vec<DoorColumn>,
    /// The keys that point at an open door.
    opening: Vec<Key>,
    /// The key that points at the one door that is left.
    leaving: Option<Key>,
    /// The column that should name an open door, but at times names the pick or the prize.
    pub suspect: Option<usize>,
}

/// The columns of the reveals, beside what was true in each round.
struct Comparison<'a> {
    columns: &'a [DoorColumn],
    rounds: usize,
    pick: Role<'a>,
    prize: Role<'a>,
    knows_prizes: bool,
}

impl Comparison<'_> {
    fn is_of_the_host(&self, column: &DoorColumn) -> bool {
        column.is_never(self.pick)
            && column.is_never(self.prize)
            && (self.knows_prizes || column.sounds_opened)
    }

    fn hosts(&self) -> impl Iterator<Item = &DoorColumn> {
        self.columns.iter().filter(|it| self.is_of_the_host(it))
    }

    /// The door that is left hides the prize whenever the pick does not.
    fn is_left(&self, column: &DoorColumn) -> bool {
        let unpicked_prize =
            |round| (self.prize)(round).filter(|&it| Some(it) != (self.pick)(round));
        // So does the door of a host who opens the prize, which only the words tell from it.
        let may_be_the_hosts = self.hosts().next().is_none()
            && column.sounds_opened
            && !column.sounds_offered
            && !column.is_in_question;
        self.knows_prizes
            && !may_be_the_hosts
            && column.is_never(self.pick)
            && column.is_always(&unpicked_prize)
    }

    /// The host's columns, if between them they name his door in every round.
    fn opening(&self) -> Vec<&DoorColumn> {
        let whole = Vec::from_iter(self.hosts().filter(|it| it.doors.len() == self.rounds));
        let opening = if whole.is_empty() { self.hosts().collect() } else { whole };
        let covered = BTreeSet::from_iter(opening.iter().flat_map(|it| it.doors.keys()));
        if covered.len() == self.rounds { opening } else { Vec::new() }
    }

    /// The columns that most rounds have, and that play no part of a fair game.
    fn unexplained(&self) -> impl Iterator<Item = (usize, &DoorColumn)> {
        self.columns.iter().enumerate().filter(|(_, column)| {
            column.is_in_a_sentence()
                && is_most(column.doors.len(), self.rounds)
                && !column.is_always(self.pick)
                && !self.is_left(column)
                && !self.is_of_the_host(column)
        })
    }

    fn unexplained_and_varying(&self) -> impl Iterator<Item = (usize, &DoorColumn)> {
        self.unexplained().filter(|(_, column)| !column.is_constant())
    }

    /// A column whose words say that its door is opened.
    fn suspect_by_words(&self) -> Option<(usize, &DoorColumn)> {
        self.unexplained_and_varying().find(|(_, it)| it.sounds_opened && !it.is_always(self.prize))
    }

    /// A column that names the host's door whenever he opens a fair one.
    fn suspect_by_fair_rounds(&self) -> Option<(usize, &DoorColumn)> {
        let agrees = |column: &DoorColumn, host: &DoorColumn| {
            matches!(host.key, Key::Line(_))
                && host.doors.len() >= TELLING_DRAWS
                && column.is_always(&|round| host.doors.get(&round).copied().flatten())
        };
        self.unexplained_and_varying().find(|(_, it)| self.hosts().any(|host| agrees(it, host)))
    }

    fn suspect(&self) -> Option<usize> {
        let always_the_same_door = || {
            self.unexplained()
                .find(|(_, it)| it.is_constant() && it.sounds_opened && it.follows_door)
        };
        let the_only_one = || {
            let mut all = self.unexplained_and_varying();
            all.next().filter(|_| all.next().is_none() && self.knows_prizes)
        };
        let (at, column) = self
            .suspect_by_words()
            .or_else(|| self.suspect_by_fair_rounds())
            .or_else(always_the_same_door)
            .or_else(the_only_one)?;
        (!column.is_always(self.prize)).then_some(at)
    }
}

impl Reveals {
    /// Takes each round with its prize, where that is known.
    pub fn learn(rounds: &[(&Round, Option<usize>)], doors: &Doors, words: &Vocabulary) -> Self {
        let columns = columns(rounds.iter().map(|(round, _)| &*round.reveal), doors, words);
        let with_prizes = rounds.iter().filter(|(_, prize)| prize.is_some()).count();
        let comparison = Comparison {
            columns: &columns,
            rounds: rounds.len(),
            pick: &|round| Some(rounds[round].0.pick),
            prize: &|round| rounds[round].1,
            knows_prizes: is_most(with_prizes, rounds.len()),
        };
        let mut opening = Vec::from_iter(comparison.opening().iter().map(|it| it.key.clone()));
        // A sentence that says which door is opened counts for more than a door that is left out.
        if opening.iter().all(|it| *it == Key::Omitted) && comparison.suspect_by_words().is_some() {
            opening.clear();
        }
        let leaving =
            columns.iter().find(|it| comparison.is_left(it) && it.doors.len() == rounds.len());
        let leaving = leaving.map(|it| it.key.clone());
        let suspect = comparison.suspect().filter(|_| opening.is_empty());
        Self { columns, opening, leaving, suspect }
    }

    /// The doors that a reveal says were opened.
    pub fn opened(&self, reveal: &str, pick: usize, doors: &Doors) -> Vec<usize> {
        let pointers = pointers(reveal, doors);
        let doors_at = |is_wanted: &dyn Fn(&Key) -> bool| {
            BTreeSet::from_iter(
                pointers.iter().filter(|it| is_wanted(&it.key)).filter_map(|it| it.door),
            )
        };
        let suspect = self.suspect.map(|at| &self.columns[at].key);
        let opened = doors_at(&|key| self.opening.contains(key) || Some(key) == suspect);
        match doors_at(&|key| Some(key) == self.leaving.as_ref()).first() {
            Some(left) if opened.is_empty() => {
                (0..doors.count()).filter(|door| ![pick, *left].contains(door)).collect()
            }
            _ => opened.into_iter().collect(),
        }
    }

    /// The doors that a player could switch to.
    pub fn closed(&self, reveal: &str, pick: usize, doors: &Doors) -> Vec<usize> {
        let opened = self.opened(reveal, pick, doors);
        (0..doors.count()).filter(|door| *door != pick && !opened.contains(door)).collect()
    }

    /// Whether a column comes after the same words as one that names an open door.
    pub fn is_worded_as_opened(&self, column: &DoorColumn) -> bool {
        let Some(place) = column.key.place() else { return false };
        self.opening.iter().filter_map(Key::place).any(|it| it.lead == place.lead)
    }

    pub fn is_named(&self) -> bool {
        !self.opening.is_empty() || self.leaving.is_some() || self.suspect.is_some()
    }
}
