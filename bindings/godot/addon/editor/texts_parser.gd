@tool
extends EditorTranslationParserPlugin
## Lets Godot's own generator of templates take a town file. It gives every text of that town.

const Workshop := preload("workshop.gd")

var _workshop: Workshop


func _init(workshop: Workshop) -> void:
	_workshop = workshop


func _get_recognized_extensions() -> PackedStringArray:
	return ["toml"]


func _parse_file(path: String) -> Array[PackedStringArray]:
	if _workshop.trial == null or _workshop.shelf.file_at(path) not in _workshop.shelf.files:
		push_error("thorp: open the scene of the town that has %s, and mend its mistakes, before making a template." % path)
		return []
	return ThorpLanguage.texts_in(_workshop.trial.texts)
