//! A command's typed result, from which its page, its JSON and its files are made.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::error::{Result, Warning};
use crate::render::page::Page;

pub trait Answer {
    fn page(&self) -> Page;

    /// The declared files, but for those that were streamed. They will lie in `folder`.
    fn files(&self, _folder: &Path) -> Result<Vec<File>> {
        Ok(Vec::new())
    }

    /// What to print in place of the page, for a pipe.
    fn text(&self) -> Option<String> {
        None
    }

    /// What was finished, if the work was interrupted: "3 of 8 points".
    fn cut_short_after(&self) -> Option<String> {
        None
    }

    /// Whether its JSON is a document in its own right, to which nothing may be added.
    fn is_bare(&self) -> bool {
        false
    }

    /// A remark for when its files are in place.
    fn parting_note(&self) -> Option<String> {
        None
    }

    fn misses_a_goal(&self) -> bool {
        false
    }
}

/// `None` is for a command that has said all it has to say, in a conversation.
impl<A: Answer> Answer for Option<A> {
    fn page(&self) -> Page {
        self.as_ref().map(A::page).unwrap_or_default()
    }

    fn files(&self, folder: &Path) -> Result<Vec<File>> {
        self.as_ref().map_or(Ok(Vec::new()), |answer| answer.files(folder))
    }
}

pub struct File {
    /// With `/` between the folders of a mod.
    pub name: String,
    pub content: Vec<u8>,
}

impl File {
    pub fn new(name: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), content: content.into() }
    }
}

/// What every command's JSON holds beside its answer.
#[derive(Clone, Default, Serialize)]
pub struct Envelope {
    pub command: String,
    /// What tells of the files that were written.
    #[serde(flatten)]
    pub listing: serde_json::Map<String, serde_json::Value>,
    pub notes: Vec<String>,
    pub warnings: Vec<Warning>,
    pub partial: bool,
}

/// Any command's answer, as the doors hold it.
pub trait AnyAnswer: Answer {
    /// Writes as it goes, since an answer may be far larger as text than it is in memory.
    fn write_json(&self, envelope: &Envelope, to: &mut dyn Write) -> io::Result<()>;
}

impl<A: Answer + Serialize> AnyAnswer for A {
    fn write_json(&self, envelope: &Envelope, to: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Whole<'a, A> {
            #[serde(flatten)]
            envelope: &'a Envelope,
            #[serde(flatten)]
            answer: &'a A,
        }
        match self.is_bare() {
            true => serde_json::to_writer_pretty(&mut *to, self)?,
            false => serde_json::to_writer_pretty(&mut *to, &Whole { envelope, answer: self })?,
        }
        to.write_all(b"\n")
    }
}
