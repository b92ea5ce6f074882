//! What the mouse and the keys do: a line at the foot of the window for the moment at hand,
//! and the whole list on request.

use egui::{Align2, Ui, vec2};

use super::drag::Drag;
use super::handles::Handle;
use super::pointer::shape_in_hand;
use super::target::Target;
use crate::level_tools::brush::Brush;
use crate::level_tools::document::Document;
use crate::ui::theme::{ACCENT, TEXT};
use crate::ui::{self, keys};

type Hint = (&'static str, &'static str);

const DRIVE: Hint = ("T", "Drive from here");
const DRAW: Hint = ("Drag", "Draw a line or a curve");
const PUT_BACK: Hint = ("Esc", "Put it back");
const TRAVEL: Hint = ("← ↑ ↓ →", "Travel");
/// While a number is being typed, the other keys are for it.
pub const TYPING: &[Hint] = &[("Enter", "Done"), ("Esc", "Cancel")];

pub fn hints(drag: Option<&Drag>, hover: Target, document: &Document, brush: Brush) -> &'static [Hint] {
    match (drag, hover) {
        (Some(Drag::Move { .. } | Drag::Reshape { .. } | Drag::Aim(_)), _) => {
            &[("Ctrl", "Snap to the squares"), PUT_BACK]
        }
        (Some(Drag::Turn { .. }), _) => &[("Ctrl", "In steps of 15°"), PUT_BACK],
        (Some(Drag::Widen { .. } | Drag::Raise { .. } | Drag::Scale { .. }), _) => &[PUT_BACK],
        (Some(Drag::Draw(_)), _) => &[("Ctrl", "Straight, on the squares"), TRAVEL, ("Esc", "Cancel")],
        (Some(Drag::Box), _) => &[("Shift", "Add to the selection")],
        (_, Target::Handle(Handle::Radius | Handle::Height)) => {
            &[("Drag", "Resize"), ("Wheel", "Resize in steps")]
        }
        (_, Target::Handle(Handle::Point(_))) => &[("Drag", "Move it"), ("Shift Click", "Remove it")],
        (_, Target::Handle(Handle::Bend(_))) => &[("Drag", "Bend the line")],
        (_, Target::Handle(Handle::Aim)) => &[("Drag", "Aim")],
        (_, Target::Handle(Handle::Turn)) => &[("Drag", "Turn"), ("Q E", "Turn in steps")],
        (_, Target::Handle(Handle::Scale)) => &[("Drag", "Scale"), ("Shift Q E", "Scale in steps")],
        (_, Target::Piece(index)) if document.selection().contains(index) => &[
            ("Drag", "Move"),
            ("Wheel", "Size"),
            ("Shift Wheel", "Height"),
            ("Ctrl C", "Copy"),
            ("Del", "Delete"),
        ],
        (_, Target::Piece(_)) if brush.draws() => {
            &[("Click", "Select"), DRAW, ("Shift Click", "Select more")]
        }
        (_, Target::Piece(_)) => &[
            ("Click", "Select"),
            ("Drag", "Move"),
            ("Shift Click", "Select more"),
            ("Ctrl Click", "Place on it"),
        ],
        (_, Target::Ground(_)) if shape_in_hand(document, brush).is_some() => {
            &[("Drag", "Draw another"), ("Click", "Lead this one on to here"), TRAVEL, DRIVE]
        }
        _ if brush.draws() => &[DRAW, ("Shift Drag", "Select"), ("Wheel", "Zoom"), TRAVEL],
        (_, Target::Ground(_)) => &[("Click", "Place"), ("Drag", "Select"), ("Wheel", "Zoom"), TRAVEL, DRIVE],
        (_, Target::Sky) => {
            &[("Click the field", "Place"), ("Right drag", "Turn"), ("Wheel", "Zoom"), TRAVEL]
        }
    }
}

const COLUMNS: [&[(&str, &[Hint])]; 2] = [
    &[(
        "Build",
        &[
            ("H O K R", "Hill, hole, spike, ramp"),
            ("L C G", "Wall, channel, ring"),
            ("Click", "Place, or select"),
            ("Ctrl Click", "Place on another piece"),
            ("Drag", "Draw, move, or select"),
            ("Shift Click", "Select more"),
            ("Wheel", "Size of the selection"),
            ("Shift Wheel", "Height"),
            ("Ctrl A", "Select all"),
            ("Ctrl C X V", "Copy, cut, paste"),
            ("Ctrl D", "Duplicate"),
            ("X", "Mirror; with Shift, a twin"),
            ("Q E", "Turn; with Shift, scale"),
            ("B", "Break up a shape"),
            ("I", "Invert hills and holes"),
            ("Del", "Delete"),
            ("Ctrl Z", "Undo; with Shift, redo"),
        ],
    )],
    &[
        (
            "Look",
            &[
                ("← ↑ ↓ →", "Travel, or click the map"),
                ("Right drag", "Turn"),
                ("Middle drag", "Slide"),
                ("Ctrl Wheel", "Zoom, as do + and -"),
                ("V", "Top view"),
                ("Home End", "The start, the finish"),
                ("Space", "Play what moves"),
            ],
        ),
        (
            "Try and keep",
            &[
                ("T", "Drive from the pointer"),
                ("F1", "Drive from the start"),
                ("F", "Can it be finished?"),
                ("Ctrl S", "Save; with Shift, save as"),
                ("Ctrl O", "New level, or open one"),
            ],
        ),
    ],
];

pub fn list(ui: &mut Ui) {
    const ROW: f32 = 22.0;
    let room = ui::strip(ui, 18.0 * ROW);
    for (index, sections) in COLUMNS.iter().enumerate() {
        let mut pen = ui::within(room, 0.5 * index as f32, 0.0) + vec2(90.0, 0.5 * ROW);
        for (title, hints) in *sections {
            ui::text(ui.painter(), pen + vec2(8.0, 0.0), Align2::LEFT_CENTER, title, 15.0, ACCENT);
            for (legend, does) in *hints {
                pen.y += ROW;
                keys::cap(ui.painter(), pen, Align2::RIGHT_CENTER, legend);
                ui::text(ui.painter(), pen + vec2(8.0, 0.0), Align2::LEFT_CENTER, does, 13.0, TEXT);
            }
            pen.y += 2.0 * ROW;
        }
    }
}
