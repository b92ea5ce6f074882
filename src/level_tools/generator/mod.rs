//! Makes a level from a seed and a difficulty: a winding route, and five sections of different kinds round it.
//! The same two give the same level on every machine, and the solver has finished it.
//! `styled` makes levels in the manner of the Tour's cups.

mod builder;
mod difficulty;
mod route;
mod sections;
mod styled;
#[cfg(test)]
mod tests;

use std::ops::Range;

use glam::DVec2;

use crate::base::dice::Dice;
use crate::ground::FIELD;
use crate::level::{Color, Level};
use crate::race::solver::{self, Run};
use crate::race::{Course, Time};
use builder::LevelBuilder;
pub use difficulty::Difficulty;
use route::ClearWay;
use sections::{Section, SectionKind};
pub use styled::{Style, generate_in_style};

/// The sections fill this much of y, which leaves the start and the finish calm.
const BODY: Range<f64> = -5150.0..5500.0;
const SECTIONS: usize = 5;
/// The solver's par time is no longer, which leaves a player time to spare.
const PAR: Time = Time { millis: 28_000 };

/// Even squares, odd squares and marble.
const PALETTES: [[[u8; 3]; 3]; 12] = [
    [[64, 160, 150], [150, 214, 190], [255, 112, 84]],  // lagoon
    [[214, 170, 96], [240, 212, 148], [40, 96, 220]],   // dunes
    [[222, 124, 150], [248, 196, 200], [24, 132, 124]], // blossom
    [[58, 118, 82], [116, 166, 98], [255, 196, 48]],    // pine wood
    [[196, 108, 44], [232, 176, 72], [48, 72, 190]],    // autumn
    [[70, 96, 164], [122, 156, 208], [255, 170, 40]],   // twilight
    [[146, 124, 200], [204, 190, 236], [236, 60, 80]],  // lavender
    [[112, 120, 134], [176, 184, 194], [255, 76, 48]],  // moon
    [[132, 150, 62], [196, 200, 112], [150, 44, 170]],  // olive grove
    [[150, 58, 78], [204, 112, 104], [150, 244, 214]],  // vineyard
    [[124, 86, 62], [190, 150, 110], [72, 200, 255]],   // cocoa
    [[128, 204, 190], [226, 244, 232], [226, 40, 110]], // mint
];

/// Drafts levels until one is fair. Nearly always the first is.
pub fn generate(seed: u64, difficulty: Difficulty) -> Level {
    let mut dice = Dice::new(seed, difficulty.get().into());
    loop {
        let (level, _) = draft(&mut dice, difficulty);
        if is_fair(&level) {
            return level;
        }
    }
}

/// It takes steering, and it can be finished in good time without a fall.
fn is_fair(level: &Level) -> bool {
    Course::new(level).is_ok_and(|course| {
        Run::holding_up(&course).time.is_none() && solver::par_time(&course).is_some_and(|time| time <= PAR)
    })
}

fn draft(dice: &mut Dice, difficulty: Difficulty) -> (Level, ClearWay) {
    let [even, odd, marble] = PALETTES[dice.index(PALETTES.len())].map(Color);
    let sections = plan_sections(dice, difficulty);
    let route = plan_route(dice, difficulty, &sections);
    let mut builder =
        LevelBuilder { dice, route, difficulty, clearance: difficulty.clearance(), bumps: Vec::new() };
    sections.iter().for_each(|section| section.build(&mut builder));
    sections::skyline(&mut builder, BODY);
    let LevelBuilder { mut bumps, route, .. } = builder;
    bumps.sort_by(|a, b| a.y.total_cmp(&b.y));
    (Level { even, odd, marble, bumps, extras: Vec::new(), world: None }, route)
}

/// Different kinds, one of them at least a barrier. The mild ones tend to come first.
fn plan_sections(dice: &mut Dice, difficulty: Difficulty) -> Vec<Section> {
    let mut unused: Vec<SectionKind> =
        SectionKind::ALL.into_iter().filter(|kind| kind.suits(difficulty)).collect();
    let barriers = unused.iter().filter(|kind| kind.is_barrier()).count();
    let mut kinds = vec![unused.remove(unused.len() - 1 - dice.index(barriers))];
    kinds.extend((1..SECTIONS).map(|_| unused.remove(dice.index(unused.len()))));
    let mut kinds = Vec::from_iter(
        kinds.into_iter().map(|kind| (kind as usize + dice.index(SectionKind::ALL.len()), kind)),
    );
    kinds.sort_by_key(|&(turn, _)| turn);

    let length = (BODY.end - BODY.start) / SECTIONS as f64;
    let mut borders: Vec<f64> = (0..=SECTIONS).map(|border| BODY.start + border as f64 * length).collect();
    borders[1..SECTIONS].iter_mut().for_each(|border| *border += dice.within(-0.06..0.06) * length);
    kinds
        .into_iter()
        .zip(borders.array_windows())
        .map(|((_, kind), &[start, end])| Section { kind, span: start..end })
        .collect()
}

fn plan_route(dice: &mut Dice, difficulty: Difficulty, sections: &[Section]) -> ClearWay {
    let mut bends = vec![DVec2::new(0.0, -FIELD.y), DVec2::new(0.0, BODY.start - 400.0)];
    let mut side = dice.side();
    for section in sections {
        let mut swing = || {
            side = -side;
            side * difficulty.swing() * dice.within(0.65..1.0)
        };
        let first = swing();
        let second = if section.kind == SectionKind::Ridge { first } else { swing() };
        bends.extend([first, second].into_iter().zip(section.bends()).map(DVec2::from));
    }
    bends.push(DVec2::new(0.0, FIELD.y));
    ClearWay::through(&bends)
}
