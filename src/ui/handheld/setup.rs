//! A party game's set-up on a phone: the options on a plate, the buttons, and what is left for the scene.

use egui::{Rect, Ui, vec2};

use super::{BUTTON_HEIGHT, GAP, buttons, cut_bottom, cut_left, cut_top};
use crate::ui::canvas::Canvas;
use crate::ui::form::{Field, FormStyle};
use crate::ui::{self, page, touch};

const SIDEWAYS_WIDTH: f32 = 344.0;
const PADDING: f32 = 10.0;

pub struct SetupPage {
    plate: Rect,
    /// Only while touch is in use. For keys and gamepads, the buttons are rows of the form.
    buttons: Option<Rect>,
    pub scene: Rect,
}

impl SetupPage {
    /// For a form of so many rows. `None` on a desktop or a tablet.
    pub fn new(ui: &Ui, rows: usize) -> Option<Self> {
        let canvas = Some(Canvas::of(ui)).filter(|canvas| canvas.is_phone())?;
        let mut room = page::room(ui);
        let height =
            (2.0 * PADDING + page::HEADING + FormStyle::NARROW.on(ui).height_of(rows)).min(room.height());
        let column = (canvas == Canvas::Sideways).then(|| cut_left(&mut room, SIDEWAYS_WIDTH));
        let buttons = touch::is_in_use(ui).then(|| cut_bottom(&mut room, 2.0 * BUTTON_HEIGHT + GAP));
        let plate = match column {
            Some(column) => Rect::from_center_size(column.center(), vec2(column.width(), height)),
            None => cut_bottom(&mut room, height),
        };
        Some(Self { plate, buttons, scene: room })
    }

    /// A form's rows on any canvas: the first of the `buttons`, the `options`, and then the other buttons.
    /// They are only the options where [`Self::show_buttons`] has the buttons.
    pub fn rows<Id: Copy>(ui: &Ui, options: Vec<Field<Id>>, buttons: &[(Id, &str)]) -> Vec<Field<Id>> {
        if Canvas::of(ui).is_phone() && touch::is_in_use(ui) {
            return options;
        }
        let mut buttons = buttons.iter().map(|&(id, label)| Field::button(id, label));
        buttons.next().into_iter().chain(options).chain(buttons).collect()
    }

    /// Returns the room for the form.
    pub fn show_plate(&self, ui: &Ui, name: &str, about: &str) -> Rect {
        ui::plate(ui.painter(), self.plate);
        let inside = self.plate.shrink(PADDING);
        let under = page::heading(ui, inside.shrink2(vec2(ui::list::INSET, 0.0)), name, about);
        inside.with_min_y(under.top())
    }

    /// The first starts the game, and has a row to itself. Returns the one that was pressed.
    pub fn show_buttons<T: Copy>(&self, ui: &Ui, choices: &[(T, &str)]) -> Option<T> {
        let mut room = self.buttons?;
        let (first, others) = choices.split_at_checked(1)?;
        let started = buttons(ui, cut_top(&mut room, BUTTON_HEIGHT), first, |_| true);
        buttons(ui, room, others, |_| false).or(started)
    }
}
