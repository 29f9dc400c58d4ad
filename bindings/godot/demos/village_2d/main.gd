extends Node
## The demo's keys, its camera, and sleeping till morning. Talk, gifts, shopping and doors need no script.

const Hud = preload("hud.gd")

const SAVE: String = "user://millbrook.save"
const WAKING_HOUR: float = 7.0
## As village.toml has it, and a little after it begins.
const FEAST_WEEKDAY: String = "saturday"
const FEAST_HOUR: float = 20.4
const OUTDOOR_ZOOM: float = 2.0
const INDOOR_ZOOM: float = 3.0
const OVERCAST_PER_SECOND: float = 1.5

var _is_raining: bool = false
var _is_indoors: bool = false

@onready var _hud: Hud = Hud.new()
@onready var _town: ThorpTown = $"../Town"
@onready var _camera: Camera2D = $"../Player/Camera"
@onready var _daylight: ThorpDaylight = $"../Sky/Daylight"
@onready var _camera_lift: Vector2 = _camera.position


func _ready() -> void:
	add_child(_hud)
	_town.started.connect(_on_started)
	_town.room_shown.connect(_on_room_shown)
	($"../Player/Reach" as ThorpReach).thing_used.connect(_on_thing_used)
	_frame_view()


func _process(delta: float) -> void:
	if _town.is_running():
		_daylight.overcast = move_toward(_daylight.overcast, float(_is_raining and not _is_indoors), OVERCAST_PER_SECOND * delta)
		_hud.show_day(_town.get_clock(), _is_raining and not _is_indoors, delta)


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo() or not _town.is_running():
		return
	match (event as InputEventKey).keycode:
		KEY_R:
			_set_rain(not _is_raining)
		KEY_F:
			_wait_for_feast()
		KEY_K:
			_save()
		KEY_L when FileAccess.file_exists(SAVE):
			_hud.tell("Loaded." if _town.load_from(SAVE) else "That save cannot be loaded.")


func _save() -> void:
	var error: Error = await _town.save_to(SAVE)
	_hud.tell("Saved." if error == OK else "It could not be saved.")


func _set_rain(is_raining: bool) -> void:
	_is_raining = is_raining
	_town.set_variable("rain", float(is_raining))


func _wait_for_feast() -> void:
	var clock: Dictionary = _town.get_clock()
	var facts: Dictionary = _town.get_facts()
	var days: float = _hud.weekdays.find(FEAST_WEEKDAY) - clock.weekday + (FEAST_HOUR - clock.hour) / facts.hours
	if not clock.skipping:
		_set_rain(false)
		_town.skip(fposmod(days, _hud.weekdays.size()) * facts.day_seconds)


func _on_started() -> void:
	_hud.weekdays = _town.get_facts().weekdays
	_is_raining = _town.get_variable("rain") > 0


func _on_thing_used(_thing: String, verb: String) -> void:
	if verb == "lie":
		_town.release("player")
		_town.skip_to_hour(WAKING_HOUR)


func _on_room_shown(_zone: String, room: Node) -> void:
	_is_indoors = room != _town.ground
	_frame_view()


## A room fits on the screen, so there the camera stands still.
func _frame_view() -> void:
	_camera.top_level = _is_indoors
	_camera.position = Vector2(_camera.limit_right, _camera.limit_bottom) / 2 if _is_indoors else _camera_lift
	_camera.zoom = Vector2.ONE * (INDOOR_ZOOM if _is_indoors else OUTDOOR_ZOOM)
