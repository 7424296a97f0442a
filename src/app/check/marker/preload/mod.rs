//! Control of a program's draws, through the library in `library.rs`.

use std::io;
use std::path::PathBuf;

use crate::app::check::sandbox::{Scratch, scratch};
use crate::chance::{Chance, Sfc64};

const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/preload.so"));
pub const FILE_NAME: &str = "doorprize-preload.so";

/// The library, unpacked for as long as this lives.
pub struct Preload {
    folder: Scratch,
}

impl Preload {
    pub fn unpack() -> io::Result<Self> {
        let preload = Self { folder: scratch()? };
        std::fs::write(preload.folder.path().join(FILE_NAME), LIBRARY)?;
        Ok(preload)
    }

    pub fn path(&self) -> Option<PathBuf> {
        (!LIBRARY.is_empty()).then(|| self.folder.path().join(FILE_NAME))
    }
}

/// What `time(NULL)` returns in a draw. Neighbouring times would give `minstd` the same door.
pub fn seed(draw: u32) -> u32 {
    1 + Sfc64::new(draw.into()).below((1 << 31) - 100_000) as u32
}
