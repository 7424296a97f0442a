//! What a program calls its doors, and where a text names one.

use std::ops::Range;

use doorprize_runner::printed::{blanked, numbers, pattern};

use crate::thresholds::{LINES_OF_A_DRAWING, MOST_DOORS, USUAL_DOORS};
use crate::words::prompt::{offers, tail};
use crate::words::range::spans;
use crate::words::{Meaning, Vocabulary};

#[derive(Clone, Debug, PartialEq)]
pub struct Doors {
    pub names: Vec<String>,
}

/// A door that a text names. It is `None` for a number just beside those of the doors.
pub type Mention = (Range<usize>, Option<usize>);

impl Doors {
    fn numbered(first: i64, count: i64) -> Self {
        Self { names: (first..first + count).map(|number| number.to_string()).collect() }
    }

    fn of(names: [&str; 3]) -> Self {
        Self { names: names.map(String::from).into() }
    }

    /// The ways of naming doors that this prompt shows, the likeliest first.
    pub fn told(screen: &str, words: &Vocabulary) -> Vec<Self> {
        let numbered = |text: &str| {
            let values = Vec::from_iter(numbers(text).iter().map(|number| number.value));
            let row_from = |at: usize| {
                values[at..].iter().zip(values[at]..).take_while(|(a, b)| *a == b).count() as i64
            };
            let mut rows = (0..values.len())
                .filter(|&at| matches!(values[at], 0 | 1))
                .map(|at| (values[at], row_from(at)));
            let spans = text
                .lines()
                .rev()
                .flat_map(spans)
                .map(|it| (it.low, it.high.saturating_sub(it.low).saturating_add(1)));
            let is_doors = |(first, count): &(i64, i64)| {
                matches!(first, 0 | 1) && (USUAL_DOORS as i64..=MOST_DOORS).contains(count)
            };
            rows.find(is_doors)
                .or(spans.into_iter().find(is_doors))
                .map(|(first, count)| Self::numbered(first, count))
        };
        let lettered = |text: &str| {
            let found =
                pattern!(r"\b(A\b[^B\n]{1,16}\bB\b[^C\n]{1,16}\bC|a\W+b\W+(\w+\W+)?c|A ?- ?C)\b")
                    .find(text)?;
            let is_small = found.as_str().starts_with('a');
            Some(Self::of(if is_small { ["a", "b", "c"] } else { ["A", "B", "C"] }))
        };
        let told = |text: &str| numbered(text).into_iter().chain(lettered(text));
        let (last, near) = (tail(screen, 1), tail(screen, LINES_OF_A_DRAWING));
        let of_doors =
            Vec::from_iter(near.lines().filter(|line| words.has(Meaning::Door, line))).join("\n");
        let mut all = Vec::from_iter([last, of_doors, near].iter().flat_map(|text| told(text)));
        let offered =
            offers(screen, words).into_iter().map(|it| it.answer).filter(|it| it.len() > 1);
        let offered = Vec::from_iter(offered);
        // As in "(Door One, Door Two, Door Three)".
        let listed = pattern!(r"[(\[](\pL+ \pL+), (\pL+ \pL+),? (?:or )?(\pL+ \pL+)[)\]]");
        let prompt = tail(screen, 1);
        all.extend(listed.captures(&prompt).map(|it| Self::of([&it[1], &it[2], &it[3]])));
        all.extend((offered.len() == USUAL_DOORS).then_some(Self { names: offered }));
        all
    }

    /// Whether the program itself has said that these are its doors.
    pub fn is_told_by(&self, screen: &str, words: &Vocabulary) -> bool {
        Self::told(screen, words).contains(self)
    }

    /// Those, and then the usual ones.
    pub fn candidates(screen: &str, words: &Vocabulary) -> Vec<Self> {
        let mut all = Self::told(screen, words);
        all.extend([
            Self::numbered(1, 3),
            Self::numbered(0, 3),
            Self::of(["a", "b", "c"]),
            Self::of(["A", "B", "C"]),
            Self::of(["door 1", "door 2", "door 3"]),
        ]);
        let is_first = |at: &usize| !all[..*at].contains(&all[*at]);
        (0..all.len()).filter(is_first).map(|at| all[at].clone()).collect()
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// With three doors, a switch can go to only one.
    pub fn are_three(&self) -> bool {
        self.count() == USUAL_DOORS
    }

    pub fn mentions(&self, text: &str) -> Vec<Mention> {
        let mut found = Vec::<Mention>::new();
        if let Ok(first) = self.names[0].parse::<i64>() {
            for number in numbers(text) {
                let is_amount = text[..number.at.start].ends_with('$')
                    || text[number.at.end..].starts_with('%');
                let (index, count) = (number.value.saturating_sub(first), self.count() as i64);
                // A function that finds no door often returns -1.
                let is_near = (-1..=count).contains(&index) || number.value == -1;
                if !is_amount && !number.has_decimals && is_near {
                    found.push((number.at, (0..count).contains(&index).then_some(index as usize)));
                }
            }
            let spelt =
                pattern!(r"(?i)door\W+(?:number\W+)?(one|two|three)\b|\b(first|second|third) door");
            for word in spelt.captures_iter(text).filter_map(|it| it.iter().flatten().last()) {
                let at = ["one", "two", "three", "first", "second", "third"]
                    .iter()
                    .position(|it| word.as_str().eq_ignore_ascii_case(it));
                found.push((word.range(), at.map(|at| at % USUAL_DOORS)));
            }
        } else if self.names[0].contains(' ') {
            let lowered = text.to_ascii_lowercase();
            for (door, name) in self.names.iter().enumerate() {
                let name = name.to_ascii_lowercase();
                found.extend(
                    lowered.match_indices(&name).map(|(at, _)| (at..at + name.len(), Some(door))),
                );
            }
            // Names that overlap would be blanked twice.
            found.sort_by_key(|(at, _)| at.start);
            found.dedup_by(|later, earlier| later.0.start < earlier.0.end);
        } else {
            for word in pattern!(r"\w+").find_iter(text) {
                let door =
                    self.names.iter().position(|name| name.eq_ignore_ascii_case(word.as_str()));
                let is_article = word.as_str().eq_ignore_ascii_case("a")
                    && pattern!(r"^ \pL").is_match(&text[word.end()..])
                    && !pattern!(r"^ (is|has|and|to|or|for|was|which)\b")
                        .is_match(&text[word.end()..]);
                found.extend(door.filter(|_| !is_article).map(|door| (word.range(), Some(door))));
            }
        }
        found.sort_by_key(|(at, _)| at.start);
        found
    }

    /// The text with `#` for each door.
    pub fn masked(&self, text: &str) -> String {
        blanked(text, self.mentions(text).into_iter().map(|(at, _)| at))
    }
}
