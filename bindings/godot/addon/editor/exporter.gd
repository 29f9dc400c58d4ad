@tool
extends EditorExportPlugin
## Godot exports only its own resources. This adds the files that the exported scenes' towns use, as
## they are, and those that a town file, map or pack in the preset's include filter leads to.

const ROOT: String = "res://"
const TOWN_ENDINGS: PackedStringArray = ["toml", "tmx", "tmj", "ldtk", "pack"]

## Each file that is in the game as it is, whether Godot or this put it there.
var _shipped: Dictionary[String, bool] = {}
var _followed: Dictionary[String, bool] = {}
var _said: Dictionary[String, bool] = {}


func _get_name() -> String:
	return "thorp"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_shipped.clear()
	_followed.clear()
	_said.clear()


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	if _shipped.has(path) and not _is_imported(path):
		skip()
	elif path.get_extension().to_lower() == "toml" and type == "Resource" and not _is_asked_for(path):
		skip()  # Being a resource is no reason to ship it. If a scene needs it, it is added then.
		return
	elif not _is_imported(path):
		_shipped[path] = true
	if type == "PackedScene":
		_add_towns_of(path)
	elif _shipped.has(path) and (path.get_extension().to_lower() in TOWN_ENDINGS or type == "" and ThorpTown._is_pack(path)):
		_follow(path, false)


## Godot ships what it has made of such a file, and not the file.
static func _is_imported(path: String) -> bool:
	return FileAccess.file_exists(path + ".import")


func _add_towns_of(scene_path: String) -> void:
	for dependency: String in ResourceLoader.get_dependencies(scene_path):
		var path: String = dependency.get_slice("::", dependency.get_slice_count("::") - 1)
		if path.get_extension().to_lower() == "toml":
			_add(path, scene_path)
	var scene: PackedScene = load(scene_path) as PackedScene
	if scene == null or not _may_name_files(scene.get_state()):
		return
	# Only an instance knows what a node of an inherited or nested scene is.
	var root: Node = scene.instantiate()
	if root == null:
		return
	for node: Node in [root] + root.find_children("*", "", true, false):
		if node is ThorpTown:
			var user: String = "%s in %s" % [node.name, scene_path]
			var town_file: String = node.get(&"town_file")
			if _add_named(town_file, user):
				_follow(_in_full(town_file), true)
			for mod: String in node.get(&"mods"):
				_add_named(mod, user)
	root.free()


static func _may_name_files(state: SceneState) -> bool:
	for node: int in state.get_node_count():
		for property: int in state.get_node_property_count(node):
			if state.get_node_property_name(node, property) in [&"town_file", &"mods"]:
				return true
	return false


func _add_named(path: String, user: String) -> bool:
	return path != "" and path not in ThorpTown.BUILT_IN_TOWNS and _add(path, user)


## A file that no scene names may be no town's at all, so that is not held against it.
func _follow(path: String, is_a_town: bool) -> void:
	if _followed.has(path) and (_followed[path] or not is_a_town):
		return
	_followed[path] = is_a_town
	var missing: Array[String] = []
	var read: Callable = func(named: String) -> Variant:
		_add(named, path)
		if not FileAccess.file_exists(named):
			missing.append(named)
		return ThorpTown._read_file(named)
	var reader: ThorpWorld = ThorpWorld.new()
	var unread: Array = reader._follow_names(read, path)
	if is_a_town and missing.is_empty() and reader.get_last_error() != "":
		_say("%s cannot be read, so files that it needs may be left out: %s" % [path, reader.get_last_error()])
	reader.free()
	for named: String in unread:
		_add(named, path)


## Whether the file is now in the game.
func _add(named: String, user: String) -> bool:
	var path: String = _in_full(named)
	if _shipped.has(path):
		return true
	if path.begins_with("user://"):
		return false  # It is on the player's machine.
	var fault: String = _fault_of(path)
	if fault != "":
		_say("%s needs %s, which %s." % [user, path, fault])
		return false
	add_file(path, FileAccess.get_file_as_bytes(path), false)
	_shipped[path] = true
	return true


static func _in_full(path: String) -> String:
	return (path if path.is_absolute_path() else ROOT + path).simplify_path()


func _fault_of(path: String) -> String:
	if not path.begins_with(ROOT) or path.begins_with(ROOT + "../"):
		return "is outside the project"
	if not FileAccess.file_exists(path):
		return "is missing"
	if FileAccess.open(path, FileAccess.READ) == null:
		return "cannot be read"
	return "the preset excludes" if _is_excluded(path) else ""


static func _matches(path: String, filters: String) -> bool:
	for filter: String in filters.split(",", false):
		if path.matchn(filter.strip_edges()) or path.trim_prefix(ROOT).matchn(filter.strip_edges()):
			return true
	return false


func _is_asked_for(path: String) -> bool:
	var preset: EditorExportPreset = get_export_preset()
	var is_picked: bool = preset.get_export_filter() == EditorExportPreset.EXPORT_SELECTED_RESOURCES and preset.has_export_file(path)
	return is_picked or _matches(path, preset.get_include_filter())


func _is_excluded(path: String) -> bool:
	var preset: EditorExportPreset = get_export_preset()
	if _matches(path, preset.get_exclude_filter()):
		return true
	match preset.get_export_filter():
		EditorExportPreset.EXCLUDE_SELECTED_RESOURCES:
			return preset.has_export_file(path)
		EditorExportPreset.EXPORT_CUSTOMIZED:
			return _mode_of(path) == EditorExportPreset.MODE_FILE_REMOVE
	return false


## Its own, or else that of the nearest folder above it that has one.
func _mode_of(path: String) -> EditorExportPreset.FileExportMode:
	var mode: EditorExportPreset.FileExportMode = get_export_preset().get_file_export_mode(path)
	if mode != EditorExportPreset.MODE_FILE_NOT_CUSTOMIZED or path == ROOT:
		return mode
	return _mode_of(path.left(path.trim_suffix("/").rfind("/") + 1))


func _say(mistake: String) -> void:
	if not _said.has(mistake):
		_said[mistake] = true
		get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "thorp", mistake)
