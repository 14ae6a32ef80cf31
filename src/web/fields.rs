//! The forms of `/api/odds` and `/api/selector`, whose fields are the commands' flags but for a few.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use indicatif::ProgressBar;
use serde::Deserialize;

use crate::commands::context::{Context, Door, Shown};
use crate::commands::delivery::Destination;
use crate::commands::entry::{Call, Entry};
use crate::commands::registry;
use crate::error::{Error, Result};
use crate::render::page::Page;
use crate::scenario::Stack;

#[derive(Deserialize)]
pub struct Fields(IndexMap<String, String>);

struct Quiet;

impl Door for Quiet {
    fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::default()
    }

    fn progress(&self, _: u64, _: &str) -> ProgressBar {
        ProgressBar::hidden()
    }
}

impl Fields {
    pub fn odds(mut self) -> Result<Page> {
        let (game, need) = (self.take("game"), self.take("need"));
        let need = Some(need).filter(|need| !["", "0"].contains(&need.as_str()));
        let (attackers, defenders) = (self.take("attackers"), self.take("defenders"));
        let mut words = vec!["odds".into(), game.clone()];
        words.extend((game == "warlight").then(|| "--graph=both".into()));
        words.extend(match game.as_str() {
            "risk" | "ships" => vec![self.take("attack-dice"), self.take("defence-dice")],
            "death-star" => vec![self.take("total")],
            _ => vec![need.map_or(attackers, |need| format!("--need={need}")), defenders],
        });
        self.page(words, Stack::default())
    }

    pub fn selector(mut self, stack: Stack) -> Result<Page> {
        let exponents = format!("--exponent={} {}", self.take("exponent"), self.take("beside"));
        let all = (self.take("historical") == "true").then(|| "--all".into());
        self.page(["selector".into(), exponents].into_iter().chain(all).collect(), stack)
    }

    fn take(&mut self, name: &str) -> String {
        self.0.shift_remove(name).unwrap_or_default().trim().into()
    }

    fn page(self, mut words: Vec<String>, stack: Stack) -> Result<Page> {
        words.extend(self.0.iter().filter_map(|(name, value)| match value.trim() {
            "" | "false" => None,
            "true" => Some(format!("--{name}")),
            value => Some(format!("--{name}={value}")),
        }));
        let entries = registry::all();
        let grammar =
            clap::Command::new("").no_binary_name(true).subcommands(entries.iter().map(Entry::grammar));
        let matches = grammar.try_get_matches_from(words).map_err(|error| Error::input(error.to_string()))?;
        let call = Call::find(&entries, &matches).ok_or_else(|| Error::input("no command was named"))?;
        let cx = Context {
            door: &Quiet,
            threads: None,
            shown: Some(Shown { stack: stack.sealed(), game: Default::default() }),
            scenario_words: Vec::new(),
            destination: Mutex::new(Destination::new(None, call.writes, &[])),
        };
        Ok(call.run(&cx)?.page())
    }
}
