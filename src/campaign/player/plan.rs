//! The player's plan: what is bought next, and when to look again.

use super::order::{Order, View};
use super::{placing, refitting, staffing};
use crate::campaign::Shortfall;
use crate::scenario::rules::{Goods, Lot, StaffKind, Want};
use crate::units::{Credits, Day};

/// What the player has in mind between two looks at the plan.
#[derive(Default)]
pub struct Planner {
    /// Gear that is to be bought before anything else.
    owed: Credits,
    /// The soldiers hired so far who have been given theirs.
    equipped: u32,
    /// Whether a UFO of a new type had to be sold, for want of a place.
    lacks_yard: bool,
    waiting: Option<Wait>,
    told: Option<(Goods, Shortfall)>,
}

/// The player looks again after each budget and each finished topic, and on whichever of these comes first.
#[derive(Clone, Copy, Debug)]
pub struct Wait {
    pub day: Day,
    credits: Option<Credits>,
    topics_done: u32,
    /// What holds up the rest of the plan.
    held_up_by: Option<(Goods, Shortfall)>,
}

impl Wait {
    fn until_day(&mut self, day: Day, today: Day) {
        if day > today {
            self.day = self.day.min(day);
        }
    }

    fn until_credits(&mut self, credits: Credits) {
        self.credits = Some(self.credits.map_or(credits, |other| other.min(credits)));
    }
}

impl Planner {
    pub fn owe(&mut self, credits: Credits) {
        self.owed += credits;
    }

    pub fn want_yard(&mut self) {
        self.lacks_yard = true;
        self.rouse();
    }

    /// Something has been lost, or is missing.
    pub fn rouse(&mut self) {
        self.waiting.iter_mut().for_each(|wait| wait.credits = Some(Credits(i64::MIN)));
    }

    /// Whether income or research has just given a reason to look at the plan.
    pub fn is_roused(&mut self, View { earth, .. }: View) -> bool {
        let is_over = |wait: &mut Wait| {
            wait.credits.is_some_and(|credits| earth.treasury.credits() >= credits)
                || wait.topics_done != earth.research.topics().topics_done
        };
        self.waiting.take_if(is_over).is_some()
    }

    /// What holds up the plan, if that has changed since it was last asked.
    pub fn take_obstacle(&mut self) -> Option<(Goods, Shortfall)> {
        let now = self.waiting.and_then(|wait| wait.held_up_by);
        now.filter(|_| std::mem::replace(&mut self.told, now) != now)
    }

    /// Staff first, then their gear, then better fits, then the first purchase that is wanted.
    pub fn next_order(&mut self, view: View) -> Result<Order, Wait> {
        if let Some(order) = staffing::next_order(view) {
            return Ok(order);
        }
        let (rules, today) = (view.rules, view.now.day());
        let topics_done = view.earth.research.topics().topics_done;
        let mut wait =
            Wait { day: view.forces.next_finished(), credits: None, topics_done, held_up_by: None };
        rules.config.player.scientists.iter().for_each(|step| wait.until_day(Day(step.0), today));
        let order = self.gear(view, &mut wait).or_else(|| self.purchase(view, &mut wait));
        self.waiting = Some(wait);
        order.ok_or(wait)
    }

    /// The reserve is there for this.
    fn gear(&mut self, View { rules, earth, .. }: View, wait: &mut Wait) -> Option<Order> {
        let recruits = earth.staff.ever_hired(StaffKind::Soldier);
        self.owed += Credits(rules.config.player.plan.soldier_gear) * (recruits - self.equipped);
        self.equipped = recruits;
        if self.owed > Credits(0) && self.owed > earth.treasury.credits() {
            wait.until_credits(self.owed);
            return None;
        }
        Some(std::mem::take(&mut self.owed)).filter(|&owed| owed > Credits(0)).map(Order::BuyGear)
    }

    fn purchase(&mut self, view: View, wait: &mut Wait) -> Option<Order> {
        let (plan, purse) = (&view.rules.plan, Purse::new(view, self.owed));
        if let Some((order, price)) = refitting::next_refit(view) {
            if purse.credits >= price + purse.kept {
                return Some(order);
            }
            wait.until_credits(price + purse.kept);
        }
        self.lacks_yard &= !placing::has_free_yard(view);
        let needs = [self.lacks_yard.then_some(Goods::Yard), staffing::lacking_quarters(view)];
        let needs = needs.into_iter().flatten().map(Want::one_more);
        for want in needs.chain(plan.wants.iter().copied()) {
            if placing::count(want.goods, view) >= want.up_to || !is_due(want, view, wait) {
                continue;
            }
            let Some((order, lot)) = offer(want.goods, true, view, wait) else { continue };
            match purse.lacks(lot, want.spare, wait) {
                None => return Some(order),
                Some(_) if want.spare > Credits(0) => {}
                Some(shortfall) => {
                    wait.held_up_by = Some((want.goods, shortfall));
                    return None;
                }
            }
        }
        let mut dated =
            plan.dated.into_iter().filter(|&(goods, listed)| placing::count(goods, view) >= listed);
        dated.find_map(|(goods, _)| {
            let (order, lot) = offer(goods, false, view, wait)?;
            purse.lacks(lot, Credits(0), wait).is_none().then_some(order)
        })
    }
}

fn is_due(want: Want, view: View, wait: &mut Wait) -> bool {
    wait.until_day(want.from, view.now.day());
    want.from <= view.now.day() && want.after.is_none_or(|topic| view.earth.research.topics().is_done(topic))
}

/// The order for one more of these goods, if they are unlocked, their day has come, and there is a place for them.
fn offer<'w>(goods: Goods, is_listed: bool, view: View<'w>, wait: &mut Wait) -> Option<(Order, &'w Lot)> {
    let lot = goods.lot(&view.rules.economy)?;
    let is_unlocked = lot.topics.iter().all(|&topic| view.earth.research.topics().is_done(topic));
    let (day, order) = is_unlocked.then(|| placing::order(goods, lot, is_listed, view))??;
    wait.until_day(day, view.now.day());
    (day <= view.now.day()).then_some((order, lot))
}

/// What the player is willing to spend.
struct Purse {
    credits: Credits,
    kept: Credits,
    /// How much more the monthly bill may grow.
    headroom: Option<Credits>,
}

impl Purse {
    /// A player who minds the bill also keeps what the next one will take beyond the funding.
    fn new(view @ View { rules, earth, .. }: View, owed: Credits) -> Self {
        let plan = &rules.config.player.plan;
        let mut purse =
            Self { credits: earth.treasury.credits(), kept: Credits(plan.reserve) + owed, headroom: None };
        if let Some(share) = plan.most_bill {
            let (funding, bill) = (earth.nations.funding(rules), view.bill_to_come());
            purse.kept += (bill - funding).max(Credits(0));
            purse.headroom = Some((Credits((funding.0 as f64 * share) as i64) - bill).max(Credits(0)));
        }
        purse
    }

    fn lacks(&self, lot: &Lot, spare: Credits, wait: &mut Wait) -> Option<Shortfall> {
        let needed = lot.cost + self.kept + spare;
        if self.headroom.is_some_and(|headroom| lot.upkeep() > headroom) {
            Some(Shortfall::Funding)
        } else if self.credits < needed {
            wait.until_credits(needed);
            Some(Shortfall::Credits { cost: lot.cost })
        } else {
            None
        }
    }
}
