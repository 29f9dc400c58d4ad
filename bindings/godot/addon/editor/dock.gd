@tool
extends EditorDock
## The thorp dock: schedules, problems and town files, under a bar of tools.

const Entry := preload("entry.gd")
const FilesTab := preload("files_tab.gd")
const Maker := preload("maker.gd")
const Preview := preload("preview.gd")
const ProblemsTab := preload("problems_tab.gd")
const ScheduleTab := preload("schedule_tab.gd")
const TimeBar := preload("time_bar.gd")
const Workshop := preload("workshop.gd")
const SORTS: PackedStringArray = ["person", "place", "thing", "door", "spot", "portal", "room"]

var schedule: ScheduleTab
var problems: ProblemsTab
var files: FilesTab
var time_bar: TimeBar

var _workshop: Workshop
var _tabs: TabBar = TabBar.new()
var _add: MenuButton = MenuButton.new()
var _move: Button = Button.new()
var _naming: ConfirmationDialog = ConfirmationDialog.new()
var _key: LineEdit = LineEdit.new()
var _key_fault: Label = Label.new()
var _sort: String = ""


func _init(workshop: Workshop) -> void:
	_workshop = workshop
	name = "thorp"
	title = "thorp"
	dock_icon = Preview.icon("town")
	default_slot = DOCK_SLOT_BOTTOM
	available_layouts = DOCK_LAYOUT_HORIZONTAL | DOCK_LAYOUT_FLOATING
	schedule = ScheduleTab.new(workshop)
	problems = ProblemsTab.new(workshop)
	files = FilesTab.new(workshop)
	time_bar = TimeBar.new(workshop)
	var column: VBoxContainer = VBoxContainer.new()
	add_child(column)
	column.add_child(_new_bar())
	for page: Control in _pages():
		page.size_flags_vertical = SIZE_EXPAND_FILL
		page.custom_minimum_size.y = schedule.timeline.custom_minimum_size.y
		column.add_child(page)
		_tabs.add_tab(page.name)
	column.add_child(time_bar)
	_tabs.tab_changed.connect(func(index: int) -> void: show_page(_pages()[index]))
	show_page(schedule)
	_build_naming()
	workshop.changed.connect(_refresh)
	workshop.checked.connect(_refresh)
	workshop.line_wanted.connect(show_file)


func show_page(shown: Control) -> void:
	_tabs.current_tab = _pages().find(shown)
	for page: Control in _pages():
		page.visible = page == shown


func show_file(file: ThorpFile, line: int = 0) -> void:
	make_visible()
	show_page(files)
	files.show_file(file, line)


func _pages() -> Array[Control]:
	return [schedule, problems, files]


func _new_bar() -> HBoxContainer:
	var bar: HBoxContainer = HBoxContainer.new()
	var village: MenuButton = MenuButton.new()
	var ground: CheckBox = CheckBox.new()
	_tabs.clip_tabs = false
	village.text = "New village"
	village.get_popup().add_item("In 2D")
	village.get_popup().add_item("In 3D")
	village.get_popup().index_pressed.connect(func(index: int) -> void: Maker.make_village(index == 0))
	_add.text = "Add"
	for sort: String in SORTS:
		_add.get_popup().add_icon_item(Preview.icon(sort), sort.capitalize() + "…")
	_add.get_popup().index_pressed.connect(func(index: int) -> void: _ask_for_key(SORTS[index]))
	_move.flat = true
	_move.pressed.connect(_move_selected)
	ground.text = "Floor"
	ground.tooltip_text = "Shows where people can walk."
	ground.toggled.connect(func(is_on: bool) -> void:
		_workshop.shows_floor = is_on
		_workshop.preview_changed.emit()
	)
	for control: Control in [_tabs, village, _add, _move, ground]:
		bar.add_child(control)
	return bar


func _build_naming() -> void:
	var column: VBoxContainer = VBoxContainer.new()
	column.add_child(_key)
	column.add_child(_key_fault)
	_naming.add_child(column)
	_naming.register_text_enter(_key)
	_naming.ok_button_text = "Place it"
	_naming.confirmed.connect(func() -> void:
		_workshop.pick("Click where the %s goes." % _sort, Maker.add_node.bind(_workshop, _sort, _key.text.strip_edges()))
	)
	_key.text_changed.connect(_check_key)
	add_child(_naming)


func _ask_for_key(sort: String) -> void:
	_sort = sort
	_naming.title = "The key of the new %s" % sort
	_key.text = ""
	_check_key("")
	_naming.popup_centered(Vector2i(roundi(340 * EditorInterface.get_editor_scale()), 0))
	_key.grab_focus()


func _check_key(key: String) -> void:
	_key_fault.text = Maker.fault_of_key(_workshop, _sort, key.strip_edges())
	_naming.get_ok_button().disabled = _key_fault.text != ""


func _refresh() -> void:
	var count: int = _workshop.problems.size()
	var entry: Entry = _workshop.selected()
	title = "thorp" if count == 0 else "thorp (%d)" % count
	_tabs.set_tab_title(_pages().find(problems), "Problems" if count == 0 else "Problems (%d)" % count)
	_add.disabled = _workshop.holder() == null
	_move.text = "Move to scene" if entry != null and entry.label == "" else "Move to file"
	_move.tooltip_text = "Moves what is selected between the scene and the town file, with all its fields."
	_move.disabled = entry == null or not (entry.can_move_to_scene() or entry.can_move_to_file())


func _move_selected() -> void:
	if _workshop.selected().can_move_to_scene():
		_workshop.selected().move_to_scene()
	else:
		_workshop.selected().move_to_file()
