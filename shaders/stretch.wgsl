// Stretches or shrinks a picture over the whole target.
// Mesa's software driver has a far quicker way for a rectangle that only samples a texture, so keep it this plain.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Corner {
    @builtin(position) pixel: vec4f,
    @location(0) place: vec4f,
}

// Two triangles.
@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let place = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index)) & vec2u(1u));
    return Corner(vec4f(place * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), vec4f(place, 0.0, 1.0));
}

@fragment
fn stretch(corner: Corner) -> @location(0) vec4f {
    return textureSample(picture, bilinear, corner.place.xy);
}
