//! Plays a song on a font, once or in a loop, a block at a time.
//! Its only clock is the count of frames it has made, so a loop never drifts.

use midly::MidiMessage;

use super::song::Song;
use super::synth::Synth;
use super::track::{Message, Standard};
use crate::audio::contain::contain_panic;
use crate::audio::font::{Font, FontError};
use crate::audio::signal::{BLOCK_FRAMES, Block, Limiter, SAMPLE_RATE, SILENCE, peak};

/// After its end a song may ring on for this long, the last second of it fading.
const LONGEST_TAIL_FRAMES: u64 = 5 * SAMPLE_RATE as u64;
/// It has died away when it stays under this level (−66 dB) for this long.
const INAUDIBLE: f32 = 0.0005;
const QUIET_FRAMES: u64 = SAMPLE_RATE as u64 / 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    Once,
    Forever,
}

/// Yields blocks until a song that plays once has ended and died away.
pub struct Player {
    song: Song,
    repeat: Repeat,
    font: Font,
    synth: Synth,
    limiter: Limiter,
    next_event: usize,
    /// Frames made since this pass of the song began.
    position: u64,
    quiet_frames: u64,
    font_notice: Option<String>,
}

impl Player {
    pub fn new(song: Song, font: &Font, repeat: Repeat) -> Self {
        Self {
            song,
            repeat,
            font: font.clone(),
            synth: Synth::new(font),
            limiter: Limiter::new(),
            next_event: 0,
            position: 0,
            quiet_frames: 0,
            font_notice: None,
        }
    }

    /// Carries on from the same place with other instruments.
    pub fn change_font(&mut self, font: &Font) {
        self.font = font.clone();
        self.synth = Synth::new(font);
        for event in &self.song.events[..self.next_event] {
            if !matches!(event.message, Message::Channel { message: MidiMessage::NoteOn { .. }, .. }) {
                self.synth.send(event.message);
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
            self.synth.reset(Standard::General);
            self.position -= self.song.loop_frames;
            self.next_event = 0;
        }
        self.send_events_before(self.position);
        if self.has_ended() {
            self.synth.release_all();
        }
    }

    fn send_events_before(&mut self, frame: u64) {
        while let Some(event) = self.song.events.get(self.next_event).filter(|event| event.frame < frame) {
            self.next_event += 1;
            self.synth.send(event.message);
        }
    }

    fn synthesize(&mut self) -> Block {
        let rendered = contain_panic(|| {
            self.advance();
            self.synth.render()
        });
        let is_sound = |block: &Block| block.as_flattened().iter().sum::<f32>().is_finite();
        rendered.filter(is_sound).unwrap_or_else(|| {
            if let Some(path) = &self.font.path {
                self.font_notice = Some(FontError::Damaged.notice(path));
            }
            self.change_font(&Font::built_in());
            SILENCE
        })
    }
}

impl Iterator for Player {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let tail = if self.has_ended() { self.position - self.song.frames } else { 0 };
        if tail >= LONGEST_TAIL_FRAMES || self.quiet_frames >= QUIET_FRAMES {
            return None;
        }
        let block = self.synthesize();
        let mut block = self.limiter.process(block);
        if tail > 0 {
            let audible = peak(block.as_flattened()) > INAUDIBLE;
            self.quiet_frames = if audible { 0 } else { self.quiet_frames + BLOCK_FRAMES as u64 };
            let fade = ((LONGEST_TAIL_FRAMES - tail) as f32 / SAMPLE_RATE as f32).min(1.0);
            block.as_flattened_mut().iter_mut().for_each(|sample| *sample *= fade);
        }
        Some(block)
    }
}
