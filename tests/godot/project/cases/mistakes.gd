extends "res://case.gd"


func test_a_town_with_a_mistake_says_why_and_does_not_start():
	var empty = add(NavigationRegion3D.new())
	for wrong in [
		[{town_file = ""}, "needs a town file"],
		[{town_file = "res://none.toml"}, "no file res://none.toml"],
		[{town_file = "res://towns/broken.toml"}, "res://towns/broken.toml:2"],
		[{town_file = "", ground = empty}, "bake it"],
		[{town_file = "", ground = empty, is_2d = true}, "is not 2D"],
		[{town_file = "", ground = add(Node.new())}, "no enabled navigation region"],
		[{units_per_metre = 0}, "units"],
	]:
		var town = add_town(wrong[0])
		check.that(not town.start() and not town.is_running())
		check.error(wrong[1])


func test_a_polygon_with_a_mistake_is_named():
	var mesh = NavigationMesh.new()
	mesh.vertices = [Vector3.ZERO, Vector3(5, 0, 0), Vector3(NAN, 0, 5)]
	mesh.add_polygon([0, 1, 2])
	var region = add(NavigationRegion3D.new(), {name = "Yard"})
	var town = add_town({town_file = "", ground = region})
	region.navigation_mesh = mesh
	check.that(not town.start())
	region.navigation_mesh = null
	check.error("Yard, polygon 0")


func test_a_place_that_the_town_refuses_is_named_by_its_node():
	var town = add_town()
	add_part(ThorpPlace.new(), Vector3(5, 0, -5))
	var castle = add_part(ThorpPlace.new(), Vector3(9, 0, -5), {kind = "castle"})
	add_part(ThorpPlace.new(), Vector3(15, 0, -5))
	check.that(not town.start())
	check.error("%s: unknown kind of place 'castle'" % castle.get_path())


func test_a_damaged_save_leaves_the_town_running():
	var town = add_town({town_file = "starter"})
	town.start()
	var save = await town.make_save()
	check.that(not town.start(save.slice(0, save.size() / 2)))
	check.error("save")
	check.that(town.find_person("baker") != 0)


func test_a_part_with_a_mistake_warns_and_does_nothing():
	var town = add_town()
	town.start()
	add_part(ThorpPlace.new(), Vector3(5, 0, -5), {key = "twice"})
	add_part(ThorpObserver.new(), Vector3.ZERO, {key = "twice"})
	for wrong in [
		[ThorpPlace, Vector3.ZERO, {key = "twice"}, "Another has the key"],
		[ThorpObserver, Vector3.ZERO, {key = "twice"}, "Another has the key"],
		[ThorpObserver, Vector2.ZERO, {}, "must be 3D"],
		[ThorpAvatar, Vector3.ZERO, {key = ""}, "needs a key"],
		[ThorpBodies, Vector3.ZERO, {}, "needs a scene"],
		[ThorpMultiMesh, Vector3.ZERO, {}, "MultiMeshInstance"],
	]:
		var part = add_part(wrong[0].new(), wrong[1], wrong[2])
		check.that(wrong[3] in "".join(part._get_configuration_warnings()))
		await play(town, 1)
		check.error(wrong[3])
	add(ThorpDoor.new())
	await play(town, 1)
	check.error("Node2D or a Node3D")


func test_what_only_the_town_can_know_is_shown_once():
	var town = add_town()
	town.start()
	for wrong in [
		[ThorpObserver, {key = "other", zone = "cellar"}, "no zone 'cellar'"],
		[ThorpObserver, {radius = NAN}, "radius"],
		[ThorpPlace, {kind = "castle"}, "castle"],
		[ThorpDoor, {kind = "hatch"}, "hatch"],
	]:
		add_part(wrong[0].new(), Vector3(5, 0, -5), wrong[1])
		await play(town, 1)
		check.error(wrong[2])
	town.add_person("someone", Vector3(5, 0, -5), {avatar = true})
	add_part(ThorpBodies.new(), Vector3.ZERO, {scene = scene_of(Control.new())})
	await play(town, 1)
	check.error("root of its scene")


func test_an_avatar_off_the_floor_is_shown_once():
	var town = add_town()
	town.start()
	var avatar = add_part(ThorpAvatar.new(), Vector3(-50, 0, 50))
	for step in 3:
		await play(town, 1)
		avatar.get_parent().position.x += 0.1
	check.error("floor")
	avatar.get_parent().position = Vector3(5, 0, -5)
	await check.soon(func(): return town.step(0.1) and town.find_person("player") != 0)


func test_a_call_with_a_mistake_names_it():
	var town = add_town()
	town.kill("anyone")
	check.error("has not started")
	town.start()
	for wrong in [
		[["order", "a", "dance"], "'dance' is none of: go"],
		[["order", "a", "go", {gaol = Vector3.ZERO}], "'gaol' is none of"],
		[["order", "a", "go"], "needs a goal"],
		[["order", "a", "wait", {goal = Vector3.ZERO}], "takes no 'goal'"],
		[["order", "a", "flee", {goal = Vector3.ZERO, target = "b"}], "takes no 'goal'"],
		[["warp", "a", Vector2.ZERO], "a Vector3 was wanted, and not Vector2"],
		[["warp", "a", Vector3.INF], "warp"],
		[["kill", town], "id or key"],
		[["kill"], "'who' is missing"],
		[["skip", NAN], "seconds"],
	]:
		check.equal(town.callv(wrong[0][0], wrong[0].slice(1)), 0)
		check.error(wrong[1])


func test_no_arguments_crash_any_method():
	var town = add_town({town_file = "starter"})
	var values = [null, true, -1, 1 << 62, 3, NAN, 2.5, "", "baker", "go", Vector2.ONE, Vector3(30, 0, -25), Vector3.INF,
		[], [null], ["baker"], {}, {at = 1}, {1: 2}, PackedByteArray([1]), self, add, Transform3D()]
	var dice = RandomNumberGenerator.new()
	dice.seed = 1
	for method in ClassDB.class_get_method_list("ThorpWorld", true):
		if not town.is_running():
			town.start()
		for attempt in 1 if method.name == "self_test" else 40:
			town.callv(method.name, method.args.map(func(_arg): return values[dice.randi() % values.size()]))
	check.that(check.errors.size() > 1000)
	check.errors.clear()
	check.that(town.step(1))
	town.stop()


func test_a_load_with_no_ground_says_so():
	var mesh = NavigationMesh.new()
	mesh.vertices = [Vector3.ZERO, Vector3(30, 0, 0), Vector3(0, 0, 30)]
	mesh.add_polygon([0, 1, 2])
	var region = add(NavigationRegion3D.new(), {navigation_mesh = mesh})
	var town = add_town({town_file = "res://towns/groundless.toml", ground = region})
	town.start()
	var save = await town.make_save()
	town.ground = null
	check.that(not town.start(save) and town.is_running())
	check.error("%s: its `ground` is not set" % town.get_path())


func test_a_town_with_problems_starts_and_names_their_nodes():
	var town = add_town({town_file = "res://towns/island.toml"})
	add_part(ThorpPlace.new(), Vector3(5, 0, -5), {key = "cottage"})
	var hut = add_part(ThorpPlace.new(), Vector3(65, 0, -5), {key = "hut"})
	check.warnings.clear()
	check.that(town.start())
	var said = check.warnings.filter(func(warning): return str(hut.get_path()) in warning and "'hut'" in warning)
	check.that(said.size() == int(OS.is_debug_build()), check.warnings)
	check.warnings.clear()
	add_town({town_file = "starter"}).start()
	check.equal(check.warnings.filter(func(warning): return "starter" in warning), [])
