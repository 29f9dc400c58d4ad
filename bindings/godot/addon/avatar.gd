@tool
class_name ThorpAvatar
extends ThorpPart
## Makes its parent a person whom others see, give way to and talk with. They stay in the town when
## the node goes, until [method ThorpWorld.remove_person].

## In co-op, each player needs one of their own. It counts when the town starts.
@export var key: String = "player":
	set(value):
		key = value
		update_configuration_warnings()
## For a game with no collision of its own: the body slides along walls, and may so differ from the
## parent.
@export var keep_on_floor: bool = false

## For a sprite that stays upright: it faces the way that it last moved, however its parent is turned.
@export var faces_its_way: bool = false

var _is_in_town: bool = false
## The ticket of the command that adds them, until it is answered.
var _adding: int = 0
var _sent: Dictionary = {}


## Its [member key].
func get_key() -> String:
	return key


func _process(_delta: float) -> void:
	if not _is_live() or _adding != 0 or _sent == _pose():
		return
	if _send() != 0:
		_sent = _pose()
	elif _live.has_shown_error():
		_give_up()


func _rotation() -> float:
	if not faces_its_way:
		return super()
	if _sent.is_empty() or _sent.at == _where().at:
		return _sent.get("rotation", 0.0)
	var way: Variant = _where().at - _sent.at
	return atan2(way.y, way.x) if way is Vector2 else atan2(-way.x, -way.z)


func _pose() -> Dictionary:
	return _where().merged({rotation = _rotation()})


func _send() -> int:
	if not _is_in_town:
		_adding = _live.add_person(key, _where(), {avatar = true, rotation = _rotation()})
		return _adding
	if _sent.get("zone") != zone:
		return _live.warp(key, _where())
	return _live.pose(key, _where(), {rotation = _rotation(), keep_on_floor = keep_on_floor})


func _arrive() -> void:
	# They may be there from a save, or from an earlier scene.
	_is_in_town = _live._ask_patiently(_live.find_person.bind(key)) != 0
	_adding = 0
	_sent = {}
	if not _live.happened.is_connected(_on_event):
		_live.happened.connect(_on_event)


## One who could not be added, as when they stood off the floor, is tried again once they move.
func _on_event(event: Dictionary) -> void:
	if _adding != 0 and event.ticket == _adding:
		_adding = 0
		_is_in_town = event.kind == "person_added"


func _find_own_mistakes() -> PackedStringArray:
	return _find_key_mistakes()
