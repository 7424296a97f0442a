//! The statistics behind the rules about chance.

use statrs::distribution::{ChiSquared, ContinuousCDF};
use statrs::function::factorial::ln_factorial;

/// The chance that one statistical test fails a correct program. No game has more than five tests.
pub const FALSE_ALARM: f64 = 1e-5;
/// Counts that are less likely than this are worth a larger sample.
pub const SUSPICIOUS: f64 = 0.05;
/// The chance that a door with half of the prizes, or with a sixth, passes.
const MISSED: f64 = 0.02;
/// Those two, as multiples of a fair door's share.
const UNFAIR: [f64; 2] = [1.5, 0.5];

/// The chance that equally likely outcomes give counts at least this uneven, by Pearson's test.
pub fn evenness(counts: &[usize]) -> f64 {
    let expected = counts.iter().sum::<usize>() as f64 / counts.len() as f64;
    let statistic: f64 =
        counts.iter().map(|&count| (count as f64 - expected).powi(2) / expected).sum();
    match ChiSquared::new(counts.len() as f64 - 1.0) {
        Ok(distribution) if statistic > 0.0 => distribution.sf(statistic),
        _ => 1.0,
    }
}

/// How many draws it takes before missing any of `watched` outcomes, out of `outcomes`, is a fault.
pub fn draws_to_see(watched: u32, outcomes: u32) -> usize {
    ((FALSE_ALARM / f64::from(watched)).ln() / (1.0 - 1.0 / f64::from(outcomes)).ln()).ceil()
        as usize
}

/// Whether outcomes are equally likely, as soon as the counts decide it.
///
/// They are not once the counts are `1 / FALSE_ALARM` times likelier under unknown chances than under
/// equal ones. By Ville's inequality equal chances get there that seldom, however often one looks.
pub fn is_even(counts: &[usize]) -> Option<bool> {
    let (total, outcomes) = (counts.iter().sum::<usize>() as u64, counts.len() as u64);
    let under_unknown = counts.iter().map(|&count| ln_factorial(count as u64)).sum::<f64>()
        + ln_factorial(outcomes - 1)
        - ln_factorial(total + outcomes - 1);
    let fair = 1.0 / outcomes as f64;
    if under_unknown - total as f64 * fair.ln() > -FALSE_ALARM.ln() {
        return Some(false);
    }
    let is_ruled_out = |count: usize, share: f64| {
        let (hits, misses) = (count as f64, total as f64 - count as f64);
        hits * (share / fair).ln() + misses * ((1.0 - share) / (1.0 - fair)).ln() < MISSED.ln()
    };
    let shares = UNFAIR.map(|times| times * fair);
    counts.iter().all(|&count| shares.iter().all(|&it| is_ruled_out(count, it))).then_some(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sample_sizes() {
        assert_eq!((draws_to_see(5, 5), draws_to_see(2, 11)), (59, 129));
    }

    /// The exact chance that three doors are ever called uneven, when looked at after every draw.
    fn chance_of_rejection(chances: [f64; 3], draws: usize) -> f64 {
        let (mut open, mut rejected) = (std::collections::BTreeMap::from([([0; 3], 1.0)]), 0.0);
        for _ in 0..draws {
            for (counts, chance) in std::mem::take(&mut open) {
                for door in 0..3 {
                    let mut counts = counts;
                    counts[door] += 1;
                    *open.entry(counts).or_default() += chance * chances[door];
                }
            }
            open.retain(|counts, chance| {
                let verdict = is_even(counts);
                rejected += if verdict == Some(false) { *chance } else { 0.0 };
                verdict.is_none() && *chance > 1e-11
            });
        }
        rejected
    }

    #[test]
    fn three_fair_doors_are_rarely_rejected_and_unfair_ones_mostly() {
        let fair = chance_of_rejection([1.0 / 3.0; 3], 120);
        assert!(fair > 0.0 && fair < FALSE_ALARM, "{fair}");
        assert!(chance_of_rejection([0.5, 0.5, 0.0], 60) > 0.999);
    }

    #[test]
    fn counts_are_even_only_once_an_unfair_door_is_unlikely() {
        // Equal counts are likelier from fair doors than from a door with half of the prizes, by this ratio.
        let ratio = |each: i32| (UNFAIR[0] * 0.75 * 0.75_f64).powi(each);
        let enough = (1..).find(|&each| ratio(each) < MISSED).unwrap() as usize;
        assert_eq!((is_even(&[enough - 1; 3]), is_even(&[enough; 3])), (None, Some(true)));
    }

    #[test]
    fn a_small_lead_is_not_suspicious() {
        assert!(evenness(&[36, 32, 32]) > SUSPICIOUS && evenness(&[50, 25, 25]) < SUSPICIOUS);
    }
}
