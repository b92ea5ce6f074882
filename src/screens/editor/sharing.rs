//! The level's code, and a finished test drive as its author's run.

use std::sync::Arc;

use super::Editor;
use crate::base::names;
use crate::level_tools::test_drive::TestDrive;
use crate::race::Course;
use crate::session::Session;
use crate::store::ContentKey;
use crate::store::authorship::may_have_author;
use crate::store::catalog::Entry;
use crate::store::replay::{Replay, ReplaySetup};

impl Editor {
    /// As it now is, saved or not.
    pub(super) fn share(&self, session: &mut Session) {
        session.share(&self.entry(), None);
    }

    /// Keeps its trail and, if it may become the author's run, its replay.
    pub(super) fn take_drive(&mut self, drive: TestDrive, session: &mut Session) {
        let level = Arc::clone(self.open_level.document.level());
        let Ok(course) = Course::new(&level) else { return };
        let is_from_start = TestDrive::is_start(drive.from, &course);
        let run = drive.run(&level, &course);
        let is_offered = is_from_start && run.time.is_some() && self.is_open_to_author(session);
        let player = session.settings.player_name.as_deref().unwrap_or(names::DEFAULT_PLAYER);
        let setup = ReplaySetup { level, level_name: &self.open_level.name, player, from: None };
        self.finish = is_offered.then(|| Replay::record(setup, &course, run.commands.iter().copied()));
        self.last_drive = Some(run);
    }

    /// An edit since the drive makes it a run of another level.
    pub(super) fn finish_on_offer(&self) -> Option<&Replay> {
        self.finish.as_ref().filter(|finish| finish.level.plays_like(self.open_level.document.level()))
    }

    pub(super) fn become_author(&mut self, session: &mut Session) {
        if self.finish_on_offer().is_some_and(|finish| session.become_author(finish)) {
            self.finish = None;
        }
    }

    /// Not where a list or someone else has set the time.
    fn is_open_to_author(&self, session: &mut Session) -> bool {
        let level = self.open_level.document.level();
        let entry = self.entry();
        let authorship = session.authorship(ContentKey::of_level(level), &entry);
        may_have_author(level)
            && authorship.is_none_or(|authorship| authorship.is_own)
            && session.catalog.as_listed(entry).medals.author.is_none()
    }

    fn entry(&self) -> Entry {
        let path = self.open_level.file.as_ref().map(|file| file.path.clone());
        Entry { path, ..Entry::unsaved(&self.open_level.name, Arc::clone(self.open_level.document.level())) }
    }
}
