use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::Child,
};

use serde_json::json;

use crate::common::{run, twenty48, wait_for};

struct Server {
    process: Child,
    port: u16,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Server {
    fn start(options: &str) -> Self {
        Self::start_with(&options.split(' ').collect::<Vec<_>>())
    }

    fn start_with(options: &[&str]) -> Self {
        let mut process = twenty48("--no-open", options).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port =
            line.strip_prefix("Play at http://127.0.0.1:").unwrap().trim_end_matches('/').parse().unwrap();
        Self { process, port }
    }

    fn send(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let unless_given = |name: &str, value: String| {
            if headers.contains(name) { String::new() } else { format!("{name}: {value}\r\n") }
        };
        let usual = unless_given("Host", format!("127.0.0.1:{}", self.port))
            + &unless_given("Content-Length", body.len().to_string());
        stream
            .write_all(
                format!("{line} HTTP/1.1\r\n{usual}{headers}Connection: close\r\n\r\n{body}").as_bytes(),
            )
            .unwrap();
        stream
    }

    fn ask(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut reply = String::new();
        self.send(line, headers, body).read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply)
    }
}

fn think(depth: u32) -> String {
    let setup = json!({ "rows": 4, "columns": 4, "spawn": "2:90,4:10", "goal": 2048, "seed": 1 });
    let state = json!({ "cells": [1, 1, 2, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 1], "score": 0, "moves": 0 });
    json!({ "think": { "position": { "setup": setup, "state": state }, "player": "weighted", "settings": [["depth", depth]] } }).to_string()
}

#[test]
fn move_answers_with_one_letter() {
    let server = Server::start("--port 0");
    let ask = |query: &str| {
        let (status, reply) = server.ask(&format!("GET /move?{query}"), "", "");
        (status, reply.split_once("\r\n\r\n").unwrap().1.to_string())
    };
    let best = run("hint --json EDC1BA9187611110", &[]).json()["best"].as_str().unwrap()[..1].to_string();
    assert_eq!(ask("board=EDC1BA9187611110"), (200, best));
    assert_eq!(ask("board=1212212112122121&unknown=1"), (200, "g".into()));
    assert_eq!(ask("board=0+0%2F2+4&ai=weighted&depth=1"), (200, "u".into()));
    assert_eq!(ask("board=G00000&size=2x3&simulations=5").0, 200);
    for (query, cause) in [
        ("", "board="),
        ("board=1120", "16 cells, not 4"),
        ("board=1100&size=2&depth=0", "depth"),
        ("board=%ff", "not a board"),
    ] {
        assert!(matches!(ask(query), (400, text) if text.contains(cause)), "{query}: {:?}", ask(query));
    }

    // As a bot that writes to the socket itself asks: no headers, and twice on one connection.
    let mut stream = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    for _ in 0..2 {
        stream.write_all(b"GET /move?board=0000000000001212 HTTP/1.1\r\n\r\n").unwrap();
        let mut reply = Vec::new();
        while !reply.windows(5).any(|end| end.starts_with(b"\r\n\r\n")) {
            let mut byte = [0];
            stream.read_exact(&mut byte).unwrap();
            reply.extend(byte);
        }
        assert!(reply.ends_with(b"\r\n\r\nu"));
    }
}

#[test]
fn move_does_not_reach_the_engine_that_is_watched() {
    let (status, reply) =
        Server::start("--port 0 --engine true").ask("GET /move?board=1100&size=2&ai=guest", "", "");
    assert!(status == 400 && reply.contains("guest"), "{reply}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_an_engine_that_hangs() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let engine = format!("sh -c 'echo $$ > {}; exec sleep 600'", file.path().display());
    let mut server = Server::start_with(&["--port", "0", "--engine", &engine]);
    let mut request: serde_json::Value = serde_json::from_str(&think(1)).unwrap();
    (request["think"]["player"], request["think"]["settings"]) = (json!("guest"), json!([]));
    let _waiting = server.send("POST /api", "Content-Type: application/json\r\n", &request.to_string());
    let process_id = || std::fs::read_to_string(file.path()).unwrap();
    wait_for(|| process_id().ends_with('\n'));
    let is_running = || {
        let mut probe = std::process::Command::new("sh");
        probe.args(["-c", &format!("kill -0 {}", process_id())]).output().unwrap().status.success()
    };
    assert!(is_running());
    crate::common::press_ctrl_c(&server.process);
    assert!(server.process.wait().unwrap().success());
    assert!(!is_running());
}

#[test]
fn what_is_assumed_about_a_board_reaches_bots_and_the_page() {
    let server = Server::start("--port 0");
    let ask = |query: &str| server.ask(&format!("GET /move?depth=1&{query}"), "", "").1;
    let reply = ask("board=%C3%A9t%C3%A9%0A0+0+0/2+4+8");
    let header = "twenty48-note: read as 2x3 (2 rows of 3); skipped line 1 (\"?t?\")\r\n";
    assert!(reply.contains(header) && reply.ends_with("\r\n\r\nu"), "{reply}");
    assert!(!ask("board=0+0+0/2+4+8&size=2x3").contains("twenty48-note"));

    for (size, note) in [(None, r#""note":"read as 2x3 (2 rows of 3)""#), (Some("2x3"), r#""note":null"#)] {
        let start = json!({ "start": { "seed": "1", "board": "0 0 0/2 4 8", "size": size } });
        let reply = server.ask("POST /api", "Content-Type: application/json\r\n", &start.to_string()).1;
        assert!(reply.contains(note) && reply.contains("\"position\""), "{reply}");
    }
}

#[test]
fn it_plays_with_weights_of_several_stages() {
    let file = crate::common::two_stage_tdl_file();
    let server = Server::start(&format!("--port 0 --stages 16384 --weights {}", file.path().display()));
    assert!(server.ask("GET /move?board=0000000000001212&depth=1", "", "").1.ends_with("\r\n\r\nu"));
}

#[test]
fn only_the_sites_named_may_call_move_and_nothing_else() {
    let server = Server::start("--port 0 --allow-origin https://Game.example/clone/");
    let from =
        |line, origin| server.ask(line, &format!("Origin: {origin}\r\nSec-Fetch-Site: cross-site\r\n"), "");
    for (line, status) in
        [("GET /move?board=1100&size=2", 200), ("OPTIONS /move?board=1100&size=2", 204), ("GET /move", 400)]
    {
        let reply = from(line, "https://game.example");
        assert!(
            reply.0 == status && reply.1.contains("allow-origin: https://game.example\r\n"),
            "{}",
            reply.1
        );
    }
    assert_eq!(from("GET /move?board=1100&size=2", "https://other.example").0, 403);
    assert_eq!(from("POST /api", "https://game.example").0, 403);
    assert_eq!(
        server
            .ask("GET /move?board=1100&size=2", "Origin: https://game.example\r\nHost: other.example\r\n", "")
            .0,
        403
    );
    run("--allow-origin game.example", &[]).assert_refused("such as https://");
}

#[test]
fn it_serves_the_page_and_nothing_else() {
    let server = Server::start("--port 0");
    assert!(server.ask("GET /?seed=7", "", "").1.contains("id=\"board\""));
    assert!(server.ask("GET /js/main.js", "", "").1.contains("content-type: text/javascript"));
    assert_eq!(server.ask("GET /../Cargo.toml", "", "").0, 404);
    assert_eq!(server.ask("GET /api", "", "").0, 405);
    assert_eq!(server.ask("POST /api", "", &think(1)).0, 200);
    let (status, reply) = server.ask("POST /api", "", &think(99));
    assert!(status == 400 && reply.contains("depth must be"));
    assert_eq!(server.ask("POST /api", "", &"[".repeat(100_000)).0, 400);
}

#[test]
fn it_refuses_other_sites_foreign_hosts_and_large_requests() {
    let server = Server::start("--port 0");
    assert_eq!(server.ask("GET /", "Host: other.example\r\n", "").0, 403);
    assert_eq!(server.ask("POST /api", "Origin: https://other.example\r\n", "").0, 403);
    assert_eq!(server.ask("POST /api", "Content-Length: 300000\r\n", "").0, 413);
}

#[test]
fn a_second_launch_points_at_the_first() {
    let server = Server::start("--port 0");
    let second = run("serve --no-open --port", &[&server.port.to_string()]);
    assert_eq!(
        (second.status, second.stdout),
        (Some(0), format!("twenty48 is already running at http://127.0.0.1:{}/\n", server.port))
    );
}

#[test]
fn a_port_that_another_program_holds_is_passed_over() {
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = other.local_addr().unwrap().port();
    let mut server = Server::start(&format!("--port {taken}"));
    assert!(server.port != taken && server.ask("GET /", "", "").0 == 200);
    let warning = BufReader::new(server.process.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(warning.contains(&format!("played on port {taken} stay there")), "{warning}");
    assert!(warning.contains("Back up everything"), "{warning}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_opened_at_the_address() {
    use std::{fs, os::unix::fs::PermissionsExt};
    let folder = tempfile::tempdir().unwrap();
    let opener = folder.path().join("xdg-open");
    fs::write(&opener, "#!/bin/sh\necho \"$1\" > opened\n").unwrap();
    fs::set_permissions(&opener, fs::Permissions::from_mode(0o755)).unwrap();
    let process = twenty48("--port 0", &[]).env("PATH", folder.path()).current_dir(&folder).spawn().unwrap();
    let _server = Server { process, port: 0 };
    wait_for(|| {
        fs::read_to_string(folder.path().join("opened")).is_ok_and(|url| url.starts_with("http://127.0.0.1:"))
    });
}

#[cfg(unix)]
#[test]
fn a_tile_folder_gives_its_pictures_and_nothing_outside_it() {
    use std::{fs, os::unix::fs::symlink};
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("tiles");
    fs::create_dir(&folder).unwrap();
    for name in ["outside.png", "tiles/my cat.SVG", "tiles/notes.txt", "tiles/._2.png"] {
        fs::write(parent.path().join(name), "picture").unwrap();
    }
    symlink(parent.path().join("outside.png"), folder.join("4.png")).unwrap();
    let server = Server::start(&format!("--port 0 --tiles {}", folder.display()));

    let listing = server.ask("GET /tiles", "", "").1;
    assert!(listing.contains("my cat.SVG") && listing.matches("\"name\"").count() == 1, "{listing}");
    let (status, picture) = server.ask("GET /tiles/my%20cat.SVG", "", "");
    assert!(
        status == 200
            && picture.contains("image/svg+xml")
            && picture.contains("content-security-policy: sandbox")
    );
    for name in ["../outside.png", "..%2Foutside.png", "4.png", "notes.txt"] {
        assert_eq!(server.ask(&format!("GET /tiles/{name}"), "", "").0, 404, "{name}");
    }
    run("serve --no-open --tiles", &[parent.path().join("missing").to_str().unwrap()])
        .assert_refused("--tiles");
}

#[test]
fn each_player_is_described_with_its_id_and_its_title() {
    let request = json!({ "describe": { "rows": 4, "columns": 4 } }).to_string();
    let (_, reply) = Server::start("--port 0").ask("POST /api", "", &request);
    let reply: serde_json::Value = serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
    let player = &reply["players"][2];
    assert_eq!((&player["name"], &player["title"]), (&json!("monte-carlo"), &json!("Monte Carlo")));
}

#[test]
fn an_import_is_answered_while_other_uploads_stall() {
    let server = Server::start("--port 0");
    let stall = |_| server.send("POST /api/bulk", "Content-Length: 200000000\r\n", "import\n");
    let stalled: Vec<_> = (0..6).map(stall).collect();
    assert_eq!(server.ask("POST /api/bulk", "", "import\n4x4-1_00000g").0, 200);
    for upload in stalled {
        upload.set_nonblocking(true).unwrap();
        assert_eq!(upload.peek(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
    }
}
