//! Pairs of guessing games that differ in one line. The correct twin must pass, and the other must fail
//! just one rule.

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
fn an_end_of_the_range_must_not_be_refused() {
    for refusal in ["Invalid guess.", "Oh, come on."] {
        assert_twins(Rule::Hints, |io, is_faulty| {
            let secret = io.draw(1, 20);
            loop {
                match io.ask_number("Guess from 1 to 20: ")? {
                    guess if guess == secret => break io.line("Correct!"),
                    guess if guess < 1 || guess > 20 - i64::from(is_faulty) => io.line(refusal),
                    guess => hint(io, guess, secret),
                }
            }
            Some(())
        });
    }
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
fn a_game_is_not_lost_while_tries_are_left() {
    assert_twins(Rule::Winning, |io, is_faulty| {
        limited(io, 5, |io, left| {
            io.print(if left == 0 || is_faulty { "You lose the game.\n" } else { "" })
        })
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
fn a_crash_at_the_farewell_or_in_a_later_game_counts() {
    for crashes_after in [1, 3] {
        assert_twins(Rule::Runs, |io, is_faulty| {
            for games in 1.. {
                plain_game(io)?;
                let wants_more = io.ask("Play again? (y/n) ")? == "y";
                if is_faulty && games >= crashes_after && wants_more == (crashes_after > 1) {
                    return io.crash();
                } else if !wants_more {
                    break;
                }
            }
            Some(())
        });
    }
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
fn a_program_that_only_greets_never_plays() {
    assert_twins(Rule::Runs, |io, is_faulty| {
        io.line("Welcome to the number guessing game!");
        if is_faulty { Some(()) } else { plain_game(io).map(drop) }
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
fn a_typed_range_need_not_start_at_one() {
    assert_twins(Rule::SecretRange, |io, is_faulty| {
        let (low, high) = (io.ask_number("Lowest number: ")?, io.ask_number("Highest number: ")?);
        let high = high.max(low);
        let secret = io.draw(low, if is_faulty { high + low.max(1) - 1 } else { high });
        until_right(io, secret).map(drop)
    });
}

#[test]
fn the_last_guess_must_not_win_the_next_game() {
    assert_twins(Rule::PlayAgain, |io, is_faulty| {
        let mut last_guess = 0;
        loop {
            let secret = io.draw(1, 50);
            if !is_faulty || secret != last_guess {
                io.line("I have a number from 1 to 50.");
                until_right(io, secret)?;
            }
            last_guess = secret;
            if io.ask("Play again? (y/n) ")? != "y" {
                return Some(());
            }
        }
    });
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

/// A game of one guess that names no range. `reply` takes the guess and the secret.
fn one_guess(io: &mut Console, top: i64, reply: impl Fn(i64, i64) -> String) -> Option<()> {
    let (secret, guess) = (io.draw(1, top), io.ask_number("Guess my number: ")?);
    io.line(reply(guess, secret));
    Some(())
}

#[test]
fn a_secret_is_found_without_a_hint_or_a_range() {
    let told = |guess, secret| String::from(if guess == secret { "Right!" } else { "Wrong." });
    assert_fails_just(&mark(|io| one_guess(io, 100, told)), &[]);
    let revealed = |guess, secret| format!("{} It was {secret}.", told(guess, secret));
    assert_fails_just(&mark(|io| one_guess(io, 5000, revealed)), &[]);
}

#[test]
fn a_distance_of_zero_is_a_win() {
    assert_twins(Rule::Winning, |io, is_faulty| {
        one_guess(io, 100, |guess, secret| match is_faulty {
            true => format!("You lose. It was {secret}."),
            false => format!("It was {secret}. You were off by {}.", guess.abs_diff(secret)),
        })
    });
}

#[test]
fn a_fixed_secret_is_found_by_its_cheer() {
    assert_twins(Rule::Seeded, |io, is_faulty| {
        let secret = if is_faulty { 2 } else { io.draw(1, 9) };
        while io.ask_number("Enter a number: ")? != secret {}
        io.line("You win!");
        Some(())
    });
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
fn a_cast_that_cuts_towards_zero_loses_the_lowest_number() {
    assert_twins(Rule::SecretEnds, |io, is_faulty| {
        io.line("I have a number from -200 to 200.");
        let number = io.draw(if is_faulty { -200 } else { -201 }, 200);
        until_right(io, number + i64::from(number < 0)).map(drop)
    });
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
fn an_open_range_is_waited_for_when_no_formula_fits() {
    assert_twins(Rule::SecretEnds, |io, is_faulty| {
        io.line("I have a number between 0 and 41.");
        let secret = 41 - io.draw(1, if is_faulty { 39 } else { 40 });
        until_right(io, secret).map(drop)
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

#[test]
fn an_offer_of_another_game_needs_a_first_one() {
    assert_twins(Rule::Runs, |io, is_faulty| {
        loop {
            if !is_faulty {
                plain_game(io)?;
            }
            if io.ask("Play again? (y/n) ")? != "y" {
                return Some(());
            }
        }
    });
}

#[test]
fn a_second_game_must_not_begin_with_a_hint() {
    assert_twins(Rule::Hints, |io, is_faulty| {
        while plain_game(io).and_then(|_| io.ask("Play again? (y/n) "))? == "y" {
            io.print(if is_faulty { "Too low.\n" } else { "" });
        }
        Some(())
    });
}

#[test]
fn rounds_of_one_guess_may_follow_without_a_word_of_the_secret() {
    let marks = mark(|io| {
        loop {
            let is_right = io.draw(1, 9) == io.ask_number("Guess from 1 to 9: ")?;
            io.line(if is_right { "Right." } else { "Wrong." });
        }
    });
    assert_fails_just(&marks, &[]);
}

#[test]
fn the_ends_of_a_range_of_some_thousands_are_known() {
    assert_twins(Rule::SecretRange, |io, is_faulty| {
        io.line("I have a number from 1 to 4000.");
        let secret = io.draw(1, 4000) - i64::from(is_faulty);
        until_right(io, secret).map(drop)
    });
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
fn a_guess_that_must_be_confirmed_is_not_called_unwinnable() {
    let marks = mark(|io| {
        let secret = io.draw(1, 20);
        loop {
            let guess = io.ask_number("Guess from 1 to 20: ")?;
            match &*io.ask("Are you sure? (y/n) ")? {
                "y" if guess == secret => return io.ask("Correct!").map(drop),
                "y" => hint(io, guess, secret),
                _ => {}
            }
        }
    });
    assert_ne!(marks.verdict(), Verdict::Fail, "{}", shown(&marks));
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
fn hints_may_tell_only_how_near_a_guess_is() {
    let marks = mark(|io| {
        let secret = io.draw(1, 100);
        loop {
            match io.ask_number("Guess from 1 to 100: ")?.abs_diff(secret) {
                0 => break io.line("Correct!"),
                distance => io.line("*".repeat(distance.leading_zeros() as usize % 16)),
            }
        }
        Some(())
    });
    assert_fails_just(&marks, &[]);
}

#[test]
fn the_answer_that_declines_another_game_must_be_obeyed() {
    for (offer, no) in [
        ("Press Enter to play again or q to quit ", "q"),
        ("Type 'exit' to stop or 'go' to keep playing: ", "exit"),
        ("Quit? (y/n) ", "y"),
    ] {
        assert_twins(Rule::PlayAgain, |io, is_faulty| {
            while plain_game(io).and_then(|_| io.ask(offer))? != no || is_faulty {}
            Some(())
        });
    }
}

#[test]
fn a_yes_and_a_no_must_not_change_places() {
    assert_twins(Rule::PlayAgain, |io, is_faulty| {
        while plain_game(io).and_then(|_| io.ask("Play again? "))?.to_lowercase().starts_with('y')
            != is_faulty
        {}
        Some(())
    });
}

#[test]
fn the_program_must_end_after_its_farewell() {
    assert_twins(Rule::PlayAgain, |io, is_faulty| {
        loop {
            plain_game(io)?;
            io.line("Play again? (y/n)");
            while io.ask("")? != "y" {
                io.line("Bye.");
                if !is_faulty {
                    return Some(());
                }
            }
        }
    });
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
fn a_range_that_narrows_from_zero_is_no_distance() {
    let marks = mark(|io| {
        let (secret, mut ends) = (io.draw(0, 100), [0, 100]);
        loop {
            match io.ask_number("Enter a number: ")? {
                guess if guess == secret => break io.line("You win!"),
                guess => ends[usize::from(guess > secret)] = guess,
            }
            io.line(format!("Keep guessing between {} and {}.", ends[0], ends[1]));
        }
        Some(())
    });
    assert_fails_just(&marks, &[]);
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
fn a_fixed_secret_is_found_though_its_win_crashes() {
    let marks = mark(|io| until_right(io, 20).and_then(|_| io.crash()));
    assert_fails_just(&marks, &[Rule::Runs, Rule::Seeded]);
}
