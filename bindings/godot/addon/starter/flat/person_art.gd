@tool
extends RefCounted
## Draws one frame of a villager. Left is right, mirrored.
##
## A look has the colours [code]skin[/code], [code]hair[/code], [code]top[/code] and [code]legs[/code], and a list of what
## else it [code]has[/code]: child, stoop, dress, apron, beard, long_hair, bun, bald, straw_hat, cap or toque.

const Canvas = preload("canvas.gd")
const PropArt = preload("prop_art.gd")

const SIZE: Vector2i = Vector2i(24, 32)
## The row that the feet stand on.
const FOOT: int = 30
const BOOTS: Color = Color("54382f")
const STRAW: Color = Color("ecc766")

var _art: Canvas = Canvas.new(SIZE.x, SIZE.y)
var _look: Dictionary
var _way: String
var _clip: String
var _frame: int
var _stride: int
var _hips: int
var _neck: int


func _init(look: Dictionary, way: String, clip: String, frame: int) -> void:
	_look = look
	_way = "down" if clip == "lie" else way
	_clip = clip
	_frame = frame
	_stride = [1, 0, -1, 0][frame] if clip in ["walk", "carry"] else 0
	var bob: int = absi(_stride) if clip in ["walk", "carry"] else frame % 2 if clip in ["idle", "work"] else 0
	_hips = FOOT - (3 if _has("child") or clip == "sit" else 5)
	_neck = _hips - (5 if _has("child") else 6 if _has("stoop") else 7) + bob


func draw() -> Image:
	if _clip == "lie":
		return _draw_in_bed()
	_legs()
	_trunk()
	_head(_neck - 9)
	_hat(_neck - 9)
	_arms()
	_art.outline()
	_art.shadow(Vector2(12, FOOT), Vector2(6, 2))
	return _art.image


func _draw_in_bed() -> Image:
	_head(FOOT - 15)
	_art.outline()
	_art.pill(6, FOOT - 6, 12, 8 + _frame, Canvas.tone(PropArt.BLANKET, 0.12))
	_art.box(5, FOOT - 6, 14, 2, PropArt.LINEN)
	var y: int = 9 - _frame * 2
	_art.box(18, y, 4, 1, Color.WHITE)
	_art.dot(20, y + 1, Color.WHITE)
	_art.dot(19, y + 2, Color.WHITE)
	_art.box(18, y + 3, 4, 1, Color.WHITE)
	return _art.image


func _has(feature: String) -> bool:
	return feature in _look.has


func _colour(part: String, light: float = 0.0) -> Color:
	return Canvas.tone(Color(_look[part]), light)


func _legs() -> void:
	for side: int in [-1, 1]:
		var x: int = 11 + side * _stride * 2 - (1 if side < 0 else 0) if _way == "right" else 9 if side < 0 else 12
		var lift: int = 2 if side == _stride and _way != "right" else 0
		x += 3 if _clip == "sit" and _way == "right" else 0
		_art.box(x, _hips, 3, FOOT - _hips - lift, _colour("legs", -0.2 if side > 0 else 0.0))
		_art.box(x, FOOT - 2 - lift, 3, 2, Canvas.tone(BOOTS, 0.12 if side < 0 else 0.0))


func _trunk() -> void:
	var half: int = 3 if _way == "right" else 4
	_art.box(12 - half, _neck, half * 2, _hips - _neck, _colour("top"))
	_art.box(11 + half, _neck, 1, _hips - _neck, _colour("top", -0.2))
	_art.box(12 - half, _hips - 1, half * 2, 1, _colour("legs", -0.3))
	if _has("dress"):
		_art.slab(11 - half, _hips - 1, half * 2 + 2, FOOT - _hips - 1, _colour("top", -0.1))
	if _has("apron") and _way != "up":
		_art.box(14 if _way == "right" else 10, _neck + 2, 2 if _way == "right" else 4, _hips - _neck, PropArt.LINEN)


func _head(top: int) -> void:
	var hair: Color = _colour("skin" if _has("bald") else "hair")
	_art.pill(7, top + 1, 10, 8, _colour("hair" if _way == "up" else "skin"))
	_art.pill(7, top, 10, 4, hair)
	_art.box(9, top + 1, 3, 1, Canvas.tone(hair, 0.3))
	var length: int = 9 if _has("long_hair") else 4
	_art.box(7 if _way == "right" else 6, top + 2, 4 if _way == "right" else 2, length + int(_way == "right"), _colour("hair"))
	if _way != "right":
		_art.box(16, top + 2, 2, length, _colour("hair", -0.2))
	if _way == "up":
		_art.box(8, top + 4, 8, length, _colour("hair", -0.08))
	else:
		_face(top)
	if _has("bun"):
		_art.pill(7 if _way == "right" else 10, top - 2, 4, 3, _colour("hair", -0.12))


func _face(top: int) -> void:
	var is_asleep: bool = _clip == "lie"
	if _has("beard"):
		_art.pill(11 if _way == "right" else 8, top + 7, 6 if _way == "right" else 8, 3, _colour("hair"))
	for x: int in [14] if _way == "right" else [9, 14]:
		_art.box(x - int(is_asleep and x > 12), top + 5 + int(is_asleep), 1 + int(is_asleep), 2 - int(is_asleep), Canvas.INK)
	for x: int in [] if _has("beard") else [13] if _way == "right" else [8, 15]:
		_art.dot(x, top + 7, _colour("skin").lerp(Color("f2647c"), 0.45))
	if _clip == "talk" and _frame == 1:
		_art.box(15 if _way == "right" else 11, top + 7, 2, 1, Color("9c3f48"))


func _hat(top: int) -> void:
	if _has("straw_hat"):
		_art.pill(8, top - 2, 8, 5, STRAW)
		_art.box(8, top + 1, 8, 1, PropArt.RED)
		_art.slab(4, top + 2, 16, 2, STRAW)
	elif _has("cap"):
		_art.pill(7, top - 1, 10, 4, _colour("top", -0.1))
		_art.box(7, top + 2, 12 if _way == "right" else 10, 1, _colour("top", -0.35))
	elif _has("toque"):
		_art.pill(6, top - 4, 12, 4, PropArt.LINEN)
		_art.slab(8, top - 1, 8, 3, PropArt.LINEN)


func _arms() -> void:
	var is_reaching: bool = _clip in ["carry", "give", "work"]
	for side: int in [1] if _way == "right" else [-1, 1]:
		var x: int = 11 - _stride * 2 + 2 * int(is_reaching) if _way == "right" else 11 + side * 5
		var length: int = 2 if is_reaching or _clip == "talk" and _frame == 1 and side > 0 else _hips - _neck - 3
		length += side * _stride if _way != "right" and not is_reaching else 0
		_art.box(x, _neck + 1, 2, length, _colour("top", -0.25))
		_art.box(x, _neck + 1 + length, 2, 2, _colour("skin"))
	if is_reaching and _way != "up":
		_held(17 if _way == "right" else 12)


func _held(x: int) -> void:
	match _clip:
		"carry":
			_art.slab(x - 4, _neck + 2, 8, 5, PropArt.WOOD)
			_art.box(x - 3, _neck + 1, 6, 1, PropArt.WARES[0])
		"give":
			_art.box(x, _neck + 2 - _frame, 1, 4, PropArt.WARES[2])
			_art.pill(x - 1, _neck - _frame, 3, 3, PropArt.WARES[4])
		"work" when _has("straw_hat"):
			_art.box(16 if _way == "right" else 18, _neck - 3 + _frame * 4, 1, 8, PropArt.WOOD)
			_art.slab(16 if _way == "right" else 17, _neck - 4 + _frame * 10, 4, 2, PropArt.STONE)
		"work":
			_art.slab(x - 2 + _frame, _neck + 3, 4, 3, PropArt.WARES[1])
