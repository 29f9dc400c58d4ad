@tool
extends HSplitContainer
## The written people, the week of the one who is selected, and the entry that is chosen in that.

const Entry := preload("entry.gd")
const EntryForm := preload("entry_form.gd")
const Preview := preload("preview.gd")
const Timeline := preload("timeline.gd")
const Week := preload("week.gd")
const Workshop := preload("workshop.gd")
## In pixels, before the editor's scale.
const LIST_WIDTH: float = 90.0
const FORM_WIDTH: float = 310.0

var timeline: Timeline = Timeline.new()
var form: EntryForm = EntryForm.new()

var _workshop: Workshop
var _people: ItemList = ItemList.new()


func _init(workshop: Workshop) -> void:
	name = "Schedule"
	_workshop = workshop
	var rest: HBoxContainer = HBoxContainer.new()
	var scroll: ScrollContainer = ScrollContainer.new()
	add_child(_people)
	add_child(rest)
	rest.add_child(timeline)
	rest.add_child(scroll)
	scroll.add_child(form)
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_SHOW_NEVER  # So that the week keeps its width under a drag.
	scroll.custom_minimum_size.x = FORM_WIDTH * EditorInterface.get_editor_scale()
	form.size_flags_horizontal = SIZE_EXPAND_FILL
	_people.custom_minimum_size.x = LIST_WIDTH * EditorInterface.get_editor_scale()
	_people.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_people.item_selected.connect(func(index: int) -> void: workshop.select(workshop.find("person", _people.get_item_text(index))))
	for news: Signal in [workshop.changed, workshop.checked, visibility_changed]:
		news.connect(_refresh)
	workshop.preview_changed.connect(_show_preview)
	timeline.entry_chosen.connect(_choose)
	timeline.entry_moved.connect(_move)
	timeline.entry_wanted.connect(_add_entry)
	timeline.removal_wanted.connect(_remove_entry)
	form.removal_wanted.connect(_remove_entry)
	form.edited.connect(_replace_entry)
	form.pick_wanted.connect(_begin_pick)


func _person() -> Entry:
	var entry: Entry = _workshop.selected()
	return entry if entry != null and entry.table == "person" else null


func _refresh() -> void:
	if not is_visible_in_tree():
		return
	var person: Entry = _person()
	var schedule: Variant = person.fields().get("schedule") if person != null else null
	var key: String = person.key if person != null else ""
	timeline.schedule = Array(schedule, TYPE_NIL, &"", null) if ThorpToml.is_list_of_tables(schedule) else []
	timeline.chosen = mini(timeline.chosen, timeline.schedule.size() - 1) if key == timeline.person_key else -1
	timeline.person_key = key
	timeline.trial = _workshop.trial
	timeline.week = Week.new(_workshop.trial, _workshop.rules, _workshop.preview_variables)
	timeline.faults = _faults_of(person)
	_list_people()
	_choose(timeline.chosen)
	if person != null:
		_workshop.want_week()


func _show_preview() -> void:
	timeline.preview_hours = _workshop.preview_hours
	timeline.queue_redraw()


func _list_people() -> void:
	_people.clear()
	for entry: Entry in _workshop.entries:
		if entry.table == "person":
			var index: int = _people.add_item(entry.key, Preview.icon("person" if entry.label != "" else "file"))
			if entry == _person():
				_people.select(index)


func _faults_of(person: Entry) -> Dictionary[int, String]:
	var faults: Dictionary[int, String] = {}
	var prefixes: Array = []
	if person != null and person.has_part() and "schedule" in person.part._fields(_workshop.space):
		prefixes = range(timeline.schedule.size()).map(func(index: int) -> String: return ThorpSceneText.ENTRY_LABEL % [person.label, index + 1])
	elif person != null and person.file != null and ThorpToml.parse(person.file.text) is Dictionary:
		var number: int = ThorpTomlEdit.number_of(_workshop.shelf.tables_in(person.file), "person", person.key)
		var lines: Array[int] = ThorpTomlLayout.item_lines(ThorpTomlLayout.new(person.file.text).entry("person", number), "schedule")
		prefixes = lines.map(func(line: int) -> String: return "%s:%d" % [person.file.resource_path, line])
	for problem: String in _workshop.problems:
		for index: int in prefixes.size():
			if problem.begins_with(prefixes[index] + ":"):
				faults[index] = problem.trim_prefix(prefixes[index] + ":").replace("the entry at %s, " % person.label, "").strip_edges()
	return faults


func _choose(index: int) -> void:
	timeline.chosen = index
	timeline.queue_redraw()
	form.visible = index >= 0
	if index >= 0:
		form.show_item(timeline.schedule[index], timeline.faults.get(index, ""), _workshop)


func _commit(action: String, schedule: Array, chosen: int) -> void:
	if _person() != null:
		timeline.schedule = schedule
		timeline.chosen = chosen
		_person().change("%s %s's schedule" % [action, _person().key], {"schedule": null} if schedule.is_empty() else {"schedule": schedule})


## After those of its time, so that it wins over them once it has a condition.
func _add_entry(hours: float) -> void:
	var schedule: Array = timeline.schedule.duplicate()
	var index: int = schedule.rfind_custom(func(item: Dictionary) -> bool: return Week.hours_of(item.get("from")) <= hours) + 1
	schedule.insert(index, {"from": Week.text_of(hours)})
	_commit("Add to", schedule, index)


func _move(index: int, hours: float) -> void:
	timeline.chosen = index
	_replace_entry(EntryForm.with(timeline.schedule[index], {"from": Week.text_of(hours)}))


func _replace_entry(item: Dictionary) -> void:
	if timeline.chosen >= 0:
		var schedule: Array = timeline.schedule.duplicate()
		schedule[timeline.chosen] = item
		_commit("Change", schedule, timeline.chosen)


func _remove_entry() -> void:
	var schedule: Array = timeline.schedule.duplicate()
	schedule.remove_at(timeline.chosen)
	_commit("Remove from", schedule, -1)


func _begin_pick() -> void:
	_workshop.pick("Click a place, a spot or the floor for %s." % timeline.person_key, _take_pick.bind(timeline.person_key, timeline.chosen))


## The click may have been in another room, so it first goes back to the person's.
func _take_pick(click: Dictionary, key: String, index: int) -> void:
	var target: Entry = click.entry
	var where: Dictionary = {"at": click.at, "zone": null if click.zone == "" else click.zone}
	if target != null and target.table in ["place", "spot", "person"] and not (target.table == "person" and target.key == key):
		where = {"visit" if target.table == "person" else target.table: target.key}
	if _workshop.find("person", key) == null:
		return
	_workshop.select(_workshop.find("person", key))
	_workshop.check_now()
	if _person() != null and index < timeline.schedule.size():
		timeline.chosen = index
		_replace_entry(EntryForm.with(timeline.schedule[index], where))
