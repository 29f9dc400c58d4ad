@tool
extends RefCounted
## Models a figure from a look. It faces -z, and each solid moves with one bone.
##
## A look has [code]cloth[/code] and [code]hair[/code] colours, and may have a [code]skin[/code], an
## [code]apron[/code], a [code]cloak[/code], a [code]tool[/code], and a list of what it [code]has[/code]:
## dress, beard, braids, scarf, cap, helmet, crown, spear, staff or youth.

const Shapes := preload("shapes.gd")

## Each bone's parent, and where its joint is in the figure.
const BONES: Dictionary[String, Array] = {
	"Hips": ["", Vector3(0, 0.86, 0)], "Chest": ["Hips", Vector3(0, 0.96, 0)], "Head": ["Chest", Vector3(0, 1.38, 0)],
	"ArmL": ["Chest", Vector3(-0.235, 1.31, 0)], "ForearmL": ["ArmL", Vector3(-0.235, 1.06, 0)],
	"ArmR": ["Chest", Vector3(0.235, 1.31, 0)], "ForearmR": ["ArmR", Vector3(0.235, 1.06, 0)],
	"ThighL": ["Hips", Vector3(-0.09, 0.84, 0)], "ShinL": ["ThighL", Vector3(-0.09, 0.45, 0)],
	"ThighR": ["Hips", Vector3(0.09, 0.84, 0)], "ShinR": ["ThighR", Vector3(0.09, 0.45, 0)],
	"Tool": ["ForearmR", Vector3(0.235, 0.8, 0)],
}
## The length of its handle, and the size of its head.
const TOOLS: Dictionary[String, Array] = {
	"hammer": [0.36, Vector3(0.08, 0.18, 0.08)], "hoe": [1.0, Vector3(0.14, 0.2, 0.03)],
	"rod": [1.7, Vector3(0.01, 0.5, 0.01)], "knife": [0.1, Vector3(0.015, 0.04, 0.18)],
}
const SKIN: Color = Color("e8b48f")
const LEATHER: Color = Color("4d3524")
const WOOD: Color = Color("8a6540")
const IRON: Color = Color("8d949c")
const GOLD: Color = Color("e5b83c")
const LINEN: Color = Color("e6dcc4")
const YOUNG_HEAD_SCALE: float = 1.25

var _shapes: Shapes = Shapes.new()
var _look: Dictionary
var _has: Array
var _cloth: Color
var _skin: Color


func _init(look: Dictionary) -> void:
	_look = look
	_has = look.get("has", [])
	_cloth = look.cloth
	_skin = look.get("skin", SKIN)


static func skeleton() -> Skeleton3D:
	var made: Skeleton3D = Skeleton3D.new()
	for bone: String in BONES:
		var index: int = made.add_bone(bone)
		var parent: String = BONES[bone][0]
		made.set_bone_parent(index, made.find_bone(parent))
		made.set_bone_rest(index, Transform3D(Basis(), BONES[bone][1] - (BONES[parent][1] if parent != "" else Vector3.ZERO)))
	made.reset_bone_poses()
	return made


static func skin() -> Skin:
	var made: Skin = Skin.new()
	for bone: String in BONES:
		made.add_named_bind(bone, Transform3D(Basis(), -BONES[bone][1]))
	return made


func mesh() -> ArrayMesh:
	_add_trunk()
	for side: String in ["L", "R"]:
		_add_arm(side)
		_add_leg(side)
	_add_face()
	_add_hair()
	_add_hat()
	_add_gear()
	return _shapes.commit()


## What follows is measured from this bone's joint.
func _on(bone: String) -> void:
	_shapes.bone = BONES.keys().find(bone)
	_shapes.frame = Transform3D(Basis() * (YOUNG_HEAD_SCALE if bone == "Head" and "youth" in _has else 1.0), BONES[bone][1])


func _add_trunk() -> void:
	_on("Hips")
	_shapes.turned(Vector3.ZERO, [Vector2(-0.16, 0.235), Vector2(0.1, 0.175)], _cloth, 8, 0.75)
	_shapes.turned(Vector3.ZERO, [Vector2(0.07, 0.19), Vector2(0.12, 0.185)], LEATHER, 8, 0.76)
	_shapes.box(Vector3(0, 0.095, -0.135), Vector3(0.05, 0.05, 0.02), GOLD)
	_shapes.box(Vector3(0.15, 0.01, -0.11), Vector3(0.08, 0.1, 0.05), LEATHER)
	if "apron" in _look:
		_shapes.beam(Vector3(0, 0.07, -0.03), Vector3(0, -0.3, -0.1), 0.24, _look.apron)
	_on("Chest")
	_shapes.turned(Vector3.ZERO, [Vector2(0, 0.17), Vector2(0.33, 0.22), Vector2(0.41, 0.11)], _cloth, 8, 0.68)
	_shapes.turned(Vector3.ZERO, [Vector2(0.37, 0.13), Vector2(0.425, 0.085)], LINEN, 8, 0.85)
	if "apron" in _look:
		_shapes.box(Vector3(0, 0.16, -0.12), Vector3(0.21, 0.28, 0.05), _look.apron)
	for x: float in [-0.08, 0.08] if "dress" in _has else []:
		_shapes.ball(Vector3(x, 0.3, -0.14), 0.028, GOLD, 5)
	if "cloak" in _look:
		_shapes.turned(Vector3(0, 0, 0.15), [Vector2(-0.5, 0.33), Vector2(0.1, 0.27), Vector2(0.33, 0.2)], _look.cloak, 8, 0.3)
		_shapes.turned(Vector3(0, 0, 0.04), [Vector2(0.27, 0.34), Vector2(0.38, 0.3), Vector2(0.45, 0.12)], LINEN if "crown" in _has else _look.cloak, 8, 0.62)


func _add_arm(side: String) -> void:
	_on("Arm" + side)
	_shapes.turned(Vector3.ZERO, [Vector2(-0.27, 0.056), Vector2(0, 0.072), Vector2(0.05, 0.04)], _cloth, 6)
	_on("Forearm" + side)
	_shapes.turned(Vector3.ZERO, [Vector2(-0.2, 0.046), Vector2(0.02, 0.056)], LINEN if "dress" in _has else _cloth, 6)
	_shapes.turned(Vector3.ZERO, [Vector2(-0.21, 0.053), Vector2(-0.17, 0.055)], _cloth.lightened(0.35), 6)
	_shapes.ball(Vector3(0, -0.255, 0), 0.052, _skin, 6)


## A skirt is in four parts, so that it follows the legs onto a seat.
func _add_leg(side: String) -> void:
	var trousers: Color = _cloth.lerp(LEATHER, 0.75)
	_on("Thigh" + side)
	if "dress" in _has:
		_shapes.turned(Vector3.ZERO, [Vector2(-0.43, 0.165), Vector2(0, 0.115)], _cloth, 8, 1.1)
	else:
		_shapes.turned(Vector3.ZERO, [Vector2(-0.41, 0.07), Vector2(0, 0.095)], trousers, 6)
		_shapes.turned(Vector3.ZERO, [Vector2(-0.25, 0.135), Vector2(0, 0.115)], _cloth, 8, 1.15)
	_on("Shin" + side)
	if "dress" in _has:
		_shapes.turned(Vector3.ZERO, [Vector2(-0.3, 0.185), Vector2(0.03, 0.155)], _cloth, 8, 1.1)
	_shapes.turned(Vector3.ZERO, [Vector2(-0.38, 0.05), Vector2(0.02, 0.07)], trousers.lerp(LINEN, 0.4), 6)
	_shapes.box(Vector3(0, -0.405, -0.04), Vector3(0.105, 0.09, 0.23), LEATHER)


func _add_face() -> void:
	_on("Head")
	_shapes.turned(Vector3.ZERO, [Vector2(-0.02, 0.05), Vector2(0.03, 0.07), Vector2(0.09, 0.135), Vector2(0.26, 0.14)], _skin)
	_shapes.box(Vector3(0, 0.145, -0.138), Vector3(0.032, 0.05, 0.035), _skin.darkened(0.08))
	_shapes.box(Vector3(0, 0.095, -0.126), Vector3(0.05, 0.012, 0.01), Color("8c4338"))
	for way: float in [-1, 1]:
		_shapes.box(Vector3(way * 0.055, 0.18, -0.122), Vector3(0.042, 0.034, 0.016), Color.WHITE)
		_shapes.box(Vector3(way * 0.05, 0.18, -0.126), Vector3(0.022, 0.034, 0.016), Color("23282f"))
		_shapes.box(Vector3(way * 0.055, 0.213, -0.124), Vector3(0.052, 0.012, 0.016), _look.hair)


func _add_hair() -> void:
	var hair: Color = LINEN if "scarf" in _has else _look.hair
	_shapes.turned(Vector3.ZERO, [Vector2(0.235, 0.153), Vector2(0.295, 0.135), Vector2(0.335, 0.06)], hair)
	_shapes.turned(Vector3(0, 0, 0.05), [Vector2(0.0 if "dress" in _has else 0.07, 0.13), Vector2(0.25, 0.158)], hair, 8, 0.75)
	if "beard" in _has:
		_shapes.turned(Vector3(0, 0, -0.065), [Vector2(-0.07, 0.04), Vector2(0.03, 0.1), Vector2(0.088, 0.125)], _look.hair, 6, 0.8)
		_shapes.box(Vector3(0, 0.113, -0.132), Vector3(0.1, 0.018, 0.02), _look.hair)
	for way: float in [-1, 1] if "braids" in _has else []:
		_shapes.beam(Vector3(way * 0.13, 0.14, 0), Vector3(way * 0.13, -0.16, -0.14), 0.048, _look.hair)


func _add_hat() -> void:
	if "helmet" in _has:
		_shapes.turned(Vector3.ZERO, [Vector2(0.21, 0.168), Vector2(0.31, 0.145), Vector2(0.42, 0.01)], IRON)
		_shapes.box(Vector3(0, 0.18, -0.157), Vector3(0.025, 0.1, 0.012), IRON)
	if "cap" in _has:
		_shapes.turned(Vector3.ZERO, [Vector2(0.24, 0.17), Vector2(0.3, 0.155), Vector2(0.4, 0.04)], _cloth.darkened(0.25))
	if "crown" in _has:
		_shapes.turned(Vector3.ZERO, [Vector2(0.24, 0.165), Vector2(0.28, 0.165)], GOLD)
		for point: int in 8:
			_shapes.turned(Vector3(0, 0.28, 0.14).rotated(Vector3.UP, point * TAU / 8), [Vector2(0, 0.03), Vector2(0.07, 0.003)], GOLD, 4)


func _add_gear() -> void:
	_on("ArmL")
	if "staff" in _has:
		_shapes.beam(Vector3(0, -0.3, -0.07), Vector3(0, -1.3, -0.1), 0.03, WOOD)
	_on("Chest")
	if "spear" in _has:
		_shapes.beam(Vector3(-0.2, -0.6, 0.17), Vector3(0.2, 1.0, 0.17), 0.03, WOOD)
		_shapes.turned(Vector3(0.2, 1.0, 0.17), [Vector2(-0.03, 0.015), Vector2(0.05, 0.045), Vector2(0.24, 0.003)], IRON, 4)
		_shapes.frame *= Transform3D(Basis(Vector3.RIGHT, PI / 2), Vector3(0, 0.12, 0.25))
		_shapes.turned(Vector3.ZERO, [Vector2(0, 0.32), Vector2(0.03, 0.31)], GOLD.darkened(0.2), 12)
		_shapes.ball(Vector3(0, 0.03, 0), 0.07, IRON)
	_on("Tool")
	if "tool" in _look:
		var tip: Vector3 = Vector3.FORWARD * TOOLS[_look.tool][0]
		_shapes.beam(Vector3(0, 0, 0.08), tip, 0.03, WOOD)
		_shapes.box(tip + Vector3.DOWN * TOOLS[_look.tool][1].y / 3, TOOLS[_look.tool][1], IRON)
