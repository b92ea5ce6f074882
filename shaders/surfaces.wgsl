// The coats of the four discs. Each has a pattern and a motion of its own, and a light and a dark edge, so it shows on any colours.
// For all, place is the centre, the radius and the patterns' time. Each motion repeats a whole number of times in PATTERN_PERIOD.

// With a light border `width` wide and a dark line outside that, and nothing beyond the disc.
fn bordered(coat: vec4f, beyond: Measure, width: f32, light: vec3f, dark: vec3f) -> vec4f {
    let with_light = painted(coat, light, 1.0 - below(beyond, -width));
    return painted(with_light, dark, 1.0 - below(beyond, -0.3 * width)) * below(beyond, 0.0);
}

fn border_width(radius: f32) -> f32 {
    return min(0.12 * radius, 10.0);
}

// Ice is broken into floes, each of them the ground nearest to a scattered point.
struct Floe {
    to_crack: Measure,
    // Tells one from the next, from 0 to 1.
    mark: f32,
}

fn floe_at(spot: Spot) -> Floe {
    // Askew to the checker.
    const TO_GRID = mat2x2f(0.0062, 0.0033, -0.0033, 0.0062);
    let place = TO_GRID * spot.point.xy;
    let corner = floor(place);
    let inside = place - corner;
    var a = floe_point(corner, vec2f(0.0, 0.0), inside);
    var b = floe_point(corner, vec2f(1.0, 0.0), inside);
    var c = floe_point(corner, vec2f(0.0, 1.0), inside);
    var d = floe_point(corner, vec2f(1.0, 1.0), inside);
    let winners = array(nearer_point(a, b), nearer_point(c, d));
    let nearest = nearer_point(winners[0], winners[1]);
    let losers = nearer_point(farther_point(a, b), farther_point(c, d));
    let second = nearer_point(farther_point(winners[0], winners[1]), losers);
    let across = (second.xy - nearest.xy) * TO_GRID;
    let scale = inverseSqrt(dot(across, across));
    return Floe(measure(spot, 0.5 * (second.z - nearest.z) * scale, across * scale), nearest.w);
}

// The way to the point near one corner of a square, its length squared, and the point's mark.
fn floe_point(square: vec2f, corner: vec2f, inside: vec2f) -> vec4f {
    let shift = scatter(square + corner);
    let way = corner + 0.56 * (shift - 0.5) - inside;
    return vec4f(way, dot(way, way), shift.x);
}

fn nearer_point(one: vec4f, other: vec4f) -> vec4f {
    return select(one, other, other.z < one.z);
}

fn farther_point(one: vec4f, other: vec4f) -> vec4f {
    return select(other, one, other.z < one.z);
}

// A cracked glaze that mirrors the sky, with gleams that glide over it.
@fragment
fn ice(decal: Decal) -> @location(0) vec4f {
    let spot = spot_under(decal, false);
    let beyond = beyond_circle(spot, spot.offset, decal.place.z);
    let floe = floe_at(spot);
    let mark = (floe.mark - 0.5) * ramp(60.0, 20.0, floe.to_crack.blur);

    let grazing = 1.0 + dot(spot.normal, spot.direction);
    let mirrored = sky_color(reflect(spot.direction, spot.normal) + vec3f(0.05, 0.0, 0.03) * mark);
    var coat = painted(vec4f(0.0), vec3f(0.36, 0.72, 0.95) + 0.16 * mark, 0.5);
    coat = painted(coat, 0.25 * vec3f(0.7, 0.9, 1.0) + 0.9 * mirrored, 0.1 + 0.4 * grazing * grazing);

    const GLEAM = vec2f(0.0021, -0.0011);
    let glide = dot(spot.point.xy, GLEAM) + 0.07 * mark - 0.2 * decal.place.w;
    let gleams = stripes(measure(spot, glide, GLEAM), 0.1) + stripes(measure(spot, glide + 0.11, GLEAM), 0.03);
    coat = painted(coat, vec3f(1.15, 1.22, 1.25), 0.42 * gleams);
    coat = painted(coat, vec3f(0.1, 0.36, 0.66), 0.4 * between(floe.to_crack, -3.4, 3.4));
    coat = painted(coat, vec3f(1.2), 0.9 * between(floe.to_crack, -1.2, 1.2));
    let frost = ramp(-45.0, 0.0, beyond.value);
    coat = painted(coat, vec3f(1.0, 1.08, 1.15), 0.6 * frost * frost);
    return bordered(coat, beyond, border_width(decal.place.z), vec3f(1.1, 1.18, 1.22), vec3f(0.1, 0.36, 0.66));
}

// Dull and grainy, in ripples that creep toward the player.
@fragment
fn sand(decal: Decal) -> @location(0) vec4f {
    let spot = spot_under(decal, false);
    let place = spot.point.xy;
    let beyond = beyond_circle(spot, spot.offset, decal.place.z);

    const WIND = vec2f(0.012, 0.02);
    let meander = 0.3 * wave(dot(place, vec2f(0.0083, -0.003))) + 0.36 * wave(dot(place, vec2f(0.0031, 0.0047)));
    let ripple = measure(spot, dot(place, WIND) + meander + 0.2 * decal.place.w, 1.4 * WIND);
    let clarity = ramp(0.7, 0.25, ripple.blur);
    let blur = blur_of(spot.footprint);
    let grain = (scatter(floor(place * 0.45)).x - 0.5) * ramp(6.0, 1.5, blur.x + blur.y);
    let tone = 1.0 + 0.1 * wave(ripple.value - 0.3) * clarity + 0.3 * grain;
    var coat = painted(vec4f(0.0), vec3f(0.93, 0.73, 0.42) * tone, 0.72);
    coat = painted(coat, vec3f(0.46, 0.28, 0.12) * tone, 0.6 * stripes(ripple, 0.2));
    return bordered(coat, beyond, border_width(decal.place.z), vec3f(0.98, 0.84, 0.56) * tone, vec3f(0.4, 0.24, 0.1));
}

// Bright arrowheads that race along a dark pad. form: its heading.
@fragment
fn boost(decal: Decal) -> @location(0) vec4f {
    let spot = spot_under(decal, false);
    let radius = decal.place.z;
    let beyond = beyond_circle(spot, spot.offset, radius);
    let ahead = decal.form.xy;
    let right = vec2f(ahead.y, -ahead.x);

    // A wide pad has several lanes of them.
    let spacing = min(0.8 * radius, 110.0);
    let lane = 2.5 * spacing;
    let aside = (fract(dot(spot.offset, right) / lane + 0.5) - 0.5) * lane;
    let lead = (dot(spot.offset, ahead) + 0.85 * abs(aside)) / spacing;
    let arrows = measure(spot, lead - 2.0 * decal.place.w, (ahead + 0.85 * sign(aside) * right) / spacing);
    let in_lane = below(measure(spot, abs(aside), right), 0.42 * lane);
    // Each is hottest at its front, and trails a glow.
    let heat = mix(fract(arrows.value - 0.24), 0.7, ramp(0.1, 0.5, arrows.blur));
    var coat = painted(vec4f(0.0), INK, 0.94);
    coat = painted(coat, vec3f(0.9, 0.16, 0.02), 0.9 * heat * in_lane);
    let flame = mix(vec3f(1.25, 0.5, 0.04), vec3f(1.25, 1.2, 0.85), ramp(0.55, 1.0, heat));
    coat = painted(coat, flame, stripes(arrows, 0.42) * in_lane);
    let width = border_width(radius);
    coat = painted(coat, INK, 1.0 - below(beyond, -1.5 * width));
    return bordered(coat, beyond, width, vec3f(1.25, 0.62, 0.12), INK);
}

// A drum skin whose rings spread from the middle.
@fragment
fn spring(decal: Decal) -> @location(0) vec4f {
    let spot = spot_under(decal, false);
    let radius = decal.place.z;
    let beyond = beyond_circle(spot, spot.offset, radius);
    let spacing = min(0.42 * radius, 70.0);
    let rings = Measure(beyond.value / spacing - 1.5 * decal.place.w, beyond.blur / spacing);
    let color = sqrt(SPRING_COLOR);

    let outward = ramp(-radius, 0.0, beyond.value);
    var coat = painted(vec4f(0.0), color * mix(1.0, 0.5, outward), 0.95);
    coat = painted(coat, 0.3 * color, 0.7 * stripes(Measure(rings.value + 0.22, rings.blur), 0.2));
    coat = painted(coat, vec3f(1.2, 1.08, 1.15), stripes(rings, 0.3));
    let width = border_width(radius);
    coat = painted(coat, color, 1.0 - below(beyond, -1.7 * width));
    return bordered(coat, beyond, width, vec3f(1.15), INK);
}
