@tool
@icon("icons/bubbles.svg")
class_name ThorpBubbles
extends ThorpPart
## Shows what people say near its parent, in bubbles over their heads. Put it under the player.

const LEAST_SECONDS: float = 2.0
const SECONDS_PER_LETTER: float = 0.05
const FADE_SECONDS: float = 0.25
## In the pixels of a [ThorpSheet].
const WIDEST: float = 210.0
const TAIL: Vector2 = Vector2(5, 7)
const GAP: float = 3.0

## Its types are ThorpBubble, which is a PanelContainer, and ThorpBubbleText, which is a Label.
@export var theme: Theme
## How far off a speaker may be.
@export_range(1, 100, 0.1, "suffix:m") var earshot: float = 10.0
## How far above the floor a bubble's tail ends.
@export_range(0, 10, 0.01, "suffix:m") var height: float = 1.9
## No more are shown at once. A nearer speaker takes the place of the furthest.
@export_range(1, 64) var most: int = 5

var _sheet: ThorpSheet
## By speaker.
var _bubbles: Dictionary[int, PanelContainer] = {}
var _seconds_left: Dictionary[int, float] = {}


## Shows a text of your own over someone who has a body.
func say(person: int, text: String) -> void:
	if not _is_live() or text == "" or _metres_to(person) > earshot:
		return
	_pop(person)
	var bubble: PanelContainer = PanelContainer.new()
	bubble.theme_type_variation = &"ThorpBubble"
	bubble.mouse_filter = Control.MOUSE_FILTER_IGNORE
	bubble.visible = false
	bubble.draw.connect(_draw_tail.bind(bubble))
	_sheet.root.add_child(bubble)
	var label: Label = ThorpSheet.label(&"ThorpBubbleText", bubble)
	label.text = text
	var width: float = label.get_theme_font(&"font").get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, label.get_theme_font_size(&"font_size")).x
	label.custom_minimum_size.x = minf(width + GAP, WIDEST)
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_bubbles[person] = bubble
	_seconds_left[person] = LEAST_SECONDS + SECONDS_PER_LETTER * text.length()
	if _bubbles.size() > most:
		_pop(_nearest_first()[-1])


## What is shown over someone; or nothing.
func get_text(person: int) -> String:
	return (_bubbles[person].get_child(0) as Label).text if person in _bubbles else ""


func _process(delta: float) -> void:
	if not _is_live():
		return
	var taken: Array[Rect2] = []
	for person: int in _nearest_first():
		_seconds_left[person] -= delta
		if _seconds_left[person] <= 0 or is_inf(_metres_to(person)):
			_pop(person)
		else:
			_place(person, taken)


## One that would cover another goes above it.
func _place(person: int, taken: Array[Rect2]) -> void:
	var bubble: PanelContainer = _bubbles[person]
	var tip: Variant = _sheet.point_over(_live.get_body_transform(person).origin, height * _live.units_per_metre)
	bubble.visible = tip != null and _sheet.root.get_rect().has_point(tip)
	if not bubble.visible:
		return
	bubble.reset_size()
	var box: Rect2 = Rect2(tip - Vector2(bubble.size.x / 2, bubble.size.y + TAIL.y), bubble.size)
	box.position.x = clampf(box.position.x, 0, _sheet.root.size.x - box.size.x)
	for other: Rect2 in taken + taken:
		if other.grow(GAP / 2).intersects(box):
			box.position.y = other.position.y - box.size.y - GAP
	taken.append(box)
	_sheet.root.move_child(bubble, 0)  # Its tail then passes behind those of nearer speakers.
	bubble.position = box.position.round()
	bubble.modulate.a = minf(1, _seconds_left[person] / FADE_SECONDS)
	bubble.set_meta(&"tip", tip - bubble.position)
	bubble.queue_redraw()


static func _draw_tail(bubble: PanelContainer) -> void:
	var style: StyleBoxFlat = bubble.get_theme_stylebox(&"panel") as StyleBoxFlat
	var tip: Vector2 = bubble.get_meta(&"tip", Vector2.ZERO)
	if style != null and tip.y > bubble.size.y:
		var foot: Vector2 = Vector2(clampf(tip.x, TAIL.x * 2, bubble.size.x - TAIL.x * 2), bubble.size.y)
		bubble.draw_colored_polygon([foot + Vector2.LEFT * TAIL.x, foot + Vector2.RIGHT * TAIL.x, tip], style.bg_color)


func _nearest_first() -> Array[int]:
	var speakers: Array[int] = _bubbles.keys()
	speakers.sort_custom(func(one: int, other: int) -> bool: return _metres_to(one) < _metres_to(other))
	return speakers


func _metres_to(person: int) -> float:
	var body: Dictionary = _live.get_body(person)
	if body.is_empty() or not _live._is_same_zone(body.zone, get_zone()):
		return INF
	return ThorpScenery.in_metres(body.at - _where().at, 1 / _live.units_per_metre).length()


func _pop(person: int) -> void:
	if person in _bubbles:
		_bubbles[person].queue_free()
		_bubbles.erase(person)
		_seconds_left.erase(person)


func _on_said(event: Dictionary) -> void:
	if _is_live() and not ThorpTalkBox._is_showing(event.person, self):
		say(event.person, event.text)


func _arrive() -> void:
	_sheet = ThorpSheet.new(theme)
	add_child(_sheet, false, INTERNAL_MODE_BACK)
	if not _live.said.is_connected(_on_said):
		_live.said.connect(_on_said)


func _clear() -> void:
	_bubbles.clear()
	_seconds_left.clear()
	if is_instance_valid(_sheet):
		_sheet.queue_free()


func _sends_commands() -> bool:
	return false
