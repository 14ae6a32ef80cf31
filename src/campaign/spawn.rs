//! From a cycle's slots to missions that have begun.

use super::agenda::{Actor, Agenda};
use super::mission::{Mission, Missions};
use super::state::INTEREST_GROUP;
use super::{Campaign, Cancellation, Draw, Event, InterestCause, Listener, Pick, Tag};
use crate::globe::whole_part;
use crate::scenario::config::{Choice, MissionKind, Stage};
use crate::scenario::rules::{Category, Roster};
use crate::selector::event_at;

/// One draw of 64 bits holds four of a slot's five chances. The selector's `R` is the fifth.
#[derive(Clone, Copy)]
struct SlotLuck(u64);

impl SlotLuck {
    const FILL_BITS: u32 = 22;

    fn of([low, high]: [u32; 2]) -> Self {
        Self(u64::from(high) << 32 | u64::from(low))
    }

    /// A slot is filled if its high word is at least this. Only the top bits of that word count.
    fn lowest_filled(empty_chance: f64) -> u64 {
        ((empty_chance * f64::from(1 << Self::FILL_BITS) + 0.5) as u64) << (u32::BITS - Self::FILL_BITS)
    }

    /// Under `total`, from the next 16 bits.
    fn category(self, total: u64) -> u64 {
        ((self.0 >> 26 & 0xffff) * total + total / 2) >> 16
    }

    /// Under `ticks`, from the next 12 bits.
    fn delay(self, ticks: u32) -> u32 {
        ((self.0 as u32 >> 14 & 0xfff) * ticks + ticks / 2) >> 12
    }

    /// In [0, 1), from the last 14 bits.
    fn start(self) -> f32 {
        (f32::from(self.0 as u16 & 0x3fff) + 0.5) / 16_384.0
    }
}

impl<'r, L: Listener, A: Agenda> Campaign<'r, L, A> {
    pub(super) fn spawn_cycle(&mut self, missions: &mut Missions) {
        let (cycle, overall) =
            (self.rules.calendar.cycles[self.state.cycle as usize], self.overall_interest());
        self.emit(None, Event::Cycle { number: self.state.cycle, interest: overall });
        if self.rules.config.quirks.supply_interest_per_cycle {
            self.raise_interest_for_bases();
        }
        let lowest_filled = SlotLuck::lowest_filled(cycle.empty_chance);
        let has_tables = self.rules.config.selector.choice == Choice::Table;
        let mut left = cycle.slots as usize;
        while left > 0 {
            let dealt = self.dice.slots.deal(left, has_tables);
            left -= dealt.len();
            // Marking the filled slots first takes no branch that the processor could misjudge.
            let mut filled = self.dice.slots.lucks()[dealt.clone()]
                .iter()
                .rfold(0u64, |filled, &[_, high]| 2 * filled + u64::from(u64::from(high) >= lowest_filled))
                << dealt.start;
            while filled != 0 {
                let (slots, at) = (&self.dice.slots, filled.trailing_zeros() as usize);
                let (luck, r) = (SlotLuck::of(slots.lucks()[at]), has_tables.then(|| slots.pick(at)));
                self.fill_slot(luck, r, overall, missions);
                filled &= filled - 1;
            }
        }
    }

    #[inline(always)]
    fn fill_slot(&mut self, luck: SlotLuck, r: Option<f64>, overall: u32, missions: &mut Missions) {
        let (interests, total) = (&self.state.interests, self.state.total_interest);
        // The sums that lie above the draw are counted by their sign, which takes no branch.
        let (mut left, mut index) = (luck.category(total) as i64, interests.len());
        for group in interests.as_chunks::<INTEREST_GROUP>().0 {
            for &interest in group {
                left -= i64::from(interest);
                index = index.wrapping_add_signed((left >> 63) as isize);
            }
        }
        let Some(&interest) = interests.get(index) else { return };
        let (category, draw) = (index as u8, Draw { interest, total });
        let pick = r.map(|r| self.pick_event(category, r, overall));
        match pick {
            Some(pick) if self.event_ufo(category, pick).is_none() => {
                self.emit(None, Event::Null { category, draw, pick })
            }
            _ => self.create(category, luck, Some(draw), pick, overall, missions),
        }
    }

    /// A pick whose UFO is still locked falls to the next entry down.
    fn pick_event(&self, category: u8, r: f64, overall: u32) -> Pick {
        let (rules, interest) = (self.rules, self.state.interests[usize::from(category)]);
        let Category { thresholds, events, .. } = &rules.categories[usize::from(category)];
        let value = rules.selector.pick(interest.into(), r);
        let is_open = |ufo: u8| rules.ufos[usize::from(ufo)].unlock <= overall;
        let event = event_at(thresholds, value)
            .and_then(|top| events[..=top].iter().rposition(|event| event.ufo.is_none_or(is_open)));
        Pick { interest, value, event: event.map(|event| event as u16) }
    }

    fn event_ufo(&self, category: u8, pick: Pick) -> Option<u8> {
        self.rules.categories[usize::from(category)].events[usize::from(pick.event?)].ufo
    }

    #[inline(always)]
    fn create(
        &mut self,
        category: u8,
        luck: SlotLuck,
        draw: Option<Draw>,
        pick: Option<Pick>,
        overall: u32,
        missions: &mut Missions,
    ) {
        let rules = &self.rules.categories[usize::from(category)];
        let mission = self.new_mission(category, overall, missions);
        (mission.team, mission.start_luck) = (self.roster(category).team, luck.start());
        mission.set_timer(self.now + luck.delay(self.rules.timers.start_delay_ticks) + 1);
        self.state.missions_waiting += 1;
        self.emit(mission.about(), Event::Created { draw, pick });
        if let Some(index) = pick.and_then(|pick| pick.event) {
            let event = rules.events[usize::from(index)];
            (mission.ufo, mission.extra_aliens) = (event.ufo, event.extra_aliens);
            self.note_event(mission, index);
        }
        self.change_interests(mission.about(), &rules.on_creation, InterestCause::Creation);
        self.schedule(mission);
    }

    #[inline(always)]
    pub(super) fn schedule(&mut self, mission: &Mission) {
        self.agenda.enrol(Actor::mission(mission.slot), mission.tag.number);
        self.agenda.push(mission.next_moment(), Actor::mission(mission.slot));
    }

    #[inline]
    fn roster(&mut self, category: u8) -> &'r Roster {
        if self.now >= self.era.until {
            self.era = self.rules.era_at(self.now);
        }
        &self.era.rosters[usize::from(category)]
    }

    #[inline(always)]
    pub(super) fn new_mission<'m>(
        &mut self,
        category: u8,
        birth_interest: u32,
        missions: &'m mut Missions,
    ) -> &'m mut Mission {
        self.state.missions_created += 1;
        let mission = missions.add();
        mission.tag = Tag { number: self.state.missions_created, category };
        mission.cycle = self.state.cycle;
        mission.kind = self.category(mission).kind;
        mission.is_subversion = (mission.kind == MissionKind::Building)
            & (birth_interest < self.rules.config.alien_bases.from_interest);
        mission
    }

    #[inline]
    fn note_event(&mut self, mission: &Mission, event: u16) {
        let last = std::mem::replace(&mut self.state.last_events[usize::from(mission.tag.category)], event);
        self.emit(mission.about(), Event::Chosen { is_repeat: last == event });
    }

    /// These missions are not drawn from a slot or an event table.
    #[inline(never)]
    pub(super) fn start_xvi(&mut self, missions: &mut Missions) {
        self.state.infection.has_started = true;
        self.emit(None, Event::XviStarted);
        for &category in &self.rules.xvi_missions {
            let luck = SlotLuck(self.dice.missions.wide_bits());
            self.create(category, luck, None, None, self.overall_interest(), missions);
        }
    }

    /// The start delay is over.
    #[inline(never)]
    pub(super) fn begin_mission(&mut self, mission: &mut Mission) {
        self.state.missions_waiting -= 1;
        match self.choose_ufo(mission) {
            Ok(ufo) => mission.ufo = ufo,
            Err(cause) => {
                mission.ufo = None;
                return self.cancel(mission, cause);
            }
        }
        self.state.ufos += u32::from(mission.ufo.is_some());
        mission.team_luck = self.dice.missions.bits();
        let (ufo, aliens) = (mission.ufo, self.count_aliens(mission));
        mission.aliens = aliens as u8;
        self.emit(mission.about(), Event::Began { ufo, aliens, ufos: self.state.ufos, cycle: mission.cycle });
        let Some(ufo) = ufo else { return self.travel(mission, Stage::Arriving, mission.site()) };
        if self.rules.config.selector.choice == Choice::Unlocked {
            self.note_event(mission, ufo.into());
        }
        self.arrive(mission, ufo);
    }

    /// `None` is a start from the ground.
    #[inline]
    fn choose_ufo(&mut self, mission: &Mission) -> Result<Option<u8>, Cancellation> {
        let category = self.category(mission);
        if self.state.alien_bases.is_empty() && mission.kind == MissionKind::Supply {
            return Err(Cancellation::NoAlienBase);
        }
        // The chance or 0, with no branch and no conversion for the choice of UFO to wait for.
        let ground_chance = f32::from_bits(
            self.state.infection.ground_start_chance.to_bits() * u32::from(category.ground_start),
        );
        if mission.start_luck < ground_chance {
            return Ok(None);
        }
        let ufo =
            mission.ufo.or_else(|| self.unlocked_ufo(mission, ground_chance)).ok_or(Cancellation::NoType)?;
        if self.state.ufos < self.rules.config.spawn.max_ufos {
            Ok(Some(ufo))
        } else {
            Err(Cancellation::UfoLimit)
        }
    }

    #[inline]
    fn unlocked_ufo(&mut self, mission: &Mission, ground_chance: f32) -> Option<u8> {
        let with_rare = self.dice.missions.roll(self.category(mission).rare_ufo_chance);
        let open = &self.roster(mission.tag.category).ufos
            [if mission.is_subversion { 2 } else { usize::from(with_rare) }];
        let (choices, luck) = if self.rules.config.quirks.last_type_never_flies {
            (open.len().saturating_sub(1), mission.start_luck)
        } else {
            (open.len(), (mission.start_luck - ground_chance) / (1.0 - ground_chance))
        };
        let place = whole_part(choices as i32 as f32 * luck) as usize;
        open.get(place.min(open.len().saturating_sub(1))).copied()
    }
}
