@tool
class_name ThorpOutlook
extends RefCounted
## Finds the stretches of the ground's edges that can be seen across: those beyond which nothing
## wider than a post stands at eye height, before there is floor again.

const LOOK_METRES: float = 3.25
const SPACING_METRES: float = 0.125
## Godot's edges may stray into a wall, so each look begins this far inside the floor.
const STEP_BACK_METRES: float = 0.15
## In looks: what is no wider hides nobody.
const WIDEST_POST: int = 3
## In looks: the floor keeps a body's radius from the ends of a wall too.
const WALL_RIM: int = 2
const MOST_CORNERS: int = 32

var _scale: float
var _floor: TriangleMesh
## How many polygons have each edge, by its ends.
var _edge_counts: Dictionary[PackedVector3Array, int] = {}


## [param polygons] each have [code]corners[/code].
func _init(polygons: Array[Dictionary], units_per_metre: float) -> void:
	_scale = 1 / units_per_metre
	var faces: PackedVector3Array = []
	for polygon: Dictionary in polygons:
		var corners: PackedVector3Array = corners_of(polygon, _scale)
		for index: int in corners.size():
			var edge: PackedVector3Array = edge_between(corners[index - 1], corners[index])
			_edge_counts[edge] = _edge_counts.get(edge, 0) + 1
			if index >= 2:
				faces.append_array([corners[0], corners[index - 1], corners[index]])
	_floor = ThorpScenery.mesh_of(faces)


## Sets a polygon's [code]open_edges[/code], and adds a corner wherever an edge turns from open to not.
func open_edges_of(polygon: Dictionary, scenery: ThorpScenery) -> void:
	var corners: PackedVector3Array = corners_of(polygon, _scale)
	var middle: Vector3 = middle_of(corners)
	var lift: float = scenery.lift_at(middle)
	if is_nan(lift) or corners.size() > MOST_CORNERS:
		return
	var given: Array = polygon.corners
	var divided: Array = []
	var open_edges: int = 0
	for index: int in corners.size():
		var next: int = (index + 1) % corners.size()
		var walls: Array[bool] = [true]
		if _edge_counts[edge_between(corners[index], corners[next])] == 1:
			walls = _walls_along(corners[index], corners[next], middle, lift, scenery)
		var room: int = MOST_CORNERS - divided.size() - (corners.size() - index - 1)
		for look: int in _starts_of_stretches(walls, room):
			open_edges |= int(not walls[look]) << divided.size()
			divided.append(lerp(given[index], given[next], float(look) / walls.size()))
	polygon.corners = divided
	polygon.open_edges = open_edges


static func corners_of(polygon: Dictionary, scale: float) -> PackedVector3Array:
	var corners: PackedVector3Array = []
	for corner: Variant in polygon.corners:
		corners.append(ThorpScenery.in_metres(corner, scale))
	return corners


static func middle_of(corners: PackedVector3Array) -> Vector3:
	var middle: Vector3 = Vector3.ZERO
	for corner: Vector3 in corners:
		middle += corner / corners.size()
	return middle


## The level unit normal of an edge that points away from [param inside].
static func outwards_of(from: Vector3, to: Vector3, inside: Vector3) -> Vector3:
	var normal: Vector3 = (to - from).cross(Vector3.UP).normalized()
	return normal * signf(normal.dot(from - inside))


## The same whichever way round it runs.
static func edge_between(one: Vector3, other: Vector3) -> PackedVector3Array:
	return [one, other] if one < other else [other, one]


## For each look along an edge, whether it meets a wall.
func _walls_along(from: Vector3, to: Vector3, inside: Vector3, lift: float, scenery: ThorpScenery) -> Array[bool]:
	var outwards: Vector3 = outwards_of(from, to, inside)
	var looks: int = maxi(1, roundi(from.distance_to(to) / SPACING_METRES))
	var walls: Array[bool] = []
	walls.resize(looks)
	var run: int = 0
	# It looks past the ends, to see whether a wall goes on there.
	for look: int in range(-WIDEST_POST - 1, looks + WIDEST_POST + 1):
		var at: Vector3 = from.lerp(to, (look + 0.5) / looks)
		run = run + 1 if _meets_wall(at, outwards, lift, scenery) else 0
		if run > WIDEST_POST:
			for near: int in range(maxi(0, look - WIDEST_POST - WALL_RIM), mini(looks, look + WALL_RIM + 1)):
				walls[near] = true
		if look >= 0 and look < looks and not scenery.may_be_open(at):
			walls[look] = true
	return walls


func _meets_wall(at: Vector3, outwards: Vector3, lift: float, scenery: ThorpScenery) -> bool:
	var eye: Vector3 = at + Vector3.UP * (ThorpScenery.EYE_METRES - lift)
	var view: float = scenery.view_along(eye - outwards * STEP_BACK_METRES, outwards * LOOK_METRES)
	if is_inf(view):
		return false
	# Floor before the wall has its own edge there. That of a storey below is too low to hide anything.
	var down: Vector3 = Vector3.DOWN * (2 * ThorpScenery.EYE_METRES - lift)
	for step: int in range(1, floori((view - STEP_BACK_METRES) / SPACING_METRES)):
		if ThorpScenery.first_hit(_floor, eye + outwards * step * SPACING_METRES, down).is_finite():
			return false
	return true


## At most [param room] of them. If there would be more, it closes the narrowest openings in [param walls].
static func _starts_of_stretches(walls: Array[bool], room: int) -> Array[int]:
	var starts: Array[int] = []
	var narrowest_opening: int = 0
	while starts.is_empty() or starts.size() > room:
		starts = [0]
		for look: int in range(1, walls.size() + 1):
			if look < walls.size() and walls[look] == walls[look - 1]:
				continue
			if not walls[look - 1] and look - starts[-1] < narrowest_opening:
				for closed: int in range(starts[-1], look):
					walls[closed] = true
			if look < walls.size():
				starts.append(look)
		narrowest_opening = 2 * narrowest_opening + 1
	return starts
