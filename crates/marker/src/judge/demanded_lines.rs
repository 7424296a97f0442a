//! The rule `lines`: the assignment's lines are said. A `{}` in a line stands for anything.

use doorprize_marks::rule::Rule;
use doorprize_runner::printed::plain;
use doorprize_runner::transcript::{Transcript, shown_line};
use regex::Regex;

use super::Findings;
use crate::assignment::Assignment;
use crate::thresholds::LEAST_LIKENESS;

pub fn judge(assignment: &Assignment, runs: &[&Transcript], findings: &mut Findings) {
    let Some(first) = runs.first() else { return };
    let replies = runs.iter().flat_map(|run| {
        run.replies.iter().enumerate().map(move |(step, it)| (*run, step, plain(it)))
    });
    let replies = Vec::from_iter(replies);
    for line in &assignment.demands.lines {
        let pattern = pattern(line, assignment.exact);
        if replies.iter().any(|(.., reply)| pattern.is_match(reply)) {
            continue;
        }
        let likeness = |said: &str| {
            strsim::normalized_levenshtein(&said.trim().to_lowercase(), &line.to_lowercase())
        };
        let said = replies.iter().flat_map(|(run, step, reply)| {
            reply.lines().map(move |it| (likeness(it), it, run, *step))
        });
        let demand = format!("The assignment asks for the line \"{}\"", shown_line(line));
        match said
            .rev()
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|nearest| nearest.0 >= LEAST_LIKENESS)
        {
            Some((_, nearest, run, step)) => {
                let message = format!("{demand}, but you said \"{}\".", shown_line(nearest.trim()));
                findings.fail(Rule::Lines, message, &run.cut(step));
            }
            None => findings.fail(Rule::Lines, format!("{demand}, and no run printed it."), first),
        }
    }
    findings.pass(Rule::Lines);
}

/// Unless the very bytes are demanded, spaces, punctuation and letter case are free. A line begins and
/// ends with whole words either way, so "1 try" is not found in "21 trys".
fn pattern(line: &str, is_exact: bool) -> Regex {
    const GAP: &str = r"[\s\pP\pS]*";
    let piece = |text: &str| match is_exact {
        true => regex::escape(text),
        false => {
            let letters = Vec::from_iter(text.chars().filter(|c| c.is_alphanumeric()));
            let joined = |(at, c): (usize, &char)| {
                let is_within_a_number =
                    at > 0 && c.is_ascii_digit() && letters[at - 1].is_ascii_digit();
                let has_its_gap =
                    is_within_a_number && text.contains(&String::from_iter(&letters[at - 1..=at]));
                format!("{}{c}", if at == 0 || has_its_gap { "" } else { GAP })
            };
            letters.iter().enumerate().map(joined).collect()
        }
    };
    let pieces = Vec::from_iter(line.split(['{', '}']).step_by(2));
    let bounded = |(at, text): (usize, &&str)| {
        // Chinese has no spaces, and so no words that could be cut.
        let is_of_a_word = |c: char| c.is_alphanumeric() && c < '\u{2190}';
        let edge = |letter: Option<char>, touches_a_hole: bool| {
            if letter.is_some_and(is_of_a_word) && !touches_a_hole { r"\b" } else { "" }
        };
        let kept = if is_exact { text } else { text.trim_matches(|c: char| !c.is_alphanumeric()) };
        let start = edge(kept.chars().next(), at > 0 && text.starts_with(is_of_a_word));
        let end = edge(kept.chars().last(), at + 1 < pieces.len() && text.ends_with(is_of_a_word));
        format!("{start}{}{end}", piece(text))
    };
    let flags = if is_exact { "" } else { "(?is)" };
    let whole = Vec::from_iter(pieces.iter().enumerate().map(bounded)).join(".*?");
    regex::RegexBuilder::new(&format!("{flags}{whole}"))
        .size_limit(usize::MAX)
        .build()
        .expect("each piece is escaped")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_match_whole_words() {
        let is_said = |line, said| pattern(line, false).is_match(said);
        assert!(is_said("Found in 1 try.", "Yes!\nfound  in 1 try"));
        assert!(is_said("You took {} tries", "youtook 12 tries!"));
        assert!(is_said("{n} tr{ending}", "3 tries"));
        assert!(!is_said("Found in 1 try.", "Found in 1 trys."));
        assert!(!is_said("1 try", "21 try"));
    }

    #[test]
    fn exact_lines_keep_their_case_and_punctuation() {
        let is_said = |said| pattern("Found in {} tries.", true).is_match(said);
        assert!(is_said("Found in 3 tries.\n"));
        assert!(!is_said("found in 3 tries.") && !is_said("Found in 3 tries!"));
    }
}
