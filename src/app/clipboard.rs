//! The system's clipboard, for text fields and the editor. It is opened at the first copy or paste.
//! `egui-winit` has one of its own, but that brings a whole image library with it.

use egui::{OutputCommand, PlatformOutput};

#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub fn text(&mut self) -> Option<String> {
        self.opened()?.get_text().inspect_err(|error| log::info!("nothing was pasted: {error}")).ok()
    }

    pub fn take_copies(&mut self, output: &mut PlatformOutput) {
        for command in &output.commands {
            if let OutputCommand::CopyText(text) = command
                && let Some(Err(error)) = self.opened().map(|clipboard| clipboard.set_text(text))
            {
                log::info!("nothing was copied: {error}");
            }
        }
    }

    fn opened(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.0.is_none() {
            self.0 = arboard::Clipboard::new().inspect_err(|error| log::info!("no clipboard: {error}")).ok();
        }
        self.0.as_mut()
    }
}
