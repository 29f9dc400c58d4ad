@tool
extends EditorPlugin

const Debugger := preload("editor/debugger.gd")
const Dock := preload("editor/dock.gd")
const Exporter := preload("editor/exporter.gd")
const Gizmos := preload("editor/gizmos.gd")
const Inspector := preload("editor/inspector.gd")
const TextsParser := preload("editor/texts_parser.gd")
const Workshop := preload("editor/workshop.gd")
const VIEWPORTS_IN_3D: int = 4

var workshop: Workshop
var dock: Dock
var debugger: Debugger
## By the editor's own overlay of each viewport.
var gizmos: Dictionary[Control, Gizmos] = {}

var _exporter: EditorExportPlugin = Exporter.new()
var _inspector: Inspector
var _texts_parser: TextsParser


func _enter_tree() -> void:
	add_export_plugin(_exporter)
	if DisplayServer.get_name() == "headless":
		_wait_for_help()  # Nobody edits in an import or an export.
	else:
		_open_workshop()


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
	if workshop == null:
		return
	remove_undo_redo_inspector_hook_callback(_fit_town_to_ground)
	remove_translation_parser_plugin(_texts_parser)
	remove_inspector_plugin(_inspector)
	remove_debugger_plugin(debugger)
	remove_dock(dock)
	for node: Node in gizmos.values() + [dock, workshop]:
		node.queue_free()
	gizmos.clear()


func _open_workshop() -> void:
	workshop = Workshop.new()
	dock = Dock.new(workshop)
	debugger = Debugger.new(workshop)
	_inspector = Inspector.new(workshop)
	_texts_parser = TextsParser.new(workshop)
	add_child(workshop)
	add_dock(dock)
	add_debugger_plugin(debugger)
	add_inspector_plugin(_inspector)
	add_translation_parser_plugin(_texts_parser)
	add_undo_redo_inspector_hook_callback(_fit_town_to_ground)
	set_force_draw_over_forwarding_enabled()
	_inspector.schedule_wanted.connect(func() -> void:
		dock.make_visible()
		dock.show_page(dock.schedule)
	)
	for news: Signal in [scene_changed, scene_saved]:
		news.connect(workshop.touch.unbind(1))
	workshop.touch()
	update_overlays()


func _handles(object: Object) -> bool:
	return workshop != null and object is ThorpFile


func _edit(object: Object) -> void:
	if object != null and workshop.shelf.file_at((object as ThorpFile).resource_path) != null:
		dock.show_file(workshop.shelf.file_at((object as ThorpFile).resource_path))


func _save_external_data() -> void:
	if workshop != null:
		workshop.shelf.save()


func _build() -> bool:
	_save_external_data()
	return true


func _get_unsaved_status(for_scene: String) -> String:
	var unsaved: Array = workshop.shelf.unsaved() if workshop != null and for_scene == "" else []
	var names: Array = unsaved.map(func(file: ThorpFile) -> String: return file.resource_path.get_file())
	return "" if names.is_empty() else "Save the changes to %s?" % ", ".join(names)


func _forward_canvas_force_draw_over_viewport(overlay: Control) -> void:
	_lay_gizmos(overlay, EditorInterface.get_editor_viewport_2d())


func _forward_3d_force_draw_over_viewport(overlay: Control) -> void:
	for index: int in VIEWPORTS_IN_3D:
		if overlay.get_parent().is_ancestor_of(EditorInterface.get_editor_viewport_3d(index)):
			_lay_gizmos(overlay, EditorInterface.get_editor_viewport_3d(index))


func _lay_gizmos(overlay: Control, viewport: SubViewport) -> void:
	if overlay not in gizmos:
		gizmos[overlay] = Gizmos.new(workshop, viewport)
		overlay.add_child.call_deferred(gizmos[overlay], false, INTERNAL_MODE_FRONT)


## A town that is given tiles for its ground becomes 2D, with a metre to a tile, unless its scale is set.
func _fit_town_to_ground(undo: EditorUndoRedoManager, object: Object, property: String, value: Variant) -> void:
	var town: ThorpTown = object as ThorpTown
	var ground: Node = value if value is Node else null
	if town == null or property != "ground" or ground == null:
		return
	undo.add_do_property(town, &"is_2d", ground is Node2D or town.is_2d and ground is not Node3D)
	undo.add_undo_property(town, &"is_2d", town.is_2d)
	var layers: Array = ([ground] + ground.find_children("*", "TileMapLayer")).filter(
		func(node: Node) -> bool: return node is TileMapLayer and node.get(&"tile_set") != null
	)
	if town.units_per_metre == 1 and not layers.is_empty():
		undo.add_do_property(town, &"units_per_metre", ThorpTiles.cell_width_of(layers[0]))
		undo.add_undo_property(town, &"units_per_metre", town.units_per_metre)


## When Godot first finds any extension, it reads its help again on a thread. If it quits before that
## has ended, as `--import` does, it crashes. The inspector waits for the help before it shows anything.
func _wait_for_help() -> void:
	var inspector: EditorInspector = EditorInterface.get_inspector()
	var shown: Object = inspector.get_edited_object()
	var anything: Resource = Resource.new()
	inspector.edit(anything)
	inspector.edit(shown)
