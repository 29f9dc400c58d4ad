extends CharacterBody3D

const METRES_PER_SECOND: float = 2.2
const RADIANS_PER_SECOND: float = 2.5


func _physics_process(delta: float) -> void:
	rotate_y(Input.get_axis(&"ui_right", &"ui_left") * RADIANS_PER_SECOND * delta)
	velocity = basis.z * Input.get_axis(&"ui_up", &"ui_down") * METRES_PER_SECOND
	move_and_slide()
