extends "res://case.gd"
## The nodes for people, things, spots and gatherings, and the signals of time.

const PLACE = {
	"key": "shop", "kind": "market", "at": [10.0, 10.0], "building": [[12, 12], [14, 12], [14, 14]], "offers": ["shop"], "capacity": 3,
	"radius": 2.5, "indoors": false, "hours": ["08:00", "17:00"], "when": {"weekday": {"not": "monday"}}, "owner": "ann",
	"stock": {"loaf": 3}, "keeps": {"loaf": 4}, "sells": ["loaf"], "tags": ["a"], "number": 7, "private": true,
	"systems": {"building": false}, "empty": true, "name": 'The "Loaf"\n[[place]]', "was": ["store"],
}


func add_yard(properties = {}):
	return add_flat_town(add(new_layer(Vector2i(30, 20))), properties)


func give(fixture, fields, space):
	for changes in [{"at": fields.get("at")}, fields]:
		var properties = fixture._properties_for(changes, space)
		for property in properties:
			(fixture.get_parent() if property == "at" else fixture).set("position" if property == "at" else property, properties[property])


func test_a_place_has_a_property_for_every_key():
	var keys = ThorpRules.built_in("schema")["$defs"].place.properties.keys()
	check.equal(keys.filter(func(key): return key not in PLACE), ["zone", "remove"])
	var place = add_part(ThorpPlace.new(), Vector2.ZERO, {key = "shop"})
	var fields = PLACE.duplicate()
	fields.erase("key")
	give(place, fields, ThorpSpace.new(true, 16))
	check.equal(place.more, "")
	check.that(ThorpToml.are_same(ThorpToml.parse(ThorpToml.fields_text(place._fields(ThorpSpace.new(true, 16)))), PLACE))


func test_a_node_loses_nothing_of_any_written_person():
	for fields in ThorpRules.built_in("starter").person + ThorpRules.built_in("station").get("person", []):
		var person = add_part(ThorpPerson.new(), Vector3.ZERO, {key = fields.key, begins_here = false})
		var given = fields.merged({"opinions": [{"of": "x", "reason": "thief"}], "age": 30}, true)
		given.erase("at")
		given.erase("zone")
		given.erase("facing")
		var others = given.duplicate()
		others.erase("key")
		give(person, others, ThorpSpace.new())
		check.that(ThorpToml.are_same(person._fields(ThorpSpace.new()), given), person._fields(ThorpSpace.new()))


func test_a_node_lies_over_the_files_entry_and_keeps_the_rest():
	add_part(ThorpPerson.new(), Vector3(30, 0, -25), {key = "baker", age = 50})
	var town = add_town({town_file = "starter"})
	check.that(town.start())
	check.equal([town.get_life("baker").name, floori(town.get_life("baker").age)], ["Ada the baker", 50])
	check.that(town.where_is("baker").at.distance_to(Vector3(30, 0, -25)) < 1)


func test_someone_sleeps_in_a_bed_whose_slot_was_moved():
	add_part(ThorpPlace.new(), cell(5, 5), {key = "hut", indoors = ThorpPlace.Indoors.NO, radius = 48})
	add_part(ThorpThing.new(), cell(5, 4), {key = "cot", kind = "bed", slots = [{left = 0.5, animation = "lie"}] as Array[Dictionary]})
	add_part(ThorpPerson.new(), cell(15, 5), {key = "ann", home = "hut", schedule = [{from = "06:00", activity = "sleep"}] as Array[Dictionary]})
	var town = add_yard({mods = [write("user://beds.toml", '[[activity]]\nkey = "sleep"\nuses = "lie"\n')]})
	check.that(town.start())
	town.observe("camera", cell(5, 5), 999)
	town.step(40)
	var body = town.get_body(town.find_person("ann"))
	check.equal([body.in_slot, body.animation, body.spot.round()], [true, "lie", cell(5, 4) + Vector2(0, 8)])


func test_a_gathering_takes_its_place_and_its_spots_from_nodes():
	var green = add_part(ThorpPlace.new(), cell(20, 10), {key = "green", kind = "green"})
	add(ThorpGathering.new(), {key = "feast", begins = "07:00", who = ["ann"], spots = ["stage"]}, green.get_parent())
	add_part(ThorpSpot.new(), cell(22, 12), {key = "stage"})
	add_part(ThorpPerson.new(), cell(2, 2), {key = "ann"})
	var town = add_yard()
	check.that(town.start())
	town.step(200)
	check.that(town.where_is("ann").at.distance_to(cell(22, 12)) < 8)


func test_a_walk_that_is_too_long_names_its_entry():
	add_part(ThorpSpot.new(), cell(1, 1), {key = "near"})
	add_part(ThorpSpot.new(), cell(28, 18), {key = "far"})
	var ann = add_part(ThorpPerson.new(), cell(1, 1), {key = "ann", schedule = [{from = "08:00", spot = "near"}, {from = "08:01", spot = "far"}] as Array[Dictionary]})
	var town = add_yard()
	check.that(town.start())
	check.that(town.get_problems()[0].begins_with("%s, entry 2 of its schedule: " % ann.get_path()), town.get_problems())
	check.that("entry 1 of its schedule" in town.get_problems()[0] and "the scene" not in town.get_problems()[0])
	ann.schedule[1].spot = "nowhere"
	check.that(not town.start())
	check.error("entry 2 of its schedule: There is no ThorpSpot 'nowhere'")


func test_bodies_are_named_by_their_keys_and_take_the_scene_that_fits():
	var scenes = {}
	for words in ["usual", "female", "female elder", "own"]:
		var root = Node2D.new()
		root.set_meta("look", words)
		scenes[words] = scene_of(root)
	add_part(ThorpPerson.new(), cell(2, 2), {key = "ann", sex = "female"})
	add_part(ThorpPerson.new(), cell(4, 2), {key = "gran", sex = "female", age = 80})
	add_part(ThorpPerson.new(), cell(6, 2), {key = "bob", sex = "male"})
	add_part(ThorpPerson.new(), cell(8, 2), {key = "star", sex = "female", scene = scenes.own})
	var bodies = add_part(ThorpBodies.new(), Vector2.ZERO, {scene = scenes.usual})
	bodies.scenes.assign({"female": scenes.female, "female elder": scenes["female elder"]})
	add_part(ThorpObserver.new(), cell(2, 2))
	var town = add_yard()
	town.start()
	await play(town, 1)
	var looks = ["ann", "gran", "bob", "star"].map(func(key): return bodies.get_parent().get_node(key).get_meta("look"))
	check.equal(looks, ["female", "female elder", "usual", "own"])


func test_someone_who_comes_late_is_added():
	var town = add_yard()
	town.start()
	add_part(ThorpPerson.new(), cell(2, 2), {key = "ann", display_name = "Ann"})
	add_part(ThorpThing.new(), cell(4, 2), {key = "bench"})
	await play(town, 1)
	check.equal([town.identify("ann").name, town.things_near(cell(4, 2), 16).size()], ["Ann", 1])


func test_each_new_day_and_the_end_of_a_skip_are_told_once():
	for threaded in [false, true]:
		var town = add_yard({threaded = threaded})
		var told = []
		town.day_began.connect(told.append)
		town.skip_ended.connect(told.append.bind("end"))
		town.start()
		await check.frames(3)
		town.skip(2 * town.get_facts().day_seconds)
		if not threaded:
			town.step(2 * town.get_facts().day_seconds + 1)
		await check.soon(func(): return "end" in told)
		await check.frames(5)
		check.equal(told, [1, 2, "end"])


func test_a_sprite_takes_the_nearest_direction_that_it_has():
	var sprite = add(AnimatedSprite2D.new(), {sprite_frames = SpriteFrames.new()})
	for clip in ["walk_right", "walk_up", "walk_down", "run_right", "run_down_right", "run_down", "run_up_right", "run_up"]:
		sprite.sprite_frames.add_animation(clip)
		sprite.sprite_frames.add_frame(clip, PlaceholderTexture2D.new())
	for wanted in [["walk", 0, "walk_right", false], ["walk", 170, "walk_right", true], ["walk", -80, "walk_up", false], ["run", 135, "run_down_right", true], ["run", -45, "run_up_right", false]]:
		check.that(ThorpSpriteClips.play(sprite, wanted[0], deg_to_rad(wanted[1]), 1))
		check.equal([str(sprite.animation), sprite.flip_h], wanted.slice(2))
	check.that(not ThorpSpriteClips.play(sprite, "sit", 0, 1))
