@tool
extends "shapes.gd"
## Models houses, plants and furniture. Each stands on the origin of [member frame].

const TIMBER: Color = Color("87603c")
const DARK: Color = Color("48321f")
const THATCH: Color = Color("b39552")
const STONE: Color = Color("8b8b84")
const LEAF: Color = Color("557f38")
const NEEDLE: Color = Color("35603c")
const LINEN: Color = Color("e6dcc4")
const PLANK_METRES: float = 0.45
const EAVES_METRES: float = 0.45
const THATCH_ROWS: int = 5


## Its ridge runs along x, and its door is in the wall at +z. The y of [param size] is its walls' height.
func house(size: Vector3, wall: Color = TIMBER, roof: Color = THATCH) -> void:
	var rise: float = size.z * 0.5
	var placed: Transform3D = frame
	box(Vector3(0, 0.1, 0), Vector3(size.x + 0.12, 0.3, size.z + 0.12), STONE)
	for turn: float in [0.0, PI]:
		frame = placed.rotated_local(Vector3.UP, turn)
		_wall(size, 0, wall)
		_slope(size, rise, roof)
		frame = frame.rotated_local(Vector3.UP, PI / 2)
		_wall(Vector3(size.z, size.y, size.x), rise, wall)
	frame = placed
	var ridge: Vector3 = Vector3(size.x / 2 + EAVES_METRES, size.y + rise + 0.2, 0)
	beam(ridge, ridge * Vector3(-1, 1, 1), 0.26, roof.darkened(0.3))
	box(Vector3(0, 0.93, size.z / 2), Vector3(1.25, 1.86, 0.2), DARK)
	for plank: int in 3:
		box(Vector3((plank - 1) * 0.32, 0.88, size.z / 2), Vector3(0.3, 1.7, 0.25), vary(Color("a5713c")))
	ball(Vector3(0.3, 0.9, size.z / 2 + 0.14), 0.05, DARK, 4)
	for way: float in [-1, 1]:
		box(Vector3(way * size.x * 0.31, 1.3, size.z / 2), Vector3(0.6, 0.5, 0.14), DARK)
		box(Vector3(way * size.x * 0.31, 1.3, size.z / 2), Vector3(0.42, 0.34, 0.17), Color("e0b060"))


func _wall(size: Vector3, gable: float, colour: Color) -> void:
	var count: int = ceili(size.x / PLANK_METRES / 2) * 2
	var z: float = size.z / 2
	for plank: int in count:
		var left: float = size.x * (float(plank) / count - 0.5)
		var right: float = left + size.x / count
		face([
			Vector3(left, 0, z), Vector3(right, 0, z), Vector3(right, size.y + gable * (1 - absf(right) * 2 / size.x), z),
			Vector3(left, size.y + gable * (1 - absf(left) * 2 / size.x), z),
		], Vector3.ZERO, vary(colour, 0.11))
	box(Vector3(size.x / 2, size.y / 2, z), Vector3(0.24, size.y, 0.24), DARK)
	box(Vector3(0, size.y - 0.1, z), Vector3(size.x, 0.16, 0.12), DARK)
	if gable == 0:
		return
	box(Vector3(0, (size.y + gable) / 2, z), Vector3(0.18, size.y + gable, 0.12), DARK)
	for way: float in [-1, 1]:
		var foot: Vector3 = Vector3(way * (size.x / 2 + EAVES_METRES), size.y - 0.25, z + EAVES_METRES)
		beam(foot, foot.lerp(Vector3(0, size.y + gable + 0.15, foot.z), 1.22), 0.17 + way * 0.005, DARK)


## Rows of bundles, each of which laps over the one below.
func _slope(size: Vector3, rise: float, colour: Color) -> void:
	var length: float = size.x + EAVES_METRES * 2
	var eaves: Vector3 = Vector3(-length / 2, size.y - 0.3, size.z / 2 + EAVES_METRES)
	var up: Vector3 = (Vector3(eaves.x, size.y + rise + 0.15, 0) - eaves) / THATCH_ROWS
	var count: int = ceili(length / 0.7)
	var along: Vector3 = Vector3.RIGHT * length / count
	sheet([eaves, eaves + along * count, eaves + along * count + up * THATCH_ROWS, eaves + up * THATCH_ROWS], colour.darkened(0.35))
	for row: int in THATCH_ROWS:
		for bundle: int in count:
			var low: Vector3 = eaves + up * row + along * bundle + Vector3.UP * 0.03
			var lip: Vector3 = low + Vector3.UP * 0.14 - up * random.randf() * 0.14
			face([lip, lip + along, low + along + up, low + up], Vector3.ZERO, vary(colour.darkened(0.14 - row * 0.035), 0.05))


func tree() -> void:
	turned(Vector3.ZERO, [Vector2(0, 0.28), Vector2(0.5, 0.17), Vector2(2.6, 0.12)], DARK.lightened(0.1), 6)
	ball(Vector3(0, 3.5, 0), 1.25, LEAF.lightened(0.06))
	for bough: int in 4:
		ball(Vector3(0.85, random.randf_range(2.4, 3.0), 0).rotated(Vector3.UP, bough * 1.6), 0.9, vary(LEAF, 0.15), 6)


func pine() -> void:
	turned(Vector3.ZERO, [Vector2(0, 0.2), Vector2(1.4, 0.14)], DARK, 5)
	for tier: int in 4:
		turned(Vector3.UP * (1.1 + tier * 0.95), [Vector2(0, 1.5 - tier * 0.3), Vector2(1.7, 0.02)], NEEDLE.lightened(tier * 0.03), 7)


func tuft(at: Vector3, colour: Color, height: float = 0.25) -> void:
	for blade: int in 3:
		var way: Vector3 = Vector3(0.05, 0, 0).rotated(Vector3.UP, random.randf() * TAU)
		sheet([at - way, at + way, at + way.cross(Vector3.UP) * 2.5 + Vector3.UP * height], vary(colour, 0.15))


func well() -> void:
	turned(Vector3.ZERO, [Vector2(0, 0.75), Vector2(0.7, 0.7)], STONE, 10)
	turned(Vector3.ZERO, [Vector2(0.6, 0.52), Vector2(0.71, 0.52)], Color("24435a"), 10)
	beam(Vector3(-0.66, 1.45, 0), Vector3(0.66, 1.45, 0), 0.1, TIMBER)
	beam(Vector3.UP, Vector3.UP * 1.45, 0.025, LINEN)
	turned(Vector3.UP, [Vector2(0, 0.1), Vector2(0.22, 0.14)], TIMBER)
	for way: float in [-1, 1]:
		beam(Vector3(way * 0.66, 0, 0), Vector3(way * 0.66, 2.2, 0), 0.12, DARK)
		for plank: int in 8:
			var top: Vector3 = Vector3(plank * 0.22 - 0.77, 2.2, 0)
			beam(top, top + Vector3(0, -0.35, way * 0.6), 0.2, vary(THATCH.darkened(0.1)))


func table(size: Vector3) -> void:
	box(Vector3.UP * (size.y - 0.035), Vector3(size.x, 0.07, size.z), TIMBER.lightened(0.12))
	for way: float in [-1, 1]:
		box(Vector3(way * size.x * 0.4, size.y / 2 - 0.03, 0), Vector3(0.09, size.y - 0.06, size.z * 0.8), DARK)


func bench() -> void:
	table(Vector3(1.9, 0.42, 0.42))


## Its pillow is at +z.
func bed() -> void:
	box(Vector3(0, 0.18, 0), Vector3(1, 0.36, 2), DARK)
	box(Vector3(0, 0.4, 0.88), Vector3(1.04, 0.8, 0.08), TIMBER)
	box(Vector3(0, 0.4, -0.25), Vector3(0.96, 0.12, 1.4), Color("9c3f35"))
	box(Vector3(0, 0.41, 0.64), Vector3(0.7, 0.12, 0.4), LINEN)


func barrel(at: Vector3) -> void:
	turned(at, [Vector2(0, 0.27), Vector2(0.4, 0.34), Vector2(0.8, 0.27)], vary(TIMBER, 0.15))
	for height: float in [0.18, 0.58]:
		turned(at, [Vector2(height, 0.322), Vector2(height + 0.05, 0.322)], DARK)


func stall(cloth: Color) -> void:
	table(Vector3(2.2, 0.85, 0.9))
	for corner: Vector3 in [Vector3(-1.15, 2.1, 0.7), Vector3(1.15, 2.1, 0.7), Vector3(-1.15, 2.5, -0.6), Vector3(1.15, 2.5, -0.6)]:
		beam(corner * Vector3(1, 0, 1), corner, 0.08, DARK)
	for stripe: int in 7:
		var back: Vector3 = Vector3(stripe * 0.36 - 1.26, 2.58, -0.75)
		var front: Vector3 = back + Vector3(0, -0.5, 1.7)
		var width: Vector3 = Vector3.RIGHT * 0.36
		sheet([back, back + width, front + width, front], LINEN if stripe % 2 == 1 else cloth)
		sheet([front, front + width, front + width / 2 + Vector3.DOWN * 0.25], LINEN if stripe % 2 == 1 else cloth)
		ball(Vector3(stripe * 0.28 - 0.84, 0.96, random.randf_range(-0.25, 0.25)), 0.13, Color.from_hsv(random.randf() * 0.25, 0.6, 0.75), 5)


## Along x.
func fence(length: float) -> void:
	for way: float in [-0.25, 0.25]:
		beam(Vector3(way * length, 0, 0), Vector3(way * length, 0.95, 0), 0.12, vary(DARK.lightened(0.1)))
		beam(Vector3(-length / 2, 0.55 + way * 0.8, 0), Vector3(length / 2, 0.55 + way * 0.8, 0), 0.08, vary(TIMBER))


## lights.gd has its flame.
func torch() -> void:
	beam(Vector3.ZERO, Vector3.UP * 2, 0.09, DARK)
	turned(Vector3.UP * 1.95, [Vector2(0, 0.06), Vector2(0.18, 0.17)], Color("34343a"), 6)
