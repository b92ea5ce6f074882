//! A race by touch: the thumb stick, and buttons that do what the keys do.

mod stick;

use egui::{Align2, Pos2, Rect, Ui, Vec2, vec2};

use super::hud::{GAP, HudLayout};
use super::{Overlays, RaceView};
use crate::store::settings::Action;
use crate::ui::canvas::Canvas;
use crate::ui::input::{FIRST_PLAYER, Input, MenuKey};
use crate::ui::touch::{Face, Icon, TouchButton};
use stick::Stick;

const OVERLAY_SIZE: f32 = 36.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driving {
    AtTheStart,
    Racing,
    Stuck,
    /// The marble is someone else's.
    Watching,
}

/// What a screen asks of the controls while its race is on.
#[derive(Clone, Copy, Debug)]
pub struct ControlSet {
    pub driving: Driving,
    pub can_restart: bool,
    pub is_test_drive: bool,
}

#[derive(Default)]
pub struct TouchControls {
    stick: Stick,
}

impl RaceView {
    /// For the player who drives the followed marble. `None` once it is done.
    pub fn control_set(&self) -> Option<ControlSet> {
        let driving = if self.clock == 0.0 {
            Driving::AtTheStart
        } else if self.offers_to_give_up() {
            Driving::Stuck
        } else {
            Driving::Racing
        };
        (!self.own().sample.is_done()).then_some(ControlSet {
            driving,
            can_restart: true,
            is_test_drive: false,
        })
    }
}

impl ControlSet {
    pub const WATCHING: Self = Self { driving: Driving::Watching, can_restart: false, is_test_drive: false };
}

impl TouchControls {
    /// Adds what the fingers do to `input`, so it comes before whatever reads that.
    pub fn show(&mut self, ui: &Ui, set: ControlSet, overlays: Overlays, input: &mut Input) {
        let layout = HudLayout::of(ui);
        for (button, action) in buttons(ui, &layout, set, overlays) {
            if button.show(ui) {
                input.press(FIRST_PLAYER, action);
            }
        }
        if set.is_test_drive
            && TouchButton::pill(ui, Align2::LEFT_TOP, layout.under_level(), "← Editor").show(ui)
        {
            input.menu.push(MenuKey::Back);
        }
        if set.driving != Driving::Watching {
            input.steer(FIRST_PLAYER, self.stick.show(ui));
        }
        if set.driving == Driving::AtTheStart && !self.stick.is_held() {
            stick::show_example(ui.painter(), under_a_thumb(&layout));
        }
    }
}

fn buttons(
    ui: &Ui,
    layout: &HudLayout,
    set: ControlSet,
    overlays: Overlays,
) -> Vec<(TouchButton<'static>, Action)> {
    let round = |rect, icon| TouchButton::new(rect, Face::Icon(icon));
    let pause = Rect::from_min_size(layout.room.min + vec2(0.0, 2.0), Vec2::splat(TouchButton::SIZE));
    let mut buttons = vec![(round(pause, Icon::Pause), Action::Pause)];
    if set.can_restart {
        let restart = pause.translate(vec2(TouchButton::SIZE + GAP, 0.0));
        buttons.push((round(restart, Icon::Restart), Action::Restart));
    }
    let mut rect =
        Align2::RIGHT_TOP.anchor_size(layout.map.right_bottom() + vec2(0.0, GAP), Vec2::splat(OVERLAY_SIZE));
    // Each is lit while the picture is not the usual one.
    for (icon, action, is_lit) in [
        (Icon::Fog, Action::Fog, overlays.sight.fog != Overlays::default().sight.fog),
        (Icon::Eye, Action::FarSee, overlays.sight.far),
        (Icon::Arrows, Action::NormalAndTangent, overlays.vectors),
        (Icon::Graph, Action::Performance, overlays.performance),
    ] {
        buttons.push((round(rect, icon).lit(is_lit), action));
        rect = rect.translate(vec2(-OVERLAY_SIZE - 2.0, 0.0));
    }
    if set.driving == Driving::Stuck {
        let give_up =
            TouchButton::pill(ui, Align2::CENTER_CENTER, layout.under_clock(), "Stuck? Give up (5 s)");
        buttons.push((give_up, Action::GiveUp));
    }
    buttons
}

/// Clear of the marble and of the plates.
fn under_a_thumb(layout: &HudLayout) -> Pos2 {
    layout.room.right_bottom()
        - if layout.canvas == Canvas::Upright { vec2(84.0, 195.0) } else { vec2(74.0, 100.0) }
}
