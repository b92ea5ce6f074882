//! The lobby: who is here and who is ready, the player's marble, and the host's choices.
//! A change shows at once, and the server's next word on it stands.

mod choices;
mod members;
#[cfg(test)]
mod tests;
mod words;

use egui::Ui;

use super::calls;
use super::connection::GameExit;
use super::hosting::HostDetails;
use crate::net::GameKind;
use crate::net::guest::Guest;
use crate::net::protocol::{ChosenGame, Designs, GameSetup, LIVERIES, Lobby, Protocol, Request, RoomStatus};
use crate::race::rival::Strength;
use crate::race::{Collisions, MAX_RACERS};
use crate::screens::maze::OptionRow;
use crate::session::Session;
use crate::ui::form::{Field, Form, FormEvent, FormStyle, Plate, Step, Widget};
use crate::ui::input::Input;
use crate::ui::page::{self, Control, Page};
use crate::view::Entrant;
use choices::HostsChoices;
use members::{MEMBER_HEIGHT, show_members};

const STYLE: FormStyle = FormStyle { row_height: 33.0, ..FormStyle::WIDE };

/// What the connection knows of a room beside its [`Lobby`].
struct RoomDetails<'a> {
    /// The newest that the server speaks.
    protocol: Protocol,
    chosen: &'a mut ChosenGame,
    /// The names of the members whose game is too old for what is to be played.
    outdated: &'a [String],
    designs: &'a Designs,
    /// `None` unless the server is this player's.
    host_details: Option<&'a HostDetails>,
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Ready,
    Marble,
    Game,
    Levels,
    Maze(OptionRow),
    Map,
    Bots,
    Strength,
    Collisions,
    Calls,
    Start,
}

pub struct LobbyPage {
    form: Form<Line>,
    choices: HostsChoices,
}

fn fields(lobby: &Lobby, details: &RoomDetails) -> Vec<Field<Line>> {
    let own = &lobby.members[lobby.own];
    let is_gathering = matches!(lobby.stage, RoomStatus::WaitingForReady | RoomStatus::WaitingForPlayers(_));
    let rule = |line, label: &str, words: &str| {
        let is_fixed = (line == Line::Levels && !lobby.may_choose_levels)
            || (line == Line::Game && !details.chosen.may_be_changed);
        let widget = if is_gathering && own.is_host && !is_fixed { Widget::Picker } else { Widget::ReadOnly };
        Field::new(line, label, widget(words.to_owned()))
    };
    let game = details.chosen.setup.kind();
    let bots = match lobby.rules.bots.min(game.seats() - 1) {
        0 => rule(Line::Bots, "Bots", "None"),
        most => rule(Line::Bots, "Bots", &format!("Up to {most}")),
    };
    let strength = rule(Line::Strength, "Their strength", lobby.rules.strength.name());
    let mut fields =
        vec![Field::button(Line::Ready, if own.is_ready { "Ready: press to wait" } else { "I am ready" })];
    fields.push(rule(Line::Game, "Game", game.title()));
    match details.chosen.setup {
        GameSetup::Race => {
            let levels = if lobby.level_count > 1 {
                let number = u32::from(lobby.level_index) + 1;
                rule(Line::Levels, "Levels", &format!("{number} of {}: {}", lobby.level_count, lobby.level))
            } else {
                rule(Line::Levels, "Level", &lobby.level)
            };
            let collisions = if lobby.rules.collisions == Collisions::On { "On" } else { "Off" };
            let marble = Field::picker(Line::Marble, "Your marble", "");
            fields.extend([marble, levels, bots, strength, rule(Line::Collisions, "Collisions", collisions)]);
        }
        GameSetup::Maze(options) => {
            fields.extend(OptionRow::ALL.map(|row| rule(Line::Maze(row), row.label(), &row.value(options))));
            fields.extend([bots, strength]);
        }
        GameSetup::Seek => fields.extend([rule(Line::Map, "Map", &lobby.level), bots]),
    }
    // The rows that come and go with the other members are last, so that the cursor stays on its own.
    if lobby.stage == RoomStatus::WaitingForReady && own.is_host && lobby.members.len() > 1 {
        fields.push(Field::button(Line::Start, "Start without waiting"));
    }
    if details.protocol >= Protocol::AllGames && lobby.members.len() > 1 {
        fields.push(Field::button(Line::Calls, calls::TITLE));
    }
    fields
}

impl Default for LobbyPage {
    fn default() -> Self {
        Self { form: Form::alone(), choices: HostsChoices::default() }
    }
}

impl LobbyPage {
    pub fn frame(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        input: &Input,
        guest: &mut Guest,
        protocol: Protocol,
        host_details: Option<&HostDetails>,
    ) -> Option<GameExit> {
        let Guest { lobby: Some(lobby), chosen, outdated, designs, requests, .. } = guest else {
            return None;
        };
        let mut details = RoomDetails { protocol, chosen, outdated, designs, host_details };
        let mut exit = None;
        let mut apply =
            |page: &mut Self, session: &mut Session, lobby: &mut Lobby, details: &mut RoomDetails, event| {
                match event {
                    Some(FormEvent::Closed) => exit = Some(GameExit::Leave),
                    Some(FormEvent::Pressed(Line::Calls)) => exit = Some(GameExit::Calls),
                    Some(event) => match page.request_for(event, session, lobby, details) {
                        Ok(request) => requests.extend(request),
                        Err(error) => session.notices.tell(format!("{error:#}")),
                    },
                    None => {}
                }
            };
        for &key in &input.menu {
            let event = self.form.press(&mut session.audio, &fields(lobby, &details), key);
            apply(self, session, lobby, &mut details, event);
        }
        let event = self.show(ui, session, input, lobby, &details);
        apply(self, session, lobby, &mut details, event);
        exit
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        input: &Input,
        lobby: &Lobby,
        details: &RoomDetails,
    ) -> Option<FormEvent<Line>> {
        let fields = fields(lobby, details);
        let hosts_height = details.host_details.map_or(0.0, HostDetails::height);
        let list_height = lobby.members.len().min(MAX_RACERS) as f32 * MEMBER_HEIGHT + hosts_height;
        let page = Page::show(ui, &mut session.audio, "Lobby", list_height);
        show_members(ui, page.list, lobby, details);
        let has_calls = fields.iter().any(|field| field.id == Line::Calls) && !input.is_pad_in_use;
        let calls_hint = has_calls.then_some((Control::Other { key: "T", button: "" }, "Say"));
        page::hints(ui, page.foot, input, &self.form.hints(&fields, input, calls_hint.as_slice(), "Leave"));
        let plate = Plate {
            name: &words::status(lobby, details),
            about: &words::about(lobby, details),
            help: &words::help(details),
        };
        let rect = plate.show(ui, page.details, STYLE.on(ui).height_of(fields.len()));
        let shown = self.form.show(ui, &mut session.audio, &fields, STYLE, rect);
        if let Some(row) = shown.rows.iter().find(|row| fields[row.index].id == Line::Marble) {
            let marble = Entrant::of_member(&lobby.members[lobby.own].entrant, details.designs);
            marble.show_badge(&row.clipped(ui.painter()), STYLE.on(ui).value_rect(row).center(), 12.0);
        }
        shown.event.or(page.is_back_clicked.then_some(FormEvent::Closed))
    }

    fn request_for(
        &mut self,
        event: FormEvent<Line>,
        session: &Session,
        lobby: &mut Lobby,
        details: &mut RoomDetails,
    ) -> anyhow::Result<Option<Request>> {
        let mut game = details.chosen.setup.kind();
        let request = match event {
            FormEvent::Pressed(Line::Ready) => {
                let own = &mut lobby.members[lobby.own];
                own.is_ready = !own.is_ready;
                Request::Ready(own.is_ready)
            }
            FormEvent::Pressed(Line::Start) => Request::Start,
            FormEvent::Stepped(Line::Marble, step) => Request::Livery(change_livery(lobby, step)),
            FormEvent::Stepped(Line::Game, step) => {
                step.cycle(&mut game, &GameKind::ALL);
                Request::Game(game)
            }
            FormEvent::Stepped(Line::Levels, step) => {
                self.choices.step_levels(session, step, details.protocol)?
            }
            FormEvent::Stepped(Line::Map, step) => self.choices.step_map(session, step)?,
            FormEvent::Stepped(Line::Maze(row), step)
                if let GameSetup::Maze(options) = &mut details.chosen.setup =>
            {
                row.change(options, step);
                Request::MazeOptions(*options)
            }
            FormEvent::Stepped(Line::Bots, step) => {
                lobby.rules.bots = lobby.rules.bots.min(game.seats() - 1);
                step.cycle(&mut lobby.rules.bots, &Vec::from_iter(0..game.seats()));
                Request::Rules(lobby.rules)
            }
            FormEvent::Stepped(Line::Strength, step) => {
                step.cycle(&mut lobby.rules.strength, &Strength::ALL);
                Request::Rules(lobby.rules)
            }
            FormEvent::Stepped(Line::Collisions, step) => {
                step.cycle(&mut lobby.rules.collisions, &[Collisions::On, Collisions::Off]);
                Request::Rules(lobby.rules)
            }
            _ => return Ok(None),
        };
        Ok(Some(request))
    }
}

/// Passes over those that others have. Returns the player's new one.
fn change_livery(lobby: &mut Lobby, step: Step) -> usize {
    let is_taken = |livery| lobby.members.iter().any(|member| member.entrant.livery == livery);
    let mut livery = lobby.members[lobby.own].entrant.livery;
    let free = Vec::from_iter((0..LIVERIES).filter(|&each| each == livery || !is_taken(each)));
    step.cycle(&mut livery, &free);
    lobby.members[lobby.own].entrant.livery = livery;
    livery
}
