//! A game in progress on this computer, with its people and its computer friends.

mod guide;
pub mod hud;
mod layout;
mod menu;
mod online;
pub mod orders;
mod overview;
mod table;
mod touch_hud;

use egui::Ui;

use super::{SeekMatch, help};
use crate::party::seek::friend::{Friend, Tactics};
use crate::party::seek::game::ViewUpdate;
use crate::party::seek::seats::PlayedBy;
use crate::party::seek::view::{CampersView, SeekCommand, SeekOutcome};
use crate::render::diorama::Diorama;
use crate::screens::tabletop::Overlay;
use crate::screens::{Next, Screen};
use crate::session::Session;
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;
use crate::ui::menu::Menu;
use crate::view::seek::figures::CAMPERS;
use hud::CamperLabel;
use layout::PlayLayout;
pub use online::OnlineSeek;
use table::{SeekRules, SeekTable};

struct LocalRules {
    seek: SeekMatch,
    friend: Friend,
}

impl SeekRules for LocalRules {
    fn is_own(&self, camper: usize) -> bool {
        self.seek.players[camper] == PlayedBy::Human
    }

    fn play(&mut self, command: SeekCommand) -> Vec<ViewUpdate> {
        self.seek.game.step(command).unwrap_or_default()
    }

    fn friends_command(&mut self, view: &CampersView) -> Option<SeekCommand> {
        view.turn().filter(|turn| !self.is_own(turn.camper)).map(|_| self.friend.decide(view))
    }
}

pub struct Play {
    table: SeekTable<LocalRules>,
    overlay: Option<Overlay>,
    menu: Menu,
    /// The fire and the fireflies keep frames coming.
    is_lively: bool,
}

impl Play {
    pub fn new(seek: SeekMatch) -> Self {
        let label = |(index, player): (usize, &PlayedBy)| CamperLabel {
            name: CAMPERS[index].name.to_owned(),
            note: if *player == PlayedBy::Human { "human" } else { "computer" },
        };
        let labels = seek.players.iter().enumerate().map(label).collect();
        let view = seek.game.view().clone();
        let table = SeekTable::new(view, labels, LocalRules { seek, friend: Friend::new(Tactics::Cover) });
        Self { table, overlay: None, menu: Menu::default(), is_lively: false }
    }

    fn outcome(&self) -> Option<SeekOutcome> {
        self.table.board.view().outcome()
    }
}

impl Screen for Play {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        let layout = PlayLayout::new(ui);
        self.table.stage = layout.stage;
        self.is_lively = input.has_focus && !session.settings.reduced_motion;
        session.audio.set_ducked(self.overlay.is_some());
        match self.overlay {
            Some(Overlay::Help) => self.overlay = self.overlay.filter(|_| !help::show(ui, session, input)),
            Some(Overlay::Menu) => {
                // There the menu of a pause is as tall as the window.
                if Canvas::of(ui) != Canvas::Sideways || self.outcome().is_some() {
                    hud::show_party(ui, &layout, self.table.board.view(), &self.table.labels, None);
                }
                return self.show_menu(ui, session, input);
            }
            None => {
                self.table.advance(input.seconds, session);
                let asked_for = self.table.play(ui, session, input, None);
                let is_over = self.outcome().is_some() && self.table.board.is_settled();
                self.overlay = is_over.then_some(Overlay::Menu).or(asked_for);
                self.menu = Menu::default();
            }
        }
        if !input.menu.is_empty() {
            // The overlay may have changed, and a still screen gets no other frame to show it in.
            ui.ctx().request_repaint();
        }
        Next::Stay
    }

    fn diorama(&self, session: &Session) -> Option<Diorama> {
        Some(self.table.diorama(session))
    }

    fn claims(&self, key: &str, session: &Session) -> bool {
        orders::claims(key, session)
    }

    fn is_still(&self) -> bool {
        let is_waiting = self.table.awaited().is_some() && self.table.board.is_settled();
        self.overlay.is_some() || (is_waiting && !self.is_lively)
    }

    fn enter(&mut self, session: &mut Session) {
        session.play_seek_song();
    }
}
