@tool
@icon("icons/spot.svg")
class_name ThorpSpot
extends ThorpFixture
## An exact place to stand, and a way to face, which schedules and gatherings name by its key.
## Move it, and they all follow.


## For an order's goal, or a warp.
func get_position() -> Dictionary:
	return _where()


func _table() -> String:
	return "spot"


func _unused_properties() -> PackedStringArray:
	return ["tags", "more"]
