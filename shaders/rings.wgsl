// A ring's hoop on the ground, the column of light over the next one, and the barrier that shuts the finish.

// A decal. place: the centre, the radius and the patterns' time. form: its opacity, and 1 if it is the next.
@fragment
fn hoop(decal: Decal) -> @location(0) vec4f {
    let spot = spot_under(decal, false);
    let radius = decal.place.z;
    let beyond = beyond_circle(spot, spot.offset, radius);
    let life = decal.form.y;
    let color = 1.15 * sqrt(RING_COLOR);

    // Within the next one, light gathers toward the middle.
    let gathering = wave(beyond.value / min(radius, 150.0) + decal.place.w) * ramp(60.0, 20.0, beyond.blur);
    var coat = painted(vec4f(0.0), color, life * (0.3 + 0.12 * gathering) * below(beyond, 0.0));
    let half_width = mix(0.6, 1.0, life) * HOOP_REACH;
    coat = painted(coat, vec3f(0.0, 0.2, 0.14), between(beyond, -half_width, half_width));
    coat = painted(coat, color, between(beyond, 3.0 - half_width, half_width - 3.0));
    coat = painted(coat, vec3f(1.2), life * between(beyond, -3.5, 3.5));
    return coat * decal.form.x;
}

// One wall of a column, `distance` along the ray. Encoded and premultiplied.
fn column_wall(shape: Shape, sight: Sight, distance: f32, edge_on: f32) -> vec4f {
    let direction = sight.ray.direction;
    let rise = max(along(sight.ray, distance).z - shape.place.z, 0.0);
    let left = saturate(1.0 - rise / shape.form.x);
    let spacing = shape.form.y;
    let pixel = abs(distance) * sight.pixel_angle;
    let hoops = Measure(rise / spacing - shape.form.z, pixel * (1.0 + 2.0 * edge_on) / spacing);
    let thickness = (2.5 + 0.035 * spacing) / spacing;

    let color = encode(shape.color.rgb);
    let wall = shape.color.a * left * left * (0.55 + 1.1 * edge_on);
    var light = vec4f(color, 1.0) * wall;
    let strength = min(2.0 * left * left, 0.9) * ramp(0.0, 0.25 * spacing, rise);
    light = mix(light, vec4f(0.85 * color, 1.0), strength * stripes(hoops, 1.8 * thickness));
    light = mix(light, vec4f(mix(color, WHITE, 0.8), 1.0), strength * stripes(hoops, 0.7 * thickness));
    // It thins out before the eye, so that it never hides the marble that passes through it.
    let in_front = saturate((sight.ground_distance - distance) / (pixel + 2.0));
    return light * (in_front * ease(120.0, 520.0, distance) * max(presence(distance), shape.form.w));
}

// A shape. place: the middle of its foot, and its radius. color.a: its wall's opacity.
// form: its height, the spacing of its hoops, how many have risen, and what is left of it beyond the reach of sight.
@fragment
fn column(shape: Shape) -> @location(0) vec4f {
    let sight = sight_through(shape);
    let radius = shape.place.w;
    let heading = sight.ray.direction.xy;
    let stride_squared = dot(heading, heading) + 1e-9;
    let to_center = shape.place.xy - frame.eye.xy;
    let middle = dot(to_center, heading) / stride_squared;
    let miss = length(to_center - heading * middle) / radius;
    let depth = sqrt(max(1.0 - miss * miss, 0.0));
    let half_chord = radius * depth * inverseSqrt(stride_squared);
    let cover = saturate((1.0 - miss) * radius / (abs(middle) * sight.pixel_angle + 1e-3) + 0.5);

    let edge_on = (1.0 - depth) * (1.0 - depth);
    let far = column_wall(shape, sight, middle + half_chord, edge_on);
    let near = column_wall(shape, sight, middle - half_chord, edge_on);
    return (near + far * (1.0 - near.a)) * cover;
}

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

// A shape that faces along the course: a red lattice with a padlock. place: its centre. form: half its size in x and z.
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
