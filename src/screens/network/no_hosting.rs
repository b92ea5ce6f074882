//! A browser cannot host. These take the place of `hosting.rs`, and no value of them can be made.

use egui::{Rect, Ui};

pub enum Hosting {}

pub enum HostDetails {}

impl Hosting {
    pub fn details(&self) -> &HostDetails {
        match *self {}
    }
}

impl HostDetails {
    pub fn height(&self) -> f32 {
        match *self {}
    }

    pub fn show(&self, _: &Ui, _: Rect) {
        match *self {}
    }

    pub fn help(&self) -> String {
        match *self {}
    }
}
