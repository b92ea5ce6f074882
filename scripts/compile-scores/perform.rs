//! Plays a score's sections in order into notes, and writes those as a type 1 MIDI file.
//! Notes on the beat are leant on a little, as a player would.

use anyhow::{Context, bail, ensure};
use midly::{Format, Header, MetaMessage, MidiMessage, Smf, Timing, TrackEvent, TrackEventKind};

use crate::score::{Bar, Part, Score, Section, key, up_to};

const TICKS_PER_SIXTEENTH: u32 = 120;
const DRUM_CHANNEL: u8 = 9;
const USUAL_VELOCITY: u8 = 92;
const ACCENT: i32 = 18;

/// Times are in sixteenths.
struct Note {
    start: u32,
    length: u32,
    key: u8,
    velocity: u8,
}

pub fn to_midi(score: &Score) -> anyhow::Result<Vec<u8>> {
    let sections: Vec<&Section> = score.order.iter().map(|name| &score.sections[name]).collect();
    let end =
        sections.iter().map(|section| bar_count(section) as u32).sum::<u32>() * score.meter.sixteenths();
    let opening = [
        MetaMessage::TrackName(score.title.as_bytes()),
        MetaMessage::TimeSignature(score.meter.beats, score.meter.unit.ilog2() as u8, 24, 8),
        MetaMessage::Tempo((60_000_000 / score.beats_per_minute).into()),
    ];
    let mut file =
        Smf::new(Header::new(Format::Parallel, Timing::Metrical((4 * TICKS_PER_SIXTEENTH as u16).into())));
    file.tracks.push(track(opening.map(|meta| (0, TrackEventKind::Meta(meta))).to_vec(), end));

    for (channel, part) in (0..16).filter(|&channel| channel != DRUM_CHANNEL).zip(&score.parts) {
        let notes = Performer::new(score).perform(part.name, &sections)?;
        file.tracks.push(track(events(score, part, channel, &notes), end));
    }
    let mut hits = Vec::new();
    for drum in score.drums.keys() {
        hits.extend(Performer::new(score).perform(drum, &sections)?);
    }
    let kit = Part { name: "drums", program: 1, volume: 100, pan: 64, reverb: 36, gate: 50 };
    file.tracks.push(track(events(score, &kit, DRUM_CHANNEL, &hits), end));

    let mut bytes = Vec::new();
    file.write_std(&mut bytes)?;
    Ok(bytes)
}

fn bar_count(section: &Section) -> usize {
    section.values().map(Vec::len).max().unwrap_or(0)
}

/// Reads the bars of one part or drum.
struct Performer<'a> {
    score: &'a Score<'a>,
    notes: Vec<Note>,
    bar_start: u32,
    /// These two hold until they are changed.
    length: u32,
    velocity: u8,
}

impl<'a> Performer<'a> {
    fn new(score: &'a Score) -> Self {
        Self { score, notes: Vec::new(), bar_start: 0, length: 4, velocity: USUAL_VELOCITY }
    }

    fn perform(mut self, voice: &str, sections: &[&Section]) -> anyhow::Result<Vec<Note>> {
        for section in sections {
            self.velocity = USUAL_VELOCITY;
            for index in 0..bar_count(section) {
                if let Some(bar) = bar_at(section, voice, index)?.filter(|bar| bar.text != "r") {
                    let chords = bar_at(section, "chords", index)?.map_or("", |chords| chords.text);
                    let filled = match self.score.drums.get(voice) {
                        Some(&key) => self.strike(bar.text, key),
                        None => self.play(bar.text, chords),
                    };
                    let context = || format!("line {}, in `{}`", bar.line, bar.text);
                    let (filled, wanted) = (filled.with_context(context)?, self.score.meter.sixteenths());
                    ensure!(filled == wanted, "{}: the bar has {filled} sixteenths, not {wanted}", context());
                }
                self.bar_start += self.score.meter.sixteenths();
            }
        }
        Ok(self.notes)
    }

    /// Plays a drum's bar, and returns its length.
    fn strike(&mut self, bar: &str, key: u8) -> anyhow::Result<u32> {
        let mut step = 0;
        for mark in bar.chars().filter(|mark| !mark.is_whitespace()) {
            let velocity = match mark {
                'X' => Some(116),
                'x' => Some(94),
                'o' => Some(62),
                '.' => None,
                _ => bail!("{mark} is none of X x o ."),
            };
            self.notes.extend(velocity.map(|velocity| Note {
                start: self.bar_start + step,
                length: 1,
                key,
                velocity,
            }));
            step += 1;
        }
        Ok(step)
    }

    /// Plays a part's bar, and returns its length.
    fn play(&mut self, bar: &str, chords: &str) -> anyhow::Result<u32> {
        let mut step = 0;
        for word in bar.split_whitespace() {
            if let Some(velocity) = word.strip_prefix('@') {
                self.velocity = up_to(127, velocity)?;
                continue;
            }
            let accent = if word.ends_with('!') { ACCENT } else { 0 };
            let mut pitches = word.trim_end_matches('!');
            if let Some((before, length)) = pitches.split_once(':') {
                (pitches, self.length) = (before, u32::from(up_to(128, length)?));
                ensure!(self.length > 0, "{word} has no length");
            }
            let start = self.bar_start + step;
            match pitches {
                "r" => {}
                "-" => {
                    let tied = self.notes.iter_mut().filter(|note| note.start + note.length == start);
                    tied.for_each(|note| note.length += self.length);
                }
                _ => {
                    let velocity = (i32::from(self.velocity) + accent + self.lean(step)).clamp(1, 127) as u8;
                    for pitch in pitches.split('+') {
                        let keys = self.keys(pitch, chords, step)?;
                        self.notes.extend(keys.into_iter().map(|key| Note {
                            start,
                            length: self.length,
                            key,
                            velocity,
                        }));
                    }
                }
            }
            step += self.length;
        }
        Ok(step)
    }

    fn lean(&self, step: u32) -> i32 {
        let beat = if self.score.meter.unit == 8 && self.score.meter.beats.is_multiple_of(3) { 6 } else { 4 };
        match step {
            0 => 6,
            _ if step.is_multiple_of(beat) => 2,
            _ if step.is_multiple_of(2) => -2,
            _ => -6,
        }
    }

    /// A note by name, the chord's note by number, or `*` for all but its bass; then `'` or `,` for each octave.
    fn keys(&self, pitch: &str, chords: &str, step: u32) -> anyhow::Result<Vec<u8>> {
        let name = pitch.trim_end_matches(['\'', ',']);
        let shift = 12 * (pitch.matches('\'').count() as i32 - pitch.matches(',').count() as i32);
        let keys = match name.parse::<usize>() {
            Ok(number) => {
                let key = self.chord(chords, step)?.get(number.wrapping_sub(1));
                vec![*key.with_context(|| format!("the chord has no note {number}"))?]
            }
            Err(_) if name == "*" => self.chord(chords, step)?.iter().skip(1).copied().collect(),
            Err(_) => vec![key(name)?],
        };
        let shifted = |key: u8| u8::try_from(i32::from(key) + shift).ok().filter(|&key| key < 128);
        keys.into_iter()
            .map(|key| shifted(key).with_context(|| format!("{pitch} is off the keyboard")))
            .collect()
    }

    /// The chords of a bar share it equally.
    fn chord(&self, chords: &str, step: u32) -> anyhow::Result<&'a [u8]> {
        let names: Vec<&str> = chords.split_whitespace().collect();
        let index = step as usize * names.len() / self.score.meter.sixteenths() as usize;
        let name = names.get(index).context("no chord is given here")?;
        Ok(self.score.chords.get(*name).with_context(|| format!("there is no chord {name}"))?)
    }
}

/// A voice with fewer bars than its section repeats them.
fn bar_at<'a>(section: &Section<'a>, voice: &str, index: usize) -> anyhow::Result<Option<Bar<'a>>> {
    let Some(bars) = section.get(voice).filter(|bars| !bars.is_empty()) else { return Ok(None) };
    let (written, wanted) = (bars.len(), bar_count(section));
    ensure!(wanted.is_multiple_of(written), "line {}: {voice} has {written} bars of {wanted}", bars[0].line);
    Ok(Some(bars[index % written]))
}

fn events<'a>(score: &Score, part: &Part<'a>, channel: u8, notes: &[Note]) -> Vec<(u32, TrackEventKind<'a>)> {
    let send = |tick, message| (tick, TrackEventKind::Midi { channel: channel.into(), message });
    let tick = |step: u32| step * TICKS_PER_SIXTEENTH + (step % 2) * score.swing * TICKS_PER_SIXTEENTH / 100;
    let mut events = vec![
        (0, TrackEventKind::Meta(MetaMessage::TrackName(part.name.as_bytes()))),
        send(0, MidiMessage::ProgramChange { program: (part.program - 1).into() }),
    ];
    for (controller, value) in [(7, part.volume), (10, part.pan), (91, part.reverb)] {
        events.push(send(0, MidiMessage::Controller { controller: controller.into(), value: value.into() }));
    }
    for note in notes {
        let (start, end) = (tick(note.start), tick(note.start + note.length));
        let sounding = (end - start) * u32::from(part.gate) / 100;
        events.push(send(start, MidiMessage::NoteOn { key: note.key.into(), vel: note.velocity.into() }));
        events.push(send(start + sounding, MidiMessage::NoteOff { key: note.key.into(), vel: 64.into() }));
    }
    events
}

/// Orders events by tick, and closes the track at the bar line, where the song loops.
fn track(mut events: Vec<(u32, TrackEventKind)>, end_sixteenths: u32) -> Vec<TrackEvent> {
    events.push((end_sixteenths * TICKS_PER_SIXTEENTH, TrackEventKind::Meta(MetaMessage::EndOfTrack)));
    events.sort_by_key(|&(tick, _)| tick);
    let mut previous = 0;
    let with_delta = |(tick, kind): (u32, _)| TrackEvent {
        delta: (tick - std::mem::replace(&mut previous, tick)).into(),
        kind,
    };
    events.into_iter().map(with_delta).collect()
}
