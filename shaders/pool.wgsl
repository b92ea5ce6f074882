// What lies in the pits: a level sheet that drifts, and that may ripple, glow, mirror or seem deep.

const POOL_TILE_SIDE = 2.0 * TILE_SIDE;

// The slope of its waves.
fn ripples(place: vec2f, distance: f32) -> vec2f {
    let swell = wave(dot(place, vec2f(0.0041, 0.0093)) + 14.0 * frame.cycle);
    let chop = wave(dot(place, vec2f(-0.0113, 0.0171)) + 0.22 * swell - 23.0 * frame.cycle);
    return vec2f(swell - chop, swell + chop) * (material.pool_waves * 500.0 / (distance + 500.0));
}

fn pool_mirror_share(direction: vec3f) -> f32 {
    let grazing = 1.0 + direction.z;
    return material.pool_mirror * grazing * grazing * grazing;
}

@fragment
fn shade_pool(picture: Picture) -> @location(0) vec4f {
    read_region(picture);
    let ray = eye_ray(picture.pixel.xy);
    let per_height = 1.0 / ray.direction.z;
    let distance = (frame.pool_height - ray.origin.z) * per_height;
    let slope = ripples(along(ray, distance).xy, distance);
    let seen = distance - material.pool_depth * per_height;
    let place = along(ray, seen).xy * (1.0 / POOL_TILE_SIDE) + 0.08 * slope + vec2f(0.0, material.pool_drift * frame.cycle);
    let texel = textureSampleLevel(pool_tile, repeating, place, detail_at(0.5 * seen, -ray.direction.z)).rgb;

    // One look at the sky serves both: from where it fades into the sky, it mirrors no more.
    let fading = (frame.reach - distance) * frame.fade_rate;
    let mirrored = unit(vec3f(ray.direction.xy, abs(slope.y - ray.direction.z)) + vec3f(slope.x, 0.0, 0.0));
    let sky = rough_sky_color(select(mirrored, ray.direction, fading < 1.0));
    let share = pool_mirror_share(ray.direction) * ramp(1.0, 1.5, fading);
    let own = texel * texel;
    let light = own + own * own * material.pool_glow + sky * sky * vec3f(0.3, 0.55, 0.7) * share;
    return stored(mix(sky, encode(hazed(light, distance)), presence(distance)), share);
}
