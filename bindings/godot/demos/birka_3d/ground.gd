extends RefCounted
## Paints the town's map onto the ground.

const PIXELS_A_METRE: float = 1.5
## A mesh takes only a few lights, so the ground is in pieces.
const PIECE_METRES: float = 40.0
const MARGIN_METRES: float = 160.0
const PAINTS: Dictionary[String, String] = {"road": "#f00", "field": "#0f0", "water": "#00f", "planks": "#00f"}


static func from_above(points: Array) -> PackedVector2Array:
	return points.map(func(point: Vector3) -> Vector2: return Vector2(point.x, point.z))


static func bounds_of(outline: PackedVector2Array) -> Rect2:
	var bounds: Rect2 = Rect2(outline[0], Vector2.ZERO)
	for point: Vector2 in outline:
		bounds = bounds.expand(point)
	return bounds


static func lay(parent: Node, map: Dictionary) -> void:
	var bounds: Rect2 = bounds_of(from_above(map.shapes[0].points))
	var paint: ShaderMaterial = ShaderMaterial.new()
	paint.shader = preload("ground.gdshader")
	paint.set_shader_parameter(&"map", _picture_of(map, bounds))
	paint.set_shader_parameter(&"noise", _noise())
	paint.set_shader_parameter(&"bounds", Vector4(bounds.position.x, bounds.position.y, bounds.size.x, bounds.size.y))
	var square: PlaneMesh = PlaneMesh.new()
	square.size = Vector2.ONE * PIECE_METRES
	square.material = paint
	var covered: Rect2 = bounds.grow(MARGIN_METRES)
	for x: int in range(covered.position.x, covered.end.x, PIECE_METRES):
		for z: int in range(covered.position.y, covered.end.y, PIECE_METRES):
			var piece: MeshInstance3D = MeshInstance3D.new()
			piece.mesh = square
			piece.position = Vector3(x, -0.02, z)
			piece.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
			parent.add_child(piece)


static func _noise() -> Texture2D:
	var noise: FastNoiseLite = FastNoiseLite.new()
	noise.frequency = 0.03
	var image: Image = noise.get_seamless_image(256, 256)
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


## SVG is the one way that Godot has to fill a polygon in an image.
static func _picture_of(map: Dictionary, bounds: Rect2) -> Texture2D:
	var parts: PackedStringArray = [_polygon(map.shapes[0].points, 'fill="#000"')]
	for place: Dictionary in map.places:
		if place.get("state") != "empty" and place.kind not in ["farm", "grove", "green"]:
			parts.append('<circle cx="%f" cy="%f" r="%f" fill="#f00" opacity="0.55"/>' % [place.at.x, place.at.z, place.radius + 1])
	for shape: Dictionary in map.shapes:
		var sort: String = shape.get("area", shape.kind)
		if sort in PAINTS:
			parts.append(_polygon(shape.points, 'fill="%s"' % PAINTS[sort]))
	var box: Array = [bounds.size.x, bounds.size.y, bounds.position.x, bounds.position.y, bounds.size.x, bounds.size.y]
	var image: Image = Image.new()
	image.load_svg_from_string('<svg width="%d" height="%d" viewBox="%d %d %d %d">' % box + "".join(parts) + "</svg>", PIXELS_A_METRE)
	return ImageTexture.create_from_image(image)


static func _polygon(points: Array, style: String) -> String:
	var corners: Array = points.map(func(point: Vector3) -> String: return "%f,%f" % [point.x, point.z])
	return '<polygon points="%s" %s/>' % [" ".join(corners), style]
