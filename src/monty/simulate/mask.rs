//! A small set of doors as the bits of one word, so that a game allocates nothing.

use crate::chance::Chance;
use crate::monty::doors::Doors;
use crate::monty::{Door, DoorSet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mask(u64);

impl Mask {
    pub const MAX_DOORS: u32 = u64::BITS - 1;

    #[inline]
    fn without_lowest(self, count: u32) -> u64 {
        (0..count).fold(self.0, |bits, _| bits & (bits - 1))
    }
}

impl Doors for Mask {
    #[inline]
    fn first(count: u32) -> Self {
        Self((1 << count) - 1)
    }

    #[inline]
    fn count(&self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    fn has(&self, door: Door) -> bool {
        self.0 >> door.index() & 1 == 1
    }

    #[inline]
    fn without(&self, others: &Self) -> Self {
        Self(self.0 & !others.0)
    }

    #[inline]
    fn lowest(&self, count: u32) -> Self {
        Self(self.0 ^ self.without_lowest(count))
    }

    #[inline]
    fn nth(&self, place: u32) -> Door {
        Door::from_index(self.without_lowest(place).trailing_zeros())
    }

    #[inline]
    fn draw(&self, count: u32, chance: &mut impl Chance) -> Self {
        let left = (0..count).fold(*self, |left, _| left.without(&left.any(chance).into()));
        self.without(&left)
    }
}

impl From<Door> for Mask {
    #[inline]
    fn from(door: Door) -> Self {
        Self(1 << door.index())
    }
}

impl From<DoorSet> for Mask {
    fn from(doors: DoorSet) -> Self {
        Self(doors.iter().map(|door| 1 << door.index()).sum())
    }
}

impl From<Mask> for DoorSet {
    fn from(mask: Mask) -> Self {
        (0..mask.count()).map(|place| mask.nth(place)).collect()
    }
}
