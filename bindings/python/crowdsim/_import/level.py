"""A game's level, by way of crowdsim-bake."""

import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csgraph

from .._errors import FormatError, UnsupportedError
from .._library import bundled

NOT_FOUND = 127  # from the loader, when Recast's libraries have gone
NO_RECAST = "baking a level needs Recast: install librecast-dev and g++, then reinstall crowdsim"


def baked(level: Path, options: Sequence[str]) -> bytes:
    program = shutil.which(bundled("crowdsim-bake")) or shutil.which("crowdsim-bake")
    if not program:
        raise UnsupportedError(NO_RECAST)
    with tempfile.TemporaryDirectory() as folder:
        mesh = Path(folder, "mesh.obj")
        done = subprocess.run(
            [program, level.absolute(), f"--out={mesh}", *options], capture_output=True, check=False
        )
        if done.returncode == NOT_FOUND:
            raise UnsupportedError(NO_RECAST)
        if done.returncode:
            raise FormatError(done.stderr.decode(errors="replace").strip().partition(": ")[2])
        return mesh.read_bytes()


def triangles_in(mesh: bytes, up: str) -> NDArray[np.float64]:
    """By triangle, corner and axis, with z up. The baker lists each one's corners in turn."""
    corners = np.array(
        [line.split()[1:] for line in mesh.splitlines() if line.startswith(b"v ")], float
    )
    return (corners[:, [0, 2, 1]] * (1, -1, 1) if up == "y" else corners).reshape(-1, 3, 3)


def pieces_of(triangles: NDArray[np.float64]) -> list[tuple[float, NDArray[np.float64]]]:
    """The area of each part that no other meets, and a point of it; the largest first."""
    _, corners = np.unique(triangles.reshape(-1, 3).round(2) + 0.0, axis=0, return_inverse=True)
    own = np.arange(corners.size) // 3
    touches = coo_array((np.ones(corners.size), (own, corners.ravel())))
    count, piece = csgraph.connected_components(touches @ touches.T, directed=False)
    sides = triangles[:, 1:] - triangles[:, :1]
    areas = np.abs(np.cross(sides[:, 0], sides[:, 1])[:, 2]) / 2
    largest = {piece[i]: i for i in np.argsort(areas)}
    totals = np.bincount(piece, areas, count)
    return [(totals[n], triangles[largest[n]].mean(axis=0)) for n in np.argsort(-totals)]
