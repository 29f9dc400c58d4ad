@tool
extends RefCounted
## Makes a villager's sprite sheet and its [SpriteFrames].

const Canvas = preload("canvas.gd")
const PersonArt = preload("person_art.gd")

const WAYS: PackedStringArray = ["down", "right", "up"]
## How many frames each has, and how many are shown in a second.
const CLIPS: Dictionary[String, Vector2i] = {
	"idle": Vector2i(2, 1), "walk": Vector2i(4, 7), "carry": Vector2i(4, 7), "talk": Vector2i(2, 4),
	"work": Vector2i(2, 2), "sit": Vector2i(1, 1), "lie": Vector2i(2, 1), "give": Vector2i(2, 2),
}


## [param path] has no extension. The sprite's origin is between the feet.
static func write_sprite(look: Dictionary, path: String) -> AnimatedSprite2D:
	var columns: Array[Array] = []
	for clip: String in CLIPS:
		for frame: int in CLIPS[clip].x:
			columns.append([clip, frame])
	var sheet: Canvas = Canvas.new(columns.size() * PersonArt.SIZE.x, WAYS.size() * PersonArt.SIZE.y)
	for row: int in WAYS.size():
		for column: int in columns.size():
			var picture: Image = PersonArt.new(look, WAYS[row], columns[column][0], columns[column][1]).draw()
			sheet.stamp(picture, column * PersonArt.SIZE.x, row * PersonArt.SIZE.y)
	var frames: SpriteFrames = _cut(sheet.save(path + ".png"), columns)
	ResourceSaver.save(frames, path + ".tres")
	frames.take_over_path(path + ".tres")
	var sprite: AnimatedSprite2D = AnimatedSprite2D.new()
	sprite.sprite_frames = frames
	sprite.animation = &"idle_down"
	sprite.offset.y = PersonArt.SIZE.y / 2.0 - PersonArt.FOOT
	return sprite


static func _cut(sheet: Texture2D, columns: Array[Array]) -> SpriteFrames:
	var frames: SpriteFrames = SpriteFrames.new()
	frames.remove_animation(&"default")
	for row: int in WAYS.size():
		for column: int in columns.size():
			var animation: String = "%s_%s" % [columns[column][0], WAYS[row]]
			if not frames.has_animation(animation):
				frames.add_animation(animation)
				frames.set_animation_speed(animation, CLIPS[columns[column][0]].y)
			var piece: AtlasTexture = AtlasTexture.new()
			piece.atlas = sheet
			piece.region = Rect2(Vector2i(column, row) * PersonArt.SIZE, PersonArt.SIZE)
			frames.add_frame(animation, piece)
	return frames
