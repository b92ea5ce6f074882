// Night among volcanoes: ash, basalt with glowing veins, and lava.

fn sky(gaze: Gaze) -> vec3f {
    var light = air(gaze, rgb(84.0, 20.0, 22.0), rgb(12.0, 5.0, 12.0));
    let vent = toward_bearing(0.066, 0.115);
    let fire = halo(gaze, vent, 0.16);
    light = with_clouds(light, gaze, 0.72, rgb(24.0, 10.0, 14.0), mix(rgb(140.0, 40.0, 24.0), rgb(255.0, 130.0, 40.0), fire));
    light += rgb(255.0, 110.0, 24.0) * (0.2 * fire + 0.9 * halo(gaze, vent, 0.028));
    light = with_depths(light, gaze, lava_fields(gaze), 9.0);
    let far = slope_of(gaze, Range(29.0, -0.02, 0.11, 1.0, vec2f(0.1, 1.0)));
    light = with_slope(light, far, rgb(44.0, 14.0, 18.0), 0.7);
    light = with_volcano(light, gaze);
    let near = slope_of(gaze, Range(17.0, -0.1, 0.22, 1.0, vec2f(0.3, 1.0)));
    let embers = rgb(200.0, 56.0, 14.0) * (near.lit * near.lit * ease(0.55, -0.1, near.up));
    return with_slope(light, near, rgb(18.0, 10.0, 14.0) + 0.6 * embers, 1.0);
}

fn with_volcano(light: vec3f, gaze: Gaze) -> vec3f {
    let aside = (gaze.bearing - 0.066) * TAU;
    let down = 0.115 - gaze.direction.z;
    if abs(aside) > 0.5 || down < -0.02 || down > 0.2 {
        return light;
    }
    let gullies = ridges(vec2f(aside / (down + 0.035), 3.0 * down) / 16.0, vec2f(22.0), 4);
    let flank = 0.17 * (1.0 - exp(-6.0 * max(abs(aside) - 0.022, 0.0))) + 0.006 * gullies.x;
    let flows = ease(0.7, 0.86, gullies.x - 1.2 * down + 0.06);
    let color = mix(rgb(24.0, 11.0, 15.0) * (1.0 + 0.5 * gullies.y), rgb(255.0, 132.0, 26.0), flows);
    return mix(light, color, ramp(-gaze.texel, gaze.texel, down - flank) * ease(0.17, 0.1, down));
}

fn lava_fields(gaze: Gaze) -> vec3f {
    let rivers = ridges(on_sheet(gaze, 0.02), vec2f(36.0), select(0, 5, gaze.direction.z < 0.004)).x;
    return rgb(20.0, 9.0, 12.0) + rgb(150.0, 30.0, 8.0) * pow(saturate(rivers + 0.15), 6.0) + rgb(255.0, 150.0, 30.0) * ease(0.76, 0.9, rivers);
}

fn rock(place: vec2f) -> Rock {
    var basalt = crags(place, vec2f(10.0, 4.0), rgb(44.0, 38.0, 44.0), rgb(104.0, 90.0, 92.0));
    let vein = ridges(place, vec2f(4.0, 2.0), 4).x;
    basalt.color += rgb(130.0, 30.0, 8.0) * ease(0.66, 0.86, vein);
    basalt.color = mix(basalt.color, rgb(255.0, 140.0, 30.0), ease(0.83, 0.88, vein));
    return basalt;
}

fn grain(place: vec2f) -> Grain {
    let rough = billows(place, vec2f(14.0), 5);
    let plate = piece_at(place + 0.005 * rough.yz, vec2f(7.0));
    let whole = ease(0.0, 0.045, plate.to_border);
    return Grain((0.48 + 0.2 * rough.x + 0.08 * plate.marks.x) * (0.35 + 0.65 * whole), 1.2 * whole + 2.4 * rough.x);
}

// Rafts of crust on the melt.
fn pool(place: vec2f) -> vec3f {
    let heat = billows(place, vec2f(5.0), 5);
    let raft = piece_at(place + 0.008 * heat.yz, vec2f(13.0));
    let melt = saturate(0.95 + 1.1 * heat.x - 2.6 * raft.to_border);
    let color = mix(rgb(96.0, 14.0, 8.0), rgb(250.0, 84.0, 8.0), ease(0.05, 0.6, melt));
    return mix(color, rgb(255.0, 206.0, 64.0), ease(0.65, 1.0, melt));
}
