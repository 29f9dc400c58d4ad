@tool
extends RefCounted
## Draws a timbered house, with its door in the middle of its front.

const Canvas = preload("canvas.gd")

## In pixels, from the top of the picture.
const RIDGE: int = 9
const EAVES: int = 44
const FOOT: int = 74
const HEIGHT: int = 80
## On each side of the walls.
const MARGIN: int = 6
const TIMBER: Color = Color("7a4e38")
const BRICK: Color = Color("a39a98")
const LAMPLIGHT: Color = Color("ffd772")


## [param house] has a [code]width[/code] in pixels, the colours [code]roof[/code] and [code]wall[/code], and perhaps that of a [code]sign[/code].
static func draw(house: Dictionary) -> Canvas:
	var width: int = house.width
	var art: Canvas = Canvas.new(width + 2 * MARGIN, HEIGHT)
	var middle: int = MARGIN + (width >> 1)
	_walls(art, width, Color(house.wall))
	_roof(art, width, Color(house.roof))
	_door(art, middle, Color(house.roof))
	for x: int in windows_of(width):
		_window(art, middle + x, Color(house.roof))
	if "sign" in house:
		art.pill(middle - 10, EAVES - 6, 20, 11, TIMBER)
		art.pill(middle - 9, EAVES - 5, 18, 9, Color("f7e7bd"))
		art.slab(middle - 3, EAVES - 3, 5, 6, Color(house.sign))
		art.box(middle + 2, EAVES - 2, 2, 3, Canvas.tone(Color(house.sign), -0.3))
	art.outline()
	art.shadow(Vector2(middle + 2, FOOT - 2), Vector2(width / 2.0 + MARGIN, 7))
	return art


## Only the panes, to lay over the house at night.
static func draw_lit(house: Dictionary) -> Canvas:
	var width: int = house.width
	var art: Canvas = Canvas.new(width + 2 * MARGIN, HEIGHT)
	for x: int in windows_of(width):
		_panes(art, MARGIN + (width >> 1) + x, LAMPLIGHT)
	return art


## How far each is from the door.
static func windows_of(width: int) -> Array[int]:
	var offsets: Array[int] = []
	for x: int in range(20, (width >> 1) - 8, 22):
		offsets.append_array([-x, x])
	return offsets


static func _walls(art: Canvas, width: int, colour: Color) -> void:
	art.box(MARGIN, EAVES, width, FOOT - EAVES, colour)
	art.box(MARGIN, EAVES, width, 5, Canvas.tone(colour, -0.28))
	for x: int in range(0, width, 8):
		art.slab(MARGIN + x, FOOT - 6, 8, 6, Canvas.tone(BRICK, Canvas.noise(x, width) * 0.3 - 0.1))
		art.box(MARGIN + x, FOOT - 6, 1, 6, Canvas.tone(BRICK, -0.3))
	art.box(MARGIN, FOOT - 8, width, 2, TIMBER)
	for x: int in [MARGIN, MARGIN + width - 3]:
		art.box(x, EAVES, 3, FOOT - EAVES - 6, TIMBER)


static func _roof(art: Canvas, width: int, colour: Color) -> void:
	for y: int in range(RIDGE, EAVES):
		var inset: int = 2 + ((EAVES - y) >> 2)
		var course: int = floori((y - RIDGE) / 5.0)
		for x: int in range(inset, width + 2 * MARGIN - inset):
			var along: int = x + course * 3
			var light: float = 0.14 - course * 0.035 + Canvas.noise(floori(along / 6.0), course) * 0.12
			var row: int = (y - RIDGE) % 5
			if row == 4 or along % 6 == 0 and row > 0 or along % 6 in [1, 5] and row == 3:
				light -= 0.3 if row == 4 else 0.18
			if x < inset + 2 or x >= width + 2 * MARGIN - inset - 2:
				light = 0.25 if x < inset + 2 else -0.35
			art.dot(x, y, Canvas.tone(colour, light))
	art.slab(10, RIDGE - 2, width + 2 * MARGIN - 20, 3, Canvas.tone(colour, 0.2))
	art.slab(2, EAVES - 1, width + 2 * MARGIN - 4, 3, TIMBER)
	for y: int in range(4, 17, 3):
		art.slab(width - 16, y, 8, 3, Canvas.tone(BRICK, y % 2 * -0.1))
	art.slab(width - 17, 2, 10, 3, Canvas.tone(BRICK, 0.2))


static func _door(art: Canvas, middle: int, colour: Color) -> void:
	art.pill(middle - 8, FOOT - 23, 16, 23, Canvas.tone(TIMBER, -0.25))
	art.pill(middle - 6, FOOT - 21, 12, 21, Canvas.tone(colour, -0.12))
	for x: int in [-3, 0, 3]:
		art.box(middle + x, FOOT - 20, 1, 19, Canvas.tone(colour, -0.32))
	art.box(middle + 3, FOOT - 11, 2, 2, LAMPLIGHT)
	art.slab(middle - 9, FOOT - 1, 18, 3, Canvas.tone(BRICK, 0.25))


static func _window(art: Canvas, middle: int, shutters: Color) -> void:
	art.slab(middle - 8, EAVES + 8, 17, 10, Canvas.tone(shutters, -0.1))
	art.box(middle - 5, EAVES + 7, 11, 12, TIMBER)
	_panes(art, middle, Color("9fd3e8"))
	art.slab(middle - 6, EAVES + 19, 13, 3, Color("a86c40"))
	art.box(middle - 6, EAVES + 18, 13, 1, Color("4d9c48"))
	for x: int in range(-5, 6, 3):
		art.box(middle + x, EAVES + 17, 2, 2, Color("f2647c") if x % 2 == 0 else Color("ffe27a"))


static func _panes(art: Canvas, middle: int, colour: Color) -> void:
	for x: int in [-4, 1]:
		art.box(middle + x, EAVES + 8, 4, 4, Canvas.tone(colour, 0.45))
		art.box(middle + x, EAVES + 13, 4, 4, colour)
