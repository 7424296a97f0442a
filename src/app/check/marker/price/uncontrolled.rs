//! What statistics alone can tell of a program whose draws cannot be repeated.

use std::collections::BTreeSet;

use super::endings::{shape, variety};
use super::prizes::PRIZES;
use super::talk::{Answers, Round};
use super::{FULL_DRAWS, Table, all_ways, doors};
use crate::app::check::marker::fit::evenness;
use crate::app::check::marker::reader::Reader;
use crate::app::check::marker::seeding::UNCONTROLLED;
use crate::app::check::rule::Rule;
use crate::app::failure::Result;

const DRAWS: u32 = 80;

/// A rate can have many causes, so here a good one passes a rule and a bad one leaves it unclear.
pub fn judge(
    table: &mut Table,
    reader: &Reader,
    answers: &Answers,
    mut rounds: Vec<Round>,
) -> Result {
    let Some(more) = table.play(all_ways(FULL_DRAWS..DRAWS), Some(answers))? else { return Ok(()) };
    rounds.extend(more);
    let sheet = &mut *table.sheet;
    sheet.give_up(UNCONTROLLED, Some(&rounds[0].run));
    doors::judge(reader, sheet, &Vec::from_iter(&rounds), &vec![None; rounds.len()]);
    if rounds.iter().step_by(6).any(|round| round.run.replies != rounds[0].run.replies) {
        sheet.pass(Rule::Seeded);
    }

    // A word of the win comes in a third of the stays and two thirds of the switches, and a word of
    // the loss the other way round.
    let shapes: Vec<_> = rounds.iter().map(shape).collect();
    let words: BTreeSet<_> = shapes.iter().flat_map(|shape| shape.split(' ')).collect();
    let wins = |(word, present): (&str, bool), switch: bool| {
        let says = |(round, shape): &(&Round, &String)| {
            round.plan.switch == switch && shape.split(' ').any(|said| said == word) == present
        };
        Vec::from_iter(rounds.iter().zip(&shapes).filter(says).map(|(round, _)| round))
    };
    let is_near =
        |count: usize, share: f64| (count as f64 / f64::from(3 * DRAWS) - share).abs() < 0.11;
    let mut signs = words.into_iter().flat_map(|word| [(word, true), (word, false)]);
    let Some(sign) = signs.find(|&sign| {
        is_near(wins(sign, false).len(), 1.0 / 3.0) && is_near(wins(sign, true).len(), 2.0 / 3.0)
    }) else {
        return Ok(());
    };
    [Rule::Endings, Rule::Switching].into_iter().for_each(|rule| sheet.pass(rule));
    let wins = wins(sign, false);
    if evenness(&[0, 1, 2].map(|door| wins.iter().filter(|round| round.plan.pick == door).count()))
        > 0.001
    {
        sheet.pass(Rule::PrizeUniform);
    }
    if variety(&wins) >= PRIZES {
        sheet.pass(Rule::FivePrizes);
    }
    Ok(())
}
