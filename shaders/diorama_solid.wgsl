// The tabletop's solids, and its poster.

// Shadows lie on the floor and fade out up to this height.
const SHADOW_HEIGHT = 0.16;
// A side looks this far out for lamplight, so the one that faces a lamp is the brighter.
const LAMP_REACH = 0.45;

struct Lit {
    @builtin(position) pixel: vec4f,
    // At the centroid, because a bevel is thinner than a pixel and its light would overshoot outside it.
    @location(0) @interpolate(perspective, centroid) from_sky: vec3f,
    @location(1) @interpolate(perspective, centroid) from_sun: vec3f,
    @location(2) @interpolate(perspective, centroid) from_lamps: vec3f,
    // Its place in the shade map, and its height in shadow heights.
    @location(3) shade: vec3f,
    @location(4) grain: vec2f,
}

fn place_in_material(vertex: Vertex, thing: Thing) -> vec2f {
    let local = sized(vertex, thing);
    let draped = local.xy + vertex.normal.xy * (thing.half_size.z - local.z);
    let along = select(local.xy, local.yx, thing.half_size.y > thing.half_size.x);
    let coursed = select(vec2f(local.x + local.y, thing.half_size.z - local.z), along, abs(vertex.normal.z) > 0.7);
    return select(draped, coursed, thing.grain.z > 0.5) * thing.grain.y + thing.grain.x * vec2f(7.0, 3.0);
}

@vertex
fn solid_corner(vertex: Vertex, thing: Thing) -> Lit {
    var point = placed(vertex, thing);
    let sway = select(0.0, 0.012 * (1.0 + vertex.place.z) * (1.0 + vertex.place.z), thing.half_size.w == PINE);
    point.x += sway * wind_at(thing.center.xy);
    let normal = normalize(rotated(vertex.normal.xyz / max(thing.half_size.xyz, vec3f(1e-4)), thing.turn));
    let to_eye = normalize(table.eye - point);
    let glow = thing.finish.x;
    let gloss = thing.finish.y;
    let at_foot = (1.0 - abs(normal.z)) * ease(0.3, 0.0, abs(point.z));
    let color = thing.color.rgb * (MATERIAL_RANGE * vertex.normal.w * (1.0 - 0.5 * at_foot));

    let facing = saturate(dot(normal, to_eye));
    let sheen = pow(saturate(dot(normal, normalize(to_eye + table.to_sun))), 14.0);
    let rim = (1.0 - facing) * (1.0 - facing) * (1.0 - facing);
    var sky = color * (SKYLIGHT * (0.66 + 0.3 * normal.z) + 0.14 * facing) + SKYLIGHT * (gloss * rim);
    sky = mix(sky, color, glow);
    var sun = SUNLIGHT * (color * saturate(dot(normal, table.to_sun)) + (color + 0.75) * (gloss * sheen)) * (1.0 - glow);
    var lamps = color * LAMPLIGHT * ((1.0 - glow) * ease(2.2, 0.0, abs(point.z)));

    let clip = table.to_clip * vec4f(point, 1.0);
    if thing.finish.w > 0.5 {
        let cell = textureSampleLevel(lawn_map, bilinear, in_lawn_map(round(thing.center.xy)), 0.0);
        let dimming = vignette(clip.xy / clip.w);
        // Only its top stands out of the mist.
        let misted = MATERIAL_RANGE * MIST * mix(1.0, 0.12 + 0.3 * vertex.normal.w * saturate(dot(normal, table.to_sun)), ease(0.0, 0.7, point.z));
        sky = mix(misted, in_cell_light(sky, cell), cell.r) * dimming;
        sun = in_cell_light(sun, cell) * (cell.r * dimming);
        lamps *= lamp_share(cell) * cell.r;
    }
    let shade = vec3f(in_shade_map(point.xy + LAMP_REACH * normal.xy), point.z / SHADOW_HEIGHT + 2.0 * (1.0 - normal.z) * sign(point.z));
    return Lit(clip, sky, sun, lamps, shade, place_in_material(vertex, thing));
}

@fragment
fn solid(lit: Lit) -> @location(0) vec4f {
    let shade = textureSampleLevel(shade_map, bilinear, lit.shade.xy, 0.0);
    let open = unshaded(shade.rg * saturate(1.0 - abs(lit.shade.z)));
    let light = lit.from_sky * open.x + lit.from_sun * open.y + lit.from_lamps * (shade.b * shade.b * open.x);
    return vec4f(encode(light).rgb * textureSample(image, repeating, lit.grain).rgb, 1.0);
}

struct Textured {
    @builtin(position) pixel: vec4f,
    @location(0) place: vec2f,
}

@vertex
fn poster_corner(vertex: Vertex, thing: Thing) -> Textured {
    return Textured(table.to_clip * vec4f(placed(vertex, thing), 1.0), 0.5 + vec2f(0.5, -0.5) * vertex.place.xy);
}

@fragment
fn poster(textured: Textured) -> @location(0) vec4f {
    return textureSample(image, bilinear, textured.place);
}
