// What every shader is told about the frame, and the ray through a pixel.
// Colours are light, taken as the square of the stored value; `encode` goes back.

// Mirrors `FrameUniforms` in src/render/uniforms.rs.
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
    // From here to `reach`, things dissolve into the sky.
    fade_start: f32,
    even: vec3f,
    cloud_cover: f32,
    odd: vec3f,
    stars: f32,
    kerb: vec3f,
    peaks: f32,
    rim: vec3f,
    seed: f32,
    sunlight: vec3f,
    // Pixels of the ground picture to one of the final picture.
    scale_x: f32,
    skylight: vec3f,
    scale_y: f32,
    zenith: vec3f,
    horizon: vec3f,
    cloud: vec3f,
}

@group(0) @binding(0) var<uniform> frame: Frame;
// Lists of bumps, each behind two texels that give its box.
@group(0) @binding(1) var records: texture_2d<f32>;
// The field from above: sunlight, skylight, distance to a pit, paint.
@group(0) @binding(2) var light_map: texture_2d<f32>;
@group(0) @binding(3) var sky_map: texture_2d<f32>;
@group(0) @binding(4) var bilinear: sampler;

// The costlier effects, for real GPUs.
override REFLECTIONS: bool = false;

const FAR_AWAY = 1e9;
const TAU = 6.2831853;

struct Ray {
    origin: vec3f,
    direction: vec3f,
}

fn eye_ray(pixel: vec2f) -> Ray {
    return Ray(frame.eye, normalize(frame.corner + frame.per_column * pixel.x + frame.per_row * pixel.y));
}

fn along(ray: Ray, distance: f32) -> vec3f {
    return ray.origin + ray.direction * distance;
}

// How far along the ray it enters and leaves a box. It misses if it leaves first.
fn box_span(ray: Ray, low: vec3f, high: vec3f) -> vec2f {
    let inverse = 1.0 / select(ray.direction, vec3f(1e-12), abs(ray.direction) < vec3f(1e-12));
    let to_low = (low - ray.origin) * inverse;
    let to_high = (high - ray.origin) * inverse;
    let enter = min(to_low, to_high);
    let leave = max(to_low, to_high);
    return vec2f(max(max(enter.x, enter.y), max(enter.z, 0.0)), min(min(leave.x, leave.y), leave.z));
}

fn encode(light: vec3f) -> vec3f {
    return sqrt(max(light, vec3f(0.0)));
}

// 0 up to `start` and 1 from `end`. Either may be the greater.
fn ramp(start: f32, end: f32, value: f32) -> f32 {
    return saturate((value - start) * (1.0 / (end - start)));
}

fn ease(start: f32, end: f32, value: f32) -> f32 {
    let share = ramp(start, end, value);
    return share * share * (3.0 - 2.0 * share);
}

// One triangle that covers the picture, behind everything.
@vertex
fn whole_picture(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 1.0, 1.0);
}
