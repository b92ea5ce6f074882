//! Changing a key without locking anyone out: every action keeps a key,
//! and the keys that work the menus never do anything else as well.

use crate::screens::ui::keys::legend;
use crate::store::settings::{Action, KeyBindings};

const PUSHES: [Action; 4] = [Action::Up, Action::Down, Action::Left, Action::Right];

/// Puts a key in one of an action's slots, or after its last key. If that would leave another action with
/// none, the two swap. Returns what the player should be told, be it a side effect or a refusal.
pub fn bind(bindings: &mut KeyBindings, action: Action, slot: usize, key: &str) -> Option<String> {
    let owner = bindings.action(key);
    if owner == Some(action) {
        return None;
    }
    if !may_have(action, key) {
        return Some(format!("{} is kept for the menus", legend(key)));
    }
    let mut keys = bindings.keys(action).to_vec();
    let replaced = keys.get_mut(slot).map(|old| std::mem::replace(old, key.to_owned()));
    if replaced.is_none() {
        keys.push(key.to_owned());
    }
    let mut news = owner.map(|owner| format!("{} was taken from “{}”", legend(key), owner.label()));
    if let Some(owner) = owner.filter(|&owner| bindings.keys(owner).len() == 1) {
        let Some(replaced) = replaced.filter(|replaced| may_have(owner, replaced)) else {
            return Some(only_key(key, owner));
        };
        news = Some(format!("“{}” is now on {}", owner.label(), legend(&replaced)));
        bindings.bind(owner, vec![replaced]);
    }
    bindings.bind(action, keys);
    news
}

/// Returns why not, if it is refused.
pub fn clear(bindings: &mut KeyBindings, action: Action, slot: usize) -> Option<String> {
    let mut keys = bindings.keys(action).to_vec();
    let key = (slot < keys.len()).then(|| keys.remove(slot))?;
    if keys.is_empty() {
        return Some(only_key(&key, action));
    }
    bindings.bind(action, keys);
    None
}

fn may_have(action: Action, key: &str) -> bool {
    match key {
        "Escape" => action == Action::Back,
        "Enter" | "NumpadEnter" => action == Action::Start,
        _ => !key.starts_with("Arrow") || PUSHES.contains(&action),
    }
}

fn only_key(key: &str, action: Action) -> String {
    format!("{} is the only key for “{}”: give that another first", legend(key), action.label())
}
