//! The number of aliens in a mission.

use super::fault::{Fault, check_order, check_rising, index_of};
use crate::error::Error;
use crate::globe::{Weighted, below};
use crate::scenario::config::{AlienModel, AliensConfig, Config, MAX_ALIENS, TeamStep};

const MAX_TEAM_STEPS: usize = 2000;

/// The rows of a team that hold at some interest, of which each battle draws one.
#[derive(Clone, Copy, Debug, Default)]
pub struct TeamSize {
    team: u16,
    first_row: u16,
    rows: u16,
}

pub struct Aliens {
    config: AliensConfig,
    teams: Vec<Vec<TeamStep>>,
    map_limits: Option<Weighted<u8>>,
}

impl Aliens {
    pub(super) fn new(config: &Config) -> Result<Self, Fault> {
        let aliens = &config.aliens;
        for (id, steps) in &aliens.teams {
            let key = format!("aliens.teams.{id}");
            if steps.len() > MAX_TEAM_STEPS {
                let error =
                    Error::input(format!("`{key}` has more than the limit of {MAX_TEAM_STEPS} steps"));
                return Err(Fault::new(&key, error.help("merge some")));
            }
            check_rising(&key, "interest", steps.chunk_by(|a, b| a.0 == b.0).map(|rows| rows[0].0))?;
            steps.iter().try_for_each(|step| check_order(&key, step.1, step.2))?;
        }
        aliens
            .maps
            .iter()
            .try_for_each(|group| check_order("aliens.maps", group.limits[0], group.limits[1]))?;
        let map_limits = Weighted::new(aliens.maps.iter().flat_map(|group| {
            let limits = group.limits[0]..=group.limits[1];
            limits.clone().map(move |limit| (limit, group.share / limits.len() as f64))
        }));
        Ok(Self { config: aliens.clone(), teams: aliens.teams.values().cloned().collect(), map_limits })
    }

    /// The index of the team that `key` names. With no name it is the first.
    pub(super) fn team(config: &Config, id: &str, key: &str) -> Result<usize, Fault> {
        if id.is_empty() || config.aliens.model == AlienModel::Formula {
            return Ok(0);
        }
        index_of(&config.aliens.teams, "team", id, key).map(usize::from)
    }

    /// The limit of a random battle map, from the low half of `bits`.
    pub fn map_limit(&self, bits: u32) -> u32 {
        self.map_limits.as_ref().map_or(MAX_ALIENS, |limits| limits.pick(bits << 16).into())
    }

    /// The size of a team whose mission is born at `interest`.
    pub fn team_size(&self, team: usize, interest: u32) -> TeamSize {
        let steps = self.teams.get(team).map_or(&[][..], Vec::as_slice);
        let step = steps.iter().rfind(|step| step.0 <= interest).or(steps.first());
        let from = step.map_or(0, |step| step.0);
        let [first, end] =
            [steps.partition_point(|it| it.0 < from), steps.partition_point(|it| it.0 <= from)];
        TeamSize { team: team as u16, first_row: first as u16, rows: (end - first) as u16 }
    }

    /// Whether the number depends on the interest at the time of the battle.
    pub fn follows_current_interest(&self) -> bool {
        self.config.model == AlienModel::Formula
    }

    /// The number before any cut, from the high half of `bits`.
    pub fn wanted(&self, team: TeamSize, interest: impl FnOnce() -> u32, bits: u32) -> u32 {
        let config = &self.config;
        if !self.follows_current_interest() {
            let row = usize::from(team.first_row) + below(team.rows.into(), bits) as usize;
            let row = self.teams.get(usize::from(team.team)).and_then(|rows| rows.get(row));
            // What the draw of the row has left of the bits.
            let bits = bits.wrapping_mul(team.rows.into());
            return row
                .map_or(config.minimum, |TeamStep(_, fewest, most)| fewest + below(most - fewest + 1, bits));
        }
        let highest = config.base + interest() / config.interest_divisor + config.spread;
        highest.saturating_sub(below(2 * config.spread + 1, bits)).max(config.minimum)
    }

    /// Added aliens come after the cuts, or a full crew would hide them.
    pub fn with_extras(&self, count: u32, from_event: u8) -> u32 {
        (count as i32 + i32::from(from_event) + self.config.extra).clamp(1, MAX_ALIENS as i32) as u32
    }
}

#[cfg(test)]
mod tests {
    use crate::Scenario;

    fn range(preset: &str, category: usize, birth_interest: u32, interest: u32) -> [u32; 2] {
        let scenario = Scenario::preset(preset, &[]);
        let rules = scenario.rules();
        let mut ends = [0, u32::MAX].map(|bits| {
            rules.aliens.wanted(
                rules.aliens.team_size(rules.categories[category].team, birth_interest),
                || interest,
                bits,
            )
        });
        ends.sort_unstable();
        ends
    }

    #[test]
    fn the_formula_of_2012_follows_the_current_interest() {
        assert_eq!(
            [20, 200, 400].map(|interest| range("standard", 0, 20, interest)),
            [[4, 5], [7, 9], [11, 13]]
        );
    }

    #[test]
    fn rows_with_one_interest_are_equally_likely() {
        let scenario =
            Scenario::preset("ufoai-2.5", &["aliens.teams.scouts=[[0,2,2],[50,2,3],[50,8,8],[99,5,5]]"]);
        let aliens = &scenario.rules().aliens;
        let drawn = |birth| {
            [0, 1, 2, 3].map(|quarter| aliens.wanted(aliens.team_size(0, birth), || 0, quarter << 30))
        };
        assert_eq!([49, 50, 99].map(drawn), [[2; 4], [2, 3, 8, 8], [5; 4]]);
    }

    #[test]
    fn the_released_teams_follow_the_interest_at_birth() {
        let by_birth = |category| {
            [49, 50, 80, 110, 200, 250, 280, 310].map(|birth| range("ufoai-2.5", category, birth, 999))
        };
        assert_eq!(by_birth(0), [[3, 4], [4, 6], [4, 8], [4, 8], [4, 8], [4, 8], [4, 8], [4, 8]]);
        for category in [4, 5] {
            assert_eq!(
                by_birth(category),
                [[4, 6], [4, 6], [6, 8], [8, 10], [8, 10], [8, 12], [8, 12], [8, 12]]
            );
        }
        for category in [1, 2, 6] {
            assert_eq!(
                by_birth(category),
                [[4, 6], [6, 8], [8, 10], [8, 10], [10, 12], [10, 14], [10, 18], [10, 18]]
            );
        }
        for category in [3, 7] {
            assert_eq!(
                by_birth(category),
                [[4, 8], [6, 8], [6, 8], [6, 10], [6, 10], [8, 12], [10, 18], [10, 18]]
            );
        }
    }
}
