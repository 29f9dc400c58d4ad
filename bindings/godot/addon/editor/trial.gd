@tool
extends RefCounted
## Makes the town that is being edited, on a thread, to find its problems; and then lives a week of it.

## Each comes on the main thread.
signal checked
signal lived

const DAYS: int = 7
const SAMPLES_A_DAY: int = 288
const MOST_FOLLOWED: int = 300
const FLOOR_REACH_METRES: float = 2000.0
## The numbers that are kept of each person in each sample.
enum Column { X, Y, Z, ZONE, ACTIVITY, IS_TRAVELLING, IS_INDOORS, COUNT }

var is_sound: bool = false
var problems: PackedStringArray = []
var facts: Dictionary = {}
var clock: Dictionary = {}
var texts: String = ""
## By zone, the corners of the triangles that people walk on, in the scene's units.
var floors: Dictionary[String, PackedFloat32Array] = {}
## The keys of those who are followed through the week: the written people, and then others.
var followed: PackedStringArray = []
var has_week: bool = false

var _samples: Array[PackedFloat32Array] = []
var _thread: Thread = Thread.new()
var _is_cancelled: bool = false


## With [param variables], which may be empty, it lives the week too. With null it only checks.
func begin(settings: Dictionary, cast: Array, variables: Variant) -> void:
	_thread.start(_run.bind(settings, cast, variables), Thread.PRIORITY_LOW)


func is_busy() -> bool:
	return _thread.is_alive()


## It tells nothing more, and its thread ends soon.
func cancel() -> void:
	_is_cancelled = true


func finish() -> void:
	if _thread.is_started():
		_thread.wait_to_finish()


## One person's [enum Column]s, so many hours after the first midnight of the week. The hours before the
## town begins are taken from a week later.
func sample(person: int, hours: float) -> PackedFloat32Array:
	var index: int = posmod(roundi((hours - facts.start_hour) / facts.hours * SAMPLES_A_DAY), _samples.size())
	return _samples[index].slice(person * Column.COUNT, (person + 1) * Column.COUNT)


func _run(settings: Dictionary, cast: Array, variables: Variant) -> void:
	var world: ThorpWorld = ThorpWorld.new()
	is_sound = world._try_to_open(settings)
	if is_sound:
		_read(world, settings)
	else:
		problems.append(world.get_last_error())
	_tell.call_deferred(checked)
	if is_sound and variables != null:
		_live(world, cast, variables)
		_tell.call_deferred(lived)
	world.free()


func _tell(news: Signal) -> void:
	if not _is_cancelled:
		has_week = news == lived
		news.emit()


func _read(world: ThorpWorld, settings: Dictionary) -> void:
	problems = world.get_problems() + world._get_warnings()
	facts = world.get_facts()
	texts = world.get_texts()
	world.step(0)
	clock = world.get_clock()
	var origin: Variant = ThorpSpace.new(settings.is_2d).to_scene([0, 0])
	for zone: String in facts.zones:
		var mesh: Dictionary = world._get_overlay_mesh("islands", {at = origin, zone = zone}, FLOOR_REACH_METRES * settings.units_per_metre)
		floors[zone] = mesh.triangles.vertices if not mesh.is_empty() else PackedFloat32Array()


func _live(world: ThorpWorld, cast: Array, variables: Dictionary) -> void:
	for key: String in variables:
		if key in facts.variables:
			world.set_variable(key, variables[key])
	var keys: Array = cast.slice(0, MOST_FOLLOWED)
	for person: Dictionary in world.get_doings(0, MOST_FOLLOWED).get("people", []):
		if keys.size() < MOST_FOLLOWED and person.key not in keys:
			keys.append(person.key)
	followed = keys
	var people: Array = keys.map(world.find_person)
	for index: int in DAYS * SAMPLES_A_DAY:
		if _is_cancelled:
			return
		var seconds: float = index * facts.day_seconds / SAMPLES_A_DAY
		while not world.step(maxf(0, seconds - world.get_clock().seconds)) and not world.has_shown_error():
			world._take_events(0)
		world._take_events(0)
		_samples.append(_sample_of(world, people))


func _sample_of(world: ThorpWorld, people: Array) -> PackedFloat32Array:
	var numbers: PackedFloat32Array = []
	for person: int in people:
		var where: Dictionary = world.where_is(person) if person != 0 else {}
		if where.is_empty():
			numbers.append_array([0, 0, 0, -1, -1, 0, 0])
		else:
			numbers.append_array([
				where.at.x, where.at.y, where.at.z if where.at is Vector3 else 0.0, (facts.zones as Array).find(where.zone),
				(facts.activities as Array).find(where.activity), int(where.travelling), int(where.indoors),
			])
	return numbers
