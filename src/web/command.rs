//! The live page's door to the commands. A request's fields become arguments, so they get the same checks.

use std::io::Write;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use indicatif::ProgressBar;
use serde::Deserialize;

use super::form::{self, Fields};
use super::served::{Choice, Served};
use crate::commands::answer::{AnyAnswer, Envelope};
use crate::commands::context::{Context, Door};
use crate::commands::delivery::Destination;
use crate::commands::entry::Call;
use crate::commands::registry;
use crate::error::{Error, Result};
use crate::input::unknown;
use crate::render::html;
use crate::render::page::Page;

/// Room for a long trace.
const MAX_PAGE_BYTES: usize = 4 << 20;
const REPORTING_TIME: Duration = Duration::from_millis(250);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Question {
    pub scenario: Choice,
    pub fields: Fields,
    /// Whether the answer's JSON is wanted beside its page.
    pub json: bool,
    /// Which of its files is wanted. A name that ends in `.zip` stands for all.
    pub file: String,
}

/// Keeps the latest news of the work, for whoever reports it.
struct Watcher {
    stop: Arc<AtomicBool>,
    bar: Mutex<ProgressBar>,
    preview: Mutex<Option<Page>>,
}

impl Watcher {
    fn new(stop: &Arc<AtomicBool>) -> Self {
        Self { stop: stop.clone(), bar: ProgressBar::hidden().into(), preview: None.into() }
    }

    fn news(&self) -> String {
        let share = |bar: &ProgressBar| bar.position() as f64 / bar.length().unwrap_or(0).max(1) as f64;
        let progress = self.bar.lock().map_or(0.0, |bar| share(&bar).min(1.0));
        let preview = self.preview.lock().ok().and_then(|mut page| page.take());
        format!(r#"{{"progress":{progress},"preview":{}}}"#, preview.as_ref().map_or("null".into(), as_json))
    }
}

impl Door for Watcher {
    fn stop_flag(&self) -> Arc<AtomicBool> {
        self.stop.clone()
    }

    fn progress(&self, total: u64, _: &str) -> ProgressBar {
        let bar = ProgressBar::with_draw_target(Some(total), indicatif::ProgressDrawTarget::hidden());
        self.bar.lock().iter_mut().for_each(|kept| **kept = bar.clone());
        bar
    }

    fn preview(&self, page: &dyn Fn() -> Page) {
        let page = page();
        self.preview.lock().iter_mut().for_each(|kept| **kept = Some(page.clone()));
    }
}

pub fn as_json(page: &Page) -> String {
    html::to_json(page, MAX_PAGE_BYTES)
}

struct Reply {
    answer: Box<dyn AnyAnswer>,
    page: Page,
    envelope: Envelope,
    destination: Destination,
}

/// `name` is such as `odds/risk`.
fn ask(served: &Served, name: &str, question: &Question, door: &Watcher) -> Result<Reply> {
    let entries = registry::all();
    let matches = form::read(&entries, name, &question.fields)?;
    let call = Call::find(&entries, &matches).ok_or_else(|| Error::input("no command was named"))?;
    let has_scenario = call.grammar.get_arguments().any(|flag| flag.get_id() == "set");
    let (own, choice) = (call.words(|_| true), &question.scenario);
    let shared = |is_kept: &dyn Fn(&str) -> bool| {
        if has_scenario { served.words(choice, is_kept) } else { Vec::new() }
    };
    // A list of players or levels takes the place of the one that is served.
    let is_listed = |flag: &str| own.iter().any(|word| word == flag);
    let is_kept = |id: &str| {
        !(id == "player" && is_listed("--players") || id == "difficulty" && is_listed("--difficulties"))
    };
    let cx = Context {
        door,
        threads: served.threads(),
        shown: Some(if has_scenario { served.shown(choice)? } else { Default::default() }),
        scenario_words: shared(&|id| id != "runs"),
        destination: Mutex::new(served.destination(call.writes)),
    };
    let answer = call.run(&cx).map_err(|error| form::blame_field(&call.grammar, error))?;
    let (mut page, envelope) = call.present(&*answer, [shared(&is_kept), own].concat());
    form::name_fields(&call.grammar, &mut page);
    Ok(Reply {
        answer,
        page,
        envelope,
        destination: cx.destination.into_inner().unwrap_or_else(|it| it.into_inner()),
    })
}

pub fn page(served: &Served, name: &str, question: &Question, stop: &Arc<AtomicBool>) -> Result<Page> {
    ask(served, name, question, &Watcher::new(stop)).map(|reply| reply.page)
}

/// Sends lines of `{progress, preview}` during the work, and then `{page, answer}`.
pub fn report(
    served: &Served,
    name: &str,
    question: &Question,
    stop: &Arc<AtomicBool>,
    send: &(dyn Fn(String) + Sync),
) -> Result<()> {
    let (watcher, (is_working, has_ended)) = (&Watcher::new(stop), mpsc::channel::<()>());
    let Reply { answer, page, envelope, .. } = std::thread::scope(|scope| {
        scope.spawn(move || {
            while has_ended.recv_timeout(REPORTING_TIME) == Err(mpsc::RecvTimeoutError::Timeout) {
                send(watcher.news());
            }
        });
        let _is_working = is_working;
        ask(served, name, question, watcher)
    })?;
    let mut json = Vec::new();
    if !question.json || answer.write_json(&envelope, &mut json).is_err() {
        json = b"null".into();
    }
    // Within JSON's strings, line ends are escaped.
    json.retain(|&byte| byte != b'\n');
    send(format!(r#"{{"page":{},"answer":{}}}"#, as_json(&page), String::from_utf8_lossy(&json)));
    Ok(())
}

pub fn file(served: &Served, name: &str, question: &Question, stop: &Arc<AtomicBool>) -> Result<Vec<u8>> {
    let Reply { answer, page, destination, .. } = ask(served, name, question, &Watcher::new(stop))?;
    let files = destination.files(&*answer, &page, "".as_ref())?;
    let Some(folder) = question.file.strip_suffix(".zip") else {
        let found = files.iter().find(|file| file.0 == question.file).map(|file| file.1.clone());
        return found
            .ok_or_else(|| unknown("file", &question.file, files.iter().map(|file| file.0.as_str())));
    };
    let pack = || {
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (name, content) in &files {
            archive.start_file(format!("{folder}/{name}"), zip::write::SimpleFileOptions::default())?;
            archive.write_all(content)?;
        }
        archive.finish().map(std::io::Cursor::into_inner)
    };
    pack().map_err(|cause| Error::write(question.file.as_ref(), cause))
}
