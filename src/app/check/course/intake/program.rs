//! Which of a student's files are the program.

use super::bundle::Bundle;
use super::listing::Refusal;
use super::paths::{file_name, folder, stem};
use crate::app::check::language::{Language, is_header};

pub const SCRIPT: &str = "question1.sh";

/// Paths in a [`Bundle`].
pub struct Program {
    /// The one that starts the program comes first.
    pub sources: Vec<String>,
    pub script: Option<String>,
}

pub fn is_source(path: &str) -> bool {
    Language::of(path).is_some()
}

/// Whether a text holds this name, and not just as part of a longer one.
pub fn mentions(text: &str, name: &str) -> bool {
    let joins = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
    text.match_indices(name)
        .any(|(at, _)| !text[..at].ends_with(joins) && !text[at + name.len()..].starts_with(joins))
}

/// A path and its text.
type Code<'a, Text> = (&'a str, Text);

fn is_taken_in(path: &str, code: &[Code<impl AsRef<str>>]) -> bool {
    let takes_in = |text| Language::of(path).is_some_and(|it| it.takes_in(text, path));
    code.iter().any(|(other, text)| *other != path && takes_in(text.as_ref()))
}

/// The sources that could start a program.
fn starts<'a>(code: &[Code<'a, impl AsRef<str>>]) -> Vec<&'a str> {
    let starts = code.iter().filter(|(path, text)| {
        Language::of(path).is_some_and(|it| it.starts_program(text.as_ref()))
            && !is_taken_in(path, code)
    });
    starts.map(|(path, _)| *path).collect()
}

/// Whether loose sources and headers belong together, rather than each to another student.
pub fn is_one_program(code: &[Code<String>]) -> bool {
    let sources: Vec<_> = code.iter().filter(|(path, _)| is_source(path)).collect();
    let has_header = sources.len() < code.len();
    match starts(code)[..] {
        _ if sources.len() == 1 => true,
        [start] => sources.iter().all(|(path, text)| {
            let mut others = code.iter().filter(|(other, _)| other != path);
            let mut functions = text.lines().filter_map(defined_function);
            let main = code.iter().find(|(other, _)| *other == start).map_or("", |code| &code.1);
            *path == start
                || has_header
                || others.any(|(_, text)| mentions(text, stem(path)))
                || functions.any(|name| mentions(main, name))
        }),
        _ => false,
    }
}

/// The name in a line such as `int pick_door(void) {`.
fn defined_function(line: &str) -> Option<&str> {
    let (before, _) = line.split_once('(').filter(|_| line.starts_with(char::is_alphabetic))?;
    let (_, name) = before.trim_end().rsplit_once([' ', '*'])?;
    Some(name).filter(|name| !matches!(*name, "" | "main"))
}

/// Finds the program, or says why there is none to mark.
pub fn find(bundle: &mut Bundle) -> Result<Program, Refusal> {
    let files = bundle.files.iter().filter(|(path, _)| is_source(path) || is_header(path));
    let mut code: Vec<_> = files.map(|(path, content)| (path.as_str(), content.text())).collect();
    let is_test = |path: &str| stem(path).starts_with("test_") || stem(path).ends_with("_test");
    if code.iter().any(|(path, _)| is_source(path) && !is_test(path)) {
        code.retain(|(path, _)| !is_test(path));
    }
    code.sort_by_key(|(path, _)| path.matches('/').count());
    let text = |path: &str| bundle.files[path].text();
    let mut all = starts(&code);
    if all.is_empty() {
        // The compiler says best what is missing.
        all.extend(code.iter().map(|(path, _)| *path).find(|path| is_source(path)));
    }
    let is_copy = |at: usize| all[..at].iter().any(|earlier| text(earlier) == text(all[at]));
    let distinct: Vec<_> = (0..all.len()).filter(|&at| !is_copy(at)).map(|at| all[at]).collect();
    let mut scripts: Vec<_> =
        bundle.files.keys().filter(|path| file_name(path).eq_ignore_ascii_case(SCRIPT)).collect();
    let start = match distinct[..] {
        [] => return Err(no_source(bundle)),
        [only] => only,
        _ => {
            let start = meant(&distinct, &Vec::from_iter(scripts.iter().map(|path| text(path))))?;
            let note = format!("Of the programs {}, {start} was marked.", listed(&distinct));
            bundle.notes.push(note);
            start
        }
    };
    let is_part = |path: &&str| {
        Language::of(path).zip(Language::of(start)).is_some_and(|(a, b)| a.links_with(b))
            && !all.contains(path)
            && (all.len() == 1 || folder(path) == folder(start))
            && !is_taken_in(path, &code)
    };
    let parts = code.iter().map(|(path, _)| *path).filter(is_part);
    let sources = std::iter::once(start).chain(parts).map(str::to_owned).collect();
    // The script that lies nearest above the program is its own.
    scripts.sort_by_key(|path| (start.starts_with(folder(path)), path.len()));
    let program = Program { sources, script: scripts.pop().cloned() };
    gather_headers(bundle, &program);
    Ok(program)
}

/// The one among several programs that the script compiles, or that answers the first question.
fn meant<'a>(starts: &[&'a str], scripts: &[&str]) -> Result<&'a str, Refusal> {
    let only = |test: &dyn Fn(&str) -> bool| {
        let mut passing = starts.iter().copied().filter(|start| test(start));
        passing.next().filter(|_| passing.next().is_none())
    };
    let question = |path: &str| stem(path).to_lowercase().strip_prefix("question")?.parse().ok();
    let are_questions = starts.iter().all(|start| question(start).is_some());
    only(&|start| scripts.iter().any(|script| mentions(script, file_name(start))))
        .or_else(|| only(&|start| are_questions && question(start) == Some(1u8)))
        .ok_or_else(|| format!("it is ambiguous which program to mark: {}", listed(starts)))
}

/// An IDE finds headers in `include/`, but the marker looks beside the sources.
fn gather_headers(bundle: &mut Bundle, program: &Program) {
    let headers = bundle.files.iter().filter(|(path, _)| is_header(path));
    let beside = folder(&program.sources[0]);
    let elsewhere = headers.filter(|(path, _)| folder(path) != beside);
    let copies: Vec<_> = elsewhere
        .map(|(path, content)| (format!("{beside}{}", file_name(path)), content.clone()))
        .collect();
    for (path, content) in copies {
        bundle.files.entry(path).or_insert(content);
    }
}

fn no_source(bundle: &Bundle) -> Refusal {
    let names: Vec<_> = bundle.files.keys().chain(&bundle.unneeded).map(String::as_str).collect();
    match names[..] {
        [] => "there is no source file".into(),
        _ => format!("there is no source file, only {}", listed(&names)),
    }
}

/// The first few of some names.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 6;
    let shown = Vec::from_iter(names.iter().take(SHOWN).map(AsRef::as_ref)).join(", ");
    match names.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
