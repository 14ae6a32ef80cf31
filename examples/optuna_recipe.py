"""Optuna searches for an aim that no goal can state: the fewest UFOs that still wear a gunner down.

Usage: python optuna_recipe.py [PATH_TO_UFOSIM]
"""

import json
import subprocess
import sys

import optuna

UFOSIM = sys.argv[1] if len(sys.argv) > 1 else "ufosim"


def objective(trial: optuna.Trial) -> float:
    empty = trial.suggest_float("spawn.empty_chance", 0.4, 0.9, step=0.01)
    drain = trial.suggest_float("happiness.drain", -0.05, -0.01, step=0.001)
    command = [UFOSIM, "run", "ufoai-2.5", "--player", "gunner", "--months", "6", "--runs", "50"]
    command += ["--set", f"spawn.empty_chance={empty}", "--set", f"happiness.drain={drain}"]
    command += ["--set", "loss.enabled=false", "--json", "--quiet", "--out", "trial"]
    totals = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["totals"]
    return float(totals["ufos"]["mean"] + 2000 * max(totals["happiness"]["mean"] - 0.45, 0))


study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=1))
study.optimize(objective, n_trials=20)
print(study.best_params)
