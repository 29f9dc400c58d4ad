"""Usage: recipes.py BUILD_FOLDER [RECIPE...]

Follows each page of docs/recipes, and checks what it promises. Times are the pages' own.
"""

import json
import math
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from page import HERE, PAGES, Event, Page, Sample

AT_A_SPOT_METRES = 0.5
FACING_RADIANS = 0.3
SOUTH = -math.pi / 2


def is_at(sample: Sample, x: float, y: float, metres: float = AT_A_SPOT_METRES) -> bool:
    return math.dist(sample.at, (x, y)) < metres


def faces(sample: Sample, angle: float) -> bool:
    return abs(math.remainder(sample.facing - angle, math.tau)) < FACING_RADIANS


def faces_point(sample: Sample, x: float, y: float) -> bool:
    return faces(sample, math.atan2(y - sample.at[1], x - sample.at[0]))


def shopkeeper(page: Page) -> None:
    opens, noon, one, closes = 400, 1200, 1400, 2400
    watch = "thorp run shop.toml --watch 30,20,50 --trace trace.csv --trace-every 10"
    page.run(watch)
    assert all(is_at(s, 30, 21.2) and faces(s, SOUTH) for s in page.trace("ada", opens, closes))
    sales = [event for event in page.events("used") if event["outcome"] == "done"]
    assert 12 <= len(sales) <= 30 and len({sale["who"] for sale in sales}) >= 6
    assert all(opens <= sale["t"] <= closes for sale in sales)
    for sale in sales[:3]:
        assert is_at(page.trace(sale["who"], sale["t"] + 1, sale["t"] + 11)[0], 30, 19.6, 1.5)

    def visits(name: str) -> list[float]:
        return [stay.start for stay in page.diary(name) if stay.activity == "buy_bread"]

    assert max(visits("closed.csv")) <= noon
    assert max(visits("reopened.csv")) > one
    assert not any(noon < start < one for start in visits("reopened.csv"))
    page.vary("reopen.jsonl", '"kind": "bakery", ', "")
    page.run("thorp run shop.toml --mod kinds.toml --script reopen.jsonl --diary reopened.csv")
    assert max(visits("reopened.csv")) <= noon
    page.play_in_c()

    lunch = ", ".join(page.quoted(r'\{ from = "1[23]:00".*?\}'))
    page.vary("shop.toml", '{ from = "18:00" }', lunch + ', { from = "18:00" }')
    page.run(f"thorp check shop.toml && {watch} --diary diary.csv")
    assert any(s.who == "ada" and s.activity == "eat" and s.start <= noon < s.end < one
               for s in page.diary())
    assert all(is_at(sample, 30, 21.2) for sample in page.trace("ada", one, closes))


def bed(page: Page) -> None:
    watch = ("thorp run bed.toml --seconds 1200 --watch 15,10,30 --trace trace.csv"
             " --trace-every 5 --events events.jsonl")
    page.run(watch)
    assert all(is_at(sample, 5.2, 14.5, 0.3) for sample in page.trace("wim", 200, 1050))
    assert all(is_at(sample, 22, 5) for sample in page.trace("wim", 1100, 1200))
    shown = [(e["who"], round(e["t"])) for e in page.events("shown", "night-events.jsonl")]
    assert sorted(shown) == [("player", 0), ("player", 1000), ("wim", 0), ("wim", 1000)]
    assert [e["who"] for e in page.events("order_done", "night-events.jsonl")] == ["player"]
    page.play_in_c()

    page.vary("bed.toml", "at = [5.2, 13.7]", "at = [7, 11.5]")
    page.run(watch)
    assert not page.events("used")
    assert all(is_at(sample, 7, 11.5) for sample in page.trace("wim", 200, 1050))
    page.vary("bed.toml", "at = [7, 11.5]", "at = [5.2, 13.7]")

    page.vary("bed.toml", 'kind = "bed"', 'kind = "double"')
    slots, verbs = page.quoted(r"(?:slots|verbs) = .*?")
    double_bed = f'[[thing_kind]]\nkey = "double"\n{slots}\n{verbs}'
    wife = '[[person]]\nkey = "wife"\nhome = "cottage"'
    bedtime = 'schedule = [{ from = "20:00", activity = "sleep", at = [5.2, 13.7] }]'
    page.vary("bed.toml", "[[person]]", f"{double_bed}\n{wife}\n{bedtime}\n[[person]]")
    page.run(watch)
    sleepers = [(e["who"], e["thing"]) for e in page.events("used") if e["outcome"] == "done"]
    assert sorted(sleepers) == [("wife", "wims-bed"), ("wim", "wims-bed")]


def follower(page: Page) -> None:
    assert is_at(page.trace("bryn", 20, 20)[0], 20, 10, 2.5)
    assert all(is_at(sample, 45, 10, 2.5) for sample in page.trace("bryn", 40, 60))
    assert is_at(page.trace("bryn", 120, 120)[0], 5, 10)
    page.run("mv wait.csv trace.csv")
    assert all(is_at(sample, 5, 10) for sample in page.trace("bryn", 0, 30))
    assert is_at(page.trace("bryn", 60, 60)[0], 20, 10, 2.5)
    page.play_in_c()

    # A locked gate shuts the gap in the wall, until the player has been beyond it for a while.
    gate = '[[thing]]\nkey = "gate"\nkind = "push_door"\nspan = [[30, 22], [30, 23.2]]\n'
    page.vary("road.toml", "walls = [", "walls = [[[29, 23.2], [31, 23.2], [31, 30], [29, 30]], ")
    page.vary("road.toml", "[[person]]", f"{gate}[[person]]")
    page.vary("road.jsonl", '{"t": 1, "do": "hold"',
              '{"t": 1, "do": "lock", "key": "gate"}\n{"t": 1, "do": "hold"')
    barred = ("thorp run road.toml --script road.jsonl --seconds 60 --watch 30,15,50"
              " --trace trace.csv")
    page.run(barred)
    assert all(is_at(sample, 20, 10, 2.5) for sample in page.trace("bryn", 20, 59))
    to_gate = '{"t": 21, "do": "go_to", "who": "bryn", "owner": "escort", "to": [28, 22.6]}'
    page.vary("road.jsonl", '{"t": 60,', to_gate + '\n{"t": 60,')
    page.run(barred)
    assert all(is_at(sample, 28, 22.6) for sample in page.trace("bryn", 40, 59))


def crime(page: Page) -> None:
    def knowers(name: str = "events.jsonl") -> list[tuple[str, int]]:
        return [(event["who"], event["knows_culprit"]) for event in page.events("learned", name)]

    assert knowers() == [("husband", 1), ("watchman", 1)]
    assert any(is_at(sample, 12, 10, 4) for sample in page.trace("watchman", 15, 60))
    assert knowers("silenced.jsonl") == [("husband", 1)]
    page.play_in_c()

    unwatched = "thorp run market.toml --script theft.jsonl --seconds 120 --events events.jsonl"
    page.run(unwatched)
    assert knowers() == [("husband", 1), ("watchman", 1)]
    mask, named = page.quoted(r'"(?:disguised|witnesses)": .*?')
    page.vary("theft.jsonl", '"victim"', f'{mask}, "victim"')
    page.run(unwatched)
    assert knowers() == [("husband", 0), ("watchman", 0)] and not page.events("changed")
    page.vary("theft.jsonl", mask, named)
    page.run(unwatched)
    assert knowers()[0] == ("neighbour", 1) and "husband" not in dict(knowers())

    def reactions() -> list[tuple[str, str]]:
        page.run(unwatched)
        return [(event["who"], event["reaction"]) for event in page.events("reacted")]

    tell = '{"t": 6, "do": "tell", "who": "watchman", "incident": "purse"}'
    page.vary("theft.jsonl", f"{named}, ", "")
    page.vary("theft.jsonl", '"trader", "at": [12, 10]}', '"trader", "at": [12, 10]}\n' + tell)
    assert ("husband", "report") in reactions()
    told = [e["t"] for e in page.events("learned") if e["source"] == "told"]
    assert told == [6] and all(e["t"] != 6 for e in page.events("reacted"))
    page.vary("market.toml", 'tags = ["guard"]', "")
    assert reactions() == [("husband", "watch")]


def festival(page: Page) -> None:
    def guests() -> list[Sample]:
        dances = [stay for stay in page.diary() if stay.activity == "dance"]
        assert len(dances) == 20 and all(stay.start <= 810 and stay.end == 1000 for stay in dances)
        return [page.trace(stay.who, 850, 850)[0] for stay in dances if stay.who != "fiddler"]

    def times(name: str) -> list[float]:
        return [e["t"] for how in ("began", "ended") for e in page.events(f"gathering_{how}", name)]

    assert times("events.jsonl") == [800, 1000] and times("rain-events.jsonl") == [1160, 1360]
    assert all(is_at(sample, 40, 30) for sample in page.trace("fiddler", 800, 1000))
    for guest in guests():
        assert 1.5 < math.dist(guest.at, (40, 30)) < 4 and faces_point(guest, 40, 30)
    page.play_in_c()

    page.vary("fair.toml", 'layout = "ring"', 'layout = "rows"\nfacing = 1.57')
    page.run("thorp run fair.toml --seconds 1200 --watch 40,30,60 --diary diary.csv"
             " --trace trace.csv --trace-every 50")
    assert all(guest.at[1] < 30 and faces(guest, -SOUTH) for guest in guests())


def cutscene(page: Page) -> None:
    scene = "thorp run square.toml --script scene.jsonl"
    assert "to day 1 at 12:00." in page.run(f"{scene} --seconds 30")
    assert "to day 1 at 12:30." in page.run(f"{scene} --seconds 80")
    for sample in page.trace("herald", 17, 25):
        assert is_at(sample, 20, 21.5) and faces_point(sample, 20, 20)
    assert is_at(page.trace("herald", 80, 80)[0], 55, 35)
    page.play_in_c()


def animating(page: Page) -> None:
    said = (page.folder / "clips.txt").read_text(encoding="utf-8")
    clips = " ".join(clip for clip in re.findall(r"ada plays (\w+)", said) if clip != "idle")
    assert clips.startswith("walk sit_enter sit sit_leave walk work walk "), clips
    assert {"talk", "listen"} <= set(clips.split()), clips
    assert re.search(r"ada plays sit at .* s, at \(10.0, 10.0\), facing -1.57", said)
    page.run(f"cc -c '{HERE}/games/game.c'"
             f" && c++ -std=c++17 -Wall -Wextra -Werror -I. '{HERE}/games/animating.cpp' game.o"
             " -lthorp -o game && ./game")
    assert page.run("rm yard.toml && ! ./yard 2>&1") == "Cannot open yard.toml.\n"


def plague(page: Page) -> None:
    def caught() -> list[float]:
        return [e["t"] for e in page.events("status_began") if e["status"] == "plague"]

    cases = len(caught())
    assert cases > 60
    assert 5 < sum(event.get("cause") == "bedridden" for event in page.events("died")) < cases / 2
    assert any(event["deed"] == "nurse" for event in page.events("deed"))
    assert any(event["activity"] == "attend_funeral" for event in page.events("activity"))
    census = page.run("thorp census after.save")
    assert '"immune"' in census and not re.search('"plague"|"bedridden"', census)

    (quarantine,) = page.quoted("confines = .*?")
    page.vary("plague.toml", "days = [3, 5]", f"days = [3, 5]\n{quarantine}")
    page.run("thorp run birka --people 200 --mod plague.toml --script outbreak.jsonl --days 60"
             " --events events.jsonl")
    assert len(caught()) < cases / 2


def feud(page: Page) -> None:
    def done(deed: str) -> list[Event]:
        return [event for event in page.events("deed") if event["deed"] == deed]

    assert done("jeer")[0]["who"] == "ulf"
    assert done("jeer")[0]["t"] < done("brawl")[0]["t"] < done("stab")[0]["t"]
    by_orm = [event for event in done("jeer") if event["who"] == "orm"]
    assert by_orm[0]["other"] == "kari" and by_orm[0]["t"] > done("brawl")[0]["t"]
    assert {event["who"] for event in page.events("deed")} == {"ulf", "orm", "kari"}
    assert not page.events("died")

    month = "thorp run millbrook/town.toml --mod feud.toml --days 30 --events events.jsonl"
    (kill,) = page.quoted(r"\{ kill = .*?")
    page.vary("feud.toml", '[{ status = "wounded" }]', f'[{{ status = "wounded" }}, {kill}]')
    page.run(month.replace("30", "300"))
    assert page.events("died")[0]["cause"] == "stab"


def bakery(page: Page) -> None:
    def stall() -> dict[str, float]:
        stock: dict[str, float] = json.loads(
            page.run("thorp explain after.save stall --json"))["stock"]
        return stock

    sales = [event for event in page.events("traded") if event["outcome"] == "done"]
    assert len({sale["who"] for sale in sales} - {"player"}) >= 2
    assert len(page.events("made")) == 20 and "flour" not in stall()
    assert math.isclose(stall()["loaf"] + sum(sale["amount"] for sale in sales), 80, abs_tol=0.01)
    assert sum(event["thing"] == "oven" for event in page.events("used")) >= 20

    unwatched = "thorp run millbrook/town.toml --mod bakery.toml --events events.jsonl --days"
    page.run(f"{unwatched} 3")
    assert len(page.events("made")) == 20
    keeps, makes = page.quoted(r"(?:keeps|makes) = .*?")
    page.vary("bakery.toml", 'sells = ["loaf"]',
              f'sells = ["loaf"]\n{keeps}\n[[job]]\nkey = "labourer"\n{makes}')
    page.run(f"{unwatched} 10")
    assert page.events("made")[-1]["t"] > 9 * 2400


def dialogue(page: Page) -> None:
    stopped = page.trace("sigrid", 75, 100)
    assert all(is_at(s, *stopped[0].at) and faces_point(s, 40, 12) for s in stopped)
    assert 25 < stopped[0].at[0] < 55 and is_at(page.trace("sigrid", 160, 160)[0], 70, 10)
    assert [event["who"] for event in page.events("learned")] == ["player"]
    page.play_in_c()

    def answers() -> list[Event]:
        page.run("thorp run quay.toml --script talk.jsonl --seconds 160 --events events.jsonl")
        return page.events("said")

    silent, willing = page.quoted(r"(?:systems|willing) = .*?")
    page.vary("quay.toml", 'key = "ferry"', f'key = "ferry"\n{willing}')
    assert answers()[1]["line"].startswith("refuse")
    town = page.folder / "quay.toml"
    town.write_text(town.read_text(encoding="utf-8").split("# These lines")[0], encoding="utf-8")
    assert [bool(answer.get("text")) for answer in answers()] == [True] * 4
    page.vary("quay.toml", 'name = "Sigrid"', f'name = "Sigrid"\n{silent}')
    assert [bool(answer.get("text")) for answer in answers()] == [False] * 4


CHECKS: dict[str, Callable[[Page], None]] = {
    check.__name__: check
    for check in (shopkeeper, bed, follower, crime, festival, cutscene, animating, plague, feud,
                  bakery, dialogue)
}


def main() -> None:
    if not __debug__:
        sys.exit("These checks are assertions, so Python must not optimise them away.")
    build = Path(sys.argv[1]).resolve()
    for name in sys.argv[2:] or sorted(path.stem for path in PAGES.glob("*.md")):
        print(name, flush=True)
        assert name in CHECKS, f"nothing checks what {name}.md promises"
        with tempfile.TemporaryDirectory() as folder:
            page = Page(name, Path(folder), build)
            page.follow()
            CHECKS[name](page)


if __name__ == "__main__":
    main()
