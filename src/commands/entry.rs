//! A command with its type forgotten, as the doors see it.

use clap::ArgMatches;

use super::answer::{AnyAnswer, Envelope};
use super::command::Command;
use super::context::Context;
use super::flags::shell_line;
use super::output::{Output, Writes};
use crate::error::{Error, Result};
use crate::render::estimate::partial;
use crate::render::page::Page;

type Run = fn(&ArgMatches, &Context) -> Result<Box<dyn AnyAnswer>>;

pub struct Entry {
    pub name: &'static str,
    describe: fn(clap::Command) -> clap::Command,
    kind: Kind,
}

enum Kind {
    Command(Writes, Run),
    Group(Vec<Entry>),
}

impl Entry {
    pub fn of<C: Command>(name: &'static str) -> Self {
        let run: Run = |matches, cx| Ok(Box::new(C::from_arg_matches(matches).map_err(refusal)?.run(cx)?));
        Self { name, describe: C::augment_args, kind: Kind::Command(C::WRITES, run) }
    }

    /// Commands under one name. `Help` is an empty struct that holds the group's summary and examples.
    pub fn group<Help: clap::Args>(name: &'static str, members: Vec<Self>) -> Self {
        Self { name, describe: Help::augment_args, kind: Kind::Group(members) }
    }

    pub fn grammar(&self) -> clap::Command {
        let own = (self.describe)(clap::Command::new(self.name));
        match &self.kind {
            Kind::Command(writes, _) => own.args(Output::flags(*writes)),
            Kind::Group(members) => own
                .subcommands(members.iter().map(Self::grammar))
                .subcommand_required(true)
                .arg_required_else_help(true),
        }
    }
}

fn refusal(error: clap::Error) -> Error {
    Error::input(error.to_string())
}

/// A command with its arguments.
pub struct Call<'a> {
    /// Such as "odds risk".
    pub name: String,
    pub matches: &'a ArgMatches,
    pub grammar: clap::Command,
    pub writes: Writes,
    run: Run,
}

impl<'a> Call<'a> {
    /// The command among `entries` that `matches` has as its subcommand.
    pub fn find(entries: &[Entry], matches: &'a ArgMatches) -> Option<Self> {
        let (name, matches) = matches.subcommand()?;
        let entry = entries.iter().find(|entry| entry.name == name)?;
        match &entry.kind {
            &Kind::Command(writes, run) => {
                Some(Self { name: name.into(), matches, grammar: entry.grammar(), writes, run })
            }
            Kind::Group(members) => Self::find(members, matches)
                .map(|call| Self { name: format!("{name} {}", call.name), ..call }),
        }
    }

    pub fn run(&self, cx: &Context) -> Result<Box<dyn AnyAnswer>> {
        (self.run)(self.matches, cx)
    }

    /// The answer's page, marked if it is partial, and what its JSON holds beside it.
    pub fn present(&self, answer: &dyn AnyAnswer, arguments: Vec<String>) -> (Page, Envelope) {
        let (mut page, finished) = (answer.page(), answer.cut_short_after());
        if let Some(provenance) = &mut page.provenance {
            provenance.command = shell_line(self.name.split(' ').map(String::from).chain(arguments));
        }
        if let Some(finished) = &finished {
            page.title += " (partial)";
            page.warnings.insert(0, partial(finished));
        }
        let (command, notes, warnings) = (self.name.clone(), page.notes.clone(), page.warnings.clone());
        (page, Envelope { command, notes, warnings, partial: finished.is_some(), ..Envelope::default() })
    }

    /// The arguments that were given for the flags whose ids are kept, without the command's name.
    pub fn words(&self, is_kept: impl Fn(&str) -> bool) -> Vec<String> {
        let typed = typed(&self.grammar, self.matches).into_iter();
        typed.filter(|(id, _)| is_kept(id)).flat_map(|(_, words)| words).collect()
    }
}

/// The id of each flag that was given, with the words that give it, in their order.
pub fn typed(grammar: &clap::Command, matches: &ArgMatches) -> Vec<(String, Vec<String>)> {
    let is_given = |id: &str| matches.value_source(id) == Some(clap::parser::ValueSource::CommandLine);
    let mut flags = Vec::from_iter(grammar.get_arguments().filter(|flag| is_given(flag.get_id().as_str())));
    flags.sort_by_key(|flag| matches.index_of(flag.get_id().as_str()));
    let spelt = |flag: &clap::Arg| {
        let mut words = Vec::new();
        for values in matches.get_raw_occurrences(flag.get_id().as_str()).into_iter().flatten() {
            let values = values.filter(|_| flag.get_action().takes_values());
            let mut values = Vec::from_iter(values.map(|value| value.to_string_lossy().into_owned()));
            if let Some(delimiter) = flag.get_value_delimiter() {
                values = vec![values.join(&delimiter.to_string())];
            }
            match (flag.get_long(), &values[..]) {
                (Some(name), [value]) if value.starts_with('-') => words.push(format!("--{name}={value}")),
                (name, _) => words.extend(name.map(|name| format!("--{name}")).into_iter().chain(values)),
            }
        }
        (flag.get_id().to_string(), words)
    };
    flags.into_iter().map(spelt).collect()
}
