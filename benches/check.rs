//! How long marking each correct sample takes: `cargo bench --bench check [-- ENDINGS]`.
//!
//! The baseline is `--replay`, which builds the program and starts it once. What is left is marking.

mod support;

use support::{correct_samples, doorprize, median, timed, verdict};

fn main() {
    let mut endings: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if endings.is_empty() {
        endings = ["c", "cpp", "py", "java"].map(String::from).into();
    }
    for ending in &endings {
        let native = ending.starts_with('c');
        for (game, path) in correct_samples(&[ending]) {
            let seconds = |flags| {
                let once = |_| timed(doorprize(&format!("check {game} {flags}")).arg(&path)).0;
                median((0..if native { 3 } else { 1 }).map(once).collect())
            };
            let building = seconds("--replay 0");
            let marking = seconds("") - building;
            let target = if native { verdict(marking < 2.0) } else { "" };
            let name = path.file_name().unwrap().display();
            println!(
                "{game} {name:<60} {marking:>6.2} s, {:>5.1}x its build  {target}",
                marking / building
            );
        }
    }
}
