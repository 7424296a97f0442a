//! One run of `check`, from the flags to the printed results.

use std::sync::Arc;

use doorprize_marks::rubric::Rubric;
use doorprize_marks::rule::Rule;
use doorprize_runner::submission::Submission;
use doorprize_text::failure::{Failure, Result};

use crate::claim::Claim;
use crate::console::{Console, Terminal};
use crate::flags::Format;
use crate::intake::student::Student;
use crate::marking::Marking;
use crate::results::{Marked, Results};
use crate::review::{History, Review};
use crate::saved::Saved;
use crate::selection::Selection;
use crate::upload::{Export, Gradebook};
use crate::words::shell_words;
use crate::{Assignment, Course, Flags, Marker, output, with_submission};

/// Hands over the one program that the flags name, for `--replay`.
/// `play` also gets the words that name the program in a replay command.
pub fn with_only_submission(
    flags: &Flags,
    play: impl FnOnce(&Submission, &str) -> Result,
) -> Result {
    let (student, replay_words) = Selection::of(flags)?.into_only_student(flags)?;
    with_submission(&student, |submission, choice| {
        choice.inspect(|choice| Terminal.note(choice));
        play(submission, &replay_words)
    })
}

/// Marks, and ends with the exit code of the worst verdict.
pub fn run(flags: &Flags, assignment: Assignment, marker: &dyn Marker) -> Result {
    Err(run_on(&Terminal, flags, assignment, marker)?.ending)
}

/// Marks, and keeps `--out` open for decisions.
pub fn open(flags: &Flags, assignment: Assignment, marker: &dyn Marker) -> Result<Course> {
    let refusal = || Failure::usage("--review is for a course, and Gradescope keeps its own marks");
    flags.marks_folder().ok_or_else(refusal)?;
    let Finished { course, ending } = run_on(&Terminal, flags, assignment, marker)?;
    // The students whom the trouble did not touch can be reviewed meanwhile.
    ending.message.inspect(|trouble| Terminal.note(&format!("error: {trouble}")));
    course.ok_or_else(refusal)
}

pub(crate) struct Finished {
    /// There is one if the flags name a folder for the marks.
    pub course: Option<Course>,
    /// Trouble on our side, or else the exit code of the worst verdict.
    pub ending: Failure,
}

pub(crate) fn run_on(
    console: &dyn Console,
    flags: &Flags,
    mut assignment: Assignment,
    marker: &dyn Marker,
) -> Result<Finished> {
    if let Some(path) = &flags.rubric {
        assignment.rubric = Rubric::load(path, &assignment.name, &assignment.rules)?;
    }
    let export = export(flags)?;
    let mut selection = Selection::of(flags)?;
    let (students, is_course) =
        (std::mem::take(&mut selection.roster.students), selection.is_course);
    if !is_course {
        assignment.rubric = assignment.rubric.without(Rule::Script);
    }
    if students.len() > 1 && flags.format != Format::Gradescope {
        marker.may_mark_a_course()?;
    }
    let mut warnings = marker.warnings();
    warnings.extend(selection.roster.all_warnings());
    warnings.extend(unknown_lateness(&assignment.rubric, &students));
    warnings.iter().for_each(|warning| console.note(warning));
    if students.is_empty() {
        let paths = shell_words(&flags.paths);
        return Err(Failure::usage(format!("there is nothing to mark in {paths}")));
    }

    let (assignment, out) = (Arc::new(assignment), flags.marks_folder());
    let claim = out.map(|out| Claim::of(out, &assignment)).transpose()?;
    let review =
        out.map(|out| Review::open(out, Arc::clone(&assignment), &students)).transpose()?;
    let saved = Saved::open(out)?;
    let marking = Marking { rules: &assignment.rules, marker, saved: &saved, is_course };
    let progress = marking.mark_all(&students, flags.jobs).inspect_err(|_| {
        if out.is_some() && marker.is_interrupted() {
            console
                .note("Stopped. What is marked is saved, and the same command goes on from there.");
        }
    })?;
    if let Some(failure) = progress.trouble.as_ref().filter(|_| students.len() == 1) {
        return Err(Failure { code: failure.code, message: failure.message.clone() });
    }

    let gradebook = export.map(|export| Gradebook::new(export, &Vec::from_iter(&students)));
    let marked = |student: Student| {
        let (outcome, replay_words) =
            (saved.load(&student)?, selection.replay_words(flags, &student));
        Ok(Marked::new(student, outcome, replay_words))
    };
    let marked = students.into_iter().map(marked).collect::<Result<Vec<_>>>()?;
    let (course, results) = match out.zip(claim).zip(review) {
        None => (None, Arc::new(Results::new(assignment, marked, saved, &History::default()))),
        Some(((out, claim), mut review)) => {
            let files = marked.iter().map(|it| (it.person.clone(), it.files.clone())).collect();
            let begun = review.begin(files);
            review.notices.iter().for_each(|notice| console.note(notice));
            warnings.append(&mut review.notices);
            begun?;
            let results = Results::new(assignment, marked, saved, review.history());
            warnings.extend(results.doubts_about_the_assignment());
            let course = Course::new(out, claim, review, results, gradebook, warnings)?;
            let written = write_files(&course);
            course.take_notices().iter().for_each(|notice| console.note(notice));
            course.folder.outdated_uploads().iter().for_each(|notice| console.note(notice));
            (Some(course), written?)
        }
    };
    let summary =
        course.as_ref().map(|it| output::summary(&results, &it.folder, progress.unchanged));
    output::print(console, &results, summary, flags, is_course)?;
    results.doubts_about_the_assignment().iter().for_each(|doubt| console.note(doubt));
    let ending = progress.trouble.unwrap_or(Failure::silent(results.verdict().exit_code()));
    Ok(Finished { course, ending })
}

/// Returns the results that the files show.
fn write_files(course: &Course) -> Result<Arc<Results>> {
    course.write_review_file()?;
    let results = course.results();
    course.folder.write_all(&results, &|| false).map(|()| results)
}

fn export(flags: &Flags) -> Result<Option<Export>> {
    let Some(path) = &flags.gradebook else { return Ok(None) };
    if flags.format == Format::Gradescope {
        return Err(Failure::usage("--gradebook is for a course, and Gradescope keeps its own"));
    }
    Export::read(path, flags.column.as_deref(), flags.out_of).map(Some)
}

fn unknown_lateness(rubric: &Rubric, students: &[Student]) -> Option<String> {
    let is_unknown = students.len() > 1 && students.iter().all(|student| student.late.is_none());
    let warning = "late-penalty costs nobody anything, as only a download from Canvas says who was \
        late. Take the points away with adjust.";
    (rubric.late_penalty.is_some() && is_unknown).then(|| warning.into())
}
