//! Each material's picture. It is painted here and not in a shader, which would take far longer to compile.

use glam::{Vec2, Vec3, Vec4, vec2, vec3, vec4};

use super::noise::{Lattice, ease};
use super::{Material, SIDE};

/// What the brightest texel multiplies a colour by. Mirrors `MATERIAL_RANGE` in shaders/diorama.wgsl.
const RANGE: f32 = 3.0;

/// A colour, and a height for the sun to pick out.
type Surface = (Vec3, f32);

/// Row by row. A material has the root of its colour, and blotches in w.
pub fn paint(material: Material) -> Vec<Vec4> {
    let [broad, middling, fine] = [6, 19, 61].map(|count| Lattice::new(count, count));
    let sizes = Sizes { broad, middling, fine };
    let surfaces = match material {
        Material::Plain => each_texel(|_| (Vec3::ONE, 0.0)),
        Material::Fur => fur(&sizes),
        Material::Rock => rock(&sizes),
        Material::Leaves => leaves(&sizes),
        Material::Bricks => bricks(&sizes),
        Material::Paving => paving(&sizes),
        Material::Wood => wood(&sizes),
        Material::Grass => grass(&sizes),
        Material::Cloud => return cloud(&sizes),
    };
    let texel = |(index, &(color, height)): (usize, &Surface)| {
        let sunward = surfaces[shifted(index, SIDE - 1, SIDE - 1)].1;
        let relief = (1.0 + height - sunward).clamp(0.4, 1.7);
        let blotch = if material == Material::Grass { sizes.middling.noises(place_of(index)).w } else { 0.0 };
        (color * relief / RANGE).map(f32::sqrt).extend(blotch)
    };
    surfaces.iter().enumerate().map(texel).collect()
}

struct Sizes {
    broad: Lattice,
    middling: Lattice,
    fine: Lattice,
}

fn place_of(index: usize) -> Vec2 {
    (vec2((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32
}

fn shifted(index: usize, right: usize, down: usize) -> usize {
    (index / SIDE + down) % SIDE * SIDE + (index + right) % SIDE
}

fn each_texel<T>(paint: impl Fn(Vec2) -> T) -> Vec<T> {
    (0..SIDE * SIDE).map(|index| paint(place_of(index))).collect()
}

fn fur(sizes: &Sizes) -> Vec<Surface> {
    let streaks = Lattice::new(24, 72);
    each_texel(|place| {
        let streak = streaks.noises(place).x;
        (Vec3::splat(0.45 + 0.7 * streak + 0.4 * sizes.middling.noises(place).x), 0.5 * streak)
    })
}

fn rock(sizes: &Sizes) -> Vec<Surface> {
    let slabs = Lattice::new(5, 5);
    each_texel(|place| {
        let [broad, middling, fine] =
            [&sizes.broad, &sizes.middling, &sizes.fine].map(|size| size.noises(place));
        let crack = ease(0.035, 0.0, slabs.pebble(place).to_edge) * ease(0.4, 0.6, broad.y);
        let stone = (0.5 + 0.45 * broad.x + 0.35 * middling.x + 0.25 * fine.x) * (1.0 - 0.6 * crack);
        let moss = ease(0.6, 0.72, 0.7 * broad.z + 0.2 * middling.z + 0.15 * fine.z);
        (stone * Vec3::ONE.lerp(vec3(0.6, 0.95, 0.3), moss), 1.2 * middling.x + 0.3 * fine.x - 0.4 * crack)
    })
}

fn leaves(sizes: &Sizes) -> Vec<Surface> {
    let scatter = Lattice::new(22, 22);
    each_texel(|place| {
        let leaf = scatter.pebble(place);
        let dome = (1.0 - 1.5 * leaf.distance.powi(2)).max(0.0);
        let tint = vec3(0.6, 0.8, 0.9).lerp(vec3(2.1, 1.6, 0.9), leaf.chance.z.powi(2));
        let green = tint * (0.3 + 0.8 * dome) * (0.7 + 0.6 * sizes.broad.noises(place).x);
        let blossom = f32::from(leaf.chance.w > 0.965) * ease(0.42, 0.3, leaf.distance);
        (green.lerp(vec3(3.0, 1.5, 3.0), blossom), 0.7 * dome)
    })
}

fn bricks(sizes: &Sizes) -> Vec<Surface> {
    let count = vec2(5.0, 10.0);
    let bricks = Lattice::new(count.x as i32, count.y as i32);
    each_texel(|place| {
        let is_odd_course = (place.y * count.y) as i32 % 2 == 1;
        let laid = place * count + vec2(0.5 * f32::from(is_odd_course), 0.0);
        let square = laid.as_ivec2();
        let inside = (0.5 - (laid - square.as_vec2() - 0.5).abs()) / count;
        let face = ease(0.002, 0.014, inside.min_element());
        let chance = bricks.chance(square);
        let shade =
            (0.7 + 0.6 * chance.x) * (0.75 + 0.5 * sizes.middling.noises(place).x) * (0.3 + 0.8 * face);
        (shade * vec3(1.1, 1.0, 0.9).lerp(vec3(0.9, 1.0, 1.1), chance.y), 0.9 * face)
    })
}

/// Its joints are faint, so that they are not taken for walls.
fn paving(sizes: &Sizes) -> Vec<Surface> {
    let slabs = Lattice::new(8, 8);
    each_texel(|place| {
        let slab = slabs.pebble(place);
        let fine = sizes.fine.noises(place);
        let face = ease(0.005, 0.075, slab.to_edge + 0.02 * (fine.y - 0.5));
        let tint = vec3(1.06, 0.99, 0.9).lerp(vec3(0.96, 1.0, 1.06), slab.chance.w);
        let stone = tint * (0.9 + 0.2 * slab.chance.z) * (0.94 + 0.12 * fine.x);
        (vec3(0.7, 0.68, 0.58).lerp(stone, face), 0.2 * face + 0.1 * fine.x)
    })
}

fn wood(sizes: &Sizes) -> Vec<Surface> {
    let streaks = Lattice::new(3, 40);
    each_texel(|place| {
        let streak = streaks.noises(place);
        let ring = (3.0 * streak.x + sizes.broad.noises(place).x).fract();
        ((0.6 + 0.55 * streak.y + 0.3 * ring) * Vec3::ONE.lerp(vec3(1.1, 1.0, 0.8), ring), 0.15 * ring)
    })
}

fn grass(sizes: &Sizes) -> Vec<Surface> {
    let streaks = Lattice::new(96, 40);
    each_texel(|place| {
        let streak = streaks.noises(place).x;
        let dryness = 0.6 * sizes.broad.noises(place).x + 0.4 * sizes.middling.noises(place).x;
        let green = vec3(0.7, 0.88, 1.0).lerp(vec3(1.35, 1.12, 0.9), dryness);
        (green * (0.62 + 0.5 * streak + 0.26 * sizes.fine.noises(place).x), 0.25 * streak)
    })
}

/// Its density in x, how the sun lights it in y, and two noises.
fn cloud(sizes: &Sizes) -> Vec<Vec4> {
    let billows = [(4, 0.3), (9, 0.16)].map(|(count, weight)| (Lattice::new(count, count), weight));
    let densities = each_texel(|place| {
        let puffs = billows.iter().map(|(billow, weight)| weight * (1.0 - billow.pebble(place).distance));
        let wisps = [(&sizes.broad, 0.3), (&sizes.middling, 0.17), (&sizes.fine, 0.06)];
        puffs.chain(wisps.map(|(size, weight)| weight * size.noises(place).x)).sum::<f32>()
    });
    let texel = |(index, density): (usize, &f32)| {
        let lit = 0.5 + 4.0 * (density - densities[shifted(index, 2, 3)]);
        let fine = sizes.fine.noises(place_of(index));
        vec4(0.5 + 1.7 * (density - 0.53), lit, fine.z, fine.w)
    };
    densities.iter().enumerate().map(texel).collect()
}
