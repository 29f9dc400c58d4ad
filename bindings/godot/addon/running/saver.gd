@tool
class_name ThorpSaver
extends RefCounted
## A town's saves that are asked for and not yet made. Each holds the commands sent before it.

const LONGEST_WAIT_MILLISECONDS: int = 60000

var _world: ThorpWorld
var _requests: Array[Request] = []
var _has_begun: bool = false


class Request:
	signal done(result: Variant)

	## Otherwise the bytes are wanted.
	var is_to_file: bool
	var path: String


func _init(world: ThorpWorld) -> void:
	_world = world


func ask(path: String, is_to_file: bool) -> Signal:
	var request: Request = Request.new()
	request.path = path
	request.is_to_file = is_to_file
	_requests.append(request)
	_go_on()
	return request.done


## Waits for them all, since the world is about to go.
func finish() -> void:
	var deadline: int = Time.get_ticks_msec() + LONGEST_WAIT_MILLISECONDS
	while not _requests.is_empty():
		if Time.get_ticks_msec() > deadline:
			push_error("thorp: the save failed: the town does not answer")
			_end(PackedByteArray())
		else:
			OS.delay_msec(1)
			_go_on()


func _go_on() -> void:
	while not _requests.is_empty():
		_has_begun = _has_begun or _world._begin_save()
		var save: Variant = _world._take_save() if _has_begun else null
		if save == null:
			if not _world.has_shown_error():
				push_error("thorp: the save failed: %s" % _world.get_last_error())
			_end(PackedByteArray())
		elif save != PackedByteArray():
			_end(save)
		else:
			# The tree's own signal comes even while it is paused.
			var frames: Signal = (Engine.get_main_loop() as SceneTree).process_frame
			if not frames.is_connected(_go_on):
				frames.connect(_go_on, CONNECT_ONE_SHOT)
			return


func _end(save: PackedByteArray) -> void:
	_has_begun = false
	var request: Request = _requests.pop_front()
	var result: Variant = save
	if request.is_to_file:
		result = FAILED if save.is_empty() else replace_file(request.path, save)
	# Whoever waits goes on outside the town's own calls, and so may do anything to it.
	_answer.call_deferred(request, result)


static func _answer(request: Request, result: Variant) -> void:
	request.done.emit(result)


## The old file is replaced only by a whole new one.
static func replace_file(path: String, save: PackedByteArray) -> Error:
	var unfinished: String = path + ".unfinished"
	var file: FileAccess = FileAccess.open(unfinished, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	file.store_buffer(save)
	file.close()
	if FileAccess.get_file_as_bytes(unfinished) != save:
		DirAccess.remove_absolute(unfinished)
		return ERR_FILE_CANT_WRITE
	return DirAccess.rename_absolute(unfinished, path)
