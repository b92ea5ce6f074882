//! What only some systems can do. A screen offers nothing that would not work.

/// A page is left by the browser's own means.
pub const CAN_QUIT: bool = !cfg!(target_family = "wasm");
