//! What the level menu shows that takes time to find out: maps, best times, warnings and generated levels.
//! Each is `None` for the few frames until another thread has it.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{ColorImage, TextureHandle, TextureOptions, Ui};
use glam::{DVec2, UVec2};

use super::items::{Card, SetCard};
use crate::base::problem::Problem;
use crate::ground::{FIELD, Landscape};
use crate::level::{self, Level};
use crate::level_tools::relief::{self, Region};
use crate::level_tools::warnings::review;
use crate::platform::job::JobCache;
use crate::race::Time;
use crate::session::level_recipe::LevelRecipe;
use crate::session::{AuthorRun, Session};
use crate::store::authorship::Authorship;
use crate::store::medals::{Medal, MedalTimes};
use crate::store::records::{Record, RecordTable};
use crate::store::{ContentKey, author_runs};

/// In pixels. Maps are made in steps of length, so that dragging the window's edge does not remake them.
const MAP_STEP: usize = 120;
const LONGEST_MAP: usize = 3600;
/// The medals of a set are counted only if all its levels' best times fit in the cache.
pub const MOST_COUNTED: usize = 200;

#[derive(Clone, Default)]
pub struct BestTimes {
    pub best: Option<Record>,
    pub best_clean: Option<Time>,
    /// The author's time, or the solver's if it has run.
    author: Option<Time>,
    notices: Vec<String>,
}

pub struct Facts {
    maps: JobCache<(ContentKey, usize), TextureHandle>,
    best_times: JobCache<ContentKey, BestTimes>,
    warnings: JobCache<PathBuf, Arc<[Problem]>>,
    /// The last that were shown. They stand in while the file is read again, so that their row stays.
    last_warnings: Option<(PathBuf, Arc<[Problem]>)>,
    generated: JobCache<LevelRecipe, Arc<Card>>,
}

impl BestTimes {
    fn of(table: RecordTable) -> Self {
        let first = |top: Vec<&Record>| top.first().copied().filter(|best| !best.has_old_physics()).cloned();
        let best = first(table.top());
        let best_clean = first(table.top_clean()).map(|best| best.time);
        Self { best, best_clean, author: None, notices: table.notices }
    }

    /// The best that the best time has earned.
    pub fn medal(&self, card: &Card) -> Option<Medal> {
        MedalTimes::new(card.entry.medals, self.author).earned(self.best.as_ref()?.time)
    }

    /// Reading a table sets its damaged files aside, which the player must hear of.
    fn reported(&mut self, session: &mut Session) -> Self {
        for notice in self.notices.drain(..) {
            session.notices.warn(notice);
        }
        self.clone()
    }
}

impl Facts {
    pub fn new(Session { wake, .. }: &Session) -> Self {
        Self {
            maps: JobCache::new(24, wake),
            best_times: JobCache::new(2 * MOST_COUNTED, wake),
            warnings: JobCache::new(16, wake),
            last_warnings: None,
            generated: JobCache::new(1, wake),
        }
    }

    pub fn forget_records(&mut self) {
        self.best_times.clear();
    }

    pub fn forget_files(&mut self) {
        self.warnings.clear();
    }

    /// The whole field, to be drawn about `length` points long.
    pub fn map(&mut self, ui: &Ui, card: &Card, length: f32) -> Option<egui::TextureId> {
        let (key, level) = card.playable()?;
        let longest = ui.input(|input| input.max_texture_side).min(LONGEST_MAP);
        let pixels = ((length * ui.pixels_per_point()) as usize + 1).next_multiple_of(MAP_STEP).min(longest);
        let context = ui.ctx().clone();
        let level = Arc::clone(level);
        let draw = move || context.load_texture("map", draw_map(&level, pixels), TextureOptions::LINEAR);
        self.maps.get((key, pixels), draw).map(|texture| texture.id())
    }

    pub fn times(&mut self, session: &mut Session, card: &Card) -> Option<BestTimes> {
        self.level_best_times(session, card).map(|times| times.reported(session))
    }

    /// For the selected level alone, since it sets the solver to work.
    pub fn author(&mut self, session: &mut Session, card: &Card) -> AuthorRun {
        let run =
            card.playable().map_or(AuthorRun::NotFound, |(key, _)| session.author_run(key, &card.entry));
        if let (Some(times), Some(replay)) = (self.level_best_times(session, card), run.replay()) {
            times.author = replay.time;
        }
        run
    }

    pub fn set_best_times(&mut self, session: &mut Session, card: &SetCard) -> Option<BestTimes> {
        let (key, levels) = card.whole.clone()?;
        let records = session.records.clone();
        let read = move || BestTimes::of(records.of_set(levels.iter().map(Arc::as_ref)));
        self.best_times.get(key, read).map(|times| times.reported(session))
    }

    /// Those that `check` gives, of the level's file and of its list.
    pub fn warnings(&mut self, card: &Card) -> Arc<[Problem]> {
        self.file_warnings(card).iter().chain(&card.entry.list_warnings).cloned().collect()
    }

    fn file_warnings(&mut self, card: &Card) -> Arc<[Problem]> {
        let Some(path) = card.entry.path.clone() else { return Arc::default() };
        let file = path.clone();
        let found = self.warnings.get(path.clone(), move || {
            level::read(&file).and_then(review).map(|parsed| parsed.warnings.into()).unwrap_or_default()
        });
        if let Some(found) = found {
            self.last_warnings = Some((path.clone(), Arc::clone(found)));
        }
        let last = self.last_warnings.as_ref().filter(|(its, _)| *its == path);
        last.map(|(_, warnings)| Arc::clone(warnings)).unwrap_or_default()
    }

    pub fn random(&mut self, recipe: LevelRecipe) -> Option<Arc<Card>> {
        self.generated
            .get_from(recipe.clone(), |wake| recipe.make(wake, |entry| Arc::new(Card::new(entry))))
            .cloned()
    }

    fn level_best_times(&mut self, session: &Session, card: &Card) -> Option<&mut BestTimes> {
        let (key, level) = card.playable()?;
        let level = Arc::clone(level);
        let records = session.records.clone();
        let folders = session.folders.clone();
        let file = card.entry.path.clone();
        self.best_times.get(key, move || {
            let author = match Authorship::find(&folders, &level, file.as_deref()) {
                Some(authorship) => authorship.run.time,
                None => author_runs::load(&folders, &level).and_then(|replay| replay.time),
            };
            BestTimes { author, ..BestTimes::of(records.of_level(&level)) }
        })
    }
}

fn draw_map(level: &Level, length: usize) -> ColorImage {
    let width = ((length as f64 * FIELD.x / FIELD.y) as usize).max(1);
    let size = UVec2::new(width as u32, length as u32);
    let region = Region { center: DVec2::ZERO, units_per_pixel: 2.0 * FIELD.y / length as f64, size };
    ColorImage::from_rgba_unmultiplied(
        [width, length],
        &relief::draw(level, &Landscape::new(level).at(0.0), region),
    )
}
