"""Usage: measure.py THORP. Prints the figures of docs/realm.md, with one NATS server."""

import sys
import time
from contextlib import closing
from pathlib import Path

from rig import Process, Rig, journeys
from wire import api

SAMPLE_SECONDS = 10
SNAPSHOT_SECONDS = 30  # So that a sample holds one snapshot.
TRAVELLERS = 1000
LEASE_SECONDS = 2


def processor_seconds(process: Process) -> float:
    tasks = Path(f"/proc/{process.child.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def measure_cost(rig: Rig) -> None:
    """Once they have started, and side by side, so that a busy machine slows both alike."""
    pairs = {}
    for people, speed in ((800, 1), (10000, 1), (10000, 10)):
        same = ("--people", people, "--speed", speed, "--watch", "0,0,20000")
        pairs[people, speed] = (rig.start(rig.thorp, "host", "birka", "--workers", 0, *same),
                                rig.serve("birka", f"cost-{people}-{speed}", *same, lease=5))
    for _, served in pairs.values():
        served.says("begun")
    time.sleep(2)
    before = {process: processor_seconds(process) for pair in pairs.values() for process in pair}
    time.sleep(SNAPSHOT_SECONDS)
    for (people, speed), pair in pairs.items():
        alone, cost = (processor_seconds(process) - before[process] for process in pair)
        print(f"Birka with {people} people at speed {speed}, for {SNAPSHOT_SECONDS} s: "
              f"{alone:.3f} s of processor hosted, {cost:.3f} s served ({cost / alone - 1:+.1%})")
    for process in before:
        process.kill()


def measure_storage_and_takeover(rig: Rig) -> None:
    first = rig.serve("birka", "birka", lease=LEASE_SECONDS)
    first.says("begun")
    standby = rig.serve("birka", "birka", lease=LEASE_SECONDS)
    seconds = rig.reaches("birka", SAMPLE_SECONDS)["time_ms"] / 1000
    log, snapshot = (api(rig.port, f"STREAM.INFO.{stream}")["state"]["bytes"]
                     for stream in ("THORP_LOG_birka", "OBJ_thorp_birka"))
    print(f"Birka at speed 1: {log / seconds:.0f} bytes of log a second, a snapshot of {snapshot}")
    first.kill()
    began = time.monotonic()
    standby.says("taken over")
    print(f"Takeover with a lease of {LEASE_SECONDS} s: {time.monotonic() - began:.2f} s")
    standby.stop()


def measure_travel(rig: Rig) -> None:
    south = rig.serve(rig.village("south", 0), "south", "--journeys", lease=5)
    south.says("begun")
    north = rig.serve(rig.village("north", TRAVELLERS), "north", "--script",
                      rig.script("north", journeys("north", "south", TRAVELLERS, 0, 0)), lease=5)
    north.says("begun")
    began = time.monotonic()
    south.says("arrives from", TRAVELLERS)
    print(f"From one town to another: {TRAVELLERS / (time.monotonic() - began):.0f} a second")
    north.stop()
    south.stop()


if __name__ == "__main__":
    with closing(Rig(sys.argv[1])) as own_rig:
        own_rig.start_nats()
        measure_cost(own_rig)
        measure_storage_and_takeover(own_rig)
        measure_travel(own_rig)
