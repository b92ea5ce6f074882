//! The lobby by itself, with no server.

use std::cell::RefCell;
use std::rc::Rc;

use super::*;
use crate::net::protocol::{LobbyMember, MAIN_ROOM, NetEntrant, Rules};
use crate::screens::testing::Harness;
use crate::screens::{Next, Screen};
use crate::store::catalog::Entry;
use crate::store::testing::level_with;
use crate::ui::input::MenuKey::{Down, Left};

/// The lobby of a host, Ann, whose guest is Bob. It has no server.
struct Alone {
    page: LobbyPage,
    requests: Rc<RefCell<Vec<Request>>>,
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
        let lobby = Lobby {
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
        let mut guest = Guest::default();
        guest.lobby = Some(lobby);
        guest.outdated = self.outdated.clone();
        self.page.frame(ui, session, input, &mut guest, self.protocol, None);
        self.requests.borrow_mut().extend(guest.requests);
        Next::Stay
    }
}

#[test]
fn the_lobby_says_whose_game_is_too_old_and_does_not_count_them() {
    let mut game = Harness::new(None);
    game.push(Alone {
        page: LobbyPage::default(),
        requests: Rc::default(),
        protocol: Protocol::NEWEST,
        outdated: vec!["Bob".into()],
    });
    game.settle();
    for words in ["Old game", "0 of 1 ready", "Bob has a game that is too old"] {
        game.expect(words);
    }
    game.assert_fits("a lobby with an old game in it");
}

#[test]
fn a_level_with_extras_is_not_sent_to_an_old_server_and_the_host_is_told_why() {
    for (protocol, requests) in [(Protocol::PlainLevels, 0), (Protocol::AllGames, 1)] {
        let sent = Rc::<RefCell<Vec<Request>>>::default();
        let mut game = Harness::new(None);
        game.push(Alone {
            page: LobbyPage::default(),
            requests: Rc::clone(&sent),
            protocol,
            outdated: Vec::new(),
        });
        game.session().catalog.custom.push(Entry::unsaved("Garden", level_with("ring 0 0 90")));
        game.moves(&[Down, Down, Left]);
        assert_eq!(sent.borrow().len(), requests);
        assert_eq!(game.shows("too old for Garden"), requests == 0, "{:?}", game.words());
    }
}
