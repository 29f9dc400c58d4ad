extends "res://case.gd"
## Each player is a branch of the tree with a multiplayer of its own, on loopback.

var port = 0


func add_player(peer):
	var branch = add(Node.new())
	var api = SceneMultiplayer.new()
	get_tree().set_multiplayer(api, branch.get_path())
	branch.tree_exiting.connect(get_tree().set_multiplayer.bind(null, branch.get_path()))
	api.multiplayer_peer = peer
	var town = add_town({town_file = "starter", people = 30, threaded = true}, branch)
	return add(ThorpSession.new(), {name = "Session", town = town}, branch)


func add_host():
	var peer = ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	check.equal(peer.create_server(0), OK)
	port = peer.host.get_local_port()
	return add_player(peer)


func client_peer():
	var peer = ENetMultiplayerPeer.new()
	check.equal(peer.create_client("127.0.0.1", port), OK)
	return peer


func test_a_guest_shares_the_town_to_the_bit():
	var host = add_host()
	var guest = add_player(client_peer())
	guest.town.town_file = ""
	guest.town.command_failed.connect(func(_event): pass)
	host.town.command_failed.connect(func(_event): pass)
	add_part(ThorpAvatar.new(), Vector3(30, 0, -25), {key = "visitor", town = guest.town})
	check.that(host.host() and guest.join("visitor"))
	await check.soon(func(): return host.town.find_person("visitor") != 0)
	check.equal(events_of("player_joined")[0].subject, "visitor")

	guest.town.kill("baker")
	await check.soon(func(): return not events_of("command_failed").is_empty())
	host.town.grant(1, ThorpSession.Rights.PEOPLE)
	await check.soon(func(): return host.town.get_session().guests[0].rights != 0)
	guest.town.kill("baker")
	await check.soon(func(): return events_of("died").size() == 2)

	host.town.set_speed(0)
	await check.soon(func(): return guest.town.get_summary() == host.town.get_summary())
	check.equal(guest.town.get_session().repairs, 0)
	guest.town.stop()
	await check.soon(func(): return not events_of("player_left").is_empty() or not host.town.get_session().guests[0].connected)


func test_a_guest_comes_back_over_a_new_peer():
	var host = add_host()
	var guest = add_player(client_peer())
	check.that(host.host() and guest.join())
	await check.soon(guest.town.is_running)
	host.multiplayer.multiplayer_peer.disconnect_peer(guest.multiplayer.get_unique_id())
	await check.soon(func(): return guest.town.get_clock().cut_off)
	guest.multiplayer.multiplayer_peer = client_peer()
	host.town.kill("baker")
	await check.soon(func(): return events_of("died").size() == 2)


func test_a_guest_whom_nobody_hosts_gives_up():
	add_host()
	var guest = add_player(client_peer())
	guest.patience = 0.3
	guest.join()
	var cause = await guest.town.join_failed
	check.that("does not answer" in cause, cause)
	check.that(not guest.host())
	check.error("server peer")


## A host and a guest of a town whose snapshot is many times a WebSocket's buffers.
func add_large_game(kind, buffer_bytes = 0):
	var players = []
	if kind == "ENet":
		players = [add_host(), add_player(client_peer())]
	else:
		var server = WebSocketMultiplayerPeer.new()
		var client = WebSocketMultiplayerPeer.new()
		if buffer_bytes > 0:
			client.inbound_buffer_size = buffer_bytes
		check.equal(server.create_server(free_tcp_port(), "127.0.0.1"), OK)
		check.equal(client.create_client("ws://127.0.0.1:%d" % port), OK)
		players = [add_player(server), add_player(client)]
	players[0].town.town_file = "res://towns/wide.toml"
	players[0].town.people = 5000
	players[0].town.set_speed(0)
	check.that(players[0].host())
	var save = await players[0].town.make_save()
	check.that(save.size() > 8 * 65535, save.size())
	return players


func free_tcp_port():
	var probe = TCPServer.new()
	check.equal(probe.listen(0, "127.0.0.1"), OK)
	port = probe.get_local_port()
	probe.stop()
	return port


## Until `condition` holds, each side in turn goes unpolled for a while, though its session runs.
func poll_in_fits(players, condition):
	get_tree().multiplayer_poll = false
	await check.soon(func():
		@warning_ignore("integer_division")
		players[Engine.get_process_frames() / 8 % 2].multiplayer.poll()
		return condition.call())
	get_tree().multiplayer_poll = true


func share_a_large_town(kind, buffer_bytes = 0):
	var players = await add_large_game(kind, buffer_bytes)
	var host = players[0]
	var guest = players[1]
	guest.join()
	await poll_in_fits(players, guest.town.is_running)
	host.town.grant(1, ThorpSession.Rights.PEOPLE)
	await check.soon(func(): return host.town.get_session().get("guests", [{}])[0].get("rights", 0) != 0)

	# Some 100 KB of commands go up, and come down again.
	host.town.set_speed(1)
	var tags = range(8).map(func(tag): return str(tag).repeat(100))
	var count = 120
	for index in count:
		guest.town.add_person("extra %d" % index, Vector3(10 + index, 0, -10), {tags = tags})
	await poll_in_fits(players, func(): return events_of("person_added").size() == 2 * count)
	host.town.set_speed(0)
	await check.soon(func(): return not host.town.get_summary().is_empty() and guest.town.get_summary() == host.town.get_summary())
	check.equal(events_of("diverged") + events_of("resynced"), [])
	check.equal([host._last_link, guest._last_link], [1, 1])


func test_a_large_town_goes_over_enet():
	await share_a_large_town("ENet")


func test_a_large_town_goes_over_websockets():
	await share_a_large_town("WebSocket")


## On loopback the system holds all that a slow link would leave in Godot's buffer, so this counts it.
func test_a_guest_who_does_not_answer_is_sent_no_more_than_a_buffer_holds():
	var players = await add_large_game("WebSocket")
	players[1].join()
	await check.soon(func(): return players[1]._last_link == 1)
	get_tree().multiplayer_poll = false
	var socket = players[1].multiplayer.multiplayer_peer
	var sent = {bytes = 0, frames = 0}
	await check.soon(func():
		players[0].multiplayer.poll()
		socket.poll()
		while socket.get_available_packet_count() > 0:
			sent.bytes += socket.get_packet().size()
		sent.frames += int(sent.bytes > 8000)
		return sent.frames > 60)
	check.that(sent.bytes <= socket.outbound_buffer_size / 2, sent)
	get_tree().multiplayer_poll = true


func test_a_guests_smaller_buffer_is_heeded():
	var players = await add_large_game("WebSocket", 16383)
	players[1].join()
	await check.soon(players[1].town.is_running)
	check.equal(players[1]._last_link, 1)


func test_a_line_sends_no_more_than_there_is_room_for_and_all_before_it_ends():
	var sender = ThorpLine.new(1, ThorpLine.USUAL_ROOM_BYTES)
	var hearer = ThorpLine.new(1, ThorpLine.USUAL_ROOM_BYTES)
	var dice = Crypto.new()
	var messages = [32768, 1, 8000, 8001, 32768].map(dice.generate_random_bytes)
	messages.map(sender.post)
	sender.is_closing = true
	var heard = []
	while not sender.has_ended():
		var bytes = 0
		for piece in sender.take_pieces() + sender.take_pieces():
			bytes += piece[0].size()
			heard.append(hearer.hear(piece[0], piece[1]))
		check.that(bytes > 0 and bytes < 32768, bytes)
		sender.make_room(hearer.take_answer())
	check.that(heard.filter(func(message): return not message.is_empty()) == messages)
