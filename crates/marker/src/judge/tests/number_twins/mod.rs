//! Pairs of guessing games that differ in one line. The correct twin must pass, and the other must fail
//! just one rule.

mod again;
mod counts;
mod menus;
mod secrets;
mod winning;

use super::fake::{Console, Fake, Seeding};
use super::*;

fn mark(game: impl Fn(&mut Console) -> Option<()> + Sync) -> Marks {
    marks_of(&assignment("any-guess", ""), &Fake::new(Seeding::Draw, game))
}

/// The game is told whether to be the faulty twin.
#[track_caller]
fn assert_twins(rule: Rule, game: impl Fn(&mut Console, bool) -> Option<()> + Sync) {
    assert_fails_just(&mark(|io| game(io, false)), &[]);
    assert_fails_just(&mark(|io| game(io, true)), &[rule]);
}

fn hint(io: &mut Console, guess: i64, secret: i64) {
    io.line(if guess < secret { "Too low." } else { "Too high." });
}

/// Asks until the guess is right, and returns the number of tries.
fn until_right(io: &mut Console, secret: i64) -> Option<i64> {
    let mut tries = 1;
    loop {
        match io.ask_number("Your guess: ")? {
            guess if guess == secret => break,
            guess => hint(io, guess, secret),
        }
        tries += 1;
    }
    io.line("Correct!");
    Some(tries)
}

fn plain_game(io: &mut Console) -> Option<i64> {
    io.line("I have a number from 1 to 20.");
    let secret = io.draw(1, 20);
    until_right(io, secret)
}

/// `after_a_miss` is told how many tries are left.
fn limited(io: &mut Console, limit: i64, after_a_miss: impl Fn(&mut Console, i64)) -> Option<()> {
    let secret = io.draw(1, 20);
    io.line("I have a number from 1 to 20.");
    for left in (0..limit).rev() {
        match io.ask_number("Your guess: ")? {
            guess if guess == secret => {
                io.line("Correct!");
                break;
            }
            guess if left > 0 => hint(io, guess, secret),
            _ => {}
        }
        after_a_miss(io, left);
    }
    Some(())
}

/// A game of one guess that names no range. `reply` takes the guess and the secret.
fn one_guess(io: &mut Console, top: i64, reply: impl Fn(i64, i64) -> String) -> Option<()> {
    let (secret, guess) = (io.draw(1, top), io.ask_number("Guess my number: ")?);
    io.line(reply(guess, secret));
    Some(())
}
