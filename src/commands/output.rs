//! The flags that say where a result goes. They belong to the command line, not to a request.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writes {
    Nothing,
    /// A folder of results with a report, under `output/` unless `--out` names one.
    Folder,
    /// The same, but only with `--out` or `--open`.
    FolderIfAsked,
    /// A mod's folder, which holds nothing else.
    Mod,
    /// Files that the request's own flags name.
    NamedFiles,
}

#[derive(Clone, Debug, Default)]
pub struct Output {
    pub out: Option<PathBuf>,
    pub open: bool,
    pub force: bool,
    pub json: bool,
    pub quiet: bool,
}

impl Output {
    /// The flags that a request from the web may not have.
    pub const FLAGS: [&str; 6] = ["out", "open", "force", "json", "quiet", "threads"];

    pub fn flags(writes: Writes) -> impl Iterator<Item = Arg> {
        let switch = |name: &'static str, help: &'static str| {
            Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
        };
        let out = |help: &'static str| {
            Arg::new("out")
                .long("out")
                .value_name("DIR")
                .value_parser(clap::value_parser!(PathBuf))
                .help(help)
        };
        let open = switch("open", "Open report.html in the browser");
        let force = switch("force", "Replace files even if you wrote or changed them");
        let own = match writes {
            Writes::Nothing => vec![],
            Writes::Folder => {
                vec![out("The folder for the result files [default: a folder under output/]"), open, force]
            }
            Writes::FolderIfAsked => vec![out("Also write the result's files to this folder"), open, force],
            Writes::Mod => {
                vec![out("The folder of the mod [default: a folder under output/]").alias("to"), force]
            }
            Writes::NamedFiles => vec![force],
        };
        let shared = [
            switch("json", "Print the result as one JSON object, and nothing else, on standard output"),
            switch("quiet", "Show no progress bar or notes").short('q'),
        ];
        own.into_iter().chain(shared).map(|flag| flag.help_heading("Output"))
    }

    pub fn read(matches: &ArgMatches) -> Self {
        let is_on = |name| matches!(matches.try_get_one(name), Ok(Some(true)));
        Self {
            out: matches.try_get_one("out").ok().flatten().cloned(),
            open: is_on("open"),
            force: is_on("force"),
            json: is_on("json"),
            quiet: is_on("quiet"),
        }
    }

    pub fn asks_for_files(&self) -> bool {
        self.out.is_some() || self.open
    }
}
