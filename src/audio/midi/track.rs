//! Reads one track of a MIDI file into the messages that the synthesizer acts on.
//! Real files break the standard, so this accepts what it safely can.

use midly::{EventIter, MetaMessage, MidiMessage, TrackEventKind};

/// Sixteen channels of their own. Some programs number their ports, and others name a device for each.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Port<'file> {
    number: Option<u8>,
    device: &'file [u8],
}

impl<'file> Port<'file> {
    /// What tells it from other ports. One without a number is the first.
    pub fn key(self) -> PortKey<'file> {
        (self.number.unwrap_or(0), self.device)
    }
}

pub type PortKey<'file> = (u8, &'file [u8]);

#[derive(Clone, Copy, Debug)]
pub enum SynthMessage {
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

impl SynthMessage {
    pub fn starts_a_note(self) -> bool {
        matches!(self, Self::Channel { message: MidiMessage::NoteOn { vel, .. }, .. } if vel > 0)
    }
}

/// Which maker's meaning the bank numbers have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standard {
    General,
    YamahaXg,
}

#[derive(Clone, Copy)]
pub enum TrackAction {
    Send(SynthMessage),
    Tempo { microseconds_per_beat: u32 },
    End,
}

#[derive(Clone, Copy)]
pub struct TickedAction<'file> {
    pub tick: u64,
    pub port: Port<'file>,
    pub action: TrackAction,
}

pub struct MidiTrack<'file> {
    /// The last is always [`TrackAction::End`].
    pub actions: Vec<TickedAction<'file>>,
    /// It broke off before its end-of-track event.
    pub damaged: bool,
}

pub fn read(mut events: EventIter<'_>) -> MidiTrack<'_> {
    let mut actions = Vec::new();
    let mut tick = 0;
    let mut port = Port::default();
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
                Some(TrackAction::Send(SynthMessage::Channel { channel: channel.as_int(), message }))
            }
            TrackEventKind::SysEx(bytes) => system_exclusive(bytes).map(TrackAction::Send),
            TrackEventKind::Meta(MetaMessage::Tempo(tempo)) if tempo > 0 => {
                Some(TrackAction::Tempo { microseconds_per_beat: tempo.as_int() })
            }
            TrackEventKind::Meta(MetaMessage::MidiPort(number)) => {
                port.number = Some(number.as_int());
                None
            }
            TrackEventKind::Meta(MetaMessage::DeviceName(device)) => {
                port.device = device;
                None
            }
            TrackEventKind::Meta(MetaMessage::EndOfTrack) => break false,
            _ => None,
        };
        actions.extend(action.map(|action| TickedAction { tick, port, action }));
    };
    actions.push(TickedAction { tick, port, action: TrackAction::End });
    move_opening_to_its_port(&mut actions);
    MidiTrack { actions, damaged }
}

/// Score editors may set a part's instrument first, and only then name its port.
fn move_opening_to_its_port(actions: &mut [TickedAction]) {
    let ends_opening = |each: &TickedAction| match each.action {
        TrackAction::Send(message) => message.starts_a_note(),
        TrackAction::Tempo { .. } => false,
        TrackAction::End => true,
    };
    let Some(end) = actions.iter().position(ends_opening) else { return };
    let port = actions[end].port;
    // A track that names a port before anything else, and later another, means both.
    let unnamed = actions[..end].iter_mut().take_while(|each| each.port == Port::default());
    for each in unnamed {
        each.port = port;
    }
}

/// In each pattern the second byte is a device number, and any will do.
fn system_exclusive(bytes: &[u8]) -> Option<SynthMessage> {
    match *bytes {
        // General MIDI 1 or 2 on, and Roland's GS reset.
        [0x7E, _, 0x09, 0x01 | 0x03, ..] | [0x41, _, 0x42, 0x12, 0x40 | 0x00, 0x00, 0x7F, ..] => {
            Some(SynthMessage::Reset(Standard::General))
        }
        [0x43, _, 0x4C, 0x00, 0x00, 0x7E, ..] => Some(SynthMessage::Reset(Standard::YamahaXg)),
        [0x7F, _, 0x04, 0x01, _, volume @ 0..=127, ..] => Some(SynthMessage::MasterVolume(volume)),
        [0x41, _, 0x42, 0x12, 0x40, part @ 0x10..=0x1F, 0x15, map, ..] => {
            // Roland numbers the parts 10, 1..9, 11..16.
            let channel = match part - 0x10 {
                0 => 9,
                part @ 1..=9 => part - 1,
                part => part,
            };
            Some(SynthMessage::DrumPart { channel, drums: map != 0 })
        }
        _ => None,
    }
}
