//! The halving strategy, [bit-sliced](crate::sliced). Numbers are their binary digits, lowest first.

use crate::sliced::{self, Dice, Kernel, Lanes};

/// Enough for [`Strategy::MAX`](super::Strategy::MAX), and for as many tries as that can take.
const DIGITS: usize = 60;
/// The share of the secrets that may be drawn in vain.
const LOSS: f64 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Halving {
    max: u64,
}

impl Halving {
    pub fn new(max: u64) -> Self {
        Self { max }
    }

    /// The secret and the tries of each game.
    pub fn games(self, seed: u64, chunk: u64) -> impl Iterator<Item = (u64, u64)> {
        let play = move |dice: &mut Dice<u64>| {
            let mut secret = [0; DIGITS];
            (self.play(&mut secret, dice), secret)
        };
        sliced::games(seed, chunk, play, |(tallies, secret), bit| {
            let secret = secret.iter().rfold(0, |number, games| number << 1 | games >> bit & 1);
            let tries = tallies.iter().rposition(|games| games >> bit & 1 == 1);
            (secret, tries.expect("the game was dealt") as u64)
        })
    }

    /// Returns the games dealt, and then those that ended at the first try, the second and so on.
    #[inline(always)]
    fn play<L: Lanes>(self, secret: &mut [L; DIGITS], dice: &mut Dice<L>) -> [L; DIGITS + 1] {
        // The secret is from `low` up to but not including `end`.
        let digits = (self.max + 1).ilog2() as usize + 1;
        let mut numbers = [[dice.none; 3]; DIGITS];
        let (secret, numbers) = (&mut secret[..digits], &mut numbers[..digits]);
        dice.below(self.max + 1, LOSS, secret);
        for (place, [_low, end, _guess]) in numbers.iter_mut().enumerate() {
            *end = dice.all_if((self.max + 1) >> place & 1 == 1);
        }
        let (mut tallies, mut searching) = ([dice.none; DIGITS + 1], dice.dealt);
        tallies[0] = dice.dealt;
        for found in &mut tallies[1..=digits] {
            set_guess_to_middle(numbers, dice);
            let (mut too_low, mut wrong) = (dice.none, dice.none);
            for ([_, _, guess], secret) in numbers.iter().zip(&*secret) {
                let differs = guess.xor(*secret);
                (too_low, wrong) = (differs.choose(*secret, too_low), wrong.or(differs));
            }
            (*found, searching) = (searching.but_not(wrong), searching.and(wrong));
            let mut carry = dice.all;
            for [low, end, guess] in numbers.iter_mut() {
                (*low, *end) =
                    (too_low.choose(guess.xor(carry), *low), too_low.choose(*end, *guess));
                carry = carry.and(*guess);
            }
        }
        tallies
    }
}

/// Works out (low + end − 1) / 2, rounded down.
#[inline(always)]
fn set_guess_to_middle<L: Lanes>(numbers: &mut [[L; 3]], dice: &Dice<L>) {
    let (mut carry, mut borrow) = (dice.none, dice.all);
    for place in 0..numbers.len() {
        let [low, end, _] = numbers[place];
        let high = end.xor(borrow);
        borrow = borrow.and(high);
        let odd = low.xor(high);
        if place > 0 {
            numbers[place - 1][2] = odd.xor(carry);
        }
        carry = odd.choose(carry, low);
    }
    numbers[numbers.len() - 1][2] = carry;
}

impl Kernel<{ DIGITS + 1 }> for Halving {
    #[inline(always)]
    fn tallies<L: Lanes>(&self, dice: &mut Dice<L>) -> [L; DIGITS + 1] {
        self.play(&mut [dice.none; DIGITS], dice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Sfc64;
    use crate::guess::Strategy;

    #[test]
    fn takes_the_tries_of_the_plain_strategy() {
        for max in (0..20).chain([100, 127, 128, 1000, u32::MAX.into(), Strategy::MAX]) {
            for (secret, tries) in Halving::new(max).games(max, 0).take(300) {
                assert!(secret <= max);
                let plainly = Strategy::Halving.tries_to_find(secret, max, &mut Sfc64::new(0));
                assert_eq!(tries, plainly, "{secret} of {max}");
            }
        }
    }
}
