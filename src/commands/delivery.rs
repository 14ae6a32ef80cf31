//! Where an answer's files go.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::answer::{AnyAnswer, Envelope};
use super::console::default_folder;
use super::game_report::mod_folder::ModFolder;
use super::output::{Output, Writes};
use crate::error::{Error, Result};
use crate::input::read_bytes;
use crate::render::folder::{Folder, SUMMARY, StagedFile, TOML_MARK, write_whole};
use crate::render::html;
use crate::render::page::Page;

pub const REPORT: &str = "report.html";

pub struct Destination {
    /// The live page has none, and writes nothing.
    pub output: Option<Output>,
    writes: Writes,
    place: Option<Place>,
}

enum Place {
    Folder(Folder),
    Mod(PathBuf, ModFolder),
    Named(PathBuf, Vec<PathBuf>),
}

pub struct Stream(Option<StagedFile>);

impl Stream {
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.0.iter_mut().try_for_each(|file| file.write(bytes))
    }

    pub fn finish(self) -> Result<()> {
        self.0.map_or(Ok(()), StagedFile::finish)
    }
}

impl Destination {
    pub fn new(output: Option<Output>, writes: Writes) -> Self {
        Self { output, writes, place: None }
    }

    pub fn declare(
        &mut self,
        label: &str,
        names: &[&str],
        inputs: &[PathBuf],
        keeps_waiting: &dyn Fn(&Path) -> bool,
    ) -> Result<()> {
        let is_wanted = |output: &&Output| self.writes == Writes::Folder || output.asks_for_files();
        let Some(output) = self.output.as_ref().filter(is_wanted) else { return Ok(()) };
        let names = [names, &[REPORT]].concat();
        let path = output.out.clone().unwrap_or_else(|| default_folder(label, &names, inputs));
        self.place = Some(Place::Folder(Folder::open(&path, &names, inputs, || keeps_waiting(&path))?));
        Ok(())
    }

    pub fn declare_mod(&mut self, label: &str, game_folders: &[PathBuf]) -> Result<PathBuf> {
        let Some(output) = &self.output else { return Ok(label.into()) };
        let path = output.out.clone().unwrap_or_else(|| default_folder(label, &[], &[]));
        self.place = Some(Place::Mod(path.clone(), ModFolder::choose(&path, game_folders)?));
        Ok(path)
    }

    pub fn declare_named(&mut self, paths: &[PathBuf], inputs: &[PathBuf]) -> Result<()> {
        let (Some(output), Some(first)) = (&self.output, paths.first()) else { return Ok(()) };
        let is_ours = read_bytes(first).is_ok_and(|bytes| bytes.starts_with(TOML_MARK.as_bytes()));
        let has_content = |path: &&PathBuf| path.metadata().is_ok_and(|it| it.len() > 0 || !it.is_file());
        if let Some(path) = paths.iter().find(has_content).filter(|_| !is_ours && !output.force) {
            return Err(Error::input("exists, and ufosim did not write it")
                .at(path.display())
                .help("choose another name with --to, or add --force to replace it"));
        }
        self.place = Some(Place::Named(first.parent().unwrap_or(first).into(), inputs.into()));
        Ok(())
    }

    pub fn stream(&mut self, name: &str) -> Result<Stream> {
        let Some(Place::Folder(folder)) = &mut self.place else { return Ok(Stream(None)) };
        folder.create(name).map(Some).map(Stream)
    }

    /// Writes the files, and lists them in `envelope`. Gives a folder of results with its files' names.
    pub fn deliver(
        &mut self,
        answer: &dyn AnyAnswer,
        page: &Page,
        envelope: &mut Envelope,
    ) -> Result<Option<(PathBuf, Vec<String>)>> {
        let mut json = Vec::new();
        let mut summary = |envelope: &Envelope| {
            let _ = answer.write_json(envelope, &mut json);
            serde_json::from_slice::<Value>(&json).unwrap_or_default()
        };
        match self.place.take() {
            None => {}
            Some(Place::Named(folder, inputs)) => {
                for file in answer.files(&folder)? {
                    write_whole(&folder.join(file.name), file.content, &inputs)?;
                }
            }
            Some(Place::Mod(path, folder)) => {
                envelope.listing.insert("folder".into(), path.display().to_string().into());
                let files = answer.files(&path)?.into_iter().map(|file| (file.name.into(), file.content));
                let mut summary = summary(envelope);
                folder.write(&files.collect::<Vec<_>>(), &mut summary)?;
                envelope.listing.insert("mod_files".into(), summary["mod_files"].take());
            }
            Some(Place::Folder(mut folder)) => {
                let path = folder.path().to_owned();
                answer.files(&path)?.iter().try_for_each(|file| folder.add(&file.name, &file.content))?;
                folder.add(REPORT, html::render(page))?;
                let names: Vec<String> = folder.staged().iter().cloned().chain([SUMMARY.into()]).collect();
                envelope.listing.insert("version".into(), env!("CARGO_PKG_VERSION").into());
                envelope.listing.insert("generator".into(), "ufosim".into());
                envelope.listing.insert("files".into(), names.clone().into());
                folder.commit_with(|file| answer.write_json(envelope, file))?;
                return Ok(Some((path, names)));
            }
        }
        Ok(None)
    }
}
