@tool
@abstract
class_name ThorpFixture
extends ThorpPart
## What a scene writes into its town, such as a place, a door or a person. It stays in the town when
## its node goes, as when a scene is unloaded.
##
## It gives only the properties that you have changed. If a town file has an entry with the same key,
## all else comes from that.

## By a property's name, the table whose keys the inspector suggests for it. For a kind, that is its own table's.
const KEY_TABLES: Dictionary[String, String] = {
	"home": "place", "workplace": "place", "place": "place", "owned_by": "person", "job": "job", "traits": "trait",
	"likes": "activity", "offers": "activity", "activity": "activity", "sells": "good", "spots": "spot",
	"place's kind": "place_kind", "thing's kind": "thing_kind",
}

## By table, as the editor last found them.
static var _known_keys: Dictionary[String, Array] = {}
## By script, the values of a new node's properties.
static var _usual_values: Dictionary[String, Dictionary] = {}

## What orders, schedules and saves call it. If it is empty, its parent's name.
@export var key: String = "":
	set(value):
		key = value
		_on_key_changed()
## How far it faces from the way that its parent does, so that a sprite can stay upright.
@export_range(-180, 180, 1, "radians_as_degrees") var turn: float = 0.0
## Keys of your own, which locks and gatherings can name.
@export var tags: PackedStringArray
## Any further keys of its entry, as a town file would have them, such as [code]number = 7[/code].
@export_multiline var more: String = "":
	set(value):
		more = value
		update_configuration_warnings()

var _described_for: ThorpTown


## Its [member key], or else its parent's name.
func get_key() -> String:
	return key if key != "" else str(get_parent().name)


func _validate_property(property: Dictionary) -> void:
	if property.name in _unused_properties():
		property.usage = PROPERTY_USAGE_NONE
	var table: String = KEY_TABLES.get("%s's kind" % _table() if property.name == "kind" else property.name, "")
	if table in _known_keys:
		var is_list: bool = property.type == TYPE_PACKED_STRING_ARRAY
		property.hint = PROPERTY_HINT_TYPE_STRING if is_list else PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ("%d/%d:" % [TYPE_STRING, PROPERTY_HINT_ENUM_SUGGESTION] if is_list else "") + ",".join(_known_keys[table])


func _rotation() -> float:
	return super() + turn


func _follows_player() -> bool:
	return false


func _sort() -> Variant:
	return _table()


func _find_own_mistakes() -> PackedStringArray:
	var parsed: Variant = ThorpToml.parse(more) if more != "" else {}
	return _find_key_mistakes() if parsed is Dictionary else PackedStringArray(["`more` has a mistake in line %s" % parsed])


## Whether this node has to add it by command, if the town lacks it. One that the town's files had
## and the town now lacks has been removed, and stays so.
func _comes_late() -> bool:
	return _described_for != _live and _live.role != ThorpTown.Role.GUEST


## A command can say less than a file.
func _warn_of_late_fields(sent: Array) -> void:
	var left: Array = _fields(_live._space()).keys().filter(
		func(field: String) -> bool: return field not in sent + ["key", "at", "zone", "facing"]
	)
	if not left.is_empty():
		push_warning("thorp: %s came after the town had started. Call reload_files() for its %s." % [get_path(), ", ".join(left)])


## Its entry, in a town file's terms.
func _fields(space: ThorpSpace) -> Dictionary:
	var fields: Dictionary = {"key": get_key()}
	var keys: Dictionary[String, String] = _plain_keys()
	for property: String in keys:
		if get(property) != _usual(property):
			fields[keys[property]] = get(property)
	fields.merge(_own_fields(space))
	if get_zone() != "" and ("at" in fields or "span" in fields):
		fields["zone"] = get_zone()
	return fields.merged(ThorpToml.fields_in(more), true)


## What its properties must be for it to have these fields. One that is null is not to be given.
## Its parent's position is [code]at[/code]. What no property can hold goes into [member more].
func _properties_for(changes: Dictionary, space: ThorpSpace) -> Dictionary:
	var properties: Dictionary = {}
	var further: Dictionary = ThorpToml.fields_in(more)
	var kept: Dictionary = further.duplicate()
	for field: String in changes:
		var held: Dictionary = _properties_holding(field, changes[field], space)
		properties.merge(held, true)
		further.erase(field)
		if held.is_empty() and changes[field] != null:
			further[field] = changes[field]
	if further != kept:
		properties["more"] = ThorpToml.fields_text(further)
	return properties


func _properties_holding(field: String, value: Variant, space: ThorpSpace) -> Dictionary:
	if field == "at" and ThorpSpace.is_point(value):
		return {at = space.to_scene(value)}
	if field == "facing" and ThorpToml.is_number(value) and "turn" not in _unused_properties():
		return {"turn": angle_difference(_rotation() - turn, space.rotation_of(value))}
	var property: Variant = _plain_keys().find_key(field)
	if property == null:
		return _own_properties(field, value, space)
	if value == null:
		return {property: _usual(property)}
	var held: Variant = _as_type_of(_usual(property), value)
	return {property: held} if ThorpToml.are_same(held, value) and held != _usual(property) else {}


func _usual(property: String) -> Variant:
	var script: GDScript = get_script()
	if script.resource_path not in _usual_values:
		var blank: Node = script.new()
		_usual_values[script.resource_path] = {}
		for each: String in _plain_keys():
			_usual_values[script.resource_path][each] = blank.get(each)
		blank.free()
	return _usual_values[script.resource_path][property]


## Null if it is of another sort.
static func _as_type_of(model: Variant, value: Variant) -> Variant:
	if model is Dictionary and value is Dictionary:
		var table: Dictionary = (model as Dictionary).duplicate()
		var wanted: int = table.get_typed_value_builtin()
		for name_in_it: String in value:
			table[name_in_it] = value[name_in_it] if wanted == TYPE_NIL else type_convert(value[name_in_it], wanted)
		return table
	if model is Array and ThorpToml.is_list_of_tables(value):
		return Array(value, TYPE_DICTIONARY, &"", null)
	return null if model is Dictionary or model is Array else type_convert(value, typeof(model))


func _at(space: ThorpSpace) -> Array[float]:
	return space.to_file(_where().at)


# Each sort of fixture overrides some of these.


## Of a town file, such as "place".
@abstract func _table() -> String


## By property, the key that it is written as just as it is.
func _plain_keys() -> Dictionary[String, String]:
	return {"tags": "tags"}


func _unused_properties() -> PackedStringArray:
	return []


## Those that are not plain.
func _own_fields(space: ThorpSpace) -> Dictionary:
	return {at = _at(space), facing = space.facing_of(_rotation())}


## The reverse of that, for one field. It is empty if no property can hold the value.
func _own_properties(_field: String, _value: Variant, _space: ThorpSpace) -> Dictionary:
	return {}
