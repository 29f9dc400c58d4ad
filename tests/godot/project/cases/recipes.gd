extends "res://case.gd"
## Runs the GDScript of each page of docs/recipes, in the town that the page gives.

const CLIPS = ["idle", "walk", "run", "talk", "listen", "work", "cower", "fallen", "sit_enter", "sit", "sit_leave"]

var town


func block_of(page, language):
	return FileAccess.get_file_as_string("res://%s.md" % page).get_slice("```%s\n" % language, 1).get_slice("```", 0)


func script_of(page):
	var script = GDScript.new()
	script.source_code = block_of(page, "gdscript")
	check.equal(script.reload(), OK)
	return script


func start_town(page, player_at = null):
	var path = "user://%s.toml" % page
	FileAccess.open(path, FileAccess.WRITE).store_string(block_of(page, "toml"))
	town = add_town({town_file = path, people = -1})
	add_part(ThorpObserver.new(), Vector3.ZERO, {radius = 200})
	if player_at != null:
		add_part(ThorpAvatar.new(), player_at)
	check.that(town.start())


func follow_recipe(page, player_at = null):
	start_town(page, player_at)
	await play(town, 0.2)
	return add(script_of(page).new(), {town = town})


## A second at a time, so that a script can answer what happens.
func play_slowly(seconds):
	for second in seconds:
		await play(town, 1)


func listen_to(announcement):
	var heard = []
	announcement.connect(func(what = null): heard.append(what))
	return heard


func metres_from(who, at):
	return town.where_is(who).at.distance_to(at)


func test_a_shopkeeper():
	var shop = await follow_recipe("shopkeeper")
	var sales = listen_to(shop.till_rang)
	await play(town, 300)
	check.that(not shop.shop_is_open() and sales.is_empty())
	await play(town, 1100)
	check.that(shop.shop_is_open() and sales.size() >= 3)
	town.kill("ada")
	await play(town, 1)
	check.that(not shop.shop_is_open())


func test_a_bed():
	var night = await follow_recipe("bed", Vector3(8.8, 0, -13.7))
	night.go_to_sleep("guest-bed")
	await play_slowly(6)
	check.that(night.is_night_passing())
	await play(town, 1000)
	check.that(not night.is_night_passing() and floori(town.get_clock().hour) == 6)
	check.equal(town.get_body(town.find_person("player")).animation, "")
	check.equal(town.get_body(town.find_person("wim")).animation, "lie")


func test_a_follower():
	var player_at = Vector3(45, 0, -10)
	var escort = await follow_recipe("follower", player_at)
	var endings = listen_to(escort.escort_ended)
	escort.recruit("bryn")
	await play(town, 30)
	check.that(metres_from("bryn", player_at) < 2.5 and endings.is_empty())
	escort.dismiss("bryn")
	await play(town, 60)
	check.that(metres_from("bryn", Vector3(5, 0, -10)) < 0.5)
	check.equal(endings, ["released"])


func test_a_crime():
	var stall = Vector3(12, 0, -10)
	var crimes = await follow_recipe("crime", stall)
	var guards = listen_to(crimes.wanted_by)
	await play(town, 5)
	crimes.steal("trader", stall)
	await play(town, 30)
	check.equal(guards, ["watchman"])
	check.that(crimes.opinion_of_player("watchman") < 0 and crimes.opinion_of_player("neighbour") == 0)


func test_a_festival():
	var festival = await follow_recipe("festival")
	await play(town, 850)
	check.that(festival.music_plays)
	festival.set_rain(true)
	await play(town, 1)
	check.that(not festival.music_plays)
	festival.start_the_festival()
	await play(town, 61)
	check.that(festival.music_plays and metres_from("fiddler", Vector3(40, 0, -30)) < 0.5)


func test_a_cutscene():
	var scene = await follow_recipe("cutscene", Vector3(20, 0, -20))
	var lines = listen_to(scene.herald_speaks)
	scene.play()
	await play(town, 1)
	var hour = town.get_clock().hour
	await play_slowly(12)
	check.that(town.get_clock().hour == hour and lines.size() == 1)
	check.that(metres_from("herald", Vector3(20, 0, -21.5)) < 0.5)
	await play_slowly(10)
	check.that(town.get_clock().hour > hour)
	check.equal(events_of("released").size(), 1)


func player_of(clips):
	var library = AnimationLibrary.new()
	for clip in clips:
		library.add_animation(clip, Animation.new())
	var player = AnimationPlayer.new()
	player.add_animation_library("", library)
	return player


func villager_scene():
	var villager = Node3D.new()
	var model = add(Node3D.new(), {name = "Model"}, villager)
	add(Node3D.new(), {name = "Head"}, model)
	add(player_of(CLIPS), {name = "Clips"}, villager)
	add(player_of(["wave", "complain"]), {name = "Gestures"}, villager)
	for node in villager.find_children("*", "", true, false):
		node.owner = villager
	villager.set_script(script_of("animating"))
	for look in ["Plain", "Aproned"]:
		var meshes = Node3D.new()
		meshes.name = look
		villager.looks.append(scene_of(meshes))
	return scene_of(villager)


func test_animating_a_body():
	var bodies = add_part(ThorpBodies.new(), Vector3.ZERO, {scene = villager_scene()})
	start_town("animating")
	await play(town, 1)
	var ada = bodies.instance_of(town.find_person("ada"))
	check.that(ada.has_node("Model/Aproned") and bodies.instance_of(town.find_person("bram")).has_node("Model/Plain"))
	var clips = listen_to(ada.get_node("Clips").animation_started)
	for half_second in 40:
		await play(town, 0.5)
	var model = ada.get_node("Model")
	check.that(model.global_position.distance_to(Vector3(10, 0, -10)) < 0.05)
	check.that((-model.global_basis.z).dot(Vector3.BACK) > 0.99, "she sits facing south")
	for half_second in 120:
		await play(town, 0.5)
	for clip in ["sit_enter", "sit", "sit_leave", "walk", "work", "talk", "listen"]:
		check.that(StringName(clip) in clips, clip)
	check.equal(model.transform, Transform3D.IDENTITY)
	check.that(is_equal_approx(model.get_node("Head").rotation.y, town.get_body(town.find_person("ada")).head_turn))

	town.order("ada", "go", {goal = Vector3(2, 0, -2), run = true})
	await play(town, 3)
	check.equal(clips.back(), &"run")
	town.knock_out("ada")
	await play(town, 1)
	check.equal(clips.back(), &"fallen")


func test_a_villager_complains_of_being_bumped():
	var bodies = add_part(ThorpBodies.new(), Vector3.ZERO, {scene = villager_scene()})
	start_town("animating")
	await play(town, 40)
	var ada = town.find_person("ada")
	var gestures = listen_to(bodies.instance_of(ada).get_node("Gestures").animation_started)
	var at = town.get_body(ada).at
	town.add_person("player", at + Vector3(-1.5, 0, 0), {avatar = true})
	for stride in 15:
		town.pose("player", at + Vector3(0.1 * stride - 1.5, 0, 0))
		await play(town, 0.05)
	await play(town, 1)
	check.equal(gestures, [&"complain"])
