use doorprize_runner::transcript::Transcript;
use doorprize_text::wording::{Game, Line, Wording};

use super::*;
use crate::judge::lines::At;
use crate::judge::{Findings, Lines};
use crate::observe::again::way_to_stop;
use crate::observe::dialogue::Dialogue;
use crate::observe::doors::{Doors, pointers};
use crate::template::holes;
use crate::words::Vocabulary;
use crate::words::prompt::offers;

/// A text whose first line is followed by so many that it makes `count` in all.
fn lines(first: &str, count: usize) -> String {
    format!("{first}\n{}", "text\n".repeat(count - 1))
}

#[test]
fn a_flood_is_read_in_part() {
    assert_eq!(holes(&"7\n".repeat(1000)).len(), MOST_LINES_READ);
    assert_eq!(holes(&"7 ".repeat(1000)).len(), MOST_NUMBERS_IN_A_LINE);
}

#[test]
fn lines_before_trouble() {
    let floods_at_a_win = |io: &mut Console| {
        plain_guessing(io)?;
        let length = LINES_BEFORE_TROUBLE + io.draw(0, 50) as usize;
        io.print("Again!\n".repeat(length));
        io.crash()
    };
    let marks = mark("any-guess", floods_at_a_win);
    assert!(marks.understood[0].starts_with("Secrets from 1 to 12"), "{}", shown(&marks));
}

#[test]
fn longest_reply() {
    let rambles = |io: &mut Console| {
        guessing(io, 12, |guess, secret, _| {
            format!("{}\n{}", hint(guess, secret), "=".repeat(LONGEST_REPLY + guess as usize % 7))
        })
    };
    assert_fails_just(&mark("any-guess", rambles), &[]);
}

#[test]
fn most_faults_a_rule() {
    let mut findings = Findings::new(&assignment("any-guess", ""));
    ('a'..='z').for_each(|fault| findings.fail(Rule::Runs, fault, &Transcript::default()));
    let marks = findings.finish();
    let runs = marks.findings.iter().find(|it| it.rule == Rule::Runs).unwrap();
    assert_eq!(1 + runs.others.len(), MOST_FAULTS_A_RULE);
}

#[test]
fn each_kind_of_answer_is_looked_for_so_far_above_its_prompt() {
    let words = Vocabulary::default();
    type IsRead<'a> = &'a dyn Fn(&str) -> bool;
    let reaches: [(&str, usize, IsRead); 4] = [
        ("Easy or hard", LINES_OF_A_LIST, &|it| !offers(it, &words).is_empty()),
        ("1. Play", LINES_OF_OFFERS, &|it| !offers(it, &words).is_empty()),
        ("4. Quit", MENU_LINES, &|it| way_to_stop(it, &words) == "4"),
        ("1   2   3", LINES_OF_A_DRAWING, &|it| !Doors::told(it, &words).is_empty()),
    ];
    for (line, reach, is_found) in reaches {
        assert!(is_found(&lines(line, reach)) && !is_found(&lines(line, reach + 1)), "{line}");
    }
}

#[test]
fn question_lines() {
    let question = lines("Do you want to switch?", QUESTION_LINES - 1) + "(y/n) ";
    assert_fails_just(
        &mark("any-monty", |io| doors(io, &question, "n").map(drop)),
        &[Rule::Switching],
    );
}

/// LINES_OF_A_PROMPT and SHORTEST_PROMPT.
#[test]
fn a_bare_prompt_below_a_question_belongs_to_it() {
    let game = |io: &mut Console| {
        io.line("Pick a door (1-3).");
        let (car, pick) = (io.draw(1, 3), io.ask_number("Choice: ")?);
        let opened = (1..=3).find(|door| ![car, pick].contains(door))?;
        io.line(format!("Door {opened} has a goat. You can still win. Which door now?"));
        let last = io.ask_number("Choice: ")?;
        io.line(if last == car { "You win!" } else { "You lose." });
        Some(())
    };
    assert_fails_just(&mark("any-monty", game), &[]);
}

/// SHORTEST_LABEL, SMALLEST_TOP and SMALLEST_ANNOUNCED_RANGE.
#[test]
fn the_numbers_of_a_menu_are_no_range() {
    let game = |io: &mut Console| {
        let secret = io.draw(1, 30);
        io.ask_number(format!("Choose a speed from 1 to {}: ", SMALLEST_TOP - 1))?;
        io.line("Players 1 and 2 take turns.");
        while let guess = io.ask_number("Your guess: ")?
            && guess != secret
        {
            io.line(hint(guess, secret));
        }
        io.line("Correct!");
        Some(())
    };
    let marks = mark("any-guess", game);
    assert_fails_just(&marks, &[]);
    assert!(marks.not_applicable.contains(&Rule::SecretRange), "{}", shown(&marks));
}

#[test]
fn sentences_of_an_offer() {
    for (first_win, failed) in [("", &[Rule::Winning][..]), ("Wow. ", &[])] {
        let game = |io: &mut Console| loop {
            let (secret, mut cheer) = (io.draw(1, 12), first_win);
            while let guess = io.ask_number("Guess from 1 to 12: ")?
                && guess != secret
            {
                io.line(hint(guess, secret));
                cheer = "Correct!\n";
            }
            if io.ask(format!("{cheer}Play again? (y/n) "))? != "y" {
                return Some(());
            }
        };
        assert_fails_just(&mark("any-guess", game), failed);
    }
}

/// SHORTEST_DIALOGUE_LINE and SHORTEST_INSTRUCTIONS.
#[test]
fn short_text_is_neither_the_dialogue_nor_instructions() {
    let dialogue = Dialogue::new(Some(Game::Monty), Wording::default());
    assert!(!dialogue.recognises("yes, any old story"));
    assert!(dialogue.recognises(&dialogue.wording.text(Line::PlayAgain, &[])));
    let letters = |text| dialogue.leftover(text).letters;
    assert!(letters("No help here") < SHORTEST_INSTRUCTIONS);
    assert!(letters("Guess my secret number") >= SHORTEST_INSTRUCTIONS);
}

#[test]
fn least_shared_letter_pairs() {
    let assignment = assignment("monty", "");
    let names_the_line = |printed: &str| {
        let run = Transcript { replies: vec![printed.into()], ..Transcript::default() };
        let (lines, mut findings) =
            (Lines { dialogue: &assignment.dialogue, exact: false }, Findings::new(&assignment));
        lines.expect(
            &mut findings,
            Rule::ValidInput,
            At { run: &run, step: 0 },
            Line::PlayAgain,
            &[],
        );
        shown(&findings.finish()).contains("nearest")
    };
    assert_eq!(["Play again?", "A goat."].map(names_the_line), [true, false]);
}

#[test]
fn least_likeness() {
    let names_the_line = |demanded: &str| {
        let assignment = assignment("any-guess", &format!("[demands]\nlines = ['{demanded}']"));
        shown(&marks_of(&assignment, &Fake::new(Seeding::Draw, plain_guessing)))
            .contains("but you said")
    };
    assert_eq!(["Too slow.", "Too small."].map(names_the_line), [true, false]);
}

#[test]
fn words_before_a_door() {
    let doors = &Doors::candidates("", &Vocabulary::default())[0];
    let key = |text| pointers(text, doors).remove(0).key;
    assert_eq!(key("The host opens door 2"), key("Look, Monty opens door 3"));
    assert_ne!(key("The host opens door 2"), key("Switch to door 2"));
}

/// A round whose two goats are different animals, and whose wins end in one of `wins`.
fn with_endings(io: &mut Console, wins: &[&str], losses: [&str; 2]) -> Option<()> {
    let (car, pick) = (io.draw(1, 3), io.ask_number("Pick a door (1-3): ")?);
    let opened = (1..=3).find(|door| ![car, pick].contains(door))?;
    io.line(format!("The host opens door {opened}. A goat!"));
    let last = if io.ask("Switch? (y/n) ")? == "y" { 6 - pick - opened } else { pick };
    let win = wins[io.draw(0, wins.len() as i64 - 1) as usize];
    io.line(if last == car { win } else { losses[usize::from(last == car % 3 + 1)] });
    Some(())
}

#[test]
fn weight_of_a_losing_word() {
    // The donkey singles out one pick by two words, as the prize does by one of its own and one that it lacks.
    let game =
        |io: &mut Console| with_endings(io, &["Hooray"], ["Sorry, goat", "Sorry, old donkey"]);
    assert_fails_just(&mark("any-monty", game), &[]);
}

/// ENDINGS_OF_PRIZES and ENDINGS_OF_THE_GOAT.
#[test]
fn many_endings_against_few_are_the_wins() {
    for (count, is_asked) in [(ENDINGS_OF_PRIZES, false), (ENDINGS_OF_PRIZES - 1, true)] {
        let wins = &["Ba", "Be", "Bi", "Bo"][..count];
        let marks = mark("any-monty", |io| with_endings(io, wins, ["Zu", "Zu"]));
        assert_eq!(shown(&marks).contains("Is that right?"), is_asked, "{}", shown(&marks));
    }
}

#[test]
fn words_of_an_award() {
    for (both, is_failed) in
        [("You win a hat\nYou win a cat", true), ("You lucky thing\nYou win a cat", false)]
    {
        let wins = [both, "You win a cat", "You win a bat", "You win a mat", "You win a rat"];
        let marks = mark("price", |io| with_endings(io, &wins, ["A goat", "A goat"]));
        assert_eq!(shown(&marks).contains("missing break"), is_failed, "{}", shown(&marks));
    }
}

/// A round whose reveal names no door. `show` takes the goat that is shown, and the car.
fn unnamed(io: &mut Console, show: impl Fn(&mut Console, usize, usize) -> String) -> Option<()> {
    let (car, pick) = (io.draw(1, 3), io.ask_number("Pick a door (1-3): ")?);
    let opened = (1..=3).find(|door| ![car, pick].contains(door))?;
    let shown = show(io, opened as usize - 1, car as usize - 1);
    io.line(shown);
    let is_won = (io.ask("Switch? (y/n) ")? == "y") != (car == pick);
    io.line(if is_won { "You win!" } else { "You lose." });
    Some(())
}

#[test]
fn reveals_for_a_pick() {
    for (moods, is_asked) in [(1, false), (REVEALS_FOR_A_PICK as i64 + 1, true)] {
        let show = |io: &mut Console, goat: usize, _| {
            format!(
                "A goat, {}{}",
                ["left", "middle", "right"][goat],
                "!".repeat(io.draw(1, moods) as usize)
            )
        };
        let marks = mark("any-monty", |io| unnamed(io, show));
        assert_eq!(
            shown(&marks).contains("could not tell which door"),
            is_asked,
            "{}",
            shown(&marks)
        );
    }
}

#[test]
fn most_doors_in_any_order() {
    let lists_the_doors = |io: &mut Console| {
        let (car, first) = (io.draw(0, 2) as usize, io.draw(0, 1) as usize);
        let mut behind = [["hen", "ewe"], ["ewe", "hen"]][first].to_vec();
        behind.insert(car, "van");
        io.line(behind.join(" "));
        let pick = io.ask_number("Pick a door (1-3): ")? - 1;
        let opened = (0..3).find(|door| ![car as i64, pick].contains(door))?;
        io.line(format!("The host opens door {}. A goat!", opened + 1));
        let is_won = (io.ask("Switch? (y/n) ")? == "y") != (car as i64 == pick);
        io.line(if is_won { "You win!" } else { "You lose." });
        Some(())
    };
    assert_fails_just(&mark("any-monty", lists_the_doors), &[Rule::PrizeHidden]);
}

/// MOST_COUNTED_IN_A_ROUND and ABSURD.
#[test]
fn a_tally_is_told_from_a_score_by_its_size() {
    let false_tally = &[Rule::Tally][..];
    for (start, step, failed) in
        [(0, 2, false_tally), (0, 10, &[]), (ABSURD as i64, 1, false_tally)]
    {
        let game = |io: &mut Console| {
            let mut wins = start;
            loop {
                wins += step * i64::from(doors(io, "Switch? (y/n) ", "y")?);
                if io.ask(format!("Wins: {wins}\nPlay again? (y/n) "))? != "y" {
                    return Some(());
                }
            }
        };
        assert_fails_just(&mark("any-monty", game), failed);
    }
}
