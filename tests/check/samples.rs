//! Sample programs, filed by assignment and by the verdict that they should get: `pass`, `unclear`,
//! `fail/RULE` for that rule alone, `not-fail`, and `not-RULE` where that rule must not fail.

use std::path::{Path, PathBuf};

use crate::marks::*;

/// Samples that are about judging alone, which the games in memory test at a fraction of the cost.
/// Each is the start of a path. `cargo test --test check -- --ignored` marks them, as CI does.
const ABOUT_JUDGING: &[&str] = &[
    "guess/fail/",
    "monty/fail/",
    "price/fail/",
    "price/pass/confirms_",
    "price/pass/host_",
    "price/pass/keep_question_",
    "price/pass/main_menu",
    "price/unclear/only_",
    "price/unclear/question_",
    "any-monty/",
];
/// These among them also need a compiler, a terminal or the control of draws to show their fault.
const ABOUT_RUNNING: &[&str] = &[
    "any-monty/pass/echoes_answer",
    "guess/fail/runs/",
    "guess/fail/secret-ends/never_1000",
    "guess/fail/seeded/",
    "monty/fail/invalid-input/scanf_",
    "monty/fail/rand-sequence/two_",
    "price/fail/host-door/unset_",
    "price/fail/seeded/",
];

struct Sample {
    game: String,
    /// Its folder within the game's.
    due: String,
    path: PathBuf,
}

impl Sample {
    fn all() -> Vec<Self> {
        let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
        let mut all = Vec::new();
        for game in entries(&sample("")) {
            let folders = entries(&game).into_iter();
            for folder in
                folders.flat_map(|it| if name(&it) == "fail" { entries(&it) } else { vec![it] })
            {
                let due = folder.strip_prefix(&game).unwrap().to_str().unwrap();
                let filed = |path| Self { game: name(&game), due: due.into(), path };
                all.extend(entries(&folder).into_iter().map(filed));
            }
        }
        all
    }

    fn is_under(&self, start: &str) -> bool {
        self.path.strip_prefix(sample("")).unwrap().to_str().unwrap().starts_with(start)
    }

    fn is_in(&self, (game, ending): (&str, &str)) -> bool {
        self.game == game.replace('_', "-") && has_ending(&self.path, ending)
    }

    fn is_about_judging(&self) -> bool {
        let is_in = |list: &[&str]| list.iter().any(|start| self.is_under(start));
        is_in(ABOUT_JUDGING) && !is_in(ABOUT_RUNNING)
    }

    /// What went wrong, if anything did.
    fn mark(&self) -> Option<String> {
        // A folder handed in for `monty` would need a script too.
        let is_source = |file: &PathBuf| self.game == "monty" && !has_ending(file, "h");
        let source = files(&self.path).into_iter().find(is_source);
        let marks = check(&self.game, source.as_ref().unwrap_or(&self.path));
        let failed = marks.names("fail");
        let is_right = match self.due.split_once(['/', '-']) {
            Some(("fail", rule)) => marks.code == 1 && failed == [rule],
            Some(("not", "fail")) => matches!(marks.code, 0 | 3),
            Some(("not", rule)) => marks.code != 2 && !failed.contains(&rule),
            _ if self.due == "pass" => marks.code == 0 && marks.program["verdict"] == "pass",
            _ => {
                let is_shown = marks.rules("unclear").iter().all(|it| it["transcript"].is_string());
                self.due == "unclear" && marks.code == 3 && is_shown
            }
        };
        let problems = [marks.rules("fail"), marks.rules("unclear")].concat();
        let problems = serde_json::json!(problems[..problems.len().min(3)]);
        (!is_right)
            .then(|| format!("{}: exit code {}, {problems:#}", self.path.display(), marks.code))
    }
}

fn assert_verdicts(is_chosen: impl Fn(&Sample) -> bool) {
    let chosen = Vec::from_iter(Sample::all().into_iter().filter(is_chosen));
    assert!(!chosen.is_empty());
    let wrong =
        Vec::from_iter(chosen.iter().filter(|it| can_build(&it.path)).flat_map(Sample::mark));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// A test for each assignment and language, so that they run side by side.
macro_rules! groups {
    ($($game:ident: $($ending:ident)*;)*) => {
        const GROUPS: &[(&str, &str)] = &[$($((stringify!($game), stringify!($ending)),)*)*];
        $(mod $game {$(
            #[test]
            fn $ending() {
                super::assert_verdicts(|it| {
                    it.is_in((stringify!($game), stringify!($ending))) && !it.is_about_judging()
                });
            }
        )*})*
    };
}

groups! {
    monty: c cpp py java;
    price: cpp py java;
    guess: c cpp py java;
    any_guess: c py java js mjs rs;
    any_monty: cpp;
}

#[test]
#[ignore = "slow, and the games in memory test the same judges"]
fn those_about_judging() {
    assert_verdicts(Sample::is_about_judging);
}

#[test]
fn no_sample_is_left_out() {
    let all = Sample::all();
    for sample in all.iter().filter(|it| !it.is_about_judging()) {
        assert!(GROUPS.iter().any(|group| sample.is_in(*group)), "{}", sample.path.display());
    }
    for start in [ABOUT_JUDGING, ABOUT_RUNNING].concat() {
        assert!(all.iter().any(|sample| sample.is_under(start)), "{start}");
    }
}
