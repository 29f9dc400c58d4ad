@tool
class_name ThorpPlace
extends ThorpFixture
## Somewhere that people live, work or go. For a building, put its parent at the door.

## The key of a kind of place in the town's rules.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "home,workshop,yard,market,tavern,green")
var kind: String = "home"
## What players read, such as "the Red Lion". If it is empty, one is made from the key.
@export var display_name: String = ""
## -1 for that of its kind.
@export_range(-1, 1000, 1, "or_greater") var capacity: int = -1
## In the scene's units; 0 for that of its kind.
@export_range(0, 100, 0.01, "or_greater") var radius: float = 0.0


## Takes it out of the town. Whoever lived or worked there is found somewhere else.
func remove() -> int:
	return _live.remove_place(get_key()) if _is_live() else 0


func _describe(a_town: ThorpTown) -> String:
	return _table("place", _fields(a_town.units_per_metre).merged({
		at = a_town.to_file_point(_where().at)
	}))


func _arrive() -> void:
	if _comes_late() and _live._ask_patiently(_live.find_place.bind(get_key())) == null:
		_live.add_place(get_key(), _where(), _fields(1.0).merged({tags = tags}))


func _fields(units: float) -> Dictionary:
	var fields: Dictionary = {kind = kind}
	if display_name != "":
		fields.name = display_name
	if capacity >= 0:
		fields.capacity = capacity
	if radius > 0:
		fields.radius = radius / units
	return fields
