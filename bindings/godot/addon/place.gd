@tool
@icon("icons/place.svg")
class_name ThorpPlace
extends ThorpFixture
## Somewhere that people live, work or go. For a building, put its parent at the door.

## Whether those who are in a place are out of sight.
enum Indoors { AS_ITS_KIND, YES, NO }

## The key of a kind of place in the town's rules; or empty, for a plain spot that [member offers] something.
@export var kind: String = "home"
## What players read, such as "the Red Lion". If it is empty, one is made from the key.
@export var display_name: String = ""
## -1 for that of its kind.
@export_range(-1, 1000, 1, "or_greater") var capacity: int = -1
## In the scene's units; 0 for that of its kind.
@export_range(0, 100, 0.01, "or_greater") var radius: float = 0.0
## Choose "No" for one that has a floor to be seen on, such as the inside of an inn.
@export var indoors: Indoors = Indoors.AS_ITS_KIND
## The activities that people can do here, if not those of its kind.
@export var offers: PackedStringArray
## No generated people live or work here.
@export var is_private: bool = false

@export_group("Opening")
## A time of day, such as "08:00". If this and [member closes] are empty, it is open all day.
@export_placeholder("00:00") var opens: String = ""
## A time of day, which may be past midnight.
@export_placeholder("24:00") var closes: String = ""
## It is open only on such days, as in a town file's [code]when[/code].
@export var open_when: Dictionary = {}

@export_group("Trade")
## The key of the person who has its takings and its rent.
@export var owned_by: String = ""
## The goods that it sells from its stock, while someone works here.
@export var sells: PackedStringArray
## How much of each good it has when the town begins.
@export var stock: Dictionary[String, float] = {}
## How much of each good its workers buy in.
@export var keeps: Dictionary[String, float] = {}

@export_group("Building")
## An outline that becomes a wall, in the scene's units from its parent. In 3D, these are x and z.
@export var building: PackedVector2Array
## It begins as a plot with nothing on it.
@export var is_empty_plot: bool = false
## Switches systems of life on or off here, such as "building".
@export var systems: Dictionary[String, bool] = {}

@export_group("Labels")
## The game's own number for it.
@export_range(0, 4294967295) var number: int = 0
## The keys that it had before, so that saves outlast a renaming.
@export var former_keys: PackedStringArray


## Takes it out of the town. Whoever lived or worked there is found somewhere else.
func remove() -> int:
	return _live.remove_place(get_key()) if _is_live() else 0


func _table() -> String:
	return "place"


func _unused_properties() -> PackedStringArray:
	return ["turn"]


func _plain_keys() -> Dictionary[String, String]:
	return super().merged({
		"display_name": "name", "capacity": "capacity", "offers": "offers", "is_private": "private",
		"open_when": "when", "owned_by": "owner", "sells": "sells", "stock": "stock", "keeps": "keeps",
		"is_empty_plot": "empty", "systems": "systems", "number": "number", "former_keys": "was",
	})


func _own_fields(space: ThorpSpace) -> Dictionary:
	var fields: Dictionary = {at = _at(space)}
	if kind != "":
		fields.kind = kind
	if radius > 0:
		fields.radius = radius / space.units_per_metre
	if indoors != Indoors.AS_ITS_KIND:
		fields.indoors = indoors == Indoors.YES
	if opens != "" or closes != "":
		fields.hours = [opens if opens != "" else "00:00", closes if closes != "" else "00:00"]
	if not building.is_empty():
		fields.building = Array(building).map(func(corner: Vector2) -> Array:
			return space.to_file(_where().at + _in_scene(corner, space)).slice(0, 2)
		)
	return fields


func _own_properties(field: String, value: Variant, space: ThorpSpace) -> Dictionary:
	var items: Array = ThorpToml.list_of(value)
	match field:
		"kind":
			return {"kind": "" if value == null else str(value)}
		"radius" when value == null or ThorpToml.is_number(value) and value > 0:
			return {"radius": 0.0 if value == null else value * space.units_per_metre}
		"indoors" when value == null or value is bool:
			return {"indoors": Indoors.AS_ITS_KIND if value == null else Indoors.YES if value else Indoors.NO}
		"hours" when items.size() == 2:
			return {"opens": str(items[0]), "closes": str(items[1])}
		"building" when items.all(ThorpSpace.is_point):
			return {"building": PackedVector2Array(items.map(func(corner: Array) -> Vector2:
				var offset: Variant = space.to_scene(corner) - _where().at
				return offset if space.is_2d else Vector2(offset.x, offset.z)
			))}
	return {}


static func _in_scene(offset: Vector2, space: ThorpSpace) -> Variant:
	if space.is_2d:
		return offset
	return Vector3(offset.x, 0, offset.y)


func _arrive() -> void:
	if not _comes_late() or _live._ask_patiently(_live.find_place.bind(get_key())) != null:
		return
	var options: Dictionary = {"kind": kind, "tags": tags, "number": number, "name": display_name}
	if capacity >= 0:
		options.capacity = capacity
	if radius > 0:
		options.radius = radius
	_live.add_place(get_key(), _where(), options)
	_warn_of_late_fields(options.keys())
