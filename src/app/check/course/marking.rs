//! Marks every student's work, several at once, and saves each result as it comes.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::intake::bundle::Bundle;
use super::intake::program::{self, Program, SCRIPT};
use super::intake::roster::{Files, Student, Work};
use super::saved::{Outcome, Saved, digest};
use crate::app::check::marks::{Finding, Marks, Verdict};
use crate::app::check::rule::Rule;
use crate::app::check::submission::{Marker, Submission};
use crate::app::common::text::{shell_word, visible};
use crate::app::failure::{Failure, INTERRUPTED, Result};

pub struct Marking<'a> {
    pub rules: &'a [Rule],
    pub marker: &'a dyn Marker,
    pub saved: &'a Saved,
    pub with_script: bool,
}

#[derive(Default)]
pub struct Tally {
    /// Results that an earlier run had saved.
    pub unchanged: AtomicUsize,
    /// The first thing that went wrong on our side, such as a missing compiler.
    pub trouble: Mutex<Option<Failure>>,
}

impl Marking<'_> {
    pub fn mark_all(&self, students: &[Student], jobs: Option<usize>) -> Result<Tally> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} marked, {eta} left");
        let length = students.len() as u64;
        let bar = if length > 1 { ProgressBar::new(length) } else { ProgressBar::hidden() };
        let bar =
            bar.with_style(style.map_err(Failure::usage)?).with_finish(ProgressFinish::AndClear);
        bar.tick();
        let tally = Tally::default();
        let mark_and_save = |student| {
            self.saved.save(student, &self.outcome(student, &tally)?)?;
            bar.inc(1);
            Ok(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0)).build();
        // The bridge hands out one student at a time, so nobody queues behind a slow one.
        pool.map_err(Failure::usage)?
            .install(|| students.iter().par_bridge().try_for_each(mark_and_save))
            .map(|()| tally)
    }

    fn unless_interrupted(&self) -> Result {
        if self.marker.is_interrupted() { Err(Failure::silent(INTERRUPTED)) } else { Ok(()) }
    }

    fn outcome(&self, student: &Student, tally: &Tally) -> Result<Outcome> {
        self.unless_interrupted()?;
        let mut outcome = Outcome { path: student.location.clone(), ..Outcome::default() };
        let marked = catch_unwind(AssertUnwindSafe(|| self.mark(student, &mut outcome, tally)))
            .unwrap_or_else(|_| Err(Failure::usage("the marker itself broke down").into()));
        // Ctrl-C reaches the compiler too, and what follows from that is not the student's doing.
        self.unless_interrupted()?;
        let reason = match marked {
            Ok(marks) => return Ok(Outcome { marks, ..outcome }),
            Err(Unmarked::Work(reason)) => reason,
            Err(Unmarked::Marker(failure)) if failure.code == INTERRUPTED => return Err(failure),
            Err(Unmarked::Marker(failure)) => {
                let reason = failure.message.clone().unwrap_or_default();
                tally.trouble.lock().expect("nobody panics with it").get_or_insert(failure);
                reason
            }
        };
        let message = visible(&format!("Not marked: {}.", reason.trim_end_matches('.')));
        let rules =
            self.rules.iter().copied().filter(|&rule| self.with_script || rule != Rule::Script);
        let findings = rules.map(|rule| Finding::new(rule, Verdict::Unclear, &message)).collect();
        let marks = Marks { findings, ..Marks::default() };
        Ok(Outcome { fingerprint: None, unmarked: Some(message), marks, ..outcome })
    }

    fn mark(&self, student: &Student, outcome: &mut Outcome, tally: &Tally) -> Attempt<Marks> {
        let unchanged = |fingerprint: &Option<String>| {
            let earlier = self.saved.earlier(student)?;
            (fingerprint.is_some() && earlier.fingerprint == *fingerprint).then(|| {
                tally.unchanged.fetch_add(1, Relaxed);
                earlier.marks
            })
        };
        match &student.work {
            Work::Unreadable(refusal) => Err(refusal.clone().into()),
            Work::InPlace(submission) => {
                if let Submission::Executable(path) = submission {
                    let bytes = std::fs::read(path).ok();
                    outcome.fingerprint = bytes.map(|bytes| self.fingerprint([&bytes[..]]));
                }
                unchanged(&outcome.fingerprint).map_or_else(|| self.mark_in_place(submission), Ok)
            }
            Work::Files(files) => {
                let (bundle, program) = unpack(files, outcome)?;
                let files = bundle.files.iter();
                let parts = files.flat_map(|(path, content)| [path.as_bytes(), &content.bytes]);
                outcome.fingerprint = Some(self.fingerprint(parts));
                unchanged(&outcome.fingerprint)
                    .map_or_else(|| self.mark_copy(&bundle, &program), Ok)
            }
        }
    }

    fn fingerprint<'a>(&self, work: impl IntoIterator<Item = &'a [u8]>) -> String {
        digest([self.marker.settings(), &digest(work)])
    }

    fn mark_in_place(&self, submission: &Submission) -> Attempt<Marks> {
        let words = match submission {
            Submission::Sources(paths) | Submission::Project { sources: paths, .. } => {
                shell_words(paths)
            }
            Submission::Executable(path) => shell_words(&[path]),
            Submission::Command(words) => format!("-- {}", shell_words(words)),
        };
        let mut marks = self.marker.mark(submission)?.found;
        marks.findings.extend(self.script(None)?);
        Ok(marks.named(&words))
    }

    fn mark_copy(&self, bundle: &Bundle, program: &Program) -> Attempt<Marks> {
        let scratch = crate::app::check::sandbox::scratch();
        let scratch =
            scratch.map_err(|error| Failure::usage(format!("no scratch folder: {error}")))?;
        bundle.write(scratch.path())?;
        let mark = |sources: &[String]| {
            let paths = sources.iter().map(|source| scratch.path().join(source)).collect();
            let marks = self
                .marker
                .mark(&Submission::Project { root: scratch.path().into(), sources: paths });
            marks.map(|marks| marks.found.named(&shell_words(sources)))
        };
        let builds = |marks: &Marks| marks.verdict_on(Rule::Builds) != Some(Verdict::Fail);
        let mut marks = mark(&program.sources)?;
        // The other sources may be drafts that the program never needed.
        if !builds(&marks) && program.sources.len() > 1 {
            marks = Some(mark(&program.sources[..1])?).filter(builds).unwrap_or(marks);
        }
        let script = program.script.as_ref().map(|script| scratch.path().join(script));
        let mut script = self.script(script.as_deref())?;
        // A human would see no more than we did, so this must not leave the total open.
        if !builds(&marks) || marks.verdict_on(Rule::Runs) == Some(Verdict::Fail) {
            for finding in script.iter_mut().filter(|it| it.verdict == Verdict::Unclear) {
                finding.verdict = Verdict::Fail;
                finding.message += " It cannot work until the program does.";
            }
        }
        marks.findings.extend(script);
        Ok(marks)
    }

    fn script(&self, script: Option<&Path>) -> Result<Option<Finding>> {
        let missing = format!("No {SCRIPT} was handed in.");
        match script {
            _ if !self.with_script => Ok(None),
            Some(script) => self.marker.mark_script(script).map(|it| Some(it.found)),
            None => Ok(Some(Finding::new(Rule::Script, Verdict::Fail, missing))),
        }
    }
}

fn unpack(files: &Files, outcome: &mut Outcome) -> Attempt<(Bundle, Program)> {
    const MOST_NOTES: usize = 10;
    let mut bundle = Bundle::unpack(files)?;
    let program = program::find(&mut bundle);
    outcome.notes = bundle.notes.iter().take(MOST_NOTES).map(|note| visible(note)).collect();
    let program = program?;
    outcome.path.clone_from(&bundle.files[&program.sources[0]].location);
    Ok((bundle, program))
}

pub fn shell_words(words: &[impl AsRef<Path>]) -> String {
    let quoted = |word: &Path| shell_word(&word.to_string_lossy()).into_owned();
    Vec::from_iter(words.iter().map(|word| quoted(word.as_ref()))).join(" ")
}

/// Why a student has no marks.
enum Unmarked {
    Work(String),
    Marker(Failure),
}

type Attempt<T> = std::result::Result<T, Unmarked>;

impl From<String> for Unmarked {
    fn from(refusal: String) -> Self {
        Self::Work(refusal)
    }
}

impl From<Failure> for Unmarked {
    fn from(failure: Failure) -> Self {
        Self::Marker(failure)
    }
}
