//! The tones that the 128 programs are made from, each a sketch of how its instrument makes sound.
//! In every `harmonic`, `number` counts from the fundamental and `hertz` is that harmonic's frequency.

use std::f32::consts::PI;

use super::timbre::{Breath, Timbre};
use crate::audio::layer::{SoundLayer, band, sine};

/// A string struck or plucked at this fraction of its length lacks the harmonics that rest there.
fn struck_at(fraction: f32, number: f32) -> f32 {
    0.15 + (PI * fraction * number).sin().abs()
}

/// A resonance of a body or a throat: 1 at its centre and a half at `width` from it.
fn formant(hertz: f32, centre: f32, width: f32) -> f32 {
    1.0 / (1.0 + ((hertz - centre) / width).powi(2))
}

/// Falls by 12 dB an octave above `corner`.
fn below(corner: f32, hertz: f32) -> f32 {
    1.0 / (1.0 + (hertz / corner).powi(2))
}

/// A tube closed at one end keeps only `even` of its even harmonics.
fn hollow(even: f32, number: f32) -> f32 {
    if number % 2.0 == 0.0 { even } else { 1.0 }
}

fn listed(amplitudes: &[f32], number: f32) -> f32 {
    amplitudes.get(number as usize - 1).copied().unwrap_or(0.0)
}

const fn held(harmonic: fn(f32, f32) -> f32) -> Timbre {
    Timbre { harmonic, damping: 0.0, overtones: &[], onset: &[], breath: None }
}

const fn struck(damping: f32, onset: &'static [SoundLayer], harmonic: fn(f32, f32) -> f32) -> Timbre {
    Timbre { damping, onset, ..held(harmonic) }
}

/// A bar, a bell or a skin: one pure note, under overtones that are no harmonics of it.
const fn ringing(overtones: &'static [SoundLayer], onset: &'static [SoundLayer]) -> Timbre {
    Timbre { overtones, onset, ..held(|number, _| listed(&[1.0], number)) }
}

const fn breathy(hertz: f32, sharpness: f32, level: f32, timbre: Timbre) -> Timbre {
    Timbre { breath: Some(Breath { hertz, sharpness, level }), ..timbre }
}

const HAMMER: &[SoundLayer] = &[band(420.0, 1.0, 0.22, 0.07), band(2200.0, 1.0, 0.05, 0.03)];
const PICK: &[SoundLayer] = &[band(2800.0, 1.2, 0.14, 0.025)];
const FINGER: &[SoundLayer] = &[band(700.0, 1.0, 0.1, 0.04)];
const MALLET: &[SoundLayer] = &[band(1400.0, 1.5, 0.25, 0.025)];
const TONGUE: &[SoundLayer] = &[band(2000.0, 1.5, 0.25, 0.09).swelling(0.01)];

// Keyboards
pub static PIANO: Timbre = Timbre {
    // A second string, a little sharp, beats against the first.
    overtones: &[sine(1.002, 0.2, 1.6), sine(2.005, 0.16, 1.2), sine(3.011, 0.1, 0.8)],
    ..struck(0.8, HAMMER, |number, hertz| {
        struck_at(0.118, number) / number * below(4200.0, hertz) * (1.0 - 0.7 * below(90.0, hertz))
    })
};
pub static TINE: Timbre = Timbre {
    overtones: &[sine(7.02, 0.12, 0.5), sine(14.1, 0.05, 0.2)],
    ..struck(1.6, &[], |number, _| listed(&[1.0, 0.42, 0.2, 0.1, 0.04, 0.02], number))
};
pub static GLASS_TINE: Timbre = struck(0.7, &[], |number, _| {
    listed(&[1.0, 0.3, 0.3, 0.08, 0.1, 0.0, 0.0, 0.0, 0.0, 0.0, 0.14, 0.0, 0.12], number)
});
pub static QUILL: Timbre = struck(0.35, PICK, |number, _| struck_at(0.09, number) / number.powf(0.85));

// Tuned percussion
pub static CELESTA: Timbre =
    ringing(&[sine(2.0, 0.14, 1.0), sine(4.0, 0.2, 0.5), sine(9.8, 0.05, 0.15)], FINGER);
pub static STEEL_BAR: Timbre =
    ringing(&[sine(2.76, 0.4, 1.3), sine(5.4, 0.3, 0.7), sine(8.93, 0.15, 0.35)], &[]);
pub static COMB: Timbre = ringing(&[sine(3.0, 0.1, 0.8), sine(6.27, 0.4, 0.6), sine(17.5, 0.12, 0.15)], PICK);
pub static VIBRAPHONE: Timbre = ringing(&[sine(4.0, 0.4, 1.4), sine(10.0, 0.1, 0.35)], FINGER);
pub static MARIMBA: Timbre = ringing(&[sine(4.0, 0.7, 0.28), sine(9.9, 0.25, 0.08)], MALLET);
pub static XYLOPHONE: Timbre = ringing(&[sine(3.0, 0.9, 0.35), sine(6.2, 0.5, 0.14)], MALLET);
pub static BELL: Timbre = ringing(
    &[
        sine(0.5, 0.2, 2.0),
        sine(2.0, 0.9, 2.6),
        sine(2.99, 0.6, 2.2),
        sine(4.17, 0.5, 1.5),
        sine(5.43, 0.3, 0.9),
    ],
    MALLET,
);
pub static STEEL_PAN: Timbre = ringing(
    &[sine(2.005, 0.9, 1.0).swelling(0.03), sine(3.01, 0.45, 0.7).swelling(0.05), sine(4.1, 0.2, 0.3)],
    FINGER,
);
pub static COWBELL: Timbre =
    ringing(&[sine(1.49, 0.7, 0.5), sine(2.71, 0.6, 0.3), sine(4.3, 0.3, 0.15)], MALLET);
pub static KETTLE: Timbre = ringing(
    &[sine(1.5, 0.6, 1.3), sine(1.98, 0.4, 1.0), sine(2.44, 0.25, 0.6), sine(0.62, 0.7, 0.25)],
    &[band(240.0, 0.8, 0.9, 0.16)],
);
pub static SKIN: Timbre = ringing(
    &[sine(1.0, 1.2, 0.25).swept_from(1.9, 0.025), sine(1.59, 0.5, 0.2), sine(2.3, 0.3, 0.12)],
    &[band(900.0, 0.7, 0.7, 0.07)],
);

// Organs and free reeds
pub static DRAWBARS: Timbre = held(|number, _| listed(&[1.0, 0.8, 0.65, 0.35, 0.0, 0.2, 0.0, 0.18], number));
pub static CLICK_ORGAN: Timbre = Timbre {
    overtones: &[sine(3.0, 1.1, 0.5)],
    onset: PICK,
    ..held(|number, _| listed(&[1.0, 0.7, 0.25, 0.2], number))
};
pub static PIPES: Timbre = held(|number, hertz| {
    let rank = if (number as u32).is_power_of_two() || number % 3.0 == 0.0 { 1.0 } else { 0.2 };
    rank / number.powf(0.7) * below(4000.0, hertz)
});
pub static FREE_REED: Timbre =
    held(|number, hertz| hollow(0.55, number) / number.powf(0.8) * below(3600.0, hertz));

// Plucked strings
pub static NYLON: Timbre = struck(1.9, FINGER, |number, hertz| {
    struck_at(0.21, number) / number.powf(1.45) * (1.0 + formant(hertz, 420.0, 120.0))
});
pub static STEEL: Timbre = struck(0.8, PICK, |number, hertz| {
    struck_at(0.14, number) / number.powf(1.2) * (1.0 + 0.8 * formant(hertz, 3000.0, 1200.0))
});
pub static PICKUP: Timbre = struck(0.7, PICK, |number, hertz| {
    struck_at(0.17, number) * struck_at(0.11, number) / number.powf(1.1) * below(3400.0, hertz)
});
pub static OVERDRIVE: Timbre = struck(0.08, PICK, |number, hertz| {
    let cabinet = (1.0 + 2.2 * formant(hertz, 2200.0, 800.0)) * below(4200.0, hertz).powi(2);
    hollow(0.6, number) * struck_at(0.23, number) / number.powf(0.8) * cabinet
});
pub static HARP: Timbre = struck(2.6, FINGER, |number, _| struck_at(0.38, number) / number.powf(1.8));
pub static BUZZ: Timbre = struck(0.4, PICK, |number, hertz| {
    struck_at(0.07, number) / number * (1.0 + 3.0 * formant(hertz, 3200.0, 900.0))
});
pub static TWANG: Timbre = struck(2.2, MALLET, |number, hertz| {
    struck_at(0.12, number) / number * (1.0 + 1.5 * formant(hertz, 1100.0, 500.0))
});
pub static ROUND_BASS: Timbre =
    struck(3.2, FINGER, |number, hertz| struck_at(0.2, number) / number.powf(1.25) * below(1100.0, hertz));
pub static WIRY_BASS: Timbre = struck(2.0, PICK, |number, hertz| {
    struck_at(0.16, number) / number.powf(1.15) * (1.0 + 2.0 * formant(hertz, 1800.0, 700.0))
});

// Bowed strings and voices
pub static VIOLIN: Timbre = held(|number, hertz| {
    let body = 0.6 + formant(hertz, 480.0, 180.0) + 1.3 * formant(hertz, 2700.0, 800.0);
    struck_at(0.13, number).sqrt() / number * body * below(5000.0, hertz)
});
pub static CELLO: Timbre = held(|number, hertz| {
    (0.6 + formant(hertz, 220.0, 90.0) + formant(hertz, 1500.0, 500.0)) / number * below(3200.0, hertz)
});
pub static AAH: Timbre = held(|number, hertz| {
    let throat = formant(hertz, 720.0, 170.0) + 0.7 * formant(hertz, 1150.0, 170.0);
    (0.25 * below(500.0, hertz) + throat + 0.3 * formant(hertz, 2850.0, 250.0)) / number.powf(0.7)
});
pub static OOH: Timbre = held(|number, hertz| {
    (formant(hertz, 340.0, 160.0) + 0.3 * formant(hertz, 820.0, 130.0) + 0.04 * formant(hertz, 2500.0, 200.0))
        / number.sqrt()
});

// Brass
pub static TRUMPET: Timbre =
    held(|number, hertz| (0.5 + formant(hertz, 1250.0, 750.0)) / number.sqrt() * below(2600.0, hertz));
pub static HORN: Timbre =
    held(|number, hertz| (0.5 + formant(hertz, 480.0, 300.0)) / number.sqrt() * below(950.0, hertz));
pub static MUTED_BRASS: Timbre = held(|number, hertz| {
    (0.14 + formant(hertz, 1800.0, 450.0) + 0.5 * formant(hertz, 3800.0, 700.0)) / number.sqrt()
});

// Reeds and pipes
pub static SAXOPHONE: Timbre = Timbre {
    onset: TONGUE,
    ..held(|number, hertz| {
        let bore = 0.6 + formant(hertz, 650.0, 300.0) + 0.9 * formant(hertz, 1900.0, 500.0);
        hollow(0.75, number) / number.powf(0.9) * bore * below(3800.0, hertz)
    })
};
pub static OBOE: Timbre = held(|number, hertz| {
    (0.25 + formant(hertz, 1150.0, 300.0) + 0.5 * formant(hertz, 2900.0, 500.0)) / number.sqrt()
        * below(3600.0, hertz)
});
pub static CLARINET: Timbre = held(|number, hertz| {
    hollow(0.5 - 0.46 * below(2500.0, hertz), number) / number.powf(0.8) * below(2400.0, hertz)
});
pub static FLUTE: Timbre = breathy(
    2400.0,
    1.2,
    0.014,
    Timbre { onset: TONGUE, ..held(|number, _| listed(&[1.0, 0.42, 0.2, 0.07, 0.035, 0.015], number)) },
);
pub static BLOWN: Timbre = breathy(
    1500.0,
    1.0,
    0.06,
    Timbre {
        onset: &[band(1300.0, 1.2, 0.9, 0.16).swelling(0.015)],
        ..held(|number, _| listed(&[1.0, 0.05, 0.22, 0.02, 0.06], number))
    },
);
pub static PURE: Timbre = held(|number, _| listed(&[1.0, 0.05, 0.03], number));

// Synthesizers
pub static SAW: Timbre = held(|number, _| 1.0 / number);
pub static SQUARE: Timbre = held(|number, _| hollow(0.0, number) / number);
pub static PULSE: Timbre = held(|number, _| (PI * 0.25 * number).sin().abs() / number);
pub static FIFTHS: Timbre = held(|number, _| if number % 3.0 == 0.0 { 3.0 / number } else { 1.0 / number });
pub static GLASS: Timbre =
    held(|number, _| listed(&[1.0, 0.25, 0.0, 0.35, 0.0, 0.1, 0.0, 0.14, 0.0, 0.0, 0.0, 0.05], number));

// Noises
pub static AIR: Timbre = breathy(2200.0, 0.9, 1.0, held(|_, _| 0.0));
pub static SURF: Timbre = breathy(600.0, 0.5, 1.0, held(|_, _| 0.0));
pub static SHIMMER: Timbre = breathy(6500.0, 1.0, 1.0, held(|_, _| 0.0));
