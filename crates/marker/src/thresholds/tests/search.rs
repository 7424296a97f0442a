use super::*;

#[track_caller]
fn assert_guessing(program: impl Fn(&mut Console) -> Option<()> + Sync, failed: &[Rule]) {
    assert_fails_just(&mark("any-guess", program), failed);
}

#[track_caller]
fn assert_not_found(program: impl Fn(&mut Console) -> Option<()> + Sync) {
    let marks = mark("any-guess", program);
    assert!(shown(&marks).contains("does not look like"), "{}", shown(&marks));
}

fn after_questions(count: usize) -> impl Fn(&mut Console) -> Option<()> {
    move |io| {
        for topic in ('a'..='z').take(count) {
            io.ask(format!("Do you like the letter {topic}? (y/n) "))?;
        }
        plain_guessing(io)
    }
}

#[test]
fn longest_opening() {
    assert_guessing(after_questions(6), &[]);
    assert_not_found(after_questions(LONGEST_OPENING + 1));
}

#[test]
fn most_prompts() {
    // Every answer leads to a prompt that is new.
    let prompts = std::sync::Mutex::new(std::collections::BTreeSet::new());
    assert_not_found(|io| {
        let mut path = String::new();
        loop {
            path += &io.ask(format!("{path} Left or right? (l/r) "))?;
            if path.chars().all(char::is_alphabetic) {
                prompts.lock().unwrap().insert(path.clone());
            }
        }
    });
    let reached = prompts.lock().unwrap().len();
    assert!((MOST_PROMPTS..40 * MOST_PROMPTS).contains(&reached), "{reached}");
}

#[test]
fn most_pauses() {
    let story = |io: &mut Console| {
        (0..MOST_PAUSES).try_for_each(|_| io.ask("Press Enter to read on.").map(drop))?;
        plain_guessing(io)
    };
    let marks = mark("any-guess", story);
    assert!(marks.understood[0].starts_with("Secrets"), "{}", shown(&marks));
}

/// A menu whose choice `key` leads to `game`.
fn menu(
    io: &mut Console,
    labels: &[&str],
    game: impl Fn(&mut Console, usize) -> Option<()>,
) -> Option<()> {
    let lines = labels.iter().zip(1..).map(|(label, key)| format!("{key}. {label}\n"));
    let key = io.ask(String::from_iter(lines) + "Your choice: ")?.parse().ok();
    key.filter(|key| (1..=labels.len()).contains(key)).map_or(Some(()), |key| game(io, key))
}

const COLOURS: [&str; 8] = ["Red", "Blue", "Green", "Pink", "Grey", "Brown", "Black", "White"];

#[test]
fn most_offers_tried() {
    let last_plays = |io: &mut Console, key| {
        if key == MOST_OFFERS_TRIED { plain_guessing(io) } else { Some(()) }
    };
    assert_guessing(|io| menu(io, &COLOURS, last_plays), &[]);
}

#[test]
fn most_levels() {
    let marks = mark("any-guess", |io| menu(io, &COLOURS, |io, _| plain_guessing(io)));
    assert_eq!(marks.understood.len(), MOST_LEVELS, "{}", shown(&marks));
}

#[test]
fn most_prompts_after_a_choice() {
    let levels_found = |questions| {
        let level =
            |io: &mut Console, key| after_questions(if key == 1 { 0 } else { questions })(io);
        mark("any-guess", |io| menu(io, &COLOURS[..2], level)).understood.len()
    };
    assert_eq!([3, MOST_PROMPTS_AFTER_A_CHOICE + 1].map(levels_found), [2, 1]);
}

#[test]
fn likeliest_answers() {
    let game = |io: &mut Console| loop {
        plain_guessing(io)?;
        let offers =
            String::from_iter(('a'..).take(LIKELIEST_ANSWERS).map(|key| format!("({key}) tea ")));
        if io.ask(format!("{offers}- another game? "))? != "d" {
            return Some(());
        }
    };
    assert_guessing(game, &[]);
}

/// MOST_GUESSES, MOST_STEPS_OF_A_HINT, WIDEST_BAND and NOT_VERY_NEAR.
#[test]
fn the_secret_is_found_amid_a_band_of_near_guesses() {
    for near in [NOT_VERY_NEAR as u64 - 1, WIDEST_BAND / 2] {
        let reply = |guess: i64, secret, _| match guess.abs_diff(secret) <= near {
            true => "Very near.".into(),
            false => hint(guess, secret),
        };
        let marks = mark("any-guess", |io| guessing(io, 100, reply));
        assert!(marks.understood[0].contains("from 1 to 100"), "{}", shown(&marks));
    }
    let halvings = MOST_STEPS_OF_A_HINT * 1000_usize.ilog2() as usize;
    assert!(halvings < MOST_GUESSES);
}

/// MOST_HALVINGS and WIDEST_SPREAD_OF_ANY_RANGE.
#[test]
fn wide_ranges_are_solved() {
    for top in [WIDEST_SPREAD_OF_ANY_RANGE as i64 - 13, 1_000_000] {
        let marks =
            mark("any-guess", |io| guessing(io, top, |guess, secret, _| hint(guess, secret)));
        assert!(marks.understood[0].contains(&format!("from 1 to {top}.")), "{}", shown(&marks));
    }
    assert!(2_f64.powi(MOST_HALVINGS as i32) > 1e12);
}

/// WIDEST_SCANNED, MOST_GUESSES_WITHOUT_A_SCAN and WIDEST_WITHOUT_HINTS.
#[test]
fn a_game_without_hints_is_scanned() {
    assert_guessing(|io| guessing(io, WIDEST_SCANNED, |_, _, _| "No.".into()), &[]);
    assert_guessing(|io| guessing(io, WIDEST_WITHOUT_HINTS, |_, _, _| String::new()), &[]);
    assert_guessing(
        |io| guessing(io, WIDEST_WITHOUT_HINTS + 1, |_, _, _| String::new()),
        &[Rule::Hints],
    );
}

#[test]
fn smallest_range() {
    let never_won = |top: i64| {
        move |io: &mut Console| loop {
            io.ask(format!("Guess my number from 1 to {top}: "))?;
            io.line("Wrong.");
        }
    };
    assert_guessing(never_won(SMALLEST_RANGE), &[Rule::Winning]);
    assert_not_found(never_won(SMALLEST_RANGE - 1));
}

#[test]
fn largest_special_case() {
    let stops_at = |special: i64| {
        move |io: &mut Console| {
            while io.ask_number("Guess from 1 to 9: ")? != special {
                io.line("Hm.");
            }
            Some(())
        }
    };
    assert_guessing(stops_at(LARGEST_SPECIAL_CASE + 1), &[Rule::Seeded]);
    assert_not_found(stops_at(LARGEST_SPECIAL_CASE));
}

#[test]
fn farthest_distance() {
    let gap = |guess: i64, secret: i64, _| match (guess - secret).abs() {
        FARTHEST_DISTANCE => String::new(),
        _ => hint(guess, secret),
    };
    assert_guessing(|io| guessing(io, 100, gap), &[Rule::Hints]);
}

/// A game that allows `real` tries, and may announce a limit.
fn limited(
    announced: Option<usize>,
    real: usize,
    silent_at: u64,
) -> impl Fn(&mut Console) -> Option<()> {
    move |io| {
        let secret = io.draw(1, 200);
        io.line("I have a number from 1 to 200.");
        announced.inspect(|tries| io.line(format!("You have {tries} tries.")));
        for _ in 0..real {
            match io.ask_number("Your guess: ")? {
                guess if guess == secret => return Some(()).inspect(|()| io.line("Correct!")),
                guess if guess.abs_diff(secret) == silent_at => {}
                guess => io.line(hint(guess, secret)),
            }
        }
        io.line("You lose.");
        Some(())
    }
}

#[test]
fn most_runs_a_draw() {
    // With two tries a run shows one distance, on one side. The ends of the range take some runs too.
    assert_guessing(limited(None, 2, MOST_RUNS_A_DRAW as u64 / 3), &[Rule::Hints]);
}

#[test]
fn enough_misses() {
    let understood = |real| mark("any-guess", limited(None, real, 0)).understood.remove(0);
    assert!(understood(ENOUGH_MISSES).ends_with(&format!(" {ENOUGH_MISSES} tries.")));
    assert!(understood(ENOUGH_MISSES + 1).contains("No limit"));
}

/// MOST_MISSES and MISSES_PAST_A_LIMIT.
#[test]
fn an_announced_limit_is_outlasted() {
    assert_guessing(limited(Some(100), 1000, 0), &[Rule::Limit]);
    let marks = mark("any-guess", limited(Some(30), 30 + MISSES_PAST_A_LIMIT, 0));
    assert!(shown(&marks).contains("asks for 33 guesses"), "{}", shown(&marks));
}

#[test]
fn misses_without_a_limit() {
    let moves_late = |guess, secret, tries| match tries < MISSES_WITHOUT_A_LIMIT as i64 {
        true => hint(guess, secret),
        false => hint(secret, guess),
    };
    assert_guessing(|io| guessing(io, 100, moves_late), &[Rule::Hints]);
}

#[test]
fn last_miss_watched() {
    for (shown_at, failed) in
        [(LAST_MISS_WATCHED, &[Rule::SecretHidden][..]), (LAST_MISS_WATCHED + 1, &[])]
    {
        let reply = |guess, secret, tries| match tries == shown_at as i64 {
            true => format!("{}\nPsst: {secret}", hint(guess, secret)),
            false => hint(guess, secret),
        };
        assert_guessing(|io| guessing(io, 100, reply), failed);
    }
}

#[test]
fn far_outside() {
    let lenient = |guess: i64, secret, _| match (2 - FAR_OUTSIDE..12 + FAR_OUTSIDE).contains(&guess)
    {
        true => hint(guess, secret),
        false => "That is out of range.".into(),
    };
    let asks_again = assignment("any-guess", "[demands]\nask-again = 'out-of-range'");
    assert_fails_just(
        &marks_of(&asks_again, &Fake::new(Seeding::Draw, |io| guessing(io, 12, lenient))),
        &[],
    );
}

#[test]
fn most_doors() {
    let told = |count| {
        let prompt = format!("Pick a door from 1 to {count}: ");
        crate::observe::doors::Doors::told(&prompt, &Default::default())
            .first()
            .map(|it| it.count())
    };
    assert_eq!([MOST_DOORS, MOST_DOORS + 1].map(told), [Some(100), None]);
}

/// NAMINGS_TRIED and WORDS_BEFORE_A_DOOR_IS_TRIED.
#[test]
fn prompts_that_name_no_answers_are_played() {
    let marks = mark("any-monty", |io| {
        let (car, pick) = (io.draw(0, 2), io.ask_number("Your door: ")?);
        let opened = (0..3).find(|door| ![car, pick].contains(door))?;
        io.line(format!("The host opens door {opened}. A goat!"));
        let last = io.ask_number("Well? ")?;
        io.line(if last == car { "You win!" } else { "You lose." });
        Some(())
    });
    assert_fails_just(&marks, &[]);
    assert!(marks.understood[0].contains("from 0 to 2"), "{}", shown(&marks));
}
