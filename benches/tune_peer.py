"""Counts the campaigns that `tune` and Optuna play to meet one brief, with the same keys and program.

Usage: python tune_peer.py PATH_TO_UFOSIM [SEEDS]

Optuna's trials are as short as the rough trials of `tune`. A point of either counts only once `check`
has passed it on a fresh seed, and those campaigns count too.
"""

import json
import subprocess
import sys
import tempfile
from typing import Any

import optuna

GOALS = [
    "gunner on veryeasy: mean(ufos_rate, 1..5) = 6..7",
    "watcher on veryeasy: chance(lost) = 10..30%",
    "trooper on standard: mean(ufos_rate, 4..8) = 11..12",
    "trooper on standard: mean(credits, 2) = 900000..1100000",
    "gunner on veryhard: mean(ufos_rate, 4..8) = 12..13",
    "gunner on veryhard: chance(lost) = 30..50%",
]
RANGES = {
    "difficulties.veryeasy.spawn.empty_chance": (0.5, 0.9),
    "difficulties.standard.spawn.empty_chance": (0.5, 0.9),
    "difficulties.veryhard.spawn.empty_chance": (0.5, 0.9),
    "difficulties.veryeasy.loss.min_happiness": (0.05, 0.25),
    "difficulties.veryhard.loss.min_happiness": (0.35, 0.5),
    "difficulties.standard.budget.credits": (500_000, 2_000_000),
}
CASES, ROUGH_RUNS, MOST_TRIALS = 4, 62, 500


def ufosim(command: str, *flags: str) -> Any:
    goals = [word for goal in GOALS for word in ("--goal", goal)]
    with tempfile.TemporaryDirectory() as out:
        words = [command, "ufoai-2.5", "--months", "8", *goals, *flags, "--json", "-q", "--out", out]
        return json.loads(subprocess.run([sys.argv[1], *words], check=False, stdout=subprocess.PIPE).stdout)


def by_tune(seed: int) -> tuple[bool, int]:
    varied = [f"--vary={key}={low}..{high}" for key, (low, high) in RANGES.items()]
    result = ufosim("tune", *varied, f"--seed={seed}")
    return result["met"], result["campaigns_played"]


def miss(goal: Any) -> float:
    low, high = goal["target"]
    return float(max(low - goal["value"], goal["value"] - high, 0) / high)


def by_optuna(seed: int) -> tuple[bool, int]:
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed, multivariate=True))
    campaigns = 0
    for number in range(MOST_TRIALS):
        trial = study.ask()
        values = {key: trial.suggest_float(key, *ends) for key, ends in RANGES.items()}
        flags = [f"--set={key}={round(value, 4 if value < 1 else 0)}" for key, value in values.items()]
        # Unlike `check`, `run` adds no campaigns where a verdict is in doubt.
        goals = ufosim("run", *flags, f"--runs={ROUGH_RUNS}", f"--seed={seed}")["goals"]
        campaigns += CASES * ROUGH_RUNS
        if all(goal["met"] for goal in goals):
            result = ufosim("check", *flags, f"--seed={1000 * seed + number}")
            goals, campaigns = result["goals"], campaigns + sum(case["runs"] for case in result["cases"])
            if result["met"]:
                return True, campaigns
        study.tell(trial, sum(map(miss, goals)))
    return False, campaigns


optuna.logging.set_verbosity(optuna.logging.ERROR)
for each in range(1, 1 + int(sys.argv[2] if len(sys.argv) > 2 else 3)):
    for name, search in (("tune", by_tune), (f"Optuna {optuna.__version__}", by_optuna)):
        is_met, played = search(each)
        print(f"seed {each}, {name}: {'met' if is_met else 'NOT MET'} after {played:,} campaigns", flush=True)
