extends "res://case.gd"


func test_the_library_is_sound():
	check.that(add_town().self_test())


func test_a_threaded_town_starts_by_itself_and_pauses_with_the_tree():
	var town = add_town({town_file = "starter", starts_by_itself = true, threaded = true})
	await check.soon(func(): return town.is_running() and town.get_clock().seconds > 0.1)
	get_tree().paused = true
	await get_tree().create_timer(0.3).timeout
	var held_at = town.get_summary().seconds
	await get_tree().create_timer(0.3).timeout
	check.equal(town.get_summary().seconds, held_at)
	get_tree().paused = false
	await check.soon(func(): return town.get_clock().seconds > held_at)


func test_an_order_ends_with_a_signal_that_has_its_ticket():
	var town = add_town()
	town.start()
	var done = []
	town.order_done.connect(done.append)
	town.add_person("smith", Vector3(5, 0, -5), {held = true, tags = ["guard"], number = 7})
	var ticket = town.order("smith", "go", {goal = Vector3(15, 0, -5), run = true})
	await play(town, 15)
	check.equal(done.map(func(event): return [event.ticket, event.key, event.number]), [[ticket, "smith", 7]])
	check.that(town.where_is("smith").at.distance_to(Vector3(15, 0, -5)) < 0.5)
	check.equal(town.people_tagged("guard"), PackedInt64Array([done[0].person]))
	check.equal(town.people_near(Vector3(15, 0, -5), 2).size(), 1)


func test_every_kind_of_event_has_its_signal():
	var town = add_town({town_file = "birka", people = 200})
	town.start()
	await play(town, 9000)
	var kinds = {}
	for event in events:
		kinds[event.kind] = town.has_signal(event.kind)
	check.that(kinds.size() >= 2 and kinds.values().all(func(has): return has), kinds)


func test_questions_answer_in_godots_terms():
	var town = add_town({town_file = "starter"})
	town.start()
	await play(town, 700)
	check.equal(town.identify("baker").name, "Ada the baker")
	check.equal(town.where_is("innkeeper").zone, "inn")
	check.that(town.explain("baker").doing != "")
	check.that(town.get_opinion("baker", "farmer") > 0)
	check.equal(town.get_life("child").key, "child")
	check.equal(town.people_named("wim", 5), PackedInt64Array([town.find_person("elder")]))
	check.equal(town.things_near(Vector3(40, 0, -17), 2)[0].at, Vector3(40, 0, -17))
	check.that(town.get_map().shapes[0].points[0] is Vector3)
	check.equal(town.find_route(Vector3(2, 0, -25), {at = Vector3(4, 0, -5), zone = "inn"}).points[-1].zone, "inn")
	check.that(not town.can_see(Vector3(12, 0, -29), Vector3(12, 0, -39)))
	check.that(town.can_see(Vector3(12, 0, -29), Vector3(22, 0, -29)))
	check.equal(town.get_problems(), [])
	check.equal(town.find_person("nobody"), 0)
	check.that("nobody" in town.get_last_error() and not town.has_shown_error(), town.get_last_error())


func test_the_other_commands_reach_the_town():
	var town = add_town({town_file = "starter"})
	town.start()
	town.set_variable("rain", 1)
	town.hold("baker", {owner = "quest", priority = 2})
	town.warp("baker", Vector3(30, 0, -25))
	town.knock_out("elder")
	town.set_fact("farmer", "money", {value = 123})
	town.raise_incident("it", "theft", Vector3(30, 0, -25), {who = "baker", witnesses = ["farmer"]})
	town.tell("child", "it", {from = "farmer"})
	town.block("cart", [Vector3(5, 0, -20), Vector3(6, 0, -20), Vector3(6, 0, -28), Vector3(5, 0, -28)])
	town.gather("moot", {place = "green", names = ["innkeeper"], layout = "ring", seconds = 100})
	await play(town, 5)
	town.revive("elder")
	town.release("baker", "quest")
	town.kill("innkeeper")
	town.skip_to_hour(9)
	await play(town, 400)
	for kind in ["held", "warped", "knocked_out", "fact_changed", "learned", "gathering_began", "revived", "released", "died"]:
		check.that(not events_of(kind).is_empty(), kind)
	check.equal(town.get_variable("rain"), 1.0)
	check.that(town.find_route(Vector3(3, 0, -24), Vector3(8, 0, -24)).length > 8)
	check.that(town.get_clock().hour > 9)


func test_a_rotation_that_is_left_out_is_zero():
	var town = add_town()
	town.start()
	town.add_person("plain", Vector3(5, 0, -5), {avatar = true})
	town.add_person("turned", Vector3(9, 0, -5), {avatar = true, rotation = 1})
	await play(town, 0.1)
	check.that(absf(town.get_body(town.find_person("plain")).rotation) < 0.001)
	check.that(absf(town.get_body(town.find_person("turned")).rotation - 1) < 0.001)


func test_the_arguments_of_1_0_keep_their_order():
	var released = {
		observe = "key where radius", hand_over = "who to_engine", knock_out = "who seconds", release = "who owner",
		set_manners = "who social avoidance", add_standing = "faction who reason amount", lock = "key names",
		set_system = "system is_on who", pin_zone = "zone is_pinned", set_asking = "seconds usual_answer",
		reply = "question yes", order = "who kind", raise_incident = "key kind where", tell = "who incident",
		add_thing = "key kind where", block = "key outline", build = "plot work", set_fact = "who topic",
		get_opinion = "who of", get_standing = "faction of", people_named = "part most", things_near = "where radius",
	}
	for method in ClassDB.class_get_method_list("ThorpWorld", true):
		if method.name in released:
			var names = " ".join(method.args.map(func(argument): return argument.name))
			check.equal(names.trim_suffix(" options"), released[method.name])
			released.erase(method.name)
	check.equal(released, {})


func test_the_calendar_can_stand_still():
	var town = add_town({town_file = "starter", people = 0})
	town.start()
	town.set_calendar_pace(0)
	await play(town, 5)
	var stopped = town.get_clock()
	await play(town, 5)
	check.equal(stopped.calendar_pace, 0.0)
	check.equal(town.get_clock().calendar_seconds, stopped.calendar_seconds)
	check.that(town.get_clock().seconds > stopped.seconds)


func test_the_census_and_the_diary_cover_everyone():
	var town = add_town({town_file = "starter", people = 10, keeps_diary = true})
	town.start()
	var first = town.get_census(0, 8)
	var second = town.get_census(first.cursor, 8)
	check.equal([first.people.size(), second.people.size(), second.cursor], [8, 7, 0])
	check.equal(first.people[0].state, "here")
	check.equal(town.get_doings(0, 100).people.size(), 15)
	await play(town, 60)
	check.that(not events_of("doing_changed").is_empty())


func test_a_save_goes_on_to_the_same_hash():
	var town = add_town({town_file = "starter", people = 20})
	town.start()
	await play(town, 200)
	check.equal(await town.save_to("user://town.save"), OK)
	check.equal(await town.save_to("user://town.save"), OK)
	town.step(100)
	var hash = town.get_summary().hash
	check.that(town.load_from("user://town.save"))
	check.that(town.get_summary().hash != hash)
	town.step(100)
	check.equal(town.get_summary().hash, hash)


func test_a_threaded_town_saves_and_reloads():
	var town = add_town({town_file = "starter", threaded = true})
	town.start()
	town.add_person("stranger", Vector3(30, 0, -25))
	var save = await town.make_save()
	town.stop()
	check.that(town.start(save) and town.find_person("stranger") != 0)
	town.mods = ["res://towns/renamed.toml"]
	town.reload_files()
	await town.reloaded
	check.equal(town.get_facts().name, "Renamed")


func test_a_handler_may_stop_the_town():
	var town = add_town()
	town.start()
	town.person_added.connect(func(_event): town.stop())
	town.add_person("first", Vector3(5, 0, -5))
	town.add_person("second", Vector3(6, 0, -5))
	await check.frames(3)
	check.equal(events_of("person_added").size(), 1)
