//! What all screens share: the settings, the sound, the levels and records on disk,
//! the overlays that F2 to F5 switch, and the level that plays behind the menus.

mod backdrop;
pub mod daily;
pub mod first_level;
pub mod level_preview;
pub mod level_recipe;
pub mod local_players;
mod meters;
pub mod open_level;
mod own_files;
pub mod performance;
pub mod race_plan;
pub mod rival_round;
mod sharing;
mod solver_runs;
pub mod tour_gain;

use std::path::Path;
use std::sync::Arc;

use crate::audio::{self, Audio, AudioSettings};
use crate::base::names;
use crate::base::problem::{Problem, RefusedFile};
use crate::level_tools::test_drive::TestDrive;
pub use crate::platform::job::Wake;
use crate::platform::watcher::FileWatcher;
use crate::platform::{abilities, files, job, zip};
use crate::render::Scene;
use crate::render::split_screen::ViewGrid;
use crate::store::Folders;
use crate::store::catalog::{self, Catalog, Entry};
use crate::store::progress::Progress;
use crate::store::records::Records;
use crate::store::replay::Replay;
use crate::store::settings::{Action, Settings};
use crate::store::standing::TourStanding;
use crate::ui::input::Input;
use crate::ui::notices::Notices;
use crate::view::camera::Lens;
use crate::view::hints::Hints;
use crate::view::source::TickOutput;
use crate::view::{Overlays, RaceView};
use backdrop::RaceBackdrop;
use daily::Daily;
use local_players::LocalPlayers;
pub use meters::Meters;
use race_plan::RacePlan;
pub use solver_runs::{AuthorRun, SolverRuns};

pub struct Session {
    pub folders: Folders,
    /// Changes take effect at once, and reach the disk with [`Self::save_settings`] or at the end.
    pub settings: Settings,
    /// The settings as last saved, with the command line's flags, which are not to be saved.
    saved_settings: Settings,
    pub audio: Audio,
    pub catalog: Catalog,
    pub records: Records,
    /// Changes reach the disk with [`Self::save_progress`], at a change of screen, or at the end.
    pub progress: Progress,
    pub solver_runs: SolverRuns,
    pub daily: Daily,
    /// Those who have joined the split screen.
    pub local_players: LocalPlayers,
    pub notices: Notices,
    pub overlays: Overlays,
    pub meters: Meters,
    pub wake: Wake,
    /// For the clipboard, at the end of the frame.
    pub copied: Option<String>,
    known_authors: sharing::KnownAuthors,
    /// The last one, until the editor takes it.
    pub test_drive: Option<TestDrive>,
    watcher: Option<FileWatcher>,
    backdrop: Option<RaceBackdrop>,
    hints: Hints,
}

impl Session {
    #[cfg(test)]
    pub fn new(folders: Folders, wake: Wake, apply_flags: impl FnOnce(&mut Settings)) -> Self {
        Self::with_settings(Settings::load(&folders.settings_file), folders, wake, apply_flags)
    }

    /// Reports the settings' problems. `apply_flags` changes the settings for this run alone.
    pub fn with_settings(
        (mut settings, problems): (Settings, Vec<Problem>),
        folders: Folders,
        wake: Wake,
        apply_flags: impl FnOnce(&mut Settings),
    ) -> Self {
        let mut notices = Notices::default();
        for problem in problems {
            notices.refuse(RefusedFile { file: names::shown(&folders.settings_file), problem });
        }
        apply_flags(&mut settings);
        let mut progress = Progress::new(&folders.progress_file);
        if let Err(error) = progress.load() {
            notices.warn(format!("{error:#}"));
        }
        let on_change = Arc::clone(&wake);
        let matters = |path: &Path| catalog::is_level_or_list(path) || zip::is_zip_name(path);
        let watcher = FileWatcher::new(matters, move || on_change()).inspect_err(|error| {
            notices.warn(format!("Saved levels will not reload by themselves: {error:#}"))
        });
        let session = Self {
            audio: Audio::start(audio_settings(&settings)),
            catalog: Catalog::scan(&folders.level_folders()),
            records: Records::new(&folders),
            solver_runs: SolverRuns::new(folders.clone(), Arc::clone(&wake)),
            daily: Daily::new(&wake),
            saved_settings: settings.clone(),
            local_players: LocalPlayers::default(),
            overlays: Overlays::default(),
            meters: Meters::default(),
            copied: None,
            known_authors: sharing::KnownAuthors::new(),
            watcher: watcher.ok(),
            backdrop: None,
            test_drive: None,
            hints: Hints::default(),
            folders,
            settings,
            progress,
            notices,
            wake,
        };
        for folder in session.folders.level_folders() {
            session.watch(&folder);
        }
        session
    }

    /// From now on [`Input::changed`] names the path when it is saved.
    pub fn watch(&self, path: &Path) {
        if let Some(watcher) = &self.watcher {
            watcher.watch(path);
        }
    }

    /// The replay's level as the catalogue has it, with its music and medals, or else as the replay has it.
    pub fn entry_of(&self, replay: &Replay) -> Entry {
        self.catalog.as_listed(Entry::unsaved(&replay.level_name, Arc::clone(&replay.level)))
    }

    /// Reads the records of the Tour, and tells the player of any that were damaged.
    pub fn tour_standing(&mut self) -> TourStanding {
        let standing = TourStanding::read(&self.records);
        for notice in &standing.notices {
            self.notices.warn(notice);
        }
        standing
    }

    /// Counts a finish toward the streak, if it is of a day's level.
    pub fn count_finish(&mut self, plan: &RacePlan) {
        if let Some(day) = plan.day {
            self.progress.add_day(day);
            self.save_progress();
        }
    }

    /// Makes it first, if need be.
    pub fn open_folder(&mut self, folder: &Path) {
        let shown = names::shown(folder);
        match files::make_folder(folder).map(|()| files::show_in_file_manager(folder)) {
            Ok(Ok(())) if abilities::HAS_FOLDERS => self.notices.flash("Opening the folder"),
            Ok(Ok(())) => {}
            Ok(Err(error)) => self.notices.warn(format!("No file manager could open {shown}: {error}")),
            Err(error) => self.notices.warn(format!("The folder {shown} cannot be made: {error}")),
        }
    }

    pub fn save_settings(&mut self) {
        if self.settings == self.saved_settings && files::exists(&self.folders.settings_file) {
            return;
        }
        match self.settings.save(&self.folders.settings_file, &self.saved_settings) {
            Ok(()) => self.saved_settings = self.settings.clone(),
            Err(error) => self.notices.warn(format!("The settings were not saved: {error:#}")),
        }
    }

    pub fn save_progress(&mut self) {
        if let Err(error) = self.progress.save() {
            self.notices.warn(format!("Saving your progress: {error:#}"));
        }
    }

    pub fn lens(&self) -> Lens {
        self.lens_for_views(1)
    }

    /// For each of this many views that share the window.
    pub fn lens_for_views(&self, count: usize) -> Lens {
        let Settings { field_of_view, camera_distance, camera_height, reduced_motion, .. } = self.settings;
        let chosen = Lens {
            fov: field_of_view.into(),
            distance: camera_distance.into(),
            height: camera_height.into(),
            is_calm: reduced_motion,
            ..Lens::default()
        };
        let window = self.meters.size;
        chosen.fitted_to(if count > 1 { ViewGrid::new(window, count).view_size } else { window })
    }

    /// Plays the cues of a race's ticks, and measures their cost.
    pub fn take_output(&mut self, output: TickOutput) {
        for cue in output.cues {
            self.audio.cue(cue);
        }
        for cost in output.step_costs {
            self.meters.add_tick(cost);
        }
    }

    /// Explains what the player's marble is about to meet for the first time.
    pub fn show_hints(&mut self, ui: &egui::Ui, input: &Input, view: &RaceView) {
        self.hints.update(view, &mut self.progress);
        self.hints.show(ui, view, self.overlays.sight, &self.settings.race_keys, input.is_pad_in_use);
    }

    pub fn play_title_song(&mut self) {
        self.audio.play_song(audio::title_songs(&self.folders.music_folders()));
    }

    pub fn play_maze_song(&mut self) {
        self.audio.play_song(audio::maze_songs(&self.folders.music_folders()));
    }

    pub fn play_seek_song(&mut self) {
        self.audio.play_song(audio::seek_songs(&self.folders.music_folders()));
    }

    pub fn play_level_song(&mut self, entry: &Entry) {
        let file = entry.path.as_deref();
        let list_folder = entry.list_folder.as_deref();
        self.audio.play_song(audio::level_songs(
            file,
            entry.music.as_deref(),
            list_folder,
            &self.folders.music_folders(),
        ));
    }

    /// Takes in the news from other threads, and the keys that work on every screen.
    pub fn begin_frame(&mut self, input: &mut Input) {
        job::begin_frame();
        input.changed.extend(self.watcher.iter().flat_map(FileWatcher::take_changed));
        if !input.changed.is_empty() {
            self.read_catalog();
        }
        for notice in self.audio.take_notices() {
            self.notices.warn(notice);
        }
        for action in &input.actions {
            let (switch, name) = match action {
                Action::Performance => (&mut self.overlays.performance, None),
                Action::NormalAndTangent => (&mut self.overlays.vectors, None),
                Action::FarSee => (&mut self.overlays.sight.far, Some("Far see")),
                Action::Fog => (&mut self.overlays.sight.fog, Some("Fog")),
                Action::Mute => (&mut self.settings.muted, Some("Mute")),
                Action::Fullscreen => (&mut self.settings.fullscreen, None),
                _ => continue,
            };
            *switch = !*switch;
            if let Some(name) = name {
                self.notices.flash(format!("{name} {}", if *switch { "on" } else { "off" }));
            }
        }
        self.audio.set_settings(audio_settings(&self.settings));
        if self.overlays.performance {
            self.meters.report();
        }
    }

    pub fn free_backdrop(&mut self) {
        self.backdrop = None;
    }

    pub fn backdrop(&mut self, seconds: f64) -> Scene {
        let backdrop = self.backdrop.get_or_insert_with(RaceBackdrop::new);
        let mut scene = backdrop.advance(seconds, self.overlays, &self.wake);
        if !self.settings.reduced_motion {
            backdrop.pattern_clock.animate(&mut scene);
        }
        scene
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.save_progress();
    }
}

fn audio_settings(settings: &Settings) -> AudioSettings {
    let Settings { music_volume, effects_volume, muted, .. } = *settings;
    AudioSettings { music_volume, effects_volume, muted, soundfont: settings.soundfont.clone() }
}
