//! `assignment --from`: finds out which game a model answer is, and writes an assignment that it passes.

use doorprize_marker::assignment::{Assignment, template};
use doorprize_marker::learn;
use doorprize_marks::rule::{Game, Rule};
use doorprize_marks::{Marks, Verdict, report};
use doorprize_runner::submission::Submission;
use doorprize_text::failure::{Failure, Result};

use super::Marker;

/// The stricter a game, the earlier it is tried. A Monty Hall can also be played as a guessing game
/// with three numbers, but not the other way round.
const GAMES: [Game; 4] = [Game::Guess, Game::Monty, Game::AnyMonty, Game::AnyGuess];
const NO_GAME: &str = "the model answer does not look like number guessing or Monty Hall; \
    `doorprize check any-guess` or `any-monty` shows how far the marker came";

impl Marker {
    /// Tries each game in turn, unless one is named.
    pub fn learn_from(
        &self,
        submission: &Submission,
        replay_words: &str,
        named: Option<Game>,
    ) -> Result<String> {
        let faulty = |marks: Marks| {
            let heading = "the model answer does not pass, so no assignment was written";
            Failure::runtime(report::text(heading, &marks.named(replay_words)).trim_end())
        };
        let prepared = self.prepare(submission)?.map_err(Failure::runtime)?;
        let mut accusation = None;
        for game in named.map_or(GAMES.into(), |game| vec![game]) {
            let trial = learn::trial(game)?;
            let (mut marks, evidence) = self.judge(&prepared, &trial)?;
            if game.dialogue().is_some() {
                match marks.verdict() {
                    Verdict::Pass => return Ok(template::text(game, &template::Seen::default())),
                    _ if named.is_some() => return Err(faulty(marks)),
                    _ => continue,
                }
            }
            if let Some(seen) = evidence.and_then(|evidence| learn::seen(&trial, &evidence, &marks))
            {
                let text = template::text(game, &seen);
                let (marks, _) =
                    self.judge(&prepared, &Assignment::from_text(game.name(), text.clone())?)?;
                return if marks.verdict() == Verdict::Pass {
                    Ok(text)
                } else {
                    Err(faulty(marks))
                };
            }
            marks.findings.retain(|finding| finding.rule != Rule::InvalidInput);
            accusation = (marks.verdict() == Verdict::Fail).then_some(marks).or(accusation);
        }
        Err(accusation.map_or(Failure::runtime(NO_GAME), faulty))
    }
}
