//! One student's game, of either kind.

use super::Setup;
use crate::chance::Chance;
use crate::guess::{self, Hint, IllegalMove};
use crate::monty::{Choice, Door, Outcome, Round, View};

#[derive(Clone)]
pub enum Game {
    Doors(Round),
    Guess { game: guess::Game, guesses: Vec<(u64, Hint)> },
}

#[derive(Clone, Copy)]
pub enum Move {
    /// "Play again": no more than the deal.
    Start,
    Pick(Door),
    Stay,
    Switch,
    /// `after` is how many guesses the page showed.
    Guess {
        number: u64,
        after: usize,
    },
}

impl Game {
    pub fn deal(setup: &Setup, chance: &mut impl Chance) -> Self {
        match setup {
            Setup::Monty(rules) | Setup::Price(rules) => Self::Doors(Round::deal(rules, chance)),
            Setup::Guess(level) => {
                Self::Guess { game: guess::Game::one_player(*level, chance), guesses: Vec::new() }
            }
        }
    }

    /// Returns whether the game changed. A move for another stage comes from a page that is out of
    /// date, and is passed over. An error is a sentence for the player.
    pub fn play(&mut self, step: Move, chance: &mut impl Chance) -> Result<bool, String> {
        let sentence = |error: &dyn std::error::Error| format!("That did not count: {error}.");
        match (self, step) {
            (Self::Doors(round), _) => {
                let played = match (round.view(), step) {
                    (View::Picking, Move::Pick(door)) => round.pick(door, chance),
                    (View::Offered(_), Move::Stay) => round.decide(Choice::Stay),
                    (View::Offered(offer), Move::Switch) => {
                        let other = offer.others().iter().next().expect("a door is on offer");
                        round.decide(Choice::SwitchTo(other))
                    }
                    _ => return Ok(false),
                };
                played.map(|()| true).map_err(|error| sentence(&error))
            }
            (Self::Guess { game, guesses }, Move::Guess { number, after })
                if after == guesses.len() =>
            {
                // This also bounds the length of a game.
                if guesses.iter().any(|&(tried, _)| tried == number) {
                    return Err(format!("You have tried {number} already."));
                }
                match game.guess(number) {
                    Ok(hint) => guesses.push((number, hint)),
                    Err(IllegalMove::GameOver) => return Ok(false),
                    Err(error) => return Err(sentence(&error)),
                }
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    pub fn is_finished(&self) -> bool {
        match self {
            Self::Doors(round) => round.outcome().is_some(),
            Self::Guess { game, .. } => game.outcome().is_some(),
        }
    }
}

/// Whether staying and whether switching would have won, if there was an offer. In class, the host
/// always leaves one other door.
pub fn would_have_won(round: &Round, outcome: &Outcome) -> Option<[bool; 2]> {
    outcome.choice()?;
    let other = round.rules().closed_besides(outcome.pick(), outcome.opened()).iter().next()?;
    Some([outcome.pick(), other].map(|door| outcome.wins_with(door)))
}
