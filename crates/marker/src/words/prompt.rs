//! What a prompt suggests as answers. These are only things to try.

use doorprize_runner::printed::{pattern, plain};

use super::{Meaning, Reach, Vocabulary};
use crate::template::question;
use crate::thresholds::{LINES_OF_A_LIST, LINES_OF_OFFERS};

/// An answer that the prompt names.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub answer: String,
    /// The words that go with it, as in "1 for yes" or "easy (e)".
    pub label: String,
}

/// The last lines that say anything.
pub fn tail(screen: &str, lines: usize) -> String {
    let screen = plain(screen);
    let all = Vec::from_iter(screen.lines().filter(|line| line.chars().any(char::is_alphanumeric)));
    all[all.len().saturating_sub(lines)..].join("\n")
}

/// The keys of a menu, and then the words that the prompt quotes or lists.
pub fn offers(screen: &str, words: &Vocabulary) -> Vec<Offer> {
    let screen = tail(screen, LINES_OF_OFFERS);
    let mut offers = Vec::<Offer>::new();
    let keys = screen.lines().rev().flat_map(|line| keys(line, words).into_iter().rev());
    let keys = Vec::from_iter(keys).into_iter().rev();
    for offer in keys.chain(listed_words(&screen, words)) {
        match offers.iter_mut().find(|known| known.answer == offer.answer) {
            Some(known) if known.label.chars().any(char::is_alphabetic) => {}
            Some(known) => known.label = offer.label,
            None => offers.push(offer),
        }
    }
    name_the_rest(&mut offers, words);
    offers
}

/// In "1 to switch, or any other number to stay", the second answer is left to the player.
fn name_the_rest(offers: &mut Vec<Offer>, words: &Vocabulary) {
    let rest = pattern!(
        r"(?i)\W*\b(or )?(any(thing)? (other|else)|otherwise)\b( (number|key|letter|character|value|input))?"
    );
    let Some((at, found)) =
        offers.iter().enumerate().find_map(|(at, it)| Some((at, rest.find(&it.label)?.range())))
    else {
        return;
    };
    let label = offers[at].label[found.end..].to_owned();
    offers[at].label.truncate(found.start);
    let is_a_digit = offers[at].answer.parse::<u8>().is_ok();
    let is_free = |answer: &&str| offers.iter().all(|it| !it.answer.eq_ignore_ascii_case(answer));
    let answer = if is_a_digit { ["0", "2"] } else { ["n", "x"] }.into_iter().find(is_free);
    let says_what_it_does =
        words.has_any(&[Meaning::Stay, Meaning::Switch, Meaning::Quit, Meaning::No], &label);
    offers.extend(
        answer.filter(|_| says_what_it_does).map(|answer| Offer { answer: answer.into(), label }),
    );
}

/// Whether the last line wants a word such as y or n, so that a number typed there would be no move.
pub fn asks_yes_or_no(screen: &str, words: &Vocabulary) -> bool {
    let prompt = tail(screen, 1);
    let offered = offers(&prompt, words);
    let offers = |meaning| offered.iter().any(|it| words.has(meaning, &it.answer));
    let has_numbers = offered.iter().any(|it| it.answer.parse::<u8>().is_ok());
    let has_pair = pattern!(r"[(\[]\s?\pL\s?/\s?[\pL*-]\s?[)\]]").is_match(&prompt);
    !has_numbers && (has_pair || offers(Meaning::Yes) && offers(Meaning::No))
}

/// The line of a reply that calls the answer invalid, unless the prompt had that line too.
pub fn refusal(prompt: &str, reply: &str, words: &Vocabulary) -> Option<String> {
    let (prompt, reply) = (plain(prompt), plain(reply));
    let refuses = |line: &&str| words.has(Meaning::Invalid, line) && !prompt.contains(line);
    reply.lines().map(str::trim).find(refuses).map(String::from)
}

/// Whether the reply to a pick asks for a door just as before, with no word of a round that was played.
pub fn asks_for_the_door_again(prompt: &str, reply: &str, words: &Vocabulary) -> bool {
    use Meaning::*;
    question(reply) == question(prompt)
        && words.has(Door, &tail(prompt, 1))
        && !words.has_any(&[Winning, Losing, Goat, Prize, Opens], reply)
}

/// Whether the last line is a question about switching doors.
pub fn asks_to_switch(screen: &str, words: &Vocabulary) -> bool {
    let prompt = tail(screen, 1);
    prompt.contains(['?', '？']) && words.has(Meaning::Switch, &prompt)
}

/// Whether the last line wants a guess, and not a name or an end of the range in which to guess.
pub fn asks_for_a_guess(screen: &str, words: &Vocabulary) -> bool {
    use Meaning::*;
    let prompt = tail(screen, 1);
    words.has_any(&[Guessing, TheSecret], &prompt)
        && !words.has_any(&[Name, HowMany, Highest, Score], &prompt)
}

/// Whether the text has this answer in quotation marks.
pub fn quotes(text: &str, answer: &str) -> bool {
    ['\'', '"'].iter().any(|mark| text.contains(&format!("{mark}{answer}{mark}")))
}

/// Whether the last line offers another game.
pub fn asks_to_play_again(screen: &str, words: &Vocabulary) -> bool {
    let prompt = tail(screen, 1);
    words.has(Meaning::Again, &prompt)
        && (prompt.contains(['?', '？']) || asks_yes_or_no(&prompt, words))
}

/// Single digits and letters that are set off as keys.
fn keys(line: &str, words: &Vocabulary) -> Vec<Offer> {
    let is_key = |found: &regex::Match| {
        let (before, after) = (&line[..found.start()], &line[found.end()..]);
        let is_set_off = pattern!(r#"(^|\W)['"‘“«]$|[(\[<{]\s?$"#).is_match(before)
            && pattern!(r#"^\s?['"’”»)\]>}]"#).is_match(after);
        let is_in_range = pattern!(r"^\s*(-|–|~|to|and|a|e|y|bis|et)\s*\d").is_match(after)
            || pattern!(r"\d\s*(-|–|~|to|and|bis)\s*$|\w['’]$|#$").is_match(before);
        let leads = pattern!(r"^\s*[.):=\]>-]+\s*\(?\pL|^\s+(for|to|if|para|pour|für|zum)\s")
            .is_match(after);
        let is_digit = found.as_str().starts_with(|c: char| c.is_ascii_digit());
        let starts_line = is_digit
            && !before.contains(char::is_alphanumeric)
            && pattern!(r"^\s+\pL").is_match(after);
        let is_in_a_row = is_digit
            && pattern!(r"\b1 \pL\D{1,30}\b2 \pL").is_match(line)
            && pattern!(r"^ \pL").is_match(after);
        let follows = pattern!(r"(?i)(=|->|=>|→|press|type|enter|输入|按)\s*$").is_match(before)
            && (is_digit || !pattern!(r"^\s+\pL").is_match(after));
        let is_in_a_menu = after.starts_with(')') && pattern!(r"(^|\s)1\)").is_match(before);
        let names_a_door = is_digit
            && !is_in_a_menu
            && words.ends(Meaning::Door, before, Reach::Next)
            && !before.trim_end().ends_with([',', '(', '[', ':', '.', '?']);
        !is_in_range
            && !names_a_door
            && (is_set_off || leads || starts_line || is_in_a_row || follows)
    };
    let found =
        Vec::from_iter(pattern!(r"(?-u:\b)[0-9A-Za-z](?-u:\b)").find_iter(line).filter(is_key));
    // As in "Stay = 1, switch = 2. Your choice:".
    let labels_lead =
        found.len() > 1 && found.iter().all(|key| line[..key.start()].trim_end().ends_with('='));
    let labels_follow = !labels_lead
        && found.last().is_some_and(|last| line[last.end()..].contains(char::is_alphabetic));
    let offer = |(at, key): (usize, &regex::Match)| {
        let after = &line[key.end()..found.get(at + 1).map_or(line.len(), |next| next.start())];
        let before = &line[at.checked_sub(1).map_or(0, |last| found[last].end())..key.start()];
        let label = match pattern!(r"^[)\]](\pL+)").captures(after) {
            // As in s(t)ay.
            Some(rest) => {
                let start =
                    pattern!(r"(\pL*).$").captures(before).map_or(String::new(), |it| it[1].into());
                format!("{start}{}{}", key.as_str(), &rest[1])
            }
            None => if labels_follow { after } else { before }.into(),
        };
        Offer { answer: key.as_str().into(), label }
    };
    found.iter().enumerate().map(offer).collect()
}

/// Words in quotes, between slashes, or in a list with "or".
fn listed_words(screen: &str, words: &Vocabulary) -> Vec<Offer> {
    let near = tail(screen, LINES_OF_A_LIST);
    let quoted = pattern!(r#"(?:^|\W)['"‘“«\[<]\s?(\pL{2,12})\s?['"’”»\]>]"#).captures_iter(screen);
    let mut found = Vec::from_iter(quoted.map(|it| it[1].to_owned()));
    let lists = pattern!(r"\w+( ?[/|\\] ?\w+)+|[(\[]\w+(\s*[,-]\s*\w+)+[)\]]").find_iter(&near);
    found.extend(
        lists
            .flat_map(|list| pattern!(r"\w+").find_iter(list.as_str()))
            .map(|it| it.as_str().into()),
    );
    // As in "Choose a level: easy, medium, hard".
    let levels = [Meaning::Easy, Meaning::Medium, Meaning::Hard];
    let rows = pattern!(r"\pL+(, ?\pL+)+").find_iter(&near).map(|it| it.as_str());
    let rows = rows.filter(|row| levels.iter().filter(|it| words.has(**it, row)).count() > 1);
    found.extend(rows.flat_map(|row| row.split(',')).map(|it| it.trim().into()));
    found.extend(near.lines().rev().flat_map(|line| alternatives(line, words)));
    // As in "Type 'sw' to switch", where the words that follow say what the answer does.
    let explained = pattern!(
        r#"(?:['"‘“](\pL{2,12})['"’”]|\b(\p{Lu}{2,12})) +(?:to|for) +(\p{Ll}+(?: \p{Ll}+){0,2})"#
    );
    let explained = explained.captures_iter(&near).filter_map(|it| {
        let answer = it.get(1).or(it.get(2))?.as_str();
        Some(Offer {
            answer: answer.into(),
            label: format!("{answer} {}", it[3].split(" or").next()?),
        })
    });
    explained
        .chain(found.into_iter().map(|answer| Offer { label: answer.clone(), answer }))
        .collect()
}

/// The words of "a, b or c". A drawing has other things between its letters.
fn alternatives(line: &str, words: &Vocabulary) -> Vec<String> {
    let (said, mut found) = (Vec::from_iter(pattern!(r"\w+").find_iter(line)), Vec::new());
    let gap_before = |at: usize| &line[said[at - 1].end()..said[at].start()];
    let is_or = |at: &usize| {
        words.has(Meaning::Or, said[*at].as_str())
            && !gap_before(*at).contains(['|', '_', '+', '#', '*'])
    };
    for at in (1..said.len()).filter(is_or) {
        let first = (1..at).rfind(|&it| !gap_before(it).contains(',')).unwrap_or(0);
        // In "easy mode or hard mode", the alternatives are the words before "mode".
        let has_a_noun =
            at > 1 && said.get(at + 2).is_some_and(|it| it.as_str() == said[at - 1].as_str());
        let before = if has_a_noun { at - 2..at - 1 } else { first..at };
        found.extend(said[before].iter().chain(said.get(at + 1)).map(|it| it.as_str().into()));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn menus_are_read_in_their_usual_forms() {
        let words = Vocabulary::default();
        for (prompt, expected) in [
            ("1. Easy (1-10)\n2. Hard (1-100)\n> ", "1 2"),
            ("Press 1 for easy, 2 for hard: ", "1 2"),
            ("Level (1 easy, 2 hard): ", "1 2"),
            ("Type 'easy' or 'hard': ", "easy hard"),
            ("Level (easy/medium/hard)? ", "easy medium hard"),
            ("Play in easy mode or hard mode?", "easy hard"),
            ("(E)asy, (H)ard", "E H"),
            ("Guess a number from 1 to 9: ", ""),
        ] {
            let offers = Vec::from_iter(offers(prompt, &words).into_iter().map(|it| it.answer));
            assert!(offers.join(" ").starts_with(expected), "{prompt}: {offers:?}");
            assert_eq!(offers.is_empty(), expected.is_empty(), "{prompt}: {offers:?}");
        }
    }
}
