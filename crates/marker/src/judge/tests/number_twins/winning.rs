//! Hints, wins and losses.

use super::*;

#[test]
fn a_side_clue_must_be_true() {
    assert_twins(Rule::Hints, |io, is_faulty| {
        let secret = io.draw(1, 20);
        io.line("I have a number from 1 to 20.");
        let parity = if (secret % 2 == 0) != is_faulty { "even" } else { "odd" };
        io.line(format!("Hint: the number is {parity}."));
        until_right(io, secret).map(drop)
    });
}

#[test]
fn a_wrong_guess_must_not_be_cheered() {
    assert_twins(Rule::Winning, |io, is_faulty| {
        let secret = io.draw(1, 10);
        let is_right = io.ask_number("Guess my number from 1 to 10: ")? == secret;
        io.line(if is_right != is_faulty { "You win!" } else { "Sorry, that is wrong." });
        Some(())
    });
}

#[test]
fn a_loss_without_a_word_gets_advice() {
    for (ending, advice) in [("", 1), ("You lose.\n", 0)] {
        let marks =
            mark(|io| limited(io, 5, |io, left| io.print(if left == 0 { ending } else { "" })));
        assert_fails_just(&marks, &[]);
        assert_eq!(marks.advice.len(), advice);
    }
}

#[test]
fn telling_the_correct_answer_is_no_cheer() {
    let told = |guess, secret| {
        let ending = if guess == secret { "You win!" } else { "You lost." };
        format!("The correct answer was {secret}.\n{ending}")
    };
    assert_fails_just(&mark(|io| one_guess(io, 9, told)), &[]);
}

#[test]
fn a_game_of_three_tries_ends_with_a_win() {
    assert_twins(Rule::Winning, |io, is_faulty| {
        let secret = io.draw(1, 20);
        for left in (0..3).rev() {
            match io.ask_number("Guess from 1 to 20: ")? {
                guess if guess == secret && is_faulty => io.line("Correct!"),
                guess if guess == secret => return io.ask("Correct!\n").map(drop),
                _ if left == 0 => io.line("Wrong."),
                guess => hint(io, guess, secret),
            }
        }
        Some(())
    });
}

#[test]
fn low_guesses_must_not_be_cheered() {
    assert_twins(Rule::Winning, |io, is_faulty| {
        let secret = io.draw(1, 20);
        loop {
            let guess = io.ask_number("Guess from 1 to 20: ")?;
            if guess == secret || is_faulty && guess < secret {
                io.line("You are correct!");
            } else {
                hint(io, guess, secret);
            }
            if guess == secret {
                return Some(());
            }
        }
    });
}
