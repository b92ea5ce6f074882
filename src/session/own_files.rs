//! The player's files on their way in and out: archives, and levels that are dropped on a page.

use std::path::{Path, PathBuf};

use super::Session;
use crate::base::names;
use crate::level::list;
use crate::platform::{abilities, atomic, clock, files};
use crate::store::{archive, copies, level_file};
use crate::ui;

impl Session {
    pub fn export(&mut self) {
        self.save_settings();
        self.save_progress();
        let stem = format!("crazy-marbles-{}", ui::date(clock::now_unix()));
        let names = level_file::numbered_stems(&stem).map(|stem| stem + ".zip");
        let saved = archive::export(&self.folders)
            .and_then(|bytes| atomic::write_new(&self.folders.shared, names, &bytes));
        match saved {
            Ok(path) => self.notices.tell(format!("The archive is in {}", files::hand_over(&path))),
            Err(error) => self.notices.warn(format!("The archive was not saved: {error:#}")),
        }
    }

    pub fn ask_for_archive(&mut self) {
        if !abilities::pick_files() {
            self.notices.tell("Drop the archive on this window, or run: crazy-marbles import FILE.zip");
        }
    }

    pub fn import(&mut self, path: &Path) {
        let imported = archive::import(path, &self.folders, &mut self.settings, &mut self.progress);
        match imported.inspect(|count| log::info!("imported {count} files")) {
            Ok(0) => self.notices.tell("Imported the archive. Its files were all here already"),
            Ok(count) => {
                self.notices.tell(format!("Imported the archive: {} added", ui::counted(count, "file")))
            }
            Err(error) => self.notices.warn(format!("Importing {}: {error:#}", names::shown(path))),
        }
        self.save_settings();
        self.save_progress();
        self.read_catalog();
    }

    /// The path of its copy among the player's levels, or its own if there can be none.
    pub fn keep_dropped(&mut self, path: &Path) -> PathBuf {
        let kept = copies::keep_levels(&self.folders.levels, path);
        self.read_catalog();
        match &kept {
            Ok(copy) => self.notices.tell(format!("Kept under Levels as {}", list::name_of(copy))),
            Err(error) => self.notices.warn(format!("{error:#}")),
        }
        kept.unwrap_or_else(|_| path.to_owned())
    }
}
