// The tabletop's solids and poster, and what its other shaders share. All is in the table's own space.
// No fragment reads `table`: in software that costs far more than a varying.

// Mirrors `uniforms` in src/render/diorama/instances.rs.
struct Table {
    to_clip: mat4x4f,
    eye: vec3f,
    seconds: f32,
    to_sun: vec3f,
    is_forest: f32,
    // The shade map's low corner, and one over its size.
    shade_corner: vec2f,
    shade_scale: vec2f,
    // The rays to the picture's middle, and from there to its right and top edges. These do not tilt.
    ahead: vec3f,
    aspect: f32,
    right: vec3f,
    up: vec3f,
}

@group(0) @binding(0) var<uniform> table: Table;
@group(0) @binding(1) var bilinear: sampler;
// The shade map, the poster or the picture to stretch.
@group(0) @binding(2) var image: texture_2d<f32>;

struct Vertex {
    @location(0) place: vec3f,
    @location(1) inset: vec3f,
    @location(2) normal: vec3f,
}

struct Thing {
    // w: the bevel.
    @location(3) center: vec4f,
    // w: the shape.
    @location(4) half_size: vec4f,
    @location(5) turn: vec4f,
    // a: the brightness.
    @location(6) color: vec4f,
    // Glow, gloss, shadow, pattern.
    @location(7) finish: vec4f,
}

const SUNLIGHT = vec3f(0.86, 0.78, 0.64);
const SKYLIGHT = vec3f(0.36, 0.41, 0.56);
// Shadows lie on the floor and fade out up to this height.
const SHADOW_HEIGHT = 0.16;

fn rotated(point: vec3f, turn: vec4f) -> vec3f {
    return point + 2.0 * cross(turn.xyz, cross(turn.xyz, point) + turn.w * point);
}

fn placed(vertex: Vertex, thing: Thing) -> vec3f {
    return thing.center.xyz + rotated(vertex.place * thing.half_size.xyz - vertex.inset * thing.center.w, thing.turn);
}

// 0 up to `start` and 1 from `end`. Either may be the greater.
fn ease(start: f32, end: f32, value: f32) -> f32 {
    let share = saturate((value - start) / (end - start));
    return share * share * (3.0 - 2.0 * share);
}

fn encode(light: vec3f) -> vec4f {
    return vec4f(sqrt(max(light, vec3f(0.0))), 1.0);
}

struct Lit {
    @builtin(position) pixel: vec4f,
    // At the centroid, because a bevel is thinner than a pixel and its light would overshoot outside it.
    @location(0) @interpolate(perspective, centroid) from_sky: vec3f,
    @location(1) @interpolate(perspective, centroid) from_sun: vec3f,
    // Its place in the shade map, and its height in shadow heights.
    @location(2) shade: vec3f,
}

@vertex
fn solid_corner(vertex: Vertex, thing: Thing) -> Lit {
    let point = placed(vertex, thing);
    let normal = normalize(rotated(vertex.normal / max(thing.half_size.xyz, vec3f(1e-4)), thing.turn));
    let to_eye = normalize(table.eye - point);
    let glow = thing.finish.x;
    let gloss = thing.finish.y;
    let color = thing.color.rgb;

    let facing = saturate(dot(normal, to_eye));
    let sheen = pow(saturate(dot(normal, normalize(to_eye + table.to_sun))), 14.0);
    let rim = (1.0 - facing) * (1.0 - facing) * (1.0 - facing);
    let sky = color * (SKYLIGHT * (0.66 + 0.3 * normal.z) + 0.14 * facing) + SKYLIGHT * (0.25 * gloss * rim);
    let sun = SUNLIGHT * (color * saturate(dot(normal, table.to_sun)) + (color + 0.25) * (gloss * sheen));
    return Lit(
        table.to_clip * vec4f(point, 1.0),
        mix(sky, color, glow) * thing.color.a,
        sun * ((1.0 - glow) * thing.color.a),
        vec3f((point.xy - table.shade_corner) * table.shade_scale, point.z / SHADOW_HEIGHT + 2.0 * glow),
    );
}

@fragment
fn solid(lit: Lit) -> @location(0) vec4f {
    let shade = textureSampleLevel(image, bilinear, lit.shade.xy, 0.0).rg * saturate(1.0 - abs(lit.shade.z));
    return encode(lit.from_sky * (1.0 - 0.7 * shade.g) + lit.from_sun * ((1.0 - 0.9 * shade.r) * (1.0 - 0.4 * shade.g)));
}

struct Textured {
    @builtin(position) pixel: vec4f,
    @location(0) place: vec2f,
}

@vertex
fn poster_corner(vertex: Vertex, thing: Thing) -> Textured {
    return Textured(table.to_clip * vec4f(placed(vertex, thing), 1.0), 0.5 + vec2f(0.5, -0.5) * vertex.place.xy);
}

@fragment
fn poster(textured: Textured) -> @location(0) vec4f {
    return textureSampleLevel(image, bilinear, textured.place, 0.0);
}
