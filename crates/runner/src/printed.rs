//! Ways of reading what a program printed. None of them knows a human language.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A regular expression that is compiled once.
#[macro_export]
macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("the pattern is valid"));
        &*PATTERN
    }};
}
pub use pattern;

/// Without colours and cursor movements.
pub fn plain(text: &str) -> String {
    if !text.contains('\x1b') {
        return text.into();
    }
    pattern!(r"\x1b(\[[0-9;?]*[ -/]*[@-~]|[(].|.)").replace_all(text, "").into_owned()
}

/// The last line that says anything.
pub fn last_line(text: &str) -> &str {
    text.lines().rfind(|line| line.chars().any(char::is_alphanumeric)).unwrap_or_default()
}

/// A number in a text.
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub at: Range<usize>,
    /// Without its decimals.
    pub value: i64,
    pub has_decimals: bool,
}

/// The numbers in a text. `1,200` is one number, `[1,100]` two, and the dash in `1-100` is no minus.
pub fn numbers(text: &str) -> Vec<Number> {
    let bytes = text.as_bytes();
    let digits_at = |at: usize| bytes.iter().skip(at).take_while(|it| it.is_ascii_digit()).count();
    let (mut found, mut at) = (Vec::new(), 0);
    while at < bytes.len() {
        if !bytes[at].is_ascii_digit() {
            at += 1;
            continue;
        }
        let mut end = at + digits_at(at);
        let is_a_pair = |end: usize| {
            text[..at].trim_end().ends_with(['[', '(']) && !text[end..].starts_with(",000")
        };
        let has_a_group = |end: usize| text[end..].starts_with(',') && digits_at(end + 1) == 3;
        if end - at <= 3 && has_a_group(end) && !is_a_pair(end) {
            while has_a_group(end) {
                end += 4;
            }
        }
        let size = text[at..end].replace(',', "").parse().unwrap_or(i64::MAX);
        let has_decimals = text[end..].starts_with('.') && digits_at(end + 1) > 0;
        if has_decimals {
            end += 1 + digits_at(end + 1);
        }
        let is_negative = text[..at].strip_suffix('-').is_some_and(|before| {
            let follows_a_number = before.trim_end().ends_with(|c: char| c.is_ascii_digit());
            // Chinese puts no blank before a number.
            let is_set_off = before.is_empty()
                || before.ends_with([' ', '\n', '(', '['])
                || before.ends_with(|c| ('\u{3000}'..='\u{9fff}').contains(&c));
            !follows_a_number && is_set_off
        });
        let (start, value) = if is_negative { (at - 1, -size) } else { (at, size) };
        found.push(Number { at: start..end, value, has_decimals });
        at = end;
    }
    found
}

/// The text with `#` in each of these places, which are in order.
pub fn blanked(text: &str, places: impl IntoIterator<Item = Range<usize>>) -> String {
    let (mut blanked, mut from) = (String::new(), 0);
    for place in places {
        blanked += &text[from..place.start];
        blanked.push('#');
        from = place.end;
    }
    blanked + &text[from..]
}

/// Whether this is of a script that puts no spaces between words, or is a picture.
pub fn stands_alone(c: char) -> bool {
    c >= '\u{2190}' && !matches!(c, '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ff20}')
}

/// The words of a text, in lower case and without accents. Where a script has no spaces, each
/// character is one.
pub fn words(text: &str) -> Vec<String> {
    let (mut words, mut word) = (Vec::new(), String::new());
    let without_accents = || String::from_iter(text.nfd().filter(|&c| !is_combining_mark(c)));
    let text = if text.is_ascii() { text.into() } else { without_accents() };
    for c in text.chars().chain([' ']) {
        if c.is_alphanumeric() && !stands_alone(c) {
            word.extend(c.to_lowercase());
            continue;
        }
        words.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
        words.extend((stands_alone(c) || matches!(c, '<' | '>' | '$')).then(|| c.to_string()));
    }
    words
}

pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['.', '!', '?', '\n', '。', '！', '？'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_write_them() {
        let values = |text| Vec::from_iter(numbers(text).iter().map(|number| number.value));
        assert_eq!(values("1-100, 1 -100 or -500 to 1,200."), [1, 100, 1, 100, -500, 1200]);
        assert_eq!(values("[1,100] won 66.7% 在1到9"), [1, 100, 66, 1, 9]);
        assert_eq!(words("Don't 猜大了 >"), ["don", "t", "猜", "大", "了", ">"]);
    }
}
