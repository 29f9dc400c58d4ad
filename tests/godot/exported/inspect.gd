extends SceneTree
## Looks at what each preset has exported, and at what was said meanwhile. run.sh adds the maps, which
## Godot ignores, and the packs.

const YARD = ["towns/yard.toml", "towns/rain.toml", "towns/snow.toml", "sources/yard.tmx", "sources/tiles/ground.tsx"]
const GODOTS_OWN = ["gd", "gdc", "remap", "tscn", "binary"]

var check = preload("res://checks.gd").new()


func _initialize():
	var pack = ["dlc/harbour.bin"] + Array(FileAccess.get_file_as_string("pack_files.txt").split("\n", false))
	check.equal(pack.size(), 3)
	inspect("All", YARD + pack + ["towns/holed.toml", "torn/harbour.bin"], [
		"res://towns/holed.toml needs res://towns/gone.tmx, which is missing",
		"Holed in res://faults.tscn needs res://private/cheats.toml, which the preset excludes",
		"res://towns/lost.toml, which is missing",
		"beyond.toml, which is outside the project",
		pack[1].replace("dlc", "torn") + ", which is missing",
		pack[2].replace("dlc", "torn") + ", which is missing",
	])
	inspect("Picked", pack + ["towns/coded.toml", "sources/yard.tmx"], ["ground.tsx, which the preset excludes"])
	inspect("Server", YARD, ["res://dlc/harbour.bin, which the preset excludes"])
	check.finish()


func inspect(preset, wanted, mistakes):
	var zip = ZIPReader.new()
	check.equal(zip.open("res://%s.zip" % preset), OK)
	var shipped = Array(zip.get_files()).filter(is_the_games)
	shipped.sort()
	var sorted = wanted.duplicate()
	sorted.sort()
	check.equal(shipped, sorted)
	for path in shipped:
		check.that(zip.read_file(path) == FileAccess.get_file_as_bytes(path), path)
	var said = FileAccess.get_file_as_string("res://%s.log" % preset)
	check.that(said.count("ERROR") == mistakes.size() and said.count("ERROR: thorp") == mistakes.size(), said)
	for mistake in mistakes:
		check.that(mistake in said, mistake)


func is_the_games(path):
	return not (path.begins_with(".godot/") or path.begins_with("addons/") or path.ends_with("/") or path.get_extension() in GODOTS_OWN)
