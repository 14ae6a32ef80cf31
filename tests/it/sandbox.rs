//! Running the program in an empty folder of its own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// A row of a CSV file, by column name.
pub type Row = std::collections::HashMap<String, String>;

pub fn parse_csv(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[track_caller]
pub fn number(row: &Row, column: &str) -> f64 {
    row.get(column).unwrap_or_else(|| panic!("no column {column}")).parse().unwrap()
}

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn csv(&self, name: &str) -> Vec<Row> {
        parse_csv(&self.read(name))
    }

    /// Everything in `folder` and below it, with the content of each file.
    pub fn files(&self, folder: impl AsRef<Path>) -> BTreeMap<PathBuf, Vec<u8>> {
        let mut files = BTreeMap::new();
        for entry in std::fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap) {
            let (name, kind) = (PathBuf::from(entry.file_name()), entry.file_type().unwrap());
            if kind.is_dir() {
                files.extend(self.files(entry.path()).into_iter().map(|(rest, it)| (name.join(rest), it)));
            }
            files
                .insert(name, if kind.is_file() { std::fs::read(entry.path()).unwrap() } else { Vec::new() });
        }
        files
    }

    /// The program with `arguments`, which are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ufosim"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        // The game's user folder is looked for in the home folder.
        command.env("HOME", self.0.path()).env("APPDATA", self.0.path());
        command
    }

    #[track_caller]
    pub fn exits_with(&self, status: i32, arguments: &str) -> Output {
        let output = self.command(arguments).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "ufosim {arguments}\n{said}");
        output
    }

    /// The standard output of a command that succeeds.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        String::from_utf8(self.exits_with(0, arguments).stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    /// The standard error of a command that succeeds.
    #[track_caller]
    pub fn warnings(&self, arguments: &str) -> String {
        let said = String::from_utf8(self.exits_with(0, arguments).stderr).unwrap();
        said.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Checks that the command is refused as bad input, says all of `phrases` and touches no file.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, phrases: &[&str]) {
        let before = self.files("");
        let said = String::from_utf8(self.exits_with(2, arguments).stderr).unwrap();
        for phrase in phrases {
            assert!(said.contains(phrase), "ufosim {arguments}\nshould say {phrase:?}, but said:\n{said}");
        }
        assert!(self.files("") == before, "ufosim {arguments} touched files");
    }
}
