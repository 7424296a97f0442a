//! Finds the lines of a fixed dialogue in a program's output. Both are compared as templates, so
//! spaces, letter case and punctuation do not count.

use std::ops::Range;

use doorprize_text::wording::{Game, Line, Piece, Wording};
use regex::Regex;

use crate::template::{self, HOLE};
use crate::thresholds::SHORTEST_DIALOGUE_LINE;

pub struct Dialogue {
    pub wording: Wording,
    pub is_reworded: bool,
    lines: Vec<Wanted>,
}

/// The numbers in a line, by slot. A slot that holds none, or that the wording leaves out, is `None`.
pub type Values = [Option<u64>; 3];

/// One line of the dialogue, as a pattern with a group for each hole.
struct Wanted {
    line: Line,
    pattern: Regex,
    holes: Vec<Filling>,
}

/// What belongs in a hole.
enum Filling {
    /// The wording itself has this number, as in "Player 2".
    Fixed(u64),
    /// Any number, as the value of this slot.
    Slot(usize),
}

/// The template of a whole text, across its line breaks, and the numbers in its holes.
struct Passage {
    template: String,
    numbers: Vec<u64>,
}

impl Passage {
    fn of(text: &str) -> Self {
        let whole = template::Line::new(text);
        let numbers = whole.holes.iter().map(|it| it.value.unsigned_abs()).collect();
        Self { template: whole.template.letters_and_holes(), numbers }
    }

    fn holes_before(&self, at: usize) -> usize {
        self.template[..at].matches(HOLE).count()
    }

    fn remove(&mut self, part: Range<usize>) {
        self.numbers.drain(self.holes_before(part.start)..self.holes_before(part.end));
        self.template.drain(part);
    }
}

impl Wanted {
    fn new(line: Line, wording: &Wording) -> Option<Self> {
        let [one, many] = [1, 2].map(|count| Passage::of(&wording.tries(count)).template);
        let (mut pattern, mut holes, any_number) = (String::new(), Vec::new(), format!("({HOLE})"));
        for piece in &wording.template(line).pieces {
            match piece {
                Piece::Text(text) => {
                    let fixed = Passage::of(text);
                    pattern += &fixed.template.replace(HOLE, &any_number);
                    holes.extend(fixed.numbers.into_iter().map(Filling::Fixed));
                }
                Piece::Slot(slot) => match line.slots()[*slot] {
                    "author" if line == Line::GuessWelcome => pattern += ".*?",
                    "author" | "prize" => {}
                    "tries" => pattern += &format!("(?:{many}|{one}|trys|trys?ies)"),
                    _ => {
                        pattern += &any_number;
                        holes.push(Filling::Slot(*slot));
                    }
                },
            }
        }
        Some(Self { line, pattern: Regex::new(&pattern).ok()?, holes })
    }

    /// Where the line stands in a passage, and with which values.
    fn find_all(&self, passage: &Passage) -> Vec<(Range<usize>, Values)> {
        let read = |found: regex::Captures| {
            let mut values = Values::default();
            for (filling, group) in self.holes.iter().zip(found.iter().skip(1).flatten()) {
                let number = passage.numbers[passage.holes_before(group.start())];
                match filling {
                    Filling::Fixed(wanted) if *wanted != number => return None,
                    Filling::Fixed(_) => {}
                    Filling::Slot(slot) => values[*slot] = Some(number),
                }
            }
            Some((found.get(0)?.range(), values))
        };
        if !self.pattern.is_match(&passage.template) {
            return Vec::new();
        }
        self.pattern.captures_iter(&passage.template).filter_map(read).collect()
    }
}

/// What a text has besides the lines of the dialogue.
pub struct Leftover {
    pub letters: usize,
    pub numbers: Vec<u64>,
}

impl Dialogue {
    pub fn new(game: Option<Game>, wording: Wording) -> Self {
        let lines = Line::ALL.iter().copied().filter(|line| Some(line.game()) == game);
        let lines = lines.filter_map(|line| Wanted::new(line, &wording)).collect();
        Self { is_reworded: wording != Wording::default(), wording, lines }
    }

    /// Each occurrence of a line.
    pub fn find_all(&self, line: Line, text: &str) -> Vec<Values> {
        let wanted = self.lines.iter().find(|it| it.line == line);
        let found = wanted.map(|it| it.find_all(&Passage::of(text))).unwrap_or_default();
        found.into_iter().map(|(_, values)| values).collect()
    }

    /// Its last occurrence.
    pub fn find(&self, line: Line, text: &str) -> Option<Values> {
        self.find_all(line, text).pop()
    }

    pub fn says(&self, line: Line, text: &str) -> bool {
        self.find(line, text).is_some()
    }

    /// The lines that cannot turn up by chance, being long or having a number.
    fn telling_lines(&self) -> impl Iterator<Item = &Wanted> {
        let is_long = |it: &&Wanted| it.pattern.as_str().len() >= SHORTEST_DIALOGUE_LINE;
        self.lines.iter().filter(move |it| is_long(it) || !it.holes.is_empty())
    }

    pub fn leftover(&self, text: &str) -> Leftover {
        let mut rest = Passage::of(text);
        for wanted in self.telling_lines() {
            wanted.find_all(&rest).into_iter().rev().for_each(|(part, _)| rest.remove(part));
        }
        let letters = rest.template.chars().filter(|&c| c != HOLE).count();
        Leftover { letters, numbers: rest.numbers }
    }

    /// Whether the text says anything of this dialogue at all.
    pub fn recognises(&self, text: &str) -> bool {
        let passage = Passage::of(text);
        self.telling_lines().any(|wanted| !wanted.find_all(&passage).is_empty())
    }
}
