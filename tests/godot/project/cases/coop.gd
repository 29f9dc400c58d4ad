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
