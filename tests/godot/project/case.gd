extends Node
## What every case builds its scenes with.

var check
var events = []


## It is stepped, and stands still unless a test steps it.
func add_town(properties = {}, parent = self):
	var usual = {town_file = "res://towns/square.toml", starts_by_itself = false, threaded = false, people = 0}
	var town = add(ThorpTown.new(), properties.merged(usual), parent)
	town.background_events = 10000
	town.happened.connect(events.append)
	town.set_speed(1 if town.threaded else 0)
	return town


func add(node, properties = {}, parent = self):
	for property in properties:
		assert(property in node, property)
		node.set(property, properties[property])
	parent.add_child(node, true)
	return node


## A part under a new parent that is at `at`.
func add_part(part, at, properties = {}):
	return add(part, properties, add(Node2D.new() if at is Vector2 else Node3D.new(), {position = at}))


func add_multimesh(is_2d = false):
	var mesh = MultiMesh.new()
	mesh.use_custom_data = true
	mesh.mesh = QuadMesh.new()
	var instance = add(MultiMeshInstance2D.new() if is_2d else MultiMeshInstance3D.new(), {multimesh = mesh})
	add(ThorpMultiMesh.new(), {}, instance)
	return instance


## Tiles of 16 pixels, by their column: 0 floor, 1 wall, 2 fence, 3 a wall in the left half, 4 road.
func new_tile_set(shape = TileSet.TILE_SHAPE_SQUARE):
	var tiles = TileSet.new()
	tiles.tile_shape = shape
	tiles.add_physics_layer()
	tiles.add_navigation_layer()
	for layer in [["thorp_height", TYPE_FLOAT], ["thorp_area", TYPE_STRING]]:
		tiles.add_custom_data_layer()
		tiles.set_custom_data_layer_name(tiles.get_custom_data_layers_count() - 1, layer[0])
		tiles.set_custom_data_layer_type(tiles.get_custom_data_layers_count() - 1, layer[1])
	var atlas = TileSetAtlasSource.new()
	atlas.texture = PlaceholderTexture2D.new()
	atlas.texture.size = Vector2(80, 16)
	tiles.add_source(atlas, 0)
	for column in 5:
		atlas.create_tile(Vector2i(column, 0))
		var tile = atlas.get_tile_data(Vector2i(column, 0), 0)
		var right = 0 if column == 3 else 8
		if column in [1, 2, 3]:
			tile.add_collision_polygon(0)
			tile.set_collision_polygon_points(0, 0, [Vector2(-8, -8), Vector2(right, -8), Vector2(right, 8), Vector2(-8, 8)])
		tile.set_custom_data("thorp_height", 1.0 if column == 2 else 0.0)
		tile.set_custom_data("thorp_area", "road" if column == 4 else "")
	return tiles


## `tile_at` gives a cell's column in the tile set, or -1.
func new_layer(size, tile_at = func(_cell): return 0, tiles = new_tile_set()):
	var layer = TileMapLayer.new()
	layer.tile_set = tiles
	for x in size.x:
		for y in size.y:
			if tile_at.call(Vector2i(x, y)) >= 0:
				layer.set_cell(Vector2i(x, y), 0, Vector2i(tile_at.call(Vector2i(x, y)), 0))
	return layer


func add_flat_town(ground, properties = {}):
	return add_town(properties.merged({town_file = "", ground = ground, is_2d = true, units_per_metre = 16}))


## The middle of a cell.
func cell(x, y):
	return Vector2(x + 0.5, y + 0.5) * 16


func write(path, text):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func scene_of(root):
	for node in root.find_children("*", "", true, false):
		node.owner = root
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


## Lets the nodes send what they have to, steps the town, and lets them see the result.
func play(town, seconds):
	await check.frames(2)
	town.step(seconds)
	await check.frames(2)


func events_of(kind):
	return events.filter(func(event): return event.kind == kind)
