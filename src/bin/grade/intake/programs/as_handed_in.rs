//! A program with our repairs undone: in its own folders and packages, and with its own bytes.

use super::own_files::{Placed, can_be_written};
use super::paths::{below_depth, folder_of, parts, shared_depth};
use super::source::Source;
use super::unit::Unit;
use crate::language::Toolchain;
use crate::text::file_name;

impl Unit {
    /// `None` when that could make no difference.
    pub fn as_handed_in(&self, toolchain: &Toolchain) -> Option<Self> {
        let mut unit = self.clone();
        for source in unit.sources.iter_mut().chain(&mut unit.spare) {
            *source = source.as_handed_in(toolchain);
        }
        let is_changed = self.sources.iter().any(Source::is_changed);
        if self.start().is_found_by_class {
            if let Some(package) = self.start().package() {
                unit.main = format!("{package}.{}", self.main);
            }
            let flags = toolchain.language().flags_for_packages();
            unit.flags = flags.iter().map(|&flag| flag.to_owned()).collect();
            unit.beside_code = self.own_files.everything(&self.sources).placed;
            return is_changed.then_some(unit);
        }
        unit.restore_folders()?;
        (is_changed || !unit.home.is_empty()).then_some(unit)
    }

    /// `None` when some path would not be safe in a command line.
    fn restore_folders(&mut self) -> Option<()> {
        let home = self.sources[0].folder().to_owned();
        let provided = &self.provided_files;
        let is_students = |source: &Source| provided.iter().all(|file| file.path != source.path);
        let mut depth = parts(&home).count();
        for source in self.sources.iter().filter(|source| is_students(source)) {
            depth = depth.min(shared_depth(&home, source.folder()));
        }
        let mut handed_in = Vec::new();
        for file in self.own_files.all() {
            depth = depth.min(shared_depth(&home, folder_of(&file.path)));
            handed_in.push(file.clone());
        }
        let prefix = |folder: &str| match below_depth(folder, depth) {
            below if below.is_empty() => below,
            below => below + "/",
        };
        for source in self.sources.iter_mut().chain(&mut self.spare) {
            source.name = if is_students(source) || !source.is_provided {
                prefix(source.folder()) + file_name(&source.name)
            } else {
                prefix(&home) + &source.name
            };
            if source.name.starts_with(['-', '@']) || !can_be_written(&source.name) {
                return None;
            }
        }
        let mut beside_code = Vec::new();
        for file in handed_in {
            let path = below_depth(&file.path, depth);
            if can_be_written(&path) {
                beside_code.push(Placed { path, file });
            }
        }
        self.beside_code = beside_code.into();
        self.home = prefix(&home);
        Some(())
    }
}
