//! `join`: enters a server's room, in a window or as a bot,
//! or lists that server's rooms or the games on the local network.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure};
use serde_json::json;

use super::{reports, serve};
use crate::net::discovery::GameSearch;
use crate::net::protocol::{Hello, MAIN_ROOM, Purpose};
use crate::net::{Address, Bot, Client, Disconnect, GameKind, Trust};
use crate::platform::quit;
use crate::store::Folders;
use crate::store::identity::Fingerprint;
use crate::store::pins::Pins;

/// A host answers at once, and again after a second if it has only just begun.
const SEARCH_TIME: Duration = Duration::from_secs(3);
/// Longer than it takes to find that nobody answers.
const LISTING_TIME: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub struct Args {
    /// The server; without a port, 19980
    #[arg(value_name = "ADDRESS:PORT", required_unless_present = "list")]
    address: Option<Address>,
    /// The name to play under
    #[arg(long)]
    name: Option<String>,
    /// The room to join, or to open
    #[arg(long, default_value = MAIN_ROOM)]
    room: String,
    /// Play this game with whoever else is waiting for it, and with computers after a short wait
    #[arg(long, value_name = "GAME", conflicts_with_all = ["room", "list"])]
    quick: Option<GameKind>,
    /// Join nothing, and list the server's open rooms
    #[arg(long, conflicts_with_all = ["room", "quick", "bot", "list"])]
    rooms: bool,
    /// The room's password, or the one to give a new room
    #[arg(long, value_parser = serve::password)]
    password: Option<String>,
    /// Accept only this certificate, as the server prints it, and remember it in place of any other
    #[arg(long, value_name = "FINGERPRINT")]
    trust: Option<Fingerprint>,
    /// Let the strongest computer player play, without a window, until the server ends
    #[arg(long)]
    bot: bool,
    /// Join nothing, and list the games on the local network
    #[arg(long, conflicts_with_all = ["address", "bot"])]
    list: bool,
    /// Print the results of each race or game, or each room or game found, as a JSON object
    #[arg(long)]
    json: bool,
    #[cfg(feature = "client")]
    #[command(flatten)]
    pub window: super::window_flags::WindowFlags,
}

impl Args {
    pub fn opens_game(&self) -> bool {
        !self.bot && !self.list && !self.rooms
    }
}

pub fn run(args: Args, folders: Folders) -> anyhow::Result<ExitCode> {
    let Some(address) = args.address else { return list(args.json) };
    let pins = Pins::new(&folders);
    let trust = args.trust.map_or(Trust::Pinned(pins.clone()), |accepted| Trust::Accepted(pins, accepted));
    let name = args.name.unwrap_or(if args.bot { "Bot" } else { "" }.to_owned());
    let purpose =
        if args.rooms { Purpose::List } else { args.quick.map_or(Purpose::Join, Purpose::QuickMatch) };
    let password = args.password.unwrap_or_default();
    let hello = Hello { name, room: args.room, password, is_bot: args.bot, purpose };
    if !args.bot && !args.rooms {
        #[cfg(not(feature = "client"))]
        anyhow::bail!("this build has no window: add --bot");
        #[cfg(feature = "client")]
        {
            use crate::screens::{Route, network::Invitation};

            // Nobody need be reading: the results are on the screen too.
            let report: fn(&_) = match args.json {
                true => |report| drop(reports::print(report, true)),
                false => |report| drop(reports::print(report, false)),
            };
            let route = Route::Network(Some(Invitation { address, hello, trust, report }));
            return super::play::open_window(args.window, folders, Some(route));
        }
    }
    // The link closes by itself on a request to quit, and that ends the play.
    quit::take_charge(Arc::new(|| ()));
    let mut client = Client::connect(address.clone(), hello, trust, || ());
    let outcome = match args.rooms {
        true => list_rooms(&mut client, args.json),
        false => Bot::play(&mut client, |report| Ok(reports::print(report, args.json)?)),
    };
    outcome.map_err(|error| with_advice(error, &address))?;
    Ok(ExitCode::SUCCESS)
}

fn with_advice(error: anyhow::Error, address: &Address) -> anyhow::Error {
    match error.downcast_ref() {
        Some(Disconnect::OtherCertificate { expected, offered }) => anyhow!(
            "{address}: {error}\n  expected: {}\n  offered:  {offered}\n\
                 Somebody may be posing as the server. If its owner gives you the same number, join with\n  \
                 --trust {offered}",
            expected.map_or("unknown: its pin cannot be read".to_owned(), |pin| pin.to_string())
        ),
        Some(Disconnect::WrongPassword) => anyhow!("{error}: give it with --password"),
        _ => error,
    }
}

fn list_rooms(client: &mut Client, as_json: bool) -> anyhow::Result<()> {
    let deadline = Instant::now() + LISTING_TIME;
    while client.guest.rooms.is_none() {
        client.ending().cloned().map_or(Ok(()), Err)?;
        ensure!(Instant::now() < deadline, "the server sends no list of its rooms");
        std::thread::sleep(Duration::from_millis(10));
        client.receive();
    }
    client.guest.rooms.iter().flatten().try_for_each(|room| Ok(reports::print_room(room, as_json)?))
}

fn list(as_json: bool) -> anyhow::Result<ExitCode> {
    let mut search = GameSearch::start()?;
    std::thread::sleep(SEARCH_TIME);
    let games = search.games();
    let mut out = io::stdout();
    for game in &games {
        let name = &game.name;
        let address = game.address.to_string();
        if as_json {
            let password = game.has_password;
            let same = game.is_same_version;
            writeln!(
                out,
                "{}",
                json!({"name": name, "address": address, "password": password, "same_version": same, "extras": game.takes_extras})
            )?;
        } else {
            writeln!(
                out,
                "{address:<22} {name}{}",
                game.remark().map_or(String::new(), |note| format!(" ({note})"))
            )?;
        }
    }
    if games.is_empty() {
        log::warn!("no game was found on this network");
    }
    Ok(ExitCode::SUCCESS)
}
