// Sunset over a sea of islands: worn paving, pale cliffs and deep water.

fn sky(gaze: Gaze) -> vec3f {
    let sun = toward_bearing(-0.062, 0.06);
    let warmth = halo(gaze, sun, 0.3);
    var light = air(gaze, rgb(196.0, 104.0, 160.0), rgb(26.0, 22.0, 100.0));
    light += stars(gaze.place) * (0.7 * ease(0.2, 0.6, gaze.direction.z));
    light += rgb(255.0, 160.0, 60.0) * (0.55 * warmth + halo(gaze, sun, 0.06)) + vec3f(2.0) * disc(gaze, sun, 0.032);
    let lit = mix(rgb(255.0, 150.0, 150.0), rgb(255.0, 226.0, 150.0), warmth);
    light = with_clouds(light, gaze, 0.42, rgb(98.0, 56.0, 128.0), lit);

    let waves = swell(gaze);
    let aside = (gaze.bearing + 0.062) / (0.008 - 0.05 * min(gaze.direction.z, 0.0));
    let glitter = ease(0.35, 0.75, waves + 0.15 * warmth) / (1.0 + aside * aside);
    let sea = mix(rgb(26.0, 36.0, 104.0), rgb(132.0, 88.0, 160.0), waves * waves);
    light = with_depths(light, gaze, sea, 12.0) + rgb(255.0, 200.0, 110.0) * glitter * ramp(0.0, -0.004, gaze.direction.z);
    light = with_islands(light, gaze, Range(31.0, -0.006, 0.07, 0.7, vec2f(0.52, 1.0)), 0.6);
    return with_islands(light, gaze, Range(21.0, -0.04, 0.2, 0.6, vec2f(0.56, 1.0)), 1.0);
}

fn with_islands(light: vec3f, gaze: Gaze, range: Range, clearness: f32) -> vec3f {
    var island = slope_of(gaze, range);
    island.cover *= ramp(0.0, 0.02, island.up) / max(ease(-0.2, 0.25, island.up), 0.1);
    island.up += 0.4;
    return with_slope(light, island, mix(rgb(42.0, 30.0, 84.0), rgb(124.0, 66.0, 104.0), island.lit * island.lit), clearness);
}

fn rock(place: vec2f) -> Rock {
    var cliff = crags(place, vec2f(5.0, 9.0), rgb(128.0, 110.0, 140.0), rgb(228.0, 208.0, 204.0));
    let vines = billows(place, vec2f(14.0, 3.0), 4).x;
    cliff.color = mix(cliff.color, rgb(48.0, 110.0, 92.0), 0.85 * ease(0.17, 0.26, vines));
    return cliff;
}

fn grain(place: vec2f) -> Grain {
    return flagstones(place, 1.6, 0.8);
}

fn pool(place: vec2f) -> vec3f {
    return dark_water(place, rgb(2.0, 20.0, 40.0), rgb(10.0, 76.0, 98.0));
}
