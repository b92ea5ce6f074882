//! Reads one track of a MIDI file into the messages that the synthesizer acts on.
//! Real files bend the standard, so this forgives what it safely can.

use midly::{EventIter, MetaMessage, MidiMessage, TrackEventKind};

#[derive(Clone, Copy, Debug)]
pub enum Message {
    Channel {
        channel: u8,
        message: MidiMessage,
    },
    Reset(Standard),
    /// A Roland GS file may make any channel a drum part, or channel 10 a melodic one.
    DrumPart {
        channel: u8,
        drums: bool,
    },
    MasterVolume(u8),
}

/// Which maker's meaning the bank numbers have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standard {
    General,
    YamahaXg,
}

#[derive(Clone, Copy)]
pub enum Action {
    Send(Message),
    Tempo { microseconds_per_beat: u32 },
    End,
}

#[derive(Clone, Copy)]
pub struct TickedAction {
    pub tick: u64,
    pub action: Action,
}

pub struct Track {
    /// The last is always [`Action::End`].
    pub actions: Vec<TickedAction>,
    /// It broke off before its end-of-track event.
    pub damaged: bool,
}

pub fn read(mut events: EventIter) -> Track {
    let mut actions = Vec::new();
    let mut tick = 0;
    let mut running_status = None;
    let damaged = loop {
        // The standard has meta and SysEx events cancel the running status, but many files carry on with it.
        running_status = events.running_status().or(running_status);
        *events.running_status_mut() = running_status;
        let unread = events.unread();
        let Some(Ok(event)) = events.next() else {
            // An SMPTE offset with impossible fields means nothing to a player, and must not cost the track.
            let [0, 0xFF, 0x54, 5, _, _, _, _, _, rest @ ..] = unread else { break true };
            events = EventIter::new(rest);
            continue;
        };
        tick += u64::from(event.delta.as_int());
        let action = match event.kind {
            TrackEventKind::Midi { channel, message } => {
                Some(Action::Send(Message::Channel { channel: channel.as_int(), message }))
            }
            TrackEventKind::SysEx(bytes) => system_exclusive(bytes).map(Action::Send),
            TrackEventKind::Meta(MetaMessage::Tempo(tempo)) if tempo > 0 => {
                Some(Action::Tempo { microseconds_per_beat: tempo.as_int() })
            }
            TrackEventKind::Meta(MetaMessage::EndOfTrack) => break false,
            _ => None,
        };
        actions.extend(action.map(|action| TickedAction { tick, action }));
    };
    actions.push(TickedAction { tick, action: Action::End });
    Track { actions, damaged }
}

/// In each pattern the second byte is a device number, and any will do.
fn system_exclusive(bytes: &[u8]) -> Option<Message> {
    match *bytes {
        // General MIDI 1 or 2 on, and Roland's GS reset.
        [0x7E, _, 0x09, 0x01 | 0x03, ..] | [0x41, _, 0x42, 0x12, 0x40 | 0x00, 0x00, 0x7F, ..] => {
            Some(Message::Reset(Standard::General))
        }
        [0x43, _, 0x4C, 0x00, 0x00, 0x7E, ..] => Some(Message::Reset(Standard::YamahaXg)),
        [0x7F, _, 0x04, 0x01, _, volume @ 0..=127, ..] => Some(Message::MasterVolume(volume)),
        [0x41, _, 0x42, 0x12, 0x40, part @ 0x10..=0x1F, 0x15, map, ..] => {
            // Roland numbers the parts 10, 1..9, 11..16.
            let channel = match part - 0x10 {
                0 => 9,
                part @ 1..=9 => part - 1,
                part => part,
            };
            Some(Message::DrumPart { channel, drums: map != 0 })
        }
        _ => None,
    }
}
