//! What the lobby says above and below its form.

use super::RoomDetails;
use crate::net::GameKind;
use crate::net::protocol::{Lobby, MAIN_ROOM, RoomStatus};

pub fn status(lobby: &Lobby, details: &RoomDetails) -> String {
    let here = lobby.members.len();
    match lobby.stage {
        RoomStatus::WaitingForReady if let Some(seconds) = details.chosen.seconds_to_start => {
            format!("Starting in {seconds} s")
        }
        RoomStatus::WaitingForReady => {
            let players =
                || lobby.members.iter().filter(|member| !details.outdated.contains(&member.entrant.name));
            format!("{} of {} ready", players().filter(|member| member.is_ready).count(), players().count())
        }
        RoomStatus::WaitingForPlayers(wanted) => format!("{here} of {wanted} players"),
        RoomStatus::Starting => "Starting…".to_owned(),
        RoomStatus::Playing => format!("A {} is on", noun(details)),
        RoomStatus::Closing => format!("No more {}s", noun(details)),
    }
}

pub fn about(lobby: &Lobby, details: &RoomDetails) -> String {
    let room = if lobby.room == MAIN_ROOM { String::new() } else { format!("Room {} · ", lobby.room) };
    let noun = noun(details);
    room + &match lobby.stage {
        RoomStatus::WaitingForReady if details.chosen.seconds_to_start.is_some() => {
            "Waiting for more players".to_owned()
        }
        RoomStatus::WaitingForReady if details.chosen.is_quick_match => "Be ready to play again".to_owned(),
        RoomStatus::WaitingForReady => format!("The {noun} starts when everybody is ready"),
        RoomStatus::WaitingForPlayers(_) => format!("The {noun} starts when the last has joined"),
        RoomStatus::Starting | RoomStatus::Playing => "Wait here for a moment".to_owned(),
        RoomStatus::Closing => "The server has run all that it was to".to_owned(),
    }
}

pub fn help(details: &RoomDetails) -> String {
    let game = details.chosen.setup.kind();
    let what = if game == GameKind::Race { "this level" } else { game.title() };
    match details.outdated {
        [] if let Some(host_details) = details.host_details => host_details.help(),
        [] if details.chosen.is_quick_match => {
            "Others who look for this game join you here. Bots take the seats that are left.".to_owned()
        }
        [] => "The host chooses. Bots take the seats that are left.".to_owned(),
        [name] => format!("{name} has a game that is too old for {what}, and sits it out."),
        names => format!("{} players have games that are too old for {what}, and sit it out.", names.len()),
    }
}

fn noun(details: &RoomDetails) -> &'static str {
    if details.chosen.setup.kind() == GameKind::Race { "race" } else { "game" }
}
