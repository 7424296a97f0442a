//! Number guessing: find a secret from its hints, alone or against a friend.
//!
//!     cargo run --no-default-features --example guess

use std::io::{self, Write};
use std::time::UNIX_EPOCH;
use std::{env, process};

use doorprize::chance::Glibc;

const AUTHOR: &str = "doorprize";

fn main() {
    let players = get_no_of_players();
    let max = get_difficulty_level();
    play_game(players, max);
}

fn get_no_of_players() -> u32 {
    println!("Welcome to Number Guessing Game by {AUTHOR}");
    loop {
        print!("Please enter the number of players (1 or 2): ");
        match read_line().parse() {
            Ok(players @ (1 | 2)) => return players,
            _ => println!("Wrong selection"),
        }
    }
}

/// Returns the highest number that the secret can be.
fn get_difficulty_level() -> u32 {
    show_menu();
    loop {
        print!("Please choose from 0, 1, 2, 3: ");
        match read_line().parse::<u32>() {
            Ok(0) => {
                show_instructions();
                show_menu();
            }
            Ok(1) => return 10,
            Ok(2) => return 100,
            Ok(3) => return 1000,
            _ => println!("Wrong selection"),
        }
    }
}

fn show_menu() {
    println!("Please choose an option:");
    println!("Press 0 for instructions");
    println!("Press 1 for Easy difficulty (upto 10)");
    println!("Press 2 for Medium difficulty (upto 100)");
    println!("Press 3 for Hard difficulty (upto 1000)");
}

fn show_instructions() {
    println!("I think of a secret whole number, and you find it in as few tries as you can.");
    println!("It is from 0 to 10 on Easy, 0 to 100 on Medium and 0 to 1000 on Hard.");
    println!("After each miss I tell you whether your guess was lower or higher than the secret.");
    println!("Two players each get a different secret and take turns, player 1 first.");
    println!("Whoever is right drops out while the other plays on. Fewer tries wins.");
}

fn play_game(players: u32, max: u32) {
    // This is C's srand() and rand(). With max + 1, max itself can be drawn too.
    let mut random = Glibc::new(seed());
    let secret_1 = random.rand() % (max + 1);
    println!("I am thinking of a number from 0 to {max}");
    if players == 1 {
        play_game_one_player(secret_1, max);
    } else {
        let mut secret_2 = secret_1;
        while secret_2 == secret_1 {
            secret_2 = random.rand() % (max + 1);
        }
        play_game_two_player(secret_1, secret_2, max);
    }
}

fn play_game_one_player(secret: u32, max: u32) {
    let mut tries = 1;
    while !take_turn(1, secret, max) {
        tries += 1;
    }
    println!("Well done, you guessed it in {}.", in_words(tries));
}

fn play_game_two_player(secret_1: u32, secret_2: u32, max: u32) {
    let (mut tries_1, mut tries_2) = (0, 0);
    let (mut found_1, mut found_2) = (false, false);
    while !found_1 || !found_2 {
        if !found_1 {
            tries_1 += 1;
            found_1 = take_turn(1, secret_1, max);
            if found_1 {
                let tries = in_words(tries_1);
                println!("Player 1 is right! Your number is: {secret_1}. You did it in {tries}.");
            }
        }
        if tries_2 == 0 {
            println!("I am thinking of a different number from 0 to {max} for player 2");
        }
        if !found_2 {
            tries_2 += 1;
            found_2 = take_turn(2, secret_2, max);
            if found_2 {
                let tries = in_words(tries_2);
                println!("Player 2 is right! Your number is {secret_2}. You did it in {tries}.");
            }
        }
    }
    show_winner(tries_1, tries_2);
}

/// Asks for a guess and gives its hint. Returns whether the guess was right.
fn take_turn(player: u32, secret: u32, max: u32) -> bool {
    let guess = ask_guess(player, max);
    if guess < secret {
        println!("Player {player}, your guess is lower than the real answer");
    } else if guess > secret {
        println!("Player {player}, your guess is higher than the real answer");
    }
    guess == secret
}

fn ask_guess(player: u32, max: u32) -> u32 {
    loop {
        print!("Player {player}, please enter a number from 0 to {max}: ");
        if let Ok(guess) = read_line().parse()
            && guess <= max
        {
            return guess;
        }
        println!("That is not a whole number from 0 to {max}, so it does not count as a try.");
    }
}

fn show_winner(tries_1: u32, tries_2: u32) {
    println!("{}", "*".repeat(58));
    if tries_1 < tries_2 {
        println!("Player 1 won!!!");
    } else if tries_2 < tries_1 {
        println!("Player 2 won!!!");
    } else {
        println!("It's a tie!!!");
    }
    println!("{}", "*".repeat(58));
}

fn in_words(tries: u32) -> String {
    if tries == 1 { "1 try".to_string() } else { format!("{tries} tries") }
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
