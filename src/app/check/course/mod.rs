//! Marks whatever the command line names, from one program to a course: [`intake`] finds each
//! student's program, [`marking`] has it marked and [`saved`], [`rubric`] gives the points, and
//! [`output`] writes them down.

mod flags;
mod intake;
mod marking;
mod output;
mod rubric;
mod saved;

use std::path::PathBuf;

use self::flags::Format;
use self::intake::program::{is_source, listed};
use self::intake::roster::{Roster, Student, Work};
use self::intake::shape;
use self::marking::{Marking, shell_words};
use self::output::Results;
use self::saved::Saved;
use super::rule::Rule;
use super::submission::{Marker, Submission};
use crate::app::failure::{Failure, Result, note};

pub use self::flags::Flags;
pub use self::rubric::Rubric;

/// What a course needs to know of the assignment.
pub struct Assignment {
    pub name: String,
    /// In the order of the gradebook's columns.
    pub rules: Vec<Rule>,
    /// `--rubric` replaces it.
    pub rubric: Rubric,
}

/// Hands over the one program that the flags name, for `--replay`.
pub fn with_only_submission(flags: &Flags, play: impl FnOnce(&Submission) -> Result) -> Result {
    play(&only_submission(flags)?)
}

fn only_submission(flags: &Flags) -> Result<Submission> {
    match &flags.paths[..] {
        [] => Ok(Submission::Command(flags.command.clone())),
        [path] => Submission::from_path(path),
        sources => Ok(Submission::Sources(sources.to_vec())),
    }
}

pub fn run(args: &Flags, assignment: Assignment, marker: &dyn Marker) -> Result {
    check_paths(args)?;
    let Assignment { name, rules, mut rubric } = assignment;
    if let Some(path) = &args.rubric {
        rubric = Rubric::load(path, &name, &rules)?;
    }
    marker.warnings().iter().for_each(note);
    let is_course = is_course(args);
    let rubric = if is_course { rubric } else { rubric.without(Rule::Script) };
    let roster = if is_course { course(args)? } else { programs(args)? };
    if !roster.strays.is_empty() {
        note(format_args!("Left out, as no student's work: {}", listed(&roster.strays)));
    }
    if roster.students.is_empty() {
        return Err(Failure::usage(format!(
            "there is nothing to mark in {}",
            shell_words(&args.paths)
        )));
    }

    let out = args.out.as_deref().filter(|_| args.format != Format::Gradescope);
    let saved = Saved::open(out)?;
    let with_script = is_course && rules.contains(&Rule::Script);
    let marking = Marking { rules: &rules, marker, saved: &saved, with_script };
    let tally = marking.mark_all(&roster.students, args.jobs).inspect_err(|_| {
        if out.is_some() && marker.is_interrupted() {
            note("Stopped. What is marked is saved, and the same command goes on from there.");
        }
    })?;
    let trouble = tally.trouble.into_inner().expect("nobody panics with it");
    if let Some(failure) = trouble.as_ref().filter(|_| roster.students.len() == 1) {
        return Err(Failure { code: failure.code, message: failure.message.clone() });
    }

    let results = Results::gather(&name, &rules, &rubric, &roster, &saved)?;
    results.publish(args, is_course, tally.unchanged.into_inner())?;
    Err(trouble.unwrap_or(Failure::silent(results.verdict().exit_code())))
}

fn check_paths(args: &Flags) -> Result {
    let out = args.out.as_ref().and_then(|out| out.canonicalize().ok());
    args.paths.iter().try_for_each(|path| match path.canonicalize() {
        Err(error) => Err(Failure::usage(format!("cannot read {}: {error}", path.display()))),
        Ok(path) if Some(&path) == out.as_ref() => {
            Err(Failure::usage("--out needs a folder of its own, apart from the submissions"))
        }
        Ok(_) => Ok(()),
    })
}

/// Whether points are asked for, or the paths are more than just programs.
fn is_course(args: &Flags) -> bool {
    let of_a_download = |path: &PathBuf| args.paths.len() > 1 && shape::is_labelled(path);
    args.out.is_some()
        || matches!(args.format, Format::Csv | Format::Gradescope)
        || args.paths.iter().any(|path| shape::is_container(path) || of_a_download(path))
}

fn course(args: &Flags) -> Result<Roster> {
    match &args.paths[..] {
        [] => programs(args),
        [path] if shape::is_executable(path) => programs(args),
        paths if args.format == Format::Gradescope => {
            let student = Student::of_all(paths, args.out.as_deref());
            match &student.work {
                Work::Files(files)
                    if shape::is_download(files.items.iter().map(|(_, item)| item)) =>
                {
                    Err(Failure::usage("--format gradescope takes one submission, not a course"))
                }
                _ => Ok(Roster::of(vec![student])),
            }
        }
        paths => Roster::read(paths, args.out.as_deref()),
    }
}

/// Programs that are marked where they are, in the order given.
fn programs(args: &Flags) -> Result<Roster> {
    let student = |path: &PathBuf, submission| {
        Student::new(&shape::name_of(path), &path.to_string_lossy(), Work::InPlace(submission))
    };

    let students = match &args.paths[..] {
        [] => {
            let name =
                Vec::from_iter(args.command.iter().map(|word| word.to_string_lossy())).join(" ");
            vec![Student::new(&name, &name, Work::InPlace(only_submission(args)?))]
        }
        [path] => vec![student(path, only_submission(args)?)],
        paths if shape::are_one_program(paths) => {
            let sources = paths.iter().filter(|path| is_source(&path.to_string_lossy()));
            let sources: Vec<_> = sources.cloned().collect();
            vec![student(&sources[0], Submission::Sources(sources.clone()))]
        }
        paths => {
            let each = paths.iter().map(|path| Ok(student(path, Submission::from_path(path)?)));
            each.collect::<Result<_>>()?
        }
    };
    Ok(Roster::of(students))
}
