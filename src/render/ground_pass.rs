//! Turns the cells in view into polygons, each at a depth that is its rank from front to back.
//! Cells are disjoint, so the depth test then orders hits exactly, and skips hidden cells unmarched.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, UVec2, Vec3Swizzles};

use super::camera::View;
use super::decals::{self, Decals};
use super::outline::{self, Outline, box_corners};
use super::recipe::{CellJob, Job};
use super::scene::BELOW_ALL;
use super::shaders::SLAB_DEPTH;
use super::stream::Polygons;
use super::terrain::bounds::Bounds;
use super::terrain::cells::{Cell, INLINE_COUNTS, MAX_INLINE, OVERLAP};
use super::terrain::frame_cells::FrameCells;
use super::tiles::{Content, Mark, Tiles};
use super::{Scene, Sight};
use crate::ground::{FIELD, PLATFORM_LENGTH, on_field};

/// A cell smaller than this many pixels is outlined as one box: more corners would cost more than they save.
const SMALL_CELL: f64 = 40.0;
/// Cells are drawn in shells, so that near ones hide far ones of every kind without a change of pipeline for each.
/// Each shell ends this many times as far away as the last.
const SHELL_GROWTH: f64 = 1.5;
const FIRST_SHELL: f64 = 150.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct GroundVertex {
    position: [f32; 3],
    first_record: i32,
}

impl GroundVertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Sint32],
    };
}

struct Piece {
    job: CellJob,
    rank: usize,
    shell: usize,
    first_record: usize,
    /// Of its outline, among those of all pieces. An outline of its own would be slow to sort.
    corners: Range<usize>,
}

pub struct GroundDraw {
    pub polygons: Polygons<GroundVertex>,
    pub decals: Decals,
    /// For the passes that shade what the polygons hit.
    pub tiles: Tiles,
    /// See [`super::FrameCost::work`].
    pub work: f64,
}

/// Those whose ground, or the air in whose pits, or whose share of the field's sides may be seen.
pub fn cells_in_sight<'a>(scene: &'a Scene, view: &View) -> FrameCells<'a> {
    let sees_sides = !on_field(view.eye.xy());
    let wanted = |low: DVec3, high: DVec3| {
        let has_side = sees_sides && !(low.xy().cmpgt(-FIELD) & high.xy().cmplt(FIELD)).all();
        let low = if has_side { low.with_z(BELOW_ALL) } else { low };
        is_in_sight(view, scene.sight, low, high.with_z(high.z.max(0.0)))
    };
    FrameCells::new(&scene.terrain.cells, &scene.moving_bumps(), view.eye.xy(), wanted)
}

/// `size` is that of the ground's picture.
pub fn plan(scene: &Scene, cells: &FrameCells, view: &View, size: UVec2) -> GroundDraw {
    let sight = scene.sight;
    let eye = view.eye;
    let distance = |low: DVec3, high: DVec3| nearest(eye, low, high);
    let in_sight = |low: DVec3, high: DVec3| is_in_sight(view, sight, low, high);
    // Sides reach below every pit, so that no ray gets under the field.
    let bottom = cells.lowest.min(-SLAB_DEPTH) - 1.0;
    let mut pieces = Vec::new();
    let mut corners = Vec::new();
    let mut tiles = Tiles::new(size);
    let pool_height = scene.pool_height();
    let do_pools_mirror = scene.terrain.mood.look().pool.mirror > 0.0;
    let mut next_rank = 0;
    let mut add = |job: CellJob, first_record: usize, distance: f64, outline: Outline| {
        let contents: &[Content] = match job {
            CellJob::Inline(_) | CellJob::Listed => &[Content::Bumps],
            CellJob::Plain => &[Content::Plain],
            CellJob::Pool if do_pools_mirror => &[Content::Pool, Content::Mirror],
            CellJob::Pool => &[Content::Pool],
            CellJob::Side => &[Content::Scenery, Content::Opening],
            CellJob::Platform => &[Content::Scenery],
        };
        contents.iter().for_each(|&content| tiles.add(&outline, content));
        // Level surfaces hide next to nothing, and come last so that what hides them spares their pixels.
        let shell = match job {
            CellJob::Plain | CellJob::Pool => usize::MAX,
            _ => (distance.max(FIRST_SHELL) / FIRST_SHELL).log(SHELL_GROWTH) as usize,
        };
        // A pool follows its cell, and shares its rank.
        next_rank += usize::from(job != CellJob::Pool);
        let first_corner = corners.len();
        corners.extend_from_slice(&outline);
        pieces.push(Piece {
            job,
            rank: next_rank - 1,
            shell,
            first_record,
            corners: first_corner..corners.len(),
        });
        next_rank - 1
    };

    let platform_low = DVec3::new(-FIELD.x, FIELD.y, -SLAB_DEPTH);
    let platform_high = DVec3::new(FIELD.x, FIELD.y + PLATFORM_LENGTH, 0.0);
    let platform_low = if eye.y > FIELD.y { platform_low.with_z(bottom) } else { platform_low };
    let platform = || padded_box(view, platform_low, platform_high);
    if eye.y > FIELD.y {
        add(CellJob::Platform, 0, 0.0, platform());
    }
    let above_pools = |corner: DVec3| corner.with_z(corner.z.max(pool_height));
    let mut work_per_pixel = 0.0;
    for (axis, edge) in [0, 1].map(|axis| (axis, FIELD[axis].copysign(eye[axis]))) {
        let flatten = |corner: DVec3| moved_to(corner, axis, edge);
        let on_edge = |low: DVec3, high: DVec3| {
            eye[axis].abs() > FIELD[axis]
                && (low[axis] == edge || high[axis] == edge)
                && in_sight(low.with_z(bottom), above_pools(high))
        };
        for cell in within(cells, on_edge) {
            let top = above_pools(cell.bounds.high);
            let face = padded_box(view, flatten(cell.bounds.low.with_z(bottom)), flatten(top));
            work_per_pixel += outline::coverage(&face) * cell.bump_count as f64;
            add(CellJob::Side, cell.first_record, 0.0, face);
        }
    }
    let mut drawn_cells = Vec::new();
    for cell in within(cells, |low, high| in_sight(above_pools(low), above_pools(high))) {
        let Bounds { low, high, .. } = cell.bounds;
        let distance = distance(low, high);
        let outline =
            if high.z < pool_height { Outline::new() } else { cell_outline(cell, view, pool_height) };
        work_per_pixel += outline::coverage(&outline) * work_of_march(cell.bump_count);
        drawn_cells.push((cell, add(job_for(cell), cell.first_record, distance, outline)));
        if low.z < pool_height {
            let surface = padded_box(view, above_pools(low), high.with_z(pool_height));
            add(CellJob::Pool, cell.first_record, distance, surface);
        }
    }
    if eye.y <= FIELD.y && in_sight(platform_low, platform_high) {
        add(CellJob::Platform, 0, distance(platform_low, platform_high), platform());
    }

    add_openings(&mut tiles, cells, view, scene);
    let decals = Decals::new(scene, view, &drawn_cells);
    for (kind, outline) in decals.outlines() {
        tiles.add(outline, Content::Decal);
        if kind == decals::Kind::Ice {
            tiles.add(outline, Content::Mirror);
        }
    }
    work_per_pixel += decals.work_per_pixel();

    pieces.sort_by_key(|piece| (piece.shell, piece.job));
    let mut polygons = Polygons::default();
    for Piece { job, rank, first_record, corners: own, .. } in &pieces {
        let depth = depth_of(*rank);
        let first_record = *first_record as i32;
        polygons.push(Job::Cell(*job), &corners[own.clone()], |point| GroundVertex {
            position: point.extend(depth).into(),
            first_record,
        });
    }
    let work = work_per_pixel * size.as_dvec2().element_product();
    GroundDraw { polygons, decals, tiles, work }
}

fn job_for(cell: &Cell) -> CellJob {
    match INLINE_COUNTS.get(cell.kind()) {
        Some(0) => CellJob::Plain,
        Some(&count) => CellJob::Inline(count),
        None => CellJob::Listed,
    }
}

/// What its hits leave in the stencil.
pub fn mark_of(job: Job) -> Mark {
    match job {
        Job::Cell(CellJob::Plain) => Mark::Plain,
        Job::Cell(CellJob::Pool) => Mark::Pool,
        _ => Mark::None,
    }
}

pub fn depth_of(rank: usize) -> f32 {
    rank as f32 / f32::from(u16::MAX)
}

/// Those whose boxes are `wanted`, nearest first.
fn within<'a>(
    cells: &'a FrameCells,
    wanted: impl Fn(DVec3, DVec3) -> bool,
) -> impl Iterator<Item = &'a Cell> {
    cells.front_to_back().filter(move |cell| wanted(cell.bounds.low, cell.bounds.high))
}

/// For one ray through a cell. The more bumps overlap, the shorter are its steps.
fn work_of_march(bump_count: usize) -> f64 {
    let bumps = bump_count as f64;
    if bump_count <= MAX_INLINE { 1.0 + bumps } else { 2.0 * bumps * bumps.sqrt() }
}

/// Marks the air in pits, where it borders on the outside of the field or is far enough to fade.
fn add_openings(tiles: &mut Tiles, cells: &FrameCells, view: &View, scene: &Scene) {
    let eye = view.eye;
    let sight = scene.sight;
    let fade_start = sight.fade_start();
    let is_hollow_in_sight =
        |low: DVec3, high: DVec3| low.z < 0.0 && is_in_sight(view, sight, low, high.with_z(0.0));
    for cell in within(cells, is_hollow_in_sight) {
        let low = cell.bounds.low.with_z(cell.bounds.low.z.max(scene.pool_height()));
        let high = cell.bounds.high.with_z(0.0);
        if farthest(eye, low, high) > fade_start {
            tiles.add(&padded_box(view, low, high), Content::Opening);
        }
        let sides = [0, 1].into_iter().flat_map(|axis| [(axis, low[axis]), (axis, high[axis])]);
        for (axis, edge) in sides.filter(|&(axis, edge)| edge.abs() >= FIELD[axis] && cell.bounds.sill < 0.0)
        {
            let [low, high] =
                [low.with_z(cell.bounds.sill.max(low.z)), high].map(|corner| moved_to(corner, axis, edge));
            tiles.add(&padded_box(view, low, high), Content::Opening);
        }
    }
}

fn moved_to(mut point: DVec3, axis: usize, at: f64) -> DVec3 {
    point[axis] = at;
    point
}

fn cell_outline(cell: &Cell, view: &View, pool_height: f64) -> Outline {
    let bounds = &cell.bounds;
    let is_over = view.eye.xy().clamp(bounds.low.xy(), bounds.high.xy()).distance(view.eye.xy()) < 1.0;
    let low = bounds.low.with_z(if is_over { bounds.low.z } else { bounds.sill }.max(pool_height));
    let pixels = low.distance(bounds.high) / (view.eye.distance(low) * view.pixel_angle());
    if let Some(mound) = bounds.mound.as_ref().filter(|_| pixels > SMALL_CELL) {
        let pad = padding(view, low, bounds.high);
        let base = box_corners(low - pad, bounds.high.with_z(mound.foot()) + pad);
        if let Some(outline) = outline::of_points(view, mound.corners(pad).chain(base)) {
            return outline;
        }
    }
    padded_box(view, low, bounds.high)
}

fn padded_box(view: &View, low: DVec3, high: DVec3) -> Outline {
    let pad = padding(view, low, high);
    outline::of_box(view, box_corners(low - pad, high + pad))
}

/// Covers the rounding of corners to the rasteriser's grid, which may be as coarse as 1/16 pixel.
fn padding(view: &View, low: DVec3, high: DVec3) -> f64 {
    OVERLAP + 0.07 * view.pixel_angle() * farthest(view.eye, low, high)
}

fn is_in_sight(view: &View, sight: Sight, low: DVec3, high: DVec3) -> bool {
    nearest(view.eye, low, high) < sight.reach() && view.may_see(low - 1.0, high + 1.0)
}

fn nearest(eye: DVec3, low: DVec3, high: DVec3) -> f64 {
    eye.clamp(low, high).distance(eye)
}

fn farthest(eye: DVec3, low: DVec3, high: DVec3) -> f64 {
    (low - eye).abs().max((high - eye).abs()).length()
}
