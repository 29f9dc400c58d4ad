@tool
@icon("icons/bodies.svg")
class_name ThorpBodies
extends ThorpPart
## Keeps an instance of a scene under its parent for each body in its zone, and moves them smoothly.
## Each is named by its person's key. Someone who has a [ThorpAvatar] in this game gets none.
##
## A [ThorpAnimator] in the scene animates it. Its root may also have [code]_thorp_shown(town, person)[/code], and
## [code]_thorp_ticked(body)[/code], which is given [method ThorpWorld.get_body] after each tick.

## For so many frames, a new body waits for a moment at which the town can say who it is at once.
const PATIENT_FRAMES: int = 6

## What to show for each body. Its root must be a Node2D or a Node3D, like the parent.
@export var scene: PackedScene:
	set(value):
		scene = value
		update_configuration_warnings()
## Other scenes, for those whom some words fit, such as "female elder" or "smith". A word is a key,
## a job, a stage of life, a sex, a faction or a trait. A person's own key wins; then the most words,
## of which a job counts twice. Scenes that fit equally are shared out, so "male 1" and "male 2" give
## variety. A [ThorpPerson] may have a scene of their own.
@export var scenes: Dictionary[String, PackedScene] = {}
## Whether bodies are turned to face their way. Switch it off for sprites that stay upright.
@export var turns: bool = true

var _ids: PackedInt64Array = []
var _instances: Dictionary[int, Node] = {}
var _animators: Dictionary[int, Array] = {}
## Those who have a body, and of whom the town has not yet said who they are.
var _unknown: Dictionary[int, bool] = {}
var _frames_waited: int = 0
var _ticked_at: float = -1.0
## Counts the times that it has let go of every instance.
var _clearings: int = 0


# An instance's own code may stop or restart the town, or free this node, so each call of it is
# followed by a check.
func _process(_delta: float) -> void:
	if not _is_live():
		return
	var ids: PackedInt64Array = _live.get_body_ids(get_zone())
	if _live.has_shown_error():
		_give_up()
		return
	var seconds: float = _live.get_clock().seconds
	var has_ticked: bool = seconds != _ticked_at or ids != _ids
	var earlier: PackedInt64Array = _ids
	var clearings: int = _clearings
	_ticked_at = seconds
	_ids = ids
	if ids != earlier:
		_note_changes(earlier)
	for person: int in _unknown.keys():
		var about: Dictionary = _ask_about(person)
		if about.is_empty() and _frames_waited < PATIENT_FRAMES:
			break
		_unknown.erase(person)
		_show(person, about)
		has_ticked = true
		if not is_instance_valid(self) or clearings != _clearings:
			return
	_frames_waited = 0 if _unknown.is_empty() else _frames_waited + 1
	for person: int in ids:
		_move(person, has_ticked)
		if not is_instance_valid(self) or clearings != _clearings:
			return


## The instance that shows someone, or null if they have none.
func instance_of(person: int) -> Node:
	return _instances[person] if is_instance_valid(_instances.get(person)) else null


static func _is_among(sorted: PackedInt64Array, person: int) -> bool:
	var index: int = sorted.bsearch(person)
	return index < sorted.size() and sorted[index] == person


func _note_changes(earlier: PackedInt64Array) -> void:
	for person: int in earlier:
		if not _is_among(_ids, person):
			_hide(person)
	for person: int in _ids:
		if not _is_among(earlier, person):
			_unknown[person] = true


func _ask_about(person: int) -> Dictionary:
	var question: Callable = (_live.identify if scenes.is_empty() else _live.get_life).bind(person)
	return _live._ask_within(0.0 if _frames_waited < PATIENT_FRAMES else ThorpTown.PATIENT_WAIT_SECONDS, question)


func _is_own_avatar(key: String) -> bool:
	return _live.role != ThorpTown.Role.REPLAY and _live._own_avatars().any(
		func(avatar: ThorpAvatar) -> bool: return avatar.key == key
	)


func _scene_for(about: Dictionary) -> PackedScene:
	var key: String = about.get("key", "")
	if key in _live._survey.looks:
		return _live._survey.looks[key]
	var best: Array[PackedScene] = [scene]
	var best_fit: int = 0
	for words: String in scenes:
		var fit: int = _fit_of(words, about) if scenes[words] != null else -1
		if fit > best_fit:
			best = []
			best_fit = fit
		if fit == best_fit:
			best.append(scenes[words])
	return best[absi(key.md5_buffer().decode_s32(0)) % best.size()]


## Below 0 if some word does not fit.
static func _fit_of(words: String, about: Dictionary) -> int:
	if words == about.get("key"):
		return 1 << 30
	var fit: int = 0
	for word: String in words.split(" ", false):
		if word == about.get("job"):
			fit += 2
		elif word in [about.get("stage"), about.get("sex"), about.get("faction")] + about.get("traits", []):
			fit += 1
		elif not word.is_valid_int():
			return -1
	return fit


func _show(person: int, about: Dictionary) -> void:
	if _is_own_avatar(about.get("key", "")):
		return
	var chosen: PackedScene = _scene_for(about)
	var instance: Node = chosen.instantiate() if chosen != null else Node.new()
	if not (instance is Node2D if _live.is_2d else instance is Node3D):
		push_error("thorp: %s: The root of its scene must be like its parent, 2D or 3D." % get_path())
		instance.free()
		_give_up()
		return
	_instances[person] = instance
	_animators[person] = instance.find_children("*", "ThorpAnimator", true, false)
	instance.name = about.get("key", "nobody")
	# It is moved in every frame, and Godot would draw it between places from earlier physics ticks.
	instance.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	get_parent().add_child(instance, true)
	if is_instance_valid(self) and instance_of(person) != null:
		_place(instance, person)
		if instance.has_method(&"_thorp_shown"):
			instance.call(&"_thorp_shown", _live, person)


func _move(person: int, has_ticked: bool) -> void:
	var instance: Node = instance_of(person)
	if instance == null or not instance.is_inside_tree():
		return
	_place(instance, person)
	if not has_ticked or _animators[person].is_empty() and not instance.has_method(&"_thorp_ticked"):
		return
	var body: Dictionary = _live.get_body(person)
	for animator: Variant in _animators[person]:
		if is_instance_valid(animator):
			(animator as ThorpAnimator).show_body(body, _live)
	if instance.has_method(&"_thorp_ticked"):
		instance.call(&"_thorp_ticked", body)


func _hide(person: int) -> void:
	if instance_of(person) != null:
		instance_of(person).name = "gone-%d" % instance_of(person).get_instance_id()  # They may be back in this frame.
		instance_of(person).queue_free()
	_instances.erase(person)
	_animators.erase(person)
	_unknown.erase(person)


func _place(instance: Node, person: int) -> void:
	var transform: Variant = _live.get_body_transform(person)
	if transform == null:
		return
	instance.set(&"global_position", transform.origin)
	if turns and instance is Node2D:
		var flat: Transform2D = transform
		(instance as Node2D).global_rotation = flat.get_rotation()
	elif turns:
		var solid: Transform3D = transform
		(instance as Node3D).global_rotation = solid.basis.get_euler()


func _clear() -> void:
	for person: int in _instances.keys():
		_hide(person)
	_ids = []
	_unknown.clear()
	_clearings += 1


func _sends_commands() -> bool:
	return false


func _find_own_mistakes() -> PackedStringArray:
	return ["It needs a scene."] if scene == null or not scene.can_instantiate() else []
