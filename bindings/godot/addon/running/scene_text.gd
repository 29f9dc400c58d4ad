@tool
class_name ThorpSceneText
extends RefCounted
## The town file that a survey's nodes make together. It is in pieces, so that a message about one of
## its lines can name the node.

const ENTRY_LABEL: String = "%s, entry %d of its schedule"

## Each has its [code]node[/code] and its [code]text[/code].
var pieces: Array[Dictionary] = []

var _survey: ThorpSurvey
var _town: ThorpTown
var _spots: Dictionary[String, Dictionary] = {}
var _rules: ThorpRules
var _own_kinds: Dictionary[String, bool] = {}


func _init(survey: ThorpSurvey, town: ThorpTown) -> void:
	_survey = survey
	_town = town
	_spots = spots_among(survey.entries)
	for entry: Dictionary in survey.entries:
		var fields: Dictionary = (entry.fields as Dictionary).duplicate()
		match entry.table:
			"person":
				_add_person(entry.label, fields)
			"thing":
				_add_thing(entry.label, fields)
			"gathering":
				_add_gathering(entry.label, fields)
			"place":
				_add(entry.label, ThorpToml.entry_text("place", fields))
	for key: String in survey.portals:
		_add_link(key, survey.portals[key])


## By key: where each is, and which way it faces.
static func spots_among(entries: Array[Dictionary]) -> Dictionary[String, Dictionary]:
	var spots: Dictionary[String, Dictionary] = {}
	for entry: Dictionary in entries:
		if entry.table == "spot":
			var fields: Dictionary = (entry.fields as Dictionary).duplicate()
			fields.erase("key")
			spots[entry.fields.key] = fields
	return spots


## An entry of a schedule as a town file can have it. A spot that is unknown stays.
static func without_spot(item: Dictionary, spots: Dictionary[String, Dictionary]) -> Dictionary:
	if str(item.get("spot", "")) not in spots:
		return item
	var plain: Dictionary = item.merged(spots[str(item.spot)])
	plain.erase("spot")
	return plain


func _add(label: String, text: String) -> void:
	pieces.append({node = label, text = text})


func _add_person(label: String, fields: Dictionary) -> void:
	var schedule: Array = fields.schedule if ThorpToml.is_list_of_tables(fields.get("schedule")) else []
	if schedule.is_empty():
		_add(label, ThorpToml.entry_text("person", fields))
		return
	fields.erase("schedule")
	_add(label, ThorpToml.entry_text("person", fields) + "schedule = [\n")
	for index: int in schedule.size():
		var item: Dictionary = without_spot(schedule[index], _spots)
		if "spot" in item:
			_refuse_spot(ENTRY_LABEL % [label, index + 1], str(item.spot))
		_add(ENTRY_LABEL % [label, index + 1], ThorpToml.text_of(item) + ",\n")
	_add(label, "]\n")


## Slots belong to a kind, so a thing that has its own gets a kind that is otherwise a copy.
func _add_thing(label: String, fields: Dictionary) -> void:
	if "slots" in fields:
		if _rules == null:
			_rules = ThorpRules.new(_town._files(), _town._file_reader())
		var kind: Dictionary = _rules.entry("thing_kind", fields.kind)
		if not kind.is_empty():
			fields.kind = "%s-%s" % [fields.kind, ThorpToml.text_of(fields.slots).md5_text().left(6)]
		if not kind.is_empty() and fields.kind not in _own_kinds:
			_own_kinds[fields.kind] = true
			var copy: Dictionary = kind.merged({"key": fields.kind, "slots": fields.slots}, true)
			copy.erase("was")
			_add(label, ThorpToml.entry_text("thing_kind", copy))
		fields.erase("slots")
	_add(label, ThorpToml.entry_text("thing", fields))


func _add_gathering(label: String, fields: Dictionary) -> void:
	if fields.get("spots") is PackedStringArray:
		var spots: Array[Dictionary] = []
		for key: String in fields.spots:
			if key in _spots:
				spots.append({at = _spots[key].at, facing = _spots[key].facing})
			else:
				_refuse_spot(label, key)
		fields.spots = spots
	_add(label, ThorpToml.entry_text("gathering", fields))


func _refuse_spot(label: String, key: String) -> void:
	_survey.mistakes.append("%s: There is no ThorpSpot '%s'." % [label, key])
	_survey.is_whole = false


func _add_link(key: String, ends: Array) -> void:
	var from: Dictionary = ends[int(ends[0].is_exit_only)]
	var to: Dictionary = ends[1 - int(ends[0].is_exit_only)]
	var fields: Dictionary = {
		key = key, from = _town.to_file_point(from.at), to = _town.to_file_point(to.at),
		seconds = maxf(from.seconds, to.seconds), one_way = to.is_exit_only,
	}
	if from.zone != "":
		fields.from_zone = from.zone
	if to.zone != "":
		fields.to_zone = to.zone
	_add(from.label, ThorpToml.entry_text("link", fields))
