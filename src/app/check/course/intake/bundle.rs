//! One student's newest files, under their own names and out of their zips.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use super::layout::{RECEIPT, System, without_version};
use super::listing::{Item, Kind, MIB, Refusal, STUDENT_ZIP, is_zip};
use super::paths::{ending, folder};
use super::program::{is_source, mentions};
use super::roster::Files;
use crate::app::check::language::is_header;
use crate::app::common::text::decode;

const MAX_FILES: usize = 1000;
const MAX_ZIPS: usize = 20;
const MAX_BYTES: u64 = 32 * MIB;
const MAX_SOURCE_BYTES: u64 = MIB;

/// Endings of files that no build needs, and that can be large.
const UNNEEDED: &str = "7z class db doc docx exe gif gz heic htm html ilk jar jpeg jpg mov mp4 o obj \
    odt pages pch pdb pdf png ppt pptx rar rtf sdf tar tgz xls xlsx";

#[derive(Default)]
pub struct Bundle {
    /// By path. Sources and scripts are in UTF-8, however they were saved.
    pub files: BTreeMap<String, Content>,
    /// The names of the files that were not needed.
    pub unneeded: Vec<String>,
    pub notes: Vec<String>,
    zips: usize,
    bytes: u64,
}

#[derive(Clone)]
pub struct Content {
    pub bytes: Vec<u8>,
    /// Where the teacher finds it.
    pub location: String,
}

impl Content {
    pub fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap_or_default()
    }
}

fn is_text(path: &str) -> bool {
    is_source(path) || is_header(path) || ending(path) == "sh"
}

impl Bundle {
    pub fn unpack(files: &Files) -> Result<Self, Refusal> {
        let mut items: Vec<_> = files.items.iter().collect();
        let mut bundle = Self::default();
        if files.system == Some(System::Blackboard) {
            let newest = items.iter().map(|(attempt, _)| *attempt).max();
            if items.iter().any(|(attempt, _)| Some(*attempt) != newest) {
                bundle.notes.push("Of several attempts, the newest counts.".into());
            }
            items.retain(|(attempt, item)| Some(*attempt) == newest && item.path() != RECEIPT);
        }
        items.sort_by_key(|(order, item)| (*order, without_version(item.path()).1));
        let items: Vec<_> = items.into_iter().map(|(_, item)| item).collect();
        let mut newest = BTreeMap::new();
        let on_canvas = files.system == Some(System::Canvas);
        let names = if on_canvas { names_before_canvas(&items) } else { own_names(&items) };
        for (name, item) in names.into_iter().zip(items) {
            if newest.insert(name.clone(), item.clone()).is_some() && on_canvas {
                bundle.notes.push(format!("Of several versions of {name}, the newest counts."));
            }
        }
        bundle.notes.dedup();
        bundle.add(newest.into_iter().collect())?;
        Ok(bundle)
    }

    fn add(&mut self, items: Vec<(String, Item)>) -> Result<(), Refusal> {
        let (zips, others): (Vec<_>, _) =
            items.into_iter().partition(|(path, item)| item.is_file() && is_zip(path));
        for (path, item) in others {
            match item.kind {
                Kind::Folder => {}
                Kind::Barred(why) => self.notes.push(format!("{path} was left out: {why}.")),
                _ => self.add_file(path, &item)?,
            }
        }
        zips.into_iter().try_for_each(|(path, zip)| self.add_zip(&path, &zip))
    }

    fn add_file(&mut self, path: String, item: &Item) -> Result<(), Refusal> {
        // A label can hide a name such as `..` from the listing.
        let is_plain = path.split('/').all(|name| !matches!(name, "" | "." | ".."));
        if !is_plain || UNNEEDED.split(' ').any(|unneeded| unneeded == ending(&path)) {
            self.unneeded.push(path);
            return Ok(());
        }
        let bytes = match is_text(&path) {
            true => decode(&item.read(MAX_SOURCE_BYTES)?).into_bytes(),
            false => item.read(MAX_BYTES)?,
        };
        self.bytes += bytes.len() as u64;
        if self.bytes > MAX_BYTES || self.files.len() >= MAX_FILES {
            let limit = format!("{MAX_FILES} files or {} MiB", MAX_BYTES / MIB);
            return Err(format!(
                "{} takes the submission past the limit of {limit}",
                item.location()
            ));
        }
        // A program that was compiled elsewhere must not stand in for the source.
        match bytes.starts_with(b"\x7fELF") {
            true => self.unneeded.push(path),
            false => drop(self.files.insert(path, Content { bytes, location: item.location() })),
        }
        Ok(())
    }

    /// Unpacks it where it lies, or into a folder of its own if a name there is taken.
    fn add_zip(&mut self, path: &str, zip: &Item) -> Result<(), Refusal> {
        self.zips += 1;
        if self.zips > MAX_ZIPS {
            return Err(format!("{path} is past the limit of {MAX_ZIPS} zips in a submission"));
        }
        let items = zip.open_zip(STUDENT_ZIP)?;
        let beside = folder(path);
        let taken = |item: &Item| self.files.contains_key(&format!("{beside}{}", item.path()));
        let folder = if items.iter().any(taken) { format!("{path}/") } else { beside.into() };
        self.add(items.into_iter().map(|item| (format!("{folder}{}", item.path()), item)).collect())
            .map_err(|refusal| format!("in {path}, {refusal}"))
    }

    /// Writes the files into an empty folder.
    pub fn write(&self, folder: &Path) -> Result<(), Refusal> {
        self.files.iter().try_for_each(|(name, content)| {
            let write = |path: &Path| -> io::Result<()> {
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                let mut file =
                    File::options().write(true).create_new(true).mode(0o700).open(path)?;
                file.write_all(&content.bytes)
            };
            write(&folder.join(name)).map_err(|error| format!("{name} cannot be unpacked: {error}"))
        })
    }
}

fn own_names(items: &[&Item]) -> Vec<String> {
    items.iter().map(|item| item.path().into()).collect()
}

/// Canvas adds `-1` to a name that it has seen before. The `-1` is the student's own if another
/// file, such as the script, speaks of that name.
fn names_before_canvas(items: &[&Item]) -> Vec<String> {
    const MOST_READ: usize = 30;
    let names = own_names(items);
    if names.iter().all(|name| without_version(name).1 == 0) {
        return names;
    }
    let scripts = items.iter().filter(|item| is_text(item.path())).take(MOST_READ);
    let texts: Vec<_> = scripts
        .map(|item| (item.path(), decode(&item.read(MAX_SOURCE_BYTES).unwrap_or_default())))
        .collect();
    let restore = |name: &String| {
        let restored = without_version(name).0;
        let used = |name: &str| {
            let mut others = texts.iter().filter(|(other, _)| without_version(other).0 != restored);
            others.any(|(_, text)| mentions(text, name))
        };

        if used(name) { name.clone() } else { restored }
    };
    names.iter().map(restore).collect()
}
