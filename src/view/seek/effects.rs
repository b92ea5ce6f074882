//! What marks each beat: its sound, a stone or a blow in flight,
//! and words that rise from whoever was hit.

use egui::{Color32, Ui};
use glam::{Vec2, Vec3};

use super::board::SeekBoard;
use super::figures::{light, place};
use crate::audio::{Audio, Cue};
use crate::party::seek::game::{SeekEvent, ViewUpdate};
use crate::party::seek::view::{CampersView, SeekOutcome, SeekPhase, Weapon};
use crate::render::diorama::{Diorama, Material, Shape, Solid, Wisp, WispForm};
use crate::ui;
use crate::ui::handheld::Stage;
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
                    (_, true) => (format!("Ambush! −{harm} courage"), ACCENT),
                    (_, false) => (format!("−{harm} courage"), ACCENT),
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

    /// With reduced motion a stone still flies, since it tells who threw.
    pub fn add_to(&self, diorama: &mut Diorama, reduced_motion: bool) {
        for blow in &self.blows {
            if let Some(from) = blow.from.filter(|_| blow.age < 0.0) {
                let share = 1.0 + blow.age / FLIGHT_SECONDS;
                let center = from.lerp(blow.to, share).extend(0.7 + 3.0 * share * (1.0 - share));
                let stone = Solid::new(Shape::Boulder, center, Vec3::splat(0.28), light([230, 230, 236]));
                diorama.solids.push(Solid { material: Material::Rock, glow: 0.5, ..stone });
            } else if blow.is_hit && blow.age < SPARK_SECONDS && !reduced_motion {
                let share = blow.age / SPARK_SECONDS;
                let [red, green, blue, _] = blow.color.to_array();
                let color = light([red, green, blue]);
                diorama.wisps.push(Wisp::new(WispForm::Glow, blow.to.extend(0.9), 1.3, color, 1.0 - share));
                diorama.wisps.extend((0..7u8).map(|spark| {
                    let place = blow.to + Vec2::from_angle(0.9 * f32::from(spark)) * (0.4 + 0.9 * share);
                    Wisp::new(
                        WispForm::Sparkle,
                        place.extend(0.9 + 0.4 * share),
                        0.42 * (1.0 - share),
                        color,
                        1.0,
                    )
                }));
            }
        }
    }

    pub fn show_words(&self, ui: &Ui, board: &SeekBoard, stage: Stage, reduced_motion: bool) {
        for blow in self.blows.iter().filter(|blow| blow.age >= 0.0) {
            let risen = if reduced_motion { 0.0 } else { 1.2 * blow.age };
            let at = board.on_screen(stage, blow.to.extend(2.2 + risen));
            ui::headline(ui.painter(), at, &blow.words, 22.0, blow.color);
        }
    }
}
