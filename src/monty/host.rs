//! What each host knows and does.

use super::doors::{Door, DoorSet, Doors};
use super::rules::Rules;
use crate::Fraction;
use crate::chance::Chance;

/// The host. The odds depend on what he would have done in the games that did not happen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Host {
    /// Opens goat doors other than the pick, uniformly.
    #[default]
    Fair,
    /// Opens the lowest goat doors other than the pick.
    Lowest,
    /// Has three doors. Given a choice, he opens the lower with this chance.
    Biased(Fraction),
    /// Opens any doors other than the pick, uniformly. If a car shows, there is no offer.
    Ignorant,
    /// Acts as the fair host when the pick hides a car. Otherwise he opens nothing and offers nothing.
    Devil,
    /// Acts as the fair host when the pick hides a goat. Otherwise he opens nothing and offers nothing.
    Angel,
}

impl Host {
    /// Whether he goes on to open doors, knowing what the pick hides.
    pub(crate) fn plays_on(&self, picked_a_car: bool) -> bool {
        match self {
            Self::Devil => picked_a_car,
            Self::Angel => !picked_a_car,
            _ => true,
        }
    }
}

impl Rules {
    /// The doors among which the host chooses.
    #[inline]
    pub(crate) fn openable<D: Doors>(&self, cars: &D, pick: Door) -> D {
        let unpicked = D::first_but(self.doors(), pick);
        match self.host() {
            Host::Ignorant => unpicked,
            _ => unpicked.without(cars),
        }
    }

    /// The host's move.
    #[inline]
    pub(crate) fn open<D: Doors>(&self, cars: &D, pick: Door, chance: &mut impl Chance) -> D {
        if !self.host().plays_on(cars.has(pick)) {
            return D::first(0);
        }
        let openable = self.openable(cars, pick);
        match (self.host(), self.bias()) {
            (Host::Lowest, _) => openable.lowest(self.opens()),
            (_, Some(bias)) if openable.count() > 1 => openable.nth(bias.draw(chance)).into(),
            _ => openable.sample(self.opens(), chance),
        }
    }

    /// The lowest doors that a host might open after this pick, and the highest.
    pub(crate) fn extreme_openings(&self, pick: Door) -> [DoorSet; 2] {
        let unpicked = DoorSet::first_but(self.doors(), pick);
        [unpicked.lowest(self.opens()), unpicked.without(&unpicked.lowest(self.others()))]
    }

    /// Whether [`open`](Self::open) can give these doors.
    pub(crate) fn could_open<D: Doors + Eq>(&self, cars: &D, pick: Door, opened: &D) -> bool {
        if !self.host().plays_on(cars.has(pick)) {
            return opened.count() == 0;
        }
        let openable = self.openable(cars, pick);
        if opened.count() != self.opens() || opened.without(&openable).count() > 0 {
            return false;
        }
        let lowest = *opened == openable.lowest(self.opens());
        match self.host() {
            Host::Lowest => lowest,
            Host::Biased(bias) if openable.count() > 1 && lowest => !bias.is_zero(),
            Host::Biased(bias) if openable.count() > 1 => !bias.complement().is_zero(),
            _ => true,
        }
    }
}

/// The player may switch once doors are open and all of them show goats.
#[inline]
pub(crate) fn is_offer<D: Doors>(cars: &D, opened: &D) -> bool {
    opened.count() > 0 && !cars.overlaps(opened)
}
