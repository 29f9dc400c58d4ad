extends "res://case.gd"


func mesh_of(overlay: ThorpOverlay) -> ArrayMesh:
	return overlay.get_child(0, true).get(&"mesh")


func test_overlays_give_shapes_in_the_scenes_terms() -> void:
	var town: ThorpTown = add_town({town_file = "starter", people = 20})
	var names: Array = town.get_overlay_names()
	check.that("walk_mesh" in names and "routes" in names, names)
	town.start()
	town.observe("camera", Vector3(30, 0, -25), 100)
	town.step(300)
	var kinds: Dictionary[String, int] = {}
	for overlay: String in names:
		for shape: Dictionary in town.get_overlay(overlay, Vector3(30, 0, -25), 100):
			kinds[shape.kind] = shape.points.size()
			check.that(shape.points[0] is Vector3 and shape.colour.a > 0, shape)
	check.that(kinds.size() >= 3 and kinds.line == 2 and kinds.triangle == 3, kinds)
	check.equal(town.get_overlay("walk_mesh", Vector3(900, 0, 900), 1), [])
	town.get_overlay("navmesh", Vector3.ZERO, 1)
	check.error("'navmesh' is none of:")


func test_an_overlay_node_draws_the_floor_in_2d_and_3d() -> void:
	for is_2d: bool in [false, true]:
		var town: ThorpTown = add_town({is_2d = is_2d, units_per_metre = 16 if is_2d else 1})
		var middle: Variant = Vector2(800, 800) as Variant if is_2d else Vector3(50, 0, -50)
		var overlay: ThorpOverlay = add_part(ThorpOverlay.new(), middle, {town = town, interval = 0, reach = 100})
		town.start()
		await check.frames(3)
		var bounds: AABB = mesh_of(overlay).get_aabb()
		check.that(absf(bounds.size.x / town.units_per_metre - 100) < 1, bounds)
		check.that(absf(bounds.get_center().x - middle.x) < 1, bounds)
		overlay.get_parent().hide()
		await check.frames(2)
		check.that(not overlay.get_child(0, true).visible)
		town.stop()
		await check.frames(2)
		check.equal(overlay.get_child_count(true), 0)


func test_an_overlay_node_with_a_wrong_name_says_so_once() -> void:
	var town: ThorpTown = add_town()
	town.start()
	add_part(ThorpOverlay.new(), Vector3.ZERO, {overlay = "navmesh"})
	await check.frames(4)
	check.error("There is no overlay 'navmesh'. There are: ")
	var overlay: ThorpOverlay = add_part(ThorpOverlay.new(), Vector3.ZERO, {interval = 0})
	await check.frames(4)
	overlay.overlay = "navmesh"
	await check.frames(4)
	check.error("'navmesh' is none of")


func test_a_message_comes_back_with_its_style() -> void:
	var town: ThorpTown = add_town()
	town.start()
	town.log_message("Hail", {slot = 7, seconds = 2, colour = Color.RED})
	await play(town, 1)
	var logged: Dictionary = events_of("logged")[-1]
	check.equal([logged.text, logged.log_slot, logged.log_seconds, logged.log_colour], ["Hail", 7, 2.0, Color.RED])


func test_the_state_and_the_profile_can_be_read() -> void:
	var town: ThorpTown = add_town({town_file = "starter"})
	check.that(town.get_thorp_version().get_slice_count(".") == 3)
	town.start()
	town.set_profiling(true)
	town.step(5)
	check.that(JSON.parse_string(town.get_trace()).traceEvents.size() > 5)
	check.that(JSON.parse_string(town.get_dump()) is Dictionary)
	check.that(town.get_zones().has("awake"))
	check.that(town.get_divergence().is_empty() and town.get_last_error() != "")
	var before: String = town.get_summary().hash
	check.that(town.start(town.get_save()))
	check.equal(town.get_summary().hash, before)


func test_a_paused_town_goes_a_tick_at_a_time() -> void:
	var town: ThorpTown = add_town({threaded = true})
	town.set_speed(0)
	town.start()
	await check.soon(func() -> bool: return town.get_clock().paused)
	var before: Dictionary = town.get_clock()
	town.request_tick()
	await check.soon(func() -> bool: return town.get_clock().seconds > before.seconds)
	check.that(is_equal_approx(town.get_clock().seconds, before.seconds + before.tick_seconds))
