@tool
extends VBoxContainer
## Edits a [code]when[/code]: buttons for weekdays, seasons and kinds of day, and a line of text for
## variables and dates. With none of a row's buttons down, any will do.

signal edited(condition: Dictionary)

const KINDS_OF_DAY: Array[String] = ["working", "rest", "market"]
const SHORT_NAME_LETTERS: int = 3

var _condition: Dictionary = {}
var _choices: Dictionary[String, Array] = {}
var _rows: VBoxContainer = VBoxContainer.new()
var _rest: LineEdit = LineEdit.new()


func _init() -> void:
	add_child(_rows)
	add_child(_rest)
	_rest.placeholder_text = "rain = 1"
	_rest.tooltip_text = 'Variables and dates, such as: rain = 1, quest = { min = 3 }, date = "summer 14"'
	_rest.text_submitted.connect(_take_rest.unbind(1))
	_rest.focus_exited.connect(_take_rest)


## [param facts] are the town's, and may be empty.
func show_condition(condition: Dictionary, facts: Dictionary) -> void:
	_condition = condition
	_choices = {"weekday": facts.get("weekdays", []), "season": facts.get("seasons", []), "kind_of_day": KINDS_OF_DAY}
	for row: Node in _rows.get_children():
		_rows.remove_child(row)
		row.queue_free()
	for key: String in _choices:
		var row: HFlowContainer = HFlowContainer.new()
		_rows.add_child(row)
		for word: String in _choices[key]:
			row.add_child(_button_for(key, word))
	if not _rest.has_focus():
		_rest.text = ThorpToml.text_of(_others()).trim_prefix("{").trim_suffix("}").strip_edges()
		_rest.remove_theme_color_override(&"font_color")


func _button_for(key: String, word: String) -> Button:
	var button: Button = Button.new()
	button.name = word
	button.text = (word.left(SHORT_NAME_LETTERS) if key == "weekday" else word).capitalize()
	button.tooltip_text = "%s: %s" % [key.capitalize(), word]
	button.toggle_mode = true
	button.button_pressed = word in _words_of(key)
	button.add_theme_font_size_override(&"font_size", roundi(12 * EditorInterface.get_editor_scale()))
	button.toggled.connect(_toggle.bind(key, word), CONNECT_DEFERRED)
	return button


func _words_of(key: String) -> Array:
	var wanted: Variant = _condition.get(key)
	if wanted is not Dictionary:
		return ThorpToml.list_of(wanted)
	var barred: Array = ThorpToml.list_of((wanted as Dictionary).get("not"))
	return _choices[key].filter(func(word: String) -> bool: return word not in barred)


func _others() -> Dictionary:
	var others: Dictionary = _condition.duplicate()
	for key: String in _choices:
		others.erase(key)
	return others


func _toggle(is_on: bool, key: String, word: String) -> void:
	var before: Array = _words_of(key)
	var words: Array = _choices[key].filter(func(each: String) -> bool: return is_on if each == word else each in before)
	var condition: Dictionary = _condition.merged({key: words[0] if words.size() == 1 else Array(words, TYPE_NIL, &"", null)}, true)
	if words.is_empty():
		condition.erase(key)
	edited.emit(condition)


func _take_rest() -> void:
	var parsed: Variant = ThorpToml.parse("condition = { %s }" % _rest.text)
	if parsed is not Dictionary:
		_rest.add_theme_color_override(&"font_color", get_theme_color(&"error_color", &"Editor"))
		return
	_rest.remove_theme_color_override(&"font_color")
	var condition: Dictionary = _condition.duplicate()
	for key: String in _others():
		condition.erase(key)
	condition.merge(parsed.condition, true)
	if not ThorpToml.are_same(condition, _condition):
		edited.emit(condition)
