@tool
extends VBoxContainer
## The running town: its time, its overlays and variables, and anyone in it. [ThorpProbe] is the other end.

const Dossier := preload("dossier.gd")
const Week := preload("week.gd")
const SPEEDS: Array[float] = [0, 0.25, 1, 4, 16, 64]

var dossier: Dossier = Dossier.new()
## The latest from the game.
var report: Dictionary = {}

var _session: EditorDebuggerSession
var _write_drafts: Callable
var _facts: Dictionary = {}
var _bar: HFlowContainer = HFlowContainer.new()
var _clock: Label = Label.new()
var _speed: OptionButton = OptionButton.new()
var _overlays: MenuButton = MenuButton.new()
var _variable: OptionButton = OptionButton.new()
var _value: LineEdit = LineEdit.new()
var _picking: Button = Button.new()
var _live_edits: CheckBox = CheckBox.new()
var _status: Label = Label.new()
var _search: LineEdit = LineEdit.new()
var _people: ItemList = ItemList.new()
var _listed: Array = []


func _init(session: EditorDebuggerSession, write_drafts: Callable) -> void:
	name = "thorp"
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_session = session
	_write_drafts = write_drafts
	_build_bar()
	var halves: HSplitContainer = HSplitContainer.new()
	var list: VBoxContainer = VBoxContainer.new()
	add_child(_bar)
	add_child(halves)
	halves.size_flags_vertical = SIZE_EXPAND_FILL
	halves.add_child(list)
	halves.add_child(dossier)
	list.custom_minimum_size = Vector2(150, 170) * EditorInterface.get_editor_scale()
	list.add_child(_search)
	list.add_child(_people)
	_search.placeholder_text = "Find someone"
	_search.text_changed.connect(func(words: String) -> void: send("search", [words]))
	_people.size_flags_vertical = SIZE_EXPAND_FILL
	_people.item_selected.connect(func(index: int) -> void: send("pick", [_listed[index].key]))
	visibility_changed.connect(func() -> void: send("watch", [is_visible_in_tree()]))
	session.stopped.connect(_on_stopped)
	_on_stopped()


func send(message: String, values: Array = []) -> void:
	if _session.is_active() and not _facts.is_empty():
		_session.send_message("%s:%s" % [ThorpProbe.CAPTURE, message], values)


func hear(message: String, value: Variant) -> void:
	match message:
		"hello":
			_greet(value)
		"report":
			_show_report(value)
		"reloaded":
			_status.text = value if value != "" else "Reloaded at %s." % Time.get_time_string_from_system()


func on_edited() -> void:
	if _live_edits.button_pressed and not _facts.is_empty():
		send("reload", [_write_drafts.call()])


func _build_bar() -> void:
	_bar.add_child(_clock)
	_bar.add_child(_speed)
	for speed: float in SPEEDS:
		_speed.add_item("Paused" if speed == 0 else "%s×" % ThorpToml.text_of(speed))
	_speed.item_selected.connect(func(index: int) -> void: send("set_speed", [SPEEDS[index]]))
	_add_button("Tick", "One tick more, while a threaded town is paused.", send.bind("request_tick"))
	_add_button("+1 hour", "Skips an hour.", func() -> void: send("skip", [_facts.get("day_seconds", 0) / _facts.get("hours", 1)]))
	_add_button("+1 day", "Skips a day.", func() -> void: send("skip", [_facts.get("day_seconds", 0)]))
	_overlays.text = "Overlays"
	_overlays.get_popup().hide_on_checkable_item_selection = false
	_overlays.get_popup().index_pressed.connect(_toggle_overlay)
	_value.tooltip_text = "The variable's value. Enter sets it."
	_value.text_submitted.connect(_set_variable)
	_picking.text = "Pick in game"
	_picking.tooltip_text = "Then click someone in the game's window."
	_picking.toggle_mode = true
	_picking.toggled.connect(func(is_on: bool) -> void: send("pick_in_view", [is_on]))
	_live_edits.text = "Live edits"
	_live_edits.tooltip_text = "The running town takes each edit of its scenes and files, and keeps its people."
	_live_edits.button_pressed = true
	for control: Control in [_overlays, _variable, _value, _picking, _live_edits, _status]:
		_bar.add_child(control)


func _add_button(text: String, help: String, action: Callable) -> void:
	var button: Button = Button.new()
	button.text = text
	button.tooltip_text = help
	button.flat = true
	button.pressed.connect(action)
	_bar.add_child(button)


func _greet(hello: Dictionary) -> void:
	_facts = hello.facts
	_overlays.get_popup().clear()
	for overlay: String in hello.overlays:
		_overlays.get_popup().add_check_item(overlay)
	_variable.clear()
	for variable: String in _facts.variables:
		_variable.add_item(variable)
	send("watch", [is_visible_in_tree()])
	send("search", [_search.text])


func _on_stopped() -> void:
	_facts = {}
	_clock.text = "No town is running."
	_status.text = ""


func _toggle_overlay(index: int) -> void:
	var menu: PopupMenu = _overlays.get_popup()
	menu.toggle_item_checked(index)
	send("overlay", [menu.get_item_text(index), menu.is_item_checked(index)])


func _set_variable(text: String) -> void:
	if text.is_valid_float() and _variable.selected >= 0:
		send("set_variable", [_variable.text, text.to_float()])
	_value.release_focus()


func _show_report(latest: Dictionary) -> void:
	report = latest
	var clock: Dictionary = report.clock
	var weekday: String = _facts.weekdays[clock.weekday] if clock.weekday < len(_facts.get("weekdays", [])) else ""
	_clock.text = "%s %s, %d people, %d bodies" % [weekday.capitalize(), Week.text_of(clock.hour), clock.people, clock.bodies]
	if not _speed.get_popup().visible:
		_speed.select(SPEEDS.find(report.speed))
	_picking.set_pressed_no_signal(report.is_picking)
	if not _value.has_focus():
		_value.text = ThorpToml.text_of(snappedf((report.variables as Dictionary).get(_variable.text, 0.0), 0.001))
	var people: Array = (report.people as Array).filter(func(person: Dictionary) -> bool: return not person.is_empty())
	if people != _listed:
		_listed = people
		_people.clear()
		for person: Dictionary in people:
			_people.set_item_tooltip(_people.add_item(person.name), person.key)
	var picked: int = people.find_custom(func(person: Dictionary) -> bool: return person.key == report.picked)
	if picked >= 0 and not _people.is_selected(picked):
		_people.select(picked)
	if [report.get("why", {}), report.get("life", {}), report.get("brief", {})].all(func(part: Dictionary) -> bool: return not part.is_empty()):
		dossier.show_person(report.why, report.life, report.brief)
