//! Songs of over sixteen parts, which use the same channels again on further ports.
//! Each port is played by a synthesizer of its own.

use std::collections::BTreeMap;

use super::synth::Synth;
use super::track::{MidiTrack, Port, PortKey, SynthMessage, TrackAction};
use crate::audio::signal::{Block, SILENCE, add};
use crate::audio::soundfont::SoundFont;

/// Ports beyond these share with the first ones.
const MOST_SYNTHS: usize = 16;

/// Which synthesizer plays each of a file's ports.
#[derive(Default)]
pub struct Routing<'file>(BTreeMap<PortKey<'file>, usize>);

impl<'file> Routing<'file> {
    pub fn of(tracks: &[MidiTrack<'file>]) -> Self {
        let mut channels_of_ports: BTreeMap<PortKey, u16> = BTreeMap::new();
        for each in tracks.iter().flat_map(|track| &track.actions) {
            if let TrackAction::Send(SynthMessage::Channel { channel, .. }) = each.action {
                *channels_of_ports.entry(each.port.key()).or_default() |= 1 << channel;
            }
        }
        let parts: u32 = channels_of_ports.values().map(|channels| channels.count_ones()).sum();
        let channels = channels_of_ports.values().fold(0, |all, channels| all | channels);
        if parts == channels.count_ones() {
            // No channel is used twice, so the ports only tell of the author's equipment.
            return Self::default();
        }
        Self(channels_of_ports.into_keys().zip((0..MOST_SYNTHS).cycle()).collect())
    }

    pub fn synth_count(&self) -> usize {
        self.0.len().clamp(1, MOST_SYNTHS)
    }

    pub fn synth_of(&self, port: Port<'file>) -> usize {
        self.0.get(&port.key()).copied().unwrap_or(0)
    }
}

/// All of a song's synthesizers.
pub struct Synths(Vec<Synth>);

impl Synths {
    pub fn new(font: &SoundFont, count: usize) -> Self {
        Self((0..count).map(|_| Synth::new(font)).collect())
    }

    pub fn send(&mut self, synth: usize, message: SynthMessage) {
        self.0[synth].send(message);
    }

    pub fn send_to_all(&mut self, message: SynthMessage) {
        for synth in &mut self.0 {
            synth.send(message);
        }
    }

    pub fn release_all(&mut self) {
        self.0.iter_mut().for_each(Synth::release_all);
    }

    pub fn render(&mut self) -> Block {
        let mut mix = SILENCE;
        for synth in &mut self.0 {
            add(&mut mix, &synth.render());
        }
        mix
    }
}
