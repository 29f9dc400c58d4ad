extends "res://case.gd"
## A scene for each room, and portals between them.

const NOISY = "extends Node2D\nfunc _ready():\n\tEngine.set_meta('readied', Engine.get_meta('readied') + 1)\n"

var player
var outdoors


func marker(parent, part, at, properties):
	return add(part, properties, add(Marker2D.new(), {position = at}, parent))


## Its `portals` are by key, each with the room that it leads to.
func save_room(key, portals):
	var root = Node2D.new()
	root.set_script(load(write("user://noisy.gd", NOISY)))
	add(ThorpRoom.new(), {}, root)
	add(new_layer(Vector2i(10, 8)), {}, root)
	for portal in portals:
		marker(root, ThorpPortal.new(), cell(1 + 6 * portals.keys().find(portal), 6), {key = portal, room = portals[portal]})
	marker(root, ThorpPlace.new(), cell(4, 3), {key = key + "-hall", kind = "tavern", indoors = ThorpPlace.Indoors.NO})
	marker(root, ThorpSpot.new(), cell(8, 1), {key = key + "-corner"})
	marker(root, ThorpPerson.new(), cell(2, 2), {key = key + "-keeper", schedule = [{from = "06:00", spot = key + "-corner"}] as Array[Dictionary]})
	var scene = scene_of(root)
	ResourceSaver.save(scene, "user://%s.tscn" % key)
	scene.take_over_path("user://%s.tscn" % key)
	return "user://%s.tscn" % key


func add_village(holds_the_player = false):
	Engine.set_meta("readied", 0)
	var inn = save_room("inn", {"front": "", "stairs": save_room("cellar", {"stairs": ""})})
	var world = add(Node2D.new())
	outdoors = add(Node2D.new(), {}, world)
	add(new_layer(Vector2i(30, 20)), {name = "Grass"}, outdoors)
	marker(outdoors, ThorpPortal.new(), cell(20, 10), {key = "front", room = inn})
	marker(outdoors, ThorpPerson.new(), cell(3, 3), {key = "ann", schedule = [{from = "06:00", spot = "cellar-corner"}] as Array[Dictionary]})
	player = add(Node2D.new(), {position = cell(15, 10)}, outdoors if holds_the_player else world)
	add(ThorpAvatar.new(), {resumes = true}, player)
	add(ThorpObserver.new(), {}, player)
	add(ThorpBodies.new(), {name = "Bodies", scene = scene_of(Node2D.new())}, world)
	return add_flat_town(outdoors)


func walk_to(town, at):
	player.position = at + Vector2(24, 0)
	await play(town, 0.2)
	player.position = at
	await play(town, 0.2)
	await play(town, 0.2)


func test_the_town_knows_rooms_that_are_not_loaded():
	var town = add_village()
	check.that(town.start())
	check.equal(town.get_facts().zones, ["town", "inn", "cellar"])
	check.equal([town.get_problems(), Engine.get_meta("readied")], [[], 0])
	town.step(120)
	check.equal(town.where_is("ann").zone, "cellar")
	check.that(town.where_is("ann").at.distance_to(cell(8, 1)) < 24)


func test_the_player_goes_through_and_back():
	for holds_the_player in [false, true]:
		var town = add_village(holds_the_player)
		var shown = []
		town.room_shown.connect(func(zone, _room): shown.append(zone))
		town.start()
		await walk_to(town, cell(20, 10))
		check.equal([town.where_is("player").zone, player.position, Engine.get_meta("readied")], ["inn", cell(1, 6), 1])
		check.that(player.is_visible_in_tree() and player.can_process() and not outdoors.get_node("Grass").enabled)
		check.that(outdoors.get_parent().has_node("inn-keeper") and not outdoors.get_parent().has_node("ann"))
		await play(town, 1)
		await walk_to(town, cell(7, 6))
		await walk_to(town, cell(1, 6))
		await walk_to(town, cell(1, 6))
		check.equal([shown, player.position], [["inn", "cellar", "inn", "town"], cell(20, 10)])
		check.that(outdoors.get_node("Grass").enabled and outdoors.get_node("Grass").is_visible_in_tree())
		check.equal(find_children("*", "ThorpRoom", true, false), [])
		outdoors.get_parent().free()
		town.free()


func test_a_load_brings_the_player_back_to_their_room_and_changes_nothing():
	var town = add_village()
	town.start()
	await walk_to(town, cell(20, 10))
	player.position = cell(5, 5)
	await play(town, 1)
	var hash_then = town.get_summary().hash
	var save = await town.make_save()
	check.that(town.start(save))
	check.equal(town.get_summary().hash, hash_then)
	await walk_to(town, cell(1, 6))
	check.equal(town.shown_zone, "town")
	check.that(town.start(save))
	check.equal([town.get_summary().hash, town.shown_zone], [hash_then, "inn"])
	check.that(player.position.distance_to(cell(5, 5)) < 1)


func test_what_was_removed_stays_so_when_its_room_is_loaded():
	var town = add_village()
	town.start()
	town.remove_place("inn-hall")
	town.remove_person("inn-keeper")
	await walk_to(town, cell(20, 10))
	check.equal([town.find_place("inn-hall"), town.find_person("inn-keeper")], [null, 0])


func test_a_room_can_be_added_to_a_town_of_files():
	marker(self, ThorpPortal.new(), Vector2(30, 25) * 16, {key = "stairs", room = save_room("cellar", {"stairs": ""})})
	var town = add_flat_town(null, {town_file = "starter"})
	check.that(town.start())
	check.equal([town.get_facts().zones[0], town.get_problems()], ["village", []])
	check.that(not town.find_route(Vector2(20, 25) * 16, {at = cell(4, 4), zone = "cellar"}).is_empty())


func test_mistakes_name_their_node_in_its_scene():
	var town = add_village()
	var lone = marker(outdoors, ThorpPortal.new(), cell(3, 8), {key = "lone"})
	check.that(town.start())
	check.error("Two portals must have the key 'lone', and 1 do")
	lone.free()
	write("user://bad.toml", '[[place_kind]]\nkey = "tavern"\nremove = true\n[[job]]\nkey = "server"\nremove = true\n')
	town.mods = ["user://bad.toml"]
	check.that(not town.start())
	check.error("user://inn.tscn:Marker2D3/Node: ")
