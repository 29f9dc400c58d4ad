@tool
@icon("icons/door.svg")
class_name ThorpDoor
extends ThorpFixture
## A door that people open on their way. It lies along its parent's x, with its middle there.

## Such as "open" or "closed": time to animate it.
signal state_changed(state: String)

## The key of a kind of thing in the town's rules.
@export var kind: String = "push_door"
## Of the doorway.
@export_range(0.1, 30, 0.01, "suffix:m") var width: float = 1.2
## If any are given, only these pass at first: keys of people, tags, jobs or places.
@export var locked_to: PackedStringArray


## Claims a verb for someone within reach, such as the player. It gives the order's ticket.
func use(who: Variant, verb: String = "open") -> int:
	return _live.order(who, "use", {thing = get_key(), verb = verb}) if _is_live() else 0


## Takes it out of the town. It gives a ticket.
func remove() -> int:
	return _live.remove_thing(get_key()) if _is_live() else 0


func _table() -> String:
	return "thing"


func _plain_keys() -> Dictionary[String, String]:
	return super().merged({"locked_to": "locked_to"})


func _own_fields(space: ThorpSpace) -> Dictionary:
	return {"kind": kind, "span": _ends(space).map(space.to_file)}


func _own_properties(field: String, value: Variant, space: ThorpSpace) -> Dictionary:
	var points: Array = ThorpToml.list_of(value)
	if field == "span" and points.size() == 2 and points.all(ThorpSpace.is_point):
		var along: Variant = space.to_scene(points[1]) - space.to_scene(points[0])
		var flat: Vector2 = along if space.is_2d else Vector2(along.x, -along.z)
		return {
			"at": space.to_scene(points[0]) + along / 2,
			"width": flat.length() / space.units_per_metre,
			"turn": angle_difference(_rotation() - turn, flat.angle()),
		}
	return {"kind": value} if field == "kind" and value is String else {}


func _arrive() -> void:
	if not _live.thing_changed.is_connected(_on_thing_changed):
		_live.thing_changed.connect(_on_thing_changed)
	var reach: float = width * _live.units_per_metre
	for thing: Dictionary in _live._ask_patiently(_live.things_near.bind(_where(), reach)):
		if thing.key == get_key():
			state_changed.emit(thing.state)
			return
	if _comes_late():
		var ends: Array = _ends(_live._space())
		_live.add_thing(get_key(), kind, {at = ends[0], zone = get_zone()}, {span_end = ends[1], tags = tags})
		if not locked_to.is_empty():
			_live.lock(get_key(), locked_to)


func _on_thing_changed(event: Dictionary) -> void:
	if _is_live() and event.subject == get_key():
		state_changed.emit(event.text)


func _ends(space: ThorpSpace) -> Array:
	var along: Variant = Vector2.from_angle(_rotation())
	if not space.is_2d:
		along = Vector3.RIGHT.rotated(Vector3.UP, _rotation())
	var half: Variant = along * (width * space.units_per_metre / 2)
	return [_where().at - half, _where().at + half]
