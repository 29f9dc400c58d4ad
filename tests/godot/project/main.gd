extends Node
## Runs each test of the cases that are named after `--`, or of all.

const CASES = ["town", "parts", "ground", "tiles", "grids", "rooms", "cast", "edits", "speech", "costs", "sight", "files", "mistakes", "upheavals", "planners", "recordings", "debugging", "serving", "manual", "coop"]


func _ready():
	var check = preload("res://checks.gd").new()
	await check.frames(1)
	for name in CASES if OS.get_cmdline_user_args().is_empty() else Array(OS.get_cmdline_user_args()):
		var script = load("res://cases/%s.gd" % name)
		for method in script.get_script_method_list():
			if method.name.begins_with("test_"):
				print(name, ": ", method.name)
				var case = script.new()
				case.check = check
				add_child(case)
				await case.call(method.name)
				case.queue_free()
				await check.frames(2)
				check.no_errors()
	check.finish()
