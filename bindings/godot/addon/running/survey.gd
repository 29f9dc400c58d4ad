@tool
class_name ThorpSurvey
extends RefCounted
## All that a town's scenes say: its own, and each room that its portals lead to. A room that is not
## in the scene tree is looked at in a copy, without the game's scripts, which is then freed.

## For [method ThorpWorld._open].
var settings: Dictionary = {}
var town_label: String = ""
## Each is "node: cause". What they are about has been left out.
var mistakes: PackedStringArray = []
## False if the town cannot be made without that.
var is_whole: bool = true
## Each has its [code]table[/code], its [code]fields[/code] and the [code]label[/code] of its node.
var entries: Array[Dictionary] = []
## By key, the ends of each.
var portals: Dictionary[String, Array] = {}
## By zone, for the rooms that portals lead to.
var scene_paths: Dictionary[String, String] = {}
## By a person's key.
var looks: Dictionary[String, PackedScene] = {}

var _town: ThorpTown
var _room_roots: Array[Node] = []
var _stages: Array[Node] = []


## With its ground. Without [param finds_sight], that is sooner made, and hides more than it should.
func take(town: ThorpTown, finds_sight: bool) -> void:
	_gather(town)
	var ground: ThorpGround = _ground(finds_sight)
	settings = {
		zones = ground.zones, outlines = ground.outlines, polygons = ground.polygons, links = ground.links,
		scene = ThorpSceneText.new(self, town).pieces + ground.areas,
	}
	_clear_stages()


## Of a town that is itself on a [method stage], and so has shown none of its own mistakes.
static func of_copy(town: ThorpTown, finds_sight: bool) -> ThorpSurvey:
	var survey: ThorpSurvey = ThorpSurvey.new()
	for part: ThorpPart in town.get_viewport().find_children("*", "ThorpPart", true, false):
		part.town = part.town if part.town != null else town
		for fault: String in part._get_configuration_warnings() if part is not ThorpFixture else PackedStringArray():
			survey._blame(part, fault)
	var faults: PackedStringArray = town._get_configuration_warnings()
	for fault: String in faults:
		survey._blame(town, fault)
	survey.is_whole = faults.is_empty()
	if survey.is_whole:
		survey.take(town, finds_sight)
	else:
		survey.take_parts_of(town)
	return survey


## The first at or under a node, or null.
static func town_in(root: Node) -> ThorpTown:
	var towns: Array[Node] = root.find_children("*", "ThorpTown", true, false)
	return root if root is ThorpTown else null if towns.is_empty() else towns[0]


func take_parts_of(town: ThorpTown) -> void:
	_gather(town)
	_clear_stages()


## Its [code]key[/code], [code]zone[/code] and [code]at[/code]; or nothing.
func far_end(portal: ThorpPortal) -> Dictionary:
	var ends: Array = portals.get(portal.get_key(), [])
	if ends.size() != 2:
		return {}
	var here: Dictionary = portal._where()
	var gaps: Array = ends.map(func(end: Dictionary) -> float:
		return ThorpScenery.in_metres(end.at - here.at, 1).length() if end.zone == here.zone else INF
	)
	return ends[1] if gaps[0] < gaps[1] else ends[0]


## Null, with an error, if there is no such scene. A draft stands in for its file.
static func instantiate(path: String, drafts: Dictionary[String, String]) -> Node:
	var scene: PackedScene = (
		ResourceLoader.load(drafts[path], "", ResourceLoader.CACHE_MODE_IGNORE) if path in drafts else load(path)
	) as PackedScene
	var root: Node = scene.instantiate() if scene != null else null
	if root != null:
		root.scene_file_path = path
	return root


## Puts a copy of a scene in the tree, where nothing sees it or touches it. Free what this gives.
static func stage(root: Node, under: Node) -> Node:
	for node: Node in [root] + root.find_children("*", "", true, false):
		if node.get_script() != null and not (node is ThorpPart or node is ThorpRoom or node is ThorpTown):
			node.set_script(null)
	var viewport: SubViewport = SubViewport.new()
	viewport.own_world_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	viewport.process_mode = Node.PROCESS_MODE_DISABLED
	viewport.set_meta(&"thorp_stage", true)
	viewport.add_child(root)
	under.add_child(viewport, false, Node.INTERNAL_MODE_BACK)
	for layer: TileMapLayer in viewport.find_children("*", "TileMapLayer", true, false):
		layer.update_internals()  # It makes the tiles that are scenes.
	return viewport


## Its path in the tree; or, in a copy, "scene:path".
static func label_of(node: Node) -> String:
	if not node.get_viewport().has_meta(&"thorp_stage"):
		return str(node.get_path())
	var root: Node = node.get_viewport().get_child(0)
	return "%s:%s" % [root.scene_file_path, root.get_path_to(node)]


## Rooms are taken in the order in which portals lead to them, so it is all one which is loaded.
func _gather(town: ThorpTown) -> void:
	_town = town
	town_label = label_of(town)
	var parts: Array = ThorpPart._all_in(town.get_tree()).filter(_is_own_fixture)
	for room: ThorpRoom in ThorpRoom._rooms.values():
		if room.get_viewport() == town.get_viewport() and not town._rooms.is_loaded(room.get_parent()):
			_room_roots.append(room.get_parent())
	_room_roots.sort_custom(func(one: Node, other: Node) -> bool: return other.is_greater_than(one))
	var next: int = 0
	while next < parts.size():
		var portal: ThorpPortal = parts[next] as ThorpPortal
		if portal != null and portal.room != "" and ResourceLoader.exists(portal.room):
			parts.append_array(_enter(portal))
		next += 1
	for fixture: ThorpFixture in parts:
		_note(fixture)
	_pair_portals()


func _is_own_fixture(part: ThorpPart) -> bool:
	var room: ThorpRoom = ThorpRoom.holding(part)
	return part is ThorpFixture and part.find_town() == _town and (room == null or not _town._rooms.is_loaded(room.get_parent()))


## The fixtures of its room, unless that is known already.
func _enter(portal: ThorpPortal) -> Array:
	var path: String = ResourceUID.ensure_path(portal.room)
	if path in scene_paths.values() or _is_in_tree(path):
		return []
	var root: Node = _town._rooms.root_of(_town.shown_zone)
	if root == null or root.scene_file_path != path:
		root = instantiate(path, _town._drafts)
		if root == null:
			return []
		_stages.append(stage(root, _town))
	var room: ThorpRoom = ThorpRoom.rooted_at(root)
	if room == null or _room_roots.any(func(other: Node) -> bool: return ThorpRoom.rooted_at(other).get_key() == room.get_key()):
		_blame(portal, "%s needs a ThorpRoom under its root, with a key that no other room has." % path)
		return []
	_room_roots.append(root)
	scene_paths[room.get_key()] = path
	var fixtures: Array[Node] = root.find_children("*", "ThorpFixture", true, false)
	for fixture: ThorpFixture in fixtures:
		fixture.town = _town
	ThorpPart._keys_frame = -1
	return fixtures


## As a room, or as the scene of the town or its ground.
func _is_in_tree(path: String) -> bool:
	var known: Array = _room_roots + [_town.owner, _town.ground]
	return known.any(func(root: Variant) -> bool: return is_instance_valid(root) and root.scene_file_path == path)


func _note(fixture: ThorpFixture) -> void:
	var faults: PackedStringArray = fixture._get_configuration_warnings()
	# One that is in the game says so itself.
	for fault: String in faults if fixture.get_viewport().has_meta(&"thorp_stage") else PackedStringArray():
		_blame(fixture, fault)
	if not faults.is_empty():
		return
	fixture._described_for = _town
	entries.append({table = fixture._table(), fields = fixture._fields(_town._space()), label = label_of(fixture)})
	var person: ThorpPerson = fixture as ThorpPerson
	if person != null and person.scene != null:
		looks[person.get_key()] = person.scene
	var portal: ThorpPortal = fixture as ThorpPortal
	if portal != null:
		(portals.get_or_add(portal.get_key(), []) as Array).append(portal._where().merged({
			key = portal.get_key(), label = label_of(portal), seconds = portal.seconds, is_exit_only = portal.is_exit_only,
		}))


func _pair_portals() -> void:
	for key: String in portals.keys():
		var ends: Array = portals[key]
		var fault: String = "Both its ends are only exits." if ends.all(func(end: Dictionary) -> bool: return end.is_exit_only) else ""
		if ends.size() != 2:
			fault = "Two portals must have the key '%s', and %d do. Its room needs the other end." % [key, ends.size()]
		if fault != "":
			mistakes.append("%s: %s" % [ends[0].label, fault])
			portals.erase(key)


func _ground(finds_sight: bool) -> ThorpGround:
	var ground: ThorpGround = ThorpGround.new(_town, finds_sight)
	var first: ThorpRoom = null
	var roots: Array[Node] = _room_roots.filter(ThorpGround.is_under)
	if is_instance_valid(_town.ground):
		first = ThorpRoom.holding(_town.ground)
		ground.add_room(_town.ground, ThorpGround.USUAL_ZONE if first == null else first.get_key(), label_of)
	elif not roots.is_empty():
		ground.add_zone(ThorpRules.new(_town._files(), _town._file_reader()).single("level").get("key", ThorpGround.USUAL_ZONE))
	for root: Node in roots:
		var faults: PackedStringArray = ThorpGround.find_mistakes(root, _town)
		for fault: String in faults:
			_blame(root, fault)
			is_whole = false
		if faults.is_empty() and ThorpRoom.rooted_at(root) != first:
			ground.add_room(root, ThorpRoom.rooted_at(root).get_key(), label_of)
	return ground


func _blame(node: Node, cause: String) -> void:
	mistakes.append("%s: %s" % [label_of(node), cause])


func _clear_stages() -> void:
	for viewport: Node in _stages:
		viewport.free()
	_stages = []
	_room_roots = []
