//! What can be raced against rivals, in the order of the page's list:
//! the five, the other sets, the custom levels, today's level and the Tour.

use super::FirstContest;
use crate::race::rival::Strength;
use crate::session::{Session, daily};
use crate::store::ContentKey;
use crate::store::catalog::{self, Catalog, Entry, Set};
use crate::store::progress::Day;
use crate::ui;

pub enum Item {
    Heading(&'static str),
    /// One that cannot be played through has no `key`.
    Cup {
        set: Set,
        key: Option<ContentKey>,
    },
    Level {
        entry: Entry,
        is_in_cup: bool,
    },
    Today,
}

impl Item {
    pub fn all(catalog: &Catalog) -> Vec<Self> {
        let mut items =
            Vec::from_iter([&catalog.built_in].into_iter().chain(&catalog.sets).flat_map(Self::of_set));
        items.extend((!catalog.custom.is_empty()).then_some(Self::Heading("Custom")));
        items.extend(
            catalog.custom.iter().map(|entry| Self::Level { entry: entry.clone(), is_in_cup: false }),
        );
        items.extend([Self::Heading("Generated"), Self::Today, Self::Heading("The Tour")]);
        items.extend(catalog::cups().iter().flat_map(Self::of_set));
        items
    }

    fn of_set(set: &Set) -> impl Iterator<Item = Self> {
        let levels = set.entries.iter().map(|entry| Self::Level { entry: entry.clone(), is_in_cup: true });
        std::iter::once(Self::Cup { set: set.clone(), key: set.key() }).chain(levels)
    }

    pub fn is(&self, wanted: FirstContest) -> bool {
        match (self, wanted) {
            (Self::Today, FirstContest::Today) => true,
            (Self::Cup { set, .. }, FirstContest::Cup(cup)) => {
                set.path.is_none() && set.name == catalog::cups()[cup].name
            }
            _ => false,
        }
    }

    pub fn cup_key(&self) -> Option<ContentKey> {
        match self {
            Self::Cup { key, .. } => *key,
            _ => None,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Heading(name) => name,
            Self::Cup { set, .. } => &set.name,
            Self::Level { entry, .. } => &entry.name,
            Self::Today => "Today’s level",
        }
    }

    pub fn is_broken(&self) -> bool {
        match self {
            Self::Heading(_) | Self::Today => false,
            Self::Cup { key, .. } => key.is_none(),
            Self::Level { entry, .. } => entry.level.is_err(),
        }
    }

    /// Asking about today's level sets about making it.
    pub fn about(&self, session: &mut Session) -> String {
        match self {
            _ if self.is_broken() => "It has a fault. Start it to see where".to_owned(),
            Self::Cup { set, key } => {
                let races = ui::counted(set.entries.len(), "race");
                let is_beaten =
                    |&strength: &Strength| key.is_some_and(|key| session.progress.has_won(key, strength));
                match &Vec::from_iter(Strength::ALL.into_iter().filter(is_beaten).map(Strength::name))[..] {
                    [] => format!("A cup of {races}, with points and a podium"),
                    beaten => format!("A cup of {races} · won against {}", beaten.join(", ")),
                }
            }
            Self::Today if session.daily.level(Day::today()).is_none() => "Making the level…".to_owned(),
            Self::Today => format!("One race · {}", daily::streak_line(&session.progress, Day::today())),
            Self::Heading(_) | Self::Level { .. } => "One race".to_owned(),
        }
    }
}
