@tool
@icon("icons/room.svg")
class_name ThorpRoom
extends Node
## Makes its parent, which is the root of a scene, a room: a zone with its own ground, places and people.
## The town knows it through a [ThorpPortal] that leads to it, whether or not it is loaded.

## By the id of its parent.
static var _rooms: Dictionary[int, ThorpRoom] = {}

## The key of its zone. If it is empty, the name of its scene's file, or else that of its parent.
@export var key: String = ""


## Its [member key], or what stands for that.
func get_key() -> String:
	if key != "":
		return key
	var path: String = get_parent().scene_file_path
	return path.get_file().get_basename() if path != "" else str(get_parent().name)


## The room that a node is the root of, or null.
static func rooted_at(node: Node) -> ThorpRoom:
	return _rooms.get(node.get_instance_id())


## The room that a node is in, or null.
static func holding(node: Node) -> ThorpRoom:
	while node != null and rooted_at(node) == null:
		node = node.get_parent()
	return null if node == null else rooted_at(node)


func _enter_tree() -> void:
	_rooms[get_parent().get_instance_id()] = self


func _exit_tree() -> void:
	_rooms.erase(get_parent().get_instance_id())


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is Node2D or get_parent() is Node3D else ["Its parent must be a Node2D or a Node3D."]
