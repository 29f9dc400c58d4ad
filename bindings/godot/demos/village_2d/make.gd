extends SceneTree
## Writes the demo's art and scenes into res://made. tools/godot/assemble runs it.

const Builder = preload("res://addons/thorp/starter/flat/builder.gd")
const Nodes = preload("res://addons/thorp/starter/flat/nodes.gd")
const Starter = preload("res://addons/thorp/starter/flat/plan.gd")
const Game = preload("main.gd")
const Plan = preload("plan.gd")

const FOLDER: String = "res://made"
const ROOMS: Dictionary[String, Dictionary] = {"inn": Starter.INN, "shop": Plan.SHOP, "farm": Plan.FARM, "home": Plan.HOME}


func _initialize() -> void:
	var builder: Builder = Builder.new(FOLDER, Plan.OUTDOORS)
	for key: String in ROOMS:
		builder.write_room(key, ROOMS[key])
	var village: Node = builder.make_village("res://village.toml", Starter.LOOKS.merged(Plan.LOOKS))
	(village.get_node("Player/TalkBox") as ThorpTalkBox).deeds = ["give_flower", "give_bun"]
	Nodes.add(village, Game.new(), "Game")
	Nodes.save(village, FOLDER.path_join("main.tscn"))
	quit()
