//! The range that a line announces. Many lines can fairly be read in more than one way.

use doorprize_runner::printed::{Number, numbers, pattern, words};

use super::{Meaning, Reach, Vocabulary};

/// Whole numbers, with both ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub fn contains(self, number: i64) -> bool {
        (self.low..=self.high).contains(&number)
    }

    /// How many numbers it holds.
    pub fn size(self) -> i64 {
        self.high.saturating_sub(self.low).saturating_add(1)
    }

    fn narrowed(self, from_below: i64, from_above: i64) -> Self {
        Self {
            low: self.low.saturating_add(from_below),
            high: self.high.saturating_sub(from_above),
        }
    }
}

/// What one line says of a range.
#[derive(Clone, Debug, PartialEq)]
pub struct Announcement {
    /// Every fair reading, the most natural first. "Between 0 and 101" may leave out both ends.
    pub readings: Vec<Range>,
    /// Without this, a program that fits no reading is shown to a human, and not failed.
    pub is_understood: bool,
    pub line: String,
}

/// Two numbers that stand as the ends of a range do, whatever the language.
pub fn spans(line: &str) -> Vec<Range> {
    let numbers = numbers(line);
    numbers.windows(2).filter_map(|pair| span(line, &pair[0], &pair[1])).collect()
}

fn span(line: &str, low: &Number, high: &Number) -> Option<Range> {
    let joint = &line[low.at.end..high.at.start];
    let joins = pattern!(
        r"(?i)^[\s'\x22)\]>]*(\([\w ]+\)\s*)?([\pL/]{1,7}|[-–—~～,;.&]{1,3}|up to(,? (and|but not) including)?|tot en met)[\s'\x22(\[<+]*$"
    );
    let counts_or_lists = pattern!(r"(?i)^\W*(of|in|de|von|sur|or|ou|o|oder)\W*$");
    let is_span =
        low.value < high.value && joins.is_match(joint) && !counts_or_lists.is_match(joint);
    is_span.then_some(Range { low: low.value, high: high.value })
}

/// All that a line may announce, apart from a number of tries.
pub fn announcements(line: &str, vocabulary: &Vocabulary) -> Vec<Announcement> {
    let text = in_digits(line).replace(", but not including,", " but not including");
    let counts_tries = |number: &Number| {
        let after = &text[number.at.end..];
        after.trim_start().starts_with(char::is_alphabetic)
            && vocabulary.starts(Meaning::Tries, after, Reach::Next)
    };
    let numbers = Vec::from_iter(numbers(&text).into_iter().filter(|it| !counts_tries(it)));
    let announcement = |(readings, is_understood)| Announcement {
        readings,
        is_understood,
        line: line.trim().into(),
    };
    let bounds = bounds(&text, &numbers, vocabulary);
    if let [Some(low), Some(high)] = bounds
        && low < high
    {
        return vec![announcement((vec![Range { low, high }], true))];
    }
    let spans =
        numbers.windows(2).filter_map(|pair| read_span(&text, &pair[0], &pair[1], vocabulary));
    let mut found = Vec::from_iter(spans.map(announcement));
    if let [None, Some(high)] = bounds
        && found.is_empty()
        && vocabulary.has_any(&[Meaning::Guessing, Meaning::Number], line)
    {
        found.push(announcement(([1, 0].map(|low| Range { low, high }).into(), false)));
    }
    if found.is_empty() {
        found.extend(by_digits(&text).map(|readings| announcement((readings, false))));
    }
    found
}

/// "A number of two digits" is from 10 to 99, or else has at most two.
fn by_digits(text: &str) -> Option<Vec<Range>> {
    let said = pattern!(r"(?i)\b([1-6]|single)[- ]digit").captures(text)?;
    let beyond = 10_i64.pow(said[1].parse().unwrap_or(1));
    Some([beyond / 10, 0, 1].map(|low| Range { low, high: beyond - 1 }).into())
}

fn read_span(
    text: &str,
    low: &Number,
    high: &Number,
    vocabulary: &Vocabulary,
) -> Option<(Vec<Range>, bool)> {
    let closed = span(text, low, high)?;
    let (open, half_open) = (closed.narrowed(1, 1), closed.narrowed(0, 1));
    let (before, joint, after) =
        (&text[..low.at.start], &text[low.at.end..high.at.start], &text[high.at.end..]);
    let says = |meaning| vocabulary.has(meaning, text);
    let brackets = (before.trim_end().chars().last(), after.trim_start().chars().next());
    let readings = match brackets {
        (Some('['), Some(')' | '[')) => vec![half_open],
        (Some('(' | ']'), Some(']')) => vec![closed.narrowed(1, 0)],
        _ if says(Meaning::Strictly) => vec![open],
        _ if says(Meaning::Exclusive) && vocabulary.has(Meaning::Inclusive, joint) => {
            vec![half_open]
        }
        _ if says(Meaning::Exclusive) => vec![half_open, open],
        _ if says(Meaning::Inclusive) => vec![closed],
        (Some('('), Some(')')) if joint.trim() == "," => vec![closed, open],
        _ if vocabulary.ends(Meaning::Between, before, Reach::Short) => vec![closed, open],
        _ => vec![closed],
    };
    let knows_the_joint =
        words(joint).is_empty() || vocabulary.has_any(&[Meaning::To, Meaning::Inclusive], joint);
    // "Never 0" and the like may take an end away again.
    let is_taken_back = vocabulary.has(Meaning::Not, after);
    // As in "nine hundred and ninety".
    let may_run_on = pattern!(r"^ and [0-9]").is_match(after);
    Some((readings, knows_the_joint && !is_taken_back && !may_run_on))
}

/// The smallest and the largest number that comparisons allow, as in "0 < n <= 50" or "at least 1".
fn bounds(text: &str, numbers: &[Number], vocabulary: &Vocabulary) -> [Option<i64>; 2] {
    let (mut low, mut high) = (None, None);
    for number in numbers {
        let (before, after) =
            (text[..number.at.start].trim_end(), text[number.at.end..].trim_start());
        let follows = |meaning, signs: &[&str]| {
            signs.iter().any(|sign| before.ends_with(sign) && !before.ends_with("->"))
                || before.ends_with(|c: char| c.is_alphabetic() || c == ':')
                    && vocabulary.ends(meaning, before, Reach::Next)
        };
        match number.value {
            value if follows(Meaning::AtMost, &["<=", "≤"]) => high = Some(value),
            value if follows(Meaning::AtLeast, &[">=", "≥"]) => low = Some(value),
            value if after.starts_with("<=") || after.starts_with('≤') => low = Some(value),
            value if follows(Meaning::Below, &["<"]) && !after.starts_with(['-', '>']) => {
                high = Some(value.saturating_sub(1))
            }
            value if follows(Meaning::Above, &[">"]) || after.starts_with('<') => {
                low = Some(value.saturating_add(1))
            }
            _ => {}
        }
    }
    [low, high]
}

/// Number words, with their values. Of other languages, only the usual ends of a range are here.
const NUMBER_WORDS: [(&str, i64); 24] = [
    ("zero|zéro|cero", 0),
    ("one|uno|eins", 1),
    ("two", 2),
    ("three", 3),
    ("four", 4),
    ("five", 5),
    ("six", 6),
    ("seven", 7),
    ("eight", 8),
    ("nine", 9),
    ("ten|diez|dez|dix|dieci|zehn|tien", 10),
    ("eleven", 11),
    ("twelve", 12),
    ("fifteen", 15),
    ("twenty|veinte|vinte|vingt|venti|twintig|zwanzig", 20),
    ("thirty", 30),
    ("forty", 40),
    ("fifty|cincuenta|cinquenta|cinquante|cinquanta|vijftig|fünfzig", 50),
    ("sixty", 60),
    ("seventy", 70),
    ("eighty", 80),
    ("ninety", 90),
    ("hundred|cien|cem|cent|cento|hundert|honderd", 100),
    ("thousand|mil|mille|tausend", 1000),
];

/// The line with digits for number words, and without the marks that group thousands.
pub fn in_digits(line: &str) -> String {
    let value = |word: &str| {
        let word = word.to_lowercase();
        NUMBER_WORDS.iter().find(|(names, _)| names.split('|').any(|it| it == word)).map(|it| it.1)
    };
    let line = pattern!(r"([0-9])[. '\u{a0}\u{202f}]000([^0-9]|$)").replace_all(line, "${1}000$2");
    let line = pattern!(r"([(\[][0-9]+):([0-9]+[)\]])").replace_all(&line, "$1-$2");
    // Each word is looked at with the one after it, for "twenty-five" and "two hundred".
    let words = Vec::from_iter(pattern!(r"\p{Alphabetic}+").find_iter(&line));
    let (mut written, mut from) = (String::new(), 0);
    for (at, word) in words.iter().enumerate() {
        let Some(first) = value(word.as_str()).filter(|_| word.start() >= from) else { continue };
        let next =
            words.get(at + 1).filter(|next| matches!(&line[word.end()..next.start()], " " | "-"));
        let (number, end) = match next.and_then(|next| Some((value(next.as_str())?, next.end()))) {
            Some((scale @ 100.., end)) => (first * scale, end),
            Some((unit @ 1..10, end)) if first >= 20 => (first + unit, end),
            _ => (first, word.end()),
        };
        written += &format!("{}{number}", &line[from..word.start()]);
        from = end;
    }
    let written =
        (written + &line[from..]).replace(" and a 1", " and 1").replace(" to a 1", " to 1");
    pattern!(r"(minus|negative) ([0-9])").replace_all(&written, "-$2").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_need_no_words() {
        for line in [
            "between 1 and 100",
            "(1-100)",
            "de 1 à 100",
            "[1,100]",
            "1到100",
            "Try 2 of 7, 1..100",
        ] {
            assert_eq!(spans(line), [Range { low: 1, high: 100 }], "{line}");
        }
    }

    #[test]
    fn a_number_in_many_words_convicts_nobody() {
        let found = announcements("from one to two hundred and fifty", &Vocabulary::default());
        assert!(!found[0].is_understood);
    }

    #[test]
    fn each_fair_reading_is_kept() {
        let vocabulary = Vocabulary::default();
        for (line, expected) in [
            ("from 1 to 1,200", &[[1, 1200]][..]),
            ("between 0 and 101", &[[0, 101], [1, 100]]),
            ("between one and ten, inclusive", &[[1, 10]]),
            ("0 < n < 51", &[[1, 50]]),
            ("at least 5 and less than 20", &[[5, 19]]),
            ("in [0, 100)", &[[0, 99]]),
            ("a number below 10", &[[1, 9], [0, 9]]),
            ("You get 3 to 5 tries", &[]),
        ] {
            let readings = announcements(line, &vocabulary).into_iter().flat_map(|it| it.readings);
            assert_eq!(Vec::from_iter(readings.map(|it| [it.low, it.high])), expected, "{line}");
        }
    }
}
