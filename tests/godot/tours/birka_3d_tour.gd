extends SceneTree
## Plays the demo with its own keys: walks up to a conversation, and is taken into it.

var check = preload("res://checks.gd").new()


func _initialize():
	RenderingServer.render_loop_enabled = false
	var demo = load("res://main.tscn").instantiate()
	var town = demo.get_node("Town")
	var player = demo.get_node("Player")
	town.threaded = false
	root.add_child(demo)
	await check.frames(2)
	town.step(town.get_facts().day_seconds * 5 / 24.0 + 30)
	await check.frames(2)
	check.that(town.get_body_ids().size() > 30)

	var me = town.find_person("player")
	for attempt in 8:
		if town.get_body(me).circle == 0:
			await approach(town, player, largest_circle(town, player))
	check.that(town.get_body(me).circle != 0, "a circle has taken the player in")
	await check.frames(60)
	check.that("Talking with" in demo.get_node("Hud/Status").text)
	await check.screenshot("godot-birka")
	check.finish()


## One member of the largest that is near.
func largest_circle(town, player):
	var sizes = {}
	var best = 0
	var best_score = -INF
	for person in town.get_body_ids():
		var body = town.get_body(person)
		sizes[body.circle] = sizes.get(body.circle, 0) + 1
		var score = mini(sizes[body.circle], 4) * 10 - body.spot.distance_to(player.position)
		if body.circle != 0 and score > best_score:
			best = person
			best_score = score
	return best


func approach(town, player, member):
	for frame in 600:
		var body = town.get_body(member)
		if body.is_empty() or body.circle == 0 or body.spot.distance_to(player.position) < 1.3:
			break
		var points = town.find_route(player.position, body.spot).get("points", [{at = body.spot}])
		var ahead = points.filter(func(point): return point.at.distance_to(player.position) > 0.5)
		var way = (ahead[0].at if ahead else body.spot) - player.position
		var turn = (-player.basis.z).signed_angle_to(way, Vector3.UP)
		hold("ui_left", turn > 0.1)
		hold("ui_right", turn < -0.1)
		hold("ui_up", absf(turn) < 0.5)
		await check.frames(1)
	for action in ["ui_left", "ui_right", "ui_up"]:
		hold(action, false)
	await check.frames(60)


func hold(action, is_down):
	if is_down:
		Input.action_press(action)
	else:
		Input.action_release(action)
