@tool
@abstract
class_name ThorpFixture
extends ThorpPart
## A place or a door. It stays in the town when its node goes, as when a scene is unloaded.

## What orders, schedules and saves call it. If it is empty, its parent's name.
@export var key: String = "":
	set(value):
		key = value
		update_configuration_warnings()
## Keys of your own, which locks can name.
@export var tags: PackedStringArray = PackedStringArray()

var _described_for: ThorpTown


## Its [member key], or else its parent's name.
func get_key() -> String:
	return key if key != "" else str(get_parent().name)


func _find_own_mistakes() -> PackedStringArray:
	return _find_key_mistakes()


func _describe_for(a_town: ThorpTown) -> String:
	var text: String = super(a_town)
	if text != "":
		_described_for = a_town
	return text


## Whether this node has to add it by command, if the town lacks it. One that the town's files had
## and the town now lacks has been removed, and stays so.
func _comes_late() -> bool:
	return _described_for != _live and _live.role != ThorpTown.Role.GUEST


## JSON's strings, numbers and lists are TOML's too, so no key can be taken for anything else.
func _table(table: String, fields: Dictionary) -> String:
	var all: Dictionary = fields.merged({key = get_key(), tags = tags})
	if zone != "":
		all.zone = zone
	var lines: String = "[[%s]]\n" % table
	for field: String in all:
		lines += "%s = %s\n" % [field, JSON.stringify(all[field])]
	return lines
