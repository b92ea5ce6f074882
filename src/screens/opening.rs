//! Opens what the player names, drops on the window or pastes: files, folders and codes.

use std::path::Path;
use std::sync::Arc;

use super::{Route, Screens, viewer};
use crate::base::problem::RefusedFile;
use crate::platform::{abilities, files};
use crate::session::race_plan::RacePlan;
use crate::store::catalog::{self, Opened};
use crate::store::share::{self, Shared};
use crate::store::{archive, replay};

impl Route {
    /// For a level, a level list, a folder, a zip, a replay or a code that the player has named or dropped.
    pub fn for_path(path: &Path) -> Result<Self, RefusedFile> {
        if let Some(shared) = share::open(path) {
            return Self::for_code(&shared?);
        }
        if replay::is_replay_file(path) && !files::is_folder(path) {
            return viewer::route(path);
        }
        match catalog::open(path) {
            Opened::Level(entry) => RacePlan::level(entry).map(Self::Race),
            Opened::Set(set) => RacePlan::set(set).map(Self::Race),
        }
    }

    /// A run that is no finish from the start cannot be beaten, only watched.
    fn for_code(shared: &Shared) -> Result<Self, RefusedFile> {
        if let Some(run) = shared.main_run() {
            log::info!("the code's run has the checksum {:016x}", run.checksum());
        }
        match shared.run.as_ref().filter(|run| !run.is_ranked()) {
            Some(run) => Ok(Self::Viewer(Arc::clone(run))),
            None => Ok(Self::Shared(RacePlan::shared(shared)?, shared.warning)),
        }
    }
}

impl Screens {
    pub fn open_dropped(&mut self, path: &Path) {
        if archive::is_archive(path) {
            self.session.import(path);
            // The screens above the title may show what is now out of date.
            if self.takes_codes() {
                self.return_to_title();
            }
            return;
        }
        let mut route = Route::for_path(path);
        if !abilities::HAS_FOLDERS && matches!(route, Ok(Route::Race(_))) {
            route = Route::for_path(&self.session.keep_dropped(path));
        }
        self.open_or_refuse(route);
    }

    /// The text has a code in it, or is a link with one.
    pub fn open_code(&mut self, text: &str) {
        let shared = Shared::from_text(text).map_err(RefusedFile::from);
        self.open_or_refuse(shared.and_then(|shared| Route::for_code(&shared)));
    }

    pub(super) fn open_pasted(&mut self, events: &[egui::Event]) {
        if self.context.text_edit_focused() || !self.takes_codes() {
            return;
        }
        if let Some(egui::Event::Paste(text)) =
            events.iter().find(|event| matches!(event, egui::Event::Paste(_)))
        {
            self.open_code(text);
        }
    }

    fn open_or_refuse(&mut self, route: Result<Route, RefusedFile>) {
        match route {
            Err(refusal) => self.session.notices.refuse(refusal),
            Ok(route) => self.open_alone(route),
        }
    }
}
