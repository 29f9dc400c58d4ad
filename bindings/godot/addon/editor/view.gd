@tool
extends RefCounted
## Between a town file's points and the pixels of one of the editor's viewports.

var space: ThorpSpace

var _viewport: SubViewport
var _overlay: Control


func _init(viewport: SubViewport, overlay: Control) -> void:
	_viewport = viewport
	_overlay = overlay


func is_flat() -> bool:
	return _viewport == EditorInterface.get_editor_viewport_2d()


## It differs whenever the view has moved.
func stamp() -> Array:
	if is_flat():
		return [_viewport.global_canvas_transform, _overlay.size]
	return [_viewport.get_camera_3d().global_transform, _viewport.get_camera_3d().get_camera_projection(), _overlay.size]


## [constant Vector2.INF] for a point behind the camera.
func to_screen(point: Vector3) -> Vector2:
	return scene_to_screen(space.to_scene([point.x, point.y, point.z]))


func scene_to_screen(at: Variant) -> Vector2:
	if is_flat():
		return _viewport.global_canvas_transform * at
	var camera: Camera3D = _viewport.get_camera_3d()
	return Vector2.INF if camera.is_position_behind(at) else camera.unproject_position(at) * _overlay.size / Vector2(_viewport.size)


## On a level floor at that height. It is not finite for a pixel of the sky.
func to_file(pixel: Vector2, height: float) -> Vector3:
	var at: Variant = _viewport.global_canvas_transform.affine_inverse() * pixel
	if not is_flat():
		var camera: Camera3D = _viewport.get_camera_3d()
		var own: Vector2 = pixel * Vector2(_viewport.size) / _overlay.size
		at = Plane(Vector3.UP, height * space.units_per_metre).intersects_ray(camera.project_ray_origin(own), camera.project_ray_normal(own))
	if at == null:
		return Vector3.INF
	var point: Array[float] = space.to_file(at)
	return Vector3(point[0], point[1], height)
