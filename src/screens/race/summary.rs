//! The first half of a level's results: the time, and what it comes to against the record, a challenge and the medals.

use std::cmp::Ordering;

use egui::{Align2, Ui, vec2};

use super::targets::Targets;
use crate::race::Time;
use crate::session::AuthorRun;
use crate::store::medals::Medal;
use crate::ui::theme::{ACCENT, MUTED, TEXT};
use crate::ui::{self, medal, text};
use crate::view::hud::{gap_color, signed};

pub struct Summary {
    pub caption: String,
    pub time: Time,
    pub previous_best: Option<Time>,
}

impl Summary {
    pub fn show(&self, ui: &mut Ui, targets: &Targets) {
        ui::line(ui, &self.caption, 16.0, MUTED);
        ui::line(ui, &self.time.to_string(), 52.0, TEXT);
        match self.previous_best.map(|best| self.time.seconds() - best.seconds()) {
            None => ui::line(ui, "First finish!", 18.0, ACCENT),
            Some(gap) if gap < 0.0 => {
                ui::line(ui, &format!("New record!  {}", signed(gap, 3)), 18.0, gap_color(gap))
            }
            Some(gap) => ui::line(ui, &format!("{} on the record", signed(gap, 3)), 18.0, gap_color(gap)),
        }
        show_challenge(ui, targets, self.time);
        show_medals(ui, targets, self.time);
    }
}

fn show_challenge(ui: &mut Ui, targets: &Targets, time: Time) {
    let Some((whose, to_beat)) = targets.time_to_beat() else { return };
    let gap = time.seconds() - to_beat.seconds();
    let words = match time.cmp(&to_beat) {
        Ordering::Less => format!("You beat {whose} {to_beat} by {:.3}", -gap),
        Ordering::Equal => format!("Tied with {whose} {to_beat}"),
        Ordering::Greater => format!("{gap:.3} behind {whose} {to_beat}"),
    };
    let size = ui::size_to_fit(ui.painter(), &words, 16.0, ui.available_width());
    ui::line(ui, &words, size, gap_color(gap));
}

fn show_medals(ui: &mut Ui, targets: &Targets, time: Time) {
    let strip = ui::strip(ui, 76.0);
    let medals = targets.medals();
    if Medal::BEST_FIRST.iter().all(|&medal| medals.time(medal).is_none()) {
        let is_searching = matches!(targets.author, AuthorRun::Searching);
        let words = if is_searching { "Working out the medals…" } else { medal::without_solver(&medals) };
        ui::label(ui.painter(), strip, words, 14.0, MUTED);
        return;
    }
    for (medal, across) in Medal::BEST_FIRST.into_iter().rev().zip([0.125, 0.375, 0.625, 0.875]) {
        let is_earned = medals.earned(time).is_some_and(|best| medal <= best);
        let center = ui::within(strip, across, 0.3);
        let color = if is_earned { TEXT } else { MUTED };
        medal::draw(ui.painter(), center, 17.0, medal, is_earned);
        text(ui.painter(), center + vec2(0.0, 28.0), Align2::CENTER_CENTER, medals.name(medal), 11.0, color);
        let target = medals.time(medal).map_or("–".to_owned(), |time| time.to_string());
        text(ui.painter(), center + vec2(0.0, 42.0), Align2::CENTER_CENTER, &target, 12.0, color);
    }
}
