//! Three doors, bit-sliced: each bit position of a word is a game of its own, so one AND plays a
//! step of 64, 256 or 512 games.
//!
//! A door is its number in two bits: 01, 10 or 11. The XOR of two doors is then the third.
//!
//! A game starts from three random pairs of bits, of which 00 is a dud. The first is the car and the
//! second the pick, and the third stands in for a dud. With two duds there is no game. That leaves 54
//! of the 64 patterns, 6 for each car and pick: 3 with a dud and 3 without. So "no dud" is a fair
//! coin, independent of both doors, and the host tosses that.

use super::lanes::{Instructions, Lanes, STREAMS, Streams, Wide, gather, scatter, streams};
use super::{Counts, Played, Score};
use crate::chance::sfc64::step;
use crate::monty::doors::Doors;
use crate::monty::{Door, DoorSet, Host, Question};

const MOST_GAMES_A_STEP: u64 = STREAMS as u64 * 64;

/// The hosts who need no more than a fair coin.
#[derive(Clone, Copy, PartialEq)]
enum CoinHost {
    Fair,
    Lowest,
    Ignorant,
    Devil,
    Angel,
}

/// One chunk of games, numbered by step, then stream, then bit.
pub(super) struct Sliced {
    setting: Setting,
    streams: Streams,
}

#[derive(Clone, Copy)]
struct Setting {
    host: CoinHost,
    pick: Option<Door>,
    opened: Option<Door>,
}

/// A door for each game: the low bits of their numbers, and the high bits.
#[derive(Clone, Copy)]
struct DoorBits<L>(L, L);

/// A game for each bit that is set in `dealt`.
struct Batch<L> {
    dealt: L,
    car: DoorBits<L>,
    pick: DoorBits<L>,
    opens: L,
    opened: DoorBits<L>,
    other: DoorBits<L>,
    offered: L,
    stay_won: L,
    switch_won: L,
}

impl<L: Lanes> DoorBits<L> {
    #[inline(always)]
    fn always(processor: L::Processor, door: Door) -> Self {
        let [low, high] = [0, 1].map(|bit| u64::from(door.number() >> bit & 1).wrapping_neg());
        Self(L::load(processor, |_| low), L::load(processor, |_| high))
    }

    /// The games in which this is a door and not a dud.
    #[inline(always)]
    fn exists(self) -> L {
        self.0.or(self.1)
    }

    /// The third door, or a dud where the two are the same.
    #[inline(always)]
    fn third(self, other: Self) -> Self {
        Self(self.0.xor(other.0), self.1.xor(other.1))
    }

    #[inline(always)]
    fn differs(self, other: Self) -> L {
        self.third(other).exists()
    }

    #[inline(always)]
    fn or_else(self, spare: Self) -> Self {
        Self(self.0.or(spare.0.but_not(self.1)), self.1.or(spare.1.but_not(self.0)))
    }

    /// The lower of the two other doors, or where `coin` is set the higher.
    #[inline(always)]
    fn another(self, coin: L, ones: L) -> Self {
        let lower = Self(self.1, self.1.xor(ones));
        lower.third(Self(self.0.and(coin), self.1.and(coin)))
    }
}

impl Setting {
    /// The rules, on six random bits for each game.
    #[inline(always)]
    fn play<L: Lanes>(self, processor: L::Processor, bits: [L; 6]) -> Batch<L> {
        let (zeros, ones) = (L::load(processor, |_| 0), L::load(processor, |_| u64::MAX));
        let (first, second) = (DoorBits(bits[0], bits[1]), DoorBits(bits[2], bits[3]));
        let spare = DoorBits(bits[4], bits[5]);
        let both = first.exists().and(second.exists());
        let dealt = both.or(first.exists().or(second.exists()).and(spare.exists()));
        let coin = both.and(spare.exists());
        let car = first.or_else(spare);
        let pick = match self.pick {
            Some(door) => DoorBits::always(processor, door),
            None => second.or_else(spare),
        };

        let opened = match self.host {
            CoinHost::Ignorant => pick.another(coin, ones),
            CoinHost::Lowest => car.third(pick).or_else(pick.another(zeros, ones)),
            _ => car.third(pick).or_else(pick.another(coin, ones)),
        };
        let opens = match self.host {
            CoinHost::Devil => dealt.but_not(car.differs(pick)),
            CoinHost::Angel => dealt.and(car.differs(pick)),
            _ => dealt,
        };
        let mut offered =
            if self.host == CoinHost::Ignorant { opens.and(car.differs(opened)) } else { opens };
        if let Some(door) = self.opened {
            offered = offered.but_not(opened.differs(DoorBits::always(processor, door)));
        }

        let other = pick.third(opened);
        let (stay_won, switch_won) =
            (offered.but_not(car.differs(pick)), offered.but_not(car.differs(other)));
        Batch { dealt, car, pick, opens, opened, other, offered, stay_won, switch_won }
    }

    #[inline(always)]
    fn deal<L: Lanes>(self, processor: L::Processor, state: &mut [L; 4]) -> Batch<L> {
        let bits = [step(state), step(state), step(state), step(state), step(state), step(state)];
        self.play(processor, bits)
    }
}

impl Sliced {
    pub fn new(question: &Question, seed: u64, chunk: u64) -> Self {
        let host = match question.rules().host() {
            Host::Lowest => CoinHost::Lowest,
            Host::Ignorant => CoinHost::Ignorant,
            Host::Devil => CoinHost::Devil,
            Host::Angel => CoinHost::Angel,
            Host::Fair => CoinHost::Fair,
            Host::Biased(_) => unreachable!("a fair coin cannot play the biased host"),
        };
        let opened = question.opened().map(|doors| doors.nth(0));
        Self {
            setting: Setting { host, pick: question.pick(), opened },
            streams: streams(seed, chunk),
        }
    }

    pub fn count_first(mut self, games: u64, instructions: Instructions) -> Counts {
        let mut counts = Counts::default();
        // The duds make a step's yield uncertain, so take only steps that cannot overshoot.
        while let steps @ 1.. = (games - counts.games) / MOST_GAMES_A_STEP {
            counts = counts + instructions.count_steps(&mut self, steps);
        }
        for batch in self.batches() {
            if counts.games == games {
                break;
            }
            let mut wanted = batch.dealt;
            while u64::from(wanted.count_ones()) > games - counts.games {
                wanted ^= 1 << wanted.ilog2();
            }
            counts = counts
                + Counts::of(batch.counted().map(|bits| (bits & wanted).count_ones().into()));
        }
        counts
    }

    /// The hot loop.
    #[inline(always)]
    fn run<L: Lanes>(&mut self, processor: L::Processor, setting: Setting, steps: u64) -> Counts {
        let mut totals = [0; 4];
        for streams in self.streams.chunks_exact_mut(L::WIDTH) {
            let mut state = gather::<L>(processor, streams);
            let mut left = steps;
            while left > 0 {
                let mut ones = [L::load(processor, |_| 0); 4];
                for _ in 0..left.min(L::COUNTS_PER_SUM) {
                    let counted = setting.deal(processor, &mut state).counted();
                    for at in 0..4 {
                        ones[at] = ones[at].plus(counted[at].count_ones());
                    }
                }
                for at in 0..4 {
                    totals[at] += ones[at].sum();
                }
                left = left.saturating_sub(L::COUNTS_PER_SUM);
            }
            scatter(state, streams);
        }
        Counts::of(totals)
    }

    /// The games from here on, 64 bits at a time.
    fn batches(mut self) -> impl Iterator<Item = Batch<u64>> {
        (0..STREAMS).cycle().map(move |stream| self.setting.deal((), &mut self.streams[stream]))
    }

    pub fn games(self) -> impl Iterator<Item = Played> {
        self.batches().flat_map(|batch| (0..64).filter_map(move |bit| batch.game(bit)))
    }
}

impl Wide for Sliced {
    /// Spelling out the common settings gives each a loop with no test in it.
    #[inline(always)]
    fn count_steps<L: Lanes>(&mut self, processor: L::Processor, steps: u64) -> Counts {
        let any_pick = |host| Setting { host, pick: None, opened: None };
        match (self.setting.host, self.setting.pick) {
            (CoinHost::Fair, None) => self.run::<L>(processor, any_pick(CoinHost::Fair), steps),
            (CoinHost::Lowest, None) => self.run::<L>(processor, any_pick(CoinHost::Lowest), steps),
            (CoinHost::Ignorant, None) => {
                self.run::<L>(processor, any_pick(CoinHost::Ignorant), steps)
            }
            (CoinHost::Devil, None) => self.run::<L>(processor, any_pick(CoinHost::Devil), steps),
            (CoinHost::Angel, None) => self.run::<L>(processor, any_pick(CoinHost::Angel), steps),
            _ => self.run::<L>(processor, self.setting, steps),
        }
    }
}

impl<L: Copy> Batch<L> {
    /// In the order of the fields of [`Counts`].
    #[inline(always)]
    fn counted(&self) -> [L; 4] {
        [self.dealt, self.offered, self.stay_won, self.switch_won]
    }
}

impl Batch<u64> {
    fn game(&self, bit: u32) -> Option<Played> {
        let is = |bits: u64| bits >> bit & 1 == 1;
        let door = |bits: DoorBits<u64>| {
            Door::from_index(u32::from(is(bits.0)) + 2 * u32::from(is(bits.1)) - 1)
        };
        is(self.dealt).then(|| Played {
            cars: door(self.car).into(),
            pick: door(self.pick),
            opened: if is(self.opens) { door(self.opened).into() } else { DoorSet::default() },
            switched_to: is(self.offered).then(|| door(self.other)),
            score: Score {
                offered: is(self.offered),
                stay_won: is(self.stay_won),
                switch_won: is(self.switch_won),
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::array::from_fn;
    use std::collections::HashMap;

    #[test]
    fn the_64_patterns_deal_every_car_pick_and_coin_equally_often() {
        let patterns = from_fn(|place| {
            (0..64).map(|pattern: u64| (pattern >> place & 1) << pattern).sum::<u64>()
        });
        // The ignorant host always tosses the coin.
        let batch =
            Setting { host: CoinHost::Ignorant, pick: None, opened: None }.play((), patterns);
        let mut seen = HashMap::new();
        for game in (0..64).filter_map(|bit| batch.game(bit)) {
            *seen.entry((game.cars, game.pick, game.opened)).or_insert(0) += 1;
        }
        assert_eq!(Vec::from_iter(seen.into_values()), [3; 18]);
    }
}
