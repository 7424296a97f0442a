//! Fills `--out`, and never overwrites a gradebook or a feedback file that somebody has edited.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{Results, Row, gradebook, page, text};
use crate::app::check::course::saved::{self, digest, unwritable};
use crate::app::common::output_file::OutputFile;
use crate::app::common::text::visible;
use crate::app::failure::{Result, note};

/// Returns a few lines that say where things are.
pub fn write(results: &Results, out: &Path) -> Result<String> {
    let mut ledger = Ledger::open(out)?;
    // Without the byte order mark, Excel garbles every name that is not ASCII.
    let for_excel = format!("\u{feff}{}", gradebook::csv(results).replace('\n', "\r\n"));
    let gradebook = ledger.write(&out.join("grades"), "csv", &for_excel)?;

    let feedback = out.join("feedback");
    fs::create_dir_all(&feedback).map_err(|error| unwritable(&feedback, &error))?;
    let mut taken = HashSet::new();
    for row in &results.rows {
        let text = text::feedback(results, row, &results.saved.load(row.student)?);
        ledger.write(&feedback.join(file_name(row, &mut taken)), "txt", &text)?;
    }

    let index = out.join("index.html");
    let mut file = OutputFile::create("--out", &index)?;
    page::write(results, &mut file)?;
    file.finish()?;
    let [index, gradebook, feedback] =
        [index, gradebook, feedback].map(|path| visible(&path.to_string_lossy()));
    Ok(format!("  Overview:  {index}\n  Gradebook: {gradebook}\n  Feedback:  {feedback}/\n"))
}

/// Safe on any system, and unlike every other even where case does not count.
fn file_name(row: &Row, taken: &mut HashSet<u128>) -> String {
    let is_safe = |c: &char| c.is_alphanumeric() || matches!(c, '\u{300}'..='\u{1fff}' | '-');
    let words = |text: &str, most| {
        let safe: String = text.chars().map(|c| Some(c).filter(is_safe).unwrap_or(' ')).collect();
        Vec::from_iter(safe[..safe.floor_char_boundary(most)].split_whitespace().map(str::to_owned))
    };
    let mut parts = vec![words(&row.student.name, 120), words(&row.student.id, 60)];
    parts.dedup();
    let words = parts.concat();
    let name = if words.is_empty() { "student".into() } else { words.join("_") };
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    let mut names = std::iter::once(name.clone()).chain(numbered);
    names.find(|name| taken.insert(short(&digest([name.to_lowercase()])))).unwrap_or_default()
}

/// The first half of a digest is plenty to tell files apart.
fn short(digest: &str) -> u128 {
    digest.get(..32).and_then(|half| u128::from_str_radix(half, 16).ok()).unwrap_or(0)
}

/// The digests of all that we have written. A file with any other is somebody's work.
struct Ledger {
    path: PathBuf,
    file: File,
    ours: HashSet<u128>,
}

impl Ledger {
    fn open(out: &Path) -> Result<Self> {
        let path = out.join(saved::FOLDER).join("written-1.txt");
        let ours = fs::read_to_string(&path).unwrap_or_default().lines().map(short).collect();
        let file = File::options().append(true).create(true).open(&path);
        Ok(Self { file: file.map_err(|error| unwritable(&path, &error))?, path, ours })
    }

    /// Writes `STEM.ENDING`, or else `STEM.new.ENDING`, `STEM.new2.ENDING` and so on.
    fn write(&mut self, stem: &Path, ending: &str, text: &str) -> Result<PathBuf> {
        // Entered first, so that a run that dies in between does not disown its own file.
        let written = digest([text]);
        if self.ours.insert(short(&written)) {
            let entered = self.file.write_all(format!("{written}\n").as_bytes());
            entered.map_err(|error| unwritable(&self.path, &error))?;
        }
        let wanted = stem.with_added_extension(ending);
        let (mut path, mut tries) = (wanted.clone(), 0);
        while !self.may_replace(&path)? {
            tries += 1;
            let number = if tries == 1 { String::new() } else { tries.to_string() };
            path = stem.with_added_extension(format!("new{number}.{ending}"));
        }
        let mut file = OutputFile::create("--out", &path)?;
        file.write(text)?;
        file.finish()?;
        if path != wanted {
            let (wanted, path) = (wanted.display(), path.display());
            note(format_args!("{wanted} has been edited, so it is kept. The new one is {path}."));
        }
        Ok(path)
    }

    fn may_replace(&self, path: &Path) -> Result<bool> {
        match fs::read(path) {
            Ok(bytes) => Ok(self.ours.contains(&short(&digest([bytes])))),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(true),
            Err(error) => Err(unwritable(path, &error)),
        }
    }
}
