@tool
class_name ThorpTomlLayout
extends RefCounted
## Where each header, field and comment of a town file stands in its text. The text must be TOML.

const TOKENS: String = (
	r'"""(?:\\[\s\S]|[^\\])*?"{3,5}|' + r"'''[\s\S]*?'{3,5}|" + r'"(?:\\.|[^"\\\n])*+"|' + r"'[^'\n]*'|"
	+ r"#[^\n]*|[\[\]{},=\n]|" + r"""[^\s\[\]{},="'#]+"""
)

static var _tokens: RegEx = RegEx.create_from_string(TOKENS)

var text: String
var statements: Array[Statement] = []
var comments: Array[Vector2i] = []

## By table, the index in [member statements] of each entry's header.
var _headers: Dictionary[String, Array] = {}


## A header, or a key with its value. Spans are from one offset in the text to another.
class Statement:
	var is_header: bool
	## Dotted, and without its quotes.
	var name: String
	var line: int
	var span: Vector2i
	var value_from: int = -1
	## Of a list.
	var items: Array[Vector2i] = []
	var item_lines: Array[int] = []


func _init(its_text: String) -> void:
	text = its_text
	var statement: Statement = null
	var depth: int = 0
	var line: int = 1
	var before: String = ""
	for found: RegExMatch in _tokens.search_all(text):
		var token: String = found.get_string()
		var span: Vector2i = Vector2i(found.get_start(), found.get_end())
		if token.begins_with("#"):
			comments.append(span)
		elif token != "\n":
			if statement == null:
				statement = _begin(token, span.x, line)
			depth -= int(token == "]" or token == "}")
			_extend(statement, token, span, depth, before, line)
			depth += int(token == "[" or token == "{")
			before = token
		elif depth == 0:
			statement = null
		line += token.count("\n")
	for index: int in statements.size():
		if statements[index].is_header:
			var indices: Array = _headers.get_or_add(statements[index].name, [])
			indices.append(index)


## Its header, its fields, and the tables under it with theirs. It is empty for an entry that is
## written with no header of its own.
func entry(table: String, number: int) -> Array[Statement]:
	var indices: Array = _headers.get(table, [])
	if number < 0 or number >= indices.size():
		return []
	var end: int = indices[number] + 1
	while end < statements.size() and (not statements[end].is_header or statements[end].name.begins_with(table + ".")):
		end += 1
	return statements.slice(indices[number], end)


## All that gives one field of an entry: one statement, or dotted keys, or tables with their fields.
static func field_of(its_entry: Array[Statement], field: String) -> Array[Statement]:
	var found: Array[Statement] = []
	var under: String = ""
	for statement: Statement in its_entry.slice(1):
		if statement.is_header:
			under = statement.name.get_slice(".", 1)
		if field == (under if under != "" else statement.name.get_slice(".", 0)):
			found.append(statement)
	return found


## The line on which each item of a list begins.
static func item_lines(its_entry: Array[Statement], field: String) -> Array[int]:
	var lines: Array[int] = []
	for statement: Statement in field_of(its_entry, field):
		if statement.is_header and statement.name.count(".") == 1:
			lines.append(statement.line)
		elif statement.name == field:
			lines.append_array(statement.item_lines)
	return lines


func line_start(offset: int) -> int:
	return text.rfind("\n", offset - 1) + 1 if offset > 0 else 0


func line_end(offset: int) -> int:
	var end: int = text.find("\n", offset)
	return end if end >= 0 else text.length()


## Whether only blanks stand before this on its line.
func begins_line(offset: int) -> bool:
	return text.substr(line_start(offset), offset - line_start(offset)).strip_edges() == ""


func comments_in(span: Vector2i) -> PackedStringArray:
	var found: PackedStringArray = []
	for comment: Vector2i in comments:
		if comment.x >= span.x and comment.y <= span.y:
			found.append(text.substr(comment.x, comment.y - comment.x))
	return found


func _begin(token: String, offset: int, line: int) -> Statement:
	var statement: Statement = Statement.new()
	statement.is_header = token == "["
	statement.span.x = offset
	statement.line = line
	statements.append(statement)
	return statement


func _extend(statement: Statement, token: String, span: Vector2i, depth: int, before: String, line: int) -> void:
	statement.span.y = span.y
	if statement.value_from < 0 and before == "=":
		statement.value_from = span.x
	elif statement.value_from < 0:
		if token not in ["[", "]", "="]:
			statement.name += token.lstrip("\"'").rstrip("\"'")
	elif depth > 0 and text[statement.value_from] == "[":
		var is_closing: bool = token == "]" or token == "}"
		if depth == 1 and not is_closing and before in ["[", ","]:
			statement.items.append(span)
			statement.item_lines.append(line)
		elif (depth > 1 or token != ",") and not statement.items.is_empty():
			statement.items[-1].y = span.y
