//! The ways from one screen to another.

use std::sync::Arc;

#[cfg(not(offline))]
use super::network;
use super::{
    Screen, editor, levels, marbles, maze, race, records, rivals, seek, settings, split_screen, tour, viewer,
};
use crate::base::problem::RefusedFile;
use crate::session::Session;
use crate::session::first_level::FirstLevel;
use crate::session::race_plan::{Mode, RacePlan};
use crate::store::leaderboards::FirstTable;
use crate::store::replay::Replay;
use crate::view::pause::Exit;

/// A screen to open, by what it is for.
pub enum Route {
    Seek(seek::SeekRoute),
    Race(RacePlan),
    /// The level of a code, which the catalogue may know, and what to tell the player of it.
    Shared(RacePlan, Option<&'static str>),
    Editor(FirstLevel),
    Tour,
    Marbles,
    Levels,
    /// The level menu, opened on today's level.
    Today,
    Rivals(rivals::FirstContest),
    RivalRace(rivals::RivalSetup),
    /// Where the players of a split screen join.
    SplitScreen,
    /// Where those who have joined choose their race.
    SplitScreenSetup,
    Records(FirstTable),
    Viewer(Arc<Replay>),
    Settings,
    Maze(maze::MazeSetup),
    #[cfg(not(offline))]
    Network(Option<network::Invitation>),
}

pub enum Next {
    Stay,
    Open(Route),
    Back,
    Quit,
    /// Closes this screen, and goes on with the quit or the dropped file that its `may_close` held up.
    Proceed,
}

impl Next {
    /// Opens the screen, or stays and says why it cannot be opened.
    pub(super) fn open(route: Result<Route, RefusedFile>, session: &mut Session) -> Self {
        route.map(Self::Open).unwrap_or_else(|refusal| {
            session.notices.refuse(refusal);
            Self::Stay
        })
    }

    pub(super) fn race_against(replay: Arc<Replay>, session: &mut Session) -> Self {
        let plan = RacePlan::level(session.entry_of(&replay));
        Self::open(plan.map(|plan| Route::Race(plan.with_mode(Mode::Against(replay)))), session)
    }

    /// Acts on each in turn, since a slow frame holds several presses, until one leaves the screen.
    pub(super) fn first<T: Copy>(presses: &[T], act: impl FnMut(T) -> Self) -> Self {
        presses.iter().copied().map(act).find(|next| !matches!(next, Self::Stay)).unwrap_or(Self::Stay)
    }
}

impl From<Exit> for Next {
    fn from(exit: Exit) -> Self {
        match exit {
            Exit::Settings => Self::Open(Route::Settings),
            Exit::Menu => Self::Back,
            Exit::Quit => Self::Quit,
        }
    }
}

impl Route {
    pub(super) fn open(self, session: &mut Session) -> Box<dyn Screen> {
        match self {
            Self::Race(plan) => Box::new(race::RaceScreen::new(plan, session)),
            Self::Shared(plan, warning) => {
                if let Some(warning) = warning {
                    session.notices.warn(warning);
                }
                Self::Race(plan.with_listings(&session.catalog)).open(session)
            }
            Self::Editor(first_level) => Box::new(editor::Editor::new(first_level, session)),
            #[cfg(not(offline))]
            Self::Network(invitation) => Box::new(network::Network::new(invitation, session)),
            Self::Levels => Box::new(levels::Levels::new(session)),
            Self::Today => Box::new(levels::Levels::on_today(session)),
            Self::Tour => Box::new(tour::Tour::new(session)),
            Self::Marbles => Box::new(marbles::Marbles::new(session)),
            Self::Rivals(first) => Box::new(rivals::RivalsPage::new(first, session)),
            Self::RivalRace(meeting) => Box::new(rivals::RivalRace::new(meeting, session)),
            Self::SplitScreen => Box::new(split_screen::JoinPage::new(session)),
            Self::SplitScreenSetup => Box::new(rivals::RivalsPage::for_split_screen(session)),
            Self::Records(wanted) => Box::new(records::RecordsScreen::new(wanted)),
            Self::Viewer(mut replay) => {
                Arc::make_mut(&mut replay).level = session.catalog.with_listed_world(&replay.level);
                Box::new(viewer::Viewer::new(replay, session))
            }
            Self::Maze(setup) => Box::new(maze::MazeScreen::new(setup, session)),
            Self::Seek(route) => route.open(session),
            Self::Settings => Box::new(settings::SettingsScreen::default()),
        }
    }
}
