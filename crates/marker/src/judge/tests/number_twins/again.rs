//! Playing again.

use super::*;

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
