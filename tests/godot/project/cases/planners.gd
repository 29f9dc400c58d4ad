extends "res://case.gd"

var ledgers: Array[Dictionary] = []


func add_planned_town(plan: Callable, threaded: bool = false) -> ThorpTown:
	var town: ThorpTown = add_town({town_file = "starter", mods = ["res://towns/taxed.toml"], threaded = threaded})
	town.set_planner("steward", plan.bind(town))
	check.that(town.start())
	return town


func raise_the_tax(ledger: Dictionary, town: ThorpTown) -> bool:
	check.equal(OS.get_thread_caller_id(), OS.get_main_thread_id())
	ledgers.append(ledger)
	town.set_variable("tax", ledger.variables.tax + 1)
	town.set_labels("baker", {tags = ["taxed"]})
	return true


func test_the_answer_runs_when_it_is_due() -> void:
	var town: ThorpTown = add_planned_town(raise_the_tax)
	while ledgers.is_empty():
		town.step(0.05)
	check.equal([town.get_variable("tax"), ledgers[0].people], [0.0, 5])
	town.step(0.4)
	check.equal(town.get_variable("tax"), 1.0)
	check.equal(town.people_tagged("taxed"), PackedInt64Array([town.find_person("baker")]))


func test_a_threaded_town_calls_it_on_the_main_thread() -> void:
	var town: ThorpTown = add_planned_town(raise_the_tax, true)
	town.set_speed(5)
	await check.soon(func() -> bool: return town.get_variable("tax") >= 3)
	await check.soon(func() -> bool: return town.people_tagged("taxed").size() == 1)


func test_a_town_stops_and_loads_while_its_planner_waits_for_a_frame() -> void:
	var town: ThorpTown = add_planned_town(raise_the_tax, true)
	town.set_speed(100)
	while town.get_summary().get("seconds", 0) < 3:
		OS.delay_msec(10)
	check.that(town.start(town._ask_patiently(town.get_save)))
	OS.delay_msec(100)
	town.stop()
	check.equal(ledgers, [] as Array[Dictionary])


func test_an_answer_counts_only_if_the_planner_returns_true() -> void:
	for result: Variant in [false, null]:
		events.clear()
		var town: ThorpTown = add_planned_town(func(_ledger: Dictionary, its_town: ThorpTown) -> Variant:
			its_town.set_variable("tax", 9)
			return result
		)
		while events_of("planner_failed").is_empty() and town.get_clock().seconds < 5:
			town.step(0.05)
			town.emit_events()
		check.equal([town.get_variable("tax"), events_of("planner_failed")[0].subject], [0.0, "steward"])
	check.error("the planner 'steward' failed: true or false was wanted")


func test_a_planner_may_only_send_commands() -> void:
	for threaded: bool in [false, true]:
		var town: ThorpTown = add_planned_town(func(_ledger: Dictionary, its_town: ThorpTown) -> bool:
			for forbidden: Callable in [its_town.get_summary, its_town.stop, its_town.start, its_town._close,
					its_town.step.bind(1), its_town.reload_files, its_town.set_speed.bind(2)]:
				forbidden.call()
				check.error("a planner may only send commands")
			its_town.set_variable("tax", 9)
			return true
		, threaded)
		town.set_speed(5)
		await check.soon(func() -> bool: return town.get_variable("tax") == 9)
		town.stop()


func test_a_command_that_thorp_refuses_names_its_planner() -> void:
	var town: ThorpTown = add_planned_town(func(ledger: Dictionary, its_town: ThorpTown) -> bool:
		its_town.set_rate(3)
		return raise_the_tax(ledger, its_town)
	)
	while ledgers.is_empty():
		town.step(0.05)
	town.step(0.4)
	check.error("the planner 'steward': set_rate: ")
	check.equal(town.get_variable("tax"), 1.0)


func test_a_planner_that_the_town_lacks_stops_the_start() -> void:
	var town: ThorpTown = add_town()
	town.set_planner("reeve", raise_the_tax.bind(town))
	check.that(not town.start())
	check.error("reeve")
	town.set_planner("reeve", Callable())
	check.that(town.start())


func test_a_step_outlasts_a_planner_that_frees_its_town() -> void:
	var scene: Node = add(Node.new())
	var town: ThorpTown = add_planned_town(func(_ledger: Dictionary, its_town: ThorpTown) -> bool:
		its_town.set_variable("tax", 9)
		its_town.get_parent().free()
		return true
	)
	town.reparent(scene)
	town.step(1.1)
	check.that(not is_instance_valid(town))
	check.error("a planner may only send commands")
