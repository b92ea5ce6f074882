// Paints a world's three pictures, once. Each world's own file has `sky`, `rock`, `grain` and `pool`.
// The last three take a place from 0 to 1 in a tile, whose edges must meet. In the rock's, y is up.

// A colour or a tone, and how far it stands out, in units.
struct Rock {
    color: vec3f,
    height: f32,
}

// 0.5 leaves the checker as it is. Under 0.2 the world's cap shows, as moss does in a joint.
struct Grain {
    tone: f32,
    height: f32,
}

struct Canvas {
    @builtin(position) pixel: vec4f,
    @location(0) place: vec2f,
}

// From the numbers of a paint program.
fn rgb(red: f32, green: f32, blue: f32) -> vec3f {
    let stored = vec3f(red, green, blue) / 255.0;
    return stored * stored;
}

@vertex
fn canvas_corner(@builtin(vertex_index) index: u32) -> Canvas {
    let corner = covering_corner(index);
    return Canvas(vec4f(corner, 0.0, 1.0), corner * vec2f(0.5, -0.5) + 0.5);
}

@fragment
fn paint_sky(canvas: Canvas) -> @location(0) vec4f {
    let direction = direction_in_sky(canvas.place);
    let texel = 0.5 * max(length(dpdx(direction)), length(dpdy(direction)));
    let gaze = Gaze(direction, atan2(direction.x, direction.y) / TAU, canvas.place, min(texel, 0.03) + 1e-5);
    return vec4f(encode(sky(gaze)) + (random(canvas.pixel.xy).x - 0.5) / 255.0, 1.0);
}

// The light and shade of the relief are painted in, which spares each frame a map of normals.
@fragment
fn paint_ground(canvas: Canvas) -> @location(0) vec4f {
    let texel = TILE_SIDE * dpdx(canvas.place.x);
    let face = rock(canvas.place);
    let face_slope = vec2f(dpdx(face.height), dpdy(face.height)) / texel;
    let face_light = clamp(1.0 - dot(face_slope, vec2f(0.35 * TO_SUN.x, 0.7)), 0.3, 1.7);
    let floor = grain(canvas.place);
    let floor_slope = vec2f(dpdx(floor.height), dpdy(floor.height)) / texel;
    let floor_light = clamp(1.0 - dot(floor_slope, TO_SUN.xy) / TO_SUN.z, 0.6, 1.4);
    return vec4f(encode(face.color * face_light), floor.tone * floor_light);
}

// Its alpha holds the clouds whose shadows cross the course.
@fragment
fn paint_pool(canvas: Canvas) -> @location(0) vec4f {
    return vec4f(encode(pool(canvas.place)), 0.5 + billows(canvas.place, vec2f(4.0), 3).x);
}
