//! `ufosim zones`.

pub mod report;

use serde_json::json;

use crate::commands::console::Output;
use crate::commands::flags::{ScenarioArgs, provenance};
use crate::commands::scenario::report::{page_about, summary_about};
use crate::commands::zones::report::places;
use crate::commands::zones::report::places::Place;
use crate::commands::zones::report::{Atlas, FILES};
use crate::error::{Error, Result};
use crate::experiment::themes;
use crate::globe::zones::parse_position;
use crate::render::page::Page;
use crate::scenario::Scenario;

/// Show which map theme each place gets, and how well the markers cover a region
#[derive(clap::Args)]
#[command(
    after_help = "A mission takes the theme of the nearest marker. The file zones.svg draws where each one takes over.

Examples:
  ufosim zones
  ufosim zones --at 48.9,2.3 --at -33.9,151.2
  ufosim zones --set 'zones.markers.oasis={at=[25,5], theme=\"farmland\"}'
  ufosim zones my-mod.toml --player perfect"
)]
pub struct Args {
    /// Only give the theme of this place, and write no files unless --out is given. May be repeated
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true)]
    at: Vec<String>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let position = |text: &String| parse_position(text).map_err(|error| error.at(format!("--at {text}")));
        let positions = self.at.iter().map(position).collect::<Result<Vec<_>>>()?;
        let scenario = self.scenario.load()?;
        let zones = &scenario.rules().zones;
        if zones.markers.is_empty() {
            return Err(Error::input("there are no markers").at(scenario.name()).help(
                "add some under [zones.markers], such as cairo = { at = [30, 31], theme = \"city\" }",
            ));
        }
        let places: Vec<Place> = positions.into_iter().filter_map(|at| Place::new(zones, at)).collect();
        if places.is_empty() || self.output.out.is_some() || self.output.open {
            return self.survey(&scenario, &places);
        }
        let page =
            Page { lead: places::sentences(&places), warnings: scenario.warnings(), ..Page::default() };
        let mut summary = summary_about(&scenario, "zones", &page);
        summary["at"] = json!(places);
        self.output.console.show(&page, &summary)
    }

    fn survey(&self, scenario: &Scenario, places: &[Place]) -> Result<()> {
        let (runs, title) = (scenario.config().runs, format!("Zones: {}", scenario.name()));
        let mut folder = self.output.open_folder(&title, &FILES, &scenario.inputs())?;
        let counts = self
            .scenario
            .flags
            .with_progress(self.output.console, runs, |runner, _| themes::count(runner, scenario))?;
        let atlas = Atlas::new(&scenario.rules().zones, counts);
        FILES.iter().zip(atlas.files(&title)).try_for_each(|(name, text)| folder.add(name, text))?;

        let mut page = page_about(scenario, title, Some(runs));
        page.lead = places::sentences(places);
        page.provenance = Some(provenance(scenario));
        atlas.add_to(&mut page);
        let mut summary = summary_about(scenario, "zones", &page);
        summary["runs"] = runs.into();
        summary["at"] = json!(places);
        atlas.add_to_summary(&mut summary);
        self.output.deliver(folder, &page, summary)
    }
}
