//! The limits on a scenario's size.

use super::Fault;
use crate::error::Error;
use crate::scenario::config::{Config, MAX_NAMED};
use crate::scenario::metric::Metrics;

/// The most figures in a table of periods by metrics.
pub const MAX_CELLS: usize = 400_000;

pub fn check_sizes(config: &Config) -> Result<(), Fault> {
    let sizes = [
        ("nations", config.nations.len()),
        ("categories", config.categories.len()),
        ("ufos", config.ufos.len()),
        ("aliens.teams", config.aliens.teams.len()),
    ];
    if let Some((key, size)) = sizes.into_iter().find(|&(_, size)| size > MAX_NAMED) {
        let error = Error::input(format!("`{key}` has {size} entries, and the limit is {MAX_NAMED}"));
        return Err(Fault::new(key, error.help("remove some")));
    }
    if config.nations.is_empty() {
        return Err(Fault::new("nations", Error::input("there are no nations").help("keep at least one")));
    }
    Ok(())
}

pub fn check_metrics(config: &Config, metrics: &Metrics) -> Result<(), Fault> {
    if let Some(name) = metrics.clash() {
        let (family, id) = name.split_once('_').unwrap_or_default();
        let error = Error::input(format!("the id `{id}` would give a second metric called `{name}`"));
        let table = if family == "ufos" { "ufos" } else { "nations" };
        return Err(Fault::new(&format!("{table}.{id}"), error.help("choose another id")));
    }
    let cells = config.months as usize * metrics.len();
    if cells > MAX_CELLS {
        let error = Error::input(format!(
            "{} months of {} metrics are past the limit of {MAX_CELLS} figures",
            config.months,
            metrics.len()
        ));
        return Err(Fault::new(
            "months",
            error.help(format!("play at most {} months", MAX_CELLS / metrics.len())),
        ));
    }
    Ok(())
}
