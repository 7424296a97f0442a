//! What a path or a listing looks like: one program, a folder for each student, or a download.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::layout::label;
use super::listing::{Item, MIB, is_zip};
use super::paths::{ending, stem};
use super::program::{is_one_program, is_source};
use crate::app::check::language::is_header;
use crate::app::check::submission::may_run;
use crate::app::common::text::decode;

pub fn is_container(path: &Path) -> bool {
    path.is_dir() || is_zip(&path.to_string_lossy())
}

/// Whether Canvas, Moodle or Blackboard named this file or folder.
pub fn is_labelled(path: &Path) -> bool {
    label(&path.file_name().unwrap_or_default().to_string_lossy()).is_some()
}

/// The ending counts too, because on some drives every file may be run.
pub fn is_executable(path: &Path) -> bool {
    let may_run = path.metadata().is_ok_and(|it| may_run(&it));
    may_run && matches!(&*ending(&path.to_string_lossy()), "" | "out" | "bin" | "exe")
}

pub fn name_of(path: &Path) -> String {
    let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
    let name = name(path).or_else(|| name(&path.canonicalize().ok()?)).unwrap_or_default();
    if path.is_dir() { name } else { stem(&name).into() }
}

/// The outermost folder that an item is in.
pub fn top(item: &Item) -> Option<&str> {
    item.path().split_once('/').map(|(folder, _)| folder)
}

/// The student whom an item without a label stands for.
pub fn owner(item: &Item) -> Option<&str> {
    match top(item) {
        Some("" | "..") => None,
        Some(folder) => Some(folder),
        None => is_work(item).then(|| stem(item.path())),
    }
}

/// An item of the only folder or zip, if all that could be anybody's work is in there.
pub fn wrapper(items: &[Item]) -> Option<&Item> {
    let mut owned = items.iter().filter(|item| owner(item).is_some());
    let first = owned.next().filter(|first| top(first).is_some() || is_zip(first.path()))?;
    let alone = owned.all(|item| top(item).is_some() && top(item) == top(first));
    (alone && items.iter().all(|item| label(item.path()).is_none())).then_some(first)
}

fn is_work(item: &Item) -> bool {
    is_source(item.path()) || is_zip(item.path())
}

/// One name may look like a label by chance, but hardly two.
pub fn is_download<'a>(items: impl IntoIterator<Item = &'a Item>) -> bool {
    let labels =
        items.into_iter().filter(|item| is_work(item)).filter_map(|item| label(item.path()));
    BTreeSet::from_iter(labels.map(|label| (label.name, label.id))).len() > 1
}

/// Whether one of several paths holds many students, rather than one.
pub fn is_section(items: &[Item]) -> bool {
    let folders = items.iter().filter(|item| is_work(item)).filter_map(top);
    BTreeSet::from_iter(folders.filter(|folder| !is_code_folder(folder))).len() > 1
        || items.iter().any(|item| is_work(item) && label(item.path()).is_some())
}

fn is_code_folder(name: &str) -> bool {
    ["src", "source", "sources", "include", "lib", "bin", "build"].contains(&&*name.to_lowercase())
}

/// Whether these are the files of one program, rather than of a course.
pub fn is_one_project(items: &[Item]) -> bool {
    const MOST_SOURCES: usize = 50;
    let of_a_course = |item: &Item| {
        top(item).is_some_and(|folder| !is_code_folder(folder))
            || is_zip(item.path())
            || label(item.path()).is_some()
    };
    let code = items.iter().filter(|item| is_source(item.path()) || is_header(item.path()));
    if items.iter().any(of_a_course) || code.clone().count() > MOST_SOURCES {
        return false;
    }
    let text = |item: &Item| decode(&item.read(MIB).unwrap_or_default());
    is_one_program(&Vec::from_iter(code.map(|item| (item.path(), text(item)))))
}

/// Whether the command line names the sources and headers of one program, and nothing else.
pub fn are_one_program(paths: &[PathBuf]) -> bool {
    let items = Vec::from_iter(paths.iter().map(|path| Item::named(path)));
    items.iter().all(|item| is_source(item.path()) || is_header(item.path()))
        && is_one_project(&items)
}
