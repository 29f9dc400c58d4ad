@tool
extends RefCounted
## The [MeshLibrary] of the new village. Ground is a layer of blocks, and all else stands on it.

const Props := preload("props.gd")

const CELL: Vector3 = Vector3(2, 1, 2)
const GRASS: Color = Color("6f9447")
const EARTH: Color = Color("b09668")
## The size of each item's collision box; or none, for what people walk through or sit on.
const ITEMS: Dictionary[String, Vector3] = {
	"grass": CELL, "path": CELL, "field": CELL, "boards": CELL,
	"cottage": Vector3(5, 3, 3.6), "inn": Vector3(7.6, 3, 4), "tree": Vector3(0.5, 2.5, 0.5), "pine": Vector3(0.5, 2.5, 0.5),
	"well": Vector3(1.4, 0.9, 1.4), "stall": Vector3(2.2, 0.9, 0.9), "fence": Vector3(2, 0.9, 0.2), "torch": Vector3(0.15, 2, 0.15),
	"barrels": Vector3(1.3, 0.8, 0.7), "table": Vector3(1.7, 0.8, 0.9), "wall": Vector3(2, 2.6, 2), "low_wall": Vector3(2, 0.7, 2),
	"hearth": Vector3(1.3, 0.6, 1.3), "bench": Vector3.ZERO, "bed": Vector3.ZERO, "flowers": Vector3.ZERO, "mat": Vector3.ZERO,
}
const GROUNDS: Dictionary[String, Color] = {"grass": GRASS, "path": EARTH, "field": Color("6e5134"), "boards": Color("8f6a44")}


static func library() -> MeshLibrary:
	var made: MeshLibrary = MeshLibrary.new()
	for item: String in ITEMS:
		var id: int = made.get_last_unused_item_id()
		var props: Props = Props.new(id)
		if item in GROUNDS:
			_model_ground(props, item)
		else:
			_model(props, item)
		made.create_item(id)
		made.set_item_name(id, item)
		made.set_item_mesh(id, props.commit())
		if ITEMS[item] != Vector3.ZERO:
			var shape: BoxShape3D = BoxShape3D.new()
			shape.size = ITEMS[item]
			made.set_item_shapes(id, [shape, Transform3D(Basis(), Vector3.UP * shape.size.y / 2)])
	return made


static func _model_ground(props: Props, item: String) -> void:
	var colour: Color = GROUNDS[item]
	props.box(Vector3.UP * CELL.y / 2, CELL, colour)
	for index: int in 5:
		var at: Vector3 = Vector3(props.random.randf_range(-0.9, 0.9), CELL.y, props.random.randf_range(-0.9, 0.9))
		var row: Vector3 = Vector3(0, CELL.y, index * 0.4 - 0.8)
		match item:
			"grass": props.tuft(at, GRASS.lightened(0.12), 0.17)
			"path": props.ball(at, 0.03 + index * 0.01, props.vary(Props.STONE), 5)
			"boards": props.box(row, Vector3(2, 0.01, 0.38), props.vary(colour.lightened(0.1)))
			"field":
				for plant: int in 6:
					props.tuft(row + Vector3.RIGHT * (plant * 0.33 - 0.83), Color("d6b94e"), 0.55)


static func _model(props: Props, item: String) -> void:
	var size: Vector3 = ITEMS[item]
	match item:
		"cottage": props.house(Vector3(size.x, 2.3, size.z), Color("d9c9a3"))
		"inn": props.house(Vector3(size.x, 2.9, size.z), Props.TIMBER, Color("a5543c"))
		"stall": props.stall(Color("b5443a"))
		"fence": props.fence(size.x)
		"table":
			props.table(size)
			props.turned(Vector3(0.4, size.y, 0.1), [Vector2(0, 0.07), Vector2(0.18, 0.08)], Props.LINEN)
		"barrels":
			props.barrel(Vector3(-0.33, 0, 0))
			props.barrel(Vector3(0.35, 0, 0.05))
		"wall", "low_wall":
			# It fills its cell, but is drawn only along the side that faces the room.
			props.box(Vector3(0, (size.y - CELL.y) / 2, 1), Vector3(2, size.y + CELL.y, 0.16), Color("cdbb96"))
			props.box(Vector3(0, size.y, 1), Vector3(2.24, 0.16, 0.28), Props.DARK)
			for way: float in [-1, 1]:
				props.box(Vector3(way, (size.y - CELL.y) / 2, 1), Vector3(0.22, size.y + CELL.y, 0.22), Props.DARK)
		"hearth":
			for stone: int in 9:
				props.ball(Vector3(0.5, 0.1, 0).rotated(Vector3.UP, stone * TAU / 9), 0.19, props.vary(Props.STONE), 5)
			props.ball(Vector3.ZERO, 0.3, Color("d8662a"))
		"mat": props.box(Vector3.ZERO, Vector3(1.4, 0.05, 1), Color("9c3f35"))
		"flowers":
			for flower: int in 9:
				var at: Vector3 = Vector3(props.random.randf_range(-0.8, 0.8), 0, props.random.randf_range(-0.8, 0.8))
				props.tuft(at, Props.LEAF, 0.3)
				props.ball(at + Vector3.UP * 0.28, 0.06, [Color.WHITE, Color.GOLD, Color.ORCHID][flower % 3], 5)
		_: props.call(item)
