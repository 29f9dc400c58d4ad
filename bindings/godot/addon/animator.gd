@tool
@icon("icons/animator.svg")
class_name ThorpAnimator
extends Node
## Animates a body, with no script. Put it in the scene of a [ThorpBodies], or beside the player's
## [ThorpAvatar].
##
## It plays the first clip that you have of those that suit the moment, such as "forge", then "work",
## then "idle". A clip is a state of an [AnimationTree]'s state machine, or an animation. A sprite's
## animations may end in a direction, as "walk_up" and "walk_down_left" do.

## It has begun another clip.
signal clip_changed(clip: String)

const STILL_METRES_PER_SECOND: float = 0.2
## How fast the head and the figure follow: the share of the way that is left after a second is e to the minus this.
const EASING_PER_SECOND: float = 8.0
const SLOWEST_PLAYBACK: float = 0.5
const FASTEST_PLAYBACK: float = 1.8
const BLEND_SECONDS: float = 0.2
const COWERING: int = 2

## An AnimationTree, an AnimationPlayer, an AnimatedSprite2D or an AnimatedSprite3D. If it is not
## set, the first such under this node's parent, or the parent itself.
@export var target: Node:
	set(value):
		target = value
		update_configuration_warnings()
## Your name for a clip, by thorp's: such as "Idle_Loop" for "idle".
@export var clips: Dictionary[String, String] = {}
## The speed at which the walking clip's feet do not slide.
@export_range(0.1, 10, 0.01, "suffix:m/s") var walk_speed: float = 1.3
## Likewise for the running clip. A body runs when its speed is nearer this than that.
@export_range(0.1, 20, 0.01, "suffix:m/s") var run_speed: float = 3.4
## What is moved onto a seat or into a bed. If it is not set, the sprite, or the first node with a
## position under this node's parent that is no shape and no camera.
@export var figure: Node
## A node to turn with the head, or a [Skeleton3D] that has [member head_bone].
@export var head: Node3D
## The bone that is turned.
@export var head_bone: String = "Head"
## Of its children, that one is shown which is named as the good that they carry; or else "any".
@export var hands: Node

var _clip: String = ""
var _avatar: ThorpAvatar
var _head_turn: float = 0.0
var _neck: ThorpNeck
var _rest: Variant
var _body: Dictionary = {}


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	for mistake: String in _get_configuration_warnings():
		push_error("thorp: %s: %s" % [get_path(), mistake])
	target = _find_target()
	figure = figure if figure != null else _find_figure()
	_rest = figure.get(&"transform") if figure != null else null
	if head is Skeleton3D:
		_neck = ThorpNeck.new(head_bone)
		head.add_child.call_deferred(_neck, false, INTERNAL_MODE_BACK)
	_find_avatar.call_deferred()


func _process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	if is_instance_valid(_avatar) and _avatar.get_person() != 0:
		_show_player()
	if _body.is_empty():
		return
	var share: float = 1 - exp(-EASING_PER_SECOND * delta)
	_head_turn = lerpf(_head_turn, _body.head_turn, share)
	if _neck != null:
		_neck.turn = _head_turn
	elif head != null:
		head.rotation.y = _head_turn
	if figure != null:
		_move_figure(share)


## The clip that is playing, by thorp's name for it.
func get_clip() -> String:
	return _clip


## [ThorpBodies] calls this after each tick. [param body] is from [method ThorpWorld.get_body].
func show_body(body: Dictionary, town: ThorpTown) -> void:
	var is_first: bool = _body.is_empty()
	_body = body
	if body.is_empty() or target == null:
		return
	var speed: float = ThorpScenery.in_metres(body.velocity, 1 / town.units_per_metre).length()
	var is_moving: bool = speed > STILL_METRES_PER_SECOND and not (body.in_slot or body.entering)
	var is_running: bool = speed > (walk_speed + run_speed) / 2
	var wanted: Array = _moving_clips(body, is_running) if is_moving else _still_clips(body, town._facts.work_activities)
	var pace: float = clampf(speed / (run_speed if is_running else walk_speed), SLOWEST_PLAYBACK, FASTEST_PLAYBACK) if is_moving else 1.0
	for clip: String in wanted:
		if clip != "" and _play(clips.get(clip, clip), pace, is_first):
			_note(clip)
			break
	if target is AnimationTree:
		_set_blends(speed)
	if hands != null:
		_show_load(body.carries)
	if is_first and figure != null:
		_move_figure(1)


static func _moving_clips(body: Dictionary, is_running: bool) -> Array:
	var wanted: Array = ["carry"] if body.carries != "" else []
	for gait: String in ["run", "walk"] if is_running else ["walk"]:
		for status: String in body.statuses:
			wanted.append("%s_%s" % [status, gait])
		wanted.append(gait)
	return wanted + ["idle"]


static func _still_clips(body: Dictionary, work_activities: Array) -> Array:
	if body.knocked_out:
		return ["knocked_out", "lie", "idle"]
	var work: String = "work" if body.activity in work_activities else ""
	var wanted: Array = []
	if body.in_slot or body.entering:
		wanted += [body.animation + "_talk" if body.speaking else "", body.animation]
	if body.action != "":
		wanted += [body.action, work, "talk"]
	if body.reaction == COWERING:
		wanted.append("cower")
	if body.speaking:
		wanted.append("talk")
	if body.carries != "":
		wanted.append("hold")
	if body.circle == 0 and body.reaction == 0 and not body.queueing:
		wanted += [body.activity, work]
	return wanted + body.statuses + ["idle"]


func _find_avatar() -> void:
	for avatar: ThorpAvatar in get_tree().get_nodes_in_group(ThorpTown.AVATARS) if is_inside_tree() else []:
		if avatar.get_parent().is_ancestor_of(self):
			_avatar = avatar


## A player's body follows their node a tick late, so how they move is taken from the node.
func _show_player() -> void:
	var town: ThorpTown = _avatar._live
	var body: Dictionary = town.get_body(_avatar.get_person())
	if body.is_empty():
		return
	var own: Variant = _avatar.get_parent().get(&"velocity")
	if typeof(own) == typeof(body.velocity):
		body.velocity = own
	if not (body.in_slot or body.entering):
		body.rotation = _avatar._rotation()
	show_body(body, town)


## False if there is no such clip.
func _play(clip: String, pace: float, is_first: bool) -> bool:
	if target is AnimatedSprite2D or target is AnimatedSprite3D:
		return ThorpSpriteClips.play(target, clip, _heading(), pace)
	var player: AnimationPlayer = target as AnimationPlayer
	if player != null and player.has_animation(clip):
		player.speed_scale = pace
		if player.assigned_animation != clip:
			player.play(clip, 0.0 if is_first else BLEND_SECONDS)
		return true
	return target is AnimationTree and ThorpTreeClips.play(target, clip, pace, is_first)


## Which way they look on the screen, as a Node2D's rotation. A sprite has no neck, and turns whole.
func _heading() -> float:
	var is_still: bool = ThorpScenery.in_metres(_body.velocity, 1).is_zero_approx() and not _body.in_slot
	var rotation: float = _body.rotation + (_body.head_turn if is_still else 0.0)
	if _body.at is Vector2:
		return rotation
	var camera: Camera3D = get_viewport().get_camera_3d()
	return (camera.global_rotation.y if camera != null else 0.0) - rotation - PI / 2


func _set_blends(speed: float) -> void:
	ThorpTreeClips.blend(target, clips.get(_clip, _clip), speed, Vector2.from_angle(_heading()))


func _note(clip: String) -> void:
	if clip != _clip:
		_clip = clip
		clip_changed.emit(clip)


func _show_load(good: String) -> void:
	var shown: String = good if good == "" or hands.has_node(NodePath(good.validate_node_name())) else "any"
	for item: Node in hands.get_children():
		item.set(&"visible", item.name == shown)


## A slot may lie off the floor, where a body cannot stand.
func _move_figure(share: float) -> void:
	var is_in: bool = _body.in_slot or _body.entering
	if figure is Node2D:
		var flat: Node2D = figure
		var shift: Vector2 = (flat.get_parent() as Node2D).to_local(_body.spot) if is_in else Vector2.ZERO
		flat.position = flat.position.lerp(_rest.origin + shift, share)
		return
	var solid: Node3D = figure
	var wanted: Transform3D = _rest
	if is_in:
		var slot: Transform3D = Transform3D(Basis(Vector3.UP, _body.suggested_rotation), _body.spot)
		var holder: Transform3D = solid.get_parent_node_3d().global_transform
		wanted = holder.affine_inverse() * slot.scaled_local(holder.basis.get_scale()) * wanted
	solid.transform = solid.transform.interpolate_with(wanted, share)


func _find_target() -> Node:
	if target != null or get_parent() == null:
		return target
	for sort: String in ["AnimationTree", "AnimatedSprite2D", "AnimatedSprite3D", "AnimationPlayer"]:
		var found: Array[Node] = get_parent().find_children("*", sort, true, false)
		if get_parent().is_class(sort) or not found.is_empty():
			return get_parent() if get_parent().is_class(sort) else found[0]
	return null


func _find_figure() -> Node:
	if target is Node2D or target is Node3D:
		return target if target != get_parent() else null
	for sibling: Node in get_parent().get_children():
		var is_gear: bool = sibling is CollisionShape3D or sibling is CollisionShape2D or sibling is Camera3D or sibling is Camera2D
		if (sibling is Node2D or sibling is Node3D) and not is_gear:
			return sibling
	return null


func _get_configuration_warnings() -> PackedStringArray:
	var found: Node = _find_target()
	if found is AnimationTree or found is AnimationPlayer or found is AnimatedSprite2D or found is AnimatedSprite3D:
		return []
	return ["It needs an AnimationTree, an AnimationPlayer or an animated sprite."]
