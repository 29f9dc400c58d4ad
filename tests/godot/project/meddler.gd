extends Node3D
## A villager that calls the root's `meddle`, once, from the hook that its `meddle_in` names.


func _ready():
	_meddle("ready")


func _thorp_shown(_town, _person):
	_meddle("shown")


func _thorp_ticked(_body):
	_meddle("ticked")


func _meddle(hook):
	var root = Engine.get_main_loop().root
	if root.get_meta("meddle_in", "") == hook:
		root.remove_meta("meddle_in")
		var meddle = root.get_meta("meddle")
		root.remove_meta("meddle")
		meddle.call()
