extends SceneTree
## For the thorp command: makes a pack of the town in a scene. After "--" it takes the scene, the
## pack's folder, and "strict" if a problem is to fail it. The game's own scripts do not run.

const BAD_INPUT: int = 2


func _process(_delta: float) -> bool:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var faults: PackedStringArray = _bake(arguments[0], arguments[1], arguments[2] == "strict")
	for fault: String in faults:
		printerr(fault)
	quit(0 if faults.is_empty() else BAD_INPUT)
	return true


func _bake(scene_path: String, folder: String, is_strict: bool) -> PackedStringArray:
	var scene: Node = ThorpSurvey.instantiate(scene_path, {})
	if scene == null:
		return ["%s cannot be loaded." % scene_path]
	var town: ThorpTown = ThorpSurvey.town_in(scene)
	if town == null:
		scene.free()
		return ["%s has no ThorpTown. For a room, give the scene of its town." % scene_path]
	town.starts_by_itself = false
	var stage: Node = ThorpSurvey.stage(scene, root)
	var survey: ThorpSurvey = ThorpSurvey.of_copy(town, true)
	var faults: PackedStringArray = survey.mistakes
	if survey.is_whole:
		faults += _write_pack(town._settings_to_try(survey), folder, is_strict)
	stage.free()
	return faults


static func _write_pack(settings: Dictionary, folder: String, is_strict: bool) -> PackedStringArray:
	var world: ThorpWorld = ThorpWorld.new()
	var faults: PackedStringArray = []
	if not world._try_to_open(settings):
		faults.append(world.get_last_error())
	elif is_strict:
		faults.append_array(world.get_problems())
	var files: Dictionary = world.make_pack() if faults.is_empty() else {}
	for path: String in files:
		DirAccess.make_dir_recursive_absolute(folder.path_join(path).get_base_dir())
		if ThorpSaver.replace_file(folder.path_join(path), files[path]) != OK:
			faults.append("%s cannot be written." % folder.path_join(path))
	world.free()
	return faults
