@tool
extends VBoxContainer
## The fields of one entry of a schedule. Any that it has no control for are kept.

signal edited(item: Dictionary)
signal pick_wanted
signal removal_wanted

const ConditionEditor := preload("condition_editor.gd")
const Week := preload("week.gd")
const Workshop := preload("workshop.gd")
const WHERE_FIELDS: PackedStringArray = ["place", "spot", "visit", "at", "zone"]

var _item: Dictionary = {}
var _time: LineEdit = LineEdit.new()
var _activity: OptionButton = OptionButton.new()
var _where: OptionButton = OptionButton.new()
var _strict: OptionButton = OptionButton.new()
var _fault: Label = Label.new()
var _condition: ConditionEditor = ConditionEditor.new()


func _init() -> void:
	var first: HBoxContainer = HBoxContainer.new()
	var second: HBoxContainer = HBoxContainer.new()
	for child: Control in [_fault, first, second, _condition]:
		add_child(child)
	_add(first, _time, "Time", "The time by which they are there.")
	_add(first, _activity, "Activity", "What they do.")
	_add(first, _strict, "Strict", "Whether this entry always wins, or is only advice.")
	_add(second, _where, "Where", "Where they do it.")
	_add_button(second, "Pick", "Click a place, a spot or the floor in the viewport, in any room.", pick_wanted)
	_add_button(second, "Remove", "Take this entry out of the schedule.", removal_wanted)
	_fault.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_fault.add_theme_color_override(&"font_color", Color("ff7a7a"))
	_time.text_submitted.connect(_take_time.unbind(1))
	_time.focus_exited.connect(_take_time)
	for list: OptionButton in [_activity, _where, _strict]:
		list.fit_to_longest_item = false
		list.size_flags_horizontal = SIZE_EXPAND_FILL
		list.item_selected.connect(func(index: int) -> void: edited.emit(with(_item, list.get_item_metadata(index))))
	_condition.edited.connect(func(condition: Dictionary) -> void:
		edited.emit(with(_item, {"when": null} if condition.is_empty() else {"when": condition}))
	)


## A copy with these changes. A null takes its field away, and a new whereabouts takes the old away.
static func with(item: Dictionary, changes: Dictionary) -> Dictionary:
	var moves: bool = changes.keys().any(func(field: String) -> bool: return field in WHERE_FIELDS)
	var copy: Dictionary = {}
	for field: String in item.merged(changes):
		var value: Variant = changes.get(field, null if moves and field in WHERE_FIELDS else item.get(field))
		if value != null:
			copy[field] = value
	return copy


func show_item(item: Dictionary, fault: String, workshop: Workshop) -> void:
	_item = item
	_fault.text = fault
	_fault.visible = fault != ""
	if not _time.has_focus():
		_time.text = str(item.get("from", ""))
	_fill(_activity, "activity", {"(no activity)": null}, workshop.keys_of("activity"))
	_fill(_strict, "strict", {"(as usual)": null, "strict": true, "advice": false}, [])
	_where.clear()
	_offer(_where, "(where that is done)" if "activity" in item else "(free time)", {"place": null}, true)
	if "at" in item:
		_offer(_where, "%s %s" % [ThorpToml.text_of(item.at), item.get("zone", "")], {}, true)
	for sort: Array in [["place", "place", "Places"], ["spot", "spot", "Spots"], ["visit", "person", "With someone"]]:
		_where.add_separator(sort[2])
		for key: String in _with_current(workshop.keys_of(sort[1]), sort[0]):
			_offer(_where, key, {sort[0]: key}, str(item.get(sort[0])) == key)
	_condition.show_condition(item["when"] if item.get("when") is Dictionary else {}, workshop.trial.facts if workshop.trial != null else {})


func _with_current(keys: Array, field: String) -> Array:
	return keys + [str(_item[field])] if _item.get(field) is String and _item[field] not in keys else keys


func _fill(list: OptionButton, field: String, values: Dictionary, keys: Array) -> void:
	list.clear()
	for key: String in _with_current(keys, field):
		values[key] = key
	for text: String in values:
		_offer(list, text, {field: values[text]}, ThorpToml.are_same(values[text], _item.get(field)))


static func _offer(list: OptionButton, text: String, changes: Dictionary, is_chosen: bool) -> void:
	list.add_item(text)
	list.set_item_metadata(list.item_count - 1, changes)
	if is_chosen:
		list.select(list.item_count - 1)


static func _add(row: Container, control: Control, its_name: String, help: String) -> void:
	control.name = its_name
	control.tooltip_text = help
	control.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	row.add_child(control)


static func _add_button(row: Container, text: String, help: String, news: Signal) -> void:
	var button: Button = Button.new()
	button.text = text
	button.pressed.connect(news.emit)
	_add(row, button, text, help)


func _take_time() -> void:
	if is_nan(Week.hours_of(_time.text)):
		_time.text = str(_item.get("from", ""))
	elif _time.text != str(_item.get("from")):
		edited.emit(with(_item, {"from": _time.text.strip_edges()}))
