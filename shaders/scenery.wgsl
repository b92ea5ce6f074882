// How the sides of the field and of the platform look, and the platform's top.

// The field is a block that stands in the clouds: a rim in the kerb's colour, then courses of stone.
fn side_color(point: vec3f, normal: vec3f, footprint: Footprint, below_top: f32) -> vec3f {
    let spread = abs(footprint.per_column) + abs(footprint.per_row) + 0.01;
    let blur = vec2f(spread.x + spread.y, spread.z);
    let waves = square_waves(vec2f(dot(point.yx, abs(normal.xy)), point.z), blur, SQUARE);
    let stone = mix(frame.odd, frame.even, 0.5 + 0.5 * waves.x * waves.y) * (0.25 + 0.4 * ease(KERB_WIDTH, 90.0, below_top));
    return mix(frame.kerb, stone, saturate((below_top - KERB_WIDTH) / blur.y + 0.5));
}

// A chequered flag, then a target of rings.
fn platform_color(place: vec2f, blur: vec2f) -> vec3f {
    let flag = square_waves(place, blur, 0.5 * SQUARE);
    let radius = distance(place, vec2f(0.0, FIELD.y + 0.5 * (PLATFORM_LENGTH + 150.0)));
    let rings = square_waves(vec2f(min(radius, 330.0)), vec2f(length(blur)), 60.0).x;
    let on_target = saturate((360.0 - radius) / length(blur));
    let target_color = mix(0.3 * checker(place, blur), mix(PAINT, 0.7 * RIM, 0.5 + 0.5 * rings), on_target);
    let past_flag = saturate((place.y - FIELD.y - 150.0) / blur.y + 0.5);
    let color = mix(PAINT * (0.52 + 0.48 * flag.x * flag.y), target_color, past_flag);
    let into_kerb = (vec2f(abs(place.x), place.y) - vec2f(FIELD.x, FIELD.y + PLATFORM_LENGTH) + KERB_WIDTH) / blur;
    return mix(color, frame.kerb, saturate(max(into_kerb.x, into_kerb.y) + 0.5));
}

fn scenery_sample(ray: Ray, hit: Hit) -> Sample {
    let distance = -hit.distance;
    let point = along(ray, distance);
    let below_top = bitcast<f32>(hit.details);
    let is_side = below_top > 0.0;
    let facing = select(vec2f(0.0, -sign(ray.direction.y)), vec2f(sign(point.x), 0.0), abs(point.x) > FIELD.x - 0.05);
    let normal = select(vec3f(0.0, 0.0, 1.0), vec3f(facing, 0.0), is_side);
    let footprint = footprint(ray, distance, normal);
    let top_color = platform_color(point.xy, blur_of(footprint));
    let color = select(top_color, side_color(point, normal, footprint, below_top), is_side);

    // The neighbour above the top of a side may be sky.
    let top_edge = vec2f(0.0, -abs(footprint.per_row.z) / max(below_top, 1e-3));
    let edge = pack_edge(select(field_edge(point, footprint), top_edge, is_side));
    let presence = presence(distance) * ease(-MIST_DEPTH, -0.25 * MIST_DEPTH, point.z);
    return Sample(color * illumination(normal, 1.0, 1.0), presence, edge);
}
