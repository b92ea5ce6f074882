//! The set-up page: who takes each seat, and the options.
//! Keys 1 to 4 change a seat, and Enter starts.

use clap::ValueEnum;
use egui::{Align2, Rect, Ui, vec2};

use crate::audio::{Audio, Cue};
use crate::party::maze::{MAX_SEATS, Options, PlayedBy, Size, Skill};
use crate::platform::clock;
use crate::session::Session;
use crate::ui::form::{Field, Form, FormEvent, FormStyle, Step};
use crate::ui::handheld::{self, SetupPage};
use crate::ui::input::Input;
use crate::ui::page::{self, Control};
use crate::ui::theme::{ACCENT, MARGIN, MUTED};
use crate::ui::{self, keys};
use crate::view::maze::characters::CHARACTERS;
use crate::view::maze::maze_match::MazeMatch;

/// From the window's left edge to the panel's right one.
pub const WIDTH: f32 = 364.0;
pub const INNER_WIDTH: f32 = WIDTH - MARGIN - 34.0;
const STYLE: FormStyle = FormStyle::NARROW;
/// Before a seat's name: for its key, and as much again for its marble.
const SEAT_INDENT: f32 = 26.0;
pub const OPTION_ROWS: usize = MAX_SEATS + OptionRow::ALL.len();
const NAME: &str = "Magic Maze";
const CREDIT: &str = "after Martijn van Iersel and Jules Beulen, 2001";
const BUTTONS: [(Row, &str); 4] = [
    (Row::Button(Choice::Start), "Start"),
    (Row::Button(Choice::Help), "How to play"),
    (Row::Button(Choice::Scores), "High scores"),
    (Row::Button(Choice::Leave), "Back"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Start,
    Help,
    Scores,
    Leave,
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Seat(usize),
    Option(OptionRow),
    Button(Choice),
}

/// A row for one of the [`Options`], here or in a lobby.
#[derive(Clone, Copy, PartialEq)]
pub enum OptionRow {
    Size,
    Corners,
    Repeats,
}

impl OptionRow {
    pub const ALL: [Self; 3] = [Self::Size, Self::Corners, Self::Repeats];

    pub fn label(self) -> &'static str {
        match self {
            Self::Size => "Board",
            Self::Corners => "Corners",
            Self::Repeats => "Same push twice",
        }
    }

    pub fn value(self, Options { size, more_corners, bans_repeats }: Options) -> String {
        match self {
            Self::Size => format!("{0} × {0}", size as u8),
            Self::Corners => if more_corners { "More" } else { "Usual" }.to_owned(),
            Self::Repeats => if bans_repeats { "Banned" } else { "Allowed" }.to_owned(),
        }
    }

    pub fn change(self, options: &mut Options, step: Step) {
        match self {
            Self::Size => step.cycle(&mut options.size, Size::value_variants()),
            Self::Corners => step.cycle(&mut options.more_corners, &[false, true]),
            Self::Repeats => step.cycle(&mut options.bans_repeats, &[false, true]),
        }
    }
}

pub struct MazeSetup {
    /// At least one is taken.
    seats: [Option<PlayedBy>; MAX_SEATS],
    pub(super) options: Options,
    /// `None` deals a new board each time.
    seed: Option<u64>,
    /// Boxed, since a `Route` carries the set-up.
    form: Box<Form<Row>>,
}

impl Default for MazeSetup {
    fn default() -> Self {
        Self::new(&[], Options::default(), None)
    }
}

impl MazeSetup {
    /// With no players, a person plays `classic`.
    pub fn new(players: &[PlayedBy], options: Options, seed: Option<u64>) -> Self {
        let players =
            if players.is_empty() { &[PlayedBy::Human, PlayedBy::Computer(Skill::Classic)] } else { players };
        Self {
            seats: std::array::from_fn(|seat| players.get(seat).copied()),
            options,
            seed,
            form: Box::new(Form::alone().with_default_button(Row::Button(Choice::Start))),
        }
    }

    pub(super) fn new_match(&self, session: &Session) -> MazeMatch {
        let seed = self.seed.unwrap_or_else(clock::fresh_seed);
        MazeMatch::new(&self.seats, self.options, seed, session.settings.player_name.as_deref())
    }

    pub(super) fn show(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> Option<Choice> {
        let audio = &mut session.audio;
        let player_name = session.settings.player_name.as_deref();
        for seat in input.keys.iter().filter_map(|key| seat_for_key(key)) {
            self.change(Row::Seat(seat), Step::Next);
            audio.cue(Cue::MenuMove);
        }
        let pressed = input.menu.iter().find_map(|&key| {
            let fields = self.fields(ui, player_name);
            let event = self.form.press(audio, &fields, key)?;
            self.apply(event)
        });

        let fields = self.fields(ui, player_name);
        if let Some(page) = SetupPage::new(ui, fields.len()) {
            let changed = self.show_form(ui, audio, &fields, page.show_plate(ui, NAME, CREDIT));
            let tapped = page.show_buttons(ui, &BUTTONS).inspect(|_| audio.cue(Cue::MenuSelect));
            return pressed.or_else(|| self.apply(tapped.map(FormEvent::Pressed).or(changed)?));
        }
        let room = page::room(ui);
        let at = room.left_center() - vec2(0.0, 20.0);
        let clicked = ui::panel(ui, "maze set-up", Align2::LEFT_CENTER, at, INNER_WIDTH, |ui| {
            ui::line(ui, NAME, 34.0, ACCENT);
            ui::line(ui, CREDIT, 11.0, MUTED);
            ui.add_space(6.0);
            let rect = ui::strip(ui, STYLE.height_of(fields.len()));
            self.show_form(ui, audio, &fields, rect)
        });
        let digits = (Control::Other { key: "1 2 3 4", button: "" }, "Seats");
        let extra = (!input.is_pad_in_use).then_some(digits);
        let hints = self.form.hints(&fields, input, extra.as_slice(), "Back");
        page::hints(ui, room.center_bottom() - vec2(0.0, 17.0), input, &hints);
        pressed.or_else(|| self.apply(clicked?))
    }

    fn show_form(
        &mut self,
        ui: &Ui,
        audio: &mut Audio,
        fields: &[Field<Row>],
        rect: Rect,
    ) -> Option<FormEvent<Row>> {
        let shown = self.form.show(ui, audio, fields, STYLE, rect);
        for row in &shown.rows {
            let Field { id: Row::Seat(seat), indent, .. } = fields[row.index] else { continue };
            let painter = &row.clipped(ui.painter());
            let left = row.rect.left_center() + vec2(ui::list::INSET, 0.0);
            if names_keys(ui) {
                keys::cap(painter, left - vec2(0.0, 1.0), Align2::LEFT_CENTER, &(seat + 1).to_string());
            }
            CHARACTERS[seat].draw(painter, left + vec2(indent - 16.0, 0.0), 10.0);
        }
        shown.event
    }

    fn fields(&self, ui: &Ui, player_name: Option<&str>) -> Vec<Field<Row>> {
        let first_person = self.seats.iter().position(|&each| each == Some(PlayedBy::Human));
        let indent = if names_keys(ui) { 2.0 * SEAT_INDENT } else { SEAT_INDENT };
        let mut fields = Vec::new();
        for (index, seat) in self.seats.into_iter().enumerate() {
            let name = player_name.filter(|_| first_person == Some(index)).unwrap_or(CHARACTERS[index].name);
            let value = seat.map_or("Empty".to_owned(), seat_label);
            fields.push(Field::picker(Row::Seat(index), name, value).with_indent(indent));
        }
        fields.extend(
            OptionRow::ALL.map(|row| Field::picker(Row::Option(row), row.label(), row.value(self.options))),
        );
        SetupPage::rows(ui, fields, &BUTTONS)
    }

    fn apply(&mut self, event: FormEvent<Row>) -> Option<Choice> {
        match event {
            FormEvent::Stepped(row, step) => self.change(row, step),
            FormEvent::Pressed(Row::Button(choice)) => return Some(choice),
            FormEvent::Closed => return Some(Choice::Leave),
            _ => {}
        }
        None
    }

    fn change(&mut self, row: Row, step: Step) {
        match row {
            Row::Seat(seat) => {
                let is_alone = self.seats[seat].is_some() && self.seats.iter().flatten().count() == 1;
                let mut kinds = PlayedBy::ALL.map(Some).to_vec();
                if !is_alone {
                    kinds.push(None);
                }
                step.cycle(&mut self.seats[seat], &kinds);
            }
            Row::Option(row) => row.change(&mut self.options, step),
            Row::Button(_) => {}
        }
    }
}

/// Keys 1 to 4, on either part of the keyboard.
fn seat_for_key(key: &str) -> Option<usize> {
    let digit = key.strip_prefix("Digit").or(key.strip_prefix("Numpad"))?;
    let number: usize = digit.parse().ok()?;
    (1..=MAX_SEATS).contains(&number).then(|| number - 1)
}

fn names_keys(ui: &Ui) -> bool {
    !handheld::is_for_fingers(ui)
}

pub fn seat_label(seat: PlayedBy) -> String {
    ui::sentence(seat.name()) + if seat == PlayedBy::Human { "" } else { " computer" }
}
