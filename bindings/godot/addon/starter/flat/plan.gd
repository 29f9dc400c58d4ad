@tool
extends RefCounted
## What is in the new 2D village. tile_maps.gd has the letters of a map, and furnisher.gd the keys of an item.

const SOUTH: float = PI / 2
const OUTDOORS: Dictionary = {
	player = Vector2(16, 11),
	map = [
		"bPbbPbbTbbPbbPbbTbbPbbPbbTbbPbPb",
		"P.TP.P..P.T..P.P..P.T.P..P.T.P.P",
		"b.......,.........,..........,.b",
		"T.........T..........C.........T",
		"b..............................b",
		"P.,............................P",
		"b........,b..........,........,b",
		"T.b,,=,,...,,,.==,,,...,,=,,.b.T",
		"b....=.........==........=.....b",
		"P..==========oooooo==========..P",
		"b..==========oooooo==========..b",
		"T.....=......oooooo............T",
		"b.,...=...,..oooooo............b",
		"P.####=###.....==..............P",
		"b.#fff=ff#.....==..............b",
		"T.#fff=ff#.C...==..............T",
		"b.#fff=ff#..,......,...........b",
		"P.########...,.....~~~~,...,...P",
		"b..,.......,.....,~~~~~~....C..b",
		"T....,..T.........~~~~~~.,.....T",
		"b.P........,..,....~~~~......P.b",
		"bbbTbbPbbbTbbPbbTbbbbbbbPbbTbbbb",
	],
	items = [
		{name = "farmhouse", at = Vector2(5.5, 7), house = {width = 64, roof = "c9a24e", wall = "f5e6c8"}, place = {kind = "home"}},
		{name = "inn", at = Vector2(16, 7), house = {width = 112, roof = "c4574a", wall = "f7ebd2", sign = "e0a030"}, portal = {key = "inn-door", room = "inn.tscn"}},
		{name = "cottage", at = Vector2(25.5, 7), house = {width = 64, roof = "5583b5", wall = "f2dfd0"}, place = {kind = "home"}},
		{name = "green", at = Vector2(16, 11.5), place = {kind = "green", radius = 64.0}},
		{name = "field", at = Vector2(6.5, 15.5), place = {kind = "yard", radius = 28.0}},
		{name = "bench", at = Vector2(11.5, 12.5), prop = "bench", thing = {kind = "bench", turn = SOUTH}},
		{name = "pond-side", at = Vector2(20.5, 16.5), spot = {turn = SOUTH}},
		{name = "lamp-west", at = Vector2(12.5, 8.8), prop = "lamp"},
		{name = "lamp-east", at = Vector2(19.5, 8.8), prop = "lamp"},
		{name = "bram", at = Vector2(9, 10), person = {
			display_name = "Bram", age = 38.0, sex = "male", home = "farmhouse", job = "labourer", workplace = "field",
			ties = {"ada": "spouse", "pia": "child"},
			schedule = [
				{"from": "07:00", "activity": "work"},
				{"from": "07:00", "activity": "drink", "place": "taproom", "when": {"rain": 1}},
				{"from": "17:00"},
				{"from": "22:00", "activity": "sleep"},
			],
		}},
		{name = "ada", at = Vector2(18, 10), person = {
			display_name = "Ada", age = 34.0, sex = "female", home = "farmhouse", traits = ["talkative"], ties = {"pia": "child"},
			schedule = [
				{"from": "08:00", "activity": "socialise", "place": "green"},
				{"from": "08:00", "activity": "rest", "when": {"rain": 1}},
				{"from": "12:00", "activity": "eat"},
				{"from": "14:00", "spot": "pond-side"},
				{"from": "17:00"},
				{"from": "22:00", "activity": "sleep"},
			],
		}},
		{name = "pia", at = Vector2(14, 12), person = {
			display_name = "Pia", age = 8.0, sex = "female", home = "farmhouse",
			schedule = [
				{"from": "08:00", "activity": "play", "place": "green"},
				{"from": "08:00", "activity": "rest", "when": {"rain": 1}},
				{"from": "11:00", "spot": "pond-side"},
				{"from": "12:30"},
				{"from": "20:30", "activity": "sleep"},
			],
		}},
	],
}
const INN: Dictionary = {
	map = [
		"XXXXXXXXXXXXXXXX",
		"XWWWWWWWWWWXWWWX",
		"XwwwwwwwwwwXwwwX",
		"X__________X___X",
		"X__________X___X",
		"X______________X",
		"X______________X",
		"X______________X",
		"X______________X",
		"XXXXXXX__XXXXXXX",
		"      XXXX      ",
	],
	items = [
		{name = "inn-door", at = Vector2(8, 9.2), portal = {reach = 0.8}},
		{name = "taproom", at = Vector2(6, 6.5), place = {kind = "tavern", indoors = ThorpPlace.Indoors.NO, radius = 48.0}},
		{name = "inn-rooms", at = Vector2(13.5, 5), place = {kind = "home", indoors = ThorpPlace.Indoors.NO, radius = 24.0}},
		{name = "odos-bed", at = Vector2(13.5, 4.1), prop = "bed", thing = {kind = "bed", turn = SOUTH}},
		{name = "guest-bed", at = Vector2(14.2, 8), prop = "bed", thing = {kind = "bed", turn = SOUTH}},
		{name = "behind-the-bar", at = Vector2(2.5, 4.5), spot = {turn = SOUTH}},
		{prop = "rug", at = Vector2(8, 5.8)},
		{prop = "counter", at = Vector2(2.6, 5.5)},
		{prop = "shelf", at = Vector2(2.4, 3.3)},
		{prop = "barrel", at = Vector2(4.2, 3.4)},
		{prop = "hearth", at = Vector2(8, 3.3)},
		{prop = "window", at = Vector2(5.6, 1.8)},
		{prop = "plant", at = Vector2(10.3, 3.5)},
		{prop = "table", at = Vector2(3.4, 8.2)},
		{name = "stool", at = Vector2(1.9, 7.9), prop = "stool", thing = {kind = "seat"}},
		{name = "odo", at = Vector2(6, 4.5), person = {
			display_name = "Odo", age = 52.0, sex = "male", home = "inn-rooms", job = "server", workplace = "taproom", ties = {"wim": "friend"},
			schedule = [{"from": "07:30", "spot": "behind-the-bar"}, {"from": "23:00", "activity": "sleep"}],
		}},
	],
}
## By the words of [member ThorpBodies.scenes].
const LOOKS: Dictionary = {
	"male": {skin = "e8b488", hair = "3d2c2c", top = "4f8fc0", legs = "6b5140", has = []},
	"female": {skin = "f7cfa6", hair = "b5532f", top = "4fa08a", legs = "6b5140", has = ["dress", "long_hair"]},
	"female 2": {skin = "c68a5e", hair = "2f2430", top = "e0a030", legs = "55506b", has = ["dress", "bun"]},
	"male child": {skin = "c68a5e", hair = "2f2430", top = "f0a840", legs = "4a6aa5", has = ["child"]},
	"female child": {skin = "f7cfa6", hair = "f0c24f", top = "ee7fa5", legs = "f5e6c8", has = ["child", "dress", "long_hair"]},
	"male elder": {skin = "efc29e", hair = "e4e2ea", top = "7d6aa8", legs = "55506b", has = ["stoop", "bald", "beard"]},
	"female elder": {skin = "d9a57c", hair = "d5d2e0", top = "a8608a", legs = "55506b", has = ["stoop", "dress", "bun"]},
	"male labourer": {skin = "e0a478", hair = "7a4a2c", top = "e8dcc0", legs = "4a6aa5", has = ["straw_hat", "beard"]},
	"male server": {skin = "a8704c", hair = "2f2430", top = "a5483f", legs = "4a4050", has = ["apron", "beard"]},
}
const TOWN_FILE: String = """#:schema town.schema.json
# The village's rules. Its ground, its places and most of its people are in village.tscn.
# Whatever is not said here comes from the built-in rules, which `thorp rules` prints.

name = "Millbrook"
day_seconds = 1440 # An hour takes a minute of play.
start = "08:00"

[calendar]
weekdays = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]

[walking]
directions = 4 # As the sprites have.

# The game sets these, and schedules read them.
[variables]
rain = { value = 0, min = 0, max = 1 }

# A sleeper looks for a bed, if their home has a floor to be seen on.
[[activity]]
key = "sleep"
uses = "lie"

# A person can be written here, as well as made of a ThorpPerson node.
[[person]]
key = "wim"
name = "Old Wim"
age = 71
sex = "male"
home = "cottage"
schedule = [
  { from = "08:00", activity = "stroll", place = "green" },
  { from = "08:00", activity = "rest", when = { rain = 1 } }, # Instead, if it rains.
  { from = "12:00" },                                         # His own time.
  { from = "18:00", activity = "drink", place = "taproom" },
  { from = "21:30", activity = "sleep" },
]
"""
