use std::collections::{BTreeMap, HashMap};

use num_rational::BigRational;
use num_traits::{One, Zero};
use proptest::prelude::*;

use super::*;
use crate::odds::testing::assert_matches;
use crate::odds::{Percent, Skirmish, Verdict};
use crate::selector::seeded;

type Rolls = BTreeMap<Vec<u8>, Fraction>;

/// The rules as they are told: throw every die, then let each fighter and bomber act in turn.
fn plain_rolls(dice: usize, Side { ships, card }: Side) -> Rolls {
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
    for (mut faces, chance) in rolls {
        faces.sort_by(|a, b| b.cmp(a));
        let boosted = faces.iter().enumerate().map(|(rank, face)| face + card + u8::from(rank < bombers));
        *sorted.entry(boosted.collect()).or_default() += chance;
    }
    sorted
}

fn plain_battle(rules: &Rules, attack_dice: usize, defence_dice: usize) -> Vec<Fraction> {
    let defences = plain_rolls(defence_dice, rules.defence);
    let mut chances = vec![Fraction::zero(); attack_dice.min(defence_dice) + 1];
    for (attack, chance) in plain_rolls(attack_dice, rules.attack) {
        for (defence, also) in &defences {
            let lost =
                attack.iter().zip(defence).filter(|(a, d)| a < d || (a == d && rules.ties == Role::Defender));
            chances[lost.count()] += chance * also;
        }
    }
    chances
}

#[derive(Clone, Copy, Debug)]
struct Plan {
    rules: Rules,
    defence_dice: usize,
    stop_at: usize,
}

impl Plan {
    fn invasion(&self) -> Invasion {
        Invasion::new(&self.rules, self.defence_dice, self.stop_at)
    }

    /// The exact chance of each pair of armies with which the invasion ends.
    fn endings(&self, attackers: usize, defenders: usize) -> Vec<((usize, usize), BigRational)> {
        let mut states = BTreeMap::from([((attackers, defenders), BigRational::one())]);
        let (mut battles, mut endings) = (HashMap::new(), Vec::new());
        while let Some(((a, d), chance)) = states.pop_last() {
            if a <= self.stop_at || d == 0 {
                endings.push(((a, d), chance));
                continue;
            }
            let dice = (a.min(3), d.min(self.defence_dice));
            let battle = battles.entry(dice).or_insert_with(|| self.rules.battle(dice.0, dice.1));
            for (lost, share) in battle.fractions() {
                let share = BigRational::new((*share.numer()).into(), (*share.denom()).into());
                *states.entry((a - lost, d - (battle.pairs - lost))).or_default() += &chance * share;
            }
        }
        endings
    }

    fn win(&self, attackers: usize, defenders: usize) -> BigRational {
        chance_of(&self.endings(attackers, defenders), |(_, d)| d == 0)
    }
}

fn chance_of(
    endings: &[((usize, usize), BigRational)],
    event: impl Fn((usize, usize)) -> bool,
) -> BigRational {
    endings.iter().filter(|ending| event(ending.0)).map(|ending| &ending.1).sum()
}

fn sides() -> impl Strategy<Value = Side> {
    (prop::array::uniform3(0..=3u8), prop_oneof![3 => Just(0), 1 => 0..=MAX_CARD])
        .prop_map(|(ships, card)| Side { ships: Ships::new(ships), card })
}

fn plans() -> impl Strategy<Value = Plan> {
    let ties = prop_oneof![Just(Role::Attacker), Just(Role::Defender)];
    (sides(), sides(), ties, 1..=3usize, prop_oneof![Just(0), 0..5usize]).prop_map(
        |(attack, defence, ties, defence_dice, stop_at)| Plan {
            rules: Rules { attack, defence, ties },
            defence_dice,
            stop_at,
        },
    )
}

#[test]
fn every_roll_matches_dice_thrown_one_by_one() {
    for dice in 1..=MAX_DICE {
        for ships in Ships::all() {
            let fast: Rolls =
                Roll::of(dice, ships).chances().map(|(faces, chance)| (faces.into(), chance)).collect();
            assert_eq!(fast, plain_rolls(dice, Side { ships, card: 0 }), "{dice} dice, ships {ships}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_battle_matches_plain_enumeration(plan in plans(), dice in 1..=3usize) {
        let fast: Vec<_> = plan.rules.battle(dice, plan.defence_dice).fractions().map(|outcome| outcome.1).collect();
        prop_assert_eq!(fast, plain_battle(&plan.rules, dice, plan.defence_dice));
    }

    #[test]
    fn the_death_star_matches_plain_enumeration(side in sides(), required in 0..40u8) {
        let rolls = plain_rolls(3, side).into_iter();
        let exact: Fraction = rolls.filter(|roll| roll.0.iter().sum::<u8>() >= required).map(|roll| roll.1).sum();
        let win = |one_in_a_million| DeathStar { side, one_in_a_million }.win(required.into());
        prop_assert_eq!([win(false), win(true)], [exact, exact.ceil()]);
    }

    #[test]
    fn an_invasion_matches_exact_fractions(plan in plans(), attackers in 1..12usize, defenders in 1..12usize) {
        let (endings, losses) = (plan.endings(attackers, defenders), plan.invasion().losses(attackers, defenders));
        for (lost, &chance) in losses.attacker.iter().enumerate() {
            assert_matches(chance, &chance_of(&endings, |(a, _)| a == attackers - lost));
        }
        for (lost, &chance) in losses.defender.iter().enumerate() {
            assert_matches(chance, &chance_of(&endings, |(_, d)| d == defenders - lost));
        }
        let (win, fail) = (chance_of(&endings, |(_, d)| d == 0), chance_of(&endings, |(_, d)| d > 0));
        assert_matches(losses.odds.yes.value, &win);
        assert_matches(losses.odds.no.value, &fail);
        let verdict = plan.invasion().verdict(&losses);
        prop_assert_eq!([verdict == Verdict::Impossible, verdict == Verdict::Guaranteed], [win.is_zero(), fail.is_zero()]);
    }

    #[test]
    fn the_troops_needed_are_the_first_that_a_search_by_fractions_finds(
        plan in plans(), defenders in 1..5usize, tenths in 1..=10u8,
    ) {
        const SEARCHED: usize = 10;
        let target = BigRational::new(tenths.into(), 10.into());
        let first = (0..SEARCHED).find(|&attackers| plan.win(attackers, defenders) >= target);
        let needed = plan.invasion().needed(defenders, Percent::whole(10 * tenths));
        prop_assert_eq!(needed.filter(|&attackers| attackers < SEARCHED), first);
    }

    #[test]
    fn a_skirmish_by_dice_matches_exact_fractions(
        attack in sides(), defence in sides(), soldiers in 1..7u32, aliens in 1..7u32,
    ) {
        let plan = Plan { rules: Rules::with_ships(attack.ships, defence.ships), defence_dice: 2, stop_at: 0 };
        let endings = plan.endings(soldiers as usize, aliens as usize);
        let fight = Skirmish::by_dice(soldiers, aliens, attack.ships.counts(), defence.ships.counts());
        for (dead, chance) in fight.wins.into_iter().enumerate() {
            assert_matches(chance, &chance_of(&endings, |left| left == (soldiers as usize - dead, 0)));
        }
        for (aliens_left, chance) in fight.losses.into_iter().enumerate() {
            assert_matches(chance, &chance_of(&endings, |left| left == (0, aliens_left)));
        }
    }
}

#[test]
fn working_forwards_and_backwards_agree_on_thousands_of_units() {
    let invasion = Invasion::new(&Rules::default(), 2, 100);
    for target in ["1e-12", "50", "99.999999999999"].map(|text| text.parse::<Percent>().unwrap()) {
        let needed = invasion.needed(2000, target).unwrap();
        let margin = |attackers| target.margin(invasion.losses(attackers, 2000).odds);
        assert!(margin(needed - 1) < 0.0 && margin(needed) >= 0.0, "{target}: {needed}");
    }
}

#[test]
fn a_chance_of_1e_minus_290_keeps_its_digits() {
    // A lone attacker must win 487 battles against two dice, and then one against one.
    let win = Invasion::new(&Rules::default(), 2, 0).losses(1, 488).odds.yes.value;
    assert!(win < 1e-289 && (win / ((55.0f64 / 216.0).powi(487) * 15.0 / 36.0) - 1.0).abs() < 1e-12);
}

#[test]
fn a_chance_too_small_for_a_float_is_not_called_impossible() {
    let verdict = |card, attackers, defenders| {
        let mut rules = Rules::default();
        rules.defence.card = card;
        let invasion = Invasion::new(&rules, 2, 0);
        let losses = invasion.losses(attackers, defenders);
        assert_eq!(losses.odds.yes.value, 0.0);
        invasion.verdict(&losses)
    };
    assert_eq!([verdict(0, 1, 2000), verdict(4, 5, 2000)], [Verdict::Uncertain; 2]);
    assert_eq!(verdict(5, 2000, 1), Verdict::Impossible);
}
