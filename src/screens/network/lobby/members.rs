//! The list of who is in the room.

use egui::{Align2, Rect, Ui, vec2};

use super::RoomDetails;
use crate::net::protocol::{Lobby, LobbyMember};
use crate::ui::list::INSET;
use crate::ui::theme::{ACCENT, DANGER, GOOD, MUTED, TEXT};
use crate::ui::{self, fitted_text};
use crate::view::Entrant;

pub const MEMBER_HEIGHT: f32 = 30.0;

pub fn show_members(ui: &Ui, mut rect: Rect, lobby: &Lobby, details: &RoomDetails) {
    let painter = ui.painter();
    if let Some(host_details) = details.host_details {
        let top = rect.bottom() - host_details.height();
        host_details.show(ui, rect.with_min_y(top));
        rect.max.y = top;
    }
    let height = MEMBER_HEIGHT.min(rect.height() / lobby.members.len() as f32);
    for (index, LobbyMember { entrant, is_ready, is_host }) in lobby.members.iter().enumerate() {
        let left = rect.left_top() + vec2(INSET, (index as f32 + 0.5) * height);
        let right = left + vec2(rect.width() - 2.0 * INSET, 0.0);
        Entrant::of_member(entrant, details.designs).show_badge(painter, left + vec2(10.0, 0.0), 10.0);
        let ready = if details.outdated.contains(&entrant.name) {
            ui::text(painter, right, Align2::RIGHT_CENTER, "Old game", 12.0, DANGER)
        } else {
            ui::text(painter, right, Align2::RIGHT_CENTER, if *is_ready { "Ready" } else { "" }, 12.0, GOOD)
        };
        let at = ready.left_center() - vec2(6.0, 0.0);
        let host =
            ui::text(painter, at, Align2::RIGHT_CENTER, if *is_host { "Host" } else { "" }, 12.0, MUTED);
        let at = left + vec2(28.0, 0.0);
        let color = if index == lobby.own { ACCENT } else { TEXT };
        fitted_text(painter, at, Align2::LEFT_CENTER, &entrant.name, 16.0, color, host.left() - at.x - 4.0);
    }
}
