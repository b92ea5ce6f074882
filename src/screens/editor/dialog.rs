//! Shows a question over the editor, and reads the answer.

use egui::{Align2, Ui};

use super::questions::Question;
use super::{help, touch_help};
use crate::audio::Cue;
use crate::base::names;
use crate::session::Session;
use crate::store::catalog::{self, Entry};
use crate::store::level_file::{self, Obstacle};
use crate::ui::canvas::Canvas;
use crate::ui::input::{Input, MenuKey};
use crate::ui::list::{List, ListStyle};
use crate::ui::menu::Menu;
use crate::ui::page::{self, Side};
use crate::ui::theme::{ACCENT, DANGER, MUTED, TEXT};
use crate::ui::typing::{self, TypingEnd};
use crate::ui::{self, handheld};

const NAME_TITLE: &str = "Name your level";
const REPLACES_BUILT_IN: &str = "Under this name it takes the place of the built-in level.";
const MOST_DIGITS: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Yes,
    Discard,
    Rename,
    Reload,
    /// Of the levels on offer.
    Level(usize),
    Cancel,
}

pub struct Dialog {
    pub question: Question,
    menu: Menu,
    /// Of levels to open.
    list: List,
}

impl Dialog {
    pub fn new(question: Question) -> Self {
        Self { question, menu: Menu::default(), list: List::default() }
    }

    pub fn show(&mut self, ui: &Ui, session: &mut Session, input: &Input, name: &str) -> Option<Answer> {
        let is_for_fingers = handheld::is_for_fingers(ui);
        let answer = match &mut self.question {
            Question::Number { field, typed } => ask_for_text(ui, input, field.name, typed, MOST_DIGITS),
            Question::Name { typed, complaint, .. } if is_for_fingers => {
                let usual = if replaces_built_in(typed) { REPLACES_BUILT_IN } else { NAME_TITLE };
                let label = ui::sentence(complaint.as_deref().unwrap_or(usual));
                ask_for_text(ui, input, &label, typed, level_file::MAX_NAME_CHARS)
            }
            Question::Help if is_for_fingers => touch_help::show_page(ui).then_some(Answer::Cancel),
            _ => self.show_panel(ui, session, input, name),
        };
        answer.or(input.moved(MenuKey::Back).then_some(Answer::Cancel))
    }

    fn show_panel(&mut self, ui: &Ui, session: &mut Session, input: &Input, name: &str) -> Option<Answer> {
        let width = if matches!(self.question, Question::Help) { 540.0 } else { 360.0 };
        ui::panel(ui, "editor question", Align2::CENTER_CENTER, ui.max_rect().center(), width, |ui| {
            ui.ctx().move_to_top(ui.layer_id());
            let choices: &[(Answer, &str)] = match &mut self.question {
                Question::Unsaved(_) => {
                    heading(ui, "Save your changes?", &format!("“{name}” has changes that are not saved."));
                    &[
                        (Answer::Yes, "Save"),
                        (Answer::Discard, "Discard them"),
                        (Answer::Cancel, "Keep editing"),
                    ]
                }
                Question::Name { typed, complaint, .. } => {
                    name_field(ui, session, typed, complaint.as_deref());
                    &[(Answer::Yes, "Save"), (Answer::Cancel, "Cancel")]
                }
                Question::Overwrite { file, obstacle, .. } => overwrite(ui, &file.name(), *obstacle),
                Question::Recover(orphans) => {
                    let draft = &orphans.first()?.draft;
                    let words =
                        format!("The game closed before your changes to “{}” were saved.", draft.name);
                    heading(ui, "Unsaved work was found", &words);
                    &[
                        (Answer::Yes, "Recover it"),
                        (Answer::Discard, "Discard it"),
                        (Answer::Cancel, "Not now"),
                    ]
                }
                Question::Number { .. } => return None,
                Question::Open => return level_list(ui, &mut self.list, session, input),
                Question::Help => {
                    help::list(ui);
                    &[(Answer::Cancel, "Close")]
                }
            };
            self.menu.show(ui, &mut session.audio, input, choices)
        })
    }
}

fn ask_for_text(
    ui: &Ui,
    input: &Input,
    label: &str,
    typed: &mut String,
    most_chars: usize,
) -> Option<Answer> {
    match typing::ask(ui, label, typed, most_chars) {
        Some(TypingEnd::Done) => Some(Answer::Yes),
        Some(TypingEnd::Cancelled) => Some(Answer::Cancel),
        None => input.moved(MenuKey::Accept).then_some(Answer::Yes),
    }
}

fn replaces_built_in(name: &str) -> bool {
    level_file::file_name(name).is_some_and(|file| level_file::replaces_built_in(&file))
}

fn heading(ui: &mut Ui, title: &str, words: &str) {
    ui::line(ui, title, 22.0, ACCENT);
    ui.vertical_centered(|ui| ui::paragraph(ui, words, 14.0, TEXT));
    ui.add_space(6.0);
}

/// The first choice, which Enter takes, loses nothing.
fn overwrite(ui: &mut Ui, file: &str, obstacle: Obstacle) -> &'static [(Answer, &'static str)] {
    const RENAME: (Answer, &str) = (Answer::Rename, "Save under another name");
    const CANCEL: (Answer, &str) = (Answer::Cancel, "Cancel");
    match obstacle {
        Obstacle::Taken => {
            heading(ui, "That name is taken", &format!("There is already a file called {file}."));
            &[RENAME, (Answer::Yes, "Replace it"), CANCEL]
        }
        Obstacle::Changed => {
            heading(
                ui,
                "The file has changed",
                &format!("Another program has saved {file} since you opened it."),
            );
            &[RENAME, (Answer::Yes, "Overwrite it"), (Answer::Reload, "Load that version"), CANCEL]
        }
        Obstacle::Comments => {
            heading(
                ui,
                "The file has comments",
                &format!("Only the numbers are saved, so {file} would lose its text."),
            );
            &[RENAME, (Answer::Yes, "Overwrite it"), CANCEL]
        }
    }
}

fn name_field(ui: &mut Ui, session: &Session, typed: &mut String, complaint: Option<&str>) {
    ui::line(ui, NAME_TITLE, 22.0, ACCENT);
    ui::name_field(ui, typed, level_file::MAX_NAME_CHARS);
    let file = level_file::file_name(typed);
    let place =
        file.as_ref().map_or(session.folders.levels.clone(), |file| session.folders.levels.join(file));
    ui::paragraph(ui, &names::shown(&place), 12.0, MUTED);
    if replaces_built_in(typed) {
        ui::paragraph(ui, REPLACES_BUILT_IN, 13.0, ACCENT);
    }
    if let Some(complaint) = complaint {
        ui::paragraph(ui, &ui::sentence(complaint), 13.0, DANGER);
    }
}

/// The player's own come first.
pub fn levels_on_offer(session: &Session) -> impl Iterator<Item = &Entry> {
    let catalog = &session.catalog;
    catalog.custom.iter().chain(
        catalog.sets.iter().chain([&catalog.built_in]).chain(catalog::cups()).flat_map(|set| &set.entries),
    )
}

/// Its first row is for a new level.
fn level_list(ui: &mut Ui, list: &mut List, session: &mut Session, input: &Input) -> Option<Answer> {
    const ROWS: usize = 10;
    const STYLE: ListStyle = ListStyle { follows_mouse: true, ..ListStyle::CONTENTS };
    let label = |entry: &Entry| {
        if entry.path.is_some() { entry.name.clone() } else { format!("A copy of {}", entry.name) }
    };
    let labels =
        Vec::from_iter(["New level".to_owned()].into_iter().chain(levels_on_offer(session).map(label)));
    for &key in input.menu.iter().take_while(|&&key| key != MenuKey::Accept) {
        list.step(&mut session.audio, key, labels.len(), |_| false);
    }

    ui::line(ui, "Open", 22.0, ACCENT);
    let place = (STYLE, handheld::list_strip(ui, ROWS, STYLE.row_height));
    let rows = list.show(ui, &mut session.audio, &mut Side::List, place, labels.len(), |_| false);
    for row in &rows {
        row.name(ui.painter(), 0.0, &labels[row.index]);
    }
    let cancel = ui::strip(ui, Canvas::of(ui).target(30.0));
    if page::button(ui, cancel, "Cancel", false) {
        return Some(Answer::Cancel);
    }
    let is_chosen = input.moved(MenuKey::Accept) || rows.iter().any(|row| row.response.clicked());
    is_chosen.then(|| {
        session.audio.cue(Cue::MenuSelect);
        list.cursor.checked_sub(1).map_or(Answer::Yes, Answer::Level)
    })
}
