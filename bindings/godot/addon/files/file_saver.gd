@tool
class_name ThorpFileSaver
extends ResourceFormatSaver
## Saves a [ThorpFile] as the text that it is.


func _recognize(resource: Resource) -> bool:
	return resource is ThorpFile


func _get_recognized_extensions(resource: Resource) -> PackedStringArray:
	return ["toml"] if resource is ThorpFile else []


## If another program has changed the file meanwhile, its version is kept beside it.
func _save(resource: Resource, path: String, _flags: int) -> Error:
	var file: ThorpFile = resource as ThorpFile
	var bytes: PackedByteArray = file.get_bytes()
	if path == file.resource_path and FileAccess.file_exists(path) and FileAccess.get_file_as_bytes(path) not in [file._stored, bytes]:
		var kept: String = "%s.%d.bak" % [path, FileAccess.get_modified_time(path)]
		if DirAccess.copy_absolute(path, kept) != OK:
			return ERR_FILE_CANT_WRITE
		push_warning("thorp: %s was also changed outside the editor. That version is now %s." % [path, kept])
	var error: Error = ThorpSaver.replace_file(path, bytes)
	if error == OK:
		file._stored = bytes
	return error
