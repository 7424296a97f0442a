//! The Price is Wrong: one round of Monty Hall, for one of five glorious prizes.
//!
//!     cargo run --no-default-features --example price

use std::io::{self, Write};
use std::time::UNIX_EPOCH;
use std::{env, process};

use doorprize::chance::{Chance, Minstd};

const PRIZES: [&str; 5] = [
    "a castle in the clouds, with its own rainbow",
    "a solid gold submarine",
    "a lifetime of warm cinnamon buns",
    "a weekend for two on the rings of Saturn",
    "a well-mannered dragon that does your homework",
];

fn main() {
    // This is C++'s default_random_engine. `below(3)` draws 0, 1 or 2.
    let mut random = Minstd::new(seed());
    let winning_door = 1 + random.below(3);

    println!("Welcome to The Price is Wrong!");
    println!("Behind one of three doors is a glorious prize. Behind the other two are goats.");
    let mut pick = ask_door();

    let goat = choose_goat(pick, winning_door, &mut random);
    println!("The host opens door {goat}. It's a goat!");

    // The three doors add up to 6, so this is the one that is left.
    let other = 6 - pick - goat;
    print!("Switch to door {other}? (y/n) ");
    if ask_yes_or_no() {
        pick = other;
    }

    println!("You open door {pick}...");
    if pick == winning_door {
        let prize = PRIZES[random.below(PRIZES.len() as u64) as usize];
        println!("You win {prize}!");
    } else {
        println!("A goat. It looks at you, sighs, and eats your bus ticket home.");
    }
}

/// The host never opens the pick or the prize. If that leaves him two doors, chance decides.
fn choose_goat(pick: u64, winning_door: u64, random: &mut Minstd) -> u64 {
    let mut goats = Vec::new();
    for door in 1..=3 {
        if door != pick && door != winning_door {
            goats.push(door);
        }
    }
    if goats.len() == 1 { goats[0] } else { goats[random.below(2) as usize] }
}

fn ask_door() -> u64 {
    loop {
        print!("Pick a door (1, 2 or 3): ");
        let answer = read_line();
        // This takes the number at the start, so "2nd" is door 2.
        let unsigned = answer.strip_prefix('+').unwrap_or(&answer);
        let digits: String = unsigned.chars().take_while(char::is_ascii_digit).collect();
        if let Ok(door @ 1..=3) = digits.parse() {
            return door;
        }
    }
}

/// The first letter decides.
fn ask_yes_or_no() -> bool {
    loop {
        match read_line().chars().next() {
            Some('y' | 'Y') => return true,
            Some('n' | 'N') => return false,
            _ => print!("Please answer y or n: "),
        }
    }
}

/// The next line, without the blanks around it.
fn read_line() -> String {
    // A prompt has no newline, so it would otherwise wait in a buffer.
    io::stdout().flush().expect("the prompt can be shown");
    let mut line = String::new();
    if let Ok(0) = io::stdin().read_line(&mut line) {
        println!();
        eprintln!("error: input ended before the game did");
        process::exit(1);
    }
    line.trim().to_string()
}

/// The clock makes each run different. A number on the command line repeats a run.
fn seed() -> u32 {
    match env::args().nth(1) {
        Some(number) => number.parse().expect("the seed is a whole number"),
        None => UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u32,
    }
}
