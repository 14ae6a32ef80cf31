//! `ufosim zones`.

mod report;

use std::path::Path;

use serde::Serialize;

use self::report::places::{self, Place};
use self::report::{Atlas, FILES};
use crate::commands::about::About;
use crate::commands::command::{Answer, Command, File, Writes};
use crate::commands::context::Context;
use crate::commands::flags::ScenarioArgs;
use crate::error::{Error, Result};
use crate::experiment::themes;
use crate::globe::zones::parse_position;
use crate::render::page::Page;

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
pub struct Request {
    /// Only give the theme of this place, and write no files unless --out is given. May be repeated
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true)]
    at: Vec<String>,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Command for Request {
    type Answer = Survey;
    const WRITES: Writes = Writes::Folder;

    fn run(&self, cx: &Context) -> Result<Survey> {
        let position = |text: &String| parse_position(text).map_err(|error| error.at(format!("--at {text}")));
        let positions = self.at.iter().map(position).collect::<Result<Vec<_>>>()?;
        let scenario = cx.scenario(&self.scenario)?;
        let zones = &scenario.rules().zones;
        if zones.markers.is_empty() {
            return Err(Error::input("there are no markers").at(scenario.name()).help(
                "add some under [zones.markers], such as cairo = { at = [30, 31], theme = \"city\" }",
            ));
        }
        let at: Vec<Place> = positions.into_iter().filter_map(|at| Place::new(zones, at)).collect();
        if !at.is_empty() && !cx.is_asked_for_files() {
            return Ok(Survey { about: About::new(&scenario, None), at, atlas: None });
        }
        cx.declare(&format!("zones {}", scenario.name()), &FILES, &scenario.inputs())?;
        let runs = scenario.config().runs;
        let counts = cx.play(runs, |runner, _| themes::count(runner, &scenario))?;
        Ok(Survey { about: About::new(&scenario, Some(runs)), at, atlas: Some(Atlas::new(zones, counts)) })
    }
}

#[derive(Serialize)]
pub struct Survey {
    #[serde(flatten)]
    about: About,
    at: Vec<Place>,
    #[serde(flatten)]
    atlas: Option<Atlas>,
}

impl Survey {
    fn title(&self) -> String {
        format!("Zones: {}", self.about.scenario.name())
    }
}

impl Answer for Survey {
    fn page(&self) -> Page {
        let (scenario, lead) = (&self.about.scenario, places::sentences(&self.at));
        let Some(atlas) = &self.atlas else {
            return Page { lead, warnings: scenario.warnings(), ..Page::default() };
        };
        let mut page = Page { lead, ..self.about.page(self.title()) };
        atlas.add_to(&scenario.rules().zones, &mut page);
        page
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        let texts =
            self.atlas.iter().flat_map(|it| it.files(&self.about.scenario.rules().zones, &self.title()));
        Ok(FILES.into_iter().zip(texts).map(|(name, text)| File::new(name, text)).collect())
    }
}
