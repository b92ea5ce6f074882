//! The rows of the level menu, in order: the five, the generated levels,
//! the other sets, the custom levels by file name, and the Tour, which is too long to go before them.

use std::path::PathBuf;
use std::sync::Arc;

use crate::level::Level;
use crate::platform::abilities::HAS_FOLDERS;
use crate::store::ContentKey;
use crate::store::catalog::{self, Catalog, Entry, Set};

/// An entry, with its key worked out once.
#[derive(Clone)]
pub struct Card {
    pub entry: Entry,
    key: Option<ContentKey>,
}

pub struct SetCard {
    pub set: Set,
    pub cards: Vec<Card>,
    /// `None` if it cannot be played through.
    pub whole: Option<(ContentKey, Arc<[Arc<Level>]>)>,
}

/// Cheap to clone.
#[derive(Clone)]
pub enum Item {
    Heading(&'static str),
    Set(Arc<SetCard>),
    /// `number` is its place in its set, from 1.
    Level {
        card: Arc<Card>,
        number: Option<usize>,
    },
    Today,
    Random,
    New,
    Folder,
}

impl Card {
    pub fn new(entry: Entry) -> Self {
        Self { key: entry.level.as_deref().ok().map(ContentKey::of_level), entry }
    }

    /// `None` for a broken file.
    pub fn playable(&self) -> Option<(ContentKey, &Arc<Level>)> {
        self.key.zip(self.entry.level.as_ref().ok())
    }
}

impl Item {
    pub fn is_heading(&self) -> bool {
        matches!(self, Self::Heading(_))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Heading(name) => name,
            Self::Set(card) => &card.set.name,
            Self::Level { card, .. } => &card.entry.name,
            Self::Today => "Today’s level",
            Self::Random => "Random level",
            Self::New => "New level",
            Self::Folder if HAS_FOLDERS => "Your levels folder",
            Self::Folder => "Open a file",
        }
    }

    pub fn path(&self) -> Option<&PathBuf> {
        match self {
            Self::Set(card) => card.set.path.as_ref(),
            Self::Level { card, .. } => card.entry.path.as_ref(),
            _ => None,
        }
    }

    /// Whether it is the same row in another reading of the catalogue.
    pub fn is(&self, other: &Self) -> bool {
        self.is_heading() == other.is_heading() && self.name() == other.name() && self.path() == other.path()
    }
}

pub fn of(catalog: &Catalog) -> Vec<Item> {
    let mut items = set_items(&catalog.built_in);
    items.extend([Item::Heading("Generated"), Item::Today, Item::Random]);
    if !catalog.sets.is_empty() {
        items.push(Item::Heading("Sets"));
        items.extend(catalog.sets.iter().flat_map(set_items));
    }
    items.extend([Item::Heading("Custom"), Item::New, Item::Folder]);
    let custom = catalog.custom.iter().cloned().map(Card::new);
    items.extend(custom.map(|card| Item::Level { card: Arc::new(card), number: None }));
    items.push(Item::Heading("The Tour"));
    items.extend(catalog::cups().iter().flat_map(set_items));
    items
}

fn set_items(set: &Set) -> Vec<Item> {
    let cards = Vec::from_iter(set.entries.iter().cloned().map(Card::new));
    let whole =
        set.levels().map(|levels| (ContentKey::of_set(levels.iter().map(Arc::as_ref)), levels.into()));
    let mut items = vec![Item::Set(Arc::new(SetCard { set: set.clone(), cards: cards.clone(), whole }))];
    let numbered = cards.into_iter().zip(1..);
    items.extend(numbered.map(|(card, number)| Item::Level { card: Arc::new(card), number: Some(number) }));
    items
}
