@tool
extends RefCounted
## The animations and the state machine that all figures share.

const Body := preload("body.gd")

const KEYS_A_LOOP: int = 12
const BLEND_SECONDS: float = 0.15
const LEGS_WALKING: Dictionary = {"Thigh": [8, 28, 0], "Shin": [-28, 26, -0.2], "bob": 0.022}
const LEGS_SITTING: Dictionary = {"Thigh": [86], "Shin": [-84], "hips": Vector3(0, -0.35, 0)}
const ARMS_HOLDING: Dictionary = {"Arm": [25], "Forearm": [60]}
const ARMS_TALKING: Dictionary = {"ArmR": [22, 14, 0, 10], "ForearmR": [72, 26, 0.2], "ArmL": [8, 8, 0.4, -8], "ForearmL": [40, 22, 0.6], "Head": [0, 6, 0.3]}
## Each clip is its seconds, then parts that are laid over [constant REST]. A bone has its pitch forwards in
## degrees, how far that swings, when in the loop, and its roll. A name with no side stands for both, half a loop apart.
const CLIPS: Dictionary[String, Array] = {
	"idle": [3.6],
	"walk": [1.0, LEGS_WALKING, {"Arm": [0, -24, 0, 5], "Forearm": [20, -10], "Chest": [-3]}],
	"run": [0.62, {"Thigh": [18, 46], "Shin": [-55, 45, -0.2], "Arm": [-5, -42, 0, 8], "Forearm": [80], "Chest": [-14], "Head": [8], "bob": 0.045}],
	"carry": [1.0, LEGS_WALKING, ARMS_HOLDING],
	"hold": [3.0, ARMS_HOLDING],
	"talk": [1.7, ARMS_TALKING],
	"work": [1.1, {"Chest": [-16, 9], "ArmR": [55, 35], "ForearmR": [35, 25], "ArmL": [35], "ForearmL": [40], "Head": [-10], "Tool": [-55], "tool": true}],
	"fish": [3.0, {"Arm": [25, 4], "Forearm": [5], "tool": true}],
	"trade": [3.0, {"Arm": [-8, 2, 0, 28], "Forearm": [45, 0, 0, -70]}],
	"keep_watch": [4.0, {"Arm": [22, 1], "Forearm": [70, 0, 0, -75], "Head": [3, 2]}],
	"drink": [3.0, {"ArmR": [35, 22], "ForearmR": [100, 22], "Head": [5, 9]}],
	"sit": [3.6, LEGS_SITTING, {"Arm": [15], "Forearm": [45]}],
	"sit_talk": [1.7, LEGS_SITTING, ARMS_TALKING],
	"lie": [4.5, {"Hips": [90], "hips": Vector3(0, -0.3, 0)}],
	"knocked_out": [4.5, {"Hips": [90], "Arm": [0, 0, 0, 50], "hips": Vector3(0, -0.72, 0)}],
	"kneel": [3.0, {"Shin": [-90], "Chest": [-15, 6], "Head": [-20], "hips": Vector3(0, -0.38, 0)}, ARMS_HOLDING],
	"cower": [0.4, {"Thigh": [60], "Shin": [-95], "Chest": [-35, 2], "Arm": [110], "Forearm": [100], "hips": Vector3(0, -0.25, 0.1)}],
	"give": [2.0, {"ArmR": [58, 12], "ForearmR": [25], "Chest": [-8, 3]}],
	"strike": [0.7, {"ArmR": [85, 60], "ForearmR": [45, 35], "ArmL": [40], "ForearmL": [90], "Chest": [-8, 12], "ThighL": [18], "ThighR": [-14]}],
	"rant": [0.8, {"ArmR": [125, 16], "ForearmR": [40, 22], "Chest": [-4, 4], "Head": [6, 6]}],
}
const REST: Dictionary = {"Arm": [0, 2, 0, 6], "Forearm": [10], "Chest": [0, 1.2]}
## The clip for each of thorp's names that has none of its own.
const STAND_INS: Dictionary[String, String] = {
	"take": "give", "pilfer": "give", "stow": "give", "fetch": "give", "comfort": "give", "arrest": "give",
	"embrace": "hold", "tend": "kneel", "plead": "kneel", "make_offering": "kneel", "struck": "cower", "yield": "cower",
	"accuse": "rant", "toast": "drink", "feast": "drink", "douse": "work", "grind": "work", "knead": "work", "bake": "work",
}
## All others pass through "idle".
const SHORT_CUTS: Array[Array] = [["walk", "run"], ["walk", "carry"], ["carry", "hold"], ["sit", "sit_talk"]]
const GRAPH_RADII: Vector2 = Vector2(520, 320)


static func library() -> AnimationLibrary:
	var made: AnimationLibrary = AnimationLibrary.new()
	for clip: String in CLIPS:
		var pose: Dictionary = REST.duplicate()
		for part: Dictionary in CLIPS[clip].slice(1):
			pose.merge(part, true)
		made.add_animation(clip, _animation(CLIPS[clip][0], pose))
	return made


static func tree() -> AnimationNodeBlendTree:
	var made: AnimationNodeBlendTree = AnimationNodeBlendTree.new()
	made.add_node(&"states", _machine(), Vector2(-200, 140))
	made.add_node(&"pace", AnimationNodeTimeScale.new(), Vector2(50, 140))
	made.connect_node(&"pace", 0, &"states")
	made.connect_node(&"output", 0, &"pace")
	return made


static func _machine() -> AnimationNodeStateMachine:
	var machine: AnimationNodeStateMachine = AnimationNodeStateMachine.new()
	var pairs: Array[Array] = SHORT_CUTS.duplicate()
	for clip: String in CLIPS:
		var state: AnimationNodeAnimation = AnimationNodeAnimation.new()
		state.animation = clip
		var way: Vector2 = Vector2.from_angle(CLIPS.keys().find(clip) * TAU / CLIPS.size())
		machine.add_node(clip, state, GRAPH_RADII + (Vector2.ZERO if clip == "idle" else way * GRAPH_RADII))
		if clip != "idle":
			pairs.append(["idle", clip])
	for pair: Array in pairs:
		for from: int in 2:
			var transition: AnimationNodeStateMachineTransition = AnimationNodeStateMachineTransition.new()
			transition.xfade_time = BLEND_SECONDS
			machine.add_transition(pair[from], pair[1 - from], transition)
	return machine


static func _animation(seconds: float, pose: Dictionary) -> Animation:
	var animation: Animation = Animation.new()
	animation.length = seconds
	animation.loop_mode = Animation.LOOP_LINEAR
	for bone: String in Body.BONES:
		var track: int = _add_track(animation, Animation.TYPE_ROTATION_3D, bone)
		for key: int in KEYS_A_LOOP:
			animation.rotation_track_insert_key(track, seconds * key / KEYS_A_LOOP, _turn_of(bone, pose, float(key) / KEYS_A_LOOP))
	var hips: int = _add_track(animation, Animation.TYPE_POSITION_3D, "Hips")
	for key: int in KEYS_A_LOOP:
		var bob: Vector3 = Vector3.UP * pose.get("bob", 0.0) * (cos(2 * TAU * key / KEYS_A_LOOP) - 1)
		animation.position_track_insert_key(hips, seconds * key / KEYS_A_LOOP, Body.BONES["Hips"][1] + pose.get("hips", Vector3.ZERO) + bob)
	# A tool is put away by shrinking it into the hand.
	animation.scale_track_insert_key(_add_track(animation, Animation.TYPE_SCALE_3D, "Tool"), 0, Vector3.ONE * (1.0 if "tool" in pose else 0.01))
	return animation


static func _add_track(animation: Animation, type: Animation.TrackType, bone: String) -> int:
	var track: int = animation.add_track(type)
	animation.track_set_path(track, "Skeleton:" + bone)
	return track


static func _turn_of(bone: String, pose: Dictionary, share: float) -> Quaternion:
	var is_mirrored: bool = bone.ends_with("L") and bone not in pose
	var swing: Array = pose.get(bone, pose.get(bone.trim_suffix("L").trim_suffix("R"), [])) + [0, 0, 0, 0]
	var pitch: float = swing[0] + swing[1] * sin((share + swing[2] + (0.5 if is_mirrored else 0.0)) * TAU)
	return Quaternion.from_euler(Vector3(deg_to_rad(pitch), 0, deg_to_rad(-swing[3] if is_mirrored else swing[3])))
