@tool
extends RefCounted
## Writes a scene for each figure. It has no script: a [ThorpAnimator] drives its [AnimationTree].

const Body := preload("body.gd")
const Clips := preload("clips.gd")
const Nodes := preload("nodes.gd")
const Shapes := preload("shapes.gd")

const CHILD_SCALE: float = 0.66
const FAIR: Color = Color("d9b25f")
const RED: Color = Color("a8502a")
const BROWN: Color = Color("5a3a22")
const GREY: Color = Color("cfcdc6")
## By the words of [member ThorpBodies.scenes]. body.gd tells what a look may have.
const VILLAGERS: Dictionary[String, Dictionary] = {
	"male 1": {"cloth": Color("4f7a4a"), "hair": BROWN, "has": ["beard"], "tool": "hoe"},
	"male 2": {"cloth": Color("b07a35"), "hair": FAIR, "has": ["cap"], "tool": "hammer"},
	"female 1": {"cloth": Color("3f6496"), "hair": FAIR, "has": ["dress", "braids"], "apron": Body.LINEN},
	"female 2": {"cloth": Color("a04a3c"), "hair": BROWN, "has": ["dress", "scarf"], "skin": Color("c98f68")},
	"male elder": {"cloth": Color("6d6a7c"), "hair": GREY, "has": ["beard", "staff"], "cloak": Color("5b4a3a")},
	"female elder": {"cloth": Color("66506b"), "hair": GREY, "has": ["dress", "braids", "staff"], "cloak": Color("77736a")},
	"male child": {"cloth": Color("4f8fa0"), "hair": RED, "has": ["youth"]},
	"female child": {"cloth": Color("d0a23c"), "hair": RED, "has": ["youth", "dress", "braids"]},
}
## By the good that is carried.
const LOADS: Dictionary[String, Color] = {"any": Color("b39763"), "flour": Color("ece6d6"), "bread": Color("c07f38")}


## It gives the scenes by the keys of [param looks].
static func write(folder: String, looks: Dictionary) -> Dictionary[String, PackedScene]:
	var shared: Dictionary = {
		"clips": Nodes.save(Clips.library(), folder.path_join("clips.tres")),
		"states": Nodes.save(Clips.tree(), folder.path_join("states.tres")),
		"skin": Nodes.save(Body.skin(), folder.path_join("skin.tres")),
	}
	var scenes: Dictionary[String, PackedScene] = {}
	for words: String in looks:
		var file: String = words.replace(" ", "_")
		var look: Dictionary = looks[words]
		var mesh: Mesh = Nodes.save(Body.new(look).mesh(), folder.path_join("meshes/%s.res" % file))
		var size: float = CHILD_SCALE if "youth" in look.get("has", []) else 1.0
		scenes[words] = Nodes.save_scene(_figure(mesh, size, shared), folder.path_join(file + ".tscn"))
	return scenes


static func _figure(mesh: Mesh, size: float, shared: Dictionary) -> Node:
	var root: Node = Nodes.add(null, Node3D.new(), "Figure")
	var skeleton: Node = Nodes.add(root, Body.skeleton(), "Skeleton", {"scale": Vector3.ONE * size})
	Nodes.add(skeleton, MeshInstance3D.new(), "Mesh", {"mesh": mesh, "skin": shared.skin, "skeleton": NodePath("..")})
	var hands: Node = Nodes.add(skeleton, Node3D.new(), "Hands", {"position": Vector3(0, 1.1, -0.34)})
	for good: String in LOADS:
		var sack: Shapes = Shapes.new()
		sack.ball(Vector3.ZERO, 0.2, LOADS[good])
		Nodes.add(hands, MeshInstance3D.new(), good, {"mesh": sack.commit(), "visible": false})
	var tree: AnimationTree = Nodes.add(root, AnimationTree.new(), "AnimationTree", {"tree_root": shared.states})
	tree.add_animation_library(&"", shared.clips)
	Nodes.add(root, ThorpAnimator.new(), "Animator", {
		"target": tree, "figure": skeleton, "head": skeleton, "hands": hands, "clips": Clips.STAND_INS, "walk_speed": 1.3 * sqrt(size),
	})
	return root
