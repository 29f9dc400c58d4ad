extends SceneTree
## Compiles the scripts of the add-on and the demos, with Godot's warnings as errors.

## Values come from thorp in dictionaries, and a script that is used as a type must be inferred.
const ALLOWED = [
	"unsafe_call_argument", "unsafe_property_access", "return_value_discarded",
	"unsafe_cast", "missing_await", "inferred_declaration", "enable", "renamed_in_godot_4_hint", "directory_rules",
]


func _initialize():
	var check = preload("res://checks.gd").new()
	var scripts = scripts_in("res://addons/thorp") + scripts_in("res://demo_birka_3d") + scripts_in("res://demo_village_2d")
	check.that(scripts.size() > 15)
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with("debug/gdscript/warnings/") and setting.name.get_file() not in ALLOWED:
			ProjectSettings.set_setting(setting.name, 2)
	ProjectSettings.set_setting("debug/gdscript/warnings/directory_rules", {})
	await check.frames(2)
	for path in scripts:
		check.that(ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).reload(true) == OK, path)
	check.no_errors()

	var untyped = GDScript.new()
	untyped.source_code = "var count = 1"
	check.that(untyped.reload() != OK, "the analyser is not strict")
	check.errors.clear()
	check.finish()


func scripts_in(folder):
	var scripts = Array(DirAccess.get_files_at(folder)).filter(func(file): return file.ends_with(".gd")).map(folder.path_join)
	for inner in DirAccess.get_directories_at(folder):
		scripts += scripts_in(folder.path_join(inner))
	return scripts
