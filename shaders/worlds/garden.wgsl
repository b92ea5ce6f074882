// A garden at dusk, under the moon: mossy paving, flowering hedges and lily ponds.

fn sky(gaze: Gaze) -> vec3f {
    let moon = toward_bearing(0.07, 0.15);
    var light = air(gaze, rgb(62.0, 104.0, 150.0), rgb(12.0, 24.0, 72.0));
    light += stars(gaze.place) * ease(0.05, 0.35, gaze.direction.z);
    light += rgb(255.0, 150.0, 110.0) * (0.55 * halo(gaze, toward_bearing(-0.1, -0.03), 0.2));
    light += rgb(200.0, 214.0, 230.0) * (0.4 * halo(gaze, moon, 0.07));
    let seas = ease(-0.05, 0.2, billows(gaze.place, vec2f(46.0), select(0, 4, distance(gaze.direction, moon) < 0.06)).x);
    light = mix(light, rgb(255.0, 250.0, 226.0) * (1.0 - 0.28 * seas), disc(gaze, moon, 0.046));
    light = with_clouds(light, gaze, 0.28, rgb(56.0, 70.0, 116.0), rgb(214.0, 176.0, 180.0));
    light = with_depths(light, gaze, park(gaze), 9.0);
    let hills = slope_of(gaze, Range(16.0, -0.02, 0.09, 0.25, vec2f(0.1, 1.0)));
    light = with_slope(light, hills, rgb(44.0, 70.0, 104.0), 0.75);
    light = with_cypresses(light, gaze, 310.0, -0.035, 0.05, rgb(44.0, 74.0, 92.0));
    return with_cypresses(light, gaze, 130.0, -0.1, 0.15, rgb(18.0, 46.0, 54.0));
}

// A ring of `count` trees, most of them low.
fn with_cypresses(light: vec3f, gaze: Gaze, count: f32, foot: f32, height: f32, color: vec3f) -> vec3f {
    let marks = random_in(vec2f(floor(gaze.bearing * count), 0.0), vec2f(count));
    let across = 2.0 * fract(gaze.bearing * count) - 1.0;
    let aside = mix(0.35, 1.0, ease(0.015, 0.07, abs(gaze.bearing)));
    let top = height * (0.3 + aside * marks.x * marks.x * marks.x * (1.0 - pow(saturate(abs(across)), 1.7)));
    let leaves = noise(vec2f(gaze.bearing, gaze.direction.z / TAU), vec2f(5.0 * count)).x;
    let up = gaze.direction.z - foot;
    let cover = ramp(-gaze.texel, gaze.texel, top + 0.12 * height * leaves - up) * ease(-0.3 * height, 0.25 * height, up);
    return mix(light, color * (1.0 + 0.8 * leaves + 0.35 * across), cover);
}

// The crowns of trees, with lanterns among them.
fn park(gaze: Gaze) -> vec3f {
    if gaze.direction.z > 0.004 {
        return HORIZON;
    }
    let place = on_sheet(gaze, 0.03);
    let crown = piece_at(place, vec2f(260.0));
    let leaves = mix(rgb(44.0, 92.0, 76.0), rgb(8.0, 28.0, 36.0), saturate(length(crown.from_middle + 0.2) + 0.3 * crown.marks.x));
    return leaves + rgb(255.0, 190.0, 90.0) * 2.0 * dots(place, vec2f(210.0), 0.2, 0.09);
}

fn rock(place: vec2f) -> Rock {
    let clump = billows(place, vec2f(8.0), 3).x;
    let leaf = piece_at(place, vec2f(44.0));
    let shade = (0.35 + 0.65 * ease(0.0, 0.25, leaf.to_border)) * (1.0 + 1.1 * clump);
    let green = mix(rgb(36.0, 96.0, 50.0), rgb(104.0, 164.0, 70.0), leaf.marks.x) * shade;
    let blossom = step(0.93, leaf.marks.y + 0.25 * clump) * ease(0.45, 0.35, length(leaf.from_middle));
    let petals = mix(rgb(255.0, 130.0, 180.0), rgb(255.0, 236.0, 240.0), leaf.marks.z);
    return Rock(mix(green, petals, blossom), 20.0 * clump + 2.0 * leaf.to_border);
}

fn grain(place: vec2f) -> Grain {
    return flagstones(place, 3.0, 1.3);
}

fn pool(place: vec2f) -> vec3f {
    let pad = piece_at(place, vec2f(13.0));
    let radius = length(pad.from_middle);
    let notch = ease(0.93, 0.96, dot(pad.from_middle / radius, normalize(pad.marks.yz - 0.5)));
    let is_pad = ease(0.02, 0.0, radius - 0.16 - 0.12 * pad.marks.y) * step(0.62, pad.marks.x) * (1.0 - notch);
    let water = mix(dark_water(place, rgb(2.0, 8.0, 14.0), rgb(8.0, 28.0, 40.0)), rgb(26.0, 66.0, 44.0) * (0.7 + 2.0 * radius), is_pad);
    return mix(water, rgb(220.0, 150.0, 190.0), ease(0.09, 0.06, radius) * step(0.9, pad.marks.x));
}
