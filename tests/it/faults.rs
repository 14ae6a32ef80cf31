//! Kills, full disks, closed pipes, rival runs and hostile text.

use std::fs::Permissions;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use crate::sandbox::Sandbox;

const PROGRAM: &str = env!("CARGO_BIN_EXE_ufosim");
const SHORT_RUN: &str = "run --runs 3 --months 2 --out out";

/// Runs a shell script in which `$0` is the program.
fn shell(sandbox: &Sandbox, script: &str) -> Output {
    Command::new("sh").args(["-c", script, PROGRAM]).current_dir(sandbox.path("")).output().unwrap()
}

#[track_caller]
fn assert_fails(output: &Output, status: i32, phrase: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(status) && said.contains(phrase), "{}: {said}", output.status);
}

fn start(sandbox: &Sandbox, arguments: &str) -> Child {
    sandbox.command(arguments).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A run of minutes, once it has begun to write its campaigns' rows.
fn long_run(sandbox: &Sandbox) -> Child {
    let (mut child, began) = (start(sandbox, "run --runs 10000000 --threads 1 --out out"), Instant::now());
    while !sandbox.path("out/.ufosim-stage/runs.csv").metadata().is_ok_and(|file| file.len() > 0) {
        if began.elapsed() > Duration::from_secs(60) {
            child.kill().unwrap();
            panic!("{:?}", child.wait_with_output());
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

#[test]
fn ctrl_c_kills_it_once_it_has_tidied_up_and_leaves_the_earlier_results() {
    let sandbox = Sandbox::new();
    sandbox.run(SHORT_RUN);
    let (before, child) = (sandbox.files("out"), long_run(&sandbox));
    shell(&sandbox, &format!("kill -INT {}", child.id()));
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted"));
    assert!(sandbox.files("out") == before);
}

#[test]
fn an_interrupted_sweep_is_kept_beside_the_finished_one() {
    let sandbox = Sandbox::new();
    let sweep = "sweep --player idle --runs 10 --months 1 --threads 1 --out out --vary seed=1..";
    sandbox.run(&format!("{sweep}2"));
    let (before, mut child) = (sandbox.files("out"), start(&sandbox, &format!("{sweep}600")));
    let staged = sandbox.path("out/.ufosim-stage/sweep.csv");
    while std::fs::read_to_string(&staged).map_or(0, |text| text.lines().count()) < 3 {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be interrupted");
        std::thread::sleep(Duration::from_millis(5));
    }
    shell(&sandbox, &format!("kill -INT {}", child.id()));
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    let mut after = sandbox.files("out");
    after.retain(|name, _| !name.starts_with("partial"));
    assert!(after == before);
    assert!(sandbox.read("out/partial/summary.json").contains("\"partial\": true"));
}

#[test]
fn a_file_that_comes_in_the_way_during_the_work_costs_neither_set() {
    let sandbox = Sandbox::new();
    sandbox.run(SHORT_RUN);
    let mut child = start(&sandbox, "run --player idle --runs 2000 --months 2 --threads 1 --out out");
    while !sandbox.path("out/.ufosim-stage/runs.csv").exists() {
        assert!(child.try_wait().unwrap().is_none(), "it ended too soon");
        std::thread::yield_now();
    }
    shell(
        &sandbox,
        &format!("kill -STOP {0}; rm out/curves.csv; mkdir out/curves.csv; kill -CONT {0}", child.id()),
    );
    assert_fails(&child.wait_with_output().unwrap(), 3, "close it");
    assert_eq!([sandbox.csv("out/runs.csv").len(), sandbox.csv("out/unsaved/runs.csv").len()], [3, 2000]);
    assert!(sandbox.path("out/unsaved/curves.csv").is_file());
}

#[test]
fn a_kill_leaves_the_earlier_results_and_the_next_run_tidies_up() {
    let sandbox = Sandbox::new();
    sandbox.run(SHORT_RUN);
    let (before, mut child) = (sandbox.files("out"), long_run(&sandbox));
    child.kill().unwrap();
    child.wait().unwrap();
    let mut after = sandbox.files("out");
    after.retain(|name, _| !name.starts_with(".ufosim-stage"));
    assert!(after == before);
    sandbox.run(SHORT_RUN);
    assert!(sandbox.files("out") == before);
}

#[test]
fn a_write_that_fails_exits_with_3_and_leaves_the_earlier_results() {
    let sandbox = Sandbox::new();
    sandbox.run(SHORT_RUN);
    let before = sandbox.files("");
    // The limit on a file's size is in blocks of 512 bytes: the first file fails, or a late one.
    for (blocks, command, file) in [
        (1, "run --runs 9 --months 2 --out out", "runs.csv"),
        (64, "timeline --runs 9 --months 2 --out out", "report.html"),
        (1, "run --runs 9 --months 2 --out new/folder", "runs.csv"),
        (0, "scenario new mine.toml", "mine.toml"),
    ] {
        assert_fails(
            &shell(&sandbox, &format!("trap '' XFSZ; ulimit -f {blocks}; \"$0\" {command}")),
            3,
            file,
        );
        assert!(sandbox.files("") == before, "{command}");
    }
}

#[test]
fn a_place_that_cannot_be_written_fails_before_the_long_work() {
    let (sandbox, run) = (Sandbox::new(), "run --runs 1000000000 --no-runs --out");
    sandbox.write("locked/notes.txt", "mine");
    assert_fails(&sandbox.exits_with(3, &format!("{run} locked/notes.txt/out")), 3, "notes.txt is a file");
    // Root may write anywhere, so it runs a copy that is in reach as another user.
    shell(&sandbox, "cp \"$0\" ufosim && chmod 755 . ufosim && chmod 555 locked");
    let mut command = Command::new(sandbox.path("ufosim"));
    command.args(run.split(' ')).arg("locked").current_dir(sandbox.path(""));
    if sandbox.path("").metadata().unwrap().uid() == 0 {
        command.uid(65534);
    }
    let output = command.output().unwrap();
    std::fs::set_permissions(sandbox.path("locked"), Permissions::from_mode(0o755)).unwrap();
    assert_fails(&output, 3, "cannot write locked");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new();
    for command in [SHORT_RUN, "trace", "trace --csv", "scenario show", "completions bash", "--help"] {
        let writer = std::io::pipe().unwrap().1;
        let status = sandbox.command(command).stdout(writer.try_clone().unwrap()).stderr(writer).status();
        assert!(status.unwrap().success(), "{command}");
    }
    assert!(sandbox.path("out/summary.json").exists());
}

#[test]
fn runs_that_share_a_folder_leave_one_whole_set() {
    let sandbox = Sandbox::new();
    let run = |seed| format!("run --runs 50 --months 2 --seed {seed}");
    for child in [1, 2, 3, 4].map(|seed| start(&sandbox, &format!("{} --out out", run(seed)))) {
        assert!(child.wait_with_output().unwrap().status.success());
    }
    let summary: serde_json::Value = serde_json::from_str(&sandbox.read("out/summary.json")).unwrap();
    sandbox.run(&format!("{} --out alone", run(summary["seed"].as_u64().unwrap())));
    assert!(sandbox.files("out") == sandbox.files("alone"));
}

#[test]
fn our_stale_files_go_and_the_users_stay() {
    let sandbox = Sandbox::new();
    sandbox.run(SHORT_RUN);
    sandbox.write("out/notes.txt", "mine");
    sandbox.run(&format!("{SHORT_RUN} --no-runs"));
    assert!(!sandbox.path("out/runs.csv").exists() && sandbox.read("out/notes.txt") == "mine");
    sandbox.refuses("run out/scenario.toml --out out", &["would replace your file"]);
    sandbox.write("scenario.toml", "months = 2");
    sandbox.refuses("run --out .", &["would replace your file"]);
}

#[test]
fn hostile_names_stay_text_in_files_and_on_the_terminal() {
    let sandbox = Sandbox::new();
    let tail = "1+X\\u001b[2J\\u009b\\u202e</script><b>";
    let keys = ["=name", "@player.name", "-description", "+milestones.shevaar.label", "=nations.asia.name"];
    let lines = keys.map(|key| format!("{} = \"{}{tail}\"\n", &key[1..], &key[..1]));
    sandbox.write("bad.toml", lines.concat() + "runs = 3\nmonths = 2");
    let writers =
        ["run", "trace", "timeline", "zones", "compare plateau", "sweep --vary spawn.cycle_days=4,8"];
    let writers =
        writers.map(|command| format!("{command} bad.toml --runs 3 --months 2 --out out/{}", &command[..3]));
    let others = ["scenario show bad.toml", "run bad.toml --json", "run \u{1b}[2J", "run --bin \u{1b}[2J"];
    for command in writers.iter().map(String::as_str).chain(others) {
        // Without forced colour, escape codes are stripped from a pipe anyway.
        let output =
            sandbox.command(command).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
        assert_eq!(output.status.success(), !command.contains('\u{1b}'), "{command}");
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!said.contains("\u{1b}[2J") && !said.contains(['\u{9b}', '\u{202e}']), "{command}");
    }
    assert!(sandbox.read("out/tim/timeline.csv").contains(",'+1+X"));
    for (name, bytes) in sandbox.files("out") {
        let text = String::from_utf8(bytes).unwrap();
        match name.extension().and_then(|it| it.to_str()) {
            Some("html" | "svg") => assert!(!text.contains("</script><b>"), "{name:?}"),
            Some("csv") => {
                let is_formula = |cell: &str| cell.starts_with(['=', '+', '-', '@']) && cell.contains("1+X");
                assert!(
                    !text.split([',', '\n', '"']).any(is_formula) && !text.contains('\u{1b}'),
                    "{name:?}"
                );
            }
            _ => {}
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn huge_and_deep_files_are_refused_within_a_cap_on_memory() {
    let sandbox = Sandbox::new();
    let filled = |start: &str, piece: &str, end: &str| {
        format!("{start}{}{end}", piece.repeat(((16 << 20) - 100) / piece.len()))
    };
    let cases = [
        (filled("a = ", "[", ""), "limit of a million"),
        (filled("a = [", "{},", "]"), "limit of a million"),
        (filled("", "a.", "a = 1"), "limit of a million"),
        (filled("remove = ['", "a.", "']"), "200 characters"),
        (filled("", "a", " = 1"), "unknown key"),
        (format!("a = {}", "[".repeat(100_000)), "not valid TOML"),
    ];
    for (text, phrase) in cases {
        sandbox.write("huge.toml", text);
        assert_fails(&shell(&sandbox, "ulimit -v 500000; \"$0\" run huge.toml"), 2, phrase);
    }
    assert_fails(&shell(&sandbox, "ulimit -v 500000; \"$0\" run /dev/zero"), 2, "16 MiB");
}
