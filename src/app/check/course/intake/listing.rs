//! The files in a folder or a zip, listed but not yet read. No link is ever followed.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use super::paths::{ending, folder};
use crate::app::check::course::saved;
use crate::app::common::number::grouped;

pub const MIB: u64 = 1 << 20;
/// Zips within zips, not counting the download.
const MAX_NESTING: usize = 3;
const MAX_INNER_ZIP_BYTES: u64 = 256 * MIB;

#[derive(Clone, Copy)]
pub struct Limits {
    entries: usize,
    bytes: u64,
}

pub const DOWNLOAD: Limits = Limits { entries: 100_000, bytes: 4096 * MIB };
pub const STUDENT_ZIP: Limits = Limits { entries: 10_000, bytes: 256 * MIB };

/// Why something cannot be read, in words that name it.
pub type Refusal = String;

/// A folder, a zip, or the command line.
struct Container {
    /// As the user would name it.
    name: String,
    zip: Option<Mutex<ZipArchive<File>>>,
    nesting: usize,
}

#[derive(Clone)]
pub enum Kind {
    OnDisk(PathBuf),
    InZip(usize),
    /// It may be all there is of a student.
    Folder,
    /// Never read, for this reason.
    Barred(&'static str),
}

#[derive(Clone)]
pub struct Item {
    container: Arc<Container>,
    /// Within the container, with `/` between names.
    full_path: Box<str>,
    /// How much of that is the name of a student or of a wrapping folder.
    skipped: usize,
    pub kind: Kind,
    pub size: u64,
}

impl Item {
    fn new(container: &Arc<Container>, path: &str, kind: Kind, size: u64) -> Self {
        Self { container: Arc::clone(container), full_path: path.into(), skipped: 0, kind, size }
    }

    /// A file that the command line names.
    pub fn named(path: &Path) -> Self {
        let container = Arc::new(Container { name: String::new(), zip: None, nesting: 0 });
        let size = fs::metadata(path).map_or(0, |metadata| metadata.len());
        let item = Self::new(&container, &path.to_string_lossy(), Kind::OnDisk(path.into()), size);
        let folders = folder(&item.full_path).len();
        item.without_prefix(folders)
    }

    /// A folder's path ends with `/`.
    pub fn path(&self) -> &str {
        &self.full_path[self.skipped..]
    }

    pub fn without_prefix(mut self, bytes: usize) -> Self {
        self.skipped += bytes;
        self
    }

    /// Where the teacher finds it.
    pub fn location(&self) -> String {
        Path::new(&self.container.name).join(&*self.full_path).to_string_lossy().into_owned()
    }

    /// Where the teacher finds the folder that its path starts from.
    pub fn root(&self) -> String {
        let location = self.location();
        location.strip_suffix(self.path()).unwrap_or(&location).trim_end_matches('/').into()
    }

    pub fn on_disk(&self) -> Option<&Path> {
        if let Kind::OnDisk(path) = &self.kind { Some(path) } else { None }
    }

    pub fn is_file(&self) -> bool {
        matches!(self.kind, Kind::OnDisk(_) | Kind::InZip(_))
    }

    pub fn read(&self, limit: u64) -> Result<Vec<u8>, Refusal> {
        let mut bytes = Vec::new();
        self.copy(&mut bytes, limit).map(|()| bytes)
    }

    /// Lists a zip that lies in a folder or in another zip.
    pub fn open_zip(&self, limits: Limits) -> Result<Vec<Item>, Refusal> {
        let nesting = self.container.nesting + 1;
        if nesting > MAX_NESTING {
            return Err(format!("{} is past the limit of {MAX_NESTING} nested zips", self.path()));
        }
        let unreadable = |error| format!("{} cannot be unpacked: {error}", self.path());
        let mut file = tempfile::tempfile().map_err(unreadable)?;
        self.copy(&mut file, MAX_INNER_ZIP_BYTES)?;
        file.rewind().map_err(unreadable)?;
        list_zip(file, self.location(), nesting, limits)
            .map_err(|reason| format!("{} {reason}", self.path()))
    }

    fn copy(&self, to: &mut impl Write, limit: u64) -> Result<(), Refusal> {
        // A zip may lie about a size, so the bytes are counted too.
        let mut copy = |from: &mut dyn Read| io::copy(&mut from.take(limit + 1), to);
        let copied = match (&self.kind, &self.container.zip) {
            _ if self.size > limit => Ok(self.size),
            (Kind::OnDisk(path), _) => File::open(path).and_then(|mut file| copy(&mut file)),
            (Kind::InZip(index), Some(zip)) => {
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                zip.by_index(*index).map_err(io::Error::from).and_then(|mut file| copy(&mut file))
            }
            _ => Ok(0),
        };
        match copied {
            Ok(size) if size <= limit => Ok(()),
            Ok(_) => Err(format!("{} is past the limit of {} MiB", self.path(), limit / MIB)),
            Err(error) => Err(format!("{} is damaged or cannot be read: {error}", self.path())),
        }
    }
}

pub fn is_zip(path: &str) -> bool {
    ending(path) == "zip"
}

/// What editors, compilers and operating systems leave behind. Some of it is source with a `main`.
fn is_litter(name: &str) -> bool {
    const NAMES: &str = "__macosx __pycache__ cmakefiles debug desktop.ini ipch nbproject \
        node_modules obj release thumbs.db venv x64 x86";
    // A student with one name may have a full stop for the other.
    if name.starts_with('.') && !name.starts_with("._") && super::layout::label(name).is_some() {
        return false;
    }
    let name = name.to_lowercase();
    NAMES.split(' ').any(|litter| litter == name)
        || [".", "cmake-build-", "tempcoderunnerfile."].iter().any(|start| name.starts_with(start))
        || [".dsym", ".xcodeproj", "~"].iter().any(|end| name.ends_with(end))
}

/// Lists a folder or a zip that the command line names, but not the folder `out`.
pub fn list(path: &Path, out: Option<&Path>) -> Result<Vec<Item>, Refusal> {
    let name = path.to_string_lossy().into_owned();
    let listed = match path.is_dir() {
        true => list_folder(path, name.clone(), out.and_then(|out| out.canonicalize().ok())),
        false => File::open(path)
            .map_err(|error| format!("cannot be read: {error}"))
            .and_then(|file| list_zip(file, name.clone(), 0, DOWNLOAD)),
    };
    listed.map_err(|reason| format!("{name} {reason}"))
}

const LINK: Kind = Kind::Barred("it is a link or a device");

fn too_many(limits: Limits) -> Refusal {
    format!("is past the limit of {} entries", grouped(limits.entries))
}

fn list_folder(root: &Path, name: String, out: Option<PathBuf>) -> Result<Vec<Item>, Refusal> {
    let container = Arc::new(Container { name, zip: None, nesting: 0 });
    let (mut items, mut folders) = (Vec::new(), vec![(root.to_owned(), String::new())]);
    while let Some((folder, prefix)) = folders.pop() {
        let entries = match fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>)
        {
            Ok(entries) => entries,
            Err(error) if prefix.is_empty() => return Err(format!("cannot be read: {error}")),
            Err(_) => {
                items.push(Item::new(&container, &prefix, Kind::Barred("it cannot be read"), 0));
                continue;
            }
        };
        for entry in entries {
            let (name, on_disk) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            let path = format!("{prefix}{name}");
            match entry.metadata() {
                _ if is_litter(&name) => {}
                Ok(metadata) if metadata.is_file() => {
                    items.push(Item::new(&container, &path, Kind::OnDisk(on_disk), metadata.len()));
                }
                Ok(metadata) if metadata.is_dir() => {
                    let is_out = out.is_some() && on_disk.canonicalize().ok() == out;
                    if !is_out && !on_disk.join(saved::FOLDER).is_dir() {
                        items.push(Item::new(&container, &format!("{path}/"), Kind::Folder, 0));
                        folders.push((on_disk, path + "/"));
                    }
                }
                _ => items.push(Item::new(&container, &path, LINK, 0)),
            }
        }
        if items.len() > DOWNLOAD.entries {
            return Err(too_many(DOWNLOAD));
        }
    }
    items.sort_by(|a, b| a.full_path.cmp(&b.full_path));
    Ok(items)
}

fn list_zip(
    file: File,
    name: String,
    nesting: usize,
    limits: Limits,
) -> Result<Vec<Item>, Refusal> {
    let damaged = |_| Refusal::from("is damaged, or is not a zip");
    let zip = ZipArchive::new(file).map_err(damaged)?;
    if zip.len() > limits.entries {
        return Err(too_many(limits));
    }
    let directory = zip.metadata();
    let container = Arc::new(Container { name, zip: Some(Mutex::new(zip)), nesting });
    let (mut items, mut bytes) = (Vec::with_capacity(directory.len()), 0u64);
    for index in 0..directory.len() {
        let entry = directory.entry(index).map_err(damaged)?;
        // macOS writes UTF-8 without saying so, and Windows may write backslashes.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name().map_err(damaged)?.replace('\\', "/"),
        };
        let names: Vec<_> = name.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
        let folder = |names: &[&str]| (names.join("/") + "/", Kind::Folder);
        let (path, kind) = match names.iter().position(|name| is_litter(name)) {
            _ if name.starts_with('/') || names.contains(&"..") => {
                (name.clone(), Kind::Barred("its path leads out of the archive"))
            }
            _ if names.is_empty() => continue,
            Some(0) => continue,
            Some(litter) => folder(&names[..litter]),
            None if name.ends_with('/') => folder(&names),
            None if entry.is_symlink() => (names.join("/"), LINK),
            None => (names.join("/"), Kind::InZip(index)),
        };
        let item = Item::new(&container, &path, kind, entry.size());
        bytes = bytes.saturating_add(if item.is_file() { item.size } else { 0 });
        if bytes > limits.bytes {
            return Err(format!("unpacks to more than the limit of {} MiB", limits.bytes / MIB));
        }
        items.push(item);
    }
    items.sort_by(|a, b| a.full_path.cmp(&b.full_path));
    Ok(items)
}
