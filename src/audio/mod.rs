//! Sound: songs and cues in, samples out. It knows nothing of any game's rules.
//! [`Audio`] only posts messages; a music thread, a device thread and the device's callback do the work.

mod catch_panic;
mod device;
mod effects;
mod layer;
mod library;
#[cfg(test)]
mod measure;
mod midi;
mod mixer;
mod music_queue;
mod music_thread;
mod settings;
mod signal;
mod soundfont;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};

use crate::platform::service;
pub use effects::{Cue, Rolling, RollingSurface};
pub use library::{SongSource, level_songs, maze_songs, own_song_file, seek_songs, title_songs};
pub use midi::{Repeat, Song, SongPlayer};
use mixer::{Mixer, MixerControls};
use music_thread::{MusicRequest, MusicThread};
pub use settings::AudioSettings;
pub use signal::SAMPLE_RATE;
pub use soundfont::SoundFont;

/// The game's sound. No method fails or waits, and each may be called every frame. Dropping it ends the sound.
pub struct Audio {
    controls: MixerControls,
    requests: Sender<MusicRequest>,
    notices: Receiver<String>,
    soundfont: Option<PathBuf>,
    candidates: Vec<SongSource>,
    /// The device thread ends when this is dropped.
    _running: Sender<()>,
}

impl Audio {
    pub fn start(settings: AudioSettings) -> Self {
        let (controls, controls_reader) = mixer::controls();
        let (music_writer, music_reader) = music_queue::new();
        let (requests, request_reader) = mpsc::channel();
        let (notice_writer, notices) = mpsc::channel();
        let (running, running_reader) = mpsc::channel();
        controls.set_volumes(&settings);

        let soundfont = settings.soundfont.clone();
        spawn("music", &notice_writer, move |notices| {
            MusicThread::new(music_writer, soundfont, notices).run(&request_reader);
        });
        spawn("sound device", &notice_writer, move |notices| {
            device::play(Mixer::new(controls_reader, music_reader), &running_reader, &notices);
        });
        Self {
            controls,
            requests,
            notices,
            soundfont: settings.soundfont,
            candidates: Vec::new(),
            _running: running,
        }
    }

    pub fn set_settings(&mut self, settings: AudioSettings) {
        self.controls.set_volumes(&settings);
        if settings.soundfont != self.soundfont {
            self.soundfont = settings.soundfont;
            self.request(MusicRequest::Font(self.soundfont.clone()));
        }
    }

    /// What the user should be told since the last call, a line each: no device, a bad font, a broken song.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.try_iter().collect()
    }

    /// Loops the first of `candidates` that loads. A song that is already playing carries on.
    pub fn play_song(&mut self, candidates: Vec<SongSource>) {
        if candidates != self.candidates {
            self.candidates.clone_from(&candidates);
            self.request(MusicRequest::Song(candidates));
        }
    }

    /// For a pause: turns the music down and the rolling off. Cues still sound.
    pub fn set_ducked(&mut self, ducked: bool) {
        self.controls.set_ducked(ducked);
    }

    /// Call this every frame while a marble is to be heard.
    pub fn set_rolling(&mut self, rolling: Rolling) {
        self.controls.set_rolling(rolling);
    }

    pub fn cue(&mut self, cue: Cue) {
        self.controls.cue(cue);
        match cue {
            Cue::Finish => self.request(MusicRequest::Sting(&library::FINISH)),
            Cue::TimeUp => self.request(MusicRequest::Sting(&library::TIME_UP)),
            _ => {}
        }
    }

    /// This fails only if the music thread could not start, which has been reported.
    fn request(&self, request: MusicRequest) {
        self.requests.send(request).ok();
    }
}

fn spawn(name: &str, notices: &Sender<String>, work: impl FnOnce(Sender<String>) + Send + 'static) {
    let thread_notices = notices.clone();
    if let Err(error) = service::start(name, move || work(thread_notices)) {
        notices.send(format!("cannot start the {name} thread: {error}")).ok();
    }
}
