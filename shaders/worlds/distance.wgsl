// What several worlds have in their skies: air, stars, clouds, ranges of hills, and land or sea far below.

// One texel of the sky.
struct Gaze {
    direction: vec3f,
    // In turns to the right of the course's direction.
    bearing: f32,
    // In the disc.
    place: vec2f,
    // Half its size, in radians.
    texel: f32,
}

fn toward_bearing(bearing: f32, height: f32) -> vec3f {
    return normalize(vec3f(sin(TAU * bearing), cos(TAU * bearing), height));
}

// Mixed as stored, since mixing them as light would wash the sky out.
fn air(gaze: Gaze, middle: vec3f, zenith: vec3f) -> vec3f {
    let height = max(gaze.direction.z, 0.0);
    let tone = mix(mix(encode(HORIZON), encode(middle), 1.0 - exp(-11.0 * height)), encode(zenith), ease(0.05, 0.65, height));
    return tone * tone;
}

// 1 toward a light, and half that at `width` radians from it.
fn halo(gaze: Gaze, toward: vec3f, width: f32) -> f32 {
    let offset = (gaze.direction - toward) / width;
    return 1.0 / (1.0 + dot(offset, offset));
}

fn disc(gaze: Gaze, toward: vec3f, radius: f32) -> f32 {
    return ramp(gaze.texel, -gaze.texel, distance(gaze.direction, toward) - radius);
}

fn stars(place: vec2f) -> vec3f {
    let tint = mix(vec3f(0.7, 0.8, 1.0), vec3f(1.0, 0.85, 0.7), random(floor(place * 70.0)).x);
    return tint * (0.5 * dots(place, vec2f(230.0), 0.16, 0.26) + 1.8 * dots(place, vec2f(70.0), 0.14, 0.11));
}

// Where the gaze meets a level sheet, above or below, whose far part is drawn in toward the horizon.
fn on_sheet(gaze: Gaze, curve: f32) -> vec2f {
    return gaze.direction.xy / ((abs(gaze.direction.z) + curve) * 64.0);
}

// A roof of clouds that cover about `cover` of the sky.
fn with_clouds(light: vec3f, gaze: Gaze, cover: f32, shade: vec3f, lit: vec3f) -> vec3f {
    if gaze.direction.z <= 0.0 {
        return light;
    }
    let puffs = billows(on_sheet(gaze, 0.16), vec2f(96.0, 128.0), 6);
    let thickness = puffs.x + 0.7 * (cover - 0.5);
    let outward = normalize(gaze.direction.xy + 1e-6);
    let brightness = 0.85 - 1.5 * thickness + 0.3 * dot(puffs.yz, outward - 0.6 * TO_SUN.xy);
    let cloud = mix(HORIZON, mix(shade, lit, saturate(brightness)), ease(-0.05, 0.16, gaze.direction.z));
    return mix(light, cloud, ease(0.0, 0.16, thickness) * ease(0.0, 0.09, gaze.direction.z));
}

// Heaped clouds that stand on the horizon, up to about `height`.
fn with_cloud_bank(light: vec3f, gaze: Gaze, height: f32, shade: vec3f, lit: vec3f) -> vec3f {
    let up = gaze.direction.z / height;
    if up < -0.3 || up > 1.8 {
        return light;
    }
    let lumps = ridges(vec2f(gaze.bearing, 0.22 * gaze.direction.z), vec2f(44.0), 5);
    let thickness = 0.62 + 1.5 * noise(vec2f(gaze.bearing, 0.3), vec2f(17.0)).x - 0.75 * (lumps.x - 0.5) - up;
    let brightness = 0.45 + 0.5 * up + 0.3 * dot(lumps.yz, vec2f(0.6 * TO_SUN.x, 0.8)) - 0.25 * thickness;
    let cloud = mix(HORIZON, mix(shade, lit, saturate(brightness)), ease(-0.1, 0.55, up));
    return mix(light, cloud, ease(0.0, 0.06, thickness) * ease(-0.3, 0.1, up));
}

// Land or sea far below, which is lost in haze at the horizon.
fn with_depths(light: vec3f, gaze: Gaze, depths: vec3f, clearness: f32) -> vec3f {
    let tone = mix(encode(HORIZON), encode(depths), 1.0 - exp(clearness * min(gaze.direction.z, 0.0)));
    return mix(light, tone * tone, ramp(0.004, -0.004, gaze.direction.z));
}

fn sea_of_clouds(gaze: Gaze, shade: vec3f, lit: vec3f) -> vec3f {
    let lumps = ridges(on_sheet(gaze, 0.1), vec2f(70.0), select(0, 5, gaze.direction.z < 0.004));
    let outward = normalize(gaze.direction.xy + 1e-6);
    return mix(shade, lit, saturate(1.05 - 0.9 * lumps.x + 0.22 * dot(lumps.yz, outward + 0.7 * TO_SUN.xy)));
}

// From 0 in a trough to 1 on a crest.
fn swell(gaze: Gaze) -> f32 {
    let waves = billows(on_sheet(gaze, 0.12), vec2f(420.0, 1000.0), select(0, 4, gaze.direction.z < 0.004));
    return saturate(0.5 + 1.1 * waves.x * ramp(0.0, -0.1, gaze.direction.z));
}

// A ring of hills. Heights are the z of a direction.
struct Range {
    // About how many peaks it has. No two ranges of a world have the same number.
    peaks: f32,
    foot: f32,
    height: f32,
    // From 0 for rolling hills to 1 for sharp peaks.
    sharpness: f32,
    // The share of its height that is left where the valleys are cut off, and the tops.
    span: vec2f,
}

// Where the gaze meets a range.
struct Slope {
    cover: f32,
    // From 0 at its foot to about 1 at its highest.
    up: f32,
    // From 0 in the shade to 1 in the sun.
    lit: f32,
    // From 0 in a gully to 1 on a spur.
    spur: f32,
}

fn slope_of(gaze: Gaze, range: Range) -> Slope {
    let up = (gaze.direction.z - range.foot) / range.height;
    if up < -0.2 || up > 1.1 {
        return Slope();
    }
    let count = vec2f(range.peaks);
    let at_crest = vec2f(gaze.bearing, 0.31);
    let outline = mix(0.55 + noise(at_crest, count).x, ridges(at_crest, count, 6).x, range.sharpness);
    // It stands aside from the course, so that the way ahead is seen against the sky.
    let aside = mix(0.5, 1.0, ease(0.0, 0.07, abs(gaze.bearing)));
    let crest = ramp(range.span.x, range.span.y, outline * aside) + 0.06 * (outline - 1.0);
    let under_crest = (crest - up) * range.height;
    let face = ridges(at_crest + vec2f(0.0, 0.13 * under_crest), count, 6);
    let cover = ramp(-gaze.texel, gaze.texel, under_crest) * ease(-0.2, 0.25, up);
    return Slope(cover, up, ease(-0.9, 0.9, -face.y * sign(TO_SUN.x) + 0.3 * face.z), face.x);
}

// `clearness` is how little haze there is before its top.
fn with_slope(light: vec3f, slope: Slope, color: vec3f, clearness: f32) -> vec3f {
    let tone = mix(encode(HORIZON), encode(color), clearness * mix(0.55, 1.0, ease(0.0, 0.6, slope.up)));
    return mix(light, tone * tone, slope.cover);
}

// Bare rock, with snow from about `snow_line` up, in the shade and in the sun.
struct Peaks {
    snow_line: f32,
    rock: vec3f,
    shade: vec3f,
    lit: vec3f,
}

fn with_mountains(light: vec3f, gaze: Gaze, range: Range, peaks: Peaks, clearness: f32) -> vec3f {
    let slope = slope_of(gaze, range);
    let snow = ease(-0.04, 0.04, slope.up - peaks.snow_line - 0.9 * (slope.spur - 0.55));
    let color = mix(peaks.shade, peaks.lit, slope.lit) * mix(peaks.rock, vec3f(1.0), snow);
    return with_slope(light, slope, color, clearness);
}
