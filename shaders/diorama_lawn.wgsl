// A lawn at night, the blades of grass on it, and the mist that lies where it has no cells.

const GRASS = vec3f(0.13, 0.27, 0.06);
const EARTH = vec3f(0.19, 0.155, 0.085);

// Every other cell is paler, as if mown the other way, so that cells can be counted.
fn mown(place: vec2f) -> f32 {
    return 0.9 + 0.4 * fract(0.5 * (round(place.x) + round(place.y)));
}

fn lawn_light(color: vec3f, shade: vec3f, cell: vec4f) -> vec3f {
    let open = unshaded(shade.rg);
    let lamps = LAMPLIGHT * (shade.b * shade.b * open.x * lamp_share(cell));
    return in_cell_light(color * (1.15 * SKYLIGHT * open.x + 0.8 * SUNLIGHT * open.y), cell) + color * lamps;
}

struct Turf {
    @builtin(position) pixel: vec4f,
    // Its place in the picture, from -1 to 1, once divided by z.
    @location(0) across: vec3f,
    @location(1) place: vec2f,
    @location(2) in_shade: vec2f,
    @location(3) in_lawn: vec2f,
    @location(4) in_cloud: vec2f,
}

// The floor under each corner of the picture.
@vertex
fn lawn_corner(@builtin(vertex_index) index: u32) -> Turf {
    let across = square_corner(index);
    let ray = table.ahead + table.right * across.x + table.up * across.y;
    let distance = -table.eye.z / ray.z;
    let place = table.eye.xy + ray.xy * distance;
    let in_cloud = 0.045 * place - table.seconds * vec2f(0.005, 0.002);
    let depth = (table.to_clip * vec4f(place, 0.0, 1.0)).z;
    return Turf(vec4f(across * distance, depth, distance), vec3f(across, 1.0) * distance, place, in_shade_map(place), in_lawn_map(place), in_cloud);
}

@fragment
fn lawn(turf: Turf) -> @location(0) vec4f {
    let grain = textureSample(image, repeating, 0.25 * turf.place);
    let cloud = textureSampleLevel(cloud_map, repeating, turf.in_cloud, 0.0);
    let shade = textureSampleLevel(shade_map, bilinear, turf.in_shade, 0.0).rgb;
    // Looking nearer a cell's middle keeps its light to itself, but for a soft and ragged edge.
    let from_middle = turf.place - round(turf.place);
    let drawn_in = from_middle * (4.0 * from_middle * from_middle - 1.0) * 0.8;
    let cell = textureSampleLevel(lawn_map, bilinear, turf.in_lawn + (drawn_in + 0.25 * (cloud.ba - 0.5)) / LAWN_SIDE, 0.0);

    let strokes = MATERIAL_RANGE * grain.rgb * grain.rgb;
    let worn = ease(0.3, 0.9, cell.a + 0.5 * (grain.a - 0.5));
    let color = mix(GRASS * strokes, EARTH * (0.55 + 0.45 * strokes.g), worn) * mown(turf.place);
    let ground = lawn_light(color * (1.15 - 0.35 * cloud.r), shade, cell);

    let billows = MIST * (0.3 + 1.1 * cloud.r) + vec3f(0.045, 0.06, 0.11) * (cloud.g * cloud.g * cloud.r);
    let mist = billows + LAMPLIGHT * (0.035 * shade.b * shade.b);
    let clear = ease(0.25, 0.95, cell.r + 0.2 * (0.5 - cloud.r) * cell.r);
    return encode(mix(mist, ground, clear * clear) * vignette(turf.across.xy / turf.across.z));
}

struct Blade {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(perspective, centroid) color: vec3f,
}

// One triangle each, in tufts of four. `thing` is their cell.
@vertex
fn blade_corner(@builtin(vertex_index) index: u32, thing: Thing) -> Blade {
    let seed = u32(i32(thing.center.x) + 4096) * 7919u + u32(i32(thing.center.y) + 4096) * 104729u;
    let tuft = scattered(seed + index / 12u);
    let chance = scattered(seed * 31u + index / 3u);
    let root = thing.center.xy + 0.96 * (tuft.xy - 0.5) + 0.08 * (chance.xy - 0.5);
    let cell = textureSampleLevel(lawn_map, bilinear, in_lawn_map(mix(root, thing.center.xy, 0.5)), 0.0);
    let size = ease(0.75, 0.9, cell.r) * ease(0.55, 0.3, cell.a) * (0.5 + tuft.z * tuft.z);

    let is_tip = index % 3u == 2u;
    let lean = 0.2 * (chance.xy - 0.5) + vec2f(0.04 * wind_at(root), 0.0);
    let foot = vec3f(0.04 * (f32(index % 3u) - 0.5), 0.0, 0.0);
    let point = vec3f(root, 0.0) + size * select(foot, vec3f(lean, 0.12 + 0.1 * chance.z), is_tip);
    let clip = table.to_clip * vec4f(point, 1.0);

    let shade = textureSampleLevel(shade_map, bilinear, in_shade_map(root), 0.0).rgb;
    let tip = mix(vec3f(1.3, 1.7, 1.3), vec3f(2.6, 2.0, 1.6), tuft.w * chance.w);
    let color = GRASS * select(vec3f(0.62), tip, is_tip) * mown(root);
    return Blade(clip, encode(lawn_light(color, shade, cell) * vignette(clip.xy / clip.w)).rgb);
}

@fragment
fn blade(grass: Blade) -> @location(0) vec4f {
    return vec4f(grass.color, 1.0);
}
