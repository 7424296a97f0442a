//! The statistics behind the rules about chance.

use statrs::distribution::{ChiSquared, ContinuousCDF};

/// The chance that one statistical test fails a correct program. No game has more than five tests.
pub const FALSE_ALARM: f64 = 1e-5;
/// Counts that are less likely than this are worth a larger sample.
pub const SUSPICIOUS: f64 = 0.2;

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

#[cfg(test)]
mod tests {
    use super::*;
    use statrs::function::factorial::ln_factorial;

    #[test]
    fn sample_sizes() {
        assert_eq!((draws_to_see(5, 5), draws_to_see(2, 11)), (59, 129));
    }

    /// Pearson's test is an approximation, so this adds up the exact chance of every rejected count.
    #[test]
    fn three_fair_doors_are_rarely_rejected() {
        let (draws, mut rejected) = (300, 0.0);
        for (a, b) in (0..=draws).flat_map(|a| (0..=draws - a).map(move |b| (a, b))) {
            let counts = [a, b, draws - a - b];
            if evenness(&counts) < FALSE_ALARM {
                let ways = ln_factorial(draws as u64)
                    - counts.iter().map(|&count| ln_factorial(count as u64)).sum::<f64>();
                rejected += (ways - draws as f64 * 3f64.ln()).exp();
            }
        }
        assert!((FALSE_ALARM / 2.0..FALSE_ALARM * 1.5).contains(&rejected), "{rejected}");
    }
}
