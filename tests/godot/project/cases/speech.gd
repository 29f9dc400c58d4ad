extends "res://case.gd"
## Bubbles, the talk box and Godot's translations.

const LINES = '[[line]]\nkey = "hello"\non = "greet"\nspeaker = { is = "ann" }\ntext = "Good [b]day[/b], \\"friend\\"."\n'
const GREETING = 'Good [b]day[/b], "friend".'

var player


func add_street(ann = {}):
	add_part(ThorpPerson.new(), cell(5, 5), ann.merged({key = "ann", schedule = [{from = "06:00", at = [5.5, 5.5]}] as Array[Dictionary]}))
	player = add(Node2D.new(), {position = cell(6, 5)})
	var parts = {Avatar = ThorpAvatar, Observer = ThorpObserver, Reach = ThorpReach, Box = ThorpTalkBox, Bubbles = ThorpBubbles}
	for part in parts:
		add(parts[part].new(), {name = part}, player)
	var town = add_flat_town(add(new_layer(Vector2i(30, 20))), {mods = [write("user://lines.toml", LINES)]})
	check.that(town.start())
	await play(town, 1)
	return town


func greeting(town):
	return town.get_answer("ann", "player", "greet").text


func test_the_box_opens_for_whoever_is_in_reach_and_bubbles_show_the_rest():
	var town = await add_street()
	var ann = town.find_person("ann")
	await check.soon(func(): return player.get_node("Reach").get_offer().get("person") == ann)
	player.get_node("Reach").take_offer()
	await play(town, 0.2)
	check.equal([player.get_node("Box").get_line(), player.get_node("Bubbles").get_text(ann)], [GREETING, ""])
	check.that(player.get_node("Box").choose("Goodbye."))
	await play(town, 0.2)
	check.equal(player.get_node("Box").get_choices().size(), 0)
	check.that(player.get_node("Bubbles").get_text(ann) != "")


func test_a_confrontation_opens_the_box_and_takes_its_answer():
	var town = await add_street({tags = ["guard"], systems = {"deeds": true} as Dictionary[String, bool], schedule = [] as Array[Dictionary]})
	town.raise_incident("purse", "theft", cell(6, 5), {who = "player"})
	town.blame("ann", "purse", "player")
	for second in 200:
		if events_of("confronted").is_empty():
			await play(town, 1)
	check.that(player.get_node("Box").choose("(Let them)"))
	await play(town, 5)
	check.that(events_of("deed").any(func(event): return event.other_key == "player" and event.text.ends_with("_thief")))


func test_people_speak_the_locale_from_a_po_file_or_a_table():
	var town = await add_street()
	var po = load(write("user://de.po", 'msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "Good [b]day[/b], \\"friend\\"."\nmsgstr "Grüß \\"Gott\\"."\n\nmsgid "Quit"\nmsgstr "Ende {x}"\n'))
	var plain = Translation.new()
	plain.add_message(GREETING, "Bonjour.")
	var table = OptimizedTranslation.new()
	table.generate(plain)
	table.locale = "fr"
	for translation in [po, table]:
		TranslationServer.add_translation(translation)
	for wanted in [["de_AT", 'Grüß "Gott".'], ["fr", "Bonjour."], ["en", GREETING]] if OS.has_feature("editor") else [["de", 'Grüß "Gott".'], ["en", GREETING]]:
		TranslationServer.set_locale(wanted[0])
		await check.frames(1)
		check.equal(greeting(town), wanted[1])
		check.that(town.start(await town.make_save()))
		check.equal(greeting(town), wanted[1])
	TranslationServer.clear()


func test_a_whole_translation_says_the_same_through_godot_as_by_itself():
	var town = add_town({town_file = "starter"})
	town.start()
	town.step(600)
	var all_words = func(): return ["baker", "elder", "child"].map(func(who): return [town.get_brief(who), town.get_topics(who, "farmer"), town.get_answer(who, "farmer", "way", {about = "green"})])
	var english = all_words.call()
	TranslationServer.add_translation(load("res://sv.po"))
	TranslationServer.set_locale("sv")
	await check.frames(1)
	var through_godot = all_words.call()
	check.that(town.set_language(FileAccess.get_file_as_string("res://sv.po")))
	check.that(through_godot != english and through_godot == all_words.call())
	TranslationServer.set_locale("en")
	TranslationServer.clear()
