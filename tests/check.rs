//! The marker, on sample programs that are filed by the verdict that they should get.
#![cfg(all(feature = "check", target_os = "linux"))]

mod support;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use support::{PROGRAM, as_people_save, doorprize, finish, project, run, tool};

const GAMES: [&str; 3] = ["monty", "price", "guess"];

fn sample(path: &str) -> PathBuf {
    project("tests/data/samples").join(path)
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    BTreeSet::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()))
        .into_iter()
        .collect()
}

fn can_build(source: &Path) -> bool {
    let tools = [("c", "cc"), ("cpp", "c++"), ("py", "python3"), ("java", "javac")];
    tool(tools.iter().find(|(ending, _)| source.extension().unwrap() == *ending).unwrap().1)
        .is_some()
}

struct Marks {
    code: i32,
    program: Value,
}

impl Marks {
    fn of(command: &mut Command) -> Self {
        let marked = finish(command, "");
        let json: Value =
            serde_json::from_str(&marked.stdout).unwrap_or_else(|_| panic!("{marked:?}"));
        Self { code: marked.code.unwrap(), program: json["programs"][0].clone() }
    }

    fn rules(&self, verdict: &str) -> Vec<&Value> {
        self.program["rules"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|rule| rule["verdict"] == verdict)
            .collect()
    }

    fn names(&self, verdict: &str) -> Vec<&str> {
        self.rules(verdict).iter().map(|rule| rule["name"].as_str().unwrap()).collect()
    }

    fn assert_passes(&self) {
        assert_eq!(
            (self.code, &self.program["verdict"]),
            (0, &"pass".into()),
            "{:#}",
            self.program
        );
    }
}

fn check(args: &str, path: &Path) -> Marks {
    Marks::of(doorprize(&format!("check --format json {args}")).arg(path))
}

fn correct_samples_pass(game: &str) {
    let samples = entries(&sample(game).join("pass"));
    assert!(samples.len() >= 4);
    samples
        .iter()
        .filter(|path| can_build(path))
        .for_each(|path| check(game, path).assert_passes());
}

fn faulty_samples_fail_their_rule_alone(game: &str) {
    for folder in entries(&sample(game).join("fail")) {
        for path in entries(&folder).iter().filter(|path| can_build(path)) {
            let marks = check(game, path);
            assert_eq!(
                (marks.code, marks.names("fail")),
                (1, vec![folder.file_name().unwrap().to_str().unwrap()]),
                "{:#}",
                marks.program
            );
        }
    }
}

macro_rules! for_each_game {
    ($($game:ident)*) => {$(
        mod $game {
            #[test]
            fn correct_samples_pass() {
                super::correct_samples_pass(stringify!($game));
            }

            #[test]
            fn faulty_samples_fail_their_rule_alone() {
                super::faulty_samples_fail_their_rule_alone(stringify!($game));
            }
        }
    )*};
}
for_each_game!(monty price guess);

#[test]
fn every_rule_has_a_faulty_sample_and_a_line_in_the_manual() {
    let manual = fs::read_to_string(project("docs/marking-reference.md")).unwrap();
    for (game, plain) in GAMES.into_iter().zip(["plain.c", "plain.cpp", "plain.c"]) {
        let path = sample(game).join("pass").join(plain);
        for rule in can_build(&path)
            .then(|| check(game, &path))
            .iter()
            .flat_map(|marks| marks.names("pass"))
        {
            assert!(
                GAMES.iter().any(|game| sample(game).join("fail").join(rule).exists()),
                "{rule}"
            );
            assert!(manual.contains(&format!("| `{rule}` |")), "{rule}");
        }
    }
}

#[test]
fn our_own_games_pass_to_the_letter() {
    for game in ["monty", "monty --brief", "price", "guess"] {
        let mut command = doorprize(&format!("check {} --exact --format json --", &game[..5]));
        Marks::of(command.arg(PROGRAM).args(game.split(' '))).assert_passes();
    }
}

#[test]
fn another_wording_is_played_and_marked() {
    let wording = project("tests/data/german.toml");
    for game in GAMES {
        let marks = |flags: &[&Path]| {
            let mut command = doorprize(&format!("check {game} --format json"));
            Marks::of(command.args(flags).args(["--", PROGRAM, game, "--wording"]).arg(&wording))
        };
        marks(&[Path::new("--wording"), &wording]).assert_passes();
        assert_eq!(marks(&[]).code, 3, "without the file, {game} can be neither passed nor failed");
    }
}

#[test]
fn what_cannot_be_seen_is_unclear() {
    for path in entries(&sample("price/unclear")).iter().filter(|path| can_build(path)) {
        let marks = check("price", path);
        assert!(
            marks.code == 3
                && marks.rules("unclear").iter().all(|rule| rule["transcript"].is_string()),
            "{:#}",
            marks.program
        );
    }
}

#[test]
fn a_static_program_that_seeds_from_the_clock_is_never_failed() {
    let Some(cc) = tool("cc") else { return };
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("a b.out");
    assert!(
        Command::new(cc)
            .arg("-static")
            .arg(sample("guess/pass/plain.c"))
            .arg("-o")
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    let marks = check("guess", &program);
    assert!(
        marks.code == 3
            && marks.names("pass").contains(&"hints")
            && marks.names("unclear").contains(&"secret-ends"),
        "{:#}",
        marks.program
    );
}

/// Within one tick of a clock, a replay comes out the same although the marker controls nothing.
/// This clock counts runs, so that it ticks at the worst moments on any machine.
#[test]
fn a_clock_that_is_out_of_reach_is_not_taken_for_control() {
    // Each pair of seeds gives the same first game, and others that differ.
    let guess = ("guess", "plain.c", "time(NULL)", [3, 5]);
    let price = ("price", "plain.cpp", "random_device{}()", [50_000, 60_000]);
    let mut wrong = Vec::new();
    // It ticks amid the first games, or just after them, when the marker waits for it.
    for ((game, name, seed, [first, second]), runs_per_tick) in
        [(guess, 25), (guess, 34), (price, 80), (price, 166)]
    {
        let folder = tempfile::tempdir().unwrap();
        let (plain, source) = (sample(game).join("pass").join(name), folder.path().join(name));
        if !can_build(&plain) {
            continue;
        }
        let clock = format!(
            r#"#include <stdio.h>
            unsigned slow_clock() {{
                FILE *runs = fopen({:?}, "a");
                fputc('.', runs);
                fflush(runs);
                return ftell(runs) / {runs_per_tick} % 2 ? {second} : {first};
            }}
            "#,
            folder.path().join("runs")
        );
        let plain = fs::read_to_string(plain).unwrap();
        assert!(plain.contains(seed));
        fs::write(&source, clock + &plain.replace(seed, "slow_clock()")).unwrap();
        let marks = check(&format!("{game} --sandbox off"), &source);
        if marks.code != 3 {
            wrong.push(format!("{game}, {runs_per_tick} runs a tick: {:?}", marks.names("fail")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn spacing_is_advice_unless_exact() {
    let path = sample("monty/pass/brief_spaces_case_punctuation.cpp");
    if can_build(&path) {
        assert!(
            check("monty", &path).program["advice"]
                .to_string()
                .contains("Choose a door from 1 to 3 : ")
        );
        assert_eq!(check("monty --exact", &path).names("fail"), ["valid-input", "invalid-input"]);
    }
}

#[test]
fn each_kind_of_trouble_has_its_own_message() {
    for (path, expected) in [
        ("monty/fail/builds/missing_semicolon.c", "missing_semicolon.c:"),
        ("monty/fail/runs/crashes_at_once.c", "segmentation fault"),
        ("monty/fail/runs/floods.c", "printed without end"),
        ("monty/fail/runs/eats_memory.c", "1 GiB of memory"),
        ("monty/fail/runs/closes_its_terminal.c", "closed its terminal"),
        ("monty/fail/runs/leaves_a_child.c", "left another process running"),
        ("price/fail/runs/hangs_on_a_switch.cpp", "hung"),
        ("price/fail/host-door/opens_the_pick.cpp", "but the player had picked door"),
    ] {
        if can_build(&sample(path)) {
            let report =
                finish(doorprize(&format!("check {}", &path[..5])).arg(sample(path)), "").stdout;
            assert!(
                Vec::from_iter(report.split_whitespace()).join(" ").contains(expected),
                "{report}"
            );
            assert!(!report.contains('\x1b') && report.len() < 10_000, "{report}");
        }
    }
}

#[test]
fn a_failure_can_be_replayed() {
    let path = sample("guess/fail/secret-hidden/prints_the_secret.c");
    if can_build(&path) {
        let marks = check("guess", &path);
        let [transcript, replay] =
            ["transcript", "replay"].map(|field| marks.rules("fail")[0][field].as_str().unwrap());
        let replay = replay.replacen("| doorprize", "| \"$0\"", 1);
        let replayed = finish(Command::new("sh").args(["-c", &replay, PROGRAM]), "");
        assert_eq!(replayed.stdout.trim_end(), transcript.replace(['«', '»'], "").trim_end());
    }
}

#[test]
fn a_source_may_be_saved_in_any_way() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("-my question1.C");
    let text =
        format!("// für die Übung\n{}", fs::read_to_string(sample("monty/pass/plain.c")).unwrap());
    for (_, saved) in as_people_save(&text).into_iter().filter(|_| tool("cc").is_some()) {
        fs::write(&path, saved).unwrap();
        check("monty", &path).assert_passes();
    }
}

#[test]
fn our_mistakes_are_not_the_students() {
    let no_compiler = finish(
        doorprize("check monty").arg(sample("monty/pass/plain.c")).env("PATH", "/nowhere"),
        "",
    );
    assert!(
        no_compiler.code == Some(2) && no_compiler.stderr.contains("needs cc"),
        "{no_compiler:?}"
    );
    for args in [
        "check monty missing.c",
        "check monty -- no-such-command",
        "check monty -- python3 missing.py",
        "check monty",
    ] {
        assert_eq!(run(args, "").code, Some(2), "{args}");
    }
}

#[test]
fn an_interrupted_marker_leaves_no_process_and_no_file() {
    use rustix::process::{Pid, Signal, kill_process};
    let (folder, scratch) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let script =
        "test -z \"$SECRET\" || exit; setsid sleep 999 & echo $! $$ >>\"$0\"; exec sleep 999";
    let list = folder.path().join("processes");
    let mut command = doorprize("check monty --sandbox off -- sh -c");
    let mut marker = command
        .arg(script)
        .arg(&list)
        .env("TMPDIR", scratch.path())
        .env("SECRET", "1")
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while !fs::read_to_string(&list).is_ok_and(|ids| ids.ends_with('\n')) {
        assert!(marker.try_wait().unwrap().is_none(), "the environment was not clean");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&marker), Signal::INT).unwrap();
    assert_eq!(marker.wait().unwrap().code(), Some(130));
    for id in fs::read_to_string(&list).unwrap().split_whitespace() {
        assert!(!Path::new("/proc").join(id).exists(), "{id} is still there");
    }
    assert!(entries(scratch.path()).is_empty());
}
