//! The top tens to choose from: each set's, its clean runs', each level's,
//! and those of levels that have since been edited or removed.

use std::sync::Arc;

use super::catalog::{Catalog, Entry, Set};
use super::records::{Record, RecordTable, Records};

/// The table to open on.
pub enum FirstTable {
    Any,
    Level(Box<Entry>),
    Set(Box<Set>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaderboardKind {
    Heading,
    Set,
    CleanSet,
    Level,
}

pub struct Leaderboard {
    pub title: String,
    pub kind: LeaderboardKind,
    /// Today's physics first.
    pub records: Vec<Record>,
    pub notices: Vec<String>,
    pub is_wanted: bool,
}

impl Leaderboard {
    fn new(title: &str, kind: LeaderboardKind, table: &RecordTable, is_wanted: bool) -> Self {
        let top = if kind == LeaderboardKind::CleanSet { table.top_clean() } else { table.top() };
        let records = top.into_iter().cloned().collect();
        Self { title: title.to_owned(), kind, records, notices: table.notices.clone(), is_wanted }
    }

    fn has_news(&self) -> bool {
        self.is_wanted || !self.records.is_empty() || !self.notices.is_empty()
    }
}

/// The five are always there; anything else only if it has records or is wanted.
pub fn read(records: &Records, catalog: &Catalog, wanted: &FirstTable) -> Vec<Leaderboard> {
    let reader = BoardReader { records, wanted };
    let mut boards = Vec::new();
    for (index, set) in catalog.all_sets().enumerate() {
        let mut group = reader.set(set);
        group.extend(set.entries.iter().filter_map(|entry| reader.level(entry)));
        if index == 0 || group.iter().any(Leaderboard::has_news) {
            add_group(&mut boards, &set.name, group);
        }
    }
    let custom = catalog.custom.iter().filter_map(|entry| reader.level(entry));
    add_group(&mut boards, "Custom", custom.filter(Leaderboard::has_news).collect());
    let others = reader.others(&boards);
    add_group(&mut boards, "Others", others);
    boards
}

fn add_group(boards: &mut Vec<Leaderboard>, heading: &str, group: Vec<Leaderboard>) {
    if !group.is_empty() {
        boards.push(Leaderboard::new(heading, LeaderboardKind::Heading, &RecordTable::default(), false));
        boards.extend(group);
    }
}

struct BoardReader<'a> {
    records: &'a Records,
    wanted: &'a FirstTable,
}

impl BoardReader<'_> {
    fn set(&self, set: &Set) -> Vec<Leaderboard> {
        let Some(levels) = set.levels() else { return Vec::new() };
        let is_wanted = matches!(self.wanted, FirstTable::Set(wanted) if wanted.key() == set.key());
        of_set(&set.name, &self.records.of_set(levels.iter().map(Arc::as_ref)), is_wanted)
    }

    fn level(&self, entry: &Entry) -> Option<Leaderboard> {
        let level = entry.level.as_ref().ok()?;
        let is_wanted = matches!(self.wanted, FirstTable::Level(wanted) if wanted.plays_like(level));
        Some(Leaderboard::new(&entry.name, LeaderboardKind::Level, &self.records.of_level(level), is_wanted))
    }

    /// What the catalogue does not hold.
    fn others(&self, listed: &[Leaderboard]) -> Vec<Leaderboard> {
        let mut others = match self.wanted {
            _ if listed.iter().any(|board| board.is_wanted) => Vec::new(),
            FirstTable::Level(entry) => Vec::from_iter(self.level(entry)),
            FirstTable::Set(set) => self.set(set),
            FirstTable::Any => Vec::new(),
        };
        // Whatever keeps them from being listed has given each board above its notice.
        for table in self.records.all_tables().unwrap_or_default() {
            let is_its_board = |board: &Leaderboard| match table.top().first() {
                Some(&best) => board.records.first() == Some(best),
                None => table.notices.iter().all(|notice| board.notices.contains(notice)),
            };
            if !listed.iter().chain(&others).any(is_its_board) {
                let title = if table.title().is_empty() { "Unreadable" } else { table.title() };
                if table.is_set {
                    others.extend(of_set(title, &table, false));
                } else {
                    others.push(Leaderboard::new(title, LeaderboardKind::Level, &table, false));
                }
            }
        }
        others
    }
}

fn of_set(title: &str, table: &RecordTable, is_wanted: bool) -> Vec<Leaderboard> {
    vec![
        Leaderboard::new(title, LeaderboardKind::Set, table, is_wanted),
        Leaderboard::new(title, LeaderboardKind::CleanSet, table, false),
    ]
}
