"""Usage: demo.py THORP [SECONDS]. What `./run realm` shows."""

import sys
import time
from contextlib import closing, suppress

from rig import Process, Rig

STATIONS = ("meridian", "halcyon", "vesper")
SPEED = 600  # A day takes about 7 s.


def start_station(rig: Rig, name: str) -> Process:
    routes = "".join(f'[[route]]\nkey = "to_{other}"\nto = "{other}"\nevery = 1\n'
                     "settlers = 1\ntraders = 2\nstay = 0.5\n"
                     for other in STATIONS if other != name)
    return rig.serve("station", name, "--mod", rig.write(f"{name}.toml", routes), "--journeys",
                     "--seed", 1 + STATIONS.index(name), "--speed", SPEED, lease=1)


def follow(towns: list[Process], shown: dict[Process, int], seconds: float) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for town in towns:
            lines = town.errors().split("\n")[:-1]
            for line in lines[shown.get(town, 0):]:
                if line.startswith("thorp: "):
                    print(line.removeprefix("thorp: "), flush=True)
            shown[town] = len(lines)
        time.sleep(0.1)


def show(rig: Rig, seconds: float) -> None:
    rig.start_nats()
    print(f"NATS is at {rig.url}. Three stations run at {SPEED} times the wall clock.\n")
    towns = [start_station(rig, name) for name in STATIONS]
    towns[0].says("begun")
    towns.append(start_station(rig, STATIONS[0]))
    shown: dict[Process, int] = {}
    follow(towns, shown, seconds / 2)
    print(f"\nKilling the process that runs {STATIONS[0]}. Its standby takes over.\n")
    towns[0].kill()
    follow(towns, shown, seconds / 2)
    print("\n" + rig.call("realm", "status", "--nats", rig.url).stdout, end="")


if __name__ == "__main__":
    with closing(Rig(sys.argv[1])) as demo_rig, suppress(KeyboardInterrupt):
        show(demo_rig, float(sys.argv[2]) if len(sys.argv) > 2 else 30)
