//! Collects what the judges see. A rule on which none of them speaks is unclear, never passed.

use std::collections::BTreeMap;

use super::transcript::{End, Transcript};
use crate::app::check::marks::{Finding, Marks, SUBMISSION, Verdict};
use crate::app::check::rule::Rule;
use crate::app::common::text::typed;
use crate::app::common::wording::{Game, Line};

pub struct Sheet {
    game: Game,
    /// The worst finding on each rule, with the length of its evidence.
    findings: BTreeMap<Rule, (Finding, usize)>,
    advice: BTreeMap<usize, String>,
    sample: Option<String>,
    /// Why rules were left unjudged, and the run that shows it.
    obstacle: Option<(String, Option<Transcript>)>,
}

impl Sheet {
    pub fn new(game: Game) -> Self {
        Self {
            game,
            findings: BTreeMap::new(),
            advice: BTreeMap::new(),
            sample: None,
            obstacle: None,
        }
    }

    pub fn pass(&mut self, rule: Rule) {
        self.record(Finding::pass(rule), 0);
    }

    pub fn fail(&mut self, rule: Rule, message: impl Into<String>, run: &Transcript) {
        self.record(self.shown(Finding::new(rule, Verdict::Fail, message), run), run.answers.len());
    }

    pub fn unclear(&mut self, rule: Rule, message: impl Into<String>, run: &Transcript) {
        self.record(
            self.shown(Finding::new(rule, Verdict::Unclear, message), run),
            run.answers.len(),
        );
    }

    /// Keeps the worse verdict, and of two alike the one with the shorter evidence.
    pub fn record(&mut self, finding: Finding, length: usize) {
        let is_news = |(old, old_length): &(Finding, usize)| {
            (finding.verdict, *old_length) > (old.verdict, length)
        };
        if self.findings.get(&finding.rule).is_none_or(is_news) {
            self.findings.insert(finding.rule, (finding, length));
        }
    }

    pub fn has_failed(&self, rule: Rule) -> bool {
        self.findings.get(&rule).is_some_and(|(finding, _)| finding.verdict == Verdict::Fail)
    }

    /// Only the first advice on a line is kept.
    pub fn advise(&mut self, line: Line, advice: String) {
        self.advice.entry(line as usize).or_insert(advice);
    }

    /// Says why whatever is not judged by the end could not be. The first reason is kept.
    pub fn give_up(&mut self, reason: impl Into<String>, run: Option<&Transcript>) {
        self.obstacle.get_or_insert_with(|| (reason.into(), run.cloned()));
    }

    /// Judges the rule `runs`, and says whether all of these runs can be read.
    pub fn admit<'a>(&mut self, runs: impl IntoIterator<Item = &'a Transcript>) -> bool {
        let mut sound = true;
        for run in runs {
            sound &= run.is_sound();
            match &run.end {
                End::Trouble(message) => {
                    self.fail(Rule::Runs, message, run);
                    self.give_up(
                        "Not judged, because the program misbehaved. Mend the rule runs first.",
                        None,
                    );
                }
                End::Exited(code @ 1..) if run.answers.is_empty() => {
                    self.fail(
                        Rule::Runs,
                        format!(
                            "Your program ended with the error code {code} before it read anything."
                        ),
                        run,
                    );
                    self.give_up("Not judged, because the program did not start its game.", None);
                    sound = false;
                }
                End::Abandoned => self.give_up(
                    "The program took too long to answer. The machine may be too busy.",
                    Some(run),
                ),
                _ => self.pass(Rule::Runs),
            }
        }
        sound
    }

    pub fn keep_as_sample(&mut self, run: &Transcript) {
        self.sample.get_or_insert_with(|| run.shown());
    }

    fn shown(&self, finding: Finding, run: &Transcript) -> Finding {
        let input =
            if run.answers.is_empty() { String::new() } else { typed(&run.answers) + " | " };
        let replay = format!(
            "{input}doorprize check {} --replay {} {SUBMISSION}",
            self.game.name(),
            run.draw
        );
        Finding { transcript: Some(run.shown()), replay: Some(replay), ..finding }
    }

    pub fn finish(mut self) -> Marks {
        let (reason, run) = self
            .obstacle
            .take()
            .unwrap_or(("Too few games could be read to judge this.".into(), None));
        for rule in Rule::of(self.game).filter(|rule| rule.is_about_play()) {
            match &run {
                _ if self.findings.contains_key(&rule) => {}
                Some(run) => self.unclear(rule, &reason, run),
                None => self.record(Finding::new(rule, Verdict::Unclear, &reason), 0),
            }
        }
        Marks {
            findings: self.findings.into_values().map(|(finding, _)| finding).collect(),
            advice: self.advice.into_values().collect(),
            sample: self.sample,
        }
    }
}
