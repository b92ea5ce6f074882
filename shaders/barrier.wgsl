// The red lattice and padlock that shut the finish: a shape that faces along the course.

fn beyond_box(place: vec2f, half_size: vec2f, rounding: f32) -> f32 {
    let outside = abs(place) - half_size + rounding;
    return length(max(outside, vec2f(0.0))) + min(max(outside.x, outside.y), 0.0) - rounding;
}

// The distance to a padlock that is about 2 high.
fn beyond_padlock(place: vec2f) -> f32 {
    let body = beyond_box(place + vec2f(0.0, 0.4), vec2f(0.78, 0.6), 0.16);
    let shackle = abs(beyond_box(place - vec2f(0.0, 0.2), vec2f(0.44, 0.7), 0.44)) - 0.11;
    let keyhole = min(length(place + vec2f(0.0, 0.3)) - 0.17, beyond_box(place + vec2f(0.0, 0.55), vec2f(0.07, 0.2), 0.03));
    return max(min(body, shackle), -keyhole);
}

// place: its centre. form: half its size in x and z.
@fragment
fn barrier(shape: Shape) -> @location(0) vec4f {
    const RED = vec3f(0.9, 0.02, 0.02);
    let sight = sight_through(shape);
    let distance = (shape.place.y - frame.eye.y) / sight.ray.direction.y;
    let place = (along(sight.ray, distance) - shape.place.xyz).xz;
    let pixel = abs(distance) * sight.pixel_angle + 1e-3;
    let cover = saturate((shape.form.xy - abs(place)) / pixel + 0.5);

    let rising = Measure((place.x + place.y) / 130.0, pixel / 65.0);
    let falling = Measure((place.x - place.y) / 130.0, pixel / 65.0);
    var light = vec4f(0.3 * RED, 1.0) * 0.35;
    light = mix(light, vec4f(0.04 * RED, 1.0), max(stripes(rising, 0.26), stripes(falling, 0.26)));
    light = mix(light, vec4f(RED, 1.0), max(stripes(rising, 0.15), stripes(falling, 0.15)));

    let size = min(0.6 * shape.form.y, 100.0);
    let from_middle = Measure(length(place), pixel);
    light = mix(light, vec4f(PAINT, 1.0), below(from_middle, 1.55 * size));
    light = mix(light, vec4f(0.6 * RED, 1.0), below(from_middle, 1.42 * size));
    light = mix(light, vec4f(PAINT, 1.0), below(Measure(beyond_padlock(place / size) * size, pixel), 0.0));
    let is_seen = distance > 0.0 && distance < sight.ground_distance;
    return select(vec4f(0.0), blended(light.rgb / light.a, distance, light.a * cover.x * cover.y), is_seen);
}
