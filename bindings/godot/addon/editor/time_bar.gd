@tool
extends HBoxContainer
## A slider over the town's first week, which shows in the viewport where everyone will be; and the
## season and the variables that the week is lived with.

const Trial := preload("trial.gd")
const Week := preload("week.gd")
const Workshop := preload("workshop.gd")

var slider: HSlider = HSlider.new()

var _workshop: Workshop
var _switch: CheckBox = CheckBox.new()
var _time: Label = Label.new()
var _conditions: MenuButton = MenuButton.new()


func _init(workshop: Workshop) -> void:
	_workshop = workshop
	size_flags_horizontal = SIZE_EXPAND_FILL
	for control: Control in [_switch, slider, _time, _conditions]:
		add_child(control)
	_switch.text = "Preview"
	_switch.tooltip_text = "Shows where everyone will be, in a week with no player."
	_switch.toggled.connect(_show.unbind(1))
	slider.size_flags_horizontal = SIZE_EXPAND_FILL
	slider.size_flags_vertical = SIZE_SHRINK_CENTER
	slider.custom_minimum_size.x = 80 * EditorInterface.get_editor_scale()
	slider.max_value = Trial.DAYS * Trial.SAMPLES_A_DAY - 1
	slider.value = Trial.SAMPLES_A_DAY / 2.0
	slider.value_changed.connect(func(_value: float) -> void:
		_switch.set_pressed_no_signal(true)
		_show()
	)
	_time.custom_minimum_size.x = 80 * EditorInterface.get_editor_scale()
	_conditions.text = "Week"
	_conditions.tooltip_text = "The season and the variables of the week that is shown."
	_conditions.about_to_popup.connect(_list_conditions)
	_conditions.get_popup().index_pressed.connect(_choose_condition)
	workshop.checked.connect(_show)


func _show() -> void:
	var week: Week = Week.new(_workshop.trial, _workshop.rules, {})
	var hours: float = slider.value / Trial.SAMPLES_A_DAY * week.hours_a_day
	_workshop.preview_hours = hours if _switch.button_pressed else NAN
	_time.text = "%s %s" % [week.weekday(floori(hours / week.hours_a_day)).left(3).capitalize(), Week.text_of(fmod(hours, week.hours_a_day))]
	if _switch.button_pressed:
		_workshop.want_week()
		_time.text += "" if _workshop.trial != null and _workshop.trial.has_week else "…"
	_workshop.preview_changed.emit()


func _list_conditions() -> void:
	var menu: PopupMenu = _conditions.get_popup()
	var facts: Dictionary = _workshop.trial.facts if _workshop.trial != null else {seasons = [], variables = []}
	menu.clear()
	for season: String in [""] + facts.seasons:
		menu.add_radio_check_item("As the town begins" if season == "" else "From %s 1" % season)
		menu.set_item_metadata(-1, ["season", season])
		menu.set_item_checked(-1, season == _workshop.preview_season)
	menu.add_separator()
	for variable: String in facts.variables:
		menu.add_check_item("%s = %s" % [variable, ThorpToml.text_of(_raised(variable))])
		menu.set_item_metadata(-1, ["variable", variable])
		menu.set_item_checked(-1, variable in _workshop.preview_variables)


func _raised(variable: String) -> float:
	var bounds: Array = (_workshop.trial.facts.variable_ranges as Dictionary).get(variable, [0, 1])
	return clampf(1, bounds[0], bounds[1])


func _choose_condition(index: int) -> void:
	var choice: Array = _conditions.get_popup().get_item_metadata(index)
	if choice[0] == "season":
		_workshop.preview_season = choice[1]
	elif not _workshop.preview_variables.erase(choice[1]):
		_workshop.preview_variables[choice[1]] = _raised(choice[1])
	_workshop.touch()
