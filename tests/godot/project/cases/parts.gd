extends "res://case.gd"


func add_walker(town, from, to):
	town.add_person("walker", from, {held = true})
	town.order("walker", "go", {goal = to})


func test_instances_follow_bodies_and_go_with_them():
	var town = add_town()
	var bodies = add_part(ThorpBodies.new(), Vector3(1, 2, 3), {scene = scene_of(Node3D.new())})
	var observer = add_part(ThorpObserver.new(), Vector3(10, 0, -10), {radius = 15})
	add_part(ThorpAvatar.new(), Vector3(15, 0, -15))
	town.start()
	add_walker(town, Vector3(5, 0, -5), Vector3(5, 0, -25))
	await play(town, 4)
	var person = town.find_person("walker")
	var instance = bodies.instance_of(person)
	check.that(instance.global_position.distance_to(town.where_is(person).at) < 0.001)
	check.that((-instance.global_basis.z).dot(Vector3.FORWARD) > 0.99)
	check.that(town.get_body(person).velocity.z < -0.5)
	check.equal(bodies.instance_of(town.find_person("player")), null)
	observer.get_parent().position = Vector3(90, 0, -90)
	await play(town, 1)
	check.that(not is_instance_valid(instance))


func test_bodies_move_in_every_frame_and_not_only_at_ticks():
	var town = add_town()
	town.start()
	town.observe("camera", Vector3.ZERO, 50)
	add_walker(town, Vector3(5, 0, -5), Vector3(45, 0, -5))
	town.step(3)
	town.set_speed(1)
	town.set_process_internal(false)
	var person = town.find_person("walker")
	var strides = []
	for frame in 90:
		var before = town.get_body_transform(person).origin.x
		town._run_frame(1 / 60.0)
		strides.append(town.get_body_transform(person).origin.x - before)
	check.that(strides.slice(30).min() > 0.8 * strides.slice(30).max(), strides)
	check.that(absf(town.get_clock().seconds - 4.5) <= 0.05)


func test_a_2d_town_is_in_pixels_either_way_up():
	for down in [1, -1]:
		var town = add_town({is_2d = true, units_per_metre = 16, y_is_up = down < 0})
		var bodies = add_part(ThorpBodies.new(), Vector2.ZERO, {scene = scene_of(Node2D.new()), town = town})
		add_part(ThorpObserver.new(), Vector2.ZERO, {town = town})
		add_part(ThorpPlace.new(), Vector2(160, 320 * down), {key = "well", kind = "green", town = town})
		town.start()
		add_walker(town, Vector2(80, 80 * down), Vector2(80, 400 * down))
		await play(town, 4)
		var instance = bodies.instance_of(town.find_person("walker"))
		check.that(instance.position.y * down > 120 and absf(instance.rotation - down * PI / 2) < 0.05)
		check.equal(town.get_map().places[town.find_place("well")].at, Vector2(160, 320 * down))


func test_a_multimesh_grows_to_hold_everyone():
	var town = add_town()
	var mesh = add_multimesh().multimesh
	town.start()
	town.observe("camera", Vector3.ZERO, 200)
	add_walker(town, Vector3(5, 0, -90), Vector3(45, 0, -90))
	await play(town, 3)
	var instance = mesh.buffer.slice(0, 16)
	check.that(absf(instance[3] - town.where_is("walker").at.x) < 0.001 and instance[2] < -0.99, instance)
	check.that(instance[12] > 0.5, "it has a speed")
	for index in 400:
		town.add_person(str(index), Vector3(5 + index % 20, 0, -5 - index / 20), {held = true})
	await play(town, 1)
	check.equal(mesh.visible_instance_count, 401)
	town.stop()
	check.equal(mesh.visible_instance_count, 0)


func test_people_are_housed_in_the_scenes_places_whatever_their_keys():
	var key = "a \"home\" ]]\\ på Björkö"
	var town = add_town({people = 2})
	add_part(ThorpPlace.new(), Vector3(50, 0, -50), {key = key, capacity = 9, tags = ["x\"y"]})
	town.start()
	check.equal(town.explain("citizen-1").home, key)
	var late = add_part(ThorpPlace.new(), Vector3(20, 0, -20), {key = "late", kind = "green", radius = 2})
	await play(town, 1)
	check.equal(town.get_map().places[town.find_place("late")].radius, 2.0)
	town.start(await town.make_save())
	await play(town, 1)
	late.remove()
	await play(town, 1)
	check.equal(town.find_place("late"), null)


func test_doors_open_and_lock_whether_they_come_early_or_late():
	for is_early in [true, false]:
		var town = add_town()
		if not is_early:
			town.start()
		var door = add_part(ThorpDoor.new(), Vector3(10, 0, -5), {key = "door", zone = "rooms", town = town})
		door.get_parent().rotation.y = PI / 2
		var states = []
		door.state_changed.connect(states.append)
		if is_early:
			town.start()
		add_part(ThorpObserver.new(), Vector3.ZERO, {zone = "rooms", town = town})
		await play(town, 1)
		add_walker(town, {at = Vector3(3, 0, -5), zone = "rooms"}, {at = Vector3(17, 0, -5), zone = "rooms"})
		await play(town, 40)
		check.equal(states.slice(-2), ["open", "closed"])
		town.lock("door")
		var ticket = town.order("walker", "go", {goal = {at = Vector3(3, 0, -5), zone = "rooms"}})
		await play(town, 2)
		check.equal([events_of("order_failed")[-1].ticket, events_of("order_failed")[-1].text], [ticket, "no_route"])


func test_an_avatar_follows_its_parent_into_another_zone_and_through_a_save():
	var town = add_town()
	var avatar = add_part(ThorpAvatar.new(), Vector3(5, 0, -5))
	town.start()
	avatar.get_parent().position.x = 6
	avatar.get_parent().rotation.y = 1
	await play(town, 1)
	var body = town.get_body(town.find_person("player"))
	check.that(body.avatar and body.at.x == 6 and absf(body.rotation - 1) < 0.001, body)
	avatar.faces_its_way = true
	avatar.get_parent().position.x = 7
	await play(town, 1)
	check.that(absf(town.get_body(town.find_person("player")).rotation + PI / 2) < 0.001)
	avatar.zone = "rooms"
	await play(town, 1)
	town.start(await town.make_save())
	await play(town, 1)
	check.equal(town.where_is("player").zone, "rooms")


func test_godot_does_not_interpolate_bodies_a_second_time():
	get_tree().physics_interpolation = true
	var town = add_town()
	var bodies = add_part(ThorpBodies.new(), Vector3.ZERO, {scene = scene_of(Node3D.new())})
	var crowd = add_multimesh()
	add_part(ThorpObserver.new(), Vector3.ZERO)
	town.start()
	add_walker(town, Vector3(5, 0, -5), Vector3(5, 0, -25))
	await play(town, 2)
	check.that(bodies.get_parent().is_physics_interpolated_and_enabled())
	check.that(not bodies.instance_of(town.find_person("walker")).is_physics_interpolated_and_enabled())
	check.that(not crowd.is_physics_interpolated_and_enabled())
	get_tree().physics_interpolation = false


func test_an_avatar_is_nobody_in_particular():
	var town = add_town()
	add_part(ThorpAvatar.new(), Vector3(15, 0, -15))
	town.start()
	await play(town, 1)
	var life = town.get_life("player")
	check.equal([life.sex, life.stage, life.traits], ["none", "adult", []])


func test_a_place_that_comes_late_has_its_name():
	var town = add_town()
	town.start()
	add_part(ThorpPlace.new(), Vector3(5, 0, -5), {key = "inn", kind = "tavern", display_name = "the Red Lion"})
	await play(town, 1)
	check.that("the Red Lion" in str(town.get_map()), town.get_map())
