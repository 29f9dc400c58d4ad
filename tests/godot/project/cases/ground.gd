extends "res://case.gd"


func add_baked_region(offset):
	var source = NavigationMeshSourceGeometryData3D.new()
	for box in [[Vector3(30, 1, 30), Vector3(0, -0.5, 0)], [Vector3(2, 1.2, 20), Vector3(0, 0.6, 0)]]:
		var mesh = BoxMesh.new()
		mesh.size = box[0]
		source.add_mesh_array(mesh.get_mesh_arrays(), Transform3D(Basis(), box[1]))
	var baked = NavigationMesh.new()
	NavigationServer3D.bake_from_source_geometry_data(baked, source)
	return add(NavigationRegion3D.new(), {navigation_mesh = baked, position = offset})


func test_people_live_on_a_baked_region_and_walk_round_its_walls():
	var town = add_town({town_file = "", ground = add_baked_region(Vector3(100, 5, 0)), people = 12})
	check.that(town.start())
	var route = town.find_route(Vector3(95, 5.5, 0), Vector3(105, 5.5, 0))
	check.that(route.length > 22 and absf(route.points[0].at.y - 5.5) < 0.3, route)
	await play(town, 600)
	check.that(events_of("activity_began").size() >= 12)


func test_a_link_joins_two_regions():
	add_baked_region(Vector3.ZERO)
	add_baked_region(Vector3(40, 0, 0))
	var town = add_town({town_file = "", ground = self})
	town.start()
	check.equal(town.find_route(Vector3(10, 0.5, 0), Vector3(30, 0.5, 0)), {})
	var ferry = add(NavigationLink3D.new(), {start_position = Vector3(14, 0.5, 0), end_position = Vector3(26, 0.5, 0)})
	ferry.set_meta("thorp_seconds", 100)
	town.start()
	check.that(town.find_route(Vector3(10, 0.5, 0), Vector3(30, 0.5, 0)).seconds > 100)


func test_a_2d_region_is_in_pixels():
	var source = NavigationMeshSourceGeometryData2D.new()
	source.add_traversable_outline([Vector2(0, 0), Vector2(640, 0), Vector2(640, 320), Vector2(0, 320)])
	source.add_obstruction_outline([Vector2(300, -10), Vector2(340, -10), Vector2(340, 240), Vector2(300, 240)])
	var baked = NavigationPolygon.new()
	NavigationServer2D.bake_from_source_geometry_data(baked, source)
	var region = add(NavigationRegion2D.new(), {navigation_polygon = baked})
	var town = add_town({town_file = "", ground = region, is_2d = true, units_per_metre = 16})
	town.start()
	var route = town.find_route(Vector2(100, 50), Vector2(540, 50))
	check.that(route.points.any(func(point): return point.at.y > 240), route)
	check.that(route.seconds > 20 and route.seconds < 40, route)


func test_regions_join_within_godots_edge_connection_margin():
	var square = NavigationMesh.new()
	square.vertices = [Vector3(0, 0, 0), Vector3(10, 0, 0), Vector3(10, 0, 10), Vector3(0, 0, 10)]
	square.add_polygon([0, 1, 2, 3])
	add(NavigationRegion3D.new(), {navigation_mesh = square})
	var east = add(NavigationRegion3D.new(), {navigation_mesh = square})
	var town = add_town({town_file = "", ground = self})
	for gap in [0.2, -0.2, 0.4]:
		east.position = Vector3(10 + gap, 0, 2)
		check.that(town.start())
		var route = town.find_route(Vector3(5, 0, 6), Vector3(15, 0, 6))
		check.that(route.get("length", INF) < 10.5 if gap < 0.25 else route.is_empty(), [gap, route])
	east.position.x = 10.2
	east.use_edge_connections = false
	town.start()
	check.equal(town.find_route(Vector3(5, 0, 6), Vector3(15, 0, 6)), {})
