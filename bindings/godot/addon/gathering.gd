@tool
@icon("icons/gathering.svg")
class_name ThorpGathering
extends ThorpFixture
## A feast, a service or a meeting, which calls people to a place.

## The key of its place. If it is empty, that of the [ThorpPlace] beside this node.
@export var place: String = ""
## The key of what they do there.
@export var activity: String = "socialise"
## A time of day. If it is empty, it is held only when the game calls [method ThorpWorld.gather].
@export_placeholder("19:00") var begins: String = ""
## How long it lasts, by the calendar.
@export_range(1, 1440, 1, "or_greater") var minutes: float = 60.0
## It is held only on such days, as in a town file's [code]when[/code].
@export var held_when: Dictionary = {}
## Keys of people, tags, jobs, homes and workplaces. If there are none, everyone is called.
@export var who: PackedStringArray
## How they stand.
@export_enum("mingle", "ring", "rows") var layout: String = "mingle"
## Keys of [ThorpSpot]s, for the first who are named.
@export var spots: PackedStringArray


func _table() -> String:
	return "gathering"


func _unused_properties() -> PackedStringArray:
	return ["tags"]


func _plain_keys() -> Dictionary[String, String]:
	return {"begins": "from", "minutes": "minutes", "held_when": "when", "who": "who", "layout": "layout", "spots": "spots"}


func _own_fields(space: ThorpSpace) -> Dictionary:
	var fields: Dictionary = {"place": _place_key(), "activity": activity}
	if layout == "rows":
		fields.facing = space.facing_of(_rotation())
	return fields


func _place_key() -> String:
	for sibling: Node in get_parent().get_children() if place == "" else []:
		if sibling is ThorpPlace:
			return (sibling as ThorpPlace).get_key()
	return place


func _find_own_mistakes() -> PackedStringArray:
	return super() if _place_key() != "" else PackedStringArray(["It needs a place, or a ThorpPlace beside it."])
