extends "res://case.gd"
## Towns and parts that stop, start or go at awkward moments.


func add_watched_town(properties = {}):
	var town = add_town(properties.merged({town_file = "starter", people = 20}))
	town.start()
	town.observe("camera", Vector3(35, 0, -25), 60)
	return town


func test_a_villagers_own_code_may_do_anything():
	for hook in ["ready", "shown", "ticked"]:
		for deed in ["stop", "start", "remove"]:
			var town = add_watched_town()
			var villager = Node3D.new()
			villager.set_script(preload("res://meddler.gd"))
			var bodies = add_part(ThorpBodies.new(), Vector3.ZERO, {scene = scene_of(villager), town = town})
			var level = bodies.get_parent()
			get_tree().root.set_meta("meddle_in", hook)
			get_tree().root.set_meta("meddle", remove_child.bind(level) if deed == "remove" else Callable(town, deed))
			town.step(300)
			await check.frames(4)
			check.that(not get_tree().root.has_meta("meddle_in"), "it has meddled")
			check.equal(level.get_child_count(), 1)
			level.free()


func test_a_part_may_go_as_the_town_starts():
	var town = add_town()
	var avatar = add_part(ThorpAvatar.new(), Vector3(5, 0, -5), {town = town})
	await check.frames(1)
	town.started.connect(remove_child.bind(avatar.get_parent()))
	town.start()
	await play(town, 1)
	check.equal(town.find_person("player"), 0)
	avatar.get_parent().free()


func test_parts_outlive_one_town_and_join_the_next():
	var first = add_watched_town()
	var bodies = add_part(ThorpBodies.new(), Vector3.ZERO, {scene = scene_of(Node3D.new())})
	add_part(ThorpAvatar.new(), Vector3(5, 0, -25))
	await play(first, 300)
	check.that(bodies.get_parent().get_child_count() > 1)
	first.free()
	await check.frames(2)
	check.equal(bodies.get_parent().get_child_count(), 1)
	var second = add_watched_town()
	await play(second, 1)
	check.that(second.find_person("player") != 0)


func test_saves_are_of_the_town_that_was_asked_however_it_goes():
	for deed in ["start", "stop", "free"]:
		var town = add_watched_town({threaded = true})
		town.add_person(deed, Vector3(30, 0, -25))
		town.save_to("user://first.save")
		var second = town.save_to("user://second.save")
		if deed == "free":
			town.free()
		else:
			town.call(deed)
		check.equal(await second, OK)
		var loader = add_town({town_file = "starter"})
		for path in ["user://first.save", "user://second.save"]:
			check.that(loader.load_from(path) and loader.find_person(deed) != 0, deed)


func test_a_pause_menu_can_save_and_then_free_the_town():
	var town = add_watched_town({threaded = true})
	get_tree().paused = true
	check.equal(await town.save_to("user://paused.save"), OK)
	check.that(await town.save_to("user://no/such/folder") != OK)
	town.free()
	get_tree().paused = false


func test_a_place_that_was_removed_stays_so_after_a_load():
	var town = add_town()
	var place = add_part(ThorpPlace.new(), Vector3(5, 0, -5), {key = "hut"})
	town.start()
	place.remove()
	await play(town, 1)
	town.start(await town.make_save())
	await play(town, 1)
	check.equal(town.find_place("hut"), null)


func test_a_script_may_extend_the_town():
	var script = GDScript.new()
	script.source_code = "extends ThorpTown\nfunc _ready(): pass\nfunc _process(_delta): pass"
	script.reload()
	var town = add(script.new(), {town_file = "starter"})
	await check.soon(func(): return town.is_running() and town.get_clock().seconds > 0)
