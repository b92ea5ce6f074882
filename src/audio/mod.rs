//! Sound: songs and cues in, samples out. It knows nothing of any game's rules.
//! [`Audio`] only gives orders. Threads carry them out on a desktop, and a worker does in a browser.

mod catch_panic;
#[cfg(not(web))]
mod device;
mod effects;
mod layer;
mod library;
#[cfg(any(web, test))]
pub mod maker;
#[cfg(test)]
mod measure;
mod midi;
mod mixer;
mod music_queue;
mod music_thread;
mod orders;
#[cfg_attr(web, path = "worker.rs")]
mod player;
mod settings;
mod signal;
mod soundfont;
#[cfg(test)]
mod tests;

pub use effects::{Cue, Rolling, RollingSurface};
pub use library::{SongSource, level_songs, maze_songs, own_song_file, seek_songs, title_songs};
pub use midi::{Repeat, Song, SongPlayer};
use orders::Order;
use player::Player;
pub use settings::AudioSettings;
pub use signal::SAMPLE_RATE;
pub use soundfont::SoundFont;

/// The game's sound. No method fails or waits, and each may be called every frame. Dropping it ends the sound.
pub struct Audio {
    player: Player,
    settings: AudioSettings,
    candidates: Vec<SongSource>,
    is_ducked: bool,
}

impl Audio {
    pub fn start(settings: AudioSettings) -> Self {
        Self { player: Player::start(&settings), settings, candidates: Vec::new(), is_ducked: false }
    }

    pub fn set_settings(&mut self, settings: AudioSettings) {
        if settings != self.settings {
            self.settings.clone_from(&settings);
            self.player.obey(Order::Settings(settings));
        }
    }

    /// What the user should be told since the last call, a line each: no device, a bad font, a broken song.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.player.take_notices()
    }

    /// Loops the first of `candidates` that loads. A song that is already playing carries on.
    pub fn play_song(&mut self, candidates: Vec<SongSource>) {
        if candidates != self.candidates {
            self.candidates.clone_from(&candidates);
            self.player.obey(Order::Song(candidates));
        }
    }

    /// For a pause: turns the music down and the rolling off. Cues still sound.
    pub fn set_ducked(&mut self, is_ducked: bool) {
        if std::mem::replace(&mut self.is_ducked, is_ducked) != is_ducked {
            self.player.obey(Order::Ducked(is_ducked));
        }
    }

    /// Call this every frame while a marble is to be heard.
    pub fn set_rolling(&mut self, rolling: Rolling) {
        self.player.obey(Order::Rolling(rolling));
    }

    pub fn cue(&mut self, cue: Cue) {
        self.player.obey(Order::Cue(cue));
    }
}
