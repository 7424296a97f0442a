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
    KeepsTheLastDoor,
    HostRemembersTheFirstCar,
    OpensTheCarOrNothing,
    DividesWholeNumbers,
}

fn play(io: &mut Console, slip: Slip) -> Option<()> {
    let (mut wins, mut rounds, mut cars) = (0, 0, Vec::new());
    loop {
        let is_won = round(io, slip, &mut cars)?;
        wins += i64::from(is_won);
        rounds += i64::from(is_won || slip != Slip::CountsOnlyWins);
        if matches!(slip, Slip::None | Slip::CountsOnlyWins) {
            io.line(format!("Score: {wins}/{rounds}"));
        }
        if slip == Slip::DividesWholeNumbers {
            io.line(format!("Wins: {}%", wins / rounds * 100));
        }
        if io.ask("Play again? (y/n) ")? != "y" {
            return Some(());
        }
    }
}

/// Adds its car to those of the earlier rounds, and returns whether it was won.
fn round(io: &mut Console, slip: Slip, cars: &mut Vec<i64>) -> Option<bool> {
    let (car, last_car) = (io.draw(1, 3), cars.last().copied());
    cars.push(car);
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
    let avoided = if slip == Slip::HostRemembersTheFirstCar { cars[0] } else { car };
    let opened = (1..=3).find(|door| ![avoided, pick].contains(door))?;
    let opened = match slip {
        Slip::OpensTheCarOrNothing if car == pick => -1,
        Slip::OpensTheCarOrNothing => car,
        _ => opened,
    };
    io.line(format!("The host opens door {opened}. A goat!"));
    let switches = io.ask("Do you want to switch? (y/n) ")? == "y";
    let is_won = match slip {
        Slip::StayingNeverWins if !switches => false,
        Slip::StayingAlwaysWins if !switches => true,
        Slip::KeepsTheLastDoor if last_car == Some(car) => true,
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
    divides_whole_numbers: [Slip::DividesWholeNumbers] => [Tally];
    opens_the_car_or_nothing: [Slip::OpensTheCarOrNothing] => [HostDoor];
    keeps_the_last_door: [Slip::KeepsTheLastDoor] => [PlayAgain];
    host_remembers_the_first_car: [Slip::HostRemembersTheFirstCar] => [PlayAgain];
}

#[test]
fn a_tally_behind_a_menu_is_checked_and_can_be_reset() {
    // What a win adds to the wins, and what part of them is left after a reset.
    for (step, kept, failed) in [(1, 0, &[][..]), (0, 0, &[Rule::Tally]), (1, 1, &[Rule::Tally])] {
        let game = |io: &mut Console| {
            let (mut wins, mut rounds) = (0, 0);
            loop {
                match &*io.ask("1. Play\n2. See stats\n3. Reset stats\n4. Quit\n> ")? {
                    "1" => {
                        wins += step * i64::from(round(io, Slip::None, &mut Vec::new())?);
                        rounds += 1;
                    }
                    "2" => io.line(format!("Games: {rounds}\nWins: {wins}")),
                    "3" => (wins, rounds) = (wins * kept, 0),
                    _ => return Some(()),
                }
            }
        };
        let marks = marks_of(&assignment("any-monty", ""), &Fake::new(Seeding::Draw, game));
        assert_fails_just(&marks, failed);
    }
}

#[test]
fn a_percentage_that_fits_nothing_is_a_question() {
    let game = |io: &mut Console| {
        let mut wins = 0;
        loop {
            wins += i64::from(round(io, Slip::None, &mut Vec::new())?);
            if io.ask(format!("Wins: 0.{wins}%\nPlay again? (y/n) "))? != "y" {
                return Some(());
            }
        }
    };
    let marks = marks_of(&assignment("any-monty", ""), &Fake::new(Seeding::Draw, game));
    assert_eq!(rules(&marks, Verdict::Unclear), [Rule::Tally], "{}", shown(&marks));
}
