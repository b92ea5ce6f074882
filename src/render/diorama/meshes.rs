//! The triangles of each shape, in one pair of buffers. A mesh fills the cube from −1 to 1,
//! and each vertex says which way it gives to a bevel, so that bevels keep their width at any size.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::Shape;
use super::fineness::Fineness;
use crate::base::dice::Dice;

/// Each is a skirt of branches: the heights of its hem and its top, and its radius.
const PINE_TIERS: [[f32; 3]; 4] =
    [[0.35, 1.0, 0.42], [-0.1, 0.66, 0.63], [-0.55, 0.28, 0.83], [-1.0, -0.12, 1.0]];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Vertex {
    place: [f32; 3],
    inset: [f32; 3],
    normal: [f32; 3],
    /// Scales the colour: less than 1 in a crevice.
    tone: f32,
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4],
    };

    fn new(place: Vec3, inset: Vec3, normal: Vec3) -> Self {
        Self { place: place.into(), inset: inset.into(), normal: normal.into(), tone: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mesh {
    /// A sphere too small to need many sides.
    Bead,
    Solid(Shape),
    Marble,
    Square,
}

/// A point of the outline that a round shape is turned from: x is outward and y is up.
struct Ring {
    place: Vec2,
    inset: Vec2,
    normal: Vec2,
}

impl Ring {
    fn new(place: [f32; 2], inset: [f32; 2], normal: [f32; 2]) -> Self {
        Self { place: place.into(), inset: inset.into(), normal: Vec2::from(normal).normalize() }
    }
}

#[derive(Default)]
pub struct Meshes {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
    ranges: Vec<(Mesh, Range<u32>)>,
}

impl Meshes {
    pub fn new(fineness: Fineness) -> Self {
        let cylinder = [
            Ring::new([0.0, -1.0], [0.0, 0.0], [0.0, -1.0]),
            Ring::new([1.0, -1.0], [1.0, 0.0], [0.0, -1.0]),
            Ring::new([1.0, -1.0], [0.0, -1.0], [1.0, 0.0]),
            Ring::new([1.0, 1.0], [0.0, 1.0], [1.0, 0.0]),
            Ring::new([1.0, 1.0], [1.0, 0.0], [0.0, 1.0]),
            Ring::new([0.0, 1.0], [0.0, 0.0], [0.0, 1.0]),
        ];
        let cone = [
            Ring::new([0.0, -1.0], [0.0, 0.0], [0.0, -1.0]),
            Ring::new([1.0, -1.0], [0.0, 0.0], [2.0, 0.6]),
            Ring::new([0.0, 1.0], [0.0, 0.0], [1.0, 1.2]),
        ];
        let mut meshes = Self::default();
        meshes.add(Mesh::Solid(Shape::Box), Self::bevelled_box);
        let sides = fineness.sides;
        meshes.add(Mesh::Solid(Shape::Cylinder), |meshes| meshes.turned(&cylinder, sides));
        meshes.add(Mesh::Solid(Shape::Cone), |meshes| meshes.turned(&cone, sides));
        meshes.add(Mesh::Solid(Shape::Sphere), |meshes| meshes.sphere(sides / 2));
        meshes.add(Mesh::Solid(Shape::Pine), |meshes| meshes.pine(5 + sides / 6));
        meshes.add(Mesh::Solid(Shape::Boulder), Self::boulder);
        meshes.add(Mesh::Bead, |meshes| meshes.sphere(sides / 4 + 1));
        meshes.add(Mesh::Marble, |meshes| meshes.sphere(sides));
        meshes.add(Mesh::Square, Self::square);
        meshes
    }

    pub fn indices_of(&self, mesh: Mesh) -> Range<u32> {
        self.ranges.iter().find(|(each, _)| *each == mesh).map_or(0..0, |(_, range)| range.clone())
    }

    fn add(&mut self, mesh: Mesh, build: impl FnOnce(&mut Self)) {
        let start = self.indices.len() as u32;
        build(self);
        self.ranges.push((mesh, start..self.indices.len() as u32));
    }

    /// Anticlockwise seen from where columns run right and rows run up.
    fn lattice(&mut self, columns: u16, rows: u16, vertex: impl Fn(u16, u16) -> Vertex) {
        let first = self.vertices.len() as u16;
        for row in 0..=rows {
            for column in 0..=columns {
                self.vertices.push(vertex(column, row));
                if row < rows && column < columns {
                    let low = first + row * (columns + 1) + column;
                    let high = low + columns + 1;
                    self.indices.extend([low, low + 1, high + 1, low, high + 1, high]);
                }
            }
        }
    }

    fn square(&mut self) {
        let across = |step: u16| 2.0 * f32::from(step) - 1.0;
        self.lattice(1, 1, |column, row| {
            Vertex::new(Vec3::new(across(column), across(row), 0.0), Vec3::ZERO, Vec3::Z)
        });
    }

    /// Each tier is a fan from its dark top out to pale tips, with a notch between any two.
    fn pine(&mut self, tips: u16) {
        let mut dice = Dice::from_seed(3);
        for [hem, top, radius] in PINE_TIERS {
            let apex = self.vertices.len() as u16;
            let tone = if top < 1.0 { 0.0 } else { 1.0 };
            self.vertices.push(Vertex { tone, ..Vertex::new(Vec3::Z * top, Vec3::ZERO, Vec3::Z) });
            let corners = 2 * tips;
            for corner in 0..corners {
                let outward = Vec2::from_angle(TAU * f32::from(corner) / f32::from(corners) + 5.0 * top);
                let (reach, lift, tone) = match corner % 2 {
                    0 => (0.9 + 0.2 * dice.share() as f32, 0.0, 1.45),
                    _ => (0.64, 0.1, 0.5),
                };
                let place = (outward * radius * reach).extend(hem + lift);
                self.vertices.push(Vertex { tone, ..Vertex::new(place, Vec3::ZERO, outward.extend(0.9)) });
                self.indices.extend([apex, apex + 1 + corner, apex + 1 + (corner + 1) % corners]);
            }
        }
    }

    /// A lumpy block with flat faces.
    fn boulder(&mut self) {
        const SIDES: usize = 7;
        let mut dice = Dice::from_seed(5);
        let rings =
            [(0.0, -1.0), (0.9, -0.75), (1.08, 0.0), (0.78, 0.8), (0.0, 1.0)].map(|(radius, height)| {
                std::array::from_fn::<_, SIDES, _>(|side| {
                    let outward = Vec2::from_angle(TAU * side as f32 / SIDES as f32 + 0.4 * height);
                    let lump = Vec3::from_array([(); 3].map(|()| dice.share() as f32 - 0.5));
                    (outward * radius).extend(height) + 0.3 * radius * lump
                })
            });
        for [low, high] in rings.array_windows() {
            for side in 0..SIDES {
                let next = (side + 1) % SIDES;
                self.facet([low[side], low[next], high[next]]);
                self.facet([low[side], high[next], high[side]]);
            }
        }
    }

    /// Anticlockwise from outside. One without an area is left out.
    fn facet(&mut self, corners @ [a, b, c]: [Vec3; 3]) {
        let Some(normal) = (b - a).cross(c - a).try_normalize() else { return };
        for corner in corners {
            self.indices.push(self.vertices.len() as u16);
            self.vertices.push(Vertex::new(corner, Vec3::ZERO, normal + 0.3 * corner));
        }
    }

    fn turned(&mut self, outline: &[Ring], sides: u16) {
        self.lattice(sides, outline.len() as u16 - 1, |side, row| {
            let outward = Vec2::from_angle(TAU * f32::from(side % sides) / f32::from(sides));
            let turn = |point: Vec2| (outward * point.x).extend(point.y);
            let ring = &outline[usize::from(row)];
            Vertex::new(turn(ring.place), turn(ring.inset), turn(ring.normal))
        });
    }

    fn sphere(&mut self, rows: u16) {
        let ring = |row| {
            let place = Vec2::from_angle(PI * (f32::from(row) / f32::from(rows) - 0.5));
            Ring { place, inset: Vec2::ZERO, normal: place }
        };
        self.turned(&(0..=rows).map(ring).collect::<Vec<_>>(), 2 * rows);
    }

    /// Three vertices at each corner, one for each face. The strips between faces blend their normals.
    fn bevelled_box(&mut self) {
        let first = self.vertices.len() as u16;
        for corner in 0..8 {
            let place =
                Vec3::from_array([0, 1, 2].map(|axis| f32::from((corner >> axis) & 1_u16) * 2.0 - 1.0));
            let faces = Vec3::AXES.map(|axis| Vertex::new(place, place - axis * place, axis * place));
            self.vertices.extend(faces);
        }
        let at = |corner: u16, face: u16| first + 3 * corner + face;
        for corner in 0..8 {
            self.outward_polygon(&[0, 1, 2].map(|face| at(corner, face)));
            for axis in 0..3 {
                let next = (axis + 1) % 3;
                let last = (axis + 2) % 3;
                let [along, one, other] = [axis, next, last].map(|axis| 1 << axis);
                if corner & (one | other) == 0 {
                    self.outward_polygon(&[0, one, one | other, other].map(|step| at(corner | step, axis)));
                }
                if corner & along == 0 {
                    let end = corner | along;
                    self.outward_polygon(&[at(corner, next), at(end, next), at(end, last), at(corner, last)]);
                }
            }
        }
    }

    fn outward_polygon(&mut self, corners: &[u16]) {
        for pair in corners[1..].windows(2) {
            let mut triangle = [corners[0], pair[0], pair[1]];
            let [a, b, c] = triangle.map(|index| {
                let vertex = self.vertices[usize::from(index)];
                Vec3::from(vertex.place) - 0.25 * Vec3::from(vertex.inset)
            });
            if a.dot(b.cross(c)) < 0.0 {
                triangle.reverse();
            }
            self.indices.extend(triangle);
        }
    }
}
