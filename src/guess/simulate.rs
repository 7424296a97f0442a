//! Plays many games with one strategy, guess by guess.

use std::ops::{Add, Range};

use super::strategy::{Strategy, TooLarge, limit};
use crate::chance::{Chance, Sfc64};
use crate::chunks;

/// Counting upward makes a guess, and a bar of the histogram, for every secret.
const MAX_UPWARD: u64 = 10_000;

/// An endless, numbered sequence of games, fixed by a strategy, a range and a seed.
///
/// ```
/// use doorprize::guess::{Simulation, Strategy};
///
/// let histogram = Simulation::new(Strategy::Halving, 100, 7)?.play(0..10_000);
/// assert_eq!(histogram.games(), 10_000);
/// assert_eq!(histogram.bars().last().map(|(tries, _games)| tries), Some(7));
/// # Ok::<(), doorprize::guess::TooLarge>(())
/// ```
///
/// The games of a seed may change between releases.
#[derive(Clone, Debug)]
pub struct Simulation {
    strategy: Strategy,
    max: u64,
    seed: u64,
}

/// How many games took each number of tries.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram {
    /// Starts with the games of 1 try.
    games: Vec<u64>,
}

impl Simulation {
    /// Prepares games with a secret from 0 to `max`.
    ///
    /// # Errors
    /// If `max` is over 10¹⁸, or for the upward strategy over 10,000.
    pub fn new(strategy: Strategy, max: u64, seed: u64) -> Result<Self, TooLarge> {
        limit(max, if strategy == Strategy::Upward { MAX_UPWARD } else { Strategy::MAX })?;
        Ok(Self { strategy, max, seed })
    }

    /// Plays the games with these numbers, on all cores.
    pub fn play(&self, games: Range<u64>) -> Histogram {
        let count = |chunk, games| Histogram::of(self.chunk(chunk, games).map(|(_, tries)| tries));
        chunks::play_in_parallel(games, self.chunk_size(), count, Add::add)
    }

    /// The secret and the tries of each game that [`play`](Self::play) counts, from the first.
    pub(crate) fn games(&self) -> impl Iterator<Item = (u64, u64)> {
        (0..).flat_map(|chunk| self.chunk(chunk, 0..self.chunk_size()))
    }

    /// A few milliseconds' worth at most.
    pub(crate) fn chunk_size(&self) -> u64 {
        if self.strategy == Strategy::Upward { 1 << 10 } else { 1 << 14 }
    }

    fn chunk(&self, chunk: u64, games: Range<u64>) -> impl Iterator<Item = (u64, u64)> {
        let mut chance = Sfc64::stream(self.seed, chunk);
        let play = move |_| {
            let secret = chance.below(self.max + 1);
            (secret, self.strategy.tries_to_find(secret, self.max, &mut chance))
        };
        (0..games.end).map(play).skip(games.start as usize)
    }
}

impl Histogram {
    /// The number of games.
    pub fn games(&self) -> u64 {
        self.games.iter().sum()
    }

    /// Each number of tries, from 1 to the most that occurred, with its number of games.
    pub fn bars(&self) -> impl Iterator<Item = (u64, u64)> + '_ {
        (1..).zip(self.games.iter().copied())
    }

    #[inline]
    pub(crate) fn record(&mut self, tries: u64, games: u64) {
        if self.games.len() < tries as usize {
            self.games.resize(tries as usize, 0);
        }
        self.games[tries as usize - 1] += games;
    }

    fn of(tries: impl Iterator<Item = u64>) -> Self {
        let mut histogram = Self::default();
        tries.for_each(|tries| histogram.record(tries, 1));
        histogram
    }
}

impl Add for Histogram {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        other.bars().for_each(|(tries, games)| self.record(tries, games));
        self
    }
}
