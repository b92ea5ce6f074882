//! What marks each beat: its sound, a stone or a blow in flight,
//! and words that rise from whoever was hit.

use egui::{Color32, Ui};
use glam::{Vec2, Vec3};

use super::board::SeekBoard;
use super::figures::{light, place};
use crate::audio::{Audio, Cue};
use crate::party::seek::game::{SeekEvent, ViewUpdate};
use crate::party::seek::view::{CampersView, SeekOutcome, SeekPhase, Weapon};
use crate::render::diorama::{Shape, Solid};
use crate::ui;
use crate::ui::theme::{ACCENT, DANGER, TEXT};

const FLIGHT_SECONDS: f32 = 0.22;
const SPARK_SECONDS: f32 = 0.35;
const WORD_SECONDS: f32 = 0.9;

struct Blow {
    /// `None` when nothing is thrown.
    from: Option<Vec2>,
    to: Vec2,
    is_hit: bool,
    words: String,
    color: Color32,
    /// Negative while the stone flies.
    age: f32,
}

#[derive(Default)]
pub struct Effects {
    blows: Vec<Blow>,
}

impl Effects {
    pub fn add(&mut self, before: &CampersView, ViewUpdate { event, view }: &ViewUpdate, audio: &mut Audio) {
        if view.bear().is_some()
            && before.bear().is_none()
            && before.sighting.is_none_or(|last| last.is_stale)
        {
            audio.cue(Cue::Growl);
        }
        match (*event, view.phase) {
            (SeekEvent::Stepped, _) => audio.cue(Cue::Impact { speed: 90.0 }),
            (SeekEvent::BearMoved, _) if view.bear().is_some() => audio.cue(Cue::Paw),
            (SeekEvent::Attacked { camper, weapon, harm, is_ambush }, _) => {
                let Some(bear) = view.sighting else { return };
                let from = (weapon == Weapon::Stone).then(|| place(view.campers[camper].cell));
                let (words, color) = match (harm, is_ambush) {
                    (0, _) => ("Missed".to_owned(), TEXT),
                    (_, true) => (format!("Ambush! -{harm}"), ACCENT),
                    (_, false) => (format!("-{harm}"), ACCENT),
                };
                let age = if from.is_some() { -FLIGHT_SECONDS } else { 0.0 };
                self.blows.push(Blow { from, to: place(bear.cell), is_hit: harm > 0, words, color, age });
                audio.cue(if harm > 0 {
                    Cue::Impact { speed: 150.0 * f32::from(harm) }
                } else {
                    Cue::Whoosh
                });
            }
            (SeekEvent::Mauled { camper }, _) => {
                let camper = view.campers[camper];
                let words = if camper.is_up() { "Mauled!" } else { "Down!" }.to_owned();
                self.blows.push(Blow {
                    from: None,
                    to: place(camper.cell),
                    is_hit: true,
                    words,
                    color: DANGER,
                    age: 0.0,
                });
                audio.cue(Cue::Growl);
                audio.cue(if camper.is_up() { Cue::Impact { speed: 1000.0 } } else { Cue::Fall });
            }
            (SeekEvent::PhaseChanged, SeekPhase::Over(SeekOutcome::DrivenOff)) => audio.cue(Cue::Finish),
            (SeekEvent::PhaseChanged, SeekPhase::Over(_)) => audio.cue(Cue::TimeUp),
            (SeekEvent::PhaseChanged, SeekPhase::Camper(_)) => audio.cue(Cue::MenuMove),
            _ => {}
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.blows.retain_mut(|blow| {
            blow.age += seconds;
            blow.age < WORD_SECONDS
        });
    }

    pub fn solids(&self) -> Vec<Solid> {
        let bead = |center: Vec3, width: f32, color: [u8; 3]| Solid {
            glow: 0.8,
            shadow: 0.0,
            ..Solid::new(Shape::Sphere, center, Vec3::splat(width), light(color))
        };
        let mut solids = Vec::new();
        for blow in &self.blows {
            if let Some(from) = blow.from.filter(|_| blow.age < 0.0) {
                let share = 1.0 + blow.age / FLIGHT_SECONDS;
                let height = 0.7 + 3.0 * share * (1.0 - share);
                solids.push(bead(from.lerp(blow.to, share).extend(height), 0.28, [230, 230, 236]));
            } else if blow.is_hit && blow.age < SPARK_SECONDS {
                let share = blow.age / SPARK_SECONDS;
                let [red, green, blue, _] = blow.color.to_array();
                solids.extend((0..7u8).map(|spark| {
                    let place = blow.to + Vec2::from_angle(0.9 * f32::from(spark)) * (0.4 + 0.8 * share);
                    bead(place.extend(0.8 + 0.4 * share), 0.24 * (1.0 - share) + 0.02, [red, green, blue])
                }));
            }
        }
        solids
    }

    pub fn show_words(&self, ui: &Ui, board: &SeekBoard) {
        for blow in self.blows.iter().filter(|blow| blow.age >= 0.0) {
            let at = board.on_screen(ui.max_rect(), blow.to.extend(2.2 + 1.5 * blow.age));
            ui::headline(ui.painter(), at, &blow.words, 20.0, blow.color);
        }
    }
}
