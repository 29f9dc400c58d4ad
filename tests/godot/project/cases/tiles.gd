extends "res://case.gd"
## Tile maps as ground.


## In cells, or INF.
func length(town, from, to):
	return town.find_route(from, to).get("length", INF) / 16


func started(ground, properties = {}):
	var town = add_flat_town(ground, properties)
	check.that(town.start())
	return town


func test_walls_block_and_hide_and_fences_only_block():
	for tile in [1, 2]:
		var town = started(add(new_layer(Vector2i(20, 20), func(at): return tile if at.x == 10 and at.y < 17 else 0)))
		check.that(length(town, cell(5, 2), cell(15, 2)) > 30)
		check.equal(town.can_see(cell(5, 2), cell(15, 2)), tile == 2)


func test_a_doorway_of_one_small_cell_stays_open():
	var town = started(add(new_layer(Vector2i(20, 9), func(at): return int(at.x == 10 and at.y != 4))), {units_per_metre = 40})
	check.that(length(town, cell(2, 4), cell(18, 4)) < 17)


func test_layers_and_static_bodies_block_together_but_a_door_does_not():
	var ground = add(Node2D.new(), {position = Vector2(320, -160)})
	add(new_layer(Vector2i(20, 9)), {}, ground)
	add(new_layer(Vector2i(20, 9), func(at): return 1 if at.x == 10 and at.y > 1 else -1), {}, ground)
	var body = add(StaticBody2D.new(), {position = Vector2(168, 16)}, ground)
	add(CollisionShape2D.new(), {shape = RectangleShape2D.new()}, body).shape.size = Vector2(16, 32)
	var ends = [ground.position + cell(2, 7), ground.position + cell(18, 7)]
	check.equal(length(started(ground), ends[0], ends[1]), INF)
	check.warnings.clear()
	add(ThorpDoor.new(), {town = add_flat_town(ground), width = 2, turn = PI / 2}, body).town.start()
	check.that(length(body.get_child(1).town, ends[0], ends[1]) < 22)


func test_a_flipped_tile_blocks_its_other_half():
	var layer = add(new_layer(Vector2i(9, 9)))
	for flip in [0, TileSetAtlasSource.TRANSFORM_FLIP_H]:
		for y in 8:
			layer.set_cell(Vector2i(4, y), 0, Vector2i(3, 0), flip)
		var wall = started(layer).get_map().shapes.filter(func(shape): return shape.kind == "wall")[0]
		check.equal(wall.points.map(func(point): return roundi(point.x)).max(), 80 if flip else 72)


func test_where_tiles_have_navigation_only_that_is_floor():
	var tiles = new_tile_set()
	var polygon = NavigationPolygon.new()
	polygon.vertices = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	polygon.add_polygon([0, 1, 2, 3])
	tiles.get_source(0).get_tile_data(Vector2i(4, 0), 0).set_navigation_polygon(0, polygon)
	var town = started(add(new_layer(Vector2i(20, 20), func(at): return 4 if at.x == 0 or at.y == 0 else 0, tiles)))
	check.that(length(town, cell(19, 0), cell(0, 19)) > 36)


func test_people_keep_to_a_road():
	var town = started(add(new_layer(Vector2i(30, 9), func(at): return 4 if at.y == 4 else 0)))
	var points = town.find_route(cell(0, 2), cell(29, 2)).points
	check.that(points.any(func(point): return absf(point.at.y - cell(0, 4).y) <= 8.1), points)


func test_other_shapes_of_tile_join_up():
	for shape in [TileSet.TILE_SHAPE_ISOMETRIC, TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE, TileSet.TILE_SHAPE_HEXAGON]:
		var town = started(add(new_layer(Vector2i(12, 12), func(_at): return 0, new_tile_set(shape))))
		check.equal(town.get_facts().islands, 1)


func test_a_large_map_has_few_outlines():
	var town = started(add(new_layer(Vector2i(200, 200), func(at): return int(at.x % 20 == 10 and at.y % 20 < 15))))
	check.equal(town.get_map().shapes.size(), 101)


func test_pixels_that_are_taken_for_metres_are_a_mistake():
	check.that(not add_flat_town(add(new_layer(Vector2i(4, 4))), {units_per_metre = 1}).start())
	check.error("would be 16 m wide")
