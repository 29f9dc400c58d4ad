@tool
@icon("icons/person.svg")
class_name ThorpPerson
extends ThorpFixture
## A written person, who begins where its parent is. A marker makes a good parent, since their body
## comes from [ThorpBodies]. Select it to edit their schedule in the thorp dock.

## What players see. If it is empty, their key.
@export var display_name: String = ""
## What to show for their body, in place of the scene of [ThorpBodies].
@export var scene: PackedScene
## In years.
@export_range(0, 100, 1, "or_greater") var age: float = 30.0
## It decides whom they can marry, and how others speak of them.
@export_enum("none", "female", "male") var sex: String = "none"
## The key of the place where they live.
@export var home: String = ""
## The key of their job.
@export var job: String = ""
## The key of the place where they work. If it is empty, the nearest that suits their job.
@export var workplace: String = ""
## Otherwise they begin at home.
@export var begins_here: bool = true

@export_group("Schedule")
## Its entries are as in a town file, and may also name a [ThorpSpot] as their [code]spot[/code].
@export var schedule: Array[Dictionary] = []
## Otherwise the schedule is advice, which a strong need can outweigh.
@export var is_strict: bool = true

@export_group("Character")
## Keys of traits, such as "brave".
@export var traits: PackedStringArray
## Keys of activities that they enjoy.
@export var likes: PackedStringArray
## What others are to them, by those people's keys: such as "spouse", "child" or "friend".
@export var ties: Dictionary[String, String] = {}
## In coins; -1 for the usual.
@export_range(-1, 1000, 0.1, "or_greater") var money: float = -1.0
## How much of each good they have.
@export var owns: Dictionary[String, float] = {}
## Nobody does a deed to them unless the game commands it.
@export var is_protected: bool = false
## Switches systems of life on or off for them, such as "deeds" or "marriage".
@export var systems: Dictionary[String, bool] = {}

@export_group("Body")
## 0 for the usual.
@export_range(0, 20, 0.01, "suffix:m/s") var speed: float = 0.0
## 0 for that of their age.
@export_range(0, 2, 0.01, "suffix:m") var radius: float = 0.0


func _table() -> String:
	return "person"


func _plain_keys() -> Dictionary[String, String]:
	return super().merged({
		"display_name": "name", "age": "age", "sex": "sex", "home": "home", "job": "job", "workplace": "workplace",
		"is_strict": "strict", "traits": "traits", "likes": "likes", "money": "money", "owns": "owns",
		"is_protected": "protected", "systems": "systems", "speed": "speed", "radius": "radius", "schedule": "schedule",
	})


func _own_fields(space: ThorpSpace) -> Dictionary:
	var fields: Dictionary = super(space) if begins_here else {}
	if not ties.is_empty():
		fields.ties = ties.keys().map(func(other: String) -> Dictionary: return {with = other, kind = ties[other]})
	return fields


func _own_properties(field: String, value: Variant, _space: ThorpSpace) -> Dictionary:
	if field != "ties" or not ThorpToml.is_list_of_tables(value):
		return {}
	var by_person: Dictionary[String, String] = {}
	for tie: Dictionary in value:
		by_person[str(tie.get("with"))] = str(tie.get("kind"))
	return {"ties": by_person} if by_person.size() == len(value) else {}


func _arrive() -> void:
	if _comes_late() and _live._ask_patiently(_live.find_person.bind(get_key())) == 0:
		var units: float = _live.units_per_metre
		var options: Dictionary = {"name": display_name, "tags": tags, "speed": speed * units, "radius": radius * units}
		_live.add_person(get_key(), _where(), options.merged({rotation = _rotation()}))
		_warn_of_late_fields(options.keys())
		if scene != null:
			_live._survey.looks[get_key()] = scene
