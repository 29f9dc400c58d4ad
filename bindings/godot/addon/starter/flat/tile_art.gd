@tool
extends RefCounted
## Draws tiles. Of one that joins its like, the variant has a bit for each side that is joined.

const Canvas = preload("canvas.gd")

const SIZE: int = 16
const CORNER: float = 7.0
const GRASS: Color = Color("74b24f")
const EARTH: Color = Color("dcb578")
const SOIL: Color = Color("8d5f3f")
const STONE: Color = Color("c2b6a6")
const WATER: Color = Color("4c9fd6")
const WOOD: Color = Color("b57b48")
const LEAF: Color = Color("3f9147")
const PETALS: Array[Color] = [Color("fffaf0"), Color("ffd94d"), Color("f58bb0"), Color("a99bf5")]


static func draw(kind: String, variant: int) -> Image:
	var tile: Canvas = Canvas.new(SIZE, SIZE)
	match kind:
		"grass", "flowers":
			_grass(tile, variant, kind == "flowers")
		"path", "cobbles", "water", "field":
			_patch(tile, kind, variant)
		"fence":
			_fence(tile, variant)
		"bush":
			_bush(tile, variant)
		"boards":
			_boards(tile, variant)
		_:
			_wall(tile, kind, variant)
	return tile.image


## On a canvas of two tiles by three.
static func tree(kind: String) -> Image:
	var art: Canvas = Canvas.new(SIZE * 2, SIZE * 3)
	art.box(13, 28, 6, 15, Color("80533a"))
	art.box(11, 41, 10, 2, Color("80533a"))
	art.box(17, 28, 2, 15, Color("5f3d35"))
	art.box(14, 36, 1, 4, Color("a06e47"))
	if kind == "pine":
		_needles(art)
	else:
		for middle: Vector2 in [Vector2(16, 27), Vector2(8, 24), Vector2(24, 24), Vector2(9, 16), Vector2(23, 16), Vector2(16, 10), Vector2(15, 19)]:
			art.clump(middle, 7.4, Canvas.tone(Color("f5a9c4") if kind == "cherry" else LEAF, (17 - middle.y) * 0.014))
	art.outline()
	art.shadow(Vector2(16, 42), Vector2(14, 5))
	return art.image


static func _needles(art: Canvas) -> void:
	for tier: int in [3, 2, 1, 0]:
		for row: int in 13:
			var half: int = roundi(1 + tier * 1.5 + row * (0.5 + tier * 0.07)) - row % 2
			var colour: Color = Canvas.tone(Color("2f7f59"), 0.06 - tier * 0.04 - (0.25 if row > 10 else 0.0))
			art.box(16 - half, 2 + tier * 7 + row, half * 2, 1, colour)
			art.box(16 - half, 2 + tier * 7 + row, roundi(half * 0.6), 1, Canvas.tone(colour, 0.16))
			art.box(16 + roundi(half * 0.45), 2 + tier * 7 + row, half - roundi(half * 0.45), 1, Canvas.tone(colour, -0.22))


static func _grass(tile: Canvas, variant: int, has_flowers: bool) -> void:
	tile.box(0, 0, SIZE, SIZE, GRASS)
	for tuft: int in 3 if has_flowers else variant % 4:
		var x: int = 2 + int(Canvas.noise(tuft, variant) * 11)
		var y: int = 2 + tuft * 4 + int(Canvas.noise(tuft, variant, 1) * 3)
		var blade: Color = Canvas.tone(GRASS, 0.2) if tuft == 1 else Color("5b9c48")
		tile.box(x - 1, y, 1, 2, blade)
		tile.box(x + 1, y - 1, 1, 3, blade)
		if has_flowers:
			tile.box(x, y + 1, 1, 3, LEAF)
			tile.pill(x - 1, y - 1, 3, 3, PETALS[variant % PETALS.size()])
			tile.dot(x, y, Color("f0a030"))


static func _patch(tile: Canvas, kind: String, joins: int) -> void:
	for y: int in SIZE:
		for x: int in SIZE:
			var depth: float = _depth(x, y, joins) - 0.9 - 0.7 * sin((x + y) * TAU / 8)
			var colour: Color = _surface(kind, x, y, joins)
			if depth < 1:
				colour = GRASS if depth < 0 else Color("559345")
			elif kind == "water" and depth < 4:
				colour = SOIL if depth < 2.6 else Color("b4e4ee")
			elif depth < 2:
				colour = Canvas.tone(colour, -0.14)
			tile.dot(x, y, colour)
	if kind == "field":
		tile.clump(Vector2(8, 7), 4, Color("7cc75a"))
		tile.pill(6, 9, 4, 3, Color("f08a3c") if joins % 2 == 0 else Color("efe0f0"))


## How far a pixel is from the nearest side that is not joined.
static func _depth(x: int, y: int, joins: int) -> float:
	var across: float = minf(SIZE - 0.5 - x if joins & 1 == 0 else INF, x + 0.5 if joins & 4 == 0 else INF)
	var down: float = minf(SIZE - 0.5 - y if joins & 2 == 0 else INF, y + 0.5 if joins & 8 == 0 else INF)
	return CORNER - Vector2(maxf(0, CORNER - across), maxf(0, CORNER - down)).length()


static func _surface(kind: String, x: int, y: int, salt: int) -> Color:
	match kind:
		"water":
			return Canvas.tone(WATER, 0.3) if y % 5 == 2 and (x + y * 3) % 16 < 3 else WATER
		"field":
			return Canvas.tone(SOIL, [0.08, 0.0, 0.0, -0.16][y % 4])
		"cobbles":
			var along: int = (x + (y & 4)) % SIZE
			var is_joint: bool = y % 4 == 3 or along % 8 == 7 or along % 8 in [0, 6] and y % 4 == 2
			return Canvas.tone(STONE, -0.13 if is_joint else Canvas.noise(along >> 3, y >> 2) * 0.2)
	var grit: float = Canvas.noise(x >> 1, y, salt)
	return Canvas.tone(EARTH, -0.1 if grit < 0.04 else 0.25 if grit > 0.96 else 0.0)


static func _fence(tile: Canvas, joins: int) -> void:
	for y: int in [5, 9]:
		tile.slab(0 if joins & 4 != 0 else 8, y, 8 * ((joins & 1) + (joins >> 2 & 1)), 3, WOOD)
	tile.box(7, 0 if joins & 8 != 0 else 8, 2, 8 * ((joins >> 1 & 1) + (joins >> 3 & 1)), WOOD)
	tile.slab(6, 2, 4, 12, Canvas.tone(WOOD, 0.2))
	tile.outline()
	tile.shadow(Vector2(8, 14), Vector2(6, 2))


static func _bush(tile: Canvas, variant: int) -> void:
	for middle: Vector2 in [Vector2(8, 6), Vector2(5.5, 10), Vector2(10.5, 10)]:
		tile.clump(middle, 4.8, Canvas.tone(LEAF, variant % 3 * 0.06))
	for berry: int in 5 if variant % 3 == 0 else 0:
		tile.dot(3 + berry * 2, 5 + int(Canvas.noise(berry, variant) * 7), PETALS[variant % PETALS.size()])
	tile.outline()
	tile.shadow(Vector2(8, 13), Vector2(8, 3))


static func _boards(tile: Canvas, variant: int) -> void:
	for board: int in 4:
		var colour: Color = Canvas.tone(Color("c8915a"), board % 2 * 0.07)
		tile.box(0, board * 4, SIZE, 4, colour)
		tile.box(0, board * 4 + 3, SIZE, 1, Canvas.tone(colour, -0.16))
		tile.box(int(Canvas.noise(board, variant) * SIZE * 3), board * 4, 1, 3, Canvas.tone(colour, -0.16))


static func _wall(tile: Canvas, kind: String, variant: int) -> void:
	if kind == "beam":
		tile.box(0, 0, SIZE, SIZE, Color("7d5140"))
		var inner: Rect2i = Rect2i(2, 2, 12, 12).grow_individual((variant >> 2 & 1) * 2, (variant >> 3 & 1) * 2, (variant & 1) * 2, (variant >> 1 & 1) * 2)
		tile.image.fill_rect(inner, Color("4b3138"))
		return
	tile.box(0, 0, SIZE, SIZE, Color("f0dfb8"))
	for x: int in range(0, SIZE, 8):
		tile.box(x, 0, 3, SIZE, Color("e6d0a4"))
	if kind == "wall":
		tile.box(0, 0, SIZE, 2, Color("c4a98a"))
		return
	for x: int in range(0, SIZE, 4):
		tile.box(x, 6, 4, 10, Color("7d5140"))
		tile.box(x, 6, 3, 10, Color("96633f"))
	tile.slab(0, 4, SIZE, 3, WOOD)
	tile.slab(0, 14, SIZE, 2, Color("6b4439"))
