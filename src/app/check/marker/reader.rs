//! Finds the lines of a dialogue in a program's output, whatever its spaces, case and punctuation.

use regex::Regex;

use super::session::Session;
use super::sheet::Sheet;
use super::transcript::{Transcript, shown_line};
use crate::app::check::rule::Rule;
use crate::app::common::wording::{Game, Line, Piece, Value, Wording};

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("the pattern is valid"));
        &*PATTERN
    }};
}
pub(super) use pattern;

/// Without colours and cursor movements.
pub fn plain(text: &str) -> String {
    pattern!(r"\x1b(\[[0-9;?]*[ -/]*[@-~]|[(].|.)").replace_all(text, "").into_owned()
}

/// Only the letters, in lower case, and the numbers, as `<12>`.
pub fn squeezed(text: &str) -> String {
    let mut squeezed = String::new();
    let mut in_number = false;
    for c in plain(text).chars().chain([' ']) {
        if in_number != c.is_ascii_digit() {
            squeezed.push(if in_number { '>' } else { '<' });
            in_number = !in_number;
        }
        if c.is_alphanumeric() {
            squeezed.extend(c.to_lowercase());
        }
    }
    squeezed
}

/// The numbers in squeezed text.
pub fn numbers(squeezed: &str) -> impl Iterator<Item = u64> {
    squeezed.split(['<', '>']).filter_map(|number| number.parse().ok())
}

pub fn last_line(text: &str) -> &str {
    text.lines().rfind(|line| line.chars().any(char::is_alphanumeric)).unwrap_or_default()
}

/// Presses Enter for as long as that is what the program asks for.
pub fn skip_pauses(session: &mut Session) {
    let pause = pattern!(r"(?i)any ?key|(press|hit|tap|push)\W+(a key|(the\W+)?(enter|return))");
    let question =
        pattern!(r"(?i)(then|and) (press|hit)|\d\W+(or\W+)?\d|\by\W+n\b|\b(yes|again)\b");
    for _ in 0..6 {
        let prompt = plain(last_line(session.last()));
        if !session.is_waiting() || !pause.is_match(&prompt) || question.is_match(&prompt) {
            return;
        }
        session.say("");
    }
}

pub struct Reader {
    pub wording: Wording,
    pub is_reworded: bool,
    exact: bool,
    patterns: Vec<(Line, Regex)>,
}

/// The numbers in a line, by slot. A slot that holds none, or that the wording leaves out, is `None`.
pub type Values = [Option<u64>; 3];

impl Reader {
    pub fn new(game: Game, wording: Wording, exact: bool) -> Self {
        let tries = format!(
            "(?:{}|{}|trys|trys?ies)",
            squeezed(&wording.tries(2)),
            squeezed(&wording.tries(1))
        );
        let pattern = |line: Line| {
            let piece = |piece: &Piece| match piece {
                Piece::Text(text) => squeezed(text),
                Piece::Slot(slot) => match line.slots()[*slot] {
                    "author" | "prize" => String::new(),
                    "tries" => tries.clone(),
                    _ => "<([0-9]+)>".into(),
                },
            };
            let mut pieces = Vec::from_iter(wording.template(line).pieces.iter().map(piece));
            if line == Line::GuessWelcome {
                pieces = pieces
                    .into_iter()
                    .map(|piece| if piece.is_empty() { ".*?".into() } else { piece })
                    .collect();
            }
            Regex::new(&pieces.concat()).ok().map(|pattern| (line, pattern))
        };
        let patterns = Line::ALL
            .iter()
            .copied()
            .filter(|line| line.game() == game)
            .filter_map(pattern)
            .collect();
        Self { is_reworded: wording != Wording::default(), wording, exact, patterns }
    }

    fn pattern(&self, line: Line) -> Option<&Regex> {
        self.patterns.iter().find(|(known, _)| *known == line).map(|(_, pattern)| pattern)
    }

    /// Each occurrence of a line in squeezed text.
    pub fn find_all(&self, line: Line, squeezed: &str) -> Vec<Values> {
        let names = line.slots();
        let numeric = self.wording.template(line).pieces.iter().filter_map(|piece| match piece {
            Piece::Slot(slot) if !matches!(names[*slot], "author" | "prize" | "tries") => {
                Some(*slot)
            }
            _ => None,
        });
        let values = |found: regex::Captures| {
            let mut values = Values::default();
            numeric.clone().zip(1..).for_each(|(slot, group)| {
                values[slot] = Some(found[group].parse().unwrap_or(u64::MAX))
            });
            values
        };
        self.pattern(line)
            .map(|pattern| pattern.captures_iter(squeezed).map(values).collect())
            .unwrap_or_default()
    }

    pub fn find(&self, line: Line, squeezed: &str) -> Option<Values> {
        self.find_all(line, squeezed).pop()
    }

    /// Squeezed text without any line of the dialogue.
    pub fn leftover(&self, squeezed: &str) -> String {
        let remove = |text: String, (_, pattern): &(Line, Regex)| {
            pattern.replace_all(&text, "").into_owned()
        };
        self.patterns
            .iter()
            .filter(|(_, pattern)| pattern.as_str().len() > 12)
            .fold(squeezed.into(), remove)
    }

    /// Whether the program says anything of this dialogue at all. If not, the sheet is told.
    pub fn recognises(&self, sheet: &mut Sheet, run: &Transcript) -> bool {
        let all = squeezed(&run.replies.concat());
        let recognised = self.leftover(&all) != all;
        if !recognised {
            let reason = "No line of the assignment's dialogue was found. If the course words it differently, use --wording.";
            sheet.give_up(reason, Some(run));
        }
        recognised
    }

    /// Fails the rule unless the reply holds the line, with any numbers. Returns those.
    pub fn expect(
        &self,
        sheet: &mut Sheet,
        rule: Rule,
        at: At,
        line: Line,
        values: &[&dyn Value],
    ) -> Option<Values> {
        let reply = at.run.reply(at.step);
        let found = self.find(line, &squeezed(reply));
        match found {
            Some(found) => self.compare_bytes(sheet, rule, at, line, found),
            None => {
                let expected = self.wording.text(line, values);
                let instead = match nearest_line(reply, &expected) {
                    _ if !at.run.waited_after(at.step) && squeezed(reply).is_empty() => {
                        " It had ended.".into()
                    }
                    Some(line) => format!(" The nearest line is \"{}\".", shown_line(line)),
                    None => String::new(),
                };
                let message = format!(
                    "Here your program should print \"{}\".{instead}",
                    shown_line(&expected)
                );
                sheet.fail(rule, message, &at.run.cut(at.step));
            }
        }
        found
    }

    /// A line that differs only in spaces, case or punctuation gets advice, or with `--exact` fails.
    pub fn compare_bytes(&self, sheet: &mut Sheet, rule: Rule, at: At, line: Line, found: Values) {
        let (reply, names) = (at.run.reply(at.step), line.slots());
        // The assignment does not say what follows "1".
        let tries = [
            self.wording.tries(2),
            self.wording.tries(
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
            self.wording.text(line, &Vec::from_iter(values.iter().map(|value| value as &dyn Value)))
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
            true => sheet.fail(rule, difference, &at.run.cut(at.step)),
            false => sheet.advise(line, difference),
        }
    }
}

/// A reply within a run.
#[derive(Clone, Copy)]
pub struct At<'a> {
    pub run: &'a Transcript,
    pub step: usize,
}

/// The line that shares the most pairs of characters with the expected one.
fn nearest_line<'a>(reply: &'a str, expected: &str) -> Option<&'a str> {
    let pairs = |text: &str| {
        std::collections::HashSet::<[u8; 2]>::from_iter(
            text.to_lowercase().as_bytes().windows(2).map(|pair| [pair[0], pair[1]]),
        )
    };
    let wanted = pairs(expected);
    let likeness = |line: &str| {
        100 * pairs(line).intersection(&wanted).count() / pairs(line).union(&wanted).count().max(1)
    };
    reply
        .lines()
        .take(200)
        .map(|line| (likeness(line), line))
        .filter(|(likeness, _)| *likeness > 15)
        .max()
        .map(|(_, line)| line)
}
