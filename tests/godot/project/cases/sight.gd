extends "res://case.gd"

## No region lies at the origin, so that a transform that is left out shows.
const SHIFT = Vector3(100, 5, -40)
const SHIFT_2D = Vector2(320, -160)


func add_box(parent, size, at, is_collider = true):
	if is_collider:
		var shape = BoxShape3D.new()
		shape.size = size
		add(CollisionShape3D.new(), {shape = shape}, add(StaticBody3D.new(), {position = at}, parent))
	else:
		var mesh = BoxMesh.new()
		mesh.size = size
		add(MeshInstance3D.new(), {mesh = mesh, position = at}, parent)


## Each box is its middle's x and z, and its size.
func add_yard(boxes, is_collider = true):
	var mesh = NavigationMesh.new()
	mesh.agent_radius = 0.25
	var region = add(NavigationRegion3D.new(), {navigation_mesh = mesh, position = SHIFT})
	add_box(region, Vector3(30, 1, 40), Vector3(0, -0.5, 0), is_collider)
	for box in boxes:
		add_box(region, box[2], Vector3(box[0], box[2].y / 2, box[1]), is_collider)
	return region


func start_on(region):
	var town = add_town({town_file = "", ground = region, is_2d = region is Node2D, units_per_metre = 16 if region is Node2D else 1})
	check.that(town.start())
	return town


func is_seen_across(town, z, to_x = 5):
	return town.can_see(SHIFT + Vector3(-5, 0.5, z), SHIFT + Vector3(to_x, 0.5, z))


func test_a_stall_and_its_posts_hide_nothing_and_a_wall_in_line_with_it_does():
	for is_collider in [true, false]:
		var region = add_yard([[0, -4, Vector3(1, 1, 8)], [0, -4, Vector3(0.15, 2.2, 0.15)], [0, 4, Vector3(1, 3, 8)]], is_collider)
		region.bake_navigation_mesh(false)
		var town = start_on(region)
		for z in [-7, -4, -1, 1, 4, 7]:
			check.that(is_seen_across(town, z) == (z < 0), z)
		check.that(town.find_route(SHIFT + Vector3(-5, 0.5, -2), SHIFT + Vector3(5, 0.5, -2)).length > 14)
		town.queue_free()
		region.queue_free()
		await check.frames(2)


func test_a_wall_hides_between_counters_and_a_keeper_in_front_of_one_is_seen():
	var region = add_yard([[0, -10, Vector3(2.2, 1, 10)], [0, -10, Vector3(0.2, 3, 10)], [0, 10, Vector3(1, 1, 10)], [2.1, 10, Vector3(0.2, 3, 10)]])
	region.bake_navigation_mesh(false)
	var town = start_on(region)
	check.that(not is_seen_across(town, -10))
	check.that(is_seen_across(town, 10, 1.25))
	check.that(not is_seen_across(town, 10))


func test_a_furnished_room_is_open_within_and_closed_without_at_any_angle():
	var region = add_yard([
		[-5, 0, Vector3(0.1, 3, 10)], [5, 0, Vector3(0.1, 3, 10)], [0, -5, Vector3(10, 3, 0.1)], [0, 5, Vector3(10, 3, 0.1)],
		[0, 0, Vector3(2, 0.8, 1.2)], [2.3, -1.5, Vector3(0.6, 1.1, 7)], [-5, 0, Vector3(1.4, 0.9, 4)],
	])
	var room = add(Node3D.new(), {}, region)
	for body in region.get_children().slice(1, -1):
		body.reparent(room)
	var town = add_town({town_file = "", ground = region})
	for angle in [0, 0.1, 0.4, 0.785, 2]:
		room.rotation.y = angle
		region.bake_navigation_mesh(false)
		check.that(town.start())
		var spots = room.global_transform * PackedVector3Array([Vector3(-3, 0.5, 0), Vector3(0, 0.5, 3), Vector3(3.8, 0.5, 0)])
		for spot in spots:
			check.that(Array(spots).all(func(other): return town.can_see(spot, other)), angle)
			var outside = range(630).map(func(step): return SHIFT + Vector3(11, 0.5, 0).rotated(Vector3.UP, step / 100.0))
			check.equal(outside.filter(func(other): return town.can_see(spot, other)), [])


func test_an_obstacle_hides_if_it_is_high_enough():
	var region = add_yard([])
	for z in [-8, 8]:
		var square = PackedVector3Array([Vector3(-1, 0, -2), Vector3(1, 0, -2), Vector3(1, 0, 2), Vector3(-1, 0, 2)])
		var properties = {position = Vector3(0, 0, z), vertices = square, height = 1 if z < 0 else 2, affect_navigation_mesh = true}
		add(NavigationObstacle3D.new(), properties, region)
	region.bake_navigation_mesh(false)
	var town = start_on(region)
	check.that(town.find_route(SHIFT + Vector3(-5, 0.5, -8), SHIFT + Vector3(5, 0.5, -8)).length > 10.5)
	check.that(is_seen_across(town, -8))
	check.that(not is_seen_across(town, 8))


func test_colliders_stand_in_for_a_source_that_is_elsewhere_and_without_them_edges_hide():
	var region = add_yard([[0, -8, Vector3(1, 1, 6)], [0, 8, Vector3(1, 3, 6)]])
	region.bake_navigation_mesh(false)
	var elsewhere = add(Node3D.new())
	for body in region.get_children():
		body.reparent(elsewhere)
	var town = start_on(region)
	check.that(is_seen_across(town, -8) and not is_seen_across(town, 8))
	elsewhere.free()
	town.start()
	check.that(not is_seen_across(town, -8) and not is_seen_across(town, 8))


func add_flat_yard():
	var polygon = NavigationPolygon.new()
	polygon.agent_radius = 4
	polygon.add_outline([Vector2(0, 0), Vector2(320, 0), Vector2(320, 480), Vector2(0, 480)])
	return add(NavigationRegion2D.new(), {navigation_polygon = polygon, position = SHIFT_2D})


func is_seen_across_2d(town, y):
	var ends = [SHIFT_2D + Vector2(100, y), SHIFT_2D + Vector2(220, y)]
	check.that(town.find_route(ends[0], ends[1]).length > 121, y)
	return town.can_see(ends[0], ends[1])


func test_in_2d_metadata_says_what_is_low():
	var region = add_flat_yard()
	var furniture = add(Node2D.new(), {}, region)
	furniture.set_meta("thorp_height", 1)
	var shape = RectangleShape2D.new()
	shape.size = Vector2(16, 64)
	var bodies = []
	for place in [[64, region], [128, furniture], [192, furniture]]:
		bodies.append(add(StaticBody2D.new(), {position = Vector2(160, place[0])}, place[1]))
		add(CollisionShape2D.new(), {shape = shape}, bodies[-1])
	bodies[2].set_meta("thorp_height", 2.0)
	add(NavigationObstacle2D.new(), {position = Vector2(160, 320), radius = 24, affect_navigation_mesh = true}, furniture)
	region.bake_navigation_polygon(false)
	var town = start_on(region)
	check.equal([64, 128, 192, 320].map(func(y): return is_seen_across_2d(town, y)), [false, true, false, true])


func test_in_2d_a_tile_says_that_it_is_low():
	var tiles = TileSet.new()
	tiles.add_physics_layer()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "thorp_height")
	tiles.set_custom_data_layer_type(0, TYPE_FLOAT)
	var atlas = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(32, 16, false, Image.FORMAT_L8))
	tiles.add_source(atlas, 0)
	for kind in 2:
		atlas.create_tile(Vector2i(kind, 0))
		var tile = atlas.get_tile_data(Vector2i(kind, 0), 0)
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)])
		tile.set_custom_data("thorp_height", float(kind))
	var region = add_flat_yard()
	var layer = add(TileMapLayer.new(), {tile_set = tiles}, region)
	for row in range(4, 12):
		layer.set_cell(Vector2i(10, row), 0, Vector2i(int(row >= 8), 0))
	region.bake_navigation_polygon(false)
	var town = start_on(region)
	check.equal([96, 160].map(func(y): return is_seen_across_2d(town, y)), [false, true])
