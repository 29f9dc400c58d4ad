@tool
extends Logger
## Counts failures. Every error that Godot shows is one, unless a test has taken it as expected.

## A release build of Godot complains of its own handlers for these: the first whenever a multiplayer
## that has carried an RPC is reset, and the rest whenever a control leaves a container.
const GODOTS_OWN_SIGNALS = ["tree_exited", "size_flags_changed", "visibility_changed"]

var failures = 0
var errors = []
var warnings = []
var _mutex = Mutex.new()


func _init():
	OS.add_logger(self)


func _log_error(_function, _file, _line, code, rationale, _notify, type, _backtraces):
	var is_godots_own = not OS.is_debug_build() and GODOTS_OWN_SIGNALS.any(func(name): return "'%s'" % name in rationale)
	if not is_godots_own:
		_mutex.lock()
		(warnings if type == ERROR_TYPE_WARNING else errors).append(code + rationale)
		_mutex.unlock()


func that(is_true, what = ""):
	if not is_true:
		failures += 1
		var stack = get_stack()
		print("FAILED: ", what, " ", stack.slice(1, 3).map(func(at): return "%s:%d" % [at.source, at.line]))


func equal(got, wanted):
	that(got == wanted, "%s is not %s" % [got, wanted])


## Just one error has been shown, and it has these words.
func error(words):
	that(errors.size() == 1 and words in errors[0], "'%s' was not the one error of %s" % [words, errors])
	errors.clear()


func no_errors():
	that(errors.is_empty(), "errors were shown: %s" % [errors])
	errors.clear()


## Whether `condition` comes to hold within a minute of frames.
func soon(condition):
	var caller = get_stack().slice(1, 2)
	var deadline = Time.get_ticks_msec() + 60000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await Engine.get_main_loop().process_frame
	that(condition.call(), "it never happened, at %s" % [caller])


func frames(count):
	for frame in count:
		await Engine.get_main_loop().process_frame


## Into the folder that follows `--`, if there is one.
func screenshot(name):
	for folder in OS.get_cmdline_user_args():
		RenderingServer.render_loop_enabled = true
		await frames(3)
		RenderingServer.force_draw()  # The editor draws only when it sees a need.
		var picture = Engine.get_main_loop().root.get_texture().get_image()
		var colours = {}
		for index in 2000:
			colours[picture.get_pixel(index * 37 % picture.get_width(), index * 101 % picture.get_height())] = true
		that(colours.size() > 4, "the picture is blank")
		equal(picture.save_png(folder.path_join(name + ".png")), OK)
		RenderingServer.render_loop_enabled = false


func finish():
	no_errors()
	OS.remove_logger(self)
	print("All passed" if failures == 0 else "%d failed" % failures)
	Engine.get_main_loop().quit(0 if failures == 0 else 1)
