//! The selected row of the level menu, and what can be done with it.

use std::sync::Arc;

use super::items::{Card, Item};
use crate::base::problem::Problem;
use crate::platform::abilities;
use crate::session::AuthorRun;
use crate::session::level_recipe::LevelRecipe;
use crate::store::progress::Day;
use crate::ui::counted;

/// The row under the cursor, with what is known of it so far.
pub struct Selected {
    pub item: Item,
    /// Whose level it is.
    pub day: Option<Day>,
    pub recipe: Option<LevelRecipe>,
    /// Of a level, or of a generated one once it is made.
    pub card: Option<Arc<Card>>,
    pub author: AuthorRun,
    pub warnings: Arc<[Problem]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Race,
    Practice,
    Rivals,
    RaceAuthor,
    WatchAuthor,
    Records,
    Edit,
    Share,
    Zip,
    /// While the cursor is on it, they are shown in place of the map.
    Warnings,
    Another,
    Difficulty,
    Style,
    Keep,
    New,
    OpenFolder,
}

impl Selected {
    pub fn choices(&self) -> Vec<Choice> {
        use Choice::*;
        match &self.item {
            Item::Set(card) if card.whole.is_some() => {
                let zip = card.set.path.is_some().then_some(Zip);
                [Race, Records].into_iter().chain(zip).collect()
            }
            Item::Level { card, .. } if card.playable().is_some() => {
                let warnings = (!self.warnings.is_empty()).then_some(Warnings);
                [Race, Practice, RaceAuthor, WatchAuthor, Records, Edit, Share]
                    .into_iter()
                    .chain(warnings)
                    .collect()
            }
            Item::Today => vec![Race, Practice, Rivals, Keep, RaceAuthor, WatchAuthor, Records, Edit, Share],
            Item::Random => {
                vec![
                    Race,
                    Practice,
                    Another,
                    Difficulty,
                    Style,
                    Keep,
                    RaceAuthor,
                    WatchAuthor,
                    Records,
                    Edit,
                    Share,
                ]
            }
            Item::New => vec![New],
            Item::Heading(_) | Item::Set(_) | Item::Level { .. } | Item::Folder => vec![OpenFolder],
        }
    }

    /// Why the choice has to wait, or cannot be had.
    pub fn hindrance(&self, choice: Choice) -> Option<&'static str> {
        match (choice, &self.author) {
            (Choice::Another | Choice::Difficulty | Choice::Style, _) => None,
            _ if self.recipe.is_some() && self.card.is_none() => Some("The level is still being made"),
            (Choice::RaceAuthor | Choice::WatchAuthor, AuthorRun::Searching) => {
                Some("The solver is still racing")
            }
            (Choice::RaceAuthor | Choice::WatchAuthor, AuthorRun::NotFound) => {
                Some("The solver found no way")
            }
            _ => None,
        }
    }

    pub fn label(&self, choice: Choice) -> String {
        let has_author = matches!(self.author, AuthorRun::Driven(_));
        let label = match choice {
            Choice::Race if matches!(self.item, Item::Set(_)) => "Race them all",
            Choice::Race => "Race",
            Choice::Practice => "Practice",
            Choice::Rivals => "Race rivals",
            Choice::RaceAuthor if has_author => "Race the author",
            Choice::RaceAuthor => "Race the solver",
            Choice::WatchAuthor if has_author => "Watch the author",
            Choice::WatchAuthor => "Watch the solver",
            Choice::Records => "Records",
            Choice::Edit if self.card.as_ref().is_some_and(|card| card.entry.own_file().is_some()) => "Edit",
            Choice::Edit => "Edit a copy",
            Choice::Share => "Share",
            Choice::Zip => "Share as a zip",
            Choice::Warnings => return counted(self.warnings.len(), "warning"),
            Choice::Another => "Another one",
            Choice::Difficulty => "Change difficulty",
            Choice::Style => "Change style",
            Choice::Keep => "Keep as a file",
            Choice::New => "Open the editor",
            Choice::OpenFolder => abilities::OPEN_FOLDER,
        };
        label.to_owned()
    }
}
