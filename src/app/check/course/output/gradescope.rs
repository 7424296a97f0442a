//! Gradescope's `results.json`, for one submission.

use std::path::Path;

use serde_json::{Value, json};

use super::{Results, Row, number};
use crate::app::check::course::rubric::{Item, sum, worst};
use crate::app::check::course::saved::unwritable;
use crate::app::check::marks::{Finding, Marks, Verdict};
use crate::app::check::report;
use crate::app::check::rule::Rule;
use crate::app::common::output_file::OutputFile;
use crate::app::failure::{Result, print};

const REVIEW: &str = "needs review";

/// Writes it into `--out`, or else prints it.
pub fn publish(results: &Results, out: Option<&Path>) -> Result {
    let row = &results.rows[0];
    let text = format!("{:#}\n", document(results, row, &results.saved.load(row.student)?.marks));
    let Some(out) = out else {
        return print(text);
    };
    std::fs::create_dir_all(out).map_err(|error| unwritable(out, &error))?;
    let mut file = OutputFile::create("--out", &out.join("results.json"))?;
    file.write(text)?;
    file.finish()
}

fn document(results: &Results, row: &Row, marks: &Marks) -> Value {
    let rubric = results.rubric;
    // An unclear rule loses nothing, but an upload with no program must not get full marks.
    let lost = |rules: &[Rule]| row.unmarked.is_some() || worst(rules, marks) == Verdict::Fail;
    let earns = |item: &&Item| !row.score.zeroed && !lost(&item.rules);
    let test = |name: &str, rules: &[Rule], score: f64, most: f64| {
        let review = !lost(rules) && worst(rules, marks) == Verdict::Unclear;
        json!({
            "name": if review { format!("{name} ({REVIEW})") } else { name.into() },
            "score": number(Some(score)),
            "max_score": number(Some(most)),
            "status": if lost(rules) { "failed" } else { "passed" },
            "output": row.unmarked.clone().unwrap_or_else(|| explain(rules, marks)),
            "output_format": "text",
            "visibility": "visible",
        })
    };
    let gates = rubric.zero_unless.iter().map(|&rule| test(rule.name(), &[rule], 0.0, 0.0));
    let items = rubric.items.iter().map(|item| {
        test(&item.name, &item.rules, if earns(&item) { item.points } else { 0.0 }, item.points)
    });
    let mut tests: Vec<_> = gates.chain(items).collect();
    for (at, test) in tests.iter_mut().enumerate() {
        test["number"] = json!((at + 1).to_string());
    }
    let mut output = Vec::from_iter(row.remarks().map(str::to_owned));
    if row.unmarked.is_none() {
        if row.needs_a_human() {
            output.push(format!("This {REVIEW}: some rules were unclear, and they cost nothing."));
        }
        output.push(report::text("All rules", marks));
    }
    json!({
        "score": number(Some(sum(rubric.items.iter().filter(earns)))),
        "output": output.join("\n\n"),
        "output_format": "text",
        "tests": tests,
    })
}

/// The findings that decided an item.
fn explain(rules: &[Rule], marks: &Marks) -> String {
    let verdict = worst(rules, marks);
    let decisive = |finding: &&Finding| rules.contains(&finding.rule) && finding.verdict == verdict;
    let told = marks.findings.iter().filter(decisive).map(|finding| match verdict {
        Verdict::Pass => format!("pass: {}", finding.rule.demand()),
        _ => {
            let heading = format!("{}: {}", verdict.name(), finding.message);
            let parts = [Some(&heading), finding.transcript.as_ref(), finding.replay.as_ref()];
            Vec::from_iter(parts.into_iter().flatten().map(|part| part.trim_end())).join("\n\n")
                + "\n"
        }
    });
    let mut told: Vec<_> = told.collect();
    told.dedup();
    told.join("\n")
}
