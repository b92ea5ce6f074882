// What every shader is told about the frame, and the ray through a pixel.

// These mirror src/render/uniforms.rs.
struct Uniforms {
    frame: Frame,
    material: Material,
    weather: Weather,
    // The middle of the next ring on the ground, and its radius, which is 0 if there is none.
    next_ring: vec4f,
}

struct Frame {
    eye: vec3f,
    // Rays end this far from the eye.
    reach: f32,
    // The ray through the ground picture's top left corner, and its change with each pixel.
    corner: vec3f,
    haze_density: f32,
    per_column: vec3f,
    haze_limit: f32,
    per_row: vec3f,
    // 1 over the distance, short of `reach`, within which things dissolve into the sky.
    fade_rate: f32,
    even: vec3f,
    // The centre of the ground picture's bottom right pixel.
    last_column: f32,
    odd: vec3f,
    last_row: f32,
    kerb: vec3f,
    // From 0 to 1. All that moves for show repeats a whole number of times in it.
    cycle: f32,
    horizon: vec3f,
    // The height of what lies in the pits.
    pool_height: f32,
    sunlight: vec3f,
    // Pixels of the ground picture to one of the final picture.
    scale_x: f32,
    skylight: vec3f,
    scale_y: f32,
    to_sun: vec3f,
    // The level of detail of the world's tiles, one unit from the eye.
    nearest_detail: f32,
}

// What the world's ground and pools are made of: see `Look` in src/render/look.rs.
struct Material {
    cap: vec3f,
    cap_share: f32,
    pool_light: vec3f,
    pool_light_reach: f32,
    rock_glow: f32,
    gloss: f32,
    cloud_shade: f32,
    pool_glow: f32,
    pool_mirror: f32,
    pool_depth: f32,
    pool_drift: f32,
    pool_waves: f32,
}

struct Weather {
    color: vec3f,
    opacity: f32,
    velocity: vec3f,
    radius: f32,
    streak: f32,
    sway: f32,
    twinkle: f32,
}

// Each fragment shader fills these first, from flat varyings:
// Mesa's software driver gathers a uniform lane by lane, which took half of the time of a frame.
var<private> frame: Frame;
var<private> material: Material;

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
// Lists of bumps, each behind two texels that give its box.
@group(0) @binding(1) var records: texture_2d<f32>;
// The field from above: sunlight, relief, distance to a pit, paint.
@group(0) @binding(2) var light_map: texture_2d<f32>;
// The field from above: the light of whatever glows on it.
@group(0) @binding(3) var lamp_map: texture_2d<f32>;
// The world's pictures: see worlds/paint.wgsl.
@group(0) @binding(4) var sky_map: texture_2d<f32>;
@group(0) @binding(5) var ground_tile: texture_2d<f32>;
@group(0) @binding(6) var pool_tile: texture_2d<f32>;
// The sky once more, since OpenGL gives each texture one sampler.
@group(0) @binding(7) var rough_sky_map: texture_2d<f32>;
@group(0) @binding(8) var bilinear: sampler;
@group(0) @binding(9) var repeating: sampler;
@group(0) @binding(10) var unfiltered: sampler;

// What costs more than a software driver has time for.
override EFFECTS: bool = false;

const FAR_AWAY = 1e9;

struct Ray {
    origin: vec3f,
    direction: vec3f,
}

// `normalize`, with one division in place of three.
fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(dot(vector, vector));
}

fn toward(pixel: vec2f) -> vec3f {
    return frame.corner + frame.per_column * pixel.x + frame.per_row * pixel.y;
}

fn eye_ray(pixel: vec2f) -> Ray {
    return Ray(frame.eye, unit(toward(pixel)));
}

fn along(ray: Ray, distance: f32) -> vec3f {
    return ray.origin + ray.direction * distance;
}

fn inverse_direction(ray: Ray) -> vec3f {
    return 1.0 / (ray.direction + 1e-20);
}

// How far along the ray it enters and leaves a box. It misses if it leaves first.
fn box_span(ray: Ray, low: vec3f, high: vec3f) -> vec2f {
    let inverse = inverse_direction(ray);
    let to_low = (low - ray.origin) * inverse;
    let to_high = (high - ray.origin) * inverse;
    let enter = min(to_low, to_high);
    let leave = max(to_low, to_high);
    return vec2f(max(max(enter.x, enter.y), max(enter.z, 0.0)), min(min(leave.x, leave.y), leave.z));
}

// Already encoded.
fn sky_color(direction: vec3f) -> vec3f {
    return textureSampleLevel(sky_map, bilinear, place_in_sky(direction), 0.0).rgb;
}

// The same from one texel, for what shows only a little of it. It costs a software driver far less.
fn rough_sky_color(direction: vec3f) -> vec3f {
    return textureSampleLevel(rough_sky_map, unfiltered, place_in_sky(direction), 0.0).rgb;
}

// Varyings for the frame, and for a shape or the material. Fifteen is as many as every adapter has.
struct Picture {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) eye: vec4f,
    @location(1) @interpolate(flat, either) corner: vec4f,
    @location(2) @interpolate(flat, either) per_column: vec4f,
    @location(3) @interpolate(flat, either) per_row: vec4f,
    @location(4) @interpolate(flat, either) even: vec4f,
    @location(5) @interpolate(flat, either) odd: vec4f,
    @location(6) @interpolate(flat, either) kerb: vec4f,
    @location(7) @interpolate(flat, either) horizon: vec4f,
    @location(8) @interpolate(flat, either) sunlight: vec4f,
    @location(9) @interpolate(flat, either) skylight: vec4f,
    @location(10) @interpolate(flat, either) to_sun: vec4f,
    // What these mean is up to each shape; src/render/shapes.rs fills them.
    @location(11) @interpolate(flat, either) place: vec4f,
    @location(12) @interpolate(flat, either) form: vec4f,
    @location(13) @interpolate(flat, either) color: vec4f,
    @location(14) @interpolate(flat, either) style: vec4f,
}

fn picture_at(corner: vec2f, shape: mat4x4f) -> Picture {
    let f = uniforms.frame;
    return Picture(
        vec4f(corner, 0.0, 1.0),
        vec4f(f.eye, f.reach), vec4f(f.corner, f.haze_density),
        vec4f(f.per_column, f.haze_limit), vec4f(f.per_row, f.fade_rate),
        vec4f(f.even, f.last_column), vec4f(f.odd, f.last_row),
        vec4f(f.kerb, f.cycle), vec4f(f.horizon, f.pool_height),
        vec4f(f.sunlight, f.scale_x), vec4f(f.skylight, f.scale_y), vec4f(f.to_sun, f.nearest_detail),
        shape[0], shape[1], shape[2], shape[3],
    );
}

// Of a rectangle of tiles. It has the material in place of a shape, and lies behind all cells.
@vertex
fn region_corner(@location(0) corner: vec2f) -> Picture {
    let m = uniforms.material;
    var picture = picture_at(corner, mat4x4f(
        vec4f(m.cap, m.cap_share), vec4f(m.pool_light, m.pool_light_reach),
        vec4f(m.rock_glow, m.gloss, m.cloud_shade, m.pool_glow),
        vec4f(m.pool_mirror, m.pool_depth, m.pool_drift, m.pool_waves),
    ));
    picture.pixel.z = 1.0;
    return picture;
}

fn frame_of(p: Picture) -> Frame {
    return Frame(
        p.eye.xyz, p.eye.w, p.corner.xyz, p.corner.w, p.per_column.xyz, p.per_column.w, p.per_row.xyz, p.per_row.w,
        p.even.xyz, p.even.w, p.odd.xyz, p.odd.w, p.kerb.xyz, p.kerb.w, p.horizon.xyz, p.horizon.w,
        p.sunlight.xyz, p.sunlight.w, p.skylight.xyz, p.skylight.w, p.to_sun.xyz, p.to_sun.w,
    );
}

fn read_region(p: Picture) {
    frame = frame_of(p);
    material = Material(
        p.place.xyz, p.place.w, p.form.xyz, p.form.w,
        p.color.x, p.color.y, p.color.z, p.color.w, p.style.x, p.style.y, p.style.z, p.style.w,
    );
}
