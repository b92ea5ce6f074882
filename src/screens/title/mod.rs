//! The title screen: the logo, the main menu, the keys and the credit,
//! over a level that plays itself.

mod menu;
#[cfg(test)]
mod tests;

use egui::{Align2, Rect, Ui, pos2, vec2};

use super::rivals::FirstContest;
use super::{Next, Route, Screen, maze};
use crate::session::Session;
use crate::session::first_level::FirstLevel;
use crate::session::race_plan::RacePlan;
use crate::store::leaderboards::FirstTable;
use crate::store::progress::Day;
use crate::store::settings::{Action, KeyBindings};
use crate::ui::input::{Input, MenuKey};
use crate::ui::logo::{self, Logo};
use crate::ui::theme::{MARGIN, TEXT};
use crate::ui::{self, keys};
use crate::view::hud;
use menu::{Choice, TitleMenu};

const CREDIT: &str = "A remake of Crazy Marbles (1998) by Michael Boyko";
const COLUMN: f32 = 330.0;
const LOGO_WIDTH: f32 = 290.0;
const MENU_WIDTH: f32 = 270.0;

#[derive(Default)]
pub struct Title {
    menu: TitleMenu,
    logo: Logo,
}

impl Screen for Title {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        let screen = ui.max_rect();
        let column = pos2(
            screen.left() + 0.5 * COLUMN + (0.07 * screen.width() - 30.0).max(MARGIN),
            screen.center().y,
        );
        self.logo.show(
            ui,
            Rect::from_center_size(column - vec2(0.0, 200.0), logo::SIZE * (LOGO_WIDTH / logo::SIZE.x)),
        );
        let streak = session.progress.streak(Day::today());
        let choice =
            ui::panel(ui, "title", Align2::CENTER_TOP, column - vec2(0.0, 134.0), MENU_WIDTH, |ui| {
                self.menu.show(ui, &mut session.audio, input, streak)
            });
        show_keys(ui, hud::foot(ui), &session.settings.race_keys);
        ui::headline(ui.painter(), column + vec2(0.0, 207.0), CREDIT, 12.0, TEXT);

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
            Some(Choice::Seek) => Next::Open(Route::Seek(super::seek::SeekRoute::Setup(Default::default()))),
            Some(Choice::Editor) => Next::Open(Route::Editor(FirstLevel::example())),
            Some(Choice::Records) => Next::Open(Route::Records(FirstTable::Any)),
            Some(Choice::Maze) => Next::Open(Route::Maze(maze::MazeSetup::default())),
            Some(Choice::Settings) => Next::Open(Route::Settings),
            Some(Choice::Quit) => Next::Quit,
            None if input.moved(MenuKey::Back) && input.pressed(Action::Back) => Next::Quit,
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

fn show_keys(ui: &Ui, center: egui::Pos2, bindings: &KeyBindings) {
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
    keys::hint_bar(ui.painter(), center, &legends.each_ref().map(|(legend, does)| (legend.as_str(), *does)));
}
