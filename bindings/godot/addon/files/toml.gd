@tool
class_name ThorpToml
extends RefCounted
## Between TOML and Godot's values.

## Numbers that differ by less are the same. It is a tenth of a millimetre.
const TOLERANCE: float = 0.0001

static var _bare_key: RegEx = RegEx.create_from_string("\\A[A-Za-z0-9_-]+\\z")
static var _control: RegEx = RegEx.create_from_string("[\\x01-\\x1f\\x7f]")


## A Dictionary; or, if the text is not TOML, the String "LINE: cause".
static func parse(text: String) -> Variant:
	var reader: ThorpWorld = ThorpWorld.new()
	var parsed: Variant = reader._parse_toml(text)
	var fault: String = reader.get_last_error()
	reader.free()
	return parsed if parsed is Dictionary else fault


## Empty if the text is not TOML.
static func fields_in(text: String) -> Dictionary:
	var parsed: Variant = parse(text) if text != "" else {}
	return parsed if parsed is Dictionary else {}


## On one line.
static func text_of(value: Variant) -> String:
	if value is Dictionary:
		var table: Dictionary = value
		var pairs: Array = table.keys().map(func(key: Variant) -> String: return pair_of(str(key), text_of(table[key])))
		return "{ %s }" % ", ".join(pairs) if not pairs.is_empty() else "{}"
	if typeof(value) >= TYPE_ARRAY:
		return "[%s]" % ", ".join(Array(value).map(text_of))
	if value is bool or value is int:
		return str(value)
	if value is float:
		return JSON.stringify(value).trim_suffix(".0")
	return _quoted(str(value))


## A list of tables gets a line for each.
static func lines_of(value: Variant) -> String:
	if not is_list_of_tables(value):
		return text_of(value)
	var lines: String = "[\n"
	for item: Variant in value:
		lines += "  %s,\n" % text_of(item)
	return lines + "]"


static func pair_of(key: String, text: String) -> String:
	return "%s = %s" % [key if _bare_key.search(key) != null else _quoted(key), text]


static func fields_text(fields: Dictionary) -> String:
	var lines: String = ""
	for field: Variant in fields:
		lines += pair_of(str(field), lines_of(fields[field])) + "\n"
	return lines


static func entry_text(table: String, fields: Dictionary) -> String:
	return "[[%s]]\n%s" % [table, fields_text(fields)]


static func is_list_of_tables(value: Variant) -> bool:
	var items: Array = value if value is Array else []
	return not items.is_empty() and items.all(func(item: Variant) -> bool: return item is Dictionary)


## Whether a town file would mean the same by both.
static func are_same(one: Variant, other: Variant) -> bool:
	if one is Dictionary and other is Dictionary:
		var table: Dictionary = one
		var twin: Dictionary = other
		return table.size() == twin.size() and table.keys().all(
			func(key: Variant) -> bool: return are_same(table[key], twin.get(key))
		)
	if typeof(one) >= TYPE_ARRAY and typeof(other) >= TYPE_ARRAY:
		return len(one) == len(other) and range(len(one)).all(
			func(index: int) -> bool: return are_same(one[index], other[index])
		)
	if is_number(one) and is_number(other):
		return one == other or absf(one - other) < TOLERANCE
	return text_of(one) == text_of(other) and (one == null) == (other == null)


static func is_number(value: Variant) -> bool:
	return value is int or value is float


## The value as a list, where a town file may give one item alone.
static func list_of(value: Variant) -> Array:
	if typeof(value) >= TYPE_ARRAY:
		return Array(value)
	return [] if value == null else [value]


static func _quoted(text: String) -> String:
	var escaped: String = text.replace("\\", "\\\\").replace('"', '\\"')
	for found: RegExMatch in _control.search_all(escaped):
		escaped = escaped.replace(found.get_string(), "\\u%04x" % found.get_string().unicode_at(0))
	return '"%s"' % escaped
