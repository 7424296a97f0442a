//! What the host and the coach say in higher or lower.

use ratatui::style::Style;

use super::painter::{ACCENT, BAD, BOLD, GOOD, PLAIN};
use crate::app::common::phrases::counted;
use crate::app::screen::state::guess::Guessing;
use crate::app::screen::state::trail::{Clue, Trail};
use crate::guess::{Game, Hint, Outcome, Player, Strategy};

type Remark = (String, Style);

/// What a clue says of the secret.
pub fn claim(clue: Clue) -> String {
    match clue.hint {
        Hint::TooLow => format!("higher than {}", clue.guess),
        Hint::TooHigh => format!("lower than {}", clue.guess),
        Hint::Right => format!("it is {}", clue.guess),
    }
}

pub fn talk(guess: &Guessing) -> Vec<Remark> {
    let Some(game) = &guess.game else { return reverse(guess, &guess.trails[0]) };
    let mut remarks = vec![news(guess, game)];
    remarks.extend(match (&guess.notice, game.outcome()) {
        (Some(notice), _) => Some((notice.clone(), BAD)),
        (_, Some(_)) => guess.coach.then(|| (review(guess, game), PLAIN)),
        _ if guess.last_to_guess.is_none() => {
            Some(("Type a number, or click twice on the line.".into(), PLAIN))
        }
        _ => wasted(guess).filter(|_| guess.coach),
    });
    remarks
}

fn tries(count: u64) -> String {
    counted(count, "try", "tries")
}

fn news(guess: &Guessing, game: &Game) -> Remark {
    let (max, alone) = (game.level().max(), game.players().len() == 1);
    let [one, two] = [Player::One, Player::Two].map(|player| game.tries(player));
    if let Some(outcome) = game.outcome() {
        let result = match outcome {
            _ if alone => format!("You found it in {}!", tries(one)),
            Outcome::Tie => format!("It's a tie, at {} each!", tries(one)),
            Outcome::Winner(player) => {
                format!(
                    "Player {} wins, in {} to {}!",
                    player.number(),
                    tries(one.min(two)),
                    one.max(two)
                )
            }
        };
        return (format!("★ {result} ★"), GOOD);
    }
    let last =
        guess.last_to_guess.and_then(|who| Some((who, *guess.trails[who as usize].clues.last()?)));
    let next = game.turn().map_or(1, Player::number);
    let text = match last {
        None if alone => format!("I am thinking of a number from 0 to {max}. What is it?"),
        None => format!("You each have a different secret from 0 to {max}. Player 1, your guess?"),
        Some((_, clue)) if alone => format!("It is {}. Your next guess?", claim(clue)),
        Some((who, clue)) if clue.hint == Hint::Right => {
            format!("Player {} is right! Player {next}, your guess?", who.number())
        }
        Some((who, clue)) => {
            format!("Player {}, yours is {}. Player {next}, your guess?", who.number(), claim(clue))
        }
    };
    (text, BOLD)
}

fn wasted(guess: &Guessing) -> Option<Remark> {
    let trail = &guess.trails[guess.last_to_guess? as usize];
    let last = trail.clues.len().checked_sub(1)?;
    let earlier = trail.ruled_out_by(last)?;
    let (number, said) = (trail.clues[last].guess, claim(trail.clues[earlier]));
    Some((format!("Coach: hint {} ({said}) had already ruled out {number}.", earlier + 1), ACCENT))
}

fn review(guess: &Guessing, game: &Game) -> String {
    let needed = |trail: &Trail| guess.halving_tries(trail.possible().low());
    let finds = match &guess.trails[..] {
        [one, two] => format!("these numbers in {} and {}", needed(one), tries(needed(two))),
        trails => format!("this number in {}", tries(needed(&trails[0]))),
    };
    format!(
        "Coach: the best strategy is to guess the middle of what is left. It finds {finds}. {}",
        halving_record(game.level().max())
    )
}

fn halving_record(max: u64) -> String {
    Strategy::Halving.odds(max).map_or_else(
        |error| error.to_string(),
        |odds| {
            format!(
                "It averages {}, and never needs more than {}.",
                odds.mean.decimal(1),
                odds.worst
            )
        },
    )
}

fn reverse(guess: &Guessing, trail: &Trail) -> Vec<Remark> {
    let (max, count) = (trail.max, trail.clues.len());
    let hint = |index: usize| format!("{} ({})", index + 1, claim(trail.clues[index]));
    if trail.is_contradictory() {
        let clash = match trail.contradicted() {
            Some(earlier) => {
                format!("No number fits both hint {} and hint {}.", hint(earlier), hint(count - 1))
            }
            None => format!("No number from 0 to {max} fits hint {}.", hint(count - 1)),
        };
        return vec![
            (clash, BAD),
            ("Press u to take hints back, or Enter to start again.".into(), PLAIN),
        ];
    }
    if trail.is_found() {
        let found = (format!("★ I found it in {}! ★", tries(count as u64)), GOOD);
        let how =
            format!("My strategy is to guess the middle of what is left. {}", halving_record(max));
        return vec![found, (how, PLAIN)];
    }
    let number = guess.entry.unwrap_or_default();
    let question = match count {
        0 => format!("Think of a number from 0 to {max}. Is it {number}?"),
        _ => format!("Then is it {number}?"),
    };
    vec![(question, BOLD), ("Tell me if yours is higher or lower, or if I am right.".into(), PLAIN)]
}
