//! Tells when one of the page's files has changed, in this tab or another.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::web::stored;

pub type FileFilter = fn(&Path) -> bool;

pub struct FileWatcher {
    targets: Rc<RefCell<Vec<Target>>>,
}

struct Target {
    given: PathBuf,
    has_changed: bool,
}

impl FileWatcher {
    pub fn new(matters: FileFilter, wake: impl Fn() + Send + 'static) -> anyhow::Result<Self> {
        let targets: Rc<RefCell<Vec<Target>>> = Rc::default();
        let shared = Rc::clone(&targets);
        let listener = move |key: String| {
            let file = Path::new(&key);
            for target in shared.borrow_mut().iter_mut() {
                let place = stored::plain(&target.given);
                target.has_changed |= place.starts_with(file) || (file.starts_with(place) && matters(file));
            }
            if shared.borrow().iter().any(|target| target.has_changed) {
                wake();
            }
        };
        stored::on_change(Closure::<dyn Fn(String)>::new(listener).into_js_value());
        Ok(Self { targets })
    }

    pub fn watch(&self, path: &Path) {
        let mut targets = self.targets.borrow_mut();
        if targets.iter().all(|target| target.given != path) {
            targets.push(Target { given: path.to_owned(), has_changed: false });
        }
    }

    pub fn take_changed(&self) -> Vec<PathBuf> {
        let take =
            |target: &mut Target| std::mem::take(&mut target.has_changed).then(|| target.given.clone());
        self.targets.borrow_mut().iter_mut().filter_map(take).collect()
    }
}
