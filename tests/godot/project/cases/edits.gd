extends "res://case.gd"
## Town files as resources, and changing their entries without losing what their authors wrote.

const AWKWARD = '''#:schema town.schema.json
name = "a # [[person]] in a string"
# Above Ann.
[[ person ]] # Beside her.
"key" = 'ann'
name = """Ann
[[place]] # not a table"""
systems.needs = false
tags = ["a", # Within.
  "b"]

[[person.schedule]] # Her morning.
from = 07:00:00
[person.schedule.when]
rain = 1
[[person.schedule]]
from = "9am"

[[person]]
key = "bob"
schedule = [{ from = "07:00", at = [1, 2] }, {from="08:00"}] # On one line.
[[person]]
key = "cy"
schedule = [
  # First.
  { from = "07:00" }, # Early.
  { from = "09:00" } # Late.
]'''


func comments_in(text):
	var all = Array(ThorpTomlLayout.new(text).comments_in(Vector2i(0, text.length()))).map(func(line): return line.strip_edges())
	all.sort()
	return all


func random_change(random, fields):
	var schedule = fields.get("schedule", []).duplicate()
	var item = {"from": "%02d:00" % random.randi_range(0, 23), "activity": ["eat", 'a"b\\c\n#d', "é"][random.randi() % 3]}
	match random.randi() % 6:
		0: schedule.insert(random.randi_range(0, schedule.size()), item)
		1 when schedule: schedule.remove_at(random.randi() % schedule.size())
		2 when schedule: schedule[random.randi() % schedule.size()] = item
		3: return {["tags", "systems", "name", "schedule"][random.randi() % 4]: null}
		4: return {"at": [random.randi() % 9, 0.5], "systems": {"needs": true}}
		5: return {"tags": ["x", "y", "z"].slice(random.randi() % 4)}
	return {"schedule": schedule}


func test_random_edits_keep_every_comment_and_all_other_entries():
	var random = RandomNumberGenerator.new()
	for run in 30:
		random.seed = run
		var text = AWKWARD if run % 3 else ThorpRules.built_in_text("starter")
		var comments = comments_in(text)
		for step in 8:
			var people = ThorpToml.parse(text).person
			var person = people[random.randi() % people.size()]
			var changes = random_change(random, person)
			var edited = ThorpTomlEdit.with_fields(text, "person", person.key, changes)
			check.that(edited != null, "%s of %s in\n%s" % [changes, person.key, text])
			text = edited if edited != null else text
		check.equal(comments_in(text), comments)


func test_damaged_text_is_left_alone_or_edited_rightly():
	var random = RandomNumberGenerator.new()
	var edits = 0
	for run in 600:
		random.seed = run
		var at = random.randi() % AWKWARD.length()
		var text = AWKWARD.left(at) + ["", "[", "]", ",", "\n", '"', "#", "=", "{", "."][run % 10] + AWKWARD.substr(at + random.randi() % 3)
		var edited = ThorpTomlEdit.with_fields(text, "person", "cy", {"schedule": [{"from": "09:00"}], "age": 5})
		if edited != null:
			edits += 1
			check.equal(ThorpToml.parse(edited).person[-1].age, 5)
	check.that(edits > 100 and edits < 600, edits)


func test_one_changed_entry_of_a_schedule_changes_one_line():
	var before = ThorpRules.built_in_text("starter")
	var schedule = ThorpToml.parse(before).person[0].schedule
	schedule[1].from = "12:30"
	var after = ThorpTomlEdit.with_fields(before, "person", "baker", {"schedule": schedule})
	var changed = Array(after.split("\n", false)).filter(func(line): return line not in before)
	check.that(changed.size() == 1 and '{ from = "12:30", activity = "eat" },' in changed[0] and "# At home" in changed[0], changed)


func test_an_entry_leaves_with_its_comments_and_comes_back_with_them():
	var fields = ThorpToml.parse(AWKWARD).person[0]
	var remarks = ThorpTomlEdit.remarks_on(AWKWARD, "person", "ann")
	var without = ThorpTomlEdit.without_entry(AWKWARD, "person", "ann")
	check.equal(ThorpToml.parse(without).person.size(), 2)
	check.equal(comments_in(ThorpTomlEdit.with_entry(without, "person", fields, remarks)), comments_in(AWKWARD))


func test_an_entry_with_no_header_is_refused():
	check.equal(ThorpTomlEdit.with_fields('person = [{ key = "a" }]', "person", "a", {"age": 3}), null)


func test_a_town_file_is_a_resource_that_keeps_its_line_endings_and_other_toml_is_none():
	var bytes = (String.chr(0xFEFF) + '[[place]]\r\nkey = "é"\r\n').to_utf8_buffer()
	ThorpSaver.replace_file("user://crlf.toml", bytes)
	var file = load("user://crlf.toml")
	check.equal([file is ThorpFile, file.text, file.is_unsaved()], [true, '[[place]]\nkey = "é"\n', false])
	file.text += "at = [1, 2]\n"
	check.equal([file.is_unsaved(), ResourceSaver.save(file), file.is_unsaved()], [true, OK, false])
	check.equal(FileAccess.get_file_as_bytes("user://crlf.toml"), bytes + "at = [1, 2]\r\n".to_utf8_buffer())
	check.that(not ResourceLoader.exists(write("user://deploy.toml", 'token = "x"\n')))


func test_saving_keeps_what_another_program_wrote_meanwhile():
	DirAccess.make_dir_absolute("user://both")
	var file = load(write("user://both/town.toml", "people = 1\n"))
	file.text = "people = 2\n"
	write("user://both/town.toml", "people = 3\n")
	ResourceSaver.save(file)
	var texts = Array(DirAccess.get_files_at("user://both")).map(func(name): return FileAccess.get_file_as_string("user://both/" + name))
	check.equal(texts, ["people = 2\n", "people = 3\n"])
