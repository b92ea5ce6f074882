//! The lines in which a server, and each of its players, tells of starts and results.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::net::ServerReport;
use crate::net::protocol::{MAIN_ROOM, Results};
use crate::race::Time;

pub fn print(report: &ServerReport, as_json: bool) -> io::Result<()> {
    match report {
        ServerReport::Started { room, .. } if as_json => {
            writeln!(io::stdout(), "{}", in_room(json!({"started": true}), room))
        }
        ServerReport::Started { room, level } => writeln!(io::stdout(), "Room {room} starts {level}"),
        ServerReport::Results(results) => print_race(results, as_json),
    }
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
