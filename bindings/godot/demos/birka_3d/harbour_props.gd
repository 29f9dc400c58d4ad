@tool
extends "res://addons/thorp/starter/solid/props.gd"
## Models what only Birka has.

const HULL_RIBS: int = 12
const STRAKES: int = 4
const SAIL_STRIPES: int = 8
const SAIL_ROWS: int = 4
const STAKE_METRES: float = 0.55


## It lies along x.
func ship(length: float, cloth: Color) -> void:
	for side: float in [-1, 1]:
		for rib: int in HULL_RIBS:
			for strake: int in STRAKES:
				var corners: Array = [Vector2i(0, 0), Vector2i(1, 0), Vector2i(1, 1), Vector2i(0, 1)].map(
					func(corner: Vector2i) -> Vector3: return _hull_point(length, side, corner + Vector2i(rib, strake))
				)
				sheet(corners, vary(TIMBER.darkened(0.15 + strake % 2 * 0.2), 0.04))
			if rib > 1 and rib < HULL_RIBS - 1:
				_shield(_hull_point(length, side, Vector2i(rib, STRAKES)), cloth if rib % 2 == 0 else Color("d9b040"))
				beam(_hull_point(length, side, Vector2i(rib, 2)), _hull_point(length, 0, Vector2i(rib, 2)), 0.2, TIMBER)
		_stem(Vector3(side * length / 2, 0, 0), side)
		beam(Vector3(side * length / 2, 1.9, 0), Vector3.UP * 8.4, 0.035, DARK)
	box(Vector3.UP * 0.1, Vector3(length * 0.62, 0.1, 1.5), DARK)
	_rig(cloth)


func _hull_point(length: float, side: float, corner: Vector2i) -> Vector3:
	var along: float = corner.x * 2.0 / HULL_RIBS - 1
	var up: float = float(corner.y) / STRAKES
	return Vector3(along * length / 2, up * (0.9 + pow(absf(along), 3)) - 0.1, side * (1 - along * along) * (0.95 + 0.7 * sqrt(up)))


func _stem(foot: Vector3, way: float) -> void:
	var bends: Array[Vector3] = [Vector3(0, -0.1, 0), Vector3(0.15, 1.8, 0), Vector3(0.5, 2.6, 0), Vector3(0.4, 3.2, 0), Vector3(1.0, 3.15, 0)]
	for index: int in range(1, bends.size()):
		beam(foot + bends[index - 1] * Vector3(way, 1, 1), foot + bends[index] * Vector3(way, 1, 1), 0.22 + index * 0.02, DARK)


## Along the front of a house of this size.
func hang_shields(size: Vector3, colours: Array[Color]) -> void:
	for index: int in int(size.x):
		_shield(Vector3(index + 0.5 - size.x / 2, size.y * 0.7, size.z / 2), colours[index % colours.size()])


func _shield(at: Vector3, colour: Color) -> void:
	var placed: Transform3D = frame
	frame *= Transform3D(Basis(Vector3.RIGHT, PI / 2), at)
	turned(Vector3.ZERO, [Vector2(-0.08, 0.36), Vector2(0.08, 0.36)], colour, 10)
	ball(Vector3.ZERO, 0.13, STONE, 5)
	frame = placed


func _rig(cloth: Color) -> void:
	beam(Vector3.ZERO, Vector3.UP * 8.8, 0.18, DARK)
	beam(Vector3(0.15, 7.8, -3), Vector3(0.15, 7.8, 3), 0.13, DARK)
	for stripe: int in SAIL_STRIPES:
		for row: int in SAIL_ROWS:
			var corners: Array = [Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)].map(func(corner: Vector2) -> Vector3:
				var share: Vector2 = (corner + Vector2(stripe, row)) / Vector2(SAIL_STRIPES, SAIL_ROWS)
				return Vector3(0.2 + sin(share.y * 2.4) * (0.4 + 0.6 * sin(share.x * PI)), 7.8 - share.y * 4.6, (share.x - 0.5) * 5.6)
			)
			sheet(corners, cloth if stripe % 2 == 0 else LINEN)


## The first and last of its four corners are at one end.
func jetty(corners: Array) -> void:
	var count: int = ceili((corners[0] as Vector3).distance_to(corners[1]) / PLANK_METRES)
	for plank: int in count:
		var shares: Array[float] = [float(plank) / count, (plank + 0.9) / count]
		var top: PackedVector3Array = [
			lerp(corners[0], corners[1], shares[0]), lerp(corners[0], corners[1], shares[1]),
			lerp(corners[3], corners[2], shares[1]), lerp(corners[3], corners[2], shares[0]),
		]
		face(Transform3D(Basis(), Vector3.UP * 0.03) * top, top[0], vary(TIMBER.lightened(0.1), 0.14))
		for post: Vector3 in [top[0], top[3]] if plank % 6 == 0 else []:
			turned(post, [Vector2(-0.1, 0.13), Vector2(0.75, 0.11)], DARK, 6)


func palisade(from: Vector3, to: Vector3) -> void:
	var count: int = ceili(from.distance_to(to) / STAKE_METRES)
	for stake: int in count:
		var height: float = random.randf_range(2.8, 3.3)
		turned(from.lerp(to, float(stake) / count), [Vector2(0, 0.36), Vector2(height, 0.34), Vector2(height + 0.5, 0.02)], vary(TIMBER.darkened(0.15), 0.15), 4)


## The bare posts and beams of a house that is going up.
func scaffold(size: Vector3) -> void:
	var ridge: Vector3 = Vector3.UP * (size.y + size.z / 2)
	beam(ridge + Vector3.LEFT * size.x / 2, ridge + Vector3.RIGHT * size.x / 2, 0.2, TIMBER)
	for along: float in [-0.5, 0, 0.5]:
		for across: float in [-0.5, 0.5]:
			var eaves: Vector3 = size * Vector3(along, 1, across)
			beam(eaves * Vector3(1, 0, 1), eaves, 0.2, TIMBER)
			beam(eaves, ridge + Vector3.RIGHT * eaves.x, 0.16, TIMBER)


func rune_stone() -> void:
	turned(Vector3.ZERO, [Vector2(0, 0.6), Vector2(1.5, 0.55), Vector2(2.1, 0.25)], STONE, 6, 0.45)
	turned(Vector3.ZERO, [Vector2(1.1, 0.58), Vector2(1.25, 0.575)], Color("9c3f35"), 6, 0.46)
