@tool
class_name ThorpSpriteClips
extends RefCounted
## Plays a sprite's animation in the nearest direction that it has, mirrored if need be.

## Clockwise on the screen.
const DIRECTIONS: PackedStringArray = ["right", "down_right", "down", "down_left", "left", "up_left", "up", "up_right"]
## In radians. The direction that is showing counts as so much nearer, so that a diagonal does not flicker.
const LOYALTY: float = 0.15


## False if it has no such animation, in any direction or with none.
static func play(sprite: Node, clip: String, heading: float, pace: float) -> bool:
	var frames: SpriteFrames = sprite.get(&"sprite_frames")
	if frames == null:
		return false
	var showing: Array = [str(sprite.get(&"animation")), sprite.get(&"flip_h")]
	var best: Array = [clip, cos(heading) < -LOYALTY or cos(heading) < LOYALTY and showing[1]] if frames.has_animation(clip) else []
	var least: float = INF
	for index: int in DIRECTIONS.size():
		var own: String = "%s_%s" % [clip, DIRECTIONS[index]]
		var mirrored: String = "%s_%s" % [clip, DIRECTIONS[posmod(4 - index, 8)]]
		var choice: Array = [own, false] if frames.has_animation(own) else [mirrored, true]
		var off: float = absf(angle_difference(heading, index * TAU / 8)) - (LOYALTY if choice == showing else 0.0)
		if off < least and frames.has_animation(choice[0]):
			least = off
			best = choice
	if best.is_empty():
		return false
	sprite.set(&"flip_h", best[1])
	sprite.set(&"speed_scale", pace)
	if best[0] != showing[0] or not sprite.call(&"is_playing") and frames.get_animation_loop(best[0]):
		sprite.call(&"play", best[0])
	return true
