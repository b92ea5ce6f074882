// Dawn above the clouds: frosted stone, granite under snow, and shafts of mist.

fn sky(gaze: Gaze) -> vec3f {
    let sun = toward_bearing(0.085, 0.12);
    let warmth = halo(gaze, sun, 0.35);
    var light = air(gaze, rgb(150.0, 168.0, 224.0), rgb(36.0, 72.0, 168.0));
    light += rgb(255.0, 196.0, 120.0) * (0.4 * warmth + 0.9 * halo(gaze, sun, 0.05)) + vec3f(2.0) * disc(gaze, sun, 0.022);
    light = with_clouds(light, gaze, 0.3, rgb(190.0, 150.0, 190.0), rgb(255.0, 224.0, 196.0));
    let tops = mix(rgb(255.0, 222.0, 212.0), rgb(255.0, 236.0, 196.0), warmth);
    light = with_depths(light, gaze, sea_of_clouds(gaze, rgb(112.0, 116.0, 182.0), tops), 11.0);
    let peaks = Peaks(0.3, rgb(136.0, 120.0, 134.0), rgb(104.0, 114.0, 184.0), rgb(255.0, 200.0, 168.0));
    light = with_mountains(light, gaze, Range(33.0, -0.012, 0.09, 1.0, vec2f(0.15, 1.0)), peaks, 0.55);
    return with_mountains(light, gaze, Range(13.0, -0.07, 0.31, 1.0, vec2f(0.28, 1.0)), peaks, 1.0);
}

fn rock(place: vec2f) -> Rock {
    var granite = crags(place, vec2f(6.0, 5.0), rgb(96.0, 92.0, 108.0), rgb(186.0, 174.0, 174.0));
    granite.color = mix(granite.color, rgb(240.0, 242.0, 250.0), ease(0.22, 0.28, billows(place, vec2f(5.0, 14.0), 4).x));
    return granite;
}

fn grain(place: vec2f) -> Grain {
    let rough = billows(place, vec2f(9.0), 6).x;
    let frost = ease(0.84, 0.94, ridges(place, vec2f(5.0), 4).x);
    return Grain(mix(0.5 + 0.12 * rough, 0.72, frost), 3.0 * rough);
}

fn pool(place: vec2f) -> vec3f {
    return mist(place, rgb(12.0, 14.0, 36.0), rgb(84.0, 84.0, 132.0));
}
