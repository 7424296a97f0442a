//! `index.html`: the whole course on one page that needs no other file and runs no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Results, Row};
use crate::app::check::course::intake::program::listed;
use crate::app::check::course::saved::Outcome;
use crate::app::check::marks::{Finding, Marks, Verdict};
use crate::app::check::rule::Rule;
use crate::app::common::output_file::OutputFile;
use crate::app::common::text::visible;
use crate::app::failure::Result;

const MOST_BARS: f64 = 20.0;
const MOST_FAULTS: usize = 7;

pub fn write(results: &Results, file: &mut OutputFile) -> Result {
    // The elements around the students are left open, as HTML allows, so that they can stream.
    file.write(
        html! { (DOCTYPE) (PreEscaped("<html lang=\"en\">")) (head(results)) (overview(results)) }
            .0,
    )?;
    for (human, heading) in [(true, "Need a human"), (false, "Marked")] {
        let rows: Vec<_> = results.rows.iter().filter(|row| row.needs_a_human() == human).collect();
        if !rows.is_empty() {
            file.write(html! { h2.group { (heading) " " small { (rows.len()) } } }.0)?;
        }
        for row in rows {
            file.write(student(results, row, &results.saved.load(row.student)?).0 + "\n")?;
        }
    }
    Ok(())
}

fn head(results: &Results) -> Markup {
    html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
            title { "Marks for " (results.name) }
            style { (PreEscaped(include_str!("page.css"))) }
        }
    }
}

fn overview(results: &Results) -> Markup {
    let mut scores: Vec<_> = results.rows.iter().filter_map(|row| row.score.total).collect();
    scores.sort_by(f64::total_cmp);
    let maximum = results.rubric.maximum();
    let middle = |at: usize| scores.get(at / 2);
    let median = middle(scores.len().saturating_sub(1)).zip(middle(scores.len()));
    let median = median.map(|(low, high)| ((low + high) * 50.0).round() / 100.0);
    let human = results.needing_a_human();
    let by_hand = Vec::from_iter(results.rubric.by_hand.iter().map(|item| visible(&item.name)));
    html! {
        h1 { "Marks for " code { (results.name) } }
        dl.figures {
            div { dt { "Students" } dd { (results.rows.len()) } }
            div.unclear[human > 0] { dt { "Need a human" } dd { (human) } }
            div {
                dt { "Median score" }
                dd { @if let Some(median) = median { (median) small { " of " (maximum) } } @else { "–" } }
            }
            div { dt { "Full marks" } dd { (scores.iter().filter(|&&score| score == maximum).count()) } }
        }
        div.charts {
            section {
                h2 { "Spread of scores" }
                (spread(&scores, maximum))
                p.aside {
                    @if scores.len() < results.rows.len() {
                        "Not shown: " (results.rows.len() - scores.len()) " without a score. "
                    }
                    @if !by_hand.is_empty() { "Yours to add: " (by_hand.join(", ")) "." }
                }
            }
            section { h2 { "Commonest faults" } (faults(results)) }
        }
        @if !results.strays.is_empty() {
            p.aside { "Left out, as no student's work: " (visible(&listed(results.strays))) }
        }
    }
}

fn spread(scores: &[f64], maximum: f64) -> Markup {
    let whole = scores.iter().all(|score| score.fract() == 0.0);
    let round_steps =
        (-2..8).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10f64.powi(power)));
    let mut steps = round_steps.filter(|&step| step >= 1.0 || !whole);
    let most_bars = if whole && maximum <= MOST_BARS { MOST_BARS } else { MOST_BARS / 2.0 };
    let step = steps.find(|step| maximum / step <= most_bars).unwrap_or(maximum);
    let bar = |score: f64| (score / step + 1e-9) as usize;
    let mut counts = vec![0; bar(maximum) + 1];
    scores.iter().for_each(|&score| counts[bar(score)] += 1);
    let tallest = counts.iter().copied().max().unwrap_or(0).max(1);
    let exact = scores.iter().all(|&score| (bar(score) as f64 * step - score).abs() < 1e-9);
    html! {
        ol.spread {
            @for (at, count) in counts.iter().enumerate() {
                @let from = (at as f64 * step * 100.0).round() / 100.0;
                @let label = format!("{from}{}", if exact || from == maximum { "" } else { "+" });
                li aria-label={ (count) " scored " (label) } {
                    b { @if *count > 0 { (count) } }
                    i style={ "--share:" (format!("{:.3}", *count as f64 / tallest as f64)) } {}
                    span { (label) }
                }
            }
        }
    }
}

fn faults(results: &Results) -> Markup {
    let failing = |rule| {
        let rows = results.rows.iter().filter(|row| row.verdicts.contains(&(rule, Verdict::Fail)));
        Some((rule, rows.count())).filter(|(_, count)| *count > 0)
    };
    let mut faults: Vec<_> = results.rules.iter().copied().filter_map(failing).collect();
    faults.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    html! {

        ol.faults {
            @for (rule, count) in faults.iter().take(MOST_FAULTS) {
                li {
                    span { code { (rule.name()) } " " small { (rule.demand()) } }
                    b { (count) }
                    i style={ "--share:" (format!("{:.3}", *count as f64 / faults[0].1 as f64)) } {}
                }
            }
        }
        p.aside { @if faults.is_empty() { "No rule was failed." } @else { "Students who fail each rule." } }
    }
}

fn student(results: &Results, row: &Row, outcome: &Outcome) -> Markup {
    let state = if row.needs_a_human() { Verdict::Unclear } else { row.verdict };
    let (findings, gist) = (&outcome.marks.findings, row.gist());
    html! {
        details class=(state.name()) {
            summary {
                span.who {
                    bdi { (visible(&row.student.name)) }
                    @if row.student.id != row.student.name { " " small { (visible(&row.student.id)) } }
                    @if row.student.late == Some(true) { " " span.late { "late" } }
                }
                span.gist { @if gist.is_empty() { "Passes every rule" } @else { (gist) } }
                span.score {
                    @if let Some(total) = row.score.total { b { (total) } } @else { b { "?" } }
                    small { " / " (results.rubric.maximum()) }
                }
            }
            div.body {
                p.aside { (visible(&outcome.path)) }
                @for remark in row.remarks() { p { (remark) } }
                @if row.unmarked.is_none() {
                    ul.rules {
                        @for Finding { rule, verdict, .. } in findings {
                            li class=(verdict.name()) title=(rule.demand()) { (sign(*verdict)) " " (rule.name()) }
                        }
                    }
                    (problems(&outcome.marks))
                }
                @if !outcome.marks.advice.is_empty() {
                    h3 { "Advice, which costs nothing" }
                    @for advice in &outcome.marks.advice { p { (advice) } }
                }
                @if outcome.marks.sample.is_some() { h3 { "An ordinary run" } }
                (transcript(outcome.marks.sample.as_deref()))
            }
        }
    }
}

fn transcript(text: Option<&str>) -> Markup {
    html! {
        @match text.map(str::trim_end) {
            Some("") => p.aside { "It printed nothing." },
            Some(text) => pre { (text) },
            None => {}
        }
    }
}

fn sign(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "✓",
        Verdict::Unclear => "?",
        Verdict::Fail => "✗",
    }
}

fn problems(marks: &Marks) -> Markup {
    html! {
        @for (finding, rules) in marks.problems() {
            h3 class=(finding.verdict.name()) {
                @if finding.verdict == Verdict::Fail { "Fails " } @else { "Unclear: " }
                (rules.join(", "))
            }
            p { (finding.message) }
            (transcript(finding.transcript.as_deref()))
            @if let Some(replay) = &finding.replay { p.aside { "To see it again: " code { (replay) } } }
        }
    }
}
