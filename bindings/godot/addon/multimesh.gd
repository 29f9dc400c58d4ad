@tool
@icon("icons/multimesh.svg")
class_name ThorpMultiMesh
extends ThorpPart
## Fills its parent's MultiMesh with the bodies in its zone, avatars aside. It suits thousands.
##
## If the MultiMesh uses custom data, a shader's INSTANCE_CUSTOM has the speed in metres a second,
## the head's turn, the activity's number or -1, and a number from 0 to 1 that is the person's own.

## Room is made for this many more at a time.
const SPARE_INSTANCES: int = 256

## Whether bodies are turned to face their way. Switch it off for sprites that stay upright.
@export var turns: bool = true


func _process(_delta: float) -> void:
	if not _is_live() or _multimesh() == null:
		return
	var mesh: MultiMesh = _multimesh()
	var buffer: PackedFloat32Array = _live._get_instances(
		get_zone(), mesh.use_colors, mesh.use_custom_data, turns
	)
	if _live.has_shown_error():
		_give_up()
		return
	var stride: int = 8 if _live.is_2d else 12
	stride += (4 if mesh.use_colors else 0) + (4 if mesh.use_custom_data else 0)
	@warning_ignore("integer_division")
	var count: int = buffer.size() / stride
	if count > mesh.instance_count:
		mesh.instance_count = count + SPARE_INSTANCES
	mesh.visible_instance_count = count
	if count > 0:
		buffer.resize(mesh.instance_count * stride)
		mesh.buffer = buffer


func _multimesh() -> MultiMesh:
	return get_parent().get(&"multimesh")


func _arrive() -> void:
	# It is filled in every frame, and a place in its buffer is not always the same person's.
	get_parent().physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	var mesh: MultiMesh = _multimesh()
	mesh.visible_instance_count = 0
	mesh.instance_count = 0
	mesh.transform_format = MultiMesh.TRANSFORM_2D if _live.is_2d else MultiMesh.TRANSFORM_3D


func _clear() -> void:
	if not Engine.is_editor_hint() and _multimesh() != null:
		_multimesh().visible_instance_count = 0


func _sends_commands() -> bool:
	return false


func _find_own_mistakes() -> PackedStringArray:
	var parent: Node = get_parent()
	if not (parent is MultiMeshInstance2D or parent is MultiMeshInstance3D):
		return ["Its parent must be a MultiMeshInstance2D or a MultiMeshInstance3D."]
	if _multimesh() == null:
		return ["Its parent needs a MultiMesh."]
	if parent.get(&"global_transform") not in [Transform2D.IDENTITY, Transform3D.IDENTITY]:
		return ["Its parent must stand at the origin, and not be turned or scaled."]
	return []
