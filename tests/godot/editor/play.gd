extends SceneTree
## Starts the running program again, as the editor does for F5. That one must get as far as a town.

const MARK = "user://played"


func _initialize():
	if "game" in OS.get_cmdline_user_args():
		if ClassDB.class_exists("ThorpWorld"):
			FileAccess.open(MARK, FileAccess.WRITE).close()
		quit()
		return
	var check = preload("res://checks.gd").new()
	var folder = ProjectSettings.globalize_path("res://")
	var game = OS.create_instance(["--path", folder, "--headless", "--script", "play.gd", "--", "game"])
	await check.soon(func(): return not OS.is_process_running(game))
	check.that(FileAccess.file_exists(MARK), "the game did not start")
	check.finish()
