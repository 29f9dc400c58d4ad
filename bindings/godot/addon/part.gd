@tool
@abstract
class_name ThorpPart
extends Node
## A node that takes part in a [ThorpTown]. It is where its parent is, so it serves in 2D and in 3D.
##
## One with a mistake shows a warning in the editor, and in the game an error, and does nothing.

## The town that it belongs to. If it is not set, the first in the scene tree.
@export var town: ThorpTown:
	set(value):
		town = value
		update_configuration_warnings()
## The key of its zone. If it is empty: that of the [ThorpRoom] that it is in; or else the town's first.
## What belongs to the player or shows bodies is then in [member ThorpTown.shown_zone].
@export var zone: String = ""

## The town that it has joined, while that runs.
var _live: ThorpTown
## The town, and the run of it, that it last tried to join.
var _seen: ThorpTown
var _run: int = -1

## By town, sort and key, the first part that has it; as of one frame, or until a part comes or goes.
static var _first_with_key: Dictionary[Array, int] = {}
static var _keys_frame: int = -1


func _init() -> void:
	add_to_group(ThorpTown.PARTS)


func _enter_tree() -> void:
	_keys_frame = -1
	if not Engine.is_editor_hint():
		_follow_town.call_deferred()  # The town may enter later in this frame.


func _exit_tree() -> void:
	_keys_frame = -1
	if _is_live():
		_leave()
	_give_up()
	_run = -1


## [member town], or else the first in the scene tree; or null.
func find_town() -> ThorpTown:
	if is_instance_valid(town):
		return town
	for other: Node in get_tree().get_nodes_in_group(ThorpTown.GROUP) if is_inside_tree() else []:
		# The editor's tree also holds the copy of a town that is being checked.
		if not Engine.is_editor_hint() or other.get_viewport() == get_viewport():
			return other
	return null


## The key of the zone that it is in now, as [member zone] tells. It is empty for the town's first.
func get_zone() -> String:
	if zone != "":
		return zone
	var room: ThorpRoom = ThorpRoom.holding(self)
	if room != null:
		return room.get_key()
	return _live.shown_zone if _follows_player() and is_instance_valid(_live) else ""


## A node whose script has been taken away stays in the group.
static func _all_in(tree: SceneTree) -> Array[Node]:
	return tree.get_nodes_in_group(ThorpTown.PARTS).filter(func(node: Node) -> bool: return node is ThorpPart)


func _follow_town() -> void:
	if not is_inside_tree():
		return
	if find_town() == null:
		push_warning("thorp: %s does nothing until there is a ThorpTown." % get_path())
	elif find_town().is_running():
		_on_town_started(find_town())


func _on_town_started(a_town: ThorpTown) -> void:
	if not is_inside_tree() or find_town() != a_town or _run == a_town._runs and _seen == a_town:
		return
	_seen = a_town
	_run = a_town._runs
	if a_town.role == ThorpTown.Role.REPLAY and _sends_commands() or not _reports_no_mistake():
		return
	if get_zone() != "" and get_zone() not in a_town._facts.zones:
		push_error("thorp: %s: The town has no zone '%s'." % [get_path(), get_zone()])
		return
	_live = a_town
	_arrive()


func _on_town_stopped(a_town: ThorpTown) -> void:
	if _live == a_town:
		_give_up()


## Until its town next starts.
func _give_up() -> void:
	_live = null
	_clear()


func _is_live() -> bool:
	return is_instance_valid(_live) and _live.is_running()


func _reports_no_mistake() -> bool:
	var mistakes: PackedStringArray = _get_configuration_warnings()
	for mistake: String in mistakes:
		push_error("thorp: %s: %s" % [get_path(), mistake])
	return mistakes.is_empty()


func _get_configuration_warnings() -> PackedStringArray:
	var mistakes: PackedStringArray = []
	var its_town: ThorpTown = find_town()
	if not (get_parent() is Node2D or get_parent() is Node3D):
		mistakes.append("Its parent must be a Node2D or a Node3D.")
	elif its_town != null and its_town.is_2d != (get_parent() is Node2D):
		mistakes.append("Its parent must be %s, as the town is." % ("2D" if its_town.is_2d else "3D"))
	return mistakes + _find_own_mistakes()


## For a part with a key. The first of its sort with that key keeps it.
func _find_key_mistakes() -> PackedStringArray:
	var key: String = call(&"get_key")
	if key.is_empty():
		return ["It needs a key."]
	if not is_inside_tree():
		return []
	if _keys_frame != Engine.get_process_frames() or _key_among_all() not in _first_with_key:
		_keys_frame = Engine.get_process_frames()
		_first_with_key.clear()
		for other: ThorpPart in ThorpPart._all_in(get_tree()):
			if other.has_method(&"get_key"):
				_first_with_key.get_or_add(other._key_among_all(), other.get_instance_id())
	return [] if _first_with_key.get(_key_among_all()) == get_instance_id() else ["Another has the key '%s'." % key]


func _key_among_all() -> Array:
	var its_town: ThorpTown = find_town()
	return [0 if its_town == null else its_town.get_instance_id(), _sort(), call(&"get_key")]


func _on_key_changed() -> void:
	_keys_frame = -1
	update_configuration_warnings()


func _where() -> Dictionary:
	return {at = get_parent().get(&"global_position"), zone = get_zone()}


func _rotation() -> float:
	var flat: Node2D = get_parent() as Node2D
	return flat.global_rotation if flat != null else (get_parent() as Node3D).global_rotation.y


# Each kind of part overrides some of these.


func _sends_commands() -> bool:
	return true


func _find_own_mistakes() -> PackedStringArray:
	return []


## Whether it goes with the player from room to room.
func _follows_player() -> bool:
	return true


## No two of a sort may have the same key.
func _sort() -> Variant:
	return get_script()


func _arrive() -> void:
	pass


## It is leaving the tree, and its town runs on.
func _leave() -> void:
	pass


## It has no town any more.
func _clear() -> void:
	pass
