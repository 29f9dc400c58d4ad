@tool
extends EditorPlugin
## With `-- help`, it opens ThorpWorld's page of the editor's help, and reads it.


func _enter_tree() -> void:
	if "help" not in OS.get_cmdline_user_args():
		return
	var check: Logger = preload("res://checks.gd").new()
	await check.frames(5)
	await check.soon(func() -> bool: return not EditorInterface.get_resource_filesystem().is_scanning())
	EditorInterface.get_script_editor().goto_help("class_name:ThorpWorld")
	await check.soon(func() -> bool: return "Method Descriptions" in page())
	var text: String = page()
	check.that("no description" not in text, "something has no description")
	for entry: Dictionary in ClassDB.class_get_method_list("ThorpWorld", true) + ClassDB.class_get_signal_list("ThorpWorld", true):
		check.that(entry.name.begins_with("_") != (entry.name + "(" in text), entry.name)
	for words: String in ["How far the head is turned", "They run rather than walk", "[[gathering]]"]:
		check.that(words in text, words)
	check.that("[code" not in text and "[method" not in text and "THORP_" not in text, "markup shows")
	check.finish()


func page() -> String:
	for help: Node in EditorInterface.get_script_editor().find_children("*", "EditorHelp", true, false):
		for label: RichTextLabel in help.find_children("*", "RichTextLabel", false, false):
			return label.get_parsed_text()
	return ""
