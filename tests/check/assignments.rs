//! Assignment files: learnt from a model answer, printed, and edited.

use std::fs;
use std::path::Path;

use doorprize_testing::{Run, doorprize, finish, run};

use crate::marks::*;

fn learn(model: &Path) -> Run {
    finish(doorprize("assignment --from").arg(model), "")
}

fn check_by(assignment: &str, path: &Path) -> Marks {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("our game.toml");
    fs::write(&file, assignment).unwrap();
    Marks::of(doorprize("check --format json").arg(&file).arg(path))
}

#[test]
fn a_model_answer_passes_its_own_file_and_another_game_does_not() {
    let [model, other] =
        ["name_and_limit.c", "replay_and_totals.c"].map(|it| sample("any-guess/pass").join(it));
    if can_build(&model) {
        let file = learn(&model);
        for line in ["game = \"any-guess\"", "range = [1, 20]", "limit = 6", "count-tries = true"] {
            assert!(file.stdout.lines().any(|it| it.starts_with(line)), "no {line} in {file:?}");
        }
        check_by(&file.stdout, &model).assert_passes();
        assert_eq!(check_by(&file.stdout, &other).names("fail"), ["set-range", "set-limit"]);
    }
}

#[test]
fn the_game_of_a_model_answer_is_found() {
    for (path, game) in
        [("any-monty/pass/own_letters.cpp", "any-monty"), ("monty/pass/plain.c", "monty")]
    {
        if can_build(&sample(path)) {
            let file = learn(&sample(path));
            assert!(file.stdout.contains(&format!("game = \"{game}\"")), "{file:?}");
            check_by(&file.stdout, &sample(path)).assert_passes();
        }
    }
}

#[test]
fn a_faulty_model_answer_is_refused() {
    let model = sample("any-guess/fail/secret-ends/never_100.c");
    if can_build(&model) {
        let refusal = learn(&model);
        assert_eq!((refusal.code, &*refusal.stdout), (Some(1), ""), "{refusal:?}");
        assert!(refusal.stderr.contains("FAIL: secret-ends"), "{refusal:?}");
        let replay = refusal.stderr.lines().find(|line| line.contains("--replay")).unwrap();
        assert!(replay.contains("never_100.c"), "{replay}");
    }
}

#[test]
fn each_example_is_printed_and_can_be_passed() {
    for name in ["asked-range", "replay-and-totals", "name-and-limit"] {
        let path = sample(&format!("any-guess/pass/{}.c", name.replace('-', "_")));
        if can_build(&path) {
            check_by(&run(&format!("assignment {name}"), "").stdout, &path).assert_passes();
        }
    }
}

#[test]
fn a_dropped_rule_is_neither_judged_nor_shown() {
    let path = sample("monty/fail/uses-switch/if_instead.c");
    if can_build(&path) {
        let whole = run("assignment monty", "").stdout;
        assert_eq!(check_by(&whole, &path).names("fail"), ["uses-switch"]);
        let kept = whole.lines().filter(|line| !line.trim().starts_with("\"uses-switch\","));
        let marks = check_by(&Vec::from_iter(kept).join("\n"), &path);
        marks.assert_passes();
        let shown = marks.program.to_string().replace(path.to_str().unwrap(), "");
        assert!(!shown.contains("uses-switch"), "{shown}");
    }
}
