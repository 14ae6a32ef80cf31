//! The rules word for word, in fractions. It is slow: it settles near ties, and checks the fast method.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::attack::{Attack, Rules};
use super::volley::Rounding;
use crate::odds::Percent;

pub fn fraction(percent: Percent) -> BigRational {
    BigRational::new(percent.parts().into(), Percent::ALL.parts().into())
}

pub fn whole(number: u32) -> BigRational {
    BigInt::from(number).into()
}

/// The chance that the attack takes the territory.
pub fn win(attack: &Attack) -> BigRational {
    let Attack { attackers, defenders, rules } = attack.in_armies();
    let clears = kills_all(attackers, defenders, rules.offence, &rules);
    match attackers.cmp(&defenders) {
        Ordering::Less => BigRational::zero(),
        Ordering::Equal => clears * (whole(1) - kills_all(defenders, attackers, rules.defence, &rules)),
        Ordering::Greater => clears,
    }
}

/// The chance that the rounded kills of `shooters` reach `targets`.
pub fn kills_all(shooters: u32, targets: u32, rate: Percent, rules: &Rules) -> BigRational {
    let (rate, luck) = (fraction(rate), fraction(rules.luck));
    let (hit, miss) = (rate.numer(), rate.denom() - rate.numer());
    // Every rounding's chance is a whole number of these, so the sum needs no common divisors.
    let grain = BigRational::from(rate.denom() * luck.denom());
    let (mut ways, mut sum) = (BigInt::one(), BigInt::zero());
    for hits in 0..=shooters {
        let kills = (whole(1) - &luck) * whole(shooters) * &rate + &luck * whole(hits);
        let enough = match rules.rounding {
            Rounding::Weighted => (kills + whole(1) - whole(targets)).clamp(whole(0), whole(1)),
            Rounding::Straight => whole((kills.round() >= whole(targets)).into()),
        };
        sum += (enough * &grain).to_integer() * &ways * hit.pow(hits) * miss.pow(shooters - hits);
        ways = ways * (shooters - hits) / (hits + 1);
    }
    BigRational::new(sum, rate.denom().pow(shooters) * grain.to_integer())
}
