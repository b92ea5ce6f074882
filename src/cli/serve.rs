//! `serve`: hosts rooms without a window,
//! and prints each start and each result.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{anyhow, ensure};
use clap::builder::RangedU64ValueParser;
use serde_json::json;

use super::{level_arg, reports};
use crate::base::names;
use crate::net::discovery::{self, Advert};
use crate::net::limits::{Capacity, MAX_PASSWORD_CHARS};
use crate::net::protocol::Rules;
use crate::net::{
    DEFAULT_PORT, GameKind, NetLevel, Origin, Playlist, Policy, Server, Site, WebOptions, identity,
};
use crate::platform::quit;
use crate::race::Collisions;
use crate::store::{Folders, catalog};

#[derive(clap::Args)]
pub struct Args {
    /// Where to listen, on UDP, and with --web on TCP too; port 0 takes any that is free
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = listening_address,
        default_value_t = SocketAddr::from((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT)))]
    listen: SocketAddr,
    /// Play only this game; without it, each room's host chooses
    #[arg(long)]
    game: Option<GameKind>,
    /// Race only this: a .dat file, 1 to 30, a level list or a folder. Repeat it for several in turn
    #[arg(long)]
    level: Vec<PathBuf>,
    /// Start a room when this many have joined it, not when all are ready
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    players: Option<u8>,
    /// End after this many races or games
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    races: Option<u32>,
    /// Fill empty seats with up to this many computer players
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=7))]
    bots: u8,
    /// Let marbles pass through each other
    #[arg(long)]
    no_collisions: bool,
    /// Ask everybody for this password
    #[arg(long, value_parser = password)]
    password: Option<String>,
    /// What the game is called on the local network
    #[arg(long, default_value = "Crazy Marbles server")]
    name: String,
    /// Do not advertise the game on the local network
    #[arg(long)]
    unlisted: bool,
    /// The most rooms at once, with the main one
    #[arg(long, value_name = "N", default_value_t = Capacity::USUAL.rooms, value_parser = count())]
    max_rooms: usize,
    /// The most connections at once
    #[arg(long, value_name = "N", default_value_t = Capacity::USUAL.connections, value_parser = count())]
    max_connections: usize,
    /// The most connections from one address
    #[arg(long, value_name = "N", default_value_t = Capacity::USUAL.connections_per_address, value_parser = count())]
    max_per_address: usize,
    /// Serve the site in this folder, and let those who open it in a browser join
    #[arg(long, value_name = "DIR")]
    web: Option<PathBuf>,
    /// Let a page from this other site join, such as https://marbles.example. Repeat it for several
    #[arg(long, value_name = "ORIGIN", requires = "web")]
    allow_origin: Vec<Origin>,
    /// The reverse proxy whose X-Forwarded-For says who a browser is. Repeat it for several
    #[arg(long, value_name = "ADDRESS", requires = "web")]
    trusted_proxy: Vec<IpAddr>,
    /// Print each event as a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, folders: &Folders) -> anyhow::Result<ExitCode> {
    let collisions = if args.no_collisions { Collisions::Off } else { Collisions::On };
    let web = args.web.as_deref().map(|folder| web_options(folder, &args)).transpose()?;
    let policy = Policy {
        game: fixed_game(&args)?,
        levels: (!args.level.is_empty()).then(|| playlist(&args.level)).transpose()?,
        rules: Rules { collisions, bots: args.bots.into(), ..Rules::USUAL },
        players: args.players,
        races: args.races,
        password: args.password.unwrap_or_default(),
        seed: None,
    };
    let capacity = Capacity {
        rooms: args.max_rooms,
        connections: args.max_connections,
        connections_per_address: args.max_per_address,
    };
    let identity = identity::kept(folders, |warning| log::warn!("{warning}"))?;
    let certificate = identity.fingerprint();
    let has_password = !policy.password.is_empty();
    // The server closes by itself on a request to quit, and that ends its reports.
    quit::take_charge(Arc::new(|| ()));
    let server = Server::start_with_web(args.listen, &identity, policy, capacity, web)?;
    let _advert = (!args.unlisted).then(|| {
        Advert::start(server.address, &args.name, certificate, has_password)
            .inspect_err(|error| log::warn!("{error:#}"))
    });

    let mut out = io::stdout();
    let address = server.address;
    if args.json {
        writeln!(
            out,
            "{}",
            json!({"listening": address.to_string(), "certificate": certificate.to_string()})
        )?;
    } else {
        writeln!(out, "Listening on {address} (UDP)\nCertificate: {certificate}")?;
        if args.web.is_some() {
            let likeliest = discovery::addresses_of(address).first().copied().unwrap_or(address);
            writeln!(out, "Browsers play at http://{likeliest}/ (TCP)")?;
        }
    }
    for report in &server.reports {
        reports::print(&report, args.json)?;
    }
    server.close()?;
    Ok(ExitCode::SUCCESS)
}

fn web_options(folder: &Path, args: &Args) -> anyhow::Result<WebOptions> {
    let mut options = WebOptions::new(Site::read(folder)?);
    options.allowed_origins.clone_from(&args.allow_origin);
    options.trusted_proxies = args.trusted_proxy.iter().map(IpAddr::to_canonical).collect();
    Ok(options)
}

/// Levels are for racing, so to give them is to choose the race.
fn fixed_game(args: &Args) -> anyhow::Result<Option<GameKind>> {
    let Some(game) = args.game else { return Ok((!args.level.is_empty()).then_some(GameKind::Race)) };
    let title = game.title();
    let seats = game.seats();
    ensure!(game == GameKind::Race || args.level.is_empty(), "--level is for races, and not for {title}");
    ensure!(
        usize::from(args.players.unwrap_or(1)) <= seats,
        "{title} has {seats} seats, so --players is at most {seats}"
    );
    Ok(Some(game))
}

pub fn playlist(paths: &[PathBuf]) -> anyhow::Result<Playlist> {
    let lists: Vec<Vec<NetLevel>> = paths.iter().map(|path| net_levels(path)).collect::<Result<_, _>>()?;
    Playlist::new(lists.concat())
}

fn net_levels(path: &Path) -> anyhow::Result<Vec<NetLevel>> {
    let Some(set) = level_arg::built_in(path)?.map_or_else(|| catalog::open_set(path), |_| None) else {
        let loaded = level_arg::load(path)?;
        return Ok(vec![NetLevel::new(&loaded.name, Arc::new(loaded.level))?]);
    };
    if let Some(problem) = set.problem {
        return Err(anyhow!(problem.render(path.display())));
    }
    let net_level = |entry: catalog::Entry| {
        let file = names::shown(entry.path.as_deref().unwrap_or(path));
        NetLevel::new(&entry.name, entry.level.map_err(|problem| anyhow!(problem.render(file)))?)
    };
    set.entries.into_iter().map(net_level).collect()
}

pub fn password(text: &str) -> Result<String, String> {
    let fits = text.chars().count() <= MAX_PASSWORD_CHARS;
    fits.then(|| text.to_owned()).ok_or(format!("a password has at most {MAX_PASSWORD_CHARS} characters"))
}

fn count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=100_000)
}

fn listening_address(text: &str) -> Result<SocketAddr, String> {
    if let Ok(ip) = text.parse::<IpAddr>() {
        return Ok(SocketAddr::new(ip, DEFAULT_PORT));
    }
    let found = text.to_socket_addrs().ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    found.ok_or(format!("expected an address of this computer and a port, such as 0.0.0.0:{DEFAULT_PORT}"))
}
