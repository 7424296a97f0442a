//! Judges `monty`, whose dialogue and cars are fixed.

mod answers;
mod results;

use doorprize_marks::rule::Rule;
use doorprize_runner::transcript::Transcript;
use doorprize_text::wording::Line;

use self::results::{expected_car, judge_cars, judge_tally, lowest_goat};
use super::lines::At;
use super::{Findings, Lines};
use crate::observe::monty::{MontyRuns, Move, Series, Unusual};
use crate::template::question;
use crate::thresholds::FEWEST_GAMES_READ;

/// The pick, the answer to the offer, and the answer to "play again?".
const ANSWERS_A_GAME: usize = 3;

/// One game, as the program told it.
struct Seen<'a> {
    run: &'a Transcript,
    /// Counted from 0 within its run.
    number: usize,
    pick: u64,
    opened: u64,
    /// Where the player should have ended, given the door that was opened.
    last_door: u64,
    /// The reply to the offer.
    ending: String,
    /// The program offered another door than the one that is left, or went on with another.
    names_a_wrong_door: bool,
    won: bool,
}

pub fn judge(lines: &Lines, evidence: &MontyRuns, findings: &mut Findings) {
    if !findings.admit(evidence.series.iter().map(|series| &series.run)) {
        return;
    }
    let readable = evidence
        .series
        .iter()
        .map(|series| &series.run)
        .max_by_key(|run| (run.is_sound(), run.step() <= ANSWERS_A_GAME));
    if !readable.is_some_and(|run| lines.recognise(findings, run)) {
        return;
    }
    let mut games = Vec::new();
    for Series { moves, run } in &evidence.series {
        // The games before a crash or a hang are as good as any.
        let is_whole =
            |number: &usize| run.is_sound() || (number + 1) * ANSWERS_A_GAME < run.step();
        for (number, &planned) in
            moves.iter().enumerate().take_while(|(number, _)| is_whole(number))
        {
            let Some(game) = read_game(lines, findings, run, number, planned) else { break };
            games.push(game);
            if !plays_on_as_asked(lines, findings, run, number, number + 1 < moves.len()) {
                break;
            }
        }
    }
    findings.pass(Rule::ValidInput);
    let mut cars_are_others = false;
    if games.len() >= FEWEST_GAMES_READ && wins_can_be_read(lines, findings, &games) {
        cars_are_others = judge_cars(findings, &games);
        judge_tally(lines, findings, &games);
    }
    let reason =
        "Not judged, because the games could not be followed. Mend the rules that fail first.";
    findings.give_up(reason, None);
    // If its cars change from run to run, two runs cannot be compared.
    let is_comparable = |it: &&Unusual| it.is_repeatable || !cars_are_others;
    if let Some(unusual) = evidence.unusual.as_ref().filter(is_comparable) {
        answers::judge(lines, unusual, findings);
    }
}

/// Reads from the question about a door to the offer, and returns the door that was opened.
fn read_reveal(
    lines: &Lines,
    findings: &mut Findings,
    run: &Transcript,
    number: usize,
    pick: u64,
) -> Option<u64> {
    let [start, picked] = [0, 1].map(|step| At { run, step: number * ANSWERS_A_GAME + step });
    let (usual_opened, usual_other) = {
        let opened = lowest_goat(expected_car(number), pick);
        (opened, 6 - pick - opened)
    };
    let mut number_in = |at, line, usual: u64| {
        lines
            .expect(findings, Rule::ValidInput, at, line, &[&usual])
            .map(|values| values[0].unwrap_or(usual))
    };
    let doors = number_in(start, Line::ChooseDoor, 3);
    let chosen = number_in(picked, Line::YouChose, pick);
    let opened = number_in(picked, Line::MontyOpens, usual_opened);
    let other = number_in(picked, Line::MontyOffer, usual_other);
    let so_far = run.cut(picked.step);
    if doors.is_some_and(|doors| doors != 3) {
        findings.fail(
            Rule::ValidInput,
            "The game has doors 1 to 3, but your prompt names another number.",
            &run.cut(start.step),
        );
    }
    if let Some(chosen) = chosen.filter(|&chosen| chosen != pick) {
        findings.fail(
            Rule::ValidInput,
            format!("The player picked door {pick}, but you said door {chosen}."),
            &so_far,
        );
    }
    if lines.dialogue.says(Line::MontyYesOrNo, run.reply(picked.step)) {
        let message = "You printed the error before the player had answered. The Enter after the door was probably taken for the answer.";
        findings.fail(Rule::ValidInput, message, &so_far);
    }
    let opened = opened?;
    if opened == pick || !(1..=3).contains(&opened) {
        let why = if opened == pick {
            format!("the player had picked door {pick}")
        } else {
            "the doors are 1, 2 and 3".into()
        };
        findings.fail(Rule::LowestGoat, format!("You opened door {opened}, but {why}."), &so_far);
        return None;
    }
    let remaining = 6 - pick - opened;
    if let Some(other) = other.filter(|&other| other != remaining) {
        findings.fail(
            Rule::Outcome,
            format!("You offered door {other}, but the door that is left is door {remaining}."),
            &so_far,
        );
    }
    if !run.waited_after(picked.step) {
        findings.fail(
            Rule::ValidInput,
            "Your program ended without waiting to hear whether the player switches.",
            &so_far,
        );
        return None;
    }

    Some(opened)
}

fn read_game<'a>(
    lines: &Lines,
    findings: &mut Findings,
    run: &'a Transcript,
    number: usize,
    Move { pick, switch }: Move,
) -> Option<Seen<'a>> {
    let opened = read_reveal(lines, findings, run, number, pick)?;
    let (decided, remaining) = (At { run, step: number * ANSWERS_A_GAME + 2 }, 6 - pick - opened);
    let (ending, last_door) =
        (run.reply(decided.step).to_owned(), if switch { remaining } else { pick });
    let offered = lines.dialogue.find(Line::MontyOffer, run.reply(decided.step - 1));
    let mut names_a_wrong_door = offered.and_then(|it| it[0]).is_some_and(|door| door != remaining);
    for line in [Line::FinalChoice, Line::MontyWin, Line::MontyLose] {
        let Some(values) = lines.dialogue.find(line, &ending) else { continue };
        if line == Line::MontyWin {
            lines.compare_bytes(findings, Rule::ValidInput, decided, line, values);
        }
        if let Some(door) = values[0].filter(|&door| door != last_door) {
            names_a_wrong_door = true;
            let did = if switch { "switched to" } else { "stayed with" };
            findings.fail(
                Rule::Outcome,
                format!("The player {did} door {last_door}, but you went on with door {door}."),
                &run.cut(decided.step),
            );
        }
    }
    if lines.dialogue.says(Line::MontyYesOrNo, &ending) {
        findings.fail(
            Rule::ValidInput,
            "You printed the error, although the answer was valid.",
            &run.cut(decided.step),
        );
        return None;
    }
    let won = lines.dialogue.says(Line::MontyWin, &ending);
    Some(Seen { run, number, pick, opened, last_door, ending, names_a_wrong_door, won })
}

/// Returns whether the run can be followed further.
fn plays_on_as_asked(
    lines: &Lines,
    findings: &mut Findings,
    run: &Transcript,
    number: usize,
    again: bool,
) -> bool {
    let asked = At { run, step: number * ANSWERS_A_GAME + 2 };
    if !run.waited_after(asked.step) {
        findings.fail(
            Rule::PlayAgain,
            "Your program ended without waiting to hear whether the player wants another game.",
            run,
        );
        return false;
    }
    lines.expect(findings, Rule::ValidInput, asked, Line::PlayAgain, &[]);
    let (next, so_far) = (run.reply(asked.step + 1), run.cut(asked.step + 1));
    let asks_for_a_door = lines.dialogue.says(Line::ChooseDoor, next)
        || question(run.reply(asked.step + 1)) == question(run.reply(0));
    let restarted = run.waited_after(asked.step + 1) && asks_for_a_door;
    match (again, restarted) {
        (true, false) => findings.fail(
            Rule::PlayAgain,
            "The player wanted another game, but you did not start one.",
            &so_far,
        ),
        (false, true) => findings.fail(
            Rule::PlayAgain,
            "The player wanted to stop, but you started another game.",
            &so_far,
        ),
        (false, false) if lines.dialogue.says(Line::MontyYesOrNo, next) => {
            findings.fail(
                Rule::PlayAgain,
                "The player wanted to stop, but you took that for an invalid answer.",
                &so_far,
            );
        }
        (true, true) => findings.pass(Rule::PlayAgain),
        (false, false) => {}
    }
    again && restarted
}

/// The line for a loss is free, so losses can be read only from a program that has the line for a win.
fn wins_can_be_read(lines: &Lines, findings: &mut Findings, games: &[Seen]) -> bool {
    let is_a_loss = |game: &Seen| {
        lines.dialogue.says(Line::MontyLose, &game.ending)
            || game.ending.to_lowercase().contains("goat")
    };
    let due = |game: &&Seen| game.last_door == expected_car(game.number) && !is_a_loss(game);
    match games.iter().find(due) {
        Some(game) if games.iter().all(|game| !game.won) => {
            let at = At { run: game.run, step: game.ending_step() };
            lines
                .expect(findings, Rule::ValidInput, at, Line::MontyWin, &[&game.last_door])
                .is_some()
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
