@tool
class_name ThorpProbe
extends Node
## The game's end of the editor's debugger tab. A town has one only while a debugger is attached.

const CAPTURE: StringName = &"thorp"
const SECONDS_BETWEEN_REPORTS: float = 0.3
const MOST_LISTED: int = 200
## On the screen, in a [ThorpSheet]'s pixels.
const PICKING_REACH: float = 60.0
const MARK_METRES: float = 2.0
const MONITORS: PackedStringArray = ["people", "bodies", "tracked", "ticks per second", "simulation ms per second", "dropped events"]

## The one that has the debugger's ear, if there are several towns.
static var _listening: ThorpProbe

var _is_watched: bool = false
var _is_picking: bool = false
var _search: String = ""
var _picked: String = ""
var _picked_id: int = 0
var _until_report: float = 0.0
var _overlays: Dictionary[String, ThorpOverlay] = {}
## The overlays' parent, which keeps to the middle of the view.
var _centre: Node
var _sheet: ThorpSheet = ThorpSheet.new()
var _readings: Dictionary[String, float] = {}
var _statistics: Dictionary = {}

@onready var _town: ThorpTown = get_parent()


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	_centre = Node2D.new() as Node if _town.is_2d else Node3D.new()
	add_child(_centre)
	add_child(_sheet)
	_sheet.root.draw.connect(_draw_mark)
	_town.started.connect(_town.set_profiling.bind(true))
	_town.reloaded.connect(func(_event: Dictionary) -> void: _send("reloaded", ""))


func _exit_tree() -> void:
	if _listening == self:
		_listening = null
		EngineDebugger.unregister_message_capture(CAPTURE)
		for monitor: String in MONITORS:
			Performance.remove_custom_monitor("thorp/" + monitor)


func _process(delta: float) -> void:
	if not _town.is_running():
		return
	if _listening == null:
		_listen()
	if not _overlays.is_empty():
		_centre.set(&"global_position", _middle_of_view())
	if _picked_id != 0:
		_sheet.root.queue_redraw()
	_until_report -= delta
	if _listening == self and _until_report <= 0:
		_until_report = SECONDS_BETWEEN_REPORTS
		_take_readings()
		if _is_watched:
			_report()


func _input(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if not _is_picking or click == null or not click.pressed or not _town.is_running():
		return
	get_viewport().set_input_as_handled()
	var least: float = PICKING_REACH
	for person: int in _town.get_body_ids(_town.shown_zone):
		var middle: Variant = _sheet.point_over(_town.get_body(person).at, MARK_METRES / 2 * _town.units_per_metre)
		if middle != null and (click.position / _sheet.scale).distance_to(middle) < least:
			least = (click.position / _sheet.scale).distance_to(middle)
			_picked = (_town._ask_patiently(_town.identify.bind(person)) as Dictionary).get("key", "")
	_is_picking = least == PICKING_REACH


func _listen() -> void:
	_listening = self
	EngineDebugger.register_message_capture(CAPTURE, _on_message)
	for monitor: String in MONITORS:
		Performance.add_custom_monitor("thorp/" + monitor, func() -> float: return _readings.get(monitor, 0.0))
	_send("hello", {overlays = _town.get_overlay_names(), facts = _town._facts})


func _send(message: String, value: Variant) -> void:
	EngineDebugger.send_message("%s:%s" % [CAPTURE, message], [value])


func _on_message(message: String, values: Array) -> bool:
	if not _town.is_running():
		return true
	match message:
		"watch":
			_is_watched = values[0]
		"search":
			_search = values[0]
		"pick":
			_picked = values[0]
		"pick_in_view":
			_is_picking = values[0]
		"overlay":
			_show_overlay(values[0], values[1])
		"reload":
			_reload(values[0])
		"set_speed", "skip_to_hour", "skip", "request_tick", "set_variable":
			_town.callv(message, values)
		_:
			return false
	_until_report = 0
	return true


func _reload(drafts: Dictionary) -> void:
	_town._drafts.assign(drafts)
	if _town.role in [ThorpTown.Role.ALONE, ThorpTown.Role.HOST] and _town.reload_files() == 0:
		_send("reloaded", "The edits could not be taken. The debugger's errors say why.")


func _show_overlay(overlay: String, is_shown: bool) -> void:
	if overlay in _overlays:
		_overlays[overlay].queue_free()
		_overlays.erase(overlay)
	if is_shown:
		_overlays[overlay] = ThorpOverlay.new()
		_overlays[overlay].overlay = overlay
		_overlays[overlay].town = _town
		_centre.add_child(_overlays[overlay])


func _middle_of_view() -> Variant:
	if _town.is_2d:
		return get_viewport().get_canvas_transform().affine_inverse() * get_viewport().get_visible_rect().get_center()
	var camera: Camera3D = get_viewport().get_camera_3d()
	return camera.global_position if camera != null else Vector3.ZERO


func _take_readings() -> void:
	var clock: Dictionary = _town.get_clock()
	_readings.merge({"people": clock.people, "bodies": clock.bodies, "dropped events": clock.dropped_events}, true)
	var now: Dictionary = _town._ask_within(0, _town.get_statistics)
	if now.is_empty():
		return
	if not _statistics.is_empty() and now.ticks >= _statistics.ticks:
		var seconds: float = (now.clock_ms - _statistics.clock_ms) / 1000
		_readings["ticks per second"] = (now.ticks - _statistics.ticks) / seconds
		_readings["simulation ms per second"] = (_busy_ms(now) - _busy_ms(_statistics)) / seconds
	_readings["tracked"] = now.levels.tracked
	_statistics = now


static func _busy_ms(statistics: Dictionary) -> float:
	var total: float = 0
	for context: Dictionary in statistics.contexts:
		total += context.busy_ms if context.kind == "simulation" else 0.0
	return total


func _report() -> void:
	var people: Array[Dictionary] = []
	for person: int in _town.people_named(_search, MOST_LISTED):
		people.append(_town.identify(person))
	var variables: Dictionary = {}
	for key: String in _town._facts.variables:
		variables[key] = _town.get_variable(key)
	var report: Dictionary = {
		clock = _town.get_clock(), speed = _town._speed, readings = _readings, variables = variables,
		people = people, picked = _picked, is_picking = _is_picking,
	}
	_picked_id = _town.find_person(_picked) if _picked != "" else 0
	if _picked_id != 0:
		report.merge({why = _town.explain(_picked_id), life = _town.get_life(_picked_id), brief = _town.get_brief(_picked_id)})
	_sheet.root.queue_redraw()
	_send("report", report)


func _draw_mark() -> void:
	var body: Dictionary = _town.get_body(_picked_id) if _town.is_running() else {}
	if body.is_empty() or not _town._is_same_zone(body.zone, _town.shown_zone):
		return
	var tip: Variant = _sheet.point_over(body.at, MARK_METRES * _town.units_per_metre)
	if tip != null:
		_sheet.root.draw_colored_polygon([tip, tip + Vector2(-8, -14), tip + Vector2(8, -14)], Color.GOLD)
