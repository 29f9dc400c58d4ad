@tool
class_name ThorpTomlEdit
extends RefCounted
## Changes an entry of a town file, and leaves all else as its author wrote it, comments too.
##
## Each change is read back. If the text is laid out in a way that it cannot change, it gives null.

const Statement := ThorpTomlLayout.Statement


## A field that is null in [param changes] is taken away.
static func with_fields(text: String, table: String, key: String, changes: Dictionary) -> Variant:
	var wanted: Dictionary = ThorpToml.fields_in(text)
	var number: int = number_of(wanted, table, key)
	if ThorpTomlLayout.new(text).entry(table, number).is_empty():
		return null
	var fields: Dictionary = wanted[table][number]
	for field: String in changes:
		if not ThorpToml.are_same(fields.get(field), changes[field]):
			text = _with_field(text, table, number, field, fields.get(field), changes[field])
		fields[field] = changes[field]
		if changes[field] == null:
			fields.erase(field)
	return _if_it_says(wanted, text)


## At the end, under its [param remarks].
static func with_entry(text: String, table: String, fields: Dictionary, remarks: String) -> Variant:
	var wanted: Dictionary = ThorpToml.fields_in(text)
	wanted[table] = ThorpToml.list_of(wanted.get(table)) + [fields]
	var added: String = "\n" if text == "" or text.ends_with("\n") else "\n\n"
	for remark: String in remarks.replace("\r", "").split("\n", false):
		added += "# %s\n" % remark
	return _if_it_says(wanted, text + added + ThorpToml.entry_text(table, fields))


## The comments that [method remarks_on] gives go with it.
static func without_entry(text: String, table: String, key: String) -> Variant:
	var wanted: Dictionary = ThorpToml.fields_in(text)
	var number: int = number_of(wanted, table, key)
	var layout: ThorpTomlLayout = ThorpTomlLayout.new(text)
	if layout.entry(table, number).is_empty():
		return null
	var entries: Array = wanted[table]
	entries.remove_at(number)
	if entries.is_empty():
		wanted.erase(table)
	var span: Vector2i = _lines_of(layout, layout.entry(table, number))
	return _if_it_says(wanted, text.left(span.x).trim_suffix("\n") + text.substr(span.y + 1))


## The comments within an entry, and those just above it.
static func remarks_on(text: String, table: String, key: String) -> String:
	var layout: ThorpTomlLayout = ThorpTomlLayout.new(text)
	var entry: Array[Statement] = layout.entry(table, number_of(ThorpToml.fields_in(text), table, key))
	var remarks: PackedStringArray = []
	for comment: String in layout.comments_in(_lines_of(layout, entry)) if not entry.is_empty() else PackedStringArray():
		remarks.append(comment.trim_prefix("#").trim_prefix(" "))
	return "\n".join(remarks)


## Which of a table's entries has this key, or -1.
static func number_of(file: Dictionary, table: String, key: String) -> int:
	return ThorpToml.list_of(file.get(table)).find_custom(
		func(entry: Variant) -> bool: return entry is Dictionary and str((entry as Dictionary).get("key")) == key
	)


static func _if_it_says(wanted: Dictionary, text: String) -> Variant:
	if ThorpToml.are_same(ThorpToml.parse(text), wanted):
		return text
	return null


static func _lines_of(layout: ThorpTomlLayout, entry: Array[Statement]) -> Vector2i:
	var from: int = layout.line_start(entry[0].span.x)
	for index: int in range(layout.comments.size() - 1, -1, -1):
		var comment: Vector2i = layout.comments[index]
		if comment.y + 1 == from and layout.begins_line(comment.x) and layout.text.substr(comment.x, 2) != "#:":
			from = layout.line_start(comment.x)
	return Vector2i(from, layout.line_end(entry[-1].span.y))


static func _with_field(text: String, table: String, number: int, field: String, old: Variant, value: Variant) -> String:
	var layout: ThorpTomlLayout = ThorpTomlLayout.new(text)
	var written: Array[Statement] = ThorpTomlLayout.field_of(layout.entry(table, number), field)
	if value != null and written.size() == 1 and written[0].name == field:
		if old is Array and value is Array and not written[0].items.is_empty():
			return _with_items(layout, layout.statements.find(written[0]), old, value)
		return _replace(layout, Vector2i(written[0].value_from, written[0].span.y), ThorpToml.lines_of(value))
	written.reverse()
	for statement: Statement in written:
		layout = ThorpTomlLayout.new(_replace(layout, statement.span, ""))
	if value == null:
		return layout.text
	var entry: Array[Statement] = layout.entry(table, number)
	var last: int = 0
	while last + 1 < entry.size() and not entry[last + 1].is_header:
		last += 1
	var line: String = "\n" + ThorpToml.pair_of(field, ThorpToml.lines_of(value))
	return layout.text.insert(layout.line_end(entry[last].span.y), line)


## Only the items that differ are touched.
static func _with_items(layout: ThorpTomlLayout, statement: int, old: Array, items: Array) -> String:
	var same_tail: int = 0
	while same_tail < mini(old.size(), items.size()) and ThorpToml.are_same(old[-1 - same_tail], items[-1 - same_tail]):
		same_tail += 1
	var shared: int = mini(old.size(), items.size()) - same_tail
	for index: int in shared:
		if not ThorpToml.are_same(old[index], items[index]):
			var span: Vector2i = layout.statements[statement].items[index]
			layout = ThorpTomlLayout.new(_replace(layout, span, ThorpToml.text_of(items[index])))
	for index: int in range(shared, items.size() - same_tail):
		layout = ThorpTomlLayout.new(_insert_item(layout, layout.statements[statement], index, ThorpToml.text_of(items[index])))
	for _spare: int in old.size() - items.size():
		layout = ThorpTomlLayout.new(_remove_item(layout, layout.statements[statement].items[shared]))
	return layout.text


static func _insert_item(layout: ThorpTomlLayout, list: Statement, index: int, item: String) -> String:
	var neighbour: Vector2i = list.items[mini(index, list.items.size() - 1)]
	var start: int = layout.line_start(neighbour.x)
	var gap: String = "\n" + layout.text.substr(start, neighbour.x - start) if layout.begins_line(neighbour.x) else " "
	if index < list.items.size():
		return layout.text.insert(neighbour.x, item + "," + gap)
	var end: int = layout.line_end(neighbour.y)
	if gap == " " or end >= list.span.y:
		return layout.text.insert(neighbour.y, "," + gap + item)
	var comma: String = "" if _after_comma(layout, neighbour.y) > neighbour.y else ","
	return layout.text.insert(end, gap + item + ",").insert(neighbour.y, comma)


static func _remove_item(layout: ThorpTomlLayout, item: Vector2i) -> String:
	return _replace(layout, Vector2i(item.x, _after_comma(layout, item.y)), "")


## Past the comma that follows on this line, and its blanks; or else just where it was.
static func _after_comma(layout: ThorpTomlLayout, offset: int) -> int:
	var rest: String = layout.text.substr(offset, layout.line_end(offset) - offset).lstrip(" \t")
	if not rest.begins_with(","):
		return offset
	return layout.line_end(offset) - rest.substr(1).lstrip(" \t").length()


## Comments from within the span are put above its line. A line that it empties goes.
static func _replace(layout: ThorpTomlLayout, span: Vector2i, replacement: String) -> String:
	var start: int = layout.line_start(span.x)
	var end: int = layout.line_end(span.y)
	var lines: PackedStringArray = layout.comments_in(span)
	var line: String = layout.text.substr(start, span.x - start) + replacement + layout.text.substr(span.y, end - span.y)
	if line.strip_edges() != "":
		lines.append(line)
	return layout.text.left(start) + "\n".join(lines) + layout.text.substr(end + int(lines.is_empty()))
