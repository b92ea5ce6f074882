//! A MIDI file as one list of messages, each at its frame: all tracks merged under one tempo map.
//! Reads types 0, 1 and 2, in beats or SMPTE time, bare or wrapped as RMID.

use std::path::Path;

use midly::{Format, MidiMessage, Timing};

use super::ports::Routing;
use super::track::{self, MidiTrack, SynthMessage, TickedAction, TrackAction};
use crate::audio::signal::SAMPLE_RATE;
use crate::platform::files;

const MOST_MEGABYTES: usize = 8;
const MOST_MINUTES: f64 = 60.0;
/// 120 beats a minute, until the file says otherwise.
const DEFAULT_MICROSECONDS_PER_BEAT: u32 = 500_000;
/// A loop keeps a closing rest up to this long, and drops the remainder.
const LONGEST_LOOP_REST_FRAMES: u64 = 4 * SAMPLE_RATE as u64;
/// A shorter song waits before it repeats, so that an empty one costs nothing.
const SHORTEST_LOOP_FRAMES: u64 = SAMPLE_RATE as u64 / 2;

#[derive(Debug, thiserror::Error)]
pub enum SongError {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error("it is larger than the limit of {MOST_MEGABYTES} MB")]
    TooLarge,
    #[error("it lasts {minutes:.0} minutes, and the limit is {MOST_MINUTES}")]
    TooLong { minutes: f64 },
    #[error("it is not a MIDI file")]
    NotMidi,
    #[error("its header is damaged")]
    BadHeader,
    #[error("it is damaged or cut short before its first note")]
    Damaged,
}

pub struct TimedMessage {
    pub frame: u64,
    /// Which of the song's synthesizers it is for.
    pub synth: usize,
    pub message: SynthMessage,
}

pub struct Song {
    pub(super) events: Vec<TimedMessage>,
    pub(super) synth_count: usize,
    /// To the end of the longest track, closing silence included.
    pub(super) frames: u64,
    pub(in crate::audio) loop_frames: u64,
    /// The number, from 1, of the first track that breaks off or is missing.
    damaged_track: Option<usize>,
}

impl Song {
    pub fn read(path: &Path) -> Result<Self, SongError> {
        let limit = MOST_MEGABYTES << 20;
        let bytes = files::read(path, limit + 1)?;
        if bytes.len() > limit {
            return Err(SongError::TooLarge);
        }
        Self::parse(&bytes)
    }

    /// A bit for each program that it may play, with the one that every channel begins on.
    pub fn programs(&self) -> u128 {
        self.events.iter().fold(1, |programs, event| match event.message {
            SynthMessage::Channel { message: MidiMessage::ProgramChange { program }, .. } => {
                programs | 1 << program.as_int()
            }
            _ => programs,
        })
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, SongError> {
        let bad_start = if bytes.starts_with(b"MThd") { SongError::BadHeader } else { SongError::NotMidi };
        let (header, chunks) = midly::parse(bytes).map_err(|_| bad_start)?;
        let declared_tracks = chunks.size_hint().0;
        let tracks: Vec<MidiTrack> = chunks.flatten().map(track::read).collect();
        let first_missing = (tracks.len() < declared_tracks).then_some(tracks.len());
        let damaged_track =
            tracks.iter().position(|track| track.damaged).or(first_missing).map(|index| index + 1);

        let routing = Routing::of(&tracks);
        let mut events = Vec::new();
        let mut seconds = 0.0;
        if header.format == Format::Sequential {
            for track in &tracks {
                seconds = schedule(&track.actions, &routing, header.timing, seconds, &mut events)?;
            }
        } else {
            let mut merged: Vec<TickedAction> = tracks.into_iter().flat_map(|track| track.actions).collect();
            // The sort is stable, so actions on one tick keep the order of the file.
            merged.sort_by_key(|action| action.tick);
            seconds = schedule(&merged, &routing, header.timing, seconds, &mut events)?;
        }
        if seconds > MOST_MINUTES * 60.0 {
            return Err(SongError::TooLong { minutes: (seconds / 60.0).ceil() });
        }

        let last_note = events.iter().rfind(|event| is_note(event.message));
        if damaged_track.is_some() && last_note.is_none() {
            return Err(SongError::Damaged);
        }
        let frames = to_frames(seconds);
        let rest_ends = last_note.map_or(frames, |note| note.frame + LONGEST_LOOP_REST_FRAMES);
        let loop_frames = frames.min(rest_ends).max(SHORTEST_LOOP_FRAMES);
        Ok(Self { events, synth_count: routing.synth_count(), frames, loop_frames, damaged_track })
    }

    /// The line that tells the user that only part of the song at `path` could be read.
    pub fn damage_notice(&self, path: &Path) -> Option<String> {
        self.damaged_track.map(|track| {
            format!("{}: track {track} is damaged or cut short; playing what could be read", path.display())
        })
    }
}

/// Adds the messages among `actions` to `events`, starting at `seconds`, and returns the time of the last action.
fn schedule<'file>(
    actions: &[TickedAction<'file>],
    routing: &Routing<'file>,
    timing: Timing,
    mut seconds: f64,
    events: &mut Vec<TimedMessage>,
) -> Result<f64, SongError> {
    let mut tick_seconds = seconds_per_tick(timing, DEFAULT_MICROSECONDS_PER_BEAT);
    if !tick_seconds.is_finite() {
        return Err(SongError::BadHeader);
    }
    let mut previous_tick = 0;
    for &TickedAction { tick, port, action } in actions {
        seconds += (tick - previous_tick) as f64 * tick_seconds;
        previous_tick = tick;
        match action {
            TrackAction::Send(message) => events.push(TimedMessage {
                frame: to_frames(seconds),
                synth: routing.synth_of(port),
                message,
            }),
            TrackAction::Tempo { microseconds_per_beat } => {
                tick_seconds = seconds_per_tick(timing, microseconds_per_beat)
            }
            TrackAction::End => {}
        }
    }
    Ok(seconds)
}

fn seconds_per_tick(timing: Timing, microseconds_per_beat: u32) -> f64 {
    match timing {
        Timing::Metrical(ticks_per_beat) => {
            f64::from(microseconds_per_beat) / 1e6 / f64::from(ticks_per_beat.as_int())
        }
        Timing::Timecode(rate, ticks_per_frame) => {
            1.0 / (f64::from(rate.as_f32()) * f64::from(ticks_per_frame))
        }
    }
}

fn to_frames(seconds: f64) -> u64 {
    (seconds * f64::from(SAMPLE_RATE)).round() as u64
}

fn is_note(message: SynthMessage) -> bool {
    matches!(
        message,
        SynthMessage::Channel { message: MidiMessage::NoteOn { .. } | MidiMessage::NoteOff { .. }, .. }
    )
}
