@tool
extends HBoxContainer
## One person of the running town, in columns: what they do and why, their day, needs, opinions and beliefs.

const Week := preload("week.gd")
const COLUMNS: Dictionary[String, float] = {"Doing, and why": 1.5, "Their day": 1.2, "Needs": 0.8, "Opinions": 1.1, "Beliefs": 1.2}
## A strict schedule outranks all else by adding more than this.
const BINDING_SCORE: float = 1000.0
## Parts of a score that are smaller are left out.
const LEAST_PART: float = 0.05

var _pages: Array[RichTextLabel] = []
var _shown: Dictionary[int, Array] = {}


func _init() -> void:
	size_flags_horizontal = SIZE_EXPAND_FILL
	for column: String in COLUMNS:
		var page: RichTextLabel = RichTextLabel.new()
		page.size_flags_horizontal = SIZE_EXPAND_FILL
		page.size_flags_stretch_ratio = COLUMNS[column]
		page.selection_enabled = true
		page.add_theme_font_size_override(&"normal_font_size", roundi(12 * EditorInterface.get_editor_scale()))
		add_child(page)
		_pages.append(page)
		_fill(_pages.size() - 1, [])


## All that is shown.
func get_text() -> String:
	return "\n".join(_pages.map(func(page: RichTextLabel) -> String: return page.get_parsed_text()))


func show_person(why: Dictionary, life: Dictionary, brief: Dictionary) -> void:
	var day: Array = (why.get("timeline", []) as Array).map(_stay_row)
	day.reverse()
	var needs: Array = (why.get("needs", {}) as Dictionary).keys().map(func(need: String) -> Array:
		return ["%d%%" % (why.needs[need] * 100), need]
	)
	needs.append(["%d%%" % (life.get("contentment", 0) * 100), "content"])
	needs.append(["%.1f" % life.get("money", 0), "coins"])
	needs += (brief.get("statuses", []) as Array).map(func(status: Variant) -> Array: return ["is", str(status)])
	var rows: Array[Array] = [
		_why_rows(why), day, needs, (life.get("opinions", []) as Array).map(_opinion_row), (brief.get("beliefs", []) as Array).map(_belief_row),
	]
	for index: int in rows.size():
		_fill(index, rows[index])


static func _why_rows(why: Dictionary) -> Array:
	var rows: Array = [[why.name, "is %s." % why.get("doing", "here")]]
	if "chosen_because" in why:
		rows.append(["", "Chosen at %s, since %s." % [Week.text_of(why.get("chosen_at_hour", 0)), why.chosen_because]])
	if why.get("with", []) != []:
		rows.append(["With", ", ".join(why.with)])
	for option: Dictionary in why.get("options", []):
		if option.get("score", 0) > BINDING_SCORE:
			rows.append(["Must", "%s, by their plan." % _doing_of(option)])
			continue
		var parts: PackedStringArray = []
		for part: String in option.get("parts", {}):
			if absf(option.parts[part]) >= LEAST_PART:
				parts.append("%s %+.1f" % [part, option.parts[part]])
		if "lost_because" in option:
			parts.append(option.lost_because)
		rows.append(["%.1f" % option.score if "score" in option else "–", "%s: %s" % [_doing_of(option), ", ".join(parts)]])
	return rows


static func _doing_of(stay: Dictionary) -> String:
	return str(stay.get("activity_name", "on the way")) + (", " + stay.place_name if "place_name" in stay else "")


static func _stay_row(stay: Dictionary) -> Array:
	return [Week.text_of(stay.hour), _doing_of(stay)]


static func _opinion_row(opinion: Dictionary) -> Array:
	var reasons: Array = (opinion.reasons as Array).map(func(reason: Dictionary) -> String: return str(reason.reason).replace("_", " "))
	return ["%+d" % opinion.opinion, "%s: %s" % [opinion.of.name, ", ".join(reasons)]]


static func _belief_row(belief: Dictionary) -> Array:
	var source: String = " (%s)" % ("%s %s" % [belief.get("source", ""), belief.get("from_name", belief.get("from", ""))]).strip_edges()
	return ["%d%%" % (belief.get("sureness", 1.0) * 100), str(belief.get("text", belief.get("incident", ""))) + source]


## Each row is a word to stress, and the rest. Both are text, and never markup.
func _fill(index: int, rows: Array) -> void:
	if _shown.get(index) == rows:
		return
	_shown[index] = rows
	var page: RichTextLabel = _pages[index]
	page.clear()
	page.push_bold()
	page.add_text(COLUMNS.keys()[index])
	page.pop()
	for row: Array in rows:
		page.newline()
		page.push_color(get_theme_color(&"accent_color", &"Editor"))
		page.add_text(row[0] + " " if row[0] != "" else "")
		page.pop()
		page.add_text(row[1])
