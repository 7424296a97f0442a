//! The gradebook as CSV. Columns may be added at the end, and never changed.

use super::{Results, Row};
use crate::app::check::rule::Rule;
use crate::app::common::text::spreadsheet_text;

const FIRST: [&str; 4] = ["name", "id", "late", "score"];
const EARNED: &str = "would-have-earned";
const NOTE: &str = "note";

pub fn is_column(rules: &[Rule], name: &str) -> bool {
    FIRST
        .into_iter()
        .chain(rules.iter().copied().map(Rule::name))
        .chain([EARNED, NOTE])
        .any(|it| it == name)
}

pub(super) fn csv(results: &Results) -> String {
    let rubric = results.rubric;
    let header = FIRST
        .into_iter()
        .chain(results.rules.iter().copied().map(|rule| -> &str { rule.name() }))
        .chain(rubric.by_hand.iter().map(|item| &*item.name))
        .chain((!rubric.zero_unless.is_empty()).then_some(EARNED))
        .chain([NOTE]);
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(header.map(spreadsheet_text)).expect("memory takes any row");
    for row in &results.rows {
        table.write_record(cells(results, row)).expect("memory takes any row");
    }
    let bytes = table.into_inner().expect("memory takes any row");
    String::from_utf8(bytes).expect("the cells are text")
}

fn cells(results: &Results, row: &Row) -> Vec<String> {
    let points = |points: Option<f64>| points.map(|points| points.to_string()).unwrap_or_default();
    let late = row.student.late.map_or("", |late| if late { "yes" } else { "no" });
    let verdict = |rule| {
        let found = row.verdicts.iter().find(|(other, _)| *other == rule);
        found.map_or("n/a", |(_, verdict)| verdict.name()).to_owned()
    };
    let (name, id) = (spreadsheet_text(&row.student.name), spreadsheet_text(&row.student.id));
    [name, id, late.into(), points(row.score.total)]
        .into_iter()
        .chain(results.rules.iter().copied().map(verdict))
        .chain(results.rubric.by_hand.iter().map(|_| String::new()))
        .chain((!results.rubric.zero_unless.is_empty()).then(|| points(row.score.earned)))
        .chain([spreadsheet_text(&Vec::from_iter(row.remarks()).join(" "))])
        .collect()
}
