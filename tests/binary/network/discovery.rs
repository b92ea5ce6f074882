//! Finding a game by mDNS, between two network namespaces that are joined only to each other.
//! They belong to a user namespace of the test's own, so it needs no privileges and reaches no real network.

use std::fs;
use std::process::Command;
use std::time::Duration;

use serde_json::json;
use tempfile::TempDir;

use crate::GAME;
use crate::process::Process;

/// It lasts as long as the shell that holds it.
struct Namespace {
    holder: Process,
    data: TempDir,
}

impl Namespace {
    fn held_by(mut unshare: Command) -> Self {
        let mut holder =
            Process::start(unshare.args(["--net", "sh", "-c", "ip link set lo up && echo 0 && read _"]));
        holder.line();
        Self { holder, data: TempDir::new().unwrap() }
    }

    fn id(&self) -> String {
        self.holder.child.id().to_string()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--target", &self.id(), "--user", "--net", "--preserve-credentials", program]);
        command
    }

    fn ip(&self, words: &str) {
        Process::start(self.command("ip").args(words.split(' '))).succeeds();
    }

    /// The kernel takes up to a second to notice that both ends are up.
    fn wait_for_carrier(&self) {
        let is_up = |_| {
            std::thread::sleep(Duration::from_millis(100));
            let link = Process::start(self.command("ip").args(["-json", "link", "show", "wire"])).line();
            link[0]["operstate"] == "UP"
        };
        assert!((0..100).any(is_up));
    }

    fn game(&self, args: &[&str]) -> Process {
        Process::start(self.command(GAME).arg("--data-dir").arg(self.data.path()).args(args).arg("--json"))
    }

    fn udp_sockets(&self) -> usize {
        let table = |name| fs::read_to_string(format!("/proc/{}/net/{name}", self.id())).unwrap_or_default();
        ["udp", "udp6"].map(|name| table(name).lines().skip(1).count()).iter().sum()
    }
}

#[test]
fn a_game_is_found_and_joined_from_another_host_and_one_on_loopback_is_not_advertised() {
    let mut unshare = Command::new("unshare");
    unshare.arg("--map-root-user");
    let host = Namespace::held_by(unshare);
    let guest = Namespace::held_by(host.command("unshare"));
    host.ip(&format!("link add wire type veth peer name wire netns {}", guest.id()));
    for (namespace, address) in [(&host, "192.0.2.1/24"), (&guest, "192.0.2.2/24")] {
        namespace.ip(&format!("address add {address} dev wire"));
        namespace.ip("link set wire up");
    }
    [&host, &guest].into_iter().for_each(Namespace::wait_for_carrier);

    let mut hidden = [
        host.game(&["serve", "--listen", "127.0.0.1:0"]),
        host.game(&["serve", "--listen", "0.0.0.0:0", "--unlisted"]),
    ];
    hidden.iter_mut().for_each(|server| drop(server.line()));
    assert_eq!(host.udp_sockets(), 2, "each has its own port, and none for mDNS");
    let mut server = host.game(&["serve", "--name", "Den\x07", "--password", "key", "--players", "1"]);
    assert_eq!(server.line()["listening"], "0.0.0.0:19980");

    let mut search = guest.game(&["join", "--list"]);
    let found = json!({"name": "Den\u{fffd}", "address": "192.0.2.1:19980", "password": true, "same_version": true, "extras": true});
    assert_eq!(search.line(), found);
    search.succeeds();
    let _bot = guest.game(&["join", "192.0.2.1", "--bot", "--password", "key"]);
    assert_eq!(server.line(), json!({"started": true}));
}
