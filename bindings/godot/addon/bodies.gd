@tool
class_name ThorpBodies
extends ThorpPart
## Keeps an instance of a scene under its parent for each body in its zone, and moves them smoothly.
## Someone who has a [ThorpAvatar] in this game gets none.
##
## The scene's root may have [code]_thorp_shown(town, person)[/code], and
## [code]_thorp_ticked(body)[/code], which is given [method ThorpWorld.get_body] after each tick.

## What to show for each body. Its root must be a Node2D or a Node3D, like the parent.
@export var scene: PackedScene:
	set(value):
		scene = value
		update_configuration_warnings()
## Whether bodies are turned to face their way. Switch it off for sprites that stay upright.
@export var turns: bool = true

var _ids: PackedInt64Array = []
var _instances: Dictionary[int, Node] = {}
var _ticked_at: float = -1.0
## Counts the times that it has let go of every instance.
var _clearings: int = 0


# An instance's own code may stop or restart the town, or free this node, so each call of it is
# followed by a check.
func _process(_delta: float) -> void:
	if not _is_live():
		return
	var ids: PackedInt64Array = _live.get_body_ids(zone)
	if _live.has_shown_error():
		_give_up()
		return
	var seconds: float = _live.get_clock().seconds
	var has_ticked: bool = seconds != _ticked_at or ids != _ids
	var earlier: PackedInt64Array = _ids
	var clearings: int = _clearings
	_ticked_at = seconds
	_ids = ids
	var has_changed: bool = ids != earlier
	for person: int in earlier if has_changed else PackedInt64Array():
		if not _is_among(ids, person):
			_hide(person)
	for person: int in ids:
		if has_changed and not _is_among(earlier, person):
			_show(person)
			if not is_instance_valid(self) or clearings != _clearings:
				return
		_move(person, has_ticked)
		if not is_instance_valid(self) or clearings != _clearings:
			return


## The instance that shows someone, or null if they have none.
func instance_of(person: int) -> Node:
	return _instances[person] if is_instance_valid(_instances.get(person)) else null


static func _is_among(sorted: PackedInt64Array, person: int) -> bool:
	var index: int = sorted.bsearch(person)
	return index < sorted.size() and sorted[index] == person


func _is_own_avatar(person: int) -> bool:
	if _live.role == ThorpTown.Role.REPLAY or not _live.get_body(person).get("avatar", false):
		return false
	var names: Dictionary = _live._ask_patiently(_live.identify.bind(person))
	for part: Node in get_tree().get_nodes_in_group(ThorpTown.PARTS):
		var avatar: ThorpAvatar = part as ThorpAvatar
		if avatar != null and avatar.key == names.get("key") and avatar.find_town() == _live:
			return true
	return false


func _show(person: int) -> void:
	if _is_own_avatar(person):
		return
	var instance: Node = scene.instantiate() if scene != null else Node.new()
	if not (instance is Node2D if _live.is_2d else instance is Node3D):
		push_error("thorp: %s: The root of its scene must be like its parent, 2D or 3D." % get_path())
		instance.free()
		_give_up()
		return
	_instances[person] = instance
	# It is moved in every frame, and Godot would draw it between places from earlier physics ticks.
	instance.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	get_parent().add_child(instance)
	if is_instance_valid(self) and instance_of(person) != null:
		_place(instance, person)
		if instance.has_method(&"_thorp_shown"):
			instance.call(&"_thorp_shown", _live, person)


func _move(person: int, has_ticked: bool) -> void:
	var instance: Node = instance_of(person)
	if instance == null or not instance.is_inside_tree():
		return
	_place(instance, person)
	if has_ticked and instance.has_method(&"_thorp_ticked"):
		instance.call(&"_thorp_ticked", _live.get_body(person))


func _hide(person: int) -> void:
	if instance_of(person) != null:
		instance_of(person).queue_free()
	_instances.erase(person)


func _place(instance: Node, person: int) -> void:
	var transform: Variant = _live.get_body_transform(person)
	if transform == null:
		return
	instance.set(&"global_position", transform.origin)
	if turns and instance is Node2D:
		var flat: Transform2D = transform
		(instance as Node2D).global_rotation = flat.get_rotation()
	elif turns:
		var solid: Transform3D = transform
		(instance as Node3D).global_rotation = solid.basis.get_euler()


func _clear() -> void:
	for person: int in _instances.keys():
		_hide(person)
	_ids = []
	_clearings += 1


func _sends_commands() -> bool:
	return false


func _find_own_mistakes() -> PackedStringArray:
	return ["It needs a scene."] if scene == null or not scene.can_instantiate() else []
