//! A game in progress: turns players' orders and friends' decisions into commands,
//! and shows what comes of them one beat at a time.

mod guide;
pub mod hud;
mod layout;
mod menu;
pub mod orders;
mod overview;
mod touch_hud;

use std::collections::VecDeque;

use egui::{Rect, Sense, Ui};

use super::{SeekMatch, help};
use crate::audio::Cue;
use crate::party::seek::friend::{Friend, Tactics};
use crate::party::seek::game::{SeekEvent, ViewUpdate};
use crate::party::seek::grid::{Facing, MapCell};
use crate::party::seek::paths::Paths;
use crate::party::seek::seats::PlayedBy;
use crate::party::seek::view::{CamperTurn, SeekCommand, SeekOutcome, SeekPhase, steps_along};
use crate::render::diorama::Diorama;
use crate::screens::{Next, Screen};
use crate::session::Session;
use crate::ui::canvas::Canvas;
use crate::ui::handheld::Stage;
use crate::ui::input::Input;
use crate::ui::menu::Menu;
use crate::ui::theme::CANVAS;
use crate::ui::{self, touch};
use crate::view::seek::board::SeekBoard;
use crate::view::seek::effects::Effects;
use crate::view::seek::figures::walk_marks;
use layout::PlayLayout;
use orders::Order;

/// The seconds for which each is shown before the next.
const STEP_SECONDS: f32 = 0.11;
const BEAR_STEP_SECONDS: f32 = 0.14;
const BLOW_SECONDS: f32 = 0.55;
const BEAR_TURN_SECONDS: f32 = 0.45;
/// A slow frame skips no more of the show than this.
const LONGEST_FRAME: f32 = 0.3;

#[derive(Clone, Copy, PartialEq)]
enum Overlay {
    Menu,
    Help,
}

pub struct Play {
    seek: SeekMatch,
    friend: Friend,
    board: SeekBoard,
    effects: Effects,
    /// What has happened and is yet to be shown.
    beats: VecDeque<ViewUpdate>,
    /// The rest of a walk that was clicked.
    walk: VecDeque<SeekCommand>,
    wait: f32,
    overlay: Option<Overlay>,
    menu: Menu,
    stage: Stage,
    /// By the mouse, or by the first of the two taps that a walk takes.
    pointed_at: Option<MapCell>,
    /// The fire and the fireflies keep frames coming.
    is_lively: bool,
}

impl Play {
    pub fn new(seek: SeekMatch) -> Self {
        Self {
            board: SeekBoard::new(seek.game.view().clone()),
            seek,
            friend: Friend::new(Tactics::Cover),
            effects: Effects::default(),
            beats: VecDeque::new(),
            walk: VecDeque::new(),
            wait: 0.0,
            overlay: None,
            menu: Menu::default(),
            stage: Stage::whole(Rect::from_min_size(egui::Pos2::ZERO, CANVAS)),
            pointed_at: None,
            is_lively: false,
        }
    }

    /// The turn of a human, once all before it has been shown.
    fn awaited(&self) -> Option<CamperTurn> {
        let is_human = |turn: &CamperTurn| self.seek.players[turn.camper] == PlayedBy::Human;
        self.board.view().turn().filter(is_human).filter(|_| self.beats.is_empty() && self.walk.is_empty())
    }

    fn walks(&self) -> Option<Paths> {
        let turn = self.awaited()?;
        let view = self.board.view();
        Some(view.walks(turn.camper, view.campers[turn.camper].cell, turn.steps_left))
    }

    /// Its first result is shown at once.
    fn command(&mut self, command: SeekCommand, session: &mut Session) {
        match self.seek.game.step(command) {
            Ok(beats) => {
                self.beats.extend(beats);
                self.show_next(session);
            }
            Err(refusal) => {
                session.notices.flash(ui::sentence(&refusal.to_string()));
                session.audio.cue(Cue::MenuBack);
            }
        }
    }

    fn show_next(&mut self, session: &mut Session) {
        let Some(beat) = self.beats.pop_front() else { return };
        if beat.view.bear().is_some() && self.board.view().sighting.is_none_or(|last| last.is_stale) {
            // Nobody wants to walk on into a Bear that has just come to light.
            self.walk.clear();
        }
        self.effects.add(self.board.view(), &beat, &mut session.audio);
        self.wait = match (beat.event, beat.view.phase) {
            (SeekEvent::Attacked { .. } | SeekEvent::Mauled { .. }, _) => BLOW_SECONDS,
            (SeekEvent::PhaseChanged, SeekPhase::Bear) => BEAR_TURN_SECONDS,
            (SeekEvent::BearMoved, _) => BEAR_STEP_SECONDS,
            _ => STEP_SECONDS,
        };
        if beat.event == SeekEvent::PhaseChanged {
            log::info!("event=seek round={} phase={:?}", beat.view.round, beat.view.phase);
        }
        self.board.show(beat.view);
    }

    fn advance(&mut self, mut seconds: f32, session: &mut Session) {
        self.board.advance(seconds, session.settings.reduced_motion);
        self.effects.advance(seconds);
        while seconds >= self.wait {
            seconds -= std::mem::take(&mut self.wait);
            if !self.beats.is_empty() {
                self.show_next(session);
            } else if let Some(step) = self.walk.pop_front() {
                self.command(step, session);
            } else if self.board.view().turn().is_some() && self.awaited().is_none() {
                let command = self.friend.decide(self.board.view());
                self.command(command, session);
            } else {
                return;
            }
        }
        self.wait -= seconds;
    }

    fn execute(&mut self, order: Order, session: &mut Session) {
        let view = self.board.view();
        let camper =
            self.awaited().filter(|_| self.overlay.is_none()).map(|turn| (turn, view.campers[turn.camper]));
        match (order, camper) {
            (Order::Menu, _) => self.open_menu(),
            (Order::Help, _) => self.overlay = Some(Overlay::Help),
            (_, None) => {}
            (Order::Step(way), Some((turn, _))) if turn.steps_left == 0 => {
                self.command(SeekCommand::Face(way), session)
            }
            (Order::Step(way), _) => self.command(SeekCommand::Step(way), session),
            (Order::Turn(eighths), Some((_, camper))) => {
                self.command(SeekCommand::Face(camper.facing.turned(eighths)), session)
            }
            (Order::Attack, Some((turn, camper))) => {
                if let Some(bear) = view.sighting.filter(|bear| !bear.is_stale && !turn.has_attacked) {
                    self.command(SeekCommand::Face(Facing::toward(camper.cell, bear.cell)), session);
                }
                self.command(SeekCommand::Attack, session);
            }
            (Order::EndTurn, _) => self.command(SeekCommand::EndTurn, session),
        }
    }

    fn open_menu(&mut self) {
        self.overlay = Some(Overlay::Menu);
        self.menu = Menu::default();
    }

    fn follow_pointer(&mut self, ui: &Ui, session: &mut Session) {
        let response = ui.interact(self.stage.window, ui.scope_id().with("table"), Sense::CLICK);
        let is_finger = touch::is_in_use(ui);
        if is_finger && !response.clicked() {
            self.pointed_at = self.pointed_at.filter(|_| self.awaited().is_some());
            return;
        }
        let pointer = if is_finger { response.interact_pointer_pos() } else { response.hover_pos() };
        let cell = pointer.and_then(|at| self.board.cell_under(self.stage, at));
        // A step cannot be taken back, and a finger is wider than a cell.
        let is_sure = !is_finger || cell == self.pointed_at;
        self.pointed_at = cell;
        let (Some(cell), Some(walks)) = (self.pointed_at, self.walks()) else { return };
        let start = walks.reached()[0];
        if response.clicked() && self.board.view().bear().is_some_and(|bear| bear.cell == cell) {
            self.execute(Order::Attack, session);
        } else if response.clicked() && walks.steps_to(cell).is_some() {
            if is_sure {
                self.walk = steps_along(start, &walks.to(cell)).collect();
            }
        } else if (response.clicked() || response.secondary_clicked()) && cell != start {
            self.command(SeekCommand::Face(Facing::toward(start, cell)), session);
        }
    }

    /// Returns the order that was clicked or tapped.
    fn show_orders(&self, ui: &Ui, layout: &PlayLayout, session: &Session, input: &Input) -> Option<Order> {
        let Some(places) = &layout.touch else {
            return hud::show_orders(ui, session, input, self.board.view(), self.awaited());
        };
        let steps = self.walks().zip(self.pointed_at).and_then(|(walks, cell)| walks.steps_to(cell));
        touch_hud::show(ui, places, &self.board, self.awaited(), steps.is_some_and(|steps| steps > 0))
    }

    fn outcome(&self) -> Option<SeekOutcome> {
        if let SeekPhase::Over(outcome) = self.board.view().phase { Some(outcome) } else { None }
    }
}

impl Screen for Play {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        let layout = PlayLayout::new(ui);
        self.stage = layout.stage;
        self.is_lively = input.has_focus && !session.settings.reduced_motion;
        session.audio.set_ducked(self.overlay.is_some());
        match self.overlay {
            Some(Overlay::Help) => self.overlay = self.overlay.filter(|_| !help::show(ui, session, input)),
            Some(Overlay::Menu) => {
                // There the menu of a pause is as tall as the window.
                if Canvas::of(ui) != Canvas::Sideways || self.outcome().is_some() {
                    hud::show_party(ui, &layout, self.board.view(), &self.seek.players);
                }
                return self.show_menu(ui, session, input);
            }
            None => {
                self.advance((input.seconds as f32).min(LONGEST_FRAME), session);
                self.follow_pointer(ui, session);
                let clicked = self.show_orders(ui, &layout, session, input);
                for order in orders::read(session, input).into_iter().chain(clicked) {
                    self.execute(order, session);
                }
                hud::show_party(ui, &layout, self.board.view(), &self.seek.players);
                guide::show_legend(ui.painter(), layout.legend);
                if let Some(turn) = self.awaited().filter(|_| layout.touch.is_none()) {
                    guide::show_advice(ui, &self.board, turn);
                }
                overview::show(ui, &self.board, layout.overview);
                self.effects.show_words(ui, &self.board, self.stage, session.settings.reduced_motion);
                if self.outcome().is_some() && self.board.is_settled() {
                    self.open_menu();
                }
            }
        }
        if !input.menu.is_empty() {
            // The overlay may have changed, and a still screen gets no other frame to show it in.
            ui.ctx().request_repaint();
        }
        Next::Stay
    }

    fn diorama(&self, session: &Session) -> Option<Diorama> {
        let mut diorama = self.board.diorama(self.board.camera(self.stage), self.stage.window);
        if let Some(walks) = self.walks() {
            diorama.marks.extend(walk_marks(&walks, self.pointed_at));
        }
        self.effects.add_to(&mut diorama, session.settings.reduced_motion);
        Some(diorama)
    }

    fn claims(&self, key: &str, session: &Session) -> bool {
        orders::claims(key, session)
    }

    fn is_still(&self) -> bool {
        self.overlay.is_some() || (self.awaited().is_some() && self.board.is_settled() && !self.is_lively)
    }

    fn enter(&mut self, session: &mut Session) {
        session.play_seek_song();
    }
}
