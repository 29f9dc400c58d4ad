@tool
extends RefCounted
## Puts scenes together and saves them.


static func add(parent: Node, node: Node, node_name: String, properties: Dictionary = {}) -> Node:
	node.name = node_name
	for property: String in properties:
		var held: Variant = node.get(property)
		# Typed arrays and dictionaries take only their own type.
		if held is Array:
			(held as Array).assign(properties[property])
		elif held is Dictionary:
			(held as Dictionary).assign(properties[property])
		else:
			node.set(property, properties[property])
	if parent != null:
		parent.add_child(node, true)
	return node


## Scenes then refer to its file, and hold no copy.
static func save(resource: Resource, path: String) -> Resource:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	if ResourceSaver.save(resource, path) != OK:
		push_error("thorp: could not write %s" % path)
	resource.take_over_path(path)
	return resource


## It frees [param root].
static func save_scene(root: Node, path: String) -> PackedScene:
	for node: Node in root.find_children("*", "", true, false):
		if node.owner == null:
			node.owner = root
	var scene: PackedScene = PackedScene.new()
	scene.pack(root)
	root.free()
	return save(scene, path)
