//! Judges `monty`. Its dialogue and its cars are fixed, so every answer can be planned ahead.

mod answers;
mod results;

use super::reader::{At, Reader, last_line, squeezed};
use super::sheet::Sheet;
use super::stage::Stage;
use super::transcript::Transcript;
use crate::app::check::rule::Rule;
use crate::app::common::wording::{self, Line};
use crate::app::failure::Result;
use results::{expected_car, judge_cars, judge_tally, lowest_goat};

const LONG_RUN: usize = 48;
/// The pick, the answer to the offer, and the answer to "play again?".
const ANSWERS_A_GAME: usize = 3;

/// The first door, counted from 1, and whether to switch.
type Move = (u64, bool);

/// One game, as the program told it.
struct Seen<'a> {
    run: &'a Transcript,
    /// Counted from 0 within its run.
    number: usize,
    pick: u64,
    opened: u64,
    /// Where the player should have ended, given the door that was opened.
    last_door: u64,
    /// The reply to the offer, squeezed.
    ending: String,
    won: bool,
}

pub fn judge(stage: &Stage, reader: &Reader, sheet: &mut Sheet) -> Result {
    let singles = (1..=3).flat_map(|pick| [true, false].map(|switch| vec![(pick, switch)]));
    let long = (0..LONG_RUN).map(|game| ((game % 3) as u64 + 1, game / 3 % 2 == 0)).collect();
    let plans: Vec<(u32, Vec<Move>)> = (0..).zip(singles.chain([long])).collect();
    let played = stage.play_all(&plans, |session, moves| {
        script(reader, moves).iter().for_each(|answer| session.say(answer))
    })?;
    let runs: Vec<_> = played.into_iter().map(|((), run)| run).collect();
    if !sheet.admit(&runs) || runs.len() < plans.len() {
        return Ok(());
    }
    sheet.keep_as_sample(&runs[0]);
    if !reader.recognises(sheet, &runs[0]) {
        return Ok(());
    }

    let mut games = Vec::new();
    for ((_, moves), run) in plans.iter().zip(&runs) {
        for (number, &planned) in moves.iter().enumerate() {
            let Some(game) = read_game(reader, sheet, run, number, planned) else { break };
            games.push(game);
            if !plays_on_as_asked(reader, sheet, run, number, number + 1 < moves.len()) {
                break;
            }
        }
    }
    sheet.pass(Rule::ValidInput);
    if games.len() >= 6 && wins_can_be_read(reader, sheet, &games) {
        judge_cars(sheet, &games);
        judge_tally(reader, sheet, &games);
    }
    sheet.give_up(
        "Not judged, because the games could not be followed. Mend the rules that fail first.",
        None,
    );
    answers::judge(stage, reader, sheet)
}

fn script(reader: &Reader, moves: &[Move]) -> Vec<String> {
    let answer = |yes| reader.wording.answer(wording::Game::Monty, yes);
    let game = |(at, &(pick, switch)): (usize, &Move)| {
        [pick.to_string(), answer(switch), answer(at + 1 < moves.len())]
    };
    moves.iter().enumerate().flat_map(game).collect()
}

fn read_game<'a>(
    reader: &Reader,
    sheet: &mut Sheet,
    run: &'a Transcript,
    number: usize,
    (pick, switch): Move,
) -> Option<Seen<'a>> {
    let [start, picked, decided] =
        [0, 1, 2].map(|step| At { run, step: number * ANSWERS_A_GAME + step });
    let (usual_opened, usual_other) = {
        let opened = lowest_goat(expected_car(number), pick);
        (opened, 6 - pick - opened)
    };
    let mut number_in = |at, line, usual: u64| {
        reader
            .expect(sheet, Rule::ValidInput, at, line, &[&usual])
            .map(|values| values[0].unwrap_or(usual))
    };
    let doors = number_in(start, Line::ChooseDoor, 3);
    let chosen = number_in(picked, Line::YouChose, pick);
    let opened = number_in(picked, Line::MontyOpens, usual_opened);
    let other = number_in(picked, Line::MontyOffer, usual_other);
    let so_far = run.cut(picked.step);
    if doors.is_some_and(|doors| doors != 3) {
        sheet.fail(
            Rule::ValidInput,
            "The game has doors 1 to 3, but your prompt names another number.",
            &run.cut(start.step),
        );
    }
    if let Some(chosen) = chosen.filter(|&chosen| chosen != pick) {
        sheet.fail(
            Rule::ValidInput,
            format!("The player picked door {pick}, but you said door {chosen}."),
            &so_far,
        );
    }
    if reader.find(Line::MontyYesOrNo, &squeezed(run.reply(picked.step))).is_some() {
        let message = "You printed the error before the player had answered. The Enter after the door was probably taken for the answer.";
        sheet.fail(Rule::ValidInput, message, &so_far);
    }
    let opened = opened?;
    if opened == pick || !(1..=3).contains(&opened) {
        let why = if opened == pick {
            format!("the player had picked door {pick}")
        } else {
            "the doors are 1, 2 and 3".into()
        };
        sheet.fail(Rule::LowestGoat, format!("You opened door {opened}, but {why}."), &so_far);
        return None;
    }
    let remaining = 6 - pick - opened;
    if let Some(other) = other.filter(|&other| other != remaining) {
        sheet.fail(
            Rule::Outcome,
            format!("You offered door {other}, but the door that is left is door {remaining}."),
            &so_far,
        );
    }
    if !run.waited_after(picked.step) {
        sheet.fail(
            Rule::ValidInput,
            "Your program ended without waiting to hear whether the player switches.",
            &so_far,
        );
        return None;
    }

    let (ending, last_door) =
        (squeezed(run.reply(decided.step)), if switch { remaining } else { pick });
    for line in [Line::FinalChoice, Line::MontyWin, Line::MontyLose] {
        let Some(values) = reader.find(line, &ending) else { continue };
        if line == Line::MontyWin {
            reader.compare_bytes(sheet, Rule::ValidInput, decided, line, values);
        }
        if let Some(door) = values[0].filter(|&door| door != last_door) {
            let did = if switch { "switched to" } else { "stayed with" };
            sheet.fail(
                Rule::Outcome,
                format!("The player {did} door {last_door}, but you went on with door {door}."),
                &run.cut(decided.step),
            );
        }
    }
    if reader.find(Line::MontyYesOrNo, &ending).is_some() {
        sheet.fail(
            Rule::ValidInput,
            "You printed the error, although the answer was valid.",
            &run.cut(decided.step),
        );
        return None;
    }
    let won = reader.find(Line::MontyWin, &ending).is_some();
    Some(Seen { run, number, pick, opened, last_door, ending, won })
}

/// Returns whether the run can be followed further.
fn plays_on_as_asked(
    reader: &Reader,
    sheet: &mut Sheet,
    run: &Transcript,
    number: usize,
    again: bool,
) -> bool {
    let asked = At { run, step: number * ANSWERS_A_GAME + 2 };
    if !run.waited_after(asked.step) {
        sheet.fail(
            Rule::PlayAgain,
            "Your program ended without waiting to hear whether the player wants another game.",
            run,
        );
        return false;
    }
    reader.expect(sheet, Rule::ValidInput, asked, Line::PlayAgain, &[]);
    let (next, so_far) = (squeezed(run.reply(asked.step + 1)), run.cut(asked.step + 1));
    let first_prompt = squeezed(last_line(run.reply(0)));
    let restarted = run.waited_after(asked.step + 1) && next.ends_with(&first_prompt);
    match (again, restarted) {
        (true, false) => sheet.fail(
            Rule::PlayAgain,
            "The player wanted another game, but you did not start one.",
            &so_far,
        ),
        (false, true) => sheet.fail(
            Rule::PlayAgain,
            "The player wanted to stop, but you started another game.",
            &so_far,
        ),
        (false, false) if reader.find(Line::MontyYesOrNo, &next).is_some() => {
            sheet.fail(
                Rule::PlayAgain,
                "The player wanted to stop, but you took that for an invalid answer.",
                &so_far,
            );
        }
        (true, true) => sheet.pass(Rule::PlayAgain),
        (false, false) => {}
    }
    again && restarted
}

/// The line for a loss is free, so losses can be read only from a program that has the line for a win.
fn wins_can_be_read(reader: &Reader, sheet: &mut Sheet, games: &[Seen]) -> bool {
    let is_a_loss = |game: &Seen| {
        reader.find(Line::MontyLose, &game.ending).is_some() || game.ending.contains("goat")
    };
    let due = |game: &&Seen| game.last_door == expected_car(game.number) && !is_a_loss(game);
    match games.iter().find(due) {
        Some(game) if games.iter().all(|game| !game.won) => {
            let at = At { run: game.run, step: game.ending_step() };
            reader.expect(sheet, Rule::ValidInput, at, Line::MontyWin, &[&game.last_door]).is_some()
        }
        _ => true,
    }
}

impl Seen<'_> {
    fn ending_step(&self) -> usize {
        self.number * ANSWERS_A_GAME + 2
    }

    fn so_far(&self) -> Transcript {
        self.run.cut(self.ending_step())
    }

    /// Where the car was, if the program told the truth.
    fn own_car(&self) -> u64 {
        if self.won { self.last_door } else { 6 - self.opened - self.last_door }
    }
}
