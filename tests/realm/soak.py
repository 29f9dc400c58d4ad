"""Many towns in a pool, over three NATS servers, under random kills and freezes."""

import argparse
import json
import random
import time
from collections import Counter
from contextlib import closing
from typing import Any

from rig import Process, Rig, until

POOL_SIZE = 4
LEASE_SECONDS = 2
MISHAPS = [(kind, is_kill) for kind in ("NATS", "thorp") for is_kill in (True, False)]
COIN_TOLERANCE = 0.01  # The ledger is printed rounded.


def coins(ledger: Any) -> float:
    return float(ledger["accounts"]["people"] + ledger["accounts"]["households"])


class Soak:
    def __init__(self, rig: Rig, options: argparse.Namespace) -> None:
        self.rig = rig
        self.options = options
        self.dice = random.Random(options.seed)
        self.names = [f"town{index}" for index in range(options.towns)]
        self.goals: dict[str, str] = {}
        self.emptied: set[str] = set()
        self.mishaps: Counter[str] = Counter()
        self.ledger = rig.folder / "ledger.json"

    def plan(self, name: str) -> str:
        """Everyone makes one journey, to any other town. Gives the town's line for the pool."""
        count = self.options.journeys // len(self.names)
        lines: list[dict[str, object]] = []
        for index in range(count):
            who = f"{name}-{index}"
            self.goals[who] = self.dice.choice([other for other in self.names if other != name])
            lines.append({"t": round(1 + self.options.seconds * index / count, 3), "do": "send_to",
                          "who": who, "town": self.goals[who]})
        return (f"{self.rig.village(name, count)} --name {name} --json "
                f"--script {self.rig.script(name, lines)}\n")

    def coins_at_first(self, name: str) -> float:
        self.rig.call("run", self.rig.folder / f"{name}.toml", "--seconds", 0,
                      "--ledger", self.ledger)
        return coins(json.loads(self.ledger.read_text()))

    def harm(self, kind: str, victim: Process, is_kill: bool) -> None:
        self.mishaps[f"{'kills' if is_kill else 'freezes'} of {kind}"] += 1
        (victim.kill if is_kill else victim.freeze)()
        time.sleep(self.dice.uniform(0, 2.5 * LEASE_SECONDS))
        (victim.start if is_kill else victim.thaw)()
        time.sleep(self.dice.uniform(1, 4))

    def has_all_left(self) -> bool:
        self.emptied |= {name for name, row in self.rig.status().items()
                         if row["time_ms"] > (self.options.seconds + 5) * 1000}
        return len(self.emptied) == len(self.names)

    def travel(self, towns: str) -> None:
        rig = self.rig
        servers = rig.start_cluster(3)
        pool = [rig.start(rig.thorp, "pool", rig.write("pool.txt", towns), "--nats", rig.url,
                          "--replicas", 3, "--lease", LEASE_SECONDS, "--snapshot-every", 15)
                for _ in range(POOL_SIZE)]
        until(lambda: len(rig.status()) >= len(self.names), "every town")
        deadline = time.monotonic() + 120 + 10 * self.options.seconds
        while not self.has_all_left():
            assert time.monotonic() < deadline, f"stuck: {rig.status()}\n{pool[0].errors()[-3000:]}"
            # Each kind comes once in a round, so that no seed leaves one out.
            for kind, is_kill in self.dice.sample(MISHAPS, len(MISHAPS)):
                self.harm(kind, self.dice.choice(servers if kind == "NATS" else pool), is_kill)
        until(lambda: (rows := rig.status().values())
              and not any(row["on_the_way"] for row in rows), "the last arrival")
        for process in pool:
            process.child.terminate()
        for process in pool:
            process.output()
        for words in ("taken over", "fenced off"):
            self.mishaps[words] = sum(process.errors().count(words) for process in pool)

    def run(self) -> None:
        towns = "".join(map(self.plan, self.names))
        before = sum(map(self.coins_at_first, self.names))
        began = time.monotonic()
        self.travel(towns)
        found: Counter[tuple[str, str]] = Counter()
        after = 0.0
        for name in self.names:
            self.rig.serve(self.rig.folder / f"{name}.toml", name, "--until", 0,
                           "--ledger", self.ledger).output()
            after += coins(json.loads(self.ledger.read_text()))
            found.update((row["key"], name) for row in self.rig.living(name))
        wanted = Counter(self.goals.items())
        lost, extra = wanted - found, found - wanted
        print(f"{len(self.goals)} journeys among {len(self.names)} towns, in "
              f"{time.monotonic() - began:.0f} s: {dict(self.mishaps)}\n"
              f"Not at their goal: {lost.total()}. Doubled or elsewhere: {extra.total()}. "
              f"Coins: {before:.3f} before, and {after:.3f} after.")
        assert not lost and not extra, (list(lost)[:10], list(extra)[:10])
        assert before > 0 and abs(after - before) <= COIN_TOLERANCE * len(self.names)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("thorp")
    parser.add_argument("--towns", type=int, default=20)
    parser.add_argument("--journeys", type=int, default=10000)
    parser.add_argument("--seconds", type=float, default=60, help="of the towns' time")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    with closing(Rig(given.thorp)) as soak_rig:
        Soak(soak_rig, given).run()
