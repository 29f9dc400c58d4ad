extends MeshInstance3D
## Plain scenery from the town's own map, where a game would have its art.

const LAYER_METRES: float = 0.0004
const WALL_METRES: float = 2.2
const HULL_METRES: float = 0.7
const ROOF_METRES: float = 2.0
const TIMBER: Color = Color(0.5, 0.36, 0.23)
const THATCH: Color = Color(0.7, 0.6, 0.34)
const WATER: Color = Color(0.25, 0.45, 0.62)

var _surface: SurfaceTool = SurfaceTool.new()


func build(map: Dictionary) -> void:
	_surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	var shapes: Array = map.shapes
	# Of two flat shapes, the later lies a little higher.
	var height: float = -LAYER_METRES * shapes.size()
	for shape: Dictionary in shapes:
		height += LAYER_METRES
		if shape.kind == "wall":
			_add_building(shape.points, WALL_METRES, 0.0)
		else:
			var colour: Color = _colour_of(shape.get("colour", map.ground_colour))
			_add_flat(shape.points, height, WATER if shape.kind == "water" else colour)
	for place: Dictionary in map.places:
		if place.has("building") and place.kind == "ship":
			_add_building(place.building, HULL_METRES, 0.0)
		elif place.has("building"):
			_add_building(place.building, WALL_METRES, ROOF_METRES)
	var paint: StandardMaterial3D = StandardMaterial3D.new()
	paint.vertex_color_use_as_albedo = true
	paint.vertex_color_is_srgb = true
	_surface.set_material(paint)
	mesh = _surface.commit()
	create_trimesh_collision()


static func _colour_of(rgb: int) -> Color:
	return Color.hex(rgb << 8 | 0xFF)


static func _from_above(points: Array) -> PackedVector2Array:
	var outline: PackedVector2Array = []
	for point: Vector3 in points:
		outline.append(Vector2(point.x, point.z))
	return outline


func _add_flat(points: Array, height: float, colour: Color) -> void:
	var indices: PackedInt32Array = Geometry2D.triangulate_polygon(_from_above(points))
	var lift: Vector3 = Vector3.UP * height
	for first: int in range(0, indices.size(), 3):
		var corners: Array[Vector3] = []
		for index: int in indices.slice(first, first + 3):
			corners.append(points[index] + lift)
		_add_triangle(corners, colour)


func _add_building(points: Array, wall_metres: float, roof_metres: float) -> void:
	var outline: Array = points.duplicate()
	if Geometry2D.is_polygon_clockwise(_from_above(outline)):
		outline.reverse()
	var eaves: Vector3 = Vector3.UP * wall_metres
	var top: Vector3 = eaves + Vector3.UP * roof_metres
	for point: Vector3 in outline:
		top += point / outline.size()
	for index: int in outline.size():
		var from: Vector3 = outline[index - 1]
		var to: Vector3 = outline[index]
		_add_triangle([from, to, to + eaves], TIMBER)
		_add_triangle([from, to + eaves, from + eaves], TIMBER)
		if roof_metres > 0:
			_add_triangle([from + eaves, to + eaves, top], THATCH)
	if roof_metres == 0:
		_add_flat(outline, wall_metres, TIMBER)


func _add_triangle(corners: Array[Vector3], colour: Color) -> void:
	_surface.set_color(colour)
	_surface.set_normal(Plane(corners[0], corners[1], corners[2]).normal)
	for corner: Vector3 in corners:
		_surface.add_vertex(corner)
