// What all shading shares: the checker, the baked light, sun and shade, and haze.
// Every pattern is filtered over the pixel's footprint, so that nothing shimmers in the distance.

// There is no haze within this distance, which keeps near pits black.
const CLEAR_AIR = 900.0;
const RIM = vec3f(1.25, 0.86, 0.2);
const PAINT = vec3f(0.92);

// How a point on the ground moves with one pixel to the right, and one down.
struct Footprint {
    per_column: vec3f,
    per_row: vec3f,
}

fn footprint(ray: Ray, distance: f32, normal: vec3f) -> Footprint {
    let slide = ray.direction / min(dot(ray.direction, normal), -0.002);
    return Footprint(
        (frame.per_column - slide * dot(frame.per_column, normal)) * distance,
        (frame.per_row - slide * dot(frame.per_row, normal)) * distance,
    );
}

fn blur_of(footprint: Footprint) -> vec2f {
    return abs(footprint.per_column.xy) + abs(footprint.per_row.xy) + 0.01;
}

// Square waves that are +1 from 0 to `side`, then −1 as long, and fade to 0 as `blur` outgrows them.
fn square_waves(place: vec2f, blur: vec2f, side: f32) -> vec2f {
    let to_change = abs(fract(place * (0.5 / side) - 0.25) - 0.5) * (4.0 * side) - side;
    return clamp(to_change / blur, vec2f(-1.0), vec2f(1.0)) * saturate(2.0 - blur * (1.0 / side));
}

fn checker(place: vec2f, blur: vec2f) -> vec3f {
    let waves = square_waves(place, blur, SQUARE);
    return mix(frame.odd, frame.even, 0.5 + 0.5 * waves.x * waves.y);
}

fn kerb_stripes(place: vec2f, blur: vec2f) -> vec3f {
    return mix(PAINT, frame.kerb, 0.5 + 0.5 * square_waves(place, blur, 0.5 * SQUARE).y);
}

// What was worked out for each place on the field when the level was loaded.
struct Baked {
    sun: f32,
    // Under 1 in a crease, which sees less of the sky.
    openness: f32,
    // Over 0 on a top or a crest.
    prominence: f32,
    // Units to the lip of the nearest deadly pit; negative inside it.
    to_pit: f32,
    // Units into painted lettering; negative outside it.
    into_paint: f32,
}

fn place_in_maps(place: vec2f) -> vec2f {
    return place * (0.5 / FIELD) + 0.5;
}

fn baked_at(place: vec2f) -> Baked {
    let texel = textureSampleLevel(light_map, bilinear, place_in_maps(place), 0.0);
    return Baked(
        texel.r,
        min(texel.g + (1.0 - LEVEL_RELIEF), 1.0),
        max(texel.g - LEVEL_RELIEF, 0.0) * (1.0 / (1.0 - LEVEL_RELIEF)),
        (texel.b * 2.0 - 1.0) * PIT_RANGE,
        (texel.a * 2.0 - 1.0) * PAINT_RANGE,
    );
}

fn illumination(normal: vec3f, sun: f32, openness: f32) -> vec3f {
    let direct = max(dot(normal, frame.to_sun), 0.0) * sun;
    // The sunlit plain throws light back on to whatever stands on it.
    let bounce = 0.09 * (1.0 - normal.z) * (1.0 - 0.6 * normal.y);
    return frame.sunlight * (direct + bounce * openness) + frame.skylight * ((0.65 + 0.35 * normal.z) * openness);
}

// From the pools, discs and rings nearby.
fn lamplight(point: vec3f) -> vec3f {
    let baked = textureSampleLevel(lamp_map, bilinear, place_in_maps(point.xy), 0.0).rgb;
    let ring = uniforms.next_ring;
    let near_ring = ease(ring.w + 260.0, 0.6 * ring.w, distance(point.xy, ring.xy)) * saturate(ring.w);
    return LAMP_RANGE * baked * baked + RING_COLOR * (0.9 * near_ring * near_ring);
}

fn hazed(light: vec3f, distance: f32) -> vec3f {
    let hazy_distance = max(distance - CLEAR_AIR, 0.0);
    let thickness = hazy_distance * hazy_distance * frame.haze_density;
    return mix(light, frame.horizon, frame.haze_limit * thickness / (1.0 + thickness));
}

// 1 for what is near, down to 0 where rays end.
fn presence(distance: f32) -> f32 {
    return ease(0.0, 1.0, (frame.reach - distance) * frame.fade_rate);
}
