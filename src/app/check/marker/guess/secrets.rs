//! The rules about `guess`'s secrets, which take many games to judge.

use std::collections::BTreeSet;

use super::Games;
use super::talk::{Setup, Stop, Talk};
use crate::app::check::marker::fit::{FALSE_ALARM, SUSPICIOUS, draws_to_see, evenness};
use crate::app::check::marker::reader::{Reader, numbers, squeezed};
use crate::app::check::marker::sheet::Sheet;
use crate::app::check::marker::stage::Played;
use crate::app::check::marker::transcript::Transcript;
use crate::app::check::marker::{preload, seeding};
use crate::app::check::rule::Rule;
use crate::app::failure::Result;
use crate::chance::Glibc;
use crate::guess::Level::{self, Easy, Hard, Medium};

/// Secrets that are the same in one game of 14 are missed once in 7,000 checks.
const GAMES_OF_TWO: usize = 120;
/// The one player, and the first and the second of two. Each may have code of its own.
const SEATS: [(usize, usize); 3] = [(1, 0), (2, 0), (2, 1)];

/// The secrets that one seat found on one level.
fn secrets(
    games: &[Played<Talk>],
    level: Level,
    (players, player): (usize, usize),
) -> Vec<(u64, &Played<Talk>)> {
    let fitting = games.iter().filter(|(talk, _)| talk.setup == Setup { players, level });
    fitting.filter_map(|game| Some((game.0.secret(player)?, game))).collect()
}

fn values(games: &[Played<Talk>], level: Level, seat: (usize, usize)) -> Vec<u64> {
    secrets(games, level, seat).into_iter().map(|(secret, _)| secret).collect()
}

/// Two runs that were set up alike and had different secrets, on the hardest level that has such.
fn unlike_runs(games: &[Played<Talk>]) -> Option<[&Transcript; 2]> {
    let seats = Level::ALL.into_iter().rev().flat_map(|level| SEATS.map(|seat| (level, seat)));
    seats.map(|(level, seat)| secrets(games, level, seat)).find_map(|found| {
        let (first, (_, run)) = found.first()?;
        let (_, (_, other)) = found.iter().find(|(secret, _)| secret != first)?;
        Some([run, other])
    })
}

pub fn judge(games: &mut Games, sheet: &mut Sheet) -> Result {
    let first = games.played[0].1.clone();
    let Some(unlike) = unlike_runs(&games.played) else {
        judge_pairs(&games.played, sheet, false);
        let hardest = &games.played[games.played.len() - 1].1;
        return seeding::judge_unvarying(games.stage, sheet, &[&first, hardest]);
    };
    sheet.pass(Rule::Seeded);
    let controlled = seeding::can_repeat(games.stage, unlike)?;
    if !games.play(sheet, [(1, Easy, 33), (2, Easy, GAMES_OF_TWO - 4)])? {
        return Ok(());
    }
    // A clock that is out of our hands gives the same secret again and again, and proves nothing.
    let in_order = values(&games.played, Easy, (2, 0));
    let independent = controlled
        || 5 * in_order.windows(2).filter(|pair| pair[0] == pair[1]).count() < in_order.len();
    judge_pairs(&games.played, sheet, independent);
    if !independent {
        sheet.give_up(seeding::UNCONTROLLED, Some(&first));
        return Ok(());
    }
    judge_secrecy(games.reader, &games.played, sheet);

    // The secrets of games that broke off are unknown, and the rest are no fair sample.
    let is_fair_sample =
        |games: &Games| games.played.iter().all(|(talk, _)| talk.stop == Stop::Finished);
    if !is_fair_sample(games) {
        return Ok(());
    }
    let needed = draws_to_see(2 * SEATS.len() as u32, 11);
    for seat in SEATS {
        let seen = values(&games.played, Easy, seat);
        let lacks_an_end = !seen.contains(&0) || !seen.contains(&10);
        if lacks_an_end
            && !games.play(sheet, [(seat.0, Easy, (needed + 20).saturating_sub(seen.len()))])?
        {
            return Ok(());
        }
    }
    if evenness(&easy_counts(&games.played)) < SUSPICIOUS / 4.0
        && !games.play(sheet, [(1, Easy, 60), (2, Easy, 100)])?
    {
        return Ok(());
    }
    if is_fair_sample(games) {
        judge_spread(&games.played, sheet);
        judge_ends(&games.played, sheet, needed);
    }
    Ok(())
}

fn judge_pairs(games: &[Played<Talk>], sheet: &mut Sheet, independent: bool) {
    let pairs: Vec<_> = games
        .iter()
        .filter_map(|(talk, run)| Some((talk.secret(0)?, talk.secret(1)?, run)))
        .collect();
    for (secret, _, run) in pairs.iter().filter(|(first, second, _)| first == second) {
        sheet.fail(
            Rule::SecretsDiffer,
            format!(
                "Both players had the secret {secret}. Draw player 2's again until it differs."
            ),
            run,
        );
    }
    if independent && pairs.len() >= GAMES_OF_TWO / 2 {
        sheet.pass(Rule::SecretsDiffer);
    }
}

/// A secret is given away if it keeps turning up among the numbers that the dialogue does not explain.
fn judge_secrecy(reader: &Reader, games: &[Played<Talk>], sheet: &mut Sheet) {
    for (level, seat) in Level::ALL.into_iter().flat_map(|level| SEATS.map(|seat| (level, seat))) {
        let before_guessing = |(secret, (talk, run)): (u64, &Played<Talk>)| {
            let step = talk
                .turns
                .iter()
                .find(|turn| turn.player == seat.1)
                .map_or(0, |turn| turn.step - 1);
            let shown: BTreeSet<_> =
                numbers(&reader.leftover(&squeezed(&run.replies[..=step].concat()))).collect();
            (secret, shown, run.cut(step))
        };
        let games: Vec<(u64, _, Transcript)> =
            secrets(games, level, seat).into_iter().map(before_guessing).collect();
        let always_shown = |number| games.iter().all(|(_, shown, _)| shown.contains(number));
        let telling: Vec<_> = games.iter().filter(|(secret, ..)| !always_shown(secret)).collect();
        if telling.len() >= 4 && telling.iter().all(|(secret, shown, _)| shown.contains(secret)) {
            let (secret, _, run) = telling[0];
            sheet.fail(
                Rule::SecretHidden,
                format!("You printed the secret, {secret}, before the player had guessed."),
                run,
            );
        }
    }
    sheet.pass(Rule::SecretHidden);
}

/// How often each easy secret came up. The ends have a rule of their own, and are left out.
fn easy_counts(games: &[Played<Talk>]) -> Vec<usize> {
    let all = SEATS.map(|seat| values(games, Easy, seat)).concat();
    (1..10).map(|number| all.iter().filter(|&&secret| secret == number).count()).collect()
}

fn judge_spread(games: &[Played<Talk>], sheet: &mut Sheet) {
    let counts = easy_counts(games);
    if evenness(&counts) < FALSE_ALARM {
        let message = format!(
            "On Easy, some secrets come up far more often than others. The numbers 1 to 9 came up this often: {counts:?}."
        );
        sheet.fail(Rule::SecretSpread, message, &games[0].1);
    }
    for level in [Medium, Hard] {
        let all = SEATS.map(|seat| secrets(games, level, seat)).concat();
        let Some((largest, (_, run))) = all.iter().max_by_key(|(secret, _)| *secret) else {
            return;
        };
        if ((largest + 1) as f64 / (level.max() + 1) as f64).powi(all.len() as i32) < FALSE_ALARM {
            let message = format!(
                "The secrets should go up to {}, but the largest of {} was {largest}.",
                level.max(),
                all.len()
            );
            sheet.fail(Rule::SecretSpread, message, run);
        }
    }
    sheet.pass(Rule::SecretSpread);
}

fn judge_ends(games: &[Played<Talk>], sheet: &mut Sheet, needed: usize) {
    let hint = |max| format!("A number from 0 to {max} is rand() % {}.", max + 1);
    for seat in SEATS {
        let seen = secrets(games, Easy, seat);
        match [0, 10].into_iter().find(|end| seen.iter().all(|(secret, _)| secret != end)) {
            Some(end) if seen.len() >= needed => {
                let message = format!(
                    "In {} easy games, player {}'s secret was never {end}. {}",
                    seen.len(),
                    seat.1 + 1,
                    hint(10)
                );
                sheet.fail(Rule::SecretEnds, message, &seen[0].1.1);
            }
            Some(_) => return,
            None => {}
        }
    }
    // The other levels would take thousands of games. But after `srand(time(NULL))` the first `rand()`
    // is known, so a few secrets show the formula.
    for level in [Medium, Hard] {
        let (max, seen) = (level.max(), secrets(games, level, (1, 0)));
        let fits = |modulus: u64, offset: u64| {
            let formula =
                |draw| u64::from(Glibc::new(preload::seed(draw)).rand()) % modulus + offset;
            seen.len() >= 6 && seen.iter().all(|(secret, (_, run))| *secret == formula(run.draw))
        };
        for (modulus, offset, missing) in
            [(max, 0, max), (max, 1, 0), (max - 1, 1, 0), (max + 1, 1, 0)]
        {
            if fits(modulus, offset) {
                let message = format!(
                    "On this level your secrets are rand() % {modulus} + {offset}, which is never {missing}. {}",
                    hint(max)
                );
                sheet.fail(Rule::SecretEnds, message, &seen[0].1.1);
            }
        }
    }
    sheet.pass(Rule::SecretEnds);
}
