//! What a request's headers say: whose it is, which page made it, and what its browser has and takes.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use hyper::header::{self, AsHeaderName, HeaderValue};
use hyper::{HeaderMap, Uri};

const FORWARDED_FOR: &str = "x-forwarded-for";

/// A site as a browser names it: in lower case, and without a port that is its scheme's usual one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    is_https: bool,
    host_and_port: String,
}

impl Origin {
    fn new(is_https: bool, host_and_port: &str) -> Self {
        let usual_port = if is_https { ":443" } else { ":80" };
        let shortest = host_and_port.strip_suffix(usual_port).unwrap_or(host_and_port);
        Self { is_https, host_and_port: shortest.to_ascii_lowercase() }
    }
}

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "an origin looks like https://marbles.example or http://192.168.1.20:8000";
        let uri: Uri = text.parse().map_err(|_| EXPECTED)?;
        let is_bare = uri.path() == "/" && uri.query().is_none() && !text.contains(['@', '*']);
        match uri.scheme_str().zip(uri.authority()) {
            Some((scheme @ ("http" | "https"), authority)) if is_bare => {
                Ok(Self::new(scheme == "https", authority.as_str()))
            }
            _ => Err(EXPECTED),
        }
    }
}

/// Every browser names the page's origin. A program that names none could have named any.
pub fn has_allowed_origin(headers: &HeaderMap, allowed: &[Origin]) -> bool {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    // The scheme is not compared, since a proxy may have taken HTTPS off.
    let is_own = |origin: &Origin| host.is_some_and(|host| Origin::new(origin.is_https, host) == *origin);
    headers.get_all(header::ORIGIN).iter().all(|value| {
        let origin = value.to_str().ok().and_then(|text| text.parse().ok());
        origin.is_some_and(|origin| is_own(&origin) || allowed.contains(&origin))
    })
}

/// Each proxy adds its caller to the end of the list. What stands before the last trusted one's entry may be forged.
pub fn real_address(headers: &HeaderMap, caller: IpAddr, trusted_proxies: &[IpAddr]) -> IpAddr {
    let mut address = caller;
    for entry in list(headers, FORWARDED_FOR).rev() {
        let named = entry.parse().or_else(|_| entry.parse().map(|with_port: SocketAddr| with_port.ip()));
        match named {
            Ok(named) if trusted_proxies.contains(&address) => address = named.to_canonical(),
            _ => break,
        }
    }
    address
}

pub fn takes_gzip(headers: &HeaderMap) -> bool {
    list(headers, header::ACCEPT_ENCODING).any(|entry| {
        let (coding, weight) = entry.split_once(';').unwrap_or((entry, ""));
        let is_refused = weight.trim().strip_prefix("q=").is_some_and(|number| number.parse() == Ok(0.0));
        coding.trim_end().eq_ignore_ascii_case("gzip") && !is_refused
    })
}

pub fn has_version(headers: &HeaderMap, tag: &HeaderValue) -> bool {
    list(headers, header::IF_NONE_MATCH).any(|entry| entry == tag)
}

/// The entries of all the headers of this name. One that is not text is empty, and hides none of the others.
fn list(headers: &HeaderMap, name: impl AsHeaderName) -> impl DoubleEndedIterator<Item = &str> {
    let entries = headers.get_all(name).iter().flat_map(|value| value.as_bytes().split(|&byte| byte == b','));
    entries.map(|entry| str::from_utf8(entry).unwrap_or_default().trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(lines: &[(&'static str, &str)]) -> HeaderMap {
        let header = |&(name, value): &(&'static str, &str)| {
            (header::HeaderName::from_static(name), HeaderValue::from_bytes(value.as_bytes()).unwrap())
        };
        lines.iter().map(header).collect()
    }

    #[test]
    fn only_the_servers_own_origin_and_those_that_are_named_are_allowed() {
        let allowed = ["https://Friend.example:443/".parse().unwrap()];
        for (host, origin, is_allowed) in [
            ("192.0.2.1:19980", "http://192.0.2.1:19980", true),
            ("[2001:db8::1]:19980", "http://[2001:db8::1]:19980", true),
            ("Marbles.example:443", "https://marbles.example", true),
            ("marbles.example", "https://friend.example", true),
            ("marbles.example", "http://friend.example", false),
            ("marbles.example", "https://friend.example.test", false),
            ("marbles.example", "https://marbles.example:8443", false),
            ("192.0.2.1:19980", "http://192.0.2.1", false),
            ("marbles.example", "null", false),
            ("marbles.example", "", false),
        ] {
            let headers = headers(&[("host", host), ("origin", origin)]);
            assert_eq!(has_allowed_origin(&headers, &allowed), is_allowed, "{origin} at {host}");
        }
        for typed in
            ["marbles.example", "*", "https://*.example", "ftp://a.example", "https://a.example/game"]
        {
            assert!(typed.parse::<Origin>().is_err(), "{typed}");
        }
    }

    #[test]
    fn only_a_trusted_proxy_is_believed_and_only_about_its_own_caller() {
        let trusted = ["10.0.0.1", "10.0.0.2"].map(|address| address.parse().unwrap());
        let cases: [(&str, &[&str], &str); 8] = [
            ("192.0.2.9", &["192.0.2.1"], "192.0.2.9"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.1", &["192.0.2.7, 192.0.2.1"], "192.0.2.1"),
            ("10.0.0.1", &["192.0.2.7", "192.0.2.1"], "192.0.2.1"),
            ("10.0.0.1", &["zoë, 192.0.2.1"], "192.0.2.1"),
            ("10.0.0.1", &["192.0.2.7, 192.0.2.1, 10.0.0.2"], "192.0.2.1"),
            ("10.0.0.1", &["[2001:db8::1]:5000"], "2001:db8::1"),
            ("10.0.0.1", &["192.0.2.7, unknown"], "10.0.0.1"),
        ];
        for (caller, values, expected) in cases {
            let headers = headers(&Vec::from_iter(values.iter().map(|&value| (FORWARDED_FOR, value))));
            assert_eq!(real_address(&headers, caller.parse().unwrap(), &trusted).to_string(), expected);
        }
    }

    #[test]
    fn gzip_is_sent_only_to_a_browser_that_takes_it() {
        let takes = |value| takes_gzip(&headers(&[("accept-encoding", value)]));
        assert_eq!(
            ["br, GZIP", "gzip;q=0.5", "gzip; q=0", "identity"].map(takes),
            [true, true, false, false]
        );
    }
}
