// How the ground looks: checker, paint, sun and shade, the rims and darkness of pits, and haze.
// Every pattern is filtered over the pixel's footprint, so that nothing shimmers in the distance.

const KERB_WIDTH = 22.0;
const RIM_WIDTH = 5.0;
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
    openness: f32,
    // Units to the lip of the nearest deadly pit; negative inside it.
    to_pit: f32,
    // Units into painted lettering; negative outside it.
    into_paint: f32,
}

fn baked_at(place: vec2f) -> Baked {
    let texel = textureSampleLevel(light_map, bilinear, place * (0.5 / FIELD) + 0.5, 0.0);
    return Baked(texel.r, texel.g, (texel.b * 2.0 - 1.0) * PIT_RANGE, (texel.a * 2.0 - 1.0) * PAINT_RANGE);
}

fn illumination(normal: vec3f, sun: f32, openness: f32) -> vec3f {
    let direct = max(dot(normal, TO_SUN), 0.0) * sun;
    // The sunlit plain throws light back on to whatever stands on it.
    let bounce = 0.09 * (1.0 - normal.z) * (1.0 - 0.6 * normal.y);
    return frame.sunlight * (direct + bounce * openness) + frame.skylight * ((0.65 + 0.35 * normal.z) * openness);
}

fn ground_light(point: vec3f, normal: vec3f, direction: vec3f, blur: vec2f, baked: Baked, coat: vec4f) -> vec3f {
    let widest = max(blur.x, blur.y);
    let sharpness = 1.0 / widest;
    var color = checker(point.xy, blur);

    // White with a dark outline shows on any colours. Its map has no smaller sizes, so it fades with distance.
    let legible = ramp(26.0, 8.0, widest) * ramp(0.88, 0.97, normal.z);
    color *= 1.0 - 0.75 * legible * saturate((baked.into_paint + 0.6 * PAINT_RANGE) * sharpness * 2.0);
    color = mix(color, PAINT, legible * saturate(baked.into_paint * sharpness * 2.0));
    if WITH_DECALS {
        color = coated(color, coat);
    }
    // The kerb narrows on steep ground, where it would otherwise be a broad streak.
    let into_kerb = (abs(point.x) - FIELD.x + KERB_WIDTH * normal.z) / blur.x;
    color *= 1.0 - 0.7 * saturate(into_kerb + 0.5 + 3.0 * normal.z / blur.x);
    color = mix(color, kerb_stripes(point.xy, blur), saturate(into_kerb + 0.5));

    var light = color * illumination(normal, baked.sun, baked.openness);
    let grazing = 1.0 + dot(normal, direction);
    let sheen = grazing * grazing * grazing * grazing * baked.openness;
    if REFLECTIONS {
        let mirrored = sky_color(reflect(direction, normal));
        light = mix(light, mirrored * mirrored, 0.015 + 0.3 * sheen);
    } else {
        light = mix(light, frame.horizon, 0.2 * sheen);
    }

    // From afar only the top of a pit's far wall is seen, so the dark begins at the lip.
    let inside = saturate(max(-baked.to_pit * sharpness, DEADLY_HEIGHT - point.z));
    let glow = ramp(PIT_RANGE, 0.0, abs(baked.to_pit));
    let wall = ramp(DEADLY_HEIGHT, 0.0, point.z);
    light = (light + RIM * (0.3 * glow * glow)) * mix(1.0, 0.3 * wall * wall, inside);
    let half_width = min(RIM_WIDTH + 0.35 * widest, 0.8 * PIT_RANGE);
    let rim = saturate((half_width - abs(baked.to_pit - 0.6 * half_width)) * sharpness + 0.3);
    return mix(light, RIM, rim * ramp(PIT_RANGE, 0.9 * PIT_RANGE, abs(baked.to_pit)) * saturate(4.0 * wall + 1.0));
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
