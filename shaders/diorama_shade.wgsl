// The shade map, which is the floor from above: red is the sun's shadow, green the gloom at a thing's foot,
// and blue the root of the lamplight.
// Each thing's footprint is a rounded rectangle, swept along the sun's rays from its bottom to its top.

const PENUMBRA = 0.07;
const GLOOM_WIDTH = 0.17;

struct Footprint {
    @builtin(position) pixel: vec4f,
    // From its middle, along its own axes.
    @location(0) place: vec2f,
    // Half its size, the radius of its corners, and the share of that which its top lacks.
    @location(1) @interpolate(flat) form: vec4f,
    // Where the shadows of its bottom and its top fall.
    @location(2) @interpolate(flat) sweep: vec4f,
    // Of its shadow and its gloom, and the root of a lamp's strength.
    @location(3) @interpolate(flat) darkness: vec3f,
}

fn onto_shade_map(place: vec2f) -> vec4f {
    return vec4f((2.0 * in_shade_map(place) - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

@vertex
fn shade_corner(vertex: Vertex, thing: Thing) -> Footprint {
    let shape = thing.half_size.w;
    let turn = select(thing.turn, vec4f(0.0, 0.0, 0.0, 1.0), shape == SPHERE && thing.half_size.x == thing.half_size.z);
    let x = rotated(vec3f(thing.half_size.x, 0.0, 0.0), turn);
    let y = rotated(vec3f(0.0, thing.half_size.y, 0.0), turn);
    let z = rotated(vec3f(0.0, 0.0, thing.half_size.z), turn);
    let along = normalize(x.xy + vec2f(1e-5, 0.0));
    let axes = mat2x2f(along, vec2f(-along.y, along.x));
    let half_size = abs(x.xy * axes) + abs(y.xy * axes) + abs(z.xy * axes);
    let half_height = abs(x.z) + abs(y.z) + abs(z.z);

    let swept = select(half_height, 0.3 * half_height, shape == SPHERE);
    let heights = max(thing.center.z + vec2f(-swept, swept), vec2f(0.0));
    let slant = -table.to_sun.xy / max(table.to_sun.z, 0.5) * axes;
    let sweep = vec4f(slant * heights.x, slant * heights.y);
    let low = min(sweep.zw - PENUMBRA, vec2f(-GLOOM_WIDTH)) - half_size;
    let high = max(sweep.zw + PENUMBRA, vec2f(GLOOM_WIDTH)) + half_size;
    let place = mix(low, high, 0.5 + 0.5 * vertex.place.xy);

    let in_map = onto_shade_map(thing.center.xy + axes * place);
    let radius = select(min(half_size.x, half_size.y), 0.0, shape == BOX);
    let gap = thing.center.z - half_height;
    return Footprint(
        in_map,
        place,
        vec4f(half_size, radius, select(0.0, 0.9, shape == CONE || shape == PINE)),
        sweep,
        vec3f(thing.finish.z * vec2f(ease(3.0, 0.3, gap), ease(0.5, 0.0, gap)), sqrt(thing.color.a)),
    );
}

@fragment
fn shade(footprint: Footprint) -> @location(0) vec4f {
    let form = footprint.form;
    let from_bottom = footprint.place - footprint.sweep.xy;
    let sweep = footprint.sweep.zw - footprint.sweep.xy;
    // The height whose shadow comes nearest: where the place is no further along than the footprint's far side.
    let past = from_bottom - clamp(from_bottom, form.z - form.xy, form.xy - form.z);
    let needed = past / select(sweep, vec2f(1e-4), abs(sweep) < vec2f(1e-4));
    let share = saturate(select(max(needed.x, needed.y), dot(past, sweep) / (dot(sweep, sweep) + 1e-6), form.z > 0.0));
    let shadow = ease(PENUMBRA, -PENUMBRA, outside(from_bottom - sweep * share, form.xyz * (1.0 - form.w * share)) - 0.02);
    let gloom = saturate(1.0 - (outside(footprint.place, form.xyz) + 0.5 * form.z) / (GLOOM_WIDTH + 0.5 * form.z));
    let lamplight = saturate(1.0 - length(footprint.place) / max(form.x, 1e-4));
    return vec4f(vec3f(shadow, gloom * gloom, lamplight) * footprint.darkness, 0.0);
}
