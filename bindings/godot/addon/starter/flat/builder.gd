@tool
extends RefCounted
## Writes the art and the rooms of a 2D village into a folder, and makes its main scene.

const Furnisher = preload("furnisher.gd")
const Nodes = preload("nodes.gd")
const TileMaps = preload("tile_maps.gd")
const Villagers = preload("villagers.gd")

const TILE: int = TileMaps.SIZE
const ZOOM: float = 3.0
const PLAYER_RADIUS: float = 4.0
const DARKNESS: Color = Color("1c1622")
const PLAYER_LOOK: Dictionary = {skin = "f7cfa6", hair = "6b4028", top = "d9534f", legs = "3f5c94", has = ["cap"]}
const PLAYER_SCRIPT: String = """extends CharacterBody2D


func _physics_process(_delta: float) -> void:
	velocity = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * 64
	move_and_slide()
"""

var _folder: String
var _tile_set: TileSet
var _furnisher: Furnisher
var _outdoors: Dictionary


## [param outdoors] has a [code]map[/code], [code]items[/code], and the tile at which the [code]player[/code] begins.
func _init(folder: String, outdoors: Dictionary) -> void:
	_folder = folder
	_outdoors = outdoors
	_tile_set = TileMaps.write_tile_set(folder)
	_furnisher = Furnisher.new(folder)


## The room lies in the middle of the outdoor map's span, so that the same camera limits suit both.
func write_room(key: String, plan: Dictionary) -> void:
	var root: Node = Nodes.add(null, Node2D.new(), key.to_pascal_case(), {y_sort_enabled = true})
	var span: Vector2 = _size_of(_outdoors) * TILE
	Nodes.add(root, ThorpRoom.new(), "Room")
	Nodes.add(root, Polygon2D.new(), "Darkness", {
		polygon = PackedVector2Array([-span, Vector2(2, -1) * span, 2 * span, Vector2(-1, 2) * span]),
		color = DARKNESS, z_index = TileMaps.GROUND_Z - 1, light_mask = 0,
	})
	_furnish(root, plan, (_size_of(_outdoors) - _size_of(plan)) / 2)
	_furnisher.add_lamp(root, span / 2, 5.0, 0.62)
	Nodes.save(root, _folder.path_join(key + ".tscn"))


## [param looks] are by the words of [member ThorpBodies.scenes]. The first is also for anyone else.
func make_village(town_file: String, looks: Dictionary) -> Node:
	var root: Node = Nodes.add(null, Node2D.new(), "Village", {y_sort_enabled = true, texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST})
	var town: ThorpTown = Nodes.add(root, ThorpTown.new(), "Town", {is_2d = true, units_per_metre = TILE, town_file = town_file, people = 0})
	town.ground = Nodes.add(root, Node2D.new(), "Outdoors", {y_sort_enabled = true})
	_furnish(town.ground, _outdoors, Vector2i.ZERO)
	var scenes: Dictionary = {}
	for words: String in looks:
		scenes[words] = _write_villager(words.replace(" ", "_"), looks[words])
	Nodes.add(root, ThorpBodies.new(), "Bodies", {scene = scenes.values()[0], scenes = scenes, turns = false})
	_add_player(root)
	Nodes.add(Nodes.add(root, CanvasModulate.new(), "Sky"), ThorpDaylight.new(), "Daylight")
	return root


static func _size_of(plan: Dictionary) -> Vector2:
	return Vector2(len(plan.map[0]), len(plan.map))


func _furnish(parent: Node, plan: Dictionary, corner: Vector2i) -> void:
	for layer: TileMapLayer in TileMaps.paint(_tile_set, plan.map, corner):
		parent.add_child(layer)
	for item: Dictionary in plan.items:
		_furnisher.add(parent, item, corner)


func _write_villager(file: String, look: Dictionary) -> PackedScene:
	var path: String = _folder.path_join("people").path_join(file)
	var root: Node = Nodes.add(null, Node2D.new(), file.to_pascal_case())
	Nodes.add(root, Villagers.write_sprite(look, path), "Sprite")
	Nodes.add(root, ThorpAnimator.new(), "Animator")
	return Nodes.save(root, path + ".tscn")


func _add_player(root: Node) -> void:
	var player: Node = Nodes.add(root, CharacterBody2D.new(), "Player", {
		position = _outdoors.player * TILE, motion_mode = CharacterBody2D.MOTION_MODE_FLOATING,
	})
	Nodes.write_text(_folder.path_join("player.gd"), PLAYER_SCRIPT)
	player.set_script(load(_folder.path_join("player.gd")))
	var feet: CircleShape2D = CircleShape2D.new()
	feet.radius = PLAYER_RADIUS
	var span: Vector2i = _size_of(_outdoors) * TILE
	Nodes.add(player, Villagers.write_sprite(PLAYER_LOOK, _folder.path_join("people/player")), "Sprite")
	Nodes.add(player, CollisionShape2D.new(), "Shape", {shape = feet})
	Nodes.add(player, Camera2D.new(), "Camera", {
		position = Vector2.UP * TILE, zoom = Vector2.ONE * ZOOM, limit_left = 0, limit_top = 0, limit_right = span.x, limit_bottom = span.y,
	})
	Nodes.add(player, ThorpAvatar.new(), "Avatar", {display_name = "Robin", resumes = true, faces_its_way = true})
	Nodes.add(player, ThorpObserver.new(), "Observer")
	Nodes.add(player, ThorpReach.new(), "Reach")
	Nodes.add(player, ThorpTalkBox.new(), "TalkBox")
	Nodes.add(player, ThorpBubbles.new(), "Bubbles", {most = 2})
	Nodes.add(player, ThorpAnimator.new(), "Animator", {walk_speed = 3.0, run_speed = 8.0})
