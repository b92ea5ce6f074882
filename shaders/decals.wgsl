// Between marching and shading: polygons whose pixels work out what lies on the ground that their rays hit.
// A coat's colours are encoded, and its patterns are filtered over the pixel's footprint.

alias Decal = Picture;

const WHITE = vec3f(1.0);
const INK = vec3f(0.05, 0.06, 0.11);

@vertex
fn decal_corner(
    @location(0) corner: vec2f,
    @location(1) place: vec4f,
    @location(2) form: vec4f,
    @location(3) color: vec4f,
    @location(4) depth: vec4f,
) -> Decal {
    var decal = picture_at(corner, mat4x4f(place, form, color, depth));
    decal.pixel.z = depth.x;
    return decal;
}

// The ground under a pixel of a decal.
struct Spot {
    point: vec3f,
    // From the decal's centre, which is its place's x and y.
    offset: vec2f,
    normal: vec3f,
    direction: vec3f,
    footprint: Footprint,
}

// Patterns that lie on nearly level ground may spare themselves its normal.
fn spot_under(decal: Decal, is_level: bool) -> Spot {
    frame = frame_of(decal);
    let ray = eye_ray(decal.pixel.xy);
    let hit = hit_at(decal.pixel.xy);
    let normal = select(normal_at(hit), vec3f(0.0, 0.0, 1.0), is_level);
    let point = along(ray, hit.distance);
    return Spot(point, point.xy - decal.place.xy, normal, ray.direction, footprint(ray, hit.distance, normal));
}

// A number that changes over the ground, and by how much it does within the pixel.
struct Measure {
    value: f32,
    blur: f32,
}

fn measure(spot: Spot, value: f32, gradient: vec2f) -> Measure {
    let changes = vec2f(dot(spot.footprint.per_column.xy, gradient), dot(spot.footprint.per_row.xy, gradient));
    return Measure(value, abs(changes.x) + abs(changes.y) + 1e-4);
}

// How far it is beyond a circle, given its offset from the centre.
fn beyond_circle(spot: Spot, offset: vec2f, radius: f32) -> Measure {
    let squared = dot(offset, offset) + 1e-4;
    let inverse = inverseSqrt(squared);
    return measure(spot, squared * inverse - radius, offset * inverse);
}

// The share of the pixel in which it is less than `limit`.
fn below(measure: Measure, limit: f32) -> f32 {
    return saturate((limit - measure.value) * (1.0 / measure.blur) + 0.5);
}

fn between(measure: Measure, low: f32, high: f32) -> f32 {
    return below(measure, high) - below(measure, low);
}

// Stripes around each whole number, `width` wide. They melt into their mean as the blur outgrows them.
fn stripes(measure: Measure, width: f32) -> f32 {
    let nearest = Measure(fract(measure.value + 0.5) - 0.5, measure.blur);
    return mix(between(nearest, -0.5 * width, 0.5 * width), width, ramp(0.3, 0.8, measure.blur));
}

// Two numbers from 0 to 1 for a cell of a grid.
fn scatter(cell: vec2f) -> vec2f {
    let seed = fract(cell * vec2f(0.3183, 0.3679) + cell.yx * vec2f(0.1373, 0.2419)) * 19.0 + 3.0;
    return fract(seed * (seed.x + 1.3 * seed.y));
}

fn painted(coat: vec4f, color: vec3f, opacity: f32) -> vec4f {
    return mix(coat, vec4f(color * (1.0 / COAT_RANGE), 1.0), opacity);
}
