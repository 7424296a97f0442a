//! Holds a program to the lines of a fixed dialogue.

use doorprize_marks::rule::Rule;
use doorprize_runner::printed::last_line;
use doorprize_runner::transcript::{Transcript, shown_line};
use doorprize_text::wording::{Line, Value};

use super::Findings;
use crate::observe::dialogue::{Dialogue, Values};
use crate::thresholds::{LEAST_SHARED_LETTER_PAIRS, MOST_LINES_READ};

pub struct Lines<'a> {
    pub dialogue: &'a Dialogue,
    /// The very bytes are demanded.
    pub exact: bool,
}

impl Lines<'_> {
    /// Whether the program says anything of this dialogue at all. If not, the findings are told.
    pub fn recognise(&self, findings: &mut Findings, run: &Transcript) -> bool {
        findings.keep_as_sample(run);
        let recognised = self.dialogue.recognises(&run.since(0));
        if !recognised {
            let reason = "No line of the assignment's dialogue was found. If the course words it differently, use --wording, or any-monty or any-guess.";
            findings.give_up(reason, Some(run));
        }
        recognised
    }

    /// Fails the rule unless the reply holds the line, with any numbers. Returns those.
    pub fn expect(
        &self,
        findings: &mut Findings,
        rule: Rule,
        at: At,
        line: Line,
        values: &[&dyn Value],
    ) -> Option<Values> {
        let reply = at.run.reply(at.step);
        let found = self.dialogue.find(line, reply);
        match found {
            Some(found) => self.compare_bytes(findings, rule, at, line, found),
            None => {
                let expected = self.dialogue.wording.text(line, values);
                let instead = match nearest_line(reply, &expected) {
                    _ if !at.run.waited_after(at.step) && last_line(reply).is_empty() => {
                        " It had ended.".into()
                    }
                    Some(line) => format!(" The nearest line is \"{}\".", shown_line(line)),
                    None => String::new(),
                };
                let message = format!(
                    "Here your program should print \"{}\".{instead}",
                    shown_line(&expected)
                );
                findings.fail(rule, message, &at.run.cut(at.step));
            }
        }
        found
    }

    /// A line that differs only in spaces, case or punctuation gets advice, or with `--exact` fails.
    pub fn compare_bytes(
        &self,
        findings: &mut Findings,
        rule: Rule,
        at: At,
        line: Line,
        found: Values,
    ) {
        let (reply, names) = (at.run.reply(at.step), line.slots());
        // The assignment does not say what follows "1".
        let tries = [
            self.dialogue.wording.tries(2),
            self.dialogue.wording.tries(
                names
                    .iter()
                    .position(|name| *name == "n")
                    .and_then(|slot| found[slot])
                    .unwrap_or(2),
            ),
        ];
        let spellings = tries.map(|tries| {
            let value = |(slot, name): (usize, &&str)| match *name {
                "tries" => tries.clone(),
                _ => found[slot].map_or("\0".into(), |number| number.to_string()),
            };
            let values: Vec<String> = names.iter().enumerate().map(value).collect();
            self.dialogue
                .wording
                .text(line, &Vec::from_iter(values.iter().map(|value| value as &dyn Value)))
        });
        let is_there = |expected: &String| match expected.split_once('\0') {
            Some((start, _author)) => reply.lines().any(|line| line.starts_with(start)),
            None if line.built_in().ends_with(' ') => {
                format!("\n{reply}").ends_with(&format!("\n{expected}"))
            }
            None => format!("\n{reply}").contains(&format!("\n{expected}\n")),
        };
        // A line that comes several times is a fault of another kind.
        if spellings.iter().any(is_there) || reply.matches(&spellings[0]).count() > 1 {
            return;
        }
        let expected = spellings[0].replace('\0', "NAME");
        let printed = nearest_line(reply, &expected).unwrap_or_default();
        let difference = match printed == expected {
            true => format!(
                "The line \"{}\" is right, but a line break after it is missing or extra.",
                shown_line(printed)
            ),
            false => format!(
                "The assignment has \"{}\"\nand you print      \"{}\".",
                shown_line(&expected),
                shown_line(printed)
            ),
        };
        match self.exact {
            true => findings.fail(rule, difference, &at.run.cut(at.step)),
            false => findings.advise(line as usize, difference),
        }
    }
}

/// A reply within a run.
#[derive(Clone, Copy)]
pub struct At<'a> {
    pub run: &'a Transcript,
    pub step: usize,
}

/// The line that is most like the expected one, if any is like it at all.
fn nearest_line<'a>(reply: &'a str, expected: &str) -> Option<&'a str> {
    let likeness =
        |line: &str| strsim::sorensen_dice(&line.to_lowercase(), &expected.to_lowercase());
    let lines = reply.lines().take(MOST_LINES_READ).map(|line| (likeness(line), line));
    let nearest = lines.max_by(|one, other| one.0.total_cmp(&other.0));
    nearest.filter(|(likeness, _)| *likeness > LEAST_SHARED_LETTER_PAIRS).map(|(_, line)| line)
}
