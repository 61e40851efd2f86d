"""The game itself: what the player does to the crowd in each frame."""

from dataclasses import dataclass
from pathlib import Path

import crowdsim
import numpy as np

from .level import BOXES, Level, Points

WALK, RUN, TURN = 1.5, 3.6, 2.5  # m/s, m/s and rad/s
ARMS_REACH, AIM_RANGE, THROW_RANGE = 1.3, 15, 9  # m
ACT_SECONDS = 0.5
FLIGHT_SECONDS = 1.2


@dataclass
class Keys:
    forward: float = 0
    left: float = 0
    run: bool = False
    shove: bool = False
    aim: bool = False
    gas: bool = False


@dataclass
class Canister:
    start: Points
    end: Points
    flown: float = 0  # share of its flight

    @property
    def position(self) -> Points:
        height = 1.6 * (1 - self.flown) + 7 * self.flown * (1 - self.flown)
        return self.start + (self.end - self.start) * self.flown + (0, 0, height)


class Game:
    def __init__(self) -> None:
        self.level = Level(BOXES)
        scenario = Path(__file__).with_name("market.json")
        self.world = crowdsim.World.load(scenario, even_frames=True, events=["reply"])
        self.level.answer_for(self.world)
        player = self.world.query("id", "position", crowd="player")
        self.player, self.position = int(player["id"][0]), player["position"][0]
        self.world.set_viewers([crowdsim.Viewer(agent=self.player)])
        self.heading, self.speed = float(np.pi), 0.0
        self.act, self.act_time = "", 0.0
        self.canisters: list[Canister] = []
        self.replies: dict[int, tuple[str, float]] = {}  # and the time of each

    @property
    def way(self) -> Points:
        return np.array([np.cos(self.heading), np.sin(self.heading), 0])

    def walk(self, keys: Keys, seconds: float) -> None:
        self.heading += keys.left * TURN * seconds
        wanted = keys.forward * (RUN if keys.run else WALK)
        self.speed += (wanted - self.speed) * min(6 * seconds, 1)
        step = self.way * self.speed * seconds
        for slide in (1, 1, 0), (1, 0, 0), (0, 1, 0):
            x, y, _ = self.position + step * slide
            if self.level.is_walkable(self.position[:2], (x, y) + 0.2 * np.sign(step * slide)[:2]):
                self.position = np.array([x, y, self.level.ground_at(x, y)])
                break
        self.world.write({"ids": [self.player]}, position=self.position)

    def person_ahead(self, reach: float, least_cosine: float) -> int | None:
        near = self.world.query("id", "position", near=(*self.position[:2], reach))
        offsets = near["position"] - self.position
        distances = np.linalg.norm(offsets, axis=1)
        ahead = (offsets @ self.way > least_cosine * distances) & (near["id"] != self.player)
        return int(near["id"][ahead][distances[ahead].argmin()]) if ahead.any() else None

    def throw_gas(self) -> None:
        end = self.position
        for _ in range(THROW_RANGE):
            end = end + self.way * self.level.is_walkable(end[:2], (end + self.way)[:2])
        end[2] = self.level.ground_at(*end[:2])
        self.canisters.append(Canister(self.position, end))

    def use_hands(self, keys: Keys, seconds: float) -> None:
        self.act_time += seconds
        if self.act in ("shove", "throw") and self.act_time < ACT_SECONDS:
            return
        act = "shove" if keys.shove else "throw" if keys.gas else "aim" if keys.aim else ""
        self.act, self.act_time = act, 0
        if act == "throw":
            self.throw_gas()
        elif act:
            victim = self.person_ahead(*((ARMS_REACH, 0.5) if keys.shove else (AIM_RANGE, 0.97)))
            if victim:
                self.world.provoke(act, victim, by=self.player)

    def play_frame(self, keys: Keys, seconds: float) -> None:
        self.walk(keys, seconds)
        self.use_hands(keys, seconds)
        for canister in self.canisters:
            canister.flown += seconds / FLIGHT_SECONDS
            if canister.flown >= 1 and len(self.world.nlws) < 8:
                self.world.deploy_nlw("gas_grenade", canister.end, radius=5, onset=0.2)
        self.canisters = [each for each in self.canisters if each.flown < 1]
        self.world.step(seconds)
        events, now = self.world.poll_events(), self.world.time
        for agent, reply in zip(events["agent"], events["value"], strict=True):
            self.replies[int(agent)] = crowdsim.Reply(reply).name.lower(), now
        self.replies = {agent: said for agent, said in self.replies.items() if now - said[1] < 2}
