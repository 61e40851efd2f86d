"""The marks that a riot must meet, with 400 people and with 5,000. They are our own, not
measurements.

Each mark is a run, which takes a size, a seed and the overrides, and a judge, which takes what all
the runs gave and returns whether it passed and what was seen. Nothing is scripted but what the
police do.
"""

from functools import partial
from itertools import pairwise
from statistics import mode

import crowdsim
import numpy as np
from crush import spanning

SEEDS = {400: range(1, 11), 5000: range(1, 3)}
CONTESTS = {400: range(1, 17), 5000: range(1, 5)}
WIDTHS = {400: 24, 5000: 200}  # m of street, so that as large a share is within a throw
TIGHT = {400: 30, 5000: 250}  # officers who close it
MIXED = {"hostility": [0.2, 0.85]}
ANGRY = {"hostility": [0.4, 0.9], "emotion": "angry", "arousal": 80}
SPELL = 5  # s in which throws are counted


def street(size, crowds, officers=None, width=None):
    """A line across it at x = 0, and the crowds before that, at one person to a square metre."""
    width = width or WIDTHS[size]
    half, depth = width / 2, size / width
    line = {"name": "line", "from": [0, -half], "to": [0, half], "facing": [9, 0]}
    officers = officers or TIGHT[size]
    police = {"name": "police", "role": "officer", "count": officers, "squad": "line"}
    police["area"] = {"box": [-7, -half, -1, half]}
    area = {"box": [3, -half, 3 + depth, half]}
    people = [
        {"name": f"c{i}", "role": "demonstrator", "area": area, **c} for i, c in enumerate(crowds)
    ]
    walkable = {"box": [-60, -half, 133 + depth, half]}
    return {"walkable": walkable, "squads": [line], "crowds": [*people, police]}


def load(scenario, seed, overrides, **options):
    return crowdsim.World.load(
        scenario, seed=seed, overrides=overrides, events=["throw", "land"], **options
    )


def throws_in(world, seconds):
    """Their times, and who threw."""
    world.poll_events()
    world.step(seconds)
    events = world.poll_events()
    thrown = events["kind"] == crowdsim.EventKind.THROW
    return events["time"][thrown], events["agent"][thrown]


def leave_alone(world, size, throwers):
    world.step(60)


def gas_throwers(world, size, throwers):
    world.write({"role": "officer"}, stance="warning")
    world.step(10)
    world.write({"role": "officer"}, stance="none")
    for some in np.array_split(np.unique(throwers), 5):
        for place in world.query("position", ids=some)["position"]:
            world.deploy_nlw("gas_grenade", position=place, radius=1.5, half_life=3)
        world.step(10)


def gas_everyone(world, size, throwers):
    for y in np.arange(-WIDTHS[size] / 2 + 12, WIDTHS[size] / 2, 24):
        world.deploy_nlw("gas_grenade", position=[12, y])
    world.step(60)


def three_policies(size, seed, overrides):
    """Throws in ten minutes, from two minutes after the answer to the first outburst."""
    scenario = street(size, [{"count": size, "hostility": [0.3, 0.85]}])
    with load(scenario, seed, overrides, max_nlws=128) as world:
        throwers = []
        while len(throwers) < size / 25 and world.time < 900:
            throwers = throws_in(world, 10)[1]
        outburst, counts = world.snapshot(), []
        for policy in (leave_alone, gas_throwers, gas_everyone):
            world.restore(outburst)
            policy(world, size, throwers[: size // 25])
            world.step(120)
            counts.append(len(throws_in(world, 600)[0]))
    return counts


def judge_policies(runs):
    rising = sum(none < warned < unwarned for none, warned, unwarned in runs)
    means = ", ".join(f"{mean:,.0f}" for mean in np.mean(runs, axis=0))
    return rising >= 0.9 * len(runs), f"{means} throws; in that order in {rising} of {len(runs)}"


def penned(size, seed, overrides):
    scenario = street(size, [MIXED | {"count": size}], officers=WIDTHS[size])
    back, half = 5 + size / WIDTHS[size], WIDTHS[size] / 2
    rear = {"name": "rear", "from": [back, -half], "to": [back, half], "task": "contain"}
    police = scenario["crowds"][-1] | {"name": "rear", "squad": "rear"}
    scenario["squads"].append(rear | {"facing": [0, 0]})
    scenario["crowds"].append(police | {"area": {"box": [back + 1, -half, back + 6, half]}})
    with load(scenario, seed, overrides) as world:
        before = world.outcomes["legitimacy"]
        world.step(600)
        return before - world.outcomes["legitimacy"]


def judge_penned(runs):
    return min(runs) >= 0.1, f"legitimacy falls by {spanning(runs, 2)}"


def by_officers(size, seed, overrides):
    """In the narrow street at any size: in the wide one, few could get within a throw of five."""

    def throws(officers):
        with load(
            street(size, [ANGRY | {"count": size}], officers, WIDTHS[400]), seed, overrides
        ) as world:
            return len(throws_in(world, 300)[0])

    return [throws(officers) for officers in (5, 40, 200)]


def judge_officers(runs):
    few, some, many = np.mean(runs, axis=0)
    return (
        few >= 2 * some >= 4 * many and few > 0,
        f"{few:,.0f}, {some:,.0f} and {many:,.0f} throws",
    )


def violent(size, seed, overrides):
    with load(street(size, [ANGRY | {"count": size}]), seed, overrides) as world:
        world.step(30)
        police = world.query("id", role="officer")["id"]
        world.poll_events()
        world.step(600)
        events = world.poll_events()
    thrown = events["kind"] == crowdsim.EventKind.THROW
    times, who = events["time"][thrown] - 30, events["agent"][thrown]
    share = np.mean([len(set(who[times // 60 == minute])) / size for minute in range(10)])
    counts = np.histogram(times, np.arange(0, 601, SPELL))[0]
    struck = events["agent"][~thrown & (events["agent"] != 0)]
    lulls = np.mean(counts <= counts.mean() / 5)
    return share, counts.var() / max(counts.mean(), 1e-9), lulls, 1 - np.isin(struck, police).mean()


def judge_violent(runs):
    share, burstiness, lulls, own = np.mean(runs, axis=0)
    seen = f"{share:.0%} throw in a minute; variance {burstiness:.1f} times the mean; "
    seen += f"{lulls:.0%} lulls; {own:.0%} of hits on their own side"
    return 0.05 <= share <= 0.2 and burstiness >= 2.5 and lulls >= 0.2 and own < 0.15, seen


def tips(size, seed, overrides):
    """Whether it is a riot by its tenth minute: one in twenty of the others have thrown."""

    def is_riot(share):
        instigators = ANGRY | {"count": round(share * size), "hostility": [0.75, 0.88]}
        others = {"count": size - instigators["count"], "hostility": [0.2, 0.65]}
        with load(street(size, [instigators, others]), seed, overrides) as world:
            ids = world.query("id", crowd="c1")["id"]
            return np.isin(ids, throws_in(world, 600)[1]).mean()

    return is_riot(0.1), is_riot(0.25)


def judge_tips(runs):
    few, many = np.mean(np.array(runs) >= 0.05, axis=0)
    joined = " and ".join(f"{share:.1%}" for share in np.mean(runs, axis=0))
    return (
        few < 0.1 and many > 0.5,
        f"in {few:.0%} and {many:.0%} of seeds; {joined} of the others throw",
    )


def leader_seized(size, seed, overrides):
    """The throws of the 200 who follow the leader, against those of a twin that is left alone."""
    near = {"box": [3, -12, 19, 12]}
    group = {"group": "g", "hostility": [0.4, 0.75], "area": near}
    leader = {"role": "leader", "count": 1, "leadership": -1, "hostility": 0.7, "group": "g"}
    crowds = [group | {"count": 200}, leader | {"area": {"circle": [8, 0, 1]}}]
    with load(street(size, [*crowds, MIXED | {"count": size - 201}]), seed, overrides) as world:
        followers, suspect = (world.query("id", crowd=name)["id"] for name in ("c0", "c1"))

        def rate(world, seconds):
            return np.isin(throws_in(world, seconds)[1], followers).sum() / seconds

        world.step(60)
        before = rate(world, 180)
        while world.count(crowd="c1") and not world.query("held_by", ids=suspect)["held_by"][0]:
            world.command_squad(1, "snatch", suspect=suspect[0])
            world.step(0.5)
        first = rate(world, 30)
        for _ in range(150):
            if world.count(crowd="c1"):
                world.command_squad(1, "snatch", suspect=suspect[0])
            world.step(1)
        return before, first, rate(world, 240)


def judge_leader(runs):
    before, first, later = np.mean(runs, axis=0)
    seen = f"{first / before:.1f} times as much in the next 30 s; "
    seen += f"{later / before:.2f} from 3 to 7 minutes on"
    return first >= 1.5 * before and later <= 0.6 * before, seen


def news_travels(size, seed, overrides):
    half = size / 125 / 2
    crowd = {
        "name": "c",
        "role": "demonstrator",
        "count": size,
        "area": {"box": [0, -half, 125, half]},
    }
    scenario = {"crowds": [crowd]}
    with load(scenario, seed, overrides) as world:
        people = world.query("id", "position")
        far = people["id"][np.abs(people["position"][:, 0] - 100) < 5]
        world.deploy_nlw("gas_grenade", position=[0, 0])
        world.step(120)
        return np.mean(world.query("outrage", ids=far)["outrage"] > 0)


def judge_news(runs):
    return 0.1 <= np.mean(
        runs
    ) <= 0.5, f"{np.mean(runs):.0%} have heard ({spanning(np.multiply(runs, 100))}%)"


def in_squads(scenario, count):
    """The same line, as so many squads side by side, each with its own ladder and rounds."""
    line, police = scenario["squads"].pop(), scenario["crowds"].pop()
    edges = np.linspace(line["from"][1], line["to"][1], count + 1).tolist()
    for n, (low, high) in enumerate(pairwise(edges)):
        ends = {"from": [0, low], "to": [0, high], "facing": [9, (low + high) / 2]}
        scenario["squads"].append(line | ends | {"name": f"s{n}", "ladder": "restrained"})
        own = {"count": police["count"] // count, "area": {"box": [-7, low, -1, high]}}
        scenario["crowds"].append(police | own | {"name": f"s{n}", "squad": f"s{n}"})
    return edges


def ending_for(squad):
    if squad.line[0][0] < 0:
        return "line gave way"
    return "weapons used" if squad.rounds_fired else "stand-off"


def contested(size, seed, overrides):
    """How it ends for most squads, and how often those before a squad come on by 2 m in 10 s."""
    scenario = street(size, [{"count": size, "hostility": [0.4, 0.9], "goal": [-50, 0]}])
    edges = in_squads(scenario, WIDTHS[size] // WIDTHS[400])
    with load(scenario, seed, overrides, max_nlws=64) as world:
        middles = []
        while world.time < 900:
            world.step(2)
            x, y, _ = world.query("position", crowd="c0")["position"].T
            middles.append(
                [np.median(x[(low <= y) & (y <= high)]) for low, high in pairwise(edges)]
            )
        ending = mode(map(ending_for, world.squads))
        has_dispersed = world.outcomes["time_to_disperse"] >= 0
    coming = np.subtract(middles[10:-5], middles[15:]) > 2
    surges = np.sum(np.diff(coming * 1, axis=0) > 0, axis=0)
    return "dispersed" if has_dispersed else ending, np.median(surges)


def judge_contested(runs):
    endings, surges = zip(*runs, strict=True)
    told = ", ".join(f"{name} in {endings.count(name)}" for name in sorted(set(endings)))
    return len(set(endings)) > 1 and np.median(
        surges
    ) >= 3, f"{told}; {spanning(surges)} surges, median {np.median(surges):.0f}"


BY_SIZE = {
    "no force, warned force, unwarned force": (three_policies, judge_policies),
    "penned in for 10 minutes": (penned, judge_penned),
    "5, 40 and 200 officers": (by_officers, judge_officers),
    "a violent crowd": (violent, judge_violent),
    "10% and 25% are instigators": (tips, judge_tips),
    "a leader is seized": (leader_seized, judge_leader),
    "news 100 m away": (news_travels, judge_news),
    "a contested line": (contested, judge_contested),
}
MARKS = {
    f"Riot of {size:,}: {name}": (
        partial(run, size),
        judge,
        CONTESTS[size] if run is contested else seeds,
    )
    for size, seeds in SEEDS.items()
    for name, (run, judge) in BY_SIZE.items()
}
QUICK_MARKS = {
    name: (run, judge, seeds[:2])
    for name, (run, judge, seeds) in MARKS.items()
    if name.startswith("Riot of 400") and judge in (judge_penned, judge_officers)
}
