//! The lines in which a server, and each of its players, tells of starts, results and rooms.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::net::party::PartyResults;
use crate::net::protocol::{ListedRoom, MAIN_ROOM, Results};
use crate::net::{GameKind, ServerReport};
use crate::party::seek::view::SeekOutcome;
use crate::race::Time;

pub fn print(report: &ServerReport, as_json: bool) -> io::Result<()> {
    match report {
        ServerReport::Started { room, .. } if as_json => {
            writeln!(io::stdout(), "{}", in_room(json!({"started": true}), room))
        }
        ServerReport::Started { room, level } => writeln!(io::stdout(), "Room {room} starts {level}"),
        ServerReport::Results(results) => print_race(results, as_json),
        ServerReport::PartyResults(results) => print_party(results, as_json),
    }
}

pub fn print_room(room: &ListedRoom, as_json: bool) -> io::Result<()> {
    let ListedRoom { name, game, members, is_playing, has_password } = room;
    if as_json {
        let line = json!({"room": name, "game": game.word(), "members": members, "playing": is_playing, "password": has_password});
        return writeln!(io::stdout(), "{line}");
    }
    let state = if *is_playing { "playing" } else { "waiting" };
    let lock = if *has_password { ", password" } else { "" };
    writeln!(io::stdout(), "{name:<30} {:<12} {members:>2} {state}{lock}", game.title())
}

fn print_party(results: &PartyResults, as_json: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let unit = if results.game == GameKind::Maze { "treasures" } else { "hearts" };
    let outcome = results.outcome.map(|outcome| match outcome {
        SeekOutcome::DrivenOff => "won",
        SeekOutcome::AllDown => "lost",
        SeekOutcome::Draw => "drawn",
    });
    if as_json {
        let places = results.places.iter();
        let places = places.map(|place| json!({"name": place.name, unit: place.score, "won": place.has_won}));
        let mut line = json!({"results": places.collect::<Value>(), "game": results.game.word()});
        if let Some(outcome) = outcome {
            line["outcome"] = outcome.into();
        }
        return writeln!(out, "{}", in_room(line, &results.room));
    }
    let outcome = outcome.map(|outcome| format!(", {outcome}")).unwrap_or_default();
    writeln!(out, "Room {}, game {}: {}{outcome}", results.room, results.heat, results.game.title())?;
    for place in &results.places {
        writeln!(out, "  {unit} {:>2}  {}", place.score, place.name)?;
    }
    Ok(())
}

fn print_race(results: &Results, as_json: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if as_json {
        let places = results.places.iter();
        let places =
            places.map(|place| json!({"name": place.entrant.name, "time": place.time.map(Time::seconds)}));
        return writeln!(out, "{}", in_room(json!({"results": places.collect::<Value>()}), &results.room));
    }
    writeln!(out, "Room {}, race {}:", results.room, results.heat)?;
    for (number, place) in (1..).zip(&results.places) {
        let otherwise = if place.has_left { "left" } else { "no finish" };
        let time = place.time.map_or(otherwise.to_owned(), |time| time.to_string());
        writeln!(out, "{number:>3}  {time:>9}  {}", place.entrant.name)?;
    }
    Ok(())
}

fn in_room(mut line: Value, room: &str) -> Value {
    if room != MAIN_ROOM {
        line["room"] = room.into();
    }
    line
}
