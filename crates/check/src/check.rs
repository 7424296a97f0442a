//! `doorprize check`.

use doorprize_course::{self as course, COURSE};
use doorprize_flags::wording::WordingFlag;
use doorprize_text::failure::Result;

use crate::sandbox_flag::SandboxFlag;

/// Mark a program, or a whole course's, by playing it
///
/// It marks guessing games, Monty Halls, and any program that an assignment's sample runs describe.
///
/// Exits with 0 when all rules pass, 1 when any fails, 3 when none fails and some are unclear, and 2
/// for a bad call or set-up. Students' code runs in a sandbox.
#[derive(clap::Args)]
#[command(
    mut_arg("port", |flag| flag.requires("review").help_heading(COURSE).help("The desk's port, in place of a free one")),
    mut_arg("no_open", |flag| flag.requires("review").help_heading(COURSE).help("Do not open the desk in the browser")),
    after_help = "\
Examples:
  doorprize check game.py
  doorprize check monty question1.c
  doorprize check any-guess game.py
  doorprize check guess -- python3 game.py
  doorprize check ours.toml submissions.zip --out marks/ --review"
)]
pub struct Args {
    /// monty, price, guess, any-guess, any-monty, or an assignment file. Without it, the
    /// assignment.toml beside the program is used
    assignment: String,
    /// Demand the very bytes of the lines that the assignment fixes
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    wording: WordingFlag,
    /// Play the program yourself instead, with the draw that a report names
    #[arg(long, value_name = "DRAW", conflicts_with_all = ["out", "rubric", "format"])]
    replay: Option<u32>,
    /// With --replay, a command-line argument for the program; repeat it for more
    #[arg(long = "arg", value_name = "WORD", requires = "replay")]
    arguments: Vec<String>,
    #[command(flatten)]
    sandbox: SandboxFlag,
    #[command(flatten)]
    course: course::Flags,
    /// After marking, open the desk in the browser, to decide what needs a human
    #[arg(long, requires = "out", help_heading = COURSE)]
    review: bool,
    #[command(flatten)]
    desk: doorprize_desk::Flags,
}

impl Args {
    #[cfg(target_os = "linux")]
    pub fn run(mut self) -> Result {
        use std::path::PathBuf;
        use std::sync::Arc;

        use doorprize_marker::assignment::{Assignment, template};
        use doorprize_text::failure::{Failure, note};

        use crate::marker::Marker;
        use crate::unnamed;

        if unnamed::is_a_program(&self.assignment, self.course.names_nothing()) {
            let program = PathBuf::from(&self.assignment);
            self.assignment = unnamed::assignment_for(&program)?.to_string_lossy().into();
            note(format_args!("Checking against {}.", self.assignment));
            self.course.put_first(program);
        }
        let assignment = Assignment::named(&self.assignment)?
            .worded(self.wording.path.as_deref(), self.exact)?;
        if self.course.names_nothing() {
            return Err(Failure::usage("name a PATH to check too, or a command after --"));
        }
        let is_built_in = template::built_in(&self.assignment).is_some();
        let file = (!is_built_in).then(|| PathBuf::from(&self.assignment));
        let for_a_course = course::Assignment {
            name: assignment.name.clone(),
            file: file.clone(),
            rules: assignment.rules.clone(),
            of_sample_runs: assignment.sample_runs.rules(),
            rubric: assignment.rubric.clone(),
        };
        let mut private = self.course.private_paths();
        let files = [file, self.wording.path];
        private.extend(files.into_iter().flatten().filter(|path| path.is_file()));
        let marker = Marker::new(assignment, self.sandbox.mode, &private)?;
        match self.replay {
            Some(draw) => marker
                .with_one_program(&self.course, |it, _| marker.replay(it, draw, &self.arguments)),
            None if self.review => {
                let course = course::open(&self.course, for_a_course, &marker)?;
                doorprize_desk::serve(course, Arc::new(marker), &self.desk)
            }
            None => course::run(&self.course, for_a_course, &marker),
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn run(self) -> Result {
        crate::elsewhere::needs_linux()
    }
}
