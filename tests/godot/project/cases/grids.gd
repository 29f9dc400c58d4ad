extends "res://case.gd"
## Grid maps as ground, and ThorpAnimator on 3D figures.

const Figures = preload("res://addons/thorp/starter/solid/figures.gd")
const Village = preload("res://addons/thorp/starter/solid/village.gd")
enum { BARE, SLAB, WALL, FENCE, CUBE, RAMP, NAVIGABLE }
const WEST = Vector3(3, 0, 3)
const EAST = Vector3(15, 0, 3)


func box(size):
	var shape = BoxShape3D.new()
	shape.size = size
	return [shape, Transform3D(Basis(), Vector3.UP * size.y / 2)]


func library():
	var made = MeshLibrary.new()
	for item in NAVIGABLE + 1:
		made.create_item(item)
	made.set_item_shapes(SLAB, [box(Vector3(2, 0.1, 2))[0], Transform3D(Basis(), Vector3.DOWN * 0.05)])
	made.set_item_shapes(WALL, box(Vector3(2, 2, 2)))
	made.set_item_shapes(FENCE, box(Vector3(0.2, 0.8, 2)))
	made.set_item_shapes(CUBE, box(Vector3(2, 2, 2)))
	var wedge = ConvexPolygonShape3D.new()
	wedge.points = [Vector3(-3, 0, -1), Vector3(-3, 0, 1), Vector3(1, 0, -1), Vector3(1, 0, 1), Vector3(1, 2, -1), Vector3(1, 2, 1)]
	made.set_item_shapes(RAMP, [wedge, Transform3D()])
	var square = NavigationMesh.new()
	square.vertices = [Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(1, 0, 1), Vector3(-1, 0, 1)]
	square.add_polygon([0, 1, 2, 3])
	made.set_item_navigation_mesh(NAVIGABLE, square)
	return made


## Nine cells by six, with a barrier in the middle column that leaves the last two rows open.
func add_grid(ground, ground_layer = 0, barrier = -1, barrier_layer = 0, properties = {}):
	var grid = add(GridMap.new(), properties.merged({mesh_library = library(), cell_center_y = false}))
	for x in 9:
		for z in 6:
			grid.set_cell_item(Vector3i(x, ground_layer, z), ground)
	for z in 4 if barrier >= 0 else 0:
		grid.set_cell_item(Vector3i(4, barrier_layer, z), barrier)
	return grid


func start_on(ground):
	var town = add_town({town_file = "", ground = ground})
	check.that(town.start())
	return town


func check_detour(town, frame = Transform3D()):
	var route = town.find_route(frame * WEST, frame * EAST)
	check.that(route.get("length", 0) > 14.5 and route.length < 19, route)


func test_cells_with_no_shape_are_floor_and_boxes_in_their_layer_are_walls():
	var town = start_on(add_grid(BARE, 0, WALL))
	check_detour(town)
	check.that(not town.can_see(WEST, EAST))


func test_thin_floors_carry_walls_from_the_layer_above():
	var grid = add_grid(SLAB, 0, WALL, 1, {cell_size = Vector3(2, 0.1, 2)})
	check_detour(start_on(grid))


func test_people_walk_on_top_of_blocks():
	var town = start_on(add_grid(CUBE, -1, CUBE))
	check_detour(town)
	check.that(town.find_route(WEST, EAST).points.all(func(point): return absf(point.at.y) < 0.1))


func test_a_low_fence_blocks_the_way_but_not_the_view():
	var town = start_on(add_grid(CUBE, -1, FENCE))
	check_detour(town)
	check.that(town.can_see(WEST, EAST))


func test_a_ramp_leads_to_a_second_storey():
	var grid = add_grid(CUBE, -1)
	for x in range(5, 9):
		for z in 3:
			grid.set_cell_item(Vector3i(x, 0, z), CUBE)
	grid.set_cell_item(Vector3i(4, 0, 1), RAMP)
	var route = start_on(grid).find_route(WEST, EAST + Vector3.UP * 2)
	check.that(not route.is_empty() and absf(route.points[-1].at.y - 2) < 0.2, route)


func test_only_navigation_meshes_are_floor_if_any_item_has_one():
	check_detour(start_on(add_grid(NAVIGABLE, 0, BARE)))


func test_a_grid_may_be_moved_and_turned():
	var frame = Transform3D(Basis(Vector3.UP, 0.7), Vector3(50, 4, -20))
	check_detour(start_on(add_grid(CUBE, -1, WALL, 0, {transform = frame})), frame)


func test_a_static_body_among_the_cells_blocks():
	add_grid(CUBE, -1)
	add(CollisionShape3D.new(), {shape = box(Vector3(2, 2, 8))[0]}, add(StaticBody3D.new(), {position = Vector3(9, 1, 4)}))
	check_detour(start_on(self))


func test_walls_on_another_physics_layer_do_not_block():
	add_grid(BARE)
	add_grid(GridMap.INVALID_CELL_ITEM, 0, WALL, 0, {collision_layer = 2})
	var town = add_town({town_file = "", ground = self, collision_mask = 1})
	check.that(town.start() and town.find_route(WEST, EAST).length < 12.5)


func test_the_new_village_has_no_problems_and_its_player_can_enter_the_inn():
	var village = load(Village.write("user://village")).instantiate()
	var town = village.get_node("Town")
	town.threaded = false
	add_child(village)
	await play(town, 5)
	check.equal(town.get_problems(), [])
	check.equal(town.get_body_ids().size(), 5)
	check.that(village.get_node("Outdoors/inn_door/Portal").take_player())
	check.equal(town.shown_zone, "inn")


## The animator is shown a real body, with these fields changed.
func show(animator, changes):
	var town = get_node_or_null("Town")
	if town == null:
		town = add_town({name = "Town", town_file = "", ground = add_grid(BARE)})
		town.start()
		town.observe("eye", WEST, 30)
		town.add_person("ada", WEST)
		await play(town, 1)
	var still = {velocity = Vector3.ZERO, activity = "", speaking = false}
	animator.show_body(town.get_body(town.find_person("ada")).merged(still, true).merged(changes, true), town)


func add_figure():
	return add(Figures.write("user://figures", {one = Figures.VILLAGERS["male 1"]}).one.instantiate())


func test_an_animator_drives_a_tree_its_pace_and_the_hands():
	var figure = add_figure()
	var tree = figure.get_node("AnimationTree")
	var bodies = {
		idle = {}, run = {velocity = Vector3(4, 0, 0)}, talk = {speaking = true}, give = {action = "pilfer"},
		sit = {in_slot = true, animation = "sit"}, carry = {velocity = Vector3(1.95, 0, 0), carries = "fish"},
	}
	for clip in bodies:
		await show(figure.get_node("Animator"), bodies[clip])
		await check.soon(func(): return tree.get("parameters/states/playback").get_current_node() == clip)
	check.that(is_equal_approx(tree.get("parameters/pace/scale"), 1.5))
	check.that(figure.get_node("Skeleton/Hands/any").visible)


func test_an_animator_drives_a_player_with_the_clips_that_it_has():
	var figure = add(Node3D.new())
	var player = add(AnimationPlayer.new(), {}, figure)
	var clips = AnimationLibrary.new()
	for clip in ["idle", "Stride"]:
		clips.add_animation(clip, Animation.new())
	player.add_animation_library("", clips)
	var animator = add(ThorpAnimator.new(), {}, figure)
	animator.clips["walk"] = "Stride"
	await show(animator, {velocity = Vector3(4, 0, 0)})
	check.equal(player.assigned_animation, "Stride")
	await show(animator, {speaking = true})
	check.equal(player.assigned_animation, "idle")


func test_an_animator_turns_the_head_bone():
	var figure = add_figure()
	var skeleton = figure.get_node("Skeleton")
	var turns = [0.0]
	skeleton.skeleton_updated.connect(func(): turns[0] = skeleton.get_bone_global_pose(skeleton.find_bone("Head")).basis.get_euler().y)
	await show(figure.get_node("Animator"), {head_turn = 0.8})
	await check.soon(func(): return absf(turns[0] - 0.8) < 0.05)
