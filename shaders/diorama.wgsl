// What the tabletop's shaders share. All is in the table's own space.
// No fragment reads `table`: in software that costs far more than a varying.

// Mirrors src/render/diorama/uniforms.rs.
struct Table {
    to_clip: mat4x4f,
    eye: vec3f,
    seconds: f32,
    to_sun: vec3f,
    // The shade map's low corner, and one over its size.
    shade_corner: vec2f,
    shade_scale: vec2f,
    // The picture's right and up, and in w the x and the y of the lawn's first cell.
    across: vec4f,
    upward: vec4f,
    // These do not tilt: the eye, the ray to the picture's middle, and from there to its right and top edges.
    level_eye: vec3f,
    ahead: vec3f,
    right: vec3f,
    up: vec3f,
}

@group(0) @binding(0) var<uniform> table: Table;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var repeating: sampler;
@group(1) @binding(0) var shade_map: texture_2d<f32>;
// A LawnCell in each texel.
@group(1) @binding(1) var lawn_map: texture_2d<f32>;
@group(1) @binding(2) var cloud_map: texture_2d<f32>;
// A material, or the poster.
@group(2) @binding(0) var image: texture_2d<f32>;

struct Vertex {
    @location(0) place: vec3f,
    @location(1) inset: vec3f,
    // w: the tone.
    @location(2) normal: vec4f,
}

struct Thing {
    // w: the bevel.
    @location(3) center: vec4f,
    // w: its shape, pattern or form.
    @location(4) half_size: vec4f,
    @location(5) turn: vec4f,
    // a: the brightness, or the opacity.
    @location(6) color: vec4f,
    // Glow, gloss, shadow, and whether it is rooted.
    @location(7) finish: vec4f,
    // Its material's shift, its repeats in a unit, and whether it has courses.
    @location(8) grain: vec3f,
}

// The numbers of Shape.
const PINE = 0.0;
const CONE = 1.0;
const SPHERE = 2.0;
const BOX = 5.0;

const TAU = 6.2831853;
const LAWN_SIDE = 96.0;
const SUNLIGHT = vec3f(0.92, 0.8, 0.62);
const SKYLIGHT = vec3f(0.3, 0.36, 0.54);
const LAMPLIGHT = vec3f(3.4, 1.5, 0.35);
const MIST = vec3f(0.022, 0.03, 0.085);
const MOONLIT = vec3f(0.3, 0.52, 0.95);
const LANTERN_LIT = vec3f(1.25, 1.0, 0.7);
// What a material's brightest texel multiplies a colour by.
const MATERIAL_RANGE = 3.0;

fn rotated(point: vec3f, turn: vec4f) -> vec3f {
    return point + 2.0 * cross(turn.xyz, cross(turn.xyz, point) + turn.w * point);
}

// Before the thing is turned and moved.
fn sized(vertex: Vertex, thing: Thing) -> vec3f {
    return vertex.place * thing.half_size.xyz - vertex.inset * thing.center.w;
}

fn placed(vertex: Vertex, thing: Thing) -> vec3f {
    return thing.center.xyz + rotated(sized(vertex, thing), thing.turn);
}

// From -1 to 1: the corners of two triangles, over and over.
fn square_corner(index: u32) -> vec2f {
    return 2.0 * vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index % 6u)) & vec2u(1u)) - 1.0;
}

// 0 up to `start` and 1 from `end`. Either may be the greater.
fn ease(start: f32, end: f32, value: f32) -> f32 {
    let share = saturate((value - start) / (end - start));
    return share * share * (3.0 - 2.0 * share);
}

// Four numbers from 0 to 1.
fn scattered(index: u32) -> vec4f {
    var bits = (index + 1u) * vec4u(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu);
    bits = (bits ^ (bits >> vec4u(15u))) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> vec4u(13u))) * 0x297a2d39u;
    return vec4f(bits >> vec4u(8u)) / 16777216.0;
}

// From -1 to 1, in gusts that cross the floor.
fn wind_at(place: vec2f) -> f32 {
    let along = 0.55 * place.x + 0.3 * place.y;
    return 0.7 * sin(1.3 * table.seconds - along) + 0.3 * sin(2.9 * table.seconds - 2.3 * along + place.y);
}

fn in_shade_map(place: vec2f) -> vec2f {
    return (place - table.shade_corner) * table.shade_scale;
}

// What is left of the sky's light and of the sun's under this texel of the shade map.
fn unshaded(shade: vec2f) -> vec2f {
    return vec2f(1.0 - 0.75 * shade.g, (1.0 - 0.92 * shade.r) * (1.0 - 0.45 * shade.g));
}

fn in_lawn_map(place: vec2f) -> vec2f {
    return (place - vec2f(table.across.w, table.upward.w) + 0.5) / LAWN_SIDE;
}

// `cell` is a texel of the lawn's map.
fn in_cell_light(light: vec3f, cell: vec4f) -> vec3f {
    let dim = 0.04 * light + dot(light, vec3f(0.3, 0.5, 0.2)) * vec3f(0.035, 0.1, 0.17);
    return mix(dim, light * mix(MOONLIT, LANTERN_LIT, cell.b), cell.g);
}

// A lamp must not make a dim cell pass for a lit one.
fn lamp_share(cell: vec4f) -> f32 {
    return 0.2 + 0.8 * cell.g;
}

// `across` runs from -1 to 1 over the picture.
fn vignette(across: vec2f) -> f32 {
    return max(1.0 - 0.3 * dot(across, across), 0.3);
}

// How far a place lies outside a rounded rectangle: half its size, and the radius of its corners.
fn outside(place: vec2f, form: vec3f) -> f32 {
    let beyond = abs(place) - form.xy + form.z;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - form.z;
}

fn encode(light: vec3f) -> vec4f {
    return vec4f(sqrt(max(light, vec3f(0.0))), 1.0);
}
