@tool
class_name ThorpSpace
extends RefCounted
## Between a scene's points and rotations, and those of a town file.

var is_2d: bool
var units_per_metre: float
var y_is_up: bool


func _init(flat: bool = false, units: float = 1.0, up: bool = false) -> void:
	is_2d = flat
	units_per_metre = units
	y_is_up = up


func to_file(point: Variant) -> Array[float]:
	if point is Vector2:
		var flat: Vector2 = point / units_per_metre
		return [flat.x, -flat.y if y_is_up else flat.y]
	var solid: Vector3 = point / units_per_metre
	return [solid.x, -solid.z, solid.y]


func to_scene(point: Array) -> Variant:
	if is_2d:
		return Vector2(point[0], -point[1] if y_is_up else point[1]) * units_per_metre
	return Vector3(point[0], point[2] if point.size() > 2 else 0.0, -point[1]) * units_per_metre


func facing_of(rotation: float) -> float:
	var facing: float = (-rotation if y_is_up else rotation) if is_2d else rotation + PI / 2
	return angle_difference(0, facing)


func rotation_of(facing: float) -> float:
	return (-facing if y_is_up else facing) if is_2d else facing - PI / 2


## Whether a file's value is [code][x, y][/code] or [code][x, y, z][/code].
static func is_point(value: Variant) -> bool:
	var numbers: Array = value if value is Array else []
	return numbers.size() in [2, 3] and numbers.all(ThorpToml.is_number)
