//! Finding the secret, and its range.

use super::*;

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
fn a_typed_range_need_not_start_at_one() {
    assert_twins(Rule::SecretRange, |io, is_faulty| {
        let (low, high) = (io.ask_number("Lowest number: ")?, io.ask_number("Highest number: ")?);
        let high = high.max(low);
        let secret = io.draw(low, if is_faulty { high + low.max(1) - 1 } else { high });
        until_right(io, secret).map(drop)
    });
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
fn a_cast_that_cuts_towards_zero_loses_the_lowest_number() {
    assert_twins(Rule::SecretEnds, |io, is_faulty| {
        io.line("I have a number from -200 to 200.");
        let number = io.draw(if is_faulty { -200 } else { -201 }, 200);
        until_right(io, number + i64::from(number < 0)).map(drop)
    });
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
fn a_fixed_secret_is_found_though_its_win_crashes() {
    let marks = mark(|io| until_right(io, 20).and_then(|_| io.crash()));
    assert_fails_just(&marks, &[Rule::Runs, Rule::Seeded]);
}
