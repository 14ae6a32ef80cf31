//! A JSON list that waits on disk once it is large, so that a result may outgrow memory.

use std::cell::RefCell;
use std::io::{Read, Seek, Write};
use std::path::Path;

use serde::ser::{Error as _, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use tempfile::SpooledTempFile;

use crate::error::{Error, Result};

const IN_MEMORY: usize = 16 << 20;
/// Past this many bytes nobody reads it by eye, and entries are not indented.
const READABLE: usize = 2 << 20;

pub struct Spool {
    file: RefCell<SpooledTempFile>,
    lengths: Vec<usize>,
}

impl Spool {
    pub fn new() -> Self {
        Self { file: RefCell::new(SpooledTempFile::new(IN_MEMORY)), lengths: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.lengths.is_empty()
    }

    pub fn push(&mut self, item: &impl Serialize) -> Result<()> {
        let failed = |cause: std::io::Error| Error::write(Path::new(&std::env::temp_dir()), cause);
        let text = match self.lengths.iter().sum::<usize>() < READABLE {
            true => serde_json::to_string_pretty(item).map(|text| text.replace('\n', "\n    ")),
            false => serde_json::to_string(item),
        };
        let text = text.map_err(|cause| failed(cause.into()))?;
        self.lengths.push(text.len());
        self.file.get_mut().write_all(text.as_bytes()).map_err(failed)
    }
}

impl Serialize for Spool {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut file, mut list) =
            (self.file.borrow_mut(), serializer.serialize_seq(Some(self.lengths.len()))?);
        file.rewind().map_err(S::Error::custom)?;
        for &length in &self.lengths {
            let mut bytes = vec![0; length];
            file.read_exact(&mut bytes).map_err(S::Error::custom)?;
            list.serialize_element(serde_json::from_slice::<&RawValue>(&bytes).map_err(S::Error::custom)?)?;
        }
        list.end()
    }
}
