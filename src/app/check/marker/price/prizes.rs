//! Where the prize is, and what it is, over many draws.

use std::collections::{BTreeMap, BTreeSet};

use super::endings::{Endings, shape, variety};
use super::talk::{Answers, Plan, Round};
use super::{FULL_DRAWS, Table};
use crate::app::check::marker::fit::{FALSE_ALARM, SUSPICIOUS, draws_to_see, evenness};
use crate::app::check::marker::sheet::Sheet;
use crate::app::check::marker::transcript::shown_line;
use crate::app::check::rule::Rule;
use crate::app::failure::Result;

/// The second sample is drawn only if the first looks uneven, or lacks a prize that may just be rare.
const SAMPLES: [u32; 2] = [84, 300];
pub const PRIZES: usize = 5;

/// The prize is given away if a line of the greeting changes with its door, and with nothing else.
pub fn judge_secrecy(sheet: &mut Sheet, rounds: &[Round], prizes: &[Option<usize>]) {
    let draws: Vec<_> = rounds
        .iter()
        .zip(prizes)
        .step_by(6)
        .filter_map(|(round, prize)| Some((round, (*prize)?)))
        .collect();
    for line in 0..rounds[0].greeting.lines().count() {
        let mut doors = BTreeMap::<_, BTreeSet<_>>::new();
        for (round, prize) in &draws {
            doors.entry(round.greeting.lines().nth(line)).or_default().insert(prize);
        }
        if (2..=3).contains(&doors.len()) && doors.values().all(|doors| doors.len() == 1) {
            let (round, prize) = draws[0];
            let message = format!(
                "Line {} of your greeting gives the prize away. Here it is behind door {}.",
                line + 1,
                round.labels.name(prize)
            );
            sheet.fail(Rule::PrizeHidden, message, &round.run.cut(round.reveal_step - 1));
        }
    }
    sheet.pass(Rule::PrizeHidden);
}

pub fn judge_chances(
    table: &mut Table,
    answers: &Answers,
    endings: Endings,
    rounds: &[Round],
    prizes: &[Option<usize>],
) -> Result {
    let is_win = |(round, prize): &(&Round, &Option<usize>)| {
        !round.plan.switch && **prize == Some(round.plan.pick)
    };
    let first_wins: Vec<_> =
        rounds.iter().zip(prizes).filter(is_win).map(|(round, _)| round).collect();
    let (mut later_wins, mut drawn) = (Vec::new(), FULL_DRAWS);
    for sample in SAMPLES {
        let Some(wins) = find_wins(table, answers, &endings, drawn..sample)? else { return Ok(()) };
        later_wins.extend(wins);
        drawn = sample;
        let wins: Vec<_> = first_wins.iter().copied().chain(&later_wins).collect();
        // Draws that could not be read might all be of one door.
        if 10 * wins.len() < 9 * sample as usize {
            table.sheet.give_up(
                "Too many endings could not be read as a win or a loss.",
                Some(&rounds[0].run),
            );
            return Ok(());
        }
        let counts =
            [0, 1, 2].map(|door| wins.iter().filter(|round| round.plan.pick == door).count());
        if (evenness(&counts) < SUSPICIOUS || variety(&wins) < PRIZES) && sample < SAMPLES[1] {
            continue;
        }
        match evenness(&counts) < FALSE_ALARM {
            true => {
                let message = format!(
                    "In {} rounds the prize was behind the three doors {}, {} and {} times. Each should have about a third.",
                    wins.len(),
                    counts[0],
                    counts[1],
                    counts[2]
                );
                table.sheet.fail(Rule::PrizeUniform, message, &wins[0].run);
            }
            false => table.sheet.pass(Rule::PrizeUniform),
        }
        match variety(&wins) {
            PRIZES.. => table.sheet.pass(Rule::FivePrizes),
            // The prizes of staying need not be all the prizes.
            _ if switching_has_more(rounds, prizes, &wins) => table.sheet.unclear(
                Rule::FivePrizes,
                "Staying and switching seem to win different prizes.",
                &wins[0].run,
            ),
            few if wins.len() >= draws_to_see(PRIZES as u32, PRIZES as u32) => {
                let endings = BTreeMap::from_iter(
                    wins.iter().map(|round| (shape(round), round.ending.as_deref())),
                );
                let quoted = |ending: Option<&str>| {
                    format!(
                        "\"{}\"",
                        shown_line(
                            &Vec::from_iter(ending.unwrap_or_default().split_whitespace())
                                .join(" ")
                        )
                    )
                };
                let seen =
                    Vec::from_iter(endings.into_values().take(PRIZES).map(quoted)).join(", ");
                let message = format!(
                    "Five different prizes must be able to come up, but {} wins had only {few}. They ended like this: {seen}",
                    wins.len()
                );
                table.sheet.fail(Rule::FivePrizes, message, &wins[0].run);
            }
            _ => {}
        }
        break;
    }
    Ok(())
}

fn switching_has_more(rounds: &[Round], prizes: &[Option<usize>], wins: &[&Round]) -> bool {
    let switched = rounds.iter().zip(prizes).filter(|(round, prize)| {
        round.plan.switch && prize.is_some_and(|prize| prize != round.plan.pick)
    });
    variety(&Vec::from_iter(switched.map(|(round, _)| round))) > variety(wins).max(PRIZES - 1)
}

/// For each draw, stays with one door after another until that wins.
fn find_wins(
    table: &mut Table,
    answers: &Answers,
    endings: &Endings,
    draws: std::ops::Range<u32>,
) -> Result<Option<Vec<Round>>> {
    let (mut wins, mut searching) =
        (Vec::new(), BTreeMap::from_iter(draws.map(|draw| (draw, Vec::new()))));
    for pick in 0..3 {
        let plans = searching.keys().map(|&draw| (draw, Plan { pick, switch: false }));
        let Some(rounds) = table.play(plans, Some(answers))? else { return Ok(None) };
        for round in rounds {
            match endings.wins.contains(&shape(&round)) {
                true => wins.extend(searching.remove(&round.run.draw).map(|_| round)),
                false => searching.entry(round.run.draw).or_default().push(round),
            }
        }
    }
    // These won a prize that had not come up before.
    for mut rounds in searching.into_values() {
        wins.extend(
            endings.prize_door(&super::shapes(&rounds)).map(|door| rounds.swap_remove(door)),
        );
    }
    Ok(Some(wins))
}
