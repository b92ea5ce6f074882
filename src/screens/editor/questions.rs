//! What the editor asks before work could be lost, and what follows from each answer:
//! saving, naming, overwriting, recovering and opening. Esc always leaves things as they are.

use egui::Ui;

use super::dialog::{Answer, Dialog, levels_on_offer};
use super::panels::number::{self, Field};
use super::{Editor, explain};
use crate::screens::Next;
use crate::session::Session;
use crate::session::first_level::FirstLevel;
use crate::session::open_level::OpenLevel;
use crate::store::level_file::{self, LevelFile, Obstacle};
use crate::store::recovery::AbandonedDraft;
use crate::ui::input::Input;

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
    /// For fingers. The mouse types in the panel itself.
    Number {
        field: Field,
        typed: String,
    },
    /// About the first of them.
    Recover(Vec<AbandonedDraft>),
    Open,
    Help,
}

impl Editor {
    pub(super) fn ask(&mut self, question: Question) -> Next {
        self.pointer.let_go();
        self.dialog = Some(Dialog::new(question));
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

    pub(super) fn ask_number(&mut self, name: &str) -> Next {
        let field = number::fields(&self.open_level.document).into_iter().find(|field| field.name == name);
        field.map_or(Next::Stay, |field| self.ask(Question::Number { typed: field.value.to_string(), field }))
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
            (Question::Number { field, typed }, _) => {
                let Some(value) = number::parse(&typed) else {
                    session.notices.flash(number::ADVICE);
                    return self.ask(Question::Number { field, typed });
                };
                if value != field.value {
                    explain(self.open_level.document.apply((field.edit)(value)), session);
                }
                Next::Stay
            }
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
