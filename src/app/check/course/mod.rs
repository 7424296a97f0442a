//! Marks whatever the command line names.

use super::marker::Marker;
use super::{Args, Format, report};
use crate::app::common::text::shell_word;
use crate::app::common::wording::Game;
use crate::app::failure::{Failure, Result, print};

pub fn run(args: &Args, marker: &Marker) -> Result {
    let words = args
        .paths
        .iter()
        .map(|path| path.as_os_str())
        .chain(args.command.iter().map(|word| word.as_os_str()));
    let name = Vec::from_iter(words.map(|word| shell_word(&word.to_string_lossy()).into_owned()))
        .join(" ");
    let dashes = if args.paths.is_empty() { "-- " } else { "" };
    let marks = marker.mark(&args.only_submission()?)?.named(&format!("{dashes}{name}"));
    match args.format {
        Format::Json => print(format!(
            "{:#}\n",
            serde_json::json!({ "programs": [report::json(&name, &marks)] })
        ))?,
        _ => print(report::text(&name, &marks))?,
    }
    Err(Failure::silent(marks.verdict().exit_code()))
}

pub fn default_rubric(_: Game) -> String {
    String::new()
}
