@tool
class_name ThorpSeams
extends RefCounted
## Joins the regions of a zone wherever Godot would: at edges within its edge connection margin.

## thorp joins edges that are nearer than this by itself.
const WELD_METRES: float = 0.01
const NARROWEST_METRES: float = 0.05
const ALL_FOUR_EDGES: int = 0b1111
## Of the angle between two edges' outward normals, for them to face each other.
const FACING_COSINE: float = -0.7

## Strips of floor across the gaps.
var polygons: Array[Dictionary] = []
## Where two regions overlap, so that no strip fits between them.
var links: Array[Dictionary] = []
## Wherever one region leads into another, once for each of the two.
var stretches: Array[Stretch] = []

var _units_per_metre: float
var _rims: Array[Rim] = []


## A part of a region's outer edge, in metres with y up.
class Stretch:
	var region: Node
	var from: Vector3
	var to: Vector3
	var outwards: Vector3

	func _init(rim: Rim, ends: PackedVector3Array) -> void:
		region = rim.region
		from = ends[0]
		to = ends[1]
		outwards = rim.outwards


## An outer edge, in metres with y up.
class Rim:
	var region: Node
	var polygon: Dictionary
	var from: Vector3
	var to: Vector3
	var outwards: Vector3
	var bounds: AABB
	var margin: float


## [param polygons_of] has each region's polygons.
func _init(polygons_of: Dictionary[Node, Array], units_per_metre: float) -> void:
	_units_per_metre = units_per_metre
	if polygons_of.size() < 2:
		return
	for region: Node in polygons_of:
		_add_rims(region, polygons_of[region])
	_rims.sort_custom(func(one: Rim, other: Rim) -> bool: return one.bounds.position.x < other.bounds.position.x)
	for index: int in _rims.size():
		var rim: Rim = _rims[index]
		for later: int in range(index + 1, _rims.size()):
			var other: Rim = _rims[later]
			if other.bounds.position.x > rim.bounds.end.x:
				break
			if other.region != rim.region and other.bounds.intersects(rim.bounds):
				_join(rim, other)


## 0 if the region is not to be joined.
static func _margin_of(region: Node) -> float:
	var server: Object = NavigationServer3D
	if region is Node2D:
		server = NavigationServer2D
	var map: RID = region.call(&"get_navigation_map")
	if not region.get(&"use_edge_connections") or not server.call(&"map_get_use_edge_connections", map):
		return 0
	return server.call(&"map_get_edge_connection_margin", map)


func _add_rims(region: Node, its_polygons: Array) -> void:
	var margin: float = maxf(_margin_of(region) / _units_per_metre, WELD_METRES)
	var rims: Dictionary[PackedVector3Array, Rim] = {}
	for polygon: Dictionary in its_polygons:
		var corners: PackedVector3Array = ThorpOutlook.corners_of(polygon, 1 / _units_per_metre)
		var middle: Vector3 = ThorpOutlook.middle_of(corners)
		for index: int in corners.size():
			var edge: PackedVector3Array = ThorpOutlook.edge_between(corners[index - 1], corners[index])
			if rims.erase(edge):
				continue
			var rim: Rim = Rim.new()
			rim.region = region
			rim.polygon = polygon
			rim.from = edge[0]
			rim.to = edge[1]
			rim.outwards = ThorpOutlook.outwards_of(rim.from, rim.to, middle)
			rim.bounds = AABB(rim.from, Vector3.ZERO).expand(rim.to).grow(margin)
			rim.margin = margin
			rims[edge] = rim
	_rims.append_array(rims.values())


func _join(rim: Rim, other: Rim) -> void:
	if rim.polygon.zone != other.polygon.zone or rim.outwards.dot(other.outwards) > FACING_COSINE:
		return
	var near: PackedVector3Array = []
	var far: PackedVector3Array = []
	var gaps: PackedFloat32Array = []
	for end: Vector3 in [other.from, other.to]:
		near.append(Geometry3D.get_closest_point_to_segment(end, rim.from, rim.to))
		far.append(Geometry3D.get_closest_point_to_segment(near[-1], other.from, other.to))
		gaps.append(rim.outwards.dot(far[-1] - near[-1]))
		if near[-1].distance_to(far[-1]) > minf(rim.margin, other.margin):
			return
	if near[0].distance_to(near[1]) < NARROWEST_METRES:
		return
	stretches.append_array([Stretch.new(rim, near), Stretch.new(other, far)])
	if maxf(absf(gaps[0]), absf(gaps[1])) <= WELD_METRES:
		return
	var seam: String = "%s to %s, seam %d" % [rim.region.name, other.region.name, polygons.size() + links.size()]
	var zone: String = rim.polygon.zone
	if minf(gaps[0], gaps[1]) >= 0:
		var corners: Array = [near[0], near[1], far[1], far[0]].map(_in_game.bind(rim.region))
		polygons.append({node = seam, zone = zone, area = rim.polygon.area, corners = corners, open_edges = ALL_FOUR_EDGES})
		return
	var here: Vector3 = (near[0] + near[1]) / 2 - rim.outwards * rim.margin * 2
	var there: Vector3 = (far[0] + far[1]) / 2 - other.outwards * rim.margin * 2
	links.append({
		node = "seam %d" % links.size(),
		from = _in_game(here, rim.region),
		to = _in_game(there, rim.region),
		zone = zone,
		to_zone = zone,
		one_way = false,
		seconds = here.distance_to(there) / ThorpGround.LINK_METRES_PER_SECOND,
	})


func _in_game(point: Vector3, region: Node) -> Variant:
	if region is Node2D:
		return Vector2(point.x, point.z) * _units_per_metre
	return point * _units_per_metre
