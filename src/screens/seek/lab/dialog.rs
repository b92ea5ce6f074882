//! Saving and loading in the lab, and what it asks before a map or a file could be lost.
//! Esc always leaves things as they are.

use std::path::PathBuf;

use egui::{Align2, Ui};

use super::Lab;
use crate::base::names;
use crate::party::seek::grid::{Grid, MapCell};
use crate::party::seek::map::{Map, Tile};
use crate::platform::atomic;
use crate::platform::files;
use crate::screens::Next;
use crate::screens::seek::NamedMap;
use crate::session::Session;
use crate::store::maps::{self, MapChoice};
use crate::ui::canvas::Canvas;
use crate::ui::input::{Input, MenuKey};
use crate::ui::list::{List, ListStyle};
use crate::ui::menu::Menu;
use crate::ui::page::Side;
use crate::ui::theme::{ACCENT, MUTED};
use crate::ui::typing::{self, TypingEnd};
use crate::ui::{self, handheld};

const EMPTY_SIZE: MapCell = MapCell::new(25, 19);
const MAX_NAME_CHARS: usize = 40;

/// What to do once the dialog is done.
pub enum FollowUp {
    Stay,
    Leave,
    /// Quitting, or opening a dropped file.
    Close,
    Load(NamedMap),
}

enum Question {
    Unsaved,
    Name(String),
    Replace(PathBuf),
    /// Their rows come after that of the empty map.
    Load(Vec<MapChoice>, List),
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Yes,
    No,
    Cancel,
}

pub struct LabDialog {
    question: Question,
    follow_up: FollowUp,
    menu: Menu,
}

impl LabDialog {
    fn show(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> Option<Answer> {
        if let Question::Name(typed) = &mut self.question
            && handheld::is_for_fingers(ui)
        {
            let ending = typing::ask(ui, "Name your map", typed, MAX_NAME_CHARS);
            let is_done = ending == Some(TypingEnd::Done) || input.moved(MenuKey::Accept);
            return if is_done { Some(Answer::Yes) } else { ending.map(|_| Answer::Cancel) };
        }
        ui::panel(ui, "lab question", Align2::CENTER_CENTER, ui.max_rect().center(), 340.0, |ui| {
            self.show_question(ui, session, input)
        })
    }

    fn show_question(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Option<Answer> {
        const CANCEL: (Answer, &str) = (Answer::Cancel, "Cancel");
        let choices: &[_] = match &mut self.question {
            Question::Unsaved => {
                ui::line(ui, "Save your changes?", 22.0, ACCENT);
                &[(Answer::Yes, "Save"), (Answer::No, "Discard them"), CANCEL]
            }
            Question::Name(typed) => {
                ui::line(ui, "Name your map", 22.0, ACCENT);
                ui::name_field(ui, typed, MAX_NAME_CHARS);
                ui::paragraph(ui, &names::shown(&maps::path_for(&session.folders, typed)), 12.0, MUTED);
                &[(Answer::Yes, "Save"), CANCEL]
            }
            Question::Replace(path) => {
                ui::line(ui, "That name is taken", 22.0, ACCENT);
                ui::paragraph(ui, &names::shown(path), 12.0, MUTED);
                &[(Answer::No, "Save under another name"), (Answer::Yes, "Replace it"), CANCEL]
            }
            Question::Load(choices, list) => return show_list(ui, session, input, choices, list),
        };
        self.menu.show(ui, &mut session.audio, input, choices)
    }
}

fn show_list(
    ui: &mut Ui,
    session: &mut Session,
    input: &Input,
    choices: &[MapChoice],
    list: &mut List,
) -> Option<Answer> {
    const STYLE: ListStyle = ListStyle { follows_mouse: true, ..ListStyle::CONTENTS };
    let audio = &mut session.audio;
    let count = choices.len() + 1;
    ui::line(ui, "Load a map", 22.0, ACCENT);
    for &key in &input.menu {
        list.step(audio, key, count, |_| false);
    }
    let rect = handheld::list_strip(ui, count.min(10), STYLE.row_height);
    let rows = list.show(ui, audio, &mut Side::List, (STYLE, rect), count, |_| false);
    for row in &rows {
        row.name(
            ui.painter(),
            0.0,
            &row.index.checked_sub(1).map_or("Empty map".to_owned(), |index| choices[index].name()),
        );
    }
    let cancel = ui::strip(ui, Canvas::of(ui).target(28.0));
    if ui::page::button(ui, cancel, "Cancel", false) {
        return Some(Answer::Cancel);
    }
    (input.moved(MenuKey::Accept) || rows.iter().any(|row| row.response.clicked())).then_some(Answer::Yes)
}

impl Lab {
    fn ask(&mut self, question: Question, follow_up: FollowUp) -> Next {
        self.stroke = None;
        self.dialog = Some(LabDialog { question, follow_up, menu: Menu::default() });
        Next::Stay
    }

    pub(super) fn ask_for_name(&mut self, follow_up: FollowUp) -> Next {
        self.ask(Question::Name(self.current.name.clone()), follow_up)
    }

    pub(super) fn offer_maps(&mut self, session: &Session) -> Next {
        self.ask(Question::Load(MapChoice::on_offer(&session.folders), List::default()), FollowUp::Stay)
    }

    pub(super) fn after_offering_to_save(&mut self, follow_up: FollowUp) -> Next {
        if self.has_changes() { self.ask(Question::Unsaved, follow_up) } else { self.finish(follow_up) }
    }

    fn finish(&mut self, follow_up: FollowUp) -> Next {
        match follow_up {
            FollowUp::Stay => {}
            FollowUp::Leave => return Next::Back,
            FollowUp::Close => return Next::Proceed,
            FollowUp::Load(named) => self.open_map(named),
        }
        Next::Stay
    }

    fn save(&mut self, path: PathBuf, follow_up: FollowUp, session: &mut Session) -> Next {
        if let Err(error) = atomic::write_with_folder(&path, self.current.map.to_text().as_bytes()) {
            session.notices.warn(format!("{error:#}"));
            return Next::Stay;
        }
        session.notices.tell(format!("Saved {}", names::shown(&path)));
        self.saved = self.current.map.clone();
        self.current.name = MapChoice::File(path).name();
        self.finish(follow_up)
    }

    fn load(&mut self, choice: Option<&MapChoice>, session: &mut Session) -> Next {
        let empty = || NamedMap {
            name: "New map".to_owned(),
            map: Map { tiles: Grid::filled(EMPTY_SIZE, Tile::Ground) },
        };
        match choice.map_or_else(|| Ok(empty()), |choice| NamedMap::load(choice, None)) {
            Ok(named) => self.after_offering_to_save(FollowUp::Load(named)),
            Err(refusal) => Next::open(Err(refusal), session),
        }
    }

    pub(super) fn show_dialog(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> Next {
        let Some(mut dialog) = self.dialog.take() else { return Next::Stay };
        let answer = dialog.show(ui, session, input);
        let Some(answer) = answer.or(input.moved(MenuKey::Back).then_some(Answer::Cancel)) else {
            self.dialog = Some(dialog);
            return Next::Stay;
        };
        match (dialog.question, answer) {
            (_, Answer::Cancel) => Next::Stay,
            (Question::Unsaved, Answer::No) => {
                self.current.map = self.saved.clone();
                self.finish(dialog.follow_up)
            }
            (Question::Unsaved, _) | (Question::Replace(_), Answer::No) => {
                self.ask_for_name(dialog.follow_up)
            }
            (Question::Replace(path), _) => self.save(path, dialog.follow_up, session),
            (Question::Name(typed), _) => {
                let path = maps::path_for(&session.folders, &typed);
                // A file that holds just what the lab loaded or saved can be replaced without asking.
                let saved = self.saved.to_text();
                let is_own = files::read(&path, saved.len() + 1).is_ok_and(|bytes| bytes == saved.as_bytes());
                if files::exists(&path) && !is_own {
                    self.ask(Question::Replace(path), dialog.follow_up)
                } else {
                    self.save(path, dialog.follow_up, session)
                }
            }
            (Question::Load(choices, list), _) => {
                self.load(list.cursor.checked_sub(1).and_then(|index| choices.get(index)), session)
            }
        }
    }
}
