//! The programming languages, one row each.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

#[derive(Debug, PartialEq)]
pub struct Language {
    endings: &'static [&'static str],
    family: Family,
    /// Source that holds one of these reads what the player types.
    readers: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Family {
    C,
    Python,
    Java,
}

const C_READERS: &[&str] = &["scanf", "getchar", "gets", "getc", "getline", "cin", "stdin"];

static LANGUAGES: [Language; 4] = [
    Language { endings: &["c"], family: Family::C, readers: C_READERS },
    Language { endings: &["cpp", "cc", "cxx", "c++"], family: Family::C, readers: C_READERS },
    Language { endings: &["py"], family: Family::Python, readers: &["input(", "stdin"] },
    Language { endings: &["java"], family: Family::Java, readers: &["System.in", "readLine"] },
];

impl Language {
    /// By the file's ending, in either case. Headers have none.
    pub fn of(path: impl AsRef<Path>) -> Option<&'static Self> {
        let ending = path.as_ref().extension()?.to_str()?.to_lowercase();
        LANGUAGES.iter().find(|language| language.endings.contains(&&*ending))
    }

    /// Whether a source file holds a program's start, such as `main`. Any script does.
    pub fn starts_program(&self, text: &str) -> bool {
        static NOT_CODE: LazyLock<Regex> = LazyLock::new(|| {
            regex(r#"//.*|"(\\.|[^"\\\n])*"|(?s:/\*.*?\*/|#\s*if\s+0\b.*?#\s*(else|endif))"#)
        });
        static MAIN: LazyLock<Regex> = LazyLock::new(|| regex(r"\b(_t)?main\s*\("));
        self.family == Family::Python || MAIN.is_match(&NOT_CODE.replace_all(text, " "))
    }

    /// Whether `text` takes in the source at `path`, which is in this language, with `#include` or
    /// `import`. Such a source starts no program, and is not handed to the compiler by itself.
    pub fn takes_in(&self, text: &str, path: impl AsRef<Path>) -> bool {
        let (keywords, name) = match self.family {
            Family::C => (r"#\s*include", path.as_ref().file_name()),
            Family::Python => (r"(import|from)\s", path.as_ref().file_stem()),
            Family::Java => return false,
        };
        let name = name.unwrap_or_default().to_string_lossy();
        let line = || format!(r"(?m)^\s*{keywords}(.*[^\w\n-])?{}([^\w-]|$)", regex::escape(&name));
        name == "__init__" || text.contains(&*name) && regex(&line()).is_match(text)
    }

    #[allow(dead_code)]
    pub fn reads_input(&self, text: &str) -> bool {
        self.readers.iter().any(|reader| text.contains(reader))
    }

    /// Whether sources in the two languages can be parts of one program.
    pub fn links_with(&self, other: &Self) -> bool {
        self.family == other.family
    }
}

pub fn is_header(path: impl AsRef<Path>) -> bool {
    let ending = path.as_ref().extension().unwrap_or_default();
    ["h", "hh", "hpp", "hxx"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is sound")
}
