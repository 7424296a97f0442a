//! Levels, and the other answers that a prompt offers.

use super::*;

#[test]
fn the_word_that_quits_must_not_crash() {
    assert_twins(Rule::Runs, |io, is_faulty| {
        let secret = io.draw(1, 20);
        loop {
            let answer = io.ask("Guess from 1 to 20, or type 'quit' to quit: ")?;
            match answer.parse::<i64>() {
                Ok(guess) if guess == secret => break io.line("Correct!"),
                Ok(guess) => hint(io, guess, secret),
                Err(_) if is_faulty => return io.crash(),
                Err(_) => break io.line("Bye."),
            }
        }
        Some(())
    });
}

#[test]
fn a_level_of_the_menu_must_not_be_refused() {
    assert_twins(Rule::Runs, |io, is_faulty| {
        let limit = loop {
            match &*io.ask("1. Easy\n2. Medium\n3. Hard\nYour level: ")? {
                "1" => break 8,
                "2" => break 6,
                "3" if !is_faulty => break 4,
                _ => io.line("Invalid choice."),
            }
        };
        limited(io, limit, |io, left| io.print(if left == 0 { "You lose.\n" } else { "" }))
    });
}

#[test]
fn the_easy_level_must_be_easier_than_the_hard_one() {
    for faulty_limits in [[4, 8], [6, 6]] {
        assert_twins(Rule::Limit, |io, is_faulty| {
            let [easy, hard] = if is_faulty { faulty_limits } else { [8, 4] };
            let limit = if io.ask("Type 'easy' or 'hard': ")? == "easy" { easy } else { hard };
            limited(io, limit, |io, left| io.print(if left == 0 { "You lose.\n" } else { "" }))
        });
    }
}

#[test]
fn a_program_that_only_greets_never_plays() {
    assert_twins(Rule::Runs, |io, is_faulty| {
        io.line("Welcome to the number guessing game!");
        if is_faulty { Some(()) } else { plain_game(io).map(drop) }
    });
}

#[test]
fn each_level_of_a_menu_must_be_playable() {
    for wins_at_once in [true, false] {
        assert_twins(Rule::Winning, |io, is_faulty| {
            let is_hard = io.ask("1. Easy\n2. Hard\nYour level: ")? == "2";
            let top = if is_hard { 50 } else { 20 };
            let secret = io.draw(1, top);
            loop {
                match io.ask_number(format!("Guess from 1 to {top}: "))? {
                    _ if is_hard && is_faulty && !wins_at_once => io.line("Invalid guess."),
                    guess if guess == secret || is_hard && is_faulty => break io.line("You win!"),
                    guess => hint(io, guess, secret),
                }
            }
            Some(())
        });
    }
}

#[test]
fn the_key_that_quits_must_end_the_game() {
    assert_twins(Rule::Runs, |io, is_faulty| {
        let secret = io.draw(1, 20);
        loop {
            match io.ask_number("Guess from 1 to 20, or 0 to quit: ")? {
                0 if is_faulty => io.line("Bye."),
                0 => break io.line("Bye."),
                guess if guess == secret => break io.line("Correct!"),
                guess => hint(io, guess, secret),
            }
        }
        Some(())
    });
}
