//! `serve --web` as a real process. `src/net/transport/` tests its guards, and `web/tests/` a browser on it.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use tempfile::TempDir;

use super::serve;
use crate::process::{Process, game_with};

#[test]
fn the_site_is_served_on_the_port_that_is_printed_and_the_flags_reach_it() {
    let [data, site] = [(); 2].map(|()| TempDir::new().unwrap());
    fs::write(site.path().join("index.html"), "the page").unwrap();
    let flags = ["--web", site.path().to_str().unwrap(), "--allow-origin", "https://friend.example"];
    let (_server, address) = serve(&data, &flags);
    let get = |path: &str, origin: &str| {
        let mut tcp = TcpStream::connect(&address).unwrap();
        tcp.write_all(format!("GET {path} HTTP/1.0\r\nOrigin: {origin}\r\n\r\n").as_bytes()).unwrap();
        let mut response = String::new();
        tcp.read_to_string(&mut response).unwrap();
        response
    };
    assert!(get("/", "https://other.example").ends_with("the page"));
    assert!(get("/socket", "https://other.example").contains("403 Forbidden"));
    assert!(get("/socket", "https://friend.example").contains("426 Upgrade Required"));
}

#[test]
fn a_folder_without_a_page_and_bad_flags_are_named() {
    let data = TempDir::new().unwrap();
    let folder = data.path().to_str().unwrap();
    let cases: [(&[&str], i32, &str); 4] = [
        (&["--web", folder], 1, "has no file index.html"),
        (&["--web", folder, "--allow-origin", "friend.example"], 2, "an origin looks like"),
        (&["--web", folder, "--trusted-proxy", "proxy"], 2, "invalid IP address"),
        (&["--trusted-proxy", "127.0.0.1"], 2, "--web"),
    ];
    for (flags, status, words) in cases {
        let mut command = game_with(&data);
        let (code, errors) =
            Process::start(command.args(["serve", "--listen", "127.0.0.1:0"]).args(flags)).end();
        assert!(code == Some(status) && errors.contains(words), "{flags:?}: {code:?} {errors}");
    }
}
