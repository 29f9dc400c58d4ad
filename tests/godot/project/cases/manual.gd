extends "res://case.gd"
## Runs each example of docs/godot.md.

var manual: String = FileAccess.get_file_as_string("res://godot.md")


func example(heading: String, language: String = "gdscript") -> String:
	return manual.get_slice("\n## %s\n" % heading, 1).get_slice("```" + language, 1).get_slice("```", 0)


func node_of(heading: String) -> Node:
	var script: GDScript = GDScript.new()
	script.source_code = example(heading)
	check.equal(script.reload(), OK)
	return script.new()


## With a town of the starter village, which has started.
func add_example(heading: String, properties: Dictionary = {}) -> Node:
	var node: Node = add(node_of(heading), {town = add_town(properties.merged({town_file = "starter"}))})
	check.that(node.town.start())
	return node


func test_no_example_is_left_out() -> void:
	var tests: Array[Dictionary] = get_script().get_script_method_list().filter(
		func(method: Dictionary) -> bool: return method.name.begins_with("test_")
	)
	check.equal(manual.count("```gdscript"), tests.size() - 1)


func test_animating_by_script() -> void:
	var villager: Node = node_of("Animating by script")
	add(Node3D.new(), {name = "Head"}, villager)
	var player: AnimationPlayer = add(AnimationPlayer.new(), {name = "AnimationPlayer"}, villager)
	var clips: AnimationLibrary = AnimationLibrary.new()
	for clip: String in ["idle", "walk"]:
		clips.add_animation(clip, Animation.new())
	player.add_animation_library("", clips)
	add(villager)
	var town: ThorpTown = add_town()
	town.start()
	town.observe("camera", Vector3(5, 0, -5), 50)
	town.add_person("smith", Vector3(5, 0, -5), {held = true})
	for clip: String in ["idle", "walk"]:
		town.step(2)
		villager._thorp_ticked(town.get_body(town.find_person("smith")))
		check.equal(player.current_animation, clip)
		town.order("smith", "go", {goal = Vector3(25, 0, -5)})


func test_giving_orders() -> void:
	var quest: Node = add_example("Giving orders")
	quest.send_the_baker(Vector3(30, 0, -25))
	await play(quest.town, 60)
	check.equal(events_of("released").map(func(event: Dictionary) -> String: return event.key), ["baker"])


func test_asking_about_the_town() -> void:
	var talk: Node = add_example("Asking about the town")
	check.that(talk.describe_someone_near(talk.town.where_is("baker").at).get_slice(": ", 1).length() > 3)
	check.equal(talk.describe_someone_near(Vector3(500, 0, 500)), "Nobody is here.")


func test_with_a_dialogue_add_on() -> void:
	var talk: Node = add_example("With a dialogue add-on")
	talk.town.set_speed(1)
	talk.town.add_person("player", talk.town.where_is("baker"), {avatar = true})
	talk.begin("baker")
	check.that("Ada" in await talk.answer("self"))
	check.that(not talk.likes_player())
	talk.end()


func test_saving() -> void:
	var menu: Node = add_example("Saving")
	menu.town.step(5)
	check.that(await menu.save_game())
	menu.town.step(5)
	check.that(menu.load_game())
	check.equal(menu.town.get_summary().seconds, 5)


func test_planners() -> void:
	FileAccess.open("user://steward.toml", FileAccess.WRITE).store_string(example("Planners", "toml"))
	var town: ThorpTown = add_example("Planners", {mods = ["user://steward.toml"]}).town
	var before: float = town.get_ledger().accounts.treasury
	town.step(2.1 * town.get_facts().day_seconds)
	check.that(town.get_ledger().accounts.treasury > before + 700, town.get_ledger().accounts)


func test_recording_a_bug() -> void:
	var viewer: Node = add_example("Recording a bug", {recording_file = "user://last.replay"})
	viewer.town.step(1)
	viewer.town.stop()
	await viewer.watch("user://last.replay")
	check.equal([viewer.town.role, viewer.town.get_clock().seconds], [ThorpTown.Role.REPLAY, 1.0])
