//! Reports for spreadsheets: one header, and rows that each stand alone.

use super::{GuessOdds, GuessRun, MontyOdds, MontyRun, Report, Run};
use crate::app::common::phrases::{guess_rule, host_rule};

/// A row's cells, each with the name of its column.
type Row = Vec<(&'static str, String)>;

pub fn render(report: &Report) -> String {
    let (rows, rule) = match report {
        Report::MontyOdds(report) => (monty_odds(report), host_rule(report.question.rules())),
        Report::GuessOdds(report) => (guess_odds(report), guess_rule(report.strategy, report.max)),
        Report::MontyRun(report) => (monty_run(report), host_rule(report.question.rules())),
        Report::GuessRun(report) => (guess_run(report), guess_rule(report.strategy, report.max)),
    };
    let write = || -> csv::Result<_> {
        let mut out = csv::Writer::from_writer(Vec::new());
        for (at, row) in rows.iter().enumerate() {
            if at == 0 {
                out.write_record(row.iter().map(|(name, _)| *name).chain(["host_rule"]))?;
            }
            out.write_record(row.iter().map(|(_, cell)| cell).chain([&rule]))?;
        }
        out.flush()?;
        Ok(String::from_utf8_lossy(out.get_ref()).into_owned())
    };
    write().expect("all rows have the same columns")
}

macro_rules! row {
    ($($name:ident: $value:expr),* $(,)?) => { vec![$((stringify!($name), $value.to_string())),*] };
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn monty_odds(MontyOdds { odds, explanation, .. }: &MontyOdds) -> Vec<Row> {
    let answer = row! {
        offered: odds.offered,
        stay: odds.stay,
        switch: odds.switch,
        offered_percent: odds.offered.percent(4),
        stay_percent: odds.stay.percent(4),
        switch_percent: odds.switch.percent(4),
    };
    let Some(explanation) = explanation else {
        return vec![answer];
    };
    let rows = explanation.rows.iter().map(|row| {
        let working = row! {
            case: explanation.case,
            car_behind: row.label,
            doors: row.doors,
            prior: row.prior,
            likelihood: row.likelihood,
            product: row.product,
            posterior: row.posterior,
            frequencies: explanation.frequencies.join(" "),
        };
        [answer.clone(), working].concat()
    });
    rows.collect()
}

fn guess_odds(GuessOdds { odds, explanation, .. }: &GuessOdds) -> Vec<Row> {
    let mut answer =
        row! { worst: odds.worst, mean: odds.mean, mean_decimal: odds.mean.decimal(4) };
    answer.extend(explanation.clone().map(|text| ("explanation", text)));
    let rows = odds.distribution.iter().map(|group| {
        [
            row! { tries: group.tries.start(), up_to: group.tries.end(), secrets: group.secrets },
            answer.clone(),
        ]
        .concat()
    });
    rows.collect()
}

fn run(run: &Run) -> Row {
    row! { seed: run.seed, games: run.games, partial: u8::from(run.is_partial()), games_per_second: run.games_a_second() }
}

fn monty_run(report: &MontyRun) -> Vec<Row> {
    let rows = report.sides(&report.counts).map(|side| {
        let result = row! {
            choice: side.name,
            offered: report.counts.offered,
            wins: side.wins,
            rate: or_empty(side.rate.map(|rate| rate.value)),
            low: or_empty(side.rate.map(|rate| rate.low)),
            high: or_empty(side.rate.map(|rate| rate.high)),
            exact: side.exact,
        };
        [result, run(&report.run)].concat()
    });
    rows.into()
}

fn guess_run(report: &GuessRun) -> Vec<Row> {
    let mean = or_empty(report.mean().map(|mean| mean.value));
    let rows = report.bars(u64::MAX).into_iter().map(|bar| {
        let result = row! {
            tries: bar.tries.start(),
            count: bar.games,
            rate: bar.share.value,
            low: bar.share.low,
            high: bar.share.high,
            exact: or_empty(bar.exact),
            mean: mean,
        };
        [result, run(&report.run)].concat()
    });
    rows.collect()
}
