//! Levels as they are sent: in protocol 1 only plain ones, and in protocol 2 any.
//! One that arrives has passed the same limits as a file, or the message that held it is refused.

use std::sync::Arc;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::{NetLevel, Playlist};
use crate::level::{Bump, Color, Extra, ExtraKind, Level, World};

/// A level that goes in protocol 1's form, and loses nothing by it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "PlainData", try_from = "PlainData")]
pub struct PlainLevel(NetLevel);

/// The same for a playlist.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Vec<PlainData>", try_from = "Vec<PlainData>")]
pub struct PlainPlaylist(Playlist);

#[derive(Serialize, Deserialize)]
struct PlainData {
    name: String,
    colors: [[u8; 3]; 3],
    bumps: Vec<[f64; 4]>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct LevelData {
    plain: PlainData,
    /// Each as its row in a file: a word and its numbers.
    extras: Vec<(String, Vec<f64>)>,
    /// The name of its look, or empty. A name that the receiver does not know is no fault.
    world: String,
}

impl PlainLevel {
    pub fn new(net_level: &NetLevel) -> Option<Self> {
        net_level.course().is_plain().then(|| Self(net_level.clone()))
    }

    pub fn into_inner(self) -> NetLevel {
        self.0
    }
}

impl PlainPlaylist {
    /// The error is the first of its levels that has extras.
    pub fn new(playlist: Playlist) -> Result<Self, NetLevel> {
        match playlist.levels().iter().find(|net_level| !net_level.course().is_plain()) {
            Some(net_level) => Err(net_level.clone()),
            None => Ok(Self(playlist)),
        }
    }

    pub fn into_inner(self) -> Playlist {
        self.0
    }
}

impl PlainData {
    fn of(net_level: &NetLevel) -> Self {
        let level = net_level.level();
        Self {
            name: net_level.name().to_owned(),
            colors: [level.even.0, level.odd.0, level.marble.0],
            bumps: level.bumps.iter().map(|bump| [bump.x, bump.y, bump.radius, bump.height]).collect(),
        }
    }

    fn into_level(self, extras: Vec<Extra>, world: Option<World>) -> anyhow::Result<NetLevel> {
        let [even, odd, marble] = self.colors.map(Color);
        let bumps = self.bumps.into_iter().map(|[x, y, radius, height]| Bump { x, y, radius, height });
        NetLevel::new(
            &self.name,
            Arc::new(Level { even, odd, marble, bumps: bumps.collect(), extras, world }),
        )
    }
}

impl From<NetLevel> for LevelData {
    fn from(net_level: NetLevel) -> Self {
        let rows =
            net_level.level().extras.iter().map(|extra| (extra.kind().word().to_owned(), extra.values()));
        let world = net_level.level().world.map_or("", World::name).to_owned();
        Self { plain: PlainData::of(&net_level), extras: rows.collect(), world }
    }
}

impl TryFrom<LevelData> for NetLevel {
    type Error = anyhow::Error;

    fn try_from(data: LevelData) -> anyhow::Result<Self> {
        let extra =
            |(word, values): &(String, Vec<f64>)| Extra::from_values(ExtraKind::from_word(word)?, values);
        let extras = data.extras.iter().map(extra).collect::<Option<_>>();
        let extras = extras.context("an extra is not one that a level can have")?;
        data.plain.into_level(extras, World::from_name(&data.world))
    }
}

impl TryFrom<Vec<LevelData>> for Playlist {
    type Error = anyhow::Error;

    fn try_from(levels: Vec<LevelData>) -> anyhow::Result<Self> {
        Self::load(levels.into_iter().map(NetLevel::try_from))
    }
}

impl From<PlainLevel> for PlainData {
    fn from(plain: PlainLevel) -> Self {
        Self::of(&plain.0)
    }
}

impl TryFrom<PlainData> for PlainLevel {
    type Error = anyhow::Error;

    fn try_from(data: PlainData) -> anyhow::Result<Self> {
        data.into_level(Vec::new(), None).map(Self)
    }
}

impl From<PlainPlaylist> for Vec<PlainData> {
    fn from(plain: PlainPlaylist) -> Self {
        plain.0.levels().iter().map(PlainData::of).collect()
    }
}

impl TryFrom<Vec<PlainData>> for PlainPlaylist {
    type Error = anyhow::Error;

    fn try_from(levels: Vec<PlainData>) -> anyhow::Result<Self> {
        Playlist::load(levels.into_iter().map(|data| data.into_level(Vec::new(), None))).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::extra_limits::{MAX_DISCS, MAX_MOVERS, MAX_RINGS};
    use crate::level::limits::MAX_BUMPS;
    use crate::net::limits::MAX_LEVELS;
    use crate::net::protocol::{Request, decode, encode};

    type Rows<'a> = [(&'a str, &'a [f64])];

    const RING: (&str, &[f64]) = ("ring", &[0.0, 0.0, 90.0]);
    const ICE: (&str, &[f64]) = ("ice", &[0.0, 0.0, 90.0]);
    const SLIDE: (&str, &[f64]) = ("slide", &[600.0, 0.1, 20.0, -9.0, 40.0, 0.0, 3.3, 0.25]);

    fn plain(bumps: &[[f64; 4]]) -> PlainData {
        PlainData { name: "Up\x1b[2J".into(), colors: [[9; 3]; 3], bumps: bumps.to_vec() }
    }

    fn sent(levels: usize, bumps: &[[f64; 4]], rows: &Rows) -> Option<Playlist> {
        let level = |_| LevelData {
            plain: plain(bumps),
            extras: rows.iter().map(|&(word, values)| (word.into(), values.into())).collect(),
            world: "one from a later release".into(),
        };
        postcard::from_bytes(&encode(&Vec::from_iter((0..levels).map(level)))).ok()
    }

    /// As it arrives in each protocol.
    fn sent_plain(levels: usize, bumps: &[[f64; 4]]) -> [Option<Playlist>; 2] {
        let bytes = encode(&Vec::from_iter((0..levels).map(|_| plain(bumps))));
        [postcard::from_bytes(&bytes).ok().map(PlainPlaylist::into_inner), sent(levels, bumps, &[])]
    }

    #[test]
    fn a_level_arrives_bit_for_bit_and_its_name_as_text() {
        for playlist in sent_plain(1, &[[0.1, -1e-9, 77.7, -300.3]]).map(Option::unwrap) {
            let arrived = &playlist.levels()[0];
            assert_eq!(arrived.level().bumps, [Bump { x: 0.1, y: -1e-9, radius: 77.7, height: -300.3 }]);
            assert_eq!(arrived.name(), "Up\u{fffd}[2J");
        }
    }

    #[test]
    fn extras_arrive_in_their_order_and_never_fit_protocol_1() {
        let rows = [SLIDE, RING, ("start", &[0.5, 7.0]), ("boost", &[1.0, 2.0, 30.0, -45.0]), ICE];
        let playlist = sent(1, &[], &rows).unwrap();
        let passed_on: NetLevel = postcard::from_bytes(&encode(&playlist.levels()[0])).unwrap();
        let arrived = passed_on.level().extras.iter().map(|extra| (extra.kind().word(), extra.values()));
        assert_eq!(Vec::from_iter(arrived), rows.map(|(word, values)| (word, values.to_vec())));
        assert!(PlainLevel::new(&passed_on).is_none() && PlainPlaylist::new(playlist).is_err());
    }

    #[test]
    fn what_a_file_may_not_hold_does_not_arrive() {
        let is_refused = |levels, bumps: &[_]| sent_plain(levels, bumps).iter().all(Option::is_none);
        let hill = [0.0, 0.0, 50.0, -10.0];
        let start_in_a_hole = [0.0, -5900.0, 5000.0, 900.0];
        for bump in [[f64::NAN, 0.0, 50.0, 1.0], [0.0, 0.0, 0.5, 1.0], [0.0, 0.0, 9.0, 1e9], start_in_a_hole]
        {
            assert!(is_refused(1, &[bump]), "{bump:?}");
        }
        assert!(is_refused(1, &[hill; 257]));
        assert!(is_refused(0, &[hill]) && is_refused(MAX_LEVELS + 1, &[hill]));

        let extras: [&Rows; 11] = [
            &[("lava", &[0.0, 0.0, 90.0])],
            &[("ring", &[0.0, 0.0])],
            &[("ice", &[0.0, f64::NAN, 90.0])],
            &[("start", &[0.0, 6001.0])],
            &[("start", &[0.0, 0.0]), ("start", &[0.0, 9.0])],
            &[("spring", &[0.0, 0.0, 90.0, 1501.0])],
            &[("pulse", &[0.0, 0.0, 90.0, 50.0, 0.0])],
            &[("slide", &[0.0, 0.0, 90.0, 50.0, 700.0, 0.0, 1.0])],
            &[RING; MAX_RINGS + 1],
            &[ICE; MAX_DISCS + 1],
            &[SLIDE; MAX_MOVERS + 1],
        ];
        for rows in extras {
            assert!(sent(1, &[], rows).is_none(), "{:?}", rows[0]);
        }
    }

    #[test]
    fn the_largest_level_fits_in_a_message_and_two_of_them_are_refused_by_name() {
        let bumps = Vec::from_iter((0..MAX_BUMPS).map(|index| [0.0, index as f64 / 2.0 - 5000.0, 2.0, -1.0]));
        let rows = [&[RING; MAX_RINGS][..], &[ICE; MAX_DISCS], &[SLIDE; MAX_MOVERS]].concat();
        let largest = sent(1, &bumps, &rows).unwrap();
        assert!(decode::<Request>(&encode(&Request::Levels(largest.clone()))).is_some());
        let refusal = Playlist::new(vec![largest.levels()[0].clone(); 2]).err().unwrap();
        assert!(refusal.to_string().contains("over the limit of 768 kB"), "{refusal}");
    }
}
