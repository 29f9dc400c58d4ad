extends SceneTree
## Plays the demo with its own keys: makes it rain, finds the farmer in the inn, and goes to the feast.

var check = preload("res://checks.gd").new()
var demo
var town
var player


func _initialize():
	RenderingServer.render_loop_enabled = false
	demo = load("res://main.tscn").instantiate()
	town = demo.get_node("Town")
	player = demo.get_node("Player")
	town.threaded = false
	root.add_child(demo)
	await check.frames(2)
	town.step(620)
	await check.frames(2)
	check.equal(town.where_is("farmer").activity, "work")

	await press(KEY_R)
	town.step(10)
	await walk_to(Vector2(40, -26))
	await check.screenshot("godot-rain")
	town.step(60)
	await walk_to(Vector2(46, -28))
	await walk_to(Vector2(46, -31))
	await check.frames(10)
	check.equal(town.where_is("player").zone, "inn")
	await walk_to(Vector2(3, -3))
	check.that(demo.get_node("Inn/Bodies").instance_of(town.find_person("farmer")) != null)
	await check.screenshot("godot-inn")

	await press(KEY_R)
	await walk_to(Vector2(2, 0))
	await walk_to(Vector2(36, -20))
	check.equal(town.where_is("player").zone, "village")
	await press(KEY_F)
	await town.gathering_began
	town.step(30)
	await check.frames(5)
	check.that(town.people_at("green").size() >= 12, "the village has come to the feast")
	await check.screenshot("godot-feast")
	check.finish()


func press(key):
	for is_down in [true, false]:
		var event = InputEventKey.new()
		event.keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
		await check.frames(2)


## To a spot in metres, or until a door is gone through.
func walk_to(metres):
	var zone = demo.zone
	var actions = {ui_left = Vector2.LEFT, ui_right = Vector2.RIGHT, ui_up = Vector2.UP, ui_down = Vector2.DOWN}
	for frame in 400:
		var way = metres * town.units_per_metre - player.position
		if way.length() < 4 or demo.zone != zone:
			break
		for action in actions:
			Input.action_press(action, maxf(0, way.normalized().dot(actions[action])))
		await check.frames(1)
	for action in actions:
		Input.action_release(action)
