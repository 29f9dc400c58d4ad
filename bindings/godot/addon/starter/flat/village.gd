@tool
extends RefCounted
## "New village", in 2D.

const Builder = preload("builder.gd")
const Nodes = preload("nodes.gd")
const Plan = preload("plan.gd")


## Writes a small village into a res:// folder, and gives the path of its scene. Godot must then import the pictures.
static func write(folder: String) -> String:
	var town_file: String = folder.path_join("village.toml")
	var path: String = folder.path_join("village.tscn")
	Nodes.write_text(town_file, Plan.TOWN_FILE)
	Nodes.write_text(folder.path_join("town.schema.json"), ThorpRules.built_in_text("schema"))
	var builder: Builder = Builder.new(folder, Plan.OUTDOORS)
	builder.write_room("inn", Plan.INN)
	Nodes.save(builder.make_village(town_file, Plan.LOOKS), path)
	return path
