use num_rational::BigRational;
use num_traits::{One, Zero};
use proptest::prelude::*;

use super::exact::{self, whole};
use super::*;
use crate::odds::testing::assert_matches;
use crate::odds::{Percent, Skirmish, Verdict};
use crate::selector::seeded;

fn percent(text: &str) -> Percent {
    text.parse().unwrap()
}

fn percents() -> impl Strategy<Value = Percent> {
    let extremes = vec!["0", "100", "50", "1e-12", "99.999999999999", "0.01", "33.333333333333"];
    prop_oneof![
        prop::sample::select(extremes).prop_map(percent),
        (0..=20u8).prop_map(|step| Percent::whole(5 * step)),
        (0..=10_000).prop_map(|parts| percent(&format!("{parts}e-2"))),
    ]
}

fn rules() -> impl Strategy<Value = Rules> {
    let rounding = prop_oneof![Just(Rounding::Weighted), Just(Rounding::Straight)];
    (percents(), percents(), percents(), rounding).prop_map(|(offence, defence, luck, rounding)| Rules {
        offence,
        defence,
        luck,
        rounding,
        ..Rules::default()
    })
}

/// Defenders never outnumber attackers by much, and often equal them.
fn attacks(most: u32) -> impl Strategy<Value = Attack> {
    (rules(), 0..=most).prop_flat_map(|(rules, attackers)| {
        prop_oneof![1 => Just(attackers), 3 => 0..=attackers + 1]
            .prop_map(move |defenders| rules.attack(attackers, defenders))
    })
}

fn armies() -> impl Strategy<Value = Army> {
    prop_oneof![Just(Army::Attackers), Just(Army::Defenders)]
}

fn exact_for(attack: &Attack, army: Army) -> BigRational {
    if army == Army::Attackers { exact::win(attack) } else { whole(1) - exact::win(attack) }
}

/// The chance of each number of `targets` killed.
fn exact_kills(shooters: u32, targets: u32, rate: Percent, rules: &Rules) -> Vec<BigRational> {
    let at_least =
        |kills| if kills > targets { whole(0) } else { exact::kills_all(shooters, kills, rate, rules) };
    (0..=targets).map(|kills| at_least(kills) - at_least(kills + 1)).collect()
}

/// Every way in which one exchange of fire can go: attackers dead, defenders dead, and the chance.
fn exchanges(&Attack { attackers, defenders, rules }: &Attack) -> Vec<(u32, u32, BigRational)> {
    let kills = exact_kills(attackers, defenders, rules.offence, &rules);
    let mut ways = Vec::new();
    for (dead, chance) in (0..).zip(exact_kills(defenders, attackers, rules.defence, &rules)) {
        for (killed, also) in (0..).zip(&kills) {
            let spared = u32::from(dead == attackers && killed == defenders && killed > 0);
            ways.push((dead, killed - spared, &chance * also));
        }
    }
    ways.into_iter().filter(|way| !way.2.is_zero()).collect()
}

/// The chance that repeated exchanges end with `left` attackers and defenders.
fn exact_ending(attack: Attack, left: (u32, u32)) -> BigRational {
    let ways: Vec<_> = exchanges(&attack).into_iter().filter(|way| way.0 + way.1 > 0).collect();
    if ways.is_empty() {
        // In a stalemate the attackers count as lost.
        let attackers = if attack.defenders == 0 { attack.attackers } else { 0 };
        return whole(((attackers, attack.defenders) == left).into());
    }
    let after = |dead, killed| attack.rules.attack(attack.attackers - dead, attack.defenders - killed);
    let reaching = ways.iter().map(|(dead, killed, chance)| chance * exact_ending(after(dead, killed), left));
    reaching.sum::<BigRational>() / ways.iter().map(|way| &way.2).sum::<BigRational>()
}

/// Kills are spent on a side's units in turn, until one needs more than are left. Gives the survivors.
fn survivors(units: &[u32], mut kills: u32) -> &[u32] {
    let dead =
        units.iter().take_while(|&&strength| kills.checked_sub(strength).map(|left| kills = left).is_some());
    &units[dead.count()..]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_odds_match_exact_fractions(attack in attacks(50)) {
        let (odds, win) = (attack.odds(), exact::win(&attack));
        assert_matches(odds.yes.value, &win);
        assert_matches(odds.no.value, &(whole(1) - &win));
        prop_assert_eq!(odds.verdict() == Verdict::Guaranteed, win.is_one());
        prop_assert_eq!(odds.verdict() == Verdict::Impossible, win.is_zero());
    }

    #[test]
    fn a_curve_matches_exact_fractions(attack in attacks(12), army in armies()) {
        let sizes: Vec<u32> = (0..20).collect();
        for (size, odds) in (0..).zip(attack.curve(army, &sizes)) {
            let exact = exact_for(&attack.with(army, size), army);
            assert_matches(odds.yes.value, &exact);
            assert_matches(odds.no.value, &(whole(1) - exact));
        }
    }

    #[test]
    fn a_long_curve_matches_its_points_taken_alone(
        attack in prop_oneof![attacks(600), attacks(100_000)], army in armies(), step in 1..=2usize, is_central: bool,
    ) {
        let even = attack.needed(army, Percent::whole(50)).filter(|&size| is_central && size < 1_000_000);
        let first = even.unwrap_or(attack.size(army)).saturating_sub(300);
        let sizes: Vec<u32> = (first..first + 600).step_by(step).collect();
        for (&size, odds) in sizes.iter().zip(attack.curve(army, &sizes)) {
            let alone = attack.with(army, size).odds_for(army);
            for (walked, alone) in [(odds.yes.ln, alone.yes.ln), (odds.no.ln, alone.no.ln)] {
                prop_assert!(walked == alone || (walked - alone).abs() < 1e-12 * (1.0 - alone), "{size}: {walked} {alone}");
            }
        }
    }

    #[test]
    fn the_terms_add_up_to_the_exact_chance(attack in attacks(30)) {
        let Attack { attackers, defenders, rules } = attack;
        let sum = attack.attackers_volley().terms(defenders, 31).map(|term| term.chance.value * term.enough.yes.value).sum();
        assert_matches(sum, &exact::kills_all(attackers, defenders, rules.offence, &rules));
    }

    #[test]
    fn mean_losses_match_exact_fractions(attack in attacks(7)) {
        let ways = exchanges(&attack);
        let dead: BigRational = ways.iter().map(|way| whole(way.0) * &way.2).sum();
        let killed: BigRational = ways.iter().map(|way| whole(way.1) * &way.2).sum();
        // A mean is accurate as a number of units, not relative to itself.
        assert_matches(attack.losses()[0].mean_armies + 1.0, &(dead + whole(1)));
        assert_matches(attack.losses()[1].mean_armies + 1.0, &(killed + whole(1)));
    }

    #[test]
    fn commanders_match_kills_spent_unit_by_unit(
        rules in rules(), armies in prop::array::uniform2(0..=7u32), commanders: [bool; 2], army in armies(),
    ) {
        let rules = Rules { attack_commander: commanders[0], defence_commander: commanders[1], ..rules };
        let attack = rules.attack(armies[0], armies[1]);
        let units = [0, 1].map(|side| [vec![1; armies[side] as usize], vec![7; commanders[side].into()]].concat());
        let [attackers, defenders] = units.each_ref().map(|units| units.iter().sum::<u32>());
        prop_assume!(attackers > 0 && defenders > 0);
        let (mut win, mut lost, mut falls) = (whole(0), [whole(1), whole(1)], [whole(0), whole(0)]);
        let answers = exact_kills(defenders, attackers, rules.defence, &rules);
        for (kills, chance) in (0..).zip(exact_kills(attackers, defenders, rules.offence, &rules)) {
            for (answer, also) in (0..).zip(&answers) {
                let (mut left, chance) = ([survivors(&units[0], answer), survivors(&units[1], kills)], &chance * also);
                if left[0].is_empty() && left[1].is_empty() {
                    left[1] = &units[1][units[1].len() - 1..];
                }
                win += whole(left[1].is_empty().into()) * &chance;
                for side in [0, 1] {
                    lost[side] += whole(armies[side] - left[side].iter().filter(|&&it| it == 1).count() as u32) * &chance;
                    falls[side] += whole((commanders[side] && left[side].is_empty()).into()) * &chance;
                }
            }
        }
        assert_matches(attack.odds().yes.value, &win);
        assert_matches(attack.curve(army, &[attack.size(army)])[0].yes.value, &exact_for(&attack, army));
        for (side, losses) in attack.losses().into_iter().enumerate() {
            assert_matches(losses.mean_armies + 1.0, &lost[side]);
            assert_matches(losses.commander.map_or(0.0, |odds| odds.yes.value), &falls[side]);
        }
        let first_sure = (0..60).find(|&size| attack.with(army, size).odds_for(army).no.is_zero());
        prop_assert_eq!(attack.needed(army, Percent::ALL).filter(|&size| size < 60), first_sure);
    }

    #[test]
    fn the_army_needed_is_the_first_that_a_search_by_fractions_finds(
        attack in attacks(8), army in armies(), target in percents().prop_filter("0%", |&it| it > Percent::NONE),
    ) {
        const SEARCHED: u32 = 20;
        let first = (0..SEARCHED).find(|&size| exact_for(&attack.with(army, size), army) >= exact::fraction(target));
        prop_assert_eq!(attack.needed(army, target).filter(|&size| size < SEARCHED), first);
    }

    #[test]
    fn a_guarantee_holds_and_one_unit_fewer_has_none(attack in attacks(1_000_000), army in armies()) {
        let is_sure = |size| attack.with(army, size).odds_for(army).verdict() == Verdict::Guaranteed;
        match attack.needed(army, Percent::ALL) {
            Some(size) => prop_assert!(is_sure(size) && (size == 0 || !is_sure(size - 1))),
            None => prop_assert!(!is_sure(MAX_ARMY)),
        }
    }

    #[test]
    fn a_skirmish_by_kill_rates_matches_exact_fractions(
        soldiers in 1..=3u32, aliens in 1..=3u32, rates in prop::array::uniform3(0..=4u8),
    ) {
        let [offence, defence, luck] = rates.map(|quarters| Percent::whole(25 * quarters));
        let attack = Rules { offence, defence, luck, ..Rules::default() }.attack(soldiers, aliens);
        let fight = Skirmish::by_kill_rates(soldiers, aliens, offence.share(), defence.share(), luck.share());
        (0..).zip(fight.wins).for_each(|(dead, chance)| assert_matches(chance, &exact_ending(attack, (soldiers - dead, 0))));
        (0..).zip(fight.losses).for_each(|(left, chance)| assert_matches(chance, &exact_ending(attack, (0, left))));
    }
}

#[test]
fn exactly_half_a_kill_rounds_up_where_floats_would_round_it_down() {
    // In floats, 25 * 0.58 is just under 14.5.
    let rules = Rules {
        offence: percent("58"),
        luck: Percent::NONE,
        rounding: Rounding::Straight,
        ..Rules::default()
    };
    assert_eq!(rules.attack(25, 15).odds().verdict(), Verdict::Guaranteed);
    let rules = Rules { offence: percent("57.999999999999"), ..rules };
    assert_eq!(rules.attack(25, 15).odds().verdict(), Verdict::Impossible);
}

#[test]
fn a_chance_that_equals_its_target_is_enough_and_one_a_hair_short_is_not() {
    let needed = |target| Rules::default().attack(0, 1).needed(Army::Attackers, percent(target));
    assert_eq!([needed("88.8"), needed("88.800000000001")], [Some(2), Some(3)]);
}

#[test]
fn a_guarantee_may_be_far_past_the_largest_army() {
    let rules = Rules { offence: percent("1e-12"), luck: percent("99.999999999999"), ..Rules::default() };
    assert_eq!(rules.attack(1, MAX_ARMY).guarantee(Army::Attackers), Some(10u128.pow(37)));
}
