//! The spawn cycle: from its slots to missions that wait to begin.

use super::Aliens;
use super::mission::Missions;
use crate::campaign::dice::SlotLuck;
use crate::campaign::{Context, Draw, Event, InterestCause, Listener, Pick};
use crate::scenario::config::Choice;
use crate::scenario::rules::Category;
use crate::selector::event_at;
use crate::units::{CategoryId, Ticks, UfoType};

impl Aliens {
    /// Each filled slot draws a category by interest. The changes on creation apply before the next slot.
    pub fn spawn_cycle(&mut self, missions: &mut Missions, cx: &mut Context<impl Listener>) {
        let (rules, number) = (cx.rules, self.next_cycle);
        let cycle = rules.calendar.cycles[number as usize];
        self.next_cycle += 1;
        cx.emit(None, Event::Cycle { number, interest: cx.overall_interest() });
        if rules.config.quirks.supply_interest_per_cycle {
            self.interest.rise_for_bases(self.bases.len(), cx);
        }
        for _ in 0..cycle.slots {
            // Empty slots draw too, so that variants stay paired.
            let luck = cx.dice.slot();
            let r = (rules.config.selector.choice == Choice::Table).then(|| cx.dice.picks.unit());
            if luck.fill() < cycle.empty_chance {
                continue;
            }
            let Some((category, draw)) = self.interest.draw(luck) else { continue };
            let table = &rules.categories[category];
            match r.map(|r| pick_event(table, draw.interest, r, cx)) {
                Some(pick) if table.event(pick.event).ufo.is_none() => {
                    cx.emit(None, Event::Null { category, draw, pick })
                }
                pick => self.create(category, luck, Some(draw), pick, missions, cx),
            }
        }
    }

    /// The start of XVI brings missions that are drawn from no slot or event table.
    pub fn start_xvi(&mut self, missions: &mut Missions, cx: &mut Context<impl Listener>) {
        self.infection.start(cx);
        for &category in &cx.rules.xvi_missions {
            self.create(category, SlotLuck(cx.dice.missions.wide_bits()), None, None, missions, cx);
        }
    }

    /// A new mission takes its team from the interest at its birth, and begins after a delay.
    #[inline(always)]
    fn create(
        &mut self,
        category: CategoryId,
        luck: SlotLuck,
        draw: Option<Draw>,
        pick: Option<Pick>,
        missions: &mut Missions,
        cx: &mut Context<impl Listener>,
    ) {
        let rules = &cx.rules.categories[category];
        let mission = missions.add(category, cx.overall_interest(), cx.rules);
        mission.team = cx.era().rosters[category].team;
        (mission.cycle, mission.start_luck) = (self.next_cycle.saturating_sub(1), luck.start());
        mission.wait(luck.delay(cx.rules.timers.start_delay) + Ticks::ONE, &mut self.fleet, cx);
        cx.emit(mission.tag(), Event::Created { draw, pick });
        if let Some(index) = pick.and_then(|pick| pick.event) {
            let event = rules.event(Some(index));
            (mission.ufo, mission.extra_aliens) = (event.ufo, event.extra_aliens);
            self.fleet.note_choice(mission.tag(), index, cx);
        }
        let changes = rules.on_creation.iter().copied();
        self.interest.change(changes, InterestCause::Creation, Some(mission.tag()), cx);
    }
}

/// The selector turns the category's interest into an event. One whose UFO is still locked falls to the
/// next entry down.
fn pick_event(table: &Category, interest: u32, r: f64, cx: &Context<impl Listener>) -> Pick {
    let (value, overall) = (cx.rules.selector.pick(interest.into(), r), cx.overall_interest());
    let is_open = |ufo: UfoType| cx.rules.ufos[ufo].unlock <= overall;
    let event = event_at(&table.thresholds, value)
        .and_then(|top| table.events[..=top].iter().rposition(|event| event.ufo.is_none_or(is_open)));
    Pick { interest, value, event: event.map(|event| event as u16) }
}
