//! What a host's lobby tells those who are to join: the addresses, the certificate, and for browsers a link and its QR code.

use std::net::SocketAddr;

use egui::{Align2, FontId, LayerId, Order, Rect, Ui, Vec2, vec2};

use super::certificate::grouped;
use crate::net::protocol::MAIN_ROOM;
use crate::store::identity::Fingerprint;
use crate::ui::list::INSET;
use crate::ui::qr::QrCode;
use crate::ui::theme::{ACCENT, CORNER, EDGE, INK, MUTED};
use crate::ui::{self, page};

const CERTIFICATE_HEIGHT: f32 = 76.0;
const CAPTION_HEIGHT: f32 = 20.0;
const CODE_SIDE: f32 = 116.0;
const LINK_HEIGHT: f32 = 22.0;
const MOST_ADDRESSES: usize = 3;

pub struct HostDetails {
    addresses: Vec<SocketAddr>,
    certificate: Fingerprint,
    link: Option<BrowserLink>,
}

struct BrowserLink {
    text: String,
    code: QrCode,
}

impl HostDetails {
    /// `addresses` has the likeliest first.
    pub fn new(addresses: Vec<SocketAddr>, certificate: Fingerprint, serves_site: bool) -> Self {
        let link = addresses.first().filter(|_| serves_site).and_then(|address| {
            let text = format!("http://{address}/?room={MAIN_ROOM}");
            Some(BrowserLink { code: QrCode::new(&text)?, text })
        });
        Self { addresses, certificate, link }
    }

    /// What [`Self::show`] needs, under the lobby's members.
    pub fn height(&self) -> f32 {
        if self.link.is_some() { CAPTION_HEIGHT + CODE_SIDE + LINK_HEIGHT } else { CERTIFICATE_HEIGHT }
    }

    pub fn show(&self, ui: &Ui, rect: Rect) {
        let rect = rect.shrink2(vec2(INSET, 0.0));
        let Some(link) = &self.link else {
            return self.show_certificate(ui, rect, Align2::LEFT_TOP, "Your certificate", 4);
        };
        self.show_certificate(ui, rect, Align2::RIGHT_TOP, "Certificate", 2);
        link.show(ui, rect);
    }

    /// For the foot of the lobby's form.
    pub fn help(&self) -> String {
        let most = if self.link.is_some() { 1 } else { MOST_ADDRESSES };
        let addresses =
            Vec::from_iter(self.addresses.iter().take(most).map(SocketAddr::to_string)).join(" or ");
        match &self.link {
            _ if addresses.is_empty() => "This computer is on no network, so only it can join.".to_owned(),
            None => format!("Others can join at {addresses}"),
            Some(link) => format!("Others can join at {addresses}\nIn a browser: {}", link.text),
        }
    }

    /// In that corner of `rect`, with this many groups of digits to a line.
    fn show_certificate(&self, ui: &Ui, rect: Rect, corner: Align2, caption: &str, across: usize) {
        let at = corner.pos_in_rect(&rect) + vec2(0.0, 4.0);
        let below = at + vec2(0.0, ui::text(ui.painter(), at, corner, caption, 11.0, MUTED).height());
        ui.painter().text(below, corner, grouped(self.certificate, across), FontId::monospace(11.0), MUTED);
    }
}

impl BrowserLink {
    fn show(&self, ui: &Ui, rect: Rect) {
        let painter = ui.painter();
        let square = Rect::from_min_size(rect.min + vec2(0.0, CAPTION_HEIGHT), Vec2::splat(CODE_SIDE));
        let caption = square.center_top() - vec2(0.0, CAPTION_HEIGHT - 4.0);
        ui::text(painter, caption, Align2::CENTER_TOP, "Scan to join", 11.0, ACCENT);
        self.code.show(painter, square);
        let foot = rect.with_min_y(square.bottom());
        ui::label(painter, foot, "Point at it to enlarge it", 11.0, MUTED);
        if ui.rect_contains_pointer(square) {
            self.show_large(ui);
        }
    }

    /// For a whole room to scan from where they sit.
    fn show_large(&self, ui: &Ui) {
        const TEXT_HEIGHT: f32 = 44.0;
        let room = page::room(ui);
        let side = room.width().min(room.height() - TEXT_HEIGHT);
        let plate = Rect::from_center_size(room.center(), vec2(side, side + TEXT_HEIGHT));
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, egui::Id::unique("large code")));
        painter.rect(plate, CORNER, INK, EDGE, egui::StrokeKind::Inside);
        let (square, foot) = plate.shrink(INSET).split_top_bottom_at_y(plate.top() + side);
        self.code.show(&painter, square);
        let size = ui::size_to_fit(&painter, &self.text, 24.0, foot.width());
        ui::label(&painter, foot, &self.text, size, ACCENT);
    }
}
