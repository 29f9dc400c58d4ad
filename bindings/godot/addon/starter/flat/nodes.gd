@tool
extends RefCounted
## Puts scenes together, and saves them.


## An array or a dictionary among [param properties] is converted to the property's own type.
static func add(parent: Node, node: Node, node_name: String, properties: Dictionary = {}) -> Node:
	node.name = node_name
	if parent != null:
		parent.add_child(node, true)
	for property: StringName in properties:
		var value: Variant = properties[property]
		var usual: Variant = node.get(property)
		if usual is Array:
			var list: Array = (usual as Array).duplicate()
			list.assign((value as Array).duplicate(true))
			value = list
		elif usual is Dictionary:
			var table: Dictionary = (usual as Dictionary).duplicate()
			table.assign(value)
			value = table
		node.set(property, value)
	return node


static func add_box(body: Node, box: Rect2) -> void:
	var shape: RectangleShape2D = RectangleShape2D.new()
	shape.size = box.size
	add(body, CollisionShape2D.new(), "Shape", {shape = shape, position = box.get_center()})


## It frees [param root].
static func save(root: Node, path: String) -> PackedScene:
	for node: Node in root.find_children("*", "", true, false):
		node.owner = root
	var scene: PackedScene = PackedScene.new()
	scene.pack(root)
	root.free()
	ResourceSaver.save(scene, path)
	scene.take_over_path(path)
	return scene


static func write_text(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
