//! Monty Hall, as the C assignment sets it.

use super::console::{Console, input_ended};
use super::{CommonArgs, decide, legal, offer};
use crate::app::common::number::between;
use crate::app::common::seed::Seed;
use crate::app::common::wording::{Game, Line};
use crate::app::failure::{Failure, Result};
use crate::chance::Glibc;
use crate::monty::{Choice, Host, Round, Rules};

pub const MOST_DOORS: u32 = 1000;

/// Play Monty Hall line by line, as the C assignment sets it
///
/// The assignment forbids srand, so the cars are behind the same doors in every run. Use
/// --seed random for a fresh deal.
#[derive(clap::Args)]
#[command(after_help = r"Examples:
  doorprize monty
  doorprize monty --seed random --doors 10
  printf '1\ny\nn\n' | doorprize monty --brief --echo")]
pub struct Args {
    /// The number of doors, 3 to 1000
    #[arg(long, value_name = "N", default_value_t = Rules::CLASSIC_DOORS, allow_negative_numbers = true,
          value_parser = between::<u32>(3, MOST_DOORS.into()))]
    doors: u32,
    /// Use the assignment's shorter wording: no second "You chose" and no tally
    #[arg(long)]
    brief: bool,
    /// As srand(S): 0 to 4294967295, or 'random'
    #[arg(long, value_name = "S", default_value = "1", allow_negative_numbers = true)]
    seed: Seed,
    #[command(flatten)]
    common: CommonArgs,
}

impl Args {
    pub fn run(self) -> Result {
        let seed = self.seed.resolve()?;
        self.common.play(Game::Monty, |console| play(console, self.doors, self.brief, seed))
    }
}

pub(super) fn play(console: &mut Console, doors: u32, brief: bool, seed: u32) -> Result {
    let rules = Rules::builder().doors(doors).host(Host::Lowest).build().map_err(Failure::usage)?;
    let mut rand = Glibc::new(seed);
    let (mut wins, mut games) = (0u64, 0u64);
    loop {
        wins += u64::from(play_once(console, &rules, brief, &mut rand)?);
        games += 1;
        if !brief {
            console.say(Line::Tally, &[&wins, &games]);
        }
        match console.ask_yes(Line::PlayAgain, &[], Line::MontyYesOrNo) {
            Ok(true) => {}
            Err(failure) if failure != input_ended() => return Err(failure),
            _ => return Ok(()),
        }
    }
}

/// Returns whether the player won.
fn play_once(console: &mut Console, rules: &Rules, brief: bool, rand: &mut Glibc) -> Result<bool> {
    let mut round = Round::deal(rules, rand);
    let pick = console.ask_door(Line::ChooseDoor, rules.doors())?;
    legal(round.pick(pick, rand));
    console.say(Line::YouChose, &[&pick]);

    let (offer, other) = offer(&round);
    for goat in offer.opened().iter() {
        console.say(Line::MontyOpens, &[&goat]);
    }
    let choice = match console.ask_yes(Line::MontyOffer, &[&other], Line::MontyYesOrNo)? {
        true => Choice::SwitchTo(other),
        false => Choice::Stay,
    };

    let (door, won) = decide(&mut round, choice);
    if !brief {
        console.say(Line::FinalChoice, &[&door]);
    }
    console.say(if won { Line::MontyWin } else { Line::MontyLose }, &[&door]);
    Ok(won)
}
