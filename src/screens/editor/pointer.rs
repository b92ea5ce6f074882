//! What the mouse or one finger does in the 3D view: clicks, drags and the wheel.
//! Events are taken one by one, so that a whole drag within one slow frame still counts.

use std::sync::Arc;

use egui::{Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect, TouchPhase};
use glam::{DVec2, Vec3Swizzles};

use super::drag::{Drag, GRAIN, grained, snapped};
use super::handles::Handle;
use super::target::{self, Target};
use super::viewport::{Viewport, as_vector};
use crate::base::problem::Problem;
use crate::level_tools::brush::Brush;
use crate::level_tools::document::{Document, Edit};
use crate::level_tools::drawing::Piece;
use crate::render::Terrain;
use crate::view::editor::camera::EditorCamera;

/// A press that moves no more than this many points is a click.
const CLICK_SLACK: f32 = 5.0;
const TAP_SLACK: f32 = 10.0;
const RADIUS_PER_NOTCH: f64 = 10.0;
const HEIGHT_PER_NOTCH: f64 = 20.0;
/// Of a touchpad's scrolling.
const POINTS_PER_NOTCH: f64 = 40.0;

struct Press {
    button: PointerButton,
    place: Pos2,
    drag: Drag,
    /// Since the last edit that it made.
    has_moved: bool,
}

/// Turns of the wheel with the pointer at rest, which make one edit.
#[derive(Clone, Copy, Debug)]
struct Scroll {
    handle: Handle,
    place: Pos2,
    notches: f64,
}

/// What the pointer works on.
pub struct Tools<'a> {
    pub viewport: &'a Viewport<'a>,
    pub terrain: &'a Arc<Terrain>,
    pub document: &'a mut Document,
    pub orbit: &'a mut EditorCamera,
    pub brush: Brush,
    /// The keys that a switch holds down for a finger.
    pub latched: Modifiers,
}

#[derive(Default)]
pub struct Pointer {
    pub place: Option<Pos2>,
    press: Option<Press>,
    scroll: Option<Scroll>,
}

impl Pointer {
    pub fn drag(&self) -> Option<&Drag> {
        self.press.as_ref().map(|press| &press.drag)
    }

    pub fn selection_box(&self) -> Option<Rect> {
        let press = self.press.as_ref().filter(|press| matches!(press.drag, Drag::Box))?;
        Some(Rect::from_two_pos(press.place, self.place?))
    }

    /// Whether an edit of its own may be on trial.
    pub fn is_busy(&self) -> bool {
        self.press.is_some() || self.scroll.is_some()
    }

    pub fn let_go(&mut self) {
        self.press = None;
        self.scroll = None;
    }

    /// Puts back what a drag has done.
    pub fn cancel(&mut self, document: &mut Document) {
        if self.press.is_some() {
            self.let_go();
            document.cancel();
        }
    }

    /// `is_free` says whether a place is the view's, and no widget's.
    pub fn take(
        &mut self,
        event: &Event,
        held: Modifiers,
        is_free: impl Fn(Pos2) -> bool,
        tools: &mut Tools,
    ) -> Result<(), Problem> {
        match *event {
            Event::PointerMoved(to) => self.move_to(to, held, tools),
            Event::PointerGone if self.press.is_none() => self.place = None,
            Event::Touch { phase: TouchPhase::Cancel, .. } => self.cancel(tools.document),
            Event::WindowFocused(false) => self.let_go(),
            Event::PointerButton { pos, button, pressed: true, .. }
                if self.press.is_none() && is_free(pos) =>
            {
                let drag = match button {
                    PointerButton::Primary => {
                        Drag::Undecided(Target::at(pos, tools.viewport, tools.document))
                    }
                    PointerButton::Secondary => Drag::Orbit,
                    _ => Drag::Pan,
                };
                tools.document.commit();
                let press = Press { button, place: pos, drag, has_moved: false };
                *self = Self { place: Some(pos), press: Some(press), scroll: None };
            }
            Event::PointerButton { pos, button, pressed: false, modifiers } => {
                let outcome = self.catch_up(held, tools);
                if let Some(press) = self.press.take_if(|press| press.button == button) {
                    return release(press, pos, modifiers.plus(tools.latched), tools).and(outcome);
                }
            }
            Event::MouseWheel { unit, delta, modifiers, .. } if self.press.is_none() => {
                // Some systems turn the wheel sideways while Shift is held.
                let amount = f64::from(if modifiers.shift { delta.x + delta.y } else { delta.y });
                let notches = if unit == MouseWheelUnit::Point { amount / POINTS_PER_NOTCH } else { amount };
                if let Some(place) = self.place.filter(|&place| is_free(place)) {
                    return self.scroll(place, notches, modifiers, tools);
                }
            }
            Event::Zoom(factor) => tools.orbit.zoom(6.0 * f64::from(factor).ln(), None),
            _ => {}
        }
        Ok(())
    }

    /// A mouse may report a thousand times a second, so the edit waits for [`Self::catch_up`].
    fn move_to(&mut self, to: Pos2, held: Modifiers, tools: &mut Tools) {
        let from = self.place.replace(to).unwrap_or(to);
        self.scroll.take_if(|scroll| scroll.place.distance(to) > CLICK_SLACK);
        let Some(press) = &mut self.press else { return };
        press.has_moved = true;
        let slack = if tools.viewport.is_for_fingers { TAP_SLACK } else { CLICK_SLACK };
        if let Drag::Undecided(target) = press.drag
            && press.place.distance(to) > slack
        {
            press.drag = Drag::begin(target, press.place, held, tools);
        }
        let viewport = tools.viewport;
        match &mut press.drag {
            Drag::Draw(stroke) => stroke.lead_to(to, viewport),
            Drag::Orbit => tools.orbit.turn(as_vector(to) - as_vector(from)),
            Drag::Pan => {
                if let [Some(from), Some(to)] =
                    [from, to].map(|place| viewport.on_plane(place, viewport.floor))
                {
                    tools.orbit.slide(from - to);
                }
            }
            _ => {}
        }
    }

    /// Makes the edit that a drag has come to.
    pub fn catch_up(&mut self, held: Modifiers, tools: &mut Tools) -> Result<(), Problem> {
        let (Some(press), Some(to)) = (self.press.as_mut().filter(|press| press.has_moved), self.place)
        else {
            return Ok(());
        };
        press.has_moved = false;
        press.drag.edit([press.place, to], held, tools)?.map_or(Ok(()), |edit| tools.document.try_out(edit))
    }

    /// The wheel zooms, except on the selection. There it sizes, even once the bump has shrunk from under it.
    fn scroll(
        &mut self,
        place: Pos2,
        notches: f64,
        held: Modifiers,
        tools: &mut Tools,
    ) -> Result<(), Problem> {
        let Tools { viewport, document, orbit, .. } = tools;
        let handle = match Target::at(place, viewport, document) {
            _ if held.command => None,
            Target::Piece(index) if held.shift && !document.selection().contains(index) => {
                document.select([index]);
                self.scroll = None;
                Some(Handle::Height)
            }
            _ if held.shift => document.lead().map(|_| Handle::Height),
            _ if self.scroll.is_some_and(|scroll| scroll.handle == Handle::Radius) => Some(Handle::Radius),
            Target::Handle(Handle::Height) => Some(Handle::Height),
            Target::Handle(_) => Some(Handle::Radius),
            Target::Piece(index) if document.selection().contains(index) => Some(Handle::Radius),
            _ => self.scroll.map(|_| Handle::Radius),
        };
        let Some(handle) = handle else {
            orbit.zoom(notches, viewport.on_ground(place).map(|point| point.xy()));
            return Ok(());
        };
        let scroll = self.scroll.filter(|scroll| scroll.handle == handle).unwrap_or_else(|| {
            document.commit();
            Scroll { handle, place, notches: 0.0 }
        });
        let notches = scroll.notches + notches;
        let before = document.lead().cloned();
        let edit = match handle {
            Handle::Height => Edit::Raise(grained(notches * HEIGHT_PER_NOTCH)),
            _ => Edit::Widen(grained(notches * RADIUS_PER_NOTCH)),
        };
        self.scroll = Some(scroll);
        document.try_out(edit)?;
        // Turns past the smallest radius are not saved up.
        if document.lead() != before.as_ref() || (notches - scroll.notches).abs() < 1.0 {
            self.scroll = Some(Scroll { notches, ..scroll });
        }
        Ok(())
    }
}

fn release(press: Press, place: Pos2, held: Modifiers, tools: &mut Tools) -> Result<(), Problem> {
    let Tools { viewport, document, .. } = tools;
    document.commit();
    let selection = document.selection().clone();
    let kept = selection.iter().filter(|_| held.shift);
    match press.drag {
        Drag::Box => {
            let frame = Rect::from_two_pos(press.place, place);
            let drawing = Arc::clone(document.drawing());
            let pieces = drawing.pieces();
            let is_inside =
                |&index: &usize| viewport.pin(pieces[index].center()).is_some_and(|pin| frame.contains(pin));
            document.select(kept.chain((0..pieces.len()).filter(is_inside)));
        }
        Drag::Undecided(Target::Piece(index))
            if !held.command && !held.shift && selection.iter().eq([index]) =>
        {
            document.select([target::next_in_stack(document.pieces(), index)]);
        }
        Drag::Undecided(Target::Piece(index)) if !held.command => {
            let is_dropped = held.shift && selection.contains(index);
            document.select(kept.chain([index]).filter(|&each| !(is_dropped && each == index)));
        }
        Drag::Undecided(Target::Handle(Handle::Point(index))) if held.shift => {
            let mut points = document.lead().map(Piece::points).unwrap_or_default();
            points.remove(index);
            return document.apply(Edit::Reshape(points));
        }
        // A missed Shift-click must not cost the selection.
        Drag::Undecided(_) if held.shift => {}
        Drag::Undecided(Target::Handle(_)) if !held.command => {}
        Drag::Undecided(_) => match viewport.on_ground(press.place) {
            Some(point) => return click_ground(snapped(point.xy(), GRAIN), tools),
            None => document.select([]),
        },
        _ => {}
    }
    Ok(())
}

fn click_ground(at: DVec2, Tools { viewport, document, brush, .. }: &mut Tools) -> Result<(), Problem> {
    if !brush.draws() {
        return document.apply(Edit::Add(brush.pieces(at, document.level(), &viewport.ground)));
    }
    let Some(shape) = shape_in_hand(document, *brush) else {
        let message = format!("a {} is drawn with a drag", brush.name().to_lowercase());
        let help = match viewport.is_for_fingers {
            true => "lead a finger over the field",
            false => "hold the button down, and lead it over the field",
        };
        return Err(Problem::new(message, help));
    };
    document.apply(Edit::Reshape([shape.points(), vec![at]].concat()))
}

/// The one that a click leads further: it is selected alone, and is what the brush draws.
pub fn shape_in_hand(document: &Document, brush: Brush) -> Option<&Piece> {
    document
        .lead()
        .filter(|lead| brush.draws() && lead.name() == brush.name() && document.selected().len() == 1)
}
