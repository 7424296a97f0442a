//! What the marker found. All text in it is safe for a terminal: invisible characters are spelt out.

use serde::{Deserialize, Serialize};

use crate::rule::Rule;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Unclear,
    Fail,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Unclear => "unclear",
            Self::Fail => "fail",
        }
    }

    pub fn exit_code(self) -> u8 {
        match self {
            Self::Pass => 0,
            Self::Fail => 1,
            Self::Unclear => 3,
        }
    }
}

/// The result of one rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    #[serde(rename = "name")]
    pub rule: Rule,
    pub verdict: Verdict,
    /// One paragraph, in a beginner's words.
    pub message: String,
    /// The shortest run that shows it, or the compiler's message, or the lines of source.
    pub transcript: Option<String>,
    /// A shell command that shows it again, with [`SUBMISSION`] where the program's path goes.
    pub replay: Option<String>,
    /// Further faults of other kinds, against the same rule.
    #[serde(default)]
    pub others: Vec<Finding>,
}

/// Stands for the submission in a replay command, since the marker may see only a scratch copy.
pub const SUBMISSION: &str = "SUBMISSION";

impl Finding {
    pub fn new(rule: Rule, verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            rule,
            verdict,
            message: message.into(),
            transcript: None,
            replay: None,
            others: Vec::new(),
        }
    }

    pub fn pass(rule: Rule) -> Self {
        Self::new(rule, Verdict::Pass, rule.demand())
    }
}

/// The result of one program. Rules that do not apply to it, such as those about C source for a
/// Python program, have no finding.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    pub findings: Vec<Finding>,
    /// Differences that cost nothing.
    pub advice: Vec<String>,
    /// One ordinary run, to see what the program is like.
    pub sample: Option<String>,
    /// How the marker read the program, in sentences.
    #[serde(default)]
    pub understood: Vec<String>,
    /// Rules about something that the program does not have, such as a limit on tries.
    #[serde(default)]
    pub not_applicable: Vec<Rule>,
}

impl Marks {
    pub fn verdict(&self) -> Verdict {
        self.findings.iter().map(|finding| finding.verdict).max().unwrap_or(Verdict::Unclear)
    }

    /// `None` if the rule does not apply.
    pub fn verdict_on(&self, rule: Rule) -> Option<Verdict> {
        self.findings.iter().find(|finding| finding.rule == rule).map(|finding| finding.verdict)
    }

    /// What did not pass, failures first. One cause often leaves several rules unjudged, so each
    /// comes once, with the names of its rules.
    pub fn problems(&self) -> Vec<(&Finding, Vec<&'static str>)> {
        let same_cause = |a: &Finding, b: &Finding| {
            (a.verdict, &a.message, &a.transcript) == (b.verdict, &b.message, &b.transcript)
        };
        let mut problems: Vec<(&Finding, Vec<_>)> = Vec::new();
        for finding in self.findings.iter().filter(|finding| finding.verdict != Verdict::Pass) {
            match problems.iter_mut().find(|(first, _)| same_cause(first, finding)) {
                Some((_, rules)) => rules.push(finding.rule.name()),
                None => problems.push((finding, vec![finding.rule.name()])),
            }
        }
        problems.sort_by_key(|(finding, _)| std::cmp::Reverse(finding.verdict));
        problems
    }

    /// Puts the program's name, already quoted for a shell, into the replay commands.
    pub fn named(mut self, shell_words: &str) -> Self {
        for replay in self.replays().flatten() {
            if let Some(command) = replay.strip_suffix(SUBMISSION) {
                *replay = format!("{command}{shell_words}");
            }
        }
        self
    }

    /// For marks by an assignment that was never saved, and that no command can name.
    pub fn without_replays(mut self) -> Self {
        self.replays().for_each(|replay| *replay = None);
        self
    }

    fn replays(&mut self) -> impl Iterator<Item = &mut Option<String>> {
        self.findings.iter_mut().flat_map(|Finding { replay, others, .. }| {
            [replay].into_iter().chain(others.iter_mut().map(|other| &mut other.replay))
        })
    }
}
