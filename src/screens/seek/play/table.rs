//! The glade with its HUD: turns the player's orders into commands, and shows what comes of them one beat at a time.
//! A game on this computer and one online both play on it, and it has only the party's view.

use std::collections::VecDeque;

use egui::{Rect, Sense, Ui};

use super::hud::{self, CamperLabel};
use super::layout::PlayLayout;
use super::orders::{self, Order};
use super::{guide, overview, touch_hud};
use crate::audio::Cue;
use crate::party::seek::game::{SeekEvent, ViewUpdate};
use crate::party::seek::grid::{Facing, MapCell};
use crate::party::seek::paths::Paths;
use crate::party::seek::view::{CamperTurn, CampersView, SeekCommand, steps_along};
use crate::render::diorama::Diorama;
use crate::screens::tabletop::Overlay;
use crate::session::Session;
use crate::ui::handheld::Stage;
use crate::ui::input::Input;
use crate::ui::theme::CANVAS;
use crate::ui::{self, touch};
use crate::view::seek::board::SeekBoard;
use crate::view::seek::effects::Effects;
use crate::view::seek::figures::walk_marks;
use crate::view::turn_clock::TurnClock;

/// A slow frame skips no more of the show than this.
const LONGEST_FRAME: f32 = 0.3;
/// Orders that are given before the last has been shown wait for that, up to this many.
const MOST_HELD_ORDERS: usize = 2;

/// Where the rules are.
pub trait SeekRules {
    /// Whether the commands for this camper are given here.
    fn is_own(&self, camper: usize) -> bool;

    /// The view allows the command. Returns what came of it, or nothing if that is to come later.
    fn play(&mut self, command: SeekCommand) -> Vec<ViewUpdate>;

    /// The command of a computer friend who is played here.
    fn friends_command(&mut self, _view: &CampersView) -> Option<SeekCommand> {
        None
    }

    /// What came of the last command is not yet known.
    fn is_unanswered(&self) -> bool {
        false
    }
}

pub struct SeekTable<Rules> {
    pub labels: Vec<CamperLabel>,
    pub board: SeekBoard,
    /// What has happened and is yet to be shown.
    pub beats: VecDeque<ViewUpdate>,
    pub stage: Stage,
    effects: Effects,
    /// The rest of a walk that was clicked, or of an attack.
    walk: VecDeque<SeekCommand>,
    held_orders: VecDeque<Order>,
    wait: f32,
    /// By the mouse, or by the first of the two taps that a walk takes.
    pointed_at: Option<MapCell>,
    pub rules: Rules,
}

impl<Rules: SeekRules> SeekTable<Rules> {
    pub fn new(view: CampersView, labels: Vec<CamperLabel>, rules: Rules) -> Self {
        Self {
            labels,
            board: SeekBoard::new(view),
            beats: VecDeque::new(),
            stage: Stage::whole(Rect::from_min_size(egui::Pos2::ZERO, CANVAS)),
            effects: Effects::default(),
            walk: VecDeque::new(),
            held_orders: VecDeque::new(),
            wait: 0.0,
            pointed_at: None,
            rules,
        }
    }

    /// The turn of a person here, once all before it has been shown.
    pub fn awaited(&self) -> Option<CamperTurn> {
        self.own_turn().filter(|_| self.beats.is_empty() && self.walk.is_empty())
    }

    pub fn advance(&mut self, seconds: f64, session: &mut Session) {
        let mut seconds = (seconds as f32).min(LONGEST_FRAME);
        self.board.advance(seconds, session.settings.reduced_motion);
        self.effects.advance(seconds);
        if self.own_turn().is_none() {
            self.walk.clear();
            self.held_orders.clear();
        }
        while seconds >= self.wait {
            seconds -= std::mem::take(&mut self.wait);
            if !self.beats.is_empty() {
                self.show_next(session);
            } else if self.rules.is_unanswered() {
                return;
            } else if let Some(step) = self.walk.pop_front() {
                self.command(step, session);
            } else if let Some(order) = self.held_orders.pop_front() {
                self.execute(order, session);
            } else if let Some(command) = self.rules.friends_command(self.board.view()) {
                self.command(command, session);
            } else {
                return;
            }
        }
        self.wait -= seconds;
    }

    /// Takes the player's input and draws the HUD. Returns the page that was asked for.
    pub fn play(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        input: &Input,
        clock: Option<TurnClock>,
    ) -> Option<Overlay> {
        let layout = PlayLayout::new(ui);
        self.follow_pointer(ui, session);
        let clicked = self.show_orders(ui, &layout, session, input);
        let mut asked_for = None;
        for order in orders::read(session, input).into_iter().chain(clicked) {
            match order {
                Order::Menu => asked_for = Some(Overlay::Menu),
                Order::Help => asked_for = Some(Overlay::Help),
                _ if asked_for.is_none() => self.execute(order, session),
                _ => {}
            }
        }
        hud::show_party(ui, &layout, self.board.view(), &self.labels, clock);
        guide::show_legend(ui.painter(), layout.legend);
        if let Some(turn) = self.awaited().filter(|_| layout.touch.is_none()) {
            guide::show_advice(ui, &self.board, turn);
        }
        overview::show(ui, &self.board, layout.overview);
        self.effects.show_words(ui, &self.board, self.stage, session.settings.reduced_motion);
        asked_for
    }

    pub fn diorama(&self, session: &Session) -> Diorama {
        let mut diorama = self.board.diorama(self.board.camera(self.stage), self.stage.window);
        if let Some(walks) = self.walks() {
            diorama.marks.extend(walk_marks(&walks, self.pointed_at));
        }
        self.effects.add_to(&mut diorama, session.settings.reduced_motion);
        diorama
    }

    fn own_turn(&self) -> Option<CamperTurn> {
        self.board.view().turn().filter(|turn| self.rules.is_own(turn.camper))
    }

    fn walks(&self) -> Option<Paths> {
        let turn = self.awaited()?;
        let view = self.board.view();
        Some(view.walks(turn.camper, view.campers[turn.camper].cell, turn.steps_left))
    }

    /// Its first result is shown at once.
    fn command(&mut self, command: SeekCommand, session: &mut Session) {
        if let Err(refusal) = self.board.view().allows(command) {
            session.notices.flash(ui::sentence(&refusal.to_string()));
            return session.audio.cue(Cue::MenuBack);
        }
        self.beats.extend(self.rules.play(command));
        self.show_next(session);
    }

    fn show_next(&mut self, session: &mut Session) {
        let Some(beat) = self.beats.pop_front() else { return };
        if beat.view.bear().is_some() && self.board.view().sighting.is_none_or(|last| last.is_stale) {
            // Nobody wants to walk on into a Bear that has just come to light.
            self.walk.clear();
            self.held_orders.clear();
        }
        self.effects.add(self.board.view(), &beat, &mut session.audio);
        self.wait = beat.seconds();
        if beat.event == SeekEvent::PhaseChanged {
            log::info!("event=seek round={} phase={:?}", beat.view.round, beat.view.phase);
            self.walk.clear();
            self.held_orders.clear();
        }
        self.board.show(beat.view);
    }

    fn execute(&mut self, order: Order, session: &mut Session) {
        let Some(turn) = self.own_turn().filter(|_| self.walk.is_empty()) else { return };
        if self.rules.is_unanswered() || !self.beats.is_empty() {
            return self.held_orders.extend((self.held_orders.len() < MOST_HELD_ORDERS).then_some(order));
        }
        let view = self.board.view();
        let camper = view.campers[turn.camper];
        let command = match order {
            Order::Step(way) if turn.steps_left == 0 => SeekCommand::Face(way),
            Order::Step(way) => SeekCommand::Step(way),
            Order::Turn(eighths) => SeekCommand::Face(camper.facing.turned(eighths)),
            Order::Attack => return self.attack(turn, session),
            Order::EndTurn => SeekCommand::EndTurn,
            Order::Menu | Order::Help => return,
        };
        self.command(command, session);
    }

    /// The camper turns to the Bear first.
    fn attack(&mut self, turn: CamperTurn, session: &mut Session) {
        let view = self.board.view();
        if let Some(bear) = view.sighting.filter(|bear| !bear.is_stale && !turn.has_attacked) {
            self.command(
                SeekCommand::Face(Facing::toward(view.campers[turn.camper].cell, bear.cell)),
                session,
            );
        }
        if self.rules.is_unanswered() {
            self.walk.push_back(SeekCommand::Attack);
        } else {
            self.command(SeekCommand::Attack, session);
        }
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
        if self.rules.is_unanswered() {
            return;
        }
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
            return hud::show_orders(ui, session, input, self.board.view(), self.awaited(), &self.labels);
        };
        let steps = self.walks().zip(self.pointed_at).and_then(|(walks, cell)| walks.steps_to(cell));
        touch_hud::show(
            ui,
            places,
            &self.board,
            self.awaited(),
            steps.is_some_and(|steps| steps > 0),
            &self.labels,
        )
    }
}
