//! Invalid and unusual answers. Each run is compared with the program's own run on plain answers, so
//! a fault in the game itself is not counted twice.

use crate::app::check::marker::reader::{At, Reader, last_line, squeezed};
use crate::app::check::marker::sheet::Sheet;
use crate::app::check::marker::stage::Stage;
use crate::app::check::marker::transcript::{End, Transcript};
use crate::app::check::rule::Rule;
use crate::app::common::wording::{Game, Line};
use crate::app::failure::Result;

const DRAW: u32 = 0;
/// Mostly those of the assignment's own example.
const NO_DOORS: [&str; 8] =
    ["4", "0", "I don't know", "There's only 3?", "Okay um...", "", "Door 2", "-1"];
const NEITHER: [&str; 5] = ["?", "Why?", "what's wrong with Door #12", "", "Maybe."];

pub fn judge(stage: &Stage, reader: &Reader, sheet: &mut Sheet) -> Result {
    let [yes, no] = [true, false].map(|yes| reader.wording.answer(Game::Monty, yes));
    let plain = stage.answer(DRAW, &["1", &yes, &no])?;
    if !sheet.admit([&plain]) || !plain.waited_after(1) {
        return Ok(());
    }
    if !plain.preloaded && sheet.has_failed(Rule::RandSequence) {
        // Two runs of it cannot be compared.
        return Ok(());
    }
    invalid_doors(stage, sheet, &plain)?;
    invalid_decisions(stage, reader, sheet, &plain)?;
    sheet.pass(Rule::InvalidInput);

    for (letter, tails) in [(&yes, ["es", "ak"]), (&no, ["inetails", "ot really"])] {
        let capital = letter.to_uppercase();
        let usual = stage.answer(DRAW, &["1", letter, letter])?;
        for word in [
            capital.clone(),
            format!("{letter}{}", tails[0]),
            format!("{capital}{}", tails[1]),
            format!("  {letter}"),
        ] {
            for (step, answers) in [(2, ["1", &word, letter]), (3, ["1", letter, &word])] {
                let run = stage.answer(DRAW, &answers)?;
                let differs = (step..=3).find(|&step| !same_reply(&run, step, &usual, step));
                if misbehaved(sheet, Rule::FirstLetter, &run) {
                    return Ok(());
                }
                if let Some(step) = differs {
                    let message = format!(
                        "The answer \"{word}\" must count just as \"{letter}\" does: skip any spaces, let the first letter decide, in either case, and ignore the rest of the line."
                    );
                    sheet.fail(Rule::FirstLetter, message, &run.cut(step));
                }
            }
        }
    }
    sheet.pass(Rule::FirstLetter);
    Ok(())
}

fn invalid_doors(stage: &Stage, sheet: &mut Sheet, plain: &Transcript) -> Result {
    let (opening, prompt) = (squeezed(plain.reply(0)), squeezed(last_line(plain.reply(0))));
    for answer in NO_DOORS {
        let run = stage.answer(DRAW, &[answer, answer, "1", &plain.answers[1]])?;
        if misbehaved(sheet, Rule::InvalidInput, &run) {
            break;
        }
        let asks_again = |step| {
            let reply = squeezed(run.reply(step));
            run.waited_after(step) && opening.ends_with(&reply) && reply.ends_with(&prompt)
        };
        if let Some(step) = (1..=2).find(|&step| !asks_again(step)) {
            let message = format!(
                "\"{answer}\" is not a door, so your program should repeat its question, once and with no other message. A whole line is one answer, even if it is empty or has several words."
            );
            sheet.fail(Rule::InvalidInput, message, &run.cut(step));
        } else if !same_reply(&run, 3, plain, 1) || !same_reply(&run, 4, plain, 2) {
            sheet.fail(
                Rule::InvalidInput,
                "After invalid doors the game goes differently than without them.",
                &run,
            );
        }
    }
    Ok(())
}

fn invalid_decisions(
    stage: &Stage,
    reader: &Reader,
    sheet: &mut Sheet,
    plain: &Transcript,
) -> Result {
    let letters = reader.wording.yes_and_no(Game::Monty).concat();
    for answer in NEITHER
        .into_iter()
        .filter(|answer| !answer.to_lowercase().starts_with(|first| letters.contains(first)))
    {
        let run = stage.answer(DRAW, &["1", answer, answer, &plain.answers[1]])?;
        if misbehaved(sheet, Rule::InvalidInput, &run) {
            break;
        }
        for step in 2..=3 {
            let found = reader.expect(
                sheet,
                Rule::InvalidInput,
                At { run: &run, step },
                Line::MontyYesOrNo,
                &[],
            );
            let times = reader.find_all(Line::MontyYesOrNo, &squeezed(run.reply(step))).len();
            if found.is_some() && times > 1 {
                let message = format!(
                    "One invalid answer should get one error, but you printed {times}. Read the whole line, not one character at a time."
                );
                sheet.fail(Rule::InvalidInput, message, &run.cut(step));
            }
        }
        if !same_reply(&run, 4, plain, 2) {
            sheet.fail(
                Rule::InvalidInput,
                "After invalid answers the game goes differently than without them.",
                &run,
            );
        }
    }
    Ok(())
}

fn same_reply(run: &Transcript, step: usize, other: &Transcript, other_step: usize) -> bool {
    squeezed(run.reply(step)) == squeezed(other.reply(other_step))
        && run.waited_after(step) == other.waited_after(other_step)
}

/// Trouble that only these answers cause counts against their rule, and spares the rule `runs`.
fn misbehaved(sheet: &mut Sheet, rule: Rule, run: &Transcript) -> bool {
    match &run.end {
        End::Trouble(message) => sheet.fail(rule, message, run),
        End::Abandoned => sheet.unclear(rule, "The program took too long to answer.", run),
        _ => return false,
    }
    true
}
