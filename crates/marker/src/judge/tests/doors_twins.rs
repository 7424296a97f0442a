//! Monty Halls that differ from one correct game in one line. Each must fail just one rule.

use super::fake::{Console, Fake, Seeding};
use super::*;

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    None,
    RefusesEveryDoor,
    RefusesTheLastDoor,
    StayingNeverWins,
    StayingAlwaysWins,
    LossAfterEveryWin,
    InvalidAfterEveryStay,
    LostSwitchIsSilent,
    AsksAgainForTheCar,
    CountsOnlyWins,
}

fn play(io: &mut Console, slip: Slip) -> Option<()> {
    let (mut wins, mut rounds) = (0, 0);
    loop {
        let is_won = round(io, slip)?;
        wins += i64::from(is_won);
        rounds += i64::from(is_won || slip != Slip::CountsOnlyWins);
        if matches!(slip, Slip::None | Slip::CountsOnlyWins) {
            io.line(format!("Score: {wins}/{rounds}"));
        }
        if io.ask("Play again? (y/n) ")? != "y" {
            return Some(());
        }
    }
}

/// Returns whether it was won.
fn round(io: &mut Console, slip: Slip) -> Option<bool> {
    let car = io.draw(1, 3);
    let last_door = match slip {
        Slip::RefusesEveryDoor => 0,
        Slip::RefusesTheLastDoor => 2,
        _ => 3,
    };
    let pick = loop {
        match io.ask_number("Pick a door (1-3): ")? {
            door if door == car && slip == Slip::AsksAgainForTheCar => io.line("Take another."),
            door if (1..=last_door).contains(&door) => break door,
            _ => io.line("Invalid door."),
        }
    };
    let opened = (1..=3).find(|door| ![car, pick].contains(door))?;
    io.line(format!("The host opens door {opened}. A goat!"));
    let switches = io.ask("Do you want to switch? (y/n) ")? == "y";
    let is_won = match slip {
        Slip::StayingNeverWins if !switches => false,
        Slip::StayingAlwaysWins if !switches => true,
        _ => (pick == car) != switches,
    };
    if is_won {
        io.line("You win!");
    }
    let is_silent = slip == Slip::LostSwitchIsSilent && switches;
    if !is_won && !is_silent || slip == Slip::LossAfterEveryWin {
        io.line("You lose.");
    }
    if slip == Slip::InvalidAfterEveryStay && !switches {
        io.line("Invalid answer.");
    }
    Some(is_won)
}

fn mark(habits: &[Slip], file: &str) -> Marks {
    marks_of(&assignment("any-monty", file), &Fake::new(Seeding::Draw, |io| play(io, habits[0])))
}

cases! {
    correct: [Slip::None] => [];
    every_door_refused: [Slip::RefusesEveryDoor] => [Runs];
    last_door_refused: [Slip::RefusesTheLastDoor] => [Runs];
    staying_never_wins: [Slip::StayingNeverWins] => [PrizeStays];
    staying_always_wins: [Slip::StayingAlwaysWins] => [PrizeStays];
    loss_after_every_win: [Slip::LossAfterEveryWin] => [Outcome];
    invalid_after_every_stay: [Slip::InvalidAfterEveryStay] => [Switching];
    lost_switch_is_silent: [Slip::LostSwitchIsSilent] => [Outcome];
    asks_again_for_the_car: [Slip::AsksAgainForTheCar] => [Runs];
    counts_only_wins: [Slip::CountsOnlyWins] => [Tally];
}
