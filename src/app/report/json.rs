//! Reports for programs. Fractions are strings, and what is not known is `null`.

use serde_json::{Value, json};

use super::{GuessOdds, GuessRun, MontyOdds, MontyRun, Report, Run};
use crate::Fraction;
use crate::app::common::explain::Explanation;
use crate::app::common::phrases::{guess_rule, host_name, host_rule, strategy_name};
use crate::guess::Strategy;
use crate::monty::{Door, Host, Question};

pub fn render(report: &Report) -> String {
    let parts = match report {
        Report::MontyOdds(report) => vec![monty_odds(report), monty_variant(&report.question)],
        Report::GuessOdds(report) => {
            vec![guess_odds(report), guess_variant(report.strategy, report.max)]
        }
        Report::MontyRun(report) => {
            vec![run(&report.run), monty_run(report), monty_variant(&report.question)]
        }
        Report::GuessRun(report) => {
            vec![run(&report.run), guess_run(report), guess_variant(report.strategy, report.max)]
        }
    };
    let fields = parts.iter().filter_map(Value::as_object).flatten();
    format!("{:#}\n", Value::from_iter(fields.map(|(key, value)| (key, value.clone()))))
}

fn monty_variant(question: &Question) -> Value {
    let rules = question.rules();
    let priors = (0..rules.doors()).map(|index| rules.prior(Door::from_index(index)).to_string());
    json!({
        "doors": rules.doors(),
        "cars": rules.cars(),
        "opens": rules.opens(),
        "priors": (!rules.is_uniform()).then(|| Vec::from_iter(priors)),
        "pick": question.pick().map(Door::number),
        "opened": question.opened().map(|doors| Vec::from_iter(doors.iter().map(Door::number))),
        "host": host_name(rules.host()),
        "bias": if let Host::Biased(bias) = rules.host() { Some(bias.to_string()) } else { None },
        "host_rule": host_rule(rules),
    })
}

fn guess_variant(strategy: Strategy, max: u64) -> Value {
    json!({ "max": max, "strategy": strategy_name(strategy), "host_rule": guess_rule(strategy, max) })
}

fn monty_odds(MontyOdds { odds, explanation, .. }: &MontyOdds) -> Value {
    json!({
        "offered": odds.offered.to_string(),
        "stay": odds.stay.to_string(),
        "switch": odds.switch.to_string(),
        "percent": { "offered": odds.offered.percent(4), "stay": odds.stay.percent(4), "switch": odds.switch.percent(4) },
        "explanation": explanation.as_ref().map(reasoning),
    })
}

fn reasoning(explanation: &Explanation) -> Value {
    let rows = explanation.rows.iter().map(|row| {
        json!({
            "label": row.label,
            "doors": row.doors,
            "prior": row.prior.to_string(),
            "likelihood": row.likelihood.to_string(),
            "product": row.product.to_string(),
            "posterior": row.posterior.to_string(),
        })
    });
    json!({
        "case": explanation.case,
        "table": Vec::from_iter(rows),
        "conclusion": explanation.conclusion,
        "frequencies": explanation.frequencies,
        "overall": explanation.overall,
    })
}

fn guess_odds(GuessOdds { odds, explanation, .. }: &GuessOdds) -> Value {
    let groups = odds.distribution.iter().map(|group| {
        json!({ "tries": group.tries.start(), "up_to": group.tries.end(), "secrets": group.secrets.to_string() })
    });
    json!({
        "worst": odds.worst,
        "mean": odds.mean.to_string(),
        "mean_decimal": odds.mean.decimal(4),
        "distribution": Vec::from_iter(groups),
        "explanation": explanation,
    })
}

fn run(run: &Run) -> Value {
    json!({
        "seed": run.seed,
        "games": run.games,
        "requested": run.requested,
        "partial": run.is_partial(),
        "seconds": run.time.as_secs_f64(),
        "games_per_second": run.games_a_second(),
        "threads": run.threads,
        "kernel": run.kernel,
    })
}

fn monty_run(report: &MontyRun) -> Value {
    let [stay, switch] = report.sides(&report.counts).map(|side| {
        json!({
            "wins": side.wins,
            "rate": side.rate.map(|rate| rate.value),
            "low": side.rate.map(|rate| rate.low),
            "high": side.rate.map(|rate| rate.high),
            "exact": side.exact.to_string(),
        })
    });
    json!({ "offered": report.counts.offered, "offered_exact": report.odds.offered.to_string(), "stay": stay, "switch": switch })
}

fn guess_run(report: &GuessRun) -> Value {
    let (mean, odds) = (report.mean(), report.odds.as_ref());
    let bars = report.bars(u64::MAX).into_iter().map(|bar| {
        json!({
            "tries": bar.tries.start(),
            "games": bar.games,
            "rate": bar.share.value,
            "low": bar.share.low,
            "high": bar.share.high,
            "exact": bar.exact.as_ref().map(Fraction::to_string),
        })
    });
    json!({
        "worst": { "value": report.worst(), "exact": odds.map(|odds| odds.worst) },
        "mean": {
            "value": mean.map(|mean| mean.value),
            "low": mean.map(|mean| mean.low),
            "high": mean.map(|mean| mean.high),
            "exact": odds.map(|odds| odds.mean.to_string()),
        },
        "histogram": Vec::from_iter(bars),
    })
}
