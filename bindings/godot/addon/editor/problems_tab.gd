@tool
extends ItemList
## What is wrong with the town. A click goes to the node or the line.

const Workshop := preload("workshop.gd")

var _workshop: Workshop


func _init(workshop: Workshop) -> void:
	name = "Problems"
	_workshop = workshop
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	allow_reselect = true
	workshop.checked.connect(_refresh)
	item_selected.connect(func(index: int) -> void: workshop.show_source(get_item_metadata(index)))


func _refresh() -> void:
	clear()
	for problem: String in _workshop.problems:
		var index: int = add_item(problem.trim_prefix("res://"), get_theme_icon(&"StatusError", &"EditorIcons"))
		set_item_metadata(index, problem)
		set_item_tooltip(index, problem)
	if item_count == 0:
		var words: String = "The town is sound." if _workshop.trial != null else "There is no ThorpTown here. \"New village\" makes one."
		add_item(words, get_theme_icon(&"StatusSuccess" if _workshop.trial != null else &"Info", &"EditorIcons"), false)
