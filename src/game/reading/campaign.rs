//! A `campaign` block, which becomes a difficulty level.

use super::{Origin, Reader, plain_id};
use crate::error::{Error, Result};
use crate::game::Feature;
use crate::game::save::STAFF_KINDS;
use crate::scenario::reach::xvi_start_missions;
use crate::scenario::version::MAX_DIFFICULTY;

/// The game calls its standard level `main`.
pub fn level_name(campaign: &str) -> String {
    if campaign == "main" { "standard".into() } else { plain_id(campaign) }
}

impl Reader<'_, '_> {
    pub(super) fn campaign(&mut self) -> Result<()> {
        self.set(
            "game_version",
            serde_json::json!(self.catalogue.version()),
            Origin::Derived("the scripts' version"),
        );
        self.date();
        self.pace();
        if !self.catalogue.has(Feature::Overhead) {
            let keys = STAFF_KINDS.map(|kind| format!("staff.{kind}s.overhead"));
            for key in keys.into_iter().chain(["budget.overhead".into()]) {
                self.set(key, 0, Origin::Derived("not charged by this version"));
            }
        }
        if self.number("interest.initial") == self.number("interest.final") {
            let field = self.campaign.body.field("initialinterest");
            return Err(Error::input(
                "the game dies as this campaign starts, as its first interest is the final one",
            )
            .at(self.campaign.script.place(field.map_or(self.campaign.start, |field| field.span.start)))
            .help("move `initialinterest` or FINAL_OVERALL_INTEREST by at least 1"));
        }
        Ok(())
    }

    fn date(&mut self) {
        let [year, day, hour @ ..] = self.campaign.body.numbers("date") else {
            return self.assume("A campaign with no `date` starts on the usual day.");
        };
        let days = 365.0 * year.trunc() + day.trunc();
        self.set_number("calendar.year", (days / 365.0).floor(), Origin::Date(self.campaign));
        self.set_number("calendar.day", days.rem_euclid(365.0), Origin::Date(self.campaign));
        if hour.first() != Some(&6.0) {
            self.assume("Play starts at 06:00, whatever hour the campaign's `date` gives.");
        }
    }

    fn pace(&mut self) {
        let difficulty =
            self.campaign.body.number("difficulty").unwrap_or(0.0).clamp(-MAX_DIFFICULTY, MAX_DIFFICULTY);
        let usual = self.catalogue.version().release().hours_per_point;
        let hours = self.constant("HOURS_PER_ONE_INTEREST", usual).trunc();
        self.set_number(
            "interest.hours_per_point",
            hours - difficulty,
            Origin::Difficulty(self.campaign, hours),
        );
        if self.base["categories"].get("building").is_some() {
            let how = Origin::Derived("1, 2 or 3, as the campaign's `difficulty` is below, at or above 0");
            let (key, missions) = xvi_start_missions(difficulty);
            self.set_number(key, missions, how);
        }
    }
}
