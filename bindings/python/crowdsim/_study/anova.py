"""The riot study's analysis of variance, and the thesis's own."""

import numpy as np
import pandas as pd
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm

from .riot import CONTROLS, MEASURES, WEAPONS, per_run

EFFECTS = {"control": "control", "weapon": "weapon", "control:weapon": "interaction"}

# F and p for each of EFFECTS, from the thesis's tables 12 to 15. It prints 0 below 0.000001.
THESIS = {
    "neighbours": [(124.802, 0.0), (10.870, 0.001012), (0.638, 0.424645)],
    "shouts": [(234.830, 0.0), (39.940, 0.0), (0.007, 0.933155)],
    "throws": [(2.604, 0.106905), (36.849, 0.0), (0.923, 0.336986)],
    "score": [(77.265, 0.0), (8.318, 0.003968), (4.149, 0.041796)],
}
# Whose mean was higher there (section 4.1.3.1). It gives no means for the score.
THESIS_HIGHER = {"neighbours": "decentralised", "shouts": "decentralised", "throws": "centralised"}


def anova(table: pd.DataFrame, measure: str) -> pd.DataFrame:
    """Two-way, with a row for each of EFFECTS. All are NaN if nothing varies within the cells.

    `d` is Cohen's: decentralised less centralised, or gas less beam, over the spread within cells.
    """
    result = pd.DataFrame(np.nan, list(EFFECTS), ["F", "df", "p", "partial_eta_squared", "d"])
    if (table.groupby(["control", "weapon"])[measure].nunique() > 1).any():
        fit = ols(f"{measure} ~ control * weapon", table).fit()
        sums = anova_lm(fit, typ=2).loc[list(EFFECTS)]
        result["F"], result["df"], result["p"] = sums["F"], fit.df_resid, sums["PR(>F)"]
        result["partial_eta_squared"] = sums["sum_sq"] / (sums["sum_sq"] + fit.ssr)
        for factor, (first, second) in (("control", CONTROLS), ("weapon", WEAPONS)):
            means = table.groupby(factor)[measure].mean()
            result.loc[factor, "d"] = (means[first] - means[second]) / np.sqrt(fit.mse_resid)
    return result.rename(index=EFFECTS).rename_axis("effect").reset_index()


def analyse(agents: pd.DataFrame) -> pd.DataFrame:
    """Each measure with the agent as the unit, as in the thesis, and then with the run."""
    parts = []
    for unit, table in (("agent", agents), ("run", per_run(agents))):
        for measure in MEASURES:
            part = anova(table, measure)
            part.insert(0, "measure", measure)
            part.insert(0, "unit", unit)
            if unit == "agent":
                part[["thesis_F", "thesis_p"]] = THESIS[measure]
            parts.append(part)
    return pd.concat(parts, ignore_index=True)
