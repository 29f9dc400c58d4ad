@tool
class_name ThorpRules
extends RefCounted
## What a town's files say, laid over the built-in rules and each other. Nothing is checked.

static var _built_in: Dictionary[String, Dictionary] = {}

## By table, and then by key.
var _entries: Dictionary[String, Dictionary] = {}
var _tables: Dictionary[String, Dictionary] = {}


## [param read_file] gives a path's bytes, or null.
func _init(paths: PackedStringArray, read_file: Callable) -> void:
	_lay_over(built_in("rules"))
	for path: String in paths:
		if path in ThorpTown.BUILT_IN_TOWNS:
			_lay_over(built_in(path))
		elif path.get_extension().to_lower() == "toml":
			var bytes: Variant = read_file.call(path)
			if bytes != null:
				_lay_over(ThorpToml.fields_in((bytes as PackedByteArray).get_string_from_utf8()))


static func built_in_text(name: String) -> String:
	var reader: ThorpWorld = ThorpWorld.new()
	var text: String = reader._get_built_in(name)
	reader.free()
	return text


static func built_in(name: String) -> Dictionary:
	if name not in _built_in:
		var text: String = built_in_text(name)
		_built_in[name] = JSON.parse_string(text) if name == "schema" else ThorpToml.fields_in(text)
	return _built_in[name]


## Of a table that has entries, such as "activity".
func keys_of(table: String) -> Array:
	return (_entries.get(table, {}) as Dictionary).keys()


## Empty if there is none.
func entry(table: String, key: String) -> Dictionary:
	return (_entries.get(table, {}) as Dictionary).get(key, {})


## A table that is written once, such as "calendar".
func single(table: String) -> Dictionary:
	return _tables.get(table, {})


func _lay_over(file: Dictionary) -> void:
	for table: String in file:
		if file[table] is Dictionary:
			_tables[table] = single(table).merged(file[table], true)
		elif ThorpToml.is_list_of_tables(file[table]):
			var entries: Dictionary = _entries.get_or_add(table, {})
			for fields: Dictionary in file[table]:
				var key: String = str(fields.get("key", ""))
				entries[key] = entry(table, key).merged(fields, true)
				if is_same(fields.get("remove"), true):
					entries.erase(key)
