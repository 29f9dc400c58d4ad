@tool
extends RefCounted
## Builds a flat-shaded, vertex-coloured mesh from simple solids.

## What is added next is placed by this.
var frame: Transform3D = Transform3D.IDENTITY
## What is added next moves with this bone. Set it before the first solid, or never.
var bone: int = -1
var random: RandomNumberGenerator = RandomNumberGenerator.new()

var _surface: SurfaceTool = SurfaceTool.new()

static var _paint: StandardMaterial3D


func _init(random_seed: int = 0) -> void:
	random.seed = random_seed
	_surface.begin(Mesh.PRIMITIVE_TRIANGLES)


func commit() -> ArrayMesh:
	if _paint == null:
		_paint = StandardMaterial3D.new()
		_paint.vertex_color_use_as_albedo = true
		_paint.vertex_color_is_srgb = true
		_paint.metallic_specular = 0.0
	_surface.set_material(_paint)
	_surface.index()
	return _surface.commit()


## A little lighter or darker, so that no two planks are alike.
func vary(colour: Color, share: float = 0.08) -> Color:
	return Color(colour * random.randf_range(1 - share, 1 + share), 1)


## A convex face, which looks away from [param inside].
func face(corners: PackedVector3Array, inside: Vector3, colour: Color) -> void:
	var placed: PackedVector3Array = frame * corners
	var plane: Plane = Plane(placed[0], placed[1], placed[2])
	if plane.is_point_over(frame * inside):
		placed.reverse()
		plane = -plane
	_surface.set_color(colour)
	_surface.set_normal(plane.normal)
	if bone >= 0:
		_surface.set_bones([bone, 0, 0, 0])
		_surface.set_weights([1, 0, 0, 0])
	for index: int in range(2, placed.size()):
		_surface.add_vertex(placed[0])
		_surface.add_vertex(placed[index - 1])
		_surface.add_vertex(placed[index])


## A face that is seen from both sides, such as cloth.
func sheet(corners: PackedVector3Array, colour: Color) -> void:
	var normal: Vector3 = Plane(corners[0], corners[1], corners[2]).normal
	face(corners, corners[0] + normal, colour)
	face(corners, corners[0] - normal, colour)


## The solid between two outlines that have as many corners as each other.
func loft(from: PackedVector3Array, to: PackedVector3Array, colour: Color) -> void:
	var middle: Vector3 = Vector3.ZERO
	for corner: Vector3 in from + to:
		middle += corner / (from.size() * 2)
	for index: int in from.size():
		face([from[index - 1], from[index], to[index], to[index - 1]], middle, colour)
	face(from, middle, colour)
	face(to, middle, colour)


func box(middle: Vector3, size: Vector3, colour: Color) -> void:
	var bounds: AABB = AABB(middle - size / 2, size)
	loft([0, 1, 5, 4].map(bounds.get_endpoint), [2, 3, 7, 6].map(bounds.get_endpoint), colour)


## An upright solid. Each ring is a height and a radius; [param depth] flattens it from front to back.
func turned(at: Vector3, rings: PackedVector2Array, colour: Color, sides: int = 8, depth: float = 1.0) -> void:
	var outlines: Array[PackedVector3Array] = []
	for ring: Vector2 in rings:
		var outline: PackedVector3Array = []
		for side: int in sides:
			var way: Vector2 = Vector2.from_angle((side + 0.5) * TAU / sides) * ring.y
			outline.append(at + Vector3(way.x, ring.x, way.y * depth))
		outlines.append(outline)
	for level: int in range(1, rings.size()):
		var low: PackedVector3Array = outlines[level - 1]
		var high: PackedVector3Array = outlines[level]
		var axis: Vector3 = at + Vector3.UP * (rings[level - 1].x + rings[level].x) / 2
		for side: int in sides:
			face([low[side - 1], low[side], high[side], high[side - 1]], axis, vary(colour, 0.03))
	face(outlines[0], at + Vector3.UP * rings[-1].x, colour)
	face(outlines[-1], at + Vector3.UP * rings[0].x, colour)


func ball(at: Vector3, radius: float, colour: Color, sides: int = 7) -> void:
	turned(at, [Vector2(-1, 0.35) * radius, Vector2(-0.4, 0.95) * radius, Vector2(0.4, 0.92) * radius, Vector2(0.95, 0.35) * radius], colour, sides)


func beam(from: Vector3, to: Vector3, thickness: float, colour: Color) -> void:
	var turn: Basis = Basis.looking_at(to - from, Vector3.UP if absf((to - from).normalized().y) < 0.99 else Vector3.BACK)
	var end: PackedVector3Array = [Vector3(-1, -1, 0), Vector3(1, -1, 0), Vector3(1, 1, 0), Vector3(-1, 1, 0)]
	loft(Transform3D(turn * thickness / 2, from) * end, Transform3D(turn * thickness / 2, to) * end, colour)
