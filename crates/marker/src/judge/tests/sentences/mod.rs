//! True sentences of every kind, put into correct games. None may fail. With its sense reversed, none
//! may pass, unless it is truly ambiguous. The sentences are model-written, without sight of the
//! marker's words.

use doorprize_rules::chance::{Chance, Sfc64};
use doorprize_runner::printed::pattern;
use rayon::prelude::*;

use super::fake::{Console, Fake, Seeding};
use super::*;

/// Each game is played in full, so a quick run takes a seeded sample of this many from each table.
const QUICK_SAMPLE: usize = 8;

/// One row of a table, as a game that is true to it or reversed.
type Play = fn(&[&str], bool, &mut Console) -> Option<()>;

fn guessing(
    io: &mut Console,
    greeting: &str,
    [low, high]: [i64; 2],
    hints: [&str; 2],
) -> Option<()> {
    let secret = io.draw(low, high);
    io.line(greeting);
    let limit = pattern!(r"(\d+) (tries|guesses)").captures(greeting).map(|it| it[1].to_owned());
    for tries in 1.. {
        match io.ask_number("Your guess: ")? {
            guess if guess == secret => break,
            0 if greeting.contains("0 to quit") => return Some(()),
            _ if limit == Some(format!("{tries}")) => return Some(()),
            guess => {
                io.line(hints[usize::from(guess > secret)].replace("{guess}", &guess.to_string()))
            }
        }
    }
    io.line("Correct!");
    Some(())
}

fn hint(row: &[&str], is_reversed: bool, io: &mut Console) -> Option<()> {
    let hints = if is_reversed { [row[1], row[0]] } else { [row[0], row[1]] };
    guessing(io, "From 11 to 30.", [11, 30], hints)
}

/// The reverse of a true range is one whose top is off by one, either way.
fn range(row: &[&str], is_reversed: bool, io: &mut Console) -> Option<()> {
    let [low, high] = [row[1], row[2]].map(|it| it.parse::<i64>().unwrap());
    let error = i64::from(is_reversed) * if row[0].len().is_multiple_of(2) { 1 } else { -1 };
    guessing(io, row[0], [low, high + error], ["Too low.", "Too high."])
}

fn offer(row: &[&str], is_reversed: bool, io: &mut Console) -> Option<()> {
    let (car, pick) = (io.draw(1, 3), io.ask_number("Pick a door (1-3): ")?);
    let goats = Vec::from_iter((1..=3).filter(|it| ![car, pick].contains(it)));
    let opened = goats[io.draw(0, goats.len() as i64 - 1) as usize];
    let other = 6 - pick - opened;
    let filled = |text: &str| {
        text.replace("\\n", "\n")
            .replace("{pick}", &pick.to_string())
            .replace("{other}", &other.to_string())
    };
    io.line(format!("The host opens door {opened}. A goat!"));
    let switches = loop {
        let answer = io.ask(filled(row[0]) + " ")?;
        if let Some(at) =
            row[1..3].iter().position(|it| filled(it).to_lowercase() == answer.to_lowercase())
        {
            break (at == 1) != is_reversed;
        }
    };
    io.line(if car == if switches { other } else { pick } {
        "You win the car!"
    } else {
        "You lose."
    });
    Some(())
}

fn assert_table(game: &str, table: &str, play: Play, most: usize) {
    let mut rows = Vec::from_iter(table.lines().skip(1).map(|row| Vec::from_iter(row.split('\t'))));
    let mut chance = Sfc64::new(1);
    while rows.len() > most {
        rows.swap_remove(chance.below(rows.len() as u64) as usize);
    }
    let assignment = assignment(game, "");
    let verdicts = |row: &Vec<&str>| {
        [false, true].map(|is_reversed| {
            marks_of(&assignment, &Fake::new(Seeding::Draw, |io| play(row, is_reversed, io)))
                .verdict()
        })
    };
    let all: Vec<_> = rows.par_iter().map(|row| (row, verdicts(row))).collect();
    let count =
        |side: usize, verdict| all.iter().filter(|(_, verdicts)| verdicts[side] == verdict).count();
    let passed = count(0, Verdict::Pass);
    println!(
        "Of {} true ones, {passed} pass. Reversed, {} fail and {} pass.",
        all.len(),
        count(1, Verdict::Fail),
        count(1, Verdict::Pass)
    );
    for (row, _) in all.iter().filter(|(_, verdicts)| verdicts[0] == Verdict::Unclear) {
        println!("Unclear: {row:?}");
    }
    let is_wrong = |(row, [as_written, reversed]): &&(&Vec<&str>, [Verdict; 2])| {
        *as_written == Verdict::Fail || *reversed == Verdict::Pass && row.last() != Some(&"yes")
    };
    let wrong = Vec::from_iter(all.iter().filter(is_wrong).map(|it| format!("{it:?}")));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    // Asking a human about every sentence would also never be wrong.
    assert!(2 * passed > all.len());
}

macro_rules! tables {
    ($($table:ident: $game:literal $play:ident;)*) => {$(
        mod $table {
            const TABLE: &str = include_str!(concat!(stringify!($table), ".tsv"));

            #[test]
            fn a_sample() {
                super::assert_table($game, TABLE, super::$play, super::QUICK_SAMPLE);
            }

            #[test]
            #[ignore = "plays some hundred games"]
            fn all() {
                super::assert_table($game, TABLE, super::$play, usize::MAX);
            }
        }
    )*};
}

tables! {
    hints: "any-guess" hint;
    ranges: "any-guess" range;
    offers: "any-monty" offer;
}
