extends SceneTree
## Plays the demo with its own keys: joins a conversation, asks, steals, raises the tax, and waits for night.

var check = preload("res://checks.gd").new()
var demo
var town
var player
var box
var clips = {}


func _initialize():
	RenderingServer.render_loop_enabled = false
	demo = load("res://main.tscn").instantiate()
	town = demo.get_node("Town")
	player = demo.get_node("Player")
	box = player.get_node("TalkBox")
	town.threaded = false
	root.add_child(demo)
	await finish_skip()
	check.that(town.get_body_ids().size() > 30)
	check.equal(town.get_offices()[0].holder, "player")
	await join_a_circle()
	await overhear()
	await screenshot("godot-birka")
	await ask_and_steal()
	await rule_until_night()
	await build_a_house()
	check.finish()


func join_a_circle():
	var me = town.find_person("player")
	for attempt in 8:
		if town.get_body(me).circle == 0:
			await approach(nearest_circle())
	check.that(town.get_body(me).circle != 0, "a circle has taken the player in")
	await check.frames(2)
	check.that("Talking with" in demo.get_node("Hud/Status").text)
	check.that("walk" in clips and "talk" in clips, clips)


func overhear():
	var bubbles = player.get_node("Bubbles")
	await check.soon(func(): return Array(town.get_body_ids()).any(func(person): return bubbles.get_text(person) != ""))


func ask_and_steal():
	await press(KEY_E)
	var questions = Array(box.get_choices()).filter(func(text): return text.ends_with("?"))
	check.that(not questions.is_empty(), box.get_choices())
	var greeting = box.get_line()
	box.choose(questions[0])
	await check.frames(10)
	check.that(box.get_line() not in ["", greeting], "asking got an answer")

	var confrontations = []
	town.confronted.connect(confrontations.append)
	check.that(box.choose("(Snatch their purse)"), box.get_choices())
	await check.frames(4)
	await press(KEY_ESCAPE)
	for second in 240:
		if confrontations.is_empty():
			town.step(1)
			await check.frames(1)
	check.that(not confrontations.is_empty(), "a guard has come")
	check.that(box.choose("(Let them)"), box.get_choices())


func rule_until_night():
	var council = demo.get_node("Hud/Council")
	var repute = council.get_repute(town.get_ledger())
	var daylight = demo.get_node("Sun").light_color.get_luminance()
	for step in 4:
		await press(KEY_2)
	check.that(is_equal_approx(town.get_variable("tax"), 0.5))
	await press(KEY_N)
	await finish_skip()
	check.that(council.get_repute(town.get_ledger()) < repute - 10, "the tax is resented")
	check.that(demo.get_node("Sun").light_color.get_luminance() < daylight / 2, "night is darker")
	await press(KEY_F)
	town.step(100)
	await check.frames(25)
	check.that(Array(town.get_body_ids()).any(func(person): return town.get_body(person).activity == "feast"), "there is a feast")
	await screenshot("godot-birka-night")


func build_a_house():
	var plot = town.get_map().places.filter(func(place): return place.get("state") == "empty")[0]
	var before = demo.get_node("Scenery")._places[plot.key].get_child_count()
	town.build(plot.key, "build")
	town.step(1)
	await check.frames(3)
	check.that(demo.get_node("Scenery")._places[plot.key].get_child_count() > before, "a new house has walls")


## With fewer shades, for a smaller file in the manual.
func screenshot(name):
	await check.screenshot(name)
	for folder in OS.get_cmdline_user_args():
		var path = folder.path_join(name + ".png")
		var picture = Image.load_from_file(path)
		picture.convert(Image.FORMAT_RGB8)
		var bytes = picture.get_data()
		for index in bytes.size():
			bytes[index] &= 0xFC
		Image.create_from_data(picture.get_width(), picture.get_height(), false, Image.FORMAT_RGB8, bytes).save_png(path)


func finish_skip():
	await check.frames(4)
	town.step(town.get_clock().skip_end - town.get_clock().seconds + 30)
	await check.frames(4)


## One member of the largest that is near.
func nearest_circle():
	var sizes = {}
	var best = 0
	var best_score = -INF
	for person in town.get_body_ids():
		var body = town.get_body(person)
		sizes[body.circle] = sizes.get(body.circle, 0) + 1
		var score = mini(sizes[body.circle], 3) * 5 - body.spot.distance_to(player.position)
		if body.circle != 0 and score > best_score:
			best = person
			best_score = score
	return best


func approach(member):
	for frame in 300:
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
	await check.frames(50)
	for tree in demo.find_children("*", "AnimationTree", true, false):
		clips[str(tree.get("parameters/states/playback").get_current_node())] = true


func hold(action, is_down):
	if is_down:
		Input.action_press(action)
	else:
		Input.action_release(action)


func press(key):
	for is_down in [true, false]:
		var event = InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
		await check.frames(3)
