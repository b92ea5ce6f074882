//! Writes a user's SoundFont afresh, without the small faults that many fonts have.
//! The synthesizer refuses a whole font for one of them; here a fault costs at most the zone that it is in.

use std::io::{Read, Seek, SeekFrom};

use super::error::SoundFontError;
use super::sf2::{Generator, SampleBounds, SampleHeader, Writer, Zone};
use super::tables::Tables;

/// The fine and the coarse generator by which a zone moves each of its sample's [`SampleBounds`], in the file's order.
const OFFSETS: [(u16, u16); 4] = [(0, 4), (1, 12), (2, 45), (3, 50)];
const COARSE_STEP: i64 = 32_768;
/// A shorter loop is no loop.
const SHORTEST_LOOP: i64 = 2;

pub fn repaired(mut file: impl Read + Seek) -> Result<impl Read, SoundFontError> {
    let Tables { wave_data, presets, instruments, samples } = Tables::read(&mut file)?;
    let wave_length = (wave_data.end - wave_data.start) / 2;
    let samples: Vec<Option<SampleHeader>> =
        samples.into_iter().map(|sample| repair_sample(sample?, wave_length as i64)).collect();

    let mut writer = Writer::default();
    for sample in &samples {
        writer.add_sample_header(&sample.unwrap_or_default());
    }
    let mut has_sound = false;
    for zones in &instruments {
        let mut zones = Zones::sort(zones, Generator::SoundSample);
        zones.playing.retain_mut(|(zone, sample)| {
            let Some(Some(sample)) = samples.get(*sample) else { return false };
            keep_within(zone, &zones.global, sample.bounds)
        });
        has_sound |= !zones.playing.is_empty();
        writer.add_instrument(&zones.into_list());
    }
    if !has_sound {
        return Err(SoundFontError::NoSound);
    }
    for preset in &presets {
        let mut zones = Zones::sort(&preset.zones, Generator::Instrument);
        zones.playing.retain(|(_, instrument)| *instrument < instruments.len());
        writer.add_preset_zones(preset.bank, preset.program, &zones.into_list());
    }
    file.seek(SeekFrom::Start(wave_data.start))?;
    Ok(writer.around(file, 2 * wave_length as usize))
}

/// `None` if there is nothing of it to play.
fn repair_sample(sample: SampleHeader, wave_length: i64) -> Option<SampleHeader> {
    let SampleBounds { start, end, loop_start, loop_end } = sample.bounds;
    let end = end.min(wave_length);
    let possible = start..=wave_length;
    let or_else = |place: i64, fallback: i64| if possible.contains(&place) { place } else { fallback };
    let bounds = SampleBounds {
        start,
        end,
        loop_start: or_else(loop_start.min(loop_end), start),
        loop_end: or_else(loop_start.max(loop_end), end),
    };
    // Equal points are how some fonts say that there is no loop.
    let bounds =
        if loop_start == loop_end { SampleBounds { loop_end: bounds.loop_start, ..bounds } } else { bounds };
    (start < end && sample.rate > 0).then_some(SampleHeader { bounds, ..sample })
}

/// Changes a zone's offsets where they lead out of its sample. Returns whether it has anything left to play.
fn keep_within(zone: &mut Zone, global: &Zone, sample: SampleBounds) -> bool {
    let amount = |generator: u16| {
        let setting = global.0.iter().chain(&zone.0).rfind(|(number, _)| *number == generator);
        setting.map_or(0, |&(_, amount)| i64::from(amount))
    };
    let unmoved = sample.in_file_order();
    let offsets = OFFSETS.map(|(fine, coarse)| amount(fine) + COARSE_STEP * amount(coarse));
    let asked: [i64; 4] = std::array::from_fn(|index| unmoved[index] + offsets[index]);

    let inside = SampleBounds::from_file_order(asked.map(|place| place.clamp(sample.start, sample.end)));
    let mut kept = SampleBounds {
        start: inside.start.min(inside.end),
        end: inside.start.max(inside.end),
        loop_start: inside.loop_start.min(inside.loop_end),
        loop_end: inside.loop_start.max(inside.loop_end),
    };
    if kept.loop_end - kept.loop_start < SHORTEST_LOOP {
        kept.loop_end = kept.loop_start;
    }

    for (index, place) in kept.in_file_order().into_iter().enumerate() {
        if place != asked[index] {
            set_offset(zone, OFFSETS[index], place - unmoved[index]);
        }
    }
    kept.start < kept.end
}

fn set_offset(zone: &mut Zone, (fine, coarse): (u16, u16), offset: i64) {
    zone.0.retain(|&(number, _)| number != fine && number != coarse);
    // At the front, since the sample must stay last.
    zone.0.insert(0, (fine, (offset % COARSE_STEP) as i16));
    zone.0.insert(0, (coarse, (offset / COARSE_STEP) as i16));
}

/// Of one instrument or preset.
struct Zones {
    /// Settings for all the others.
    global: Zone,
    /// Each with the index of the sample or the instrument that it plays.
    playing: Vec<(Zone, usize)>,
}

impl Zones {
    /// A zone ends with `last`, which says what it plays. Only the first may lack that, and is then global.
    fn sort(zones: &[Zone], last: Generator) -> Self {
        let mut sorted = Self { global: Zone::default(), playing: Vec::new() };
        for (index, zone) in zones.iter().enumerate() {
            match zone.0.iter().position(|&(number, _)| number == last as u16) {
                Some(end) => {
                    // The synthesizer cannot reach an index that is negative as an amount.
                    let played = usize::try_from(zone.0[end].1).unwrap_or(usize::MAX);
                    sorted.playing.push((Zone(zone.0[..=end].to_vec()), played));
                }
                None if index == 0 => sorted.global = zone.clone(),
                None => {}
            }
        }
        sorted
    }

    /// Never empty, which the synthesizer would refuse.
    fn into_list(self) -> Vec<Zone> {
        let needs_global = !self.global.0.is_empty() || self.playing.is_empty();
        let playing = self.playing.into_iter().map(|(zone, _)| zone);
        needs_global.then_some(self.global).into_iter().chain(playing).collect()
    }
}
