@tool
extends RefCounted
## Draws what a trial of the town found: where people can walk, and where they are at an hour.

const Trial := preload("trial.gd")
const View := preload("view.gd")
const Workshop := preload("workshop.gd")
const FLOOR_COLOUR: Color = Color(0.3, 0.8, 1.0, 0.28)
## In pixels, before the editor's scale.
const PERSON_RADIUS: float = 6.0
const FONT_SIZE: int = 12

static var _icons: Dictionary[String, Texture2D] = {}


## From its source, so that it is there before Godot has imported anything.
static func icon(name: String) -> Texture2D:
	if name not in _icons:
		var path: String = (View as Script).resource_path.get_base_dir().path_join("../icons/%s.svg" % name).simplify_path()
		_icons[name] = DPITexture.create_from_string(FileAccess.get_file_as_string(path), EditorInterface.get_editor_scale())
	return _icons[name]


## The same for the same words.
static func colour_of(words: String) -> Color:
	return Color.from_ok_hsl(words.md5_buffer()[0] / 256.0, 0.6, 0.55)


static func draw_words(canvas: Control, middle: Vector2, words: String, colour: Color) -> void:
	var font: Font = canvas.get_theme_default_font()
	var size: int = roundi(FONT_SIZE * EditorInterface.get_editor_scale())
	var start: Vector2 = middle + Vector2.LEFT * font.get_string_size(words, HORIZONTAL_ALIGNMENT_LEFT, -1, size).x / 2
	if start.is_finite():
		canvas.draw_string_outline(font, start, words, HORIZONTAL_ALIGNMENT_LEFT, -1, size, 5, Color(0, 0, 0, 0.85))
		canvas.draw_string(font, start, words, HORIZONTAL_ALIGNMENT_LEFT, -1, size, colour)


static func draw_floor(canvas: Control, view: View, workshop: Workshop) -> void:
	if not workshop.shows_floor or workshop.trial == null or workshop.holder() == null:
		return
	var zone: String = workshop.shown_zone() if workshop.shown_zone() != "" else workshop.trial.facts.zones[0]
	var bytes: PackedByteArray = (workshop.trial.floors.get(zone, PackedFloat32Array()) as PackedFloat32Array).to_byte_array()
	var corners: Array = Array(bytes.to_vector2_array()) if view.is_flat() else Array(bytes.to_vector3_array())
	var pixels: PackedVector2Array = []
	for first: int in range(0, corners.size(), 3):
		var triangle: Array = corners.slice(first, first + 3).map(view.scene_to_screen)
		if Vector2.INF not in triangle:
			pixels.append_array(triangle)
	if not pixels.is_empty():
		RenderingServer.canvas_item_add_triangle_array(canvas.get_canvas_item(), range(pixels.size()), pixels, [FLOOR_COLOUR])


## Each has their [code]key[/code], [code]at[/code] and [code]doing[/code], and whether they are [code]indoors[/code].
static func people_shown(workshop: Workshop) -> Array[Dictionary]:
	var trial: Trial = workshop.trial
	var people: Array[Dictionary] = []
	for person: int in trial.followed.size() if trial != null and trial.has_week and not is_nan(workshop.preview_hours) else 0:
		var row: PackedFloat32Array = trial.sample(person, workshop.preview_hours)
		if row[Trial.Column.ZONE] < 0 or not workshop.is_shown({at = [], zone = trial.facts.zones[int(row[Trial.Column.ZONE])]}):
			continue
		var doing: String = trial.facts.activity_names[int(row[Trial.Column.ACTIVITY])] if row[Trial.Column.ACTIVITY] >= 0 else ""
		people.append({
			key = trial.followed[person], indoors = row[Trial.Column.IS_INDOORS] > 0,
			at = Vector2(row[0], row[1]) as Variant if workshop.space.is_2d else Vector3(row[0], row[1], row[2]),
			doing = "on the way" if row[Trial.Column.IS_TRAVELLING] > 0 else doing,
		})
	return people


## The written people are named. Those who are indoors are rings at their door.
static func draw_people(canvas: Control, view: View, workshop: Workshop) -> void:
	var unit: float = EditorInterface.get_editor_scale()
	var cast: Array = workshop.keys_of("person")
	var counts: Dictionary[Vector2i, int] = {}
	for person: Dictionary in people_shown(workshop):
		var pixel: Vector2 = view.scene_to_screen(person.at)
		if not pixel.is_finite():
			continue
		var radius: float = PERSON_RADIUS * unit * (1.0 if person.key in cast else 0.6)
		canvas.draw_circle(pixel, radius + unit, Color.BLACK if person.indoors else Color.WHITE, true, -1, true)
		canvas.draw_circle(pixel, radius, colour_of(person.key), not person.indoors, 2 * unit if person.indoors else -1.0, true)
		if person.key in cast:
			var cell: Vector2i = Vector2i(pixel / Vector2(90, 30) / unit)
			counts[cell] = counts.get(cell, 0) + 1
			draw_words(canvas, pixel + Vector2.DOWN * (6 + 13 * counts[cell]) * unit, "%s: %s" % [person.key, person.doing], Color.WHITE)
