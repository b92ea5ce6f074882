//! The records: a top ten for each level and each set, with clean runs apart.
//! Every run in them can be watched, raced, shared as a code, or found on disk.

mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use egui::{Rect, Ui, vec2};

use super::{Next, Route, Screen};
use crate::audio::Cue;
use crate::base::names;
use crate::platform::abilities::HAS_FOLDERS;
use crate::session::Session;
use crate::store::leaderboards::{self, FirstTable, Leaderboard, LeaderboardKind};
use crate::store::records::{Leg, Record};
use crate::ui::canvas::Canvas;
use crate::ui::input::{Input, MenuKey};
use crate::ui::list::{List, ListStyle};
use crate::ui::page::{self, Control, Page, Side};
use crate::ui::theme::{ACCENT, DANGER, MUTED, TEXT};
use crate::ui::{self, counted};

const LINES: ListStyle = ListStyle { side: Side::Details, row_height: 25.0, follows_mouse: false };
const BUTTON_HEIGHT: f32 = 30.0;
/// Above the buttons, for the replay's path.
const PATH_ROOM: f32 = 58.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Button {
    Watch,
    Race,
    Share,
    OpenFolder,
    /// Into the levels of a set's record, and out again.
    Unfold,
    Fold,
}

pub struct RecordsScreen {
    wanted: FirstTable,
    boards: Vec<Leaderboard>,
    list: List,
    lines: List,
    focus: Side,
    button: usize,
    /// The set's record whose levels are shown in place of the top ten.
    unfolded: Option<usize>,
    /// It has yet to be drawn.
    is_new: bool,
}

impl Button {
    fn label(self) -> &'static str {
        match self {
            Self::Watch => "Watch",
            Self::Race => "Race it",
            Self::Share => "Share",
            Self::OpenFolder if HAS_FOLDERS => "Folder",
            Self::OpenFolder => "Files",
            Self::Unfold => "Show its levels",
            Self::Fold => "Top ten",
        }
    }
}

impl RecordsScreen {
    pub fn new(wanted: FirstTable) -> Self {
        Self {
            wanted,
            boards: Vec::new(),
            list: List::default(),
            lines: List::default(),
            focus: Side::List,
            button: 0,
            unfolded: None,
            is_new: true,
        }
    }

    fn board(&self) -> &Leaderboard {
        &self.boards[self.list.cursor]
    }

    fn unfolded(&self) -> Option<&Record> {
        self.board().records.get(self.unfolded?)
    }

    fn line_count(&self) -> usize {
        self.unfolded().map_or(self.board().records.len(), |record| record.legs.len())
    }

    /// The run under the cursor. A set's record is not one, but holds several.
    fn leg(&self) -> Option<&Leg> {
        match self.unfolded() {
            Some(record) => record.legs.get(self.lines.cursor),
            None if self.board().kind == LeaderboardKind::Level => {
                self.board().records.get(self.lines.cursor)?.legs.first()
            }
            None => None,
        }
    }

    fn buttons(&self) -> &'static [Button] {
        use Button::*;
        match (self.leg(), self.unfolded) {
            (Some(_), Some(_)) => &[Watch, Race, Share, OpenFolder, Fold],
            (Some(_), None) => &[Watch, Race, Share, OpenFolder],
            (None, _) if self.line_count() > 0 => &[Unfold],
            (None, _) => &[],
        }
    }

    fn start_at_top(&mut self) {
        self.lines = List::default();
        self.button = 0;
        self.unfolded = None;
    }

    fn press(&mut self, session: &mut Session, key: MenuKey) -> Next {
        let audio = &mut session.audio;
        match (self.focus, key) {
            (Side::Details, MenuKey::Accept) => {
                return self.push(session, self.buttons().get(self.button).copied());
            }
            (Side::Details, MenuKey::Back) if self.unfolded.is_some() => {
                return self.push(session, Some(Button::Fold));
            }
            (Side::Details, MenuKey::Left) if self.button > 0 => {
                self.button -= 1;
                audio.cue(Cue::MenuMove);
                return Next::Stay;
            }
            (Side::Details, MenuKey::Right) if self.button + 1 < self.buttons().len() => {
                self.button += 1;
                audio.cue(Cue::MenuMove);
            }
            (Side::Details, _) => self.lines.step(audio, key, self.line_count(), |_| false),
            (Side::List, MenuKey::Accept | MenuKey::Right) if self.line_count() == 0 => return Next::Stay,
            (Side::List, _) => {
                self.list.step(audio, key, self.boards.len(), |index| {
                    self.boards[index].kind == LeaderboardKind::Heading
                });
                self.start_at_top();
            }
        }
        if self.focus.cross(audio, key) { Next::Back } else { Next::Stay }
    }

    fn push(&mut self, session: &mut Session, button: Option<Button>) -> Next {
        session.audio.cue(if button == Some(Button::Fold) { Cue::MenuBack } else { Cue::MenuSelect });
        match (button, self.leg()) {
            (Some(Button::Unfold), _) => {
                self.unfolded = Some(std::mem::take(&mut self.lines).cursor);
                self.focus = Side::Details;
            }
            (Some(Button::Fold), _) => {
                self.lines.cursor = self.unfolded.take().unwrap_or(0);
                self.button = 0;
            }
            (Some(Button::OpenFolder), _) => session.open_folder(&session.folders.replays.clone()),
            (Some(button), Some(leg)) => match session.records.replay(leg).map(Arc::new) {
                Ok(replay) if button == Button::Race => return Next::race_against(replay, session),
                Ok(replay) if button == Button::Share => {
                    session.share(&session.entry_of(&replay), Some(&replay))
                }
                Ok(replay) => return Next::Open(Route::Viewer(replay)),
                Err(error) => {
                    session.notices.warn(format!("The record stands, but has no replay: {error:#}"))
                }
            },
            _ => {}
        }
        Next::Stay
    }

    fn show_list(&mut self, ui: &Ui, session: &mut Session, rect: Rect) {
        let place = (ListStyle::CONTENTS, rect);
        let is_heading = |index: usize| self.boards[index].kind == LeaderboardKind::Heading;
        let rows =
            self.list.show(ui, &mut session.audio, &mut self.focus, place, self.boards.len(), is_heading);
        if rows.iter().any(|row| row.response.clicked()) {
            self.start_at_top();
        }
        for row in rows {
            let board = &self.boards[row.index];
            let painter = ui.painter();
            let taken = match board.records.first() {
                _ if !board.notices.is_empty() => row.value(painter, 0.0, "!", 16.0, DANGER),
                Some(best) if !best.has_old_physics() => {
                    row.value(painter, 0.0, &best.time.to_string(), 13.0, TEXT)
                }
                _ => 0.0,
            };
            let is_named_above = self.boards[row.index.saturating_sub(1)].title == board.title;
            match board.kind {
                LeaderboardKind::Heading => row.heading(painter, &board.title),
                LeaderboardKind::Set if is_named_above => {
                    row.label(painter, [0.0, taken], "Whole set", 16.0, ACCENT)
                }
                LeaderboardKind::Set => row.label(painter, [0.0, taken], &board.title, 16.0, ACCENT),
                LeaderboardKind::CleanSet => row.label(painter, [0.0, taken], "Clean runs", 16.0, ACCENT),
                LeaderboardKind::Level => row.name(painter, taken, &board.title),
            }
        }
    }

    /// Returns the button that was clicked.
    fn show_details(&mut self, ui: &mut Ui, session: &mut Session, plate: Rect) -> Option<Button> {
        ui::plate(ui.painter(), plate);
        let mut room =
            page::heading(ui, plate.shrink(Canvas::of(ui).padding()), &self.board().title, &self.about());
        room.min.y += self.show_notices(ui, room);
        if self.line_count() == 0 {
            let words = "No records yet. Finish it to set the first.";
            ui::text(ui.painter(), room.center(), egui::Align2::CENTER_CENTER, words, 16.0, MUTED);
            return None;
        }
        let canvas = Canvas::of(ui);
        let (above, buttons) = room.split_top_bottom_at_y(room.bottom() - canvas.target(BUTTON_HEIGHT));
        let path_room = if canvas.is_phone() { page::GAP } else { PATH_ROOM };
        let (lines, path) = above.split_top_bottom_at_y(above.bottom() - path_room);
        let place = (LINES, lines.with_min_y(lines.top() + table::HEADER));
        let count = self.line_count();
        let rows = self.lines.show(ui, &mut session.audio, &mut self.focus, place, count, |_| false);
        table::show(ui.painter(), lines.top(), &rows, self.board(), self.unfolded());
        if let Some(leg) = self.leg().filter(|_| !canvas.is_phone()) {
            let ui = &mut page::inside(ui, path.shrink2(vec2(0.0, 4.0)));
            ui.spacing_mut().item_spacing.y = 1.0;
            ui::paragraph(ui, "Share copies this run, to paste to a friend. Its replay is in", 12.0, MUTED);
            ui::paragraph(ui, &names::shown(&session.records.replay_path(leg)), 12.0, TEXT);
        }
        let first = self.buttons().first().copied();
        self.show_buttons(ui, buttons).or(first.filter(|_| rows.iter().any(|row| row.is_double_clicked)))
    }

    fn about(&self) -> String {
        match (self.unfolded(), self.board().kind) {
            (Some(record), _) => format!("{} by {}, level by level", record.time, record.player),
            (None, LeaderboardKind::Set) => "The ten best totals".to_owned(),
            (None, LeaderboardKind::CleanSet) => {
                "The ten best totals with no time-out and no restart".to_owned()
            }
            (None, _) => "The ten best times".to_owned(),
        }
    }

    /// Returns the height that they take.
    fn show_notices(&self, ui: &mut Ui, room: Rect) -> f32 {
        let Some((first, more)) = self.board().notices.split_first() else { return 0.0 };
        let ui = &mut page::inside(ui, room.with_max_y(room.top() + 0.3 * room.height()));
        ui::paragraph(ui, &ui::sentence(first), 12.0, DANGER);
        if !more.is_empty() {
            ui::paragraph(
                ui,
                &format!("The terminal names {}.", counted(more.len(), "other file")),
                12.0,
                DANGER,
            );
        }
        (ui.min_rect().height() + 6.0).min(0.3 * room.height())
    }

    fn show_buttons(&self, ui: &Ui, rect: Rect) -> Option<Button> {
        let buttons = self.buttons();
        let cells = page::cells(rect, buttons.len(), buttons.len(), page::GAP);
        let mut clicked = None;
        for (index, (&button, cell)) in buttons.iter().zip(cells).enumerate() {
            let is_lit = self.focus == Side::Details && index == self.button;
            if page::button(ui, cell, button.label(), is_lit) {
                clicked = Some(button);
            }
        }
        clicked
    }
}

impl Screen for RecordsScreen {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        let is_table_wanted = !matches!(self.wanted, FirstTable::Any);
        if std::mem::take(&mut self.is_new) && is_table_wanted && Canvas::of(ui) == Canvas::Upright {
            self.focus = Side::Details;
        }
        let next = Next::first(&input.menu, |key| self.press(session, key));
        let page = Page::show_in_turn(ui, &mut session.audio, "Records", &mut self.focus);
        if let Some(rect) = page.list {
            self.show_list(ui, session, rect);
        }
        let clicked = page.details.and_then(|plate| self.show_details(ui, session, plate));
        let mut hints = vec![(Control::UpDown, "Move"), (Control::Accept, "Select"), (Control::Back, "Back")];
        if self.focus == Side::Details && self.buttons().len() > 1 {
            hints.insert(1, (Control::LeftRight, "Choose"));
        }
        page::hints(ui, page.foot, input, &hints);
        match clicked {
            Some(_) => self.push(session, clicked),
            None if page.is_back_clicked => Next::Back,
            None => next,
        }
    }

    /// A race from here may have set a record, so the tables are read again.
    fn enter(&mut self, session: &mut Session) {
        session.play_title_song();
        let boards = leaderboards::read(&session.records, &session.catalog, &self.wanted);
        for board in boards.iter().filter(|board| board.kind != LeaderboardKind::CleanSet) {
            for notice in &board.notices {
                log::warn!("{notice}");
            }
        }
        let cursor = self.list.cursor;
        let old = std::mem::replace(&mut self.boards, boards);
        let is_the_one = |board: &Leaderboard| match old.get(cursor) {
            Some(old) => (old.kind, &old.title) == (board.kind, &board.title),
            None if matches!(self.wanted, FirstTable::Any) => !board.records.is_empty(),
            None => board.is_wanted,
        };
        let found = (0..self.boards.len()).filter(|&index| is_the_one(&self.boards[index]));
        // The first row is a heading.
        self.list.cursor = found.min_by_key(|index| index.abs_diff(cursor)).unwrap_or(1);
    }

    fn takes_codes(&self) -> bool {
        true
    }
}
