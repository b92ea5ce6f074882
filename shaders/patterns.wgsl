// What is inside a marble, for each Pattern of src/render/pattern.rs. `local` is a point of the unit sphere that
// turns with the marble, and `softness` is how far an edge is blurred.

const GOLD_LEAF = vec3f(1.0, 0.62, 0.12);

// Two ribbons that wind from pole to pole: x is the pale one, y the dark one.
fn swirl(local: vec3f, softness: f32) -> vec2f {
    let twist = 2.6 * local.z;
    let across = dot(local.xy, vec2f(cos(twist), sin(twist)));
    let around = dot(local.xy, vec2f(-sin(twist), cos(twist)));
    let width = 0.2 * (1.0 - 0.75 * local.z * local.z);
    let pale = ease(width + softness, width - softness, abs(across));
    let dark = ease(0.4 * width + softness, 0.4 * width - softness, abs(around));
    return vec2f(pale, dark * (1.0 - pale));
}

// As swirl, for the first eight patterns. The others are pale where depth is positive, and edged in dark.
fn markings(local: vec3f, pattern: f32, softness: f32) -> vec2f {
    if pattern < 0.5 {
        return swirl(local, softness);
    }
    let size = abs(local);
    let least = min(size.x, min(size.y, size.z));
    var depth = -1.0;
    switch i32(pattern + 0.5) {
        case 1: { depth = 0.11 - abs(abs(size.z - 0.29) - 0.29); }
        case 2: { depth = 0.36 - distance(size, vec3f(0.57735)); }
        case 3: { depth = least * sign(local.x * local.y * local.z); }
        case 4: { depth = local.z; }
        case 5: { depth = 0.3 - size.z; }
        case 6: { depth = local.y * (3.0 * local.x * local.x - local.y * local.y) / (3.0 * dot(local.xy, local.xy) + 0.01); }
        case 7: { depth = 0.1 - least; }
        default: {}
    }
    let pale = ease(-softness, softness, depth);
    return vec2f(pale, 0.6 * (1.0 - pale) * ease(-0.07 - softness, -0.07 + softness, depth));
}

// A pattern in colours of its own.
struct Design {
    // How much of the glass it hides.
    cover: f32,
    // What light falls on.
    paint: vec3f,
    // What shines by itself.
    shine: vec3f,
}

// `place` as a complex number, times `turn`.
fn turned_by(place: vec2f, turn: vec2f) -> vec2f {
    return vec2f(place.x * turn.x - place.y * turn.y, dot(place, turn.yx));
}

// A gold star on each of six sides.
fn star_design(size: vec3f, local: vec3f, softness: f32) -> Design {
    let most = max(size.x, max(size.y, size.z));
    let side = select(select(local.xy, local.zx, size.y == most), local.yz, size.x == most);
    // Mirrors fold the five points onto the one along +y.
    var place = vec2f(abs(side.x), side.y);
    place -= 2.0 * max(dot(place, vec2f(0.809, -0.588)), 0.0) * vec2f(0.809, -0.588);
    place -= 2.0 * max(dot(place, vec2f(-0.809, -0.588)), 0.0) * vec2f(-0.809, -0.588);
    let depth = 0.21 - dot(vec2f(abs(place.x), place.y), vec2f(0.93, 0.37));
    let gold = ease(-softness, softness, depth);
    let facet = select(0.6, 1.0, place.x > 0.0);
    return Design(max(gold, 0.75 * ramp(-0.09, -0.02, depth)), GOLD_LEAF * (gold * facet), GOLD_LEAF * (0.25 * gold));
}

// A slit pupil in a blazing iris, on two sides.
fn eye_design(size: vec3f, grain: f32, softness: f32) -> Design {
    let iris = ease(0.55 - softness, 0.55 + softness, size.y);
    let slit = 0.2 - 0.42 * size.z * size.z - size.x;
    let open = iris * ease(softness, -softness, slit);
    let blaze = ramp(0.55, 1.0, size.y + 0.07 * grain);
    let color = mix(vec3f(0.55, 0.04, 0.0), vec3f(1.2, 0.95, 0.1), blaze * blaze);
    return Design(ramp(0.36, 0.48, size.y), color * (0.3 * open), color * (0.7 * open));
}

// Six tongues that lick up from one pole. `bearing` is the way round the axis, as a unit vector.
fn flame_design(height: f32, bearing: vec2f, grain: f32, softness: f32) -> Design {
    let off_tongue = abs(bearing.y * (3.0 - 4.0 * bearing.y * bearing.y));
    let heat = 0.95 - height - 1.15 * sqrt(off_tongue + 0.01) + 0.05 * grain;
    let fire = ease(-2.0 * softness, 2.0 * softness, heat);
    let color = vec3f(1.3, 0.08 + 0.95 * ramp(0.05, 0.8, heat), 0.45 * ramp(0.6, 1.1, heat));
    return Design(max(fire, 0.85), vec3f(0.0), color * fire + vec3f(0.2, 0.01, 0.0) * ramp(-0.4, 0.0, heat));
}

// Three jagged bolts that circle a dark sky.
fn lightning_design(local: vec3f, tint: vec3f, softness: f32) -> Design {
    let jags = abs(fract(local.yzx * 2.1 + local.zxy * 1.3) - 0.5) + 0.4 * abs(fract(local.zxy * 4.7 - local.yzx * 2.9) - 0.5);
    let off_bolts = abs(local + 0.55 * (jags - 0.35));
    let off_bolt = min(off_bolts.x, min(off_bolts.y, off_bolts.z));
    let halo = ramp(0.24, 0.0, off_bolt);
    let core = ease(0.028 + softness, 0.028 - softness, off_bolt);
    return Design(0.85, vec3f(0.0), mix(vec3f(0.1, 0.45, 1.3), tint, 0.2) * (halo * halo) + 1.3 * core);
}

// Two arms that wind out from each pole, among stars.
fn galaxy_design(local: vec3f, bearing: vec2f, grain: f32, softness: f32) -> Design {
    let inward = local.z * local.z;
    let arm = saturate(bearing.x * bearing.x + 0.12 * grain);
    let dust = mix(vec3f(0.05, 0.35, 1.0), vec3f(1.0, 0.2, 0.8), inward) * (arm * arm * arm * (0.4 + 0.6 * inward));
    let core = ramp(0.8, 1.0, inward);
    let off_star = length(fract(local * 3.7 + local.yzx * 1.9) - 0.5);
    let stars = ramp(0.17 + 2.0 * softness, 0.06, off_star);
    return Design(0.94, vec3f(0.0), vec3f(0.01, 0.005, 0.06) + dust + vec3f(1.3, 1.0, 0.6) * (core * core) + 1.4 * stars * stars);
}

// Torn flakes, each creased so that it glints.
fn gold_leaf_design(ripples: vec3f, grain: f32, softness: f32) -> Design {
    let depth = 0.1 * (ripples.x + ripples.y + ripples.z) + 0.05 * grain + 0.07;
    let gold = ease(-softness, softness, depth);
    let glint = ramp(0.3, 1.2, grain);
    let shine = GOLD_LEAF * 0.12 + vec3f(0.7, 0.6, 0.3) * (glint * glint);
    return Design(max(gold, 0.6), GOLD_LEAF * (gold * (0.75 + 0.2 * grain)), shine * gold);
}

// `glass` is the marble's light so far, which the first eight patterns leave as it is. `lit` is the light that falls on it.
fn with_design(glass: vec3f, local: vec3f, pattern: f32, softness: f32, tint: vec3f, lit: vec3f) -> vec3f {
    let number = i32(pattern + 0.5);
    // A software driver works out every design, so they share their sines.
    let size = abs(local);
    let ripples = sin(local * 6.0 + local.yzx * local.zxy * 9.0 + vec3f(0.0, 2.0, 4.0));
    let creases = abs(fract(local.zxy * 2.3 + 0.45 * ripples) - 0.5);
    let grain = 2.6 * (creases.x + creases.y + creases.z) - 1.95;
    let from_axis = sqrt(dot(local.xy, local.xy) + 1e-6);
    let twist = select(3.0 * from_axis - 2.5 * size.z, local.z * (1.6 * local.z * local.z - 0.9), number == 10);
    let bearing = turned_by(local.xy / from_axis, vec2f(cos(twist), sin(twist)));

    var design = Design(0.0, vec3f(0.0), vec3f(0.0));
    switch number {
        case 8: { design = star_design(size, local, softness); }
        case 9: { design = eye_design(size, grain, softness); }
        case 10: { design = flame_design(local.z, bearing, grain, softness); }
        case 11: { design = lightning_design(local, tint, softness); }
        case 12: { design = galaxy_design(local, bearing, grain, softness); }
        case 13: { design = gold_leaf_design(ripples, grain, softness); }
        default: {}
    }
    return glass * (1.0 - design.cover) + design.paint * lit + design.shine;
}
