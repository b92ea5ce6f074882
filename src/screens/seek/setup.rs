//! Choosing the map and who plays each camper,
//! beside a scene from a game among computers.

use egui::{Align2, Rect, Ui, vec2};

use super::play::hud::badge;
use super::{NamedMap, SeekMatch, SeekOptions, SeekRoute, fresh_seed, help};
use crate::audio::{Audio, Cue};
use crate::base::problem::RefusedFile;
use crate::party::seek::seats::{PlayedBy, Seats};
use crate::render::diorama::Diorama;
use crate::screens::{Next, Route, Screen};
use crate::session::Session;
use crate::store::maps::MapChoice;
use crate::ui;
use crate::ui::form::{Field, Form, FormEvent, FormStyle};
use crate::ui::handheld::{SetupPage, Stage};
use crate::ui::input::Input;
use crate::ui::page;
use crate::ui::theme::{ACCENT, CANVAS, MARGIN, MUTED};
use crate::view::seek::board::SeekBoard;
use crate::view::seek::figures::CAMPERS;
use crate::view::seek::preview;

const STYLE: FormStyle = FormStyle::NARROW;
/// Before a camper's name, for its colour.
const CAMPER_INDENT: f32 = 20.0;
const NAME: &str = "Hide'n Seek";
const ABOUT: &str = "with the Bear";
const BUTTONS: [(Row, &str); 4] =
    [(Row::Play, "Play"), (Row::Lab, "Sight lab"), (Row::Help, "How to play"), (Row::Back, "Back")];

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Play,
    Map,
    Camper(usize),
    Lab,
    Help,
    Back,
}

pub struct SeekSetup {
    /// One from the command line or the lab, which comes before those on offer.
    given: Option<NamedMap>,
    on_offer: Vec<MapChoice>,
    chosen: usize,
    seats: Seats,
    seed: Option<u64>,
    form: Form<Row>,
    shows_help: bool,
    scene: Option<SeekBoard>,
    stage: Stage,
    /// The fire and the fireflies keep frames coming.
    is_lively: bool,
}

impl SeekSetup {
    pub fn new(options: SeekOptions, session: &Session) -> Self {
        Self {
            given: options.map,
            on_offer: MapChoice::on_offer(&session.folders),
            chosen: 0,
            seats: Seats::new(options.campers),
            seed: options.seed,
            form: Form::alone(),
            shows_help: false,
            scene: preview::first_encounter(),
            stage: Stage::whole(Rect::from_min_size(egui::Pos2::ZERO, CANVAS)),
            is_lively: false,
        }
    }

    fn choice(&self) -> Option<&MapChoice> {
        self.on_offer.get(self.chosen.checked_sub(self.first_on_offer())?)
    }

    /// Where the maps on offer start, among those that `chosen` counts.
    fn first_on_offer(&self) -> usize {
        if self.given.is_some() { 1 } else { 0 }
    }

    fn map(&self, seed: u64) -> Result<NamedMap, RefusedFile> {
        match (self.choice(), &self.given) {
            (None, Some(given)) => Ok(given.clone()),
            (choice, _) => NamedMap::load(choice.unwrap_or(&MapChoice::Forest), Some(seed)),
        }
    }

    fn fields(&self, ui: &Ui) -> Vec<Field<Row>> {
        let map_name = match (self.choice(), &self.given) {
            (None, Some(given)) => given.name.clone(),
            (choice, _) => choice.unwrap_or(&MapChoice::Forest).name(),
        };
        let mut fields = vec![Field::picker(Row::Map, "Map", map_name)];
        for (index, camper) in CAMPERS.iter().enumerate() {
            let value = match self.seats.get(index) {
                Some(PlayedBy::Human) => "Human",
                Some(PlayedBy::Computer) => "Computer",
                None => "Nobody",
            };
            fields.push(Field::picker(Row::Camper(index), camper.name, value).with_indent(CAMPER_INDENT));
        }
        SetupPage::rows(ui, fields, &BUTTONS)
    }

    fn apply(&mut self, session: &mut Session, event: Option<FormEvent<Row>>) -> Next {
        match event {
            Some(FormEvent::Stepped(Row::Map, step)) => {
                let maps = Vec::from_iter(0..self.first_on_offer() + self.on_offer.len());
                step.cycle(&mut self.chosen, &maps);
            }
            Some(FormEvent::Stepped(Row::Camper(index), step)) => {
                let mut player = self.seats.get(index);
                step.cycle(&mut player, Seats::choices(index));
                self.seats.set(index, player);
            }
            Some(FormEvent::Pressed(row)) => return self.choose(row, session),
            Some(FormEvent::Closed) => return Next::Back,
            _ => {}
        }
        Next::Stay
    }

    fn choose(&mut self, row: Row, session: &mut Session) -> Next {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let players = self.seats.players();
        match row {
            Row::Play => {
                let seek = self.map(seed).and_then(|map| SeekMatch::new(map, players, seed));
                return Next::open(seek.map(|seek| Route::Seek(SeekRoute::Game(Box::new(seek)))), session);
            }
            Row::Lab => {
                let options = self.map(seed).map(|map| SeekOptions {
                    map: Some(map),
                    campers: players.len(),
                    seed: self.seed,
                });
                return Next::open(options.map(|options| Route::Seek(SeekRoute::Lab(options))), session);
            }
            Row::Back => return Next::Back,
            Row::Help => self.shows_help = true,
            Row::Map | Row::Camper(_) => {}
        }
        Next::Stay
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
            if let Row::Camper(index) = fields[row.index].id {
                badge(&row.clipped(ui.painter()), row.rect.left_center() + vec2(ui::list::INSET, 0.0), index);
            }
        }
        shown.event
    }

    fn show_page(&mut self, ui: &Ui, audio: &mut Audio, input: &Input) -> Option<FormEvent<Row>> {
        let fields = self.fields(ui);
        if let Some(page) = SetupPage::new(ui, fields.len()) {
            self.stage.free = page.scene;
            let changed = self.show_form(ui, audio, &fields, page.show_plate(ui, NAME, ABOUT));
            let tapped = page.show_buttons(ui, &BUTTONS).inspect(|_| audio.cue(Cue::MenuSelect));
            return tapped.map(FormEvent::Pressed).or(changed);
        }
        let at = ui.max_rect().left_center() + vec2(2.0 * MARGIN, 0.0);
        let clicked = ui::panel(ui, "seek set-up", Align2::LEFT_CENTER, at, 270.0, |ui| {
            ui::line(ui, NAME, 32.0, ACCENT);
            ui::line(ui, ABOUT, 17.0, MUTED);
            ui.add_space(6.0);
            let rect = ui::strip(ui, STYLE.height_of(fields.len()));
            self.show_form(ui, audio, &fields, rect)
        });
        let foot = page::room(ui).center_bottom() - vec2(0.0, 17.0);
        page::hints(ui, foot, input, &self.form.hints(&fields, input, &[], "Back"));
        clicked
    }
}

impl Screen for SeekSetup {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        self.stage = Stage::whole(ui::picture(ui));
        self.is_lively = input.has_focus && !session.settings.reduced_motion;
        if let Some(scene) = &mut self.scene {
            scene.advance(input.seconds as f32, session.settings.reduced_motion);
        }
        if !input.menu.is_empty() {
            // The help may open or close, and a still screen gets no other frame to show that in.
            ui.ctx().request_repaint();
        }
        if self.shows_help {
            self.shows_help = !help::show(ui, session, input);
            return Next::Stay;
        }
        let next = Next::first(&input.menu, |key| {
            let fields = self.fields(ui);
            let event = self.form.press(&mut session.audio, &fields, key);
            self.apply(session, event)
        });
        let clicked = self.show_page(ui, &mut session.audio, input);
        match next {
            Next::Stay => self.apply(session, clicked),
            next => next,
        }
    }

    fn diorama(&self, _: &Session) -> Option<Diorama> {
        preview::diorama(self.scene.as_ref()?, self.stage)
    }

    fn is_still(&self) -> bool {
        !self.is_lively
    }

    fn enter(&mut self, session: &mut Session) {
        session.play_seek_song();
        // The lab may have saved a map.
        let chosen = self.choice().cloned();
        self.on_offer = MapChoice::on_offer(&session.folders);
        let index = self.on_offer.iter().position(|each| Some(each) == chosen.as_ref());
        self.chosen = index.map_or(0, |index| index + self.first_on_offer());
    }
}
