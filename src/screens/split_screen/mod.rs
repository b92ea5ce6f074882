//! The page on which the players of a split screen join and pick their marbles. The race itself is in `rivals`.

mod card;
#[cfg(test)]
mod tests;

use egui::{Rect, Ui, UiBuilder, pos2, vec2};

use super::{Next, Route, Screen};
use crate::audio::Cue;
use crate::render::split_screen::MOST_VIEWS;
use crate::session::Session;
use crate::session::local_players::LocalPlayers;
use crate::store::designs::Design;
use crate::ui::canvas::Canvas;
use crate::ui::controller::{self, Controller, ControllerInput, KeyGroup};
use crate::ui::form::Step;
use crate::ui::input::{Input, MenuKey};
use crate::ui::page::{self, Control};
use crate::ui::theme::MUTED;
use crate::ui::{self, keys, touch};

const FEWEST_PLAYERS: usize = 2;
const BUTTON_HEIGHT: f32 = 40.0;
/// Of the line that says what can still join.
const OFFER_HEIGHT: f32 = 38.0;

pub struct JoinPage {
    /// The Tour's, which earn designs.
    medals: usize,
}

impl JoinPage {
    pub fn new(session: &mut Session) -> Self {
        session.local_players = LocalPlayers::default();
        Self { medals: session.tour_standing().medal_count() }
    }

    fn has_designs(&self) -> bool {
        Design::ALL[1].medals_needed() <= self.medals
    }

    /// Returns whether its presses are used up, as when it has joined or left.
    fn obey(&self, session: &mut Session, input: &ControllerInput) -> bool {
        let players = &mut session.local_players;
        let goes_back = input.moves.contains(&MenuKey::Back);
        let Some(seat) = players.seat_of(input.controller) else {
            if !input.was_pressed {
                return false;
            }
            // To close the page would cost the others their seats.
            if goes_back {
                return !players.all().is_empty();
            }
            if players.join(input.controller) {
                session.audio.cue(Cue::MenuSelect);
            } else {
                session.notices.flash("All four seats are taken");
            }
            return true;
        };
        if goes_back || input.driving.gives_up {
            players.leave(seat);
            session.audio.cue(Cue::MenuBack);
            return true;
        }
        for key in &input.moves {
            match key {
                MenuKey::Left => players.step_livery(seat, Step::Previous),
                MenuKey::Right => players.step_livery(seat, Step::Next),
                MenuKey::Up if self.has_designs() => players.step_design(seat, Step::Previous, self.medals),
                MenuKey::Down if self.has_designs() => players.step_design(seat, Step::Next, self.medals),
                _ => continue,
            }
            session.audio.cue(Cue::MenuMove);
        }
        false
    }

    /// Lets each controller at its own seat. Returns the moves that are left for the page.
    fn obey_all(&self, session: &mut Session, input: &Input) -> Vec<MenuKey> {
        while let Some(seat) = session.local_players.without_pad(input) {
            session.local_players.leave(seat);
        }
        let mut left =
            controller::without_menu_bindings(input, &session.settings.race_keys, is_in_a_group).menu;
        for each in &input.controllers {
            if self.obey(session, each) {
                left.retain(|key| !each.moves.contains(key));
            }
        }
        left
    }

    fn show_cards(&self, ui: &mut Ui, session: &mut Session, rect: Rect) {
        let columns = if Canvas::of(ui) == Canvas::Upright { 2 } else { MOST_VIEWS };
        for (seat, rect) in page::cells(rect, MOST_VIEWS, columns, page::GAP).enumerate() {
            let ui = &ui.new_child(UiBuilder::new().id_salt(seat).max_rect(rect));
            let players = &mut session.local_players;
            let Some(player) = players.all().get(seat) else {
                card::show_free(ui, seat == players.all().len());
                continue;
            };
            if let Some(step) = card::show_taken(ui, &players.entrant(seat), player.controller) {
                players.step_livery(seat, step);
                session.audio.cue(Cue::MenuMove);
            }
        }
    }

    fn show_hints(&self, ui: &Ui, input: &Input, plate: Rect) {
        let mut hints = vec![(Control::LeftRight, "Marble")];
        hints.extend(self.has_designs().then_some((Control::UpDown, "Design")));
        hints.extend([(Control::Accept, "Continue"), (Control::Back, "Back")]);
        page::hints(ui, pos2(plate.center().x, plate.bottom() + 25.0), input, &hints);
    }
}

/// Names the controllers that can still join.
fn show_offer(ui: &Ui, players: &LocalPlayers, rect: Rect) {
    let painter = ui.painter();
    if players.all().len() == MOST_VIEWS {
        ui::label(painter, rect, "All four seats are taken", 14.0, MUTED);
    } else if touch::is_in_use(ui) || Canvas::of(ui).is_phone() {
        ui::label(painter, rect, "Each player needs a gamepad, or keys of their own", 14.0, MUTED);
    } else {
        let is_free = |&keys: &Controller| players.seat_of(keys).is_none();
        let free = KeyGroup::ALL.map(Controller::Keys).into_iter().filter(is_free);
        let words = |keys| {
            if keys == Controller::Keys(KeyGroup::NumberPad) { "on the number pad, or" } else { " or" }
        };
        let legends = Vec::from_iter(free.map(|keys| (keys.push_legend(), words(keys))));
        let mut hints = Vec::from_iter(legends.iter().map(|(legend, words)| (legend.as_str(), *words)));
        hints.push(("A", "on a gamepad"));
        keys::hints(painter, rect.center(), &hints);
    }
}

fn is_in_a_group(key: &str) -> bool {
    KeyGroup::ALL.iter().any(|group| group.action(key).is_some())
}

fn go_on(session: &mut Session) -> Next {
    if session.local_players.all().len() < FEWEST_PLAYERS {
        session.notices.flash("A split screen takes at least two players");
        return Next::Stay;
    }
    session.audio.cue(Cue::MenuSelect);
    Next::Open(Route::SplitScreenSetup)
}

impl Screen for JoinPage {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        let moves = self.obey_all(session, input);

        let room = page::room(ui);
        let largest = if Canvas::of(ui) == Canvas::Upright { room.size() } else { vec2(760.0, 380.0) };
        let plate = Rect::from_center_size(room.center(), room.size().min(largest));
        let (inside, is_back_clicked) = page::titled_plate(ui, &mut session.audio, plate, "Split screen");
        let (above, foot) =
            inside.shrink2(vec2(0.0, 3.0)).split_top_bottom_at_y(inside.bottom() - 3.0 - BUTTON_HEIGHT);
        let (cards, offer) = above.split_top_bottom_at_y(above.bottom() - OFFER_HEIGHT);
        self.show_cards(ui, session, cards);
        show_offer(ui, &session.local_players, offer);
        let button = Rect::from_center_size(foot.center(), vec2(240.0, BUTTON_HEIGHT));
        let has_enough = session.local_players.all().len() >= FEWEST_PLAYERS;
        let is_clicked = page::button_with_size(ui, button, "Choose a race", 17.0, has_enough);
        self.show_hints(ui, input, plate);

        if moves.contains(&MenuKey::Back) {
            session.audio.cue(Cue::MenuBack);
            Next::Back
        } else if is_back_clicked {
            Next::Back
        } else if is_clicked || moves.contains(&MenuKey::Accept) {
            go_on(session)
        } else {
            Next::Stay
        }
    }

    fn claims(&self, key: &str, _session: &Session) -> bool {
        is_in_a_group(key)
    }

    fn takes_codes(&self) -> bool {
        true
    }
}
