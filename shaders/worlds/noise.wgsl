// Random patterns. Each has `count` cells, a whole number, from 0 to 1 of its place, and then repeats.

fn random_in(cell: vec2f, count: vec2f) -> vec3f {
    return random(cell - count * floor((cell + 0.5) / count) + 7.0 * count.yx);
}

// Within about 0.6 of 0, followed by its slope across a cell.
fn noise(place: vec2f, count: vec2f) -> vec3f {
    let cell = floor(place * count);
    let inside = place * count - cell;
    let a = corner_slope(cell, vec2f(0.0, 0.0), inside, count);
    let b = corner_slope(cell, vec2f(1.0, 0.0), inside, count);
    let c = corner_slope(cell, vec2f(0.0, 1.0), inside, count);
    let d = corner_slope(cell, vec2f(1.0, 1.0), inside, count);
    let share = inside * inside * (3.0 - 2.0 * inside);
    let change = vec2f(mix(b.x - a.x, d.x - c.x, share.y), mix(c.x - a.x, d.x - b.x, share.x));
    return mix(mix(a, b, share.x), mix(c, d, share.x), share.y) + vec3f(0.0, 6.0 * inside * (1.0 - inside) * change);
}

fn corner_slope(cell: vec2f, corner: vec2f, inside: vec2f, count: vec2f) -> vec3f {
    let slope = 2.0 * random_in(cell + corner, count).xy - 1.0;
    return vec3f(dot(slope, inside - corner), slope);
}

// Noise of several sizes, with its slope, in which the fine ones count less than they would.
fn billows(place: vec2f, count: vec2f, octaves: i32) -> vec3f {
    var sum = vec3f(0.0);
    var weight = vec3f(1.0);
    var finer = count;
    for (var octave = 0; octave < octaves; octave++) {
        sum += weight * noise(place + 0.137 * f32(octave), finer);
        finer *= 2.0;
        weight *= vec3f(0.52, 0.72, 0.72);
    }
    return sum;
}

// Sharp crests, from about 0 to 1, with their slope.
fn ridges(place: vec2f, count: vec2f, octaves: i32) -> vec3f {
    var sum = vec3f(1.0, 0.0, 0.0);
    var weight = vec3f(1.3, 1.0, 1.0);
    var finer = count;
    for (var octave = 0; octave < octaves; octave++) {
        let one = noise(place + 0.137 * f32(octave), finer);
        sum -= weight * one * sign(one.x);
        finer *= 2.0;
        weight *= vec3f(0.5, 0.8, 0.8);
    }
    return sum;
}

// One of the pieces that lie each nearest to a scattered point. Lengths are in cells.
struct Piece {
    from_middle: vec2f,
    to_border: f32,
    marks: vec3f,
}

fn piece_at(place: vec2f, count: vec2f) -> Piece {
    let own = floor(place * count);
    var nearest = Piece(vec2f(9.0), 0.0, vec3f());
    var second = vec2f(9.0);
    for (var index = 0; index < 9; index++) {
        let cell = own + vec2f(f32(index % 3), f32(index / 3)) - 1.0;
        let marks = random_in(cell, count);
        let offset = place * count - cell - 0.1 - 0.8 * marks.xy;
        if dot(offset, offset) < dot(nearest.from_middle, nearest.from_middle) {
            second = nearest.from_middle;
            nearest = Piece(offset, 0.0, fract(marks.zxy * 13.7));
        } else if dot(offset, offset) < dot(second, second) {
            second = offset;
        }
    }
    nearest.to_border = 0.5 * dot(second + nearest.from_middle, normalize(second - nearest.from_middle));
    return nearest;
}

// Round dots, one in `share` of the cells, with `radius` in cells.
fn dots(place: vec2f, count: vec2f, share: f32, radius: f32) -> f32 {
    let marks = random_in(floor(place * count), count);
    let offset = fract(place * count) - mix(vec2f(radius), vec2f(1.0 - radius), marks.xy);
    return ease(radius, 0.3 * radius, length(offset)) * ramp(share, 0.0, marks.z);
}
