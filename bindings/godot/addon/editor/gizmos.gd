@tool
extends Control
## Lies over one of the editor's viewports, 2D or 3D. It draws the town's entries there, and takes
## the clicks that fall on their icons and handles. All others go through.

const Entry := preload("entry.gd")
const Outline := preload("outline.gd")
const Preview := preload("preview.gd")
const View := preload("view.gd")
const Workshop := preload("workshop.gd")
## In pixels, before the editor's scale.
const ICON_RADIUS: float = 11.0
const HANDLE_RADIUS: float = 5.0
const DRAG_SLACK: float = 4.0
const NODE_COLOUR: Color = Color("f2b65a")
const FILE_COLOUR: Color = Color("c9a2f0")
const FAULT_COLOUR: Color = Color("ff5f5f")
const DARK: Color = Color(0.1, 0.1, 0.12, 0.85)

var view: View

var _workshop: Workshop
var _outlines: Dictionary[Entry, Outline] = {}
var _stamp: Array = []
## The handle that is held, with the pixel [code]from[/code] which it was taken.
var _held: Dictionary = {}


func _init(workshop: Workshop, viewport: SubViewport) -> void:
	_workshop = workshop
	view = View.new(viewport, self)
	mouse_filter = MOUSE_FILTER_PASS
	mouse_default_cursor_shape = CURSOR_POINTING_HAND
	clip_contents = true
	set_anchors_preset(PRESET_FULL_RECT)
	workshop.changed.connect(_trace)
	workshop.checked.connect(_trace)
	workshop.preview_changed.connect(queue_redraw)


func _process(_delta: float) -> void:
	if not is_visible_in_tree():
		return
	# Godot's own tools move a parent for a while before they tell of it.
	var moved: Array = EditorInterface.get_selection().get_selected_nodes().map(func(node: Node) -> Variant: return node.get(&"transform"))
	if _stamp.is_empty() or moved != _stamp[1]:
		_trace()
	if [view.stamp(), moved] != _stamp:
		_stamp = [view.stamp(), moved]
		queue_redraw()


## Where a handle of the selected entry is on the screen.
func pixel_of(handle_name: String) -> Vector2:
	for handle: Dictionary in _handles():
		if handle.name == handle_name:
			return view.to_screen(handle.at)
	return Vector2.INF


func _trace() -> void:
	view.space = _workshop.space
	_forget_outlines()
	var selected: Entry = _workshop.selected()
	for entry: Entry in _workshop.entries if _is_in_use() else []:
		if entry.table not in ["gathering", "thing_kind"]:
			_outlines[entry] = Outline.new(_workshop, entry, entry == selected)
	queue_redraw()


## A handle's function holds its outline, so neither would be freed by itself.
func _forget_outlines() -> void:
	for outline: Outline in _outlines.values():
		outline.handles.clear()
	_outlines.clear()


func _exit_tree() -> void:
	_forget_outlines()


func _is_in_use() -> bool:
	return view.is_flat() == _workshop.space.is_2d


func _handles() -> Array[Dictionary]:
	var outline: Outline = _outlines.get(_workshop.selected())
	return outline.handles if outline != null else ([] as Array[Dictionary])


func _handle_at(pixel: Vector2) -> Dictionary:
	var best: Dictionary = {}
	var least: float = (HANDLE_RADIUS + 2) * EditorInterface.get_editor_scale()
	for handle: Dictionary in _handles():
		if handle.name != "position" and view.to_screen(handle.at).distance_to(pixel) <= least:
			least = view.to_screen(handle.at).distance_to(pixel)
			best = handle
	return best


## An icon stands above its point, which leaves that free for handles and for Godot's own tools.
func _icon_pixel(entry: Entry) -> Vector2:
	var shift: Vector2 = Vector2({"person": 1, "spot": -1, "portal": -1}.get(entry.table, 0) * 1.7, -1.7)
	return view.to_screen(_outlines[entry].anchor) + shift * ICON_RADIUS * EditorInterface.get_editor_scale()


func _entry_at(pixel: Vector2) -> Entry:
	var best: Entry = null
	var least: float = ICON_RADIUS * EditorInterface.get_editor_scale()
	for entry: Entry in _outlines:
		if _outlines[entry].anchor.is_finite() and _icon_pixel(entry).distance_to(pixel) <= least:
			least = _icon_pixel(entry).distance_to(pixel)
			best = entry
	return best


## Icons leave the mouse to a tile map or a grid map that is being painted.
func _has_point(pixel: Vector2) -> bool:
	if not _is_in_use() or not Rect2(Vector2.ZERO, size).has_point(pixel):
		return false
	var is_painting: bool = EditorInterface.get_selection().get_selected_nodes().any(
		func(node: Node) -> bool: return node is TileMapLayer or node is GridMap
	)
	return not _workshop.picking.is_empty() or not is_painting and (not _handle_at(pixel).is_empty() or _entry_at(pixel) != null)


func _get_tooltip(pixel: Vector2) -> String:
	var entry: Entry = _entry_at(pixel)
	if not _handle_at(pixel).is_empty() or entry == null:
		return _handle_at(pixel).get("name", "")
	return "%s '%s'%s" % [entry.table.capitalize(), entry.key, "" if entry.file == null else ", in " + entry.file.resource_path.get_file()]


func _gui_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if event is InputEventMouseMotion and not _held.is_empty():
		_drag((event as InputEventMouseMotion).position)
	elif click != null and click.button_index == MOUSE_BUTTON_LEFT:
		if click.pressed:
			_press(click.position)
		else:
			_let_go(true)
	else:
		return
	accept_event()


func _input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel") and not (_held.is_empty() and _workshop.picking.is_empty()):
		_let_go(false)
		_workshop.pick("", Callable())
		accept_event()


func _press(pixel: Vector2) -> void:
	var entry: Entry = _entry_at(pixel)
	if not _workshop.picking.is_empty():
		var chosen: Outline = _outlines.get(_workshop.selected())
		var at: Vector3 = view.to_file(pixel, chosen.anchor.z if chosen != null and chosen.anchor.is_finite() else 0.0)
		if at.is_finite():
			var take: Callable = _workshop.picking.take
			_workshop.pick("", Callable())
			take.call({at = Outline.point_of(at), zone = _workshop.shown_zone(), entry = entry})
		return
	var handle: Dictionary = _handle_at(pixel)
	if handle.is_empty() and entry != null:
		var can_move: bool = _outlines[entry].handles.size() > 0 and _outlines[entry].handles[0].name == "position"
		if can_move and not (entry.has_part() and entry.part.get_parent() in [_workshop.holder(), EditorInterface.get_edited_scene_root()]):
			handle = _outlines[entry].handles[0]
		_workshop.select(entry)
	if not handle.is_empty():
		_held = handle.merged({from = pixel})


func _drag(pixel: Vector2) -> void:
	var to: Vector3 = view.to_file(view.to_screen(_held.at) + pixel - _held.from, _held.at.z)
	if to.is_finite() and ("changes" in _held or pixel.distance_to(_held.from) > DRAG_SLACK):
		_held.changes = (_held.move as Callable).call(to)
		var shown: Entry = _workshop.selected() if _held.entry.table != "thing_kind" else _held.entry
		if shown != null:
			shown.pending = _held.changes
		_trace()


func _let_go(keeps: bool) -> void:
	var held: Dictionary = _held
	_held = {}
	for entry: Entry in _workshop.entries + ([held.entry] if "entry" in held else []):
		entry.pending = {}
	if keeps and "changes" in held:
		(held.entry as Entry).change("Change the %s of %s" % [held.name, held.entry.key], held.changes)
	_trace()


func _draw() -> void:
	if not _is_in_use():
		return
	Preview.draw_floor(self, view, _workshop)
	var selected: Entry = _workshop.selected()
	for entry: Entry in _outlines:
		if entry != selected:
			_draw_entry(entry, false)
	if selected in _outlines:
		_draw_entry(selected, true)
	Preview.draw_people(self, view, _workshop)
	if not _workshop.picking.is_empty():
		Preview.draw_words(self, Vector2(size.x / 2, ICON_RADIUS * 4), "%s  Escape cancels." % _workshop.picking.hint, Color.WHITE)


func _draw_entry(entry: Entry, is_selected: bool) -> void:
	var outline: Outline = _outlines[entry]
	var unit: float = EditorInterface.get_editor_scale()
	var colour: Color = NODE_COLOUR if entry.label != "" else FILE_COLOUR
	if entry.label != "" and Array(_workshop.problems).any(func(problem: String) -> bool: return problem.begins_with(entry.label)):
		colour = FAULT_COLOUR
	for line: PackedVector3Array in outline.lines:
		_draw_path(line, Color(colour, 1.0 if is_selected else 0.6), unit * (2 if is_selected else 1))
	_draw_path(outline.route, Color(colour, 0.5), unit)
	if outline.anchor.is_finite() and _icon_pixel(entry).is_finite():
		var pixel: Vector2 = _icon_pixel(entry)
		var picture: String = "door" if outline.handles.size() > 1 and outline.handles[1].name == "span" else entry.table
		draw_line(view.to_screen(outline.anchor), pixel, colour, unit, true)
		draw_circle(pixel, ICON_RADIUS * unit, DARK)
		draw_circle(pixel, ICON_RADIUS * unit, Color.WHITE if is_selected else colour, false, unit, true)
		draw_texture_rect(Preview.icon(picture), Rect2(pixel, Vector2.ZERO).grow(7 * unit), false)
		if is_selected or entry.table == "person":
			Preview.draw_words(self, pixel + Vector2.UP * (ICON_RADIUS + 4) * unit, entry.key, colour)
	if is_selected:
		_draw_selected(outline, colour)


func _draw_selected(outline: Outline, colour: Color) -> void:
	var unit: float = EditorInterface.get_editor_scale()
	var texts: Dictionary[Vector3, Array] = {}
	for note: Dictionary in outline.notes if is_nan(_workshop.preview_hours) else []:
		(texts.get_or_add(note.at, []) as Array).append(note.text)
	for at: Vector3 in texts:
		Preview.draw_words(self, view.to_screen(at) + Vector2.DOWN * 20 * unit, ", ".join(texts[at]), Color.WHITE)
	for handle: Dictionary in outline.handles:
		if handle.name != "position" and view.to_screen(handle.at).is_finite():
			draw_circle(view.to_screen(handle.at), HANDLE_RADIUS * unit, Color.WHITE, true, -1, true)
			draw_circle(view.to_screen(handle.at), (HANDLE_RADIUS - 1.5) * unit, colour.darkened(0.2), true, -1, true)


func _draw_path(points: PackedVector3Array, colour: Color, width: float) -> void:
	var pixels: Array = Array(points).map(view.to_screen)
	if pixels.size() > 1 and Vector2.INF not in pixels:
		draw_polyline(pixels, Color(DARK, colour.a * DARK.a), width + 2, true)
		draw_polyline(pixels, colour, width, true)
