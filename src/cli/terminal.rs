//! Running a command for someone at a terminal.

use std::io::{BufRead, Read};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use indicatif::{ProgressBar, ProgressStyle};

use super::console::{print, print_error, print_json, remark, warn};
use super::interrupt::interrupt_flag;
use crate::commands::answer::{AnyAnswer, Envelope};
use crate::commands::context::{Context, Door, Respond};
use crate::commands::delivery::{Destination, REPORT};
use crate::commands::entry::Call;
use crate::commands::flags::ScenarioArgs;
use crate::commands::output::Output;
use crate::error::{Error, Result};
use crate::input::printable;
use crate::render::page::Page;
use crate::render::terminal;

const GOAL_MISSED: u8 = 1;
const LONGEST_LINE: usize = 200;

struct Terminal<'a> {
    name: &'a str,
    output: &'a Output,
    /// Not to be said twice running.
    last_note: Mutex<String>,
    has_conversed: AtomicBool,
}

pub fn execute(call: &Call) -> Result<ExitCode> {
    let output = Output::read(call.matches);
    let door = Terminal {
        name: &call.name,
        output: &output,
        last_note: Mutex::default(),
        has_conversed: false.into(),
    };
    let shared = ScenarioArgs::grammar();
    let is_shared = |id: &str| shared.get_arguments().any(|flag| flag.get_id() == id);
    let cx = Context {
        door: &door,
        threads: call.matches.try_get_one::<u16>("threads").ok().flatten().map(|&threads| threads.into()),
        shown: None,
        scenario_words: call.words(|id| is_shared(id) && !["runs", "threads"].contains(&id)),
        destination: Mutex::new(Destination::new(Some(output.clone()), call.writes, &call.words(|_| true))),
    };
    let answer = call.run(&cx)?;
    if door.has_conversed.load(Ordering::Relaxed) {
        return Ok(ExitCode::SUCCESS);
    }
    let (page, mut envelope) = call.present(&*answer, call.words(|id| !Output::FLAGS.contains(&id)));
    let folder = cx.destination().deliver(&*answer, &page, &mut envelope)?;
    door.show(&*answer, page, &envelope)?;
    answer.parting_note().iter().for_each(|note| door.note(note));
    if let Some((path, names)) = folder {
        if !output.json && !output.quiet {
            let names = textwrap::indent(&textwrap::fill(&names.join("  "), 98), "  ");
            print(&format!("\nFiles are in {}\n{names}\n", printable(&path.display().to_string())))?;
        }
        let report = path.join(REPORT);
        if output.open && open::that_detached(&report).is_err() {
            door.note(&format!("No browser could be started. Open {} yourself.", report.display()));
        }
    }
    match (envelope.partial, answer.misses_a_goal()) {
        (true, _) => Err(Error::interrupted()),
        (false, true) => Ok(GOAL_MISSED.into()),
        (false, false) => Ok(ExitCode::SUCCESS),
    }
}

impl Terminal<'_> {
    /// Prints the result. Warnings follow on standard error.
    fn show(&self, answer: &dyn AnyAnswer, mut page: Page, envelope: &Envelope) -> Result<()> {
        let mut warnings = std::mem::take(&mut page.warnings);
        match self.output.json {
            true => print_json(&|to| answer.write_json(envelope, to))?,
            false => print(&answer.text().unwrap_or_else(|| terminal::render(&page)))?,
        }
        warnings.retain(|warning| !(self.output.quiet && warning.is_remark));
        warn(&warnings);
        Ok(())
    }
}

impl Door for Terminal<'_> {
    fn stop_flag(&self) -> Arc<AtomicBool> {
        interrupt_flag().clone()
    }

    fn progress(&self, total: u64, unit: &str) -> ProgressBar {
        let template = format!("{{bar:40}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{msg}}");
        match ProgressStyle::with_template(&template) {
            Ok(style) if !self.output.quiet => ProgressBar::new(total).with_style(style),
            _ => ProgressBar::hidden(),
        }
    }

    fn note(&self, text: &str) {
        if !self.output.quiet
            && self.last_note.lock().is_ok_and(|mut last| std::mem::replace(&mut *last, text.into()) != text)
        {
            remark(text);
        }
    }

    /// A slip of the finger does not end the conversation.
    fn converse(&self, respond: Respond) -> Result<()> {
        self.has_conversed.store(true, Ordering::Relaxed);
        while let Some(line) = next_line().map_err(|error| error.at("standard input"))? {
            match respond(&line) {
                Ok(answer) => {
                    let envelope = Envelope { command: self.name.into(), ..Envelope::default() };
                    self.show(&*answer, answer.page(), &envelope)?;
                    print("\n")?;
                }
                Err(error) => print_error(&error),
            }
        }
        Ok(())
    }
}

fn next_line() -> Result<Option<String>> {
    let mut line = Vec::new();
    let read = std::io::stdin().lock().take(LONGEST_LINE as u64).read_until(b'\n', &mut line);
    if read.map_err(|cause| Error::input(cause.to_string()))? == LONGEST_LINE {
        return Err(Error::input("a line is too long").help("write one short question on each"));
    }
    let line = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned();
    Ok(Some(line).filter(|line| !line.is_empty()))
}
