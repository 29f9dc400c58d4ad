extends Node3D
## Walk through Birka. Stop by a conversation and face it, and it opens for you.

const Scenery := preload("scenery.gd")
const BUSY_HOUR: float = 11.0
const HINT: String = "Arrow keys: walk up to a conversation, and face it."

var _me: int = 0
var _names: Dictionary[int, String] = {}

@onready var _town: ThorpTown = $Town
@onready var _scenery: Scenery = $Scenery
@onready var _status: Label = $Hud/Status


func _process(_delta: float) -> void:
	if not _town.is_running():
		return
	var hour: float = _town.get_clock().hour
	var company: PackedStringArray = _company()
	var doing: String = HINT if company.is_empty() else "Talking with " + ", ".join(company)
	_status.text = "Birka, %02d:%02d\n%s" % [hour, fmod(hour, 1) * 60, doing]


func _on_town_started() -> void:
	_scenery.build(_town.get_map())
	_town.skip_to_hour(BUSY_HOUR)


## The names of the others in the player's circle.
func _company() -> PackedStringArray:
	if _me == 0:
		_me = _town.find_person("player")
	var names: PackedStringArray = []
	var circle: int = _town.get_body(_me).get("circle", 0)
	for person: int in _town.get_body_ids() if circle != 0 else PackedInt64Array():
		if person != _me and _town.get_body(person).circle == circle:
			if _names.get(person, "") == "":
				_names[person] = _town.identify(person).get("name", "")
			names.append(_names[person])
	return names
