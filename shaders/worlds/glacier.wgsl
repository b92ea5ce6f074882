// A clear, cold noon among snow peaks: packed snow, blue ice and black water.

fn sky(gaze: Gaze) -> vec3f {
    var light = air(gaze, rgb(76.0, 148.0, 228.0), rgb(6.0, 48.0, 150.0));
    light = with_clouds(light, gaze, 0.24, rgb(190.0, 214.0, 244.0), vec3f(1.0));
    light = with_depths(light, gaze, pack_ice(gaze), 5.0);
    let peaks = Peaks(0.22, rgb(104.0, 116.0, 140.0), rgb(112.0, 150.0, 214.0), vec3f(1.0));
    light = with_mountains(light, gaze, Range(27.0, -0.02, 0.13, 1.0, vec2f(0.05, 1.0)), peaks, 0.6);
    return with_mountains(light, gaze, Range(15.0, -0.08, 0.29, 1.0, vec2f(0.15, 1.0)), peaks, 0.95);
}

fn pack_ice(gaze: Gaze) -> vec3f {
    if gaze.direction.z > 0.004 {
        return HORIZON;
    }
    let place = on_sheet(gaze, 0.02);
    let drift = billows(place, vec2f(40.0), 4);
    let floe = piece_at(place + 0.0006 * drift.yz, vec2f(150.0));
    let ice = ease(0.0, 0.03, floe.to_border - 0.14 - 0.7 * drift.x);
    return mix(rgb(10.0, 48.0, 98.0), rgb(140.0, 176.0, 218.0) * (0.8 + 0.25 * floe.marks.x), ice);
}

fn rock(place: vec2f) -> Rock {
    var ice = crags(place, vec2f(8.0, 4.0), rgb(44.0, 128.0, 200.0), rgb(176.0, 228.0, 250.0));
    ice.color = mix(ice.color, rgb(236.0, 248.0, 255.0), pow(saturate(ridges(place, vec2f(5.0, 3.0), 3).x + 0.1), 14.0));
    return ice;
}

fn grain(place: vec2f) -> Grain {
    return packed_snow(place);
}

fn pool(place: vec2f) -> vec3f {
    let water = dark_water(place, rgb(2.0, 8.0, 20.0), rgb(10.0, 40.0, 72.0));
    let chip = piece_at(place, vec2f(22.0));
    return mix(water, rgb(92.0, 128.0, 164.0), ease(0.22, 0.26, chip.to_border) * step(0.9, chip.marks.x));
}
