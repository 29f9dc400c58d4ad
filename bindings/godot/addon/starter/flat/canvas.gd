@tool
extends RefCounted
## A small picture, and the few brushes that all the 2D art is made with.

const INK: Color = Color("33222f")
const SHADOW: Color = Color(0.08, 0.1, 0.22, 0.26)
const SUNLIGHT: Color = Color("fff3b8")
const SHADE: Color = Color("2b2150")

var image: Image


func _init(width: int, height: int) -> void:
	image = Image.create_empty(width, height, false, Image.FORMAT_RGBA8)


## Lighter and warmer above 0; darker and cooler below it.
static func tone(colour: Color, amount: float) -> Color:
	return colour.lerp(SUNLIGHT if amount > 0 else SHADE, absf(amount))


## From 0 to 1, and always the same for the same numbers.
static func noise(x: int, y: int, salt: int = 0) -> float:
	return (hash(Vector3i(x, y, salt)) & 0xFFFF) / 65536.0


func dot(x: int, y: int, colour: Color) -> void:
	box(x, y, 1, 1, colour)


func box(x: int, y: int, width: int, height: int, colour: Color) -> void:
	image.fill_rect(Rect2i(x, y, width, height), colour)


## A box without its corners.
func pill(x: int, y: int, width: int, height: int, colour: Color) -> void:
	box(x + 1, y, width - 2, height, colour)
	box(x, y + 1, width, height - 2, colour)


## A box that is lit from above.
func slab(x: int, y: int, width: int, height: int, colour: Color) -> void:
	box(x, y, width, height, colour)
	box(x, y, width, 1, tone(colour, 0.25))
	box(x, y + height - 1, width, 1, tone(colour, -0.3))


func oval(middle: Vector2, radii: Vector2, colour: Color) -> void:
	for y: int in range(floori(middle.y - radii.y), ceili(middle.y + radii.y)):
		var half: float = radii.x * sqrt(maxf(0, 1 - pow((y + 0.5 - middle.y) / radii.y, 2)))
		box(roundi(middle.x - half), y, roundi(middle.x + half) - roundi(middle.x - half), 1, colour)


## A clump of leaves, lit from the upper left.
func clump(middle: Vector2, radius: float, colour: Color) -> void:
	oval(middle, Vector2(radius, radius * 0.9), tone(colour, -0.3))
	oval(middle - Vector2(0.6, 1.4), Vector2(radius - 0.8, radius * 0.9 - 1.2), colour)
	oval(middle - Vector2(0.25, 0.38) * radius, Vector2(0.5, 0.36) * radius, tone(colour, 0.2))
	for leaf: int in int(radius * 1.5):
		var at: Vector2i = middle + Vector2.from_angle(leaf * 2.4 + middle.x) * radius * 0.7 * noise(leaf, int(middle.y))
		box(at.x - 1, at.y, 2, 1, tone(colour, 0.35 if at.y < middle.y - 1 else -0.2))


## Each pixel of the line is a dark shade of what it touches.
func outline() -> void:
	var before: Image = image.duplicate()
	var whole: Rect2i = Rect2i(Vector2i.ZERO, image.get_size())
	var used: Rect2i = image.get_used_rect().grow(1).intersection(whole)
	for y: int in range(used.position.y, used.end.y):
		for x: int in range(used.position.x, used.end.x):
			if before.get_pixel(x, y).a > 0:
				continue
			for next: Vector2i in [Vector2i(x - 1, y), Vector2i(x + 1, y), Vector2i(x, y - 1), Vector2i(x, y + 1)]:
				if whole.has_point(next) and before.get_pixelv(next).a == 1:
					image.set_pixel(x, y, before.get_pixelv(next).lerp(INK, 0.8))
					break


## It goes under what has been drawn.
func shadow(middle: Vector2, radii: Vector2) -> void:
	var above: Image = image.duplicate()
	image.fill(Color.TRANSPARENT)
	oval(middle, radii, SHADOW)
	stamp(above, 0, 0)


func stamp(other: Image, x: int, y: int) -> void:
	image.blend_rect(other, Rect2i(Vector2i.ZERO, other.get_size()), Vector2i(x, y))


## The texture stands for the file, so that scenes can name it before Godot has imported it.
func save(path: String) -> Texture2D:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	image.save_png(path)
	var texture: ImageTexture = ImageTexture.create_from_image(image)
	texture.take_over_path(path)
	return texture
