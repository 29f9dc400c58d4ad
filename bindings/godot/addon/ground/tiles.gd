@tool
class_name ThorpTiles
extends RefCounted
## The [TileMapLayer]s of one zone, and the static bodies among them, as outlines for thorp.
##
## Painted cells are floor; or, if any tile has a navigation polygon, only those polygons are.
## Collision shapes block.

const AREA: StringName = &"thorp_area"
const FLIPS: int = TileSetAtlasSource.TRANSFORM_FLIP_H | TileSetAtlasSource.TRANSFORM_FLIP_V | TileSetAtlasSource.TRANSFORM_TRANSPOSE
## By a tile's shape: how far down its sides begin, as a share of its height.
const SHOULDERS: Array[float] = [0.0, 0.5, 0.0, 0.25]
## In pixels. A shape that leaves no more of a cell's sides free fills it.
const SLACK: float = 0.01

## Each has its [code]node[/code], [code]kind[/code], [code]area[/code] and [code]points[/code].
var outlines: Array[Dictionary] = []

var _navigation_layers: int
var _collision_mask: int


## One outline of a tile, round the middle of its cell.
class Piece:
	## "painted", "navigation", "wall", "water" or "area".
	var kind: String
	var area: String
	var points: PackedVector2Array
	var fills_cell: bool


func _init(layers: Array[Node], bodies: Array[Node], navigation_layers: int, collision_mask: int) -> void:
	_navigation_layers = navigation_layers
	_collision_mask = collision_mask
	for layer: TileMapLayer in layers:
		_add_layer(layer)
	var has_navigation: bool = outlines.any(func(outline: Dictionary) -> bool: return outline.kind == "navigation")
	var unused: String = "painted" if has_navigation else "navigation"
	outlines = outlines.filter(func(outline: Dictionary) -> bool: return outline.kind != unused)
	for outline: Dictionary in outlines:
		if outline.kind in ["painted", "navigation"]:
			outline.kind = "floor"
	for body: Node in bodies:
		_add_body(body)


## In the scene's units.
static func cell_width_of(layer: TileMapLayer) -> float:
	var size: Vector2 = Vector2(layer.tile_set.tile_size) * layer.global_scale.abs()
	return minf(size.x, size.y)


func _add_layer(layer: TileMapLayer) -> void:
	var pieces_of: Dictionary[Vector4i, Array] = {}
	# By kind and area. They are joined into rectangles, of which there are far fewer.
	var filled: Dictionary[Array, Dictionary] = {}
	var frame: Transform2D = layer.global_transform
	for cell: Vector2i in layer.get_used_cells():
		var in_atlas: Vector2i = layer.get_cell_atlas_coords(cell)
		var tile: Vector4i = Vector4i(layer.get_cell_source_id(cell), in_atlas.x, in_atlas.y, layer.get_cell_alternative_tile(cell))
		if tile not in pieces_of:
			pieces_of[tile] = _pieces_of(layer, layer.get_cell_tile_data(cell), tile.w & FLIPS)
		for piece: Piece in pieces_of[tile]:
			if piece.fills_cell:
				filled.get_or_add([piece.kind, piece.area], {})[cell] = true
			else:
				_add(layer, piece.kind, piece.area, frame.translated_local(layer.map_to_local(cell)) * piece.points)
	var scaled: Transform2D = frame.scaled_local(layer.tile_set.tile_size)
	for sort: Array in filled:
		for box: Rect2i in _rectangles_of(filled[sort]):
			_add(layer, sort[0], sort[1], scaled * _corners_of(box))


func _add(node: Node, kind: String, area: String, points: PackedVector2Array) -> void:
	if points.size() >= 3:
		outlines.append({node = node, kind = kind, area = area, points = points})


## A tile that is a scene has no data, and its bodies are found as any others are.
func _pieces_of(layer: TileMapLayer, tile: TileData, flips: int) -> Array[Piece]:
	var tile_set: TileSet = layer.tile_set
	var pieces: Array[Piece] = [_piece(tile_set, "painted", _outline_of_cell(tile_set))]
	if tile == null:
		return pieces
	var turn: Transform2D = _turn_of(flips)
	for index: int in tile_set.get_navigation_layers_count() if layer.navigation_enabled else 0:
		var polygon: NavigationPolygon = tile.get_navigation_polygon(index)
		if polygon != null and (_navigation_layers == 0 or tile_set.get_navigation_layer_layers(index) & _navigation_layers != 0):
			for points: PackedVector2Array in _polygons_of(polygon):
				pieces.append(_piece(tile_set, "navigation", turn * points))
	var blocker: String = "water" if _is_low(layer, tile) else "wall"
	for index: int in tile_set.get_physics_layers_count() if layer.collision_enabled else 0:
		for shape: int in tile.get_collision_polygons_count(index) if tile_set.get_physics_layer_collision_layer(index) & _collision_mask != 0 else 0:
			pieces.append(_piece(tile_set, blocker, turn * tile.get_collision_polygon_points(index, shape)))
	var area: String = str(tile.get_custom_data(AREA)) if tile.has_custom_data(AREA) else ""
	if area == "":
		area = str(layer.get_meta(AREA, ""))
	if area != "":
		pieces.append(_piece(tile_set, "area", _outline_of_cell(tile_set), area))
	return pieces


static func _is_low(layer: TileMapLayer, tile: TileData) -> bool:
	var height: Variant = tile.get_custom_data(ThorpScenery.HEIGHT) if tile.has_custom_data(ThorpScenery.HEIGHT) else 0
	if ThorpToml.is_number(height) and height > 0:
		return height < ThorpScenery.EYE_METRES
	return ThorpScenery.is_low(layer)


static func _piece(tile_set: TileSet, kind: String, points: PackedVector2Array, area: String = "") -> Piece:
	var piece: Piece = Piece.new()
	piece.kind = kind
	piece.area = area
	piece.points = points
	var half: Vector2 = tile_set.tile_size * 0.5
	var inner: PackedVector2Array = _corners_of(Rect2(-half, half * 2).grow(-SLACK))
	var outer: PackedVector2Array = _corners_of(Rect2(-half, half * 2).grow(SLACK))
	piece.fills_cell = (
		tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE and points.size() >= 4
		and Geometry2D.clip_polygons(inner, points).is_empty() and Geometry2D.clip_polygons(points, outer).is_empty()
	)
	return piece


static func _polygons_of(polygon: NavigationPolygon) -> Array[PackedVector2Array]:
	var all: Array[PackedVector2Array] = []
	var vertices: PackedVector2Array = polygon.get_vertices()
	for index: int in polygon.get_polygon_count():
		var points: PackedVector2Array = []
		for vertex: int in polygon.get_polygon(index):
			points.append(vertices[vertex])
		all.append(points)
	for index: int in polygon.get_outline_count() if all.is_empty() else 0:
		all.append(polygon.get_outline(index))
	return all


static func _turn_of(flips: int) -> Transform2D:
	var turn: Transform2D = Transform2D.IDENTITY
	if flips & TileSetAtlasSource.TRANSFORM_TRANSPOSE != 0:
		turn = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	return turn.scaled(Vector2(
		-1 if flips & TileSetAtlasSource.TRANSFORM_FLIP_H != 0 else 1,
		-1 if flips & TileSetAtlasSource.TRANSFORM_FLIP_V != 0 else 1,
	))


static func _outline_of_cell(tile_set: TileSet) -> PackedVector2Array:
	var side: float = 0.5 - SHOULDERS[tile_set.tile_shape]
	var points: PackedVector2Array = []
	for point: Vector2 in [Vector2(0, -0.5), Vector2(-0.5, -side), Vector2(-0.5, side), Vector2(0, 0.5), Vector2(0.5, side), Vector2(0.5, -side)]:
		var upright: Vector2 = point if tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_HORIZONTAL else Vector2(point.y, point.x)
		if upright * Vector2(tile_set.tile_size) not in points:
			points.append(upright * Vector2(tile_set.tile_size))
	return points


static func _corners_of(box: Rect2) -> PackedVector2Array:
	return [box.position, Vector2(box.end.x, box.position.y), box.end, Vector2(box.position.x, box.end.y)]


## It uses the cells up. Their order makes no difference, so neither does the order of painting.
static func _rectangles_of(cells: Dictionary) -> Array[Rect2i]:
	var boxes: Array[Rect2i] = []
	var sorted: Array = cells.keys()
	sorted.sort()
	for first: Vector2i in sorted:
		if first not in cells:
			continue
		var box: Rect2i = Rect2i(first, Vector2i.ONE)
		while Vector2i(first.x, box.end.y) in cells:
			box.size.y += 1
		var rows: Array = range(first.y, box.end.y)
		while _has_column(cells, box.end.x, rows):
			box.size.x += 1
		for x: int in range(first.x, box.end.x):
			for y: int in rows:
				cells.erase(Vector2i(x, y))
		boxes.append(box)
	return boxes


static func _has_column(cells: Dictionary, x: int, rows: Array) -> bool:
	for y: int in rows:
		if Vector2i(x, y) not in cells:
			return false
	return true


func _add_body(body: Node) -> void:
	var settings: NavigationPolygon = NavigationPolygon.new()
	settings.parsed_geometry_type = NavigationPolygon.PARSED_GEOMETRY_STATIC_COLLIDERS
	settings.parsed_collision_mask = _collision_mask
	for points: PackedVector2Array in ThorpScenery.outlines_of(settings, body, [body]):
		_add(body, "water" if ThorpScenery.is_low(body) else "wall", "", points)
