//! A reply is a list of lines, and each line is a template with holes for its numbers.
//!
//! "You took 3 tries." and "you took 12 tries!" have one template, with 3 and 12 in its hole. That
//! is how the marker knows the same `print` again in another run.

use doorprize_runner::printed::{Number, last_line, numbers, plain};

use crate::thresholds::{MOST_LINES_READ, MOST_NUMBERS_IN_A_LINE};

/// Beginners vary these freely, so they are never compared.
pub const PUNCTUATION: [char; 10] = ['.', ',', ':', ';', '!', '?', '\'', '"', '(', ')'];
/// Stands for a number. A program cannot have printed it, since colours and the like are removed.
pub const HOLE: char = '\x1b';

/// What a line says, whatever its numbers, spaces, letter case and punctuation.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Template(String);

/// One printed line that is not blank.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Without colours.
    pub text: String,
    pub template: Template,
    /// The numbers in its holes, from left to right.
    pub holes: Vec<Number>,
}

impl Template {
    pub fn of(line: &str) -> Self {
        Line::new(line).template
    }

    pub fn has_letters(&self) -> bool {
        self.0.contains(char::is_alphabetic)
    }

    /// The same for any order of a text's words. A list or a drawing of doors changes its order with
    /// the pick.
    pub fn in_any_order(text: &str) -> Self {
        let lowered = text.to_lowercase();
        let mut words = Vec::from_iter(lowered.split_whitespace());
        words.sort_unstable();
        Self(words.join(" "))
    }

    /// Only its letters and its holes, without signs such as `-` and `*`.
    pub fn letters_and_holes(&self) -> String {
        self.0.chars().filter(|&c| c.is_alphabetic() || c == HOLE).collect()
    }

    /// A prompt leaves its line open, so what is printed next may end in another template.
    pub fn ends_with(&self, other: &Self) -> bool {
        self.0.ends_with(&other.0)
    }
}

impl Line {
    pub fn new(text: &str) -> Self {
        let text = plain(text);
        let holes = numbers(&text);
        let template = Template(if is_drawing(&text) {
            text.trim_end().into()
        } else {
            with_holes(&text, &holes)
        });
        Self { text, template, holes }
    }

    /// The text before this hole, back to the hole before it.
    pub fn before(&self, hole: usize) -> &str {
        let start = hole.checked_sub(1).map_or(0, |earlier| self.holes[earlier].at.end);
        &self.text[start..self.holes[hole].at.start]
    }

    /// The text after this hole, up to the next.
    pub fn after(&self, hole: usize) -> &str {
        let end = self.holes.get(hole + 1).map_or(self.text.len(), |next| next.at.start);
        &self.text[self.holes[hole].at.end..end]
    }
}

/// Where in a reply a hole stands. The same `print` fills the same place in every run, even if its
/// line goes on differently.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// What leads up to the hole.
    pub lead: Template,
    /// How many holes of the reply have had that lead before it.
    repeat: usize,
}

impl Place {
    /// The place of the hole that comes after the `earlier` ones.
    pub fn next<'a>(lead: Template, earlier: impl Iterator<Item = &'a Self>) -> Self {
        Self { repeat: earlier.filter(|it| it.lead == lead).count(), lead }
    }
}

/// One number of a reply, in its line.
#[derive(Clone, Debug)]
pub struct Hole {
    /// Its lead is its whole line up to it.
    pub place: Place,
    pub line: String,
    pub number: Number,
}

impl Hole {
    pub fn before(&self) -> &str {
        &self.line[..self.number.at.start]
    }

    pub fn after(&self) -> &str {
        &self.line[self.number.at.end..]
    }

    /// With its decimals.
    pub fn exact(&self) -> f64 {
        self.line[self.number.at.clone()].parse().unwrap_or(self.number.value as f64)
    }
}

/// The numbers of a reply. A flood is read only as far as a game's reply could go.
pub fn holes(reply: &str) -> Vec<Hole> {
    let mut all = Vec::<Hole>::new();
    for Line { text, holes, .. } in reply.lines().take(MOST_LINES_READ).map(Line::new) {
        for (at, number) in holes.iter().enumerate().take(MOST_NUMBERS_IN_A_LINE) {
            let lead = Template(with_holes(&text[..number.at.start], &holes[..at]));
            let place = Place::next(lead, all.iter().map(|earlier| &earlier.place));
            all.push(Hole { place, line: text.clone(), number: number.clone() });
        }
    }
    all
}

/// The template of the question that a reply ends in.
pub fn question(reply: &str) -> Template {
    Template::of(last_line(reply))
}

/// The lines of a reply.
pub fn lines(reply: &str) -> Vec<Line> {
    reply.lines().map(Line::new).filter(|line| !line.text.trim().is_empty()).collect()
}

/// The templates of a reply's lines.
pub fn templates(reply: &str) -> Vec<Template> {
    lines(reply).into_iter().map(|line| line.template).collect()
}

/// A line with no letter or digit is a drawing, in which every character and space counts.
pub fn is_drawing(line: &str) -> bool {
    !line.chars().any(char::is_alphanumeric)
}

/// In lower case, without spaces and punctuation.
pub fn essence(text: &str) -> String {
    let mut essence = text.to_lowercase();
    essence
        .retain(|c| c.is_ascii_alphanumeric() || !c.is_whitespace() && !PUNCTUATION.contains(&c));
    essence
}

fn with_holes(text: &str, holes: &[Number]) -> String {
    let (mut template, mut from) = (String::new(), 0);
    for hole in holes {
        template += &essence(&text[from..hole.at.start]);
        template.push(HOLE);
        from = hole.at.end;
    }
    template + &essence(&text[from..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_print_has_the_same_template() {
        let [three, twelve] = ["You took 3 tries.", "\x1b[1myou  took 12 tries!"].map(Line::new);
        assert_eq!(three.template, twelve.template);
        assert_eq!((twelve.holes[0].value, twelve.after(0)), (12, " tries!"));
        assert_ne!(three.template, Line::new("You took 3 turns.").template);
        assert_ne!(templates(":)"), templates(":("));
        assert_eq!(lines("a\n \nb: ").len(), 2);
    }
}
