"""Usage: realm_test.py THORP [TEST...]. Each test has a real NATS server of its own."""

import json
import re
import socket
import subprocess
import sys
import time
import unittest
import urllib.request
from collections import Counter

from rig import Process, Rig, free_port, journeys, until
from wire import Proxy, api, last_message, request

THORP = sys.argv.pop(1)
LONG_LEASE = 600
SHORTEST_WINDOW_NANOSECONDS = 100_000_000


def metric(process: Process, name: str) -> float:
    process.says("Metrics are at")
    address = re.findall(r"Metrics are at (http://127\.0\.0\.1:\S+)", process.errors())[-1]
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
        return sum(float(line.split()[1]) for line in page.read().decode().splitlines()
                   if line.startswith(f"thorp_{name}{{"))


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.rig = Rig(THORP)
        self.addCleanup(self.rig.close)

    def origins(self, town: str) -> dict[str, int]:
        return Counter(row["key"].split("-")[0] for row in self.rig.living(town))


class Takeover(Case):
    def test_a_standby_reaches_the_same_hash(self) -> None:
        rig = self.rig
        # A line that ran twice, or never, would change the hash. The burst is past max_payload.
        lines = [{"t": 2, "do": "add_avatar", "key": "you", "at": [5, 5]}]
        lines += [{"t": 3, "do": "pose", "who": "you", "at": [5, 5]},
                  {"t": 3, "do": "release", "who": "north-1"}] * 1500
        lines += [{"t": 4 + index, "do": "add_person", "key": f"new-{index}", "at": [9, 9]}
                  for index in range(50)]
        town = (rig.village("north", 300), "north", "--script", rig.script("north", lines))
        rig.start_nats()
        alone = rig.serve(*town, "--speed", 1000, "--until", 600).summary()

        rig.start_nats("max_payload: 32768")
        first = rig.serve(*town, "--speed", 10)
        first.says("begun")
        standby = rig.serve(*town, "--speed", 1000, "--until", 600)
        standby.says("waiting: ")
        rig.reaches("north", 8)
        first.kill()
        self.assertEqual(standby.summary()["hashes"], alone["hashes"])
        self.assertIn("taken over", standby.errors())
        self.assertNotIn("refused", standby.errors())

    def test_a_frozen_process_is_fenced_off(self) -> None:
        rig = self.rig
        rig.start_nats()
        town = rig.village("north", 3)
        first = rig.serve(town, "north")
        first.says("begun")
        first.freeze()
        second = rig.serve(town, "north", lease=LONG_LEASE)
        second.says("taken over")
        first.thaw()
        self.assertEqual(first.wait(), 1)
        self.assertIn("fenced off", first.errors())
        self.assertTrue(rig.status()["north"]["holder"].endswith(f":{second.child.pid}"))
        second.stop()
        self.assertEqual(rig.status()["north"]["state"], "free")

    def test_the_log_fences_without_the_lease(self) -> None:
        rig = self.rig
        rig.start_nats()
        town = rig.village("north", 3)
        first = rig.serve(town, "north", lease=3600)
        first.says("begun")
        api(rig.port, "STREAM.PURGE.KV_thorp_leases")
        second = rig.serve(town, "north")
        self.assertEqual(first.wait(), 1)
        self.assertIn("another process has written to the town's log", first.errors())
        second.says("taken over")

    def test_old_log_and_snapshots_are_trimmed(self) -> None:
        rig = self.rig
        rig.start_nats("max_payload: 32768")
        arguments = ("birka", "north", "--snapshot-every", 0.3, "--metrics", 0)
        first = rig.serve(*arguments)
        until(lambda: metric(first, "snapshots_total") >= 3, "three snapshots")
        self.assertEqual(metric(first, "held"), 1)
        first.stop()
        row = rig.status()["north"]
        size = rig.save("north").stat().st_size
        kept = api(rig.port, "STREAM.INFO.THORP_LOG_north", subjects_filter=">")["state"]
        self.assertEqual(kept["subjects"]["thorp.log.north.start"], 2)
        self.assertTrue(32768 < size < row["stored_bytes"] < 2.5 * size)
        second = rig.serve(*arguments, "--until", 0)
        self.assertEqual(second.summary()["hash"], first.summary()["hash"])

    def test_a_damaged_log_is_refused(self) -> None:
        rig = self.rig
        rig.start_nats()
        town = rig.village("north", 3)
        rig.serve(town, "north", "--until", 0).summary()
        entry = bytearray(last_message(rig.port, "THORP_LOG_north", "thorp.log.north.start"))
        entry[12] ^= 1
        request(rig.port, "thorp.log.north.commit", bytes(entry))
        second = rig.serve(town, "north")
        self.assertEqual(second.wait(), 2)
        self.assertIn("the log is damaged", second.errors())
        self.assertEqual(rig.status()["north"]["state"], "damaged")


class Outages(Case):
    def test_a_town_holds_still_while_nats_is_away(self) -> None:
        rig = self.rig
        server = rig.start_nats()
        north = rig.serve(rig.village("north", 3), "north", "--speed", 100, "--metrics", 0)
        rig.reaches("north", 1)
        server.kill()
        until(lambda: metric(north, "holding_still"), "holding still")
        final, commits = metric(north, "final_seconds"), metric(north, "commits_total")
        time.sleep(1.2)  # Past two leases, which must not cost it the town.
        self.assertEqual(metric(north, "commits_total"), commits)
        self.assertEqual(metric(north, "final_seconds"), final)
        server.start()
        north.says("going on")
        rig.reaches("north", final + 10)
        north.stop()

    def test_a_lost_acknowledgement_is_no_second_write(self) -> None:
        rig = self.rig
        rig.start_nats()
        # With a window for duplicates that is over before any second try.
        api(rig.port, "STREAM.CREATE.THORP_LOG_north", name="THORP_LOG_north",
            subjects=["thorp.log.north.*"], duplicate_window=SHORTEST_WINDOW_NANOSECONDS)
        proxy = Proxy(rig.port)
        self.addCleanup(proxy.close)
        direct, rig.url = rig.url, f"nats://127.0.0.1:{proxy.port}"
        town = rig.village("north", 3)
        north = rig.serve(town, "north", "--speed", 10, lease=LONG_LEASE)
        rig.url = direct
        north.says("begun")
        proxy.lose_answer_to("thorp.log.north.commit")
        until(lambda: proxy.lost, "the loss")
        north.says("going on")
        rig.reaches("north", rig.status()["north"]["time_ms"] / 1000 + 1)
        north.kill()
        state = api(rig.port, "STREAM.INFO.THORP_LOG_north")["state"]
        entries = [api(rig.port, "STREAM.MSG.GET.THORP_LOG_north", seq=number)["message"]["data"]
                   for number in range(state["first_seq"], state["last_seq"] + 1)]
        self.assertEqual(len(entries), len(set(entries)))


class Travellers(Case):
    def test_each_arrives_once_through_crashes(self) -> None:
        rig = self.rig
        server = rig.start_nats()
        towns = {name: rig.serve(rig.village(name, 60), name, "--speed", 20, "--script",
                                 rig.script(name, journeys(name, other, 50, 2, 1)))
                 for name, other in (("north", "south"), ("south", "north"))}
        for seconds, name, victim in ((8, "north", towns["north"]), (20, "south", server),
                                      (35, "south", towns["south"])):
            rig.reaches(name, seconds)
            victim.restart()
        for name in towns:
            rig.reaches(name, 60)
        for town in towns.values():
            town.stop()  # Now everyone has left.
        for name, town in towns.items():
            takeovers = town.errors().count("taken over")
            town.start()
            town.says("taken over", takeovers + 1)
            rig.row(name, lambda row: row["on_the_way"] == 0)
        for town in towns.values():
            town.stop()
        self.assertEqual(self.origins("north"), {"north": 10, "south": 50})
        self.assertEqual(self.origins("south"), {"south": 10, "north": 50})

    def test_they_wait_for_a_town_and_come_once_however_often_they_are_sent(self) -> None:
        rig = self.rig
        rig.start_nats()
        # More than are taken at once.
        script = rig.script("north", journeys("north", "south", 70, 1, 0))
        rig.serve(rig.village("north", 70), "north", "--script", script, "--speed", 1000,
                  "--until", 400).summary()
        waiting = rig.status()["south"]
        self.assertEqual((waiting["state"], waiting["on_the_way"]), ("unknown", 70))
        self.assertRegex(rig.call("realm", "status", "--nats", rig.url).stdout, r"south .* 70 ")
        passage = last_message(rig.port, "THORP_TRAVELLERS", "thorp.travel.south")

        town = rig.village("south", 0)
        for again in ([], [passage, b"junk", b"\xff\x00", b"", b"A" * 500000, passage]):
            for message in again:
                request(rig.port, "thorp.travel.south", message)
            south = rig.serve(town, "south", "--speed", 100, "--journeys")
            rig.row("south", lambda row: row["on_the_way"] == 0)
            south.stop()
            self.assertEqual(self.origins("south"), {"north": 70})
            self.assertEqual(south.errors().count("arrives from north"), 0 if again else 70)


class Players(Case):
    def test_a_guest_goes_on_after_a_takeover_and_never_runs_past_the_log(self) -> None:
        rig = self.rig
        server = rig.start_nats()
        address = f"127.0.0.1:{free_port(socket.SOCK_DGRAM)}"
        town = (rig.village("north", 3), "north", "--listen", address, "--speed", 10)
        first = rig.serve(*town)
        first.says("begun")
        script = rig.script("guest", [{"t": 0, "do": "add_avatar", "key": "you", "at": [5, 9]}] + [
            {"t": 5 * index, "do": "go_to", "who": "you", "to": [5 + index % 2, 9]}
            for index in range(1, 3000)])
        guest = rig.start(THORP, "join", address, "--script", script, "--json",
                          "--events", rig.folder / "guest.events")
        first.says("has joined")
        rig.reaches("north", rig.status()["north"]["time_ms"] / 1000 + 12)
        server.kill()
        first.says("holding still")
        first.kill()
        server.start()
        final = rig.reaches("north", 0)["time_ms"] / 1000

        second = rig.serve(*town, "--events", rig.folder / "second.events")
        guest.says("caught up from a snapshot")
        rig.reaches("north", rig.status()["north"]["time_ms"] / 1000 + 20)
        second.stop()
        last = rig.serve(*town, "--until", 0)
        self.assertEqual(guest.summary()["hash"], last.summary()["hash"])
        self.assertEqual(guest.summary()["repairs"], 0)
        self.assertNotIn("has joined", second.errors() + last.errors())
        self.assertNotIn("needs the right", guest.errors())
        # An avatar takes no orders. That answer shows that the guest's own reached the town.
        self.assertIn('"order_failed", "who": "you"',
                      (rig.folder / "second.events").read_text())
        events = map(json.loads, (rig.folder / "guest.events").read_text().splitlines())
        cut_off = next(event for event in events if "cut_off" in event.values())
        self.assertLessEqual(cut_off["t"], final)


class Pool(Case):
    def test_towns_are_shared_out_and_taken_up(self) -> None:
        rig = self.rig
        rig.start_nats()
        town = rig.village("any", 3)
        file = rig.write("pool.txt", "# Four towns.\n" + "".join(
            f"{town} --name town-{index}\n" for index in range(4)))

        def shares() -> list[int]:
            held = Counter(row["holder"].split(":")[-1] for row in rig.status().values())
            return [held[str(member.child.pid)] for member in members]

        members = [rig.start(THORP, "pool", file, "--nats", rig.url, "--lease", 1)]
        until(lambda: shares() == [4], "one process with all")
        members.append(rig.start(*members[0].command))
        until(lambda: shares() == [2, 2], "equal shares")
        members[0].kill()
        until(lambda: shares() == [0, 4], "the survivor with all")
        rig.reaches("town-0", 0.1)
        members[1].stop()

    def test_mistakes_are_named(self) -> None:
        rig = self.rig
        url = f"nats://127.0.0.1:{free_port()}"
        serve = ("serve", "birka", "--nats", url, "--name")
        for arguments, words in (
                (("pool", rig.write("a", "birka --name a\nbirka"), "--nats", url), "a:2: --name"),
                (("pool", rig.write("b", "--name a\n--name a"), "--nats", url), "named 'a'"),
                (("pool", rig.write("c", "# None."), "--nats", url), "lists no town"),
                ((*serve, "a.b"), "letters, digits"),
                ((*serve, "a", "--metrics", "x"), "neither PORT"),
                ((*serve, "a", "--tls-key", "x"), "given together"),
                ((*serve, "a", "--credentials", rig.folder / "none"), "file of credentials")):
            done = rig.call(*arguments)
            self.assertEqual(done.returncode, 2, done.stderr)
            self.assertIn(words, done.stderr)
        self.assertIn("cannot reach NATS", rig.call("realm", "status", "--nats", url).stderr)


class Access(Case):
    def certificate(self, name: str) -> tuple[str, str]:
        files = str(self.rig.folder / f"{name}.pem"), str(self.rig.folder / f"{name}.key")
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                        "ec_paramgen_curve:P-256", "-nodes", "-subj", f"/CN={name}", "-addext",
                        f"subjectAltName=DNS:{name}", "-out", files[0], "-keyout", files[1]],
                       capture_output=True, check=True)
        return files

    def test_a_password_is_used_and_never_shown(self) -> None:
        rig = self.rig
        rig.start_nats('authorization { user: ann, password: "right-word" }')
        town = rig.village("north", 3)
        for password, status in (("right-word", 0), ("wrong-word", 2)):
            rig.url = f"nats://ann:{password}@127.0.0.1:{rig.port}"
            north = rig.serve(town, "north", "--until", 0)
            self.assertEqual(north.wait(), status, north.errors())
            self.assertNotIn("-word", north.errors())

    def test_tls_checks_both_ends(self) -> None:
        rig = self.rig
        (server, server_key), (own, own_key) = map(self.certificate, ("localhost", "client"))
        rig.start_nats(f'tls {{ cert_file: "{server}", key_file: "{server_key}", '
                       f'ca_file: "{own}", verify: true, timeout: 60 }}')
        town = rig.village("north", 3)
        for host, trusted, status in (("localhost", server, 0), ("localhost", own, 2),
                                      ("127.0.0.1", server, 2)):
            rig.url = f"tls://{host}:{rig.port}"
            north = rig.serve(town, "north", "--until", 0, "--tls-ca", trusted,
                              "--tls-cert", own, "--tls-key", own_key)
            self.assertEqual(north.wait(), status, north.errors())

    def test_tls_is_not_given_up_for_a_server_without_it(self) -> None:
        rig = self.rig
        rig.start_nats()
        done = rig.call("realm", "status", "--nats", f"tls://127.0.0.1:{rig.port}")
        self.assertEqual(done.returncode, 2, done.stderr)


if __name__ == "__main__":
    unittest.main()
