//! What the viewer draws over the run: whose it is, the clock,
//! and the time line with its buttons.

use egui::{Align2, Rect, Sense, Ui, pos2, vec2};

use super::layout::{TITLE_HEIGHT, ViewerLayout};
use super::{CAMERA_KEY, Command, SPEEDS, Viewer};
use crate::race::Time;
use crate::session::Session;
use crate::store::settings::Action;
use crate::ui::input::Input;
use crate::ui::page::{self, Control};
use crate::ui::theme::{ACCENT, DANGER, GOOD, INK, MUTED, RAISED, TEXT};
use crate::ui::{self, counted, handheld, keys};
use crate::view::camera::CameraKind;

impl Viewer {
    /// Returns what the mouse or a finger asks for.
    pub(super) fn show(&mut self, ui: &Ui, session: &Session, input: &Input) -> Vec<Command> {
        let layout = ViewerLayout::new(ui);
        let mut commands = Vec::from_iter(self.show_title(ui, &layout));
        self.show_clock(ui, layout.clock);
        self.playback.view().show_messages(ui, None);
        ui::plate(ui.painter(), layout.bar);
        commands.extend(self.show_controls(ui, &layout));
        let camera = format!("{} camera", self.camera.kind().name());
        commands.extend(page::button(ui, layout.camera, &camera, false).then_some(Command::NextCamera));
        if handheld::is_for_fingers(ui) {
            self.show_gestures(ui, layout.hint);
        } else {
            self.show_keys(ui, session, input, layout.bar.center_bottom() - vec2(0.0, 17.0));
        }
        commands
    }

    fn show_gestures(&self, ui: &Ui, rect: Rect) {
        let words = match self.camera.kind() {
            CameraKind::Chase | CameraKind::Trackside => return,
            CameraKind::Orbit => "Drag to circle, and pinch to zoom",
            CameraKind::Free => "Drag to look, and pinch to fly",
        };
        handheld::caption(ui, rect, words, 14.0, TEXT);
    }

    fn show_keys(&self, ui: &Ui, session: &Session, input: &Input, center: egui::Pos2) {
        let bindings = &session.settings.race_keys;
        let restart = keys::of(bindings, &[Action::Restart]);
        let camera = match bindings.action(CAMERA_KEY) {
            None => keys::legend(CAMERA_KEY).to_owned(),
            Some(_) => keys::of(bindings, &[Action::GiveUp]),
        };
        let pages = Control::Other { key: "PgUp PgDn", button: "LB RB" };
        let mut hints = vec![(Control::Accept, if self.is_playing() { "Pause" } else { "Play" })];
        hints.extend(match self.camera.kind() {
            CameraKind::Chase | CameraKind::Trackside => vec![
                (Control::LeftRight, if self.is_paused { "Step" } else { "Skip" }),
                (Control::UpDown, "Speed"),
                (Control::Other { key: &restart, button: "Y" }, "Race it"),
            ],
            CameraKind::Orbit => {
                vec![(Control::LeftRight, "Circle"), (Control::UpDown, "Rise"), (pages, "Zoom")]
            }
            CameraKind::Free => vec![(Control::LeftRight, "Turn"), (Control::UpDown, "Fly"), (pages, "Tilt")],
        });
        hints.extend([(Control::Other { key: &camera, button: "X" }, "Camera"), (Control::Back, "Back")]);
        let hints = Vec::from_iter(hints.into_iter().map(|(control, does)| (control.legend(input), does)));
        keys::hints(ui.painter(), center, &hints);
    }

    fn show_title(&self, ui: &Ui, layout: &ViewerLayout) -> Option<Command> {
        let replay = &self.replay;
        let mut about =
            vec![replay.player.clone(), replay.time.map_or("no finish".to_owned(), |time| time.to_string())];
        about.extend((!self.falls.is_empty()).then(|| counted(self.falls.len(), "fall")));
        about.extend(replay.from.map(|_| "not from the start".to_owned()));
        about.extend(replay.has_old_physics().then(|| "old physics".to_owned()));
        let lines = [(self.entry.name.clone(), 20.0, ACCENT, 19.0), (about.join(" · "), 13.0, TEXT, 40.0)];

        let painter = ui.painter();
        let widths = lines.iter().map(|(words, size, ..)| keys::width_of(painter, words, *size));
        let indent = layout.button + 22.0;
        let width = widths.fold(0.0, f32::max).min(layout.title.width() - indent - 16.0) + 1.0;
        let plate = Rect::from_min_size(layout.title.min, vec2(indent + width + 16.0, TITLE_HEIGHT));
        ui::plate(painter, plate);
        for (words, size, color, down) in &lines {
            ui::fitted_text(
                painter,
                plate.min + vec2(indent, *down),
                Align2::LEFT_CENTER,
                words,
                *size,
                *color,
                width,
            );
        }
        let back = Align2::LEFT_CENTER
            .anchor_size(plate.left_center() + vec2(10.0, 0.0), egui::Vec2::splat(layout.button));
        page::button(ui, back, "←", false).then_some(Command::Leave)
    }

    fn show_clock(&self, ui: &Ui, (anchor, corner): (Align2, egui::Pos2)) {
        let pose = self.playback.pose();
        let mut lines = vec![
            (Time::from_seconds(pose.clock).to_string(), 26.0, TEXT, 21.0),
            (format!("speed {:.0}", pose.velocity.length()), 12.0, MUTED, 43.0),
        ];
        let mut size = vec2(128.0, 56.0);
        let rings = self.replay.level.rings().count();
        if rings > 0 {
            lines.push((format!("rings {} of {rings}", pose.rings_taken), 12.0, MUTED, 58.0));
            size.y += 15.0;
        }
        let plate = anchor.anchor_size(corner, size);
        ui::plate(ui.painter(), plate);
        for (words, size, color, down) in lines {
            ui::text(
                ui.painter(),
                plate.right_top() + vec2(-14.0, down),
                Align2::RIGHT_CENTER,
                &words,
                size,
                color,
            );
        }
    }

    fn show_controls(&mut self, ui: &Ui, layout: &ViewerLayout) -> Vec<Command> {
        let ViewerLayout { button, time_row, speed_row: rect, .. } = *layout;
        let from_right = |right: f32, width: f32| {
            rect.with_min_x(rect.right() - right - width).with_max_x(rect.right() - right)
        };
        // In a row of their own, the buttons for the speed are at its left.
        let speed_end = if rect.top() > time_row.top() { rect.width() - 52.0 - 2.0 * button } else { 106.0 };
        let play = time_row.with_max_x(time_row.left() + 44.0);
        let buttons = [
            (play, if self.is_playing() { "" } else { "▶" }, Command::PlayOrPause),
            (from_right(speed_end + 52.0 + button, button), "−", Command::Slower),
            (from_right(speed_end, button), "+", Command::Faster),
            (from_right(0.0, 92.0), "Race it", Command::Race),
        ];
        let clicked = buttons
            .into_iter()
            .filter(|&(rect, label, command)| page::button(ui, rect, label, command == Command::Race));
        let mut commands = Vec::from_iter(clicked.map(|(.., command)| command));
        if self.is_playing() {
            for side in [-4.0, 4.0] {
                ui.painter().rect_filled(
                    Rect::from_center_size(play.center() + vec2(side, 0.0), vec2(4.0, 13.0)),
                    1,
                    TEXT,
                );
            }
        }
        let speed = format!("{}×", SPEEDS[self.speed]);
        ui::text(
            ui.painter(),
            from_right(speed_end + button, 52.0).center(),
            Align2::CENTER_CENTER,
            &speed,
            15.0,
            TEXT,
        );
        commands.extend(self.show_time_line(ui, time_row.with_min_x(play.right()).shrink2(vec2(18.0, 0.0))));
        commands
    }

    fn show_time_line(&mut self, ui: &Ui, rect: Rect) -> Option<Command> {
        let duration = self.replay.trajectory.duration();
        let at = |seconds: f64| {
            pos2(rect.left() + rect.width() * (seconds / duration.max(1e-3)) as f32, rect.center().y)
        };
        let track = Rect::from_center_size(rect.center(), vec2(rect.width(), 6.0));
        let knob = at(self.playback.seconds());
        let painter = ui.painter();
        painter.rect_filled(track, 3, RAISED);
        painter.rect_filled(track.with_max_x(knob.x), 3, ACCENT);
        for &fall in &self.falls {
            painter.rect_filled(Rect::from_center_size(at(fall), vec2(3.0, 16.0)), 1, DANGER);
        }
        for &ring in &self.rings {
            painter.circle(at(ring), 4.5, INK, (2.0, GOOD));
        }
        painter.circle(knob, 8.0, TEXT, (2.0, INK));

        let response = ui.interact(
            rect.expand2(vec2(10.0, 0.0)),
            ui.scope_id().with("time line"),
            Sense::CLICK | Sense::DRAG,
        );
        self.is_scrubbing = response.is_pointer_button_down_on();
        let share = ((response.interact_pointer_pos()?.x - rect.left()) / rect.width()).clamp(0.0, 1.0);
        Some(f64::from(share) * duration)
            .filter(|&seconds| seconds != self.playback.seconds())
            .map(Command::Seek)
    }
}
