//! A small set of doors as the bits of one word, so that a game allocates nothing.

use crate::chance::Chance;
use crate::monty::doors::Doors;
use crate::monty::{Door, DoorSet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mask(u64);

impl Mask {
    pub const MAX_DOORS: u32 = u64::BITS - 1;
}

/// 1 in each byte.
const BYTES: u64 = u64::MAX / 255;

/// For each byte, where its set bits are.
static PLACES: [[u8; 8]; 256] = {
    let (mut places, mut at) = ([[0; 8]; 256], 0usize);
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        if byte >> bit & 1 == 1 {
            places[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u8;
        }
        at += 1;
    }
    places
};

impl Doors for Mask {
    #[inline]
    fn first(count: u32) -> Self {
        Self((1 << count) - 1)
    }

    #[inline]
    fn first_but(count: u32, door: Door) -> Self {
        Self::first(count).without(&door.into())
    }

    #[inline]
    fn overlaps(&self, others: &Self) -> bool {
        self.0 & others.0 != 0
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
        Self(self.0 ^ (0..count).fold(self.0, |bits, _| bits & (bits - 1)))
    }

    /// A loop of `place` steps would be simpler, but the processor could never guess its end.
    #[inline]
    fn nth(&self, place: u32) -> Door {
        let pairs = self.0 - (self.0 >> 1 & (BYTES * 0x55));
        let nibbles = (pairs & (BYTES * 0x33)) + (pairs >> 2 & (BYTES * 0x33));
        // Each byte holds the number of doors in it and below it.
        let totals = ((nibbles + (nibbles >> 4)) & (BYTES * 0x0f)).wrapping_mul(BYTES);
        let past_place = (totals + BYTES * u64::from(0x7f - place)) & (BYTES * 0x80);
        let shift = past_place.trailing_zeros() & 0x38;
        let below = (totals << 8 >> shift) as u8;
        let bit =
            PLACES[usize::from((self.0 >> shift) as u8)][(place as usize - usize::from(below)) % 8];
        Door::from_index(shift + u32::from(bit))
    }

    #[inline]
    fn draw(&self, count: u32, chance: &mut impl Chance) -> Self {
        let (mut left, total) = (*self, self.count());
        for taken in 0..count {
            left = left.without(&left.nth(chance.below((total - taken).into()) as u32).into());
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Sfc64;

    #[test]
    fn finds_each_door_by_its_place() {
        let mut chance = Sfc64::new(1);
        let sparse = (0..200).map(|_| chance.word() & chance.word());
        for bits in sparse.chain([u64::MAX, 1 << 63]) {
            let found = (0..bits.count_ones()).map(|place| Mask(bits).nth(place).index());
            assert!(found.eq((0..64).filter(|bit| bits >> bit & 1 == 1)), "{bits:b}");
        }
    }
}
