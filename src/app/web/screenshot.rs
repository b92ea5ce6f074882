//! Downloads a picture of the page's canvas.

use std::path::Path;

use glam::UVec2;
use wasm_bindgen::prelude::*;

use super::display::Display;
use super::painter::PaintRequest;

#[wasm_bindgen(raw_module = "./picture.js")]
extern "C" {
    #[wasm_bindgen(js_name = downloadPicture)]
    fn download_picture();
}

/// Of the frame that has just been presented. Says where it is.
pub fn take(_: &mut Display, _: UVec2, _: PaintRequest, _folder: &Path) -> anyhow::Result<String> {
    download_picture();
    Ok("a picture to your downloads".to_owned())
}
