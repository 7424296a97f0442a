//! Which of a student's files are marked, and what the marker gets with them.

use doorprize_runner::submission::Submission;

use super::desk::*;
use crate::with_only_submission;

#[test]
fn a_project_keeps_its_modules_and_data_byte_for_byte() {
    let kept = files![
        "game/game.py" => &b"# coding: cp1252\r\nfrom parts import ask\r\nopen('texts/rules.html') # \xe9"[..],
        "game/parts/__init__.py" => "",
        "game/parts/ask.py" => "input()",
        "game/rules.txt" => utf16("Rules\r\n"),
        "game/texts/rules.html" => "<p>",
    ];
    let litter = ["target/a.c", "node_modules/a/b.py", ".git/HEAD", "report.pdf", "A.class"];
    let litter = litter.map(|name| (format!("game/{name}"), Vec::new()));
    let desk = Desk::with([kept.clone(), litter.into()].concat());
    assert_eq!(columns(&desk.gradebook("game"), "name note"), ["game|"]);
    let kept = kept.into_iter().map(|(name, bytes)| (name["game/".len()..].into(), bytes));
    assert_eq!(*desk.marker.project.lock().unwrap(), kept.collect());
}

#[test]
fn a_folder_that_the_code_never_names_is_another_student() {
    let desk = Desk::with(files!["all/al.py" => "input()", "all/bo/essay.pdf" => PDF]);
    assert_eq!(columns(&desk.gradebook("all"), "name"), ["al", "bo"]);
}

#[test]
fn the_program_that_reads_input_is_preferred_and_named() {
    let hello = "int main(void) { puts(\"Hello\"); } // fail:tally";
    let [main, input, _] = in_parts();
    let desk = Desk::with(files![
        "all/al/question1.c" => hello, "all/al/question2.c" => good(),
        "all/bo/hello.c" => hello, "all/bo/game.c" => main, "all/bo/input.c" => input,
        "all/cy/guess_test.py" => "input()", "all/cy/notes.py" => "# fail:tally",
        "all/di/a.c" => program("fail:tally"), "all/di/b.c" => good(), "all/di/question1.sh" => "cc b.c",
    ]);
    assert_eq!(
        columns(&desk.gradebook("all"), "note"),
        [
            "Of the programs question1.c, question2.c, question2.c was marked: it alone reads input.",
            "Of the programs game.c, hello.c, game.c was marked: it alone reads input.",
            "Of the programs guess_test.py, notes.py, guess_test.py was marked: it alone reads input.",
            "Of the programs a.c, b.c, b.c was marked: the script names it.",
        ]
    );
}

#[test]
fn a_script_beside_a_bare_program_costs_nothing() {
    let desk =
        Desk::with(files!["question1.c" => good(), "other.c" => good(), "question1.sh" => "true"]);
    let advice = |args| desk.json(args)["programs"][0]["advice"].to_string();
    assert_has(&advice("question1.c --format=json"), "Mend question1.sh");
    assert_eq!(desk.run("question1.c").code, 0);
    assert_eq!(advice("other.c --format=json"), "[]");
    desk.write("question1.sh", SCRIPT);
    assert_has(&advice("question1.c --format=json"), "as it should");
}

#[test]
fn a_replay_command_leads_to_that_students_program() {
    let [al, bo] = ["al", "bo"].map(|name| program(&format!("fail:tally by {name}")));
    let desk = Desk::with(files![
        "all.zip" => zip(files!["al_1_5_q.c" => &*al, "bo_2_6_q.c" => &*bo]),
        "each/al/q.c" => &*al, "each/bo/question1.c" => &*bo, "each/bo/question2.c" => BROKEN,
        "flat/al.c" => &*al, "flat/bo.c" => &*bo,
    ]);
    for (paths, words) in [
        ("all.zip", "all.zip --student=2"),
        ("each", "each --student=bo"),
        ("each/al each/bo", "each/bo"),
        ("flat", "flat/bo.c"),
        ("all.zip --student=Bo", "all.zip --student=2"),
    ] {
        assert_has(&desk.run(paths).stdout, &format!("--replay 1 {words}\n"));
        let played = with_only_submission(&desk.flags(words), |submission, _| {
            let (Submission::Project { sources, .. } | Submission::Sources(sources)) = submission
            else {
                panic!("{submission:?}")
            };
            assert_eq!(std::fs::read_to_string(&sources[0]).unwrap(), bo);
            Ok(())
        });
        assert_eq!(played, Ok(()));
    }
    let unnamed = with_only_submission(&desk.flags("all.zip"), |_, _| Ok(())).unwrap_err();
    assert_has(&unnamed.message.unwrap(), "add --student");
}

#[test]
fn a_cargo_project_is_marked_by_its_main_file() {
    let desk = Desk::with(files![
        "game/Cargo.toml" => "[package]",
        "game/src/main.rs" => "fn main() { stdin(); }",
        "game/src/old/first.rs" => "fn main() { stdin(); stdin(); }",
    ]);
    let notes = columns(&desk.gradebook("game"), "note");
    assert!(notes[0].ends_with("src/main.rs was marked: Cargo would run it."), "{notes:?}");
}
