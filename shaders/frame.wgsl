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
    // 1 over the distance, short of `reach`, within which things dissolve into the sky.
    fade_rate: f32,
    even: vec3f,
    cloud_cover: f32,
    odd: vec3f,
    stars: f32,
    kerb: vec3f,
    peaks: f32,
    horizon: vec3f,
    seed: f32,
    sunlight: vec3f,
    // Pixels of the ground picture to one of the final picture.
    scale_x: f32,
    skylight: vec3f,
    scale_y: f32,
    zenith: vec3f,
    cloud: vec3f,
    // The centre of the ground picture's bottom right pixel.
    last_pixel: vec2f,
}

// Each fragment shader fills this first, from flat varyings:
// Mesa's software driver gathers a uniform lane by lane, which took half of the time of a frame.
var<private> frame: Frame;

@group(0) @binding(0) var<uniform> uniforms: Frame;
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

// Varyings for the frame, less what only the sky's painter needs, and for a shape if there is one.
struct Picture {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) eye: vec4f,
    @location(1) @interpolate(flat, either) corner: vec4f,
    @location(2) @interpolate(flat, either) per_column: vec4f,
    @location(3) @interpolate(flat, either) per_row: vec4f,
    @location(4) @interpolate(flat, either) even: vec4f,
    @location(5) @interpolate(flat, either) odd: vec4f,
    @location(6) @interpolate(flat, either) kerb: vec3f,
    @location(7) @interpolate(flat, either) horizon: vec3f,
    @location(8) @interpolate(flat, either) sunlight: vec4f,
    @location(9) @interpolate(flat, either) skylight: vec4f,
    // What these mean is up to each shape; src/render/shapes.rs fills them.
    @location(10) @interpolate(flat, either) place: vec4f,
    @location(11) @interpolate(flat, either) form: vec4f,
    @location(12) @interpolate(flat, either) color: vec4f,
    @location(13) @interpolate(flat, either) style: vec4f,
}

fn picture_at(corner: vec2f, shape: mat4x4f) -> Picture {
    let u = uniforms;
    return Picture(
        vec4f(corner, 0.0, 1.0),
        vec4f(u.eye, u.reach), vec4f(u.corner, u.haze_density),
        vec4f(u.per_column, u.haze_limit), vec4f(u.per_row, u.fade_rate),
        vec4f(u.even, u.last_pixel.x), vec4f(u.odd, u.last_pixel.y), u.kerb, u.horizon,
        vec4f(u.sunlight, u.scale_x), vec4f(u.skylight, u.scale_y),
        shape[0], shape[1], shape[2], shape[3],
    );
}

// One triangle that covers the picture.
@vertex
fn whole_picture(@builtin(vertex_index) index: u32) -> Picture {
    return picture_at(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, mat4x4f());
}

fn frame_of(p: Picture) -> Frame {
    return Frame(
        p.eye.xyz, p.eye.w, p.corner.xyz, p.corner.w, p.per_column.xyz, p.per_column.w, p.per_row.xyz, p.per_row.w,
        p.even.xyz, 0.0, p.odd.xyz, 0.0, p.kerb, 0.0, p.horizon, 0.0,
        p.sunlight.xyz, p.sunlight.w, p.skylight.xyz, p.skylight.w, vec3f(), vec3f(), vec2f(p.even.w, p.odd.w),
    );
}
