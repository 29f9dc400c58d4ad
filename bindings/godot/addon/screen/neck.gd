@tool
class_name ThorpNeck
extends SkeletonModifier3D
## Turns a bone about the upright, on top of whatever animates it.

var turn: float = 0.0

var _bone_name: String


func _init(bone_name: String = "") -> void:
	_bone_name = bone_name


func _process_modification_with_delta(_delta: float) -> void:
	var skeleton: Skeleton3D = get_skeleton()
	var bone: int = skeleton.find_bone(_bone_name)
	if bone >= 0:
		var pose: Transform3D = skeleton.get_bone_global_pose(bone)
		var upright: Vector3 = (skeleton.global_basis.inverse() * Vector3.UP).normalized()
		skeleton.set_bone_global_pose(bone, Transform3D(Basis(upright, turn) * pose.basis, pose.origin))
