//! The main menu: two large buttons, and under them a row for each group of the rest.
//! Everything is one click away, and a new entry joins a row.

use egui::{Align2, Rect, Ui, pos2, vec2};

use crate::audio::{Audio, Cue};
use crate::platform::abilities::CAN_QUIT;
use crate::ui::canvas::Canvas;
use crate::ui::input::{Input, MenuKey};
use crate::ui::menu::Menu;
use crate::ui::theme::{EDGE, INK, MUTED, RAISED, TEXT};
use crate::ui::{self, keys};

const GAP: f32 = 5.0;
/// On both sides of a label together.
const LEAST_MARGINS: f32 = 12.0;
const CAPTION_HEIGHT: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Play,
    Tour,
    Today,
    Levels,
    Records,
    Rivals,
    #[cfg(not(offline))]
    Network,
    SplitScreen,
    Maze,
    Seek,
    Editor,
    Settings,
    Quit,
}

struct Group {
    /// A button that stands alone has none, and is large.
    caption: Option<&'static str>,
    entries: &'static [(Choice, &'static str)],
}

const GROUPS: &[Group] = &[
    Group { caption: None, entries: &[(Choice::Play, "Play")] },
    Group { caption: None, entries: &[(Choice::Tour, "The Tour")] },
    Group {
        caption: Some("AGAINST THE CLOCK"),
        entries: &[(Choice::Levels, "Levels"), (Choice::Today, "Today"), (Choice::Records, "Records")],
    },
    Group {
        caption: Some("AGAINST OTHERS"),
        entries: &[
            (Choice::Rivals, "Rivals"),
            #[cfg(not(offline))]
            (Choice::Network, "Network"),
            (Choice::SplitScreen, "Split screen"),
        ],
    },
    Group {
        caption: Some("PARTY GAMES"),
        entries: &[(Choice::Maze, "Magic Maze"), (Choice::Seek, "Hide'n Seek")],
    },
    Group {
        caption: Some(""),
        entries: if CAN_QUIT { LAST_ROW } else { LAST_ROW.split_at(LAST_ROW.len() - 1).0 },
    },
];

const LAST_ROW: &[(Choice, &str)] =
    &[(Choice::Editor, "Editor"), (Choice::Settings, "Settings"), (Choice::Quit, "Quit")];

#[derive(Default)]
pub struct TitleMenu {
    /// Its cursor counts the entries in reading order.
    menu: Menu,
}

/// Each entry in reading order, with its row and its column.
fn places() -> impl Iterator<Item = (Choice, usize, usize)> {
    let in_row = |(row, group): (usize, &'static Group)| {
        group.entries.iter().enumerate().map(move |(column, &(choice, _))| (choice, row, column))
    };
    GROUPS.iter().enumerate().flat_map(in_row)
}

impl TitleMenu {
    /// `streak` is of daily levels, and is shown on their button.
    pub fn show(&mut self, ui: &mut Ui, audio: &mut Audio, input: &Input, streak: usize) -> Option<Choice> {
        let mut is_chosen = self.steer(audio, input);
        let mut index = 0;
        for group in GROUPS {
            let (height, size) = if group.caption.is_none() { (35.0, 21.0) } else { (28.0, 15.0) };
            let height = Canvas::of(ui).target(height);
            if let Some(caption) = group.caption {
                show_caption(ui, caption);
            }
            let strip = ui::strip(ui, height);
            for (&(choice, label), rect) in group.entries.iter().zip(buttons(ui, strip, group, size)) {
                ui.painter().rect_filled(rect, 10, RAISED.gamma_multiply(0.7));
                is_chosen |= self.menu.row(ui, audio, index, rect);
                let color = if index == self.menu.cursor { INK } else { TEXT };
                ui::text(ui.painter(), rect.center(), Align2::CENTER_CENTER, label, size, color);
                if choice == Choice::Today && streak > 0 {
                    show_streak(ui, rect, streak);
                }
                index += 1;
            }
        }
        places().nth(self.menu.cursor).filter(|_| is_chosen).map(|(choice, ..)| choice)
    }

    /// Returns whether the entry under the cursor was accepted.
    fn steer(&mut self, audio: &mut Audio, input: &Input) -> bool {
        for &key in &input.menu {
            if key == MenuKey::Accept {
                audio.cue(Cue::MenuSelect);
                return true;
            }
            if let Some(next) = neighbour(self.menu.cursor, key).filter(|&next| next != self.menu.cursor) {
                self.menu.cursor = next;
                audio.cue(Cue::MenuMove);
            }
        }
        false
    }
}

fn buttons(ui: &Ui, strip: Rect, group: &Group, size: f32) -> Vec<Rect> {
    let needs =
        group.entries.iter().map(|(_, label)| keys::width_of(ui.painter(), label, size) + LEAST_MARGINS);
    ui::page::buttons_across(strip, &Vec::from_iter(needs), GAP)
}

/// It goes round the ends. Up from Play is the last of all.
fn neighbour(cursor: usize, key: MenuKey) -> Option<usize> {
    let (_, row, column) = places().nth(cursor)?;
    let columns = GROUPS[row].entries.len();
    let (row, column) = match key {
        MenuKey::Up if row == 0 => return Some(places().count() - 1),
        MenuKey::Up => (row - 1, column),
        MenuKey::Down => ((row + 1) % GROUPS.len(), column),
        MenuKey::Left => (row, (column + columns - 1) % columns),
        MenuKey::Right => (row, (column + 1) % columns),
        _ => return None,
    };
    let column = column.min(GROUPS[row].entries.len() - 1);
    places().position(|(_, its_row, its_column)| (its_row, its_column) == (row, column))
}

fn show_caption(ui: &mut Ui, caption: &str) {
    let strip = ui::strip(ui, if caption.is_empty() { 2.0 } else { CAPTION_HEIGHT });
    let at = strip.left_center() + vec2(0.0, if caption.is_empty() { 0.0 } else { 2.0 });
    let end =
        ui::text(ui.painter(), at, Align2::LEFT_CENTER, caption, Canvas::of(ui).legible(10.0), MUTED).right();
    let start = if caption.is_empty() { strip.left() } else { end + 8.0 };
    ui.painter().hline(start..=strip.right(), at.y, EDGE);
}

fn show_streak(ui: &Ui, button: Rect, streak: usize) {
    let words = streak.to_string();
    let size = vec2((keys::width_of(ui.painter(), &words, 11.0) + 8.0).max(16.0), 16.0);
    let badge = Align2::RIGHT_CENTER.anchor_size(pos2(button.right() + 2.0, button.top() + 2.0), size);
    ui.painter().rect_filled(badge, 8, ui::theme::GOOD);
    ui::text(ui.painter(), badge.center(), Align2::CENTER_CENTER, &words, 11.0, INK);
}
