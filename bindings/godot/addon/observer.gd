@tool
@icon("icons/observer.svg")
class_name ThorpObserver
extends ThorpPart
## People near its parent have bodies. Put one under the camera or the player.

## A save holds observers by key, so each needs its own.
@export var key: String = "camera":
	set(value):
		key = value
		_on_key_changed()
## People this near have bodies.
@export_range(1, 1000, 0.1, "or_greater", "suffix:m") var radius: float = 40.0


## Its [member key].
func get_key() -> String:
	return key


func _process(_delta: float) -> void:
	# Nothing is sent until it has moved a little way.
	if _is_live() and _live.observe(key, _where(), radius * _live.units_per_metre) == 0:
		if _live.has_shown_error():
			_give_up()


func _leave() -> void:
	_live.observe(key, _where(), 0.0)


func _find_own_mistakes() -> PackedStringArray:
	return _find_key_mistakes()
