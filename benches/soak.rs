//! Marks each correct C and C++ sample again and again while every core is kept busy:
//! `cargo bench --bench soak [-- CHECKS [GAME]]`. The default of 200 checks takes about an hour.

mod support;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use support::{GAMES, arguments, doorprize, samples, verdict};

fn main() {
    let mut words = arguments().into_iter();
    let checks = words.next().map_or(200, |checks| checks.parse().expect("a number of checks"));
    let only = words.next();
    // The checks are each other's load: each plays on every core, and there are more than cores.
    let at_once = std::thread::available_parallelism().map_or(1, usize::from) + 1;
    let mut sound = true;
    let games = GAMES.into_iter().filter(|game| only.as_ref().is_none_or(|only| only == game));
    let correct =
        |game| samples(game, "pass", &["c", "cpp"]).into_iter().map(move |path| (game, path));
    for (game, path) in games.flat_map(correct) {
        let [started, failed, unclear] = [0; 3].map(AtomicUsize::new);
        let work = || {
            while started.fetch_add(1, Relaxed) < checks {
                let output = doorprize(&format!("check {game}")).arg(&path).output().unwrap();
                if !output.status.success() {
                    if output.status.code() == Some(3) { &unclear } else { &failed }
                        .fetch_add(1, Relaxed);
                    eprintln!(
                        "{}",
                        String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
                    );
                }
            }
        };
        std::thread::scope(|scope| (0..at_once).for_each(|_| drop(scope.spawn(work))));
        let [failed, unclear] = [failed, unclear].map(AtomicUsize::into_inner);
        let reached = failed == 0 && unclear * 100 <= checks;
        sound &= reached;
        let name = path.file_name().unwrap().display();
        println!(
            "{game} {name:<60} {checks} checks, {failed} failed, {unclear} unclear: {}",
            verdict(reached)
        );
    }
    assert!(sound, "a correct program did not pass often enough");
}
