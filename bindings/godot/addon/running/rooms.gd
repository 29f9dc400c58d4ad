@tool
class_name ThorpRooms
extends RefCounted
## Shows the room that the player is in. One that it had to load is freed when they leave. One that
## the game put in the scene stays there, asleep: unseen, not processed and with no collision.

var _town: ThorpTown
## By zone.
var _loaded: Dictionary[String, Variant] = {}
## Each is a node, a property, and the value to give back to it.
var _asleep: Array[Array] = []
var _shown: String = ""


func _init(town: ThorpTown) -> void:
	_town = town


func show(zone: String) -> bool:
	if root_of(zone) == null and zone in _town._survey.scene_paths and not _load(zone):
		return false
	_wake()
	for other: String in _loaded.keys():
		if other != zone:
			_unload(other)
	_shown = zone
	_put_others_to_sleep()
	return true


## Null if it is not in the scene tree.
func root_of(zone: String) -> Node:
	if is_instance_valid(_loaded.get(zone)):
		return _loaded[zone]
	return _roots().get(zone)


func is_loaded(root: Node) -> bool:
	return root in _loaded.values()


func with_all_awake(work: Callable) -> void:
	_wake()
	work.call()
	if _shown != "":
		_put_others_to_sleep()


func _roots() -> Dictionary[String, Node]:
	var roots: Dictionary[String, Node] = {}
	if is_instance_valid(_town.ground) and not _town._facts.is_empty():
		roots[_town._facts.zones[0]] = _town.ground
	for room: ThorpRoom in ThorpRoom._rooms.values():
		if room.get_key() in _town._facts.get("zones", []) and not room.get_parent().is_queued_for_deletion():
			roots[room.get_key()] = room.get_parent()
	return roots


## It goes beside the player, and is drawn before them.
func _load(zone: String) -> bool:
	var root: Node = ThorpSurvey.instantiate(_town._survey.scene_paths[zone], _town._drafts)
	if root == null:
		return false
	for part: ThorpPart in root.find_children("*", "ThorpPart", true, false):
		part.town = _town
		if part is ThorpFixture:
			(part as ThorpFixture)._described_for = _town
	var avatars: Array = _town._own_avatars()
	var holder: Node = (_town if avatars.is_empty() else (avatars[0] as Node).get_parent()).get_parent()
	if is_loaded(holder) or holder is TileMapLayer or holder == null:
		holder = _town.get_parent()
	_loaded[zone] = root
	# A room has coordinates of its own, wherever its holder stands.
	root.set(&"top_level", holder.get(&"global_transform") not in [null, Transform2D.IDENTITY, Transform3D.IDENTITY])
	holder.add_child(root, true)
	holder.move_child(root, 0)
	return true


func _unload(zone: String) -> void:
	if is_instance_valid(_loaded[zone]):
		var root: Node = _loaded[zone]
		root.get_parent().remove_child(root)
		root.queue_free()
	_loaded.erase(zone)


func _put_others_to_sleep() -> void:
	var roots: Dictionary[String, Node] = _roots()
	var staying: Array[Node] = [_town]
	for part: ThorpPart in ThorpPart._all_in(_town.get_tree()):
		if part._follows_player() and part.zone == "" and ThorpRoom.holding(part) == null:
			staying.append(part)
	if _shown in roots:
		staying.append(roots[_shown])
	for zone: String in roots:
		if zone != _shown:
			_put_to_sleep(roots[zone], staying)


## Where the player, or anything else that is [param staying], is under it, only the rest sleeps.
func _put_to_sleep(node: Node, staying: Array[Node]) -> void:
	if node in staying or node.get_children().any(func(child: Node) -> bool: return child is ThorpAvatar):
		return
	if staying.any(node.is_ancestor_of):
		if node is TileMapLayer:
			_change(node, &"enabled", false)
		for child: Node in node.get_children():
			if (child is Node2D or child is Node3D) and not (child is Camera2D or child is Camera3D):
				_put_to_sleep(child, staying)
		return
	_change(node, &"process_mode", Node.PROCESS_MODE_DISABLED)
	_change(node, &"visible", false)
	# Godot takes disabled bodies out of the physics, but not these.
	for each: Node in [node] + node.find_children("*", "", true, false):
		if each is TileMapLayer:
			_change(each, &"enabled", false)
		elif each is WorldEnvironment:
			_change(each, &"environment", null)
		elif each is CanvasLayer:
			_change(each, &"visible", false)
		elif each.is_class("GridMap") or each.is_class("CSGShape3D"):
			_change(each, &"collision_layer", 0)


func _change(node: Node, property: StringName, value: Variant) -> void:
	_asleep.append([node, property, node.get(property)])
	node.set(property, value)


func _wake() -> void:
	while not _asleep.is_empty():
		var change: Array = _asleep.pop_back()
		if is_instance_valid(change[0]):
			(change[0] as Node).set(change[1], change[2])
