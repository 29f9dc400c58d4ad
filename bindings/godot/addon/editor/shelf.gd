@tool
extends RefCounted
## The scenes and town files of the town that is being edited, with the changes that are not yet saved.

## The text of a file has changed.
signal changed

const DRAFTS: String = "res://.godot/thorp/drafts"

## The town's file and its mods, where those can be edited.
var files: Array[ThorpFile] = []
var room_paths: Array = []

## Every file that has been opened, so that no unsaved one is let go.
var _opened: Dictionary[String, ThorpFile] = {}
## By a file's path: its text when it was last sound, and what that said.
var _parsed: Dictionary[String, Array] = {}
var _named: PackedStringArray = []


## That of the edited scene, or null.
func edited_town() -> ThorpTown:
	var root: Node = EditorInterface.get_edited_scene_root()
	return ThorpSurvey.town_in(root) if root != null else null


## Of the edited scene if that has a town, and otherwise of the last that had, or the main scene.
func copy_town_scene() -> Node:
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	var usual: String = ResourceUID.ensure_path(ProjectSettings.get_setting("application/run/main_scene", ""))
	var path: String = settings.get_project_metadata("thorp", "town_scene", usual)
	if edited_town() != null and EditorInterface.get_edited_scene_root().scene_file_path != path:
		path = EditorInterface.get_edited_scene_root().scene_file_path
		settings.set_project_metadata("thorp", "town_scene", path)
	var scene: PackedScene = _packed(path)
	if scene == null and ResourceLoader.exists(path):
		scene = load(path) as PackedScene
	var copy: Node = scene.instantiate() if scene != null else null
	if copy != null and ThorpSurvey.town_in(copy) == null:
		copy.free()
		return null
	if copy != null:
		copy.scene_file_path = path
	return copy


func take_files(paths: PackedStringArray) -> void:
	_named = paths
	files = []
	for path: String in paths:
		if file_at(path) != null:
			files.append(file_at(path))
	for file: ThorpFile in _opened.values():
		if not file.is_unsaved() and FileAccess.file_exists(file.resource_path):
			var bytes: PackedByteArray = FileAccess.get_file_as_bytes(file.resource_path)
			if ThorpFile._is_utf8(bytes):
				file._take(bytes)


## Null if it is no TOML file of the project's, or is not UTF-8.
func file_at(path: String) -> ThorpFile:
	if path not in _opened and path.get_extension().to_lower() == "toml" and FileAccess.file_exists(path):
		var file: ThorpFile = ResourceLoader.get_cached_ref(path) as ThorpFile
		if file == null and ThorpFile._is_utf8(FileAccess.get_file_as_bytes(path)):
			file = ThorpFile.new()
			file._take(FileAccess.get_file_as_bytes(path))
			file.take_over_path(path)
		if file != null:
			_opened[path] = file
			file.changed.connect(changed.emit)
	return _opened.get(path)


## While its text has a mistake, what it said before that.
func tables_in(file: ThorpFile) -> Dictionary:
	var last: Array = _parsed.get(file.resource_path, ["", {}])
	var parsed: Variant = last[1] if last[0] == file.text else ThorpToml.parse(file.text)
	_parsed[file.resource_path] = [file.text, parsed if parsed is Dictionary else last[1]]
	return _parsed[file.resource_path][1]


func unsaved() -> Array:
	return _opened.values().filter(func(file: ThorpFile) -> bool: return file.is_unsaved())


func save() -> void:
	for file: ThorpFile in unsaved():
		var error: Error = ResourceSaver.save(file, file.resource_path)
		if error != OK:
			push_error("thorp: %s cannot be saved: %s" % [file.resource_path, error_string(error)])
	changed.emit()


## It differs whenever a file that the town names does.
func stamp() -> Array:
	var times: Array = Array(_named).filter(FileAccess.file_exists).map(FileAccess.get_modified_time)
	return files.map(func(file: ThorpFile) -> String: return file.text) + times


## By path, a copy of each unsaved file and each open room, for a check or a running game to read.
func write_drafts() -> Dictionary[String, String]:
	var drafts: Dictionary[String, String] = {}
	DirAccess.make_dir_recursive_absolute(DRAFTS)
	for file: ThorpFile in unsaved():
		drafts[file.resource_path] = DRAFTS.path_join(file.resource_path.md5_text() + ".txt")
		ThorpSaver.replace_file(drafts[file.resource_path], file.get_bytes())
	for root: Node in EditorInterface.get_open_scene_roots():
		if root.scene_file_path != "" and root.get_children().any(func(child: Node) -> bool: return child is ThorpRoom):
			drafts[root.scene_file_path] = DRAFTS.path_join(root.scene_file_path.md5_text() + ".scn")
			ResourceSaver.save(_packed(root.scene_file_path), drafts[root.scene_file_path])
	return drafts


## It gives the mod's path.
func write_mod(tables: Dictionary) -> String:
	var text: String = ThorpToml.fields_text(tables)
	var path: String = DRAFTS.path_join(text.md5_text() + ".txt")
	ThorpSaver.replace_file(path, text.to_utf8_buffer())
	return path


## Null if that scene is not open.
static func _packed(path: String) -> PackedScene:
	for root: Node in EditorInterface.get_open_scene_roots():
		var scene: PackedScene = PackedScene.new()
		if root.scene_file_path == path and scene.pack(root) == OK:
			return scene
	return null
