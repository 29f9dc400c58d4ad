extends CharacterBody3D

const WALKING_METRES_PER_SECOND: float = 2.0
const RUNNING_METRES_PER_SECOND: float = 4.6
const RADIANS_PER_SECOND: float = 2.5
## The arrow keys have these actions already.
const KEYS: Dictionary[StringName, Key] = {&"ui_up": KEY_W, &"ui_left": KEY_A, &"ui_down": KEY_S, &"ui_right": KEY_D, &"ui_accept": KEY_E}


func _ready() -> void:
	for action: StringName in KEYS:
		var press: InputEventKey = InputEventKey.new()
		press.physical_keycode = KEYS[action]
		InputMap.action_add_event(action, press)
	($Boom as SpringArm3D).add_excluded_object(get_rid())


func _physics_process(delta: float) -> void:
	rotate_y(Input.get_axis(&"ui_right", &"ui_left") * RADIANS_PER_SECOND * delta)
	var speed: float = RUNNING_METRES_PER_SECOND if Input.is_key_pressed(KEY_SHIFT) else WALKING_METRES_PER_SECOND
	velocity = basis.z * Input.get_axis(&"ui_up", &"ui_down") * speed
	move_and_slide()
