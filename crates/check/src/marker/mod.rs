//! Marks one program on this machine: builds it, runs it, and has it observed and judged.

mod building;
mod compilers;
mod disk;
mod model;
mod play;
mod proof;
mod recording;
mod replay;
mod sample_runs;
mod script;
mod unset;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, LazyLock};

use doorprize_course::Flags;
use doorprize_marker::assignment::Assignment;
use doorprize_marker::evidence::Evidence;
use doorprize_marker::judge::{Findings, source};
use doorprize_marks::rule::Rule;
use doorprize_marks::{Finding, Marks, Verdict};
use doorprize_runner::language::Language;
use doorprize_runner::launch::Launch;
use doorprize_runner::run::linux::{Machine, Program};
use doorprize_runner::run::{Remembered, Runner};
use doorprize_runner::submission::Submission;
use doorprize_runner::transcript::Transcript;
use doorprize_sandbox::{self as sandbox, Sandbox};
use doorprize_text::failure::{Failure, INTERRUPTED, Result, note};
use sha2::{Digest, Sha256};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use self::building::Prepared;
use self::compilers::{SharedFolders, shortage_in};
use self::disk::{scratch, with_room};
use self::proof::{Toolchains, Trust};

const TOO_SLOW: &str =
    "The program is too slow to be played often enough in three minutes of processor time.";
const HANGS_TOO_OFTEN: &str =
    "Not judged, because the program hangs so often. Mend the rule runs first.";
/// Every message about a missing package or tool has these words.
const MISSING_HERE: &str = "this machine does not have";

/// A digest of doorprize itself, so that results which another build saved are not used again.
static THIS_PROGRAM: LazyLock<String> = LazyLock::new(|| {
    let mut digest = Sha256::new();
    File::open("/proc/self/exe")
        .and_then(|mut program| io::copy(&mut program, &mut digest))
        .map_or_else(|_| env!("CARGO_PKG_VERSION").into(), |_| format!("{:x}", digest.finalize()))
});

/// One can be shared by many threads, each marking a submission.
pub struct Marker {
    assignment: Assignment,
    settings: String,
    machine: Machine,
    /// What the command line names. Beside a loose source, it is somebody else's.
    named: Vec<PathBuf>,
    toolchains: Toolchains,
    shared: SharedFolders,
}

/// What came of playing one program.
struct Observation {
    evidence: Evidence,
    runs: Vec<Transcript>,
    /// Why the experiments were stopped before their end.
    cut_short: Option<&'static str>,
    /// The proof of a hang for which they were stopped. They may not have come to look at it.
    recurring_hang: Option<Transcript>,
    /// What the program needed and this machine lacks, as a sentence.
    unmet_need: Option<&'static str>,
}

impl Marker {
    /// From here on, Ctrl-C and SIGTERM make all marking return a failure with code 130.
    pub fn new(assignment: Assignment, mode: sandbox::Mode, private: &[PathBuf]) -> Result<Self> {
        let interrupted = Arc::default();
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            signal_hook::flag::register(signal, Arc::clone(&interrupted))
                .map_err(|error| Failure::usage(format!("cannot set up the marker: {error}")))?;
        }
        Ok(Self {
            settings: format!("{mode:?} {}", assignment.fingerprint()),
            machine: Machine::new(Sandbox::new(mode, private)?, interrupted)?,
            named: private.iter().filter_map(|path| path.canonicalize().ok()).collect(),
            toolchains: Toolchains::default(),
            shared: SharedFolders::default(),
            assignment,
        })
    }

    /// Hands over the one program that the flags name, after any warning about the sandbox.
    pub fn with_one_program(
        &self,
        flags: &Flags,
        play: impl FnOnce(&Submission, &str) -> Result,
    ) -> Result {
        self.machine.sandbox.missing().iter().for_each(note);
        doorprize_course::with_only_submission(flags, play)
    }

    /// Builds a submission, with tools that have proved themselves. The inner error is the submission's.
    fn prepare(
        &self,
        submission: &Submission,
    ) -> Result<std::result::Result<Prepared, &'static str>> {
        if let Submission::Sources(sources) | Submission::Project { sources, .. } = submission
            && let Some(language) = Language::of_program(sources)
        {
            self.prove(language, Trust::EarlierProof)?;
        }
        self.build(submission)
    }

    fn observe(&self, launch: &Launch, assignment: &Assignment) -> Result<Observation> {
        let program = Program::new(&self.machine, launch.clone());
        let observe = || {
            let remembered = Remembered::new(&program);
            (Evidence::observe(&remembered, assignment), remembered.into_runs())
        };
        let (mut evidence, mut runs) = observe();
        // A host may keep a generator from one run to the next.
        let suspects_the_host =
            program.is_hosted() && evidence.is_uncontrolled() && !program.is_spent();
        let why_cut_short = || match program.recurring_hang().is_some() {
            true => Some(HANGS_TOO_OFTEN),
            false => program.is_spent().then_some(TOO_SLOW),
        };
        let mut cut_short = why_cut_short();
        if !program.hosting_was_faithful() || suspects_the_host {
            program.forget_its_hangs();
            (evidence, runs) = observe();
            cut_short = why_cut_short();
        }
        self.unless_interrupted(())?;
        program.failure()?;
        let mut endings = runs.iter().filter(|run| !run.is_waiting()).map(Transcript::last);
        if let Some(shortage) = endings.find_map(shortage_in) {
            return Err(shortage);
        }
        Ok(Observation {
            evidence,
            runs,
            cut_short,
            recurring_hang: program.recurring_hang(),
            unmet_need: program.unmet_need(),
        })
    }

    fn judge(
        &self,
        prepared: &Prepared,
        assignment: &Assignment,
    ) -> Result<(Marks, Option<Evidence>)> {
        let (marks, seen) = self.observe_and_judge(prepared, assignment)?;
        Ok((marks, seen.map(|seen| seen.evidence)))
    }

    fn observe_and_judge(
        &self,
        prepared: &Prepared,
        assignment: &Assignment,
    ) -> Result<(Marks, Option<Observation>)> {
        let mut findings = Findings::new(assignment);
        if let Some(built) = &prepared.built {
            source::judge(&assignment.demands, built, &mut findings);
        }
        let mut seen =
            prepared.launch.as_ref().map(|it| self.observe(it, assignment)).transpose()?;
        if let Some(seen) = &seen {
            seen.evidence.judge(assignment, &mut findings);
            findings.admit(&seen.recurring_hang);
            if let Some(reason) = seen.cut_short {
                findings.cut_short(reason);
            }
        }
        if let (Some(launch), Some(seen)) = (&prepared.launch, &mut seen) {
            seen.runs.extend(self.judge_sample_runs(launch, assignment, &mut findings)?);
        }
        let mut marks = findings.finish();
        marks.advice.extend(seen.iter().flat_map(|seen| seen.unmet_need).map(String::from));
        if let Some(built) = &prepared.built {
            marks.advice.extend(built.advice.iter().cloned());
            let is_troubled = |run: &Transcript| !run.is_sound() && run.answers.is_empty();
            let has_started = seen.as_ref().is_some_and(|seen| !seen.runs.iter().any(is_troubled));
            if !has_started || marks.verdict_on(Rule::Runs) == Some(Verdict::Fail) {
                self.prove(built.language, Trust::OwnProof)?;
            }
        }
        Ok((marks, seen))
    }

    fn mark_once(&self, submission: &Submission) -> Result<Marks> {
        let prepared = match self.prepare(submission)? {
            Ok(prepared) => prepared,
            Err(refusal) => {
                let mut findings = Findings::new(&self.assignment);
                findings.record(Finding::new(Rule::Builds, Verdict::Fail, refusal), 0);
                findings.give_up("Not judged, because the program was not built.", None);
                return Ok(findings.finish());
            }
        };
        let (mut marks, seen) = self.observe_and_judge(&prepared, &self.assignment)?;
        if let Some(seen) = seen {
            self.explain_unset_variables(&prepared, seen.runs, &mut marks)?;
        }
        Ok(marks)
    }

    fn unless_interrupted<T>(&self, result: T) -> Result<T> {
        match doorprize_course::Marker::is_interrupted(self) {
            true => Err(Failure::silent(INTERRUPTED)),
            false => Ok(result),
        }
    }
}

impl doorprize_course::Marker for Marker {
    fn mark(&self, submission: &Submission) -> Result<Marks> {
        let marks = with_room(|| self.mark_once(submission))?;
        self.unless_interrupted(marks)
    }

    fn mark_script(&self, script: &Path) -> Result<Finding> {
        let found = with_room(|| script::judge(script, scratch()?.path(), &self.machine))?;
        let c = Language::of("question1.c").filter(|_| sandbox::find(Path::new("cc")).is_some());
        if let Some(c) = c.filter(|_| found.verdict == Verdict::Fail) {
            self.prove(c, Trust::OwnProof)?;
        }
        self.unless_interrupted(found)
    }

    fn toolchain(&self, sources: &[String]) -> String {
        let version = Language::of_program(sources).map(|it| self.toolchain_version(it));
        // Without a version nothing is marked, and so nothing is saved.
        version.and_then(Result::ok).unwrap_or_default()
    }

    fn must_try_again(&self, marks: &Marks) -> bool {
        let messages = marks.findings.iter().map(|finding| &finding.message);
        messages.chain(&marks.advice).any(|text| text.contains(MISSING_HERE))
    }

    fn may_mark_a_course(&self) -> Result {
        self.machine.sandbox.insist_on_guarding_files()
    }

    fn play(
        &self,
        submission: &Submission,
        replay: &doorprize_course::Replay,
        player: &mut doorprize_course::Player,
    ) -> Result {
        self.let_play(submission, replay, player)
    }

    fn settings(&self) -> String {
        format!("{} {}", *THIS_PROGRAM, self.settings)
    }

    fn is_interrupted(&self) -> bool {
        self.machine.interrupted.load(Ordering::Relaxed)
    }

    fn warnings(&self) -> Vec<String> {
        self.machine.sandbox.missing()
    }
}
