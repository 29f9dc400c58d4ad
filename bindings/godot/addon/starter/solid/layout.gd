@tool
extends RefCounted
## What the new village has, and where. A position is in cells: a column and a row of its plan.

## By a plan's letter: the ground if any, what stands on it, and that item's quarter turns.
const LEGEND: Dictionary[String, Array] = {
	".": ["grass"], "=": ["path"], "%": ["field"], "*": ["grass", "flowers"], "T": ["grass", "tree"], "A": ["grass", "pine"],
	"C": ["grass", "cottage"], "I": ["grass", "inn"], "W": ["path", "well"], "S": ["path", "stall"], "n": ["path", "bench", 2],
	"-": ["grass", "fence"], "|": ["grass", "fence", 1], "i": ["grass", "torch"], "o": ["grass", "barrels"],
	"#": ["", "wall"], "[": ["", "wall", 1], "]": ["", "wall", 3], "~": ["", "low_wall", 2], " ": [""],
	"_": ["boards"], "t": ["boards", "table"], "b": ["boards", "bed", 2],
	"h": ["boards", "hearth"], "O": ["boards", "barrels"], "m": ["boards", "mat"],
}
const OUTDOORS: PackedStringArray = [
	"A.AA.T.AA.A.TA.A.AA",
	".A---------------AA",
	"A.|.T.......T...|.A",
	".T|..C...I...C..|T.",
	"A.|*.=.o.=i*.=.*|.A",
	"..|..=========..|..",
	"T.|.*.i=====S.T.|.T",
	"..|%%%.=W==n=...|..",
	"A.|%%%======i.*.|A.",
	"..|%%%.*.=..*...|..",
	".T|......=......|.T",
	"..---------------..",
	"..*....*...*....*..",
]
const INN: PackedStringArray = [
	" ##### ",
	"[O_h_b]",
	"[t____]",
	"[__m_t]",
	" ~~~~~ ",
]
const PLAYER_AT: Vector2 = Vector2(9, 7.6)
## Each marker's name, its cell, its node, and that node's properties. All face south.
const OUTDOOR_PARTS: Array[Array] = [
	["bakery", Vector2(5, 4.2), "place", {"kind": "home"}],
	["cottage", Vector2(13, 4.2), "place", {"kind": "home"}],
	["green", Vector2(9.4, 6.2), "place", {"kind": "green", "radius": 3.0}],
	["field", Vector2(4, 8), "place", {"kind": "yard", "radius": 2.5}],
	["bench", Vector2(11, 7), "thing", {"kind": "bench"}],
	["stall", Vector2(11.05, 6), "spot", {}],
	["inn_door", Vector2(9, 4.25), "portal", {}],
	["ada", Vector2(10.4, 6), "person", {
		"display_name": "Ada", "age": 34.0, "sex": "female", "home": "bakery", "ties": {"bram": "spouse", "pia": "child"},
		"schedule": [{"from": "06:00", "spot": "stall"}, {"from": "17:00", "activity": "socialise", "place": "green"}, {"from": "21:00", "activity": "sleep"}],
	}],
	["bram", Vector2(6, 8), "person", {
		"display_name": "Bram", "age": 37.0, "sex": "male", "home": "bakery", "job": "labourer", "workplace": "field",
		"schedule": [{"from": "06:00", "activity": "work"}, {"from": "18:00", "activity": "drink", "place": "taproom"}, {"from": "22:00", "activity": "sleep"}],
	}],
	["pia", Vector2(8, 5.5), "person", {
		"display_name": "Pia", "age": 8.0, "sex": "female", "home": "bakery",
		"schedule": [{"from": "06:00", "activity": "stroll", "place": "green"}, {"from": "20:00", "activity": "sleep"}],
	}],
	["wim", Vector2(12, 5), "person", {
		"display_name": "Old Wim", "age": 71.0, "sex": "male", "home": "cottage", "ties": {"bram": "friend"},
		"schedule": [{"from": "06:00", "activity": "stroll", "place": "green"}, {"from": "16:00", "activity": "drink", "place": "taproom"}, {"from": "22:00", "activity": "sleep"}],
	}],
]
const INN_PARTS: Array[Array] = [
	["inn_door", Vector2(3, 3.2), "portal", {}],
	["taproom", Vector2(3, 2), "place", {"kind": "tavern", "display_name": "the inn", "radius": 2.0, "indoors": ThorpPlace.Indoors.NO}],
	["bed", Vector2(5, 1), "thing", {"kind": "bed"}],
]
const TOWN_FILE: String = """# The village's rules. Its ground, places and people are nodes in village.tscn and inn.tscn.
name = "Village"
game_names = ["player"]
"""
const PLAYER_SCRIPT: String = """extends CharacterBody3D


func _physics_process(delta: float) -> void:
	var way: Vector2 = Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	velocity = Vector3(way.x, 0, way.y) * 3.0
	move_and_slide()
	if way != Vector2.ZERO:
		$Figure.rotation.y = lerp_angle($Figure.rotation.y, atan2(-way.x, -way.y), 12 * delta)
"""
