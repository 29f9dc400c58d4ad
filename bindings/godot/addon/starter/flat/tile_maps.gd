@tool
extends RefCounted
## Makes the [TileSet], and paints maps that are written as text.

const Canvas = preload("canvas.gd")
const TileArt = preload("tile_art.gd")

const SIZE: int = TileArt.SIZE
const VARIANTS: int = 16
const SIDES: Array[Vector2i] = [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT, Vector2i.UP]
const PEERS: Array[TileSet.CellNeighbor] = [
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE, TileSet.CELL_NEIGHBOR_BOTTOM_SIDE, TileSet.CELL_NEIGHBOR_LEFT_SIDE, TileSet.CELL_NEIGHBOR_TOP_SIDE,
]
## By its letter in a map; each is a row of the atlas. One with a height in metres blocks. One that
## [code]joins[/code] those letters is a terrain.
const TILES: Dictionary[String, Dictionary] = {
	".": {kind = "grass"},
	",": {kind = "flowers"},
	"=": {kind = "path", joins = "=o", area = "road"},
	"o": {kind = "cobbles", joins = "o=", area = "road"},
	"f": {kind = "field", joins = "f", area = "field"},
	"~": {kind = "water", joins = "~", height = 0.1},
	"#": {kind = "fence", joins = "#", height = 1.0, stands = true},
	"b": {kind = "bush", height = 1.0, stands = true},
	"_": {kind = "boards"},
	"X": {kind = "beam", joins = "X", height = 2.6},
	"W": {kind = "wall", height = 2.6},
	"w": {kind = "wainscot", height = 2.6},
}
const TREES: Dictionary[String, String] = {"T": "oak", "P": "pine", "C": "cherry"}
const TREE_CELLS: Vector2i = Vector2i(2, 3)
const TREE_METRES: float = 4.0
## Rugs and furniture lie between it and the people.
const GROUND_Z: int = -2


static func write_tile_set(folder: String) -> TileSet:
	var tile_set: TileSet = TileSet.new()
	tile_set.add_physics_layer()
	for index: int in 2:
		tile_set.add_custom_data_layer()
		tile_set.set_custom_data_layer_name(index, ["thorp_area", "thorp_height"][index])
		tile_set.set_custom_data_layer_type(index, [TYPE_STRING, TYPE_FLOAT][index])
	tile_set.add_terrain_set()
	tile_set.set_terrain_set_mode(0, TileSet.TERRAIN_MODE_MATCH_SIDES)
	var source: TileSetAtlasSource = _add_source(tile_set, _draw_atlas().save(folder.path_join("art/tiles.png")))
	for row: int in TILES.size():
		_add_row(tile_set, source, row)
	_add_trees(tile_set, folder)
	ResourceSaver.save(tile_set, folder.path_join("tiles.tres"))
	tile_set.take_over_path(folder.path_join("tiles.tres"))
	return tile_set


## The layers Ground and Walls. The map's first letter is at the cell [param corner].
static func paint(tile_set: TileSet, map: Array, corner: Vector2i) -> Array[TileMapLayer]:
	var ground: TileMapLayer = TileMapLayer.new()
	var walls: TileMapLayer = TileMapLayer.new()
	ground.name = "Ground"
	ground.tile_set = tile_set
	ground.z_index = GROUND_Z
	walls.name = "Walls"
	walls.tile_set = tile_set
	walls.y_sort_enabled = true
	for y: int in map.size():
		for x: int in len(map[y]):
			var cell: Vector2i = Vector2i(x, y)
			var letter: String = map[y][x]
			if letter == " ":
				continue
			var stands: bool = letter in TREES or "stands" in TILES[letter]
			ground.set_cell(corner + cell, 0, _tile_for("." if stands else letter, map, cell))
			if letter in TREES:
				walls.set_cell(corner + cell, 1, Vector2i(TREES.keys().find(letter) * TREE_CELLS.x, 0))
			elif stands:
				walls.set_cell(corner + cell, 0, _tile_for(letter, map, cell))
	return [ground, walls]


static func _tile_for(letter: String, map: Array, cell: Vector2i) -> Vector2i:
	var row: int = TILES.keys().find(letter)
	if "joins" not in TILES[letter]:
		return Vector2i(int(Canvas.noise(cell.x, cell.y) * VARIANTS), row)
	var joins: int = 0
	for side: int in SIDES.size():
		var next: Vector2i = cell + SIDES[side]
		if Rect2i(0, 0, len(map[0]), map.size()).has_point(next) and map[next.y][next.x] in TILES[letter].joins:
			joins |= 1 << side
	return Vector2i(joins, row)


static func _draw_atlas() -> Canvas:
	var atlas: Canvas = Canvas.new(VARIANTS * SIZE, TILES.size() * SIZE)
	for row: int in TILES.size():
		for variant: int in VARIANTS:
			atlas.stamp(TileArt.draw(TILES.values()[row].kind, variant), variant * SIZE, row * SIZE)
	return atlas


static func _add_source(tile_set: TileSet, texture: Texture2D) -> TileSetAtlasSource:
	var source: TileSetAtlasSource = TileSetAtlasSource.new()
	source.texture = texture
	tile_set.add_source(source)
	return source


static func _add_row(tile_set: TileSet, source: TileSetAtlasSource, row: int) -> void:
	var about: Dictionary = TILES.values()[row]
	var terrain: int = tile_set.get_terrains_count(0)
	if "joins" in about:
		tile_set.add_terrain(0)
		tile_set.set_terrain_name(0, terrain, about.kind)
	for variant: int in VARIANTS:
		source.create_tile(Vector2i(variant, row))
		var tile: TileData = source.get_tile_data(Vector2i(variant, row), 0)
		tile.set_custom_data("thorp_area", about.get("area", ""))
		if "height" in about:
			_block(tile, about.height)
		if "joins" in about:
			tile.terrain_set = 0
			tile.terrain = terrain
			for side: int in PEERS.size():
				tile.set_terrain_peering_bit(PEERS[side], terrain if variant & 1 << side != 0 else -1)


static func _add_trees(tile_set: TileSet, folder: String) -> void:
	var atlas: Canvas = Canvas.new(TREES.size() * TREE_CELLS.x * SIZE, TREE_CELLS.y * SIZE)
	for index: int in TREES.size():
		atlas.stamp(TileArt.tree(TREES.values()[index]), index * TREE_CELLS.x * SIZE, 0)
	var source: TileSetAtlasSource = _add_source(tile_set, atlas.save(folder.path_join("art/trees.png")))
	for index: int in TREES.size():
		source.create_tile(Vector2i(index * TREE_CELLS.x, 0), TREE_CELLS)
		var tile: TileData = source.get_tile_data(Vector2i(index * TREE_CELLS.x, 0), 0)
		tile.texture_origin = Vector2i(0, SIZE)
		_block(tile, TREE_METRES)


static func _block(tile: TileData, metres: float) -> void:
	var half: float = SIZE / 2.0
	tile.set_custom_data("thorp_height", metres)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, [Vector2(-half, -half), Vector2(half, -half), Vector2(half, half), Vector2(-half, half)])
