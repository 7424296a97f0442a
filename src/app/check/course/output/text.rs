//! The results as plain text, for the terminal and for each student.

use super::{Results, Row};
use crate::app::check::course::intake::paths::file_name;
use crate::app::check::course::rubric::worst;
use crate::app::check::course::saved::Outcome;
use crate::app::check::marks::Verdict;
use crate::app::check::report;
use crate::app::common::text::visible;
use crate::app::failure::{Result, print};

pub fn print_reports(results: &Results, with_points: bool) -> Result {
    for (at, row) in results.rows.iter().enumerate() {
        let outcome = results.saved.load(row.student)?;
        let report = match with_points {
            true => feedback(results, row, &outcome),
            false => report::text(&outcome.path, &outcome.marks),
        };
        print(if at == 0 { report } else { format!("\n{}\n\n{report}", "-".repeat(88)) })?;
    }
    match results.rows.len() {
        1 => Ok(()),
        _ => print(format!("\n{}\n\n{}", "=".repeat(88), table(results))),
    }
}

/// What a student gets back.
pub fn feedback(results: &Results, row: &Row, outcome: &Outcome) -> String {
    let late = if row.student.late == Some(true) { ", handed in late" } else { "" };
    let mut text = format!("{}{late}\n\n", row.title());
    text += &match row.score.total {
        Some(total) => format!("Score: {total} of {}\n", results.rubric.maximum()),
        None => "Score: none yet. A teacher needs to look at this.\n".into(),
    };
    row.remarks().for_each(|remark| text += &format!("{}\n", textwrap::fill(remark, 88)));
    if row.unmarked.is_some() {
        return text;
    }
    text += "\n";
    let by_hand =
        results.rubric.by_hand.iter().map(|item| (item, "-".into(), ", from the teacher"));
    let by_rule =
        results.rubric.items.iter().map(|item| match worst(&item.rules, &outcome.marks) {
            Verdict::Pass => (item, item.points.to_string(), ""),
            Verdict::Unclear => (item, "?".into(), ""),
            Verdict::Fail => (item, "0".into(), ""),
        });
    for (item, points, who) in by_rule.chain(by_hand) {
        text += &format!("  {:<16} {points:>4} of {}{who}\n", visible(&item.name), item.points);
    }
    // The folders above the file are the teacher's business.
    let file = file_name(&outcome.path);
    text + "\n" + &report::text(file, &outcome.marks)
}

/// A line for each student, with those who need a human last, where a terminal shows them.
pub fn table(results: &Results) -> String {
    let line = |row: &Row| {
        let score = row.score.total.map_or("?".into(), |total| total.to_string());
        let score = format!("{score}/{}", results.rubric.maximum());
        let (title, gist) = (row.title(), row.gist());
        let gap = 32usize.saturating_sub(textwrap::core::display_width(&title));
        let line = format!("{:<7} {score:>7}  {title}{:gap$}  {gist}", row.verdict.name(), "");
        format!("{}\n", line.trim_end())
    };
    let group = |human| results.rows.iter().filter(move |row| row.needs_a_human() == human);
    group(false).chain(group(true)).map(line).collect()
}

pub fn summary(results: &Results, unchanged: usize) -> String {
    let (all, human) = (results.rows.len(), results.needing_a_human());
    let students = if all == 1 { "student" } else { "students" };
    let need = if human == 1 { "needs" } else { "need" };
    let unchanged = match unchanged {
        0 => String::new(),
        count => format!(", {count} unchanged since the last run"),
    };
    format!("\n{all} {students}{unchanged}; {human} {need} a human.\n")
}
