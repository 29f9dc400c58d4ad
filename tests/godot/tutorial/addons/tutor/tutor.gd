@tool
extends EditorPlugin
## With `-- FOLDER`, it follows docs/godot-tutorial.md in the editor, and puts its pictures there.

const Preview = preload("res://addons/thorp/editor/preview.gd")

var check
var hands = preload("hands.gd").new()
var tutorial = FileAccess.get_file_as_string("res://godot-tutorial.md")
var thorp
var workshop
var dock


func _enter_tree():
	if OS.get_cmdline_user_args().is_empty():
		return
	check = preload("res://checks.gd").new()
	await check.frames(5)
	await check.soon(func(): return not EditorInterface.get_resource_filesystem().is_scanning())
	await check.soon(func(): return EditorInterface.get_resource_filesystem().get_filesystem().get_subdir_count() > 0)
	await get_tree().create_timer(1).timeout  # Godot lays its docks out after that.
	RenderingServer.render_loop_enabled = false  # It is drawn by software.
	thorp = get_parent().get_children().filter(func(plugin): return "workshop" in plugin)[0]
	workshop = thorp.workshop
	dock = thorp.dock
	for step in [make_a_village, add_a_stall, add_a_person, give_her_a_schedule, break_it, look_ahead, write_a_line,
			add_the_script, change_someone_who_is_in_the_file, add_a_room, debug_it, drag_handles_in_3d]:
		print(step.get_method(), " at ", Time.get_ticks_msec())
		await step.call()
	check.finish()


## Each step stands on those before it, so the first fault ends all.
func _process(_delta):
	if thorp != null and (check.failures > 0 or not check.errors.is_empty()):
		set_process(false)
		EditorInterface.stop_playing_scene()
		await check.screenshot("failure")
		check.finish()


func example(language):
	return tutorial.get_slice("```%s\n" % language, 1).get_slice("```", 0)


func root():
	return EditorInterface.get_edited_scene_root()


func gizmos():
	return thorp.gizmos.values().filter(func(each): return each.is_visible_in_tree())[0]


func pixel(x, y):
	return gizmos().view.to_screen(Vector3(x, y, 0))


func fields(table, key):
	return workshop.find(table, key).fields()


func checked():
	await hands.settle()
	await check.soon(func(): return not workshop.is_busy())
	await hands.settle()


func undo():
	get_viewport().gui_release_focus()
	await hands.press(KEY_Z, true)


func add(sort, key, x, y):
	await hands.choose(hands.button_named(dock, "Add"), sort + "…")
	await hands.type(key)
	await hands.press(KEY_ENTER)
	await hands.click(gizmos(), pixel(x, y))


func drag_handle(handle, x, y):
	await hands.settle()
	await hands.drag(gizmos(), gizmos().pixel_of(handle), pixel(x, y))


func select(table, key):
	await hands.click(gizmos(), gizmos()._icon_pixel(workshop.find(table, key)))
	check.equal(workshop.selected(), workshop.find(table, key))


func show_page(index):
	await hands.click(dock._tabs, dock._tabs.get_tab_rect(index).get_center())


## As the inspector's own control for that property does.
func inspect(property, value):
	await hands.settle()
	var editors = EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	editors.filter(func(each): return each.get_edited_property() == property)[0].emit_changed(property, value)
	await hands.settle()


func add_entry(hours):
	await hands.click(dock.schedule.timeline, dock.schedule.timeline.pixel_of(0, hours), true)


func pick(target):
	await hands.click(hands.button_named(dock, "Pick"))
	await hands.click(gizmos(), target if target is Vector2 else gizmos()._icon_pixel(target))


func make_a_village():
	dock.make_visible()
	await hands.settle()
	await hands.choose(hands.button_named(dock, "New village"), "In 2D")
	await check.soon(func(): return workshop.trial != null)
	await checked()
	check.equal(Array(workshop.problems), [])
	show_node_in_view(root().get_node("Player"))
	await hands.settle()


## Godot has no interface for its 2D view, but takes the key that frames the selection.
func show_node_in_view(node):
	workshop.show_node(node)
	var zoom = EditorInterface.get_editor_main_screen().find_children("*", "EditorZoomWidget", true, false)[0]
	zoom.call("set_zoom", 1.5)
	zoom.emit_signal("zoom_changed", 1.5)
	gizmos().get_parent().grab_focus()
	hands.key(KEY_F)


func add_a_stall():
	await add("Place", "stall", 25, 13)
	await inspect("kind", "market")
	await inspect("opens", "09:00")
	await inspect("closes", "17:00")
	await inspect("radius", 64.0)
	await drag_handle("radius", 27, 13)
	check.that(ThorpToml.are_same(fields("place", "stall"), {key = "stall", at = [25, 13], kind = "market", radius = 2, hours = ["09:00", "17:00"]}), fields("place", "stall"))
	await undo()
	check.equal(fields("place", "stall").radius, 4.0)
	await drag_handle("radius", 27, 13)
	await check.screenshot("godot-editor-place")


func add_a_person():
	await add("Person", "mina", 22, 12)
	for property in {display_name = "Mina", sex = "female", home = "cottage"}.keys():
		await inspect(property, {display_name = "Mina", sex = "female", home = "cottage"}[property])
	await drag_handle("facing", 22, 14)
	check.that(absf(fields("person", "mina").facing - PI / 2) < 0.01)


func give_her_a_schedule():
	await add_entry(9)
	await pick(workshop.find("place", "stall"))
	await add_entry(16)
	await add_entry(22)
	await hands.choose(dock.schedule.form.find_child("Activity", true, false), "sleep")
	var timeline = dock.schedule.timeline
	await hands.drag(timeline, timeline.pixel_of(1, 18), timeline.pixel_of(1, 19))
	await add_entry(9)
	await pick(pixel(17, 16))
	await hands.click(hands.button_named(dock, "Sun"))
	check.that(ThorpToml.are_same(fields("person", "mina").schedule, [
		{from = "09:00", place = "stall"}, {"from": "09:00", "at": [17, 16], "when": {weekday = "sunday"}},
		{from = "17:00"}, {from = "22:00", activity = "sleep"},
	]), fields("person", "mina").schedule)
	await checked()
	check.equal(Array(workshop.problems), [])


func break_it():
	await add_entry(9.25)
	await hands.choose(dock.schedule.form.find_child("Where", true, false), "field")
	await checked()
	check.equal(dock.schedule.timeline.faults.keys(), [2])
	await check.screenshot("godot-editor-schedule")
	EditorInterface.get_selection().clear()
	await show_page(1)
	await hands.click(dock.problems, dock.problems.get_item_rect(0).get_center())
	check.equal(EditorInterface.get_selection().get_selected_nodes(), [workshop.find("person", "mina").part])
	await show_page(0)
	await undo()
	await undo()
	await checked()
	check.equal(Array(workshop.problems), [])


func look_ahead():
	var slider = dock.time_bar.slider
	for wanted in [[6, Vector2(17, 16)], [1, Vector2(25, 13)]]:
		await hands.click(slider, slider.size * Vector2(0.5, 0.5))
		slider.value = (wanted[0] + 0.5) * 288
		await check.soon(func(): return workshop.trial.has_week)
		var mina = Preview.people_shown(workshop).filter(func(person): return person.key == "mina")[0]
		check.that((mina.at / 16).distance_to(wanted[1]) < 2.5, mina)
	await check.screenshot("godot-editor-preview")
	await hands.click(hands.button_named(dock, "Preview"))


func write_a_line():
	EditorInterface.edit_resource(load("res://village/village.toml"))
	var code = dock.files.code
	await hands.click(code)
	await hands.press(KEY_END, true)
	await hands.type("\n" + example("toml").replace("speaker", "speeker"))
	await checked()
	check.that(workshop.problems.size() == 1 and "did you mean 'speaker'" in workshop.problems[0], workshop.problems)
	code.set_caret_line(0)
	await show_page(1)
	await hands.click(dock.problems, dock.problems.get_item_rect(0).get_center())
	check.that(code.is_visible_in_tree() and code.get_line(code.get_caret_line()).begins_with("speeker"))
	await check.screenshot("godot-editor-file")
	code.select(code.get_caret_line(), 0, code.get_caret_line(), 7)
	await hands.type("speak")
	await hands.press(KEY_ESCAPE)
	await hands.type("er")
	await hands.press(KEY_ESCAPE)
	await checked()
	check.equal(Array(workshop.problems), [])
	await show_page(0)


func add_the_script():
	FileAccess.open("res://village/village.gd", FileAccess.WRITE).store_string(example("gdscript"))
	root().set_script(load("res://village/village.gd"))
	await hands.press(KEY_S, true)
	await check.soon(func(): return example("toml") in FileAccess.get_file_as_string("res://village/village.toml"))


func change_someone_who_is_in_the_file():
	var file = workshop.main_file()
	var text = file.text
	var before = fields("person", "wim")
	workshop.select(workshop.find("person", "wim"))
	await hands.settle()
	var timeline = dock.schedule.timeline
	await hands.drag(timeline, timeline.pixel_of(1, 13), timeline.pixel_of(1, 14))
	check.equal(file.text, text.replace('"12:00"', '"13:00"'))
	await undo()
	check.equal(file.text, text)
	await hands.click(hands.button_named(dock, "Move to scene"))
	check.that("wim" not in file.text and "His own time." in workshop.find("person", "wim").part.editor_description)
	check.that(ThorpToml.are_same(fields("person", "wim"), before), fields("person", "wim"))
	await hands.click(hands.button_named(dock, "Move to file"))
	check.that(workshop.find("person", "wim").part == null and "# His own time." in file.text)
	check.that(ThorpToml.are_same(fields("person", "wim"), before), fields("person", "wim"))
	await undo()
	await undo()
	check.equal([file.text, root().has_node("Outdoors/Wim")], [text, false])


func add_a_room():
	await add("Room", "cellar", 27, 15)
	await checked()
	check.equal([Array(workshop.problems), workshop.trial.facts.zones], [[], ["town", "inn", "cellar"]])
	await select("person", "mina")
	await add_entry(19)
	await hands.click(hands.button_named(dock, "Pick"))
	EditorInterface.open_scene_from_path("res://village/cellar.tscn")
	await checked()
	show_node_in_view(root().get_node("WayOut"))
	await hands.settle()
	await hands.click(gizmos(), pixel(2, 2))
	check.equal(root().name, &"Village")
	check.that(ThorpToml.are_same(fields("person", "mina").schedule[3], {from = "19:00", at = [2, 2], zone = "cellar"}), fields("person", "mina").schedule)
	await hands.press(KEY_S, true)


func debug_it():
	EditorInterface.play_main_scene()
	var tab = thorp.debugger.tabs[0]
	await check.soon(func(): return not tab._facts.is_empty())
	var holder = tab
	while holder is not EditorDock:
		holder = holder.get_parent()
	holder.make_visible()
	tab.show()
	await check.soon(func(): return tab._people.item_count > 0)
	await hands.click(hands.button_named(tab, "+1 day"))
	await check.soon(func(): return tab.report.clock.day == 1 and not tab.report.clock.skipping)
	await hands.click(tab._people, tab._people.get_item_rect(tab._listed.find_custom(func(person): return person.key == "ada")).get_center())
	await check.soon(func(): return "Bram: spouse" in tab.dossier.get_text())
	await hands.choose(tab._overlays, "routes")
	await hands.press(KEY_ESCAPE)
	await hands.choose(tab._speed, "Paused")
	await check.soon(func(): return tab.report.clock.paused and tab.report.readings.get("people", 0) > 5)
	await check.screenshot("godot-editor-debugger")
	await hands.choose(tab._speed, "1×")
	var file = workshop.main_file()
	var text = file.text
	file.text += '\n[[person]]\nkey = "guest"\nhome = "cottage"\n'
	await check.soon(func(): return tab._listed.any(func(person): return person.key == "guest"))
	workshop.show_node(workshop.find("person", "ada").part)
	await inspect("display_name", "Adela")
	await check.soon(func(): return "Adela" in tab.dossier.get_text())
	EditorInterface.stop_playing_scene()
	await undo()
	file.text = text
	dock.make_visible()
	await hands.settle()


func drag_handles_in_3d():
	RenderingServer.render_loop_enabled = true  # Godot leaks a sky that it has never drawn.
	await hands.choose(hands.button_named(dock, "New village"), "In 3D")
	await check.soon(func(): return not workshop.space.is_2d and root() is Node3D)
	await checked()
	check.equal(Array(workshop.problems), [])
	RenderingServer.render_loop_enabled = false
	check.that(workshop.trial.floors.town.size() > 100)
	var bench = workshop.entries.filter(func(entry): return entry.table == "thing" and entry.has_part())[0]
	var at = bench.fields().at
	workshop.show_node(bench.part.get_parent())
	gizmos().get_parent().grab_focus()
	await hands.press(KEY_F)
	await check.soon(func(): return pixel(at[0], at[1]).distance_to(gizmos().size / 2) < 3)
	await select("thing", bench.key)
	await drag_handle("slot", at[0] + 1, at[1] + 0.5)
	var slot = gizmos().view.to_file(gizmos().pixel_of("slot"), at[2])
	check.that(bench.part.slots.size() == 3 and slot.distance_to(Vector3(at[0] + 1, at[1] + 0.5, at[2])) < 0.1, slot)
	await add("Door", "gate", at[0] - 1, at[1] + 1)
	await drag_handle("span", at[0] - 1, at[1] - 1)
	check.that(absf(fields("thing", "gate").span[0][1] - (at[1] - 1)) < 0.1, fields("thing", "gate"))
	await hands.click(hands.button_named(dock, "Floor"))
	await checked()
	await check.screenshot("godot-editor-3d")
	for step in 3:
		await undo()
	check.equal([bench.part.slots.size(), workshop.find("thing", "gate")], [0, null])
