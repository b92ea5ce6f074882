// Kinds of ground that several worlds are made of.

// Broken into faces that each lean their own way, between two colours.
fn crags(place: vec2f, count: vec2f, dark: vec3f, pale: vec3f) -> Rock {
    let rough = billows(place, vec2f(8.0), 5);
    let block = piece_at(place + 0.012 * rough.yz, count);
    let bed = noise(place + 0.02 * rough.x, vec2f(2.0, 22.0)).x;
    let crack = ease(0.0, 0.06, block.to_border);
    let color = mix(dark, pale, saturate(0.2 + 0.6 * block.marks.x + 0.5 * rough.x + 0.5 * bed)) * (0.45 + 0.55 * crack);
    let lean = dot(block.from_middle, block.marks.yz - 0.5) * 46.0;
    return Rock(color, lean * ease(0.0, 0.15, block.to_border) + 5.0 * crack + 9.0 * rough.x + 5.0 * bed);
}

// A flag for each square of the checker, with joints `joint` units wide, and worn by `wear`.
fn flagstones(place: vec2f, joint: f32, wear: f32) -> Grain {
    let count = vec2f(TILE_SIDE / SQUARE);
    let rough = billows(place, vec2f(16.0), 4).x;
    let inside = (0.5 - abs(fract(place * count) - 0.5)) * SQUARE;
    let to_joint = min(inside.x, inside.y) - 0.5 * joint + 3.5 * wear * rough;
    let tone = 0.5 + 0.07 * (random_in(floor(place * count), count).x - 0.5) + 0.13 * wear * rough;
    return Grain(mix(0.03, tone, ease(-0.6, 0.9, to_joint)), 1.1 * ease(0.0, 4.0, to_joint) + 1.3 * wear * rough);
}

// Drifted by the wind, and glittering.
fn packed_snow(place: vec2f) -> Grain {
    let rough = billows(place, vec2f(6.0, 10.0), 5).x;
    let drifts = ridges(place + 0.03 * rough, vec2f(4.0, 12.0), 2).x;
    return Grain(0.48 + 0.06 * rough + 0.45 * dots(place, vec2f(90.0), 0.12, 0.22), 3.0 * drifts + 2.0 * rough);
}

// Deep water, with the net of light that its ripples make.
fn dark_water(place: vec2f, deep: vec3f, crest: vec3f) -> vec3f {
    let net = ridges(place + 0.015 * noise(place, vec2f(9.0)).yz, vec2f(7.0, 12.0), 3).x;
    return mix(deep, crest, pow(saturate(net + 0.05), 7.0));
}

// Fog seen from above, lit from one side.
fn mist(place: vec2f, shade: vec3f, lit: vec3f) -> vec3f {
    let puffs = billows(place + 0.02 * noise(place, vec2f(5.0)).yz, vec2f(3.0), 5);
    return mix(shade, lit, ease(-0.35, 0.55, puffs.x - 0.16 * dot(puffs.yz, TO_SUN.xy)));
}
