//! The commands in the manual work. Each page runs from top to bottom in an empty folder.
//!
//! In a `console` block, each line that starts with `$ ufosim` is run. It may go on after a `\`, end in
//! `> FILE`, and state its status in a comment, `# exits with 1`. Any other block is saved as a file if
//! its first line is a comment with the file's name, or the text before it ends in `` `NAME`: ``.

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

fn run_line(sandbox: &Sandbox, line: &str) {
    let (command, comment) = line.split_once(" # ").unwrap_or((line, ""));
    let status = comment.split_once("exits with ").map_or(0, |(_, rest)| rest[..1].parse().unwrap());
    let (arguments, file) = command.split_once(" > ").unwrap_or((command, ""));
    let output = sandbox.exits_with(status, arguments);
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
            for line in block.replace("\\\n", "").lines().filter_map(|line| line.strip_prefix("$ ufosim")) {
                run_line(&sandbox, line);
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
