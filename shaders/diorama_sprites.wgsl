// Marks on the floor and wisps in the air, in the order of MarkForm and WispForm in src/render/diorama/sprites.rs.

// A mark's square is this much larger than its radius, for its edge.
const MARK_ROOM = 1.3;
const POOL = 1.0;
const SMOKE = 2.0;
const SPARKLE = 3.0;
const FLAME = 4.0;

struct Sprite {
    @builtin(position) pixel: vec4f,
    // In radii from its middle.
    @location(0) place: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    // Its form, and how far a flame has flickered.
    @location(2) @interpolate(flat) form: vec2f,
}

@vertex
fn mark_corner(vertex: Vertex, thing: Thing) -> Sprite {
    let point = thing.center.xyz + rotated(MARK_ROOM * sized(vertex, thing), thing.turn);
    let color = vec4f(encode(thing.color.rgb).rgb, thing.color.a);
    return Sprite(table.to_clip * vec4f(point, 1.0), MARK_ROOM * vertex.place.xy, color, vec2f(thing.half_size.w, 0.0));
}

// How far a place lies outside a mark, which heads along +x.
fn outside_mark(place: vec2f, form: f32) -> f32 {
    let far = abs(place);
    let half = vec2f(place.x, far.y);
    switch i32(form) {
        case 0: { return length(place) - 0.85; }
        case 1: { return abs(length(place) - 0.92) - 0.07; }
        case 2: { return distance(far, vec2f(min(0.5 * (far.x + far.y), 0.7))) - 0.2; }
        case 3: {
            let toes = min(distance(half, vec2f(0.62, 0.27)), distance(half, vec2f(0.24, 0.7))) - 0.22;
            return min(toes, length((half - vec2f(-0.36, 0.1)) * vec2f(1.0, 0.95)) - 0.47);
        }
        case 4: {
            let from_tip = half - vec2f(0.5, 0.0);
            return distance(from_tip, vec2f(-0.8, 0.7) * saturate(dot(from_tip, vec2f(-0.708, 0.619)))) - 0.25;
        }
        default: { return abs(outside(place, vec3f(0.94, 0.94, 0.3))) - 0.06; }
    }
}

@fragment
fn mark(sprite: Sprite) -> @location(0) vec4f {
    let beyond = outside_mark(sprite.place, sprite.form.x);
    let pixel = 0.5 * length(fwidth(sprite.place));
    let fill = ease(pixel, -pixel, beyond);
    let edge = 0.55 * ease(min(4.0 * pixel, 0.4), 0.0, beyond);
    return vec4f(sprite.color.rgb * fill, max(fill, edge)) * sprite.color.a;
}

@vertex
fn wisp_corner(vertex: Vertex, thing: Thing) -> Sprite {
    let form = thing.half_size.w;
    let offset = vertex.place.xy * thing.half_size.x;
    let upright = table.across.xyz * offset.x + table.upward.xyz * offset.y;
    let point = thing.center.xyz + select(upright, vec3f(offset, 0.0), form == POOL);
    // Drawn toward the eye, so that what it stands on does not cut it.
    let nearer = point + normalize(table.eye - point) * select(0.8 * thing.half_size.x, 0.0, form == POOL);
    let color = vec4f(encode(thing.color.rgb).rgb, thing.color.a);
    let flicker = 9.0 * table.seconds + dot(thing.center.xy, vec2f(17.0, 29.0));
    return Sprite(table.to_clip * vec4f(nearer, 1.0), vertex.place.xy, color, vec2f(form, flicker % TAU));
}

@fragment
fn wisp(sprite: Sprite) -> @location(0) vec4f {
    let place = sprite.place;
    let form = sprite.form.x;
    let inward = saturate(1.0 - length(place));
    let soft = inward * inward;
    var color = sprite.color.rgb * soft;
    var cover = 0.0;
    if form == SMOKE {
        cover = soft * (3.0 - 2.0 * inward);
        color = sprite.color.rgb * cover;
    } else if form == SPARKLE {
        let rays = inward * saturate(1.0 - 22.0 * abs(place.x * place.y));
        color = sprite.color.rgb * (rays + 0.5 * soft) + soft * soft;
    } else if form == FLAME {
        let height = 0.5 + 0.5 * place.y;
        let bend = 0.2 * height * sin(7.0 * height - sprite.form.y);
        let heat = saturate(1.0 - (abs(place.x - bend) + 0.03) / (1.45 * sqrt(saturate(height)) * (1.0 - height) + 1e-3));
        cover = ease(0.0, 0.3, heat) * 0.7;
        color = (sprite.color.rgb + vec3f(0.3, 0.6, 0.6 * heat) * heat * (1.2 - height)) * ease(0.0, 0.3, heat);
    }
    return vec4f(color, cover) * sprite.color.a;
}
