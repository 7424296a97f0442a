//! From the paths on the command line to each student's program: [`listing`] lists folders and
//! zips, [`layout`] reads their names, [`shape`] tells a course from a project, [`roster`] sorts the
//! files by student, [`bundle`] unpacks one student's, and [`program`] finds what to mark among them.

pub mod bundle;
mod layout;
mod listing;
pub mod paths;
pub mod program;
pub mod roster;
pub mod shape;
