@tool
extends RefCounted
## Makes the nodes for the items of a plan.
##
## An item has a [code]name[/code], and is [code]at[/code] a point in tiles. It may be a [code]house[/code] or a [code]prop[/code]. Each of
## [code]place[/code], [code]thing[/code], [code]spot[/code], [code]person[/code], [code]portal[/code] and [code]gathering[/code] gives it that node, with those properties.

const Canvas = preload("canvas.gd")
const HouseArt = preload("house_art.gd")
const Nodes = preload("nodes.gd")
const PropArt = preload("prop_art.gd")

const TILE: int = 16
## In pixels.
const HOUSE_DEPTH: int = 46
const DOORSTEP: Vector2 = Vector2(0, 7)
const GLOW_SIZE: int = 128
const LAMPLIGHT: Color = Color("ff9c5a")
const PROP_METRES: float = 1.0

var _folder: String
var _textures: Dictionary[String, Texture2D] = {}
var _glow: GradientTexture2D = GradientTexture2D.new()
var _unshaded: CanvasItemMaterial = CanvasItemMaterial.new()


func _init(folder: String) -> void:
	_folder = folder
	for kind: String in PropArt.PROPS:
		_textures[kind] = _save(PropArt.draw(kind), kind)
	_textures["flame"] = _save(PropArt.draw_flame(), "flame")
	_unshaded.light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED
	_glow.gradient = Gradient.new()
	_glow.gradient.colors = [Color.WHITE, Color.TRANSPARENT]
	_glow.gradient.add_point(0.45, Color(1, 1, 1, 0.45))
	_glow.width = GLOW_SIZE
	_glow.height = GLOW_SIZE
	_glow.fill = GradientTexture2D.FILL_RADIAL
	_glow.fill_from = Vector2(0.5, 0.5)
	_glow.fill_to = Vector2(1, 0.5)


func add(parent: Node, item: Dictionary, corner: Vector2i) -> void:
	var is_solid: bool = "house" in item or "prop" in item and "blocks" in PropArt.PROPS[item.prop]
	var node: Node = ClassDB.instantiate(&"StaticBody2D" if is_solid else &"Marker2D")
	var tile: Vector2 = item.at + Vector2(corner)
	Nodes.add(parent, node, item.get("name", item.get("prop")), {position = (tile * TILE).round()})
	if "house" in item:
		node = _add_house(node, item.house)
	elif "prop" in item:
		_add_prop(node, item.prop)
	_add_parts(node, item)


## It is lit at dusk. [param size] is a share of [constant GLOW_SIZE].
func add_lamp(parent: Node, at: Vector2, size: float, energy: float) -> void:
	var properties: Dictionary = {position = at, texture = _glow, texture_scale = size, color = LAMPLIGHT, energy = energy}
	Nodes.add(Nodes.add(parent, PointLight2D.new(), "Light", properties), ThorpDaylight.new(), "AtNight")


func _add_parts(node: Node, item: Dictionary) -> void:
	var classes: Dictionary[String, GDScript] = {
		"place": ThorpPlace, "thing": ThorpThing, "spot": ThorpSpot,
		"person": ThorpPerson, "portal": ThorpPortal, "gathering": ThorpGathering,
	}
	for sort: String in classes:
		if sort in item:
			var properties: Dictionary = (item[sort] as Dictionary).duplicate()
			if "room" in properties:
				properties.room = _folder.path_join(properties.room)
			if "house" in item:
				properties.merge({key = item.name})
			Nodes.add(node, classes[sort].new(), sort.capitalize(), properties)


## It gives the marker at the door.
func _add_house(body: Node, house: Dictionary) -> Node:
	var offset: Vector2 = Vector2(0, HouseArt.HEIGHT / 2.0 - HouseArt.FOOT)
	Nodes.add(body, Sprite2D.new(), "Sprite", {texture = _save(HouseArt.draw(house), body.name), offset = offset})
	_add_lit(body, _save(HouseArt.draw_lit(house), "%s_lit" % body.name), offset)
	Nodes.add_box(body, Rect2(-house.width / 2.0, -HOUSE_DEPTH, house.width, HOUSE_DEPTH))
	add_lamp(body, Vector2.UP * 6, 0.9, 0.5)
	return Nodes.add(body, Marker2D.new(), "Door", {position = DOORSTEP})


func _add_prop(node: Node, kind: String) -> void:
	var prop: Dictionary = PropArt.PROPS[kind]
	Nodes.add(node, Sprite2D.new(), "Sprite", {texture = _textures[kind], z_index = -1 if "is_flat" in prop else 0})
	if "blocks" in prop:
		Nodes.add_box(node, prop.blocks)
		node.set_meta(&"thorp_height", PROP_METRES)
	if "lamp" in prop:
		add_lamp(node, prop.lamp, 1.1, 0.75)
	if kind == "lamp":
		_add_lit(node, _textures["flame"], Vector2.ZERO)


func _add_lit(parent: Node, texture: Texture2D, offset: Vector2) -> void:
	var properties: Dictionary = {texture = texture, offset = offset, material = _unshaded, visible = false}
	Nodes.add(Nodes.add(parent, Sprite2D.new(), "Lit", properties), ThorpDaylight.new(), "AtNight")


func _save(art: Canvas, file: String) -> Texture2D:
	return art.save(_folder.path_join("art/%s.png" % file))
