@tool
extends RefCounted
## What is drawn for one entry, and the handles that change it, in a town file's metres.

const Entry := preload("entry.gd")
const Workshop := preload("workshop.gd")
const ARROW_METRES: float = 0.9
const SLOT_METRES: float = 0.2
const CIRCLE_SIDES: int = 40
const SNAP_METRES: float = 0.05
const SNAP_RADIANS: float = PI / 12

## Where its icon is; not finite if it has none in this scene.
var anchor: Vector3 = Vector3.INF
var lines: Array[PackedVector3Array] = []
## These are drawn only while it is selected. Each has [code]at[/code] and [code]text[/code].
var notes: Array[Dictionary] = []
var route: PackedVector3Array = []
## Each has a [code]name[/code]; its [code]at[/code]; the [code]entry[/code] that it changes; and
## [code]move[/code], which gives those changes for a point. The first moves the whole.
var handles: Array[Dictionary] = []

var _entry: Entry
var _workshop: Workshop
var _fields: Dictionary


func _init(workshop: Workshop, entry: Entry, is_selected: bool) -> void:
	_workshop = workshop
	_entry = entry
	_fields = entry.fields()
	var is_here: bool = entry.has_part() or workshop.is_shown(_fields)
	var span: Array = ThorpToml.list_of(_fields.get("span"))
	if is_here and span.size() == 2 and span.all(ThorpSpace.is_point):
		_add_span(span.map(vector_of))
	elif is_here and ThorpSpace.is_point(_fields.get("at")):
		anchor = vector_of(_fields.at)
		_add_handle("position", anchor, func(to: Vector3) -> Dictionary: return {at = point_of(to)})
		_add_details()
	elif entry.has_part() and entry.table == "person":
		anchor = vector_of(entry.part._at(workshop.space))
	if is_selected and entry.table == "person":
		_add_schedule()


static func vector_of(point: Array) -> Vector3:
	return Vector3(point[0], point[1], point[2] if point.size() > 2 else 0.0)


static func point_of(vector: Vector3) -> Array:
	var point: Array = [snappedf(vector.x, SNAP_METRES), snappedf(vector.y, SNAP_METRES)]
	return point if is_zero_approx(vector.z) else point + [snappedf(vector.z, 0.001)]


static func _facing_of(way: Vector3) -> float:
	return snappedf(snappedf(atan2(way.y, way.x), SNAP_RADIANS), 0.001)


static func _along(facing: float, metres: float) -> Vector3:
	return Vector3(cos(facing), sin(facing), 0) * metres


static func _number(fields: Dictionary, field: String, usual: float = 0) -> float:
	return fields[field] if ThorpToml.is_number(fields.get(field)) else usual


## A copy of a list, in which one item has other fields.
static func _with_item(items: Array, index: int, changes: Dictionary) -> Array:
	var copy: Array = items.duplicate()
	copy[index] = (items[index] as Dictionary).merged(changes, true)
	return copy


func _add_handle(name: String, at: Vector3, move: Callable, entry: Entry = _entry) -> void:
	handles.append({name = name, at = at, move = move, entry = entry})


func _add_details() -> void:
	if _entry.table in ["place", "portal"]:
		var radius: float = _number(_fields, "radius", _number(_workshop.rules.entry("place_kind", str(_fields.get("kind"))), "radius", 1))
		_add_circle(anchor, radius)
		_add_handle("radius", anchor + Vector3.RIGHT * radius, func(to: Vector3) -> Dictionary:
			return {"radius": maxf(SNAP_METRES, snappedf(to.distance_to(anchor), SNAP_METRES))}
		)
		_add_building(ThorpToml.list_of(_fields.get("building")))
		return
	var tip: Vector3 = _add_arrow(anchor, _number(_fields, "facing"), ARROW_METRES * (1.5 if _entry.table == "thing" else 1.0))
	_add_handle("facing", tip, func(to: Vector3) -> Dictionary: return {facing = _facing_of(to - anchor)})
	if _entry.table == "thing":
		_add_slots()


func _add_building(corners: Array) -> void:
	if corners.is_empty() or not corners.all(ThorpSpace.is_point):
		return
	var lift: Vector3 = Vector3(0, 0, anchor.z)
	lines.append((corners + [corners[0]]).map(func(corner: Array) -> Vector3: return vector_of(corner) + lift))
	for index: int in corners.size():
		_add_handle("corner", vector_of(corners[index]) + lift, func(to: Vector3) -> Dictionary:
			return {building = corners.slice(0, index) + [point_of(to - lift)] + corners.slice(index + 1)}
		)


func _add_span(ends: Array) -> void:
	anchor = (ends[0] + ends[1]) / 2
	lines.append(ends)
	_add_handle("position", anchor, func(to: Vector3) -> Dictionary:
		return {span = [point_of(ends[0] + to - anchor), point_of(ends[1] + to - anchor)]}
	)
	_add_handle("span", ends[0], func(to: Vector3) -> Dictionary: return {span = [point_of(to), point_of(ends[1])]})
	_add_handle("span", ends[1], func(to: Vector3) -> Dictionary: return {span = [point_of(ends[0]), point_of(to)]})


## A node has slots of its own. In a file, they are those of its kind.
func _add_slots() -> void:
	var kind: String = str(_fields.get("kind"))
	var keeper: Entry = _entry if _entry.has_part() else _workshop.find("thing_kind", kind)
	keeper = keeper if keeper != null else Entry.new(_workshop, "thing_kind", kind)
	var slots: Variant = keeper.fields().get("slots", _workshop.rules.entry("thing_kind", kind).get("slots"))
	var facing: float = _number(_fields, "facing")
	for index: int in len(slots) if ThorpToml.is_list_of_tables(slots) else 0:
		var at: Vector3 = anchor + _along(facing, _number(slots[index], "ahead")) + _along(facing + PI / 2, _number(slots[index], "left"))
		_add_circle(at, SLOT_METRES)
		_add_handle("slot", at, func(to: Vector3) -> Dictionary:
			var offset: Array = point_of((to - anchor).rotated(Vector3.BACK, -facing))
			return {"slots": _with_item(slots, index, {ahead = offset[0], left = offset[1]})}
		, keeper)
		var tip: Vector3 = _add_arrow(at, facing + _number(slots[index], "facing"), ARROW_METRES * 0.7)
		_add_handle("slot's facing", tip, func(to: Vector3) -> Dictionary:
			return {"slots": _with_item(slots, index, {"facing": _facing_of((to - at).rotated(Vector3.BACK, -facing))})}
		, keeper)


func _add_schedule() -> void:
	var schedule: Array = _fields.schedule if ThorpToml.is_list_of_tables(_fields.get("schedule")) else []
	var spots: Dictionary[String, Dictionary] = _workshop.spots()
	for index: int in schedule.size():
		var item: Dictionary = schedule[index]
		var place: Entry = _workshop.find("place", str(item.get("place")))
		var where: Dictionary = place.fields() if place != null else ThorpSceneText.without_spot(item, spots)
		if not _workshop.is_shown(where) or not ThorpSpace.is_point(where.get("at")):
			continue
		var at: Vector3 = vector_of(where.at)
		route.append(at)
		notes.append({at = at, text = str(item.get("from", ""))})
		if "at" in item:
			_add_handle("stop", at, func(to: Vector3) -> Dictionary: return {"schedule": _with_item(schedule, index, {"at": point_of(to)})})
			_add_handle("stop's facing", _add_arrow(at, _number(item, "facing"), ARROW_METRES), func(to: Vector3) -> Dictionary:
				return {"schedule": _with_item(schedule, index, {facing = _facing_of(to - at)})}
			)


func _add_circle(middle: Vector3, radius: float) -> void:
	lines.append(range(CIRCLE_SIDES + 1).map(func(side: int) -> Vector3: return middle + _along(side * TAU / CIRCLE_SIDES, radius)))


## It gives the tip.
func _add_arrow(from: Vector3, facing: float, metres: float) -> Vector3:
	var tip: Vector3 = from + _along(facing, metres)
	lines.append([from, tip])
	lines.append([tip - _along(facing + 0.5, metres / 4), tip, tip - _along(facing - 0.5, metres / 4)])
	return tip
