//! Any variant, played by the very rules that a [`Round`](crate::monty::Round) uses.

use super::{OneByOne, Played, Score};
use crate::chance::{Chance, Sfc64};
use crate::monty::doors::Doors;
use crate::monty::host::is_offer;
use crate::monty::{Door, DoorSet, Question};

pub(super) struct Plain<'a, D> {
    question: &'a Question,
    required_opening: Option<D>,
}

pub(super) struct Game<D> {
    cars: D,
    pick: Door,
    opened: D,
    switched_to: Option<Door>,
}

impl<'a, D: From<DoorSet>> Plain<'a, D> {
    pub fn new(question: &'a Question) -> Self {
        Self { question, required_opening: question.opened().cloned().map(D::from) }
    }
}

impl<D: Doors + Eq + Into<DoorSet>> OneByOne for Plain<'_, D> {
    type Game = Game<D>;

    #[inline(always)]
    fn play(&self, chance: &mut Sfc64) -> (Game<D>, Score) {
        let rules = self.question.rules();
        let cars: D = rules.hide_cars(chance);
        let any_door = || Door::from_index(chance.below(rules.doors().into()) as u32);
        let pick = self.question.pick().unwrap_or_else(any_door);
        let opened = rules.open(&cars, pick, chance);
        let offered = is_offer(&cars, &opened)
            && self.required_opening.as_ref().is_none_or(|doors| *doors == opened);
        let switched_to = offered.then(|| rules.closed_besides(pick, &opened).any(chance));
        let score = Score {
            offered,
            stay_won: offered && cars.has(pick),
            switch_won: switched_to.is_some_and(|door| cars.has(door)),
        };
        (Game { cars, pick, opened, switched_to }, score)
    }

    fn describe(&self, game: Game<D>, score: Score) -> Played {
        let Game { cars, pick, opened, switched_to } = game;
        Played { cars: cars.into(), pick, opened: opened.into(), switched_to, score }
    }
}
