"""Sobol indices from SALib, with ufosim playing all the points in one sweep.

Usage: python salib_recipe.py [PATH_TO_UFOSIM]
"""

import csv
import subprocess
import sys

import numpy as np
from SALib.analyze import sobol as analysis  # type: ignore[import-untyped]
from SALib.sample import sobol as design  # type: ignore[import-untyped]

UFOSIM = sys.argv[1] if len(sys.argv) > 1 else "ufosim"
# The second is an edit: a factor for every type's unlock.
RANGES = {"spawn.empty_chance": [0.6, 0.9], "ufos.*.unlock*": [0.5, 1.5], "staff.rate": [0.5, 2]}
problem = {"num_vars": len(RANGES), "names": list(RANGES), "bounds": list(RANGES.values())}

points = design.sample(problem, 32, calc_second_order=False, seed=1)
np.savetxt("points.csv", points, delimiter=",", header=",".join(RANGES))
sweep = "sweep ufoai-2.5 --points points.csv --player idle --months 6 --runs 20 --out sobol --quiet"
subprocess.run([UFOSIM, *sweep.split()], check=True, stdout=subprocess.DEVNULL)

with open("sobol/sweep.csv", encoding="utf-8") as file:
    ufos = np.array([float(row["ufos"]) for row in csv.DictReader(file)])
indices = analysis.analyze(problem, ufos, calc_second_order=False, seed=1)
for name, total in zip(RANGES, indices["ST"]):
    print(f"{name}: {total:.2f} of the variance in UFOs")
