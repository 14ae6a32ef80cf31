//! The list of commands in `ufosim --help`, by job.

use anstyle::Style;

use crate::commands::registry;

const WIDTH: usize = 100;

/// `grammar` has the commands that only the command line has, and gains the others.
pub fn with_commands(grammar: clap::Command) -> clap::Command {
    let own = ("In the browser and the shell", Vec::from_iter(grammar.get_subcommands().cloned()));
    let jobs =
        registry::by_job().map(|(job, entries)| (job, Vec::from_iter(entries.iter().map(|it| it.grammar()))));
    let [heading, bold] = [Style::new().bold().underline(), Style::new().bold()];
    let mut list = format!("{heading}Commands:{heading:#}\n");
    for (job, commands) in jobs.iter().chain([&own]) {
        list += &format!(" {job}\n");
        for command in commands {
            let about =
                textwrap::fill(&command.get_about().map(ToString::to_string).unwrap_or_default(), WIDTH - 15);
            let about = about.replace('\n', &format!("\n{:15}", ""));
            list += &format!("  {bold}{:<12}{bold:#} {about}\n", command.get_name());
        }
    }
    let template = format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{list}\n{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    );
    grammar.subcommands(jobs.into_iter().flat_map(|(_, commands)| commands)).help_template(template)
}
