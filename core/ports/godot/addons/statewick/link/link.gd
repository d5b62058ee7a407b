extends RefCounted
## Lets the editor watch and drive the game's machines. The manual's page on the protocol has the messages.

const SwBreakpoints = preload("../runtime/breakpoints.gd")
const SwCensus = preload("../runtime/census.gd")
const SwChannel = preload("channel.gd")
const SwContext = preload("../runtime/context.gd")
const SwEdits = preload("edits.gd")
const SwFaultReport = preload("fault_report.gd")
const SwMachine = preload("../runtime/machine.gd")
const SwOrder = preload("order.gd")
const SwRemoteControl = preload("remote_control.gd")
const SwRoster = preload("roster.gd")

const PROTOCOL_VERSION: int = 1
## For a machine that is recorded only because the editor asks.
const RECORDING_LIMIT: int = 2000
const MOST_FAULTS_WAITING: int = 100

## Empty, or why it does nothing.
var error: String = ""

var _channel: SwChannel
var _roster: SwRoster
var _edits: SwEdits
var _on_pause: Callable
var _is_paused: bool = false
var _is_polling: bool = false
var _is_time_to_tell: bool = false
var _is_closed: bool = false
var _faults: Array[SwFaultReport] = []

# These last as long as the editor does. The first two are numbers of machines, or 0.
var _watched: int = 0
var _hit: int = 0
var _records_all: bool = false
var _breakpoints: Array[SwBreakpoints] = []
# Rises when either of the last two changes.
var _revision: int = 0


## The transport has the methods of tcp_transport.gd. The options are `name`, `token` and `on_pause`.
func _init(transport: Object, options: Dictionary = {}) -> void:
	_on_pause = options.get("on_pause", Callable())
	var hello := {
		"type": "hello",
		"version": PROTOCOL_VERSION,
		"game": str(options.get("name", "A Godot game")),
		"token": str(options.get("token", "")),
		"canPause": _on_pause.is_valid(),
	}
	_channel = SwChannel.new(transport, hello)
	_roster = SwRoster.new(_channel)
	_edits = SwEdits.new(_channel)
	if SwCensus.listener.is_valid():
		error = "the game has a link already; close that one first"
		_is_closed = true
		return
	_channel.received.connect(_obey)
	_channel.lost.connect(_forget_editor)
	SwCensus.listener = _add
	for machine: SwMachine in SwCensus.machines():
		_add(machine)


func has_editor() -> bool:
	return _channel.is_welcome


func is_paused() -> bool:
	return _is_paused


## Call it in every frame, during a pause too.
func poll() -> void:
	if _is_polling or _is_closed:
		return
	_is_polling = true
	_channel.receive()
	for fault in _faults:
		fault.complete()
	_is_time_to_tell = not _is_time_to_tell
	# While the editor is behind, what it would hear waits in the machines, and only the latest is told.
	if not has_editor() or _channel.flush():
		if _is_time_to_tell or _hit != 0 or _faults:
			_tell_of_watched()
			for machine in _roster.next_share():
				_visit(machine)
			_tell_of_trouble()
		_roster.tell()
	_channel.flush()
	_is_polling = false


## Tells what it still can, hangs up, and lifts every pause and override.
func close() -> void:
	if _is_closed:
		return
	# A game that is ending may not be fit to obey any more.
	_channel.received.disconnect(_obey)
	_is_time_to_tell = false
	poll()
	_is_closed = true
	SwCensus.listener = Callable()
	_channel.close()
	_faults.clear()
	for machine in _roster.all():
		machine._context.listing = null


func _add(machine: SwMachine) -> void:
	_roster.add(machine).on_fault = _note_fault
	_equip(machine)


func _note_fault(number: int, message: String) -> void:
	var machine := _roster.find(number)
	if machine and _faults.size() < MOST_FAULTS_WAITING:
		machine._context.listing.has_faulted = true
		_faults.append(SwFaultReport.new(machine, message))


# Gives a machine the recorder and the breakpoints that the editor wants it to have, and no more.
func _equip(machine: SwMachine) -> void:
	var context := machine._context
	var number := context.listing.number
	context.listing.revision = _revision
	var breakpoints: SwBreakpoints = null
	for each in _breakpoints:
		if each.chart_id == context.definition.id and (each.machine == 0 or each.machine == number):
			breakpoints = each
			break
	if breakpoints or _records_all or number == _watched:
		machine._begin_recording(RECORDING_LIMIT)
	elif machine._recorder and not machine._recorder.is_kept:
		machine._stop_recording()
	if context.notes:
		context.notes.breakpoints = breakpoints
		context.notes.on_hit = _stop_at.bind(number) if breakpoints else Callable()


func _visit(machine: SwMachine) -> void:
	var listing := machine._context.listing
	if listing and _channel.is_welcome and listing.definition_id == 0:
		_edits.catch_up(machine._chart)
	# A callback of a reload may have closed the link.
	if not _is_closed:
		if listing.revision != _revision:
			_equip(machine)
		_roster.visit(machine)


# Tells of a machine out of its turn. Returns null if it is gone.
func _mention(number: int) -> SwMachine:
	var machine := _roster.find(number)
	if machine:
		_visit(machine)
	_roster.tell()
	return null if _is_closed else machine


func _tell_of_watched() -> void:
	var machine := _mention(_watched)
	if machine == null or machine._context.is_in_call:
		return
	# The game may have stopped its recording.
	_equip(machine)
	var message := machine._recorder.take_unsent()
	if message["text"] != "":
		message.merge({"type": "lines", "machine": _watched})
		_channel.send(message)


func _tell_of_trouble() -> void:
	if _mention(_hit):
		_channel.send({"type": "hit", "machine": _hit})
	_hit = 0
	# One at a time, since each may bring a whole recording.
	while _faults and has_editor() and _channel.flush():
		var fault: SwFaultReport = _faults.pop_front()
		fault.complete()
		var machine := _mention(fault.number)
		if machine == null:
			_roster.recall(fault.number, fault.export_text, fault.variant_name, fault.name)
		_channel.send(
			{"type": "fault", "machine": fault.number, "message": fault.message, "recording": fault.recording}
		)


func _set_paused(pauses: bool) -> void:
	if pauses != _is_paused:
		_is_paused = pauses
		_channel.send({"type": "paused", "paused": pauses})
		if _on_pause.is_valid():
			_on_pause.call(pauses)


func _stop_at(number: int) -> void:
	if not _is_paused:
		_hit = number
		_set_paused(true)


func _watch(number: int) -> void:
	var before := _roster.find(_watched)
	_watched = number if _roster.find(number) else 0
	if before:
		before._context.override(SwContext.NO_OVERRIDES)
		if before._recorder:
			before._recorder.drop_unsent()
		_equip(before)


func _set_breakpoints(list: Array) -> void:
	_breakpoints = []
	for json: Variant in list:
		var entry := SwOrder.new(json)
		var breakpoints := SwBreakpoints.new()
		breakpoints.chart_id = entry.text("chart")
		breakpoints.machine = entry.number("machine")
		breakpoints.states = entry.texts("states")
		breakpoints.transitions = entry.texts("transitions")
		breakpoints.events = entry.texts("events")
		_breakpoints.append(breakpoints)
	_revision += 1
	# At once, or a machine would stop at one that is gone.
	for machine in _roster.all():
		if machine._recorder:
			_equip(machine)


# A lost link lifts every pause and override.
func _forget_editor() -> void:
	_records_all = false
	_hit = 0
	_set_breakpoints([])
	_watch(0)
	_edits.forget()
	_roster.forget_editor()
	var waiting := _faults.map(func(fault: SwFaultReport) -> int: return fault.number)
	for machine in _roster.all():
		machine._context.listing.has_faulted = waiting.has(machine._context.listing.number)
	_set_paused(false)


func _obey(message: Dictionary) -> void:
	var order := SwOrder.new(message)
	if order.text("type") in ["record", "breakpoints", "reload"]:
		_roster.hurry()
	match order.text("type"):
		"record":
			_records_all = order.flag("all")
			_revision += 1
		"breakpoints":
			_set_breakpoints(order.list("list"))
		"watch":
			_watch(order.number("machine"))
		"pause":
			_set_paused(order.flag("paused"))
		"reload":
			# A reload ends the recording.
			_tell_of_watched()
			for fault in _faults:
				fault.complete()
			_edits.take(order.text("chart"), order.text("name"), order.text("export"), _roster.all())
		_:
			var machine := _roster.find(_watched)
			if machine and order.number("machine") == _watched:
				SwRemoteControl.act_on(machine, order)
