//! Temporary folders that do not outlive their run. Each is locked while it is in use, so one that
//! is not locked was left by a run that was killed.

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

const PREFIX: &str = "doorprize-scratch-";

/// A folder that is removed when this is dropped.
pub struct Scratch {
    path: PathBuf,
    _lock: File,
}

impl Scratch {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

pub fn scratch() -> io::Result<Scratch> {
    loop {
        let mut builder = tempfile::Builder::new();
        let path = builder.prefix(PREFIX).permissions(owner_only()).tempdir_in(parent())?.keep();
        // Until it is locked, another run may take it for abandoned and remove it.
        let lock = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            opened => opened?,
        };
        // Where folders cannot be locked, no run clears them either.
        let _ = lock.lock();
        if path.exists() {
            return Ok(Scratch { path, _lock: lock });
        }
    }
}

/// Where scratch folders are made.
pub fn parent() -> PathBuf {
    // One holds the preloaded library, and `LD_PRELOAD` has no way to quote its separators.
    let usual = std::path::absolute(std::env::temp_dir()).ok();
    usual.filter(|path| !path.to_string_lossy().contains([' ', ':'])).unwrap_or("/tmp".into())
}

pub fn is_ours(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(PREFIX.as_bytes())
}

pub fn clear_abandoned() {
    let user = rustix::process::geteuid().as_raw();
    for entry in fs::read_dir(parent()).into_iter().flatten().flatten() {
        if is_ours(&entry.file_name())
            && entry.metadata().is_ok_and(|it| it.is_dir() && it.uid() == user)
            && let Ok(lock) = File::open(entry.path())
            && lock.try_lock().is_ok()
        {
            remove(&entry.path());
        }
    }
}

fn owner_only() -> Permissions {
    Permissions::from_mode(0o700)
}

/// Removes a folder, even if a program has made parts of it read-only.
fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_ok() {
        return;
    }
    let mut pending = vec![folder.to_owned()];
    while let Some(folder) = pending.pop() {
        let _ = fs::set_permissions(&folder, owner_only());
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        pending.extend(folders.map(|entry| entry.path()));
    }
    // What is still left is tried again by the next run.
    let _ = fs::remove_dir_all(folder);
}
