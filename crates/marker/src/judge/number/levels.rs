//! Whether the level that a menu calls harder is harder.

use doorprize_marks::rule::Rule;
use doorprize_runner::printed::pattern;

use crate::judge::Findings;
use crate::observe::choices;
use crate::observe::number::Level;
use crate::words::prompt::offers;
use crate::words::{Meaning, Range, Vocabulary};

/// What makes a level easy or hard.
#[derive(PartialEq)]
struct Difficulty {
    range: Range,
    limit: Option<usize>,
}

pub fn judge(levels: &[Level], words: &Vocabulary, findings: &mut Findings) {
    let named = Vec::from_iter(levels.iter().filter_map(|it| Some((name(it, words)?, it))));
    for (easy_name, easy) in &named {
        for (hard_name, hard) in named.iter().filter(|(other, _)| other.0 > easy_name.0) {
            let Some([of_easy, of_hard]) = difficulties([easy, hard]) else { continue };
            let how = if of_easy == of_hard && are_played_alike(easy, hard) {
                "just the same as"
            } else if of_easy != of_hard && of_easy.is_as_hard_as(&of_hard) {
                "harder than"
            } else {
                continue;
            };
            let message = format!(
                "Your level \"{}\" is {how} \"{}\". The first has {}, and the second {}.",
                easy_name.1,
                hard_name.1,
                of_easy.in_words(),
                of_hard.in_words()
            );
            let rule = if of_easy.limit.is_some() { Rule::Limit } else { Rule::SecretRange };
            findings.fail(rule, message, &easy.misses[0].game.run);
        }
    }
}

/// `Easy`, `Medium` or `Hard`, with the menu's own word for it.
fn name(level: &Level, words: &Vocabulary) -> Option<(Meaning, String)> {
    let screens = &level.solved[0].hit.screens;
    level.opening.0.iter().zip(screens).rev().find_map(|(answer, screen)| {
        let offered = offers(screen, words);
        let chosen = offered.iter().find(|it| it.answer.eq_ignore_ascii_case(answer))?;
        let meaning = choices::level(chosen, words)?;
        let mut said = chosen.label.split(|c: char| !c.is_alphabetic());
        Some((meaning, said.find(|word| words.has(meaning, word))?.to_owned()))
    })
}

fn difficulties(levels: [&Level; 2]) -> Option<[Difficulty; 2]> {
    let [one, other] =
        levels.map(|it| Some(Difficulty { range: it.spread.by_formula?, limit: it.limit() }));
    Some([one?, other?])
}

/// Two levels with the same range and limit may still differ in their hints, their time or their points.
fn are_played_alike(one: &Level, other: &Level) -> bool {
    let replies = |level: &Level| {
        let games = [&level.misses[0].game, &level.solved[0].hit];
        Vec::from_iter(games.iter().flat_map(|it| &it.turns).map(|turn| turn.reply.clone()))
    };
    let speaks_of_points =
        pattern!(r"(?i)second|minute|point").is_match(&one.solved[0].hit.greeting());
    one.limit().is_some() && !speaks_of_points && replies(one) == replies(other)
}

impl Difficulty {
    fn is_as_hard_as(&self, other: &Self) -> bool {
        let tries = |it: &Self| it.limit.unwrap_or(usize::MAX);
        self.range.size() >= other.range.size() && tries(self) <= tries(other)
    }

    fn in_words(&self) -> String {
        let tries = self.limit.map_or("no limit".into(), |limit| format!("{limit} tries"));
        format!("secrets from {} to {} and {tries}", self.range.low, self.range.high)
    }
}
