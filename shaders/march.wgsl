// Finds where a ray first meets the ground, by steps that cannot overshoot.
// docs/renderer.md derives the step.

const MISS = -1.0;
const MAX_STEPS = 160;
// Bounds the work of one pixel in the fullest cell, which also keeps it within what software drivers allow.
const MAX_BUMP_VISITS = 30000;

// One bump as a ray sees it: at a distance s its closeness is `peak − narrowness·(s − middle)²`.
struct Crossing {
    middle: f32,
    peak: f32,
    narrowness: f32,
    height: f32,
    enter: f32,
    leave: f32,
    // The most that it can bend the ray's clearance downward.
    bend_bound: f32,
}

// Distances count from `start`.
fn cross_bump(ray: Ray, bump: Bump, start: f32) -> Crossing {
    let heading = ray.direction.xy;
    let stride_squared = dot(heading, heading) + 1e-14;
    let offset = bump.xy - ray.origin.xy;
    let middle = dot(offset, heading) * (1.0 / stride_squared);
    let nearest = (offset - heading * middle) * bump.z;
    let peak = max(1.0 - dot(nearest, nearest), 0.0);
    let narrowness = stride_squared * bump.z * bump.z;
    let half_chord = sqrt(peak * (1.0 / narrowness));
    let enter = select(FAR_AWAY, middle - start - half_chord, peak > 0.0);
    let bend_bound = narrowness * peak * (6.0 * abs(bump.w) - 2.0 * bump.w);
    return Crossing(middle - start, peak, narrowness, bump.w, enter, middle - start + half_chord, bend_bound);
}

// The ray's clearance over the ground at one distance, and what is known of it further on.
struct Probe {
    clearance: f32,
    rate: f32,
    bend_bound: f32,
    // The bound holds until the ray enters another bump, here.
    holds_until: f32,
}

fn add_crossing(sum: Probe, crossing: Crossing, distance: f32) -> Probe {
    let past_middle = distance - crossing.middle;
    let descent = crossing.narrowness * past_middle;
    let closeness = max(crossing.peak - descent * past_middle, 0.0);
    let depth = crossing.height * closeness;
    let is_ahead = distance < crossing.enter;
    let is_inside = !is_ahead & (distance < crossing.leave);
    return Probe(
        sum.clearance + depth * closeness,
        sum.rate - 4.0 * depth * descent,
        sum.bend_bound + select(0.0, crossing.bend_bound, is_inside),
        min(sum.holds_until, select(FAR_AWAY, crossing.enter, is_ahead)),
    );
}

// The first root of `clearance + rate·x − bend_bound·x²/2`, in whichever form does not cancel.
fn safe_step(probe: Probe) -> f32 {
    let clearance = 2.0 * max(probe.clearance, 0.0);
    let bound = probe.bend_bound + 1e-12;
    let sum = sqrt(probe.rate * probe.rate + bound * clearance) + abs(probe.rate);
    let rising = (probe.rate >= 0.0) & (clearance > 0.0);
    return select(clearance, sum, rising) / select(sum + 1e-20, bound, rising);
}

// The distance to the first hit within `span`, or MISS. Both are in lengths of the ray's direction.
fn march(ray: Ray, span: vec2f, bumps: Bumps) -> f32 {
    // Counting from the cell's entry keeps the numbers small enough for f32.
    let entry_height = along(ray, span.x).z;
    let length = span.y - span.x;
    let tolerance = min(0.05 + 6e-5 * span.x, 0.15);
    // The ground is level up to the first bump, so the march may begin there, or on the plain before it.
    var distance = select(FAR_AWAY, -ray.origin.z * inverse_direction(ray).z - span.x, ray.direction.z < 0.0);
    var crossings: array<Crossing, MAX_INLINE>;
    for (var i = 0; i < INLINE; i++) {
        crossings[i] = cross_bump(ray, bumps.given[i], span.x);
        distance = min(distance, crossings[i].enter);
    }
    distance = select(max(distance, 0.0), 0.0, LISTED);

    var steps_left = select(MAX_STEPS, min(MAX_STEPS, MAX_BUMP_VISITS / (bumps.count + 1)), LISTED);
    loop {
        var probe = Probe(entry_height + ray.direction.z * distance, ray.direction.z, 0.0, FAR_AWAY);
        for (var i = 0; i < INLINE; i++) {
            probe = add_crossing(probe, crossings[i], distance);
        }
        if LISTED {
            for (var i = 0; i < bumps.count; i++) {
                probe = add_crossing(probe, cross_bump(ray, record(bumps.first_listed + i), span.x), distance);
            }
        }
        let step = safe_step(probe);
        distance = min(distance + step, probe.holds_until);
        steps_left--;
        // The ground bends up at most twice as much as down, so this is within 1.5 tolerances of it.
        let has_arrived = (probe.bend_bound * step * step < tolerance) & (distance < probe.holds_until);
        if has_arrived | (distance > length) | (steps_left == 0) {
            break;
        }
    }
    return select(MISS, span.x + distance, distance <= length);
}
