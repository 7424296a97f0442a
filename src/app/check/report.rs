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
    for verdict in [Verdict::Fail, Verdict::Unclear] {
        let problems: Vec<_> =
            marks.findings.iter().filter(|finding| finding.verdict == verdict).collect();
        for (at, finding) in problems.iter().enumerate() {
            // One cause often leaves several rules unjudged, and is told once.
            let same = |other: &&&Finding| {
                (&other.message, &other.transcript) == (&finding.message, &finding.transcript)
            };
            if !problems[..at].iter().any(|other| same(&other)) {
                let rules: Vec<_> =
                    problems.iter().filter(same).map(|other| other.rule.name()).collect();
                report += &problem(
                    &format!("{}: {}", verdict.name().to_uppercase(), rules.join(", ")),
                    finding,
                );
            }
        }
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
