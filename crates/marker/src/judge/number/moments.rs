//! The moments at which a guessing game prints numbers, each with what was true then.

use crate::judge::numbers::{Moment, Quantity, Rounds};
use crate::observe::number::{Game, Level, Series};
use crate::template::{Template, templates};

const ORDINALS: [&str; 4] = ["first", "second", "third", "fourth"];

/// A reply without the lines that only greet the next game, or show a menu again.
fn own_lines(level: &Level, reply: &str) -> String {
    let greeting = templates(&level.solved[0].hit.greeting());
    let is_own = |line: &&str| {
        let template = Template::of(line);
        !template.has_letters() || !greeting.contains(&template)
    };
    Vec::from_iter(reply.lines().filter(is_own)).join("\n")
}

/// What is true after games that were won with these tries.
fn totals(tries: &[usize]) -> Vec<(Quantity, f64)> {
    let (games, all) = (tries.len() as f64, tries.iter().sum::<usize>() as f64);
    vec![
        (Quantity::AllTries, all),
        (Quantity::Best, tries.iter().copied().min().unwrap_or(0) as f64),
        (Quantity::Average, all / games),
        (Quantity::Count(Rounds::ALL), games),
        (Quantity::NextRound, games + 1.0),
    ]
}

fn guesses(count: usize) -> String {
    if count == 1 { "1 guess".into() } else { format!("{count} guesses") }
}

fn listed(tries: &[usize]) -> String {
    let (last, others) = tries.split_last().unwrap_or((&0, &[]));
    if others.is_empty() {
        return format!("The only game took {}", guesses(*last));
    }
    format!(
        "The {} games took {} and {last} guesses",
        tries.len(),
        Vec::from_iter(others.iter().map(usize::to_string)).join(", ")
    )
}

/// The win of a game, after games that took `earlier` tries.
fn win(level: &Level, secret: i64, game: &Game, earlier: &[usize]) -> Moment {
    let tries = game.turns.len();
    let count = tries as f64;
    let mut facts = vec![
        (Quantity::Tries, count),
        (Quantity::Misses, count - 1.0),
        (Quantity::Secret, secret as f64),
    ];
    if let Some(limit) = level.limit() {
        let left = limit as f64 - count;
        facts.extend([(Quantity::TriesLeft, left), (Quantity::MissesLeft, left + 1.0)]);
    }
    facts.extend(totals(&[earlier, &[tries]].concat()));
    facts.push((Quantity::EarlierBest, earlier.iter().min().map_or(f64::NAN, |it| *it as f64)));
    let truth = match earlier.len() {
        0 => format!("The player found {secret} with guess number {tries}"),
        games => format!("The {} game took {}", ORDINALS[games], guesses(tries)),
    };
    Moment { text: own_lines(level, &game.last().reply), facts, truth, run: game.run.clone() }
}

fn tries_of(series: &Series) -> Vec<usize> {
    series.games.iter().map(|(_, game)| game.turns.len()).collect()
}

/// Every win: with the first try, with later ones, and in later games.
pub fn wins(level: &Level) -> Vec<Moment> {
    let first = level.solved.iter().map(|it| (it.secret, &it.hit));
    let late = level
        .late_wins
        .iter()
        .filter(|it| it.hit.turns.len() == it.tries)
        .map(|it| (it.secret, &it.hit));
    let is_won = |(_, game): &(i64, &Game)| {
        game.run.is_sound() && !level.reading.outcome(game).points_somewhere()
    };
    let mut moments = Vec::from_iter(
        first.chain(late).filter(is_won).map(|(secret, game)| win(level, secret, game, &[])),
    );
    for series in &level.replay.series {
        let tries = tries_of(series);
        let games = series.games.iter().enumerate().filter(|(_, (_, game))| game.run.is_sound());
        moments.extend(games.map(|(at, (secret, game))| win(level, *secret, game, &tries[..at])));
    }
    moments
}

/// What is printed before the first guess of a later game, such as the best game so far.
pub fn restarts(level: &Level) -> Vec<Moment> {
    let mut moments = Vec::new();
    for series in &level.replay.series {
        let tries = tries_of(series);
        for (played, (_, game)) in series.games.iter().enumerate().skip(1) {
            let after_the_win = series.games[played - 1].1.run.step() + 1;
            let run = game.run.cut(game.start);
            moments.push(Moment {
                text: own_lines(level, &run.since(after_the_win)),
                facts: totals(&tries[..played]),
                truth: listed(&tries[..played]),
                run,
            });
        }
    }
    moments
}

/// What is printed when the player has had enough of several games.
pub fn farewells(level: &Level) -> Vec<Moment> {
    let farewell = |series: &Series| {
        let tries = tries_of(series);
        let mut facts = totals(&tries);
        facts.push((Quantity::Tries, *tries.last()? as f64));
        Some(Moment {
            text: series.farewell.clone(),
            facts,
            truth: listed(&tries),
            run: series.run.clone(),
        })
    };
    level
        .replay
        .series
        .iter()
        .filter(|it| it.games.len() > 1 && it.run.is_sound())
        .filter_map(farewell)
        .collect()
}

/// The wrong guesses after which a game goes on (`false`), or those that lose it (`true`).
pub fn misses(level: &Level, are_last: bool) -> Vec<Moment> {
    let mut moments = Vec::new();
    for misses in level.misses.iter().filter(|it| it.game.run.is_sound()) {
        for (tries, turn) in (1..)
            .zip(&misses.game.turns)
            .filter(|(tries, _)| (misses.limit == Some(*tries)) == are_last)
        {
            let count = tries as f64;
            let mut facts = vec![
                (Quantity::Tries, count),
                (Quantity::NextTry, count + 1.0),
                (Quantity::Misses, count),
                (Quantity::Secret, misses.secret as f64),
            ];
            let left = level.limit().map(|limit| limit as f64 - count);
            facts.extend(left.into_iter().flat_map(|left| {
                [(Quantity::TriesLeft, left), (Quantity::MissesLeft, left - 1.0)]
            }));
            let truth = match left {
                _ if are_last => format!(
                    "The secret was {}, and the player made {}",
                    misses.secret,
                    guesses(tries)
                ),
                Some(left) => format!("After {} the game asks for {left} more", guesses(tries)),
                None => format!("The player has made {}", guesses(tries)),
            };
            // A prompt that counts, as in "Guess 2 of 7:", is like the greeting's and yet has news.
            let text = if are_last { own_lines(level, &turn.reply) } else { turn.reply.clone() };
            moments.push(Moment { text, facts, truth, run: misses.game.run.cut(turn.step) });
        }
    }
    moments
}
