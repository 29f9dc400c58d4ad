@tool
class_name ThorpFileLoader
extends ResourceFormatLoader
## Loads town files as [ThorpFile]. Other TOML is left to Godot, and to other add-ons.

## A town file begins with its schema's line, or has one of these tables.
const SIGNS: String = (
	r"(?m)#:schema \S*town\.schema\.json|^[^\w\n#]*\[\[?\s*(level|zone|place|person|thing|gathering|activity|need|job|deed"
	+ r"|status|line|map|calendar|walking|variables|good|recipe|office|place_kind|thing_kind)\s*\]"
)


func _get_recognized_extensions() -> PackedStringArray:
	return ["toml"]


func _recognize_path(path: String, _type: StringName) -> bool:
	if path.get_extension().to_lower() != "toml" or not FileAccess.file_exists(path):
		return false
	var text: String = FileAccess.get_file_as_bytes(path).get_string_from_ascii()
	return path.ends_with("town.toml") or RegEx.create_from_string(SIGNS).search(text) != null


func _handles_type(type: StringName) -> bool:
	return type in [&"Resource", &"ThorpFile"]


func _get_resource_type(path: String) -> String:
	return "Resource" if _recognize_path(path, &"") else ""


func _get_resource_script_class(path: String) -> String:
	return "ThorpFile" if _recognize_path(path, &"") else ""


func _load(path: String, _original_path: String, _use_sub_threads: bool, _cache_mode: int) -> Variant:
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(path)
	if not ThorpFile._is_utf8(bytes):
		push_error("thorp: %s is not UTF-8. Save it as that in the program that wrote it." % path)
		return ERR_FILE_CORRUPT
	var file: ThorpFile = ThorpFile.new()
	file._take(bytes)
	return file
