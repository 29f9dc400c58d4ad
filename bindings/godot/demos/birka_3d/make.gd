extends SceneTree
## Writes the figures, which main.gd loads: godot --headless --script make.gd

const Figures := preload("res://addons/thorp/starter/solid/figures.gd")
const Looks := preload("looks.gd")


func _initialize() -> void:
	Figures.write(Looks.FOLDER, Looks.all())
	quit()
