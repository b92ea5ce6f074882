//! What the level menu does when a choice is made.

use std::path::Path;
use std::sync::Arc;

use super::Levels;
use super::choices::{Choice, Selected};
use super::items::Item;
use crate::platform::files;
use crate::screens::rivals::FirstContest;
use crate::screens::{Next, Route};
use crate::session::Session;
use crate::session::first_level::FirstLevel;
use crate::session::race_plan::{Mode, RacePlan};
use crate::store::catalog::{Entry, Set};
use crate::store::leaderboards::FirstTable;
use crate::store::replay::Replay;
use crate::store::set_zip;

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
            (Choice::Rivals, ..) => return Next::Open(Route::Rivals(FirstContest::Today)),
            (Choice::New, ..) => return Next::Open(Route::Editor(FirstLevel::example())),
            (Choice::Another, ..) => self.random = self.random.another(),
            (Choice::Difficulty, ..) => self.random = self.random.with_next_difficulty(),
            (Choice::Style, ..) => self.random = self.random.with_next_style(),
            (Choice::Warnings, ..) => self.warning += 1,
            (Choice::OpenFolder, item, _) => {
                let folder = item.path().and_then(|path| {
                    path.ancestors().find(|above| files::is_folder(above) && files::zip_of(above).is_none())
                });
                session.open_folder(&folder.map_or_else(|| session.folders.levels.clone(), Path::to_owned));
            }
            (Choice::Keep, _, Some(card)) => {
                session.keep_level(&card.entry);
                self.follow_catalog(session);
            }
            (Choice::Share, _, Some(card)) => session.share(&card.entry, None),
            (Choice::Zip, Item::Set(card), _) => save_zip(session, &card.set),
            (_, _, Some(card)) => return open_level(session, selected, &card.entry, choice),
            (_, _, None) => {}
        }
        Next::Stay
    }
}

fn save_zip(session: &mut Session, set: &Set) {
    match set_zip::save(set, &session.folders) {
        Ok(path) => session.notices.tell(format!("The set and its music are in {}", files::hand_over(&path))),
        Err(error) => session.notices.warn(format!("The zip was not saved: {error:#}")),
    }
}

fn open_level(session: &mut Session, selected: &Selected, entry: &Entry, choice: Choice) -> Next {
    let race = |mode| {
        RacePlan::level(entry.clone()).map(|plan| Route::Race(plan.with_mode(mode).with_day(selected.day)))
    };
    let route = match (choice, selected.author.replay(), entry.own_file(), &entry.level) {
        (Choice::Practice, ..) => race(Mode::Practice),
        (Choice::RaceAuthor, Some(replay), ..) => race(Mode::Against(Arc::clone(replay))),
        (Choice::WatchAuthor, Some(replay), ..) => {
            let mut named = Replay::clone(replay);
            named.level_name.clone_from(&entry.name);
            if let Ok(level) = &entry.level {
                named.level = Arc::clone(level);
            }
            Ok(Route::Viewer(Arc::new(named)))
        }
        (Choice::Records, ..) => Ok(Route::Records(FirstTable::Level(Box::new(entry.clone())))),
        (Choice::Edit, _, Some(path), _) => FirstLevel::file(path).map(Route::Editor),
        (Choice::Edit, _, None, Ok(level)) => Ok(Route::Editor(FirstLevel::copy(&entry.name, level))),
        _ => race(Mode::Timed),
    };
    Next::open(route, session)
}
