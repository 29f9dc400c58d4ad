extends Node2D
## One zone, drawn from the town's own map, where a game would have its tiles.

const GRAIN_PIXELS: int = 32
const BOARDS: Color = Color(0.66, 0.48, 0.3)
const TIMBER: Color = Color(0.36, 0.23, 0.14)
const LAMPLIGHT: Color = Color(1, 0.85, 0.4)
const ROOF: Color = Color(0.68, 0.3, 0.22)
const WATER: Color = Color(0.3, 0.55, 0.8)

@export var zone: String
@export var is_indoors: bool = false
## The inn's.
@export var door: Vector2

var _floors: Array[PackedVector2Array] = []
var _blocks: Array[PackedVector2Array] = []
var _map: Dictionary = {shapes = [], places = []}
var _speckles: Texture2D = _make_grain(false)
var _planks: Texture2D = _make_grain(true)


func show_map(map: Dictionary) -> void:
	_map = map
	for shape: Dictionary in _in_zone(map.shapes):
		if shape.kind != "area":
			(_floors if shape.kind == "floor" else _blocks).append(PackedVector2Array(shape.points))
	for place: Dictionary in _in_zone(map.places):
		if place.has("building"):
			_blocks.append(PackedVector2Array(place.building))
	queue_redraw()


func is_open(point: Vector2) -> bool:
	var holds: Callable = func(outline: PackedVector2Array) -> bool:
		return Geometry2D.is_point_in_polygon(point, outline)
	return _floors.any(holds) and not _blocks.any(holds)


func _draw() -> void:
	for shape: Dictionary in _in_zone(_map.shapes):
		var rgb: int = shape.get("colour", _map.ground_colour)
		var ground: Color = BOARDS if is_indoors else Color.hex(rgb << 8 | 0xFF)
		var colour: Color = {"wall": TIMBER, "water": WATER}.get(shape.kind, ground)
		_fill(shape.points, colour, is_indoors or shape.get("look") == "stripes")
	for place: Dictionary in _in_zone(_map.places):
		if place.has("building"):
			var outline: PackedVector2Array = place.building
			_fill(outline, ROOF, true)
			draw_polyline(outline + outline.slice(0, 1), TIMBER, 2)
		if place.indoors:
			draw_rect(Rect2(place.at - Vector2(4, 8), Vector2(8, 8)), TIMBER)
		elif not is_indoors:
			draw_circle(place.at, place.radius, Color(1, 1, 0.7, 0.12))
	draw_rect(Rect2(door - Vector2(6, 6), Vector2(12, 9)), LAMPLIGHT)


func _in_zone(entries: Array) -> Array:
	return entries.filter(func(entry: Dictionary) -> bool: return entry.zone == zone)


func _fill(outline: PackedVector2Array, colour: Color, has_planks: bool) -> void:
	var uvs: PackedVector2Array = Transform2D.IDENTITY.scaled(Vector2.ONE / GRAIN_PIXELS) * outline
	draw_colored_polygon(outline, colour, uvs, _planks if has_planks else _speckles)


static func _make_grain(has_planks: bool) -> Texture2D:
	var image: Image = Image.create(GRAIN_PIXELS, GRAIN_PIXELS, false, Image.FORMAT_L8)
	for y: int in GRAIN_PIXELS:
		for x: int in GRAIN_PIXELS:
			var is_dark: bool = (has_planks and y % 4 == 0) or hash(Vector2i(x, y)) % 14 == 0
			image.set_pixel(x, y, Color.WHITE.darkened(0.13 if is_dark else 0.0))
	return ImageTexture.create_from_image(image)
