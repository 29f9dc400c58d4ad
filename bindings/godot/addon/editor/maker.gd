@tool
extends RefCounted
## Makes new things for the designer: a village, a room behind a door, or a node where they click.

const Entry := preload("entry.gd")
const Outline := preload("outline.gd")
const Workshop := preload("workshop.gd")
const STARTERS: String = "../starter/%s/village.gd"
## Of a new room, in cells.
const ROOM_SIZE: Vector2i = Vector2i(8, 6)


## In a new folder. It opens the scene, which becomes the main one if the project has none.
static func make_village(is_2d: bool) -> void:
	var folder: String = "res://village"
	for number: int in range(2, 1000):
		folder = folder if not DirAccess.dir_exists_absolute(folder) else "res://village_%d" % number
	DirAccess.make_dir_recursive_absolute(folder)
	var starter: GDScript = load((Entry as Script).resource_path.get_base_dir().path_join(STARTERS % ("flat" if is_2d else "solid")).simplify_path())
	var scene: String = starter.call(&"write", folder)
	await _scan()
	if ProjectSettings.get_setting("application/run/main_scene", "") == "":
		ProjectSettings.set_setting("application/run/main_scene", scene)
		ProjectSettings.save()
	EditorInterface.open_scene_from_path(scene)
	EditorInterface.set_main_screen_editor("2D" if is_2d else "3D")


## [param sort] is one of [constant Entry.NODE_SCRIPTS]; or "room", for a portal with a new room behind it.
static func add_node(click: Dictionary, workshop: Workshop, sort: String, key: String) -> void:
	if workshop.holder() == null:
		return
	var marker: Node = Entry.new_node(workshop, "portal" if sort == "room" else sort, key, _first_fields(sort, click.at))
	if sort == "room":
		marker.get_child(0).set(&"room", _write_room(workshop, key))
	var undo: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	undo.create_action("Add the %s %s" % [sort, key], UndoRedo.MERGE_DISABLE, workshop.holder())
	Entry.record_adding(undo, marker, workshop.holder())
	undo.commit_action()
	workshop.show_node(marker.get_child(0))


## Why this cannot be the key of a new one; or nothing.
static func fault_of_key(workshop: Workshop, sort: String, key: String) -> String:
	if key == "" or key != key.validate_filename() or key != key.validate_node_name():
		return "Give it a key, such as \"mill\"."
	if sort == "room" and FileAccess.file_exists(_room_path(key)):
		return "There is already a scene %s." % _room_path(key)
	var table: String = {"door": "thing", "room": "portal"}.get(sort, sort)
	var twins: int = workshop.entries.filter(func(entry: Entry) -> bool: return entry.table == table and entry.key == key).size()
	return "There is already a %s '%s'." % [table, key] if twins > int(sort == "portal") else ""


static func _first_fields(sort: String, at: Array) -> Dictionary:
	return {"at": at, "kind": "green"} if sort == "place" else {"at": at}


static func _room_path(key: String) -> String:
	var folder: String = EditorInterface.get_edited_scene_root().scene_file_path.get_base_dir()
	return (folder if folder != "" else "res://").path_join(key + ".tscn")


## Its floor is made of the tile or the item that the edited scene has most of, to be painted over.
static func _write_room(workshop: Workshop, key: String) -> String:
	var root: Node = Node2D.new() as Node if workshop.space.is_2d else Node3D.new()
	root.name = key.to_pascal_case()
	root.set(&"y_sort_enabled", true)
	var ground: Node = _floor_like(workshop.holder())
	var way_out: Node = Marker2D.new() as Node if workshop.space.is_2d else Marker3D.new()
	var portal: ThorpPortal = ThorpPortal.new()
	portal.key = key
	way_out.name = "WayOut"
	if ground != null:
		var cell: Vector2i = Vector2i(ROOM_SIZE.x >> 1, ROOM_SIZE.y - 1)
		way_out.set(&"position", ground.call(&"map_to_local", cell as Variant if ground is TileMapLayer else Vector3i(cell.x, 0, cell.y)))
	for pair: Array in [[root, ThorpRoom.new(), "ThorpRoom"], [root, ground, "Floor"], [root, way_out, "WayOut"], [way_out, portal, "ThorpPortal"]]:
		var node: Node = pair[1]
		if node != null:
			node.name = pair[2]
			(pair[0] as Node).add_child(node)
			node.owner = root
	var scene: PackedScene = PackedScene.new()
	scene.pack(root)
	root.free()
	ResourceSaver.save(scene, _room_path(key))
	EditorInterface.get_resource_filesystem().update_file(_room_path(key))
	return _room_path(key)


## Null if the scene has no painted cells.
static func _floor_like(holder: Node) -> Node:
	var models: Array = ([holder] + holder.find_children("*")).filter(ThorpGround._has_cells)
	if models.is_empty():
		return null
	var layer: TileMapLayer = models[0] as TileMapLayer
	var grid: GridMap = models[0] as GridMap
	var counts: Dictionary[Array, int] = {}
	for cell: Variant in (models[0] as Node).call(&"get_used_cells"):
		var paint: Array = [grid.get_cell_item(cell)] if layer == null else [layer.get_cell_source_id(cell), layer.get_cell_atlas_coords(cell)]
		counts[paint] = counts.get(paint, 0) + 1
	var made: Node = TileMapLayer.new() as Node if layer != null else GridMap.new()
	for property: StringName in [&"tile_set", &"z_index", &"mesh_library", &"cell_size", &"cell_center_y"]:
		made.set(property, (models[0] as Node).get(property))
	var commonest: Array = counts.find_key(counts.values().max())
	for x: int in ROOM_SIZE.x:
		for y: int in ROOM_SIZE.y:
			made.callv(&"set_cell" if layer != null else &"set_cell_item", [Vector2i(x, y) as Variant if layer != null else Vector3i(x, 0, y)] + commonest)
	return made


## Until Godot has imported what was written.
static func _scan() -> void:
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	while files.is_scanning():
		await files.get_tree().process_frame
	files.scan()
	await files.filesystem_changed
	await files.get_tree().process_frame
