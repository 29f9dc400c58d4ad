@tool
class_name ThorpRecorder
extends RefCounted
## Writes what a town records to a file, as it goes, so that a crash loses at most a frame of it.

var _file: FileAccess


## For a new world. With an empty path, nothing is written.
func begin(path: String) -> void:
	_file = null
	if path != "":
		_file = FileAccess.open(path, FileAccess.WRITE)
		if _file == null:
			push_error("thorp: cannot record to %s: %s" % [path, error_string(FileAccess.get_open_error())])


func append(town: ThorpTown) -> void:
	if _file != null:
		_store(town.take_recording(), town.get_last_error())


## Makes the file whole as it stands. It can still be added to.
func mark(town: ThorpTown) -> void:
	if _file != null:
		_store(town._ask_patiently(town.take_recording.bind(true)), "")


func finish(town: ThorpTown) -> void:
	mark(town)
	_file = null


func _store(bytes: PackedByteArray, failure: String) -> void:
	if failure == "" and not bytes.is_empty() and not _file.store_buffer(bytes):
		failure = "the file cannot be written"
	if failure != "":
		push_error("thorp: the recording to %s has stopped: %s" % [_file.get_path(), failure])
		_file = null
	elif not bytes.is_empty():
		_file.flush()
