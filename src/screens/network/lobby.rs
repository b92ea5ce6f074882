//! The lobby: who is here and who is ready, the player's marble, and the host's choices.
//! A change shows at once, and the server's next word on it stands.

use egui::{Align2, Rect, Ui, vec2};

use super::hosting::HostDetails;
use crate::net::protocol::{Designs, LIVERIES, Lobby, LobbyMember, MAIN_ROOM, Protocol, Request, RoomStatus};
use crate::net::{NetLevel, Playlist};
use crate::race::rival::Strength;
use crate::race::{Collisions, MAX_RACERS};
use crate::session::Session;
use crate::store::catalog::{Catalog, Entry};
use crate::ui::form::{Field, Form, FormEvent, FormStyle, Plate, Step, Widget};
use crate::ui::input::Input;
use crate::ui::list::INSET;
use crate::ui::page::{self, Page};
use crate::ui::theme::{ACCENT, DANGER, GOOD, MUTED, TEXT};
use crate::ui::{self, fitted_text};
use crate::view::Entrant;

const STYLE: FormStyle = FormStyle::WIDE;
const MEMBER_HEIGHT: f32 = 30.0;

/// What the connection knows of a room beside its [`Lobby`].
pub struct RoomDetails<'a> {
    /// The newest that the server speaks.
    pub protocol: Protocol,
    /// The names of the members whose game is too old for the level.
    pub outdated: &'a [String],
    pub designs: &'a Designs,
    /// `None` unless the server is this player's.
    pub host_details: Option<&'a HostDetails>,
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Ready,
    Marble,
    Levels,
    Bots,
    Strength,
    Collisions,
    Start,
}

pub struct LobbyPage {
    /// For the server.
    pub requests: Vec<Request>,
    form: Form<Line>,
    /// The host's place among the [`choices`] of levels.
    choice: usize,
}

/// Each set and then its levels, and the custom levels last. Any with a fault are left out.
fn choices(catalog: &Catalog) -> Vec<&[Entry]> {
    let sets =
        catalog.all_sets().flat_map(|set| std::iter::once(&set.entries[..]).chain(set.entries.chunks(1)));
    let is_sound =
        |entries: &&[Entry]| !entries.is_empty() && entries.iter().all(|entry| entry.level.is_ok());
    sets.chain(catalog.custom.chunks(1)).filter(is_sound).collect()
}

fn playlist(entries: &[Entry]) -> anyhow::Result<Playlist> {
    let net_levels = entries.iter().map(|entry| NetLevel::new(&entry.name, entry.level.clone()?));
    Playlist::new(net_levels.collect::<Result<_, _>>()?)
}

fn fields(lobby: &Lobby) -> Vec<Field<Line>> {
    let own = &lobby.members[lobby.own];
    let is_gathering = matches!(lobby.stage, RoomStatus::WaitingForReady | RoomStatus::WaitingForPlayers(_));
    let may_set_rules = is_gathering && own.is_host;
    let rule = |line, label: &str, words: String| {
        let may_change = may_set_rules && (line != Line::Levels || lobby.may_choose_levels);
        Field::new(line, label, if may_change { Widget::Picker(words) } else { Widget::ReadOnly(words) })
    };
    let levels = if lobby.level_count > 1 {
        let number = u32::from(lobby.level_index) + 1;
        rule(Line::Levels, "Levels", format!("{number} of {}: {}", lobby.level_count, lobby.level))
    } else {
        rule(Line::Levels, "Level", lobby.level.clone())
    };
    let bots = match lobby.rules.bots {
        0 => "None".to_owned(),
        most => format!("Up to {most}"),
    };
    let collisions = if lobby.rules.collisions == Collisions::On { "On" } else { "Off" };
    let mut fields = vec![
        Field::button(Line::Ready, if own.is_ready { "Ready: press to wait" } else { "I am ready" }),
        Field::picker(Line::Marble, "Your marble", ""),
        levels,
        rule(Line::Bots, "Bots", bots),
        rule(Line::Strength, "Their strength", lobby.rules.strength.name().to_owned()),
        rule(Line::Collisions, "Collisions", collisions.to_owned()),
    ];
    if lobby.stage == RoomStatus::WaitingForReady && own.is_host && lobby.members.len() > 1 {
        fields.push(Field::button(Line::Start, "Start without waiting"));
    }
    fields
}

impl Default for LobbyPage {
    fn default() -> Self {
        Self { requests: Vec::new(), form: Form::alone(), choice: 0 }
    }
}

impl LobbyPage {
    /// Returns whether the player wants to leave.
    pub fn frame(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        input: &Input,
        lobby: &mut Lobby,
        details: &RoomDetails,
    ) -> bool {
        for &key in &input.menu {
            match self.form.press(&mut session.audio, &fields(lobby), key) {
                Some(FormEvent::Closed) => return true,
                event => self.apply(session, lobby, details, event),
            }
        }

        let fields = fields(lobby);
        let certificate = details.host_details.map_or(0.0, |host_details| host_details.height(ui));
        let list_height = lobby.members.len().min(MAX_RACERS) as f32 * MEMBER_HEIGHT + certificate;
        let page = Page::show(ui, &mut session.audio, "Lobby", list_height);
        show_members(ui, page.list, lobby, details);
        page::hints(ui, page.foot, input, &self.form.hints(&fields, input, &[], "Leave"));
        let plate = Plate { name: &status(lobby, details), about: &about(lobby), help: &help(details) };
        let rect = plate.show(ui, page.details, STYLE.on(ui).height_of(fields.len()));
        let shown = self.form.show(ui, &mut session.audio, &fields, STYLE, rect);
        if let Some(row) = shown.rows.iter().find(|row| fields[row.index].id == Line::Marble) {
            let marble = Entrant::of_member(&lobby.members[lobby.own].entrant, details.designs);
            marble.show_badge(&row.clipped(ui.painter()), STYLE.on(ui).value_rect(row).center(), 12.0);
        }
        self.apply(session, lobby, details, shown.event);
        page.is_back_clicked
    }

    fn apply(
        &mut self,
        session: &mut Session,
        lobby: &mut Lobby,
        details: &RoomDetails,
        event: Option<FormEvent<Line>>,
    ) {
        let request = match event {
            Some(FormEvent::Pressed(Line::Ready)) => {
                let own = &mut lobby.members[lobby.own];
                own.is_ready = !own.is_ready;
                Request::Ready(own.is_ready)
            }
            Some(FormEvent::Pressed(Line::Start)) => Request::Start,
            Some(FormEvent::Stepped(Line::Marble, step)) => Request::Livery(change_livery(lobby, step)),
            Some(FormEvent::Stepped(Line::Levels, step)) => {
                let choices = choices(&session.catalog);
                step.cycle(&mut self.choice, &Vec::from_iter(0..choices.len()));
                match playlist(choices[self.choice])
                    .and_then(|levels| Request::levels(levels, details.protocol))
                {
                    Ok(request) => request,
                    Err(error) => return session.notices.tell(format!("{error:#}")),
                }
            }
            Some(FormEvent::Stepped(Line::Bots, step)) => {
                step.cycle(&mut lobby.rules.bots, &Vec::from_iter(0..MAX_RACERS));
                Request::Rules(lobby.rules)
            }
            Some(FormEvent::Stepped(Line::Strength, step)) => {
                step.cycle(&mut lobby.rules.strength, &Strength::ALL);
                Request::Rules(lobby.rules)
            }
            Some(FormEvent::Stepped(Line::Collisions, step)) => {
                step.cycle(&mut lobby.rules.collisions, &[Collisions::On, Collisions::Off]);
                Request::Rules(lobby.rules)
            }
            _ => return,
        };
        self.requests.push(request);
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

fn status(lobby: &Lobby, details: &RoomDetails) -> String {
    let here = lobby.members.len();
    match lobby.stage {
        RoomStatus::WaitingForReady => {
            let racers =
                || lobby.members.iter().filter(|member| !details.outdated.contains(&member.entrant.name));
            format!("{} of {} ready", racers().filter(|member| member.is_ready).count(), racers().count())
        }
        RoomStatus::WaitingForPlayers(wanted) => format!("{here} of {wanted} players"),
        RoomStatus::Starting => "Starting…".to_owned(),
        RoomStatus::Racing => "A race is on".to_owned(),
        RoomStatus::Closing => "No more races".to_owned(),
    }
}

fn about(lobby: &Lobby) -> String {
    let room = if lobby.room == MAIN_ROOM { String::new() } else { format!("Room {} · ", lobby.room) };
    room + match lobby.stage {
        RoomStatus::WaitingForReady => "The race starts when everybody is ready",
        RoomStatus::WaitingForPlayers(_) => "The race starts when the last has joined",
        RoomStatus::Starting | RoomStatus::Racing => "Wait here for a moment",
        RoomStatus::Closing => "The server has run all that it was to",
    }
}

fn help(details: &RoomDetails) -> String {
    match details.outdated {
        [] => {}
        [name] => return format!("{name} has a game that is too old for this level, and sits it out."),
        names => {
            return format!(
                "{} players have games that are too old for this level, and sit it out.",
                names.len()
            );
        }
    }
    let Some(host_details) = details.host_details else {
        return "The host chooses the levels and the rules. Bots take the seats that are left.".to_owned();
    };
    host_details.help()
}

fn show_members(ui: &Ui, mut rect: Rect, lobby: &Lobby, details: &RoomDetails) {
    let painter = ui.painter();
    if let Some(host_details) = details.host_details {
        let top = rect.bottom() - host_details.height(ui);
        host_details.show(ui, rect.with_min_y(top));
        rect.max.y = top;
    }
    let height = MEMBER_HEIGHT.min(rect.height() / lobby.members.len() as f32);
    for (index, LobbyMember { entrant, is_ready, is_host }) in lobby.members.iter().enumerate() {
        let left = rect.left_top() + vec2(INSET, (index as f32 + 0.5) * height);
        let right = left + vec2(rect.width() - 2.0 * INSET, 0.0);
        Entrant::of_member(entrant, details.designs).show_badge(painter, left + vec2(10.0, 0.0), 10.0);
        let ready = if details.outdated.contains(&entrant.name) {
            ui::text(painter, right, Align2::RIGHT_CENTER, "Old game", 12.0, DANGER)
        } else {
            ui::text(painter, right, Align2::RIGHT_CENTER, if *is_ready { "Ready" } else { "" }, 12.0, GOOD)
        };
        let at = ready.left_center() - vec2(6.0, 0.0);
        let host =
            ui::text(painter, at, Align2::RIGHT_CENTER, if *is_host { "Host" } else { "" }, 12.0, MUTED);
        let at = left + vec2(28.0, 0.0);
        let color = if index == lobby.own { ACCENT } else { TEXT };
        fitted_text(painter, at, Align2::LEFT_CENTER, &entrant.name, 16.0, color, host.left() - at.x - 4.0);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::rc::Rc;

    use super::*;
    use crate::net::protocol::{NetEntrant, Rules};
    use crate::screens::testing::Harness;
    use crate::screens::{Next, Screen};
    use crate::store::testing::level_with;
    use crate::ui::input::MenuKey::{Down, Left};

    /// The lobby of a host, Ann, whose guest is Bob. It has no server.
    struct Alone {
        page: Rc<RefCell<LobbyPage>>,
        protocol: Protocol,
        outdated: Vec<String>,
    }

    impl Screen for Alone {
        fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
            let member = |name: &str| LobbyMember {
                entrant: NetEntrant { name: name.into(), livery: 0 },
                is_ready: name == "Bob",
                is_host: name == "Ann",
            };
            let mut lobby = Lobby {
                room: MAIN_ROOM.into(),
                members: vec![member("Ann"), member("Bob")],
                own: 0,
                level: "Meadow".into(),
                level_index: 0,
                level_count: 1,
                may_choose_levels: true,
                rules: Rules::USUAL,
                stage: RoomStatus::WaitingForReady,
            };
            let details = RoomDetails {
                protocol: self.protocol,
                outdated: &self.outdated,
                designs: &Designs::default(),
                host_details: None,
            };
            self.page.borrow_mut().frame(ui, session, input, &mut lobby, &details);
            Next::Stay
        }
    }

    #[test]
    fn the_lobby_says_whose_game_is_too_old_and_does_not_count_them() {
        let mut game = Harness::new(None);
        game.push(Alone { page: Rc::default(), protocol: Protocol::NEWEST, outdated: vec!["Bob".into()] });
        game.settle();
        for words in ["Old game", "0 of 1 ready", "Bob has a game that is too old"] {
            game.expect(words);
        }
        game.assert_fits("a lobby with an old game in it");
    }

    #[test]
    fn a_level_with_extras_is_not_sent_to_an_old_server_and_the_host_is_told_why() {
        for (protocol, requests) in [(Protocol::PlainLevels, 0), (Protocol::AllGames, 1)] {
            let page = Rc::<RefCell<LobbyPage>>::default();
            let mut game = Harness::new(None);
            game.push(Alone { page: Rc::clone(&page), protocol, outdated: Vec::new() });
            game.session().catalog.custom.push(Entry::unsaved("Garden", level_with("ring 0 0 90")));
            game.moves(&[Down, Down, Left]);
            assert_eq!(page.borrow().requests.len(), requests);
            assert_eq!(game.shows("too old for Garden"), requests == 0, "{:?}", game.words());
        }
    }
}
