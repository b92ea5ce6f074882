// The first pass: each cell of the field is a polygon whose pixels march that cell's few bumps.
// Many of them miss or are drawn over, so they only note what they hit, and the next pass shades it.

@group(1) @binding(0) var hits: texture_2d<u32>;

// What a ray met. It is stored in two whole numbers, since not every backend draws into floats.
struct Hit {
    // Negated on scenery, and 0 in the sky.
    distance: f32,
    // On the ground, 12 bits each for the normal's x and y, and a packed edge.
    // On scenery, the bits of an f32: how far it is below the top.
    details: u32,
}

fn hit_at(pixel: vec2f) -> Hit {
    let stored = textureLoad(hits, vec2i(pixel), 0);
    return Hit(bitcast<f32>(stored.x), stored.y);
}

fn ground_hit(distance: f32, slope: vec2f, packed_edge: f32) -> vec2u {
    // Its parts add up to 1, so z need not be kept.
    let normal = vec2u(vec2i(slope * (-2047.0 / (1.0 + abs(slope.x) + abs(slope.y))) + 2048.5));
    return vec2u(bitcast<u32>(distance), (normal.x << 20u) | (normal.y << 8u) | u32(i32(packed_edge)));
}

fn normal_at(hit: Hit) -> vec3f {
    let tilt = vec2f(vec2i(vec2u(hit.details >> 20u, (hit.details >> 8u) & 4095u))) - 2048.0;
    return unit(vec3f(tilt, 2047.0 - abs(tilt.x) - abs(tilt.y)));
}

fn scenery_hit(distance: f32, below_top: f32) -> vec2u {
    return bitcast<vec2u>(vec2f(-distance, below_top));
}

// Fifteen varyings, which is as many as every adapter has.
struct Cell {
    @builtin(position) pixel: vec4f,
    // The frame's rays, with the eye's x, y and z in their last parts.
    @location(0) @interpolate(flat, either) corner: vec4f,
    @location(1) @interpolate(flat, either) per_column: vec4f,
    @location(2) @interpolate(flat, either) per_row: vec4f,
    // The corners of its box, which ends at the pools' height, with the place of its list of bumps, and the rays' reach.
    @location(3) @interpolate(flat, either) low: vec4f,
    @location(4) @interpolate(flat, either) high: vec4f,
    @location(5) @interpolate(flat, either) bump0: Bump,
    @location(6) @interpolate(flat, either) bump1: Bump,
    @location(7) @interpolate(flat, either) bump2: Bump,
    @location(8) @interpolate(flat, either) bump3: Bump,
    @location(9) @interpolate(flat, either) bump4: Bump,
    @location(10) @interpolate(flat, either) bump5: Bump,
    @location(11) @interpolate(flat, either) bump6: Bump,
    @location(12) @interpolate(flat, either) bump7: Bump,
    @location(13) @interpolate(flat, either) bump8: Bump,
    @location(14) @interpolate(flat, either) bump9: Bump,
}

// The corner's depth is the cell's rank from front to back.
@vertex
fn cell_corner(@location(0) corner: vec3f, @location(1) first_record: i32) -> Cell {
    let list = first_record + 2;
    var b: array<Bump, MAX_INLINE>;
    for (var i = 0; i < INLINE; i++) {
        b[i] = record(list + 1 + i);
    }
    let u = uniforms.frame;
    let low = record(first_record).xyz;
    return Cell(
        vec4f(corner, 1.0), vec4f(u.corner, u.eye.x), vec4f(u.per_column, u.eye.y), vec4f(u.per_row, u.eye.z),
        vec4f(low.xy, max(low.z, u.pool_height), f32(list)), vec4f(record(first_record + 1).xyz, u.reach),
        b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7], b[8], b[9],
    );
}

// Its direction is not of unit length, so that the march need not wait for a root and a division.
fn ray_through(cell: Cell) -> Ray {
    frame.eye = vec3f(cell.corner.w, cell.per_column.w, cell.per_row.w);
    frame.corner = cell.corner.xyz;
    frame.per_column = cell.per_column.xyz;
    frame.per_row = cell.per_row.xyz;
    return Ray(frame.eye, toward(cell.pixel.xy));
}

fn bumps_of(c: Cell) -> Bumps {
    let given = array(c.bump0, c.bump1, c.bump2, c.bump3, c.bump4, c.bump5, c.bump6, c.bump7, c.bump8, c.bump9);
    return bumps_listed_at(i32(c.low.w), given);
}

// The plain, or a pool.
@fragment
fn level(cell: Cell) -> @location(0) vec2u {
    let ray = ray_through(cell);
    let height = select(0.0, cell.low.z, cell.low.z < -1.0);
    let lengths = (height - ray.origin.z) / ray.direction.z;
    let place = along(ray, lengths).xy;
    let distance = lengths * length(ray.direction);
    if !(all(place >= cell.low.xy) & all(place <= cell.high.xy) & (distance > 0.0) & (distance <= cell.high.w)) {
        discard;
    }
    return ground_hit(distance, vec2f(0.0), NO_EDGE);
}

@fragment
fn bumpy(cell: Cell) -> @location(0) vec2u {
    let ray = ray_through(cell);
    let bumps = bumps_of(cell);
    let lengths = march(ray, box_span(ray, cell.low.xyz, cell.high.xyz), bumps);
    let distance = lengths * length(ray.direction);
    if (distance <= 0.0) | (distance > cell.high.w) {
        discard;
    }
    let surface = surface_at(bumps, along(ray, lengths).xy, ray.direction.xy);
    return ground_hit(distance, surface.slope, pack_edge(crest_edge(ray, lengths, surface)));
}

// Drawn for the cells along the edges when the eye is outside them.
@fragment
fn field_side(cell: Cell) -> @location(0) vec2u {
    let ray = ray_through(cell);
    let span = box_span(ray, vec3f(-FIELD, -FAR_AWAY), vec3f(FIELD, FAR_AWAY));
    let point = along(ray, span.x);
    let below_top = max(surface_at(bumps_of(cell), point.xy, vec2f(0.0)).height, cell.low.z) - point.z;
    if span.x > span.y || below_top <= 0.0 {
        discard;
    }
    return scenery_hit(span.x * length(ray.direction), below_top);
}

@fragment
fn platform(cell: Cell) -> @location(0) vec2u {
    let ray = ray_through(cell);
    let span = box_span(ray, vec3f(-FIELD.x, FIELD.y, -FAR_AWAY), vec3f(FIELD.x, FIELD.y + PLATFORM_LENGTH, 0.0));
    if span.x > span.y {
        discard;
    }
    return scenery_hit(span.x * length(ray.direction), max(-along(ray, span.x).z - 0.05, 0.0));
}
