//! The player's settings, in a commented TOML file that the player may edit too.
//! A mistake in it costs that line alone, and a save touches only what has changed.

mod bytes;
mod document;
mod fields;
mod keys;
mod maze_keys;
mod seek_keys;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use super::designs::Design;
use super::share::Site;
use crate::base::names::shown;
use crate::base::problem::Problem;
use crate::level::Source;
use crate::platform::lock::FileLock;
use crate::platform::{atomic, files};
use document::SettingsDocument;
pub use keys::{Action, Bindable, Bindings, KeyBindings};
pub use maze_keys::MazeAction;
pub use seek_keys::SeekAction;

const TEMPLATE: &str = include_str!("template.toml");
/// Anything larger is not a settings file any more.
const MAX_BYTES: usize = 64 << 10;
/// With the site, so that nobody else decides where the player's links lead.
const OF_ONE_COMPUTER: [&str; 9] = [
    "site",
    "muted",
    "soundfont",
    "quality",
    "resolution_scale",
    "vsync",
    "fullscreen",
    "window_size",
    "prefer_xwayland",
];

pub const VOLUME: RangeInclusive<f32> = 0.0..=1.0;
pub const RESOLUTION_SCALE: RangeInclusive<f32> = 0.25..=1.0;
pub const FIELD_OF_VIEW: RangeInclusive<f32> = 30.0..=100.0;
pub const CAMERA_DISTANCE: RangeInclusive<f32> = 0.5..=2.5;
pub const CAMERA_HEIGHT: RangeInclusive<f32> = 0.6..=2.5;
pub const PAD_DEAD_ZONE: RangeInclusive<f32> = 0.0..=0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Auto,
    Low,
    Medium,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ResolutionScale {
    Auto,
    Fixed(f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ghost {
    Off,
    Best,
    Author,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowSize {
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// `None` until the player has been asked.
    pub player_name: Option<String>,
    /// Where the game can be played in a browser. With one, what is shared is a link.
    pub site: Option<Site>,
    pub music_volume: f32,
    pub effects_volume: f32,
    pub muted: bool,
    pub soundfont: Option<PathBuf>,
    pub quality: Quality,
    pub resolution_scale: ResolutionScale,
    pub vsync: bool,
    pub fullscreen: bool,
    /// `None` leaves it to the game.
    pub window_size: Option<WindowSize>,
    pub prefer_xwayland: bool,
    /// Vertical, in degrees.
    pub field_of_view: f32,
    /// A factor on the chase camera's usual distance.
    pub camera_distance: f32,
    /// A factor on its usual height over the marble.
    pub camera_height: f32,
    pub reduced_motion: bool,
    pub ghost: Ghost,
    pub marble: Design,
    /// A share of the stick's travel.
    pub pad_dead_zone: f32,
    pub race_keys: KeyBindings,
    pub maze_keys: Bindings<MazeAction>,
    pub seek_keys: Bindings<SeekAction>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            player_name: None,
            site: None,
            music_volume: 0.7,
            effects_volume: 0.8,
            muted: false,
            soundfont: None,
            quality: Quality::Auto,
            resolution_scale: ResolutionScale::Auto,
            vsync: true,
            fullscreen: false,
            window_size: None,
            prefer_xwayland: true,
            field_of_view: 55.0,
            camera_distance: 1.0,
            camera_height: 1.0,
            reduced_motion: false,
            ghost: Ghost::Best,
            marble: Design::Classic,
            pad_dead_zone: 0.15,
            race_keys: KeyBindings::default(),
            maze_keys: Bindings::default(),
            seek_keys: Bindings::default(),
        }
    }
}

impl Settings {
    /// Never fails: whatever cannot be read has its default, and a problem that says so.
    pub fn load(path: &Path) -> (Self, Vec<Problem>) {
        match read(path) {
            Ok((_, document)) => document.settings(),
            Err(problem) => (Self::default(), vec![problem]),
        }
    }

    /// Takes from another computer's file each setting that has its default here, but none that suits only that computer.
    #[cfg(feature = "client")]
    pub fn fill_in_from(&mut self, file: &[u8]) {
        let source =
            Some(file).filter(|file| file.len() <= MAX_BYTES).and_then(|file| Source::decode(file).ok());
        let Some((mut theirs, _)) = source.and_then(SettingsDocument::parse).map(|found| found.settings())
        else {
            return;
        };
        let mut usual = Self::default();
        let others = fields::of(&mut usual).into_iter().zip(fields::of(&mut theirs));
        for ((name, mut own), ((_, usual), (_, theirs))) in fields::of(self).into_iter().zip(others) {
            if !OF_ONE_COMPUTER.contains(&name) && own.value().to_string() == usual.value().to_string() {
                own.set(&theirs.value());
            }
        }
        fill_in(&mut self.race_keys, theirs.race_keys);
        fill_in(&mut self.maze_keys, theirs.maze_keys);
        fill_in(&mut self.seek_keys, theirs.seek_keys);
    }

    /// Writes what differs from `before`, the settings as last loaded or saved, and makes the file if there
    /// is none. What the player or another copy of the game has written there meanwhile stays.
    pub fn save(&self, path: &Path, before: &Self) -> anyhow::Result<()> {
        let context = || format!("cannot save {}", shown(path));
        if self == before && files::exists(path) {
            return Ok(());
        }
        let _lock = lock_for_saving(path).with_context(context)?;
        let (old_bytes, document) =
            read(path).map_err(|problem| anyhow!("{problem}; {}", problem.help)).with_context(context)?;
        ensure!(!document.is_newer(), "{} is from a newer Crazy Marbles, and was left alone", shown(path));
        let old_text = document.text().to_owned();
        atomic::write(path, &bytes::rewrite(&old_bytes, &old_text, &document.with_changes(before, self)))
    }
}

fn fill_in<T: Default + PartialEq>(own: &mut T, theirs: T) {
    if *own == T::default() {
        *own = theirs;
    }
}

/// The file's bytes, and what they say. One that is too damaged to read line by line is set aside.
fn read(path: &Path) -> Result<(Vec<u8>, SettingsDocument), Problem> {
    let unreadable =
        |error| Problem::new(format!("the settings cannot be read: {error}"), "check the file's permissions");
    let bytes = match files::read(path, MAX_BYTES + 1) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Some(TEMPLATE.into()),
        Err(error) => return Err(unreadable(error)),
        Ok(bytes) if bytes.len() > MAX_BYTES => None,
        Ok(bytes) => Some(bytes),
    };
    let document = bytes.as_ref().and_then(|bytes| SettingsDocument::parse(Source::decode(bytes).ok()?));
    bytes.zip(document).ok_or_else(|| {
        let help = match atomic::set_aside(path) {
            Ok(aside) => format!("it was set aside as {}", shown(&aside)),
            Err(error) => format!("it could not be set aside: {error}"),
        };
        Problem::new("the settings file is damaged, so the defaults are in use", help)
    })
}

/// Keeps two copies of the game from each saving over the other's change.
fn lock_for_saving(path: &Path) -> std::io::Result<FileLock> {
    if let Some(folder) = path.parent() {
        files::make_folder(folder)?;
    }
    FileLock::wait_for(&path.with_file_name(".settings.lock"))
}
