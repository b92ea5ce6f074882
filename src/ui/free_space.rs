//! Finds where a plate hides least of what has been drawn so far in this frame,
//! so that no screen has to keep room for a notice.

use egui::{Align2, LayerId, Order, Pos2, Rect, Shape, Ui, Vec2, vec2};

use super::theme::{EDGE, MARGIN};

/// What it costs to cover a square point of words, of a picture or a button, and of a bare plate.
const WORDS: f32 = 400.0;
const PICTURE: f32 = 8.0;
const PLATE: f32 = 1.0;
/// What it costs to be a point further from the usual place.
const DISTANCE: f32 = 4.0;
/// Points between the places that are tried, and kept clear round words.
const STEP: usize = 8;
const BREATHING_ROOM: f32 = 2.0;

pub struct FreeSpace {
    window: Rect,
    /// Each with the cost of covering it.
    taken: Vec<(Rect, f32)>,
}

impl FreeSpace {
    /// `extra` is a layer that has been painted without an area.
    pub fn survey(ui: &Ui, extra: LayerId) -> Self {
        let mut layers: Vec<LayerId> = ui.ctx().memory(|memory| memory.layer_ids().collect());
        layers.retain(|&layer| layer != ui.layer_id() && layer.order != Order::Tooltip);
        layers.extend([ui.layer_id(), extra]);
        let mut space = Self { window: ui.max_rect(), taken: Vec::new() };
        ui.ctx().graphics(|graphics| {
            for list in layers.into_iter().filter_map(|layer| graphics.get(layer)) {
                for entry in list.all_entries() {
                    space.add(&entry.shape, entry.clip_rect);
                }
            }
        });
        space
    }

    /// Keeps what is placed later off this.
    pub fn reserve(&mut self, rect: Rect) {
        self.taken.push((rect.expand(BREATHING_ROOM), WORDS));
    }

    /// The best place for a plate of one of these sizes, and which of them that is.
    /// One that is `already` somewhere stays, unless it would hide much less elsewhere.
    pub fn place(&self, sizes: &[Vec2], already: Option<Rect>) -> (usize, Rect) {
        let usual = self.window.center_bottom() - vec2(0.0, 58.0);
        let stays = already.filter(|&rect| self.window.contains_rect(rect)).and_then(|rect| {
            let index = sizes.iter().position(|&size| (size - rect.size()).length() < 1.0)?;
            Some((index, rect))
        });
        let mut best = stays.unwrap_or((0, Align2::CENTER_BOTTOM.anchor_size(usual, sizes[0])));
        let mut least_cost = self.cost(best.1, f32::INFINITY) * if stays.is_some() { 0.5 } else { 1.0 };
        for (index, &size) in sizes.iter().enumerate() {
            for rect in self.places_for(size, usual) {
                let travel = DISTANCE * rect.center_bottom().distance(usual);
                let cost = travel + self.cost(rect, least_cost - travel);
                if cost < least_cost {
                    best = (index, rect);
                    least_cost = cost;
                }
            }
        }
        best
    }

    fn add(&mut self, shape: &Shape, clip: Rect) {
        let (rect, cost) = match shape {
            Shape::Vec(shapes) => {
                for shape in shapes {
                    self.add(shape, clip);
                }
                return;
            }
            // An empty one has no bounds, and would come out as all of the window.
            Shape::Text(text) if !text.visual_bounding_rect().is_finite() => return,
            Shape::Text(text) => (text.visual_bounding_rect().expand(BREATHING_ROOM), WORDS),
            Shape::Rect(plate) if plate.stroke == EDGE => (plate.rect, PLATE),
            _ => (shape.visual_bounding_rect(), PICTURE),
        };
        let rect = rect.intersect(clip);
        if rect.is_positive() {
            self.taken.push((rect, cost));
        }
    }

    /// A grid over the window, in line with `usual`.
    fn places_for(&self, size: Vec2, usual: Pos2) -> impl Iterator<Item = Rect> + use<> {
        let room = self.window.shrink(0.25 * MARGIN);
        let steps = |length: f32| {
            let most = length as i32 / STEP as i32 * STEP as i32;
            (-most..=most).step_by(STEP).map(|step| step as f32)
        };
        let offsets =
            steps(room.height()).flat_map(move |y| steps(0.5 * room.width()).map(move |x| vec2(x, -y)));
        let rects = offsets.map(move |offset| Align2::CENTER_BOTTOM.anchor_size(usual + offset, size));
        rects.filter(move |&rect| room.contains_rect(rect))
    }

    /// It stops counting at `enough`.
    fn cost(&self, rect: Rect, enough: f32) -> f32 {
        let mut sum = 0.0;
        for &(taken, cost) in &self.taken {
            if sum >= enough {
                break;
            }
            let covered = (rect.max.min(taken.max) - rect.min.max(taken.min)).max(Vec2::ZERO);
            sum += cost * covered.x * covered.y;
        }
        sum
    }
}
