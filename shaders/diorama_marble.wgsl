// The tabletop's glass marbles: a pattern just under the surface that turns with the marble,
// its ghost on the far side, and the light that the glass gathers and mirrors.

const GLASS_INDEX = 1.35;

struct Glass {
    @builtin(position) pixel: vec4f,
    @location(0) normal: vec3f,
    @location(1) from_eye: vec3f,
    @location(2) @interpolate(flat) turn_back: vec4f,
    @location(3) @interpolate(flat) color: vec4f,
    // w: the pattern.
    @location(4) @interpolate(flat) to_sun: vec4f,
}

@vertex
fn marble_corner(vertex: Vertex, thing: Thing) -> Glass {
    let point = thing.center.xyz + vertex.place * thing.half_size.xyz;
    return Glass(
        table.to_clip * vec4f(point, 1.0),
        vertex.normal.xyz,
        point - table.eye,
        vec4f(-thing.turn.xyz, thing.turn.w),
        thing.color,
        vec4f(table.to_sun, thing.half_size.w),
    );
}

// How far a point of the unit sphere lies inside the pale part, in the order of `Pattern`.
fn inside_pattern(local: vec3f, pattern: f32) -> f32 {
    let twist = 2.6 * local.z;
    let swirl = 0.2 * (1.0 - 0.75 * local.z * local.z) - abs(dot(local.xy, vec2f(cos(twist), sin(twist))));
    let bands = 0.11 - min(abs(local.z), abs(abs(local.z) - 0.6));
    let far = abs(local);
    let spots = 3.0 * (max(max(far.x, max(far.y, far.z)), 0.57735 * (far.x + far.y + far.z)) - 0.955);
    let quarters = sign(local.x * local.y * local.z) * min(far.x, min(far.y, far.z)) - 0.05;
    return select(select(swirl, bands, pattern == 1.0), select(spots, quarters, pattern == 3.0), pattern > 1.5);
}

@fragment
fn marble(glass: Glass) -> @location(0) vec4f {
    let normal = normalize(glass.normal);
    let direction = normalize(glass.from_eye);
    let to_sun = glass.to_sun.xyz;
    let facing = saturate(-dot(normal, direction));
    let pixel = min(length(fwidth(normal)), 0.2);

    let inward = refract(direction, normal, 1.0 / GLASS_INDEX);
    let chord = -2.0 * dot(inward, normal);
    let exit = normal + inward * chord;
    let gathered = pow(saturate(0.5 - 0.5 * dot(exit, to_sun)), 3.0);
    let tint = glass.color.rgb;
    let pale = mix(vec3f(1.0), tint, 0.12);
    var light = tint * (0.16 + 0.3 * facing + 1.1 * gathered) + 0.012;
    let ghost = ease(-0.12, 0.12, inside_pattern(rotated(exit, glass.turn_back), glass.to_sun.w));
    light = mix(light, mix(tint, pale, 0.3), 0.25 * ghost);
    let under = rotated(normalize(normal + inward * 0.12 * chord), glass.turn_back);
    let near = ease(-0.4 * pixel, 0.4 * pixel + 0.01, inside_pattern(under, glass.to_sun.w));
    light = mix(light, pale * (SKYLIGHT + 0.7 * SUNLIGHT * saturate(dot(normal, to_sun))), 0.92 * near);

    let mirrored = reflect(direction, normal);
    let around = mix(vec3f(0.3, 0.26, 0.2), vec3f(0.2, 0.25, 0.5), ease(-0.15, 0.15, mirrored.z));
    light = mix(light, around, 0.04 + 0.7 * pow(saturate(1.0 - facing), 3.0));
    let toward_sun = dot(mirrored, to_sun);
    light += 1.8 * ease(0.94, 0.99, toward_sun) + 0.14 * pow(saturate(toward_sun), 6.0);
    return encode(light * glass.color.a);
}
