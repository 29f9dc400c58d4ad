@tool
class_name ThorpSheet
extends CanvasLayer
## A layer over the game, for bubbles, prompts and the talk box. It is laid out as if the screen had
## [constant HEIGHT] pixels, so that they suit a game of any resolution.

const HEIGHT: float = 620.0
const LAYER: int = 10

## It covers the screen, and takes no clicks.
var root: Control = Control.new()


## The add-on's own look, under the project's theme, under [param custom].
func _init(custom: Theme = null) -> void:
	layer = LAYER
	root.mouse_filter = Control.MOUSE_FILTER_IGNORE
	root.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR
	root.theme = Theme.new()
	for theme: Theme in [preload("theme.tres"), ThemeDB.get_project_theme(), custom]:
		if theme != null:
			root.theme.merge_with(theme)
	add_child(root)


func _enter_tree() -> void:
	get_viewport().size_changed.connect(_fit)
	_fit()


func _exit_tree() -> void:
	get_viewport().size_changed.disconnect(_fit)


## What people say is already in the player's language, and is never taken for markup.
static func label(variation: StringName, parent: Node) -> Label:
	var made: Label = Label.new()
	made.theme_type_variation = variation
	made.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	parent.add_child(made)
	return made


## Where on the sheet a point is that lies so high above one of the scene; or null behind the camera.
func point_over(at: Variant, height: float) -> Variant:
	if at is Vector2:
		return get_viewport().get_canvas_transform() * (at + Vector2.UP * height) / scale
	var camera: Camera3D = get_viewport().get_camera_3d()
	if camera == null or camera.is_position_behind(at + Vector3.UP * height):
		return null
	return camera.unproject_position(at + Vector3.UP * height) / scale


func _fit() -> void:
	var size: Vector2 = get_viewport().get_visible_rect().size
	scale = Vector2.ONE * maxf(minf(size.x, size.y), 1) / HEIGHT
	root.size = size / scale
	root.propagate_call(&"queue_redraw")
