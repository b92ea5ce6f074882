//! The end of a game: who won, a name for each person who played, and the high scores.
//! Scores are saved before names are asked for, so that closing the window loses none.

use std::time::Duration;

use egui::{Align2, Ui, vec2};

use super::hud::clock;
use super::setup::INNER_WIDTH;
use crate::audio::Cue;
use crate::base::names;
use crate::party::maze::PlayedBy;
use crate::session::Session;
use crate::store::maze_scores::{Score, ScoreTable};
use crate::store::records::TOP;
use crate::ui::canvas::Canvas;
use crate::ui::input::{Input, MenuKey};
use crate::ui::theme::{ACCENT, MUTED, TEXT};
use crate::ui::typing::{self, TypingEnd};
use crate::ui::{self, handheld, page};
use crate::view::maze::characters::Character;
use crate::view::maze::maze_match::MazeMatch;

/// Keys count for nothing this long after a game, so that its last Enter cannot skip the name.
const INPUT_DELAY_SECONDS: f64 = 1.2;
/// Of a phone's height. A longer table scrolls.
const TABLE_SHARE: f32 = 0.6;

struct NewScore {
    character: &'static Character,
    score: Score,
}

pub struct MazeResults {
    title: String,
    new_scores: Vec<NewScore>,
    /// How many of them have given a name.
    named: usize,
    typed: String,
    /// A finger has asked for the keyboard.
    is_typing: bool,
    table: Vec<Score>,
    input_delay: f64,
}

impl MazeResults {
    pub fn table_alone(session: &mut Session) -> Self {
        let title = "High scores".to_owned();
        let table = read_table(session);
        Self {
            title,
            new_scores: Vec::new(),
            named: 0,
            typed: String::new(),
            is_typing: false,
            table,
            input_delay: 0.0,
        }
    }

    pub fn of_game(maze: &MazeMatch, session: &mut Session) -> Self {
        let game = &maze.game;
        let humans: Vec<_> = maze
            .participants
            .iter()
            .zip(&game.players)
            .filter(|(participant, _)| participant.seat == PlayedBy::Human)
            .collect();
        let mut new_scores = Vec::new();
        for (participant, player) in humans {
            let score = Score::new(
                &session.folders.maze_scores,
                participant.name(),
                player.treasures,
                maze.played,
                game.options,
            );
            save(&score, session);
            new_scores.push(NewScore { character: participant.character, score });
        }
        let title = format!("{} wins!", maze.participants[game.turn].subject());
        Self { title, new_scores, input_delay: INPUT_DELAY_SECONDS, ..Self::table_alone(session) }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> bool {
        let is_listening = self.input_delay <= 0.0;
        self.input_delay -= input.seconds.min(super::LONGEST_FRAME);
        let is_naming = self.named < self.new_scores.len();
        if is_naming && is_listening && input.is_pad_in_use {
            for &key in &input.menu {
                typing::spell(&mut self.typed, key, names::MAX_PLAYER_CHARS);
            }
            page::hints(ui, page::room(ui).center_bottom() - vec2(0.0, 17.0), input, &typing::hints(input));
        }
        let is_clicked =
            if self.is_typing { self.ask_by_touch(ui) } else { self.show_panel(ui, is_listening) };
        if !is_listening || !(is_clicked || input.moved(MenuKey::Accept) || input.moved(MenuKey::Back)) {
            return true;
        }
        session.audio.cue(Cue::MenuSelect);
        self.is_typing = false;
        if let Some(NewScore { score, .. }) = self.new_scores.get_mut(self.named) {
            let typed = std::mem::take(&mut self.typed);
            if !typed.trim().is_empty() {
                score.player = names::player(&typed);
            }
            save(score, session);
            self.named += 1;
            self.table = read_table(session);
        }
        is_naming
    }

    /// Returns whether its button was clicked.
    fn show_panel(&mut self, ui: &Ui, is_listening: bool) -> bool {
        let room = page::room(ui);
        let canvas = Canvas::of(ui);
        let (anchor, width) = match canvas {
            Canvas::Upright => (Align2::CENTER_BOTTOM, room.width()),
            Canvas::Sideways | Canvas::Full => (Align2::LEFT_CENTER, INNER_WIDTH),
        };
        let is_naming = self.named < self.new_scores.len();
        ui::panel(ui, "maze results", anchor, anchor.pos_in_rect(&room), width, |ui| {
            ui::line(ui, &self.title, 26.0, ACCENT);
            ui.add_space(4.0);
            if is_naming {
                self.ask_name(ui, is_listening);
            } else if canvas.is_phone() {
                let tallest = TABLE_SHARE * room.height();
                handheld::scrolling(ui, "maze scores", tallest, |ui| self.show_table(ui));
            } else {
                self.show_table(ui);
            }
            ui.add_space(6.0);
            let strip = ui::strip(ui, canvas.target(30.0));
            page::button(ui, strip, if is_naming { "Keep this name" } else { "Continue" }, is_listening)
        })
    }

    /// Returns whether the name is done.
    fn ask_by_touch(&mut self, ui: &Ui) -> bool {
        let ending =
            typing::ask(ui, "Your name for the high scores", &mut self.typed, names::MAX_PLAYER_CHARS);
        if ending == Some(TypingEnd::Cancelled) {
            self.typed.clear();
            self.is_typing = false;
        }
        ending == Some(TypingEnd::Done)
    }

    fn ask_name(&mut self, ui: &mut Ui, is_listening: bool) {
        let NewScore { character, score } = &self.new_scores[self.named];
        let strip = ui::strip(ui, 52.0);
        character.draw(ui.painter(), strip.center(), 22.0);
        ui::line(ui, &format!("{:.1} points", score.points()), 24.0, TEXT);
        let summary = format!(
            "{} in {}",
            ui::counted(score.treasures as usize, "coin"),
            clock(u64::from(score.time_ms / 1000))
        );
        ui::line(ui, &summary, 14.0, MUTED);
        ui.add_space(6.0);
        ui::line(ui, &format!("{}, your name for the high scores", score.player), 13.0, ACCENT);
        // A keyboard that came up unasked would hide the score.
        if ui::touch::is_in_use(ui) {
            let strip = ui::strip(ui, Canvas::of(ui).target(30.0));
            self.is_typing = page::button(ui, strip, "Type another name", false) && is_listening;
            return;
        }
        let field = egui::TextEdit::singleline(&mut self.typed)
            .hint_text(score.player.as_str())
            .char_limit(names::MAX_PLAYER_CHARS)
            .font(ui::font(20.0))
            .margin(6)
            .desired_width(f32::INFINITY);
        let response = ui.add_enabled(is_listening, field);
        if is_listening && !response.has_focus() {
            response.request_focus();
        }
    }

    /// The top ten, and this game's scores wherever they stand.
    fn show_table(&self, ui: &mut Ui) {
        if self.table.is_empty() {
            ui::line(ui, "Nobody has finished a game yet.", 14.0, MUTED);
        }
        for (rank, score) in (1..).zip(&self.table) {
            let is_new = self.new_scores.iter().any(|new| new.score == *score);
            if rank > TOP && !is_new {
                continue;
            }
            let row = ui::strip(ui, if Canvas::of(ui).is_phone() { 28.0 } else { 22.0 });
            let small = Canvas::of(ui).legible(9.5);
            let color = if is_new { ACCENT } else { TEXT };
            let painter = ui.painter();
            let left = row.left_center();
            let date = ui::date(Duration::from_millis(score.saved_at_ms));
            let about = format!(
                "{} in {}, {2} × {2}, {date}",
                score.treasures,
                clock((score.time_ms / 1000).into()),
                score.board
            );
            ui::text(painter, left + vec2(22.0, 0.0), Align2::RIGHT_CENTER, &rank.to_string(), 14.0, MUTED);
            ui::fitted_text(
                painter,
                left + vec2(32.0, -5.0),
                Align2::LEFT_CENTER,
                &score.player,
                14.0,
                color,
                180.0,
            );
            ui::text(painter, left + vec2(32.0, small - 1.5), Align2::LEFT_CENTER, &about, small, MUTED);
            ui::text(
                painter,
                row.right_center(),
                Align2::RIGHT_CENTER,
                &format!("{:.1}", score.points()),
                17.0,
                color,
            );
        }
    }
}

fn save(score: &Score, session: &mut Session) {
    if let Err(error) = score.save() {
        session.notices.warn(format!("The score was not saved: {error:#}"));
    }
}

fn read_table(session: &mut Session) -> Vec<Score> {
    let table = ScoreTable::read(&session.folders.maze_scores);
    for notice in &table.notices {
        session.notices.warn(notice);
    }
    table.scores
}
