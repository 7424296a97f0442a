//! Plays games by the billion. Each one has its car, its pick and its host's choice drawn, and
//! staying and switching are both scored from its doors.
//!
//! Three kernels share the work, from the most special to the most general: [`sliced`],
//! [`last_door`] and [`plain`].

mod lanes;
mod last_door;
mod mask;
mod plain;
mod sliced;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{Add, Range};

use super::{Door, DoorSet, Host, Question};
use crate::chance::Sfc64;
use crate::chunks;
pub(crate) use lanes::Instructions;
use last_door::LastDoor;
use mask::Mask;
use plain::Plain;
use sliced::Sliced;

/// An endless, numbered sequence of games, fixed by a question and a seed.
///
/// ```
/// use doorprize::monty::{Question, Rules, Simulation};
///
/// let simulation = Simulation::new(&Question::new(&Rules::classic()), 7);
/// let counts = simulation.play(0..1_000_000);
/// assert!(counts.switch_wins.abs_diff(666_667) < 2_000);
///
/// // Play it in pieces to show progress, or to stop early.
/// assert_eq!(simulation.play(0..10) + simulation.play(10..1_000_000), counts);
/// ```
///
/// The games of a seed may change between releases.
#[derive(Clone, Debug)]
pub struct Simulation {
    question: Question,
    seed: u64,
    kernel: Kernel,
}

#[derive(Clone, Copy, Debug)]
enum Kernel {
    Sliced(Instructions),
    LastDoor,
    FewDoors,
    ManyDoors,
}

/// What happened in some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Games played.
    pub games: u64,
    /// Those that reached the offer, with the doors open that the question names.
    pub offered: u64,
    /// Offers after which staying won.
    pub stay_wins: u64,
    /// Offers after which switching won.
    pub switch_wins: u64,
}

/// How one game counts. Nothing is won without an offer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Score {
    pub offered: bool,
    pub stay_won: bool,
    pub switch_won: bool,
}

/// One game in full.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub cars: DoorSet,
    pub pick: Door,
    pub opened: DoorSet,
    /// Where a switcher went, if the game counts as offered.
    pub switched_to: Option<Door>,
    pub score: Score,
}

/// A kernel that plays one game at a time.
trait OneByOne {
    type Game;
    fn play(&self, chance: &mut Sfc64) -> (Self::Game, Score);
    fn describe(&self, game: Self::Game, score: Score) -> Played;

    fn count(&self, mut chance: Sfc64, games: Range<u64>) -> Counts {
        for _ in 0..games.start {
            self.play(&mut chance);
        }
        games.fold(Counts::default(), |counts, _| counts + self.play(&mut chance).1.into())
    }

    fn list(&self, mut chance: Sfc64, games: Range<u64>) -> impl Iterator<Item = Played> {
        let played = (0..games.end).map(move |_| self.play(&mut chance));
        played.skip(games.start as usize).map(|(game, score)| self.describe(game, score))
    }
}

impl Simulation {
    /// Prepares the games, on the best instructions that this processor has.
    pub fn new(question: &Question, seed: u64) -> Self {
        Self::with_instructions(question, seed, Instructions::best())
    }

    pub(crate) fn with_instructions(
        question: &Question,
        seed: u64,
        instructions: Instructions,
    ) -> Self {
        let rules = question.rules();
        let symmetric = rules.is_uniform() && !matches!(rules.host(), Host::Biased(_));
        let kernel = match rules.doors() {
            3 if symmetric => Kernel::Sliced(instructions),
            _ if symmetric && rules.cars() == 1 && rules.others() == 1 => Kernel::LastDoor,
            ..=Mask::MAX_DOORS => Kernel::FewDoors,
            _ => Kernel::ManyDoors,
        };
        Self { question: question.clone(), seed, kernel }
    }

    /// Plays the games with these numbers, on all cores.
    pub fn play(&self, games: Range<u64>) -> Counts {
        let question = &self.question;
        let count = |chunk, games: Range<u64>| match self.kernel {
            Kernel::Sliced(instructions) => {
                Sliced::new(question, self.seed, chunk).count(games, instructions)
            }
            Kernel::LastDoor => LastDoor::new(question).count(self.stream(chunk), games),
            Kernel::FewDoors => Plain::<Mask>::new(question).count(self.stream(chunk), games),
            Kernel::ManyDoors => Plain::<DoorSet>::new(question).count(self.stream(chunk), games),
        };
        chunks::play_in_parallel(games, self.chunk_size(), count, Add::add)
    }

    /// Hands over the very games that [`play`](Self::play) counts, in order, until `each` fails.
    pub(crate) fn list<E>(
        &self,
        games: Range<u64>,
        mut each: impl FnMut(Played) -> Result<(), E>,
    ) -> Result<(), E> {
        let question = &self.question;
        chunks::in_order(games, self.chunk_size()).try_for_each(|(chunk, games)| {
            let (chance, each) = (self.stream(chunk), &mut each);
            match self.kernel {
                Kernel::Sliced(_) => {
                    Sliced::new(question, self.seed, chunk).list(games).try_for_each(each)
                }
                Kernel::LastDoor => LastDoor::new(question).list(chance, games).try_for_each(each),
                Kernel::FewDoors => {
                    Plain::<Mask>::new(question).list(chance, games).try_for_each(each)
                }
                Kernel::ManyDoors => {
                    Plain::<DoorSet>::new(question).list(chance, games).try_for_each(each)
                }
            }
        })
    }

    /// A few milliseconds' worth at most. A range that starts within a chunk replays its beginning.
    pub(crate) fn chunk_size(&self) -> u64 {
        let rules = self.question.rules();
        let fewer = |count: u32| u64::from(count.min(rules.doors() - count));
        match self.kernel {
            Kernel::Sliced(_) => 1 << 23,
            Kernel::LastDoor => 1 << 18,
            Kernel::FewDoors | Kernel::ManyDoors => {
                (1u64 << 16).div_ceil(fewer(rules.cars()) + fewer(rules.opens()))
            }
        }
    }

    /// The instructions that the games are counted with.
    pub(crate) fn instructions(&self) -> Instructions {
        match self.kernel {
            Kernel::Sliced(instructions) => instructions,
            _ => Instructions::Portable,
        }
    }

    fn stream(&self, chunk: u64) -> Sfc64 {
        Sfc64::stream(self.seed, chunk)
    }
}

impl From<Score> for Counts {
    #[inline]
    fn from(score: Score) -> Self {
        Self {
            games: 1,
            offered: score.offered.into(),
            stay_wins: score.stay_won.into(),
            switch_wins: score.switch_won.into(),
        }
    }
}

impl Add for Counts {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            offered: self.offered + other.offered,
            stay_wins: self.stay_wins + other.stay_wins,
            switch_wins: self.switch_wins + other.switch_wins,
        }
    }
}
