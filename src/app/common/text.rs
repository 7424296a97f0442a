//! Text from outside: reading it however it was saved, and keeping it text wherever it goes.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// Recognises UTF-16 by the zero bytes of its ASCII characters, with or without a byte order mark.
pub fn utf16_flavour(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, rest @ ..] if rest.contains(&0) => Some(UTF_16LE),
        [0xfe, 0xff, rest @ ..] if rest.contains(&0) => Some(UTF_16BE),
        [1..0x80, 0, 1..0x80, 0, ..] => Some(UTF_16LE),
        [0, 1..0x80, 0, 1..0x80, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// UTF-8, or else the older encoding that these bytes look most like.
#[cfg(feature = "check")]
pub fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    guess_as_in(None, bytes)
}

/// A country's domain makes that country's encoding the likeliest.
fn guess_as_in(domain: Option<&[u8]>, bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(domain, Utf8Detection::Allow)
}

/// Reads text in any encoding, without its byte order mark and with `\n` for line ends.
#[cfg(any(feature = "check", test))]
pub fn decode(bytes: &[u8]) -> String {
    decode_as_in(None, bytes)
}

/// As [`decode`], but leaning to Windows-1252, in which wording and rubric files have always been
/// read. They may hold too few accents to tell it from its neighbours.
pub fn decode_settings(bytes: &[u8]) -> String {
    decode_as_in(Some(b"fr"), bytes)
}

fn decode_as_in(domain: Option<&[u8]>, bytes: &[u8]) -> String {
    let text = utf16_flavour(bytes).unwrap_or_else(|| guess_as_in(domain, bytes)).decode(bytes).0;
    let text = text.trim_start_matches('\u{feff}');
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// Whether a character would command a terminal, or change a line without being seen.
pub fn is_invisible(c: char) -> bool {
    let formatting = matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    let blank =
        matches!(c, '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}');
    c.is_control() || blank || formatting || (c.is_whitespace() && c != ' ')
}

/// One line that is safe on a terminal: invisible characters are written as `\t` or `\u{1b}`.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match is_invisible(c) {
            true => shown.extend(c.escape_default()),
            false => shown.push(c),
        }
    }
    shown
}

/// A cell that a spreadsheet will not run as a formula.
pub fn spreadsheet_text(text: &str) -> String {
    let quoted = |part: &str| {
        let start = part.trim_start_matches([' ', '"']);
        let formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if formula { format!("'{part}") } else { part.into() }
    };
    // In many languages, a spreadsheet starts a new cell at each semicolon.
    Vec::from_iter(visible(text).split(';').map(quoted)).join(";")
}

/// One argument for a POSIX shell.
pub fn shell_word(word: &str) -> Cow<'_, str> {
    let plain = |c: char| c.is_alphanumeric() || "-_./=:,+".contains(c);
    match !word.is_empty() && word.chars().all(plain) {
        true => word.into(),
        false => format!("'{}'", visible(word).replace('\'', r"'\''")).into(),
    }
}

/// A shell command that prints these answers, one to a line.
pub fn typed(answers: &[impl AsRef<str>]) -> String {
    let words: Vec<_> = answers.iter().map(|answer| shell_word(answer.as_ref())).collect();
    format!(r"printf '%s\n' {}", words.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_what_editors_save() {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        for saved in [
            "a é\nb\n".into(),
            "\u{feff}a é\r\nb\r\n".into(),
            b"a \xe9\rb\r".to_vec(),
            utf16("\u{feff}a é\r\nb\r\n", u16::to_le_bytes),
            utf16("\u{feff}a é\nb\n", u16::to_be_bytes),
            utf16("a é\nb\n", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&saved), "a é\nb\n", "{saved:?}");
        }
    }

    #[test]
    fn guesses_older_encodings() {
        use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
        for (encoding, text) in [
            (WINDOWS_1250, "Podaj liczbę. Za mało, spróbuj jeszcze raz."),
            (WINDOWS_1251, "Угадайте число от одного до ста. Слишком мало, попробуйте ещё раз."),
            (SHIFT_JIS, "ドアを選んでください"),
            (GBK, "请输入一个数字"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
        for text in ["naïve", "yes = 'sí'", "è", "año", "não", "Tür", "grønn", "«1 £»"] {
            assert_eq!(decode_settings(&WINDOWS_1252.encode(text).0), text);
        }
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(visible("é\x1b[2J\t\u{a0}\u{202e}"), r"é\u{1b}[2J\t\u{a0}\u{202e}");
        assert_eq!(spreadsheet_text(" =1+1"), "' =1+1");
        assert_eq!(spreadsheet_text("a;=1+1;"), "a;'=1+1;");
        assert_eq!(visible("\u{3164}"), r"\u{3164}");
        assert_eq!(spreadsheet_text("Zoë"), "Zoë");
        assert_eq!(typed(&["1", "", "it's $x"]), r"printf '%s\n' 1 '' 'it'\''s $x'");
    }
}
