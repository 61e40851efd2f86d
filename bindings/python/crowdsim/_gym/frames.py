"""A world as an array of pixels."""

import numpy as np

from .. import plots
from .._extras import needs_extra
from .._values import Array
from .._world import World


def frame(world: World, bounds: Array) -> Array:
    with needs_extra("plots"):
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

    # Not through pyplot, which would keep every figure and may open a window. The axes and their
    # limits are fixed, so that a film does not jump as the legend changes.
    figure = Figure(figsize=(8, 4.8), dpi=100)
    ax = plots.scene(world, figure.add_axes((0.09, 0.1, 0.7, 0.82)))
    ax.set(xlim=bounds[::2], ylim=bounds[1::2])
    pixels, (width, height) = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)[..., :3].copy()
