// The ground's formula, z = −Σ height·(1 − d²/radius²)², and where its bumps are kept.
// src/ground/mod.rs holds the same formula, and a test keeps the two together.

// The centre's x and y, 1/radius, and the height: negative for a hill.
alias Bump = vec4f;

// A pipeline takes this many bumps as varyings, so that it reads no memory and src/render/shaders.rs can unroll its loops...
override INLINE: i32 = 0;
// ...or, for the fullest cells, reads them from `records`.
override LISTED: bool = false;

struct Bumps {
    given: array<Bump, MAX_INLINE>,
    first_listed: i32,
    count: i32,
}

fn record(index: i32) -> vec4f {
    return textureLoad(records, vec2i(index % RECORD_WIDTH, index / RECORD_WIDTH), 0);
}

// A list begins with its count.
fn bumps_listed_at(list: i32, given: array<Bump, MAX_INLINE>) -> Bumps {
    return Bumps(given, list + 1, select(0, i32(record(list).x), LISTED));
}

// The ground at one place.
struct Surface {
    height: f32,
    slope: vec2f,
    // The second derivative of the height along the heading that was asked for.
    bend: f32,
}

fn add_bump(sum: Surface, bump: Bump, place: vec2f, heading: vec2f) -> Surface {
    let offset = (place - bump.xy) * bump.z;
    let closeness = max(1.0 - dot(offset, offset), 0.0);
    let steepness = 4.0 * bump.w * bump.z;
    let outward = dot(offset, heading);
    let bend = steepness * bump.z * (closeness * dot(heading, heading) - 2.0 * outward * outward);
    return Surface(
        sum.height - bump.w * closeness * closeness,
        sum.slope + offset * (steepness * closeness),
        sum.bend + select(0.0, bend, closeness > 0.0),
    );
}

fn surface_at(bumps: Bumps, place: vec2f, heading: vec2f) -> Surface {
    var sum = Surface();
    for (var i = 0; i < INLINE; i++) {
        sum = add_bump(sum, bumps.given[i], place, heading);
    }
    if LISTED {
        for (var i = 0; i < bumps.count; i++) {
            sum = add_bump(sum, record(bumps.first_listed + i), place, heading);
        }
    }
    return sum;
}

fn normal_of(surface: Surface) -> vec3f {
    return unit(vec3f(-surface.slope, 1.0));
}
