extends StaticBody3D
## Scenery from the town's own map, where a game would have its art.

const Ground := preload("ground.gd")
const Lights := preload("res://addons/thorp/starter/solid/lights.gd")
const Props := preload("harbour_props.gd")

const SIGHT_METRES: float = 190.0
const WALL_METRES: float = 2.3
const TREE_METRES: float = 7.0
const STALLS: int = 10
const TUFTS_A_METRE: int = 5
const CLOTHS: Array[Color] = [Color("a5352e"), Color("35598a"), Color("c2922e"), Color("46704a")]
const ROOFS: Array[Color] = [Color("a88c50"), Color("96804e"), Color("b39a5e"), Color("687a40"), Color("85714c")]

var _places: Dictionary[String, Node3D] = {}


func build(town: ThorpTown) -> void:
	var map: Dictionary = town.get_map()
	Ground.lay(self, map)
	for shape: Dictionary in map.shapes:
		_add_shape(shape)
	for place: Dictionary in map.places:
		_add_place(place, town)
	for thing: Dictionary in town.things_near(Vector3.ZERO, 1000):
		_add_thing(thing)


## After places have been built or pulled down. It is false if the town was too busy to give its map.
func rebuild(keys: PackedStringArray, town: ThorpTown) -> bool:
	var map: Dictionary = town.get_map()
	for place: Dictionary in map.get("places", []):
		if place.key in keys:
			_add_place(place, town)
	return not map.is_empty()


func _show(props: Props, parent: Node, sight_metres: float = SIGHT_METRES) -> MeshInstance3D:
	var shown: MeshInstance3D = MeshInstance3D.new()
	shown.mesh = props.commit()
	shown.visibility_range_end = sight_metres
	parent.add_child(shown)
	return shown


func _add_shape(shape: Dictionary) -> void:
	var points: Array = shape.points
	if shape.get("area") == "wood":
		_plant(Ground.from_above(points))
	elif shape.get("area") == "planks":
		var props: Props = Props.new()
		props.jetty(points)
		_show(props, self)
	for index: int in points.size() if shape.kind in ["wall", "water", "floor"] else 0:
		var from: Vector3 = points[index - 1]
		var to: Vector3 = points[index]
		# It is low at the shore, where the camera must pass over it.
		_add_box(self, Transform3D(Basis.looking_at(to - from), (from + to) / 2), Vector3(0.1, 6 if shape.kind == "wall" else 1, from.distance_to(to)))
		if shape.kind == "wall":
			var props: Props = Props.new(index)
			props.palisade(from, to)
			_show(props, self)


static func _add_box(body: StaticBody3D, placed: Transform3D, size: Vector3) -> void:
	var box: BoxShape3D = BoxShape3D.new()
	box.size = size
	var shape: CollisionShape3D = CollisionShape3D.new()
	shape.shape = box
	shape.transform = placed
	body.add_child(shape)


func _plant(outline: PackedVector2Array) -> void:
	var kinds: Array[Props] = [Props.new(), Props.new(hash(outline))]
	kinds[0].pine()
	kinds[1].tree()
	var bounds: Rect2 = Ground.bounds_of(outline)
	var random: RandomNumberGenerator = kinds[1].random
	for props: Props in kinds:
		var trees: MultiMesh = MultiMesh.new()
		trees.transform_format = MultiMesh.TRANSFORM_3D
		trees.mesh = props.commit()
		var spots: Array = range(bounds.get_area() / (TREE_METRES * TREE_METRES * 2)).map(
			func(_index: int) -> Vector2: return bounds.position + bounds.size * Vector2(random.randf(), random.randf())
		).filter(Geometry2D.is_point_in_polygon.bind(outline))
		trees.instance_count = spots.size()
		for index: int in spots.size():
			var turn: Basis = Basis(Vector3.UP, random.randf() * TAU) * random.randf_range(1.3, 2.3)
			trees.set_instance_transform(index, Transform3D(turn, Vector3(spots[index].x, 0, spots[index].y)))
		var wood: MultiMeshInstance3D = MultiMeshInstance3D.new()
		wood.multimesh = trees
		add_child(wood)


func _add_place(place: Dictionary, town: ThorpTown) -> void:
	if place.key in _places:
		_places[place.key].queue_free()
	var body: StaticBody3D = StaticBody3D.new()
	_places[place.key] = body
	add_child(body)
	var props: Props = Props.new(hash(place.key))
	props.frame.origin = place.at
	_scatter_grass(props, place)
	if place.kind == "ship":
		_add_ship(props, place.building)
	elif place.get("state") == "empty":
		props.ball(Vector3.ZERO, 0.25, Props.STONE, 5)
	elif "building" in place or "plot" in place:
		_add_house(props, place, body)
	else:
		_furnish(props, place, body, town)
	if place.kind in ["well", "gate", "hall", "tavern", "green", "jetty"]:
		_add_torch(props, place.at + Vector3(1.2, 0, 1.2), body)
	_show(props, body)


func _scatter_grass(props: Props, place: Dictionary) -> void:
	for tuft: int in 0 if place.kind in ["ship", "jetty", "fishing_shore"] else TUFTS_A_METRE * place.radius:
		var at: Vector3 = Vector3.RIGHT.rotated(Vector3.UP, tuft * 2.4) * props.random.randf_range(0.7, 1.6) * place.radius
		props.ball(at.rotated(Vector3.UP, 1) * props.random.randf(), props.random.randf_range(0.03, 0.08), props.vary(Props.STONE, 0.2), 4)
		props.tuft(at, Color("c9b050") if place.kind == "farm" else Props.LEAF.lightened(0.1))


func _add_ship(props: Props, outline: Array) -> void:
	var bow: Vector3 = outline[0]
	var stern: Vector3 = outline[outline.size() >> 1]
	props.frame = Transform3D(Basis.looking_at(stern - bow).rotated(Vector3.UP, PI / 2), (bow + stern) / 2)
	props.ship(bow.distance_to(stern), CLOTHS[props.random.randi() % 2])


## Its door is in the wall that is nearest to where people go in.
func _add_house(props: Props, place: Dictionary, body: StaticBody3D) -> void:
	var corners: Array = place.get("building", place.get("plot"))
	var middle: Vector3 = (corners[0] + corners[2]) / 2
	var fronts: Array = range(4).map(func(index: int) -> Vector3: return (corners[index - 1] + corners[index]) / 2 - middle)
	fronts.sort_custom(func(one: Vector3, other: Vector3) -> bool: return one.normalized().dot(place.at - middle) > other.normalized().dot(place.at - middle))
	var size: Vector3 = Vector3((fronts[1] as Vector3).length() * 2, WALL_METRES * (1.6 if place.kind == "hall" else 1.0), (fronts[0] as Vector3).length() * 2)
	props.frame = Transform3D(Basis.looking_at(-fronts[0]), middle)
	if place.get("state") == "rising":
		props.scaffold(size)
		return
	_add_box(body, props.frame, size + Vector3.UP * size.y * 2)
	if place.kind == "hall":
		props.hang_shields(size, CLOTHS)
	var roof: Color = Color("8a4634") if place.kind in ["hall", "tavern"] else ROOFS[props.random.randi() % ROOFS.size()]
	var wall: Color = Color("bfae88") if place.kind != "hall" and props.random.randf() < 0.25 else props.vary(Props.TIMBER, 0.2)
	props.house(size, wall, roof.darkened(0.4 if place.get("state") == "abandoned" else 0.0))
	for barrel: int in props.random.randi() % 3:
		props.barrel(Vector3(size.x / 2 - 0.6 - barrel * 0.7, 0, size.z / 2 + 0.3))


func _furnish(props: Props, place: Dictionary, body: StaticBody3D, town: ThorpTown) -> void:
	if place.kind == "well":
		props.well()
		_block(place.key, props.frame, Vector3(1.3, 1, 1.3), body, town)
	elif place.kind in ["grove", "jail"]:
		props.rune_stone()
	for index: int in STALLS if place.kind == "market" else 0:
		var way: Vector3 = Vector3.RIGHT.rotated(Vector3.UP, (index + 0.5) * TAU / STALLS)
		props.frame = Transform3D(Basis.looking_at(way), place.at + way * (place.radius + 1))
		props.stall(CLOTHS[index % CLOTHS.size()])
		props.barrel(Vector3(1.55, 0, 0))
		_block("%s-stall-%d" % [place.key, index], props.frame, Vector3(2.4, 1, 1), body, town)
		if index % 2 == 0:
			_add_torch(props, place.at + way.rotated(Vector3.UP, 0.2) * place.radius * 0.8, body)


## Both the player and the townspeople walk round it.
func _block(key: String, placed: Transform3D, size: Vector3, body: StaticBody3D, town: ThorpTown) -> void:
	_add_box(body, placed, size)
	var foot: PackedVector3Array = [0, 1, 5, 4].map(AABB(-size * Vector3(0.5, 0, 0.5), size).get_endpoint)
	town.block(key, placed * foot)


func _add_torch(props: Props, at: Vector3, parent: Node) -> void:
	props.frame = Transform3D(Basis(), at)
	props.torch()
	Lights.add_flame(parent, at + Vector3.UP * 2.3)


func _add_thing(thing: Dictionary) -> void:
	var props: Props = Props.new()
	props.frame = Transform3D(Basis(Vector3.UP, thing.facing - PI / 2), thing.at)
	match thing.kind:
		"bench": props.bench()
		"bin": props.barrel(Vector3.ZERO)
		"oven", "quern": props.ball(Vector3.UP * 0.3, 0.55, Props.STONE)
		_: props.table(Vector3(1.4, 0.8, 0.6))
	_show(props, self)
