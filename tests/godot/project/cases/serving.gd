extends "res://case.gd"


func test_an_audience_has_the_bodies_and_events_near_it() -> void:
	var town: ThorpTown = add_town()
	town.start()
	town.observe("all", Vector3(50, 0, -50), 100)
	town.add_person("near", Vector3(5, 0, -5), {held = true})
	town.add_person("far", Vector3(90, 0, -90), {held = true})
	await play(town, 1)
	var near: PackedInt64Array = [town.find_person("near")]
	var first: Dictionary = town.update_audience("ann", Vector3.ZERO, 20)
	check.equal([first.bodies, first.entered, first.left], [near, near, PackedInt64Array()])
	var heard: Array = events_of("person_added").filter(func(event: Dictionary) -> bool:
		return town.audience_hears("ann", event)
	)
	check.equal(heard.map(func(event: Dictionary) -> String: return event.key), ["near"])
	check.equal(town.update_audience("ann", Vector3(90, 0, -90), 20).left, near)
	check.that(town.remove_audience("ann") and not town.audience_hears("ann", heard[0]))


func test_a_pack_is_made_of_the_scene_and_keeps_a_games_own_file() -> void:
	var town: ThorpTown = add_town()
	var place: ThorpPlace = add_part(ThorpPlace.new(), Vector3(5, 0, -5), {key = "cottage"})
	town.start()
	var song: PackedByteArray = "la la".to_utf8_buffer()
	var files: Dictionary = town.make_pack([{zone = "rooms", name = "song", contents = song}])
	DirAccess.make_dir_recursive_absolute("user://made/files")
	for path: String in files:
		FileAccess.open("user://made".path_join(path), FileAccess.WRITE).store_buffer(files[path])
	place.free()
	town.town_file = "user://made/town.pack"
	check.that(town.start() and town.find_place("cottage") != null)
	town.pin_zone("rooms")
	await check.soon(func() -> bool: return town.step(0.1) and town.read_zone_file("rooms", "song") == song)
	check.that(town.read_zone_file("rooms", "dance").is_empty() and not town.has_shown_error())
	town.make_pack()
	check.error("pack")
