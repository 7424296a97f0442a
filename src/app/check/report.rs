//! One program's marks, for people and for programs.

use serde_json::{Value, json};

use super::marks::{Finding, Marks, Verdict};
use crate::app::common::text::visible;

const WIDTH: usize = 88;

/// A line for each rule, and then each problem in full.
pub fn text(name: &str, marks: &Marks) -> String {
    let mut report = format!("{}\n\n", visible(name));
    for Finding { rule, verdict, .. } in &marks.findings {
        let verdict = if *verdict == Verdict::Fail { "FAIL" } else { verdict.name() };
        report += &format!("  {verdict:<8} {:<16} {}\n", rule.name(), rule.demand());
    }
    for (finding, rules) in marks.problems() {
        let heading = format!("{}: {}", finding.verdict.name().to_uppercase(), rules.join(", "));
        report += &problem(&heading, finding);
    }
    if !marks.advice.is_empty() {
        report += "\nAdvice, which costs nothing:\n";
        marks
            .advice
            .iter()
            .for_each(|advice| report += &format!("  {}\n", advice.replace('\n', "\n  ")));
    }
    let count =
        |verdict| marks.findings.iter().filter(|finding| finding.verdict == verdict).count();
    let [pass, fail, unclear] = [Verdict::Pass, Verdict::Fail, Verdict::Unclear].map(count);
    report + &format!("\n{pass} pass, {fail} fail, {unclear} unclear.\n")
}

fn problem(heading: &str, finding: &Finding) -> String {
    let indented = textwrap::Options::new(WIDTH).initial_indent("  ").subsequent_indent("  ");
    let mut text = format!(
        "\n{}\n{}\n",
        textwrap::fill(
            heading,
            textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation)
        ),
        textwrap::fill(&finding.message, indented)
    );
    if let Some(transcript) = &finding.transcript {
        text += "\n";
        transcript.lines().for_each(|line| text += &format!("    | {line}\n"));
    }
    if let Some(replay) = &finding.replay {
        text += &format!("\n  To see it again:\n    {replay}\n");
    }
    text
}

/// An entry of `programs`.
pub fn json(path: &str, marks: &Marks) -> Value {
    json!({ "path": path, "verdict": marks.verdict(), "rules": marks.findings, "advice": marks.advice })
}
