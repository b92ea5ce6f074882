// The first pass: each cell of the field is a polygon whose pixels march that cell's few bumps.
// The field's sides and the finish platform are drawn in the same front-to-back order.

struct GroundPixel {
    // Alpha says how to smooth a silhouette: see edges.wgsl.
    @location(0) color: vec4f,
    // The bits of an f32, negated on scenery, and 0 in the sky. Not every backend draws into floats.
    @location(1) distance: u32,
}

struct Cell {
    @builtin(position) pixel: vec4f,
    // The corners of its box, with the index and the count of its bumps in w.
    @location(0) @interpolate(flat, either) low: vec4f,
    @location(1) @interpolate(flat, either) high: vec4f,
    @location(2) @interpolate(flat, either) bump0: Bump,
    @location(3) @interpolate(flat, either) bump1: Bump,
    @location(4) @interpolate(flat, either) bump2: Bump,
    @location(5) @interpolate(flat, either) bump3: Bump,
    @location(6) @interpolate(flat, either) bump4: Bump,
    @location(7) @interpolate(flat, either) bump5: Bump,
    @location(8) @interpolate(flat, either) bump6: Bump,
    @location(9) @interpolate(flat, either) bump7: Bump,
    @location(10) @interpolate(flat, either) bump8: Bump,
    @location(11) @interpolate(flat, either) bump9: Bump,
    @location(12) @interpolate(flat, either) bump10: Bump,
    @location(13) @interpolate(flat, either) bump11: Bump,
}

// The corner's depth is the cell's rank from front to back.
@vertex
fn cell_corner(@location(0) corner: vec3f, @location(1) first_record: i32) -> Cell {
    var b: array<Bump, MAX_INLINE>;
    for (var i = 0; i < INLINE; i++) {
        b[i] = record(first_record + 2 + i);
    }
    return Cell(
        vec4f(corner, 1.0), record(first_record), record(first_record + 1),
        b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7], b[8], b[9], b[10], b[11],
    );
}

fn bumps_of(c: Cell) -> Bumps {
    let given = array(
        c.bump0, c.bump1, c.bump2, c.bump3, c.bump4, c.bump5,
        c.bump6, c.bump7, c.bump8, c.bump9, c.bump10, c.bump11,
    );
    return Bumps(given, i32(c.low.w), i32(c.high.w));
}

@fragment
fn ground(cell: Cell) -> GroundPixel {
    let ray = eye_ray(cell.pixel.xy);
    let bumps = bumps_of(cell);
    let span = box_span(ray, cell.low.xyz, cell.high.xyz);
    let distance = march(ray, vec2f(span.x, min(span.y, frame.reach)), bumps);
    if distance < 0.0 {
        discard;
    }
    let point = along(ray, distance);
    let surface = surface_at(bumps, point.xy, ray.direction.xy);
    let normal = normal_of(surface);
    let footprint = footprint(ray, distance, normal);
    let blur = blur_of(footprint);
    let baked = baked_at(point.xy);
    let light = ground_light(point, normal, ray.direction, blur, baked);

    var edge = nearer_edge(field_edge(point, footprint), lip_edge(baked.to_pit, blur));
    if INLINE > 0 || LISTED {
        edge = nearer_edge(edge, crest_edge(ray, distance, surface, normal));
    }
    let color = into_sky(encode(hazed(light, distance)), ray, presence(distance));
    return GroundPixel(vec4f(color, pack_edge(edge)), bitcast<u32>(distance));
}

// The field is a block that stands in the clouds: a rim in the kerb's colour, then courses of stone.
fn side_pixel(ray: Ray, distance: f32, normal: vec3f, top: f32) -> GroundPixel {
    let point = along(ray, distance);
    let footprint = footprint(ray, distance, normal);
    let spread = abs(footprint.per_column) + abs(footprint.per_row) + 0.01;
    let blur = vec2f(spread.x + spread.y, spread.z);
    let waves = square_waves(vec2f(dot(point.yx, abs(normal.xy)), point.z), blur, SQUARE);
    var color = mix(frame.odd, frame.even, 0.5 + 0.25 * waves.x * waves.y) * 0.5;
    color *= 0.35 + 0.65 * ease(KERB_WIDTH, 90.0, top - point.z);
    color = mix(frame.kerb, color, saturate((top - point.z - KERB_WIDTH) / blur.y + 0.5));
    let light = hazed(color * illumination(normal, 1.0, 1.0), distance);
    let presence = presence(distance) * ease(-MIST_DEPTH, -0.25 * MIST_DEPTH, point.z);
    return GroundPixel(vec4f(into_sky(encode(light), ray, presence), NO_EDGE), bitcast<u32>(-distance));
}

// The outward normal of the face of a box, upright and centred on x = 0, that a point lies on.
fn side_normal(point: vec3f, near_end: f32, far_end: f32) -> vec3f {
    let beyond = vec2f(abs(point.x) - FIELD.x, max(near_end - point.y, point.y - far_end));
    let end = vec3f(0.0, sign(2.0 * point.y - near_end - far_end), 0.0);
    return select(end, vec3f(sign(point.x), 0.0, 0.0), beyond.x > beyond.y);
}

// Drawn for the cells along the edges when the eye is outside them.
@fragment
fn field_side(cell: Cell) -> GroundPixel {
    let ray = eye_ray(cell.pixel.xy);
    let span = box_span(ray, vec3f(-FIELD, -FAR_AWAY), vec3f(FIELD, FAR_AWAY));
    let point = along(ray, span.x);
    let top = surface_at(bumps_of(cell), point.xy, vec2f(0.0)).height;
    if span.x > span.y || point.z > top {
        discard;
    }
    return side_pixel(ray, span.x, side_normal(point, -FIELD.y, FIELD.y), top);
}

// A chequered flag, then a target of rings.
fn platform_color(place: vec2f, blur: vec2f) -> vec3f {
    let flag = square_waves(place, blur, 0.5 * SQUARE);
    let radius = distance(place, vec2f(0.0, FIELD.y + 0.5 * (PLATFORM_LENGTH + 150.0)));
    let rings = square_waves(vec2f(min(radius, 330.0)), vec2f(length(blur)), 60.0).x;
    let target_color = mix(mix(frame.even, frame.odd, 0.5), mix(PAINT, frame.kerb, 0.5 + 0.5 * rings), saturate((360.0 - radius) / length(blur)));
    let color = mix(PAINT * (0.52 + 0.48 * flag.x * flag.y), target_color, saturate((place.y - FIELD.y - 150.0) / blur.y + 0.5));
    let into_kerb = (vec2f(abs(place.x), place.y) - vec2f(FIELD.x, FIELD.y + PLATFORM_LENGTH) + KERB_WIDTH) / blur;
    return mix(color, frame.kerb, saturate(max(into_kerb.x, into_kerb.y) + 0.5));
}

@fragment
fn platform(@builtin(position) pixel: vec4f) -> GroundPixel {
    let ray = eye_ray(pixel.xy);
    let far_end = FIELD.y + PLATFORM_LENGTH;
    let span = box_span(ray, vec3f(-FIELD.x, FIELD.y, -FAR_AWAY), vec3f(FIELD.x, far_end, 0.0));
    if span.x > span.y {
        discard;
    }
    let point = along(ray, span.x);
    if point.z < -0.05 {
        return side_pixel(ray, span.x, side_normal(point, FIELD.y, far_end), 0.0);
    }
    let up = vec3f(0.0, 0.0, 1.0);
    let footprint = footprint(ray, span.x, up);
    let light = platform_color(point.xy, blur_of(footprint)) * illumination(up, 1.0, 1.0);
    let color = into_sky(encode(hazed(light, span.x)), ray, presence(span.x));
    return GroundPixel(vec4f(color, pack_edge(field_edge(point, footprint))), bitcast<u32>(-span.x));
}

@fragment
fn sky(@builtin(position) pixel: vec4f) -> GroundPixel {
    return GroundPixel(vec4f(sky_color(eye_ray(pixel.xy).direction), NO_EDGE), 0u);
}
