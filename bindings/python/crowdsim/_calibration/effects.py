"""SALib's designs and their analysis."""

from typing import Any

import numpy as np
import pandas as pd

from .._values import Floats

NOISE_DRAWS = 400  # of an effect, over all settings
NOISE_QUANTILE = 0.99
RESAMPLES = 200
COLUMNS = {
    "morris": {"effect": "mu_star", "margin": "mu_star_conf", "mean": "mu", "spread": "sigma"},
    "sobol": {"effect": "ST", "margin": "ST_conf", "first_order": "S1"},
}


class Design:
    def __init__(self, method: str, keys: list[str], size: int, seed: int) -> None:
        self._method, self._keys = method, keys
        self._seed = seed + 1  # SALib takes 0 for no seed
        self._problem = {"num_vars": len(keys), "names": keys, "bounds": [[0, 1]] * len(keys)}
        if method == "morris":
            from SALib.sample import morris

            self.shares: Floats = morris.sample(self._problem, size, seed=self._seed)
        else:
            from SALib.sample import sobol

            self.shares = sobol.sample(
                self._problem, size, calc_second_order=False, seed=self._seed
            )

    def _analyse(self, results: Floats, resamples: int) -> dict[str, Floats]:
        columns = COLUMNS[self._method]
        if not np.ptp(results):  # Sobol's indices would be 0 / 0
            return {name: np.zeros(len(self._keys)) for name in columns}
        options: dict[str, Any] = {"num_resamples": resamples, "seed": self._seed}
        if self._method == "morris":
            from SALib.analyze import morris

            found = morris.analyze(self._problem, self.shares, results, **options)
        else:
            from SALib.analyze import sobol

            found = sobol.analyze(self._problem, results, calc_second_order=False, **options)
        return {name: np.asarray(found[theirs], float) for name, theirs in columns.items()}

    def _noise(self, results: Floats) -> float:
        """The effect that a setting could get if all that it did were to shuffle people's luck.

        Common seeds do not prevent that: any nudge changes who reaches a door first.
        """
        random = np.random.default_rng(self._seed)
        seeds, variance = results.shape[1], results.mean(axis=1).var()
        errors = results.std(axis=1, ddof=1) / np.sqrt(seeds)
        effects = []
        for _ in range(-(-NOISE_DRAWS // len(self._keys))):
            luck = random.normal(0, errors)
            # Sobol's indices are shares of the variance of whatever is analysed.
            share = luck.var() / variance if self._method == "sobol" and variance else 1
            effects.append(self._analyse(luck, 2)["effect"] * share)
        return float(np.quantile(effects, NOISE_QUANTILE))

    def rank(self, name: str, results: Floats) -> pd.DataFrame:
        """`results` has a row for each point and a column for each seed."""
        found = self._analyse(results.mean(axis=1), RESAMPLES)
        table = pd.DataFrame({"measure": name, "setting": self._keys, **found})
        table.insert(4, "noise", self._noise(results))
        table.insert(5, "matters", table["effect"] > table["noise"])
        return table.sort_values("effect", ascending=False, kind="stable")
