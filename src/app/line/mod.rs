//! The three assignments, played line by line.

mod answer;
mod console;
mod four_runs;
pub mod guess;
mod input;
pub mod monty;
pub mod price;
#[cfg(test)]
mod properties;
#[cfg(feature = "_page")]
pub mod replay;

use std::io;

use super::common::wording::{Game, WordingFlag};
use super::failure::Result;
use crate::monty::{Choice, Door, IllegalMove, Offer, Round, View};
use console::Console;

/// The flags that all three games take.
#[derive(clap::Args)]
struct CommonArgs {
    /// Print each answer after its prompt, so that a piped run reads like a typed one
    #[arg(long)]
    echo: bool,
    #[command(flatten)]
    wording: WordingFlag,
}

impl CommonArgs {
    /// Plays on standard input and output.
    fn play(&self, game: Game, play: impl FnOnce(&mut Console) -> Result) -> Result {
        let wording = self.wording.load(game)?;
        Console::new(game, &wording, self.echo, io::stdin().lock(), io::stdout().lock()).run(play)
    }
}

/// The host of both door games always offers, and offers one door.
fn offer(round: &Round) -> (&Offer, Door) {
    let View::Offered(offer) = round.view() else {
        unreachable!("this host always makes the offer");
    };
    (offer, offer.others().iter().next().expect("an offer has a door"))
}

/// Stays or switches. Returns the player's last door, and whether it wins.
fn decide(round: &mut Round, choice: Choice) -> (Door, bool) {
    legal(round.decide(choice));
    let outcome = round.outcome().expect("deciding ends the game");
    (outcome.final_door(), outcome.won())
}

fn legal(result: std::result::Result<(), IllegalMove>) {
    result.expect("the answer was checked when it was read");
}
