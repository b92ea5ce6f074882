//! The rules and the keys on one screen.
//! Its numbers come from the tuning and its keys from the bindings, so it is never out of date.

use egui::{Align2, Ui};

use super::play::orders::{self, Order};
use crate::party::seek::tuning::{
    CAMPER_STEPS, CHARGE_STEPS, HEARTS, PROWL_STEPS, STRIKE_HARM, THROW_HARM, THROW_RANGE,
};
use crate::session::Session;
use crate::ui::input::{Input, MenuKey};
use crate::ui::menu::Menu;
use crate::ui::theme::{ACCENT, MUTED, TEXT};
use crate::ui::{self, handheld, keys};

const TITLE: &str = "Hide'n Seek with the Bear";
const BY_TOUCH: (&str, &str) = (
    "By touch",
    "Tap a dot to see the way there, and again to walk it. Tap the Bear to attack, or any other ground to face it.",
);

/// Returns whether it has been closed.
pub fn show(ui: &Ui, session: &mut Session, input: &Input) -> bool {
    let rules = [
        ("The aim", format!("Take all the Bear's courage to drive it off. {HEARTS} mauls put a camper down, and you lose when all are down.")),
        ("Your turn", format!("Take up to {CAMPER_STEPS} steps, turn freely, and attack once at any point if you see the Bear: a stick from beside it takes {STRIKE_HARM}, and a stone from up to {THROW_RANGE} cells takes {THROW_HARM} but may miss. Both do double if it does not see you.")),
        ("The Bear", format!("It goes for the closest camper that it sees, up to {CHARGE_STEPS} steps. If it starts its turn seeing nobody, it takes only {PROWL_STEPS}, toward where it last saw someone.")),
        ("Sight", "Trees, rocks, campers and the Bear all block it. Lit ground is what the party sees and dim ground what it remembers. Red crosses are where the Bear is watching, and a paw print is where it was last seen.".to_owned()),
        ("To win", "Hit, then end your turn off the red crosses. When someone has to be seen, let it be whoever has hearts to spare.".to_owned()),
    ];
    if handheld::is_for_fingers(ui) {
        let mut topics = Vec::from_iter(rules.iter().map(|(topic, words)| (*topic, words.as_str())));
        topics.insert(1, BY_TOUCH);
        let is_closed = handheld::help_page(ui, TITLE, &topics);
        return is_closed || input.moved(MenuKey::Accept) || input.moved(MenuKey::Back);
    }
    let closed = ui::panel(ui, "seek help", Align2::CENTER_CENTER, ui.max_rect().center(), 660.0, |ui| {
        ui.ctx().move_to_top(ui.layer_id());
        ui::line(ui, TITLE, 26.0, ACCENT);
        for (topic, words) in &rules {
            ui.add_space(3.0);
            ui.horizontal_top(|ui| {
                let corner = ui.allocate_space(egui::vec2(84.0, 18.0)).1.left_top();
                ui::text(ui.painter(), corner, Align2::LEFT_TOP, topic, 15.0, ACCENT);
                ui::paragraph(ui, words, 14.0, TEXT);
            });
        }
        let row = Order::HINTED.map(|(order, does)| (orders::legend(order, session, input), does));
        let center = ui::strip(ui, 34.0).center();
        keys::hints(ui.painter(), center, &row.each_ref().map(|(legend, does)| (legend.as_str(), *does)));
        ui::line(
            ui,
            "Or click a dotted cell to walk there, or the Bear to attack. A right click turns you that way.",
            13.0,
            MUTED,
        );
        Menu::default().show(ui, &mut session.audio, input, &[((), "Close")])
    });
    closed.is_some() || input.moved(MenuKey::Back)
}
