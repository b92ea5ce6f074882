//! Writes the SoundFont 2 format, which is the only way into the synthesizer.
//! Each preset has one instrument, and each instrument a list of zones that point at samples.

use std::ops::RangeInclusive;

/// The format wants this many zeros after every sample.
const SAMPLE_PADDING: usize = 46;
const NAME_BYTES: usize = 20;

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
    Sample = 53,
    Looping = 54,
    CentsPerKey = 56,
    ExclusiveClass = 57,
}

/// Settings for part of the keyboard, or for some velocities.
#[derive(Clone)]
pub struct Zone(Vec<(Generator, i16)>);

impl Zone {
    pub fn keys(keys: RangeInclusive<u8>) -> Self {
        Self(vec![(Generator::Keys, i16::from_le_bytes([*keys.start(), *keys.end()]))])
    }

    pub fn velocities(velocities: RangeInclusive<u8>) -> Self {
        Self(vec![(Generator::Velocities, i16::from_le_bytes([*velocities.start(), *velocities.end()]))])
    }

    pub fn set(mut self, generator: Generator, amount: f32) -> Self {
        self.0.push((generator, amount.round() as i16));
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
        self.set(Generator::Sample, f32::from(sample.0))
    }
}

pub struct Sample {
    pub data: Vec<f32>,
    pub rate: u32,
    pub root_key: u8,
    /// The loop runs from here to the end.
    pub loop_start: usize,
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
                self.generators.extend((generator as u16).to_le_bytes());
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
    pub fn add_sample(&mut self, sample: &Sample) -> SampleId {
        let start = self.wave_data.len() / 2;
        let end = start + sample.data.len();
        self.wave_data.resize(2 * (end + SAMPLE_PADDING), 0);
        for (bytes, value) in self.wave_data[2 * start..].chunks_exact_mut(2).zip(&sample.data) {
            bytes.copy_from_slice(&((value * f32::from(i16::MAX)) as i16).to_le_bytes());
        }
        self.sample_headers.extend([0; NAME_BYTES]);
        for field in [start, end, start + sample.loop_start, end, sample.rate as usize] {
            self.sample_headers.extend((field as u32).to_le_bytes());
        }
        // No pitch correction, no linked sample, mono.
        self.sample_headers.extend([sample.root_key, 0, 0, 0, 1, 0]);
        self.sample_count += 1;
        SampleId(self.sample_count - 1)
    }

    /// Adds an instrument of `zones`, and a preset whose `touches` adjust it by velocity.
    pub fn add_preset(&mut self, bank: u16, program: u16, zones: &[Zone], touches: &[Zone]) {
        self.instruments.headers.extend([0; NAME_BYTES]);
        self.instruments.add(zones);
        let instrument = f32::from(self.instrument_count);
        self.instrument_count += 1;
        let touches: Vec<Zone> =
            touches.iter().map(|zone| zone.clone().set(Generator::Instrument, instrument)).collect();
        self.presets.headers.extend([0; NAME_BYTES]);
        self.presets.headers.extend([program, bank].into_iter().flat_map(u16::to_le_bytes));
        self.presets.add(&touches);
        self.presets.headers.extend([0; 12]);
    }

    pub fn finish(mut self) -> Vec<u8> {
        // Every list ends in a record that only marks where the one before it stops.
        self.add_preset(0, 0, &[Zone(Vec::new())], &[Zone(Vec::new())]);
        self.instruments.generators.extend([0; 4]);
        self.add_sample(&Sample { data: Vec::new(), rate: 0, root_key: 0, loop_start: 0 });
        let no_modulators = [0; 10];

        let mut file = Vec::new();
        add_chunk(&mut file, b"RIFF", |file| {
            file.extend(b"sfbk");
            add_list(file, b"INFO", &[(b"ifil", &[2, 0, 1, 0]), (b"INAM", b"Crazy Marbles\0")]);
            add_list(file, b"sdta", &[(b"smpl", &self.wave_data)]);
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
            add_list(file, b"pdta", &tables);
        });
        file
    }
}

fn add_list(file: &mut Vec<u8>, kind: &[u8; 4], chunks: &[(&[u8; 4], &[u8])]) {
    add_chunk(file, b"LIST", |file| {
        file.extend(kind);
        for (id, body) in chunks {
            add_chunk(file, id, |file| file.extend_from_slice(body));
        }
    });
}

fn add_chunk(file: &mut Vec<u8>, id: &[u8; 4], add_body: impl FnOnce(&mut Vec<u8>)) {
    file.extend(id);
    file.extend([0; 4]);
    let start = file.len();
    add_body(file);
    let length = (file.len() - start) as u32;
    file[start - 4..start].copy_from_slice(&length.to_le_bytes());
}
