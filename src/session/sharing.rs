//! What the screens do to pass levels on: be a level's author, copy a code, and keep a level that came in one.

use std::path::PathBuf;
use std::sync::Arc;

use super::{AuthorRun, Session};
use crate::base::names;
use crate::platform::{abilities, atomic, files};
use crate::store::authorship::{self, Authorship};
use crate::store::catalog::{Catalog, Entry};
use crate::store::replay::Replay;
use crate::store::share::{CHAT_CHARS, Shared, Site};
use crate::store::{ContentKey, level_file};

/// What has been found on disk, by the level's key and file.
pub(super) type KnownAuthors = std::collections::HashMap<(ContentKey, Option<PathBuf>), Option<Authorship>>;

impl Session {
    /// A person's, or else the solver's, which this sets to work: ask about one level at a time. `key` is the level's.
    pub fn author_run(&mut self, key: ContentKey, entry: &Entry) -> AuthorRun {
        let Ok(level) = &entry.level else { return AuthorRun::NotFound };
        match self.authorship(key, entry) {
            Some(authorship) => AuthorRun::Driven(authorship),
            None => self.solver_runs.find(key, level),
        }
    }

    /// `key` is the level's.
    pub fn authorship(&mut self, key: ContentKey, entry: &Entry) -> Option<Authorship> {
        let level = entry.level.as_ref().ok()?;
        let find = || Authorship::find(&self.folders, level, entry.path.as_deref());
        let on_disk = self.known_authors.entry((key, entry.path.clone())).or_insert_with(find).clone();
        on_disk.or_else(|| {
            Authorship::received(entry.author_run.clone().filter(|run| run.level.plays_like(level))?)
        })
    }

    /// Makes a finish the author's run of its level. Returns whether it was saved.
    pub fn become_author(&mut self, run: &Replay) -> bool {
        let saved = authorship::save_own(&self.folders, &self.signed(run));
        self.known_authors.clear();
        match &saved {
            Ok(()) => self.notices.tell("Your run now sets the medals, and is the author’s ghost"),
            Err(error) => self.notices.warn(format!("The author’s run was not saved: {error:#}")),
        }
        saved.is_ok()
    }

    /// Copies the code of a level, with its author's run and perhaps another.
    pub fn share(&mut self, entry: &Entry, run: Option<&Replay>) {
        let Ok(level) = &entry.level else { return };
        if run.is_some_and(Replay::has_old_physics) {
            return self
                .notices
                .tell("A run from an older version fits in no code. Send its replay’s file instead");
        }
        let authorship = self.authorship(ContentKey::of_level(level), entry);
        let author_run = authorship
            .map(|Authorship { run, is_own }| if is_own { Arc::new(self.signed(&run)) } else { run });
        let run = run.map(|run| Arc::new(self.signed(run)));
        let shared = Shared { run, author_run, ..Shared::of_level(&entry.name, Arc::clone(level)) };
        let site =
            abilities::own_site().and_then(|own| Site::new(&own)).or_else(|| self.settings.site.clone());
        let code = shared.to_text(site.as_ref());
        let kind = if site.is_some() { "link" } else { "code" };

        // The file serves where there is no clipboard, and for a code that no message holds.
        let file = self.folders.shared.join(level_file::safe_stem(&entry.name) + ".txt");
        let saved = atomic::write_with_folder(
            &file,
            format!(
                "{code}
"
            )
            .as_bytes(),
        );
        let what = match shared.main_run().and_then(|run| run.time) {
            Some(time) => format!("Copied a {kind} with the level and the run of {time}."),
            None => format!("Copied a {kind} with the level."),
        };
        self.notices.tell(match saved {
            Ok(()) if code.len() > CHAT_CHARS => {
                format!(
                    "{what} At {} characters it is too long for some chats, so it is also in {}",
                    code.len(),
                    files::hand_over(&file)
                )
            }
            _ => format!("{what} Paste it to a friend"),
        });
        self.copied = Some(code);
    }

    /// Saves a level that has no file in the player's levels folder, with the author's run that came with it.
    pub fn keep_level(&mut self, entry: &Entry) {
        let Ok(level) = &entry.level else { return };
        let kept = level_file::keep_copy(&self.folders.levels, &entry.name, level).and_then(|path| {
            let beside = authorship::path_beside(&path);
            if let Some(run) = entry.author_run.as_ref().filter(|_| !files::is_taken(&beside)) {
                run.save(&beside)?;
            }
            Ok(path)
        });
        match kept {
            Ok(path) => {
                self.notices.tell(format!("Kept under Levels as {}", crate::level::list::name_of(&path)))
            }
            Err(error) => self.notices.warn(format!("{error:#}")),
        }
        self.read_catalog();
    }

    pub(super) fn read_catalog(&mut self) {
        self.catalog = Catalog::scan(&self.folders.level_folders());
        self.known_authors.clear();
    }

    /// A run may have been driven before the player gave a name.
    fn signed(&self, run: &Replay) -> Replay {
        let mut run = run.clone();
        if let Some(name) =
            self.settings.player_name.as_deref().filter(|_| run.player == names::DEFAULT_PLAYER)
        {
            run.player = names::player(name);
        }
        run
    }
}
