// A gale at sea: wet paving, slate stacks, and black water streaked with foam.

fn sky(gaze: Gaze) -> vec3f {
    let strike = toward_bearing(-0.075, 0.16);
    let flash = halo(gaze, strike, 0.13);
    let gap = halo(gaze, toward_bearing(0.06, 0.04), 0.2);
    var light = air(gaze, rgb(78.0, 96.0, 112.0), rgb(30.0, 38.0, 54.0)) + rgb(230.0, 214.0, 160.0) * (0.6 * gap);
    let edges = rgb(112.0, 128.0, 146.0) + rgb(190.0, 190.0, 255.0) * flash + rgb(200.0, 180.0, 130.0) * gap;
    light = with_cloud_bank(light, gaze, 0.12, rgb(52.0, 64.0, 82.0), edges);
    light = with_clouds(light, gaze, 0.85, rgb(24.0, 30.0, 44.0), edges);
    light += rgb(214.0, 214.0, 255.0) * lightning(gaze);

    let waves = swell(gaze);
    let sea = mix(rgb(12.0, 34.0, 44.0), rgb(52.0, 92.0, 100.0), waves) + rgb(190.0, 204.0, 206.0) * ease(0.78, 0.95, waves);
    light = with_depths(light, gaze, sea * (1.0 + 2.0 * gap), 13.0);
    var stack = slope_of(gaze, Range(41.0, -0.045, 0.16, 0.75, vec2f(0.6, 0.9)));
    stack.cover *= ramp(0.0, 0.05, stack.up);
    return with_slope(light, stack, mix(rgb(16.0, 22.0, 30.0), rgb(62.0, 72.0, 82.0), stack.lit), 1.0);
}

// It stands still, so that nothing flashes.
fn lightning(gaze: Gaze) -> f32 {
    let up = gaze.direction.z;
    if abs(gaze.bearing + 0.075) > 0.04 || up < 0.0 || up > 0.2 {
        return 0.0;
    }
    let aside = (gaze.bearing + 0.075) * TAU + 0.03 * ridges(vec2f(0.3, up), vec2f(19.0), 5).x - 0.02;
    let fork = aside - max(0.12 - up, 0.0) * (0.5 + 0.7 * billows(vec2f(0.7, up), vec2f(50.0), 3).x);
    let gaps = vec2f(aside, 1.6 * fork) / 0.0013;
    return dot(1.0 / (1.0 + gaps * gaps), vec2f(1.5, 0.7 * ramp(0.04, 0.1, up))) * ease(0.2, 0.14, up);
}

fn rock(place: vec2f) -> Rock {
    var slate = crags(place, vec2f(4.0, 13.0), rgb(56.0, 66.0, 78.0), rgb(138.0, 150.0, 160.0));
    slate.color *= 1.0 + 0.7 * billows(place, vec2f(30.0, 2.0), 3).x;
    return slate;
}

fn grain(place: vec2f) -> Grain {
    let paving = flagstones(place, 1.4, 1.0);
    let puddle = ease(0.08, 0.16, billows(place, vec2f(4.0), 4).x);
    return Grain(paving.tone * (1.0 - 0.2 * puddle), paving.height * (1.0 - puddle));
}

fn pool(place: vec2f) -> vec3f {
    let churn = billows(place, vec2f(6.0), 4);
    let foam = ease(0.72, 0.95, ridges(place + 0.02 * churn.yz, vec2f(6.0, 10.0), 4).x + 0.3 * churn.x);
    return mix(rgb(4.0, 14.0, 20.0) * (1.0 + 2.0 * churn.x), rgb(78.0, 98.0, 104.0), foam);
}
