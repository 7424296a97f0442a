//! The keys of `[demands]`, one row each. The reader, the rules and the printed file follow from
//! this table.

use doorprize_marks::rule::{Game, Rule};
use serde::{Deserialize, Deserializer};

use crate::observe::bad_answer::Invalid;
use crate::settings::{Phrases, Texts, Value, choice, dashed, read_with};
use crate::words::Range;

const MOST_TRIES: i64 = 100;
const LARGEST_NUMBER: i64 = 1_000_000_000;

/// A key, as a printed file explains it for some games.
pub struct Demand {
    field: &'static str,
    games: &'static [Game],
    pub rule: Rule,
    pub remark: &'static str,
    pub example: &'static str,
}

macro_rules! demands {
    ($(
        $field:ident: $type:ty $(, read by $reader:literal)?, brings $rule:ident
        $(, for $($game:ident)|+ => $remark:literal $example:literal)+;
    )*) => {
        /// What one course asks for. Each demand brings a rule with it.
        #[derive(Debug, Default, Deserialize)]
        #[serde(default, deny_unknown_fields, expecting = "a section")]
        pub struct Demands {
            $($(#[serde(deserialize_with = $reader)])? pub $field: $type,)*
            /// These two come from `[source]`.
            #[serde(skip)]
            pub must_use: Vec<String>,
            #[serde(skip)]
            pub must_not_use: Vec<String>,
        }

        pub const ALL: &[Demand] = &[$($(Demand {
            field: stringify!($field),
            games: &[$(Game::$game),+],
            rule: Rule::$rule,
            remark: $remark,
            example: $example,
        },)+)*];

        impl Demands {
            pub(super) fn rules(&self) -> impl Iterator<Item = Rule> {
                let rules = [
                    $((Rule::$rule, self.$field != <$type>::default()),)*
                    (Rule::MustUse, !self.must_use.is_empty()),
                    (Rule::MustNotUse, !self.must_not_use.is_empty()),
                ];
                rules.into_iter().filter_map(|(rule, is_demanded)| is_demanded.then_some(rule))
            }
        }
    };
}

demands! {
    range: Option<SetRange>, read by "range", brings SetRange,
        for AnyGuess => r#"The range; or "ask-top" or "ask-both", if the player chooses one end or both."# "[1, 100]";
    levels: Vec<(Range, Option<usize>)>, read by "levels", brings SetLevels,
        for AnyGuess => "The range of each level. A third number is its limit on tries." "[[1, 10], [1, 100, 7]]";
    limit: Option<usize>, read by "limit", brings SetLimit,
        for AnyGuess => "The game is lost after this many wrong guesses." "7";
    until_right: bool, brings UntilRight,
        for AnyGuess => "The game goes on until the guess is right." "true";
    hints: bool, brings GivesHints,
        for AnyGuess => "A wrong guess is told whether it is too low or too high." "true";
    count_tries: bool, brings SaysTries,
        for AnyGuess => "A win says how many tries it took." "true";
    doors: Option<usize>, read by "doors", brings SetDoors,
        for AnyMonty => "The number of doors." "3";
    totals: Vec<Total>, read by "totals", brings Totals,
        for AnyGuess => "What is printed after the last of several games." r#"["games", "tries", "best"]"#,
        for AnyMonty => "There is a tally of the rounds." "true";
    ask_again: Vec<Invalid>, read by "invalid_answers", brings InvalidInput,
        for AnyGuess | AnyMonty => "After such an answer, it asks again. There are also word-before-the-game, word-at-the-offer and word-at-play-again." r#"["word", "out-of-range"]"#;
    play_again: bool, brings OffersAgain,
        for AnyGuess | AnyMonty => "The player can play again." "true";
    yes_and_no: Option<[String; 2]>, read by "two_words", brings WholeWords,
        for AnyGuess | AnyMonty => "These whole words are taken as answers." r#"["yes", "no"]"#;
    fixed_seed: bool, brings FixedSeed,
        for AnyGuess | AnyMonty => "Every run is the same, or the seed is asked for. This replaces the rule seeded." "true";
    lines: Vec<String>, read by "lines", brings Lines,
        for AnyGuess | AnyMonty => "Lines that must be said, whatever their spaces, case and punctuation. {} stands for anything." "You got it in {} tries";
}

impl Demand {
    pub fn key(&self) -> String {
        dashed(self.field)
    }
}

pub fn of(game: Game) -> impl Iterator<Item = &'static Demand> {
    ALL.iter().filter(move |demand| demand.games.contains(&game))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SetRange {
    Fixed(Range),
    AskedTop,
    AskedEnds,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Total {
    Games,
    Tries,
    Best,
}

impl Total {
    pub const ALL: &[(&str, Self)] =
        &[("games", Self::Games), ("tries", Self::Tries), ("best", Self::Best)];

    pub fn description(self) -> &'static str {
        match self {
            Self::Games => "the number of games",
            Self::Tries => "the tries of all games together",
            Self::Best => "the tries of the best game",
        }
    }
}

fn range<'de, D: Deserializer<'de>>(from: D) -> Result<Option<SetRange>, D::Error> {
    let asked = [("ask-top", SetRange::AskedTop), ("ask-both", SetRange::AskedEnds)];
    read_with(from, |value| match value {
        Value::Text(how) => choice(&how, asked).map(Some),
        numbers => match level(numbers)? {
            (range, None) => Ok(Some(SetRange::Fixed(range))),
            _ => Err("a range is two numbers, such as [1, 100]".into()),
        },
    })
}

fn levels<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(Range, Option<usize>)>, D::Error> {
    read_with(from, |value| value.into_list().into_iter().map(level).collect())
}

/// `[1, 100]`, or with a limit on tries `[1, 100, 7]`.
fn level(value: Value) -> Result<(Range, Option<usize>), String> {
    let numbers = value.into_list();
    let ([low, high] | [low, high, _]) = &numbers[..] else {
        return Err("a range is written [1, 100], and levels [[1, 10], [1, 100]]".into());
    };
    let [low, high] = [low, high].map(|end| end.whole_number(-LARGEST_NUMBER..=LARGEST_NUMBER));
    let range = Range { low: low?, high: high? };
    let limit = numbers.get(2).map(|it| it.whole_number(1..=MOST_TRIES)).transpose()?;
    if range.low >= range.high {
        return Err("a range has its smaller number first".into());
    }
    Ok((range, limit.map(|limit| limit as usize)))
}

fn limit<'de, D: Deserializer<'de>>(from: D) -> Result<Option<usize>, D::Error> {
    read_with(from, |value| Ok(Some(value.whole_number(1..=MOST_TRIES)? as usize)))
}

fn doors<'de, D: Deserializer<'de>>(from: D) -> Result<Option<usize>, D::Error> {
    read_with(from, |value| Ok(Some(value.whole_number(3..=100)? as usize)))
}

fn totals<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Total>, D::Error> {
    read_with(from, |value| some_of(Total::ALL, value))
}

fn invalid_answers<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Invalid>, D::Error> {
    read_with(from, |value| match value {
        Value::Flag(true) => Ok(Invalid::OF_A_MOVE.into()),
        kinds => some_of(Invalid::ALL, kinds),
    })
}

/// `true` stands for all of them.
fn some_of<T: Copy>(known: &[(&str, T)], value: Value) -> Result<Vec<T>, String> {
    match value {
        Value::Flag(true) => Ok(known.iter().map(|(_, value)| *value).collect()),
        Value::Flag(false) => Ok(Vec::new()),
        names => {
            Texts::try_from(names)?.0.iter().map(|it| choice(it, known.iter().copied())).collect()
        }
    }
}

fn two_words<'de, D: Deserializer<'de>>(from: D) -> Result<Option<[String; 2]>, D::Error> {
    read_with(from, |value| match <[String; 2]>::try_from(Phrases::try_from(value)?.0) {
        Ok([yes, no]) if yes != no => Ok(Some([yes, no])),
        _ => Err(r#"expected two words, such as ["yes", "no"]"#.into()),
    })
}

fn lines<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let says_nothing = |line: &String| {
        line.split(['{', '}']).step_by(2).all(|it| !it.contains(char::is_alphanumeric))
    };
    read_with(from, |value| match Phrases::try_from(value)?.0 {
        lines if lines.iter().any(says_nothing) => {
            Err("a line needs letters or digits, since punctuation is not compared".into())
        }
        lines => Ok(lines),
    })
}
