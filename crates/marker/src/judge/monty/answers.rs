//! Invalid and unusual answers. Each run is compared with the program's own run on plain answers, so
//! a fault in the game itself is not counted twice.

use doorprize_marks::rule::Rule;
use doorprize_runner::printed::{last_line, pattern};
use doorprize_runner::transcript::{End, Transcript};
use doorprize_text::wording::Line;

use crate::judge::lines::At;
use crate::judge::{Findings, Lines};
use crate::observe::monty::{Spelling, Unusual};
use crate::template::{self, Template};

pub fn judge(lines: &Lines, unusual: &Unusual, findings: &mut Findings) {
    unusual.no_doors.iter().for_each(|run| no_door(lines, findings, run, &unusual.plain));
    unusual.neither.iter().for_each(|run| neither(lines, findings, run, &unusual.plain));
    findings.pass(Rule::InvalidInput);
    for Spelling { letter, word, step, usual, run } in
        unusual.spellings.iter().filter(|it| it.usual.is_sound())
    {
        let differs = (*step..=3).find(|&step| !same_reply(run, step, usual, step));
        if let Some(step) = differs.filter(|_| behaved(findings, Rule::FirstLetter, run)) {
            let message = format!(
                "The answer \"{word}\" must count just as \"{letter}\" does: let the first letter decide, in either case, and ignore the rest of the line."
            );
            findings.fail(Rule::FirstLetter, message, &run.cut(step));
        }
        findings.pass(Rule::FirstLetter);
    }
}

fn no_door(lines: &Lines, findings: &mut Findings, run: &Transcript, plain: &Transcript) {
    if !behaved(findings, Rule::InvalidInput, run) {
        return;
    }
    // A prompt may count games or tries.
    let shape = |text: &str| Template::of(text).letters_and_holes();
    let (opening, prompt) = (shape(plain.reply(0)), shape(last_line(plain.reply(0))));
    let asks_again = |step| {
        let (reply, asks) =
            (shape(run.reply(step)), lines.dialogue.says(Line::ChooseDoor, run.reply(step)));
        run.waited_after(step) && opening.ends_with(&reply) && (asks || reply.ends_with(&prompt))
    };
    if let Some(step) = (1..=2).find(|&step| !asks_again(step)) {
        let message = format!(
            "\"{}\" is not a door, so your program should repeat its question, once and with no other message. A whole line is one answer, even if it is empty or has several words.",
            run.answers[0]
        );
        findings.fail(Rule::InvalidInput, message, &run.cut(step));
    } else if !same_reply(run, 3, plain, 1) || !same_reply(run, 4, plain, 2) {
        findings.fail(
            Rule::InvalidInput,
            "After invalid doors the game goes differently than without them.",
            run,
        );
    }
}

fn neither(lines: &Lines, findings: &mut Findings, run: &Transcript, plain: &Transcript) {
    if !behaved(findings, Rule::InvalidInput, run) {
        return;
    }
    for step in 2..=3 {
        if lines
            .expect(findings, Rule::InvalidInput, At { run, step }, Line::MontyYesOrNo, &[])
            .is_none()
        {
            return;
        }
        let times = lines.dialogue.find_all(Line::MontyYesOrNo, run.reply(step)).len();
        if times > 1 {
            let message = format!(
                "One invalid answer should get one error, but you printed {times}. Read the whole line, not one character at a time."
            );
            return findings.fail(Rule::InvalidInput, message, &run.cut(step));
        }
    }
    if !same_reply(run, 4, plain, 2) {
        findings.fail(
            Rule::InvalidInput,
            "After invalid answers the game goes differently than without them.",
            run,
        );
    }
}

/// Numbers beyond those of the game, such as the seconds on a clock, may differ.
fn same_reply(run: &Transcript, step: usize, other: &Transcript, other_step: usize) -> bool {
    let is_of_the_game =
        |line: &&str| !pattern!(r"(?i)\d\s*(s|secs?|seconds?)\b|\d:\d\d").is_match(line);
    let said = |reply: &str| {
        let whole =
            template::Line::new(&Vec::from_iter(reply.lines().filter(is_of_the_game)).join("\n"));
        (whole.template.letters_and_holes(), Vec::from_iter(whole.holes.iter().map(|it| it.value)))
    };
    said(run.reply(step)) == said(other.reply(other_step))
        && run.waited_after(step) == other.waited_after(other_step)
}

/// Trouble that only these answers cause counts against their rule, and spares the rule `runs`.
fn behaved(findings: &mut Findings, rule: Rule, run: &Transcript) -> bool {
    match &run.end {
        End::Trouble(message) => findings.fail(rule, message, run),
        End::Abandoned => findings.unclear(rule, "The program took too long to answer.", run),
        _ => return true,
    }
    false
}
