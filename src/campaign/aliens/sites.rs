//! The sites at which missions are at work, which drain their nations' happiness and spread XVI.

use super::mission::Mission;
use crate::campaign::{Context, Listener};
use crate::globe::Point;
use crate::scenario::config::MissionKind;
use crate::scenario::rules::Rules;
use crate::units::{MissionId, NationId, NationSet};

pub struct OpenSites {
    by_nation: Vec<u32>,
    hosts: NationSet,
    xvi: Vec<(MissionId, Point, Option<NationId>)>,
}

impl OpenSites {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { by_nation: vec![0; rules.nations.len()], hosts: NationSet::default(), xvi: Vec::new() }
    }

    /// The nations that have any.
    pub fn hosts(&self) -> NationSet {
        self.hosts
    }

    pub fn count_in(&self, nation: NationId) -> u32 {
        self.by_nation[nation]
    }

    pub fn spread_xvi(&self) -> bool {
        !self.xvi.is_empty()
    }

    pub(super) fn xvi_sources(&self) -> impl Iterator<Item = (Point, Option<NationId>)> {
        self.xvi.iter().map(|&(_, place, host)| (place, host))
    }

    pub(super) fn open(&mut self, mission: &mut Mission, cx: &mut Context<impl Listener>) {
        (mission.is_site_open, mission.is_site_seen) = (true, false);
        if let Some(host) = mission.host {
            self.by_nation[host] += 1;
            self.hosts.set(host, true);
        }
        if mission.kind == MissionKind::Xvi {
            self.xvi.push((mission.id, mission.site(), mission.host));
        }
        cx.note_work_for_midnight();
    }

    pub(super) fn close(&mut self, mission: &mut Mission) {
        mission.sites_left += 1;
        if !std::mem::take(&mut mission.is_site_open) {
            return;
        }
        if let Some(host) = mission.host {
            self.by_nation[host] -= 1;
            self.hosts.set(host, self.by_nation[host] > 0);
        }
        if mission.kind == MissionKind::Xvi
            && let Some(at) = self.xvi.iter().position(|source| source.0 == mission.id)
        {
            self.xvi.swap_remove(at);
        }
    }
}
