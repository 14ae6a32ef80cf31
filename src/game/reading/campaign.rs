//! A `campaign` block, which becomes a difficulty level.

use super::{Origin, Reader, plain_id};
use crate::game::Version;
use crate::game::save::STAFF_KINDS;

pub const MAX_DIFFICULTY: f64 = 4.0;

/// The keys that every version has, and that are 0 when absent.
const PLAIN_KEYS: [(&str, &str); 5] = [
    ("loss.min_happiness", "minhappiness"),
    ("loss.max_debt", "maxdebts"),
    ("loss.empty_base_cost", "basecost"),
    ("loss.xvi_level", "xvirate"),
    ("budget.credits", "credits"),
];

/// The game calls its standard level `main`.
pub fn level_name(campaign: &str) -> String {
    if campaign == "main" { "standard".into() } else { plain_id(campaign) }
}

impl Reader<'_, '_> {
    pub(super) fn campaign(&mut self) {
        self.date();
        self.pace();
        self.keys_of_later_versions();
        PLAIN_KEYS.iter().for_each(|(key, path)| self.copy(key, self.campaign, path, 0.0));
        self.salaries();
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
        let usual = if self.catalogue.version == Version::V24 { 22.0 } else { 24.0 };
        let hours = self.constant("HOURS_PER_ONE_INTEREST", usual).trunc();
        self.set_number(
            "interest.hours_per_point",
            hours - difficulty,
            Origin::Difficulty(self.campaign, hours),
        );
        if self.base["categories"].get("building").is_some() {
            let how = Origin::Derived("1, 2 or 3, as the campaign's `difficulty` is below, at or above 0");
            self.set_number("xvi.start_missions.building", 2.0 + difficulty.clamp(-1.0, 1.0), how);
        }
    }

    /// These began in the program and moved into the scripts. Scripts between releases may have any.
    fn keys_of_later_versions(&mut self) {
        let (campaign, version) = (self.campaign, self.catalogue.version);
        let is_scripted = |path, since| version >= since || campaign.body.field(path).is_some();
        for (key, path, name, usual) in [
            ("interest.initial", "initialinterest", "INITIAL_OVERALL_INTEREST", 20.0),
            ("spawn.empty_chance", "uforeductionrate", "NON_OCCURRENCE_PROBABILITY", 0.75),
        ] {
            if is_scripted(path, Version::V25) {
                let default =
                    if campaign.body.field(path).is_some() { usual } else { self.constant(name, usual) };
                self.copy(key, campaign, path, default);
            } else {
                self.set_from_constant(key, name);
            }
        }
        for (key, path, name, default) in [
            ("spawn.min_slots", "minmissions", "MINIMUM_MISSIONS_PER_CYCLE", 5.0),
            ("spawn.max_slots", "maxmissions", "MAXIMUM_MISSIONS_PER_CYCLE", 17.0),
        ] {
            // A checkout that still has the constant does not read the key.
            if is_scripted(path, Version::Dev) && self.compiled.value(name).is_none() {
                self.copy(key, campaign, path, default);
            } else {
                self.set_from_constant(key, name);
            }
        }
        for (key, path, default) in [
            ("alien_bases.from_interest", "alienbaseinterest", 200.0),
            ("research.rate", "researchrate", 0.8),
            ("staff.rate", "employeerate", 1.0),
        ] {
            if is_scripted(path, Version::V25) {
                self.copy(key, campaign, path, default);
            }
        }
    }

    /// The defaults are 2.4's. Later versions drop a campaign that lacks a key.
    fn salaries(&mut self) {
        let campaign = self.campaign;
        let has_overhead =
            self.catalogue.version < Version::Dev || campaign.body.field("salary.admin_initial").is_some();
        let overhead = |reader: &mut Self, key: &str, path: &str, default| match has_overhead {
            true => reader.copy(key, campaign, path, default),
            false => reader.set(key, 0, Origin::Derived("this version has no administration costs")),
        };
        for kind in STAFF_KINDS {
            self.copy(&format!("staff.{kind}s.initial"), campaign, &format!("{kind}s"), 0.0);
            self.copy(&format!("staff.{kind}s.pay"), campaign, &format!("salary.{kind}_base"), 3000.0);
            overhead(self, &format!("staff.{kind}s.overhead"), &format!("salary.admin_{kind}"), 75.0);
        }
        overhead(self, "budget.overhead", "salary.admin_initial", 1000.0);
        self.copy("budget.debt_interest", campaign, "salary.debt_interest", 0.005);
    }
}
