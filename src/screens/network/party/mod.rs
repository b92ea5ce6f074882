//! A party game in a room, whichever it is: the turn's clock, the menu, coming back from idle, and the results.

mod pings;
mod results;
#[cfg(test)]
mod tests;

use std::time::Duration;

use egui::{Align2, Ui};

use super::calls;
use super::connection::GameExit;
use crate::audio::Cue;
use crate::net::GameKind;
use crate::net::party::{PartyNews, PartyResults, PartyUpdate, SeatHolder, Seating};
use crate::net::protocol::Request;
use crate::net::signal::{Call, PingedCell, Signal};
use crate::platform::clock::Instant;
use crate::render::diorama::Diorama;
use crate::screens::maze::OnlineMaze;
use crate::screens::seek::OnlineSeek;
use crate::screens::tabletop::{OnlineGame, Overlay};
use crate::session::Session;
use crate::store::settings::Action;
use crate::ui::input::{Input, MenuKey};
use crate::ui::menu::Menu;
use crate::ui::page::Control;
use crate::ui::theme::{ACCENT, MUTED, TEXT};
use crate::ui::{self, keys};
use crate::view::results::KEY_DELAY;
use crate::view::turn_clock::TurnClock;
use pings::{Pings, Pointing};

/// The last seconds of the player's own turn are heard.
const TICKING_SECONDS: u32 = 5;

enum PartyPage {
    Playing,
    Menu(Menu),
    Help,
    Pointing(PingedCell),
    /// With the seconds for which they have been shown.
    Results(f64),
}

#[derive(Clone, Copy)]
enum MenuChoice {
    Resume,
    Help,
    Exit(GameExit),
}

pub struct PartyScreen {
    /// For the server.
    pub requests: Vec<Request>,
    heat: u32,
    game: Box<dyn OnlineGame>,
    seating: Seating,
    /// When the last news came, and what was then left of the turn.
    heard_at: Instant,
    time_left: Duration,
    /// The number of the last turn that the player was alerted to, and the second that last ticked.
    announced: Option<(u32, u32)>,
    page: PartyPage,
    pings: Pings,
    results: Option<PartyResults>,
}

impl PartyScreen {
    /// `None` if the news does not say how the game stands.
    pub fn new(mut news: PartyNews, session: &mut Session) -> Option<Self> {
        let game: Box<dyn OnlineGame> = match std::mem::take(&mut news.updates).pop()? {
            PartyUpdate::Maze(update) => Box::new(OnlineMaze::new(update.game, session)),
            PartyUpdate::Seek(update) => Box::new(OnlineSeek::new(update.view, session)),
        };
        if news.seating.own_seat.is_none() {
            session.notices.tell("You watch this game, and play the next");
        }
        let mut screen = Self {
            requests: Vec::new(),
            heat: news.heat,
            game,
            seating: news.seating.clone(),
            heard_at: Instant::now(),
            time_left: Duration::ZERO,
            announced: None,
            page: PartyPage::Playing,
            pings: Pings::default(),
            results: None,
        };
        screen.hear(news);
        Some(screen)
    }

    /// Whether the news is of this game, and not of the next.
    pub fn is_subject_of(&self, news: &PartyNews) -> bool {
        let Seating { game, seats, .. } = &news.seating;
        news.heat == self.heat && *game == self.seating.game && seats.len() == self.seating.seats.len()
    }

    pub fn hear(&mut self, news: PartyNews) {
        self.game.hear(&news.seating, news.updates);
        self.seating = news.seating;
        self.heard_at = Instant::now();
        self.time_left = Duration::from_millis(news.millis_left.into());
    }

    /// "Here!" points at the caller's own figure.
    pub fn hear_signal(&mut self, from: &str, signal: Signal) {
        let seat = self.seating.seats.iter().position(|seat| seat.name == from);
        match (signal, seat) {
            (Signal::Ping(cell), _) => self.pings.add(from, cell),
            (Signal::Call(Call::Here), Some(seat)) => self.pings.add(from, self.game.cell_of(seat)),
            (Signal::Call(_), _) => {}
        }
    }

    pub fn end(&mut self, results: PartyResults) {
        self.results = Some(results);
    }

    pub fn kind(&self) -> GameKind {
        self.seating.game
    }

    pub fn has_last_results(&self) -> bool {
        self.results.as_ref().is_some_and(|results| results.is_last)
    }

    pub fn start_pointing(&mut self) {
        let seat = self.seating.own_seat.unwrap_or(0);
        self.page = PartyPage::Pointing(self.game.cell_of(seat));
    }

    pub fn claims(&self, key: &str, session: &Session) -> bool {
        !matches!(self.page, PartyPage::Results(_)) && self.game.claims(key, session)
    }

    pub fn diorama(&self, session: &Session) -> Diorama {
        let mut diorama = self.game.diorama(session);
        self.pings.add_to(&mut diorama, &*self.game, session.settings.reduced_motion);
        if let PartyPage::Pointing(cell) = self.page
            && let Some(place) = self.game.place_of(cell)
        {
            pings::add_marker(&mut diorama, place, 0.0);
        }
        diorama
    }

    /// While it `is_covered` by a question, it runs on but takes no input and shows no HUD.
    pub fn frame(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        input: &Input,
        is_covered: bool,
    ) -> Option<GameExit> {
        self.game.advance(ui, session, input.seconds);
        self.pings.advance(input.seconds as f32);
        self.sound_turn(session);
        if self.results.is_some() && self.game.is_up_to_date() && !matches!(self.page, PartyPage::Results(_))
        {
            self.page = PartyPage::Results(0.0);
        }
        let exit = if is_covered { None } else { self.show_page(ui, session, input) };
        let commands = self.game.take_commands();
        if let Some(turn) = self.seating.own_turn().filter(|_| !commands.is_empty()) {
            self.requests.push(Request::Play { turn: turn.number, commands });
        }
        exit
    }

    /// `None` while no person is to move.
    fn clock(&self) -> Option<TurnClock> {
        let turn = self.seating.turn.filter(|turn| !turn.is_computers)?;
        Some(TurnClock::new(turn.seat, self.time_left.saturating_sub(self.heard_at.elapsed()).as_secs_f32()))
    }

    fn sound_turn(&mut self, session: &mut Session) {
        let Some((turn, clock)) = self.seating.own_turn().zip(self.clock()) else { return };
        let seconds_left = clock.whole_seconds();
        match self.announced.filter(|&(number, _)| number == turn.number) {
            None if self.game.is_up_to_date() => session.audio.cue(Cue::Split { ahead: true }),
            None => return,
            Some((_, last)) if last != seconds_left && (1..=TICKING_SECONDS).contains(&seconds_left) => {
                session.audio.cue(Cue::Countdown { seconds_left })
            }
            Some(_) => {}
        }
        self.announced = Some((turn.number, seconds_left));
    }

    fn show_page(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> Option<GameExit> {
        match &mut self.page {
            PartyPage::Playing => self.play(ui, session, input),
            PartyPage::Menu(menu) => match show_menu(ui, session, input, menu)? {
                MenuChoice::Resume => self.page = PartyPage::Playing,
                MenuChoice::Help => self.page = PartyPage::Help,
                MenuChoice::Exit(exit) => {
                    self.page = PartyPage::Playing;
                    return Some(exit);
                }
            },
            PartyPage::Help if self.game.show_help(ui, session, input) => self.page = PartyPage::Playing,
            PartyPage::Help => {}
            PartyPage::Pointing(cell) => match pings::choose_cell(ui, input, &*self.game, *cell) {
                Pointing::At(next) => *cell = next,
                Pointing::Cancelled => self.page = PartyPage::Playing,
                Pointing::Chosen(cell) => {
                    self.requests.push(Request::Signal(Signal::Ping(cell)));
                    self.page = PartyPage::Playing;
                }
            },
            PartyPage::Results(seconds) => {
                *seconds += input.seconds;
                let pressed =
                    results::show(ui, session, input, self.results.as_ref()?, self.seating.own_seat);
                let action = pressed.filter(|_| *seconds > KEY_DELAY)?;
                session.audio.cue(Cue::MenuSelect);
                return Some(match action {
                    Action::Start => GameExit::Lobby,
                    Action::Back => GameExit::Leave,
                    _ => GameExit::Praise,
                });
            }
        }
        None
    }

    fn play(&mut self, ui: &Ui, session: &mut Session, input: &Input) {
        match self.game.play(ui, session, input, self.clock()) {
            Some(Overlay::Menu) => self.page = PartyPage::Menu(Menu::default()),
            Some(Overlay::Help) => self.page = PartyPage::Help,
            None => {}
        }
        let pinged = pings::clicked_cell(ui, &*self.game);
        self.requests.extend(pinged.map(|cell| Request::Signal(Signal::Ping(cell))));
        let is_idle = self.seating.own_holder() == Some(SeatHolder::Idle) && self.seating.turn.is_some();
        if is_idle && (show_idle(ui, input) || !input.keys.is_empty() || !input.menu.is_empty()) {
            self.requests.push(Request::ComeBack);
            session.notices.flash("You play again from your next turn");
        }
    }
}

fn show_menu(ui: &Ui, session: &mut Session, input: &Input, menu: &mut Menu) -> Option<MenuChoice> {
    let choices = [
        (MenuChoice::Resume, "Resume"),
        (MenuChoice::Exit(GameExit::Calls), calls::TITLE),
        (MenuChoice::Help, "How to play"),
        (MenuChoice::Exit(GameExit::Settings), "Settings"),
        (MenuChoice::Exit(GameExit::Leave), "Leave"),
    ];
    let choice = ui::panel(ui, "party menu", Align2::CENTER_CENTER, ui.max_rect().center(), 240.0, |ui| {
        ui::line(ui, "The game goes on meanwhile", 15.0, MUTED);
        menu.show(ui, &mut session.audio, input, &choices)
    });
    choice.or(input.moved(MenuKey::Back).then_some(MenuChoice::Resume))
}

/// Returns whether its button was clicked.
fn show_idle(ui: &Ui, input: &Input) -> bool {
    ui::panel(ui, "idle", Align2::CENTER_CENTER, ui::within(ui.max_rect(), 0.5, 0.62), 250.0, |ui| {
        ui::line(ui, "Your time ran out", 22.0, ACCENT);
        ui::line(ui, "The computer plays for you", 14.0, TEXT);
        keys::plain_buttons(ui, &[(Control::Accept.legend(input), "I am back")]).is_some()
    })
}
