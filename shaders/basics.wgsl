// What the course's shaders and the worlds' painters share.
// Colours are light, taken as the square of the stored value; `encode` goes back.

const TAU = 6.2831853;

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

// From −1 to 1 and back, once in each whole number: near enough to a cosine, and cheaper.
fn wave(phase: f32) -> f32 {
    let zigzag = abs(fract(phase) - 0.5) * 4.0 - 1.0;
    return zigzag * (1.5 - 0.5 * zigzag * zigzag);
}

// Three numbers from 0 to 1 for a cell of a grid.
fn random(cell: vec2f) -> vec3f {
    let whole = bitcast<vec2u>(vec2i(cell));
    var bits = (whole.x * 0x9e3779b1u) ^ (whole.y * 0x85ebca77u + 0x1234567u);
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits ^= bits >> 13u;
    return vec3f(vec3i((vec3u(bits) >> vec3u(0u, 10u, 20u)) & vec3u(1023u))) * (1.0 / 1023.0);
}

// Of one triangle that covers the picture.
fn covering_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
}
