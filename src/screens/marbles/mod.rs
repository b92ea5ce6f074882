//! Where the player chooses among the designs that the Tour's medals have earned, and looks at those still to come.

use egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::{Next, Screen};
use crate::audio::Cue;
use crate::render::Scene;
use crate::session::Session;
use crate::store::designs::Design;
use crate::ui::canvas::Canvas;
use crate::ui::input::{Input, MenuKey};
use crate::ui::page::{self, Control};
use crate::ui::theme::{ACCENT, GOOD, INK, MUTED, RAISED, TEXT};
use crate::ui::{self, counted};
use crate::view::Entrant;
use crate::view::showcase::Showcase;

const SHELF_WIDTH: f32 = 720.0;
const DESIGN_HEIGHT: f32 = 92.0;
const BADGE_RADIUS: f32 = 21.0;

pub struct Marbles {
    /// An index into [`Design::ALL`].
    cursor: usize,
    medals: usize,
    showcase: Showcase,
}

impl Marbles {
    pub fn new(session: &mut Session) -> Self {
        let cursor = Design::ALL.iter().position(|&design| design == session.settings.marble).unwrap_or(0);
        Self { cursor, medals: session.tour_standing().medal_count(), showcase: Showcase::new(cursor) }
    }

    fn medals_lacking(&self, design: Design) -> usize {
        design.medals_needed().saturating_sub(self.medals)
    }

    fn press(&mut self, session: &mut Session, key: MenuKey) -> Next {
        let count = Design::ALL.len();
        match key {
            MenuKey::Left => self.move_to(session, (self.cursor + count - 1) % count),
            MenuKey::Right => self.move_to(session, (self.cursor + 1) % count),
            MenuKey::Accept => self.choose(session),
            MenuKey::Back => {
                session.audio.cue(Cue::MenuBack);
                return Next::Back;
            }
            _ => {}
        }
        Next::Stay
    }

    fn move_to(&mut self, session: &mut Session, index: usize) {
        self.cursor = index;
        session.audio.cue(Cue::MenuMove);
    }

    /// Takes the design under the cursor, if it has been earned.
    fn choose(&self, session: &mut Session) {
        let design = Design::ALL[self.cursor];
        if self.medals_lacking(design) == 0 {
            session.audio.cue(Cue::MenuSelect);
            session.settings.marble = design;
            session.save_settings();
        }
    }

    fn show_heading(&self, ui: &Ui, session: &Session, room: Rect) {
        let design = Design::ALL[self.cursor];
        let words = match self.medals_lacking(design) {
            _ if design == session.settings.marble => "This is your marble".to_owned(),
            0 => "Yours to choose. Every design rolls alike".to_owned(),
            lacking => format!("Win {} in the Tour to earn it", counted(lacking, "more medal")),
        };
        // Sideways, it goes between the two plates at the top.
        let [name_down, name_size, words_down] =
            if Canvas::of(ui) == Canvas::Sideways { [20.0, 34.0, 66.0] } else { [78.0, 44.0, 118.0] };
        let at = |down: f32| room.center_top() + vec2(0.0, down);
        ui::headline(ui.painter(), at(name_down), Entrant::showing(design).pattern.name(), name_size, ACCENT);
        ui::headline(ui.painter(), at(words_down), &words, 17.0, TEXT);
    }

    /// At the foot of `room`. Returns the index of a design that was clicked.
    fn show_shelf(&self, ui: &Ui, session: &Session, room: Rect) -> Option<usize> {
        let canvas = Canvas::of(ui);
        let count = Design::ALL.len();
        let rows = if canvas == Canvas::Upright { 2 } else { 1 };
        let size = vec2(SHELF_WIDTH.min(room.width()), rows as f32 * DESIGN_HEIGHT + 16.0);
        let above_foot = if canvas.is_phone() { 0.0 } else { 42.0 };
        let shelf = Align2::CENTER_BOTTOM.anchor_size(room.center_bottom() - vec2(0.0, above_foot), size);
        ui::plate(ui.painter(), shelf);
        let cells = page::cells(shelf.shrink(8.0), count, count.div_ceil(rows), 0.0);
        let mut clicked = None;
        for (index, (design, rect)) in Design::ALL.into_iter().zip(cells).enumerate() {
            let response = ui.interact(rect, ui.scope_id().with(("design", index)), Sense::CLICK);
            if index == self.cursor {
                ui.painter().rect(rect, 9, RAISED, Stroke::new(2.0, ACCENT), StrokeKind::Inside);
            } else if response.hovered() {
                ui.painter().rect_filled(rect, 9, RAISED.gamma_multiply(0.5));
            }
            self.show_design(ui, session, design, rect);
            clicked = clicked.or(response.clicked().then_some(index));
        }
        clicked
    }

    fn show_design(&self, ui: &Ui, session: &Session, design: Design, rect: Rect) {
        let painter = ui.painter();
        let marble = Entrant::showing(design);
        let center = rect.center_top() + vec2(0.0, 30.0);
        marble.show_badge(painter, center, BADGE_RADIUS);
        let is_earned = self.medals_lacking(design) == 0;
        if !is_earned {
            painter.circle_filled(center, BADGE_RADIUS, INK.gamma_multiply(0.65));
        }
        let (status, color) = match is_earned {
            _ if design == session.settings.marble => ("✓ In use".to_owned(), GOOD),
            true => ("Earned".to_owned(), MUTED),
            false => (counted(design.medals_needed(), "medal"), MUTED),
        };
        let name_color = if is_earned { TEXT } else { MUTED };
        ui::text(
            painter,
            center + vec2(0.0, 34.0),
            Align2::CENTER_CENTER,
            marble.pattern.name(),
            13.0,
            name_color,
        );
        ui::text(painter, center + vec2(0.0, 50.0), Align2::CENTER_CENTER, &status, 11.0, color);
    }
}

impl Screen for Marbles {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        let next = Next::first(&input.menu, |key| self.press(session, key));
        self.showcase.advance(self.cursor, input.seconds, session.settings.reduced_motion);
        let room = page::room(ui);
        let header = Rect::from_min_size(
            room.min,
            vec2(if Canvas::of(ui).is_phone() { 184.0 } else { 170.0 }, page::HEADER),
        );
        let (_, is_back_clicked) = page::titled_plate(ui, &mut session.audio, header, "Marbles");
        let count = Align2::RIGHT_TOP.align_size_within_rect(vec2(130.0, page::HEADER), room);
        ui::plate(ui.painter(), count);
        ui::text(
            ui.painter(),
            count.center(),
            Align2::CENTER_CENTER,
            &counted(self.medals, "medal"),
            18.0,
            TEXT,
        );
        self.show_heading(ui, session, room);
        if let Some(index) = self.show_shelf(ui, session, room) {
            self.move_to(session, index);
            self.choose(session);
        }
        let mut hints = vec![(Control::LeftRight, "Look"), (Control::Back, "Back")];
        if self.medals_lacking(Design::ALL[self.cursor]) == 0 {
            hints.insert(1, (Control::Accept, "Use it"));
        }
        page::hints(ui, pos2(room.center().x, room.bottom() - 17.0), input, &hints);
        if is_back_clicked { Next::Back } else { next }
    }

    fn scenes(&self, _session: &Session) -> Vec<Scene> {
        vec![self.showcase.scene()]
    }

    fn is_backdrop(&self) -> bool {
        true
    }

    fn takes_codes(&self) -> bool {
        true
    }
}
