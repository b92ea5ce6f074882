//! Plays a song on a font, once or in a loop, a block at a time.
//! Its only clock is the count of frames it has made, so a loop never drifts.

use std::collections::BTreeMap;
use std::sync::Arc;

use midly::MidiMessage;

use super::ports::Synths;
use super::song::Song;
use super::track::{Standard, SynthMessage};
use crate::audio::catch_panic::catch_panic;
use crate::audio::signal::{BLOCK_FRAMES, Block, Limiter, SAMPLE_RATE, SILENCE, peak, ramp};
use crate::audio::soundfont::{SoundFont, SoundFontError};

/// After its end a song may ring on for this long, the last second of it fading.
const LONGEST_TAIL_FRAMES: u64 = 5 * SAMPLE_RATE as u64;
/// It has died away when it stays under this level (−66 dB) for this long.
const INAUDIBLE: f32 = 0.0005;
const QUIET_FRAMES: u64 = SAMPLE_RATE as u64 / 20;
/// After a skip, a key that has been down for longer than this is taken to have died away.
const LONGEST_NOTE_FRAMES: u64 = 4 * SAMPLE_RATE as u64;

#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    Once,
    Forever,
}

/// Yields blocks until a song that plays once has ended and died away.
pub struct SongPlayer {
    song: Arc<Song>,
    repeat: Repeat,
    font: SoundFont,
    synths: Synths,
    gain: f32,
    limiter: Limiter,
    next_event: usize,
    /// Frames made since this pass of the song began.
    position: u64,
    quiet_frames: u64,
    font_notice: Option<String>,
}

impl SongPlayer {
    pub fn new(song: impl Into<Arc<Song>>, font: &SoundFont, repeat: Repeat) -> Self {
        let song = song.into();
        Self {
            synths: Synths::new(font, song.synth_count),
            song,
            repeat,
            font: font.clone(),
            gain: 1.0,
            limiter: Limiter::new(),
            next_event: 0,
            position: 0,
            quiet_frames: 0,
            font_notice: None,
        }
    }

    pub fn song(&self) -> &Arc<Song> {
        &self.song
    }

    /// It acts before the limiter, so no gain can clip.
    pub fn set_gain(&mut self, gain: f32) {
        self.gain = gain;
    }

    /// Moves on to `frame` without making the sound in between, and strikes the keys that are down there.
    pub(super) fn skip_to(&mut self, frame: u64) {
        let mut keys_down = BTreeMap::new();
        while let Some(event) = self.song.events.get(self.next_event).filter(|event| event.frame < frame) {
            self.next_event += 1;
            if let SynthMessage::Channel {
                channel,
                message: MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. },
            } = event.message
            {
                if event.message.starts_a_note() {
                    keys_down.insert((event.synth, channel, key), event);
                    continue;
                }
                keys_down.remove(&(event.synth, channel, key));
            }
            self.synths.send(event.synth, event.message);
        }
        for event in keys_down.into_values().filter(|event| event.frame + LONGEST_NOTE_FRAMES >= frame) {
            self.synths.send(event.synth, event.message);
        }
        self.position = self.position.max(frame);
    }

    /// Carries on from the same place with other instruments.
    pub fn change_font(&mut self, font: &SoundFont) {
        self.font = font.clone();
        self.synths = Synths::new(font, self.song.synth_count);
        for event in &self.song.events[..self.next_event] {
            if !matches!(event.message, SynthMessage::Channel { message: MidiMessage::NoteOn { .. }, .. }) {
                self.synths.send(event.synth, event.message);
            }
        }
    }

    /// Says so, once, if a user's font failed in play and the built-in one took over.
    pub fn take_font_notice(&mut self) -> Option<String> {
        self.font_notice.take()
    }

    /// Whether a song that plays once has reached its end, so that only its echo is left.
    pub fn has_ended(&self) -> bool {
        self.repeat == Repeat::Once && self.position > self.song.frames
    }

    /// Sends the events that fall before the end of the coming block.
    fn advance(&mut self) {
        self.position += BLOCK_FRAMES as u64;
        if self.repeat == Repeat::Forever && self.position > self.song.loop_frames {
            self.send_events_before(self.song.loop_frames + 1);
            self.synths.send_to_all(SynthMessage::Reset(Standard::General));
            self.position -= self.song.loop_frames;
            self.next_event = 0;
        }
        self.send_events_before(self.position);
        if self.has_ended() {
            self.synths.release_all();
        }
    }

    fn send_events_before(&mut self, frame: u64) {
        while let Some(event) = self.song.events.get(self.next_event).filter(|event| event.frame < frame) {
            self.next_event += 1;
            self.synths.send(event.synth, event.message);
        }
    }

    fn synthesize(&mut self) -> Block {
        let rendered = catch_panic(|| {
            self.advance();
            self.synths.render()
        });
        let is_valid = |block: &Block| block.as_flattened().iter().sum::<f32>().is_finite();
        rendered.filter(is_valid).unwrap_or_else(|| {
            if let Some(path) = &self.font.path {
                self.font_notice = Some(SoundFontError::Damaged.notice(path));
            }
            self.change_font(&SoundFont::built_in());
            SILENCE
        })
    }
}

impl Iterator for SongPlayer {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let tail = if self.has_ended() { self.position - self.song.frames } else { 0 };
        if tail >= LONGEST_TAIL_FRAMES || self.quiet_frames >= QUIET_FRAMES {
            return None;
        }
        let mut block = self.synthesize();
        ramp(&mut block, self.gain, self.gain);
        let mut block = self.limiter.process(block);
        if tail > 0 {
            let audible = peak(block.as_flattened()) > INAUDIBLE;
            self.quiet_frames = if audible { 0 } else { self.quiet_frames + BLOCK_FRAMES as u64 };
            let fade = ((LONGEST_TAIL_FRAMES - tail) as f32 / SAMPLE_RATE as f32).min(1.0);
            for sample in block.as_flattened_mut() {
                *sample *= fade;
            }
        }
        Some(block)
    }
}
