@tool
extends RefCounted
## Writes a small 3D village, as ordinary scenes and resources for the user to change.

const Figures := preload("figures.gd")
const Layout := preload("layout.gd")
const Lights := preload("lights.gd")
const Nodes := preload("nodes.gd")
const Tiles := preload("tiles.gd")

const PLAYER_LOOK: Dictionary = {"cloth": Color("3d5a80"), "hair": Figures.BROWN, "cloak": Color("b23a30")}
## By an item's name, how high its flame is in metres.
const FLAMES: Dictionary[String, float] = {"torch": 2.3, "hearth": 0.5}


## It gives the path of the main scene.
static func write(folder: String) -> String:
	var figures: Dictionary[String, PackedScene] = Figures.write(folder.path_join("figures"), {"player": PLAYER_LOOK}.merged(Figures.VILLAGERS))
	var tiles: MeshLibrary = Nodes.save(Tiles.library(), folder.path_join("tiles.tres"))
	_write_text(folder.path_join("village.toml"), Layout.TOWN_FILE)
	_write_text(folder.path_join("player.gd"), Layout.PLAYER_SCRIPT)
	Nodes.save_scene(_inn(tiles), folder.path_join("inn.tscn"))
	Nodes.save_scene(_village(folder, tiles, figures), folder.path_join("village.tscn"))
	return folder.path_join("village.tscn")


static func _write_text(path: String, text: String) -> void:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file == null or not file.store_string(text):
		push_error("thorp: could not write %s" % path)


static func _village(folder: String, tiles: MeshLibrary, figures: Dictionary[String, PackedScene]) -> Node:
	var root: Node = Nodes.add(null, Node3D.new(), "Village")
	var town: ThorpTown = Nodes.add(root, ThorpTown.new(), "Town", {"town_file": folder.path_join("village.toml"), "people": 0})
	town.ground = Nodes.add(root, Node3D.new(), "Outdoors")
	_add_grid(town.ground, tiles, Layout.OUTDOORS)
	_add_parts(town.ground, Layout.OUTDOOR_PARTS)
	(town.ground.get_node("inn_door/Portal") as ThorpPortal).room = folder.path_join("inn.tscn")
	Lights.add_sky(town.ground, 40)
	_add_meadow(town.ground)
	var villagers: Dictionary = figures.duplicate()
	villagers.erase("player")
	Nodes.add(root, ThorpBodies.new(), "Bodies", {"scene": figures["male 1"], "scenes": villagers})
	_add_player(root, figures["player"], folder.path_join("player.gd"))
	return root


static func _inn(tiles: MeshLibrary) -> Node:
	var root: Node = Nodes.add(null, Node3D.new(), "Inn")
	Nodes.add(root, ThorpRoom.new(), "Room")
	_add_grid(root, tiles, Layout.INN)
	_add_parts(root, Layout.INN_PARTS)
	Nodes.add(root, WorldEnvironment.new(), "Air", {"environment": Lights.air_of(Color(1, 0.92, 0.82), 0.85)})
	return root


## It hides the edge of the grid. It has no collision, and so is no ground.
static func _add_meadow(parent: Node) -> void:
	var props: Tiles.Props = Tiles.Props.new()
	props.box(Vector3.DOWN * 0.1, Vector3(400, 0.1, 400), Tiles.GRASS)
	Nodes.add(parent, MeshInstance3D.new(), "Meadow", {"mesh": props.commit(), "cast_shadow": GeometryInstance3D.SHADOW_CASTING_SETTING_OFF})


static func _add_grid(parent: Node, tiles: MeshLibrary, plan: PackedStringArray) -> void:
	var grid: GridMap = Nodes.add(parent, GridMap.new(), "GridMap", {"mesh_library": tiles, "cell_size": Tiles.CELL, "cell_center_y": false})
	for row: int in plan.size():
		for column: int in plan[row].length():
			var items: Array = Layout.LEGEND[plan[row][column]]
			var ground_turns: int = hash(Vector2i(column, row)) % 4 if items[0] in ["grass", "path"] else 0
			_paint(grid, Vector3i(column, -1, row), items[0], ground_turns)
			if items.size() > 1:
				_paint(grid, Vector3i(column, 0, row), items[1], items[2] if items.size() > 2 else 0)


static func _paint(grid: GridMap, cell: Vector3i, item: String, quarter_turns: int) -> void:
	var turn: int = grid.get_orthogonal_index_from_basis(Basis(Vector3.UP, quarter_turns * PI / 2))
	grid.set_cell_item(cell, grid.mesh_library.find_item_by_name(item), turn)
	if item in FLAMES:
		Lights.add_flame(grid.get_parent(), grid.map_to_local(cell) + Vector3.UP * FLAMES[item], item == "hearth")


static func _add_parts(parent: Node, parts: Array[Array]) -> void:
	var scripts: Dictionary[String, GDScript] = {"place": ThorpPlace, "thing": ThorpThing, "spot": ThorpSpot, "portal": ThorpPortal, "person": ThorpPerson}
	for part: Array in parts:
		var marker: Node = Nodes.add(parent, Marker3D.new(), part[0], {"position": _position_of(part[1]), "rotation": Vector3.UP * PI})
		Nodes.add(marker, scripts[part[2]].new(), str(part[2]).capitalize(), (part[3] as Dictionary).duplicate(true))


static func _position_of(cell: Vector2) -> Vector3:
	return Vector3(cell.x + 0.5, 0, cell.y + 0.5) * Tiles.CELL


static func _add_player(parent: Node, figure: PackedScene, script_path: String) -> void:
	var player: Node = Nodes.add(parent, CharacterBody3D.new(), "Player", {
		"position": _position_of(Layout.PLAYER_AT), "motion_mode": CharacterBody3D.MOTION_MODE_FLOATING, "axis_lock_linear_y": true,
	})
	player.set_script(ResourceLoader.load(script_path, "", ResourceLoader.CACHE_MODE_REPLACE))
	var capsule: CapsuleShape3D = CapsuleShape3D.new()
	capsule.radius = 0.28
	capsule.height = 1.6
	Nodes.add(player, CollisionShape3D.new(), "Shape", {"shape": capsule, "position": Vector3.UP * 0.9})
	Nodes.add(player, figure.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE if OS.has_feature("editor") else PackedScene.GEN_EDIT_STATE_DISABLED), "Figure")
	Nodes.add(player, Camera3D.new(), "Camera", {"position": Vector3(0, 6.2, 9), "rotation": Vector3(-0.47, 0, 0), "fov": 45.0})
	Nodes.add(player, ThorpAvatar.new(), "Avatar", {"resumes": true, "faces_its_way": true})
	Nodes.add(player, ThorpObserver.new(), "Observer")
	Nodes.add(player, ThorpReach.new(), "Reach")
	Nodes.add(player, ThorpTalkBox.new(), "TalkBox")
	Nodes.add(player, ThorpBubbles.new(), "Bubbles")
