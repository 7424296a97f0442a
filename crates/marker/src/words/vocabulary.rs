//! The words of human languages, from `words.toml` and from the assignment.

use std::collections::BTreeMap;
use std::ops::Range;

use doorprize_runner::printed::words;
use doorprize_text::toml_file::TomlFile;

macro_rules! meanings {
    ($($(#[$note:meta])* $meaning:ident $key:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Meaning { $($(#[$note])* $meaning,)* }

        impl Meaning {
            /// Each with its key in a file.
            pub const ALL: &[(&str, Self)] = &[$(($key, Self::$meaning)),*];
        }
    };
}

// The comments in `words.toml` say what each list is for.
meanings! {
    TooLow "too-low", TooHigh "too-high", Up "up", Down "down", High "high", Low "low",
    Raise "raise", Reduce "reduce",
    TheGuess "the-guess", LikelyTheGuess "likely-the-guess",
    TheSecret "the-secret", LikelyTheSecret "likely-the-secret", NewSubject "new-subject",
    Advice "advice", Please "please", Than "than", Not "not", Too "too", Enough "enough", So "so",
    Is "is", SomeNumber "some-number", Filler "filler",
    Losing "losing", Defeat "defeat", Winning "winning", Right "right", Wrong "wrong", Farewell "farewell",
    Gets "gets", Supposing "supposing", Invalid "invalid",
    Even "even", Odd "odd", Prime "prime", MultipleOf "multiple-of",
    Tries "tries", Unlimited "unlimited", OneTry "one-try", Left "left", Allowed "allowed", Used "used", Misses "misses",
    Totals "totals", Best "best", Average "average", Score "score", Revealed "revealed",
    Rival "rival",
    Guessing "guessing", Number "number", Several "several",
    Between "between", To "to", Inclusive "inclusive", Exclusive "exclusive", Strictly "strictly",
    Above "above", Below "below", AtLeast "at-least", AtMost "at-most",
    Lowest "lowest", Highest "highest", Seed "seed", Name "name", Pause "pause", NoPause "no-pause",
    Yes "yes", No "no", Or "or", Quit "quit", Leave "leave", Play "play", Again "again",
    Easy "easy", Medium "medium", Hard "hard", Simulate "simulate",
    Door "door", Which "which", HowMany "how-many", Opens "opens", Goat "goat", Prize "prize",
    Behind "behind", Switch "switch", Stay "stay",
    Tally "tally", Wins "wins", Losses "losses", Games "games", Share "share",
    Statistics "statistics",
    Reset "reset",
}

/// How many words from a number or a door a word may stand, and still belong to it.
#[derive(Clone, Copy)]
pub enum Reach {
    /// "3 *tries*"
    Next = 1,
    /// "3 more *tries*"
    Near,
    /// "*between* the numbers 1"
    Short,
    /// "*tries* you have made: 3"
    Phrase,
    /// "door 2, and it's a *goat*"
    Clause,
}

#[derive(Clone, Debug)]
struct Phrase {
    words: Vec<String>,
    /// Its last word may go on.
    is_stem: bool,
}

#[derive(Clone, Debug)]
pub struct Vocabulary(BTreeMap<Meaning, ByInitials>);

/// Phrases by the first two letters of their first word, since a text is looked up thousands of times.
type ByInitials = BTreeMap<u16, Vec<Phrase>>;

fn initials(word: &str) -> u16 {
    let bytes = word.as_bytes();
    u16::from_le_bytes([bytes[0], *bytes.get(1).unwrap_or(&0)])
}

impl Default for Vocabulary {
    fn default() -> Self {
        let file = TomlFile::new("words.toml".into(), include_str!("words.toml").into());
        let mut vocabulary = Self(BTreeMap::new());
        let languages = file.entries().expect("the table is TOML");
        for list in languages.iter().filter_map(|it| it.section()?.ok()).flatten() {
            let known = Meaning::ALL.iter().find(|(key, _)| key.replace('-', "_") == list.key);
            let (_, meaning) = known.expect("the table's keys are meanings");
            list.text().unwrap_or_default().split(',').for_each(|it| vocabulary.add(*meaning, it));
        }
        vocabulary
    }
}

impl Vocabulary {
    pub fn add(&mut self, meaning: Meaning, phrase: &str) {
        let phrase = Phrase { words: words(phrase), is_stem: phrase.trim().ends_with('*') };
        if let Some(first) = phrase.words.first() {
            self.0.entry(meaning).or_default().entry(initials(first)).or_default().push(phrase);
        }
    }

    /// Where among these words the meaning is said.
    pub fn find(&self, meaning: Meaning, said: &[String]) -> Vec<Range<usize>> {
        let mut places = Vec::new();
        let Some(phrases) = self.0.get(&meaning) else { return places };
        for (at, word) in said.iter().enumerate() {
            for Phrase { words, is_stem } in phrases.get(&initials(word)).into_iter().flatten() {
                let (Some(window), last) = (said.get(at..at + words.len()), words.len() - 1) else {
                    continue;
                };
                let ends_alike = window[last] == words[last]
                    || *is_stem && window[last].starts_with(&words[last]);
                if ends_alike && window[..last] == words[..last] {
                    places.push(at..at + words.len());
                }
            }
        }
        places
    }

    /// Which of these meanings each part of the text has, or `None` for an unknown word. The longest
    /// phrase wins, so "game over" has no "over" in it. Between equals, the earlier meaning does.
    pub fn parse(&self, said: &[String], meanings: &[Meaning]) -> Vec<Option<Meaning>> {
        let mut longest = vec![(None, 1); said.len()];
        for &meaning in meanings {
            for place in self.find(meaning, said) {
                let known = &mut longest[place.start];
                if known.0.is_none() || place.len() > known.1 {
                    *known = (Some(meaning), place.len());
                }
            }
        }
        let starts = std::iter::successors(Some(0), |&at| Some(at + longest.get(at)?.1));
        starts.filter_map(|at| Some(longest.get(at)?.0)).collect()
    }

    pub fn has(&self, meaning: Meaning, text: &str) -> bool {
        !self.find(meaning, &words(text)).is_empty()
    }

    pub fn has_any(&self, meanings: &[Meaning], text: &str) -> bool {
        let said = words(text);
        meanings.iter().any(|&meaning| !self.find(meaning, &said).is_empty())
    }

    /// Whether it is said within the first few words of the text, before any number.
    pub fn starts(&self, meaning: Meaning, text: &str, within: Reach) -> bool {
        let said = words(text.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default());
        self.find(meaning, &said).iter().any(|place| place.start < within as usize)
    }

    /// Whether it is said within the last few words of the text.
    pub fn ends(&self, meaning: Meaning, text: &str, within: Reach) -> bool {
        let said = words(text);
        self.find(meaning, &said).iter().any(|place| place.end + within as usize > said.len())
    }

    /// Its one-word phrases, to be tried as answers.
    pub fn answers(&self, meaning: Meaning) -> impl Iterator<Item = &str> {
        let phrases = self.0.get(&meaning).into_iter().flat_map(ByInitials::values).flatten();
        phrases.filter(|phrase| phrase.words.len() == 1).map(|phrase| &*phrase.words[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_reach_takes_in_one_word_more() {
        let vocabulary = Vocabulary::default();
        let reaches = [Reach::Next, Reach::Near, Reach::Short, Reach::Phrase, Reach::Clause];
        for (between, reach) in reaches.into_iter().enumerate() {
            for (gap, is_within) in [(between, true), (between + 1, false)] {
                let gap = " so".repeat(gap);
                assert_eq!(
                    vocabulary.starts(Meaning::Goat, &format!("{gap} goat"), reach),
                    is_within
                );
                assert_eq!(vocabulary.ends(Meaning::Goat, &format!("goat{gap}"), reach), is_within);
            }
        }
    }
}
