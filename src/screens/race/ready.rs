//! The card that waits for the first push, with the level's idea, its rules and the next time to beat.

use egui::{Align2, Pos2, Rect, Ui, vec2};

use super::targets::Targets;
use crate::level::Level;
use crate::session::AuthorRun;
use crate::session::race_plan::RaceLevel;
use crate::store::settings::{Action, KeyBindings};
use crate::ui::theme::{ACCENT, TEXT};
use crate::ui::{self, headline, keys, medal, plate, text, within};
use crate::view::hud;

/// It fits between the two sides of the HUD in the narrowest window.
const WIDEST_NOTE: f32 = 540.0;

/// Practice has no `targets`.
pub fn show(ui: &Ui, bindings: &KeyBindings, level: &RaceLevel, targets: Option<&Targets>) {
    let title = within(ui.max_rect(), 0.5, 0.26);
    let words = match targets.and_then(Targets::time_to_beat) {
        Some((whose, time)) => format!("Beat {whose} {time}"),
        None => "Ready".to_owned(),
    };
    headline(ui.painter(), title, &words, ui::size_to_fit(ui.painter(), &words, 54.0, WIDEST_NOTE), ACCENT);
    let arrows = keys::of(bindings, &[Action::Left, Action::Up, Action::Down, Action::Right]);
    let does = if targets.is_some() { "Push to start the clock" } else { "Push to roll" };
    keys::hint_bar(ui.painter(), title + vec2(0.0, 56.0), &[(&arrows, does)]);

    let mut notes = Vec::from_iter(level.entry.about.clone().into_iter().chain(rules_of(&level.level)));
    if let Some(targets) = targets {
        if matches!(targets.author, AuthorRun::NotFound) {
            notes.push(medal::without_solver(&targets.medals()).to_owned());
        }
        show_times_to_beat(ui, targets);
    }
    for (row, words) in (0_u8..).zip(&notes) {
        show_note(ui, title + vec2(0.0, 94.0 + 32.0 * f32::from(row)), words);
    }
}

/// What the picture cannot tell before the start.
fn rules_of(level: &Level) -> Option<String> {
    let mut sentences = Vec::new();
    match level.rings().count() {
        0 => {}
        1 => sentences.push("Take the ring to open the finish.".to_owned()),
        count => sentences.push(format!("Take the {count} rings in order to open the finish.")),
    }
    if level.movers().next().is_some() {
        sentences.push("The ground moves once you do.".to_owned());
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn show_note(ui: &Ui, center: Pos2, words: &str) {
    let painter = ui.painter();
    let width = keys::width_of(painter, words, 13.0).min(WIDEST_NOTE);
    plate(painter, Rect::from_center_size(center, vec2(width + 28.0, 28.0)));
    ui::fitted_text(painter, center, Align2::CENTER_CENTER, words, 13.0, TEXT, WIDEST_NOTE);
}

fn show_times_to_beat(ui: &Ui, targets: &Targets) {
    let best = targets.best_time;
    let next_medal = targets.medals().next_after(best);
    let mut parts = Vec::new();
    parts.extend(best.map(|best| format!("Best {best}")));
    parts.extend(next_medal.map(|(medal, time)| format!("{} {time}", targets.medals().name(medal))));
    if parts.is_empty() {
        return;
    }
    let painter = ui.painter();
    let backing = painter.add(egui::Shape::Noop);
    let mut rect = text(painter, hud::foot(ui), Align2::CENTER_CENTER, &parts.join("  ·  "), 14.0, TEXT);
    if let Some((medal, _)) = next_medal {
        rect.max.x += 26.0;
        medal::draw(painter, rect.right_center() - vec2(9.0, 0.0), 10.0, medal, true);
    }
    painter.set(
        backing,
        ui::plate_shape(Rect::from_center_size(rect.center(), vec2(rect.width() + 28.0, 34.0))),
    );
}
