//! How long marking each sample takes: `cargo bench --bench check [-- ENDINGS]`.
//!
//! The baseline is `--replay`, which builds the program and starts it once. What is left is marking.

mod support;

use std::path::Path;
use std::time::Instant;

use support::{GAMES, arguments, doorprize, median, project, samples, verdict};

fn main() {
    let mut endings = arguments();
    if endings.is_empty() {
        endings = ["c", "cpp", "py", "java"].map(String::from).into();
    }
    for ending in &endings {
        for game in GAMES {
            for folder in folders(game) {
                for path in samples(game, &folder, &[ending]) {
                    measure(game, &folder, &path, ending.starts_with('c'));
                }
            }
        }
    }
}

/// The folders of samples that are played to the end: not those that do not build, or that hang.
fn folders(game: &str) -> Vec<String> {
    let faults = project(&format!("tests/data/samples/{game}/fail")).read_dir().unwrap();
    let mut folders: Vec<_> = faults
        .map(|entry| entry.unwrap().file_name())
        .filter(|rule| rule != "builds" && rule != "runs")
        .map(|rule| format!("fail/{}", rule.display()))
        .collect();
    folders.sort();
    folders.insert(0, "pass".into());
    folders
}

fn measure(game: &str, folder: &str, path: &Path, native: bool) {
    let seconds = |flags, exit_code| {
        let once = |_| {
            let start = Instant::now();
            let output = doorprize(&format!("check {game} {flags}")).arg(path).output().unwrap();
            assert_eq!(output.status.code(), Some(exit_code), "{}", path.display());
            start.elapsed().as_secs_f64()
        };
        median((0..if native { 3 } else { 1 }).map(once).collect())
    };
    let building = seconds("--replay 0", 0);
    let marking = seconds("", i32::from(folder != "pass")) - building;
    let target = if native { verdict(marking < 2.0) } else { "" };
    let name = format!("{folder}/{}", path.file_name().unwrap().display());
    println!(
        "{game} {name:<70} {marking:>6.2} s, {:>5.1}x its build  {target}",
        marking / building
    );
}
