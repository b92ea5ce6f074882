//! What the mouse does in the 3D view: clicks, drags and the wheel.
//! Events are taken one by one, so that a whole drag within one slow frame still counts.

use egui::{Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect};
use glam::{DVec2, Vec3Swizzles};

use super::viewport::{GRIP, Handle, Target, Viewport};
use crate::base::problem::Problem;
use crate::ground::FIELD;
use crate::level::SQUARE;
use crate::level_tools::brush::Brush;
use crate::level_tools::document::{Document, Edit};
use crate::view::editor::camera::EditorCamera;

/// A press that moves no more than this many points is a click.
const CLICK_SLACK: f32 = 5.0;
/// What the mouse places and sizes is a multiple of this many units.
const GRAIN: f64 = 5.0;
/// With Ctrl held, a dragged bump keeps to the corners, sides and middles of the squares.
const COARSE_GRAIN: f64 = SQUARE / 2.0;
/// How far a bump's centre can be dragged off the field.
const OVERHANG: f64 = 200.0;
const RADIUS_PER_NOTCH: f64 = 10.0;
const HEIGHT_PER_NOTCH: f64 = 20.0;
/// Of a touchpad's scrolling.
const POINTS_PER_NOTCH: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drag {
    /// A click, unless it moves.
    Undecided(Target),
    /// The lead's centre keeps its `offset` from where the pointer meets a plane at this `height`.
    Move {
        height: f64,
        offset: DVec2,
    },
    Widen {
        units_per_point: f64,
    },
    Raise {
        units_per_point: f64,
    },
    Box,
    Turn,
    Pan,
}

#[derive(Clone, Copy, Debug)]
struct Press {
    button: PointerButton,
    place: Pos2,
    drag: Drag,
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
    pub document: &'a mut Document,
    pub orbit: &'a mut EditorCamera,
    pub brush: Brush,
}

#[derive(Default)]
pub struct Pointer {
    pub place: Option<Pos2>,
    press: Option<Press>,
    scroll: Option<Scroll>,
}

impl Pointer {
    pub fn drag(&self) -> Option<Drag> {
        self.press.map(|press| press.drag)
    }

    pub fn selection_box(&self) -> Option<Rect> {
        let press = self.press.filter(|press| press.drag == Drag::Box)?;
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

    /// `is_free` says whether a place is the view's, and no widget's.
    pub fn take(
        &mut self,
        event: &Event,
        held: Modifiers,
        is_free: impl Fn(Pos2) -> bool,
        tools: &mut Tools,
    ) -> Result<(), Problem> {
        match *event {
            Event::PointerMoved(to) => return self.move_to(to, held, tools),
            Event::PointerGone if self.press.is_none() => self.place = None,
            Event::WindowFocused(false) => self.let_go(),
            Event::PointerButton { pos, button, pressed: true, .. }
                if self.press.is_none() && is_free(pos) =>
            {
                let drag = match button {
                    PointerButton::Primary => Drag::Undecided(tools.viewport.target(pos, tools.document)),
                    PointerButton::Secondary => Drag::Turn,
                    _ => Drag::Pan,
                };
                tools.document.commit();
                *self =
                    Self { place: Some(pos), press: Some(Press { button, place: pos, drag }), scroll: None };
            }
            Event::PointerButton { pos, button, pressed: false, modifiers } => {
                if let Some(press) = self.press.take_if(|press| press.button == button) {
                    return release(press, pos, modifiers, tools);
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

    fn move_to(&mut self, to: Pos2, held: Modifiers, tools: &mut Tools) -> Result<(), Problem> {
        let from = self.place.replace(to).unwrap_or(to);
        self.scroll.take_if(|scroll| scroll.place.distance(to) > CLICK_SLACK);
        let Some(press) = &mut self.press else { return Ok(()) };
        if let Drag::Undecided(target) = press.drag
            && press.place.distance(to) > CLICK_SLACK
        {
            press.drag = begin_drag(target, press.place, held, tools);
        }
        let travel = to - press.place;
        let edit = match press.drag {
            Drag::Move { height, offset } => {
                let grain = if held.command { COARSE_GRAIN } else { GRAIN };
                let goal = tools.viewport.on_plane(to, height).map(|at| at + offset);
                goal.map(|goal| Edit::MoveTo(snapped(goal.clamp(-FIELD - OVERHANG, FIELD + OVERHANG), grain)))
            }
            Drag::Widen { units_per_point } => {
                Some(Edit::Widen(grained(f64::from(travel.x) * units_per_point)))
            }
            Drag::Raise { units_per_point } => {
                Some(Edit::Raise(grained(f64::from(-travel.y) * units_per_point)))
            }
            Drag::Turn => {
                tools.orbit.turn(DVec2::new((to.x - from.x).into(), (to.y - from.y).into()));
                None
            }
            Drag::Pan => {
                if let [Some(from), Some(to)] = [from, to].map(|place| tools.viewport.on_plane(place, 0.0)) {
                    tools.orbit.slide(from - to);
                }
                None
            }
            Drag::Undecided(_) | Drag::Box => None,
        };
        edit.map_or(Ok(()), |edit| tools.document.try_out(edit))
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
        let handle = match viewport.target(place, document) {
            _ if held.command => None,
            Target::Bump(index) if held.shift && !document.selection().contains(index) => {
                document.select([index]);
                self.scroll = None;
                Some(Handle::Height)
            }
            _ if held.shift => document.lead().map(|_| Handle::Height),
            _ if self.scroll.is_some_and(|scroll| scroll.handle == Handle::Radius) => Some(Handle::Radius),
            Target::Handle(handle) => Some(handle),
            Target::Bump(index) if document.selection().contains(index) => Some(Handle::Radius),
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
        let before = document.lead();
        let edit = match handle {
            Handle::Radius => Edit::Widen(grained(notches * RADIUS_PER_NOTCH)),
            Handle::Height => Edit::Raise(grained(notches * HEIGHT_PER_NOTCH)),
        };
        self.scroll = Some(scroll);
        document.try_out(edit)?;
        // Turns past the smallest radius are not saved up.
        if document.lead() != before || (notches - scroll.notches).abs() < 1.0 {
            self.scroll = Some(Scroll { notches, ..scroll });
        }
        Ok(())
    }
}

fn begin_drag(target: Target, from: Pos2, held: Modifiers, tools: &mut Tools) -> Drag {
    let Tools { viewport, document, .. } = tools;
    match (target, document.lead()) {
        (Target::Handle(handle), Some(lead)) => {
            let units_per_point = viewport.units_per_point(viewport.lid(lead.center()));
            match handle {
                Handle::Radius => Drag::Widen { units_per_point },
                Handle::Height => Drag::Raise { units_per_point },
            }
        }
        (Target::Bump(index), _) if !held.shift => {
            let selection = document.selection().clone();
            document.select(selection.iter().filter(|_| selection.contains(index)).chain([index]));
            let Some(center) = document.lead().map(|lead| lead.center()) else { return Drag::Box };
            let top = viewport.lid(center);
            let is_by_pin = viewport.place(top).is_some_and(|pin| pin.distance(from) <= GRIP);
            let height = viewport.on_ground(from).filter(|_| !is_by_pin).unwrap_or(top).z;
            Drag::Move {
                height,
                offset: viewport.on_plane(from, height).map_or(DVec2::ZERO, |at| center - at),
            }
        }
        _ => Drag::Box,
    }
}

fn release(press: Press, place: Pos2, held: Modifiers, tools: &mut Tools) -> Result<(), Problem> {
    let Tools { viewport, document, brush, .. } = tools;
    document.commit();
    let selection = document.selection().clone();
    let kept = selection.iter().filter(|_| held.shift);
    match press.drag {
        Drag::Box => {
            let frame = Rect::from_two_pos(press.place, place);
            let level = document.level().clone();
            let is_inside =
                |&index: &usize| viewport.pin(&level.bumps[index]).is_some_and(|pin| frame.contains(pin));
            document.select(kept.chain((0..level.bumps.len()).filter(is_inside)));
        }
        Drag::Undecided(Target::Bump(index)) if !held.command => {
            let is_dropped = held.shift && selection.contains(index);
            document.select(kept.chain([index]).filter(|&each| !(is_dropped && each == index)));
        }
        // A missed Shift-click must not cost the selection.
        Drag::Undecided(_) if held.shift => {}
        Drag::Undecided(Target::Handle(_)) if !held.command => {}
        Drag::Undecided(_) => match viewport.on_ground(press.place) {
            Some(point) => return document.apply(Edit::Add(brush.bump(snapped(point.xy(), GRAIN)))),
            None => document.select([]),
        },
        _ => {}
    }
    Ok(())
}

fn snapped(at: DVec2, grain: f64) -> DVec2 {
    // Adding zero turns -0 into 0.
    (at / grain).round() * grain + 0.0
}

fn grained(units: f64) -> f64 {
    (units / GRAIN).round() * GRAIN
}
