//! Which numbers can be the secret.

use doorprize_runner::run::Purpose;
use doorprize_runner::transcript::Transcript;

use super::announced;
use super::player::{Game, Player, Shape};
use super::reading::Event;
use super::solver::Solver;
use super::trials::Solved;
use crate::observe::formula::{self, Formula};
use crate::observe::statistics::draws_to_see;
use crate::thresholds::{
    FIRST_SAMPLED_DRAW, SAMPLES_FOR_EACH_NUMBER, SMALLEST_TOP, WIDEST_SAMPLED,
};
use crate::words::prompt::offers;
use crate::words::range::Announcement;
use crate::words::{Meaning, Range};

/// Sampling is looked at after each batch of draws, and stops as soon as it has decided.
const BATCH: u32 = 32;

#[derive(Default)]
pub struct Spread {
    /// The ranges that the program may have announced.
    pub announced: Vec<Announcement>,
    /// The numbers of the opening that change the secret.
    pub typed: Vec<i64>,
    /// Where in the opening they stand.
    pub typed_at: Vec<usize>,
    /// It asks for the largest number, and not just for a size.
    pub asks_for_the_top: bool,
    /// The range by a formula that foretold the secrets of its two extreme draws.
    pub by_formula: Option<Range>,
    pub formula: Option<Formula>,
    /// Secrets, each with a game that shows it.
    pub seen: Vec<(i64, Game)>,
    /// Games in which the lowest number was too high, or the highest too low.
    pub beyond: Vec<Game>,
    /// How many draws were tried on both ends, if there is no formula.
    pub sampled: usize,
    /// Runs that went wrong on a draw whose secret should be an end of the range.
    pub troubled: Vec<Transcript>,
}

impl Spread {
    /// The range that it announced or asked for. After one number, it may start at 0 or at 1.
    pub fn promised(&self) -> Vec<Range> {
        match self.typed[..] {
            _ if !self.announced.is_empty() => {
                self.announced.iter().flat_map(|it| it.readings.clone()).collect()
            }
            [low, high] | [high, low] if low < high => vec![Range { low, high }],
            [high] if high >= SMALLEST_TOP => {
                let as_a_count = (!self.asks_for_the_top).then_some((0, high - 1));
                let all = [(1, high), (0, high)].into_iter().chain(as_a_count);
                all.map(|(low, high)| Range { low, high }).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn has_seen(&self, secret: i64) -> bool {
        self.seen.iter().any(|(seen, _)| *seen == secret)
    }
}

pub fn observe(solver: &Solver, all: &[Solved]) -> Spread {
    let player = &solver.player;
    let announced_in =
        |solved: &Solved| announced::ranges(&solved.hit, &player.opening, player.words);
    let mut announced = announced_in(&all[0]);
    // A range that is itself drawn promises nothing about other draws.
    announced.retain(|first| {
        all.iter().all(|it| announced_in(it).iter().any(|it| it.readings == first.readings))
    });
    let (typed_at, typed) = typed_ends(solver, all).into_iter().unzip();
    let mut spread = Spread {
        announced,
        typed,
        typed_at,
        asks_for_the_top: player.words.has(Meaning::Highest, &all[0].hit.greeting()),
        seen: all.iter().map(|it| (it.secret, it.hit.clone())).collect(),
        ..Spread::default()
    };
    let secrets = Vec::from_iter(all.iter().map(|it| (it.draw(), it.secret)));
    let promised = spread.promised();
    let mut foretells = |draw, secret| {
        let is_valid = promised.iter().any(|it| it.contains(secret)) && solver.takes(secret);
        if is_valid && !solver.first_guess(draw, secret).run.is_sound() {
            spread.troubled.push(solver.player.play(draw, Purpose::Evidence, &[secret]).run);
        }
        let Some((secret, game)) = confirm(solver, draw, secret) else { return false };
        match secret {
            Some(secret) => spread.seen.push((secret, game)),
            None => spread.beyond.push(game),
        }
        true
    };
    let answers = all[0].hit.start;
    let formula = Formula::find(&secrets, answers, &promised, &mut foretells);
    let by_formula = formula.map(|it| Range { low: it.low, high: it.high });
    if let Some(range) =
        by_formula.or_else(|| formula::range_if_cut_towards_zero(&secrets, answers, foretells))
    {
        return Spread { by_formula: Some(range), formula, ..spread };
    }
    let varies = secrets.iter().any(|(_, secret)| *secret != secrets[0].1);
    let is_worth_a_wait = |it: &&Range| varies && it.high.saturating_sub(it.low) < WIDEST_SAMPLED;
    for (at, range) in promised.iter().filter(is_worth_a_wait).enumerate() {
        // "Between 1 and 100" may leave out both ends, and then 2 and 99 must come up.
        let is_still_fair = spread.beyond.is_empty()
            && spread.seen.iter().all(|(secret, _)| range.contains(*secret))
            && !promised.iter().any(|it| spread.has_seen(it.low) && spread.has_seen(it.high));
        if at == 0 || is_still_fair {
            spread.sampled = 0;
            sample(solver, *range, &all[0].hit.last().shape(), &mut spread);
        }
    }
    spread
}

/// Plays a foretold secret. Where the program refuses such a guess, the hint at the range's end has
/// to do, and the secret is `None`.
fn confirm(solver: &Solver, draw: u32, secret: i64) -> Option<(Option<i64>, Game)> {
    if let Some(game) = solver.wins_at_once(draw, secret) {
        return Some((Some(secret), game));
    }
    let Range { low, high } = solver.bounds;
    let play = |guess| {
        let game = solver.player.play(draw, Purpose::Probe, &[guess]);
        (solver.reading.outcome(&game), game)
    };
    if (low..=high).contains(&secret) {
        // A win can have words that the first few did not.
        let (event, game) = play(secret);
        let is_amid = [(secret - 1, Event::TOO_HIGH), (secret + 1, Event::TOO_LOW)]
            .iter()
            .all(|(guess, wrong)| play(*guess).0 != *wrong);
        return (event == Event::Unknown && is_amid).then_some((Some(secret), game));
    }
    let (end, due) = if secret < low { (low, Event::TOO_HIGH) } else { (high, Event::TOO_LOW) };
    let ((event, game), is_refused) =
        (play(end), !matches!(play(secret).0, Event::TOO_LOW | Event::TOO_HIGH));
    (event == due && is_refused).then_some((None, game))
}

/// Guesses each end on draw after draw, until both have won and a secret beyond them would have shown.
fn sample(solver: &Solver, range: Range, a_win: &Shape, spread: &mut Spread) {
    let width = (range.high - range.low + 1) as usize;
    let is_decided = |spread: &Spread| {
        let has_both = spread.has_seen(range.low) && spread.has_seen(range.high);
        !spread.beyond.is_empty() || has_both && spread.sampled >= SAMPLES_FOR_EACH_NUMBER * width
    };
    while !is_decided(spread)
        && spread.sampled < draws_to_see(2, width as u32)
        && !solver.player.runner.is_spent()
    {
        let from = FIRST_SAMPLED_DRAW + spread.sampled as u32;
        let plans = (from..from + BATCH).flat_map(|draw| [(draw, range.low), (draw, range.high)]);
        for game in solver
            .player
            .runner
            .each(plans, |&(draw, end)| solver.player.play(draw, Purpose::Probe, &[end]))
        {
            let end = game.last().guess;
            match solver.reading.outcome(&game) {
                // A win may be silent, or have a hint with it.
                _ if game.last().shape() == *a_win => spread.seen.push((end, game)),
                Event::TOO_HIGH if end == range.low => spread.beyond.push(game),
                Event::TOO_LOW if end == range.high => spread.beyond.push(game),
                Event::WIN => spread.seen.push((end, game)),

                Event::Unknown if solver.reading.shares_with_a_win(&game.last().reply) => {
                    spread.seen.push((end, game))
                }
                _ => {}
            }
        }
        spread.sampled += BATCH as usize;
    }
}

/// A number before the game is an end of the range if another one gives other secrets.
fn typed_ends(solver: &Solver, all: &[Solved]) -> Vec<(usize, i64)> {
    let (opening, screens) = (&solver.player.opening, &all[0].hit.screens);
    let moves_the_secret = |at: usize| {
        let typed: i64 = opening.0[at].parse().ok().filter(|it| *it >= 0)?;
        let offered = offers(&screens[at], solver.player.words);
        let mut player = Player { between: None, ..solver.player.clone() };
        // A low end is raised and a high one lowered, so that a range stays a range.
        player.opening.0[at] =
            (if typed < SMALLEST_TOP { typed + 7 } else { typed / 3 }).to_string();
        let no_longer_wins = |solved: &Solved| {
            let game = player.play(solved.draw(), Purpose::Probe, &[solved.secret]);
            solver.reading.outcome(&game).is_a_miss()
        };
        let is_a_key = offered.iter().any(|it| it.answer == opening.0[at]);
        (!is_a_key && all.iter().any(no_longer_wins)).then_some((at, typed))
    };
    (0..opening.0.len()).filter_map(moves_the_secret).collect()
}
