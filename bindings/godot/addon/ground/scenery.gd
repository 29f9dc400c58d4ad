@tool
class_name ThorpScenery
extends RefCounted
## What stands on and round a navigation region, as triangles in metres with y up. 2D lies at y = 0.

const HEIGHT: StringName = &"thorp_height"
const EYE_METRES: float = 1.6
## What the 2D things that hide are raised to.
const WALL_METRES: float = 2.6
## Godot's 3D meshes lie above the floor that they were baked from, by less than this.
const MOST_LIFT_METRES: float = 1.0
## How much further than an agent's radius a 2D mesh may keep from a shape.
const RIM_SLACK_METRES: float = 0.1
const PARSED_GROUP: StringName = &"_thorp_parsed"

var _scale: float
var _is_flat: bool
var _solid_faces: PackedVector3Array = []
var _low_faces: PackedVector3Array = []
var _solids: TriangleMesh
## In 2D, where edges are known to lie at something low.
var _lows: TriangleMesh


## Of a region, or of solid faces in the scene's units.
func _init(region: Variant, units_per_metre: float) -> void:
	_scale = 1 / units_per_metre
	_is_flat = region is NavigationRegion2D
	if region is NavigationRegion2D:
		var flat: NavigationRegion2D = region
		_read_2d(flat)
	elif region is NavigationRegion3D:
		var solid: NavigationRegion3D = region
		_read_3d(solid)
	else:
		_solid_faces = Transform3D.IDENTITY.scaled(Vector3.ONE * _scale) * (region as PackedVector3Array)
	_solids = mesh_of(_solid_faces)
	_lows = mesh_of(_low_faces)


## Equal for regions that have the same scenery, so that it is read once for them all.
static func key_of(region: Node) -> Variant:
	if region is NavigationRegion2D:
		var polygon: NavigationPolygon = region.get(&"navigation_polygon")
		if polygon.source_geometry_mode == NavigationPolygon.SOURCE_GEOMETRY_ROOT_NODE_CHILDREN or is_low(region):
			return region
		return [
			polygon.source_geometry_mode, polygon.source_geometry_group_name,
			polygon.parsed_geometry_type, polygon.parsed_collision_mask, polygon.agent_radius,
		]
	var mesh: NavigationMesh = region.get(&"navigation_mesh")
	if mesh.geometry_source_geometry_mode == NavigationMesh.SOURCE_GEOMETRY_ROOT_NODE_CHILDREN and region.get_child_count() > 0:
		return region
	return [
		mesh.geometry_source_geometry_mode, mesh.geometry_source_group_name,
		mesh.geometry_parsed_geometry_type, mesh.geometry_collision_mask, region.get_viewport(),
	]


## Null if there are no faces.
static func mesh_of(faces: PackedVector3Array) -> TriangleMesh:
	var mesh: TriangleMesh = TriangleMesh.new()
	return mesh if not faces.is_empty() and mesh.create_from_faces(faces) else null


## Where the line from [param from] first meets [param mesh], or [constant Vector3.INF].
static func first_hit(mesh: TriangleMesh, from: Vector3, reach: Vector3) -> Vector3:
	if mesh == null:
		return Vector3.INF
	return mesh.intersect_segment(from, from + reach).get("position", Vector3.INF)


static func in_metres(point: Variant, scale: float) -> Vector3:
	if point is Vector2:
		var flat: Vector2 = point
		return Vector3(flat.x, 0, flat.y) * scale
	var solid: Vector3 = point
	return solid * scale


## How far the mesh lies above the floor at [param at]; NAN if nothing is known of what is there.
func lift_at(at: Vector3) -> float:
	if _is_flat:
		return NAN if _lows == null else 0.0
	var from: Vector3 = at + Vector3.UP * MOST_LIFT_METRES / 2
	var hit: Vector3 = first_hit(_solids, from, Vector3.DOWN * MOST_LIFT_METRES * 1.5)
	return at.y - hit.y if hit.is_finite() else NAN


## A 2D edge is a wall unless something says that it is low.
func may_be_open(at: Vector3) -> bool:
	return not _is_flat or first_hit(_lows, at + Vector3.UP, Vector3.DOWN * 2).is_finite()


## How far one sees along [param reach]; INF if all the way.
func view_along(eye: Vector3, reach: Vector3) -> float:
	var hit: Vector3 = first_hit(_solids, eye, reach)
	return eye.distance_to(hit) if hit.is_finite() else INF


func _read_3d(region: NavigationRegion3D) -> void:
	var source: NavigationMeshSourceGeometryData3D = NavigationMeshSourceGeometryData3D.new()
	var to_metres: Transform3D = Transform3D.IDENTITY.scaled(Vector3.ONE * _scale)
	NavigationServer3D.parse_source_geometry_data(region.navigation_mesh, source, region)
	if source.has_data():
		to_metres *= region.global_transform
	else: # It was baked from something else, for which the scene's colliders stand in.
		var colliders: NavigationMesh = NavigationMesh.new()
		colliders.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
		colliders.geometry_collision_mask = region.navigation_mesh.geometry_collision_mask
		NavigationServer3D.parse_source_geometry_data(colliders, source, region.get_viewport())
	var vertices: PackedVector3Array = to_metres * _points_in(source.get_vertices())
	for index: int in source.get_indices():
		_solid_faces.append(vertices[index])
	for obstacle: Dictionary in source.get_projected_obstructions():
		var numbers: PackedFloat32Array = obstacle.vertices
		var elevation: float = obstacle.elevation
		var height: float = obstacle.height
		var foot: PackedVector3Array = _points_in(numbers)
		for index: int in foot.size():
			foot[index].y = elevation
		_add_walls(to_metres * foot, to_metres.basis * Vector3.UP * height)


static func _points_in(numbers: PackedFloat32Array) -> PackedVector3Array:
	return numbers.to_byte_array().to_vector3_array()


func _add_walls(foot: PackedVector3Array, rise: Vector3) -> void:
	for index: int in foot.size():
		var from: Vector3 = foot[index - 1]
		var to: Vector3 = foot[index]
		_solid_faces.append_array([from, to, to + rise, from, to + rise, from + rise])


func _read_2d(region: NavigationRegion2D) -> void:
	var sources: Array[Node] = _sources_of(region)
	var low_nodes: Array[Node] = sources.filter(is_low)
	var layers: Array[Node] = sources.filter(_has_tile_heights)
	if low_nodes.is_empty() and layers.is_empty():
		return
	var rim: float = region.navigation_polygon.agent_radius + RIM_SLACK_METRES / _scale
	for layer: TileMapLayer in layers:
		_add_low_tiles(layer, rim)
	for are_low: bool in [true, false]:
		var nodes: Array[Node] = sources.filter(func(node: Node) -> bool: return is_low(node) == are_low)
		for outline: PackedVector2Array in outlines_of(region.navigation_polygon, region, nodes):
			var tile_height: float = _tile_height_under(outline, layers)
			if tile_height < EYE_METRES if tile_height > 0 else are_low:
				_add_low(outline, rim)
			else:
				_add_walls(_laid_flat(outline), Vector3.UP * WALL_METRES)
	if is_low(region):
		var polygon: NavigationPolygon = region.navigation_polygon
		for index: int in polygon.get_outline_count():
			_add_low(region.global_transform * polygon.get_outline(index), rim)


## The nodes that Godot bakes a 2D region from.
static func _sources_of(region: NavigationRegion2D) -> Array[Node]:
	var polygon: NavigationPolygon = region.navigation_polygon
	var roots: Array[Node] = [region]
	if polygon.source_geometry_mode != NavigationPolygon.SOURCE_GEOMETRY_ROOT_NODE_CHILDREN:
		roots = region.get_tree().get_nodes_in_group(polygon.source_geometry_group_name)
	var sources: Array[Node] = roots.duplicate()
	if polygon.source_geometry_mode != NavigationPolygon.SOURCE_GEOMETRY_GROUPS_EXPLICIT:
		for root: Node in roots:
			sources.append_array(root.find_children("*", "", true, false))
	return sources


## By its own height, or else by that of the nearest node above it that has one.
static func is_low(node: Node) -> bool:
	while node != null and not node.has_meta(HEIGHT):
		node = node.get_parent()
	if node == null:
		return false
	var height: Variant = node.get_meta(HEIGHT)
	return (height is float or height is int) and height < EYE_METRES


## What blocks among these nodes, as [param polygon] would parse them, in the scene's coordinates.
static func outlines_of(polygon: NavigationPolygon, region: Node2D, nodes: Array[Node]) -> Array[PackedVector2Array]:
	var settings: NavigationPolygon = NavigationPolygon.new()
	settings.parsed_geometry_type = polygon.parsed_geometry_type
	settings.parsed_collision_mask = polygon.parsed_collision_mask
	settings.source_geometry_mode = NavigationPolygon.SOURCE_GEOMETRY_GROUPS_EXPLICIT
	settings.source_geometry_group_name = PARSED_GROUP
	var source: NavigationMeshSourceGeometryData2D = NavigationMeshSourceGeometryData2D.new()
	for node: Node in nodes:
		node.add_to_group(PARSED_GROUP)
	NavigationServer2D.parse_source_geometry_data(settings, source, region)
	for node: Node in nodes:
		node.remove_from_group(PARSED_GROUP)
	var outlines: Array[PackedVector2Array] = []
	for outline: PackedVector2Array in source.get_obstruction_outlines():
		outlines.append(region.global_transform * outline)
	for obstacle: Dictionary in source.get_projected_obstructions():
		var numbers: PackedFloat32Array = obstacle.vertices
		outlines.append(region.global_transform * numbers.to_byte_array().to_vector2_array())
	return outlines


static func _has_tile_heights(node: Node) -> bool:
	var layer: TileMapLayer = node as TileMapLayer
	return layer != null and layer.tile_set != null and layer.tile_set.has_custom_data_layer_by_name(HEIGHT)


## 0 if its tile does not say.
static func _height_of_cell(layer: TileMapLayer, cell: Vector2i) -> float:
	var tile: TileData = layer.get_cell_tile_data(cell)
	var height: Variant = null if tile == null else tile.get_custom_data(HEIGHT)
	return height if height is float or height is int else 0.0


static func _tile_height_under(outline: PackedVector2Array, layers: Array[Node]) -> float:
	var middle: Vector2 = Vector2.ZERO
	for point: Vector2 in outline:
		middle += point / outline.size()
	var height: float = 0
	for layer: TileMapLayer in layers:
		height = maxf(height, _height_of_cell(layer, layer.local_to_map(layer.to_local(middle))))
	return height


## Water often has no collider, and only lacks a navigation polygon.
func _add_low_tiles(layer: TileMapLayer, rim: float) -> void:
	var half: Vector2 = layer.tile_set.tile_size * 0.5
	for cell: Vector2i in layer.get_used_cells():
		var height: float = _height_of_cell(layer, cell)
		if height > 0 and height < EYE_METRES:
			var square: PackedVector2Array = [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]
			_add_low(layer.global_transform.translated_local(layer.map_to_local(cell)) * square, rim)


func _add_low(outline: PackedVector2Array, rim: float) -> void:
	for grown: PackedVector2Array in Geometry2D.offset_polygon(outline, rim, Geometry2D.JOIN_MITER):
		var corners: PackedVector3Array = _laid_flat(grown)
		for index: int in Geometry2D.triangulate_polygon(grown):
			_low_faces.append(corners[index])


func _laid_flat(outline: PackedVector2Array) -> PackedVector3Array:
	var corners: PackedVector3Array = []
	for point: Vector2 in outline:
		corners.append(in_metres(point, _scale))
	return corners
