extends SceneTree
## Plays the demo with its own keys, from Saturday morning to Monday.

const TILE = 16

var check = preload("res://checks.gd").new()
var demo
var town
var player
var box


func _initialize():
	RenderingServer.render_loop_enabled = false
	demo = load("res://made/main.tscn").instantiate()
	town = demo.get_node("Town")
	player = demo.get_node("Player")
	box = player.get_node("TalkBox")
	town.threaded = false
	root.add_child(demo)
	await check.frames(2)
	check.equal(town.get_problems().size(), 0)
	await pass_seconds(25)
	check.equal(town.where_is("bram").activity, "work")
	await check.screenshot("godot-village")
	await buy_and_give()
	await shelter_from_rain()
	await feast()
	await sleep()
	await find_shop_shut()
	check.finish()


func buy_and_give():
	await enter("shop", "shop")
	await walk_to(demo.get_node("Shop/till").position + Vector2.DOWN * 1.5 * TILE)
	await press(KEY_ENTER)
	check.that(box.get_line() != "", "Mina greets the player")
	await choose("Buy flower")
	check.equal(town.get_life("player").owns.get("flower"), 1.0)
	await choose("Give a flower")
	await pass_seconds(3)
	check.equal(town.get_life("mina").owns.get("flower"), 1.0)
	check.that("flower" in box.get_line(), "she answers the gift, and not with '%s'" % box.get_line())
	await press(KEY_ESCAPE)
	await leave("Shop/shop-door")


func shelter_from_rain():
	await press(KEY_R)
	await walk_to(Vector2(14.5, 11) * TILE)
	await walk_to(Vector2(21, 11) * TILE)
	check.that(demo.get_node("Sky").color.r < 0.8, "the day is grey")
	await check.screenshot("godot-rain")
	await pass_seconds(50)
	await enter("inn", "inn")
	await walk_to(player.position + Vector2(2, -1.5) * TILE)
	check.that(demo.has_node("bram"), "the farmer shelters in the inn")
	await check.screenshot("godot-inn")
	var saved_at = player.position
	await press(KEY_K)
	await check.soon(func(): return FileAccess.file_exists("user://millbrook.save"))
	await leave("Inn/inn-door")
	await press(KEY_R)
	await press(KEY_L)
	check.equal(town.shown_zone, "inn")
	check.that(player.position.distance_to(saved_at) < TILE, "the player is where they saved")
	check.equal(town.get_variable("rain"), 1.0)
	await leave("Inn/inn-door")


func feast():
	await walk_to(Vector2(21, 11.5) * TILE)
	await press(KEY_F)
	await wait_out_skip()
	await pass_seconds(12)
	await check.frames(20)
	check.that(town.people_at("green").size() >= 12, "the village has come to the feast")
	await check.screenshot("godot-feast")


func sleep():
	await pass_seconds(170)
	await enter("farmhouse", "farm")
	await pass_seconds(5)
	for sleeper in ["bram", "ada", "pia"]:
		check.equal(demo.get_node(sleeper + "/Animator").get_clip(), "lie")
	await leave("Farm/farm-door")
	await enter("your-cottage", "home")
	await walk_to(demo.get_node("Home/your-bed").position + Vector2.DOWN * TILE)
	await press(KEY_ENTER)
	await check.soon(func(): return town.get_clock().skipping)
	await wait_out_skip()
	check.equal([town.get_clock().day, int(town.get_clock().hour)], [1, 7])
	await leave("Home/home-door")


func find_shop_shut():
	await pass_seconds(180)
	check.that(not town.get_property("shop").is_serving, "the shop is shut on Sunday")
	await pass_seconds(1440)
	check.that(town.get_property("shop").is_serving, "the shop is open on Monday")


func pass_seconds(seconds):
	town.step(seconds)
	await check.frames(4)


func wait_out_skip():
	while town.get_clock().skipping:
		town.step(5)
	await check.frames(4)


func enter(house, zone):
	var door = demo.get_node("Outdoors/%s/Door" % house).global_position
	await walk_to(Vector2(player.position.x, 11 * TILE))
	await walk_to(Vector2(door.x, 11 * TILE))
	await walk_to(door)
	check.equal(town.where_is("player").zone, zone)


func leave(door):
	var at = demo.get_node(door).position
	await walk_to(at + Vector2.UP * 1.5 * TILE)
	await walk_to(at)
	check.equal(town.where_is("player").zone, town.get_facts().zones[0])


## With the arrow keys and Enter.
func choose(words):
	for attempt in box.get_choices().size():
		if words in root.gui_get_focus_owner().text:
			await press(KEY_ENTER)
			return
		await press(KEY_DOWN)
	check.that(false, "'%s' is not among %s" % [words, box.get_choices()])


func press(key):
	for is_down in [true, false]:
		var event = InputEventKey.new()
		event.keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
		await check.frames(3)


## Or until a door is gone through.
func walk_to(point):
	var zone = town.shown_zone
	var actions = {ui_left = Vector2.LEFT, ui_right = Vector2.RIGHT, ui_up = Vector2.UP, ui_down = Vector2.DOWN}
	for frame in 300:
		var way = point - player.position
		if way.length() < 3 or town.shown_zone != zone:
			break
		for action in actions:
			Input.action_press(action, maxf(0, way.normalized().dot(actions[action])))
		await check.frames(1)
	for action in actions:
		Input.action_release(action)
	await check.frames(4)
