@tool
extends EditorPlugin

const Exporter := preload("editor/exporter.gd")

var _exporter: EditorExportPlugin = Exporter.new()


func _enter_tree() -> void:
	add_export_plugin(_exporter)
	if DisplayServer.get_name() == "headless":
		_wait_for_help()


func _exit_tree() -> void:
	remove_export_plugin(_exporter)


## When Godot first finds any extension, it reads its help again on a thread. If it quits before that
## has ended, as `--import` does, it crashes. The inspector waits for the help before it shows anything.
func _wait_for_help() -> void:
	var inspector: EditorInspector = EditorInterface.get_inspector()
	var shown: Object = inspector.get_edited_object()
	var anything: Resource = Resource.new()
	inspector.edit(anything)
	inspector.edit(shown)
