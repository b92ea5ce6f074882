// Menus and the HUD: tinted, textured triangles, already in the picture's coordinates.
// Their colours are encoded and premultiplied, and are blended as they are.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

struct Widget {
    @builtin(position) pixel: vec4f,
    @location(0) place: vec2f,
    @location(1) tint: vec4f,
}

@vertex
fn corner(@location(0) position: vec2f, @location(1) place: vec2f, @location(2) tint: vec4f) -> Widget {
    return Widget(vec4f(position, 0.0, 1.0), place, tint);
}

@fragment
fn paint(widget: Widget) -> @location(0) vec4f {
    return widget.tint * textureSampleLevel(image, filtering, widget.place, 0.0);
}
