//! The lab's controls: the viewer's facing, angle and radius, the method,
//! what is marked, what a click adds, and the buttons for the map.

use egui::{Align2, Rect, Ui, vec2};

use super::dialog::FollowUp;
use super::{Lab, canvas};
use crate::audio::Cue;
use crate::party::seek::grid::Facing;
use crate::party::seek::map::Tile;
use crate::party::seek::sight::{Angle, Method};
use crate::screens::Next;
use crate::session::Session;
use crate::ui::theme::{ACCENT, MUTED};
use crate::ui::{self, handheld, page};

const ROW_HEIGHT: f32 = 26.0;
const GAP: f32 = 4.0;
/// The slider's last notch, which stands for no limit.
const UNLIMITED: u32 = 31;
pub const BRUSHES: [(Tile, &str); 4] =
    [(Tile::Wall, "Wall"), (Tile::Tree, "Tree"), (Tile::Camp, "Camp"), (Tile::Cave, "Cave")];

#[derive(Clone, Copy, PartialEq)]
pub enum MapCommand {
    Save,
    Load,
    Play,
    Leave,
}

/// Lays rows out from the top down.
struct Column<'a> {
    ui: &'a Ui,
    room: Rect,
    row_height: f32,
    was_clicked: bool,
}

impl Column<'_> {
    fn take(&mut self, height: f32) -> Rect {
        let (row, rest) = self.room.split_top_bottom_at_y(self.room.top() + height);
        self.room = rest.with_min_y(rest.top() + GAP);
        row
    }

    fn caption(&mut self, words: &str) {
        let at = self.take(16.0).left_bottom();
        ui::text(self.ui.painter(), at, Align2::LEFT_BOTTOM, words, 12.0, MUTED);
    }

    /// Returns the index of the one that was clicked.
    fn buttons<'a>(&mut self, row: impl ExactSizeIterator<Item = (&'a str, bool)>) -> Option<usize> {
        let strip = self.take(self.row_height);
        let width = (strip.width() + GAP) / row.len() as f32;
        let mut clicked = None;
        for (index, (label, is_lit)) in row.enumerate() {
            let rect = Rect::from_min_size(
                strip.min + vec2(index as f32 * width, 0.0),
                vec2(width - GAP, self.row_height),
            );
            if page::button(self.ui, rect, label, is_lit) {
                clicked = Some(index);
                self.was_clicked = true;
            }
        }
        clicked
    }

    fn choose<T: Copy + PartialEq>(&mut self, value: &mut T, row: &[(T, &str)]) {
        if let Some(index) = self.buttons(row.iter().map(|&(each, label)| (label, each == *value))) {
            *value = row[index].0;
        }
    }

    fn switch(&mut self, is_on: &mut bool, label: &str) {
        if self.buttons([(label, *is_on)].into_iter()).is_some() {
            *is_on = !*is_on;
        }
    }
}

impl Lab {
    pub(super) fn show_panel(&mut self, ui: &mut Ui, rect: Rect, session: &mut Session) -> Next {
        ui::plate(ui.painter(), rect);
        let room = rect.shrink2(vec2(12.0, 10.0));
        let mut column = Column { ui, room, row_height: ROW_HEIGHT, was_clicked: false };
        self.show_viewer(&mut column);
        let slider = column.take(18.0);
        self.show_method(&mut column);
        column.caption("A click adds");
        column.choose(&mut self.brush, &BRUSHES);

        column.room.min.y = column.room.bottom() - 2.0 * ROW_HEIGHT - GAP;
        let mut command = None;
        column.choose(&mut command, &[(Some(MapCommand::Save), "Save"), (Some(MapCommand::Load), "Load")]);
        column
            .choose(&mut command, &[(Some(MapCommand::Play), "Play it"), (Some(MapCommand::Leave), "Back")]);
        if column.was_clicked {
            session.audio.cue(Cue::MenuSelect);
        }

        let mut notch = self.viewer.radius.unwrap_or(UNLIMITED);
        let mut track = ui.new_child(egui::UiBuilder::new().max_rect(slider));
        track.spacing_mut().slider_width = slider.width();
        track
            .add(egui::Slider::new(&mut notch, 1..=UNLIMITED).show_value(false).trailing_fill(true))
            .surrender_focus();
        self.set_radius(notch);
        command.map_or(Next::Stay, |command| self.obey(command, session))
    }

    /// The same options for fingers, on a plate that scrolls. A slider would catch the finger that scrolls it.
    pub(super) fn show_sheet(&mut self, ui: &mut Ui, rect: Rect, session: &mut Session) {
        ui::plate(ui.painter(), rect);
        let inside = rect.shrink2(vec2(12.0, 8.0));
        let mut sheet = ui.new_child(egui::UiBuilder::new().max_rect(inside));
        handheld::scrolling(&mut sheet, "lab options", inside.height(), |ui| {
            let room = ui.max_rect();
            let mut column = Column { ui, room, row_height: 36.0, was_clicked: false };
            self.show_viewer(&mut column);
            let notch = self.viewer.radius.unwrap_or(UNLIMITED);
            let steps = [("−", false), ("+", false), ("No limit", notch == UNLIMITED)];
            if let Some(index) = column.buttons(steps.into_iter()) {
                self.set_radius([notch - 1, notch + 1, UNLIMITED][index].max(1));
            }
            self.show_method(&mut column);
            if column.was_clicked {
                session.audio.cue(Cue::MenuSelect);
            }
            let height = column.room.top() - room.top();
            ui::strip(ui, height);
        });
    }

    pub(super) fn obey(&mut self, command: MapCommand, session: &Session) -> Next {
        match command {
            MapCommand::Save => self.ask_for_name(FollowUp::Stay),
            MapCommand::Load => self.offer_maps(session),
            MapCommand::Play => self.play(),
            MapCommand::Leave => self.after_offering_to_save(FollowUp::Leave),
        }
    }

    fn set_radius(&mut self, notch: u32) {
        self.viewer.radius = Some(notch).filter(|&notch| notch < UNLIMITED);
    }

    /// From the title down to the caption of the radius.
    fn show_viewer(&mut self, column: &mut Column) {
        use Facing::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};

        let ui = column.ui;
        let title = column.take(24.0);
        let name = format!("{}{}", self.current.name, if self.has_changes() { " *" } else { "" });
        let end = ui::text(ui.painter(), title.left_center(), Align2::LEFT_CENTER, "Sight lab", 20.0, ACCENT)
            .right();
        let room = title.right() - end - 8.0;
        ui::fitted_text(ui.painter(), title.right_center(), Align2::RIGHT_CENTER, &name, 12.0, MUTED, room);

        let viewer = &mut self.viewer;
        column.caption(&format!("At {},{} facing {}", viewer.cell.x, viewer.cell.y, viewer.facing.name()));
        column.choose(&mut viewer.facing, &[(North, "N"), (NorthEast, "NE"), (East, "E"), (SouthEast, "SE")]);
        column.choose(&mut viewer.facing, &[(South, "S"), (SouthWest, "SW"), (West, "W"), (NorthWest, "NW")]);
        column.caption("Angle, in degrees");
        column
            .choose(&mut viewer.angle, &[(Angle::Quarter, "90"), (Angle::Half, "180"), (Angle::Full, "360")]);
        column.caption(
            &viewer.radius.map_or("Radius: no limit".to_owned(), |cells| format!("Radius: {cells}")),
        );
    }

    fn show_method(&mut self, column: &mut Column) {
        column.caption("Method");
        column.choose(&mut self.method, &Method::ALL.map(|method| (method, method.name())));
        column.switch(&mut self.shows_outlines, "Outline the shadows");
        column.switch(&mut self.shows_disagreement, "Mark disagreements");
        canvas::disagreement_legend(column.ui.painter(), column.take(20.0));
    }
}
