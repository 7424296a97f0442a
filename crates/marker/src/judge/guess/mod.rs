//! Judges `guess`: `games` reads each game, and `secrets` all of them together.

mod games;
mod secrets;

use doorprize_marks::rule::Rule;
use doorprize_runner::transcript::Transcript;
use doorprize_text::wording::Line;

use super::{Findings, Lines};
use crate::observe::guess::GuessRuns;
use crate::thresholds::SHORTEST_INSTRUCTIONS;

pub fn judge(lines: &Lines, evidence: &GuessRuns, findings: &mut Findings) {
    if !findings.admit(evidence.games.iter().map(|game| &game.run)) {
        return;
    }
    let sound = Vec::from_iter(evidence.games.iter().filter(|game| game.run.is_sound()));
    if !lines.recognise(findings, &sound[0].run) {
        return;
    }
    games::judge_menus(lines, findings, sound[0]);
    if let Some((run, menu)) = &evidence.instructions {
        judge_instructions(lines, run, *menu, findings);
    }
    secrets::judge(lines, evidence, findings);
    games::judge_games(lines, findings, &sound);
    findings.give_up("Not judged, because too few games could be followed to their end. Mend the rules that fail first.", None);
}

fn judge_instructions(lines: &Lines, run: &Transcript, menu: usize, findings: &mut Findings) {
    if !findings.admit([run]) || !run.waited_after(menu) {
        return;
    }
    let text = run.since(menu + 1);
    let has_instructions = lines.dialogue.says(Line::Instructions, &text)
        || lines.dialogue.leftover(&text).letters >= SHORTEST_INSTRUCTIONS;
    match (has_instructions, run.is_waiting()) {
        (_, false) => findings.fail(Rule::Instructions, "After choice 0 your program ended. It should print the instructions and go on to the game.", run),
        (false, _) => findings.fail(Rule::Instructions, "Choice 0 should print instructions, but yours prints none.", run),
        (true, true) => findings.pass(Rule::Instructions),
    }
}
