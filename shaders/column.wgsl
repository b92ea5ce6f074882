// A column of light in which hoops rise: a shape that stands on the next ring, and on springs.

// One wall of a column, `distance` along the ray. Encoded and premultiplied.
fn column_wall(shape: Shape, sight: Sight, distance: f32, edge_on: f32) -> vec4f {
    let direction = sight.ray.direction;
    let rise = max(along(sight.ray, distance).z - shape.place.z, 0.0);
    let left = saturate(1.0 - rise / shape.form.x);
    let spacing = shape.form.y;
    let pixel = abs(distance) * sight.pixel_angle;
    let hoops = Measure(rise / spacing - shape.form.z, pixel * (1.0 + 2.0 * edge_on) / spacing);
    let thickness = (3.6 + 0.03 * spacing) / spacing;

    let color = encode(shape.color.rgb);
    let wall = shape.color.a * left * left * (0.6 + 1.4 * edge_on);
    // Pale in the middle and dark at the edges, so that it shows against a sky of any brightness.
    let tone = mix(mix(color, WHITE, 0.3), 0.42 * color, saturate(2.2 * edge_on));
    var light = vec4f(tone, 1.0) * wall;
    let strength = min(2.0 * left * left, 0.9) * ramp(0.0, 0.25 * spacing, rise);
    light = mix(light, vec4f(0.6 * color, 1.0), strength * stripes(hoops, 1.8 * thickness));
    light = mix(light, vec4f(mix(color, WHITE, 0.8), 1.0), strength * stripes(hoops, 0.9 * thickness));
    // It thins out before the eye, so that it never hides the marble that passes through it.
    let in_front = saturate((sight.ground_distance - distance) / (pixel + 2.0));
    return light * (in_front * ease(120.0, 520.0, distance) * max(presence(distance), shape.form.w));
}

// place: the middle of its foot, and its radius. color.a: its wall's opacity.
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
