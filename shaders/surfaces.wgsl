// The coats of the four discs. Each has a pattern and a motion of its own, and a light and a dark edge, so it shows on any colours.
// They are opaque, so that the later one wins. For all, place is the centre, the radius and the patterns' time,
// in 60 s of which each motion repeats a whole number of times.

// With a light border `width` wide and a dark line outside that, and nothing beyond the disc.
fn bordered(color: vec3f, beyond: Measure, width: f32, light: vec3f, dark: vec3f) -> vec4f {
    let border = mix(dark, light, below(beyond, -0.4 * width));
    return painted(vec4f(0.0), mix(border, color, below(beyond, -width)), below(beyond, 0.0));
}

fn border_width(radius: f32) -> f32 {
    return min(0.12 * radius, 14.0);
}

// +1 on the checker's lighter squares and −1 on the others, so that it shows through alike on any colours.
fn squares_under(spot: Spot) -> f32 {
    let waves = square_waves(spot.point.xy, blur_of(spot.footprint), SQUARE);
    return waves.x * waves.y * select(-1.0, 1.0, dot(frame.even - frame.odd, vec3f(0.2, 0.7, 0.1)) >= 0.0);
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
    let a = floe_point(corner, vec2f(0.0, 0.0), inside);
    let b = floe_point(corner, vec2f(1.0, 0.0), inside);
    let c = floe_point(corner, vec2f(0.0, 1.0), inside);
    let d = floe_point(corner, vec2f(1.0, 1.0), inside);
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
    const GLINT = vec3f(1.08, 1.15, 1.2);
    const DEEP = vec3f(0.1, 0.36, 0.66);
    let spot = spot_under(decal, false);
    let beyond = beyond_circle(spot, spot.offset, decal.place.z);
    let floe = floe_at(spot);
    let mark = (floe.mark - 0.5) * ramp(60.0, 20.0, floe.to_crack.blur);

    let grazing = 1.0 + dot(spot.normal, spot.direction);
    let mirrored = sky_color(reflect(spot.direction, spot.normal) + vec3f(0.05, 0.0, 0.03) * mark);
    var color = vec3f(0.44, 0.74, 0.92) + 0.13 * mark + vec3f(0.12, 0.09, 0.05) * squares_under(spot);
    color = mix(color, vec3f(0.18, 0.22, 0.25) + 0.9 * mirrored, 0.1 + 0.4 * grazing * grazing);

    const GLEAM = vec2f(0.0021, -0.0011);
    let glide = measure(spot, dot(spot.point.xy, GLEAM) + 0.07 * mark - 0.2 * decal.place.w, GLEAM);
    let gleams = stripes(Measure(abs(fract(glide.value) - 0.5) - 0.05, glide.blur), 0.06);
    let frost = ramp(-45.0, 0.0, beyond.value);
    color = mix(color, GLINT, max(0.42 * gleams, 0.55 * frost * frost));
    color = mix(color, DEEP, 0.4 * between(floe.to_crack, -3.0, 3.0));
    color = mix(color, GLINT, 0.85 * between(floe.to_crack, -1.1, 1.1));
    return bordered(color, beyond, border_width(decal.place.z), GLINT, DEEP);
}

// Dull and grainy, in ripples that creep toward the player.
@fragment
fn sand(decal: Decal) -> @location(0) vec4f {
    let spot = spot_under(decal, false);
    let place = spot.point.xy;
    let beyond = beyond_circle(spot, spot.offset, decal.place.z);

    const WIND = vec2f(0.014, 0.024);
    let meander = 0.17 * wave(dot(place, vec2f(0.0071, -0.003))) + 0.42 * wave(dot(place, vec2f(0.0029, 0.0017)));
    let ripple = measure(spot, dot(place, WIND) + meander + 0.2 * decal.place.w, 1.3 * WIND);
    let blur = blur_of(spot.footprint);
    let grain = (scatter(floor(place * 0.7)).x - 0.5) * ramp(5.0, 1.0, blur.x + blur.y);
    // Each ripple brightens up its long side to a crest, and drops into shade.
    let long_side = (fract(ripple.value) - 0.5) * ramp(0.6, 0.15, ripple.blur);
    let tone = 1.0 + 0.2 * long_side + 0.24 * grain + 0.075 * squares_under(spot);
    let color = mix(vec3f(0.92, 0.73, 0.44), vec3f(0.52, 0.33, 0.16), 0.62 * stripes(ripple, 0.2)) * tone;
    return bordered(color, beyond, border_width(decal.place.z), vec3f(1.0, 0.86, 0.58), vec3f(0.4, 0.24, 0.1));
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
    let spacing = min(0.9 * radius, 120.0);
    let lane = 2.5 * spacing;
    let aside = (fract(dot(spot.offset, right) / lane + 0.5) - 0.5) * lane;
    let lead = (dot(spot.offset, ahead) + 0.85 * abs(aside)) / spacing;
    let arrows = measure(spot, lead - 2.0 * decal.place.w, (ahead + 0.85 * sign(aside) * right) / spacing);
    let in_lane = below(measure(spot, abs(aside), right), 0.42 * lane);
    // Each is hottest at its front, and trails a glow.
    let heat = mix(fract(arrows.value - 0.27), 0.7, ramp(0.1, 0.5, arrows.blur));
    let flame = mix(vec3f(1.25, 0.55, 0.05), vec3f(1.25, 1.2, 0.8), ramp(0.55, 1.0, heat));
    let trail = mix(vec3f(0.3, 0.04, 0.06), vec3f(1.0, 0.2, 0.03), heat);
    let width = border_width(radius);
    let color = mix(INK, mix(trail, flame, stripes(arrows, 0.46)), in_lane * below(beyond, -1.4 * width));
    return bordered(color, beyond, width, vec3f(1.25, 0.62, 0.12), INK);
}

// A drum skin whose rings spread from the middle.
@fragment
fn spring(decal: Decal) -> @location(0) vec4f {
    let spot = spot_under(decal, false);
    let radius = decal.place.z;
    let beyond = beyond_circle(spot, spot.offset, radius);
    let spacing = min(0.42 * radius, 70.0);
    let rings = Measure(beyond.value / spacing - 1.5 * decal.place.w, beyond.blur / spacing);
    let tint = sqrt(SPRING_COLOR);

    var skin = tint * mix(0.5, 1.0, ramp(0.0, -radius, beyond.value));
    skin = mix(skin, 0.3 * tint, 0.7 * stripes(Measure(rings.value + 0.22, rings.blur), 0.2));
    skin = mix(skin, vec3f(1.2, 1.08, 1.15), stripes(rings, 0.3));
    let width = border_width(radius);
    return bordered(mix(tint, skin, below(beyond, -1.7 * width)), beyond, width, vec3f(1.15), INK);
}
