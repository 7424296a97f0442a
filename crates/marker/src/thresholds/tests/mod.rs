//! Each test names the thresholds that it holds to their reasons. Those in `luck` are worked out, and
//! the others are tried on a game or a text that lies just within them.

mod luck;
mod search;
mod text;

use doorprize_marks::Marks;
use doorprize_marks::rule::Rule;

use super::*;
use crate::judge::tests::fake::{Console, Fake, Seeding};
use crate::judge::tests::{assert_fails_just, assignment, marks_of, shown};

fn mark(game: &str, program: impl Fn(&mut Console) -> Option<()> + Sync) -> Marks {
    marks_of(&assignment(game, ""), &Fake::new(Seeding::Draw, program))
}

fn hint(guess: i64, secret: i64) -> String {
    if guess < secret { "Too low." } else { "Too high." }.into()
}

/// A game from 1 to `top`. `reply` takes a wrong guess, the secret and the number of the try.
fn guessing(io: &mut Console, top: i64, reply: impl Fn(i64, i64, i64) -> String) -> Option<()> {
    let secret = io.draw(1, top);
    io.line(format!("I have a number from 1 to {top}."));
    for tries in 1.. {
        match io.ask_number("Your guess: ")? {
            guess if guess == secret => break,
            guess => io.line(reply(guess, secret, tries)),
        }
    }
    io.line("Correct!");
    Some(())
}

fn plain_guessing(io: &mut Console) -> Option<()> {
    guessing(io, 12, |guess, secret, _| hint(guess, secret))
}

/// A round of Monty Hall, with this question and the answer that switches. Returns whether it was won.
fn doors(io: &mut Console, question: &str, yes: &str) -> Option<bool> {
    let (car, pick) = (io.draw(1, 3), io.ask_number("Pick a door (1-3): ")?);
    let opened = (1..=3).find(|door| ![car, pick].contains(door))?;
    io.line(format!("The host opens door {opened}. A goat!"));
    let is_won = (io.ask(question)? == yes) != (car == pick);
    io.line(if is_won { "You win!" } else { "You lose." });
    Some(is_won)
}

#[test]
fn each_share_begins_where_its_name_says() {
    let least = |holds: fn(usize, usize) -> bool| (0..=60).find(|&part| holds(part, 60));
    let shares = [is_most, is_clearly_most, is_nearly_all, is_almost_all];
    assert_eq!(shares.map(least), [31, 41, 46, 54].map(Some));
}
