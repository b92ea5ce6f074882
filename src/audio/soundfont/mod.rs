//! The instruments: a General MIDI SoundFont that the game computes, or one that the user names.
//! No recorded sound is shipped.

mod drums;
mod error;
mod patch;
mod programs;
mod repair;
#[cfg(test)]
mod repair_tests;
mod sf2;
mod tables;
#[cfg(test)]
mod tests;
mod timbre;
mod timbres;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::catch_panic::catch_panic;
use super::signal::peak;
use crate::platform::files;
pub use error::SoundFontError;
use patch::Patch;
use programs::PROGRAMS;
use sf2::Writer;

/// The loudness of every built-in program, as a share of full scale; low enough for the sharpest attack to fit.
const LOUDNESS: f32 = 0.11;
/// Bring a typical song to about −18 dB. Recorded fonts store their samples louder than ours.
const BUILT_IN_GAIN: f32 = 1.5;
const FILE_GAIN: f32 = 0.7;

#[derive(Clone)]
pub struct SoundFont {
    pub instruments: Arc<rustysynth::SoundFont>,
    pub gain: f32,
    /// `None` for the built-in font.
    pub path: Option<PathBuf>,
}

impl SoundFont {
    /// Computed on first use.
    pub fn built_in() -> Self {
        static WHOLE: LazyLock<SoundFont> = LazyLock::new(|| SoundFont::built_in_for(u128::MAX));
        WHOLE.clone()
    }

    /// Quicker to compute, and sounds the same for the drums and for each program whose bit is set.
    pub fn built_in_for(programs: u128) -> Self {
        let instruments = rustysynth::SoundFont::new(&mut built_in_file(programs).as_slice())
            .expect("the built-in font is well formed");
        Self { instruments: Arc::new(instruments), gain: BUILT_IN_GAIN, path: None }
    }

    /// The font at `path`; the built-in one if there is no path or, with a notice, if the file is bad.
    pub fn chosen(path: Option<&Path>, notify: impl FnOnce(String)) -> Self {
        let Some(path) = path else { return Self::built_in() };
        Self::read(path).unwrap_or_else(|error| {
            notify(error.notice(path));
            Self::built_in()
        })
    }

    fn read(path: &Path) -> Result<Self, SoundFontError> {
        let mut reader = repair::repaired(files::open(path)?)?;
        let parsed =
            catch_panic(|| rustysynth::SoundFont::new(&mut reader)).ok_or(SoundFontError::Damaged)?;
        let instruments = parsed.map_err(|error| match error {
            rustysynth::SoundFontError::IoError(error) => error.into(),
            rustysynth::SoundFontError::UnsupportedSampleFormat => SoundFontError::Compressed,
            _ => SoundFontError::Damaged,
        })?;
        Ok(Self { instruments: Arc::new(instruments), gain: FILE_GAIN, path: Some(path.to_owned()) })
    }
}

fn built_in_file(programs: u128) -> Vec<u8> {
    let mut writer = Writer::default();
    let mut zones = vec![Vec::new(); PROGRAMS.len()];
    for (first, patch) in PROGRAMS.iter().enumerate() {
        if programs & (1 << first) == 0 || !zones[first].is_empty() {
            continue;
        }
        // Programs with one timbre share its samples, made loud enough for the faintest and turned down for the rest.
        let sharers =
            || PROGRAMS.iter().enumerate().filter(|(_, other)| std::ptr::eq(other.timbre, patch.timbre));
        let faintest = sharers().map(|(_, other)| Patch::efficiency(other)).fold(f32::INFINITY, f32::min);
        for octave in timbre::octaves() {
            let mut sample = patch.timbre.sample(&octave);
            let gain = (LOUDNESS / (faintest * timbre::loudness(&sample))).min(1.0 / peak(&sample.data));
            for value in &mut sample.data {
                *value *= gain;
            }
            let sample = writer.add_sample(&sample);
            for (program, sharer) in sharers() {
                zones[program].extend(sharer.zones(&octave, sample, faintest / sharer.efficiency()));
            }
        }
    }
    for (program, zones) in (0..).zip(&zones).filter(|(_, zones)| !zones.is_empty()) {
        writer.add_preset(0, program, zones, &patch::velocity_zones());
    }
    drums::add_kit(&mut writer);
    writer.finish()
}
