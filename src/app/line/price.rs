//! The Price is Wrong, as the C++ assignment sets it.

use super::console::Console;
use super::{CommonArgs, decide, four_runs, legal, offer};
use crate::app::common::seed::Seed;
use crate::app::common::wording::{Game, Line};
use crate::app::failure::Result;
use crate::chance::{Chance, Minstd};
use crate::monty::{Choice, Round, Rules};

/// Play one round of The Price is Wrong, as the C++ assignment sets it
#[derive(clap::Args)]
#[command(after_help = r"Examples:
  doorprize price
  doorprize price --four-runs > printout.txt
  printf '2\ny\n' | doorprize price --seed 1234567 --echo")]
pub struct Args {
    /// Read no input, and print four runs: staying and switching, each winning and losing
    #[arg(long)]
    four_runs: bool,
    /// As default_random_engine(S): 0 to 4294967295, or 'random'
    ///
    /// As in C++, every seed up to 42591 puts the prize behind door 1.
    #[arg(long, value_name = "S", default_value = "random", allow_negative_numbers = true)]
    seed: Seed,
    #[command(flatten)]
    common: CommonArgs,
}

impl Args {
    pub fn run(self) -> Result {
        let seed = self.seed.resolve()?;
        match self.four_runs {
            true => four_runs::print_all(&self.common.wording, seed),
            false => self.common.play(Game::Price, |console| play(console, seed).map(drop)),
        }
    }
}

/// Returns whether the player won.
pub(super) fn play(console: &mut Console, seed: u32) -> Result<bool> {
    let (rules, mut engine) = (Rules::classic(), Minstd::new(seed));
    let mut round = Round::deal(&rules, &mut engine);
    console.say(Line::PriceWelcome, &[]);
    console.say(Line::PriceRules, &[]);
    legal(round.pick(console.ask_door(Line::PickDoor, rules.doors())?, &mut engine));

    let (offer, other) = offer(&round);
    for goat in offer.opened().iter() {
        console.say(Line::HostOpens, &[&goat]);
    }
    let choice = match console.ask_yes(Line::PriceOffer, &[&other], Line::PriceYesOrNo)? {
        true => Choice::SwitchTo(other),
        false => Choice::Stay,
    };

    let (door, won) = decide(&mut round, choice);
    console.say(Line::YouOpen, &[&door]);
    if won {
        let prize = Line::PRIZES[engine.below(Line::PRIZES.len() as u64) as usize];
        console.say(Line::PriceWin, &[&console.wording.text(prize, &[])]);
    } else {
        console.say(Line::PriceLose, &[]);
    }
    Ok(won)
}
