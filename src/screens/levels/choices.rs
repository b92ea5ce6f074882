//! What can be done with the selected row of the level menu,
//! and the doing of it.

use std::path::Path;
use std::sync::Arc;

use super::generated::{self, LevelRecipe};
use super::items::{Card, Item};
use super::{Levels, Selected};
use crate::base::names;
use crate::platform::files;
use crate::screens::editor::FirstLevel;
use crate::screens::records::FirstTable;
use crate::screens::{Next, Route};
use crate::session::race_plan::{Mode, RacePlan};
use crate::session::{AuthorRun, Session};
use crate::store::catalog::{Catalog, Entry};
use crate::store::replay::Replay;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Race,
    Practice,
    RaceAuthor,
    WatchAuthor,
    Records,
    Edit,
    /// While the cursor is on it, they are shown in place of the map.
    Warnings,
    Another,
    Difficulty,
    Keep,
    New,
    OpenFolder,
}

impl Selected {
    pub(super) fn choices(&self) -> Vec<Choice> {
        use Choice::*;
        match &self.item {
            Item::Set(card) if card.whole.is_some() => vec![Race, Records],
            Item::Level { card, .. } if card.playable().is_some() => {
                let warnings = (!self.warnings.is_empty()).then_some(Warnings);
                [Race, Practice, RaceAuthor, WatchAuthor, Records, Edit].into_iter().chain(warnings).collect()
            }
            Item::Today => vec![Race, Practice, Keep, RaceAuthor, WatchAuthor, Records, Edit],
            Item::Random => {
                vec![Race, Practice, Another, Difficulty, Keep, RaceAuthor, WatchAuthor, Records, Edit]
            }
            Item::New => vec![New],
            Item::Heading(_) | Item::Set(_) | Item::Level { .. } | Item::Folder => vec![OpenFolder],
        }
    }

    /// Why the choice has to wait, or cannot be had.
    pub(super) fn hindrance(&self, choice: Choice) -> Option<&'static str> {
        match (choice, &self.author) {
            (Choice::Another | Choice::Difficulty, _) => None,
            _ if self.recipe.is_some() && self.card.is_none() => Some("The level is still being made"),
            (Choice::RaceAuthor | Choice::WatchAuthor, AuthorRun::Searching) => {
                Some("The author is still racing")
            }
            (Choice::RaceAuthor | Choice::WatchAuthor, AuthorRun::NotFound) => {
                Some("There is no author’s run: the solver found no way")
            }
            _ => None,
        }
    }

    pub(super) fn label(&self, choice: Choice) -> String {
        let label = match choice {
            Choice::Race if matches!(self.item, Item::Set(_)) => "Race them all",
            Choice::Race => "Race",
            Choice::Practice => "Practice",
            Choice::RaceAuthor => "Race the author",
            Choice::WatchAuthor => "Watch the author",
            Choice::Records => "Records",
            Choice::Edit if self.item.path().is_none() => "Edit a copy",
            Choice::Edit => "Edit",
            Choice::Warnings => return super::counted(self.warnings.len(), "warning"),
            Choice::Another => "Another one",
            Choice::Difficulty => "Change difficulty",
            Choice::Keep => "Keep as a file",
            Choice::New => "Open the editor",
            Choice::OpenFolder => "Open the folder",
        };
        label.to_owned()
    }
}

impl Levels {
    pub(super) fn choose(&mut self, session: &mut Session, selected: &Selected, choice: Choice) -> Next {
        if let Some(hindrance) = selected.hindrance(choice) {
            session.notices.flash(hindrance);
            return Next::Stay;
        }
        match (choice, &selected.item, &selected.card) {
            (Choice::Race, Item::Set(card), _) => {
                return Next::open(RacePlan::set(card.set.clone()).map(Route::Race), session);
            }
            (Choice::Records, Item::Set(card), _) => {
                return Next::Open(Route::Records(FirstTable::Set(Box::new(card.set.clone()))));
            }
            (Choice::New, ..) => return Next::Open(Route::Editor(FirstLevel::example())),
            (Choice::Another, ..) => self.random = LevelRecipe::random(self.random.difficulty),
            (Choice::Difficulty, ..) => self.random = LevelRecipe::random(self.random.next_difficulty()),
            (Choice::Warnings, ..) => self.warning += 1,
            (Choice::OpenFolder, item, _) => {
                let folder =
                    item.path().and_then(|path| path.ancestors().find(|above| files::is_folder(above)));
                session.open_folder(&folder.map_or_else(|| session.folders.levels.clone(), Path::to_owned));
            }
            (Choice::Keep, _, Some(card)) => self.keep(session, &card.entry),
            (_, _, Some(card)) => return open_level(session, card, selected.author.replay(), choice),
            (_, _, None) => {}
        }
        Next::Stay
    }

    fn keep(&mut self, session: &mut Session, entry: &Entry) {
        let Ok(level) = &entry.level else { return };
        match generated::keep(&session.folders.levels, &entry.name, level) {
            Ok(path) => session.notices.tell(format!("Kept as {}", names::shown(&path))),
            Err(error) => session.notices.warn(format!("{error:#}")),
        }
        session.catalog = Catalog::scan(&session.folders.level_folders());
        self.follow_catalog(session);
    }
}

fn open_level(session: &mut Session, card: &Card, author: Option<&Arc<Replay>>, choice: Choice) -> Next {
    let entry = &card.entry;
    let race = |mode| RacePlan::level(entry.clone()).map(|plan| Route::Race(plan.with_mode(mode)));
    let route = match (choice, author, &entry.path, &entry.level) {
        (Choice::Practice, ..) => race(Mode::Practice),
        (Choice::RaceAuthor, Some(replay), ..) => race(Mode::Against(Arc::clone(replay))),
        (Choice::WatchAuthor, Some(replay), ..) => {
            let mut named = Replay::clone(replay);
            named.level_name.clone_from(&entry.name);
            Ok(Route::Viewer(Arc::new(named)))
        }
        (Choice::Records, ..) => Ok(Route::Records(FirstTable::Level(Box::new(entry.clone())))),
        (Choice::Edit, _, Some(path), _) => FirstLevel::file(path).map(Route::Editor),
        (Choice::Edit, _, None, Ok(level)) => Ok(Route::Editor(FirstLevel::copy(&entry.name, level))),
        _ => race(Mode::Timed),
    };
    Next::open(route, session)
}
