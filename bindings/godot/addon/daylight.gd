@tool
@icon("icons/daylight.svg")
class_name ThorpDaylight
extends ThorpPart
## Lights its parent by the town's clock. A [CanvasModulate] takes the colour of the hour, and a
## [DirectionalLight3D] crosses the sky as the sun and the moon. Any other light is lit at dusk, and
## anything else is shown only then.

## As shares of the day.
const SUNRISE: float = 0.21
const SUNSET: float = 0.85
const LOWEST_SUN_RADIANS: float = 0.14
const HIGHEST_SUN_RADIANS: float = 0.9
## Of the light's colour: at the first, lamps are fully lit, and at the second they are out.
const LAMP_LUMINANCES: Vector2 = Vector2(0.45, 0.8)
const OVERCAST_TINT: Color = Color(0.66, 0.72, 0.82)
const SKY_PROPERTIES: Array[StringName] = [&"sky_top_color", &"sky_horizon_color", &"ground_horizon_color", &"ground_bottom_color"]

## The light's colour, from midnight to midnight.
@export var colours: Gradient = preload("screen/daylight.tres")
## How grey the day is.
@export_range(0, 1, 0.01) var overcast: float = 0.0
## With a sun: its ambient light, fog and procedural sky are tinted too.
@export var surroundings: WorldEnvironment

## Each is an object, a property, and what that was as you made it.
var _originals: Array[Array] = []
## It is found late, since the town may start while this room is put away.
var _air: Environment


func _process(_delta: float) -> void:
	if not _is_live():
		return
	if _air == null and is_instance_valid(surroundings) and surroundings.environment != null:
		_keep_air(surroundings.environment)
	var share: float = _live.get_clock().hour / _live._facts.hours
	var colour: Color = colours.sample(share) * Color.WHITE.lerp(OVERCAST_TINT, overcast)
	var darkness: float = 1 - smoothstep(LAMP_LUMINANCES.x, LAMP_LUMINANCES.y, colour.get_luminance())
	var parent: Node = get_parent()
	if parent is DirectionalLight3D:
		_move_sun(parent, share)
	elif parent is not CanvasModulate:
		parent.set(&"visible", darkness > 0)
	for original: Array in _originals:
		var value: Variant = original[2] * colour if original[2] is Color else original[2] * darkness
		(original[0] as Object).set(original[1], value)


## Both rise in the east, and each has its part of the day.
func _move_sun(sun: DirectionalLight3D, share: float) -> void:
	var is_day: bool = share >= SUNRISE and share < SUNSET
	var way: float = inverse_lerp(SUNRISE, SUNSET, share) if is_day else fposmod(share - SUNSET, 1) / (1 - SUNSET + SUNRISE)
	sun.global_rotation = Vector3(-lerpf(LOWEST_SUN_RADIANS, HIGHEST_SUN_RADIANS, sin(way * PI)), PI / 2 - way * PI, 0)
	sun.shadow_opacity = smoothstep(0, LOWEST_SUN_RADIANS, sin(way * PI)) * (1 - overcast * 0.8)


func _arrive() -> void:
	var parent: Node = get_parent()
	if parent is CanvasModulate or parent is DirectionalLight3D:
		_keep(parent, &"color" if parent is CanvasModulate else &"light_color")
	elif parent is Light2D or parent is Light3D:
		_keep(parent, &"energy" if parent is Light2D else &"light_energy")


func _keep_air(air: Environment) -> void:
	_air = air
	for property: StringName in [&"ambient_light_color", &"fog_light_color", &"background_color"]:
		_keep(air, property)
	if air.sky != null and air.sky.sky_material is ProceduralSkyMaterial:
		for property: StringName in SKY_PROPERTIES:
			_keep(air.sky.sky_material, property)


func _keep(object: Object, property: StringName) -> void:
	_originals.append([object, property, object.get(property)])


func _clear() -> void:
	for original: Array in _originals:
		(original[0] as Object).set(original[1], original[2])
	_originals = []
	_air = null


func _sends_commands() -> bool:
	return false


func _follows_player() -> bool:
	return false


func _find_own_mistakes() -> PackedStringArray:
	return [] if colours != null else ["It needs colours."]
