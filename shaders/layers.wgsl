// What the decals have left for the shading of each pixel: see decals.wgsl.

// Whether a decal may lie in the tiles that a pipeline shades.
override WITH_DECALS: bool = false;

@group(2) @binding(0) var light_layer: texture_2d<f32>;
@group(2) @binding(1) var coat_layer: texture_2d<f32>;

// Ground that a moving hill has lifted out of a pit counts as safe from this many units below the plain.
const LIFT_RANGE = 50.0;
// A coat's colours are stored this much darker, so that they can be brighter than white paint.
const COAT_RANGE = 1.25;

// Each part is 0 where no bump moves, and where several do the greatest is kept.
struct MoverLight {
    shadow: f32,
    crease: f32,
    // From PIT_RANGE outside a pit's lip to as far inside it.
    pit: f32,
    // In shares of LIFT_RANGE.
    lift: f32,
}

fn stored_light(light: MoverLight) -> vec4f {
    return vec4f(light.shadow, light.crease, light.pit, light.lift);
}

// A height over the slope is about the distance to a contour. Level ground counts as a wall's least slope.
fn to_contour(height_over_it: f32, normal: vec3f) -> f32 {
    return height_over_it * min(normal.z * inverseSqrt(dot(normal.xy, normal.xy) + 1e-6), 1.0 / WALL_SLOPE);
}

// The light map as it would be, had it been baked with the moving bumps where they are.
fn with_movers(baked: Baked, pixel: vec2f, point: vec3f, normal: vec3f) -> Baked {
    let texel = textureLoad(light_layer, vec2i(pixel), 0);
    let movers = MoverLight(texel.r, texel.g, texel.b, texel.a);
    let to_nearer_pit = min(baked.to_pit, (1.0 - 2.0 * movers.pit) * PIT_RANGE);
    // A hill that rises out of a pit has the rim around it, and is out of the pit's shade.
    let into_island = to_contour(point.z + movers.lift * LIFT_RANGE, normal);
    let to_pit = max(to_nearer_pit, min(into_island, PIT_RANGE * (32.0 * movers.lift - 1.0)));
    let risen = movers.lift * ramp(PIT_RANGE, 0.0, baked.to_pit);
    return Baked(
        min(mix(baked.sun, 1.0, risen), 1.0 - movers.shadow),
        mix(baked.openness, 1.0, risen) * (1.0 - movers.crease),
        baked.prominence,
        min(to_pit, PIT_RANGE),
        baked.into_paint,
    );
}

// Encoded and premultiplied.
fn coat_at(pixel: vec2f) -> vec4f {
    return textureLoad(coat_layer, vec2i(pixel), 0);
}

fn coated(color: vec3f, coat: vec4f) -> vec3f {
    let encoded = sqrt(color) * (1.0 - coat.a) + coat.rgb * COAT_RANGE;
    return encoded * encoded;
}

// What is brighter than white paint shines, also in the shade and at night.
fn glow_of(coat: vec4f) -> vec3f {
    let color = coat.rgb * coat.rgb;
    return color * (0.9 * ramp(0.75, 1.0, max(color.r, color.g)));
}

// Ice is the only coat that is blue. Its cracks and its frost, which are white, mirror nothing.
fn ice_in(coat: vec4f) -> f32 {
    return ramp(0.08, 0.2, coat.b - coat.r) * ramp(0.0, 0.04, coat.b - coat.g);
}
