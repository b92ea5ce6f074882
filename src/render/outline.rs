//! The outline of a convex body in the picture, clipped here in f64.
//! Boxes left to the GPU's own clipping showed pinholes between neighbours; these polygons do not.

use arrayvec::ArrayVec;
use glam::{BVec3, DVec2, DVec3};

use super::area::Area;
use super::camera::View;

/// Nothing nearer to the eye than this many units is outlined.
const NEAR: f64 = 0.002;
/// In units: more than the march may be off by.
const LEAST_PAD: f64 = 0.3;
/// One more triangle costs as much as marching this many pixels, and this many for each pixel of its cut.
const TRIANGLE_COST: f64 = 250.0;
const CUT_COST: f64 = 4.0;

/// A convex polygon in coordinates that run from −1 to 1 across the picture.
pub type Outline = ArrayVec<DVec2, 48>;

/// Bit 0 of the index picks x, bit 1 y and bit 2 z.
pub fn box_corners(low: DVec3, high: DVec3) -> [DVec3; 8] {
    let mut corners = [low; 8];
    for (index, corner) in corners.iter_mut().enumerate() {
        *corner = DVec3::select(BVec3::new(index & 1 != 0, index & 2 != 0, index & 4 != 0), high, low);
    }
    corners
}

/// Of a box, upright or not, with its corners in the order of [`box_corners`].
pub fn of_box(view: &View, mut corners: [DVec3; 8]) -> Outline {
    // A view has hundreds of boxes, and `map` on an array is not inlined.
    for corner in &mut corners {
        *corner = view.clip(*corner);
    }
    clip_to_picture(hull(in_front(&corners, |index| [index ^ 1, index ^ 2, index ^ 4])))
}

/// Of the convex hull of up to 40 points; `None` if one is behind the eye.
pub fn of_points(view: &View, points: impl Iterator<Item = DVec3>) -> Option<Outline> {
    let seen = points
        .map(|point| view.clip(point))
        .map(|point| (point.z >= NEAR).then(|| point.truncate() / point.z));
    Some(clip_to_picture(simplified(hull(seen.collect::<Option<_>>()?), view.pixels_per_unit())))
}

/// Of two or three areas with one axis, each at its height, the lowest first. It has a pixel to spare for smoothed edges.
pub fn of_stack(view: &View, areas: &[(Area, f64)]) -> Outline {
    let farthest = |&(area, height): &(Area, f64)| {
        view.eye.distance(area.center.extend(height)) + area.half_length + area.radius
    };
    let pad = LEAST_PAD + view.pixel_angle() * areas.iter().map(farthest).fold(0.0, f64::max);
    let mut corners = ArrayVec::<DVec3, 24>::new();
    for (index, (area, height)) in areas.iter().enumerate() {
        let height = if index == 0 { height - pad } else { height + pad };
        corners.extend(area.corners(pad).map(|corner| view.clip(corner.extend(height))));
    }
    let neighbors = |index: usize| {
        let around = [1, 7].map(|step| index / 8 * 8 + (index + step) % 8);
        around.into_iter().chain([index + 8]).chain(index.checked_sub(8))
    };
    clip_to_picture(simplified(hull(in_front(&corners, neighbors)), view.pixels_per_unit()))
}

/// The corners of a body that is cut off just before the eye. `neighbors` gives the other ends of a corner's edges.
fn in_front<Ends>(corners: &[DVec3], neighbors: impl Fn(usize) -> Ends) -> Outline
where
    Ends: IntoIterator<Item = usize>,
{
    let mut points = Outline::new();
    for (index, &corner) in corners.iter().enumerate().filter(|(_, corner)| corner.z >= NEAR) {
        points.push(corner.truncate() / corner.z);
        let ends = neighbors(index).into_iter().filter_map(|other| corners.get(other));
        for &behind in ends.filter(|other| other.z < NEAR) {
            points.push(corner.lerp(behind, (corner.z - NEAR) / (corner.z - behind.z)).truncate() / NEAR);
        }
    }
    points
}

/// Drops each side whose neighbours meet so near it that the pixels added cost less than a triangle does.
fn simplified(mut polygon: Outline, pixels_per_unit: DVec2) -> Outline {
    while polygon.len() > 3 {
        let count = polygon.len();
        let without = |side: usize| {
            let corner = |step: usize| polygon[(side + step) % count];
            let [before, from, to, after] = [corner(count - 1), corner(0), corner(1), corner(2)];
            let arriving = from - before;
            let leaving = after - to;
            let turn = arriving.perp_dot(leaving);
            let meeting = from + arriving * ((to - from).perp_dot(leaving) / turn);
            let added = 0.5 * (meeting - from).perp_dot(to - from) * pixels_per_unit.element_product();
            let cut =
                ((to - before) * pixels_per_unit).length().min(((after - from) * pixels_per_unit).length());
            (turn > 1e-12 && added < TRIANGLE_COST + CUT_COST * cut).then_some((added, side, meeting))
        };
        let Some((_, side, meeting)) = (0..count).filter_map(without).min_by(|a, b| a.0.total_cmp(&b.0))
        else {
            break;
        };
        polygon[side] = meeting;
        polygon.remove((side + 1) % count);
    }
    polygon
}

/// Andrew's monotone chain.
fn hull(mut points: Outline) -> Outline {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull = Outline::new();
    for _lower_then_upper in 0..2 {
        let start = hull.len();
        for &point in &points {
            while let [.., before, last] = hull[start..]
                && (last - before).perp_dot(point - before) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

/// Sutherland and Hodgman's clipping, against each side in turn.
fn clip_to_picture(mut polygon: Outline) -> Outline {
    for outward in [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y] {
        let beyond = |point: DVec2| point.dot(outward) - 1.0;
        if polygon.iter().all(|&point| beyond(point) <= 0.0) {
            continue;
        }
        let mut kept = Outline::new();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            if beyond(from) <= 0.0 {
                kept.push(from);
            }
            if (beyond(from) <= 0.0) != (beyond(to) <= 0.0) {
                kept.push(from.lerp(to, beyond(from) / (beyond(from) - beyond(to))));
            }
        }
        polygon = kept;
    }
    polygon
}

/// Cuts off ears by the shortest cuts first. Pixels are shaded in blocks, and those along a cut twice,
/// so a fan's long cuts would add a quarter to the work.
pub fn triangulate(outline: &[DVec2], mut triangle: impl FnMut([usize; 3])) {
    let mut left: ArrayVec<usize, 48> = (0..outline.len()).collect();
    while left.len() >= 3 {
        let last = left.len() - 1;
        let ear = |at: usize| {
            [left[at.checked_sub(1).unwrap_or(last)], left[at], left[if at == last { 0 } else { at + 1 }]]
        };
        let cut = |at: usize| {
            let [before, _, after] = ear(at);
            (at, outline[before].distance_squared(outline[after]))
        };
        let (shortest, _) = (0..left.len()).map(cut).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        triangle(ear(shortest));
        left.remove(shortest);
    }
}

/// The share of the picture that it covers.
pub fn coverage(outline: &Outline) -> f64 {
    let next_corners = outline.iter().cycle().skip(1);
    let twice_the_area: f64 = outline.iter().zip(next_corners).map(|(one, next)| one.perp_dot(*next)).sum();
    twice_the_area.abs() / 8.0
}
