//! Guesses at every distance from the secret, and numbers of every length. A chain of `if`s with a
//! gap in it goes wrong at just one distance, and a comparison of texts only where lengths differ.

use std::collections::BTreeSet;

use doorprize_runner::run::Purpose::Evidence;

use super::player::Game;
use super::reading::due;
use super::solver::Solver;
use super::trials::{FirstMiss, Solved};
use crate::thresholds::{FAR_OUTSIDE, FARTHEST_DISTANCE, MOST_RUNS_A_DRAW, TELLING_DRAWS};
use crate::words::Range;

/// One first guess for each kind of reply that a guess below or above the secret can get.
/// `safe_misses` is the number of wrong guesses that a game was seen to outlast.
pub fn observe(solver: &Solver, solved: &[Solved], safe_misses: usize) -> Vec<FirstMiss> {
    // The lowest secret leaves most room above it, and the highest below.
    let extremes =
        [solved.iter().min_by_key(|it| it.secret), solved.iter().max_by_key(|it| it.secret)];
    let mut extremes = Vec::from_iter(extremes.into_iter().flatten());
    extremes.dedup_by_key(|it| it.secret);
    let mut kinds = BTreeSet::new();
    let mut examples = Vec::new();
    for solved in extremes {
        let guesses = guesses(solver, solved.secret, safe_misses * MOST_RUNS_A_DRAW);
        let games = solver.player.runner.each(guesses.chunks(safe_misses), |guesses| {
            solver.player.play(solved.draw(), Evidence, guesses)
        });
        let turns = games.iter().flat_map(|game| &game.turns);
        let new =
            turns.filter(|turn| kinds.insert((turn.shape(), due(turn.guess, solved.secret) as u8)));
        examples.extend(new.map(|turn| (solved, turn.guess)));
    }
    // A reply is blamed on its guess only if it also comes with nothing before it.
    examples.truncate(MOST_RUNS_A_DRAW);
    solver.player.runner.each(examples, |&(solved, guess)| FirstMiss {
        secret: solved.secret,
        game: solver.player.play(solved.draw(), Evidence, &[guess]),
    })
}

/// Wrong guesses at an end of the announced range that get just what a number far outside it gets, on
/// every draw, though their neighbour inside does not.
pub fn refused_ends(solver: &Solver, solved: &[Solved]) -> Vec<Game> {
    let refusal = |(end, outwards): (i64, i64)| {
        let distant = solved.iter().filter(|it| it.secret.abs_diff(end) > 1).take(TELLING_DRAWS);
        let refused = distant.map(|solved| {
            let game = solver.first_guess(solved.draw(), end);
            let is_alike = |guess| {
                solver.first_guess(solved.draw(), guess).last().shape() == game.last().shape()
            };
            let is_refused = !is_alike(end - outwards) && is_alike(end + outwards * FAR_OUTSIDE);
            is_refused.then_some(game)
        });
        Option::<Vec<_>>::from_iter(refused).filter(|it| it.len() == TELLING_DRAWS)?.pop()
    };
    let ends = solver.announced.into_iter().flat_map(|it| [(it.low, -1), (it.high, 1)]);
    ends.filter(|(end, _)| solver.takes(*end)).filter_map(refusal).collect()
}

/// At most so many wrong guesses, closing in, so that none is already ruled out.
fn guesses(solver: &Solver, secret: i64, most: usize) -> Vec<i64> {
    // The ends of a range that is not announced are only a guess of the marker's.
    let margin = if solver.announced == Some(solver.bounds) { 0 } else { 1 };
    let Range { low, high } = solver.bounds;
    let (low, high) = (low + margin, high - margin);
    let of_each_length = [low, high, 9, 10, 99, 100, 999, 1000];
    let by_distance =
        (1..=FARTHEST_DISTANCE).flat_map(|distance| [secret - distance, secret + distance]);
    let mut seen = BTreeSet::from([secret]);
    let is_new =
        |guess: &i64| solver.takes(*guess) && (low..=high).contains(guess) && seen.insert(*guess);
    let mut guesses =
        Vec::from_iter(of_each_length.into_iter().chain(by_distance).filter(is_new).take(most));
    guesses.sort_by_key(|guess| std::cmp::Reverse(guess.abs_diff(secret)));
    guesses
}
