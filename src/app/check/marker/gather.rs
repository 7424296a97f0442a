//! Gathers a program's source files in the scratch folder.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::Language;
use super::compile::unreadable;
use super::reader::pattern;
use crate::app::common::text::decode;
use crate::app::failure::Result;

const MOST_SOURCE: u64 = 1 << 20;
const MOST_FILES: usize = 200;

/// Copies the files as UTF-8, followed by those that they include or import from beside them.
/// The inner error is the submission's.
pub fn copy(
    folder: &Path,
    paths: &[PathBuf],
    language: Language,
) -> Result<std::result::Result<Vec<(PathBuf, String)>, String>> {
    let mut pending = Vec::new();
    for path in paths {
        pending.push(std::path::absolute(path).map_err(unreadable(path))?);
    }
    let root = pending[0]
        .ancestors()
        .skip(1)
        .find(|folder| pending.iter().all(|path| path.starts_with(folder)))
        .unwrap_or(Path::new("/"))
        .to_owned();
    let mut files = Vec::new();
    while let Some(path) = pending.get(files.len()).cloned() {
        let mut bytes = Vec::new();
        fs::File::open(&path)
            .and_then(|file| file.take(MOST_SOURCE + 1).read_to_end(&mut bytes))
            .map_err(unreadable(&path))?;
        if bytes.len() as u64 > MOST_SOURCE || files.len() == MOST_FILES {
            return Ok(Err("The source is past the limit of 1 MiB a file and 200 files.".into()));
        }
        let text = decode(&bytes);
        let wanted = pattern!(r#"(?m)^\s*(?:#\s*include\s*"([^"\n]+)"|(?:import|from)\s+(\w+))"#)
            .captures_iter(&text)
            .filter_map(|found| match language {
                Language::Python => Some(format!("{}.py", found.get(2)?.as_str())),
                _ => Some(found.get(1)?.as_str().to_owned()),
            });
        for other in
            wanted.filter_map(|name| beside(&path, &name)).filter(|other| other.starts_with(&root))
        {
            if !pending.contains(&other) {
                pending.push(other);
            }
        }
        let mut name = PathBuf::from_iter(
            path.strip_prefix(&root)
                .unwrap_or(&path)
                .components()
                .filter(|part| matches!(part, std::path::Component::Normal(_))),
        );
        if let Some(class) = pattern!(r"(?m)^\s*public\s+(?:final\s+)?class\s+(\w+)")
            .captures(&text)
            .filter(|_| language == Language::Java)
        {
            name.set_file_name(format!("{}.java", &class[1]));
        }
        let copy = folder.join(&name);
        fs::create_dir_all(copy.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&copy, &text))
            .map_err(unreadable(&copy))?;
        files.push((name, text));
    }
    Ok(Ok(files))
}

/// The plain file that `name` means when `file` includes it.
fn beside(file: &Path, name: &str) -> Option<PathBuf> {
    let mut path = file.parent()?.to_owned();
    for part in name.split('/').filter(|part| !matches!(*part, "" | ".")) {
        path = if part == ".." { path.parent()?.into() } else { path.join(part) };
    }
    path.symlink_metadata().ok()?.is_file().then_some(path)
}
