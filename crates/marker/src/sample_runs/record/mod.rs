//! Writes sample runs from a model answer, so that nobody has to write them.

mod games;
mod numbers;
mod text;

use doorprize_marks::{Marks, Verdict, report};
use doorprize_runner::run::Runner;
use doorprize_runner::transcript::{End, Transcript};

pub use self::games::record_game;
use self::numbers::Declarations;
use self::text::{Detail, escaped, in_triple_quotes};
use super::judge::judge;
use super::observe::observe;
use super::play::{Comparer, Outcome, Player};
use crate::assignment::Assignment;
use crate::assignment::sample_runs::Known;
use crate::assignment::template::quoted;
use crate::judge::Findings;

/// If all of these come out the same, the program is taken to have no randomness there.
const FIRST_DRAWS: usize = 40;
const DRAWS_IF_IT_VARIES: usize = 300;
const HEADING: &str = "# Sample runs recorded from a model answer, for `doorprize check THIS_FILE SUBMISSIONS`.\n\
    # Read them, and put {} in place of any words that your handout leaves free.\n";

/// The answers of one sample run that is to be recorded.
#[derive(Clone)]
struct Plan {
    name: String,
    when: Option<String>,
    /// As they stand between « and », so they may hold unknowns.
    answers: Vec<String>,
}

/// One run of the model answer, with the hidden values that were found in it.
struct Take {
    run: Transcript,
    known: Known,
}

/// Records one sample run for each name and its answers. The error is a message for the teacher.
pub fn record_answers(
    runner: &dyn Runner,
    lists: &[(String, Vec<String>)],
) -> Result<String, String> {
    let mut plans = Vec::<Plan>::new();
    for (name, answers) in lists {
        let answers = answers.iter().map(|answer| escaped(answer)).collect();
        plans.push(Plan { name: free_name(name, &plans), when: None, answers });
    }
    Recorder { runner, hidden: String::new() }.record(&plans)
}

/// The name, or one like it that a sample run can have.
fn free_name(wish: &str, taken: &[Plan]) -> String {
    let words = wish.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let wish = String::from_iter(Vec::from_iter(words).join("-").to_lowercase().chars().take(30));
    let is_free = |name: &String| {
        let trial = format!("[sample-runs.{name}]\ntext = 'a'");
        taken.iter().all(|plan| plan.name != *name) && Assignment::from_text("", trial).is_ok()
    };
    let stem = if wish.is_empty() { "run" } else { &wish };
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    [stem.to_owned()].into_iter().chain(numbered).find(is_free).expect("the numbers never run out")
}

struct Recorder<'a> {
    runner: &'a dyn Runner,
    /// The section of the hidden unknown, if there is one.
    hidden: String,
}

impl Recorder<'_> {
    /// The most detailed file that the model answer passes.
    fn record(&self, plans: &[Plan]) -> Result<String, String> {
        let takes: Vec<_> =
            plans.iter().map(|plan| self.enough_takes(plan)).collect::<Result<_, _>>()?;
        let mut refusal = String::new();
        for detail in Detail::FROM_MOST_TO_LEAST {
            let mut declarations = Declarations::new(plans.iter().map(|plan| plan.name.clone()));
            let sections = plans
                .iter()
                .zip(&takes)
                .map(|(plan, takes)| text::section(plan, takes, detail, &mut declarations));
            let sections = String::from_iter(sections);
            let file = format!("{HEADING}{}{}{sections}", self.hidden, declarations.sections());
            refusal = match self.mark(&file) {
                Ok(marks) if marks.verdict() == Verdict::Pass => return Ok(file),
                Ok(marks) => report::text(
                    "the model answer does not pass its own sample runs, so none were written",
                    &marks.without_replays(),
                ),
                Err(mistake) => mistake,
            };
        }
        Err(refusal.trim_end().into())
    }

    fn mark(&self, file: &str) -> Result<Marks, String> {
        let assignment = read(file)?;
        let evidence = observe(&[(&[], self.runner)], &assignment.sample_runs, false);
        let mut findings = Findings::new(&assignment);
        judge(&assignment.sample_runs, &evidence, &mut findings);
        Ok(findings.finish())
    }

    fn enough_takes(&self, plan: &Plan) -> Result<Vec<Take>, String> {
        let mut takes = self.takes(plan, 0..FIRST_DRAWS)?;
        let Some(first) = takes.first() else {
            return Err(format!("no draw met the condition of the sample run {}", plan.name));
        };
        if takes.iter().any(|take| take.run.replies != first.run.replies) {
            // Hidden values make each take cost many runs, and mostly explain all that varies.
            let draws = if first.known.is_empty() { DRAWS_IF_IT_VARIES } else { 2 * FIRST_DRAWS };
            takes.extend(self.takes(plan, FIRST_DRAWS..draws)?);
            let mut trial = Declarations::new([]);
            text::section(plan, &takes, Detail::Alternatives, &mut trial);
            takes.extend(self.takes(plan, draws..draws * trial.times_as_many_takes)?);
        }
        Ok(takes)
    }

    /// Plays the answers as a sample run that accepts any output.
    fn takes(&self, plan: &Plan, draws: std::ops::Range<usize>) -> Result<Vec<Take>, String> {
        let steps =
            String::from_iter(plan.answers.iter().map(|answer| format!("{{}}\n«{answer}»\n")));
        let text = in_triple_quotes(&(steps + "{}\n"));
        let file = read(&format!("{}{}text = {text}", self.hidden, plan.heading()))?.sample_runs;
        let comparer = Comparer::new(&file, false);
        let player = Player {
            runner: self.runner,
            comparer: &comparer,
            sample: &file.runs[0],
            thorough_about: &[],
        };
        let mut takes = Vec::new();
        for play in self.runner.each(draws, |&draw| player.play(draw as u32)) {
            let why = match (&play.outcome, &play.run.end) {
                (Outcome::PassedOver, _) => continue,
                (_, End::Trouble(message)) => message.replace("Your program", "It"),
                (Outcome::Abandoned, _) => "It is too slow to be played often enough.".into(),
                (Outcome::Unsolved, _) => "Its secret could not be found.".into(),
                _ => {
                    takes.push(Take { run: play.run, known: play.known });
                    continue;
                }
            };
            return Err(format!(
                "the model answer cannot be recorded for {}. {why}\n{}",
                plan.name,
                play.run.shown()
            ));
        }
        Ok(takes)
    }
}

impl Plan {
    fn heading(&self) -> String {
        let when = self.when.iter().map(|condition| format!("when = {}\n", quoted(condition)));
        format!("[sample-runs.{}]\n{}", self.name, String::from_iter(when))
    }
}

fn read(file: &str) -> Result<Assignment, String> {
    Assignment::from_text("THIS_FILE", file.into()).map_err(|failure| {
        format!("the recording is no valid assignment: {}", failure.message.unwrap_or_default())
    })
}
