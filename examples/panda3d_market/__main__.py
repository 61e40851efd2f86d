"""Walk in a market, shove people and throw gas.

pip install . panda3d networkx && python -m examples.panda3d_market
"""

import argparse
import sys
from typing import Any

from panda3d import core

from .game import Game, Keys
from .view import View

FRAME = 1 / 30  # s, offscreen
LONGEST_FRAME = 0.1


def play(game: Game, view: View) -> None:
    def is_down(key: str) -> bool:
        return bool(view.engine.mouseWatcherNode.is_button_down(key))

    def frame(task: Any) -> Any:
        seconds = min(core.ClockObject.get_global_clock().dt, LONGEST_FRAME)
        forward, left = (
            is_down("arrow_up") - is_down("arrow_down"),
            is_down("arrow_left") - is_down("arrow_right"),
        )
        game.play_frame(Keys(forward, left, *map(is_down, ("shift", "space", "a", "g"))), seconds)
        view.shows_routes = is_down("r")
        view.draw(seconds)
        return task.cont

    view.engine.accept("escape", sys.exit)
    view.engine.task_mgr.add(frame)
    view.engine.run()


def main() -> None:
    parser = argparse.ArgumentParser("python -m examples.panda3d_market", description=__doc__)
    parser.add_argument("picture", nargs="?", help="open no window, and write this PNG file")
    parser.add_argument("--until", type=float, default=20, help="seconds before the picture")
    arguments = parser.parse_args()
    game = Game()
    view = View(game, is_offscreen=bool(arguments.picture))
    if not arguments.picture:
        play(game, view)
        return
    while game.world.time < arguments.until:
        game.play_frame(Keys(gas=3 < arguments.until - game.world.time < 3.2), FRAME)
        view.draw(FRAME)
    view.save(arguments.picture)


if __name__ == "__main__":
    main()
