// The second pass: gives each pixel its colour, once, from what its ray hit.
// Alpha is a packed edge, which says how to smooth a silhouette.

// What the tiles that a pipeline shades may hold: see src/render/tiles.rs.
override WITH_SKY: bool = true;
override WITH_BUMPS: bool = true;

fn shaded(light: vec3f, ray: Ray, distance: f32, presence: f32, packed_edge: f32) -> vec4f {
    var color = encode(hazed(light, distance));
    if WITH_SKY {
        color = mix(sky_color(ray.direction), color, presence);
    }
    return vec4f(color, packed_edge * (1.0 / 255.0));
}

@fragment
fn shade_ground(picture: Picture) -> @location(0) vec4f {
    frame = frame_of(picture);
    let ray = eye_ray(picture.pixel.xy);
    var hit = Hit(-ray.origin.z / ray.direction.z, u32(NO_EDGE));
    var normal = vec3f(0.0, 0.0, 1.0);
    if WITH_BUMPS {
        hit = hit_at(picture.pixel.xy);
        normal = normal_at(hit);
    }
    let point = along(ray, hit.distance);
    let footprint = footprint(ray, hit.distance, normal);
    let blur = blur_of(footprint);
    let baked = baked_at(point.xy);
    let light = ground_light(point, normal, ray.direction, blur, baked);

    let flat_edge = pack_edge(nearer_edge(field_edge(point, footprint), lip_edge(baked.to_pit, blur)));
    let edge = nearer_packed(flat_edge, f32(i32(hit.details & 255u)));
    let is_ground = hit.distance > 0.0;
    let presence = select(0.0, presence(hit.distance), is_ground);
    return shaded(light, ray, hit.distance, presence, select(NO_EDGE, edge, is_ground));
}

@fragment
fn shade_sky(picture: Picture) -> @location(0) vec4f {
    frame = frame_of(picture);
    return vec4f(sky_color(eye_ray(picture.pixel.xy).direction), 1.0);
}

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

// The sides of the field and of the platform, and the platform's top.
@fragment
fn shade_scenery(picture: Picture) -> @location(0) vec4f {
    frame = frame_of(picture);
    let ray = eye_ray(picture.pixel.xy);
    let hit = hit_at(picture.pixel.xy);
    if hit.distance >= 0.0 {
        discard;
    }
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
    return shaded(color * illumination(normal, 1.0, 1.0), ray, distance, presence, edge);
}
