//! Writes the SoundFont 2 format, which is the only way into the synthesizer.
//! Each preset has one instrument, and each instrument a list of zones that point at samples.

use std::io::{Cursor, Read};
use std::ops::RangeInclusive;

/// The format wants this many zeros after every sample.
const SAMPLE_PADDING: usize = 46;
pub const NAME_BYTES: usize = 20;

/// What a zone can set, numbered as in section 8.1.2 of the SoundFont 2.04 specification.
#[derive(Clone, Copy)]
pub enum Generator {
    VibratoCents = 6,
    CutoffCents = 8,
    ResonanceCentibels = 9,
    SweepCents = 11,
    TremoloCentibels = 13,
    ReverbPermille = 16,
    PanPermille = 17,
    TremoloRate = 22,
    VibratoDelay = 23,
    VibratoRate = 24,
    SweepAttack = 26,
    SweepDecay = 28,
    SweepDropPermille = 29,
    SweepRelease = 30,
    Delay = 33,
    Attack = 34,
    Decay = 36,
    SustainDropCentibels = 37,
    Release = 38,
    DecayPerKey = 40,
    Instrument = 41,
    Keys = 43,
    Velocities = 44,
    AttenuationCentibels = 48,
    TuneCents = 52,
    SoundSample = 53,
    Looping = 54,
    CentsPerKey = 56,
    ExclusiveClass = 57,
}

/// Settings for part of the keyboard, or for some velocities: generators' numbers, and their amounts.
#[derive(Clone, Default)]
pub struct Zone(pub Vec<(u16, i16)>);

impl Zone {
    pub fn keys(keys: RangeInclusive<u8>) -> Self {
        Self(vec![(Generator::Keys as u16, i16::from_le_bytes([*keys.start(), *keys.end()]))])
    }

    pub fn velocities(velocities: RangeInclusive<u8>) -> Self {
        Self(vec![(
            Generator::Velocities as u16,
            i16::from_le_bytes([*velocities.start(), *velocities.end()]),
        )])
    }

    pub fn set(mut self, generator: Generator, amount: f32) -> Self {
        self.0.push((generator as u16, amount.round() as i16));
        self
    }

    pub fn seconds(self, generator: Generator, seconds: f32) -> Self {
        self.set(generator, 1200.0 * seconds.log2())
    }

    /// Frequencies are stored in cents above key 0.
    pub fn hertz(self, generator: Generator, hertz: f32) -> Self {
        self.set(generator, 1200.0 * (hertz / 8.176).log2())
    }

    /// Finishes an instrument's zone: the sample must come last.
    pub fn playing(self, sample: SampleId) -> Self {
        self.set(Generator::SoundSample, f32::from(sample.0))
    }
}

pub struct SoundSample {
    pub data: Vec<f32>,
    pub rate: u32,
    pub root_key: u8,
    /// The loop runs from here to the end.
    pub loop_start: usize,
}

/// Where a sample lies among all of a font's, and how it is tuned.
#[derive(Clone, Copy, Default)]
pub struct SampleHeader {
    pub bounds: SampleBounds,
    pub rate: u32,
    pub root_key: u8,
    pub correction_cents: i8,
}

/// Indices into the wave data. Each end is the first index after.
#[derive(Clone, Copy, Default)]
pub struct SampleBounds {
    pub start: i64,
    pub end: i64,
    pub loop_start: i64,
    pub loop_end: i64,
}

impl SampleBounds {
    pub fn in_file_order(self) -> [i64; 4] {
        [self.start, self.end, self.loop_start, self.loop_end]
    }

    pub fn from_file_order([start, end, loop_start, loop_end]: [i64; 4]) -> Self {
        Self { start, end, loop_start, loop_end }
    }
}

#[derive(Clone, Copy)]
pub struct SampleId(u16);

/// The presets or the instruments: headers that index bags, which index generators.
#[derive(Default)]
struct ZoneTable {
    headers: Vec<u8>,
    bags: Vec<u8>,
    generators: Vec<u8>,
}

impl ZoneTable {
    /// Ends a header with the index of its first bag.
    fn add(&mut self, zones: &[Zone]) {
        self.headers.extend(((self.bags.len() / 4) as u16).to_le_bytes());
        for zone in zones {
            self.bags.extend(((self.generators.len() / 4) as u16).to_le_bytes());
            self.bags.extend([0; 2]);
            for &(generator, amount) in &zone.0 {
                self.generators.extend(generator.to_le_bytes());
                self.generators.extend(amount.to_le_bytes());
            }
        }
    }
}

#[derive(Default)]
pub struct Writer {
    wave_data: Vec<u8>,
    sample_headers: Vec<u8>,
    sample_count: u16,
    presets: ZoneTable,
    instruments: ZoneTable,
    instrument_count: u16,
}

impl Writer {
    pub fn add_sample(&mut self, sample: &SoundSample) -> SampleId {
        let start = self.wave_data.len() / 2;
        let end = start + sample.data.len();
        self.wave_data.resize(2 * (end + SAMPLE_PADDING), 0);
        for (bytes, value) in self.wave_data[2 * start..].chunks_exact_mut(2).zip(&sample.data) {
            bytes.copy_from_slice(&((value * f32::from(i16::MAX)) as i16).to_le_bytes());
        }
        let bounds = [start, end, start + sample.loop_start, end].map(|place| place as i64);
        self.add_sample_header(&SampleHeader {
            bounds: SampleBounds::from_file_order(bounds),
            rate: sample.rate,
            root_key: sample.root_key,
            correction_cents: 0,
        });
        self.sample_count += 1;
        SampleId(self.sample_count - 1)
    }

    /// For wave data that is given to [`Self::around`].
    pub fn add_sample_header(&mut self, header: &SampleHeader) {
        self.sample_headers.extend([0; NAME_BYTES]);
        for place in header.bounds.in_file_order() {
            self.sample_headers.extend((place as u32).to_le_bytes());
        }
        self.sample_headers.extend(header.rate.to_le_bytes());
        // No linked sample, and mono.
        self.sample_headers.extend([header.root_key, header.correction_cents as u8, 0, 0, 1, 0]);
    }

    /// Adds an instrument of `zones`, and a preset whose `velocity_zones` adjust it by velocity.
    pub fn add_preset(&mut self, bank: u16, program: u16, zones: &[Zone], velocity_zones: &[Zone]) {
        let instrument = f32::from(self.instrument_count);
        self.instrument_count += 1;
        self.add_instrument(zones);
        let velocity_zones: Vec<Zone> =
            velocity_zones.iter().map(|zone| zone.clone().set(Generator::Instrument, instrument)).collect();
        self.add_preset_zones(bank, program, &velocity_zones);
    }

    pub fn add_instrument(&mut self, zones: &[Zone]) {
        self.instruments.headers.extend([0; NAME_BYTES]);
        self.instruments.add(zones);
    }

    /// Adds a preset whose zones name their instruments.
    pub fn add_preset_zones(&mut self, bank: u16, program: u16, zones: &[Zone]) {
        self.presets.headers.extend([0; NAME_BYTES]);
        self.presets.headers.extend([program, bank].into_iter().flat_map(u16::to_le_bytes));
        self.presets.add(zones);
        self.presets.headers.extend([0; 12]);
    }

    pub fn finish(mut self) -> Vec<u8> {
        let wave_data = std::mem::take(&mut self.wave_data);
        let mut file = Vec::new();
        self.around(wave_data.as_slice(), wave_data.len())
            .read_to_end(&mut file)
            .expect("it is all in memory");
        file
    }

    /// The file, with wave data that is only passed through, since it may be gigabytes.
    pub fn around(self, wave_data: impl Read, wave_bytes: usize) -> impl Read {
        let mut tail = vec![0; 2 * SAMPLE_PADDING];
        let padded_bytes = wave_bytes + tail.len();
        tail.extend(self.tables());

        let mut head = b"sfbk".to_vec();
        head.extend(list(b"INFO", &[(b"ifil", &[2, 0, 1, 0]), (b"INAM", b"Crazy Marbles\0")]));
        let samples_head = [b"sdta", &chunk_header(b"smpl", padded_bytes)[..]].concat();
        head.extend(chunk_header(b"LIST", samples_head.len() + padded_bytes));
        head.extend(samples_head);
        let head = [chunk_header(b"RIFF", head.len() + wave_bytes + tail.len()), head].concat();
        Cursor::new(head).chain(wave_data.take(wave_bytes as u64)).chain(Cursor::new(tail))
    }

    fn tables(mut self) -> Vec<u8> {
        // Every table ends in a record that only marks where the one before it stops.
        let last_zone = [Zone(vec![(0, 0)])];
        self.add_preset_zones(0, 0, &last_zone);
        self.add_instrument(&last_zone);
        self.add_sample_header(&SampleHeader::default());
        let no_modulators = [0; 10];
        let tables: [(&[u8; 4], &[u8]); 9] = [
            (b"phdr", &self.presets.headers),
            (b"pbag", &self.presets.bags),
            (b"pmod", &no_modulators),
            (b"pgen", &self.presets.generators),
            (b"inst", &self.instruments.headers),
            (b"ibag", &self.instruments.bags),
            (b"imod", &no_modulators),
            (b"igen", &self.instruments.generators),
            (b"shdr", &self.sample_headers),
        ];
        list(b"pdta", &tables)
    }
}

fn list(kind: &[u8; 4], chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let mut body = kind.to_vec();
    for (id, chunk) in chunks {
        body.extend(chunk_header(id, chunk.len()));
        body.extend_from_slice(chunk);
    }
    [chunk_header(b"LIST", body.len()), body].concat()
}

fn chunk_header(id: &[u8; 4], body_bytes: usize) -> Vec<u8> {
    [*id, (body_bytes as u32).to_le_bytes()].concat()
}
