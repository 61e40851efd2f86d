"""The pictures in docs/evidence.md."""

import math

import matplotlib.pyplot as plt
import numpy as np
from laboratory import SPEED_BANDS

STYLES = {"measured": ("#222222", "o"), "crowdsim": ("#0072b2", "s"), "JuPedSim": ("#d55e00", "^")}


def finish(figure, axes, path):
    axes.set_xlim(left=0)
    axes.set_ylim(bottom=0)
    axes.legend(frameon=False)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=100, bbox_inches="tight")


def plot_speed_density(blocks_by_simulator, path):
    figure, axes = plt.subplots(figsize=(6.4, 4))
    for number, (start, end, low, _, high) in enumerate(SPEED_BANDS):
        label = None if number else "measured, 10 to 90%"
        axes.fill_between([start, end], low, high, color="#cccccc", linewidth=0, label=label)
    for name, blocks in blocks_by_simulator.items():
        colour, marker = STYLES[name]
        axes.scatter(
            *np.transpose(blocks),
            s=7,
            color=colour,
            marker=marker,
            alpha=0.45,
            linewidth=0,
            label=name,
        )
    axes.set(xlabel="people per m²", ylabel="speed, m/s", title="One-way corridors, 2 s blocks")
    finish(figure, axes, path)


def plot_flow_width(widths, flows_by_source, path):
    figure, axes = plt.subplots(figsize=(6.4, 4))
    for name, flows in flows_by_source.items():
        colour, marker = STYLES[name]
        axes.scatter(widths, flows, marker=marker, facecolors="none", edgecolors=colour, label=name)
    axes.set(
        xlabel="narrowest width, m", ylabel="people per second", title="Bottlenecks and corridors"
    )
    finish(figure, axes, path)


def plot_gate_width(widths, tolls, path):
    """`tolls` is by seed, by width, and then falls, hurt and dead."""
    figure, axes = plt.subplots(figsize=(6.4, 4))
    names = ("falls", "hurt", "dead")
    for name, counts, (colour, marker) in zip(
        names, np.transpose(tolls), STYLES.values(), strict=True
    ):
        axes.plot(widths, counts.mean(axis=1), color=colour, marker=marker, label=name)
        axes.fill_between(widths, counts.min(axis=1), counts.max(axis=1), color=colour, alpha=0.2)
    axes.set(xlabel="the gate's width, m", ylabel="of 800 people", title="gas-at-the-gate")
    finish(figure, axes, path)


def plot_tracks(runs, path):
    figure, panels = plt.subplots(1, len(runs), figsize=(12, 4), layout="constrained")
    for axes, run in zip(panels, runs, strict=True):
        shown = run.tracks[:, :: math.ceil(run.tracks.shape[1] / 120)]
        axes.plot(
            shown[..., 0], shown[..., 1], color=STYLES["crowdsim"][0], linewidth=0.5, alpha=0.6
        )
        if run.experiment.walkable:
            axes.plot(*run.experiment.walkable.exterior.xy, color=STYLES["measured"][0])
        axes.set(title=run.experiment.name, aspect=1)
        axes.set_axis_off()
    figure.savefig(path, dpi=90)
