//! Messages go to the browser's console.

use log::{Level, LevelFilter, Log, Metadata, Record};
use web_sys::console;

struct Console;

pub fn start(verbose: bool) {
    log::set_max_level(if verbose { LevelFilter::Info } else { LevelFilter::Warn });
    log::set_logger(&Console).expect("logging is started once");
}

impl Log for Console {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with(env!("CARGO_CRATE_NAME")) || metadata.level() == Level::Error
    }

    fn log(&self, record: &Record) {
        let print = match record.level() {
            Level::Error => console::error_1,
            Level::Warn => console::warn_1,
            _ => console::log_1,
        };
        if self.enabled(record.metadata()) {
            print(&record.args().to_string().into());
        }
    }

    fn flush(&self) {}
}
