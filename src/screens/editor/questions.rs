//! What the editor asks before work could be lost, and what follows from each answer:
//! saving, naming, overwriting, recovering and opening. Esc always leaves things as they are.

use egui::{Align2, Ui};

use super::{Editor, help};
use crate::audio::Cue;
use crate::base::names;
use crate::screens::Next;
use crate::session::Session;
use crate::session::first_level::FirstLevel;
use crate::session::open_level::OpenLevel;
use crate::store::catalog::{self, Entry};
use crate::store::level_file::{self, LevelFile, Obstacle};
use crate::store::recovery::AbandonedDraft;
use crate::ui;
use crate::ui::input::{Input, MenuKey};
use crate::ui::list::{List, ListStyle};
use crate::ui::menu::Menu;
use crate::ui::page::{self, Side};
use crate::ui::theme::{ACCENT, DANGER, MUTED, TEXT};

/// What the player was on the way to.
pub enum Afterwards {
    Stay,
    Leave,
    /// Quitting, or opening a dropped file.
    Close,
    Open(Box<FirstLevel>),
}

pub enum Question {
    Unsaved(Afterwards),
    Name {
        typed: String,
        complaint: Option<String>,
        afterwards: Afterwards,
    },
    Overwrite {
        file: LevelFile,
        obstacle: Obstacle,
        afterwards: Afterwards,
    },
    /// About the first of them.
    Recover(Vec<AbandonedDraft>),
    Open,
    Help,
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Yes,
    Discard,
    Rename,
    Reload,
    /// Of the levels on offer.
    Level(usize),
    Cancel,
}

pub struct Dialog {
    question: Question,
    menu: Menu,
    /// Of levels to open.
    list: List,
}

impl Dialog {
    fn show(&mut self, ui: &Ui, session: &mut Session, input: &Input, name: &str) -> Option<Answer> {
        let width = if matches!(self.question, Question::Help) { 540.0 } else { 360.0 };
        let answer =
            ui::panel(ui, "editor question", Align2::CENTER_CENTER, ui.max_rect().center(), width, |ui| {
                ui.ctx().move_to_top(ui.layer_id());
                let choices: &[(Answer, &str)] = match &mut self.question {
                    Question::Unsaved(_) => {
                        heading(
                            ui,
                            "Save your changes?",
                            &format!("“{name}” has changes that are not saved."),
                        );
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
                    Question::Open => return level_list(ui, &mut self.list, session, input),
                    Question::Help => {
                        help::list(ui);
                        &[(Answer::Cancel, "Close")]
                    }
                };
                self.menu.show(ui, &mut session.audio, input, choices)
            });
        answer.or(input.moved(MenuKey::Back).then_some(Answer::Cancel))
    }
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
    ui::line(ui, "Name your level", 22.0, ACCENT);
    ui::name_field(ui, typed, level_file::MAX_NAME_CHARS);
    let file = level_file::file_name(typed);
    let place =
        file.as_ref().map_or(session.folders.levels.clone(), |file| session.folders.levels.join(file));
    ui::paragraph(ui, &names::shown(&place), 12.0, MUTED);
    if file.is_some_and(|file| level_file::replaces_built_in(&file)) {
        ui::paragraph(ui, "Under this name it takes the place of the built-in level.", 13.0, ACCENT);
    }
    if let Some(complaint) = complaint {
        ui::paragraph(ui, &ui::sentence(complaint), 13.0, DANGER);
    }
}

/// The player's own come first.
fn levels_on_offer(session: &Session) -> impl Iterator<Item = &Entry> {
    let catalog = &session.catalog;
    catalog.custom.iter().chain(
        catalog.sets.iter().chain([&catalog.built_in]).chain(catalog::cups()).flat_map(|set| &set.entries),
    )
}

/// Its first row is for a new level.
fn level_list(ui: &mut Ui, list: &mut List, session: &mut Session, input: &Input) -> Option<Answer> {
    const ROWS: f32 = 10.0;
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
    let place = (STYLE, ui::strip(ui, ROWS * STYLE.row_height));
    let rows = list.show(ui, &mut session.audio, &mut Side::List, place, labels.len(), |_| false);
    for row in &rows {
        row.name(ui.painter(), 0.0, &labels[row.index]);
    }
    let cancel = ui::strip(ui, 30.0);
    if page::button(ui, cancel, "Cancel", false) {
        return Some(Answer::Cancel);
    }
    let is_chosen = input.moved(MenuKey::Accept) || rows.iter().any(|row| row.response.clicked());
    is_chosen.then(|| {
        session.audio.cue(Cue::MenuSelect);
        list.cursor.checked_sub(1).map_or(Answer::Yes, Answer::Level)
    })
}

impl Editor {
    pub(super) fn ask(&mut self, question: Question) -> Next {
        self.pointer.let_go();
        self.dialog = Some(Dialog { question, menu: Menu::default(), list: List::default() });
        Next::Stay
    }

    /// Work on the same file is offered first.
    pub(super) fn offer_recovery(&mut self, session: &mut Session) {
        let (mut orphans, complaints) = AbandonedDraft::find(&session.folders.recovery);
        for complaint in complaints {
            session.notices.warn(complaint);
        }
        let path = self.open_level.file.as_ref().map(|file| &file.path);
        orphans.sort_by_key(|orphan| path.is_some() && orphan.draft.path.as_ref() != path);
        if !orphans.is_empty() {
            self.ask(Question::Recover(orphans));
        }
    }

    /// Does what comes `afterwards`, once it has asked about unsaved work.
    pub(super) fn set_out(&mut self, afterwards: Afterwards, session: &mut Session) -> Next {
        if self.open_level.is_unsaved() {
            self.ask(Question::Unsaved(afterwards))
        } else {
            self.run(afterwards, session)
        }
    }

    pub(super) fn save(&mut self, afterwards: Afterwards, session: &mut Session) -> Next {
        match self.open_level.file.clone() {
            Some(file) => self.save_with_care(file, afterwards, session),
            None => self.ask_name(None, afterwards, session),
        }
    }

    pub(super) fn ask_name(
        &mut self,
        complaint: Option<String>,
        afterwards: Afterwards,
        session: &Session,
    ) -> Next {
        let typed = level_file::free_name(&session.folders.levels, &self.open_level.name);
        self.ask(Question::Name { typed, complaint, afterwards })
    }

    pub(super) fn converse(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> Next {
        let answer =
            self.dialog.as_mut().and_then(|dialog| dialog.show(ui, session, input, &self.open_level.name));
        let Some(answer) = answer else { return Next::Stay };
        let Some(dialog) = self.dialog.take() else { return Next::Stay };
        ui.ctx().memory_mut(|memory| memory.stop_text_input());
        ui.ctx().request_repaint();
        match (dialog.question, answer) {
            (Question::Recover(mut orphans), _) => {
                let orphan = orphans.remove(0);
                match answer {
                    Answer::Yes => *self = Self::with(OpenLevel::recover(orphan, session)),
                    Answer::Discard => orphan.discard(),
                    _ => {}
                }
                if answer == Answer::Yes || orphans.is_empty() {
                    Next::Stay
                } else {
                    self.ask(Question::Recover(orphans))
                }
            }
            (Question::Help, _) | (_, Answer::Cancel) => Next::Stay,
            (Question::Unsaved(afterwards), Answer::Discard) => {
                self.open_level.discard();
                self.run(afterwards, session)
            }
            (Question::Unsaved(afterwards), _) => self.save(afterwards, session),
            (Question::Name { typed, afterwards, .. }, _) => match level_file::file_name(&typed) {
                Some(name) => {
                    let file = LevelFile::unseen(&session.folders.levels.join(name));
                    let own = self.open_level.file.clone().filter(|own| own.path == file.path);
                    self.save_with_care(own.unwrap_or(file), afterwards, session)
                }
                None => {
                    self.ask_name(Some("a name needs a letter or a digit".to_owned()), afterwards, session)
                }
            },
            (Question::Overwrite { afterwards, .. }, Answer::Rename) => {
                self.ask_name(None, afterwards, session)
            }
            (Question::Overwrite { .. }, Answer::Reload) => {
                self.open_level.reload(session);
                Next::Stay
            }
            (Question::Overwrite { file, afterwards, .. }, _) => self.write(file, afterwards, session),
            (Question::Open, Answer::Level(index)) => self.open_listed(index, session),
            (Question::Open, _) => self.set_out(Afterwards::Open(Box::new(FirstLevel::example())), session),
        }
    }

    fn open_listed(&mut self, index: usize, session: &mut Session) -> Next {
        let first_level = levels_on_offer(session).nth(index).and_then(|entry| match &entry.path {
            Some(path) => Some(FirstLevel::file(path)),
            None => entry.level.as_ref().ok().map(|level| Ok(FirstLevel::copy(&entry.name, level))),
        });
        match first_level {
            Some(Ok(first_level)) => return self.set_out(Afterwards::Open(Box::new(first_level)), session),
            Some(Err(refusal)) => session.notices.refuse(refusal),
            None => {}
        }
        Next::Stay
    }

    fn save_with_care(&mut self, file: LevelFile, afterwards: Afterwards, session: &mut Session) -> Next {
        match file.obstacle() {
            Some(obstacle) => self.ask(Question::Overwrite { file, obstacle, afterwards }),
            None => self.write(file, afterwards, session),
        }
    }

    fn write(&mut self, file: LevelFile, afterwards: Afterwards, session: &mut Session) -> Next {
        match self.open_level.save_to(file, session) {
            Ok(()) => self.run(afterwards, session),
            Err(error) => self.ask_name(Some(format!("{error:#}")), afterwards, session),
        }
    }

    fn run(&mut self, afterwards: Afterwards, session: &mut Session) -> Next {
        match afterwards {
            Afterwards::Stay => Next::Stay,
            Afterwards::Leave => Next::Back,
            Afterwards::Close => Next::Proceed,
            Afterwards::Open(first_level) => {
                *self = Self::with(OpenLevel::new(*first_level, session));
                // Its file may be the very one that was saved on the way here.
                self.open_level.follow_file(session);
                Next::Stay
            }
        }
    }
}
