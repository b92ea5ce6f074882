//! Everything that a button or a key asks of the editor,
//! and the one table of keys, from which the buttons' tips are made as well.

use egui::{Event, Key, KeyboardShortcut, ModifierNames, Modifiers};
use glam::DVec2;

use super::drag::TURN_STEP;
use super::panels::{Sheet, Tab};
use crate::level::ExtraKind;
use crate::level::limits::Row;
use crate::level_tools::brush::Brush;
use crate::level_tools::document::Edit;

#[derive(Clone, Debug, PartialEq)]
pub enum EditorCommand {
    /// Of the selection.
    Edit(Edit),
    /// Of the level's look.
    Restyle(Edit),
    /// An edit from a widget that is still held.
    TryOut(Edit),
    Undo,
    Redo,
    Copy,
    Cut,
    Paste(String),
    SelectAll,
    SelectNone,
    /// Asks for the selection's number of this name.
    AskNumber(&'static str),
    /// Selects the piece that a row comes from, and goes to it.
    Show(Row),
    Take(Brush),
    OpenTab(Tab),
    /// Opens it, or closes it.
    Switch(Sheet),
    /// Holds these keys down for a finger, or lets them go.
    Latch(Modifiers),
    GoTo(DVec2),
    Zoom(f64),
    Overhead,
    Play,
    /// Stops at this many seconds.
    Wind(f64),
    DriveFromPointer,
    DriveFromStart,
    ForgetDrive,
    BeAuthor,
    Solve,
    Open,
    Save,
    SaveAs,
    Share,
    Help,
    Leave,
}

pub const TURN_LEFT: Edit = Edit::Turn(-TURN_STEP);
pub const TURN_RIGHT: Edit = Edit::Turn(TURN_STEP);
pub const SHRINK: Edit = Edit::Scale(1.0 / 1.1);
pub const GROW: Edit = Edit::Scale(1.1);

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

/// A command's first row is the key that its tip names.
const KEYS: &[(Modifiers, Key, EditorCommand)] = &[
    (PLAIN, Key::H, EditorCommand::Take(Brush::Hill)),
    (PLAIN, Key::O, EditorCommand::Take(Brush::Hole)),
    (PLAIN, Key::K, EditorCommand::Take(Brush::Spike)),
    (PLAIN, Key::R, EditorCommand::Take(Brush::Ramp)),
    (PLAIN, Key::L, EditorCommand::Take(Brush::Wall)),
    (PLAIN, Key::C, EditorCommand::Take(Brush::Channel)),
    (PLAIN, Key::G, EditorCommand::Take(Brush::Extra(ExtraKind::Ring))),
    (PLAIN, Key::Q, EditorCommand::Edit(TURN_LEFT)),
    (PLAIN, Key::E, EditorCommand::Edit(TURN_RIGHT)),
    (SHIFT, Key::Q, EditorCommand::Edit(SHRINK)),
    (SHIFT, Key::E, EditorCommand::Edit(GROW)),
    (PLAIN, Key::B, EditorCommand::Edit(Edit::BreakUp)),
    (PLAIN, Key::Space, EditorCommand::Play),
    (CTRL, Key::A, EditorCommand::SelectAll),
    (CTRL, Key::D, EditorCommand::Edit(Edit::Duplicate)),
    (PLAIN, Key::X, EditorCommand::Edit(Edit::Mirror)),
    (SHIFT, Key::X, EditorCommand::Edit(Edit::MirrorCopy)),
    (PLAIN, Key::I, EditorCommand::Edit(Edit::Invert)),
    (PLAIN, Key::Delete, EditorCommand::Edit(Edit::Delete)),
    (PLAIN, Key::Backspace, EditorCommand::Edit(Edit::Delete)),
    (CTRL, Key::Z, EditorCommand::Undo),
    (CTRL, Key::Y, EditorCommand::Redo),
    (CTRL_SHIFT, Key::Z, EditorCommand::Redo),
    (PLAIN, Key::Home, EditorCommand::GoTo(DVec2::new(0.0, -5200.0))),
    (PLAIN, Key::End, EditorCommand::GoTo(DVec2::new(0.0, 5400.0))),
    (PLAIN, Key::Plus, EditorCommand::Zoom(1.0)),
    (PLAIN, Key::Equals, EditorCommand::Zoom(1.0)),
    (PLAIN, Key::Minus, EditorCommand::Zoom(-1.0)),
    (PLAIN, Key::V, EditorCommand::Overhead),
    (PLAIN, Key::T, EditorCommand::DriveFromPointer),
    (PLAIN, Key::F1, EditorCommand::DriveFromStart),
    (PLAIN, Key::F, EditorCommand::Solve),
    (CTRL, Key::O, EditorCommand::Open),
    (CTRL, Key::S, EditorCommand::Save),
    (CTRL_SHIFT, Key::S, EditorCommand::SaveAs),
    (PLAIN, Key::Questionmark, EditorCommand::Help),
];

impl EditorCommand {
    pub fn for_event(event: &Event) -> Option<Self> {
        match *event {
            Event::Copy => Some(Self::Copy),
            Event::Cut => Some(Self::Cut),
            Event::Paste(ref text) => Some(Self::Paste(text.clone())),
            Event::Key { key, pressed: true, repeat, modifiers, .. } => Self::for_key(key, modifiers, repeat),
            _ => None,
        }
    }

    fn for_key(key: Key, modifiers: Modifiers, repeat: bool) -> Option<Self> {
        let rows = || KEYS.iter().filter(|(_, bound, _)| *bound == key);
        let exact = rows().find(|(wanted, ..)| modifiers.matches_exact(*wanted));
        // Some layouts need Shift to type a sign.
        let loose = rows().find(|(wanted, ..)| modifiers.matches_logically(*wanted));
        let (.., command) = exact.or(loose)?;
        let may_repeat = matches!(command, Self::Undo | Self::Redo | Self::Zoom(_));
        (may_repeat || !repeat).then(|| command.clone())
    }

    /// After it, the player will want to see the view.
    pub fn closes_sheet(&self) -> bool {
        use EditorCommand::{Help, Latch, Open, Overhead, Save, SaveAs, SelectAll, SelectNone, Share, Take};
        matches!(
            self,
            Take(_) | Latch(_) | SelectAll | SelectNone | Open | Save | SaveAs | Share | Overhead | Help
        )
    }

    pub fn shortcut(&self) -> Option<String> {
        let &(modifiers, key, _) = KEYS.iter().find(|row| row.2 == *self)?;
        Some(KeyboardShortcut::new(modifiers, key).format(&ModifierNames::NAMES, cfg!(target_os = "macos")))
    }
}
