extends Node3D
## ThorpBodies moves it, and calls these two.

const GOLDEN_RATIO: float = 0.618034

@onready var _trunk: MeshInstance3D = $Trunk
@onready var _head: Node3D = $Head
@onready var _speech: Label3D = $Speech


func _thorp_shown(_town: ThorpTown, person: int) -> void:
	var cloak: StandardMaterial3D = StandardMaterial3D.new()
	cloak.albedo_color = Color.from_hsv(fmod(person % 1000 * GOLDEN_RATIO, 1), 0.4, 0.65)
	_trunk.material_override = cloak


func _thorp_ticked(body: Dictionary) -> void:
	_head.rotation.y = body.head_turn
	_speech.visible = body.speaking
