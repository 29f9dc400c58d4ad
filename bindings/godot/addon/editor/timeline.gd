@tool
extends Control
## One person's week, a row for each day. Over the rows are the hours, with a pin for every entry of the
## schedule, whether or not it applies this week. Under each row is when they really are on their way.

signal entry_chosen(index: int)
signal entry_moved(index: int, hours: float)
signal entry_wanted(hours: float)
signal removal_wanted

const Preview := preload("preview.gd")
const Trial := preload("trial.gd")
const Week := preload("week.gd")
## In pixels, before the editor's scale.
const NAMES_WIDTH: float = 36.0
const RULER_HEIGHT: float = 34.0
const LEAST_ROW_HEIGHT: float = 20.0
const EDGE_REACH: float = 5.0
const SNAP_HOURS: float = 0.25
const FAULT_COLOUR: Color = Color("ff4d4d")
const FREE_COLOUR: Color = Color(0.5, 0.5, 0.5, 0.22)

var week: Week
var schedule: Array = []
var chosen: int = -1
## By an entry's index, what cannot work.
var faults: Dictionary[int, String] = {}
var trial: Trial
var person_key: String = ""
var preview_hours: float = NAN

## While an entry is held: the hours from its start to the mouse, and where it would now begin.
var _grip_hours: float = NAN
var _dragged_hours: float = NAN
var _unit: float = EditorInterface.get_editor_scale()


func _init() -> void:
	focus_mode = FOCUS_ALL
	size_flags_horizontal = SIZE_EXPAND_FILL
	clip_contents = true
	custom_minimum_size = Vector2(NAMES_WIDTH * 8, RULER_HEIGHT + LEAST_ROW_HEIGHT * Week.DAYS) * _unit


## What an entry has them do, and where.
static func words_for(item: Dictionary) -> String:
	var where: String = str(item.get("spot", item.get("place", item.get("visit", "a spot" if "at" in item else ""))))
	var doing: String = str(item.get("activity", ""))
	if doing == "" and where == "":
		return "free"
	return doing + where if doing == "" or where == "" else "%s, %s" % [doing, where]


func pixel_of(day: int, hours: float) -> Vector2:
	return Vector2(lerpf(NAMES_WIDTH * _unit, size.x - 1, hours / week.hours_a_day), RULER_HEIGHT * _unit + (day + 0.5) * _row_height())


func _row_height() -> float:
	return (size.y - RULER_HEIGHT * _unit) / Week.DAYS


func _hours_at(pixel: Vector2) -> float:
	return inverse_lerp(NAMES_WIDTH * _unit, size.x - 1, pixel.x) * week.hours_a_day


func _snapped(hours: float) -> float:
	return clampf(snappedf(hours, SNAP_HOURS), 0, week.hours_a_day - SNAP_HOURS)


func _shown_schedule() -> Array:
	var shown: Array = schedule.duplicate()
	if not is_nan(_dragged_hours):
		shown[chosen] = (shown[chosen] as Dictionary).merged({from = Week.text_of(_dragged_hours)}, true)
	return shown


## Pins of the same time stand side by side.
func _pins() -> Array[Vector2]:
	var pins: Array[Vector2] = []
	for item: Dictionary in _shown_schedule():
		var hours: float = Week.hours_of(item.get("from"))
		var pin: Vector2 = Vector2(pixel_of(0, 0.0 if is_nan(hours) else hours).x, (RULER_HEIGHT - 9) * _unit)
		while pin in pins:
			pin.x += EDGE_REACH * 2.4 * _unit
		pins.append(pin)
	return pins


func _index_at(pixel: Vector2) -> int:
	if pixel.y < RULER_HEIGHT * _unit:
		return _pins().find_custom(func(pin: Vector2) -> bool: return pin.distance_to(pixel) < (EDGE_REACH + 2) * _unit)
	var hours: float = _hours_at(pixel + Vector2.RIGHT * EDGE_REACH * _unit)
	for stay: Dictionary in week.stays(schedule, floori((pixel.y - RULER_HEIGHT * _unit) / _row_height())):
		if hours >= stay.from and hours < stay.to:
			return stay.index
	return -1


func _get_tooltip(pixel: Vector2) -> String:
	var index: int = _index_at(pixel) if week != null else -1
	if index < 0:
		return "Double-click to add an entry."
	var item: Dictionary = schedule[index]
	var condition: String = "\nwhen " + ThorpToml.text_of(item["when"]) if "when" in item else ""
	return ("%s  %s%s\n%s" % [item.get("from", ""), words_for(item), condition, faults.get(index, "")]).strip_edges()


func _gui_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if person_key == "":
		return
	if event is InputEventMouseMotion and not is_nan(_grip_hours):
		var hours: float = _hours_at((event as InputEventMouseMotion).position) - _grip_hours
		if not is_nan(_dragged_hours) or absf(hours - Week.hours_of(schedule[chosen].from)) > SNAP_HOURS / 2:
			_dragged_hours = _snapped(hours)
		queue_redraw()
	elif click != null and click.button_index == MOUSE_BUTTON_LEFT:
		_on_click(click)
	elif event.is_action_pressed(&"ui_text_delete") and chosen >= 0:
		accept_event()
		removal_wanted.emit()


func _on_click(click: InputEventMouseButton) -> void:
	var dragged: float = _dragged_hours
	_grip_hours = NAN
	_dragged_hours = NAN
	if click.double_click:
		entry_wanted.emit(_snapped(_hours_at(click.position)))
	elif click.pressed:
		entry_chosen.emit(_index_at(click.position))
		if chosen >= 0:
			_grip_hours = _hours_at(click.position) - Week.hours_of((schedule[chosen] as Dictionary).get("from"))
	elif not is_nan(dragged):
		entry_moved.emit(chosen, dragged)


func _draw() -> void:
	if week == null:
		return
	var ink: Color = get_theme_color(&"font_color", &"Label")
	var step: int = maxi(1, ceili(week.hours_a_day * 34 * _unit / (size.x - NAMES_WIDTH * _unit)))
	for hour: int in range(0, ceili(week.hours_a_day), step):
		var x: float = pixel_of(0, hour).x
		draw_line(Vector2(x, 2), Vector2(x, size.y), Color(ink, 0.13))
		_write(Vector2(x + 3, 12 * _unit), "%02d" % hour, -1, Color(ink, 0.7))
	for day: int in Week.DAYS:
		_write(Vector2(2, pixel_of(day, 0).y + 4 * _unit), week.weekday(day).left(3).capitalize(), NAMES_WIDTH * _unit - 6, ink)
		for stay: Dictionary in week.stays(_shown_schedule(), day):
			_draw_stay(stay, day)
		_draw_walks(day, ink)
	var pins: Array[Vector2] = _pins()
	for index: int in pins.size():
		draw_circle(pins[index], (EDGE_REACH + 1) * _unit, Color.WHITE if index == chosen else Color(ink, 0.3), true, -1, true)
		draw_circle(pins[index], (EDGE_REACH - 0.5) * _unit, FAULT_COLOUR if index in faults else _colour_of(schedule[index]), true, -1, true)
	if not is_nan(preview_hours):
		var now: Vector2 = pixel_of(floori(preview_hours / week.hours_a_day), fmod(preview_hours, week.hours_a_day))
		draw_line(now + Vector2.UP * _row_height() / 2, now + Vector2.DOWN * _row_height() / 2, Color.GOLD, 3 * _unit)
	if person_key != "" and schedule.is_empty():
		Preview.draw_words(self, pixel_of(3, week.hours_a_day / 2), "They live by their needs. Double-click an hour to give them a schedule.", ink)


static func _colour_of(item: Dictionary) -> Color:
	return FREE_COLOUR if words_for(item) == "free" else Preview.colour_of(words_for(item)).darkened(0.15)


func _draw_stay(stay: Dictionary, day: int) -> void:
	var item: Dictionary = schedule[stay.index]
	var half: Vector2 = Vector2(0, _row_height() / 2 - 1)
	var box: Rect2 = Rect2(pixel_of(day, stay.from) - half, Vector2.ZERO).expand(pixel_of(day, stay.to) + half - Vector2(1, 3 * _unit))
	draw_rect(box, _colour_of(item))
	if stay.index == chosen:
		draw_rect(box, Color.WHITE, false, _unit)
	var indent: float = 4 * _unit
	if stay.index in faults and not stay.is_carried:
		draw_rect(Rect2(box.position, Vector2(12 * _unit, box.size.y)), FAULT_COLOUR)
		_write(Vector2(box.position.x + indent, box.get_center().y + 4 * _unit), "!", -1, Color.WHITE)
		indent += 12 * _unit
	if box.size.x > indent * 3:
		var words: String = words_for(item) + (" ?" if "when" in item else "")
		_write(Vector2(box.position.x + indent, box.get_center().y + 4 * _unit), words, box.size.x - indent - 2, Color.WHITE)


func _draw_walks(day: int, ink: Color) -> void:
	var person: int = trial.followed.find(person_key) if trial != null and trial.has_week else -1
	var step: float = week.hours_a_day / Trial.SAMPLES_A_DAY
	for index: int in Trial.SAMPLES_A_DAY if person >= 0 else 0:
		if trial.sample(person, day * week.hours_a_day + index * step)[Trial.Column.IS_TRAVELLING] > 0:
			var drop: Vector2 = Vector2(0, _row_height() / 2 - 2 * _unit)
			draw_line(pixel_of(day, index * step) + drop, pixel_of(day, (index + 1) * step) + drop, ink, 2 * _unit)


func _write(at: Vector2, words: String, width: float, colour: Color) -> void:
	draw_string(get_theme_default_font(), at, words, HORIZONTAL_ALIGNMENT_LEFT, width, roundi(Preview.FONT_SIZE * _unit), colour)
