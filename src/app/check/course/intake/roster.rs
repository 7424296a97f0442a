//! Who handed in which files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::layout::{self, Label, System, label};
use super::listing::{self, DOWNLOAD, Item, MIB, Refusal};
use super::paths::stem;
use super::program::is_source;
use super::shape::{self, is_container, is_download, is_one_project, name_of, owner, top};
use crate::app::check::language::is_header;
use crate::app::check::submission::Submission;
use crate::app::common::text::decode;
use crate::app::failure::{Failure, Result};

pub struct Student {
    pub name: String,
    pub id: String,
    /// Only Canvas tells.
    pub late: Option<bool>,
    /// Where the teacher finds the work.
    pub location: String,
    pub work: Work,
}

pub enum Work {
    Files(Files),
    /// Marked where it is.
    InPlace(Submission),
    Unreadable(Refusal),
}

#[derive(Default)]
pub struct Files {
    /// Each with its [`Label::order`].
    pub items: Vec<(u64, Item)>,
    pub system: Option<System>,
}

impl Student {
    pub fn new(name: &str, location: &str, work: Work) -> Self {
        Self { name: name.into(), id: String::new(), late: None, location: location.into(), work }
    }

    fn with_files(name: &str, location: &str, items: Vec<Item>) -> Self {
        let items = items.into_iter().map(|item| (0, item)).collect();
        Self::new(name, location, Work::Files(Files { items, system: None }))
    }

    /// Everything in these paths, as the work of one student.
    pub fn of_all(paths: &[PathBuf], out: Option<&Path>) -> Self {
        let list = |path: &PathBuf| match is_container(path) {
            true => listing::list(path, out),
            false => Ok(with_headers(vec![Item::named(path)])),
        };
        let (name, location) = (name_of(&paths[0]), paths[0].to_string_lossy());
        match paths.iter().map(list).collect::<std::result::Result<Vec<_>, _>>() {
            Ok(items) => Self::with_files(&name, &location, items.concat()),
            Err(refusal) => Self::new(&name, &location, Work::Unreadable(refusal)),
        }
    }
}

#[derive(Default)]
pub struct Roster {
    pub students: Vec<Student>,
    /// Files that are nobody's.
    pub strays: Vec<String>,
    labelled: BTreeMap<(System, String, String), Student>,
}

impl Roster {
    pub fn of(students: Vec<Student>) -> Self {
        Self { students, ..Self::default() }
    }

    pub fn read(paths: &[PathBuf], out: Option<&Path>) -> Result<Self> {
        let (mut roster, mut files) = (Self::default(), Vec::new());
        for path in paths {
            if is_container(path) {
                roster.add_container(path, out, paths.len() == 1)?;
            } else if shape::is_executable(path) && !shape::is_labelled(path) {
                let work = Work::InPlace(Submission::from_path(path)?);
                roster.students.push(Student::new(&name_of(path), &path.to_string_lossy(), work));
            } else {
                files.push(Item::named(path));
            }
        }
        match files.first() {
            Some(first) if is_one_project(&files) => {
                let (name, location) = (stem(first.path()).to_owned(), first.location());
                roster.students.push(Student::with_files(&name, &location, with_headers(files)));
            }
            _ => roster.add_course(files),
        }
        roster.finish();
        Ok(roster)
    }

    fn add_container(&mut self, path: &Path, out: Option<&Path>, alone: bool) -> Result {
        let (name, location) = (name_of(path), path.to_string_lossy());
        let folder = format!("{name}/");
        match (listing::list(path, out), label(&folder)) {
            (Ok(items), Some(label)) if path.is_dir() && !items.is_empty() => {
                items.into_iter().for_each(|item| self.add_labelled(&label, item));
            }
            (Err(refusal), _) if alone => return Err(Failure::usage(refusal)),
            (Ok(items), _) if alone || shape::is_section(&items) => {
                self.add_unwrapped(&name, &location, items, 0);
            }
            _ if path.is_file() && shape::is_labelled(path) => {
                self.add_course(vec![Item::named(path)])
            }
            _ => self.students.push(Student::of_all(&[path.into()], out)),
        }
        Ok(())
    }

    /// Looks through the folders and zips that only wrap the rest.
    fn add_unwrapped(&mut self, name: &str, location: &str, items: Vec<Item>, depth: usize) {
        const MOST_WRAPPERS: usize = 8;
        if is_one_project(&items) {
            return self.students.push(Student::with_files(name, location, items));
        }
        let inside = match shape::wrapper(&items).filter(|_| depth < MOST_WRAPPERS) {
            None => return self.add_course(items),
            Some(wrapper) => match top(wrapper) {
                None => wrapper.open_zip(DOWNLOAD).unwrap_or_default(),
                Some(folder) => {
                    let inside = items.iter().filter(|item| top(item) == Some(folder));
                    inside.map(|item| item.clone().without_prefix(folder.len() + 1)).collect()
                }
            },
        };
        let mut inner = Self::default();
        inner.add_unwrapped(name, location, inside, depth + 1);
        if inner.students.len() < 2 && inner.labelled.is_empty() {
            // It was the only student's folder.
            return self.add_course(items);
        }
        items.iter().filter(|item| owner(item).is_none()).for_each(|item| self.add_stray(item));
        self.strays.append(&mut inner.strays);
        self.students.append(&mut inner.students);
        inner.labelled.into_iter().for_each(|student| self.merge(student));
    }

    fn add_stray(&mut self, item: &Item) {
        self.strays.extend((!item.path().is_empty()).then(|| item.location()));
    }

    /// Adds a student for each label, each folder, each zip and each loose source.
    fn add_course(&mut self, items: Vec<Item>) {
        let mut folders: BTreeMap<String, Vec<Item>> = BTreeMap::new();
        let (mut loose, mut others) = (BTreeMap::<_, Vec<Item>>::new(), Vec::new());
        for item in items {
            let path = item.path().to_owned();
            match (label(&path), owner(&item).map(str::to_owned)) {
                (Some(label), _) => self.add_labelled(&label, item.without_prefix(label.length)),
                (None, Some(folder)) if top(&item).is_some() => {
                    let inside = item.without_prefix(folder.len() + 1);
                    folders.entry(folder).or_default().push(inside);
                }
                (None, Some(name)) => loose.entry((item.root(), name)).or_default().push(item),
                (None, None) => others.push(item),
            }
        }
        let any_loose = !loose.is_empty();
        for item in others {
            match loose.get_mut(&(item.root(), stem(item.path()).to_owned())) {
                Some(items) => items.push(item),
                None if is_header(item.path()) && item.on_disk().is_some() && any_loose => {}
                None => self.add_stray(&item),
            }
        }
        for ((_, name), items) in loose {
            let location = items[0].location();
            self.students.push(Student::with_files(&name, &location, with_headers(items)));
        }
        for (name, items) in folders {
            match is_download(&items) {
                true => self.add_course(items),
                false => self.students.push(Student::with_files(&name, &items[0].root(), items)),
            }
        }
    }

    fn add_labelled(&mut self, label: &Label, item: Item) {
        let location = item.location();
        let files = Files { items: vec![(label.order, item)], system: Some(label.system) };
        let student = Student {
            id: label.id.into(),
            late: (label.system == System::Canvas).then_some(label.late),
            ..Student::new(label.name, &location, Work::Files(files))
        };
        self.merge(((label.system, label.name.into(), label.id.into()), student));
    }

    fn merge(&mut self, (key, more): ((System, String, String), Student)) {
        match (self.labelled.get_mut(&key), more) {
            (
                Some(Student { work: Work::Files(files), late, .. }),
                Student { work: Work::Files(more), late: more_late, .. },
            ) => {
                files.items.reserve_exact(more.items.len());
                files.items.extend(more.items);
                *late = more_late.max(*late);
            }
            (_, more) => drop(self.labelled.insert(key, more)),
        }
    }

    fn finish(&mut self) {
        let on_blackboard = self.labelled.keys().filter(|key| key.0 == System::Blackboard);
        let labels: Vec<_> = on_blackboard.map(|key| key.1.clone()).collect();
        for ((system, ..), mut student) in std::mem::take(&mut self.labelled) {
            if system == System::Blackboard {
                (student.name, student.id) = names_on_blackboard(&student, &labels);
            }
            self.students.push(student);
        }
        // Two files called question1.c are told apart by their folders.
        let key = |student: &Student| (student.name.to_lowercase(), student.id.clone());
        self.students.sort_by_cached_key(key);
        for namesakes in self.students.chunk_by_mut(|a, b| key(a) == key(b)) {
            if namesakes.len() > 1 {
                namesakes.iter_mut().for_each(|student| student.name = student.location.clone());
            }
        }
    }
}

/// A loose source on disk finds the headers beside it, as it would if it were marked in place.
fn with_headers(mut items: Vec<Item>) -> Vec<Item> {
    let source = items.iter().find(|item| is_source(item.path())).and_then(Item::on_disk);
    let folder = source.and_then(Path::parent).map(|folder| Path::new(".").join(folder));
    let beside = folder.and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let headers = beside.filter(|entry| {
        is_header(entry.file_name()) && entry.file_type().is_ok_and(|it| it.is_file())
    });
    items.splice(..0, headers.map(|header| Item::named(&header.path())));
    items
}

fn names_on_blackboard(student: &Student, labels: &[String]) -> (String, String) {
    let items = if let Work::Files(files) = &student.work { &files.items[..] } else { &[] };
    let receipts = items.iter().filter(|(_, item)| item.path() == layout::RECEIPT);
    let mut texts = receipts.filter_map(|(_, item)| item.read(MIB).ok()).map(|text| decode(&text));
    let from_receipt = texts.find_map(|text| {
        layout::names_in_receipt(&text).map(|(name, user)| (name.into(), user.into()))
    });
    from_receipt.unwrap_or_else(|| {
        let user = layout::user_name(&student.name, labels);
        (user.into(), user.into())
    })
}
