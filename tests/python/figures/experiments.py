"""The tables and plots of docs/experiments.md."""

import re
import shutil

import crowdsim
import gymnasium
import numpy as np
import pandas as pd
from crowdsim._study.riot import MEASURES
from helpers import ROOM, ROOT, SCRIPTS, run

from bindings.generate.markdown import code, table

DOCS = ROOT / "docs"
VARIANTS = (
    "--seed 101",
    "--duration 60",
    "--duration 600",
    "--set obstacles=[]",
    "--set model=boon2012",
)


def fill(name, header, rows):
    page = DOCS / "experiments.md"
    text, count = re.subn(
        rf"(?s)(<!-- {name} -->).*?(<!-- end -->)",
        lambda found: f"{found[1]}\n\n{table(header, rows)}\n\n{found[2]}",
        page.read_text("utf-8"),
    )
    assert count == 1, f"{page} has no place for {name}"
    page.write_text(text, "utf-8")


def study(*arguments):
    return run(SCRIPTS / "crowdsim-study", *arguments, "--out", ".")


def riot():
    rows = []
    for options in ("", *VARIANTS):
        study("riot", *options.split())
        if not options:
            shutil.copy("box-plots.png", DOCS / "study.png")
        effects = pd.read_csv("anova.csv").query("unit == 'run' and effect == 'control'")
        cells = [f"**{e.d:.2f}**" if e.p < 0.05 else f"{e.d:.2f}" for e in effects.itertuples()]
        rows.append([code(options) if options else "no options", *cells])
    fill("riot", ["with", *MEASURES], rows)


def tactics():
    measures, rows = ["throws", "exposed", "injured", "looted", "legitimacy"], []
    for scenario, seeds in ("compound-restrained", 20), ("march", 6), ("derby", 6), ("kettle", 6):
        study("rules", scenario, "--seeds", str(seeds))
        if seeds == 20:
            shutil.copy("rules.png", DOCS / "rules.png")
        found = pd.read_csv("comparison.csv")
        for choice, own in found.groupby(found.columns[1], sort=False):
            cells = dict.fromkeys(measures, "0")
            for e in own[own.measure.isin(measures) & (own["mean"] > 0)].itertuples():
                is_share = e.measure == "legitimacy"
                cells[e.measure] = (
                    f"{e.mean:.2f}" if is_share else f"{e.mean:.0f}±{e.high - e.mean:.0f}"
                )
            rows.append([f"{scenario.split('-')[0]}: {code(choice)}", *cells.values()])
    fill("tactics", ["", *measures], rows)


def search():
    """The page sums its report up in words."""
    print(study("search"))
    shutil.copy("search.png", DOCS / "search.png")


def episode(env, order, seed):
    env.reset(seed=seed)
    env.action_space.seed(seed)
    total, is_over = 0, False
    while not is_over:
        action = env.action_space.sample()
        if order != "random":
            action[:] = env.unwrapped.actions.index(order)
        _, reward, terminated, truncated, _ = env.step(action)
        total, is_over = total + reward, terminated or truncated
    return total


def policies():
    orders, rows = ["carry_on", "talk", "ladder_heavy_handed", "random"], []
    for scenario in "compound-restrained", "cordon":
        with gymnasium.make("crowdsim.gym:crowdsim/Squads-v0", scenario=scenario) as env:
            returns = [[episode(env, order, seed) for seed in range(1, 9)] for order in orders]
        rows.append(
            [code(scenario), *(f"{round(np.mean(r))}±{np.std(r, ddof=1):.0f}" for r in returns)]
        )
    fill("policies", ["", *orders], rows)


def room(**keys):
    (people,) = ROOM["crowds"]
    door = {"name": "door", "from": [10.15, 4.4], "to": [10.15, 5.6]}
    crowd = people | {"exit": people["exit"] | {"name": "street"}} | keys
    return ROOM | {"duration": 60, "counters": [door], "crowds": [crowd]}


def detail():
    rows = []
    for level in "full", "reduced", "least":
        scene = room(count=100, detail=level) | {"duration": 200}
        times = crowdsim.sweep(scene, [{}], seeds=6, progress=False).clear_time
        rows.append(f"{times.mean():.0f}")
    fill("detail", ["`full`", "`reduced`", "`least`"], [rows])


def calibration():
    scene, fits = room(delay=[0, 5]), []
    keys = {f"crowds.people.{key}": key.split(".")[0] for key in ("count", "speed", "delay.1")}
    hidden = dict(zip(keys, [range(20, 51), (0.8, 1.6), (5, 20)], strict=True))
    spans = dict(zip(keys, [(10, 60), (0.6, 1.8), (1, 25)], strict=True))
    for number, truth in enumerate(crowdsim.latin_hypercube(hidden, 8)):
        world = crowdsim.World.load(scene, seed=1000 + number, overrides=truth)
        tracks, seen = crowdsim.record(world.copy(), every=0.2), []
        for time in range(2, 61, 2):
            world.run(time)
            seen.append((time, abs(world.counters["door"].net), world.exits["street"]))
        counts = pd.DataFrame(seen, columns=["time", "door", "street"])
        for kind, data in ("counts", counts), ("tracks", tracks):
            fit = crowdsim.calibrate(scene, spans, progress=False, **{kind: data}).settings
            fits.append(fit.assign(kind=kind, true=list(truth.values())))
    found = pd.concat(fits).eval("error = abs(best / true - 1)")
    rows = []
    for kind, own in found.groupby("kind"):
        errors = [own[own.setting == key].error for key in keys]
        held = ((own.low <= own.true) & (own.true <= own.high)).sum()
        rows.append(
            [kind, *(f"{e.median():.0%}, {e.max():.0%}" for e in errors), f"{held} of {len(own)}"]
        )
    fill("calibration", ["from", *keys.values(), "ranges that held it"], rows)


PARTS = {each.__name__: each for each in (riot, tactics, policies, detail, search, calibration)}
