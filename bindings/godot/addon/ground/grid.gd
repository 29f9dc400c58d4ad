@tool
class_name ThorpGrid
extends RefCounted
## Bakes the [GridMap]s of one zone, and the static bodies among them, into a navigation mesh.
##
## Painted cells are floor; or, if any item has a navigation mesh, only those meshes are. Collision
## shapes block, or are walked on, as their shape allows.

const BODY_RADIUS_METRES: float = 0.25
const BODY_HEIGHT_METRES: float = 1.7
const STEP_METRES: float = 0.4
const SLOPE_DEGREES: float = 50.0
const VOXEL_METRES: float = 0.125
const VOXEL_HEIGHT_METRES: float = 0.05
## Wider ground gets wider voxels, so that its bake stays within seconds.
const MOST_VOXELS_A_SIDE: float = 2400.0
## What has this share of a cell's width, each way, is its floor.
const COVERING_SHARE: float = 0.9
const MOST_KEPT_BAKES: int = 32

## By a hash of their sources, so that a load, or an edit of something else, bakes nothing.
static var _bakes: Dictionary[Array, NavigationMesh] = {}

var mesh: NavigationMesh
## What hides people from each other, in the scene's units.
var solid_faces: PackedVector3Array = []

var _units_per_metre: float
var _source: NavigationMeshSourceGeometryData3D
var _floor_faces: PackedVector3Array = []
var _has_navigation: bool = false


func _init(grids: Array[Node], bodies: Array[Node], units_per_metre: float, collision_mask: int) -> void:
	_units_per_metre = units_per_metre
	_has_navigation = grids.any(_has_navigation_meshes)
	_source = _parse(bodies, collision_mask)
	for grid: GridMap in grids:
		if grid.collision_layer & collision_mask != 0:
			_add_solids(grid)
		_add_floors(grid)
	solid_faces = _faces_in(_source)
	if not _floor_faces.is_empty():
		_source.add_faces(_floor_faces, Transform3D.IDENTITY)
	var key: Array = [hash(solid_faces), hash(_floor_faces), solid_faces.size(), _floor_faces.size(), units_per_metre, _has_navigation]
	if key not in _bakes:
		if _bakes.size() >= MOST_KEPT_BAKES:
			_bakes.clear()
		_bakes[key] = _bake()
	mesh = _bakes[key]


## In the scene's units.
static func cell_width_of(grid: GridMap) -> float:
	var size: Vector3 = grid.cell_size * grid.global_basis.get_scale().abs()
	return minf(size.x, size.z)


static func _has_navigation_meshes(grid: GridMap) -> bool:
	for item: int in grid.mesh_library.get_item_list():
		if grid.mesh_library.get_item_navigation_mesh(item) != null and not grid.get_used_cells_by_item(item).is_empty():
			return true
	return false


static func _parse(bodies: Array[Node], collision_mask: int) -> NavigationMeshSourceGeometryData3D:
	var source: NavigationMeshSourceGeometryData3D = NavigationMeshSourceGeometryData3D.new()
	if bodies.is_empty():
		return source
	var settings: NavigationMesh = NavigationMesh.new()
	settings.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	settings.geometry_collision_mask = collision_mask
	settings.geometry_source_geometry_mode = NavigationMesh.SOURCE_GEOMETRY_GROUPS_EXPLICIT
	settings.geometry_source_group_name = ThorpScenery.PARSED_GROUP
	for body: Node in bodies:
		body.add_to_group(ThorpScenery.PARSED_GROUP)
	# From a root with no transform, they come in the scene's own coordinates.
	NavigationServer3D.parse_source_geometry_data(settings, source, bodies[0].get_viewport())
	for body: Node in bodies:
		body.remove_from_group(ThorpScenery.PARSED_GROUP)
	return source


## They wind the other way from a mesh's.
static func _faces_in(source: NavigationMeshSourceGeometryData3D) -> PackedVector3Array:
	var faces: PackedVector3Array = []
	var vertices: PackedVector3Array = source.get_vertices().to_byte_array().to_vector3_array()
	for index: int in source.get_indices():
		faces.append(vertices[index])
	return faces


## A grid gets its own collision only at the end of a frame, which is too late for a room that has just
## been loaded. So an item's shapes are lent to a body, for Godot to turn into faces.
static func _solid_of(grid: GridMap, item: int) -> PackedVector3Array:
	var shapes: Array = grid.mesh_library.get_item_shapes(item)
	var body: StaticBody3D = StaticBody3D.new()
	body.top_level = true
	body.process_mode = Node.PROCESS_MODE_DISABLED
	for index: int in range(0, shapes.size(), 2):
		if shapes[index] != null:
			var holder: int = body.create_shape_owner(body)
			body.shape_owner_add_shape(holder, shapes[index])
			body.shape_owner_set_transform(holder, shapes[index + 1])
	grid.add_child(body, false, Node.INTERNAL_MODE_BACK)
	var faces: PackedVector3Array = _faces_in(_parse([body], body.collision_layer))
	body.free()
	faces.reverse()
	return faces


func _add_solids(grid: GridMap) -> void:
	var items: PackedInt32Array = grid.mesh_library.get_item_list()
	for item: int in items:
		var cells: Array[Vector3i] = grid.get_used_cells_by_item(item)
		var faces: PackedVector3Array = _solid_of(grid, item) if not cells.is_empty() else PackedVector3Array()
		for cell: Vector3i in cells if not faces.is_empty() else []:
			_source.add_faces(faces, _frame_of(grid, cell))
			_fill_boxes(grid.mesh_library.get_item_shapes(item), _frame_of(grid, cell))


static func _frame_of(grid: GridMap, cell: Vector3i) -> Transform3D:
	return grid.global_transform * Transform3D(grid.get_cell_item_basis(cell) * grid.cell_scale, grid.map_to_local(cell))


func _add_floors(grid: GridMap) -> void:
	var library: MeshLibrary = grid.mesh_library
	var faces_of: Dictionary[int, PackedVector3Array] = {}
	for cell: Vector3i in grid.get_used_cells():
		var item: int = grid.get_cell_item(cell)
		if item not in library.get_item_list():
			continue
		if item not in faces_of:
			faces_of[item] = _navigation_of(library, item) if _has_navigation else _floor_of(grid, item)
		# What stands on another cell has that for its floor.
		if _has_navigation or grid.get_cell_item(cell + Vector3i.DOWN) == GridMap.INVALID_CELL_ITEM or _covers(_bounds_of(library, item), grid):
			_floor_faces.append_array(_frame_of(grid, cell) * faces_of[item])


static func _navigation_of(library: MeshLibrary, item: int) -> PackedVector3Array:
	var navigation: NavigationMesh = library.get_item_navigation_mesh(item)
	var faces: PackedVector3Array = []
	for index: int in navigation.get_polygon_count() if navigation != null else 0:
		var polygon: PackedInt32Array = navigation.get_polygon(index)
		for corner: int in range(2, polygon.size()):
			var a: Vector3 = navigation.vertices[polygon[0]]
			var b: Vector3 = navigation.vertices[polygon[corner - 1]]
			var c: Vector3 = navigation.vertices[polygon[corner]]
			faces.append_array([a, b, c] if Plane(a, b, c).normal.y > 0 else [a, c, b])
	return library.get_item_navigation_mesh_transform(item) * faces


## None if its collision shapes cover the cell; its mesh if that does; or else the cell's bottom.
static func _floor_of(grid: GridMap, item: int) -> PackedVector3Array:
	var library: MeshLibrary = grid.mesh_library
	var shapes: Array = library.get_item_shapes(item)
	for index: int in range(0, shapes.size(), 2):
		if shapes[index] != null and _covers(shapes[index + 1] * (shapes[index] as Shape3D).get_debug_mesh().get_aabb(), grid):
			return []
	if shapes.is_empty() and _covers(_bounds_of(library, item), grid):
		return library.get_item_mesh_transform(item) * library.get_item_mesh(item).get_faces()
	var centred: Vector3 = Vector3(int(grid.cell_center_x), int(grid.cell_center_y), int(grid.cell_center_z))
	var box: AABB = AABB(-grid.cell_size * centred / 2 / grid.cell_scale, grid.cell_size / grid.cell_scale)
	return [0, 4, 5, 0, 5, 1].map(box.get_endpoint)


static func _bounds_of(library: MeshLibrary, item: int) -> AABB:
	var shown: Mesh = library.get_item_mesh(item)
	return AABB() if shown == null else library.get_item_mesh_transform(item) * shown.get_aabb()


static func _covers(box: AABB, grid: GridMap) -> bool:
	var share: Vector3 = box.size * grid.cell_scale / grid.cell_size
	return minf(share.x, share.z) >= COVERING_SHARE


## The baker sees only faces, and would find floor inside a wall.
func _fill_boxes(shapes: Array, frame: Transform3D) -> void:
	for index: int in range(0, shapes.size(), 2):
		var shape: BoxShape3D = shapes[index] as BoxShape3D
		var placed: Transform3D = frame * shapes[index + 1]
		if shape == null or absf(placed.basis.y.normalized().y) < 1 - ThorpToml.TOLERANCE:
			continue
		var box: AABB = AABB(-shape.size / 2, shape.size)
		var bounds: AABB = placed * box
		var step: float = STEP_METRES * _units_per_metre
		if bounds.size.y > BODY_HEIGHT_METRES * _units_per_metre:
			var foot: PackedVector3Array = [0, 4, 5, 1].map(box.get_endpoint)
			_source.add_projected_obstruction(placed * foot, bounds.position.y - step / 2, bounds.size.y - step, false)


func _bake() -> NavigationMesh:
	var baked: NavigationMesh = NavigationMesh.new()
	if not _source.has_data():
		return baked
	var bounds: AABB = _source.get_bounds()
	baked.cell_size = maxf(VOXEL_METRES * _units_per_metre, maxf(bounds.size.x, bounds.size.z) / MOST_VOXELS_A_SIDE)
	baked.cell_height = VOXEL_HEIGHT_METRES * _units_per_metre
	baked.agent_radius = maxf(1, roundf(BODY_RADIUS_METRES * _units_per_metre / baked.cell_size)) * baked.cell_size
	baked.agent_height = BODY_HEIGHT_METRES * _units_per_metre
	baked.agent_max_climb = STEP_METRES * _units_per_metre
	baked.agent_max_slope = SLOPE_DEGREES
	baked.edge_max_error = 1.0
	baked.filter_walkable_low_height_spans = true
	NavigationServer3D.bake_from_source_geometry_data(baked, _source)
	return _laid_down(baked)


## The baker leaves its mesh above the floor. It also finds floor where the navigation data has none.
func _laid_down(baked: NavigationMesh) -> NavigationMesh:
	var reach: Vector3 = Vector3.DOWN * STEP_METRES * _units_per_metre
	var surfaces: TriangleMesh = ThorpScenery.mesh_of(solid_faces + _floor_faces)
	var floors: TriangleMesh = ThorpScenery.mesh_of(_floor_faces)
	var vertices: PackedVector3Array = baked.vertices
	for index: int in vertices.size():
		var hit: Vector3 = ThorpScenery.first_hit(surfaces, vertices[index] - reach / 2, reach * 2)
		vertices[index].y = hit.y if hit.is_finite() else vertices[index].y
	var laid: NavigationMesh = NavigationMesh.new()
	laid.vertices = vertices
	for index: int in baked.get_polygon_count():
		var middle: Vector3 = ThorpOutlook.middle_of(Array(baked.get_polygon(index)).map(vertices.get))
		if not _has_navigation or ThorpScenery.first_hit(floors, middle - reach * 2, reach * 4).is_finite():
			laid.add_polygon(baked.get_polygon(index))
	return laid
