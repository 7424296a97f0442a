//! Monty Hall: pick a door, see a goat, and stay or switch.
//!
//!     cargo run --no-default-features --example monty

use std::io::{self, Write};
use std::process;

use doorprize::chance::Glibc;

/// Doors are 0, 1, 2 in the code. Only the player sees them as 1, 2, 3.
const DOORS: u32 = 3;

fn main() {
    // This is C's rand() without srand(), so every run deals the same cars.
    let mut random = Glibc::new(1);
    let mut wins = 0;
    let mut games = 0;
    loop {
        let car = random.rand() % DOORS;
        if play(car) {
            wins += 1;
        }
        games += 1;
        println!("You've won {wins} games out of {games} games.");

        print!("Would you like to play again? ");
        if ask_yes_or_no() != Some(true) {
            break;
        }
    }
}

/// Plays one game, and returns whether the player won.
fn play(car: u32) -> bool {
    let mut pick = ask_door();
    println!("You chose door #{}.", pick + 1);

    // One other door stays closed: the car's, or else the highest that was not picked.
    let other = if pick != car {
        car
    } else if pick == DOORS - 1 {
        DOORS - 2
    } else {
        DOORS - 1
    };
    for door in 0..DOORS {
        if door != pick && door != other {
            println!("Monty opens door #{}, revealing a goat!", door + 1);
        }
    }

    print!("Would you like to switch to door #{}? ", other + 1);
    match ask_yes_or_no() {
        Some(true) => pick = other,
        Some(false) => {}
        None => give_up(),
    }
    println!("You chose door #{}.", pick + 1);

    if pick == car {
        println!("Monty opens door #{}, revealing a car! You win!", pick + 1);
    } else {
        println!("Monty opens door #{}, revealing a goat. You lose.", pick + 1);
    }
    pick == car
}

fn ask_door() -> u32 {
    loop {
        print!("Choose a door from 1 to {DOORS}: ");
        let Some(answer) = read_line() else { give_up() };
        // Like C's atoi(), this takes the number at the start, so "2nd" is door 2.
        let unsigned = answer.strip_prefix('+').unwrap_or(&answer);
        let digits: String = unsigned.chars().take_while(char::is_ascii_digit).collect();
        if let Ok(number @ 1..=DOORS) = digits.parse() {
            return number - 1;
        }
    }
}

/// The first letter decides. `None` means that the input has ended.
fn ask_yes_or_no() -> Option<bool> {
    loop {
        match read_line()?.chars().next() {
            Some('y' | 'Y') => return Some(true),
            Some('n' | 'N') => return Some(false),
            _ => print!("Error: please enter y or N: "),
        }
    }
}

/// The next line without the blanks around it, or `None` when the input has ended.
fn read_line() -> Option<String> {
    // A prompt has no newline, so it would otherwise wait in a buffer.
    io::stdout().flush().expect("the prompt can be shown");
    let mut line = String::new();
    if let Ok(0) = io::stdin().read_line(&mut line) {
        println!();
        return None;
    }
    Some(line.trim().to_string())
}

fn give_up() -> ! {
    eprintln!("error: input ended before the game did");
    process::exit(1);
}
