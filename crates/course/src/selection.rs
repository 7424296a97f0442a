//! What the command line asks to have marked: bare programs, a course, or one of its students.

use std::path::PathBuf;

use doorprize_runner::submission::Submission;
use doorprize_text::escape::shell_word;
use doorprize_text::failure::{Failure, Result};

use super::flags::{Flags, Format};
use super::intake::code::is_source;
use super::intake::listing::Item;
use super::intake::roster::Roster;
use super::intake::shape;
use super::intake::student::{Student, Work};
use super::people::{People, Person};
use super::words::shell_words;

pub struct Selection {
    pub roster: Roster,
    /// Points are asked for, or the paths are more than just programs.
    pub is_course: bool,
    /// The paths hold the work of several students.
    has_several: bool,
}

impl Selection {
    pub fn of(flags: &Flags) -> Result<Self> {
        check_paths(flags)?;
        let of_a_download = |path: &PathBuf| flags.paths.len() > 1 && shape::is_labelled(path);
        let is_course = flags.out.is_some()
            || flags.student.is_some()
            || matches!(flags.format, Format::Csv | Format::Gradescope)
            || flags.paths.iter().any(|path| shape::is_container(path) || of_a_download(path));
        let mut roster = if is_course { course(flags)? } else { programs(flags)? };
        let has_several = roster.students.len() > 1;
        if let Some(wanted) = &flags.student {
            let people = People::of(roster.students.iter().map(Person::of));
            let person = people.find("", wanted).or_else(|_| people.find(wanted, ""));
            let person = person.map_err(|why| Failure::usage(format!("--student: {why}")))?;
            roster.students.retain(|student| Person::of(student) == *person);
            (roster.strays, roster.warnings) = Default::default();
        }
        Ok(Self { roster, is_course, has_several })
    }

    /// What names this student's work after `--replay`, in the folder where the user stands.
    pub fn replay_words(&self, flags: &Flags, student: &Student) -> String {
        match (&student.work, &student.own_path) {
            (Work::InPlace(Submission::Command(words)), _) => format!("-- {}", shell_words(words)),
            (Work::InPlace(Submission::Sources(paths)), _) => shell_words(paths),
            (Work::InPlace(Submission::Executable(path)), _) => shell_words(&[path]),
            _ if !self.has_several => shell_words(&flags.paths),
            (_, Some(path)) => shell_words(&[path]),
            _ => {
                let who = if student.id.is_empty() { &student.name } else { &student.id };
                format!("{} --student={}", shell_words(&flags.paths), shell_word(who))
            }
        }
    }

    /// The one student that `--replay` is about, and the words that name their work.
    pub fn into_only_student(mut self, flags: &Flags) -> Result<(Student, String)> {
        let is_download = self.roster.students.iter().any(|student| student.system().is_some());
        let student = match self.roster.students.len() {
            1 => self.roster.students.remove(0),
            _ if is_download => {
                return Err(Failure::usage("--replay plays one program; add --student ID"));
            }
            // A student's own folder may hold several programs, and so look like a course.
            _ => {
                self.has_several = false;
                Student::of_all(&flags.paths, None)
            }
        };
        let replay_words = self.replay_words(flags, &student);
        Ok((student, replay_words))
    }
}

fn check_paths(flags: &Flags) -> Result {
    let out = flags.out.as_ref().and_then(|out| out.canonicalize().ok());
    flags.paths.iter().try_for_each(|path| match path.canonicalize() {
        Err(error) => Err(Failure::usage(format!("cannot read {}: {error}", path.display()))),
        Ok(path) if Some(&path) == out.as_ref() => {
            Err(Failure::usage("--out needs a folder of its own, apart from the submissions"))
        }
        Ok(_) => Ok(()),
    })
}

fn course(flags: &Flags) -> Result<Roster> {
    match &flags.paths[..] {
        [] => programs(flags),
        [path] if shape::is_executable(path) => programs(flags),
        paths if flags.format == Format::Gradescope => {
            let student = Student::of_all(paths, flags.out.as_deref());
            match &student.work {
                Work::Files(files) if shape::is_download(files.items.iter().map(|(_, it)| it)) => {
                    Err(Failure::usage("--format gradescope takes one submission, not a course"))
                }
                _ => Ok(Roster::of(vec![student])),
            }
        }
        paths => Roster::read(paths, flags.out.as_deref()),
    }
}

/// Programs that are marked where they are, in the order given.
fn programs(flags: &Flags) -> Result<Roster> {
    let student = |path: &PathBuf, submission| {
        Student::new(&shape::name_of(path), &path.to_string_lossy(), Work::InPlace(submission))
    };
    let students = match &flags.paths[..] {
        [] => {
            let words = flags.command.iter().map(|word| word.to_string_lossy());
            let name = Vec::from_iter(words).join(" ");
            vec![Student::new(
                &name,
                &name,
                Work::InPlace(Submission::Command(flags.command.clone())),
            )]
        }
        paths @ [_, _, ..] if shape::are_one_program(paths) => {
            let sources = paths.iter().filter(|path| is_source(&path.to_string_lossy()));
            let mut sources: Vec<_> = sources.cloned().collect();
            shape::put_start_first(&mut sources);
            vec![student(&sources[0], Submission::Sources(sources.clone()))]
        }
        paths => {
            let each = paths.iter().map(|path| match shape::is_disguised(path) {
                true => {
                    let (name, location) = (shape::name_of(path), path.to_string_lossy());
                    Ok(Student::with_files(&name, &location, vec![Item::named(path)]))
                }
                false => Ok(student(path, Submission::from_path(path)?)),
            });
            each.collect::<Result<_>>()?
        }
    };
    Ok(Roster::of(students))
}
