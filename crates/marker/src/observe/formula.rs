//! Finds how a program makes its secret out of a draw.
//!
//! To see by chance that an end of 1 to 100 never comes takes 1,200 draws. But the marker supplies the
//! seed and knows the usual generators, so a few secrets show the formula, and the formula names the
//! draws that should give each end. Playing those two confirms it.

use chacha20::ChaCha12Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use doorprize_rules::chance::Glibc;
use doorprize_runner::run::{entropy, seed};
use rand_mt::Mt;

use crate::thresholds::{
    DRAWS_SEARCHED_FOR_EACH_NUMBER, FEWEST_SECRETS, LIKELIEST_ANSWERS, MOST_DRAWS_SEARCHED,
    STRETCH, WIDEST_SPREAD_OF_ANY_RANGE, WIDEST_WITH_KNOWN_ENDS,
};
use crate::words::Range;

/// Enough for a few rejected numbers.
const NUMBERS: usize = 12;
/// `rand()` has 31 bits.
const WIDEST_FORMULA: u64 = 1 << 30;
/// The draws below this one may have been played already.
const FIRST_DRAW_SEARCHED: u32 = 10_000;

#[derive(Clone, Copy, Debug)]
enum Generator {
    Glibc(Seed),
    Minstd(Seed),
    Twister(Seed),
    Python,
    Java(Seed),
    Node,
    RustRand,
}

#[derive(Clone, Copy, Debug)]
enum Seed {
    /// The clock after this many answers.
    Seconds(u64),
    /// Half the seconds at the start, as some textbooks of C have it.
    HalfSeconds,
    Milliseconds(u64),
    Nanoseconds(u64),
    /// The nanoseconds, as Java's `new Random()` stirs them.
    Stirred(u64),
    Device,
}

/// How a random number becomes one of `count`.
#[derive(Clone, Copy, Debug)]
enum Reduction {
    Remainder,
    Scaled,
    Rounded,
    /// Its top bits, drawn again while they are too large.
    TopBits,
    /// Scaled, and drawn again in a zone that would be uneven.
    Zoned,
}

#[derive(Clone, Copy, Debug)]
pub struct Formula {
    generator: Generator,
    reduction: Reduction,
    /// The numbers drawn before the secret.
    skipped: usize,
    pub low: i64,
    pub high: i64,
}

/// A generator's first numbers, and how many bits each has.
struct Numbers([u32; NUMBERS], u32);

impl Generator {
    fn all(answers: usize) -> Vec<Self> {
        let mut all = vec![Self::Python, Self::Node, Self::RustRand];
        for seed in (0..=answers as u64).map(Seed::Seconds).chain([Seed::Device, Seed::HalfSeconds])
        {
            all.extend([Self::Glibc(seed), Self::Minstd(seed), Self::Twister(seed)]);
        }
        for answers in 0..=answers as u64 {
            all.extend([Seed::Stirred(answers), Seed::Milliseconds(answers)].map(Self::Java));
            all.extend([Self::Twister, Self::Minstd].map(|it| it(Seed::Nanoseconds(answers))));
        }
        all
    }

    fn numbers(self, draw: u32) -> Numbers {
        let word = |place: usize| entropy::word(seed(draw).into(), place as u64 + 1);
        let bytes =
            |from: usize| u32::from_le_bytes(std::array::from_fn(|at| word(4 * from + at) as u8));
        let value = |source| {
            let clock = |answers| entropy::nanoseconds(seed(draw).into(), answers) as u64;
            match source {
                Seed::Seconds(answers) => clock(answers) / 1_000_000_000,
                Seed::HalfSeconds => clock(0) / 1_000_000_000 / 2,
                Seed::Milliseconds(answers) => clock(answers) / 1_000_000,
                Seed::Nanoseconds(answers) => clock(answers) & u64::from(u32::MAX),
                Seed::Stirred(answers) => {
                    clock(answers)
                        ^ 8_682_522_807_148_012_u64.wrapping_mul(1_181_783_497_276_652_981)
                }
                Seed::Device => word(0) & u64::from(u32::MAX),
            }
        };
        fn take(bits: u32, mut next: impl FnMut() -> u32) -> Numbers {
            Numbers(std::array::from_fn(|_| next()), bits)
        }
        match self {
            Self::Glibc(source) => {
                let mut rand = Glibc::new(value(source) as u32);
                take(31, || rand.rand())
            }
            Self::Minstd(source) => {
                let mut state = value(source);
                take(31, || {
                    state = state * 16_807 % 0x7fff_ffff;
                    state as u32
                })
            }
            Self::Twister(source) => {
                let mut twister = Mt::new(value(source) as u32);
                take(32, || twister.next_u32())
            }
            Self::Python => {
                let mut twister = Mt::new_with_key(Vec::from_iter((0..624).map(bytes)));
                take(32, || twister.next_u32())
            }
            Self::Java(source) => {
                let mut state = value(source) ^ 0x5_deec_e66d;
                take(31, || {
                    state = state.wrapping_mul(0x5_deec_e66d).wrapping_add(11) & ((1 << 48) - 1);
                    (state >> 17) as u32
                })
            }
            Self::Node => Numbers(std::array::from_fn(|at| (word(at) >> 32) as u32), 32),
            Self::RustRand => {
                let mut stream = ChaCha12Rng::from_seed(std::array::from_fn(|at| word(at) as u8));
                take(32, || stream.next_u32())
            }
        }
    }
}

impl Reduction {
    const ALL: [Self; 5] =
        [Self::Remainder, Self::Scaled, Self::Rounded, Self::TopBits, Self::Zoned];

    fn apply(self, Numbers(numbers, bits): &Numbers, skipped: usize, count: u64) -> Option<i64> {
        let mut numbers = numbers[skipped..].iter().map(|&number| u64::from(number));
        let value = match self {
            Self::Remainder => numbers.next()? % count,
            Self::Scaled => (numbers.next()? * count) >> bits,
            Self::Rounded => (numbers.next()? * (count - 1) + (1 << (bits - 1))) >> bits,
            Self::TopBits => {
                let shift = bits.checked_sub(count.ilog2() + 1)?;
                numbers.map(|number| number >> shift).find(|&top| top < count)?
            }
            Self::Zoned => {
                let zone = count << (count as u32).leading_zeros();
                numbers.map(|number| number * count).find(|wide| wide & 0xffff_ffff < zone)? >> 32
            }
        };
        Some(value as i64)
    }
}

impl Formula {
    /// Those that give all of these secrets, by draw, which were made within so many answers.
    fn fitting(secrets: &[(u32, i64)], answers: usize) -> Vec<Self> {
        let values = || secrets.iter().map(|(_, secret)| *secret);
        let spread =
            values().max().unwrap_or(0).saturating_sub(values().min().unwrap_or(0)) as u64 + 1;
        if secrets.len() < FEWEST_SECRETS || !(2..WIDEST_FORMULA).contains(&spread) {
            return Vec::new();
        }
        let counts = match spread {
            // A few secrets may cover only a part of their range.
            ..=WIDEST_SPREAD_OF_ANY_RANGE => Vec::from_iter(spread..STRETCH * (spread + 1)),
            // A wider range is a round number, give or take one.
            _ => (3..10)
                .flat_map(|power| (1..10).map(move |it| it * 10_u64.pow(power)))
                .flat_map(|it| it - 1..=it + 1)
                .filter(|&it| it >> 32 == 0)
                .collect(),
        };
        let mut found = Vec::new();
        for generator in Generator::all(answers) {
            let numbers = Vec::from_iter(secrets.iter().map(|(draw, _)| generator.numbers(*draw)));
            for (reduction, skipped) in
                Reduction::ALL.into_iter().flat_map(|it| (0..3).map(move |skipped| (it, skipped)))
            {
                for &count in &counts {
                    let offset = |(numbers, secret)| {
                        Some(secret - reduction.apply(numbers, skipped, count)?)
                    };
                    let mut offsets = numbers.iter().zip(values()).map(offset);
                    if let Some(Some(low)) =
                        offsets.next().filter(|first| offsets.all(|it| it == *first))
                    {
                        found.push(Self {
                            generator,
                            reduction,
                            skipped,
                            low,
                            high: low + count as i64 - 1,
                        });
                    }
                }
            }
            if !found.is_empty() {
                break;
            }
        }
        found
    }

    /// A formula that gives these secrets, and that `foretells` those of its two extreme draws. Where
    /// the secrets leave a choice, the promised range comes first.
    pub fn find(
        secrets: &[(u32, i64)],
        answers: usize,
        promised: &[Range],
        mut foretells: impl FnMut(u32, i64) -> bool,
    ) -> Option<Self> {
        let mut fitting = Self::fitting(secrets, answers);
        let mut draws = Draws { generator: fitting.first()?.generator, known: Vec::new() };
        let mut holds = |formula: &Self| {
            formula
                .extremes(&mut draws)
                .map(|ends| ends.into_iter().rev().all(|(draw, secret)| foretells(draw, secret)))
        };
        fitting.sort_by_key(|it| !promised.contains(&Range { low: it.low, high: it.high }));
        let (by_bits, others): (Vec<_>, Vec<_>) =
            fitting.into_iter().partition(|it| matches!(it.reduction, Reduction::TopBits));
        if let Some(formula) =
            others.into_iter().take(LIKELIEST_ANSWERS).find(|it| holds(it).unwrap_or(true))
        {
            return Some(formula);
        }
        // Top bits fit every range from the largest secret on, and foretell the end of each that is too
        // short. So the true one is the longest that holds.
        let first = *by_bits.first()?;
        let (mut reached, mut beyond) =
            (None, first.low + (2 << (first.high - first.low + 1).ilog2()) - 1);
        let (mut least, mut next) = (secrets.iter().map(|(_, secret)| *secret).max()?, first.high);
        while least < beyond {
            let formula = Self { high: next, ..first };
            match holds(&formula) {
                None => {
                    return promised
                        .contains(&Range { low: first.low, high: first.high })
                        .then_some(first);
                }
                Some(true) => (reached, least) = (Some(formula), next + 1),
                Some(false) => beyond = next,
            }
            next = if next == first.high && least == next + 1 {
                least
            } else {
                least.midpoint(beyond - 1)
            };
        }
        reached
    }

    /// The draws with the least and the greatest secret, and those secrets. `None` if the range is so
    /// wide that there are no such draws among those searched.
    fn extremes(&self, draws: &mut Draws) -> Option<[(u32, i64); 2]> {
        let mut with = |secret| self.first_draw(draws, |[first, _]| first == secret);
        Some([with(self.low)?, with(self.high)?])
    }

    /// A draw on which the second game happens to have the secret of the first, and that secret.
    pub fn repetition(&self) -> Option<(u32, i64)> {
        let mut draws = Draws { generator: self.generator, known: Vec::new() };
        self.first_draw(&mut draws, |[first, second]| {
            first == second && self.low < first && first < self.high
        })
    }

    /// The first draw whose first two secrets are the wanted ones, and its first secret.
    fn first_draw(
        &self,
        draws: &mut Draws,
        is_wanted: impl Fn([i64; 2]) -> bool,
    ) -> Option<(u32, i64)> {
        let count =
            Some((self.high - self.low + 1) as u64).filter(|it| *it < WIDEST_WITH_KNOWN_ENDS)?;
        // A number that is drawn again for this range might not be for the true one.
        let widest = match self.reduction {
            Reduction::TopBits => (2 << count.ilog2()) - 1,
            _ => count,
        };
        let secret = |numbers: &Numbers, game: usize| {
            Some(self.low + self.reduction.apply(numbers, self.skipped + game, widest)?)
        };
        let searched = MOST_DRAWS_SEARCHED.min(DRAWS_SEARCHED_FOR_EACH_NUMBER * count as usize);
        (0..searched).find_map(|at| {
            let numbers = draws.numbers(at);
            let secrets = [secret(numbers, 0)?, secret(numbers, 1)?];
            is_wanted(secrets).then_some((FIRST_DRAW_SEARCHED + at as u32, secrets[0]))
        })
    }
}

/// A cast such as `(int) (Math.random() * 200 - 100)` makes each negative secret one larger than a
/// formula gives. Returns the range of such secrets.
pub fn range_if_cut_towards_zero(
    secrets: &[(u32, i64)],
    answers: usize,
    mut foretells: impl FnMut(u32, i64) -> bool,
) -> Option<Range> {
    let cut = |number: i64| number + i64::from(number < 0);
    let nonzero = secrets.iter().filter(|(_, secret)| *secret != 0);
    let uncut =
        Vec::from_iter(nonzero.map(|&(draw, secret)| (draw, secret - i64::from(secret < 0))));
    uncut.iter().find(|(_, number)| *number < 0)?;
    let formula = Formula::find(&uncut, answers, &[], |draw, number| foretells(draw, cut(number)))?;
    Some(Range { low: cut(formula.low), high: cut(formula.high) })
}

/// One generator's numbers on the draws that are searched, worked out once.
struct Draws {
    generator: Generator,
    known: Vec<Numbers>,
}

impl Draws {
    fn numbers(&mut self, at: usize) -> &Numbers {
        while self.known.len() <= at {
            self.known.push(self.generator.numbers(FIRST_DRAW_SEARCHED + self.known.len() as u32));
        }
        &self.known[at]
    }
}
