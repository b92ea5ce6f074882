//! The HTTP server on loopback, asked by hand. Each test has a server and a site of its own.

use std::fs;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use flate2::read::GzDecoder;
use tempfile::TempDir;

use super::{Site, WebOptions};
use crate::net::limits::{Capacity, MAX_HTTP_HEADER_BYTES};
use crate::net::transport::tests::PATIENCE;
use crate::net::{Policy, Server, identity};
use crate::store::identity::Fingerprint;

const MODULE: &str = "/game-0123abcd/game_bg.wasm";
pub const ONE_FOR_AN_ADDRESS: Capacity = Capacity { connections_per_address: 1, ..Capacity::USUAL };

pub struct WebHost {
    pub server: Server,
    pub certificate: Fingerprint,
}

struct Reply {
    /// In lower case.
    head: String,
    body: Vec<u8>,
}

/// The site is its folder `web`, and has a secret beside it.
fn folder_with_site() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let module = "marble".repeat(100_000);
    for (path, text) in [
        ("secret.txt", "a secret"),
        ("web/.hidden", "a secret"),
        ("web/index.html", "the page"),
        ("web/two words.js", "a script"),
        (&format!("web{MODULE}"), &module),
    ] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    #[cfg(unix)]
    for (target, link) in [("../secret.txt", "web/link.txt"), ("..", "web/up")] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    folder
}

pub fn web_options() -> WebOptions {
    WebOptions::new(Site::read(&folder_with_site().path().join("web")).unwrap())
}

pub fn behind_proxy() -> WebOptions {
    WebOptions { trusted_proxies: vec![Ipv4Addr::LOCALHOST.into()], ..web_options() }
}

impl WebHost {
    pub fn new(policy: Policy, capacity: Capacity, web: WebOptions) -> Self {
        let identity = identity::fresh().unwrap();
        let address = (Ipv4Addr::LOCALHOST, 0).into();
        let server = Server::start_with_web(address, &identity, policy, capacity, Some(web)).unwrap();
        Self { server, certificate: identity.fingerprint() }
    }

    fn serving(web: WebOptions) -> Self {
        Self::new(Policy::default(), Capacity::USUAL, web)
    }

    pub fn connect(&self) -> TcpStream {
        let tcp = TcpStream::connect(self.server.address).unwrap();
        tcp.set_read_timeout(Some(PATIENCE)).unwrap();
        tcp
    }

    fn get(&self, path: &str, headers: &str) -> Reply {
        ask(self.connect(), &format!("GET {path}"), headers)
    }
}

fn ask(mut tcp: TcpStream, line: &str, headers: &str) -> Reply {
    let _ =
        tcp.write_all(format!("{line} HTTP/1.1\r\nHost: a\r\nConnection: close\r\n{headers}\r\n").as_bytes());
    let bytes = read_until_closed(tcp);
    let end = bytes.windows(4).position(|four| four == b"\r\n\r\n").map_or(0, |at| at + 4);
    Reply { head: String::from_utf8_lossy(&bytes[..end]).to_lowercase(), body: bytes[end..].to_vec() }
}

fn read_until_closed(mut tcp: TcpStream) -> Vec<u8> {
    use std::io::ErrorKind::{TimedOut, WouldBlock};
    let mut bytes = Vec::new();
    let failure = tcp.read_to_end(&mut bytes).err().map(|error| error.kind());
    assert!(![Some(TimedOut), Some(WouldBlock)].contains(&failure), "the connection stays open");
    bytes
}

impl Reply {
    /// 0 if there was no reply.
    fn status(&self) -> u16 {
        self.head.split(' ').nth(1).map_or(0, |status| status.parse().unwrap())
    }

    fn header(&self, name: &str) -> &str {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or_default()
    }
}

#[test]
fn files_come_with_their_types_and_only_the_hashed_folder_is_cached_for_good() {
    let host = WebHost::serving(web_options());
    let page = host.get("/?room=den", "");
    assert_eq!((page.status(), &page.body[..]), (200, &b"the page"[..]));
    assert_eq!(
        [page.header("content-type"), page.header("cache-control")],
        ["text/html; charset=utf-8", "no-cache"]
    );
    let tag = page.header("etag").replace("w/", "W/");
    assert_eq!(host.get("/", &format!("If-None-Match: {tag}\r\n")).status(), 304);
    assert_eq!(host.get("/", "If-None-Match: W/\"old\"\r\n").status(), 200);
    assert!(host.get("/two%20words.js", "").header("content-type").starts_with("text/javascript"));

    let module = host.get(MODULE, "");
    assert_eq!((module.header("content-type"), module.body.len()), ("application/wasm", 600_000));
    assert!(module.header("cache-control").ends_with("immutable"));
    let gzipped = host.get(MODULE, "Accept-Encoding: br, gzip\r\n");
    assert!(gzipped.header("content-encoding") == "gzip" && gzipped.body.len() < 60_000);
    let mut unpacked = Vec::new();
    GzDecoder::new(&gzipped.body[..]).read_to_end(&mut unpacked).unwrap();
    assert!(unpacked == module.body);

    let head = ask(host.connect(), &format!("HEAD {MODULE}"), "");
    assert_eq!((head.header("content-length"), head.body.len()), ("600000", 0));
    assert_eq!(ask(host.connect(), "POST /", "").status(), 405);
    assert_eq!(host.get("/socket", "").status(), 426);
}

#[test]
fn nothing_outside_the_folder_is_served() {
    let folder = folder_with_site();
    let host = WebHost::serving(WebOptions::new(Site::read(&folder.path().join("web")).unwrap()));
    let secret = folder.path().join("secret.txt");
    for path in [
        "/../secret.txt",
        "/game-0123abcd/../../secret.txt",
        "/%2e%2e/secret.txt",
        "/%2e%2e%2fsecret.txt",
        "/%252e%252e/secret.txt",
        "/%c0%ae%c0%ae/secret.txt",
        "/..\\secret.txt",
        "/..%5csecret.txt",
        "/index.html::$DATA",
        "/index.html%00",
        "/NUL",
        "/link.txt",
        "/up/secret.txt",
        "/.hidden",
        "/game-0123abcd/",
        &format!("/{}", secret.display()),
    ] {
        let reply = host.get(path, "");
        assert!([400, 404].contains(&reply.status()), "{path}: {}", reply.head);
    }
}

#[test]
fn a_folder_that_is_not_the_site_and_a_busy_tcp_port_are_named() {
    let folder = folder_with_site();
    let error = |path: &str| Site::read(&folder.path().join(path)).err().unwrap().to_string();
    assert!(error("").contains("has no file index.html"));
    assert!(error("nowhere").contains("is not a folder"));
    assert!(error(concat!(env!("CARGO_MANIFEST_DIR"), "/web")).contains("the page's source"));

    let identity = identity::fresh().unwrap();
    let start = |address: SocketAddr| {
        Server::start_with_web(address, &identity, Policy::default(), Capacity::USUAL, Some(web_options()))
    };
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = taken.local_addr().unwrap();
    assert!(start(address).err().unwrap().to_string().starts_with(&format!("cannot listen on {address}")));
}

#[cfg(feature = "client")]
#[test]
fn the_site_is_found_beside_the_program_or_in_its_bundle_but_not_in_any_folder_above() {
    let folder = folder_with_site();
    let top = folder.path();
    assert_eq!(Site::near(top), Some(top.join("web")));
    assert_eq!(Site::near(&top.join("bin")), None);
    fs::write(top.join(".rustc_info.json"), "").unwrap();
    assert_eq!(Site::near(&top.join("release")), Some(top.join("web")));
    let resources = top.join("Game.app/Contents/Resources");
    fs::create_dir_all(&resources).unwrap();
    fs::rename(top.join("web"), resources.join("web")).unwrap();
    assert_eq!(Site::near(&top.join("Game.app/Contents/MacOS")), Some(resources.join("web")));
}

#[test]
fn a_request_that_is_too_large_or_too_slow_and_an_idle_connection_are_closed() {
    let host = WebHost::serving(web_options());
    let cookie = |bytes| format!("Cookie: {}\r\n", "a".repeat(bytes));
    assert_eq!(host.get("/", &cookie(MAX_HTTP_HEADER_BYTES - 100)).status(), 200);
    assert_eq!(host.get("/", &cookie(MAX_HTTP_HEADER_BYTES)).status(), 431);

    let host = WebHost::serving(WebOptions { request_time: Duration::from_millis(300), ..web_options() });
    let [silent, mut idle, mut slow] = [(); 3].map(|()| host.connect());
    idle.write_all(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n").unwrap();
    let deadline = Instant::now() + PATIENCE;
    slow.write_all(b"GET /").unwrap();
    while slow.write_all(b"a").is_ok() {
        assert!(Instant::now() < deadline, "a request may take for ever");
        std::thread::sleep(Duration::from_millis(20));
    }
    assert!(read_until_closed(silent).is_empty());
    read_until_closed(idle);
}

#[test]
fn a_reader_who_has_stopped_gives_up_the_connection() {
    let folder = folder_with_site();
    // More than the system's buffers hold.
    fs::write(folder.path().join("web/large"), vec![0; 32 << 20]).unwrap();
    let site = Site::read(&folder.path().join("web")).unwrap();
    let web = WebOptions { stall_time: Duration::from_millis(300), ..WebOptions::new(site) };
    let host = WebHost::new(Policy::default(), ONE_FOR_AN_ADDRESS, web);
    let stalled = [(); 7].map(|()| host.connect());
    stalled.iter().for_each(|mut tcp| tcp.write_all(b"GET /large HTTP/1.1\r\nHost: a\r\n\r\n").unwrap());
    let deadline = Instant::now() + PATIENCE;
    while host.get("/", "").status() != 200 {
        assert!(Instant::now() < deadline, "the connections are kept");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn one_address_has_a_browsers_connections_and_no_more() {
    let host = WebHost::new(Policy::default(), ONE_FOR_AN_ADDRESS, web_options());
    let open = [(); 7].map(|()| host.connect());
    assert_eq!(host.get("/", "X-Forwarded-For: 192.0.2.1\r\n").status(), 0);
    assert_eq!(open.map(|tcp| ask(tcp, "GET /", "").status()), [200; 7]);
}

#[test]
fn behind_a_proxy_requests_are_counted_by_their_real_address() {
    let host = WebHost::new(Policy::default(), ONE_FOR_AN_ADDRESS, behind_proxy());
    let _proxys_own = [(); 10].map(|()| host.connect());
    let statuses = std::iter::repeat_with(|| host.get("/", "X-Forwarded-For: 192.0.2.1\r\n").status());
    let refusal = statuses.take(5000).enumerate().find(|&(_, status)| status != 200);
    assert!(matches!(refusal, Some((64.., 429))), "{refusal:?}");
    assert_eq!(host.get("/", "X-Forwarded-For: 192.0.2.1, 192.0.2.2\r\n").status(), 200);
}
