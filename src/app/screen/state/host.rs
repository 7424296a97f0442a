//! Be the host: see the car, open a door, and notice how seldom there is a choice.

use super::doors::{Cursor, Swing, refusal};
use super::{Action, Place};
use crate::chance::{Chance, Sfc64};
use crate::monty::{Choice, Door, DoorSet, IllegalMove, Round, Rules, View};

/// The games of one kind, and how many of them the contestant won by switching.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hosted {
    pub games: u64,
    pub switch_wins: u64,
}

pub struct Hosting {
    pub round: Round,
    /// The contestant's door.
    pub pick: Door,
    pub cursor: Cursor,
    pub swing: Option<Swing>,
    pub notice: Option<String>,
    pub forced: Hosted,
    pub free: Hosted,
    chance: Sfc64,
}

impl Hosting {
    pub fn new(mut chance: Sfc64) -> Self {
        let (round, pick) = deal(&mut chance);
        let (forced, free) = Default::default();
        Self {
            cursor: on_a_goat(&round, pick),
            round,
            pick,
            swing: None,
            notice: None,
            forced,
            free,
            chance,
        }
    }

    pub fn place(&self) -> Place {
        match self.round.outcome() {
            _ if self.swing.is_some() => Place::Swinging,
            Some(_) => Place::Hosted,
            None => Place::Hosting,
        }
    }

    pub fn games(&self) -> u64 {
        self.forced.games + self.free.games
    }

    /// Whether the rules leave only one door to open.
    pub fn is_forced(&self) -> bool {
        self.round.rules().openable(self.round.hidden_cars(), self.pick).len() == 1
    }

    pub fn update(&mut self, action: Action) {
        self.notice = None;
        let doors = self.round.rules().doors();
        if self.round.outcome().is_some() {
            if matches!(action, Action::Confirm | Action::Choose(_)) {
                (self.round, self.pick) = deal(&mut self.chance);
                self.cursor = on_a_goat(&self.round, self.pick);
            }
        } else if let Some(door) = self.cursor.update(action, doors, &DoorSet::default()) {
            self.notice = self.open(door).err().map(|error| match door {
                _ if door == self.pick => format!("Not door {door}: the contestant picked it."),
                _ if self.round.hidden_cars().contains(door) => {
                    format!("Not door {door}: you would give the car away!")
                }
                _ => refusal(door, &error, doors),
            });
        }
    }

    fn open(&mut self, door: Door) -> Result<(), IllegalMove> {
        self.round.pick_and_open(self.pick, door.into())?;
        if let View::Offered(offer) = self.round.view() {
            let other = offer.others().iter().next();
            self.round.decide(other.map_or(Choice::Stay, Choice::SwitchTo))?;
        }
        let won = self.round.outcome().is_some_and(|outcome| outcome.won());
        let kind = if self.is_forced() { &mut self.forced } else { &mut self.free };
        kind.games += 1;
        kind.switch_wins += u64::from(won);
        self.swing = Swing::of(door.into());
        Ok(())
    }
}

/// The mark starts on a door that the host may open.
fn on_a_goat(round: &Round, pick: Door) -> Cursor {
    let openable = round.rules().openable(round.hidden_cars(), pick);
    Cursor::at(openable.iter().next().expect("the host always has a goat to show"))
}

fn deal(chance: &mut impl Chance) -> (Round, Door) {
    let rules = Rules::classic();
    (Round::deal(&rules, chance), Door::from_index(chance.below(rules.doors().into()) as u32))
}
