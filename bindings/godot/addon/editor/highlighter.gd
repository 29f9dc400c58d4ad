@tool
extends SyntaxHighlighter
## Colours TOML in the editor's own colours for code.

const SETTING: String = "text_editor/theme/highlighting/%s_color"

static var _tokens: RegEx = RegEx.create_from_string(ThorpTomlLayout.TOKENS)

## By line, as [method _get_line_syntax_highlighting] gives it. A string may run over lines, so all are done at once.
var _lines: Dictionary[int, Dictionary] = {}
var _version: int = -1


func _clear_highlighting_cache() -> void:
	_version = -1


func _get_line_syntax_highlighting(line: int) -> Dictionary:
	if _version != get_text_edit().get_version():
		_version = get_text_edit().get_version()
		_colour(get_text_edit().text)
	return _lines.get(line, {})


func _colour(text: String) -> void:
	var tokens: Array[RegExMatch] = _tokens.search_all(text)
	var line: int = 0
	var line_start: int = 0
	var depth: int = 0
	var is_header: bool = false
	_lines = {}
	for index: int in tokens.size():
		var token: String = tokens[index].get_string()
		if depth == 0 and (index == 0 or tokens[index - 1].get_string() == "\n"):
			is_header = token == "["
		depth = maxi(0, depth + int(token in ["[", "{"]) - int(token in ["]", "}"]))
		var is_key: bool = index + 1 < tokens.size() and tokens[index + 1].get_string() == "="
		var colour: Color = EditorInterface.get_editor_settings().get_setting(SETTING % _sort_of(token, is_header, is_key))
		_lines.get_or_add(line, {})[tokens[index].get_start() - line_start] = {color = colour}
		for _ending: int in token.count("\n"):
			line += 1
			line_start = tokens[index].get_start() + token.rfind("\n") + 1
			_lines[line] = {0: {color = colour}}


static func _sort_of(token: String, is_header: bool, is_key: bool) -> String:
	if token.begins_with("#"):
		return "comment"
	if is_header:
		return "base_type"
	if is_key:
		return "member_variable"
	if token[0] in "\"'":
		return "string"
	if token in ["true", "false"]:
		return "keyword"
	return "symbol" if token[0] in "[]{},=\n" else "number"
