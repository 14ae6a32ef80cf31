//! The commands in the manual work. Each page runs from top to bottom in an empty folder.
//!
//! In a `console` block, each line that starts with `$ ufosim` is run. It may go on after a `\`, end in
//! `> FILE`, and state its status in a comment, `# exits with 1`. The lines shown below it must be in its
//! output, in that order, however they are wrapped; `...` stands for anything. Any other block is saved as
//! a file if its first line is a comment with the file's name, or the text before it ends in `` `NAME`: ``.

use std::path::{Path, PathBuf};

use crate::sandbox::Sandbox;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries = [root.into(), root.join("docs")].into_iter().flat_map(|it: PathBuf| it.read_dir().unwrap());
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension() == Some("md".as_ref()))
        .collect()
}

fn file_name<'a>(text_before: &'a str, block: &'a str) -> Option<&'a str> {
    let in_comment = block.strip_prefix("# ").and_then(|rest| rest.split([' ', ':', '\n']).next());
    let in_text = text_before.trim_end().strip_suffix("`:").and_then(|rest| rest.rsplit('`').next());
    let is_file =
        |name: &&str| !name.contains(' ') && [".toml", ".csv"].iter().any(|end| name.ends_with(end));
    in_comment.filter(is_file).or(in_text.filter(is_file))
}

/// The first part of `shown` that `output` lacks.
fn missing<'a>(shown: &'a str, output: &str) -> Option<&'a str> {
    let spaced = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let output = spaced(output);
    let mut rest = output.as_str();
    let mut parts = shown.lines().flat_map(|line| line.split("..."));
    parts.find(|part| rest.split_once(&spaced(part)).map(|(_, after)| rest = after).is_none())
}

fn run_example(sandbox: &Sandbox, example: &str) {
    let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
    let (command, comment) = line.split_once(" # ").unwrap_or((line, ""));
    let status = comment.split_once("exits with ").map_or(0, |(_, rest)| rest[..1].parse().unwrap());
    let (arguments, file) = command.split_once(" > ").unwrap_or((command, ""));
    let output = sandbox.exits_with(status, arguments);
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert_eq!(missing(shown, &said), None, "ufosim{line}\n{said}");
    if !file.is_empty() {
        sandbox.write(file.trim(), output.stdout);
    }
}

/// Returns the number of commands.
fn run_page(page: &Path) -> usize {
    let (sandbox, mut commands) = (Sandbox::new(), 0);
    let text = std::fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    for pair in Vec::from_iter(text.split("\n```")).chunks_exact(2) {
        let (language, block) = pair[1].split_once('\n').unwrap_or_default();
        if language == "console" {
            let block = format!("\n{}", block.replace("\\\n", ""));
            for example in block.split("\n$ ").filter_map(|example| example.strip_prefix("ufosim")) {
                run_example(&sandbox, example);
                commands += 1;
            }
        } else if let Some(name) = file_name(pair[0], block) {
            sandbox.write(name, format!("{block}\n"));
        }
    }
    commands
}

#[test]
fn every_command_in_the_manual_runs() {
    let start = |page: PathBuf| {
        let thread = std::thread::Builder::new().name(page.display().to_string());
        thread.spawn(move || run_page(&page)).unwrap()
    };
    let threads = Vec::from_iter(pages().into_iter().map(start));
    let commands = Vec::from_iter(threads.into_iter().map(|thread| thread.join().ok()));
    assert!(commands.into_iter().sum::<Option<usize>>().expect("a page failed") > 0);
}

#[test]
fn output_that_the_manual_misquotes_is_noticed() {
    let output = "Takes it   Does not\n  81.71%     18.29%\n";
    assert_eq!(missing("Takes it ...\n81.71% 18.29%", output), None);
    assert_eq!(missing("81.71%\nTakes it", output), Some("Takes it"));
    assert_eq!(missing("81.72%", output), Some("81.72%"));
}
