// How the ground looks: the checker and its grain, rock and caps, paint, and the rims and walls of pits.

const RIM_WIDTH = 5.0;
// Rock may show from here on. It is the z of the normal, so less is steeper.
const ROCK_BEGINS = 0.74;

// Ground that a ray has met.
struct Patch {
    point: vec3f,
    normal: vec3f,
    direction: vec3f,
    distance: f32,
    blur: vec2f,
}

// The bits of a float are near enough to its logarithm.
fn rough_log2(value: f32) -> f32 {
    return f32(bitcast<i32>(value)) * (1.0 / 8388608.0) - 127.0;
}

// Between what the long and the short side of a slanting pixel would ask for.
fn detail_at(distance: f32, facing: f32) -> f32 {
    return frame.nearest_detail + rough_log2(distance) + 0.3 - 0.6 * rough_log2(max(facing, 0.02));
}

// The rock's colour and the floor's grain. The tile lies flat on gentle ground, and stands upright on steep.
fn texel_of(ground: Patch) -> vec4f {
    let point = ground.point;
    let normal = ground.normal;
    let upright = vec2f(select(point.x, point.y, abs(normal.x) > abs(normal.y)), point.z);
    let place = select(point.xy, upright, normal.z < ROCK_BEGINS) * (1.0 / TILE_SIDE);
    return textureSampleLevel(ground_tile, repeating, place, detail_at(ground.distance, -dot(normal, ground.direction)));
}

// What covers the checker, and the share that it covers.
fn cover_of(ground: Patch, baked: Baked, texel: vec4f) -> vec4f {
    let in_joint = ramp(0.22, 0.06, texel.a);
    if !WITH_BUMPS {
        return vec4f(material.cap, in_joint);
    }
    let roughness = texel.g - 0.5 + 0.6 * (texel.a - 0.5);
    let steepness = ROCK_BEGINS - ground.normal.z;
    let rocky = ramp(0.08, 0.13, steepness + 0.2 * roughness + 0.1 * baked.prominence) * ramp(0.0, 0.04, steepness);
    let top = baked.prominence * material.cap_share * ramp(40.0, 110.0, ground.point.z);
    let capped = ramp(0.3, 0.4, top * ramp(0.1, 0.75, ground.normal.z) + 0.45 * roughness * saturate(5.0 * top));
    let color = mix(material.cap * (0.6 + 0.8 * max(texel.a, 0.4)), texel.rgb * texel.rgb, rocky * (1.0 - capped));
    return vec4f(color, max(max(rocky, capped), in_joint));
}

// White with a dark outline shows on any colours. Its map has no smaller sizes, so it fades with distance.
fn lettered(color: vec3f, ground: Patch, into_paint: f32, sharpness: f32) -> vec3f {
    let legible = ramp(26.0, 8.0, max(ground.blur.x, ground.blur.y)) * ramp(0.88, 0.97, ground.normal.z);
    let outline = legible * saturate((into_paint + 0.5 * PAINT_RANGE) * sharpness * 2.0);
    let paint = legible * saturate(into_paint * sharpness * 2.0);
    return color * ((1.0 - 0.75 * outline) * (1.0 - paint)) + PAINT * paint;
}

// The kerb narrows on steep ground, where it would otherwise be a broad streak.
fn kerbed(color: vec3f, ground: Patch) -> vec3f {
    let per_unit = 1.0 / ground.blur.x;
    let into_kerb = (abs(ground.point.x) - FIELD.x + KERB_WIDTH * ground.normal.z) * per_unit + 0.5;
    let outlined = color * (1.0 - 0.7 * saturate(into_kerb + 3.0 * ground.normal.z * per_unit));
    return mix(outlined, kerb_stripes(ground.point.xy, ground.blur), saturate(into_kerb));
}

// The shadows of clouds that drift over the course.
fn sunlight_through_clouds(place: vec2f) -> f32 {
    let at = place * (1.0 / 5200.0) + vec2f(1.0, 0.0) * frame.cycle;
    return 1.0 - material.cloud_shade * ease(0.5, 0.62, textureSampleLevel(pool_tile, repeating, at, 0.0).a);
}

// The sky and the sun, as polished or wet ground mirrors them.
fn with_gloss(light: vec3f, ground: Patch, grain: f32, sun: f32, openness: f32) -> vec3f {
    let grazing = 1.0 + dot(ground.normal, ground.direction);
    let sheen = grazing * grazing * grazing * grazing * openness;
    let mirrored = reflect(ground.direction, ground.normal);
    let gloss = material.gloss * (0.3 + 1.4 * grain);
    let glint = pow(saturate(dot(mirrored, frame.to_sun)), 14.0) * sun * gloss;
    let sky = rough_sky_color(mirrored);
    return mix(light, sky * sky, (0.02 + 0.55 * sheen) * (0.2 + gloss)) + frame.sunlight * (0.5 * glint);
}

// From afar only the top of a pit's far wall is seen, so the dark, or the pool's light, begins at the lip.
fn with_pit(light: vec3f, color: vec3f, ground: Patch, to_pit: f32, sharpness: f32) -> vec3f {
    let height = ground.point.z;
    // No lip lies above the plain, and a rim would otherwise run far up a spire that stands in a pit.
    let lowness = ramp(36.0, 14.0, height);
    let near_lip = ramp(PIT_RANGE, 0.0, abs(to_pit)) * lowness;
    var shaded = light + RIM * (0.3 * near_lip * near_lip);
    let wall = ramp(DEADLY_HEIGHT, 0.0, height);
    if WITH_BUMPS {
        let inside = saturate(max(-to_pit * sharpness, DEADLY_HEIGHT - height));
        let near_pool = saturate(1.0 - (height - frame.pool_height) * material.pool_light_reach);
        let from_pool = material.pool_light * near_pool * near_pool * mix(0.25 + 4.0 * color, vec3f(1.0), near_pool * near_pool);
        shaded = mix(shaded, shaded * (0.012 + 0.29 * wall * wall) + from_pool, inside);
    }
    let half_width = min(RIM_WIDTH + 0.35 * max(ground.blur.x, ground.blur.y), 0.8 * PIT_RANGE);
    let rim = saturate((half_width - abs(to_pit - 0.6 * half_width)) * sharpness + 0.3);
    return mix(shaded, RIM, rim * lowness * ramp(PIT_RANGE, 0.9 * PIT_RANGE, abs(to_pit)) * saturate(4.0 * wall + 1.0));
}

fn ground_light(ground: Patch, baked: Baked, coat: vec4f) -> vec3f {
    let sharpness = 1.0 / max(ground.blur.x, ground.blur.y);
    let texel = texel_of(ground);
    let squares = checker(ground.point.xy, ground.blur);
    let cover = cover_of(ground, baked, texel);
    // The squares still show through, since speed and slope are read from them.
    var color = mix(squares * (0.2 + 1.6 * texel.a), cover.rgb, cover.a * 0.9);
    color = lettered(color, ground, baked.into_paint, sharpness);
    var glow = cover.rgb * cover.rgb * (material.rock_glow * cover.a);
    if WITH_DECALS {
        color = coated(color, coat);
        glow = mix(glow, select(vec3f(0.0), glow_of(coat), EFFECTS), coat.a);
    }
    if WITH_SKY {
        color = kerbed(color, ground);
    }

    var light = glow;
    if EFFECTS {
        let sun = baked.sun * sunlight_through_clouds(ground.point.xy);
        light += color * (illumination(ground.normal, sun, baked.openness) + lamplight(ground.point));
        light = with_gloss(light, ground, texel.a, sun, baked.openness);
    } else {
        light += color * illumination(ground.normal, baked.sun, baked.openness);
    }
    return with_pit(light, color, ground, baked.to_pit, sharpness);
}
