// Smooth silhouettes without more rays. A ground pixel works out how near a silhouette it is
// and which way that lies, and only if it is cut by one is the neighbour on that side mixed in.

// Points toward a silhouette, in pixels right and down. Its length is 1 over the distance to it.
alias Edge = vec2f;

const NO_EDGE = 255.0;

fn closeness_of(edge: Edge) -> f32 {
    return max(abs(edge.x), abs(edge.y));
}

fn nearer_edge(one: Edge, other: Edge) -> Edge {
    return select(one, other, closeness_of(other) > closeness_of(one));
}

// A ray that meets a crest with its clearance changing at f′ and bending by f″ would go f′²/2f″ deep
// before it came out again, so that is how far it is from missing.
fn crest_edge(ray: Ray, distance: f32, surface: Surface) -> Edge {
    let upward = vec3f(-surface.slope, 1.0);
    let rate = dot(ray.direction, upward);
    let inverse_depth = max(-2.0 * surface.bend, 0.0) / (rate * rate + 1e-9);
    return vec2f(dot(upward, frame.per_column), dot(upward, frame.per_row)) * (distance * inverse_depth);
}

fn field_edge(point: vec3f, footprint: Footprint) -> Edge {
    let outward = select(-1.0, 1.0, point.x > 0.0) / max(FIELD.x - abs(point.x), 1e-3);
    return vec2f(footprint.per_column.x, footprint.per_row.x) * outward;
}

// From afar, the near lip of a pit turns too sharply for `crest_edge` to see it coming.
fn lip_edge(to_pit: f32, blur: vec2f) -> Edge {
    let is_near = (blur.y > 3.0) & (to_pit > -1.0) & (to_pit < 0.9 * PIT_RANGE);
    return vec2f(0.0, select(0.0, -blur.y / max(to_pit, 1e-3), is_near));
}

// A byte: two bits for the side, and six for the share of the pixel that is its own.
fn pack_edge(edge: Edge) -> f32 {
    let is_sideways = abs(edge.x) > abs(edge.y);
    let side = select(0.0, 128.0, is_sideways) + select(0.0, 64.0, select(edge.y, edge.x, is_sideways) > 0.0);
    return side + 63.0 / max(closeness_of(edge), 1.0) + 0.25;
}

fn nearer_packed(one: f32, other: f32) -> f32 {
    return select(one, other, fract(other / 64.0) < fract(one / 64.0));
}

// From 0 to 1, and exactly 1 away from edges.
fn own_share(packed: f32) -> f32 {
    return saturate(floor(fract(packed / 64.0) * 64.0) * (1.0 / 62.9));
}

fn toward_neighbor(packed: f32) -> vec2f {
    let way = select(-1.0, 1.0, fract(packed / 128.0) >= 0.5);
    return select(vec2f(0.0, way), vec2f(way, 0.0), packed >= 128.0);
}
