extends Node2D
## A figure of a few pixels, with its feet at the node. ThorpBodies calls the `_thorp` functions.

const GOLDEN_RATIO: float = 0.618034
const STRIDE_MILLISECONDS: float = 180.0
const WALKING_PIXELS_PER_SECOND: float = 3.0
const SKIN: Color = Color(0.96, 0.78, 0.62)
const DARK: Color = Color(0.2, 0.14, 0.12)

var _coat: Color = Color(0.9, 0.15, 0.15)
var _hair: Color = Color(0.95, 0.8, 0.3)
var _facing: Vector2 = Vector2.DOWN
var _walks: bool = false
var _speaks: bool = false


func _thorp_shown(_town: ThorpTown, person: int) -> void:
	var variety: float = fmod(person % 1000 * GOLDEN_RATIO, 1)
	_coat = Color.from_hsv(variety, 0.5, 0.8)
	_hair = Color.from_hsv(0.07, 0.6, 0.2 + 0.5 * fmod(variety * 7, 1))


func _thorp_ticked(body: Dictionary) -> void:
	_speaks = body.speaking
	show_motion(body.velocity, Vector2.from_angle(body.rotation + body.head_turn))


func show_motion(velocity: Vector2, facing: Vector2) -> void:
	_walks = velocity.length() > WALKING_PIXELS_PER_SECOND
	_facing = facing if facing != Vector2.ZERO else _facing
	queue_redraw()


func _draw() -> void:
	var lifted: int = int(Time.get_ticks_msec() / STRIDE_MILLISECONDS) % 2 if _walks else -1
	draw_rect(Rect2(-3, -1, 6, 2), Color(0, 0, 0, 0.25))
	for leg: int in 2:
		draw_rect(Rect2(-2 + 2 * leg, -3, 2, 2 if leg == lifted else 3), DARK)
	draw_rect(Rect2(-3, -8, 6, 5), _coat)
	draw_rect(Rect2(-3, -13, 6, 5), _hair)
	if _facing.y > -0.7:
		var aside: float = roundf(_facing.x)
		draw_rect(Rect2(-2 + aside, -11, 4, 3), SKIN)
		for eye: float in [-2.0, 1.0] if aside == 0 else [aside * 1.5 - 0.5]:
			draw_rect(Rect2(eye, -11, 1, 1), DARK)
	if _speaks:
		draw_rect(Rect2(2, -19, 7, 5), Color.WHITE)
		for dot: int in 3:
			draw_rect(Rect2(3 + 2 * dot, -17, 1, 1), DARK)
