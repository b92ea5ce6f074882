// What lies far below the tabletop: two sheets of cloud in the last light, and stars in their gaps.

const CLOUD_DEPTHS = vec2f(9.0, 26.0);
const CLOUD_SCALES = vec2f(0.027, 0.024);

struct Outlook {
    @builtin(position) pixel: vec4f,
    // Its places in the near sheet and the far one.
    @location(0) in_clouds: vec4f,
    // Its place in the picture, from -1 to 1, once divided by z.
    @location(1) across: vec3f,
}

fn in_clouds(ray: vec3f) -> vec4f {
    let distances = -(table.level_eye.z + CLOUD_DEPTHS) / min(ray.z, -0.05);
    let near = (table.level_eye.xy + ray.xy * distances.x) * CLOUD_SCALES.x + table.seconds * vec2f(0.004, 0.001);
    let far = (table.level_eye.xy + ray.xy * distances.y) * CLOUD_SCALES.y + table.seconds * vec2f(0.0015, 0.0);
    return vec4f(near, far + 0.37);
}

@vertex
fn sky_corner(@builtin(vertex_index) index: u32) -> Outlook {
    let across = square_corner(index);
    let ray = table.ahead + table.right * across.x + table.up * across.y;
    let distance = -1.0 / min(ray.z, -0.05);
    return Outlook(vec4f(across, 1.0, 1.0) * distance, in_clouds(ray), vec3f(across, 1.0) * distance);
}

// How much each sheet covers.
fn cloud_cover(near: f32, far: f32) -> vec2f {
    return vec2f(ease(0.5, 0.72, near), ease(0.38, 0.75, far));
}

@fragment
fn sky(outlook: Outlook) -> @location(0) vec4f {
    let near = textureSampleLevel(cloud_map, repeating, outlook.in_clouds.xy, 0.0);
    let far = textureSampleLevel(cloud_map, repeating, outlook.in_clouds.zw, 0.0);
    let across = outlook.across.xy / outlook.across.z;
    let sunward = saturate(0.45 + 0.35 * across.y + 0.25 * across.x);
    let cover = cloud_cover(near.r, far.r);

    var light = mix(vec3f(0.004, 0.006, 0.035), vec3f(0.03, 0.014, 0.09), sunward);
    let far_lit = mix(vec3f(0.02, 0.06, 0.17), vec3f(0.17, 0.06, 0.22), sunward);
    light = mix(light, far_lit * (0.35 + 0.8 * far.g), cover.y);
    let near_lit = mix(vec3f(0.13, 0.14, 0.4), vec3f(0.8, 0.3, 0.27), sunward * sunward);
    light = mix(light, mix(vec3f(0.045, 0.035, 0.15), near_lit, near.g * near.g), cover.x);
    return encode(light * vignette(across));
}

struct Star {
    @builtin(position) pixel: vec4f,
    @location(0) place: vec2f,
    @location(1) @interpolate(flat) color: vec3f,
}

@vertex
fn star_corner(@builtin(vertex_index) index: u32) -> Star {
    let chance = scattered(index / 6u);
    let nearness = chance.z * chance.z * chance.z;
    let bearing = TAU * chance.x + table.seconds * (0.001 + 0.004 * nearness);
    let direction = vec3f(vec2f(cos(bearing), sin(bearing)) * sqrt(1.0 - chance.y * chance.y), -chance.y);
    let across = vec2f(
        dot(direction, table.right) / dot(table.right, table.right),
        dot(direction, table.up) / dot(table.up, table.up),
    ) / max(dot(direction, table.ahead), 1e-3);
    let place = square_corner(index);
    let corner = across + place * vec2f(length(table.up) / length(table.right), 1.0) * (0.008 + 0.014 * nearness);

    let sheets = in_clouds(direction);
    let near = textureSampleLevel(cloud_map, repeating, sheets.xy, 0.0).r;
    let far = textureSampleLevel(cloud_map, repeating, sheets.zw, 0.0).r;
    let open = 1.0 - cloud_cover(near, far);
    let twinkle = 0.8 + 0.2 * sin(table.seconds * (1.0 + 2.0 * chance.w) + 40.0 * chance.x);
    let tint = mix(vec3f(0.65, 0.78, 1.0), vec3f(1.0, 0.88, 0.7), chance.w);
    return Star(vec4f(corner, 1.0, 1.0), place, tint * ((0.55 + 0.8 * nearness) * twinkle * open.x * (0.3 + 0.7 * open.y)));
}

@fragment
fn star(spot: Star) -> @location(0) vec4f {
    let strength = saturate(1.0 - length(spot.place));
    return vec4f(spot.color * (1.4 * strength * strength), 0.0);
}
