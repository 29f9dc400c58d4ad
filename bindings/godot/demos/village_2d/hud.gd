extends CanvasLayer
## The clock, the hints, the rain, and the curtain that falls while time is skipped.

const HINTS: String = "Arrows  walk\nEnter  talk, use\nR  rain    F  feast\nK  save    L  load"
const PAPER: Color = Color("fbeed2")
const WOOD: Color = Color("7a4e38")
const INK: Color = Color("4a3030")
const RAIN: Color = Color(0.85, 0.92, 1, 0.5)
const DROPS: int = 260
## In pixels, and pixels a second.
const MARGIN: int = 10
const DROP: Vector2 = Vector2(-3, 12)
const FALL: Vector2 = Vector2(-130, 520)
const NOTICE_SECONDS: float = 2.0
const CURTAIN_PER_SECOND: float = 4.0

var weekdays: Array = []

var _rain: Control = Control.new()
var _curtain: ColorRect = ColorRect.new()
var _clock: Label
var _notice: String = ""
var _notice_ends: float = 0.0
var _seconds: float = 0.0


func _ready() -> void:
	_curtain.color = Color(Color.BLACK, 0)
	for cover: Control in [_rain, _curtain]:
		cover.mouse_filter = Control.MOUSE_FILTER_IGNORE
		cover.set_anchors_preset(Control.PRESET_FULL_RECT)
		add_child(cover)
	_rain.draw.connect(_draw_rain)
	_add_card(12, HINTS).position = Vector2.ONE * MARGIN
	_clock = _add_card(17, "")
	_clock.set_anchors_and_offsets_preset(Control.PRESET_TOP_RIGHT, Control.PRESET_MODE_MINSIZE, MARGIN)
	_clock.grow_horizontal = Control.GROW_DIRECTION_BEGIN


func show_day(clock: Dictionary, shows_rain: bool, delta: float) -> void:
	_seconds += delta
	var time: String = "%s  %02d:%02d" % [str(weekdays[clock.weekday]).capitalize(), clock.hour, fmod(clock.hour, 1) * 60]
	_clock.text = _notice if _seconds < _notice_ends else time
	_curtain.color.a = move_toward(_curtain.color.a, float(clock.skipping), CURTAIN_PER_SECOND * delta)
	_rain.visible = shows_rain
	_rain.queue_redraw()


## It takes the clock's place for a moment.
func tell(notice: String) -> void:
	_notice = notice
	_notice_ends = _seconds + NOTICE_SECONDS


func _add_card(font_size: int, text: String) -> Label:
	var style: StyleBoxFlat = StyleBoxFlat.new()
	style.bg_color = PAPER
	style.border_color = WOOD
	style.set_border_width_all(2)
	style.set_corner_radius_all(6)
	style.set_content_margin_all(8)
	var card: Label = Label.new()
	card.text = text
	card.add_theme_stylebox_override(&"normal", style)
	card.add_theme_color_override(&"font_color", INK)
	card.add_theme_font_size_override(&"font_size", font_size)
	add_child(card)
	return card


func _draw_rain() -> void:
	var dice: RandomNumberGenerator = RandomNumberGenerator.new()
	dice.seed = 1
	for drop: int in DROPS:
		var at: Vector2 = (Vector2(dice.randf(), dice.randf()) * _rain.size + FALL * _seconds * dice.randf_range(0.8, 1.2)).posmodv(_rain.size)
		_rain.draw_line(at, at + DROP, RAIN, 2)
