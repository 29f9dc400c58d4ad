@tool
class_name ThorpTreeClips
extends RefCounted
## Drives an [AnimationTree]: its root is a state machine, or a blend tree that has one. A time scale
## named "pace" in that blend tree is set so that feet do not slide.


## False if the state machine has no such state.
static func play(tree: AnimationTree, clip: String, pace: float, at_once: bool) -> bool:
	var found: Array = _machine_of(tree)
	if found.is_empty() or not (found[0] as AnimationNodeStateMachine).has_node(clip):
		return false
	var playback: AnimationNodeStateMachinePlayback = tree.get(found[1] + "playback")
	if at_once or not playback.is_playing():
		playback.start(clip)
	elif playback.get_current_node() != clip and StringName(clip) not in playback.get_travel_path():
		playback.travel(clip)
	if tree.get(&"parameters/pace/scale") != null:
		tree.set(&"parameters/pace/scale", pace)
	return true


## A state that is a blend space of one dimension gets the speed, and one of two gets the direction.
static func blend(tree: AnimationTree, clip: String, speed: float, direction: Vector2) -> void:
	var found: Array = _machine_of(tree)
	var parameter: String = "" if found.is_empty() else "%s%s/blend_position" % [found[1], clip]
	if tree.get(parameter) is float:
		tree.set(parameter, speed)
	elif tree.get(parameter) is Vector2:
		tree.set(parameter, direction)


## With the path of its parameters; or nothing.
static func _machine_of(tree: AnimationTree) -> Array:
	if tree.tree_root is AnimationNodeStateMachine:
		return [tree.tree_root, "parameters/"]
	var root: AnimationNodeBlendTree = tree.tree_root as AnimationNodeBlendTree
	for node: StringName in root.get_node_list() if root != null else []:
		if root.get_node(node) is AnimationNodeStateMachine:
			return [root.get_node(node), "parameters/%s/" % node]
	return []
