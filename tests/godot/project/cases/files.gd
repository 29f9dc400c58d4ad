extends "res://case.gd"


func check_the_yard(town_file):
	var town = add_town({town_file = town_file, is_2d = true, units_per_metre = 16})
	check.that(town.start())
	var route = town.find_route(Vector2(8, 8), Vector2(104, 8))
	check.that(route.points.any(func(point): return point.at.y > 64), "the tileset's wall is gone round")


func test_a_town_file_names_a_map_which_names_a_tileset():
	check_the_yard("res://towns/mapped.toml")


func test_a_map_is_a_town_by_itself():
	check_the_yard("res://maps/yard.tmx")


func test_a_pack_is_read_too():
	check_the_yard("res://packed/town.pack")
