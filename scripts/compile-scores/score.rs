//! Reads the text of a score into its parts, chords and sections.
//! The bars stay as text; `perform` reads them once it knows the chord that each note falls under.

use std::collections::BTreeMap;

use anyhow::{Context, bail, ensure};

#[derive(Default)]
pub struct Score<'a> {
    pub title: &'a str,
    pub beats_per_minute: u32,
    pub meter: Meter,
    /// Every second sixteenth is late by this many hundredths of one.
    pub swing: u32,
    pub parts: Vec<Part<'a>>,
    /// The name of each drum, and its key.
    pub drums: BTreeMap<&'a str, u8>,
    /// The name of each chord, and its keys from the bass up.
    pub chords: BTreeMap<&'a str, Vec<u8>>,
    pub sections: BTreeMap<&'a str, Section<'a>>,
    pub order: Vec<&'a str>,
}

#[derive(Default)]
pub struct Meter {
    pub beats: u8,
    pub unit: u8,
}

impl Meter {
    pub fn sixteenths(&self) -> u32 {
        16 * u32::from(self.beats) / u32::from(self.unit)
    }
}

pub struct Part<'a> {
    pub name: &'a str,
    /// From 1, as General MIDI lists them.
    pub program: u8,
    pub volume: u8,
    pub pan: u8,
    pub reverb: u8,
    /// The percentage of its written length that a note sounds.
    pub gate: u8,
}

/// The bars of each part, each drum and `chords`.
pub type Section<'a> = BTreeMap<&'a str, Vec<Bar<'a>>>;

#[derive(Clone, Copy)]
pub struct Bar<'a> {
    pub text: &'a str,
    pub line: usize,
}

pub fn parse(text: &str) -> anyhow::Result<Score<'_>> {
    let mut reader = Reader::default();
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let line = line.split("//").next().unwrap_or_default().trim();
        reader.read_line(line, number).with_context(|| format!("line {number}"))?;
    }
    let score = reader.score;
    ensure!(score.beats_per_minute >= 4, "a `tempo` of at least 4 is needed");
    ensure!(score.meter.unit > 0, "the `meter` line is missing");
    ensure!(!score.order.is_empty(), "the `play` line is missing");
    ensure!(score.parts.len() <= 15, "there are more than 15 parts");
    Ok(score)
}

#[derive(Default)]
struct Reader<'a> {
    score: Score<'a>,
    section: &'a str,
    /// The voices that this section has written, rather than taken over from the one that it is like.
    written: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, line: &'a str, number: usize) -> anyhow::Result<()> {
        let score = &mut self.score;
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            [voice, ..] if voice.ends_with(':') => {
                self.read_bars(voice.trim_end_matches(':'), &line[voice.len()..], number)?;
            }
            ["title", ..] => score.title = line["title".len()..].trim(),
            ["tempo", tempo] => score.beats_per_minute = tempo.parse()?,
            ["swing", swing] => score.swing = u32::from(up_to(50, swing)?),
            ["meter", meter] => {
                let (beats, unit) = meter.split_once('/').context("a meter is written like 4/4")?;
                score.meter = Meter { beats: up_to(32, beats)?, unit: up_to(16, unit)? };
                ensure!(
                    score.meter.beats > 0 && score.meter.unit.is_power_of_two(),
                    "there is no meter {meter}"
                );
            }
            ["part", name, ref settings @ ..] => score.parts.push(part(name, settings)?),
            ["drums", ref pairs @ ..] => {
                for pair in pairs.chunks(2) {
                    let &[name, key] = pair else { bail!("{} needs a key", pair[0]) };
                    score.drums.insert(name, up_to(127, key)?);
                }
            }
            ["chord", name, ref notes @ ..] => {
                score.chords.insert(name, notes.iter().map(|note| key(note)).collect::<Result<_, _>>()?);
            }
            ["section", name] => self.start_section(name, Section::new()),
            ["section", name, "like", other] => {
                let other = score
                    .sections
                    .get(other)
                    .with_context(|| format!("there is no section {other}"))?
                    .clone();
                self.start_section(name, other);
            }
            ["play", ref names @ ..] => {
                for &name in names {
                    ensure!(score.sections.contains_key(name), "there is no section {name}");
                    score.order.push(name);
                }
            }
            _ => bail!("cannot read `{line}`"),
        }
        Ok(())
    }

    fn start_section(&mut self, name: &'a str, section: Section<'a>) {
        self.score.sections.insert(name, section);
        self.section = name;
        self.written.clear();
    }

    fn read_bars(&mut self, voice: &'a str, text: &'a str, line: usize) -> anyhow::Result<()> {
        let Score { parts, drums, sections, .. } = &mut self.score;
        let known =
            voice == "chords" || drums.contains_key(voice) || parts.iter().any(|part| part.name == voice);
        ensure!(known, "there is no part or drum called {voice}");
        let bars = sections
            .get_mut(self.section)
            .context("a `section` line must come first")?
            .entry(voice)
            .or_default();
        if !self.written.contains(&voice) {
            self.written.push(voice);
            bars.clear();
        }
        for text in text.split('|').map(str::trim).filter(|text| !text.is_empty()) {
            let bar = if text == "%" {
                *bars.last().context("% has no bar to repeat")?
            } else {
                Bar { text, line }
            };
            bars.push(bar);
        }
        Ok(())
    }
}

fn part<'a>(name: &'a str, settings: &[&str]) -> anyhow::Result<Part<'a>> {
    let mut part = Part { name, program: 1, volume: 100, pan: 64, reverb: 40, gate: 95 };
    for setting in settings.chunks(2) {
        match *setting {
            ["program", value] => part.program = up_to(128, value)?.max(1),
            ["volume", value] => part.volume = up_to(127, value)?,
            ["pan", value] => part.pan = up_to(127, value)?,
            ["reverb", value] => part.reverb = up_to(127, value)?,
            ["gate", value] => part.gate = up_to(100, value)?,
            _ => bail!("cannot read `{}`", setting.join(" ")),
        }
    }
    Ok(part)
}

pub fn up_to(most: u8, text: &str) -> anyhow::Result<u8> {
    text.parse()
        .ok()
        .filter(|&value| value <= most)
        .with_context(|| format!("{text} is not a number up to {most}"))
}

/// The key of a note such as `c4` (middle C), `f#5` or `bb2`.
pub fn key(note: &str) -> anyhow::Result<u8> {
    let read = || {
        let (letter, accidental, octave) = match *note.as_bytes() {
            [letter, octave] => (letter, 0, octave),
            [letter, b'#', octave] => (letter, 1, octave),
            [letter, b'b', octave] => (letter, -1, octave),
            _ => return None,
        };
        let semitone = b"c d ef g a b".iter().position(|&name| name == letter)? as u8;
        (12 * (char::from(octave).to_digit(9)? as u8 + 1) + semitone).checked_add_signed(accidental)
    };
    read().with_context(|| format!("{note} is not a note"))
}
