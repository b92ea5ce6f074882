//! The address of the game in a browser. A code after it makes a link.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site(String);

impl Site {
    pub const MAX_CHARS: usize = 200;
    pub const EXPECTED: &str = "an address that begins with https:// or http://";

    /// Whatever follows a `#` is dropped, so any link to the game will do.
    pub fn new(typed: &str) -> Option<Self> {
        let address = typed.trim().split('#').next()?;
        let (scheme, rest) = address.split_once("://")?;
        let is_web = ["https", "http"].iter().any(|known| scheme.eq_ignore_ascii_case(known));
        let is_one_word =
            !rest.is_empty() && !rest.contains(|each: char| each.is_whitespace() || each.is_control());
        // Without it, some chats end the link at the `#`.
        let slash = if rest.contains('/') { "" } else { "/" };
        (is_web && is_one_word && address.len() <= Self::MAX_CHARS).then(|| Self(format!("{address}{slash}")))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::share::Shared;
    use crate::store::testing::level;

    #[test]
    fn only_a_web_address_will_do() {
        for (typed, address) in [
            (" https://example.org/marbles/ ", Some("https://example.org/marbles/")),
            ("HTTP://192.168.1.5:8000", Some("HTTP://192.168.1.5:8000/")),
            ("https://example.org/a.html#CMarb1abc", Some("https://example.org/a.html")),
            ("example.org", None),
            ("https://", None),
            ("file:///marbles", None),
            ("https://example.org/two words", None),
        ] {
            assert_eq!(Site::new(typed).as_ref().map(Site::as_str), address, "{typed}");
        }
    }

    #[test]
    fn a_link_reads_as_its_code() {
        let shared = Shared::of_level("Pits", level(1));
        let link = shared.to_text(Site::new("https://example.org/CMarb/").as_ref());
        assert_eq!(link, format!("https://example.org/CMarb/#{}", shared.to_code()));
        assert_eq!(Shared::from_text(&link), Ok(shared));
    }
}
