//! Hands a frame's events to the pointer, the camera and the commands.

use egui::{Event, Modifiers, Ui};
use glam::Vec3Swizzles;

use super::command::EditorCommand;
use super::layout::EditorLayout;
use super::pointer::{Pointer, Tools};
use super::{Editor, explain};
use crate::base::problem::Problem;
use crate::screens::Next;
use crate::session::Session;
use crate::ui::handheld::Pinch;

impl Editor {
    /// The mouse in the view and the keys, in the order in which they came.
    pub(super) fn take_events(&mut self, ui: &Ui, layout: &EditorLayout, session: &mut Session) -> Next {
        let (mut events, held) = ui.input(|input| (input.events.clone(), input.modifiers));
        // The ground that travels under a drag is a move of that drag.
        if self.pointer.drag().is_some() && !self.orbit.is_still() {
            events.splice(..0, self.pointer.place.map(Event::PointerMoved));
        }
        self.is_steering_a_shortcut |= held.command;
        let is_distracted = self.is_distracted;
        let pinch = self.pinch.read(ui, layout.window);
        if let Some(pinch) = pinch.filter(|_| !is_distracted) {
            self.follow_pinch(pinch, layout);
        }
        if !layout.is_for_fingers() {
            self.latched = Modifiers::NONE;
        }
        let held = held.plus(self.latched);
        let is_free = |place| !is_distracted && pinch.is_none() && layout.is_in_view(ui, place);
        for event in &events {
            if let Event::PointerButton { pressed: true, .. } = event {
                self.preview.follow(self.open_level.document.level(), false, &session.wake);
            }
            self.is_steering_a_shortcut |= matches!(event, Event::Key { modifiers, .. } if modifiers.command);
            let Some(command) = EditorCommand::for_event(event).filter(|_| !is_distracted) else {
                self.use_pointer(layout, session, |pointer, tools| pointer.take(event, held, is_free, tools));
                continue;
            };
            let next = self.obey(command, ui, layout, session);
            if !matches!(next, Next::Stay) || self.dialog.is_some() {
                return next;
            }
        }
        self.use_pointer(layout, session, |pointer, tools| pointer.catch_up(held, tools));
        Next::Stay
    }

    fn use_pointer(
        &mut self,
        layout: &EditorLayout,
        session: &mut Session,
        act: impl FnOnce(&mut Pointer, &mut Tools) -> Result<(), Problem>,
    ) {
        let terrain = &self.preview.terrain;
        let viewport = &self.viewport(layout, terrain);
        let document = &mut self.open_level.document;
        let tools = &mut Tools {
            viewport,
            terrain,
            document,
            orbit: &mut self.orbit,
            brush: self.brush,
            latched: self.latched,
        };
        explain(act(&mut self.pointer, tools), session);
    }

    /// The ground between the fingers stays between them.
    fn follow_pinch(&mut self, pinch: Pinch, layout: &EditorLayout) {
        self.pointer.cancel(&mut self.open_level.document);
        let landscape = &self.preview.terrain.landscape;
        let viewport = self.viewport(layout, &self.preview.terrain);
        let seen = [pinch.center - pinch.moved, pinch.center].map(|at| viewport.on_plane(at, viewport.floor));
        let ends = match seen {
            [Some(from), Some(to)] => [from, to],
            _ => [self.orbit.camera(&landscape.still()).target.xy(); 2],
        };
        self.orbit.pinch(ends, pinch.spread.into(), pinch.twist.into());
    }
}

/// Saving, or a press in the view, ends the typing of a number, which keeps it. Returns the command to save.
pub fn end_typing(ui: &Ui, layout: &EditorLayout) -> Option<EditorCommand> {
    let events = ui.input(|input| input.events.clone());
    let save =
        events.iter().filter_map(EditorCommand::for_event).find(|command| *command == EditorCommand::Save);
    let is_pressed = |event: &Event| matches!(*event, Event::PointerButton { pos, pressed: true, .. } if layout.is_in_view(ui, pos));
    if save.is_some() || events.iter().any(is_pressed) {
        ui.ctx().memory_mut(|memory| memory.stop_text_input());
    }
    save
}
