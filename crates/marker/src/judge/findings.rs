//! Collects what the judges find. A rule on which none of them speaks is unclear, never passed.

use std::collections::{BTreeMap, BTreeSet};

use doorprize_marks::rule::Rule;
use doorprize_marks::{Finding, Marks, SUBMISSION, Verdict};
use doorprize_runner::printed::pattern;
use doorprize_runner::transcript::{End, Transcript};
use doorprize_text::escape::{shell_word, typed, visible};

use crate::assignment::Assignment;
use crate::template::Template;
use crate::thresholds::MOST_FAULTS_A_RULE;

pub struct Findings {
    /// How a replay command names the assignment.
    command: String,
    /// The flags with which a replay command gives the program its arguments.
    arguments: String,
    rules: Vec<Rule>,
    /// These rest on no other rule, even if they have the name of one that does.
    of_sample_runs: Vec<Rule>,
    /// The distinct findings on each rule, each with the length of its evidence.
    found: BTreeMap<Rule, Vec<(Finding, usize)>>,
    not_applicable: BTreeSet<Rule>,
    advice: BTreeMap<usize, String>,
    understood: Vec<String>,
    sample: Option<String>,
    /// Why rules were left unjudged, and the run that shows it.
    obstacle: Option<(String, Option<Transcript>)>,
    /// Why no run can fail the program any more.
    doubt: Option<&'static str>,
}

/// What two messages share if they tell of the same fault with other numbers or answers.
fn kind(finding: &Finding) -> (Verdict, Template) {
    let unquoted = pattern!(r#"^(The answer )?"[^"]*"( must count just as "[^"]*")?"#)
        .replace(&finding.message, "");
    (finding.verdict, Template::of(&unquoted))
}

fn not_judged(failed: Rule) -> String {
    format!("Not judged, because the rule {} fails. Correct that first.", failed.name())
}

impl Findings {
    pub fn new(assignment: &Assignment) -> Self {
        Self {
            command: assignment.command.clone(),
            arguments: String::new(),
            rules: assignment.rules.clone(),
            of_sample_runs: assignment.sample_runs.rules(),
            found: BTreeMap::new(),
            not_applicable: BTreeSet::new(),
            advice: BTreeMap::new(),
            understood: Vec::new(),
            sample: None,
            obstacle: None,
            doubt: None,
        }
    }

    /// The runs of the next findings were started with these command-line arguments.
    pub fn set_arguments(&mut self, arguments: &[String]) {
        self.arguments = arguments.iter().map(|it| format!(" --arg={}", shell_word(it))).collect();
    }

    pub fn pass(&mut self, rule: Rule) {
        self.record(Finding::pass(rule), 0);
    }

    /// A failure needs proof, and a run that the marker may have spoilt is none.
    pub fn fail(&mut self, rule: Rule, message: impl Into<String>, run: &Transcript) {
        match run.doubt.or(self.doubt) {
            Some(doubt) => self.unclear(
                rule,
                format!("{} But this may not be your fault. {doubt}", message.into()),
                run,
            ),
            None => {
                self.record(self.shown(Finding::new(rule, Verdict::Fail, message), run), run.step())
            }
        }
    }

    /// From now on, what would fail is unclear.
    pub fn doubt_the_rest(&mut self, doubt: &'static str) {
        self.doubt = Some(doubt);
    }

    pub fn unclear(&mut self, rule: Rule, message: impl Into<String>, run: &Transcript) {
        self.record(self.shown(Finding::new(rule, Verdict::Unclear, message), run), run.step());
    }

    /// The program was seen to lack what the rule is about. That holds only if nothing else is found.
    pub fn lacks(&mut self, rule: Rule) {
        self.not_applicable.insert(rule);
    }

    /// Of two findings of one kind, the one with the shorter evidence is kept.
    pub fn record(&mut self, finding: Finding, length: usize) {
        let known = self.found.entry(finding.rule).or_default();
        if finding.verdict == Verdict::Pass && !known.is_empty() {
            return;
        }
        match known.iter_mut().find(|(other, _)| kind(other) == kind(&finding)) {
            Some(same) if same.1 > length => *same = (finding, length),
            Some(_) => {}
            None => known.push((finding, length)),
        }
    }

    pub fn has_failed(&self, rule: Rule) -> bool {
        self.found
            .get(&rule)
            .into_iter()
            .flatten()
            .any(|(finding, _)| finding.verdict == Verdict::Fail)
    }

    /// Only the first advice on a topic is kept.
    pub fn advise(&mut self, topic: usize, advice: String) {
        self.advice.entry(topic).or_insert(advice);
    }

    /// Adds a sentence on how the program was read.
    pub fn understand(&mut self, sentence: impl AsRef<str>) {
        self.understood.push(visible(sentence.as_ref()));
    }

    /// Says why whatever is not judged by the end could not be. The first reason is kept.
    pub fn give_up(&mut self, reason: impl Into<String>, run: Option<&Transcript>) {
        self.obstacle.get_or_insert_with(|| (reason.into(), run.cloned()));
    }

    /// Whatever is not judged by the end could not be, because of this rule's fault.
    pub fn give_up_after(&mut self, failed: Rule) {
        self.give_up(not_judged(failed), None);
    }

    /// Half an experiment proves nothing, so only what one run shows is kept.
    pub fn cut_short(&mut self, reason: &str) {
        self.found.retain(|rule, _| !rule.is_about_play() || *rule == Rule::Runs);
        (self.obstacle, self.not_applicable) = (Some((reason.into(), None)), BTreeSet::new());
    }

    /// Judges the rule `runs` on runs whose answers were valid. Returns whether any can be read.
    pub fn admit<'a>(&mut self, runs: impl IntoIterator<Item = &'a Transcript>) -> bool {
        let mut is_readable = false;
        for run in runs {
            match &run.end {
                End::Trouble(message) => {
                    self.fail(Rule::Runs, message, run);
                    match run.doubt {
                        Some(doubt) => self.give_up(format!("Not judged. {doubt}"), None),
                        None => self.give_up_after(Rule::Runs),
                    }
                }
                End::Exited(_) if run.answers.is_empty() => self.never_plays(run),
                End::Abandoned => {}
                _ => {
                    self.pass(Rule::Runs);
                    is_readable = true;
                }
            }
        }
        is_readable
    }

    pub fn never_plays(&mut self, run: &Transcript) {
        let how = match run.end {
            End::Exited(code @ 1..) => format!(" with the error code {code}"),
            _ => String::new(),
        };
        self.fail(
            Rule::Runs,
            format!("Your program ended{how} before it read anything, so nobody can play it."),
            run,
        );
        self.give_up("Not judged, because the program did not start its game.", None);
    }

    pub fn keep_as_sample(&mut self, run: &Transcript) {
        self.sample.get_or_insert_with(|| run.shown());
    }

    fn shown(&self, finding: Finding, run: &Transcript) -> Finding {
        let input =
            if run.answers.is_empty() { String::new() } else { typed(&run.answers) + " | " };
        let replay = format!(
            "{input}doorprize check {} --replay {}{} {SUBMISSION}",
            self.command, run.draw, self.arguments
        );
        Finding { transcript: Some(run.shown()), replay: Some(replay), ..finding }
    }

    /// The failed rule that this one rests on, or the one that that rests on in turn.
    fn root_cause(&self, rule: Rule) -> Option<Rule> {
        // What nobody demanded is no fault, though the judges speak of it.
        let counts = |needed: &Rule| self.rules.contains(needed) || !needed.comes_with_a_demand();
        let cause =
            rule.needs().iter().copied().filter(counts).find(|&needed| self.has_failed(needed))?;
        self.root_cause(cause).or(Some(cause))
    }

    /// One fault costs once. What was seen to be right stands, but a rule is not failed while one
    /// that it needs does.
    fn set_aside_what_follows_from_a_fault(&mut self) {
        let is_settled = |rule: &Rule| match self.found.get(rule) {
            Some(all) => all.iter().all(|(finding, _)| finding.verdict == Verdict::Pass),
            None => self.not_applicable.contains(rule),
        };
        let open = self
            .rules
            .iter()
            .filter(|rule| !is_settled(rule) && !self.of_sample_runs.contains(rule));
        for (rule, cause) in
            Vec::from_iter(open.filter_map(|&rule| Some((rule, self.root_cause(rule)?))))
        {
            let set_aside = Finding::new(rule, Verdict::Unclear, not_judged(cause));
            self.found.insert(rule, vec![(set_aside, 0)]);
        }
    }

    pub fn finish(mut self) -> Marks {
        self.set_aside_what_follows_from_a_fault();
        let too_few = ("Too few games could be read to judge this.".into(), None);
        let (reason, run) = self.obstacle.take().unwrap_or(too_few);
        let (mut findings, mut not_applicable) = (Vec::new(), Vec::new());
        for rule in self.rules.clone() {
            if !self.found.contains_key(&rule) && rule.is_about_play() {
                match &run {
                    _ if self.not_applicable.contains(&rule) => not_applicable.push(rule),
                    Some(run) => self.unclear(rule, &reason, run),
                    None => self.record(Finding::new(rule, Verdict::Unclear, &reason), 0),
                }
            }
            let mut all = self.found.remove(&rule).unwrap_or_default();
            all.sort_by_key(|(finding, length)| (std::cmp::Reverse(finding.verdict), *length));
            let mut all = all.into_iter().map(|(finding, _)| finding).take(MOST_FAULTS_A_RULE);
            let Some(first) = all.next() else { continue };
            let others = all.filter(|other| other.verdict == first.verdict).collect();
            findings.push(Finding { others, ..first });
        }
        let advice = self.advice.into_values().collect();
        Marks { findings, not_applicable, advice, understood: self.understood, sample: self.sample }
    }
}
