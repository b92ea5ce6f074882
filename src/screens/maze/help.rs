//! The one page that tells the tale and teaches the game,
//! and the names of the controls.

use egui::{Align2, Ui, vec2};

use crate::store::settings::{Bindings, MazeAction};
use crate::ui::input::Input;
use crate::ui::theme::{ACCENT, MUTED, TEXT};
use crate::ui::{self, handheld, keys, page};

const TITLE: &str = "The table, the donkey and the cudgel";
const TALE: &str = "Three brothers earned three wonders: the Joiner a table that laid itself, the Miller a donkey \
    that dropped gold at the word “Bricklebrit”, and the Turner a cudgel in a sack. The Innkeeper stole the first two, \
    and the third made him give them back. In the scuffle the donkey bolted into a maze, and all four are after its gold.";

struct Lesson {
    title: &'static str,
    words: &'static str,
    by_mouse: &'static str,
    by_touch: &'static str,
    controls: &'static [(&'static [MazeAction], &'static str)],
}

const LESSONS: [Lesson; 3] = {
    use MazeAction::*;
    [
        Lesson {
            title: "1. Push",
            words: "Slide the spare tile in at an arrow. The tile that falls out is the next spare, and a marble or \
                coin on it comes back on the other side.",
            by_mouse: "Mouse: right-click to turn the spare, and click an arrow.",
            by_touch: "Tap an arrow to take the spare there, and the spare to turn it. Then tap Push it in.",
            controls: &[(&[Left, Right], "Carry"), (&[Up, Down], "Turn"), (&[Confirm], "Push")],
        },
        Lesson {
            title: "2. Walk",
            words: "Roll as far as you like over the tiles that light up. Reaching the coin scores it and ends your \
                turn.",
            by_mouse: "Mouse: click a tile to go there, and your own to end the turn.",
            by_touch: "Tap a tile to go there, and your own to end the turn.",
            controls: &[(&[Left, Up, Down, Right], "Walk"), (&[Confirm], "End the turn")],
        },
        Lesson {
            title: "3. Win",
            words: "Ten coins win. Win or lose, your score is your coins × 1000 / the seconds played.",
            by_mouse: "To look around with the mouse, drag the board and roll the wheel.",
            by_touch: "Drag the board to look around, and pinch to zoom.",
            controls: &[(&[Orbit], "Orbit"), (&[TiltUp, TiltDown], "Tilt"), (&[Zoom], "Zoom")],
        },
    ]
};

/// Returns whether its button was clicked.
pub fn show(ui: &Ui, bindings: &Bindings<MazeAction>, input: &Input) -> bool {
    if handheld::is_for_fingers(ui) {
        return show_for_fingers(ui);
    }
    ui::panel(ui, "maze help", Align2::CENTER_CENTER, ui.max_rect().center(), 680.0, |ui| {
        ui::line(ui, TITLE, 24.0, ACCENT);
        ui::paragraph(ui, TALE, 14.0, MUTED);
        for lesson in &LESSONS {
            ui.add_space(8.0);
            let strip = ui::strip(ui, 26.0);
            ui::text(ui.painter(), strip.left_center(), Align2::LEFT_CENTER, lesson.title, 20.0, ACCENT);
            let legends: Vec<_> =
                lesson.controls.iter().map(|(actions, _)| legend(actions, bindings, input)).collect();
            let hints: Vec<_> =
                legends.iter().zip(lesson.controls).map(|(keys, (_, does))| (keys.as_str(), *does)).collect();
            keys::hints(ui.painter(), strip.center(), &hints);
            ui::paragraph(ui, &format!("{} {}", lesson.words, lesson.by_mouse), 14.0, TEXT);
        }
        ui.add_space(8.0);
        let strip = ui::strip(ui, 30.0);
        page::button(ui, egui::Rect::from_center_size(strip.center(), vec2(140.0, 30.0)), "Got it", true)
    })
}

fn show_for_fingers(ui: &Ui) -> bool {
    let lessons = LESSONS.map(|lesson| (lesson.title, format!("{} {}", lesson.words, lesson.by_touch)));
    let lessons = lessons.iter().map(|(title, words)| (*title, words.as_str()));
    handheld::help_page(ui, "Magic Maze", &Vec::from_iter(lessons.chain([(TITLE, TALE)])))
}

/// The first key of each action, or its button if the player has a gamepad in hand.
pub fn legend(actions: &[MazeAction], bindings: &Bindings<MazeAction>, input: &Input) -> String {
    let name = |&action: &MazeAction| match action {
        _ if !input.is_pad_in_use => bindings.keys(action).first().map_or("–", |key| keys::legend(key)),
        MazeAction::Up => "↑",
        MazeAction::Down => "↓",
        MazeAction::Left => "←",
        MazeAction::Right => "→",
        MazeAction::Confirm => "A",
        MazeAction::Pause | MazeAction::Help => "B",
        MazeAction::Zoom => "X",
        MazeAction::Orbit => "Y",
        MazeAction::TiltUp => "LB",
        MazeAction::TiltDown => "RB",
    };
    actions.iter().map(name).collect::<Vec<_>>().join(" ")
}
