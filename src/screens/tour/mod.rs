//! The Tour: its cups on the left, the chosen cup's levels at the foot, and the chosen level playing itself behind.
//! This file is the cursor, and what it does.

mod banner;
mod cards;
mod choices;
mod sidebar;
#[cfg(test)]
mod tests;

use egui::{Rect, Ui, pos2, vec2};
use glam::DVec3;

use super::{Next, Route, Screen};
use crate::audio::Cue;
use crate::render::Scene;
use crate::session::Session;
use crate::session::level_preview::LevelPreview;
use crate::store::settings::Action;
use crate::store::standing::{Stop, TourStanding};
use crate::ui::canvas::Canvas;
use crate::ui::form::Step;
use crate::ui::input::{Input, MenuKey};
use crate::ui::page::{self, Control};
use cards::Cards;
use choices::Choice;

const LARGEST: egui::Vec2 = vec2(1080.0, 640.0);
const SIDEBAR_WIDTH: f32 = 214.0;
const FOOT: f32 = 42.0;
/// The camera looks this far from the marble, so that it rolls clear of the plates.
const AIM_OFFSET: DVec3 = DVec3::new(-130.0, 0.0, -10.0);

/// What the keys are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Focus {
    Levels,
    Target,
    Marbles,
    Choice(Choice),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Click {
    Back,
    Cup(usize),
    Level(usize),
    /// As if the cursor were put there and Enter pressed.
    Press(Focus),
}

pub struct Tour {
    standing: TourStanding,
    stop: Stop,
    focus: Focus,
    cards: Cards,
    preview: LevelPreview,
    /// Of the last frame.
    canvas: Canvas,
}

impl Tour {
    /// It opens on the next target.
    pub fn new(session: &mut Session) -> Self {
        let standing = session.tour_standing();
        Self {
            stop: standing.next_target().map(|target| target.stop).unwrap_or_default(),
            standing,
            focus: Focus::Levels,
            cards: Cards::new(&session.wake),
            preview: LevelPreview::default(),
            canvas: Canvas::Full,
        }
    }

    fn press(&mut self, session: &mut Session, input: &Input, key: MenuKey) -> Next {
        // F1 starts the race, as it does on the title screen.
        let is_f1 = input.pressed(Action::Start) && input.keys.iter().any(|key| key == "F1");
        match (self.focus, key) {
            (_, MenuKey::Accept) if is_f1 => self.accept(session, Focus::Choice(Choice::Race)),
            (focus, MenuKey::Accept) => self.accept(session, focus),
            (focus, MenuKey::Back) => {
                session.audio.cue(Cue::MenuBack);
                self.focus = Focus::Levels;
                if matches!(focus, Focus::Choice(_)) { Next::Stay } else { Next::Back }
            }
            _ => {
                let before = (self.stop, self.focus);
                self.step(key);
                if (self.stop, self.focus) != before {
                    session.audio.cue(Cue::MenuMove);
                }
                Next::Stay
            }
        }
    }

    /// Up and down go round the sidebar, and left and right along the whole Tour.
    fn step(&mut self, key: MenuKey) {
        let cups = self.standing.cups.len();
        let cup = self.stop.cup;
        match (self.focus, key) {
            (Focus::Choice(choice), MenuKey::Left) => self.focus = Focus::Choice(choice.previous()),
            (Focus::Choice(choice), MenuKey::Right) => self.focus = Focus::Choice(choice.next()),
            (Focus::Choice(_), MenuKey::Up) => self.focus = Focus::Levels,
            (_, MenuKey::PageUp) => self.go_to_cup((cup + cups - 1) % cups),
            (_, MenuKey::PageDown) => self.go_to_cup((cup + 1) % cups),
            (Focus::Levels, MenuKey::Left) => self.go_along(Step::Previous),
            (Focus::Levels, MenuKey::Right) => self.go_along(Step::Next),
            (Focus::Levels, MenuKey::Up) if cup == 0 => self.focus = Focus::Marbles,
            (Focus::Levels, MenuKey::Up) => self.go_to_cup(cup - 1),
            (Focus::Levels, MenuKey::Down) if cup + 1 == cups => self.focus = Focus::Target,
            (Focus::Levels, MenuKey::Down) => self.go_to_cup(cup + 1),
            (Focus::Target, MenuKey::Up) => self.go_to_cup(cups - 1),
            (Focus::Target, MenuKey::Down) => self.focus = Focus::Marbles,
            (Focus::Marbles, MenuKey::Up) => self.focus = Focus::Target,
            (Focus::Marbles, MenuKey::Down) => self.go_to_cup(0),
            (Focus::Target | Focus::Marbles, MenuKey::Right) => self.focus = Focus::Levels,
            _ => {}
        }
    }

    fn go_to_cup(&mut self, cup: usize) {
        self.stop = Stop { cup, level: self.stop.level.min(self.standing.cups[cup].levels.len() - 1) };
        self.focus = Focus::Levels;
    }

    fn go_along(&mut self, step: Step) {
        step.cycle(&mut self.stop, &Vec::from_iter(Stop::all()));
    }

    fn accept(&mut self, session: &mut Session, focus: Focus) -> Next {
        session.audio.cue(Cue::MenuSelect);
        self.focus = focus;
        match focus {
            Focus::Levels => self.focus = Focus::Choice(Choice::Race),
            Focus::Target => {
                if let Some(target) = self.standing.next_target() {
                    self.stop = target.stop;
                    self.focus = Focus::Choice(Choice::Race);
                }
            }
            Focus::Marbles => return Next::Open(Route::Marbles),
            Focus::Choice(choice) => return Next::open(choice.route(self.stop), session),
        }
        Next::Stay
    }

    fn click(&mut self, session: &mut Session, click: Click) -> Next {
        match click {
            Click::Back => return Next::Back,
            Click::Press(focus) => return self.accept(session, focus),
            Click::Level(level) if level == self.stop.level => {
                return self.accept(session, Focus::Choice(Choice::Race));
            }
            Click::Level(level) => self.stop.level = level,
            Click::Cup(cup) => self.go_to_cup(cup),
        }
        self.focus = Focus::Levels;
        session.audio.cue(Cue::MenuMove);
        Next::Stay
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Option<Click> {
        self.canvas = Canvas::of(ui);
        let room = page::room(ui);
        if self.canvas == Canvas::Upright {
            return self.show_upright(ui, session, room);
        }
        let whole = Rect::from_center_size(room.center(), room.size().min(LARGEST));
        let foot = if self.canvas.is_phone() { 0.0 } else { FOOT };
        let (left, right) =
            whole.with_max_y(whole.bottom() - foot).split_left_right_at_x(whole.left() + SIDEBAR_WIDTH);
        let right = right.with_min_x(right.left() + 10.0);
        self.show_banner(ui, right);
        let in_sidebar = self.show_sidebar(ui, session, left);
        let in_cards = self.show_cards(ui, right);
        page::hints(ui, pos2(whole.center().x, whole.bottom() - 17.0), input, &self.hints());
        in_sidebar.or(in_cards)
    }

    /// The sidebar is cut in two, for the top and the foot.
    fn show_upright(&mut self, ui: &Ui, session: &mut Session, room: Rect) -> Option<Click> {
        let (header, rest) = page::one_above_the_other(room, sidebar::HEADER_HEIGHT);
        let (middle, foot) =
            page::one_above_the_other(rest, rest.height() - sidebar::FOOT_HEIGHT - page::GAP);
        self.show_banner(ui, middle);
        let in_header = self.show_header(ui, session, header);
        let in_cards = self.show_cards(ui, middle);
        let in_foot = self.show_foot(ui, session, foot);
        in_header.or(in_cards).or(in_foot)
    }

    fn hints(&self) -> Vec<(Control<'static>, &'static str)> {
        let mut hints = match self.focus {
            Focus::Levels => {
                vec![(Control::UpDown, "Cup"), (Control::LeftRight, "Level"), (Control::Accept, "Select")]
            }
            Focus::Target => vec![(Control::UpDown, "Move"), (Control::Accept, "Go to it")],
            Focus::Marbles => vec![(Control::UpDown, "Move"), (Control::Accept, "Choose your marble")],
            Focus::Choice(choice) => vec![(Control::LeftRight, "Move"), (Control::Accept, choice.help())],
        };
        hints.push((Control::Back, "Back"));
        hints
    }
}

impl Screen for Tour {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        let next = Next::first(&input.menu, |key| self.press(session, input, key));
        self.preview.advance(self.stop.built_in_index(), input.seconds, &session.wake);
        match self.show(ui, session, input) {
            Some(click) => self.click(session, click),
            None => next,
        }
    }

    fn scenes(&self, session: &Session) -> Vec<Scene> {
        let Some(mut scene) = self.preview.scene(session.overlays) else { return Vec::new() };
        if let Some(marble) = scene.balls.first() {
            scene.camera.target = marble.center
                + if self.canvas == Canvas::Upright { AIM_OFFSET.with_x(0.0) } else { AIM_OFFSET };
        }
        vec![scene]
    }

    fn is_backdrop(&self) -> bool {
        true
    }

    fn enter(&mut self, session: &mut Session) {
        session.play_title_song();
        self.standing = session.tour_standing();
        if matches!(self.focus, Focus::Choice(_)) {
            self.focus = Focus::Levels;
        }
    }

    fn takes_codes(&self) -> bool {
        true
    }
}
