@tool
extends RefCounted
## Draws furniture and whatever else stands about. A prop's origin is the middle of its picture.

const Canvas = preload("canvas.gd")

const SIZE: int = 80
## What blocks, in pixels from the origin; whether people are always drawn over it; and where its lamp is.
const PROPS: Dictionary[String, Dictionary] = {
	"bench": {is_flat = true, blocks = Rect2(-15, -12, 30, 4)},
	"stool": {is_flat = true},
	"bed": {is_flat = true, blocks = Rect2(-8, -18, 16, 12)},
	"rug": {is_flat = true},
	"window": {is_flat = true},
	"table": {blocks = Rect2(-11, -9, 22, 9)},
	"counter": {blocks = Rect2(-24, -7, 48, 7)},
	"shelf": {blocks = Rect2(-15, -6, 30, 6)},
	"barrel": {blocks = Rect2(-6, -7, 12, 7)},
	"plant": {blocks = Rect2(-4, -5, 8, 5)},
	"hearth": {blocks = Rect2(-14, -6, 28, 6), lamp = Vector2(0, -4)},
	"lamp": {blocks = Rect2(-2, -3, 4, 3), lamp = Vector2(0, -14)},
	"well": {blocks = Rect2(-11, -12, 22, 12)},
	"stall": {blocks = Rect2(-20, -5, 40, 5)},
	"bunting": {},
}
const WOOD: Color = Color("b57b48")
const DARK_WOOD: Color = Color("7a4e38")
const STONE: Color = Color("a39a98")
const IRON: Color = Color("4a4660")
const LINEN: Color = Color("fff6e0")
const RED: Color = Color("d1554f")
const BLANKET: Color = Color("5b86c9")
const WARES: Array[Color] = [Color("e8604f"), Color("ffd45e"), Color("6dbb63"), Color("6aa5e8"), Color("f29ac2")]


static func draw(kind: String) -> Canvas:
	var art: Canvas = Canvas.new(SIZE, SIZE)
	var brushes: Dictionary[String, Callable] = {
		"bench": _bench, "stool": _stool, "bed": _bed, "rug": _rug, "window": _window, "table": _table,
		"counter": _counter, "shelf": _shelf, "barrel": _barrel, "plant": _plant, "hearth": _hearth,
		"lamp": _lamp, "well": _well, "stall": _stall, "bunting": _bunting,
	}
	brushes[kind].call(art)
	if kind not in ["rug", "bunting"]:
		art.outline()
	if "blocks" in PROPS[kind]:
		art.shadow(Vector2(41, 40), Vector2(PROPS[kind].blocks.size.x / 2 + 3, 3))
	return art


## Only the glass of a lamp, to lay over it at night.
static func draw_flame() -> Canvas:
	var art: Canvas = Canvas.new(SIZE, SIZE)
	art.box(38, 11, 4, 6, Color("ffe9a0"))
	return art


static func _bench(art: Canvas) -> void:
	for x: int in [26, 52]:
		art.box(x, 26, 2, 15, DARK_WOOD)
	for y: int in [26, 30]:
		art.slab(24, y, 32, 3, WOOD)
	art.slab(24, 34, 32, 5, Canvas.tone(WOOD, 0.15))


static func _stool(art: Canvas) -> void:
	art.box(36, 37, 2, 4, DARK_WOOD)
	art.box(42, 37, 2, 4, DARK_WOOD)
	art.pill(35, 33, 10, 5, RED)


static func _bed(art: Canvas) -> void:
	art.slab(31, 20, 18, 30, DARK_WOOD)
	art.slab(31, 19, 18, 5, WOOD)
	art.box(32, 24, 16, 22, Canvas.tone(LINEN, -0.14))
	art.pill(33, 25, 14, 7, LINEN)
	art.slab(32, 34, 16, 13, BLANKET)
	for square: int in 12:
		art.box(33 + square % 4 * 4, 37 + (square >> 2) * 3, 2, 1, Canvas.tone(BLANKET, 0.35))
	art.box(32, 34, 16, 2, LINEN)
	art.slab(31, 46, 18, 4, WOOD)


static func _rug(art: Canvas) -> void:
	var rings: Array[Color] = [Color("8f3f4a"), RED, Color("f0c987"), RED, Color("b0484c"), Color("f0c987")]
	for ring: int in rings.size():
		art.oval(Vector2(40, 40), Vector2(30 - ring * 4, 18 - ring * 2.8), rings[ring])


static func _window(art: Canvas) -> void:
	art.slab(32, 32, 16, 14, DARK_WOOD)
	art.slab(34, 34, 12, 10, Color("a8dcf0"))
	art.box(39, 34, 1, 10, DARK_WOOD)
	art.slab(31, 31, 4, 13, RED)
	art.slab(45, 31, 4, 13, RED)


static func _table(art: Canvas) -> void:
	art.box(30, 34, 3, 6, DARK_WOOD)
	art.box(47, 34, 3, 6, DARK_WOOD)
	art.slab(28, 24, 24, 12, DARK_WOOD)
	art.slab(28, 24, 24, 10, Canvas.tone(WOOD, 0.3))
	art.box(35, 24, 10, 11, LINEN)
	art.pill(37, 26, 7, 4, Color("d9903f"))
	art.slab(30, 26, 3, 4, WARES[3])
	art.slab(47, 27, 3, 4, WARES[0])


static func _counter(art: Canvas) -> void:
	art.slab(16, 31, 48, 9, DARK_WOOD)
	for x: int in range(18, 62, 9):
		art.box(x, 34, 7, 4, Canvas.tone(DARK_WOOD, 0.12))
	art.slab(15, 27, 50, 6, Canvas.tone(WOOD, 0.3))
	for index: int in 3:
		art.slab([19, 24, 57][index], 25, 3, 5, WARES[index])


static func _shelf(art: Canvas) -> void:
	art.slab(25, 12, 30, 28, WOOD)
	for row: int in 3:
		art.box(27, 15 + row * 8, 26, 6, Canvas.tone(DARK_WOOD, -0.35))
		for jar: int in 5:
			var short: int = (jar + row) % 3
			art.slab(28 + jar * 5, 16 + row * 8 + short, 3, 5 - short, WARES[(jar + row * 2) % WARES.size()])


static func _barrel(art: Canvas) -> void:
	art.pill(34, 26, 12, 14, WOOD)
	art.box(43, 27, 2, 12, Canvas.tone(WOOD, -0.2))
	art.box(34, 32, 12, 1, IRON)
	art.box(34, 37, 12, 1, IRON)
	art.oval(Vector2(40, 28), Vector2(5, 2), Canvas.tone(WOOD, 0.35))


static func _plant(art: Canvas) -> void:
	art.slab(36, 33, 8, 7, Color("c9704a"))
	art.clump(Vector2(40, 28), 6, Color("4d9c48"))
	for index: int in 4:
		art.pill([35, 39, 42, 38][index], [26, 23, 27, 29][index], 3, 3, WARES[4])


static func _hearth(art: Canvas) -> void:
	_stones(art, Rect2i(31, 4, 18, 16))
	_stones(art, Rect2i(25, 20, 30, 20))
	art.slab(24, 19, 32, 3, DARK_WOOD)
	art.pill(32, 26, 16, 14, Canvas.INK)
	art.oval(Vector2(40, 35), Vector2(5, 5), Color("f2762e"))
	art.oval(Vector2(40, 36), Vector2(2.5, 3.5), Color("ffe27a"))
	art.box(34, 38, 12, 2, DARK_WOOD)


static func _stones(art: Canvas, area: Rect2i) -> void:
	for y: int in range(area.position.y, area.end.y, 4):
		for x: int in range(area.position.x, area.end.x, 6):
			art.slab(x, y, 6, 4, Canvas.tone(STONE, Canvas.noise(x, y) * 0.35 - 0.15))


static func _lamp(art: Canvas) -> void:
	art.box(39, 17, 2, 22, IRON)
	art.slab(38, 37, 4, 3, IRON)
	art.pill(37, 9, 6, 10, IRON)
	art.box(36, 10, 8, 1, IRON)
	art.box(38, 11, 4, 6, Color("e8e2b8"))


static func _well(art: Canvas) -> void:
	_stones(art, Rect2i(28, 32, 24, 8))
	art.oval(Vector2(40, 30), Vector2(12, 5), Canvas.tone(STONE, 0.35))
	art.oval(Vector2(40, 30), Vector2(8, 3), Color("2f5f9a"))
	art.box(29, 14, 2, 17, DARK_WOOD)
	art.box(49, 14, 2, 17, DARK_WOOD)
	art.box(40, 14, 1, 7, LINEN)
	art.slab(38, 20, 5, 4, WOOD)
	for course: int in 3:
		art.slab(30 - course * 2, 7 + course * 3, 20 + course * 4, 3, RED)


static func _stall(art: Canvas) -> void:
	art.box(21, 10, 2, 22, DARK_WOOD)
	art.box(57, 10, 2, 22, DARK_WOOD)
	art.slab(20, 33, 40, 7, DARK_WOOD)
	art.slab(19, 29, 42, 5, WOOD)
	for index: int in 10:
		art.pill(24 + index * 3 + (index >> 2), 27 + index % 2, 4, 4, WARES[index >> 2])
	for stripe: int in 7:
		art.pill(19 + stripe * 6, 5, 6, 8, Canvas.tone(LINEN if stripe % 2 == 1 else RED, -0.12))
		art.box(19 + stripe * 6, 2, 6, 7, LINEN if stripe % 2 == 1 else RED)


static func _bunting(art: Canvas) -> void:
	for x: int in SIZE:
		var y: int = 10 + roundi(6 * sin(x * PI / SIZE))
		art.dot(x, y, DARK_WOOD)
		art.box(x, y + 1, 1, [0, 0, 2, 4, 6, 4, 2, 0][x % 8], WARES[(x >> 3) % WARES.size()])
