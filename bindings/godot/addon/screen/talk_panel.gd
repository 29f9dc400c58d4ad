@tool
class_name ThorpTalkPanel
extends PanelContainer
## What a [ThorpTalkBox] looks like: who speaks and what they say, beside a list of choices.

## In the pixels of a [ThorpSheet].
const SIZE: Vector2 = Vector2(820, 176)
const MARGIN: float = 14.0

var speaker: Label
var line: Label
var note: Label

var _choices: VBoxContainer = VBoxContainer.new()


func _init() -> void:
	theme_type_variation = &"ThorpTalkPanel"
	var halves: HBoxContainer = HBoxContainer.new()
	var words: VBoxContainer = VBoxContainer.new()
	var scroll: ScrollContainer = ScrollContainer.new()
	add_child(halves)
	for half: Control in [words, scroll]:
		half.size_flags_horizontal = SIZE_EXPAND_FILL
		halves.add_child(half)
	words.size_flags_stretch_ratio = 1.2
	speaker = ThorpSheet.label(&"ThorpSpeaker", words)
	line = ThorpSheet.label(&"ThorpLine", words)
	line.size_flags_vertical = SIZE_EXPAND_FILL | SIZE_SHRINK_BEGIN
	note = ThorpSheet.label(&"ThorpNote", words)
	for label: Label in [speaker, line, note]:
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.follow_focus = true
	scroll.add_child(_choices)
	_choices.size_flags_horizontal = SIZE_EXPAND_FILL
	_choices.add_theme_constant_override(&"separation", 0)


func _process(_delta: float) -> void:
	var room: Vector2 = get_parent_area_size()
	size = Vector2(minf(SIZE.x, room.x - 2 * MARGIN), SIZE.y)
	position = Vector2((room.x - size.x) / 2, room.y - size.y - MARGIN)


## By their texts. The focus stays on the one that had it, if that is still there.
func offer(choices: Dictionary[String, Callable]) -> void:
	var focused: String = ""
	for button: Button in _choices.get_children():
		focused = button.text if button.has_focus() else focused
		_choices.remove_child(button)
		button.queue_free()
	for text: String in choices:
		var button: Button = Button.new()
		button.text = text
		button.theme_type_variation = &"ThorpChoice"
		button.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		button.pressed.connect(choices[text], CONNECT_DEFERRED)
		_choices.add_child(button)
		if text == focused or _choices.get_child_count() == 1:
			button.grab_focus()
