//! The title screen: the logo, the main menu, the keys and the credit,
//! over a level that plays itself.

mod menu;
#[cfg(test)]
mod tests;

use egui::{Align2, Pos2, Rect, Ui, pos2, vec2};

use super::rivals::FirstContest;
use super::{Next, Route, Screen, maze};
use crate::platform::abilities::CAN_QUIT;
use crate::session::Session;
use crate::session::first_level::FirstLevel;
use crate::session::race_plan::RacePlan;
use crate::store::leaderboards::FirstTable;
use crate::store::progress::Day;
use crate::store::settings::{Action, KeyBindings};
use crate::ui::canvas::Canvas;
use crate::ui::input::{Input, MenuKey};
use crate::ui::logo::{self, Logo};
use crate::ui::theme::{MARGIN, TEXT};
use crate::ui::{self, keys, page};
use crate::view::hud;
use menu::{Choice, TitleMenu};

const CREDIT: &str = "A remake of Crazy Marbles (1998) by Michael Boyko";
const COLUMN: f32 = 330.0;
const LOGO_WIDTH: f32 = 290.0;

#[derive(Default)]
pub struct Title {
    menu: TitleMenu,
    logo: Logo,
}

/// The middles of the logo and the credit, and where the menu is anchored.
struct Places {
    logo: Pos2,
    credit: Pos2,
    menu: (Align2, Pos2),
    menu_width: f32,
}

impl Places {
    fn of(ui: &Ui) -> Self {
        let screen = ui.max_rect();
        let room = page::room(ui);
        match Canvas::of(ui) {
            Canvas::Full => {
                let across = screen.left() + 0.5 * COLUMN + (0.07 * screen.width() - 30.0).max(MARGIN);
                let at = |down: f32| pos2(across, screen.center().y + down);
                Self {
                    logo: at(-200.0),
                    credit: at(207.0),
                    menu: (Align2::CENTER_TOP, at(-134.0)),
                    menu_width: 270.0,
                }
            }
            Canvas::Sideways => Self {
                logo: ui::within(room, 0.25, 0.25),
                credit: ui::within(room, 0.25, 0.96),
                menu: (Align2::RIGHT_CENTER, room.right_center()),
                menu_width: 300.0,
            },
            Canvas::Upright => Self {
                logo: ui::within(room, 0.5, 0.14),
                credit: room.center_bottom() - vec2(0.0, 8.0),
                menu: (Align2::CENTER_BOTTOM, room.center_bottom() - vec2(0.0, 24.0)),
                menu_width: 330.0,
            },
        }
    }
}

impl Screen for Title {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        let places = Places::of(ui);
        self.logo.show(ui, Rect::from_center_size(places.logo, logo::SIZE * (LOGO_WIDTH / logo::SIZE.x)));
        let streak = session.progress.streak(Day::today());
        let (anchor, at) = places.menu;
        let choice = ui::panel(ui, "title", anchor, at, places.menu_width, |ui| {
            self.menu.show(ui, &mut session.audio, input, streak)
        });
        if !Canvas::of(ui).is_phone() {
            show_keys(ui, hud::foot(ui), &session.settings.race_keys);
        }
        ui::headline(ui.painter(), places.credit, CREDIT, 12.0, TEXT);

        // F1 starts the race, as in 1998, wherever the cursor is.
        let is_f1 = input.pressed(Action::Start) && input.keys.iter().any(|key| key == "F1");
        match choice.map(|choice| if is_f1 { Choice::Play } else { choice }) {
            Some(Choice::Play) => play_all(session),
            Some(Choice::Tour) => Next::Open(Route::Tour),
            Some(Choice::Today) => Next::Open(Route::Today),
            Some(Choice::Levels) => Next::Open(Route::Levels),
            Some(Choice::Rivals) => Next::Open(Route::Rivals(FirstContest::Any)),
            #[cfg(not(offline))]
            Some(Choice::Network) => Next::Open(Route::Network(None)),
            Some(Choice::SplitScreen) => Next::Open(Route::SplitScreen),
            Some(Choice::Seek) => Next::Open(Route::Seek(super::seek::SeekRoute::Setup(Default::default()))),
            Some(Choice::Editor) => Next::Open(Route::Editor(FirstLevel::example())),
            Some(Choice::Records) => Next::Open(Route::Records(FirstTable::Any)),
            Some(Choice::Maze) => Next::Open(Route::Maze(maze::MazeSetup::default())),
            Some(Choice::Settings) => Next::Open(Route::Settings),
            Some(Choice::Quit) => Next::Quit,
            None if CAN_QUIT && input.moved(MenuKey::Back) && input.pressed(Action::Back) => Next::Quit,
            None => Next::Stay,
        }
    }

    fn takes_codes(&self) -> bool {
        true
    }
}

fn play_all(session: &mut Session) -> Next {
    Next::open(RacePlan::set(session.catalog.built_in.clone()).map(Route::Race), session)
}

fn show_keys(ui: &Ui, center: Pos2, bindings: &KeyBindings) {
    let row: [(&[Action], &str); 7] = [
        (&[Action::Start], "Start"),
        (&[Action::Left, Action::Up, Action::Down, Action::Right], "Push"),
        (&[Action::Performance], "Figures"),
        (&[Action::NormalAndTangent], "Vectors"),
        (&[Action::FarSee], "Far see"),
        (&[Action::Pause], "Pause"),
        (&[Action::Back], "Exit"),
    ];
    let legends = row.map(|(actions, does)| (keys::of(bindings, actions), does));
    let mut hints = Vec::from_iter(legends.iter().map(|(legend, does)| (legend.as_str(), *does)));
    if !CAN_QUIT {
        hints.pop();
    }
    keys::hint_bar(ui.painter(), center, &hints);
}
