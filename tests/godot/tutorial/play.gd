extends SceneTree
## Plays the village that the tutorial has made, with its keys.

var check = preload("res://checks.gd").new()
var town
var player


func _initialize():
	var lines = 0
	for script in Array(DirAccess.get_files_at("res://village")).filter(func(file): return file.ends_with(".gd")):
		lines += FileAccess.get_file_as_string("res://village/" + script).split("\n", false).size()
	check.that(lines <= 20, lines)
	var village = load("res://village/village.tscn").instantiate()
	town = village.get_node("Town")
	player = village.get_node("Player")
	town.threaded = false
	root.add_child(village)
	await check.frames(3)
	await give_mina_a_gift()
	await sleep_at_the_inn()
	await save_and_load()
	check.finish()


func press(code):
	for is_down in [true, false]:
		var event = InputEventKey.new()
		event.keycode = code
		event.pressed = is_down
		Input.parse_input_event(event)
		await check.frames(2)


func stand_at(at):
	player.global_position = at
	player.get_node("Avatar")._jump_to(at)
	await check.frames(8)


func give_mina_a_gift():
	town.step(100)
	var box = player.get_node("TalkBox")
	check.equal(town.where_is("mina").place, town.find_place("stall"))
	await stand_at(town.where_is("mina").at + Vector2(0, 8))
	await press(KEY_ENTER)
	await check.soon(func(): return box.get_line() != "")
	var before = town.get_opinion("mina", "player")
	check.that(box.choose("(Give a gift)"), box.get_choices())
	await check.soon(func(): return "For me" in box.get_line())
	check.that(town.get_opinion("mina", "player") > before)
	await press(KEY_ESCAPE)


func sleep_at_the_inn():
	await stand_at(Vector2(16, 9) * 16)
	Input.action_press("ui_up")
	await check.soon(func(): return town.shown_zone == "inn")
	Input.action_release("ui_up")
	await stand_at(root.find_child("guest-bed", true, false).global_position + Vector2(-22, 0))
	await check.soon(func(): return player.get_node("Reach").get_offer().get("verb") == "lie")
	await press(KEY_ENTER)
	await check.soon(func(): return town.get_clock().day == 1 and not town.get_clock().skipping)
	check.equal(floori(town.get_clock().hour), 7)


func save_and_load():
	await press(KEY_K)
	await check.soon(func(): return FileAccess.file_exists("user://village.save"))
	var there = player.global_position
	town.show_room("", Vector2(16, 11) * 16)
	town.step(300)
	await press(KEY_L)
	check.equal([town.shown_zone, floori(town.get_clock().hour)], ["inn", 7])
	check.that(player.global_position.distance_to(there) < 24)
