use doorprize_rules::guess::Level;
use statrs::distribution::{Binomial, DiscreteCDF};

use super::*;
use crate::observe::statistics::{FALSE_ALARM, draws_to_see, is_even};

const DOOR: f64 = 1.0 / USUAL_DOORS as f64;

/// The chance that something happens every one of so many times.
fn always(chance: f64, times: impl TryInto<i32>) -> f64 {
    chance.powi(times.try_into().ok().unwrap())
}

#[test]
fn a_number_seldom_fits_by_chance() {
    assert!(always(0.1, TELLING_DRAWS) < 1.01 / 10_000.0);
    assert!(always(DOOR, CONFIRMATIONS) < 1.0 / 170_000.0);
    assert!(always(0.1, FEWEST_SECRETS - 1) < 1.01 / 100_000.0);
    assert!(always(5.0 / 9.0, ROUNDS_TO_SEE_A_MOVE) < 1.0 / 45e6);
}

#[test]
fn what_is_drawn_seldom_stays_the_same() {
    assert!(always(DOOR, TICKS) < 2.0 * FALSE_ALARM);
    assert!(always(DOOR, DRAWS_TO_SEE_A_CHANGE - 1) < FALSE_ALARM);
    assert!(always(0.5, DRAWS_IF_ALIKE - 1) < FALSE_ALARM);
    assert!(always(0.1, SURVEYED_DRAWS - 1) < 1.01 / 100.0);
    assert!(always(DOOR, TRIAL_DRAWS - 1) < 1.01 / 27.0);
    assert!(always(DOOR, FIRST_DRAWS - 1) < 1.0 / 100.0);
}

#[test]
fn a_fault_that_comes_at_times_is_met() {
    assert!(always(2.0 / 3.0, SOLVED_DRAWS) < 1.0 / 50.0);
    assert!(always(13.0 / 14.0, GAMES_OF_TWO) < 1.0 / 7000.0);
    assert!(always(0.5, TIMES_EACH_PRIZE) <= 1.0 / 16.0);
    assert!(always(1.0 - 1.0 / 101.0, SAMPLES_FOR_EACH_NUMBER * 101) < 1.0 / 20.0);
    assert!(always(24.0 / 25.0, WINS_TO_SEE_ALL) < FALSE_ALARM);
    let turns = Binomial::new(DOOR, MOST_FULL_DRAWS.into()).unwrap();
    assert!(turns.cdf(TIMES_EACH_PRIZE as u64 - 1) < 1.0 / 20.0);
}

#[test]
fn the_draws_at_the_ends_of_a_range_are_found() {
    let (secrets, part) = (f64::from(SOLVED_DRAWS), 1.0 / STRETCH as f64);
    assert!(secrets * always(part, SOLVED_DRAWS - 1) < 1.0 / 1000.0);
    assert!(always(0.99, DRAWS_SEARCHED_FOR_EACH_NUMBER * 100) < 1e-6);
    assert!(always(1.0 - 1.0 / WIDEST_WITH_KNOWN_ENDS as f64, MOST_DRAWS_SEARCHED) < 1.0 / 50.0);
    assert!((1500..=1600).contains(&draws_to_see(2, WIDEST_SAMPLED as u32)));
}

#[test]
fn the_sample_of_prizes_shows_an_unfair_door() {
    let all = MOST_PRIZES_SAMPLED;
    assert_eq!(is_even(&[all / 2, all / 4, all / 4]), Some(false));
    assert_eq!(all / MOST_DOORS_COUNTED_SINGLY, 100);
}

/// These follow from other counts, and must keep up with them.
#[test]
fn there_are_enough_games_for_what_is_counted_in_them() {
    let needed = [
        (REPEATS - 1, TELLING_DRAWS),
        (FIRST_SAMPLED_DRAW as usize, MOST_FULL_DRAWS.max(DRAWS_IF_ALIKE) as usize),
        (FEWEST_FINISHED_GAMES, FEWEST_REPEATS * Level::ALL.len()),
        (FEWEST_GAMES_READ, USUAL_DOORS),
        (LONG_RUN, 8 * 2 * USUAL_DOORS),
        (ROUNDS_WITH_MANY_DOORS, 5 * 12),
    ];
    for (at, (count, least)) in needed.into_iter().enumerate() {
        assert!(count >= least, "row {at}");
    }
}
