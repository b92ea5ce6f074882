// A summer day over farmland: turf, mossy boulders and black ponds.

fn sky(gaze: Gaze) -> vec3f {
    var light = air(gaze, rgb(104.0, 176.0, 248.0), rgb(22.0, 96.0, 220.0));
    light = with_clouds(light, gaze, 0.3, rgb(186.0, 206.0, 236.0), vec3f(1.0));
    light = with_cloud_bank(light, gaze, 0.15, rgb(168.0, 196.0, 232.0), vec3f(1.0));
    light = with_depths(light, gaze, farmland(gaze), 4.5);
    let far = slope_of(gaze, Range(19.0, -0.02, 0.11, 0.9, vec2f(0.1, 1.0)));
    light = with_slope(light, far, mix(rgb(70.0, 116.0, 176.0), rgb(128.0, 168.0, 190.0), far.lit), 0.8);
    let near = slope_of(gaze, Range(14.0, -0.075, 0.11, 0.3, vec2f(0.15, 1.0)));
    return with_slope(light, near, mix(rgb(48.0, 112.0, 92.0), rgb(112.0, 164.0, 92.0), near.lit), 0.8);
}

// Fields within hedges, woods, and a river.
fn farmland(gaze: Gaze) -> vec3f {
    if gaze.direction.z > 0.004 {
        return HORIZON;
    }
    let place = on_sheet(gaze, 0.02);
    let land = billows(place, vec2f(30.0), 5);
    let field = piece_at(place, vec2f(190.0));
    var color = mix(rgb(76.0, 146.0, 60.0), rgb(196.0, 190.0, 92.0), field.marks.x * field.marks.x);
    color = mix(color, rgb(30.0, 88.0, 52.0), max(ease(0.07, 0.03, field.to_border), ease(0.14, 0.17, land.x)));
    return mix(color * (1.0 + 0.2 * land.y), rgb(110.0, 180.0, 236.0), ease(0.03, 0.02, abs(land.x + 0.14)));
}

fn rock(place: vec2f) -> Rock {
    var stone = crags(place, vec2f(6.0, 8.0), rgb(116.0, 104.0, 90.0), rgb(196.0, 186.0, 166.0));
    stone.color = mix(stone.color, rgb(92.0, 128.0, 52.0), 0.8 * ease(0.14, 0.24, billows(place, vec2f(7.0), 4).x));
    return stone;
}

fn grain(place: vec2f) -> Grain {
    let tufts = billows(place, vec2f(14.0), 3).x;
    let blades = billows(place, vec2f(110.0, 60.0), 2).x;
    let daisies = dots(place, vec2f(36.0), 0.1, 0.2);
    return Grain(0.5 + 0.1 * tufts + 0.2 * blades + 0.7 * daisies, 2.0 * tufts + 0.6 * blades);
}

fn pool(place: vec2f) -> vec3f {
    return dark_water(place, rgb(1.0, 2.0, 4.0), rgb(5.0, 14.0, 18.0));
}
