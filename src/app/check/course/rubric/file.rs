//! The rubric as a TOML file. The defaults are such files too.

use std::path::Path;

use toml::de::DeValue;

use super::{Item, Rubric};
use crate::app::check::course::output::gradebook::is_column;
use crate::app::check::rule::Rule;
use crate::app::common::toml_file::{Entry, TomlFile};
use crate::app::common::wording::Game;
use crate::app::failure::Result;

const MAX_POINTS: f64 = 1e6;

const MONTY: &str = r#"
[valid-input]
points = 1
rules = [
    "builds", "runs", "valid-input", "rand-sequence", "lowest-goat", "outcome", "tally",
    "first-letter", "play-again",
]

[invalid-input]
points = 1
rules = ["builds", "runs", "invalid-input"]

[switch]
points = 1
rules = ["builds", "uses-switch"]

[script]
points = 1
rules = ["script"]

# An empty column in the gradebook, and no part of the score.
[code-quality]
points = 1
by-hand = true
"#;

pub fn default_text(game: Game) -> String {
    let names = Vec::from_iter(Rule::of(game).map(Rule::name)).join(", ");
    let introduction = format!(
        "Points for `doorprize check {} --rubric FILE.toml`. Each [item] earns its points when all \
         of its rules pass, and none when one fails. The rules are {names}.",
        game.name()
    );
    let comment = textwrap::Options::new(88).initial_indent("# ").subsequent_indent("# ");
    let comment = comment.word_splitter(textwrap::WordSplitter::NoHyphenation);
    let gate = if game == Game::Guess { r#""main-only-calls""# } else { "" };
    let items = match game {
        Game::Monty => MONTY.into(),
        _ => Rule::of(game)
            .filter(|&rule| rule != Rule::MainOnlyCalls)
            .map(one_point)
            .collect::<String>(),
    };
    format!(
        "{}\n\n# Failing one of these makes the score zero.\nzero-unless = [{gate}]\n{items}",
        textwrap::fill(&introduction, comment)
    )
}

/// A program that does not build or run leaves the rule unclear, and must not keep the point.
fn one_point(rule: Rule) -> String {
    let mut rules = vec![Rule::Builds];
    rules.extend(rule.is_about_play().then_some(Rule::Runs));
    rules.push(rule);
    rules.dedup();
    let names = Vec::from_iter(rules.into_iter().map(Rule::name));
    format!("\n[{}]\npoints = 1\nrules = {names:?}\n", rule.name())
}

impl Rubric {
    pub fn load(game: Game, path: Option<&Path>) -> Result<Self> {
        let file = match path {
            Some(path) => TomlFile::read("--rubric", path)?,
            None => TomlFile::new("the default rubric".into(), default_text(game)),
        };
        let mut rubric = Self::default();
        for entry in file.entries()? {
            match entry.section() {
                Some(fields) => rubric.add(game, &entry, &fields?)?,
                None if entry.key == "zero_unless" => rubric.zero_unless = rules(game, &entry)?,
                None => {
                    let expected = "expected zero-unless, or an [item] with points and rules";
                    return Err(entry.mistake(format!("'{}' is unknown: {expected}", name(&entry))));
                }
            }
        }
        match rubric.items.is_empty() {
            true => Err(file.refusal("there is no [item] with points and rules")),
            false => Ok(rubric),
        }
    }

    fn add(&mut self, game: Game, section: &Entry, fields: &[Entry]) -> Result {
        let (mut worth, mut listed, mut by_hand) = (None, Vec::new(), false);
        for field in fields {
            match (&*field.key, &field.value) {
                ("points", _) => worth = Some(points(field)?),
                ("rules", _) => listed = rules(game, field)?,
                ("by_hand", DeValue::Boolean(value)) => by_hand = *value,
                ("by_hand", _) => return Err(field.mistake("by-hand is true or false")),
                ("zero_unless", _) => {
                    return Err(field.mistake("zero-unless belongs above the first [item]"));
                }
                _ => {
                    let expected = "expected points, rules or by-hand";
                    return Err(field.mistake(format!("'{}' is unknown: {expected}", name(field))));
                }
            }
        }
        let name = name(section);
        let mistake = |what| Err(section.mistake(format!("[{name}] {what}")));
        let (items, points) = match (worth, by_hand, listed.is_empty()) {
            (None, ..) => return mistake("needs points"),
            (_, false, true) => return mistake("needs rules, or by-hand = true"),
            (_, true, false) => return mistake("has rules, so it cannot be given by hand"),
            (_, true, _) if is_column(game, &name) => return mistake("is a column already"),
            (Some(points), true, _) => (&mut self.by_hand, points),
            (Some(points), false, _) => (&mut self.items, points),
        };
        items.push(Item { name, points, rules: listed });
        Ok(())
    }
}

fn name(entry: &Entry) -> String {
    entry.key.replace('_', "-")
}

fn points(entry: &Entry) -> Result<f64> {
    let number = match &entry.value {
        DeValue::Integer(number) if number.radix() == 10 => number.as_str().parse().ok(),
        DeValue::Float(number) => number.as_str().parse().ok(),
        _ => None,
    };
    number.filter(|number| (0.0..=MAX_POINTS).contains(number)).map(f64::abs).ok_or_else(|| {
        entry.mistake("points are a number from 0 to a million without quotes, such as 2 or 0.5")
    })
}

fn rules(game: Game, entry: &Entry) -> Result<Vec<Rule>> {
    let rule = |value: &DeValue| {
        let needs_names = || entry.mistake(format!("{} needs names in quotes", name(entry)));
        let given = value.as_str().ok_or_else(needs_names)?;
        let wanted = given.trim().to_lowercase().replace(['_', ' '], "-");
        Rule::of(game).find(|rule| rule.name() == wanted).ok_or_else(|| {
            let known = Vec::from_iter(Rule::of(game).map(Rule::name)).join(", ");
            entry.mistake(format!("{} has no rule '{given}': it has {known}", game.name()))
        })
    };
    match &entry.value {
        DeValue::Array(values) => values.iter().map(|value| rule(value.get_ref())).collect(),
        value => Ok(vec![rule(value)?]),
    }
}
