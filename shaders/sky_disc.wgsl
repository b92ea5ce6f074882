// The sky is kept as a disc that holds the half ahead. The half behind is its mirror image.
// The disc's centre is straight up the course, where it spends most of its texels.

// At 0 the disc is the half sphere seen from afar; more gives its edge more room.
const SKY_EVENNESS = 0.25;

// From 0 to 1 across the picture. `direction` is of unit length.
fn place_in_sky(direction: vec3f) -> vec2f {
    return direction.xz * (0.5 / (1.0 + SKY_EVENNESS * abs(direction.y))) + 0.5;
}

fn direction_in_sky(place: vec2f) -> vec3f {
    const EVENNESS_SQUARED = SKY_EVENNESS * SKY_EVENNESS;
    let offset = 2.0 * place - 1.0;
    let squared = min(dot(offset, offset), 1.0);
    let ahead = (sqrt(1.0 - squared * (1.0 - EVENNESS_SQUARED)) - SKY_EVENNESS * squared) / (1.0 + EVENNESS_SQUARED * squared);
    let aside = offset * (1.0 + SKY_EVENNESS * ahead);
    return normalize(vec3f(aside.x, ahead, aside.y));
}
