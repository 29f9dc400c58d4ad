extends "res://case.gd"
## Godot's own layers and costs, on a ring: two banks, with a short way between them and a long one.

const WEST = Vector3(2, 0, 2)
const EAST = Vector3(28, 0, 2)

var town
var short_way


func add_floor(box, properties = {}):
	var mesh = NavigationMesh.new()
	var corners = [box.position, Vector2(box.end.x, box.position.y), box.end, Vector2(box.position.x, box.end.y)]
	mesh.vertices = corners.map(func(corner): return Vector3(corner.x, 0, corner.y))
	mesh.add_polygon([0, 1, 2])
	mesh.add_polygon([0, 2, 3])
	return add(NavigationRegion3D.new(), properties.merged({navigation_mesh = mesh}))


func add_link(z, properties = {}, parent = self):
	return add(NavigationLink3D.new(), properties.merged({start_position = Vector3(9, 0, z), end_position = Vector3(21, 0, z)}), parent)


## The long way is some 30 m longer.
func add_ring():
	add_floor(Rect2(0, 0, 10, 30))
	add_floor(Rect2(20, 0, 10, 30))
	add_floor(Rect2(10, 24, 10, 6))
	short_way = add_floor(Rect2(10, 0, 10, 6))
	town = add_town({town_file = "", ground = self})


func goes_round():
	check.that(town.start())
	return town.find_route(WEST, EAST).points.any(func(point): return point.at.z > 20)


func test_only_what_is_on_the_towns_layers_is_used():
	add_ring()
	check.that(not goes_round())
	short_way.navigation_layers = 2
	add_link(2, {navigation_layers = 4})
	check.that(goes_round())
	for layers in [1 | 2, 1 | 4]:
		town.navigation_layers = layers
		check.that(not goes_round(), layers)
	town.navigation_layers = 8
	check.that(not town.start())
	check.error("layers")


func test_ground_that_is_all_on_another_layer_is_used():
	add_ring()
	for region in find_children("*", "NavigationRegion3D", false, false):
		region.navigation_layers = 4
	check.that(not goes_round())


func test_a_regions_travel_cost_is_weighed_against_the_way_round():
	add_ring()
	for cost in [0, 2.5, 6, 1e9]:
		short_way.travel_cost = cost
		check.that(goes_round() == (cost > 4), cost)


func test_a_regions_enter_cost_is_weighed_against_the_way_round():
	add_ring()
	for cost in [1, 20, 45, 1e9]:
		short_way.enter_cost = cost
		check.that(goes_round() == (cost > 30), cost)
		check.that(town.find_route(WEST, Vector3(15, 0, 2)).length < 14, "it can still be entered")
		check.that(town.can_see(WEST, EAST), "the cuts hide nothing")


func test_a_links_costs_are_weighed_against_the_way_round():
	add_ring()
	short_way.enabled = false
	var link = add_link(2)
	for costs in [[1, 0, false], [1, 60, true], [6, 0, true], [1.2, 2, false]]:
		link.travel_cost = costs[0]
		link.enter_cost = costs[1]
		check.that(goes_round() == costs[2], costs)


func test_a_link_is_no_way_round_an_enter_cost():
	add_ring()
	short_way.enter_cost = 80
	add_link(2, {end_position = Vector3(12, 0, 2)})
	add_link(2, {start_position = Vector3(18, 0, 2)})
	check.that(goes_round())


func test_links_may_have_one_name():
	add_ring()
	short_way.enabled = false
	for z in [2, 12]:
		add_link(z, {name = "Ladder"}, add(Node3D.new()))
		add_link(z + 6, {name = "å".repeat(100)}, add(Node3D.new()))
	check.that(not goes_round())
	check.equal(town.get_facts().links, 4)


func test_strips_leave_baked_and_turned_2d_ground_whole():
	var dice = RandomNumberGenerator.new()
	var top = add(Node2D.new())
	town = add_town({town_file = "", ground = top, is_2d = true, units_per_metre = 16})
	for trial in 12:
		dice.seed = trial
		top.rotation = dice.randf() * TAU
		top.get_children().map(func(region): region.free())
		var source = NavigationMeshSourceGeometryData2D.new()
		source.add_traversable_outline([Vector2(-99, -99), Vector2(999, -99), Vector2(999, 999), Vector2(-99, 999)])
		for post in 10:
			var at = Vector2(dice.randf_range(290, 340), post * 45 + dice.randf() * 10)
			source.add_obstruction_outline([at, at + Vector2(12, 3), at + Vector2(4, 14)])
		for column in 2:
			var baked = NavigationPolygon.new()
			baked.agent_radius = 4
			baked.border_size = 32
			baked.baking_rect = Rect2(column * 320, 0, 320, 480).grow(32)
			NavigationServer2D.bake_from_source_geometry_data(baked, source)
			add(NavigationRegion2D.new(), {navigation_polygon = baked}, top)
		check.that(town.start())
		var plain = town.get_facts()
		for region in top.get_children():
			region.enter_cost = 160
		check.that(town.start())
		var cut = town.get_facts()
		check.that(cut.polygons > plain.polygons and absf(cut.walkable_m2 - plain.walkable_m2) < 0.5, trial)
		check.equal(cut.islands, plain.islands)
		check.that(town.find_route(top.to_global(Vector2(50, 200)), top.to_global(Vector2(600, 200))).length < 600)
