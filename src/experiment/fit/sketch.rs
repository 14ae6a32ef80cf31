//! A player's keys, drawn from a record and a guess at the habits that it leaves open.
//!
//! Whatever the record counts becomes purchases, in the order in which the counts rose. Past its last day each count
//! goes on rising at its mean rate so far.

use serde_json::{Value, json};

use super::habits::{Habit, Habits};
use super::observe::Observations;
use super::record::{Entry, Figure, Record};
use crate::scenario::Scenario;
use crate::scenario::config::{BuildingKind, Config};
use crate::scenario::rules::{Goods, MONTH_DAYS};

/// How far past the record the plan is carried on.
const MONTHS_AHEAD: u32 = 14;
const MAX_PURCHASES: usize = 500;
/// Where only a sheet tells of them, one squad is taken for this many soldiers. The others guard bases.
const SOLDIERS_PER_SQUAD: f64 = 20.0;
/// What a bill holds beyond the record's counts is put into these by turns, or else into batteries.
const AMENITIES: [BuildingKind; 5] = {
    use BuildingKind::*;
    [Hospital, Radar, Containment, Storage, AntimatterStore]
};

/// A count over time that never falls: its value on day 0, on each of the record's days, and in the months after.
struct Track(Vec<(u32, f64)>);

impl Track {
    fn new(first: f64, known: impl IntoIterator<Item = (u32, f64)>) -> Self {
        let mut points = vec![(0, first)];
        for (day, value) in known {
            points.push((day, value.max(points[points.len() - 1].1)));
        }
        let (last_day, last) = points[points.len() - 1];
        let rate = (last - first) / f64::from(last_day.max(2 * MONTH_DAYS));
        let later = (1..=MONTHS_AHEAD).map(|month| month * MONTH_DAYS);
        points.extend(later.map(|days| (last_day + days, last + rate * f64::from(days))));
        Self(points)
    }

    fn map(&self, change: impl Fn(u32, f64) -> f64) -> Self {
        Self(self.0.iter().map(|&(day, value)| (day, change(day, value))).collect())
    }

    fn on(&self, day: u32) -> f64 {
        self.0.iter().rfind(|point| point.0 <= day).map_or(0.0, |point| point.1)
    }

    /// The day by which it has come to `level`, if it rose evenly between its points.
    fn reaches(&self, level: f64) -> Option<f64> {
        let at = self.0.iter().position(|point| point.1 >= level)?;
        let ((before, from), (day, to)) = (self.0[at.saturating_sub(1)], self.0[at]);
        Some(
            f64::from(before)
                + f64::from(day - before) * if to > from { (level - from) / (to - from) } else { 1.0 },
        )
    }

    /// The day after the last on which it was seen to be under `count`.
    fn earliest(&self, count: u32) -> u32 {
        self.0[1..].iter().rfind(|point| point.1.round() < count.into()).map_or(0, |point| point.0 + 1)
    }

    /// The day on which it comes to each whole number above its first.
    fn steps(&self, most: usize) -> impl Iterator<Item = (u32, f64)> {
        let counts = (self.0[0].1.round() as u32 + 1..).take_while(move |&count| count as usize <= most);
        let rounded = self.map(|_, value| value.round());
        counts.map_while(move |count| Some((count, rounded.reaches(count.into())?)))
    }
}

pub struct Sketcher<'a> {
    pub record: &'a Record,
    /// With the player whose habits fill the record's gaps.
    pub scenario: &'a Scenario,
    /// That player on the record's days.
    pub usual: &'a Observations,
}

impl Sketcher<'_> {
    /// Keys of a player file, with their values.
    pub fn keys(&self, habits: &Habits) -> Vec<(&'static str, Value)> {
        let (config, start) = (self.scenario.config(), &self.scenario.rules().start);
        let bases = self.counted(Figure::Bases, 1.0, habits);
        let [soldiers, scientists, workers, pilots] =
            [0, 1, 2, 3].map(|kind| self.counted(Figure::STAFF[kind], start.hired[kind].into(), habits));
        let by_soldiers =
            soldiers.map(|day, it| (it / SOLDIERS_PER_SQUAD).round().clamp(1.0, bases.on(day).round()));
        let squads = self.saved(1.0, |it| Some(it.estate.as_ref()?.squads)).unwrap_or(by_soldiers);
        let by_pilots = pilots.map(|day, it| (it - squads.on(day)).max(1.0));
        let interceptors = self.saved(1.0, |it| Some(it.estate.as_ref()?.interceptors)).unwrap_or(by_pilots);
        let towers =
            self.saved(0.0, |it| Some(it.estate.as_ref()?.towers)).unwrap_or(bases.map(|_, it| it - 1.0));
        let places = self.places();

        let mut plan =
            Purchases { scenario: self.scenario, haste: habits.get(Habit::Haste), entries: Vec::new() };
        let most_bases = plan.add(Goods::Base, &bases, places.len().min(config.economy.max_bases));
        plan.add(Goods::Yard, &self.counted(Figure::Yards, 0.0, habits), 8);
        let most_squads = plan.add(Goods::Squad, &squads, most_bases);
        let most_towers = plan.add(Goods::Tower, &towers, 3 * most_bases);
        plan.add(Goods::Interceptor, &interceptors, 4 * most_bases);
        let lead = habits.get(Habit::ResearchLead);
        plan.add_room(Goods::Laboratory, BuildingKind::Laboratory, &scientists, lead);
        let workshop = of_kind(config, BuildingKind::Workshop);
        workshop.into_iter().for_each(|it| plan.add_room(it, BuildingKind::Workshop, &workers, 0.0));
        self.add_other_buildings(&mut plan, habits, &bases);

        let squad_size = f64::from(config.player.ground.squad_size);
        let [guards, guarded] = self.record.days().into_iter().fold([0.0; 2], |[guards, guarded], day| {
            [guards + (soldiers.on(day) - squad_size * squads.on(day)).max(0.0), guarded + bases.on(day)]
        });
        let mut keys = vec![
            ("scientists", self.scientist_steps(&scientists, &plan, lead)),
            ("bases.days", json!(vec![0; most_bases - 1])),
            ("bases.towers", json!(most_towers.div_ceil(most_bases))),
            ("ground.squad_days", json!(vec![0; most_squads - 1])),
            ("plan.garrison", json!(((guards / guarded).round() as u32).min(64))),
            ("plan.most_bill", json!(1.1)),
        ];
        keys.extend((!self.record.places.is_empty()).then(|| ("bases.places", places.into())));
        let own = Habit::ALL.into_iter().filter_map(|habit| Some((habit.described().0?, habits.get(habit))));
        keys.extend(
            own.map(|(key, value)| (key, if value > 1.0 { json!(value as i64) } else { json!(value) })),
        );
        let order: Vec<&String> = self
            .record
            .topics()
            .iter()
            .filter_map(|&it| Some(config.topics.get_index(it.into())?.0))
            .collect();
        keys.extend((!order.is_empty()).then(|| ("plan.research", json!(order))));
        keys.push(("plan.purchases", plan.finish()));
        keys
    }

    /// Where the record never counts it, it grows as the usual player's does, times `Growth`.
    fn counted(&self, figure: Figure, first: f64, habits: &Habits) -> Track {
        let entries = self.record.entries.iter().enumerate();
        let value = |at, entry: &Entry| match self.record.has(figure) {
            true => entry.get(figure),
            false => Some(first + habits.get(Habit::Growth) * (self.usual.mean(at, figure) - first)),
        };
        Track::new(first, entries.filter_map(|(at, (&day, entry))| Some((day, value(at, entry)?))))
    }

    /// What savegames count, if there are any.
    fn saved(&self, first: f64, count: impl Fn(&Entry) -> Option<u32>) -> Option<Track> {
        let counts =
            self.record.entries.iter().filter_map(|(&day, entry)| Some((day, f64::from(count(entry)?))));
        let counts: Vec<_> = counts.collect();
        (!counts.is_empty()).then(|| Track::new(first, counts))
    }

    /// Those of the savegames, and then the usual ones.
    fn places(&self) -> Vec<Value> {
        let usual = self.scenario.config().player.bases.places.iter().map(|place| place.at);
        let spacing = self.scenario.rules().player.base_spacing;
        let usual = usual
            .filter(|at| !self.record.places.iter().any(|own| own.point().is_within(spacing, at.point())));
        let rounded = |degrees: f64| (degrees * 10.0).round() / 10.0;
        self.record
            .places
            .iter()
            .copied()
            .chain(usual)
            .take(16)
            .map(|at| json!({ "at": [rounded(at.0), rounded(at.1)] }))
            .collect()
    }

    /// A player who had scientists for a month and finished nothing does no research.
    fn scientist_steps(&self, scientists: &Track, plan: &Purchases, lead: f64) -> Value {
        let done = self.record.latest(Figure::ResearchPoints).or(self.record.latest(Figure::TopicsDone));
        if done.is_some_and(|(day, done)| done == 0.0 && day >= MONTH_DAYS) {
            return json!([]);
        }
        let mut steps: Vec<[u32; 2]> = Vec::new();
        let mut since = 0;
        for &(day, count) in &scientists.0 {
            let from = plan.order_day(Goods::Laboratory, std::mem::replace(&mut since, day).into(), lead);
            match (steps.last_mut(), (count.round() as u32).min(10_000)) {
                (Some(last), count) if last[0] == from || last[1] == count => last[1] = count,
                (_, count) => steps.push([from, count]),
            }
        }
        steps.truncate(100);
        json!(steps)
    }

    /// Savegames list them. For a sheet they are whatever makes up the bill.
    fn add_other_buildings(&self, plan: &mut Purchases, habits: &Habits, bases: &Track) {
        let (config, lots) = (self.scenario.config(), &self.scenario.rules().economy.lots);
        let batteries = [BuildingKind::MissileBattery, BuildingKind::LaserBattery];
        let [amenities, batteries] = [&AMENITIES[..], &batteries]
            .map(|kinds| Vec::from_iter(kinds.iter().filter_map(|&kind| of_kind(config, kind))));
        // How many the bases' own bundles hold by a day.
        let bundled = |goods: Goods, day: f64| {
            let within = |lot: &crate::scenario::rules::Lot| {
                lot.pieces.iter().filter(|it| it.building.map(Goods::Building) == Some(goods)).count()
            };
            within(&lots.first_base) as u32
                + within(&lots.base) as u32 * (bases.on(day as u32).round() as u32 - 1)
        };
        for &goods in amenities.iter().chain(&batteries) {
            let count = |entry: &Entry| {
                Some(entry.estate.as_ref()?.buildings.get(goods.name(config)).copied().unwrap_or(0))
            };
            self.saved(bundled(goods, 0.0).into(), count)
                .iter()
                .for_each(|track| _ = plan.add(goods, track, 64));
        }
        let upkeep =
            Track::new(0.0, self.record.days().into_iter().zip(habits.further_upkeep.iter().copied()));
        let (mut spent, mut bought) = ([0.0; 2], [Vec::new(), Vec::new()]);
        for _ in 0..MAX_PURCHASES / 2 {
            let share = habits.get(Habit::Batteries);
            let kind = usize::from(share >= 1.0 || spent[1] < share * (spent[0] + spent[1]));
            let choices = [&amenities, &batteries][kind];
            let Some(day) = upkeep.reaches(spent[0] + spent[1] + 2500.0) else { return };
            let has = |goods: Goods| {
                bundled(goods, day) + bought[kind].iter().filter(|&&it| it == goods).count() as u32
            };
            let Some(&goods) =
                choices.iter().min_by_key(|&&goods| plan.crowding(goods, has(goods), day, self))
            else {
                return;
            };
            plan.push(goods, has(goods) + 1, day, 0.0);
            spent[kind] +=
                goods.lot(&self.scenario.rules().economy).map_or(0, |lot| lot.upkeep().0).max(1000) as f64;
            bought[kind].push(goods);
        }
    }
}

/// The best building of a kind.
fn of_kind(config: &Config, kind: BuildingKind) -> Option<Goods> {
    let all = config.buildings.values().enumerate().filter(|(_, it)| it.kind == kind);
    all.max_by(|a, b| a.1.level.total_cmp(&b.1.level)).map(|(at, _)| Goods::Building(at.into()))
}

struct Purchases<'a> {
    scenario: &'a Scenario,
    haste: f64,
    /// Each with the day that gives its place in the order, and its earliest day.
    entries: Vec<(f64, u32, Goods, u32)>,
}

impl Purchases<'_> {
    /// A record also counts what is still being built, so nothing is ordered while it shows none.
    /// Returns how many there are in the end.
    fn add(&mut self, goods: Goods, track: &Track, most: usize) -> usize {
        let (steps, days) = (Vec::from_iter(track.steps(most)), self.days(goods));
        for &(count, day) in &steps {
            let from = self.order_day(goods, day.max(f64::from(track.earliest(count)) + days), 0.0);
            self.entries.push((day - days, from, goods, count));
        }
        steps.last().map_or(track.0[0].1.round() as usize, |step| step.0 as usize)
    }

    /// As many as `staff` need.
    fn add_room(&mut self, goods: Goods, kind: BuildingKind, staff: &Track, lead: f64) {
        let each = goods.lot(&self.scenario.rules().economy).map_or(1, |lot| lot.room(kind).max(1));
        let needed = staff.map(|_, count| (count / f64::from(each) - 0.25).ceil());
        needed.steps(30).for_each(|(count, day)| self.push(goods, count, day, lead));
    }

    fn push(&mut self, goods: Goods, up_to: u32, day: f64, lead: f64) {
        self.entries.push((day - self.days(goods) - lead, self.order_day(goods, day, lead), goods, up_to));
    }

    fn days(&self, goods: Goods) -> f64 {
        goods.lot(&self.scenario.rules().economy).map_or(0, |lot| lot.days()).into()
    }

    /// The earliest day on which to order what should work by `day`.
    fn order_day(&self, goods: Goods, day: f64, lead: f64) -> u32 {
        ((day - self.days(goods) - lead) * (1.0 - self.haste)) as u32
    }

    /// What is cheap to keep and not yet common comes first, and what research is unlikely to allow yet comes last.
    fn crowding(&self, goods: Goods, count: u32, day: f64, sketcher: &Sketcher) -> (bool, i64) {
        let economy = &self.scenario.rules().economy;
        let Some(lot) = goods.lot(economy) else { return (true, i64::MAX) };
        let done = sketcher.record.topics();
        let is_far = |topic: &_| {
            let route = economy.routes.cheapest(*topic);
            route.is_none_or(|route| {
                route.points > 0
                    && (day < 200.0 || !done.is_empty() && !route.topics.iter().all(|it| done.contains(it)))
            })
        };
        (lot.topics.iter().any(is_far), i64::from(count + 1) * lot.upkeep().0)
    }

    fn finish(mut self) -> Value {
        self.entries.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.entries.truncate(MAX_PURCHASES);
        // Of a run of the same goods from the same day, the last says it all.
        self.entries.dedup_by(|next, last| {
            (next.1, next.2) == (last.1, last.2) && {
                last.3 = next.3;
                true
            }
        });
        let entry = |&(_, from, goods, up_to): &(f64, u32, Goods, u32)| match from {
            0 => json!({ "buy": goods.name(self.scenario.config()), "up_to": up_to.min(1000) }),
            _ => {
                json!({ "buy": goods.name(self.scenario.config()), "up_to": up_to.min(1000), "from_day": from })
            }
        };
        self.entries.iter().map(entry).collect()
    }
}
