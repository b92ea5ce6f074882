// How the sides of the field and of the platform look, and the platform's top.

// The field is a slab of the world's rock, with a rim in the kerb's colour. Its underside is ragged.
struct Side {
    color: vec3f,
    // Units to its lower edge.
    above_foot: f32,
}

fn side_at(side: Patch, blur: f32, below_top: f32) -> Side {
    let texel = texel_of(side).rgb;
    let run = dot(side.point.yx, abs(side.normal.xy));
    let teeth = 150.0 * abs(wave(run / 930.0)) + 70.0 * abs(wave(run / 370.0 + 0.2)) + 26.0 * wave(run / 97.0);
    let rock = texel * texel * ease(-1.2 * SLAB_DEPTH, 0.0, side.point.z) * (0.4 + 0.6 * ease(KERB_WIDTH, 90.0, below_top));
    let color = mix(frame.kerb, rock, saturate((below_top - KERB_WIDTH) / blur + 0.5));
    return Side(color, side.point.z + SLAB_DEPTH - 100.0 - teeth - 160.0 * (texel.g - 0.4));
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
    let blur = blur_of(footprint);
    let upright_blur = abs(footprint.per_column.z) + abs(footprint.per_row.z) + 0.01;
    let side = side_at(Patch(point, normal, ray.direction, distance, blur), upright_blur, below_top);
    let color = select(platform_color(point.xy, blur), side.color, is_side);

    // The neighbour above the top of a side may be sky.
    let top_edge = vec2f(0.0, -abs(footprint.per_row.z) / max(below_top, 1e-3));
    let edge = pack_edge(select(field_edge(point, footprint), top_edge, is_side));
    let presence = presence(distance) * saturate(side.above_foot / upright_blur);
    return Sample(color * illumination(normal, 1.0, 1.0), presence, edge, 0.0);
}
