extends Node
## What every case builds its scenes with.

var check
var events = []


## It is stepped, and stands still unless a test steps it.
func add_town(properties = {}, parent = self):
	var usual = {town_file = "res://towns/square.toml", starts_by_itself = false, threaded = false, people = 0}
	var town = add(ThorpTown.new(), properties.merged(usual), parent)
	town.background_events = 10000
	town.happened.connect(events.append)
	town.set_speed(1 if town.threaded else 0)
	return town


func add(node, properties = {}, parent = self):
	for property in properties:
		assert(property in node, property)
		node.set(property, properties[property])
	parent.add_child(node, true)
	return node


## A part under a new parent that is at `at`.
func add_part(part, at, properties = {}):
	return add(part, properties, add(Node2D.new() if at is Vector2 else Node3D.new(), {position = at}))


func add_multimesh(is_2d = false):
	var mesh = MultiMesh.new()
	mesh.use_custom_data = true
	mesh.mesh = QuadMesh.new()
	var instance = add(MultiMeshInstance2D.new() if is_2d else MultiMeshInstance3D.new(), {multimesh = mesh})
	add(ThorpMultiMesh.new(), {}, instance)
	return instance


func scene_of(root):
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


## Lets the nodes send what they have to, steps the town, and lets them see the result.
func play(town, seconds):
	await check.frames(2)
	town.step(seconds)
	await check.frames(2)


func events_of(kind):
	return events.filter(func(event): return event.kind == kind)
