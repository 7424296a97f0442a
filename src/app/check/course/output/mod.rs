//! The results in each format. Only a short row for each student stays in memory: transcripts are
//! read back one student at a time.

mod folder;
pub mod gradebook;
mod gradescope;
mod page;
mod text;

use serde_json::json;

use super::flags::{Flags, Format};
use super::intake::roster::{Roster, Student};
use super::rubric::{Rubric, Score};
use super::saved::{Outcome, Saved};
use crate::app::check::marks::Verdict;
use crate::app::check::report;
use crate::app::check::rule::Rule;
use crate::app::common::text::visible;
use crate::app::failure::{Result, note, print};

pub struct Results<'a> {
    name: &'a str,
    rules: &'a [Rule],
    rubric: &'a Rubric,
    saved: &'a Saved,
    strays: &'a [String],
    rows: Vec<Row<'a>>,
}

struct Row<'a> {
    student: &'a Student,
    score: Score,
    verdict: Verdict,
    verdicts: Vec<(Rule, Verdict)>,
    unmarked: Option<String>,
    notes: Vec<String>,
}

impl<'a> Results<'a> {
    pub fn gather(
        name: &'a str,
        rules: &'a [Rule],
        rubric: &'a Rubric,
        roster: &'a Roster,
        saved: &'a Saved,
    ) -> Result<Self> {
        let rows = roster
            .students
            .iter()
            .map(|student| Ok(Row::new(student, saved.load(student)?, rubric)));
        Ok(Self {
            name,
            rules,
            rubric,
            saved,
            strays: &roster.strays,
            rows: rows.collect::<Result<_>>()?,
        })
    }

    pub fn verdict(&self) -> Verdict {
        self.rows.iter().map(|row| row.verdict).max().unwrap_or(Verdict::Unclear)
    }

    /// Fills `--out`, and prints what `--format` asks for.
    pub fn publish(&self, args: &Flags, is_course: bool, unchanged: usize) -> Result {
        let written = match (&args.out, args.format) {
            (None, _) | (_, Format::Gradescope) => None,
            (Some(out), _) => Some(folder::write(self, out)?),
        };
        let summary = written.map(|written| text::summary(self, unchanged) + &written);
        match (args.format, &summary) {
            (Format::Text, Some(summary)) => return print(text::table(self) + summary),
            (Format::Text, None) => text::print_reports(self, is_course || args.rubric.is_some())?,
            (Format::Json, _) => self.print_json()?,
            (Format::Csv, _) => print(gradebook::csv(self))?,
            (Format::Gradescope, _) => gradescope::publish(self, args.out.as_deref())?,
        }
        summary.into_iter().for_each(|summary| note(summary.trim()));
        Ok(())
    }

    fn print_json(&self) -> Result {
        print("{\n  \"programs\": [")?;
        for (at, row) in self.rows.iter().enumerate() {
            let outcome = self.saved.load(row.student)?;
            let mut entry = report::json(&outcome.path, &outcome.marks);
            entry["student"] = json!(row.student.name);
            entry["id"] = json!(row.student.id);
            entry["late"] = json!(row.student.late);
            entry["score"] = number(row.score.total);
            entry["max_score"] = number(Some(self.rubric.maximum()));
            entry["notes"] = json!(Vec::from_iter(row.remarks()));
            let comma = if at == 0 { "" } else { "," };
            print(format!("{comma}\n    {}", format!("{entry:#}").replace('\n', "\n    ")))?;
        }
        print("\n  ]\n}\n")
    }

    fn needing_a_human(&self) -> usize {
        self.rows.iter().filter(|row| row.needs_a_human()).count()
    }
}

/// Whole points are written without a `.0`.
fn number(points: Option<f64>) -> serde_json::Value {
    match points {
        Some(points) if points.fract() == 0.0 => json!(points as u64),
        points => json!(points),
    }
}

impl<'a> Row<'a> {
    fn new(student: &'a Student, outcome: Outcome, rubric: &Rubric) -> Self {
        let Outcome { marks, mut notes, unmarked, .. } = outcome;
        let score = rubric.score(&marks);
        let verdicts =
            marks.findings.iter().map(|finding| (finding.rule, finding.verdict)).collect();
        if score.zeroed {
            let failed = rubric
                .zero_unless
                .iter()
                .filter(|&&rule| marks.verdict_on(rule) == Some(Verdict::Fail));
            let failed = Vec::from_iter(failed.map(|rule| rule.name())).join(", ");
            let otherwise = score.earned.map(|earned| format!(" It would have earned {earned}."));
            notes.insert(
                0,
                format!("Failing {failed} makes the score zero.{}", otherwise.unwrap_or_default()),
            );
        }
        let not_applied = rubric.not_applied(&marks).join(", ");
        if !not_applied.is_empty() {
            notes.push(format!(
                "This is not C or C++ source, so {not_applied} was not judged and costs nothing."
            ));
        }
        Self { student, score, verdict: marks.verdict(), verdicts, unmarked, notes }
    }

    /// A program that plainly fails often leaves rules unclear too, but its score is settled.
    fn needs_a_human(&self) -> bool {
        self.score.total.is_none() || self.verdict == Verdict::Unclear
    }

    fn remarks(&self) -> impl Iterator<Item = &str> {
        self.unmarked.iter().chain(&self.notes).map(String::as_str)
    }

    fn rules_with(&self, wanted: Verdict) -> Vec<&'static str> {
        let rules = self.verdicts.iter().filter(|(_, verdict)| *verdict == wanted);
        rules.map(|(rule, _)| rule.name()).collect()
    }

    /// What there is to see, in a few words.
    fn gist(&self) -> String {
        let list = |lead, verdict| {
            let rules = self.rules_with(verdict);
            (!rules.is_empty())
                .then(|| format!("{lead} {}", super::intake::program::listed(&rules)))
        };
        let unclear = list("Unclear:", Verdict::Unclear).filter(|_| self.needs_a_human());
        let parts = Vec::from_iter(list("Fails", Verdict::Fail).into_iter().chain(unclear));
        let note = self.notes.first().filter(|_| parts.is_empty() || self.score.zeroed);
        self.unmarked.as_ref().or(note).cloned().unwrap_or(parts.join(". "))
    }

    /// The name, and the id if it adds anything.
    fn title(&self) -> String {
        let Student { name, id, .. } = self.student;
        visible(&if id.is_empty() || id == name { name.clone() } else { format!("{name} ({id})") })
    }
}
