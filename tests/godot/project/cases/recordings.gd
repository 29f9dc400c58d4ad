extends "res://case.gd"

const PATH: String = "user://test.replay"


## Gives what `replay_ended` said.
func play_back(town: ThorpTown, recording: PackedByteArray) -> String:
	var faults: Array[String] = []
	town.replay_ended.connect(func(fault: String) -> void: faults.append(fault))
	check.that(town.start_replay(recording) and town.role == ThorpTown.Role.REPLAY)
	town.set_speed(1000)
	await check.soon(func() -> bool: return not faults.is_empty())
	await check.frames(3)
	check.equal(faults.size(), 1)
	return faults[0]


func test_a_threaded_town_records_itself_and_is_played_back() -> void:
	var town: ThorpTown = add_town({town_file = "starter", threaded = true, recording_file = PATH})
	add_part(ThorpAvatar.new(), Vector3(30, 0, -25))
	add_part(ThorpObserver.new(), Vector3(30, 0, -25))
	var bodies: ThorpBodies = add_part(ThorpBodies.new(), Vector3.ZERO, {scene = scene_of(Node3D.new())})
	town.start()
	town.set_speed(20)
	town.set_variable("rain", 1)
	await check.soon(func() -> bool: return town.get_clock().seconds > 5)
	town.stop()
	town.town_file = "station"  # A recording brings its own town.
	check.equal(await play_back(town, FileAccess.get_file_as_bytes(PATH)), "")
	check.that(town.get_clock().seconds > 5 and not town.get_clock().cut_short)
	check.equal(town.get_variable("rain"), 1.0)
	check.that(bodies.instance_of(town.find_person("player")) != null)
	check.equal(town.kill("baker"), 0)
	check.error("replay")


func test_a_town_that_is_freed_finishes_its_file() -> void:
	var town: ThorpTown = add_town({recording_file = PATH})
	town.start()
	town.step(3)
	town.free()
	town = add_town()
	check.equal(await play_back(town, FileAccess.get_file_as_bytes(PATH)), "")
	check.equal([town.get_clock().seconds, town.get_clock().cut_short], [3.0, false])


func test_pieces_that_a_game_takes_play_to_the_same_hash() -> void:
	var town: ThorpTown = add_town({town_file = "starter", people = 10, records = true})
	town.start()
	town.kill("baker")
	town.step(20)
	check.that(town.mark_recording())
	town.step(5)
	var first: PackedByteArray = town.take_recording()
	town.step(20)
	var whole: PackedByteArray = first + town.take_recording(true)
	var recorded: String = town.get_summary().hash
	check.equal(await play_back(town, whole), "")
	check.equal(town.get_summary().hash, recorded)

	var cut: ThorpTown = add_town()
	check.equal(await play_back(cut, first), "")
	check.that(cut.get_clock().cut_short and cut.get_clock().seconds <= 25)

	whole[first.size() - 1] ^= 1
	check.that(await play_back(add_town(), whole) != "")


func test_what_cannot_be_recorded_or_played_says_why() -> void:
	var town: ThorpTown = add_town()
	town.start()
	check.that(town.take_recording().is_empty() and "record" in town.get_last_error())
	check.that(not town.start_replay(PackedByteArray()))
	check.error("empty")
	check.that(not town.start_replay(town.get_save()) and town.role == ThorpTown.Role.ALONE)
	check.error("recording")
	town.recording_file = "user://no/such/folder.replay"
	check.that(town.start())
	check.error("cannot record to user://no/such/folder.replay")
