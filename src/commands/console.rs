//! The one place that talks to the terminal.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;
use signal_hook::consts::SIGINT;

use crate::error::{Error, Result, Warning};
use crate::input::{is_control, printable};
use crate::render::folder::{Claim, Folder};
use crate::render::page::Page;
use crate::render::{html, terminal};

pub const INTERRUPTED: u8 = 130;
const REPORT: &str = "report.html";

/// How a command speaks.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
#[command(next_help_heading = "Output")]
pub struct Console {
    /// Print the result as one JSON object, and nothing else, on standard output
    #[arg(long)]
    pub json: bool,
    /// Show no progress bar or notes
    #[arg(long, short)]
    pub quiet: bool,
}

impl Console {
    /// Prints the result: the page, or with `--json` the summary. Warnings follow on standard error.
    pub fn show(self, page: &Page, summary: &Value) -> Result<()> {
        if self.json {
            print_json(&|to| writeln!(to, "{summary:#}"))?;
        } else {
            print(&terminal::render(&Page { warnings: Vec::new(), ..page.clone() }))?;
        }
        warn(&page.warnings.iter().filter(|it| !(self.quiet && it.is_remark)).cloned().collect::<Vec<_>>());
        Ok(())
    }

    /// A remark beside the result, on standard error.
    pub fn note(self, text: &str) {
        if !self.quiet {
            let _ = writeln!(anstream::stderr(), "{}", printable(text));
        }
    }

    /// A bar that counts to `total`. It shows only on a terminal, and clears itself.
    pub fn progress(self, total: u64, unit: &str) -> ProgressBar {
        let template = format!("{{bar:40}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{msg}}");
        match ProgressStyle::with_template(&template) {
            Ok(style) if !self.quiet => ProgressBar::new(total).with_style(style),
            _ => ProgressBar::hidden(),
        }
    }

    /// Locks the folder that the files `names` will go to.
    pub fn open_folder(self, path: &Path, names: &[&str], inputs: &[PathBuf]) -> Result<Folder> {
        let mut has_told = false;
        Folder::open(path, claim(names, inputs), || {
            if !std::mem::replace(&mut has_told, true) {
                self.note(&format!("Waiting for another ufosim to finish with {}", path.display()));
            }
            !interrupt_flag().load(Ordering::Relaxed)
        })
    }

    /// For a command that writes its one file, with the summary, only if it is given a folder.
    pub fn show_or_deliver(
        self,
        out: Option<&Path>,
        (name, content): (&str, impl FnOnce() -> String),
        inputs: &[PathBuf],
        page: &Page,
        summary: Value,
    ) -> Result<()> {
        let Some(path) = out else { return self.show(page, &summary) };
        let mut folder = self.open_folder(path, &[name], inputs)?;
        folder.add(name, content())?;
        self.deliver(folder, page, summary)
    }

    /// Puts the folder's files in place, prints the result and says where the files went.
    pub fn deliver(self, mut folder: Folder, page: &Page, mut summary: Value) -> Result<()> {
        let path = folder.path().to_owned();
        summary["version"] = env!("CARGO_PKG_VERSION").into();
        let listed = |sums: &crate::render::folder::Checksums| {
            let mut all = serde_json::json!({ "generator": "ufosim", "checksums": sums, "files": Vec::from_iter(sums.keys()) });
            summary.as_object().into_iter().flatten().for_each(|(key, value)| all[key] = value.clone());
            all
        };
        let sums = folder.summarise(&|sums, to| writeln!(to, "{:#}", listed(sums)))?;
        folder.commit(&sums)?;
        let (summary, names) = (listed(&sums), Vec::from_iter(sums.into_keys()));
        self.show(page, &summary)?;
        if !self.json && !self.quiet {
            let place = printable(&path.display().to_string());
            let names = textwrap::indent(&textwrap::fill(&names.join("  "), 98), "  ");
            print(&format!("\nFiles are in {place}\n{names}\n"))?;
        }
        Ok(())
    }
}

/// The flags of a command that writes a folder of results with a report.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// The folder for the result files [default: a folder under output/]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Open report.html in the browser
    #[arg(long)]
    pub open: bool,
    #[command(flatten)]
    pub console: Console,
}

impl Output {
    /// Locks `--out`, or else `output/LABEL`, for `names` and the report.
    pub fn open_folder(&self, label: &str, names: &[&str], inputs: &[PathBuf]) -> Result<Folder> {
        let names = [names, &[REPORT]].concat();
        let path = self.out.clone().unwrap_or_else(|| default_folder(label, &names, inputs));
        self.console.open_folder(&path, &names, inputs)
    }

    /// As [`Console::deliver`], with the page as `report.html` too.
    pub fn deliver(&self, mut folder: Folder, page: &Page, summary: Value) -> Result<()> {
        let report = folder.path().join(REPORT);
        folder.add(REPORT, html::render(page))?;
        self.console.deliver(folder, page, summary)?;
        if self.open && open::that_detached(&report).is_err() {
            self.console.note(&format!("No browser could be started. Open {} yourself.", report.display()));
        }
        Ok(())
    }
}

/// `output/LABEL`, with a number added if that folder holds an input.
pub fn default_folder(label: &str, names: &[&str], inputs: &[PathBuf]) -> PathBuf {
    super::delivery::default_folder(label, &claim(names, inputs), &|_| true)
}

fn claim(names: &[&str], inputs: &[PathBuf]) -> Claim {
    Claim {
        names: names.iter().map(|&name| name.into()).collect(),
        inputs: inputs.into(),
        ..Claim::default()
    }
}

/// Writes to standard output. A reader that has had enough, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout();
    printed(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

pub fn print_json(write: &dyn Fn(&mut dyn Write) -> std::io::Result<()>) -> Result<()> {
    let mut stdout = EscapingControls(std::io::BufWriter::new(std::io::stdout().lock()));
    printed(write(&mut stdout).and_then(|()| stdout.flush()))
}

fn printed(outcome: std::io::Result<()>) -> Result<()> {
    match outcome {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::write(Path::new("standard output"), cause))
        }
        _ => Ok(()),
    }
}

pub fn warn(warnings: &[Warning]) {
    if !warnings.is_empty() {
        let _ = write!(
            anstream::stderr(),
            "\n{}",
            terminal::render(&Page { warnings: warnings.into(), ..Page::default() })
        );
    }
}

pub fn print_error(error: &Error) {
    const ALARM: Style = AnsiColor::Red.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{ALARM}error:{ALARM:#} {error}");
}

/// JSON escapes only the control characters below the space; terminals obey some above it too.
struct EscapingControls<W>(W);

impl<W: Write> Write for EscapingControls<W> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if bytes.iter().all(|&byte| byte <= b'~') {
            return self.0.write(bytes);
        }
        // The serializer writes whole characters.
        for c in String::from_utf8_lossy(bytes).chars() {
            match c > ' ' && is_control(c) {
                true => write!(self.0, "\\u{:04x}", c as u32)?,
                false => write!(self.0, "{c}")?,
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.0.flush()
    }
}

/// Set by Ctrl-C, from the first call on. A second Ctrl-C ends the program at once.
pub fn interrupt_flag() -> &'static Arc<AtomicBool> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    FLAG.get_or_init(|| {
        let flag = Arc::new(AtomicBool::new(false));
        // Without the handlers Ctrl-C still ends the program, only less tidily.
        let _ = signal_hook::flag::register_conditional_default(SIGINT, flag.clone());
        let _ = signal_hook::flag::register(SIGINT, flag.clone());
        flag
    })
}

/// A shell stops its loop only if the program dies of the signal, and not if it merely exits.
pub fn die_if_interrupted() {
    if interrupt_flag().load(Ordering::Relaxed) {
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}
