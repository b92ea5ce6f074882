// A desert afternoon among mesas: cracked clay, banded sandstone, and shafts full of dust.

fn sky(gaze: Gaze) -> vec3f {
    var light = air(gaze, rgb(128.0, 186.0, 214.0), rgb(16.0, 100.0, 184.0));
    light += rgb(255.0, 200.0, 130.0) * (0.3 * halo(gaze, toward_bearing(-0.16, 0.2), 0.25));
    light = with_clouds(light, gaze, 0.27, rgb(226.0, 190.0, 180.0), rgb(255.0, 246.0, 228.0));
    light = with_depths(light, gaze, gorges(gaze), 5.0);
    light = with_mesas(light, gaze, Range(37.0, -0.015, 0.07, 0.35, vec2f(0.4, 0.6)), 0.55);
    return with_mesas(light, gaze, Range(23.0, -0.07, 0.2, 0.3, vec2f(0.5, 0.68)), 0.92);
}

fn with_mesas(light: vec3f, gaze: Gaze, range: Range, clearness: f32) -> vec3f {
    let mesa = slope_of(gaze, range);
    let bands = 1.0 + 0.5 * noise(vec2f(gaze.bearing, mesa.up), vec2f(9.0, 17.0)).x;
    return with_slope(light, mesa, mix(rgb(122.0, 62.0, 66.0), rgb(226.0, 122.0, 66.0), mesa.lit) * bands, clearness);
}

fn gorges(gaze: Gaze) -> vec3f {
    let land = billows(on_sheet(gaze, 0.02), vec2f(34.0), select(0, 6, gaze.direction.z < 0.004));
    let terraces = fract(abs(land.x) * 9.0);
    let color = mix(rgb(70.0, 38.0, 46.0), rgb(156.0, 100.0, 80.0), ease(0.0, 0.22, abs(land.x)));
    return mix(color * (1.0 + 0.45 * land.y * sign(land.x) * terraces), rgb(44.0, 130.0, 140.0), ease(0.014, 0.008, abs(land.x)));
}

fn rock(place: vec2f) -> Rock {
    let rough = billows(place, vec2f(6.0, 10.0), 5).x;
    let bed = vec2f(0.5, place.y + 0.012 * rough);
    let beds = billows(bed, vec2f(1.0, 9.0), 4).x;
    let block = piece_at(vec2f(place.x + 0.02 * rough, bed.y), vec2f(7.0, 3.0));
    var color = mix(rgb(164.0, 74.0, 44.0), rgb(224.0, 138.0, 78.0), ease(-0.22, 0.08, beds));
    color = mix(color, rgb(244.0, 208.0, 160.0), ease(0.14, 0.22, beds));
    let crack = ease(0.0, 0.035, block.to_border);
    return Rock(color * (1.0 + 0.3 * rough) * (0.7 + 0.3 * crack), 9.0 * beds + 6.0 * rough + 2.0 * crack);
}

fn grain(place: vec2f) -> Grain {
    let rough = billows(place, vec2f(12.0), 5);
    let plate = piece_at(place + 0.004 * rough.yz, vec2f(11.0));
    let whole = max(ease(0.0, 0.05, plate.to_border), ease(0.0, 0.25, noise(place, vec2f(3.0)).x));
    return Grain((0.49 + 0.1 * rough.x + 0.04 * plate.marks.x) * (0.6 + 0.4 * whole), 0.7 * whole + 1.6 * rough.x);
}

fn pool(place: vec2f) -> vec3f {
    return mist(place, rgb(12.0, 5.0, 6.0), rgb(74.0, 38.0, 28.0));
}
