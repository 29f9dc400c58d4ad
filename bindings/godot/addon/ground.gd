@tool
class_name ThorpGround
extends RefCounted
## The navigation regions and links at or under a node, as polygons and links for thorp.
##
## Their metadata may have [code]thorp_zone[/code]; a region's, [code]thorp_area[/code]; and a
## link's, [code]thorp_to_zone[/code] and [code]thorp_seconds[/code].

const USUAL_ZONE: String = "town"
const LINK_METRES_PER_SECOND: float = 1.0

var polygons: Array[Dictionary] = []
var links: Array[Dictionary] = []


func _init(root: Variant, units_per_metre: float) -> void:
	if not is_instance_valid(root):
		return
	var top: Node = root
	var polygons_of: Dictionary[Node, Array] = {}
	for node: Node in _enabled_under(top):
		if node is NavigationRegion3D or node is NavigationRegion2D:
			var first: int = polygons.size()
			_add_region(node)
			polygons_of[node] = polygons.slice(first)
		else:
			_add_link(node, units_per_metre)
	var seams: ThorpSeams = ThorpSeams.new(polygons_of, units_per_metre)
	_open_edges(polygons_of, units_per_metre)
	polygons.append_array(seams.polygons)
	links.append_array(seams.links)


static func find_mistakes(root: Node, is_2d: bool) -> PackedStringArray:
	var mistakes: PackedStringArray = []
	var has_region: bool = false
	for node: Node in _enabled_under(root):
		var is_region: bool = node is NavigationRegion3D or node is NavigationRegion2D
		has_region = has_region or is_region
		if (node is Node2D) != is_2d:
			mistakes.append("%s is not %s, as the town is." % [node.name, "2D" if is_2d else "3D"])
		elif not node.is_inside_tree():
			mistakes.append("%s is not in the scene tree." % node.name)
		elif is_region and _polygon_count(node) == 0:
			mistakes.append("%s has no polygons: bake it." % node.name)
	if not has_region:
		mistakes.append("There is no enabled navigation region at or under %s." % root.name)
	return mistakes


static func _enabled_under(root: Node) -> Array[Node]:
	var found: Array[Node] = []
	for node: Node in [root] + root.find_children("*", "", true, false):
		var is_navigation: bool = (
			node is NavigationRegion3D
			or node is NavigationRegion2D
			or node is NavigationLink3D
			or node is NavigationLink2D
		)
		if is_navigation and node.get(&"enabled"):
			found.append(node)
	return found


## A NavigationMesh or a NavigationPolygon, which have the same methods for this.
static func _mesh_of(region: Node) -> Resource:
	return region.get(&"navigation_polygon" if region is Node2D else &"navigation_mesh")


static func _polygon_count(region: Node) -> int:
	var mesh: Resource = _mesh_of(region)
	return 0 if mesh == null else mesh.call(&"get_polygon_count")


func _add_region(region: Node) -> void:
	var mesh: Resource = _mesh_of(region)
	var vertices: Array = region.get(&"global_transform") * mesh.call(&"get_vertices")
	for index: int in _polygon_count(region):
		var corners: Array = []
		for vertex: int in mesh.call(&"get_polygon", index):
			if vertex >= 0 and vertex < vertices.size():
				corners.append(vertices[vertex])
		polygons.append({
			node = "%s, polygon %d" % [region.name, index],
			zone = str(region.get_meta(&"thorp_zone", USUAL_ZONE)),
			area = str(region.get_meta(&"thorp_area", "")),
			corners = corners,
			open_edges = 0,
		})


## Zones may lie on top of each other, so each has its own outlook.
func _open_edges(polygons_of: Dictionary[Node, Array], units_per_metre: float) -> void:
	var outlooks: Dictionary[String, ThorpOutlook] = {}
	var sceneries: Dictionary[Variant, ThorpScenery] = {}
	for region: Node in polygons_of:
		if polygons_of[region].is_empty():
			continue
		var zone: String = polygons_of[region][0].zone
		if zone not in outlooks:
			var is_in_zone: Callable = func(polygon: Dictionary) -> bool: return polygon.zone == zone
			outlooks[zone] = ThorpOutlook.new(polygons.filter(is_in_zone), units_per_metre)
		var key: Variant = ThorpScenery.key_of(region)
		if key not in sceneries:
			sceneries[key] = ThorpScenery.new(region, units_per_metre)
		for polygon: Dictionary in polygons_of[region]:
			outlooks[zone].open_edges_of(polygon, sceneries[key])


func _add_link(link: Node, units_per_metre: float) -> void:
	var from: Variant = link.call(&"get_global_start_position")
	var to: Variant = link.call(&"get_global_end_position")
	var metres: float = _distance(from, to) / units_per_metre
	var zone: String = str(link.get_meta(&"thorp_zone", USUAL_ZONE))
	links.append({
		node = str(link.name),
		from = from,
		to = to,
		zone = zone,
		to_zone = str(link.get_meta(&"thorp_to_zone", zone)),
		one_way = not link.get(&"bidirectional"),
		seconds = link.get_meta(&"thorp_seconds", metres / LINK_METRES_PER_SECOND),
	})


static func _distance(from: Variant, to: Variant) -> float:
	if from is Vector2:
		var flat: Vector2 = to - from
		return flat.length()
	var solid: Vector3 = to - from
	return solid.length()
