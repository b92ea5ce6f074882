// A polar night under the northern lights: snow, glowing ice and still water.

fn sky(gaze: Gaze) -> vec3f {
    var light = air(gaze, rgb(12.0, 40.0, 76.0), rgb(4.0, 8.0, 30.0));
    light += stars(gaze.place) * ease(0.0, 0.2, gaze.direction.z);
    // The frozen sea mirrors them.
    let lights = curtain(gaze, 9.0, 0.1) + 0.6 * curtain(gaze, 6.0, 0.24);
    let sea = rgb(8.0, 24.0, 48.0) * (0.6 + 0.9 * swell(gaze)) + 0.22 * lights;
    light = with_depths(light + lights, gaze, sea, 14.0);
    let peaks = Peaks(0.2, rgb(120.0, 120.0, 140.0), rgb(24.0, 42.0, 86.0), rgb(108.0, 170.0, 184.0));
    light = with_mountains(light, gaze, Range(35.0, -0.012, 0.07, 1.0, vec2f(0.15, 1.0)), peaks, 0.7);
    return with_mountains(light, gaze, Range(18.0, -0.06, 0.2, 1.0, vec2f(0.35, 1.0)), peaks, 1.0);
}

// It hangs in `folds` folds round the sky, with its hem at about `height`.
fn curtain(gaze: Gaze, folds: f32, height: f32) -> vec3f {
    let up = abs(gaze.direction.z);
    let around = vec2f(gaze.bearing + 0.03 * up, 0.4);
    let hem = billows(around, vec2f(folds), 3);
    let rays = 0.6 + billows(vec2f(around.x + 0.02 * hem.x, 0.004 * up), vec2f(22.0 * folds), 3).x;
    let above = up - height - 0.17 * hem.x;
    let strength = ease(-0.012, 0.012, above) * exp(-max(above, 0.0) * (17.0 - 9.0 * rays)) * (0.45 + rays) * (0.5 + 0.5 * abs(hem.y));
    let color = mix(rgb(50.0, 255.0, 160.0), rgb(190.0, 70.0, 255.0), ease(0.03, 0.2, above));
    return color * (0.8 * strength + 0.03 * exp(-9.0 * abs(above)));
}

fn rock(place: vec2f) -> Rock {
    var ice = crags(place, vec2f(9.0, 4.0), rgb(40.0, 70.0, 140.0), rgb(110.0, 170.0, 214.0));
    ice.color = mix(ice.color, rgb(130.0, 255.0, 220.0), ease(0.84, 0.92, ridges(place, vec2f(5.0, 2.0), 3).x));
    return ice;
}

fn grain(place: vec2f) -> Grain {
    return packed_snow(place);
}

fn pool(place: vec2f) -> vec3f {
    return dark_water(place, rgb(1.0, 4.0, 12.0), rgb(4.0, 28.0, 40.0));
}
