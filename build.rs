//! Compiles the library that the marker preloads into students' programs, to be embedded, and
//! takes a fingerprint of the marker, so that results of another marker are not used again.

use std::env;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

const SOURCE: &str = "src/app/check/run/linux/preload/library.rs";
/// All that verdicts depend on.
const MARKER: [&str; 2] = ["src/app/check", "src/app/common/wording"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name| env::var(name).unwrap_or_default();
    if setting("CARGO_FEATURE_CHECK").is_empty() || setting("CARGO_CFG_TARGET_OS") != "linux" {
        return;
    }
    let mut fingerprint = DefaultHasher::new();
    for folder in MARKER {
        println!("cargo::rerun-if-changed={folder}");
        hash(Path::new(folder), &mut fingerprint);
    }
    println!("cargo::rustc-env=MARKER_FINGERPRINT={:016x}", fingerprint.finish());
    let library = PathBuf::from(setting("OUT_DIR")).join("preload.so");
    if setting("CARGO_CFG_TARGET_ENV") != "gnu" || setting("CARGO_CFG_TARGET_POINTER_WIDTH") != "64"
    {
        // It is written for 64-bit glibc. Elsewhere the marker does without control of the draws.
        return std::fs::write(library, []).expect("OUT_DIR can be written");
    }
    let mut rustc = Command::new(setting("RUSTC"));
    rustc.args([
        "--edition=2024",
        "--crate-type=cdylib",
        "-Copt-level=2",
        "-Cpanic=abort",
        "-Cstrip=symbols",
    ]);
    rustc.args(["--target", &setting("TARGET"), SOURCE, "-o"]).arg(library);
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        rustc.arg(format!("-Clinker={linker}"));
    }
    assert!(rustc.status().expect("rustc starts").success(), "{SOURCE} does not compile");
}

fn hash(path: &Path, fingerprint: &mut DefaultHasher) {
    let Ok(entries) = path.read_dir() else {
        return std::fs::read(path).expect("the source can be read").hash(fingerprint);
    };
    let mut paths = Vec::from_iter(entries.flatten().map(|entry| entry.path()));
    paths.sort();
    paths.iter().for_each(|path| hash(path, fingerprint));
}
