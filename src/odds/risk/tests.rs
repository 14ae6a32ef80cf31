use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use num_rational::BigRational;
use num_traits::{One, Zero};
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::odds::testing::assert_matches;
use crate::odds::{Odds, Percent, Skirmish, Verdict};
use crate::selector::seeded;

type Rolls = BTreeMap<Vec<u8>, Fraction>;

/// The rules as they are told: throw every die, then let each fighter and bomber act in turn.
fn plain_rolls(counted: usize, Side { ships, card, top, extra_die }: Side) -> Rolls {
    let dice = counted + usize::from(extra_die);
    let [fighters, bombers, capitals] = ships.counts().map(usize::from);
    let sides: Vec<u8> = (0..dice).map(|die| if die < capitals { 8 } else { 6 }).collect();
    let thrown = |(faces, chance): &(Vec<u8>, Fraction), die: usize, lowest: u8| -> Vec<_> {
        let each = chance / u64::from(sides[die] - lowest + 1);
        (lowest..=sides[die])
            .map(|face| ([&faces[..die], &[face], &faces[die + 1..]].concat(), each))
            .collect()
    };
    let mut rolls = vec![(vec![0; dice], Fraction::one())];
    for die in 0..dice {
        rolls = rolls.iter().flat_map(|roll| thrown(roll, die, 1)).collect();
    }
    for _ in 0..fighters {
        let chosen = |faces: &[u8]| (0..dice).filter(|&die| faces[die] == 1).min_by_key(|&die| sides[die]);
        let again =
            |roll: &(Vec<u8>, _)| chosen(&roll.0).map_or(vec![roll.clone()], |die| thrown(roll, die, 2));
        rolls = rolls.iter().flat_map(again).collect();
    }
    let mut sorted = Rolls::new();
    for (faces, chance) in rolls {
        let mut shown: Vec<(u8, u8)> = faces.into_iter().zip(sides.clone()).collect();
        shown.sort_by(|a, b| b.cmp(a));
        shown[0].0 = (shown[0].0 as i8 + top).clamp(1, shown[0].1 as i8) as u8;
        let mut faces: Vec<u8> = shown[..counted].iter().map(|die| die.0).collect();
        faces.sort_by(|a, b| b.cmp(a));
        let boosted = faces.iter().enumerate().map(|(rank, face)| face + card + u8::from(rank < bombers));
        *sorted.entry(boosted.collect()).or_default() += chance;
    }
    sorted
}

/// The chance of each number of the attacker's losses, once its dice show `attack`.
fn plain_answer(rules: &Rules, attack: &[u8], defences: &Rolls) -> BTreeMap<usize, Fraction> {
    let mut chances = BTreeMap::new();
    for (defence, chance) in defences {
        let lost =
            attack.iter().zip(defence).filter(|(a, d)| a < d || (a == d && rules.ties == Role::Defender));
        *chances.entry(lost.count()).or_default() += chance;
    }
    chances
}

/// The chance of each pair of losses, if the defender rolls the number of `dice` that is `worth` most.
fn plain_battle(
    rules: &Rules,
    attack_dice: usize,
    dice: RangeInclusive<usize>,
    mut worth: impl FnMut(usize, usize) -> BigRational,
) -> BTreeMap<(usize, usize), Fraction> {
    let defences: Vec<_> =
        dice.map(|dice| (dice.min(attack_dice), plain_rolls(dice, rules.defence))).collect();
    let mut outcomes = BTreeMap::new();
    for (attack, chance) in plain_rolls(attack_dice, rules.attack) {
        let mut answers = defences.iter().map(|(pairs, rolls)| (pairs, plain_answer(rules, &attack, rolls)));
        let (pairs, answer) = match defences.len() {
            1 => answers.next(),
            _ => answers.min_by_key(|(pairs, answer)| {
                -answer
                    .iter()
                    .map(|(&lost, &share)| big(share) * worth(lost, *pairs - lost))
                    .sum::<BigRational>()
            }),
        }
        .unwrap();
        answer
            .into_iter()
            .for_each(|(lost, share)| *outcomes.entry((lost, pairs - lost)).or_default() += chance * share);
    }
    outcomes
}

fn big(fraction: Fraction) -> BigRational {
    BigRational::new((*fraction.numer()).into(), (*fraction.denom()).into())
}

/// The territory under attack, the attackers, and its defenders.
type State = (usize, usize, usize);
type Endings = BTreeMap<State, BigRational>;

/// An invasion told battle by battle, in exact fractions.
struct Twin<'a> {
    plan: Plan,
    territories: &'a [usize],
    known: HashMap<State, Endings>,
    battles: HashMap<(usize, usize), BTreeMap<(usize, usize), Fraction>>,
}

impl<'a> Twin<'a> {
    fn new(plan: Plan, territories: &'a [usize]) -> Self {
        Self { plan, territories, known: HashMap::new(), battles: HashMap::new() }
    }

    /// The chance of each state in which the invasion ends.
    fn endings(&mut self, state @ (at, a, d): State) -> Endings {
        if let Some(known) = self.known.get(&state) {
            return known.clone();
        } else if let Some(&next) = self.territories.get(at + 1).filter(|_| d == 0) {
            return self.endings((at + 1, a - 1, next));
        } else if a <= self.plan.stop_at || d == 0 {
            return [(state, BigRational::one())].into();
        }
        let (rules, dice, most) = (self.plan.rules, a.min(3), d.min(self.plan.defence_dice));
        let battle = if self.plan.defence_chooses {
            plain_battle(&rules, dice, 1..=most, |lost, killed| -self.win((at, a - lost, d - killed)))
        } else {
            let plain = || plain_battle(&rules, dice, most..=most, |_, _| unreachable!());
            self.battles.entry((dice, most)).or_insert_with(plain).clone()
        };
        let mut endings = Endings::new();
        for ((lost, killed), share) in battle {
            for (ending, chance) in self.endings((at, a - lost, d - killed)) {
                *endings.entry(ending).or_default() += chance * big(share);
            }
        }
        self.known.insert(state, endings.clone());
        endings
    }

    fn win(&mut self, state: State) -> BigRational {
        chance_of(&self.endings(state), |(_, _, d)| d == 0)
    }
}

fn chance_of(endings: &Endings, event: impl Fn(State) -> bool) -> BigRational {
    endings.iter().filter(|ending| event(*ending.0)).map(|ending| ending.1).sum()
}

#[track_caller]
fn assert_odds(odds: Odds, exact: &BigRational) {
    assert_matches(odds.yes.value, exact);
    assert_matches(odds.no.value, &(BigRational::one() - exact));
    assert_eq!([odds.yes.is_zero(), odds.no.is_zero()], [exact.is_zero(), exact.is_one()]);
}

fn sides() -> impl Strategy<Value = Side> {
    let (card, top) = (prop_oneof![3 => Just(0), 1 => 0..=MAX_CARD], prop_oneof![Just(0), -3..=3i8]);
    (prop::array::uniform3(0..=3u8), card, top, prop::bool::weighted(0.2))
        .prop_map(|(ships, card, top, extra_die)| Side { ships: Ships::new(ships), card, top, extra_die })
}

fn plans() -> impl Strategy<Value = Plan> {
    let ties = prop_oneof![Just(Role::Attacker), Just(Role::Defender)];
    (sides(), sides(), ties, 1..=3usize, prop_oneof![Just(0), 0..5usize]).prop_map(
        |(attack, defence, ties, defence_dice, stop_at)| Plan {
            rules: Rules { attack, defence, ties },
            defence_dice,
            stop_at,
            defence_chooses: false,
        },
    )
}

fn plain_risk() -> Plan {
    Plan { rules: Rules::default(), defence_dice: 2, stop_at: 0, defence_chooses: false }
}

#[test]
fn every_roll_matches_dice_thrown_one_by_one() {
    for dice in 1..=MAX_DICE {
        for side in Ships::all().map(Side::with_ships) {
            assert_eq!(
                Rolls::from_iter(side.rolls(dice, dice)),
                plain_rolls(dice, side),
                "{dice} dice, {side:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_battle_matches_plain_enumeration(plan in plans(), dice in 1..=3usize) {
        let gain = |lost, killed| big((lost as u64).into()) - big((killed as u64).into());
        let listed = |outcomes: Vec<Outcome>| -> BTreeMap<_, _> {
            let possible = outcomes.into_iter().filter(|it| !it.chance.is_zero());
            possible.map(|it| ((it.attacker_losses, it.defender_losses), it.chance)).collect()
        };
        let Plan { rules, defence_dice: most, .. } = plan;
        prop_assert_eq!(listed(rules.battle(dice, most).outcomes()), plain_battle(&rules, dice, most..=most, gain));
        prop_assert_eq!(listed(Choosing::new(&rules, most).battle(dice).1), plain_battle(&rules, dice, 1..=most, gain));
    }

    #[test]
    fn the_death_star_matches_plain_enumeration(side in sides(), required in 0..40u8) {
        let rolls = plain_rolls(3, side).into_iter();
        let exact: Fraction = rolls.filter(|roll| roll.0.iter().sum::<u8>() >= required).map(|roll| roll.1).sum();
        let win = |one_in_a_million| DeathStar { side, one_in_a_million }.win(required.into());
        prop_assert_eq!([win(false), win(true)], [exact, exact.ceil()]);
    }

    #[test]
    fn a_chain_matches_exact_fractions(plan in plans(), attackers in 1..10usize, territories in vec(1..5usize, 1..4)) {
        let (endings, march) = (Twin::new(plan, &territories).endings((0, attackers, territories[0])), plan.march(attackers, &territories));
        for (lost, &chance) in march.attacker_losses.iter().enumerate() {
            assert_matches(chance, &chance_of(&endings, |(garrisons, a, _)| a + garrisons + lost == attackers));
        }
        for (lost, &chance) in march.defender_losses.iter().enumerate() {
            assert_matches(chance, &chance_of(&endings, |(at, _, d)| territories[..=at].iter().sum::<usize>() - d == lost));
        }
        for (index, stage) in march.stages.iter().enumerate() {
            assert_odds(stage.taken, &chance_of(&endings, |(at, _, d)| at > index || d == 0));
        }
    }

    #[test]
    fn a_choosing_defender_matches_exact_fractions(
        top in -1..=1i8, defence_dice in 2..=3usize, attackers in 1..6usize, territories in vec(1..4usize, 1..3),
    ) {
        let mut plan = Plan { defence_dice, defence_chooses: true, ..plain_risk() };
        plan.rules.defence.top = top;
        let win = Twin::new(plan, &territories).win((0, attackers, territories[0]));
        assert_odds(plan.march(attackers, &territories).odds(), &win);
    }

    #[test]
    fn the_armies_needed_are_the_first_that_a_search_by_fractions_finds(
        plan in plans(), territories in vec(1..3usize, 1..3), attackers in 1..6usize, tenths in 1..=10u8,
    ) {
        const SEARCHED: usize = 8;
        let (target, percent) = (BigRational::new(tenths.into(), 10.into()), Percent::whole(10 * tenths));
        let mut twin = Twin::new(plan, &territories);
        let first = (0..SEARCHED).find(|&attackers| twin.win((0, attackers, territories[0])) >= target);
        prop_assert_eq!(plan.needed(&territories, percent).filter(|&size| size < SEARCHED), first);
        let mut twin = Twin::new(plan, &[]);
        let first = (0..SEARCHED).find(|&defenders| twin.win((0, attackers, defenders)) + &target <= BigRational::one());
        prop_assert_eq!(plan.holding(attackers, percent).filter(|&size| size < SEARCHED), first);
    }

    #[test]
    fn a_skirmish_by_dice_matches_exact_fractions(
        attack in sides(), defence in sides(), soldiers in 1..7u32, aliens in 1..7u32,
    ) {
        let plan = Plan { rules: Rules::with_ships(attack.ships, defence.ships), ..plain_risk() };
        let endings = Twin::new(plan, &[]).endings((0, soldiers as usize, aliens as usize));
        let fight = Skirmish::by_dice(soldiers, aliens, attack.ships.counts(), defence.ships.counts());
        for (dead, chance) in fight.wins.into_iter().enumerate() {
            assert_matches(chance, &chance_of(&endings, |left| left == (0, soldiers as usize - dead, 0)));
        }
        for (aliens_left, chance) in fight.losses.into_iter().enumerate() {
            assert_matches(chance, &chance_of(&endings, |left| left == (0, 0, aliens_left)));
        }
    }
}

#[test]
fn working_forwards_and_backwards_agree_on_large_armies() {
    let choosing = Plan { defence_chooses: true, ..plain_risk() };
    for (plan, chain) in [(Plan { stop_at: 100, ..plain_risk() }, [900, 300]), (choosing, [20, 10])] {
        for target in ["1e-12", "50", "99.999999999999"].map(|text| text.parse::<Percent>().unwrap()) {
            let needed = plan.needed(&chain, target).unwrap();
            let margin = |attackers| target.margin(plan.march(attackers, &chain).odds());
            assert!(margin(needed - 1) < 0.0 && margin(needed) >= 0.0, "{target}: {needed}");
        }
    }
    let holding = choosing.holding(20, Percent::whole(80)).unwrap();
    let holds = |defenders| choosing.march(20, &[defenders]).odds().no.value >= 0.8;
    assert!(holds(holding) && !holds(holding - 1));
}

#[test]
fn a_chance_of_1e_minus_290_keeps_its_digits() {
    // A lone attacker must win 487 battles against two dice, and then one against one.
    let win = plain_risk().march(1, &[488]).odds().yes.value;
    assert!(win < 1e-289 && (win / ((55.0f64 / 216.0).powi(487) * 15.0 / 36.0) - 1.0).abs() < 1e-12);
}

#[test]
fn a_chance_too_small_for_a_float_is_not_called_impossible() {
    let verdict = |card, attackers, defenders| {
        let mut plan = plain_risk();
        plan.rules.defence.card = card;
        let odds = plan.march(attackers, &[defenders]).odds();
        assert_eq!(odds.yes.value, 0.0);
        odds.verdict()
    };
    assert_eq!([verdict(0, 1, 2000), verdict(4, 5, 2000)], [Verdict::Uncertain; 2]);
    assert_eq!(verdict(5, 2000, 1), Verdict::Impossible);
}
