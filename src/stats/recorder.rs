//! The listener that turns a campaign's events into rows of metrics.

use super::Periods;
use crate::campaign::{
    AtEnding, Campaign, EndCause, Ending, Event, HappinessCause, Listener, Pick, Tag, World,
};
use crate::scenario::metric::{Fixed, MILLION};
use crate::scenario::rules::{BattleResult, Rules};
use crate::units::{Credits, Day, Tick};

/// Stands in a row for a mean that has no cases.
pub const NO_FIGURE: i64 = i64::MIN;

/// More than the most metrics that a scenario can have.
const ROW_ROOM: usize = 512;
/// A day holds at most 48 ticks of 1,000 UFOs at once.
const DAY_BITS: u32 = 20;
const MEANS: [Fixed; 3] = [Fixed::PickMean, Fixed::AliensPerMission, Fixed::AliensPerBattle];
const PEAKS: [Fixed; 3] = [Fixed::PeakUfos, Fixed::Busiest3Days, Fixed::LongestQuietDays];

/// One campaign's figures. A row has each metric at its `index`, multiplied by its `scale`.
#[derive(Clone, Debug)]
pub struct Record {
    pub ending: Ending,
    /// The whole campaign, parts of periods included.
    pub totals: Vec<i64>,
    rows: Vec<i64>,
}

impl Record {
    /// A row for each period that the campaign lived through.
    pub fn periods(&self) -> std::slice::ChunksExact<'_, i64> {
        self.rows.chunks_exact(self.totals.len())
    }

    /// Those rows, end to end.
    pub fn cells(&self) -> &[i64] {
        &self.rows
    }
}

/// Plays campaigns of one scenario and records them.
pub struct Sampler<'r>(Campaign<'r, Recorder<'r>>);

impl<'r> Sampler<'r> {
    pub fn new(rules: &'r Rules, periods: &'r Periods, at_ending: AtEnding) -> Self {
        Self(Campaign::new(rules, at_ending, Recorder::new(rules, periods)))
    }

    pub fn play(&mut self, run: u64) -> &Record {
        self.0.listener().reset();
        let ending = self.0.play(run);
        self.0.listener().complete(ending)
    }
}

struct Recorder<'r> {
    rules: &'r Rules,
    periods: &'r Periods,
    record: Record,
    /// The open period's counts and peaks, and the sums of its means.
    open: [i64; ROW_ROOM],
    /// The cases of each of [`MEANS`] in the open period, and in the campaign.
    cases: [[i64; 3]; 2],
    peaks: [i64; 3],
    /// The index in `periods.bounds` of the next bound, and its day.
    next_bound: (usize, u32),
    opened_on: u32,
    /// The day after the last on which a UFO appeared.
    quiet_since: u32,
    /// The UFOs of that last day, and of the two before it, in [`DAY_BITS`] each.
    recent_ufos: i64,
    ufos_by_cycle: Vec<i64>,
}

impl<'r> Recorder<'r> {
    fn new(rules: &'r Rules, periods: &'r Periods) -> Self {
        let ending = Ending { cause: EndCause::Horizon, day: 0 };
        Self {
            rules,
            periods,
            record: Record { ending, totals: vec![0; rules.metrics.len()], rows: Vec::new() },
            open: [0; ROW_ROOM],
            cases: [[0; 3]; 2],
            peaks: [0; 3],
            next_bound: (0, Day::NEVER.0),
            opened_on: 0,
            quiet_since: 0,
            recent_ufos: 0,
            ufos_by_cycle: vec![0; rules.calendar.cycles.len()],
        }
    }

    fn reset(&mut self) {
        let first_day = self.rules.start.tick.day().0;
        self.record.rows.clear();
        self.record.totals.fill(0);
        self.open[..self.record.totals.len()].fill(0);
        self.ufos_by_cycle.fill(0);
        (self.cases, self.peaks, self.recent_ufos) = Default::default();
        (self.opened_on, self.quiet_since) = (first_day, first_day);
        self.await_bound(usize::from(self.periods.bounds.first() == Some(&first_day)));
    }

    fn await_bound(&mut self, index: usize) {
        self.next_bound = (index, self.periods.bounds.get(index).copied().unwrap_or(Day::NEVER.0));
    }

    #[inline(always)]
    fn add(&mut self, metric: Fixed, amount: i64) {
        self.open[metric as usize] += amount;
    }

    #[inline(always)]
    fn count(&mut self, metric: Fixed) {
        self.add(metric, 1);
    }

    #[inline(always)]
    fn count_member(&mut self, metric: Fixed, first: usize, member: impl Into<usize>) {
        self.count(metric);
        self.open[(first + member.into()) % ROW_ROOM] += 1;
    }

    /// `mean` indexes [`MEANS`].
    #[inline(always)]
    fn add_case(&mut self, mean: usize, millionths: i64) {
        self.add(MEANS[mean], millionths);
        self.cases[0][mean] += 1;
    }

    fn add_pick(&mut self, pick: Pick) {
        // A formula of the user's can give any share at all.
        let share = (pick.value / f64::from(pick.interest)).clamp(-1e5, 1e5);
        self.add_case(0, (share * MILLION as f64) as i64);
    }

    /// Money saturates, since a sum of extreme prices could overflow.
    fn add_credits(&mut self, metric: Fixed, Credits(credits): Credits) {
        self.open[metric as usize] = (self.open[metric as usize] + credits).min(super::Moments::LIMIT);
    }

    #[inline(always)]
    fn reach(&mut self, metric: Fixed, value: i64) {
        self.open[metric as usize] = self.open[metric as usize].max(value);
    }

    #[inline]
    fn note_ufo(&mut self, day: u32) {
        self.note_quiet_until(day);
        let gap = (day + 1 - self.quiet_since).min(3);
        self.recent_ufos = (self.recent_ufos << (DAY_BITS * gap) & ((1 << (3 * DAY_BITS)) - 1)) + 1;
        self.quiet_since = day + 1;
        // The product's third field is the sum of all three.
        let sums = self.recent_ufos.wrapping_mul(1 | 1 << DAY_BITS | 1 << (2 * DAY_BITS));
        self.reach(Fixed::Busiest3Days, sums >> (2 * DAY_BITS) & ((1 << DAY_BITS) - 1));
    }

    /// A period sees only its own part of a lull, and the campaign all of it.
    #[inline]
    fn note_quiet_until(&mut self, day: u32) {
        self.reach(Fixed::LongestQuietDays, i64::from(day) - i64::from(self.quiet_since.max(self.opened_on)));
        self.peaks[2] = self.peaks[2].max(i64::from(day) - i64::from(self.quiet_since));
    }

    /// Moves the open period into the totals, and into a row too if it is a whole one.
    fn close(&mut self, now: Tick, world: &World, is_whole: bool) {
        self.note_quiet_until(now.day().0);
        for (peak, metric) in self.peaks.iter_mut().zip(PEAKS) {
            *peak = self.open[metric as usize].max(*peak);
        }
        let row = &mut self.open[..self.record.totals.len()];
        self.record.totals.iter_mut().zip(&*row).for_each(|(total, count)| *total += count);
        let [cases, all_cases] = &mut self.cases;
        all_cases.iter_mut().zip(&*cases).for_each(|(all, more)| *all += more);
        if is_whole {
            finish_row(row, self.rules, now, world, *cases);
            self.record.rows.extend_from_slice(row);
        }
        row.fill(0);
        row[Fixed::PeakUfos as usize] = world.aliens.fleet.ufos().into();
        (*cases, self.opened_on) = ([0; 3], now.day().0);
    }

    /// The rate can be worked out only after the overtime, when each cycle's UFOs have all appeared.
    fn complete(&mut self, ending: Ending) -> &Record {
        let (width, mut total) = (self.record.totals.len(), 0);
        for (row, weights) in self.record.rows.chunks_exact_mut(width).zip(&self.periods.cycle_weights) {
            row[Fixed::UfosRate as usize] =
                weights.iter().map(|&(cycle, weight)| self.ufos_by_cycle[cycle] * weight).sum();
            total += row[Fixed::UfosRate as usize];
        }
        self.record.totals[Fixed::UfosRate as usize] = total;
        self.record.ending = ending;
        &self.record
    }
}

/// Turns the sums of means into means, and reads the levels.
fn finish_row(row: &mut [i64], rules: &Rules, now: Tick, world: &World, cases: [i64; 3]) {
    for (metric, cases) in MEANS.into_iter().zip(cases) {
        row[metric as usize] = row[metric as usize].checked_div(cases).unwrap_or(NO_FIGURE);
    }
    let (metrics, World { aliens, earth, forces, .. }) = (&rules.metrics, world);
    fill(&mut row[metrics.interest_by_category.clone()], aliens.interest.by_category(), i64::from);
    let happiness =
        fill(&mut row[metrics.happiness_by_nation.clone()], earth.nations.happiness(), millionths);
    let xvi = fill(&mut row[metrics.xvi_by_nation.clone()], aliens.infection.levels(), i64::from);
    let levels = [
        (Fixed::Interest, rules.calendar.interest.at(now).into()),
        (Fixed::Happiness, happiness),
        (Fixed::Xvi, xvi * MILLION),
        (Fixed::AlienBases, aliens.bases.len() as i64),
        (Fixed::Bases, forces.bases.working().count() as i64),
        (Fixed::Credits, earth.treasury.credits().0),
        (Fixed::ResearchDone, (earth.research.share_done(rules) * MILLION as f64) as i64),
        (Fixed::StaffHired, earth.staff.all_hired().into()),
        (Fixed::StaffIdle, earth.staff.all_idle().into()),
    ];
    levels.into_iter().for_each(|(metric, value)| row[metric as usize] = value);
}

/// Fills `cells` from `values`, and returns their sum.
#[inline]
fn fill<T: Copy>(cells: &mut [i64], values: &[T], convert: impl Fn(T) -> i64) -> i64 {
    let mut sum = 0;
    for (cell, &value) in cells.iter_mut().zip(values) {
        *cell = convert(value);
        sum += *cell;
    }
    sum
}

#[inline]
fn millionths(happiness: f32) -> i64 {
    // Adding 2^23 leaves the rounded whole number in the low bits, with no conversion to pay for.
    i64::from((happiness * MILLION as f32 + 8_388_608.0).to_bits() & 0x7f_ffff)
}

impl Listener for Recorder<'_> {
    /// Inlined into each rule, where all but one arm fall away.
    #[inline(always)]
    fn hear(&mut self, now: Tick, about: Option<Tag>, event: Event) {
        use crate::campaign::Cancellation::{NoAlienBase, NoSite, NoType, UfoLimit};
        let metrics = &self.rules.metrics;
        match event {
            Event::Created { pick, .. } => {
                self.count_member(
                    Fixed::Missions,
                    metrics.missions_by_category.start,
                    about.unwrap_or_default().category,
                );
                pick.into_iter().for_each(|pick| self.add_pick(pick));
            }
            Event::Null { pick, .. } => {
                self.count(Fixed::NullEvents);
                self.add_pick(pick);
            }
            Event::Began { ufo, aliens, ufos, cycle } => {
                self.add_case(1, i64::from(aliens) * MILLION);
                if let Some(ufo) = ufo {
                    self.count_member(Fixed::Ufos, metrics.ufos_by_type.start, ufo);
                    self.ufos_by_cycle[cycle as usize] += 1;
                    self.reach(Fixed::PeakUfos, ufos.into());
                    self.note_ufo(now.day().0);
                }
            }
            Event::Chosen { is_repeat } => self.add(Fixed::EventRepeats, is_repeat.into()),
            Event::Cancelled(cause) => {
                self.count(Fixed::Cancelled);
                self.count(match cause {
                    NoType => Fixed::CancelledNoType,
                    UfoLimit => Fixed::CancelledUfoLimit,
                    NoAlienBase => Fixed::CancelledNoAlienBase,
                    NoSite => Fixed::CancelledNoSite,
                });
            }
            Event::Succeeded { was_seen } => {
                self.count(Fixed::Succeeded);
                self.count(if was_seen { Fixed::MissedSeen } else { Fixed::MissedUnseen });
            }
            Event::Stopped => self.count(Fixed::Stopped),
            Event::Happiness { from, to, cause, .. } => {
                let change = millionths(to) as i32 - millionths(from) as i32;
                let (gained, lost) = (change.max(0).into(), (-change).max(0).into());
                match cause {
                    HappinessCause::Drain { .. } => self.add(Fixed::HappinessLostDrain, lost),
                    HappinessCause::Subversion => self.add(Fixed::HappinessLostSubversion, lost),
                    HappinessCause::Battle => {
                        self.add(Fixed::HappinessGainedBattles, gained);
                        self.add(Fixed::HappinessLostBattles, lost);
                    }
                    HappinessCause::Sale => {
                        self.add(Fixed::HappinessGainedSales, gained);
                        self.add(Fixed::HappinessLostSales, lost);
                    }
                }
            }
            Event::Detected => self.count(Fixed::UfosDetected),
            Event::ShotDown { .. } => self.count(Fixed::UfosShotDown),
            Event::BaseAttacked { base } => {
                self.count_member(Fixed::BaseAttacks, metrics.attacks_by_base.start, base)
            }
            Event::Battle { aliens, soldiers_dead, result, .. } => {
                self.count(Fixed::Battles);
                self.count(if matches!(result, BattleResult::Won { .. }) {
                    Fixed::BattlesWon
                } else {
                    Fixed::BattlesLost
                });
                self.add(Fixed::SoldiersLost, soldiers_dead.into());
                self.add_case(2, i64::from(aliens) * MILLION);
            }
            Event::Loot { credits } => self.add_credits(Fixed::Sales, credits),
            Event::Sold { credits, .. } => {
                self.count(Fixed::UfosSold);
                self.add_credits(Fixed::Sales, credits);
            }
            Event::AlienBaseDestroyed { .. } => self.count(Fixed::AlienBasesDestroyed),
            Event::Budget { income, .. } => self.add_credits(Fixed::Income, income),
            Event::Cycle { .. }
            | Event::Moved { .. }
            | Event::Landed { .. }
            | Event::Interest { .. }
            | Event::InterceptorSent { .. }
            | Event::Escaped
            | Event::SiteSeen { .. }
            | Event::SquadSent { .. }
            | Event::SquadTooLate { .. }
            | Event::BaseLost { .. }
            | Event::Stored { .. }
            | Event::AlienBaseBuilt { .. }
            | Event::AlienBaseFound { .. }
            | Event::XviStarted
            | Event::Bought { .. } => {}
        }
    }

    #[inline]
    fn next_midnight(&self, _: Day) -> Day {
        Day(self.next_bound.1)
    }

    #[inline]
    fn midnight(&mut self, day: Day, world: &World) {
        let (index, bound) = self.next_bound;
        if day.0 == bound {
            self.close(day.midnight(), world, index > 0);
            self.await_bound(index + 1);
        }
    }

    fn finish(&mut self, now: Tick, world: &World) {
        self.close(now, world, false);
        finish_row(&mut self.record.totals, self.rules, now, world, self.cases[1]);
        PEAKS
            .into_iter()
            .zip(self.peaks)
            .for_each(|(metric, peak)| self.record.totals[metric as usize] = peak);
    }
}
