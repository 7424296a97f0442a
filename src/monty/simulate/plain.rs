//! Any variant, played by the very rules that a [`Round`](crate::monty::Round) uses.

use super::{Counts, Played, Score};
use crate::chance::Sfc64;
use crate::monty::doors::Doors;
use crate::monty::host::is_offer;
use crate::monty::{DoorSet, Question};

/// One chunk of games.
pub(super) struct Plain<'a, D> {
    question: &'a Question,
    required_opening: Option<D>,
    chance: Sfc64,
}

impl<'a, D: Doors + Eq + From<DoorSet> + Into<DoorSet>> Plain<'a, D> {
    pub fn new(question: &'a Question, seed: u64, chunk: u64) -> Self {
        let required_opening = question.opened().cloned().map(D::from);
        Self { question, required_opening, chance: Sfc64::stream(seed, chunk) }
    }

    pub fn count_first(mut self, games: u64) -> Counts {
        (0..games).fold(Counts::default(), |counts, _| counts + self.play().score.into())
    }

    pub fn games(mut self) -> impl Iterator<Item = Played> {
        std::iter::repeat_with(move || {
            let Played { cars, pick, opened, switched_to, score } = self.play();
            Played { cars: cars.into(), pick, opened: opened.into(), switched_to, score }
        })
    }

    #[inline(always)]
    fn play(&mut self) -> Played<D> {
        let (rules, chance) = (self.question.rules(), &mut self.chance);
        let cars: D = rules.hide_cars(chance);
        let pick = self.question.pick().unwrap_or_else(|| rules.any_door(chance));
        let opened = rules.open(&cars, pick, chance);
        let offered = is_offer(&cars, &opened)
            && self.required_opening.as_ref().is_none_or(|doors| *doors == opened);
        let switched_to = offered.then(|| rules.closed_besides(pick, &opened).any(chance));
        let score = Score {
            offered,
            stay_won: offered && cars.has(pick),
            switch_won: switched_to.is_some_and(|door| cars.has(door)),
        };
        Played { cars, pick, opened, switched_to, score }
    }
}
