@tool
extends VBoxContainer
## The text of a town file, with its problems marked and its keys completed. It is saved with the scene.

const Highlighter := preload("highlighter.gd")
const Workshop := preload("workshop.gd")
const FAULT_COLOUR: Color = Color(1, 0.3, 0.3, 0.2)

var code: CodeEdit = CodeEdit.new()

var _workshop: Workshop
var _file: ThorpFile
var _list: OptionButton = OptionButton.new()
var _search: LineEdit = LineEdit.new()
var _status: Label = Label.new()
var _marked: Array[int] = []


func _init(workshop: Workshop) -> void:
	name = "Files"
	_workshop = workshop
	var bar: HBoxContainer = HBoxContainer.new()
	add_child(bar)
	add_child(code)
	for control: Control in [_list, _status, _search]:
		control.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		bar.add_child(control)
	_status.size_flags_horizontal = SIZE_EXPAND_FILL
	_status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_search.placeholder_text = "Find"
	_search.custom_minimum_size.x = 160 * EditorInterface.get_editor_scale()
	_search.keep_editing_on_text_submit = true
	_search.text_submitted.connect(_find)
	_list.item_selected.connect(func(index: int) -> void: show_file(_list.get_item_metadata(index)))
	code.size_flags_vertical = SIZE_EXPAND_FILL
	code.syntax_highlighter = Highlighter.new()
	code.gutters_draw_line_numbers = true
	code.highlight_current_line = true
	code.code_completion_enabled = true
	code.editable = false
	code.text_changed.connect(_on_typed)
	code.caret_changed.connect(_show_status)
	code.code_completion_requested.connect(_complete)
	workshop.changed.connect(_refresh)
	workshop.checked.connect(_refresh)


## Lines count from 1. With 0, the caret stays.
func show_file(file: ThorpFile, line: int = 0) -> void:
	if file != _file:
		_file = file
		code.text = file.text
		code.editable = true
		code.clear_undo_history()
		code.syntax_highlighter.clear_highlighting_cache()
	_refresh()
	if line > 0:
		code.set_caret_line(line - 1)
		code.center_viewport_to_caret.call_deferred()
		code.grab_focus.call_deferred()


func _refresh() -> void:
	if _file == null and _workshop.main_file() != null:
		show_file(_workshop.main_file())
		return
	_list.clear()
	for file: ThorpFile in _workshop.shelf.files + ([] if _file == null or _file in _workshop.shelf.files else [_file]):
		_list.add_item(file.resource_path.get_file() + ("(*)" if file.is_unsaved() else ""))
		_list.set_item_metadata(_list.item_count - 1, file)
		if file == _file:
			_list.select(_list.item_count - 1)
	if _file != null and code.text != _file.text:
		var view: Vector3 = Vector3(code.get_caret_line(), code.get_caret_column(), code.scroll_vertical)
		code.text = _file.text
		code.set_caret_line(int(view.x), false)
		code.set_caret_column(int(view.y), false)
		code.scroll_vertical = view.z
	_mark_problems()
	_show_status()


func _on_typed() -> void:
	if _file != null and _file.text != code.text:
		_file.text = code.text
		if code.has_focus() and _before_caret().right(1).is_valid_ascii_identifier():
			code.request_code_completion()


## By line, counting from 0.
func _problems() -> Dictionary[int, String]:
	var found: Dictionary[int, String] = {}
	for problem: String in _workshop.problems if _file != null else PackedStringArray():
		var rest: String = problem.trim_prefix(_file.resource_path + ":")
		if rest != problem and rest.get_slice(":", 0).is_valid_int():
			found[rest.get_slice(":", 0).to_int() - 1] = rest.substr(rest.find(":") + 1).strip_edges()
	return found


func _mark_problems() -> void:
	for line: int in code.get_line_count() if not _marked.is_empty() else 0:
		code.set_line_background_color(line, Color.TRANSPARENT)
	_marked = _problems().keys()
	for line: int in _marked:
		if line >= 0 and line < code.get_line_count():
			code.set_line_background_color(line, FAULT_COLOUR)


## The problem of the caret's line, or else the help of its key.
func _show_status() -> void:
	var key: String = code.get_line(code.get_caret_line()).get_slice("=", 0).strip_edges()
	var help: String = (_keys_here().get(key, {}) as Dictionary).get("description", "")
	help = RegEx.create_from_string(r"\[([^\[\]]+)\]\([^)]*\)").sub(help, "$1", true)  # Its links lead into the manual.
	_status.text = _problems().get(code.get_caret_line(), help) if _file != null else "The town has no file that can be edited."
	_status.tooltip_text = _status.text


func _before_caret() -> String:
	return code.get_line(code.get_caret_line()).left(code.get_caret_column())


## From the schema, for the table that the caret is in.
func _keys_here() -> Dictionary:
	var schema: Dictionary = ThorpRules.built_in("schema")
	var header: RegEx = RegEx.create_from_string(r"^\s*\[\[?\s*(?:\w+\.)*([a-z_]+)\s*\]")
	for line: int in range(code.get_caret_line(), -1, -1):
		var found: RegExMatch = header.search(code.get_line(line))
		if found != null:
			return ((schema["$defs"] as Dictionary).get(found.get_string(1), {}) as Dictionary).get("properties", {})
	return schema.properties


func _complete() -> void:
	var typed: String = _before_caret().strip_edges(true, false)
	var is_header: bool = typed.begins_with("[")
	if not typed.lstrip("[").is_valid_ascii_identifier():
		return
	for key: String in ThorpRules.built_in("schema").properties if is_header else _keys_here():
		code.add_code_completion_option(CodeEdit.KIND_MEMBER, key, key if is_header else key + " = ")
	code.update_code_completion_options(true)


func _find(words: String) -> void:
	var found: Vector2i = code.search(words, 0, code.get_caret_line(), code.get_caret_column())
	if found.x >= 0:
		code.select(found.y, found.x, found.y, found.x + words.length())
		code.center_viewport_to_caret()
