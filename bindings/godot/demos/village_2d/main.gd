extends Node2D
## The starter village, in pixels. The inn has an inside, rain changes people's plans, and on the
## first evening there is a feast.

const Person := preload("person.gd")
const Scenery := preload("scenery.gd")
const METRES_PER_SECOND: float = 3.0
const MORNING_HOUR: float = 12.0
const FEAST_HOUR: float = 18.95
const DOOR_REACH_METRES: float = 0.7
## By zone: the way that someone walks who has just come through the inn's door.
const WAYS_IN: Dictionary[String, Vector2] = {"village": Vector2.DOWN, "inn": Vector2.UP}
const DUSK: Color = Color(0.72, 0.62, 0.72)
const OVERCAST: Color = Color(0.68, 0.74, 0.85)
const HINT: String = "Arrows: walk.  R: rain.  F: wait for the feast.  The lit door is the inn's."

var zone: String = "village"
var _is_raining: bool = false

@onready var _town: ThorpTown = $Town
@onready var _player: Person = $Player
@onready var _parts: Array[ThorpPart] = [$Player/Avatar, $Player/Observer]
@onready var _scenery: Dictionary[String, Scenery] = {"village": $Village/Scenery, "inn": $Inn/Scenery}
@onready var _rain: CPUParticles2D = $Hud/Rain
@onready var _light: CanvasModulate = $Light
@onready var _status: Label = $Hud/Status


func _process(delta: float) -> void:
	if not _town.is_running():
		return
	_walk(Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down"), delta)
	var hour: float = _town.get_clock().hour
	var sky: Color = Color.WHITE.lerp(DUSK, smoothstep(5, 8, absf(hour - 13)))
	_rain.visible = _is_raining and zone == "village"
	_light.color = sky * OVERCAST if _rain.visible else sky
	_status.text = "Millbrook, %02d:%02d\n%s" % [hour, fmod(hour, 1) * 60, HINT]


func _unhandled_key_input(event: InputEvent) -> void:
	var key: InputEventKey = event as InputEventKey
	if key == null or not key.pressed or key.echo:
		return
	if key.keycode == KEY_R:
		_is_raining = not _is_raining
		_town.set_variable("rain", 1 if _is_raining else 0)
	elif key.keycode == KEY_F:
		_town.skip_to_hour(FEAST_HOUR)


func _on_town_started() -> void:
	for scenery: Scenery in _scenery.values():
		scenery.show_map(_town.get_map())
	_town.skip_to_hour(MORNING_HOUR)


func _walk(way: Vector2, seconds: float) -> void:
	var velocity: Vector2 = way * METRES_PER_SECOND * _town.units_per_metre
	for step: Vector2 in [Vector2(velocity.x * seconds, 0), Vector2(0, velocity.y * seconds)]:
		if _scenery[zone].is_open(_player.position + step):
			_player.position += step
	_player.show_motion(velocity, way)
	if _player.position.distance_to(_scenery[zone].door) < DOOR_REACH_METRES * _town.units_per_metre:
		_enter("inn" if zone == "village" else "village")


func _enter(new_zone: String) -> void:
	zone = new_zone
	_player.position = _scenery[zone].door + WAYS_IN[zone] * 2 * DOOR_REACH_METRES * _town.units_per_metre
	for part: ThorpPart in _parts:
		part.zone = zone
	for scenery: Scenery in _scenery.values():
		(scenery.get_parent() as Node2D).visible = scenery.zone == zone
