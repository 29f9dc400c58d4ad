@tool
@icon("icons/avatar.svg")
class_name ThorpAvatar
extends ThorpPart
## Makes its parent a person whom others see, give way to and talk with. They stay in the town when
## the node goes, until [method ThorpWorld.remove_person].

## In co-op, each player needs one of their own. It counts when the town starts.
@export var key: String = "player":
	set(value):
		key = value
		_on_key_changed()
## What others call them. If it is empty, their key.
@export var display_name: String = ""
## After a load, its parent goes to where the save has them, in whatever room. Otherwise they come to
## where its parent is.
@export var resumes: bool = false
## For a game with no collision of its own: the body slides along walls, and may so differ from the
## parent.
@export var keep_on_floor: bool = false

## For a sprite that stays upright: it faces the way that it last moved, however its parent is turned.
@export var faces_its_way: bool = false

var _person: int = 0
## The ticket of the command that adds them, until it is answered.
var _adding: int = 0
var _sent: Dictionary = {}
var _jumps: int = 0


## Its [member key].
func get_key() -> String:
	return key


## Their id, or 0 until they are in the town.
func get_person() -> int:
	return _person if _is_live() else 0


static func _beside(node: Node) -> ThorpAvatar:
	for sibling: Node in node.get_parent().get_children() if node.get_parent() != null else []:
		if sibling is ThorpAvatar:
			return sibling
	return null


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
	if _person == 0:
		_adding = _live.add_person(key, _where(), {avatar = true, rotation = _rotation(), name = display_name})
		return _adding
	if _sent.get("zone") != get_zone():
		return _live.warp(key, _where())
	return _live.pose(key, _where(), {rotation = _rotation(), keep_on_floor = keep_on_floor})


func _arrive() -> void:
	# They may be there from a save, or from an earlier scene.
	_person = _live._ask_patiently(_live.find_person.bind(key))
	_adding = 0
	_sent = {}
	if not _live.happened.is_connected(_on_event):
		_live.happened.connect(_on_event)
	if resumes and _person != 0 and _live._is_resuming:
		var where: Dictionary = _live._ask_patiently(_live.where_is.bind(_person))
		if _live.show_room(where.zone):
			_jump_to(where.at)


## Without walking there.
func _jump_to(at: Variant) -> void:
	get_parent().set(&"global_position", at)
	get_parent().reset_physics_interpolation()
	_sent = {}
	_jumps += 1


## One who could not be added, as when they stood off the floor, is tried again once they move.
func _on_event(event: Dictionary) -> void:
	if _adding != 0 and event.ticket == _adding:
		_adding = 0
		_person = event.person if event.kind == "person_added" else 0


func _enter_tree() -> void:
	super()
	add_to_group(ThorpTown.AVATARS)


func _find_own_mistakes() -> PackedStringArray:
	return _find_key_mistakes()
