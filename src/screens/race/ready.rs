//! The card that waits for the first push, with the level's idea, its rules and the next time to beat.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Pos2, Rect, Ui, vec2};

use super::targets::Targets;
use crate::level::Level;
use crate::session::AuthorRun;
use crate::session::race_plan::RaceLevel;
use crate::store::settings::{Action, KeyBindings};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{ACCENT, TEXT};
use crate::ui::{self, headline, keys, medal, plate, text, touch, within};
use crate::view::hud;

/// Between two notes.
const GAP: f32 = 4.0;

/// Where the card goes on a canvas. It fits between the two sides of the HUD.
struct Card {
    title: Pos2,
    title_size: f32,
    /// From the title to the line on how to start.
    drop: f32,
    widest_note: f32,
}

impl Card {
    fn of(ui: &Ui) -> Self {
        let under_clock = hud::under_clock(ui);
        match Canvas::of(ui) {
            Canvas::Full => Self {
                title: within(ui.max_rect(), 0.5, 0.26),
                title_size: 54.0,
                drop: 56.0,
                widest_note: 540.0,
            },
            Canvas::Sideways => Self { title: under_clock, title_size: 36.0, drop: 39.0, widest_note: 344.0 },
            Canvas::Upright => {
                Self { title: under_clock + vec2(0.0, 6.0), title_size: 42.0, drop: 45.0, widest_note: 356.0 }
            }
        }
    }
}

/// Practice has no `targets`.
pub fn show(ui: &Ui, bindings: &KeyBindings, level: &RaceLevel, targets: Option<&Targets>) {
    let card = Card::of(ui);
    let words = match targets.and_then(Targets::time_to_beat) {
        Some((whose, time)) => format!("Beat {whose} {time}"),
        None => "Ready".to_owned(),
    };
    let size = ui::size_to_fit(ui.painter(), &words, card.title_size, card.widest_note);
    headline(ui.painter(), card.title, &words, size, ACCENT);
    let how_to_start = card.title + vec2(0.0, card.drop);
    show_how_to_start(ui, how_to_start, bindings, targets.is_some());

    let mut notes = Vec::from_iter(level.entry.about.clone().into_iter().chain(rules_of(&level.level)));
    if let Some(targets) = targets.filter(|targets| matches!(targets.author, AuthorRun::NotFound)) {
        notes.push(medal::without_solver(&targets.medals()).to_owned());
    }
    let is_phone = Canvas::of(ui).is_phone();
    let mut top = how_to_start + vec2(0.0, if is_phone { 17.0 + GAP } else { 24.0 });
    for words in &notes {
        top.y = show_note(ui, top, words, card.widest_note).bottom() + GAP;
    }
    if let Some(targets) = targets {
        // A phone's foot is for the hints.
        show_times_to_beat(ui, if is_phone { top + vec2(0.0, 17.0) } else { hud::foot(ui) }, targets);
    }
}

fn show_how_to_start(ui: &Ui, center: Pos2, bindings: &KeyBindings, is_timed: bool) {
    let painter = ui.painter();
    if touch::is_in_use(ui) {
        let words =
            if is_timed { "Drag anywhere to roll and start the clock" } else { "Drag anywhere to roll" };
        plate(
            painter,
            Rect::from_center_size(center, vec2(keys::width_of(painter, words, 15.0) + 28.0, 34.0)),
        );
        text(painter, center, Align2::CENTER_CENTER, words, 15.0, ACCENT);
    } else {
        let arrows = keys::of(bindings, &[Action::Left, Action::Up, Action::Down, Action::Right]);
        let does = if is_timed { "Push to start the clock" } else { "Push to roll" };
        keys::hint_bar(painter, center, &[(&arrows, does)]);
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

/// On a phone it may take two lines. Returns its plate.
fn show_note(ui: &Ui, top: Pos2, words: &str, widest: f32) -> Rect {
    let mut job = LayoutJob::simple(words.to_owned(), ui::font(13.0), TEXT, widest);
    if Canvas::of(ui).is_phone() {
        job.wrap.max_rows = 2;
    } else {
        job.wrap = TextWrapping::truncate_at_width(widest);
    }
    let galley = ui.painter().layout_job(job);
    let height = 12.0 + 16.0 * galley.rows.len() as f32;
    let rect = Align2::CENTER_TOP.anchor_size(top, vec2(galley.size().x + 28.0, height));
    plate(ui.painter(), rect);
    ui.painter().galley(rect.center() - 0.5 * galley.size(), galley, TEXT);
    rect
}

fn show_times_to_beat(ui: &Ui, center: Pos2, targets: &Targets) {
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
    let mut rect = text(painter, center, Align2::CENTER_CENTER, &parts.join("  ·  "), 14.0, TEXT);
    if let Some((medal, _)) = next_medal {
        rect.max.x += 26.0;
        medal::draw(painter, rect.right_center() - vec2(9.0, 0.0), 10.0, medal, true);
    }
    painter.set(
        backing,
        ui::plate_shape(Rect::from_center_size(rect.center(), vec2(rect.width() + 28.0, 34.0))),
    );
}
