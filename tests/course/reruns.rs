//! Running the same command again.

use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::desk::*;

const CHECK: &str = "check monty all --out all/marks";

fn saved(desk: &Desk) -> Vec<String> {
    let names =
        desk.list("all/marks/.doorprize").into_iter().filter(|name| name.ends_with(".json"));
    names.map(|name| format!("all/marks/.doorprize/{name}")).collect()
}

#[test]
fn only_what_changed_is_marked_again() {
    let Some(desk) = Desk::with(files!["all/al/q.c" => BROKEN, "all/bo/q.c" => BROKEN]) else {
        return;
    };
    assert_has(&desk.run(CHECK).stdout, "2 students; 0 need a human");
    // A verdict that the marker would never give shows whether a saved result is used.
    for name in saved(&desk) {
        desk.write(
            &name,
            desk.read(&name)
                .replace(r#""script","verdict":"fail""#, r#""script","verdict":"pass""#),
        );
    }
    desk.write("all/bo/q.c", good());
    assert_has(&desk.run(CHECK).stdout, "2 students, 1 unchanged");
    let scores = || columns(&rows(&desk.read("all/marks/grades.csv")), "name score");
    assert_eq!(scores(), ["al|1", "bo|3"]);

    desk.write("points.toml", "[all]\npoints = 7\nrules = ['script']");
    assert_has(&desk.run(&format!("{CHECK} --rubric points.toml")).stdout, "2 unchanged");
    assert_eq!(scores(), ["al|7", "bo|0"]);
    assert_has(&desk.run(&format!("{CHECK} --exact")).stdout, "2 students; ");
}

#[test]
fn a_saved_result_that_cannot_be_read_is_marked_again() {
    let Some(desk) = Desk::with(files!["all/al/q.c" => BROKEN, "all/bo/q.c" => BROKEN]) else {
        return;
    };
    let first = desk.run(CHECK);
    let [damaged, newer] = &saved(&desk)[..] else { panic!("two results are saved") };
    desk.write(damaged, "{\"vers");
    desk.write(newer, desk.read(newer).replace(r#""version":1"#, r#""version":2"#));
    assert_eq!(desk.run(CHECK), first);
}

#[test]
fn an_interrupted_run_resumes() {
    let Some(desk) = Desk::with(files![
        "all/al/q.c" => BROKEN,
        "all/bo/q.c" => "int main(void) { for (;;) {} }",
        "all/cy/q.c" => BROKEN,
    ]) else {
        return;
    };
    let mut check = desk.command(&format!("{CHECK} --jobs 1"));
    let mut child = check.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while saved(&desk).is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(!desk.path("all/marks/grades.csv").exists());

    desk.write("all/bo/q.c", BROKEN);
    assert_has(&desk.run(CHECK).stdout, "3 students, 1 unchanged");
}

#[test]
fn what_the_teacher_edited_is_never_overwritten() {
    let Some(desk) = Desk::with(files![
        "all/al/q.c" => BROKEN,
        "all/bo/q.pdf" => PDF,
        "all/marks/grades.csv" => "from before",
    ]) else {
        return;
    };
    assert_has(&desk.run(CHECK).stderr, "The new one is all/marks/grades.new.csv");
    desk.write("all/marks/grades.new.csv", "edited");
    desk.write("all/marks/feedback/al.txt", "Come and see me.");
    desk.write("all/bo/q.c", BROKEN);
    for _ in 0..2 {
        desk.run(CHECK);
        assert_eq!(desk.read("all/marks/grades.csv"), "from before");
        assert_eq!(desk.read("all/marks/grades.new.csv"), "edited");
        assert_eq!(columns(&rows(&desk.read("all/marks/grades.new2.csv")), "score"), ["0", "0"]);
        assert_eq!(desk.read("all/marks/feedback/al.txt"), "Come and see me.");
        assert_eq!(desk.list("all/marks/feedback"), ["al.new.txt", "al.txt", "bo.txt"]);
        assert_has(&desk.read("all/marks/feedback/bo.txt"), "Score: 0 of 4");
    }
}
