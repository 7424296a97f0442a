//! `assignment --from` with `--answers` or `--sample-runs`: records sample runs from a model answer.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use doorprize_marker::learn;
use doorprize_marker::sample_runs::record;
use doorprize_marks::rule::{Game, Rule};
use doorprize_marks::{Verdict, report};
use doorprize_runner::run::linux::Program;
use doorprize_runner::run::{Remembered, Runner};
use doorprize_runner::submission::Submission;
use doorprize_runner::transcript::excerpt;
use doorprize_text::decode::decode;
use doorprize_text::failure::{Failure, Result};

use super::Marker;
use super::building::Prepared;

const MOST_BYTES: u64 = 64 << 10;
const LONGEST_ANSWER: usize = 200;

impl Marker {
    pub fn record_answers(&self, submission: &Submission, files: &[PathBuf]) -> Result<String> {
        let name =
            |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let lists = files.iter().map(|path| Ok((name(path), read_answers(path)?)));
        let lists = lists.collect::<Result<Vec<_>>>()?;
        let prepared = self.prepare(submission)?.map_err(Failure::runtime)?;
        self.record(&prepared, |runner| record::record_answers(runner, &lists))
    }

    /// Finds out how the model answer is played, and records that.
    pub fn record_game(
        &self,
        submission: &Submission,
        replay_words: &str,
        named: Option<Game>,
    ) -> Result<String> {
        let prepared = self.prepare(submission)?.map_err(Failure::runtime)?;
        let games = match named {
            Some(Game::Guess | Game::AnyGuess) => &[Game::AnyGuess][..],
            Some(_) => &[Game::AnyMonty],
            None => &[Game::AnyMonty, Game::AnyGuess],
        };
        for &game in games {
            let trial = learn::trial(game)?;
            let (mut marks, evidence) = self.judge(&prepared, &trial)?;
            let how = evidence.and_then(|evidence| learn::how_to_play(&evidence, &trial));
            // A handout need not ask for a new seed, or for care with bad answers.
            marks.findings.retain(|it| ![Rule::InvalidInput, Rule::Seeded].contains(&it.rule));
            if (how.is_some() || prepared.launch.is_none()) && marks.verdict() == Verdict::Fail {
                let heading = "the model answer has a fault, so no sample runs were written";
                return Err(Failure::runtime(
                    report::text(heading, &marks.named(replay_words)).trim_end(),
                ));
            }
            if let Some(how) = how {
                return self.record(&prepared, |runner| record::record_game(runner, &how));
            }
        }
        Err(Failure::runtime(
            "the model answer does not look like number guessing or Monty Hall; give the answers to type with --answers FILE",
        ))
    }

    fn record(
        &self,
        prepared: &Prepared,
        record: impl Fn(&dyn Runner) -> std::result::Result<String, String>,
    ) -> Result<String> {
        let launch = prepared.launch.clone().ok_or_else(|| {
            let message = prepared.built.as_ref().and_then(|built| built.launch.as_ref().err());
            let message = excerpt(message.map_or("", String::as_str));
            Failure::runtime(format!("the model answer does not compile\n{message}"))
        })?;
        let program = Program::new(&self.machine, launch);
        let mut recorded = record(&Remembered::new(&program));
        if !program.hosting_was_faithful() {
            recorded = record(&Remembered::new(&program));
        }
        self.unless_interrupted(())?;
        program.failure()?;
        recorded.map_err(Failure::runtime)
    }
}

fn read_answers(path: &Path) -> Result<Vec<String>> {
    let refusal = |why: String| Failure::usage(format!("--answers: {}{why}", path.display()));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| refusal(format!(" cannot be read: {error}")))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(refusal(" is larger than the limit of 64 KiB".into()));
    }
    let answers = Vec::from_iter(decode(&bytes).lines().map(String::from));
    let cannot_be_typed = |answer: &String| {
        answer.chars().count() > LONGEST_ANSWER
            || answer.contains(|c: char| c.is_control() && c != '\t')
    };
    match answers.iter().position(cannot_be_typed) {
        None => Ok(answers),
        Some(line) => Err(refusal(format!(
            ", line {}: an answer is text of at most {LONGEST_ANSWER} characters",
            line + 1
        ))),
    }
}
