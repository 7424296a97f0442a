//! The names that Canvas, Moodle and Blackboard give to the files in a download.

use std::sync::LazyLock;

use regex::Regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum System {
    Canvas,
    Moodle,
    Blackboard,
}

/// What a system put before a file's own name.
#[derive(Debug, PartialEq)]
pub struct Label<'a> {
    pub system: System,
    /// For Blackboard, the assignment's title and the user name.
    pub name: &'a str,
    pub id: &'a str,
    pub late: bool,
    /// Larger is newer: Canvas's number for the file, or the time of Blackboard's attempt.
    pub order: u64,
    /// In bytes.
    pub length: usize,
}

static PATTERNS: LazyLock<[(System, Regex); 4]> = LazyLock::new(|| {
    let canvas = "(?<name>[^/]*?)_(?<late>(?:LATE|late)_)?(?<id>[0-9]+)_";
    [
        (
            System::Blackboard,
            "(?<name>[^/]+?)_attempt_(?<order>[0-9]{4}(?:-[0-9]{2}){5})[_/]?(?<own>.*)".into(),
        ),
        (
            System::Moodle,
            "(?<name>[^/]*?)_(?<id>[0-9]+)_assignsubmission_[a-z]+_?/?(?<own>.*)".into(),
        ),
        (System::Canvas, format!("{canvas}(?<order>[0-9]+)_(?<own>[^/]+)")),
        (System::Canvas, format!("{canvas}(?<own>(?:text|link)[.]html)")),
    ]
    .map(|(system, pattern)| (system, regex(&format!("(?s)^{pattern}$"))))
});

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is sound")
}

pub fn label(path: &str) -> Option<Label<'_>> {
    PATTERNS.iter().find_map(|(system, pattern)| {
        let found = pattern.captures(path)?;
        let part = |name| found.name(name).map_or("", |part| part.as_str());
        Some(Label {
            system: *system,
            name: part("name"),
            id: part("id"),
            late: !part("late").is_empty(),
            order: part("order").replace('-', "").parse().unwrap_or(0),
            length: path.len() - part("own").len(),
        })
    })
}

/// What remains of the name of a Blackboard receipt after its label.
pub const RECEIPT: &str = ".txt";

/// The full name and the user name in a receipt's first line, `Name: Ada Lovelace (alovelace)`.
pub fn names_in_receipt(receipt: &str) -> Option<(&str, &str)> {
    let (_, names) = receipt.lines().next()?.split_once([':', '：'])?;
    let (name, user) = names.trim().strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim(), user))
}

/// The user name in `Title_username`. Either may hold a `_`, but the title is everybody's.
pub fn user_name<'a>(label: &'a str, everybody: &[String]) -> &'a str {
    let mut starts = label.rmatch_indices('_').map(|(at, _)| at + 1);
    let last = starts.clone().next().unwrap_or(0);
    let shared = starts.find(|&at| everybody.iter().all(|other| other.starts_with(&label[..at])));
    &label[shared.unwrap_or(last)..]
}

/// Splits Canvas's `question1-2.c` into `question1.c` and 2.
pub fn without_version(name: &str) -> (String, u32) {
    static VERSION: LazyLock<Regex> = LazyLock::new(|| regex(r"^(.+)-([0-9]{1,2})(\.[^.]+)?$"));
    let Some(found) = VERSION.captures(name) else {
        return (name.into(), 0);
    };
    let ending = found.get(3).map_or("", |ending| ending.as_str());
    (format!("{}{ending}", &found[1]), found[2].parse().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_system() {
        for (path, expected) in [
            ("doejo_LATE_12_345_q_1_2_x.c", ("doejo", "12", true, 345, "q_1_2_x.c")),
            ("_12_345_a.c", ("", "12", false, 345, "a.c")),
            ("doejo_12_text.html", ("doejo", "12", false, 0, "text.html")),
            ("Jo Doe_7_assignsubmission_file_/src/a.c", ("Jo Doe", "7", false, 0, "src/a.c")),
            ("Jo Doe_7_assignsubmission_file/a.c", ("Jo Doe", "7", false, 0, "a.c")),
            ("Jo_Doe_7_assignsubmission_file_a.c", ("Jo_Doe", "7", false, 0, "a.c")),
            (
                "Lab_1_2_jo_attempt_2026-01-31-12-00-00.txt",
                ("Lab_1_2_jo", "", false, 20260131120000, RECEIPT),
            ),
        ] {
            let Label { name, id, late, order, length, .. } = label(path).unwrap();
            assert_eq!((name, id, late, order, &path[length..]), expected);
        }
        assert_eq!(label("jo/shot_2026_01_31.png"), None);
    }

    #[test]
    fn tells_the_user_name_from_the_title() {
        let everybody = ["Lab_1_jo_doe".into(), "Lab_1_al".into()];
        assert_eq!(user_name("Lab_1_jo_doe", &everybody), "jo_doe");
        assert_eq!(user_name("Lab_1_al", &everybody[1..]), "al");
    }
}
