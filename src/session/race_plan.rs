//! What is to be raced, and on what terms.
//! A plan holds only levels that load and have a start, so a race can always begin.

use std::sync::Arc;

use glam::DVec2;

use crate::base::names;
use crate::base::problem::Problem;
use crate::base::problem::RefusedFile;
use crate::level::Level;
use crate::race::Course;
use crate::store::ContentKey;
use crate::store::catalog::{Catalog, Entry, Set};
use crate::store::progress::Day;
use crate::store::replay::Replay;
use crate::store::share::Shared;

#[derive(Clone, Debug)]
pub enum Mode {
    Timed,
    /// Timed, with this run as the ghost.
    Against(Arc<Replay>),
    /// No clock and no records.
    Practice,
    /// For the editor: from a point of the field, with the clock but without records. Esc goes straight back.
    TestDrive(DVec2),
}

/// A level that can be raced.
#[derive(Clone, Debug)]
pub struct RaceLevel {
    pub entry: Entry,
    pub level: Arc<Level>,
    pub course: Arc<Course>,
}

#[derive(Clone, Debug)]
pub struct RacePlan {
    /// Of a set, which ends with totals; `None` for a single level.
    pub set_name: Option<String>,
    /// Never empty.
    pub levels: Vec<RaceLevel>,
    pub mode: Mode,
    /// The day whose level it is.
    pub day: Option<Day>,
    pub is_from_code: bool,
}

impl RaceLevel {
    pub fn new(entry: Entry) -> Result<Self, RefusedFile> {
        let file = entry.path.as_deref().map_or(entry.name.clone(), names::shown);
        let refuse = |problem| RefusedFile { file: file.clone(), problem };
        let level = entry.level.clone().map_err(refuse)?;
        let course = Course::new(&level)
            .map_err(|error| refuse(Problem::new(error.to_string(), "move that hole away")))?;
        Ok(Self { entry, level, course: Arc::new(course) })
    }
}

impl RacePlan {
    pub fn level(entry: Entry) -> Result<Self, RefusedFile> {
        Ok(Self {
            set_name: None,
            levels: vec![RaceLevel::new(entry)?],
            mode: Mode::Timed,
            day: None,
            is_from_code: false,
        })
    }

    /// For a level that has no file: from the editor, the generator or a replay.
    pub fn unsaved(name: &str, level: Arc<Level>) -> Result<Self, RefusedFile> {
        Self::level(Entry::unsaved(name, level))
    }

    /// Against the run that the code holds, if that is a finish.
    pub fn shared(shared: &Shared) -> Result<Self, RefusedFile> {
        let entry = Entry {
            author_run: shared.author_run.clone(),
            ..Entry::unsaved(&shared.name, Arc::clone(&shared.level))
        };
        let to_beat = shared.main_run().filter(|run| run.is_ranked());
        let mode = to_beat.cloned().map_or(Mode::Timed, Mode::Against);
        Ok(Self { mode, is_from_code: true, ..Self::level(entry)? })
    }

    /// With what the catalogue knows of levels that came without a file.
    pub fn with_listings(mut self, catalog: &Catalog) -> Self {
        for each in &mut self.levels {
            each.entry = catalog.as_listed(each.entry.clone());
            if let Ok(level) = &each.entry.level {
                each.level = Arc::clone(level);
            }
        }
        self
    }

    pub fn set(set: Set) -> Result<Self, RefusedFile> {
        if let Some(problem) = set.problem {
            return Err(RefusedFile { file: set.path.as_deref().map_or(set.name, names::shown), problem });
        }
        let levels = set.entries.into_iter().map(RaceLevel::new).collect::<Result<_, _>>()?;
        Ok(Self { set_name: Some(set.name), levels, mode: Mode::Timed, day: None, is_from_code: false })
    }

    pub fn set_name(&self) -> Option<&str> {
        self.set_name.as_deref()
    }

    pub fn levels(&self) -> &[RaceLevel] {
        &self.levels
    }

    /// As [`Set::key`].
    pub fn set_key(&self) -> ContentKey {
        ContentKey::of_set(self.levels.iter().map(|each| &*each.level))
    }

    pub fn with_day(self, day: Option<Day>) -> Self {
        Self { day, ..self }
    }

    pub fn with_mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }
}
