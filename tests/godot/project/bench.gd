extends SceneTree
## What the town's and the MultiMesh's nodes cost each frame, with 1,000 bodies that walk.

const BODIES = 1000
const FRAMES = 900


func _initialize():
	var check = preload("res://checks.gd").new()
	await check.frames(1)
	Engine.max_fps = 60
	var case = preload("res://case.gd").new()
	root.add_child(case)
	var town = case.add_town({town_file = "res://towns/square.toml", threaded = true})
	var instance = case.add_multimesh()
	town.start()
	town.observe("camera", Vector3(50, 0, -50), 100)
	for index in BODIES:
		var at = Vector3(5 + index % 40 * 2.25, 0, -5 - index / 40 * 3.5)
		town.add_person(str(index), at, {held = true})
		town.order(str(index), "patrol", {points = [Vector3(100, 0, -100) - at, at]})
	await check.soon(func(): return instance.multimesh.visible_instance_count == BODIES)

	var drawer = instance.get_child(0)
	town.set_process_internal(false)
	drawer.set_process(false)
	var spent = []
	for frame in FRAMES:
		await check.frames(1)
		var began = Time.get_ticks_usec()
		town._run_frame(root.get_process_delta_time())
		drawer._process(0)
		spent.append((Time.get_ticks_usec() - began) / 1000.0)
	var mean = spent.reduce(func(sum, each): return sum + each) / FRAMES
	spent.sort()
	print(JSON.stringify({
		bodies = instance.multimesh.visible_instance_count,
		mean_ms = mean, median_ms = spent[FRAMES / 2], p99_ms = spent[FRAMES * 99 / 100]
	}))
	check.finish()
