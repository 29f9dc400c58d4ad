@tool
@icon("icons/thing.svg")
class_name ThorpThing
extends ThorpFixture
## Furniture or any other object that people use, such as a bed, a bench or a counter.

## Such as "open" or "broken", for a kind that has states.
signal state_changed(state: String)

## The key of a kind of thing in the town's rules.
@export var kind: String = "bench"
## Where its users sit, lie or stand, if not where its kind says. Drag them in the viewport. Each is as
## in a town file: [code]ahead[/code], [code]left[/code], [code]facing[/code] and [code]animation[/code].
@export var slots: Array[Dictionary] = []


## Claims a verb for someone within reach, such as "sit" for the player. It gives the order's ticket.
func use(who: Variant, verb: String) -> int:
	return _live.order(who, "use", {thing = get_key(), verb = verb}) if _is_live() else 0


## Takes it out of the town. It gives a ticket.
func remove() -> int:
	return _live.remove_thing(get_key()) if _is_live() else 0


func _table() -> String:
	return "thing"


func _plain_keys() -> Dictionary[String, String]:
	return super().merged({"slots": "slots"})


func _own_fields(space: ThorpSpace) -> Dictionary:
	return super(space).merged({"kind": kind})


func _own_properties(field: String, value: Variant, _space: ThorpSpace) -> Dictionary:
	return {"kind": value} if field == "kind" and value is String else {}


func _arrive() -> void:
	if not _live.thing_changed.is_connected(_on_thing_changed):
		_live.thing_changed.connect(_on_thing_changed)
	for thing: Dictionary in _live._ask_patiently(_live.things_near.bind(_where(), _live.units_per_metre)):
		if thing.key == get_key():
			state_changed.emit(thing.state)
			return
	if _comes_late():
		_live.add_thing(get_key(), kind, _where(), {rotation = _rotation(), tags = tags})
		_warn_of_late_fields(["kind", "tags"])


func _on_thing_changed(event: Dictionary) -> void:
	if _is_live() and event.subject == get_key():
		state_changed.emit(event.text)
