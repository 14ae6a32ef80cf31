"""Times scipy and icepool for benches/odds.rs, and prints their answers as JSON."""

import json
import timeit
from collections.abc import Callable
from functools import cache
from importlib.metadata import version

import icepool  # type: ignore[import-untyped]
import numpy as np
from numpy.typing import NDArray
from scipy.stats import binom

Armies = tuple[int, int]


def warlight_curve() -> NDArray[np.float64]:
    """The chance that 5,001 to 10,000 attackers beat 5,000, at 60% and 75% luck."""
    defenders, rate, luck = 5000, 0.6, 0.75
    attackers = np.arange(5001, 10_001)
    expected = (1 - luck) * attackers * rate
    sure = np.ceil((defenders - expected) / luck)
    win = binom.sf(sure - 1, attackers, rate)
    for hits in (sure - 1, sure - 2):
        rounds_up = np.clip(expected + luck * hits - (defenders - 1), 0, 1)
        win += rounds_up * binom.pmf(hits, attackers, rate)
    return np.asarray(win)


def invasion(units: int = 100) -> NDArray[np.float64]:
    """The chance of each number of the attacker's losses in an even invasion."""

    @cache
    def kills(attack: int, defence: int) -> icepool.Die[int]:
        pairs = min(attack, defence)
        ours, theirs = (icepool.d6.pool(dice).highest(pairs) for dice in (attack, defence))
        return ours.sort_pair(">", theirs).size()

    def battle(attackers: int, defenders: int) -> Armies | icepool.Die[Armies]:
        if attackers == 0 or defenders == 0:
            return attackers, defenders
        dice = min(attackers, 3), min(defenders, 2)
        return kills(*dice).map(lambda won: (attackers - min(dice) + won, defenders - won))

    # The longest invasion loses two units a battle until a side has one, and then one a battle.
    left = icepool.Die([(units, units)]).map(battle, repeat=units // 2 + units).marginals[0]
    return np.array([float(left.probability(units - lost)) for lost in range(units + 1)])


def measured(package: str, work: Callable[[], NDArray[np.float64]], repeats: int) -> object:
    seconds = min(timeit.repeat(work, number=1, repeat=repeats))
    return {"name": f"{package} {version(package)}", "seconds": seconds, "chances": work().tolist()}


if __name__ == "__main__":
    print(json.dumps([measured("scipy", warlight_curve, 200), measured("icepool", invasion, 5)]))
