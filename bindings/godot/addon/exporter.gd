@tool
extends EditorExportPlugin
## Godot exports only its own resources. This adds town files, maps and packs, as they are.

const ENDINGS: PackedStringArray = [
	"toml", "tmx", "tmj", "tsx", "tsj", "tx", "tj", "ldtk", "ldtkl", "map", "pack"
]


func _get_name() -> String:
	return "thorp"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_add_folder("res://", false)


func _add_folder(folder: String, takes_all: bool) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file: String in DirAccess.get_files_at(folder):
		if takes_all or file.get_extension().to_lower() in ENDINGS:
			var path: String = folder.path_join(file)
			add_file(path, FileAccess.get_file_as_bytes(path), false)
	var is_pack: bool = FileAccess.file_exists(folder.path_join("town.pack"))
	for inner: String in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			_add_folder(folder.path_join(inner), is_pack and inner == "files")
