//! The live page's server, over plain HTTP. The page itself is tested in tests/browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

struct Server {
    process: Child,
    /// `127.0.0.1:PORT`
    host: String,
}

impl Server {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut command = sandbox.command(&format!("serve --port 0 --quiet {arguments}"));
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        Self { process, host: address.trim().trim_start_matches("http://").trim_end_matches('/').into() }
    }

    /// The status and the body. HTTP/1.0 keeps a streamed body in one piece.
    fn send(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut socket = TcpStream::connect(&self.host).unwrap();
        let content =
            format!("Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        socket.write_all(format!("{line} HTTP/1.0\r\n{headers}\r\n{content}").as_bytes()).unwrap();
        let mut response = Vec::new();
        // A server that refuses a body may hang up before it has read all of it.
        let _ = socket.read_to_end(&mut response);
        let response = String::from_utf8(response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn post(&self, route: &str, question: Value) -> (u16, String) {
        self.send(&format!("POST /api/{route}"), &format!("Host: {}", self.host), &question.to_string())
    }

    /// The last line that a command sends.
    fn command(&self, name: &str, question: Value) -> Value {
        serde_json::from_str(self.post(&format!("command/{name}"), question).1.lines().last().unwrap())
            .unwrap()
    }

    fn frames(&self, choice: Value) -> Vec<Value> {
        self.post("run", choice).1.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start(&Sandbox::new(), "");
    let (host, local) = (&server.host, server.host.replace("127.0.0.1", "localhost"));
    let cases = [
        (format!("Host: {host}"), 200),
        (format!("Host: {local}\r\nOrigin: http://{local}"), 200),
        (format!("Host: {}", host.replace("127.0.0.1", "localhost.example")), 403),
        ("Accept: */*".into(), 403),
        (format!("Host: {host}\r\nOrigin: http://other.example"), 403),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1"), 403),
        (format!("Host: {host}\r\nOrigin: null"), 403),
    ];
    for (headers, status) in cases {
        assert_eq!(server.send("GET /", &headers, "").0, status, "{headers}");
        assert_eq!(server.send("POST /api/revision", &headers, "{}").0, status, "{headers}");
    }
}

#[test]
fn no_request_makes_the_server_read_a_file() {
    let sandbox = Sandbox::new();
    // These work as flags, so only the server's rule can refuse them.
    sandbox.write("mine.toml", "name = 'mine'");
    sandbox.write("sites.csv", include_str!("../../scenarios/site-density.csv"));
    sandbox.run("run mine.toml --player mine.toml --set sites.density=sites.csv --runs 1 --out out");
    let server = Server::start(&sandbox, "");
    let settings = [
        ("extends", "mine.toml"),
        ("player", "mine.toml"),
        ("player", "{ extends = 'mine.toml' }"),
        ("player.extends", "mine.toml"),
        ("sites.density", "sites.csv"),
        ("sites", "{ density = 'sites.csv' }"),
        ("difficulties.hard.sites.density", "sites.csv"),
    ];
    let settings = settings.map(|(key, value)| json!({ "set": { key: value } }));
    for choice in
        [json!({ "preset": "mine.toml" }), json!({ "player": "mine.toml" })].into_iter().chain(settings)
    {
        assert_eq!(server.post("outline", choice.clone()).0, 400, "{choice}");
    }
    for (name, fields) in [
        ("timeline", json!({ "scenario": "mine.toml" })),
        ("timeline", json!({ "out": "made" })),
        ("timeline", json!({ "player": "mine.toml" })),
        ("timeline", json!({ "set": ["sites.density=sites.csv"] })),
        ("check", json!({ "goal": "chance(lost) <= 5%", "players": "idle,mine.toml" })),
        ("scenario/new", json!({ "file": "made" })),
    ] {
        assert!(server.command(name, json!({ "fields": fields }))["error"].is_string(), "{fields}");
    }
    assert_eq!(server.post("pin", json!({ "toml": "extends = 'mine.toml'" })).0, 400);
    assert!(!sandbox.path("made").exists());
    assert_eq!(server.post("download/mine.toml", json!({})).0, 400);
    assert_eq!(server.send("GET /mine.toml", &format!("Host: {}", server.host), "").0, 404);
}

#[test]
fn a_request_too_large_or_too_much_work_is_refused() {
    let server = Server::start(&Sandbox::new(), "");
    assert_eq!(server.post("outline", json!({ "player": "x".repeat(66_000) })).0, 413);
    let frames = server.frames(json!({ "set": { "runs": "1000000" } }));
    assert!(frames[0]["error"].as_str().unwrap().contains("100,000"), "{frames:?}");
}

#[test]
fn a_run_arrives_in_growing_parts_and_ends_as_the_command_does() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "ufoai-2.5 --runs 300");
    let choice = json!({ "player": "idle", "set": { "spawn.max_slots": "30" } });
    let frames = server.frames(choice.clone());
    let runs: Vec<u64> = frames.iter().map(|frame| frame["runs"].as_u64().unwrap()).collect();
    assert!(runs.len() > 1 && runs.is_sorted() && runs.ends_with(&[300]), "{runs:?}");

    let command = frames[runs.len() - 1]["page"]["provenance"]["command"].as_str().unwrap();
    sandbox.run(&format!("{} --out out", command.strip_prefix("ufosim ").unwrap()));
    assert_eq!(server.post("download/monthly.csv", choice).1, sandbox.read("out/monthly.csv"));
}

#[test]
fn an_edit_to_a_file_that_the_scenario_extends_is_noticed() {
    let sandbox = Sandbox::new();
    sandbox.write("parent.toml", "months = 3");
    sandbox.write("child.toml", "extends = 'parent.toml'");
    let server = Server::start(&sandbox, "child.toml");
    let scenario = |choice| server.post("download/scenario.toml", choice).1;
    let first: Value = serde_json::from_str(&server.post("revision", json!({})).1).unwrap();

    sandbox.write("parent.toml", "months = -20");
    assert!(scenario(json!({})).starts_with("parent.toml:1"));
    sandbox.write("parent.toml", "months = 20");
    assert!(scenario(json!({})).contains("\nmonths = 20\n"));
    assert!(scenario(json!({ "revision": first["revision"] })).contains("\nmonths = 3\n"));
}

#[test]
fn a_bad_scenario_or_a_port_in_use_stops_it_from_starting() {
    let sandbox = Sandbox::new();
    sandbox.refuses("serve standrad", &["standard"]);
    let server = Server::start(&sandbox, "");
    sandbox.refuses(
        &format!("serve --port {}", &server.host["127.0.0.1:".len()..]),
        &["--port", "choose another"],
    );
}

#[test]
fn a_command_gives_the_same_answer_through_both_doors() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "ufoai-2.5 --runs 5 --months 2 --player expert");
    let scenario = json!({ "set": { "spawn.max_slots*": "2" } });
    for (name, fields) in [
        ("timeline", json!({})),
        ("trace", json!({ "run": 3, "days": "10..20" })),
        ("sweep", json!({ "vary": "seed=1,2\nmonths=1,2", "players": "idle,gunner" })),
    ] {
        let reply = server.command(name, json!({ "scenario": scenario, "fields": fields, "json": true }));
        let command = reply["page"]["provenance"]["command"].as_str().unwrap_or_else(|| panic!("{reply}"));
        let mut typed = sandbox.json(command.strip_prefix("ufosim ").unwrap());
        typed.as_object_mut().unwrap().retain(|key, _| reply["answer"].get(key).is_some());
        assert_eq!(reply["answer"], typed, "{command}");
    }
    let refusal = server.command("trace", json!({ "fields": { "days": "9..3" } }));
    assert!(refusal["error"].as_str().unwrap().starts_with("days: "), "{refusal}");
}

#[test]
fn a_pin_can_be_restored_on_another_server_but_never_stands_for_anything_else() {
    let sandbox = Sandbox::new();
    let pin = Server::start(&sandbox, "--months 3").post("pin", json!({})).1;
    let pin: Value = serde_json::from_str(&pin).unwrap();
    let (server, pinned) = (Server::start(&sandbox, "--months 7"), json!({ "revision": pin["revision"] }));
    assert_eq!([server.post("pin", pinned.clone()).0, server.post("outline", pinned.clone()).0], [400, 400]);
    assert_eq!(server.post("pin", json!({ "revision": pin["revision"], "toml": pin["toml"] })).0, 200);
    assert!(server.post("download/scenario.toml", pinned).1.contains("\nmonths = 3\n"));
}

#[test]
fn a_mods_scripts_are_watched_and_a_download_holds_none_of_their_folders() {
    let sandbox = Sandbox::new();
    let game = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/game/v25");
    let script = std::fs::read_to_string(format!("{game}/base/ufos/campaign.ufo")).unwrap();
    sandbox.write("mine/ufos/other.ufo", "");
    let folder = sandbox.path("mine").display().to_string();
    let server = Server::start(&sandbox, &format!("--game '{game}' --mod '{folder}' --runs 2 --months 2"));
    let mut revisions = vec![server.post("revision", json!({})).1];
    for credits in ["1", "22"] {
        sandbox.write("mine/ufos/campaign.ufo", script.replace("900000", credits));
        revisions.push(server.post("revision", json!({})).1);
    }
    assert!(revisions[0] != revisions[1] && revisions[1] != revisions[2]);
    let report = server.post("download/report.html", json!({})).1;
    assert!(report.contains("--mod mine") && !report.contains(&folder) && !report.contains(game));
}
