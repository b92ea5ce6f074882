//! A round button that lies on the scene, and that any finger can press while others are busy.

use egui::{Align2, Id, Pos2, Rect, Sense, StrokeKind, Ui, Vec2};

use super::{Icon, with_touches};
use crate::ui;
use crate::ui::theme::{ACCENT, EDGE, INK, PANEL, RAISED, TEXT};

const TEXT_SIZE: f32 = 14.0;
/// A finger may land this far outside it, and slide this far off it before it lifts.
const LANDING_ROOM: f32 = 3.0;
const SLIDING_ROOM: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face<'a> {
    Icon(Icon),
    Words(&'a str),
}

/// Its face tells it from the others of its `Ui`.
pub struct TouchButton<'a> {
    /// A square makes a disc, and a wider one a pill.
    pub rect: Rect,
    pub face: Face<'a>,
    /// For a switch that is on, or the likeliest choice.
    pub is_lit: bool,
}

impl<'a> TouchButton<'a> {
    /// The usual height.
    pub const SIZE: f32 = 44.0;

    pub fn new(rect: Rect, face: Face<'a>) -> Self {
        Self { rect, face, is_lit: false }
    }

    /// As wide as its words need, with its `anchor` at `at`.
    pub fn pill(ui: &Ui, anchor: Align2, at: Pos2, words: &'a str) -> Self {
        let width = ui::keys::width_of(ui.painter(), words, TEXT_SIZE) + 32.0;
        Self::new(anchor.anchor_size(at, Vec2::new(width, 38.0)), Face::Words(words))
    }

    pub fn lit(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    /// Returns whether a finger has lifted from it, or the mouse has clicked it.
    pub fn show(&self, ui: &Ui) -> bool {
        let id = ui.scope_id().with(("touch button", self.face));
        // It senses drags to keep the pointer from what lies under it.
        let response = ui.interact(self.rect, id, Sense::CLICK | Sense::DRAG);
        self.claim_fingers(ui, id);
        let reach = self.rect.expand(SLIDING_ROOM);
        let mut fingers = super::fingers(ui);
        fingers.retain(|finger| finger.button == Some(id) && reach.contains(finger.at));
        self.paint(ui, response.hovered() || fingers.iter().any(|finger| !finger.has_lifted));
        let is_clicked = response.clicked() && !super::is_in_use(ui);
        is_clicked || fingers.iter().any(|finger| finger.has_lifted)
    }

    fn claim_fingers(&self, ui: &Ui, id: Id) {
        let reach = self.rect.expand(LANDING_ROOM);
        with_touches(ui, |touches| {
            for finger in &mut touches.fingers {
                if finger.has_landed && finger.has_landed_on(ui, reach) {
                    finger.button.get_or_insert(id);
                }
            }
        });
    }

    fn paint(&self, ui: &Ui, is_held: bool) {
        let (fill, color) = match (self.is_lit, is_held) {
            (true, _) => (ACCENT, INK),
            (false, true) => (RAISED, ACCENT),
            (false, false) => (PANEL, TEXT),
        };
        let painter = ui.painter();
        let radius = 0.5 * self.rect.height();
        painter.rect(self.rect, radius, fill, EDGE, StrokeKind::Inside);
        match self.face {
            Face::Icon(icon) => icon.paint(painter, self.rect.center(), 0.5 * radius, color),
            Face::Words(words) => ui::label(painter, self.rect.shrink(4.0), words, TEXT_SIZE, color),
        }
    }
}
