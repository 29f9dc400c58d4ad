@tool
class_name ThorpGround
extends RefCounted
## The ground of a town's rooms, as outlines, polygons and links for thorp. That of a room is its
## navigation regions and links; or, if it has no region, its tile maps or grid maps.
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
## A body beside a door is its leaf, if their parent has no more children than a door's scene would.
const FEW_PARTS: int = 8
## Wider cells mean that a tile map's pixels have been taken for metres.
const WIDEST_TILE_METRES: float = 7.5

## Each has its [code]key[/code], and the width of a [code]cell[/code] if it has any.
var zones: Array[Dictionary] = []
var outlines: Array[Dictionary] = []
var polygons: Array[Dictionary] = []
var links: Array[Dictionary] = []
## For each cost that a region has, its [code]node[/code] and the [code]text[/code] of an area.
var areas: Array[Dictionary] = []

var _town: ThorpTown
var _finds_sight: bool
var _area_keys: Dictionary[String, bool] = {}


## Without [param finds_sight], all edges of a navigation mesh hide, which is much sooner made.
func _init(town: ThorpTown, finds_sight: bool) -> void:
	_town = town
	_finds_sight = finds_sight


func add_zone(key: String, cell: float = 0) -> void:
	if zones.all(func(zone: Dictionary) -> bool: return zone.key != key):
		zones.append({key = key, cell = cell})


## [param label_of] names a node for messages.
func add_room(root: Node, zone: String, label_of: Callable) -> void:
	var nodes: Array[Node] = _nodes_of(root)
	_add_navigation(_used_among(nodes, _town.navigation_layers), zone)
	var by_zone: Dictionary[String, Array] = {}
	for node: Node in _cells_among(nodes):
		(by_zone.get_or_add(_zone_of(node, zone), [] as Array[Node]) as Array).append(node)
	var bodies: Array[Node] = nodes.filter(_is_obstacle)
	for key: String in by_zone:
		var its_bodies: Array[Node] = bodies.filter(func(body: Node) -> bool: return _zone_of(body, zone) == key)
		if _town.is_2d:
			_add_tiles(by_zone[key], its_bodies, key, label_of)
		else:
			_add_grids(by_zone[key], its_bodies, key, label_of)
	_give_links_keys()


## Whether there is anything to walk on at or under a node.
static func is_under(root: Node) -> bool:
	return _nodes_of(root).any(func(node: Node) -> bool: return _is_region(node) or _has_cells(node))


static func find_mistakes(root: Node, town: ThorpTown) -> PackedStringArray:
	var mistakes: PackedStringArray = []
	var nodes: Array[Node] = _nodes_of(root)
	var used: Array[Node] = _used_among(nodes, town.navigation_layers) + _cells_among(nodes)
	for node: Node in used:
		if (node is Node2D) != town.is_2d:
			mistakes.append("%s is not %s, as the town is." % [node.name, "2D" if town.is_2d else "3D"])
		elif not node.is_inside_tree():
			mistakes.append("%s is not in the scene tree." % node.name)
		elif _is_region(node) and _polygon_count(node) == 0:
			mistakes.append("%s has no polygons: bake it." % node.name)
		elif node is TileMapLayer and ThorpTiles.cell_width_of(node) > WIDEST_TILE_METRES * town.units_per_metre:
			mistakes.append("A tile of %s would be %d m wide. Set the town's units_per_metre to the pixels in a metre." % [
				node.name, ThorpTiles.cell_width_of(node) / town.units_per_metre
			])
	if not used.any(func(node: Node) -> bool: return _is_region(node) or _has_cells(node)):
		mistakes.append(
			"There is no enabled navigation region at or under %s, on the town's layers, nor a painted tile map or grid map." % root.name
		)
	return mistakes


## All at or under a node, but for other rooms.
static func _nodes_of(root: Node) -> Array[Node]:
	var nodes: Array[Node] = []
	var waiting: Array[Node] = [root]
	while not waiting.is_empty():
		var node: Node = waiting.pop_back()
		if node == root or ThorpRoom.rooted_at(node) == null:
			nodes.append(node)
			var children: Array[Node] = node.get_children()
			children.reverse()
			waiting.append_array(children)
	return nodes


## None where there is a region, which was then baked from them.
static func _cells_among(nodes: Array[Node]) -> Array[Node]:
	var has_region: bool = nodes.any(func(node: Node) -> bool: return _is_region(node) and node.get(&"enabled"))
	return nodes.filter(func(node: Node) -> bool: return not has_region and _has_cells(node))


static func _has_cells(node: Node) -> bool:
	var layer: TileMapLayer = node as TileMapLayer
	if layer != null:
		return layer.enabled and layer.tile_set != null and layer.get_used_rect().has_area()
	# By name, since a game may be built without it.
	return node.is_class("GridMap") and node.get(&"mesh_library") != null and node.call(&"get_used_cells") != []


## What moves is none, and nor is a door.
static func _is_obstacle(node: Node) -> bool:
	if not (node is StaticBody2D or node is StaticBody3D) or node is AnimatableBody2D or node is AnimatableBody3D:
		return false
	var is_door: Callable = func(part: Node) -> bool: return part is ThorpDoor
	return not node.get_children().any(is_door) and not (
		node.get_parent().get_child_count() <= FEW_PARTS and node.get_parent().get_children().any(is_door)
	)


static func _zone_of(node: Node, usual: String) -> String:
	return str(node.get_meta(&"thorp_zone", usual))


func _add_tiles(layers: Array[Node], bodies: Array[Node], zone: String, label_of: Callable) -> void:
	add_zone(zone, ThorpTiles.cell_width_of(layers[0]))
	var labels: Dictionary[Node, String] = {}
	for outline: Dictionary in ThorpTiles.new(layers, bodies, _town.navigation_layers, _town.collision_mask).outlines:
		if outline.node not in labels:
			labels[outline.node] = label_of.call(outline.node)
		outlines.append(outline.merged({node = labels[outline.node], zone = zone}, true))


func _add_grids(grids: Array[Node], bodies: Array[Node], zone: String, label_of: Callable) -> void:
	add_zone(zone, ThorpGrid.cell_width_of(grids[0]))
	var grid: ThorpGrid = ThorpGrid.new(grids, bodies, _town.units_per_metre, _town.collision_mask)
	var added: Array[Dictionary] = _polygons_of(grid.mesh, Transform3D.IDENTITY, label_of.call(grids[0]), {zone = zone, area = ""})
	if _finds_sight and not added.is_empty():
		var outlook: ThorpOutlook = ThorpOutlook.new(added, _town.units_per_metre)
		var scenery: ThorpScenery = ThorpScenery.new(grid.solid_faces, _town.units_per_metre)
		for polygon: Dictionary in added:
			outlook.open_edges_of(polygon, scenery)
	polygons.append_array(added)


func _add_navigation(nodes: Array[Node], zone: String) -> void:
	var units_per_metre: float = _town.units_per_metre
	var polygons_of: Dictionary[Node, Array] = {}
	for node: Node in nodes:
		if _is_region(node):
			add_zone(_zone_of(node, zone))
			polygons_of[node] = _polygons_of_region(node, _zone_of(node, zone))
		else:
			_add_link(node, _zone_of(node, zone), units_per_metre)
	var seams: ThorpSeams = ThorpSeams.new(polygons_of, units_per_metre)
	if _finds_sight:
		_open_edges(polygons_of, units_per_metre)
	links.append_array(seams.links)
	for region: Node in polygons_of:
		polygons.append_array(_charge_for_entering(region, polygons_of[region], seams, units_per_metre))
	polygons.append_array(seams.polygons)


static func _is_region(node: Node) -> bool:
	return node is NavigationRegion3D or node is NavigationRegion2D


static func _used_among(nodes: Array[Node], layers: int) -> Array[Node]:
	var enabled: Array[Node] = nodes.filter(func(node: Node) -> bool:
		return (_is_region(node) or node is NavigationLink3D or node is NavigationLink2D) and node.get(&"enabled")
	)
	var wanted: int = layers
	if wanted == 0:
		for region: Node in enabled.filter(_is_region):
			wanted |= region.get(&"navigation_layers")
		wanted = maxi(1, wanted & -wanted)  # Its lowest bit.
	return enabled.filter(func(node: Node) -> bool: return node.get(&"navigation_layers") & wanted != 0)


## A NavigationMesh or a NavigationPolygon, which have the same methods for this.
static func _mesh_of(region: Node) -> Resource:
	return region.get(&"navigation_polygon" if region is Node2D else &"navigation_mesh")


static func _polygon_count(region: Node) -> int:
	var mesh: Resource = _mesh_of(region)
	return 0 if mesh == null else mesh.call(&"get_polygon_count")


func _polygons_of_region(region: Node, zone: String) -> Array[Dictionary]:
	var area: String = str(region.get_meta(&"thorp_area", ""))
	if area == "":
		area = _area_costing(region.get(&"travel_cost"), region)
	return _polygons_of(_mesh_of(region), region.get(&"global_transform"), region.name, {zone = zone, area = area})


static func _polygons_of(mesh: Resource, frame: Variant, label: String, shared: Dictionary) -> Array[Dictionary]:
	var made: Array[Dictionary] = []
	var vertices: Array = frame * mesh.call(&"get_vertices")
	for index: int in mesh.call(&"get_polygon_count"):
		var corners: Array = []
		for vertex: int in mesh.call(&"get_polygon", index):
			if vertex >= 0 and vertex < vertices.size():
				corners.append(vertices[vertex])
		for piece: Array in _fan_of(corners):
			made.append(shared.merged({node = "%s, polygon %d" % [label, index], corners = piece, open_edges = 0}))
	return made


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
	var all: Array[Dictionary] = []
	for region: Node in polygons_of:
		all.append_array(polygons_of[region])
	for region: Node in polygons_of:
		if polygons_of[region].is_empty():
			continue
		var zone: String = polygons_of[region][0].zone
		if zone not in outlooks:
			var is_in_zone: Callable = func(polygon: Dictionary) -> bool: return polygon.zone == zone
			outlooks[zone] = ThorpOutlook.new(all.filter(is_in_zone), units_per_metre)
		var key: Variant = ThorpScenery.key_of(region)
		if key not in sceneries:
			sceneries[key] = ThorpScenery.new(region, units_per_metre)
		for polygon: Dictionary in polygons_of[region]:
			outlooks[zone].open_edges_of(polygon, sceneries[key])


func _add_link(link: Node, zone: String, units_per_metre: float) -> void:
	var from: Variant = link.call(&"get_global_start_position")
	var to: Variant = link.call(&"get_global_end_position")
	var cost: float = _distance(from, to) * link.get(&"travel_cost") + link.get(&"enter_cost")
	var metres: float = cost / units_per_metre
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
