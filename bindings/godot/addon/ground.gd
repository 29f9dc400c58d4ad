@tool
class_name ThorpGround
extends RefCounted
## The navigation regions and links at or under a node, as polygons and links for thorp.
##
## Their metadata may have [code]thorp_zone[/code]; a region's, [code]thorp_area[/code]; and a
## link's, [code]thorp_to_zone[/code] and [code]thorp_seconds[/code].

const USUAL_ZONE: String = "town"
const LINK_METRES_PER_SECOND: float = 1.0
## What an area may cost.
const LEAST_COST: float = 0.1
const GREATEST_COST: float = 1000.0
## A key may have 128 bytes. This leaves room for a number.
const LONGEST_KEY_BYTES: int = 120

## It leaves room for the corners that are added where an edge turns from open to not.
const EDGES_OF_A_PIECE: int = 16

var polygons: Array[Dictionary] = []
var links: Array[Dictionary] = []
## For each cost that a region has, its [code]node[/code] and the [code]text[/code] of an area.
var areas: Array[Dictionary] = []

var _area_keys: Dictionary[String, bool] = {}


func _init(root: Variant, units_per_metre: float, layers: int = 0) -> void:
	if not is_instance_valid(root):
		return
	var top: Node = root
	var polygons_of: Dictionary[Node, Array] = {}
	for node: Node in _used_under(top, layers):
		if _is_region(node):
			var first: int = polygons.size()
			_add_region(node)
			polygons_of[node] = polygons.slice(first)
		else:
			_add_link(node, units_per_metre)
	var seams: ThorpSeams = ThorpSeams.new(polygons_of, units_per_metre)
	_open_edges(polygons_of, units_per_metre)
	links.append_array(seams.links)
	polygons = []
	for region: Node in polygons_of:
		polygons.append_array(_charge_for_entering(region, polygons_of[region], seams, units_per_metre))
	polygons.append_array(seams.polygons)
	_give_links_keys()


static func find_mistakes(root: Node, is_2d: bool, layers: int = 0) -> PackedStringArray:
	var mistakes: PackedStringArray = []
	var has_region: bool = false
	for node: Node in _used_under(root, layers):
		var is_region: bool = _is_region(node)
		has_region = has_region or is_region
		if (node is Node2D) != is_2d:
			mistakes.append("%s is not %s, as the town is." % [node.name, "2D" if is_2d else "3D"])
		elif not node.is_inside_tree():
			mistakes.append("%s is not in the scene tree." % node.name)
		elif is_region and _polygon_count(node) == 0:
			mistakes.append("%s has no polygons: bake it." % node.name)
	if not has_region:
		mistakes.append("There is no enabled navigation region at or under %s, on the town's layers." % root.name)
	return mistakes


static func _is_region(node: Node) -> bool:
	return node is NavigationRegion3D or node is NavigationRegion2D


static func _used_under(root: Node, layers: int) -> Array[Node]:
	var enabled: Array[Node] = _enabled_under(root)
	var wanted: int = layers
	if wanted == 0:
		for region: Node in enabled.filter(_is_region):
			wanted |= region.get(&"navigation_layers")
		wanted &= -wanted  # Its lowest bit.
	return enabled.filter(func(node: Node) -> bool: return node.get(&"navigation_layers") & wanted != 0)


static func _enabled_under(root: Node) -> Array[Node]:
	var found: Array[Node] = []
	for node: Node in [root] + root.find_children("*", "", true, false):
		var is_navigation: bool = _is_region(node) or node is NavigationLink3D or node is NavigationLink2D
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
	var area: String = str(region.get_meta(&"thorp_area", ""))
	if area == "":
		area = _area_costing(region.get(&"travel_cost"), region)
	for index: int in _polygon_count(region):
		var corners: Array = []
		for vertex: int in mesh.call(&"get_polygon", index):
			if vertex >= 0 and vertex < vertices.size():
				corners.append(vertices[vertex])
		for piece: Array in _fan_of(corners):
			polygons.append({
				node = "%s, polygon %d" % [region.name, index],
				zone = str(region.get_meta(&"thorp_zone", USUAL_ZONE)),
				area = area,
				corners = piece,
				open_edges = 0,
			})


## Only so many edges of one polygon can be marked as open, so one with more is cut up.
static func _fan_of(corners: Array) -> Array[Array]:
	if corners.size() <= ThorpOutlook.MOST_CORNERS:
		return [corners]
	var pieces: Array[Array] = []
	for first: int in range(1, corners.size() - 1, EDGES_OF_A_PIECE):
		pieces.append([corners[0]] + corners.slice(first, first + EDGES_OF_A_PIECE + 1))
	return pieces


## Costs are rounded to three figures, so that near ones share an area.
func _area_costing(cost: float, region: Node) -> String:
	var kept: float = clampf(cost, LEAST_COST, GREATEST_COST)
	var figures: String = String.num(kept, maxi(0, 2 - floori(log(kept) / log(10))))
	if figures.to_float() == 1:
		return ""
	var key: String = "cost " + figures
	if not _area_keys.has(key):
		_area_keys[key] = true
		areas.append({node = str(region.get_path()), text = '[[area]]\nkey = "%s"\ncost = %s\n' % [key, figures]})
	return key


## thorp's costs are by the metre, so half of a region's enter_cost is laid on a strip along its
## borders, and on each link across them. Going in and out again then costs the whole.
func _charge_for_entering(region: Node, its_polygons: Array, seams: ThorpSeams, units_per_metre: float) -> Array:
	var half_metres: float = region.get(&"enter_cost") / units_per_metre / 2
	if half_metres <= 0:
		return its_polygons
	var border: ThorpBorder = ThorpBorder.new(its_polygons, units_per_metre)
	for link: Dictionary in links:
		if not link.get("is_timed", false) and border.holds(link.from, link.zone) != border.holds(link.to, link.to_zone):
			link.seconds += half_metres / LINK_METRES_PER_SECOND
	var area: String = _area_costing(region.get(&"travel_cost") + half_metres / ThorpBorder.STRIP_METRES, region)
	for stretch: ThorpSeams.Stretch in seams.stretches:
		if stretch.region == region:
			border.lay_strip(stretch, area)
	return border.polygons


## Names need differ only among siblings, and keys must differ throughout.
func _give_links_keys() -> void:
	var counts: Dictionary[String, int] = {}
	for link: Dictionary in links:
		var key: String = link.node
		while key.to_utf8_buffer().size() > LONGEST_KEY_BYTES:
			key = key.left(-1)
		counts[key] = counts.get(key, 0) + 1
		# No node's name has a colon.
		link.key = key if counts[key] == 1 else "%s:%d" % [key, counts[key]]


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
	var cost: float = _distance(from, to) * link.get(&"travel_cost") + link.get(&"enter_cost")
	var metres: float = cost / units_per_metre
	var zone: String = str(link.get_meta(&"thorp_zone", USUAL_ZONE))
	links.append({
		node = str(link.name),
		from = from,
		to = to,
		zone = zone,
		to_zone = str(link.get_meta(&"thorp_to_zone", zone)),
		is_timed = link.has_meta(&"thorp_seconds"),
		one_way = not link.get(&"bidirectional"),
		seconds = link.get_meta(&"thorp_seconds", metres / LINK_METRES_PER_SECOND),
	})


static func _distance(from: Variant, to: Variant) -> float:
	if from is Vector2:
		var flat: Vector2 = to - from
		return flat.length()
	var solid: Vector3 = to - from
	return solid.length()
