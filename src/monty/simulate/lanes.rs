//! What the bit-sliced kernel needs from a processor, and the portable form of it.

use crate::chance::sfc64::Words;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
}

impl Instructions {
    /// Slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V4::try_new().map(Self::Avx512),
        ];
        sets.into_iter().flatten()
    }

    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }
}

/// `WIDTH` words side by side, worked on at once.
pub(super) trait Lanes: Words {
    const WIDTH: usize;
    /// How many results of [`count_ones`](Self::count_ones) can be added before [`sum`](Self::sum).
    const COUNTS_PER_SUM: u64;
    /// Proof that the processor has the instructions.
    type Processor: Copy;

    /// Fills each lane with `word(lane)`.
    fn load(processor: Self::Processor, word: impl Fn(usize) -> u64) -> Self;
    fn lane(self, lane: usize) -> u64;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// The bits of `self` that are not in `other`.
    fn but_not(self, other: Self) -> Self;
    /// Partial counts of the set bits, in a form that [`plus`](Words::plus) can add.
    fn count_ones(self) -> Self;
    /// The total of such counts.
    fn sum(self) -> u64;
}

impl Lanes for u64 {
    const WIDTH: usize = 1;
    const COUNTS_PER_SUM: u64 = u32::MAX as u64;
    type Processor = ();

    #[inline(always)]
    fn load((): (), word: impl Fn(usize) -> u64) -> Self {
        word(0)
    }
    #[inline(always)]
    fn lane(self, _: usize) -> u64 {
        self
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }
    #[inline(always)]
    fn but_not(self, other: Self) -> Self {
        self & !other
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        u64::count_ones(self).into()
    }
    #[inline(always)]
    fn sum(self) -> u64 {
        self
    }
}
