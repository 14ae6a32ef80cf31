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
