//! What the game asks of its sound, and how that is shared out between the mixer and the music.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use serde::{Deserialize, Serialize};

use super::mixer::{self, ControlsReader, MixerControls};
use super::music_thread::MusicRequest;
use super::{AudioSettings, Cue, Rolling, SongSource, library};

#[derive(Serialize, Deserialize)]
pub enum Order {
    Settings(AudioSettings),
    Song(Vec<SongSource>),
    Ducked(bool),
    Rolling(Rolling),
    Cue(Cue),
}

pub struct Dispatcher {
    mixer: MixerControls,
    music: Sender<MusicRequest>,
    soundfont: Option<PathBuf>,
}

impl Dispatcher {
    /// With the mixer's end and the music's. Both are silent until there is an [`Order::Settings`].
    pub fn new(soundfont: Option<PathBuf>) -> (Self, ControlsReader, Receiver<MusicRequest>) {
        let (mixer, controls) = mixer::controls();
        let (music, requests) = channel();
        (Self { mixer, music, soundfont }, controls, requests)
    }

    pub fn obey(&mut self, order: Order) {
        match order {
            Order::Settings(settings) => {
                self.mixer.set_volumes(&settings);
                if settings.soundfont != self.soundfont {
                    self.soundfont = settings.soundfont;
                    self.request(MusicRequest::Font(self.soundfont.clone()));
                }
            }
            Order::Song(candidates) => self.request(MusicRequest::Song(candidates)),
            Order::Ducked(is_ducked) => self.mixer.set_ducked(is_ducked),
            Order::Rolling(rolling) => self.mixer.set_rolling(rolling),
            Order::Cue(cue) => {
                self.mixer.cue(cue);
                match cue {
                    Cue::Finish => self.request(MusicRequest::Sting(&library::FINISH)),
                    Cue::TimeUp => self.request(MusicRequest::Sting(&library::TIME_UP)),
                    _ => {}
                }
            }
        }
    }

    /// This fails only if the music thread could not start, which has been reported.
    fn request(&self, request: MusicRequest) {
        self.music.send(request).ok();
    }
}
