// Deep space beside a ringed planet: plates with glowing seams, crystal, and holes full of stars.

fn sky(gaze: Gaze) -> vec3f {
    let across = gaze.direction.z - 0.3 * gaze.direction.x - 0.03;
    let band = 1.0 / (1.0 + 22.0 * across * across);
    return with_planet(nebula(gaze.place, vec2f(7.0), band) + stars(gaze.place) * (0.8 + band), gaze);
}

fn nebula(place: vec2f, count: vec2f, strength: f32) -> vec3f {
    let swirl = billows(place, count, 3);
    let gas = billows(place + swirl.yz * (0.09 / count), 2.0 * count, 6).x;
    let tint = mix(rgb(30.0, 110.0, 200.0), rgb(200.0, 50.0, 170.0), ease(-0.22, 0.22, swirl.x));
    let thickness = saturate(strength * (0.55 + 1.3 * gas));
    return rgb(7.0, 6.0, 22.0) + tint * thickness * thickness + rgb(255.0, 214.0, 190.0) * (0.5 * pow(saturate(thickness), 7.0));
}

fn with_planet(light: vec3f, gaze: Gaze) -> vec3f {
    const RADIUS = 0.135;
    let toward = toward_bearing(0.082, 0.075);
    if distance(gaze.direction, toward) > 2.5 * RADIUS {
        return light;
    }
    let right = normalize(cross(toward, vec3f(0.35, 0.0, 1.0)));
    let offset = vec2f(dot(gaze.direction, right), dot(gaze.direction, cross(right, toward))) / RADIUS;
    let normal = vec3f(offset, sqrt(max(1.0 - dot(offset, offset), 0.0)));
    let latitude = normal.y + 0.24 * normal.z;
    let belts = billows(vec2f(0.02 * normal.x, 0.25 * latitude), vec2f(20.0), 4).x;
    let day = ease(-0.15, 0.8, dot(normal, vec3f(-0.8, 0.3, 0.5)));
    let globe = mix(rgb(190.0, 104.0, 84.0), rgb(255.0, 224.0, 180.0), ease(-0.3, 0.3, belts)) * day + rgb(16.0, 14.0, 40.0);
    let cover = ramp(gaze.texel, -gaze.texel, (length(offset) - 1.0) * RADIUS);

    let out = length(offset * vec2f(1.0, 4.2));
    let rings = ease(1.3, 1.36, out) * ease(2.25, 2.15, out) * saturate(0.7 + 1.5 * billows(vec2f(0.25 * out, 0.3), vec2f(19.0), 3).x);
    let ring_light = rgb(236.0, 206.0, 190.0) * mix(1.0, 0.08, ease(-0.1, 0.1, offset.y) * ease(0.5, 0.9, offset.x) * ease(1.6, 1.3, offset.x));
    return mix(mix(light, globe, cover), ring_light, rings * (1.0 - cover * step(0.0, offset.y)));
}

fn rock(place: vec2f) -> Rock {
    let facet = piece_at(place, vec2f(8.0, 4.0));
    let color = mix(rgb(48.0, 36.0, 112.0), rgb(150.0, 96.0, 214.0), saturate(facet.marks.x + 0.4 * facet.from_middle.y));
    let edge = ease(0.035, 0.01, facet.to_border);
    return Rock(mix(color, rgb(120.0, 220.0, 255.0), edge), 22.0 * facet.to_border);
}

fn grain(place: vec2f) -> Grain {
    let plates = flagstones(place, 1.8, 0.0);
    let brushed = billows(place, vec2f(6.0, 90.0), 2).x;
    let rivet = ease(2.6, 1.6, length(abs(fract(place * (TILE_SIDE / SQUARE)) - 0.5) - 0.4) * SQUARE);
    return Grain(plates.tone * (1.0 + 0.12 * brushed), plates.height + 0.8 * rivet);
}

fn pool(place: vec2f) -> vec3f {
    return 0.3 * nebula(place, vec2f(2.0), 0.6) + dots(place, vec2f(56.0), 0.3, 0.14) + 0.4 * dots(place, vec2f(120.0), 0.2, 0.24);
}
