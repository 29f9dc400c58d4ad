extends Node3D
## Rule Birka as its jarl. Walk up to a conversation and face it, and it opens for you.

const Lights := preload("res://addons/thorp/starter/solid/lights.gd")
const Looks := preload("looks.gd")
const Scenery := preload("scenery.gd")

const BUSY_HOUR: float = 11.0
const SHADOW_METRES: float = 70.0
const WATCHMEN: PackedStringArray = ["ketil", "orm"]
const HINT: String = "Arrows or WASD: walk    Shift: run    Enter or E: talk, give or steal"

var _is_appointed: bool = false
var _changed_places: PackedStringArray = []
var _names: Dictionary[int, String] = {}

@onready var _town: ThorpTown = $Town
@onready var _scenery: Scenery = $Scenery
@onready var _avatar: ThorpAvatar = $Player/Avatar
@onready var _status: Label = $Hud/Status


# make.gd writes the figures, so the scene cannot refer to them.
func _enter_tree() -> void:
	var bodies: ThorpBodies = $Bodies
	for words: String in Looks.all():
		bodies.scenes[words] = Looks.scene_of(words)
	for key: String in WATCHMEN:
		bodies.scenes[key] = bodies.scenes["day_guard"]
	bodies.scene = bodies.scenes["male 1"]


func _ready() -> void:
	$Player.add_child(Looks.scene_of("player").instantiate())
	Lights.add_sky(self, SHADOW_METRES)


func _process(_delta: float) -> void:
	if not _town.is_running():
		return
	if not _is_appointed and _avatar.get_person() != 0:
		_is_appointed = _town.appoint(_avatar.get_person(), "jarl") != 0
	var company: PackedStringArray = _company()
	_status.text = HINT if company.is_empty() else "Talking with " + ", ".join(company)
	if _town.get_clock().skipping:
		_status.text = "Time passes..."
	elif not _changed_places.is_empty() and _scenery.rebuild(_changed_places, _town):
		_changed_places.clear()


func _on_town_started() -> void:
	_scenery.build(_town)
	_town.skip_to_hour(BUSY_HOUR)


func _on_town_happened(event: Dictionary) -> void:
	if event.kind in ["built", "building_changed"]:
		_changed_places.append(event.subject)


## The names of the others in the player's circle.
func _company() -> PackedStringArray:
	var me: int = _avatar.get_person()
	var names: PackedStringArray = []
	var circle: int = _town.get_body(me).get("circle", 0)
	for person: int in _town.get_body_ids() if circle != 0 else PackedInt64Array():
		if person != me and _town.get_body(person).circle == circle:
			if _names.get(person, "") == "":
				_names[person] = _town.identify(person).get("name", "")
			names.append(_names[person])
	return names
