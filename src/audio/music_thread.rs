//! The music thread: finds and loads songs and fonts, and keeps the queue full.
//! A sting interrupts the song, which then fades back in where it left off.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::library::{self, BuiltInSong, SongSource};
use super::midi::{Repeat, Song, SongPlayer, levelling_gain};
use super::music_queue::MusicWriter;
use super::signal::{Block, Smoothed, add};
use super::soundfont::SoundFont;

const TOP_UP_INTERVAL: Duration = Duration::from_millis(30);
/// The time constant of a song's return after a sting.
const RETURN_SECONDS: f32 = 0.4;

pub enum MusicRequest {
    /// Loop the first that loads; with none, stop.
    Song(Vec<SongSource>),
    Sting(&'static BuiltInSong),
    Font(Option<PathBuf>),
}

struct Playing {
    source: SongSource,
    player: SongPlayer,
    gain: Smoothed,
}

impl Playing {
    /// Makes it as loud as the soundtrack is on the built-in instruments.
    fn level(&mut self, font: &SoundFont, keep_playing: impl FnMut()) {
        let is_level = font.path.is_none() && self.source.is_soundtrack();
        let gain = if is_level { 1.0 } else { levelling_gain(self.player.song(), font, keep_playing) };
        self.player.set_gain(gain);
    }
}

/// What is to be heard: the sting while there is one, and then the song.
#[derive(Default)]
struct Playback {
    sting: Option<SongPlayer>,
    song: Option<Playing>,
}

impl Playback {
    fn song_is_due(&self) -> bool {
        self.sting.as_ref().is_none_or(SongPlayer::has_ended)
    }

    fn players(&mut self) -> impl Iterator<Item = &mut SongPlayer> {
        self.sting.iter_mut().chain(self.song.iter_mut().map(|song| &mut song.player))
    }
}

impl Iterator for Playback {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let sting = self.sting.as_mut().and_then(SongPlayer::next);
        if sting.is_none() {
            self.sting = None;
        }
        let song_is_due = self.song_is_due();
        let Some(song) = self.song.as_mut().filter(|_| song_is_due) else { return sting };
        let mut block = song.player.next()?;
        song.gain.scale(&mut block, 1.0, RETURN_SECONDS);
        if let Some(echo) = sting {
            add(&mut block, &echo);
        }
        Some(block)
    }
}

pub struct MusicThread {
    queue: MusicWriter,
    font: SoundFont,
    playback: Playback,
    loose_turn: usize,
    notices: Sender<String>,
    /// A broken song is named once, not at every visit to its level.
    reported: HashSet<String>,
}

impl MusicThread {
    pub fn new(queue: MusicWriter, soundfont: Option<PathBuf>, notices: Sender<String>) -> Self {
        let font = SoundFont::chosen(soundfont.as_deref(), |notice| _ = notices.send(notice));
        let playback = Playback::default();
        Self { queue, font, playback, loose_turn: 0, notices, reported: HashSet::new() }
    }

    /// Serves `requests` until their sender is dropped.
    pub fn run(mut self, requests: &Receiver<MusicRequest>) {
        loop {
            match requests.recv_timeout(TOP_UP_INTERVAL) {
                Ok(request) => self.serve(request),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            self.top_up();
        }
    }

    pub fn serve(&mut self, request: MusicRequest) {
        match request {
            MusicRequest::Song(candidates) => {
                if !self.play_first(&candidates) {
                    self.change_song(None);
                }
            }
            MusicRequest::Sting(sting) => {
                self.playback.sting =
                    self.load_built_in(sting).map(|sting| SongPlayer::new(sting, &self.font, Repeat::Once));
                if let Some(song) = &mut self.playback.song {
                    song.gain.value = 0.0;
                }
                self.queue.cut_to(&mut self.playback);
            }
            MusicRequest::Font(path) => {
                // A large font takes longer to load than the queue lasts, and running dry would click.
                self.queue.cut_to(std::iter::empty());
                self.font = SoundFont::chosen(path.as_deref(), |notice| _ = self.notices.send(notice));
                for player in self.playback.players() {
                    player.change_font(&self.font);
                }
                if let Some(song) = &mut self.playback.song {
                    song.level(&self.font, || {});
                }
                self.queue.cut_to(&mut self.playback);
            }
        }
    }

    pub fn top_up(&mut self) {
        self.top_up_by(usize::MAX);
    }

    pub fn top_up_by(&mut self, most_blocks: usize) {
        self.queue.top_up(self.playback.by_ref().take(most_blocks));
        let notice = self.playback.players().find_map(SongPlayer::take_font_notice);
        if let Some(notice) = notice {
            self.notices.send(notice).ok();
            self.serve(MusicRequest::Font(None));
        }
    }

    /// Whether one of `candidates` is playing now.
    fn play_first(&mut self, candidates: &[SongSource]) -> bool {
        candidates.iter().any(|source| self.play(source))
    }

    fn play(&mut self, source: &SongSource) -> bool {
        if self.playback.song.as_ref().is_some_and(|song| song.source == *source) {
            return true;
        }
        let song = match source {
            SongSource::BuiltIn(song) => self.load_built_in(song),
            SongSource::File(path) => self.load_file(path),
            SongSource::Beside(level_file) => return self.play_first(&library::songs_beside(level_file)),
            SongSource::Named { name, folders } => {
                let found = library::songs_named(name, folders);
                if found.is_empty() {
                    self.report_once(format!(
                        "cannot find the song {name} beside its level list or in a music folder"
                    ));
                }
                return self.play_first(&found);
            }
            SongSource::Loose(folders) => {
                self.loose_turn += 1;
                return self.play_first(&library::loose_songs(folders, self.loose_turn - 1));
            }
        };
        let Some(song) = song else { return false };
        let player = SongPlayer::new(song, &self.font, Repeat::Forever);
        let mut playing = Playing { source: source.clone(), player, gain: Smoothed { value: 1.0 } };
        playing.level(&self.font, || self.queue.top_up(&mut self.playback));
        self.change_song(Some(playing));
        true
    }

    /// A sting plays out first.
    fn change_song(&mut self, song: Option<Playing>) {
        self.playback.song = song;
        if self.playback.song_is_due() {
            self.queue.cut_to(&mut self.playback);
        }
    }

    fn load_built_in(&mut self, song: &BuiltInSong) -> Option<Song> {
        Song::parse(song.bytes)
            .inspect_err(|error| self.report_once(format!("cannot play {}: {error}", song.name)))
            .ok()
    }

    fn load_file(&mut self, path: &Path) -> Option<Song> {
        let song = Song::read(path)
            .inspect_err(|error| self.report_once(format!("cannot play {}: {error}", path.display())))
            .ok()?;
        if let Some(notice) = song.damage_notice(path) {
            self.report_once(notice);
        }
        Some(song)
    }

    fn report_once(&mut self, notice: String) {
        if self.reported.insert(notice.clone()) {
            self.notices.send(notice).ok();
        }
    }
}
