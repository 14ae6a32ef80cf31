//! Where an answer's files go.

use std::path::{Path, PathBuf};

use super::answer::{AnyAnswer, Envelope};
use super::output::{Output, Writes};
use crate::error::{Error, Result};
use crate::render::folder::{
    Checksums, Claim, Folder, NamedFiles, StagedFile, blocked, first_free, resolved,
};
use crate::render::html;
use crate::render::page::Page;
use crate::render::private::Privacy;

pub const REPORT: &str = "report.html";

pub struct Destination {
    /// The live page has none, and writes nothing.
    pub output: Option<Output>,
    pub privacy: Privacy,
    writes: Writes,
    place: Option<Place>,
}

enum Place {
    Folder(Folder),
    Named(NamedFiles),
}

/// Takes whole lines.
pub struct Stream(Option<StagedFile>, Privacy);

impl Stream {
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let Self(Some(file), privacy) = self else { return Ok(()) };
        file.write(privacy.hide(&String::from_utf8_lossy(bytes)).as_bytes())
    }

    pub fn finish(self) -> Result<()> {
        self.0.map_or(Ok(()), StagedFile::finish)
    }
}

/// Says what is happening, and tells whether to go on.
pub type Tell<'a> = &'a dyn Fn(&str) -> bool;

impl Destination {
    /// `words` are the command's arguments, for the paths among them.
    pub fn new(output: Option<Output>, writes: Writes, words: &[String]) -> Self {
        let mut privacy = Privacy::new();
        privacy.learn_from(words);
        Self { output, privacy, writes, place: None }
    }

    fn claim(&mut self, names: &[&str], inputs: &[PathBuf]) -> Claim {
        inputs.iter().for_each(|input| self.privacy.learn(input));
        Claim {
            names: names.iter().map(|&name| name.into()).collect(),
            inputs: inputs.into(),
            is_forced: self.output.as_ref().is_some_and(|output| output.force),
            is_exclusive: self.writes == Writes::Mod,
        }
    }

    pub fn declare(&mut self, label: &str, names: &[&str], inputs: &[PathBuf], tell: Tell) -> Result<()> {
        let claim = self.claim(&[names, &[REPORT]].concat(), inputs);
        let is_wanted = |output: &&Output| self.writes == Writes::Folder || output.asks_for_files();
        let Some(output) = self.output.as_ref().filter(is_wanted) else { return Ok(()) };
        self.open(&output.out.clone().unwrap_or_else(|| default_folder(label, &claim, tell)), claim, tell)
    }

    pub fn declare_mod(
        &mut self,
        label: &str,
        names: &[&str],
        game_folders: &[PathBuf],
        tell: Tell,
    ) -> Result<PathBuf> {
        let claim = self.claim(names, &[]);
        game_folders.iter().for_each(|folder| self.privacy.learn(folder));
        let Some(output) = &self.output else { return Ok(slug(label).into()) };
        let path = output.out.clone().unwrap_or_else(|| default_folder(label, &claim, tell));
        let real = resolved(&path);
        if let Some(game) = game_folders.iter().map(|game| resolved(game)).find(|game| real.starts_with(game))
        {
            return Err(Error::input(format!(
                "is within {}, and export never writes to a game",
                game.display()
            ))
            .at(path.display())
            .help("choose a folder outside it with --out, and copy the mod in yourself"));
        }
        self.open(&path, claim, tell).map(|()| path)
    }

    fn open(&mut self, path: &Path, claim: Claim, tell: Tell) -> Result<()> {
        let waiting = format!("Waiting for another ufosim to finish with {}", path.display());
        self.privacy.learn(path);
        self.place = Some(Place::Folder(Folder::open(path, claim, || tell(&waiting))?));
        Ok(())
    }

    pub fn declare_named(&mut self, paths: &[PathBuf], inputs: &[PathBuf]) -> Result<()> {
        let claim = self.claim(&[], inputs);
        if self.output.is_some() {
            self.place = Some(Place::Named(NamedFiles::claim(paths, claim)?));
        }
        Ok(())
    }

    pub fn stream(&mut self, name: &str) -> Result<Stream> {
        let file =
            if let Some(Place::Folder(folder)) = &mut self.place { Some(folder.create(name)?) } else { None };
        Ok(Stream(file, self.privacy.clone()))
    }

    /// The answer's files as they may be shared, with the report if its command has one.
    pub fn files(
        &self,
        answer: &dyn AnyAnswer,
        page: &Page,
        folder: &Path,
    ) -> Result<Vec<(String, Vec<u8>)>> {
        let report = matches!(self.writes, Writes::Folder | Writes::FolderIfAsked)
            .then(|| (REPORT.into(), html::render(&self.privacy.page(page)).into()));
        let files = answer.files(folder)?.into_iter().map(|file| (file.name, file.content)).chain(report);
        Ok(files.map(|(name, content)| (name.clone(), self.privacy.file(&name, content))).collect())
    }

    /// Writes the files, and lists them in `envelope`. Gives a folder of results with its files' names.
    pub fn deliver(
        &mut self,
        answer: &dyn AnyAnswer,
        page: &Page,
        envelope: &mut Envelope,
    ) -> Result<Option<(PathBuf, Vec<String>)>> {
        let mut folder = match self.place.take() {
            None => return Ok(None),
            Some(Place::Named(files)) => {
                return files.write(self.files(answer, page, files.folder())?).map(|()| None);
            }
            Some(Place::Folder(folder)) => folder,
        };
        if envelope.partial && folder.holds_a_finished_set() {
            folder.divert("partial")?;
        }
        let stage = |folder: &mut Folder| {
            let path = folder.path().to_owned();
            self.files(answer, page, &path)?
                .iter()
                .try_for_each(|(name, content)| folder.add(name, content))?;
            folder.summarise(&|checksums, to| {
                self.privacy.stream(to, |to| answer.write_json(&self.listed(envelope, &path, checksums), to))
            })
        };
        let checksums = stage(&mut folder)?;
        if let Err(error) = folder.commit(&checksums) {
            let kept =
                folder.divert("unsaved").and_then(|()| stage(&mut folder)).and_then(|it| folder.commit(&it));
            return Err(blocked(error, kept.ok().map(|()| folder.path())));
        }
        *envelope = self.listed(envelope, folder.path(), &checksums);
        Ok((self.writes != Writes::Mod).then(|| (folder.path().into(), checksums.into_keys().collect())))
    }

    fn listed(&self, envelope: &Envelope, folder: &Path, checksums: &Checksums) -> Envelope {
        let is_mod = self.writes == Writes::Mod;
        let names = checksums.keys().map(String::as_str).collect();
        let listing = [
            ("version", env!("CARGO_PKG_VERSION").into()),
            ("generator", "ufosim".into()),
            (if is_mod { "mod_files" } else { "files" }, names),
            ("checksums", checksums.clone().into_iter().collect()),
        ];
        let listing =
            listing.into_iter().chain(is_mod.then(|| ("folder", folder.display().to_string().into())));
        Envelope { listing: listing.map(|(name, value)| (name.into(), value)).collect(), ..envelope.clone() }
    }
}

fn slug(label: &str) -> String {
    let words = label.split(|c: char| !c.is_alphanumeric() && c != '.').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect()
}

/// `output/LABEL`, with a number added if a file of the user's is in the way there.
fn default_folder(label: &str, claim: &Claim, tell: Tell) -> PathBuf {
    let first = Path::new("output").join(slug(label));
    let Err(error) = claim.check(&first) else { return first };
    let free = first_free(&first, claim);
    if free != first {
        let cause = error.to_string();
        tell(&format!("Writing to {}, since {}.", free.display(), cause.lines().next().unwrap_or_default()));
    }
    free
}
