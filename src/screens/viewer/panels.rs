//! What the viewer draws over the run: whose it is, the clock,
//! and the time line with its buttons.

use egui::{Align2, Rect, Sense, Ui, pos2, vec2};

use super::{CAMERA_KEY, Command, SPEEDS, Viewer};
use crate::race::Time;
use crate::session::Session;
use crate::store::settings::Action;
use crate::ui::input::Input;
use crate::ui::page::{self, Control};
use crate::ui::theme::{ACCENT, DANGER, GOOD, INK, MUTED, RAISED, TEXT};
use crate::ui::{self, counted, keys};
use crate::view::camera::CameraKind;

const WIDEST_BAR: f32 = 840.0;
const BUTTON: f32 = 32.0;

impl Viewer {
    /// Returns what the mouse asks for.
    pub(super) fn show(&mut self, ui: &Ui, session: &Session, input: &Input) -> Vec<Command> {
        let screen = page::room(ui);
        let mut commands = Vec::from_iter(self.show_title(ui, screen));
        self.show_clock(ui, screen);
        self.playback.view().show_messages(ui, None);
        let size = vec2(screen.width().min(WIDEST_BAR), 74.0);
        let bar = Align2::CENTER_BOTTOM.anchor_size(screen.center_bottom(), size);
        ui::plate(ui.painter(), bar);
        commands.extend(self.show_controls(ui, bar.shrink(10.0).with_max_y(bar.top() + 10.0 + BUTTON)));
        commands.extend(self.show_camera_button(ui, screen));
        self.show_keys(ui, session, input, bar.center_bottom() - vec2(0.0, 17.0));
        commands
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

    /// Under the title.
    fn show_camera_button(&self, ui: &Ui, screen: Rect) -> Option<Command> {
        let rect = Rect::from_min_size(screen.min + vec2(0.0, 62.0), vec2(164.0, 28.0));
        page::button(ui, rect, &format!("{} camera", self.camera.kind().name()), false)
            .then_some(Command::NextCamera)
    }

    fn show_title(&self, ui: &Ui, screen: Rect) -> Option<Command> {
        let replay = &self.replay;
        let mut about =
            vec![replay.player.clone(), replay.time.map_or("no finish".to_owned(), |time| time.to_string())];
        about.extend((!self.falls.is_empty()).then(|| counted(self.falls.len(), "fall")));
        about.extend(replay.from.map(|_| "not from the start".to_owned()));
        about.extend(replay.has_old_physics().then(|| "old physics".to_owned()));
        let lines = [(self.entry.name.clone(), 20.0, ACCENT, 19.0), (about.join(" · "), 13.0, TEXT, 40.0)];

        let painter = ui.painter();
        let widths = lines.iter().map(|(words, size, ..)| keys::width_of(painter, words, *size));
        let width = widths.fold(0.0, f32::max).min(screen.width() - 260.0) + 1.0;
        let plate = Rect::from_min_size(screen.min, vec2(width + 70.0, 56.0));
        ui::plate(painter, plate);
        for (words, size, color, down) in &lines {
            ui::fitted_text(
                painter,
                plate.min + vec2(54.0, *down),
                Align2::LEFT_CENTER,
                words,
                *size,
                *color,
                width,
            );
        }
        let back = Rect::from_min_size(plate.min + vec2(10.0, 12.0), vec2(BUTTON, BUTTON));
        page::button(ui, back, "←", false).then_some(Command::Leave)
    }

    fn show_clock(&self, ui: &Ui, screen: Rect) {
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
        let plate = Align2::RIGHT_TOP.anchor_size(screen.right_top(), size);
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

    fn show_controls(&mut self, ui: &Ui, rect: Rect) -> Vec<Command> {
        let from_right = |right: f32, width: f32| {
            rect.with_min_x(rect.right() - right - width).with_max_x(rect.right() - right)
        };
        let play = rect.with_max_x(rect.left() + 44.0);
        let slower = from_right(190.0, BUTTON);
        let buttons = [
            (play, if self.is_playing() { "" } else { "▶" }, Command::PlayOrPause),
            (slower, "−", Command::Slower),
            (from_right(106.0, BUTTON), "+", Command::Faster),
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
        ui::text(ui.painter(), from_right(138.0, 52.0).center(), Align2::CENTER_CENTER, &speed, 15.0, TEXT);
        commands.extend(
            self.show_time_line(ui, rect.with_min_x(play.right() + 18.0).with_max_x(slower.left() - 18.0)),
        );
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
