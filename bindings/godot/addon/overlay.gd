@tool
@icon("icons/overlay.svg")
class_name ThorpOverlay
extends ThorpPart
## Draws a debug overlay, such as the navmesh or people's routes, round its parent and on top of the
## game. Put one under the player or the camera for each overlay. Hide the parent to hide it.

## Which to draw: one of [method ThorpWorld.get_overlay_names]. Empty draws nothing.
@export var overlay: String = "walk_mesh":
	set(value):
		overlay = value
		_age = INF
		update_configuration_warnings()
## How far from the parent to draw, each way.
@export_range(1, 1000, 0.1, "or_greater", "suffix:m") var reach: float = 40.0
## How often it is drawn anew. Each time is a question, which holds the town up a little.
@export_range(0, 10, 0.01, "suffix:s") var interval: float = 0.1

var _mesh: ArrayMesh = ArrayMesh.new()
## What shows the mesh: a MeshInstance2D or a MeshInstance3D.
var _instance: Node
var _age: float = INF


func _validate_property(property: Dictionary) -> void:
	if property.name == "overlay":
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(_names())


func _process(delta: float) -> void:
	_age += delta
	if not _is_live() or _age < interval:
		return
	_age = 0.0
	var is_shown: bool = overlay != "" and get_parent().call(&"is_visible_in_tree")
	_instance.set(&"visible", is_shown)
	if is_shown:
		_draw_anew()


func _draw_anew() -> void:
	var surfaces: Dictionary = _live._get_overlay_mesh(overlay, _where(), reach * _live.units_per_metre)
	if _live.has_shown_error():
		overlay = ""  # So that the error is shown once, and another can be chosen.
	elif not surfaces.is_empty():  # Otherwise the town is busy, and the last picture stays.
		_mesh.clear_surfaces()
		_add_surface(Mesh.PRIMITIVE_TRIANGLES, surfaces.triangles.vertices, surfaces.triangles.colours)
		_add_surface(Mesh.PRIMITIVE_LINES, surfaces.lines.vertices, surfaces.lines.colours)


func _add_surface(
	primitive: Mesh.PrimitiveType, vertices: PackedFloat32Array, colours: PackedFloat32Array
) -> void:
	if vertices.is_empty():
		return
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	if _live.is_2d:
		arrays[Mesh.ARRAY_VERTEX] = vertices.to_byte_array().to_vector2_array()
	else:
		arrays[Mesh.ARRAY_VERTEX] = vertices.to_byte_array().to_vector3_array()
	arrays[Mesh.ARRAY_COLOR] = colours.to_byte_array().to_color_array()
	_mesh.add_surface_from_arrays(primitive, arrays)


# Under this node, which has no transform, the instance stands at the scene's origin.
func _arrive() -> void:
	_instance = _new_instance_2d() if _live.is_2d else _new_instance_3d()
	_age = INF
	add_child(_instance, false, INTERNAL_MODE_BACK)


func _new_instance_2d() -> Node:
	var instance: MeshInstance2D = MeshInstance2D.new()
	var material: CanvasItemMaterial = CanvasItemMaterial.new()
	material.light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED
	instance.material = material
	instance.mesh = _mesh
	instance.z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	return instance


func _new_instance_3d() -> Node:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.no_depth_test = true
	material.disable_fog = true
	var instance: MeshInstance3D = MeshInstance3D.new()
	instance.mesh = _mesh
	instance.material_override = material
	instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	return instance


func _clear() -> void:
	_mesh.clear_surfaces()
	if is_instance_valid(_instance):
		_instance.queue_free()
	_instance = null


func _sends_commands() -> bool:
	return false


func _find_own_mistakes() -> PackedStringArray:
	if overlay == "" or overlay in _names():
		return []
	return ["There is no overlay '%s'. There are: %s." % [overlay, ", ".join(_names())]]


static func _names() -> PackedStringArray:
	var world: ThorpWorld = ThorpWorld.new()
	var names: PackedStringArray = world.get_overlay_names()
	world.free()
	return names
