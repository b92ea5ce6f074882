//! The levels and the maps that a host steps through, as the requests that choose them.

use anyhow::anyhow;

use crate::net::party::NetMap;
use crate::net::protocol::{Protocol, Request};
use crate::net::{NetLevel, Playlist};
use crate::session::Session;
use crate::store::catalog::{Catalog, Entry};
use crate::store::maps::MapChoice;
use crate::ui::form::Step;

/// The host's place among each.
#[derive(Default)]
pub struct HostsChoices {
    levels: usize,
    map: usize,
}

impl HostsChoices {
    pub fn step_levels(
        &mut self,
        session: &Session,
        step: Step,
        protocol: Protocol,
    ) -> anyhow::Result<Request> {
        let on_offer = levels_on_offer(&session.catalog);
        step.cycle(&mut self.levels, &Vec::from_iter(0..on_offer.len()));
        let net_levels =
            on_offer[self.levels].iter().map(|entry| NetLevel::new(&entry.name, entry.level.clone()?));
        Request::levels(Playlist::new(net_levels.collect::<Result<_, _>>()?)?, protocol)
    }

    pub fn step_map(&mut self, session: &Session, step: Step) -> anyhow::Result<Request> {
        let on_offer = MapChoice::on_offer(&session.folders);
        step.cycle(&mut self.map, &Vec::from_iter(0..on_offer.len()));
        let choice = &on_offer[self.map];
        let name = choice.name();
        if *choice == MapChoice::Forest {
            return Ok(Request::SeekMap(NetMap::forest(&name)));
        }
        let map = choice.load(0).map_err(|problem| anyhow!("{name}: {problem}"))?;
        NetMap::new(&name, map).map(Request::SeekMap)
    }
}

/// Each set and then its levels, and the custom levels last. Any with a fault are left out.
fn levels_on_offer(catalog: &Catalog) -> Vec<&[Entry]> {
    let sets =
        catalog.all_sets().flat_map(|set| std::iter::once(&set.entries[..]).chain(set.entries.chunks(1)));
    let is_sound =
        |entries: &&[Entry]| !entries.is_empty() && entries.iter().all(|entry| entry.level.is_ok());
    sets.chain(catalog.custom.chunks(1)).filter(is_sound).collect()
}
