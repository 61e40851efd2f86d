"""mutants [--check] [WORD...]: breaks a copy of the library on purpose, and expects a test to fail.

With --check it only sees that each break still applies, and that its test still exists.
"""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

COPY = Path(".build/mutants")
COPIED = ["lib", "include", "examples", "tests", "bindings", "subprojects"]
BOON = "lib/packs/riot/boon2012.json"
RIOT = "lib/packs/riot/riot.json"
CIVILIANS = "lib/packs/civilians/civilians.json"
FORCES = "lib/packs/forces/forces.json"
KERNELS = "lib/motion/kernels"


@dataclass(frozen=True)
class Mutant:
    name: str
    path: str
    sound: str
    broken: str
    program: str  # "FOLDER/NAME" for tests/FOLDER/test_NAME.c
    test: str  # about behaviour: no test that compares with a stored hash may stand here

    @property
    def source(self) -> Path:
        return Path("tests", self.program.replace("/", "/test_") + ".c")

    @property
    def target(self) -> str:
        return "tests/test_" + self.program.replace("/", "_")


MUTANTS = [
    Mutant(
        "rule: panic is not catching",
        BOON,
        '"sees_panic": {"risk": 10',
        '"sees_panic": {"risk": 0',
        "packs/appraisal",
        "each_person_who_panics_is_felt_once_whenever_it_happens",
    ),
    Mutant(
        "rule: a hit frightens a little less",
        BOON,
        '"hit_directly": {"risk": 50',
        '"hit_directly": {"risk": 49',
        "packs/appraisal",
        "each_rule_of_boon2012_is_as_printed_for_every_observer",
    ),
    Mutant(
        "rule: unwarned force angers no more than warned",
        FORCES,
        '"unwarned_force", "risk": 5, "arousal": 12',
        '"unwarned_force", "risk": 5, "arousal": 1',
        "packs/consequences",
        "an_unwarned_weapon_angers_onlookers_more_than_a_warned_one",
    ),
    Mutant(
        "rule: force on a child angers nobody",
        FORCES,
        '"force_on_child", "arousal": 5',
        '"force_on_child", "arousal": 0',
        "packs/consequences",
        "force_on_the_peaceful_costs_more_than_on_a_thrower_and_on_a_child_most",
    ),
    Mutant(
        "emotion: panic comes later",
        BOON,
        '"above": {"risk": 80}',
        '"above": {"risk": 85}',
        "packs/emotions",
        "each_transition_of_boon2012_turns_at_its_printed_thresholds",
    ),
    Mutant(
        "emotion: anger never fades",
        RIOT,
        '"below": {"arousal": 35}',
        '"below": {"arousal": 0}',
        "packs/emotions",
        "each_transition_of_default_turns_at_its_own",
    ),
    Mutant(
        "rank: near gunfire yields to an impact",
        CIVILIANS,
        '"gunfire_near": {"rank": 4}',
        '"gunfire_near": {"rank": 7}',
        "packs/ranks",
        "of_any_two_calls_in_either_order_the_lower_rank_wins",
    ),
    Mutant(
        "rank: a forced run can be interrupted",
        CIVILIANS,
        '"forced_run": {"rank": 2}',
        '"forced_run": {"rank": 19}',
        "packs/ranks",
        "of_any_two_calls_in_either_order_the_lower_rank_wins",
    ),
    Mutant(
        "rank: the stunned run from the hit",
        RIOT,
        '"stunned": {"rank": 0',
        '"stunned": {"rank": 5',
        "packs/arsenal",
        "the_stunned_take_no_step_whatever_else_hits_them",
    ),
    Mutant(
        "rank: curiosity outdoes repulsion",
        CIVILIANS,
        '"repulsion": {"rank": 8',
        '"repulsion": {"rank": 14',
        "packs/ranks",
        "of_any_two_calls_in_either_order_the_lower_rank_wins",
    ),
    Mutant(
        "kernel: bodies do not part",
        f"{KERNELS}/pairs.h",
        "v2_scale(p->line, force)",
        "v2_scale(p->line, v_all(0.0F))",
        "motion/open_ground",
        "twenty_on_one_point_ease_apart_within_three_seconds",
    ),
    Mutant(
        "kernel: runners pass through each other",
        f"{KERNELS}/pairs.h",
        "v_all(16.0F)",
        "v_all(0.06F)",
        "motion/open_ground",
        "runners_who_meet_head_on_in_a_passage_do_not_pass_through_each_other",
    ),
    Mutant(
        "kernel: storeys are seen through",
        f"{KERNELS}/neighbours.h",
        "v_all(z))), v_all(STOREY_HEIGHT))",
        "v_all(z))), v_all(9 * STOREY_HEIGHT))",
        "motion/open_ground",
        "streams_at_different_heights_ignore_each_other",
    ),
    Mutant(
        "kernel: acceleration has no bound",
        f"{KERNELS}/step.h",
        "v2_at_most(change, most)",
        "v2_at_most(change, v_add(most, v_all(9.0F)))",
        "motion/quality",
        "acceleration_and_turning_are_bounded",
    ),
    Mutant(
        "kernel: nobody slows in a crowd",
        f"{KERNELS}/pace.h",
        "v_min(by_headway, by_density)",
        "v_max(by_headway, by_density)",
        "motion/measured",
        "flow_through_a_long_neck_is_as_measured",
    ),
    Mutant(
        "SIMD: the minimum is the maximum",
        "lib/base/simd.h",
        "INTRINSIC(min)(a, b)",
        "INTRINSIC(max)(a, b)",
        "sim/determinism",
        "every_simd_level_gives_the_same_bits",
    ),
]


def why_stale(mutant: Mutant) -> str | None:
    places = Path(mutant.path).read_text("utf-8").count(mutant.sound)
    if places != 1:
        return f"{mutant.path} has {mutant.sound!r} {places} times"
    if f"CASE({mutant.test})" not in mutant.source.read_text("utf-8"):
        return f"{mutant.source} has no test {mutant.test}"
    return None


def make_copy() -> None:
    """Dates are kept, so that ninja builds again only what has changed."""
    for folder in COPIED:
        shutil.copytree(folder, COPY / folder, dirs_exist_ok=True)
    for name in ("meson.build", "meson_options.txt"):
        shutil.copy2(name, COPY)
    if not (COPY / "build/build.ninja").exists():
        options = ["-Dtests=enabled", "-Ddetour=disabled", "-Doptimization=1"]
        subprocess.run(["meson", "setup", "build", *options], cwd=COPY, check=True)


def failures_of(target: str) -> str:
    build = COPY / "build"
    subprocess.run(["ninja", "--quiet", target], cwd=build, check=True)
    done = subprocess.run([f"./{target}"], cwd=build, capture_output=True, text=True, check=False)
    return "".join(f"{line}\n" for line in done.stdout.splitlines() if "[  FAILED  ]" in line)


def is_caught(mutant: Mutant) -> bool:
    path = COPY / mutant.path
    sound = path.read_bytes()
    path.write_bytes(sound.replace(mutant.sound.encode(), mutant.broken.encode()))
    try:
        failures = failures_of(mutant.target)
    finally:
        path.write_bytes(sound)
    caught = f" {mutant.test}\n" in failures
    print(f"{'caught' if caught else 'SURVIVED'}: {mutant.name}", flush=True)
    print("" if caught else failures, end="")
    return caught


def main() -> int:
    stale = [f"{mutant.name}: {why}" for mutant in MUTANTS if (why := why_stale(mutant))]
    if stale:
        sys.exit("\n".join([f"Bring {__file__} up to date:", *stale]))
    if "--check" in sys.argv:
        return 0
    chosen = [mutant for mutant in MUTANTS if all(word in mutant.name for word in sys.argv[1:])]
    if not chosen:
        sys.exit("no break has those words in its name")
    make_copy()
    for target in sorted({mutant.target for mutant in chosen}):
        if failures := failures_of(target):
            sys.exit(f"These fail with nothing broken:\n{failures}")
    survivors = [mutant for mutant in chosen if not is_caught(mutant)]
    return 1 if survivors else 0


if __name__ == "__main__":
    sys.exit(main())
