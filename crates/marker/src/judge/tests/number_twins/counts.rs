//! Counts of tries, and limits on them.

use super::*;

#[test]
fn a_game_is_not_lost_while_tries_are_left() {
    assert_twins(Rule::Winning, |io, is_faulty| {
        limited(io, 5, |io, left| {
            io.print(if left == 0 || is_faulty { "You lose the game.\n" } else { "" })
        })
    });
}

#[test]
fn the_best_game_must_be_true_at_the_start_of_the_next() {
    assert_twins(Rule::TryCounts, |io, is_faulty| {
        let mut best = i64::MAX;
        loop {
            let tries = plain_game(io)?;
            best = if is_faulty { tries } else { best.min(tries) };
            if io.ask("Play again? (y/n) ")? != "y" {
                return Some(());
            }
            io.line(format!("The high score is {best} tries."));
        }
    });
}

#[test]
fn the_top_of_the_range_is_no_limit_on_tries() {
    let marks = mark(|io| {
        io.line("I have a number from 1 to 20 and you have unlimited guesses.");
        let secret = io.draw(1, 20);
        until_right(io, secret).map(drop)
    });
    assert_fails_just(&marks, &[]);
}

#[test]
fn rounds_are_not_counted_as_tries() {
    let marks = mark(|io| {
        let mut rounds = 1;
        while plain_game(io).and_then(|_| io.ask("Play again? (y/n) "))? == "y" {
            rounds += 1;
        }
        io.line(format!("Total rounds played: {rounds}"));
        Some(())
    });
    assert_fails_just(&marks, &[]);
}

#[test]
fn the_computer_may_have_a_count_and_a_win_of_its_own() {
    let marks = mark(|io| {
        let secret = io.draw(1, 20);
        io.line("I have a number from 1 to 20.");
        let (tries, its_own) = (until_right(io, secret)?, secret % 4 + 2);
        io.line(format!("You needed {tries} tries.\nThe computer needed {its_own} tries."));
        io.line(if tries > its_own { "You lost to the computer." } else { "You beat it." });
        Some(())
    });
    assert_fails_just(&marks, &[]);
}

#[test]
fn the_times_guessed_start_anew_with_each_game() {
    assert_twins(Rule::TryCounts, |io, is_faulty| {
        let mut times = 0;
        loop {
            times = plain_game(io)? + if is_faulty { times } else { 0 };
            if io.ask(format!("You guessed {times} times.\nPlay again? (y/n) "))? != "y" {
                return Some(());
            }
        }
    });
}

#[test]
fn a_count_must_not_be_made_from_the_secret() {
    assert_twins(Rule::TryCounts, |io, is_faulty| {
        let secret = io.draw(1, 20);
        let tries = until_right(io, secret)?;
        io.line(format!("It took you {} tries.", if is_faulty { secret - 1 } else { tries }));
        Some(())
    });
}

#[test]
fn a_list_of_the_guesses_so_far_is_no_count() {
    let marks = mark(|io| {
        let (secret, mut guesses) = (io.draw(1, 50), Vec::new());
        loop {
            let guess = io.ask_number("Guess from 1 to 50: ")?;
            if guess == secret {
                io.line("Correct!");
                return Some(());
            }
            guesses.push(guess);
            hint(io, guess, secret);
            io.line(format!("Guesses taken: {guesses:?}"));
        }
    });
    assert_fails_just(&marks, &[]);
}

#[test]
fn a_lost_game_is_over_though_the_program_lingers() {
    let marks = mark(|io| {
        let secret = io.draw(1, 50);
        for _ in 0..5 {
            match io.ask_number("Guess from 1 to 50: ")? {
                guess if guess == secret => return io.ask("Correct!\n").map(drop),
                guess => hint(io, guess, secret),
            }
        }
        io.line(format!("You lost the game.\nThe number is {secret}."));
        loop {
            io.ask("")?;
        }
    });
    assert_fails_just(&marks, &[]);
}

#[test]
fn the_key_of_a_menu_is_no_count() {
    let marks = mark(|io| {
        while plain_game(io).and_then(|_| io.ask("1: try again, 0: stop "))? == "1" {}
        Some(())
    });
    assert_fails_just(&marks, &[]);
}

#[test]
fn lives_may_be_shared_by_rounds_of_one_guess() {
    let marks = mark(|io| {
        io.line("You have 3 lives.");
        let mut lives = 3;
        while lives > 0 {
            let (secret, guess) = (io.draw(1, 9), io.ask_number("Guess from 1 to 9: ")?);
            lives -= i64::from(guess != secret);
            io.line(if guess == secret {
                "Right.".into()
            } else {
                format!("Wrong, it was {secret}.")
            });
        }
        Some(())
    });
    assert_fails_just(&marks, &[]);
}

#[test]
fn a_count_of_one_kind_of_guess_is_no_count_of_tries() {
    let marks = mark(|io| {
        plain_game(io)?;
        let its_guess = io.draw(1, 20);
        io.line(format!("Guesses above the number: 0\nRobo guesses {its_guess}"));
        Some(())
    });
    assert_fails_just(&marks, &[]);
}

#[test]
fn the_best_game_must_leave_its_start() {
    assert_twins(Rule::TryCounts, |io, is_faulty| {
        let mut best = 9999;
        loop {
            let tries = plain_game(io)?;
            best = if is_faulty { best.max(tries) } else { best.min(tries) };
            if io.ask("Play again? (y/n) ")? != "y" {
                io.line(format!("Best game: {best}"));
                return Some(());
            }
        }
    });
}

#[test]
fn an_offer_without_a_question_mark_ends_a_lost_game() {
    let marks = mark(|io| {
        let secret = io.draw(1, 50);
        for _ in 0..3 {
            match io.ask_number("Guess from 1 to 50: ")? {
                guess if guess == secret => return io.ask("Correct!\n").map(drop),
                guess => hint(io, guess, secret),
            }
        }
        io.ask(format!("You missed {secret}.\nTo play again, press 1. ")).map(drop)
    });
    assert_ne!(marks.verdict(), Verdict::Fail, "{}", shown(&marks));
}

#[test]
fn guesses_on_both_sides_must_cost_a_try() {
    assert_twins(Rule::Limit, |io, is_faulty| {
        let (secret, mut left) = (io.draw(1, 50), 6);
        while left > 0 {
            let guess = io.ask_number("Guess from 1 to 50: ")?;
            if guess == secret {
                return io.ask("Correct!\n").map(drop);
            }
            hint(io, guess, secret);
            left -= i64::from(!is_faulty || guess > secret);
            io.line(format!("Guesses left: {left}"));
        }
        Some(())
    });
}

#[test]
fn a_lost_game_must_not_go_on() {
    assert_twins(Rule::Limit, |io, is_faulty| {
        let secret = io.draw(1, 50);
        for tries in 1.. {
            match io.ask_number("Guess from 1 to 50: ")? {
                guess if guess == secret => return io.ask("Correct!\n").map(drop),
                guess => hint(io, guess, secret),
            }
            if tries == 5 {
                io.line(format!("No more tries. The number was {secret}."));
                if !is_faulty {
                    break;
                }
            }
        }
        Some(())
    });
}
