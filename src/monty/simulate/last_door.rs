//! One car, and a host who opens all but one of the other doors. Drawing the door that he leaves
//! closed says which he opens, so a million doors cost no more than four.

use std::ops::Range;

use super::{Counts, OneByOne, Played, Score};
use crate::chance::{Chance, Sfc64};
use crate::monty::doors::Doors;
use crate::monty::{Door, DoorSet, Host, Question};

#[derive(Clone, Copy)]
pub(super) struct LastDoor<'a> {
    question: &'a Question,
    doors: u32,
    /// Products whose low half is below this would bias a draw.
    redraw_below: u32,
    pick: Option<u32>,
    required_closed: Option<u32>,
    ignorant: bool,
    opens_lowest: bool,
    plays_on_after_car: bool,
    plays_on_after_goat: bool,
}

/// The indexes of the car, the pick and the door left closed.
type Game = [u32; 3];

impl<'a> LastDoor<'a> {
    pub fn new(question: &'a Question) -> Self {
        let rules = question.rules();
        let (doors, host) = (rules.doors(), rules.host());
        let seen = question.pick().zip(question.opened());
        Self {
            question,
            doors,
            redraw_below: doors.wrapping_neg() % doors,
            pick: question.pick().map(Door::index),
            required_closed: seen
                .map(|(pick, opened)| rules.closed_besides(pick, opened).nth(0).index()),
            ignorant: *host == Host::Ignorant,
            opens_lowest: *host == Host::Lowest,
            plays_on_after_car: host.plays_on(true),
            plays_on_after_goat: host.plays_on(false),
        }
    }

    /// Two independent doors from one word, by Lemire's method on each half.
    #[inline(always)]
    fn two_doors(&self, chance: &mut Sfc64) -> [u32; 2] {
        loop {
            let word = chance.word();
            let [a, b] = [word >> 32, word & 0xffff_ffff].map(|half| half * u64::from(self.doors));
            if (a as u32).min(b as u32) >= self.redraw_below {
                return [(a >> 32) as u32, (b >> 32) as u32];
            }
        }
    }

    #[inline(always)]
    fn plays_on(&self, picked_the_car: bool) -> bool {
        if picked_the_car { self.plays_on_after_car } else { self.plays_on_after_goat }
    }

    #[inline(always)]
    fn count_from(self, mut chance: Sfc64, games: Range<u64>) -> Counts {
        for _ in 0..games.start {
            self.play(&mut chance);
        }
        let mut counts = Counts::default();
        for _ in games {
            counts = counts + self.play(&mut chance).1.into();
        }
        counts
    }
}

impl OneByOne for LastDoor<'_> {
    type Game = Game;

    #[inline(always)]
    fn play(&self, chance: &mut Sfc64) -> (Game, Score) {
        let [car, any_door] = self.two_doors(chance);
        let pick = self.pick.unwrap_or(any_door);
        let closed = if pick != car && !self.ignorant {
            car
        } else {
            let unpicked = self.doors - 1;
            let place =
                if self.opens_lowest { unpicked - 1 } else { chance.below(unpicked.into()) as u32 };
            place + u32::from(place >= pick)
        };
        let (stay_won, switch_won) = (pick == car, closed == car);
        let offered = self.plays_on(stay_won)
            & (stay_won | switch_won)
            & self.required_closed.is_none_or(|door| door == closed);
        (
            [car, pick, closed],
            Score { offered, stay_won: offered & stay_won, switch_won: offered & switch_won },
        )
    }

    fn describe(&self, game: Game, score: Score) -> Played {
        let [car, pick, closed] = game.map(Door::from_index);
        let opened = match self.plays_on(pick == car) {
            true => self.question.rules().closed_besides(pick, &closed.into()),
            false => DoorSet::default(),
        };
        Played {
            cars: car.into(),
            pick,
            opened,
            switched_to: score.offered.then_some(closed),
            score,
        }
    }

    fn count(&self, chance: Sfc64, games: Range<u64>) -> Counts {
        // Spelling out the common settings lets the compiler drop their tests from the loop.
        let unconditional = Self { required_closed: None, ..*self };
        match *self {
            Self { required_closed: Some(_), .. } => self.count_from(chance, games),
            Self { ignorant: true, .. } => {
                let host = Self { ignorant: true, opens_lowest: false, ..unconditional };
                Self { plays_on_after_car: true, plays_on_after_goat: true, ..host }
                    .count_from(chance, games)
            }
            _ => Self { ignorant: false, ..unconditional }.count_from(chance, games),
        }
    }
}
