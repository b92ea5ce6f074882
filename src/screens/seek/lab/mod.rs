//! The line-of-sight lab: a viewer that follows the mouse over a map that the mouse also edits.
//! `canvas` draws the grid, `panel` the controls, and `dialog` saves and loads. `touch` is the lab for fingers.

mod canvas;
mod dialog;
mod panel;
mod touch;

use std::path::PathBuf;

use egui::{Rect, Response, Sense, Ui};
use glam::DVec3;

use super::play::orders::{self, Order};
use super::{NamedMap, SeekOptions, SeekRoute};
use crate::party::seek::grid::{Facing, MapCell};
use crate::party::seek::map::{BUILT_IN, Map, Tile};
use crate::party::seek::sight::{Angle, Method, Observer};
use crate::platform::atomic;
use crate::render::Camera;
use crate::render::diorama::{Backdrop, Diorama, Lawn};
use crate::screens::{Next, Route, Screen};
use crate::session::Session;
use crate::ui::input::Input;
use crate::ui::theme::{MARGIN, MUTED};
use crate::ui::{self, handheld};
use canvas::LabCanvas;
use dialog::{FollowUp, LabDialog};
use touch::Hand;

const PANEL_WIDTH: f32 = 226.0;

pub struct Lab {
    options: SeekOptions,
    current: NamedMap,
    /// As it was loaded or last saved.
    saved: Map,
    viewer: Observer,
    /// The viewer stays put while the mouse moves.
    is_pinned: bool,
    method: Method,
    shows_outlines: bool,
    shows_disagreement: bool,
    brush: Tile,
    stroke: Option<BrushStroke>,
    /// The top left cell on show, of a map that is too large to show whole.
    scrolled: egui::Vec2,
    hand: Hand,
    dialog: Option<LabDialog>,
    maps_folder: PathBuf,
}

/// A drag, which lays down one thing all the way.
#[derive(Clone, Copy)]
struct BrushStroke {
    tile: Tile,
    last: MapCell,
}

impl Lab {
    pub fn new(mut options: SeekOptions, session: &Session) -> Self {
        let first = || NamedMap { name: BUILT_IN[0].name.to_owned(), map: BUILT_IN[0].map() };
        let named = options.map.take().unwrap_or_else(first);
        let mut lab = Self {
            options,
            saved: named.map.clone(),
            current: named.clone(),
            viewer: Observer {
                cell: MapCell::default(),
                facing: Facing::North,
                angle: Angle::Full,
                radius: Some(10),
            },
            is_pinned: false,
            method: Method::Shadows,
            shows_outlines: false,
            shows_disagreement: false,
            brush: Tile::Wall,
            stroke: None,
            scrolled: egui::Vec2::ZERO,
            hand: Hand::default(),
            dialog: None,
            maps_folder: session.folders.maps.clone(),
        };
        lab.open_map(named);
        lab
    }

    fn open_map(&mut self, named: NamedMap) {
        let size = named.map.tiles.size();
        self.viewer.cell = named.map.find(Tile::Camp).unwrap_or(MapCell::new(size.x / 2, size.y / 2));
        self.scrolled = canvas::centered_on(self.viewer.cell);
        self.hand = Hand::default();
        self.saved = named.map.clone();
        self.current = named;
    }

    fn has_changes(&self) -> bool {
        self.current.map != self.saved
    }

    fn begin_stroke(&mut self, cell: MapCell) {
        let here = self.current.map.tiles.get(cell).unwrap_or(Tile::Ground);
        let erases = here == self.brush || (here.is_solid() && self.brush.is_solid());
        self.stroke = Some(BrushStroke { tile: if erases { Tile::Ground } else { self.brush }, last: cell });
        self.extend_stroke(cell);
    }

    /// A fast mouse skips cells, so those between are filled in.
    fn extend_stroke(&mut self, end: MapCell) {
        let (Some(stroke), map) = (&mut self.stroke, &mut self.current.map) else { return };
        loop {
            if matches!(stroke.tile, Tile::Camp | Tile::Cave)
                && let Some(old) = map.find(stroke.tile)
            {
                map.tiles.set(old, Tile::Ground);
            }
            map.tiles.set(stroke.last, stroke.tile);
            if stroke.last == end {
                return;
            }
            stroke.last = stroke.last + Facing::toward(stroke.last, end).offset();
        }
    }

    /// Event by event, since a slow frame holds a whole drag.
    fn follow_mouse(&mut self, ui: &Ui, canvas: &LabCanvas, response: &Response) {
        use egui::{Event, PointerButton};

        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pressed: false, .. } | Event::PointerGone => self.stroke = None,
                Event::PointerButton { pos, button, .. } => match (canvas.cell_at(pos), button) {
                    (Some(cell), PointerButton::Primary) => self.begin_stroke(cell),
                    (Some(cell), PointerButton::Secondary) => {
                        self.viewer.cell = cell;
                        self.is_pinned = !self.is_pinned;
                    }
                    _ => {}
                },
                Event::PointerMoved(pos) => {
                    let Some(cell) = canvas.cell_at(pos) else { continue };
                    self.extend_stroke(cell);
                    if !self.is_pinned {
                        self.viewer.cell = cell;
                    }
                }
                _ => {}
            }
        }
        if response.contains_pointer() {
            self.scrolled -= ui.input(|input| input.smooth_scroll_delta()) / canvas.side;
        }
    }

    fn execute(&mut self, order: Order) -> Next {
        match order {
            Order::Step(way) if self.current.map.tiles.contains(self.viewer.cell + way.offset()) => {
                self.viewer.cell = self.viewer.cell + way.offset();
                self.scrolled = canvas::centered_on(self.viewer.cell);
            }
            Order::Turn(eighths) => self.viewer.facing = self.viewer.facing.turned(eighths),
            Order::Attack => {
                self.begin_stroke(self.viewer.cell);
                self.stroke = None;
            }
            Order::Menu => return self.after_offering_to_save(FollowUp::Leave),
            _ => {}
        }
        Next::Stay
    }

    /// `ui` is disabled under a question.
    fn show_for_mouse(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        let room = ui.max_rect().shrink(MARGIN);
        let (side, main) = room.split_left_right_at_x(room.left() + PANEL_WIDTH);
        let main = main.with_min_x(main.left() + 8.0);
        let (table, foot) = main.split_top_bottom_at_y(main.bottom() - 58.0);
        let table = table.with_max_y(table.bottom() - 8.0);
        let canvas = LabCanvas::new(table, self.current.map.tiles.size(), 1.0, &mut self.scrolled);
        if ui.is_enabled() {
            let response = ui.interact(canvas.rect, ui.scope_id().with("grid"), Sense::hover());
            self.follow_mouse(ui, &canvas, &response);
            show_foot(ui, foot, session, input);
        }
        let asked = self.show_panel(ui, side, session);
        canvas.draw(ui.painter(), self);
        asked
    }

    fn play(&self) -> Next {
        Next::Open(Route::Seek(SeekRoute::Setup(SeekOptions {
            map: Some(self.current.clone()),
            ..self.options.clone()
        })))
    }
}

impl Screen for Lab {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        let has_dialog = self.dialog.is_some();
        let mut next = Next::Stay;
        if !has_dialog {
            next = Next::first(&orders::read(session, input), |order| self.execute(order));
        }
        let mut controls = ui.new_child(egui::UiBuilder::new().max_rect(ui.max_rect()));
        if has_dialog {
            controls.disable();
        }
        let asked = if handheld::is_for_fingers(ui) {
            self.show_for_fingers(&mut controls, session)
        } else {
            self.show_for_mouse(&mut controls, session, input)
        };
        if has_dialog {
            next = self.show_dialog(ui, session, input);
        }
        if !input.menu.is_empty() {
            ui.ctx().request_repaint();
        }
        if matches!(next, Next::Stay) { asked } else { next }
    }

    fn diorama(&self, _: &Session) -> Option<Diorama> {
        Some(Diorama::new(
            Camera { eye: DVec3::new(0.0, -10.0, 30.0), target: DVec3::ZERO, fov: 30.0 },
            Backdrop::Lawn(Lawn::default()),
            0.0,
        ))
    }

    fn claims(&self, key: &str, session: &Session) -> bool {
        orders::claims(key, session)
    }

    fn is_still(&self) -> bool {
        true
    }

    fn enter(&mut self, session: &mut Session) {
        session.play_seek_song();
    }

    fn may_close(&mut self) -> bool {
        matches!(self.after_offering_to_save(FollowUp::Close), Next::Proceed)
    }
}

fn show_foot(ui: &Ui, rect: Rect, session: &Session, input: &Input) {
    ui::plate(ui.painter(), rect);
    canvas::legend(ui.painter(), rect.shrink2(egui::vec2(14.0, 0.0)).with_max_y(rect.top() + 36.0), 13.0);
    let turn = orders::legend(Order::Turn(1), session, input);
    let words = format!("Click or drag to add and remove. Right click pins the viewer. {turn} turn it.");
    let at = rect.center_bottom() - egui::vec2(0.0, 14.0);
    ui::fitted_text(ui.painter(), at, egui::Align2::CENTER_CENTER, &words, 12.0, MUTED, rect.width() - 16.0);
}

impl Drop for Lab {
    /// A signal or a fatal error closes the lab without asking, so its map is then saved under a free name.
    fn drop(&mut self) {
        if !self.has_changes() {
            return;
        }
        let names = (1..).map(|number| format!("unsaved-{number}.txt"));
        if let Err(error) = atomic::write_new(&self.maps_folder, names, self.current.map.to_text().as_bytes())
        {
            log::warn!("the lab's map is lost: {error:#}");
        }
    }
}
