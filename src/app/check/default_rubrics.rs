//! The points of the three built-in assignments.

use super::course::{Assignment, Rubric};
use super::rule::Rule;
use crate::app::common::toml_file::TomlFile;
use crate::app::common::wording::Game;
use crate::app::failure::Result;

pub fn assignment(game: Game) -> Result<Assignment> {
    let (name, rules) = (game.name().to_owned(), Vec::from_iter(Rule::of(game)));
    let file = TomlFile::new("the default rubric".into(), default_text(game));
    let rubric = Rubric::from_entries(&file.entries()?, &name, &rules)?;
    Ok(Assignment { name, rules, rubric })
}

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::marks::{Finding, Marks, Verdict};
    use Verdict::*;

    /// The total and what was earned, when all rules but these have the verdict `rest`.
    fn score(game: Game, rest: Verdict, these: &[(Rule, Verdict)]) -> [Option<f64>; 2] {
        let verdict = |rule| these.iter().find(|it| it.0 == rule).map_or(rest, |it| it.1);
        let findings = Rule::of(game).map(|rule| Finding::new(rule, verdict(rule), "")).collect();
        let score = assignment(game).unwrap().rubric.score(&Marks { findings, ..Marks::default() });
        [score.total, score.earned]
    }

    #[test]
    fn the_defaults_follow_the_assignments() {
        assert_eq!(score(Game::Monty, Pass, &[]), [Some(4.0); 2]);
        assert_eq!(score(Game::Monty, Pass, &[(Rule::Tally, Fail)]), [Some(3.0); 2]);
        assert_eq!(score(Game::Price, Pass, &[(Rule::Offer, Fail)]), [Some(11.0); 2]);
        let busy_main = [(Rule::MainOnlyCalls, Fail), (Rule::Winner, Fail)];
        assert_eq!(score(Game::Guess, Pass, &busy_main), [Some(0.0), Some(14.0)]);
    }

    #[test]
    fn an_unclear_rule_empties_the_total_unless_it_cannot_matter() {
        assert_eq!(score(Game::Price, Pass, &[(Rule::Offer, Unclear)]), [None; 2]);
        assert_eq!(score(Game::Guess, Pass, &[(Rule::MainOnlyCalls, Unclear)]), [None, Some(15.0)]);
        assert_eq!(score(Game::Guess, Unclear, &[(Rule::MainOnlyCalls, Fail)]), [Some(0.0), None]);
        assert_eq!(score(Game::Guess, Unclear, &[(Rule::Builds, Fail)]), [Some(0.0); 2]);
    }
}
