@tool
class_name ThorpBorder
extends RefCounted
## Cuts strips out of a region's polygons, along the stretches where it meets others.

const STRIP_METRES: float = 0.25
## No cut is made that would leave a piece thinner than this.
const THINNEST_METRES: float = 0.02
## Floor that is further above or below is another storey's.
const REACH_METRES: float = 1.0

var polygons: Array = []

var _scale: float
var _bounds: Array[AABB] = []


func _init(its_polygons: Array, units_per_metre: float) -> void:
	_scale = 1 / units_per_metre
	for polygon: Dictionary in its_polygons:
		polygons.append(polygon)
		_bounds.append(_bounds_of(polygon))


## Whether a point of the scene is on the region, or within a strip's width of it.
func holds(point: Variant, zone: String) -> bool:
	var at: Vector3 = ThorpScenery.in_metres(point, _scale)
	for index: int in polygons.size():
		if polygons[index].zone != zone or not _bounds[index].grow(REACH_METRES).has_point(at):
			continue
		var corners: PackedVector3Array = ThorpOutlook.corners_of(polygons[index], _scale)
		var middle: Vector3 = ThorpOutlook.middle_of(corners)
		var beyond: float = 0
		for corner: int in corners.size():
			var outwards: Vector3 = ThorpOutlook.outwards_of(corners[corner - 1], corners[corner], middle)
			beyond = maxf(beyond, outwards.dot(at - corners[corner]))
		if beyond <= STRIP_METRES:
			return true
	return false


## The strip runs on past the stretch's ends, so that no way in slips round it.
func lay_strip(stretch: ThorpSeams.Stretch, area: String) -> void:
	var along: Vector3 = stretch.outwards.cross(Vector3.UP)
	along *= signf(along.dot(stretch.to - stretch.from))
	var sides: Array[Plane] = [
		Plane(-stretch.outwards, stretch.from - stretch.outwards * STRIP_METRES),
		Plane(along, stretch.to + along * STRIP_METRES),
		Plane(-along, stretch.from - along * STRIP_METRES),
		Plane(stretch.outwards, stretch.from + stretch.outwards * STRIP_METRES),
	]
	var reach: AABB = AABB(stretch.from, Vector3.ZERO).expand(stretch.to).grow(REACH_METRES)
	for index: int in polygons.size():
		if polygons[index].area == area or not _bounds[index].intersects(reach):
			continue
		var pieces: Array[Dictionary] = _cut(polygons[index], sides, area)
		polygons[index] = pieces.pop_back()
		_bounds[index] = _bounds_of(polygons[index])
		for piece: Dictionary in pieces:
			polygons.append(piece)
			_bounds.append(_bounds_of(piece))


func _bounds_of(polygon: Dictionary) -> AABB:
	var corners: PackedVector3Array = ThorpOutlook.corners_of(polygon, _scale)
	var bounds: AABB = AABB() if corners.is_empty() else AABB(corners[0], Vector3.ZERO)
	for corner: Vector3 in corners:
		bounds = bounds.expand(corner)
	return bounds


## The pieces of a polygon. That which is behind all the [param sides] is given the area.
func _cut(polygon: Dictionary, sides: Array[Plane], area: String) -> Array[Dictionary]:
	var pieces: Array[Dictionary] = []
	var rest: Dictionary = polygon
	for side: Plane in sides:
		var heights: Array[float] = []
		for corner: Vector3 in ThorpOutlook.corners_of(rest, _scale):
			var height: float = side.distance_to(corner)
			heights.append(0.0 if absf(height) < THINNEST_METRES else height)
		if heights.is_empty() or heights.min() >= 0:
			return [polygon]
		if heights.max() > 0:
			pieces.append(_part_of(rest, heights, 1))
			rest = _part_of(rest, heights, -1)
	pieces.append(rest.merged({area = area}, true))
	for index: int in pieces.size():
		var corners: Array = pieces[index].corners
		if corners.size() > ThorpOutlook.MOST_CORNERS:
			pieces.append(_take_half(pieces[index]))
	return pieces


## What lies on one [param side] of a cut, given how far each corner is from that.
static func _part_of(polygon: Dictionary, heights: Array[float], side: float) -> Dictionary:
	var corners: Array = []
	var open_edges: int = 0
	for index: int in heights.size():
		var next: int = (index + 1) % heights.size()
		var here: float = heights[index] * side
		var there: float = heights[next] * side
		var is_open: int = polygon.open_edges >> index & 1
		if here >= 0:
			open_edges |= (1 if here == 0 and there < 0 else is_open) << corners.size()
			corners.append(polygon.corners[index])
		if here * there < 0:
			open_edges |= (1 if there < 0 else is_open) << corners.size()
			corners.append(lerp(polygon.corners[index], polygon.corners[next], here / (here - there)))
	return polygon.merged({corners = corners, open_edges = open_edges}, true)


## Leaves the polygon with the other half.
static func _take_half(polygon: Dictionary) -> Dictionary:
	var corners: Array = polygon.corners
	var middle: int = corners.size() >> 1
	var half: Dictionary = polygon.merged({
		corners = corners.slice(middle) + [corners[0]],
		open_edges = polygon.open_edges >> middle,
	}, true)
	polygon.corners = corners.slice(0, middle + 1)
	polygon.open_edges &= (1 << middle) - 1
	return half
