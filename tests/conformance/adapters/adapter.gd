# Plays trials in the GDScript runtime. See ../README.md.
extends SceneTree

const Chart = preload("res://addons/statewick/runtime/chart.gd")
const Code = preload("res://addons/statewick/runtime/code.gd")
const JsonReader = preload("res://addons/statewick/runtime/json_reader.gd")
const JsonWriter = preload("res://addons/statewick/runtime/json_writer.gd")
const Machine = preload("res://addons/statewick/runtime/machine.gd")

const SIGNALS = {"rest": "rested", "log": "logged", "fault": "faulted", "warning": "warned"}
const METHODS = {
	"seconds": "advance_seconds", "set": "set_variable", "seed": "set_seed", "isActive": "is_active"
}
const NO_ARGUMENT = {}

var trial
var chart
var machine
var lines
var calls
var faults
var rolls
var stubs
var hooks
# All that were started, oldest first, each with its name.
var tasks
var instant_outcomes


class Hook:
	var player
	var name
	var reaction
	var reactions_left = 3
	var signal_name = ""
	var number = 0

	func on_change(change):
		return react([change.state, change.source, change.target, change.event, change.params])

	func on_rest():
		react([])

	func on_value(value):
		react([value])

	func listener():
		return on_rest if signal_name == "rested" else on_value

	func react(told):
		player.calls.append([name] + told)
		if reaction is Array and reactions_left > 0:
			reactions_left -= 1
			player.perform(reaction)
		return not (reaction is String and reaction == "veto")


func _init():
	var arguments = OS.get_cmdline_user_args()
	var output = FileAccess.open(arguments[1], FileAccess.WRITE)
	var reader = JsonReader.new()
	var usual_runs = Code.runs_before_writing
	var texts = FileAccess.get_file_as_string(arguments[0]).split("\n", false)
	for number in texts.size():
		trial = reader.read(texts[number])
		# Few trials run any code often enough to have it written out, which is too slow to do in all.
		Code.runs_before_writing = 1 if number % 11 == 0 else usual_runs
		output.store_line(JsonWriter.write(play()))
	output.close()
	hooks = {}
	machine = null
	quit()


func play():
	lines = []
	calls = []
	faults = []
	rolls = []
	stubs = {}
	hooks = {}
	tasks = []
	instant_outcomes = {}
	var methods = {}
	for name in trial.commands + trial.queries.keys():
		# Only a function with no first arguments is called by written code.
		methods[name] = [self, "serve", name] if trial.has("variant") else server_of(name)
	for name in trial.get("tasks", []):
		methods[name] = [self, "begin", name]
	chart = Chart.new(FileAccess.get_file_as_string(trial["export"]))
	if trial.has("variant"):
		chart = chart.variant(trial.variant)
	machine = Machine.new(chart, null, methods)
	if machine.error != "":
		return [{"error": machine.error}]
	machine.set_dice(self)
	machine.faulted.connect(note_fault)
	machine.warned.connect(func(_message): pass)
	machine.message_sent.connect(note_message)
	for each in trial.calls:
		var line = perform(each)
		if line != null:
			report(line)
	return lines


func report(line):
	line.time = machine.time()
	line.status = machine.status()
	line.active = machine.active_leaves()
	line.vars = {}
	for name in trial.variables:
		line.vars[name] = machine.get_variable(name)
	line.calls = calls
	line.faults = faults
	lines.append(line)
	calls = []
	faults = []


func server_of(name):
	return func(first = NO_ARGUMENT, second = NO_ARGUMENT, third = NO_ARGUMENT, fourth = NO_ARGUMENT):
		return serve(name, first, second, third, fourth)


# Before Godot 4.5, no method takes any number of arguments.
func serve(name, first = NO_ARGUMENT, second = NO_ARGUMENT, third = NO_ARGUMENT, fourth = NO_ARGUMENT):
	var values = []
	for value in [first, second, third, fourth]:
		if not (value is Dictionary):
			values.append(value)
	if not trial.queries.has(name):
		calls.append([name] + values)
		return null
	for stub in stubs.get(name, []):
		if starts_with(values, stub[0]):
			return stub[1]
	return trial.queries[name]


# The handle comes after the chart's arguments.
func begin(name, first, second = NO_ARGUMENT, third = NO_ARGUMENT, fourth = NO_ARGUMENT, fifth = NO_ARGUMENT):
	var values = [first, second, third, fourth, fifth].filter(func(value): return not (value is Dictionary))
	var task = values.pop_back()
	calls.append([name] + values)
	tasks.append([name, task])
	task.cancelled.connect(func(): calls.append(["@cancel", name]))
	if instant_outcomes.has(name):
		var succeeds = instant_outcomes[name]
		instant_outcomes.erase(name)
		end(task, succeeds)


func end(task, succeeds):
	if succeeds:
		task.succeed()
	else:
		task.fail()


func finish(name, older, succeeds):
	var running = tasks.filter(func(each): return each[0] == name and each[1].is_running())
	if older < running.size():
		end(running[older][1], succeeds)


func starts_with(values, wanted):
	for position in wanted.size():
		if values[position] != wanted[position]:
			return false
	return true


func note_fault(message):
	faults.append(message)


func note_message(event, recipient, params):
	var entry = ["@send", event, recipient]
	for name in trial.eventParams[event]:
		entry.append(params[name])
	calls.append(entry)


func random(_low, _high):
	return take_roll(TYPE_INT, "an int")


func chance(_probability):
	return take_roll(TYPE_BOOL, "a bool")


func take_roll(type, with_article):
	var roll = rolls.pop_front()
	if roll == null or typeof(roll) == type:
		return roll
	var words = [JsonWriter.write(roll), with_article]
	faults.append("the roll %s was not used, because this draw needs %s" % words)
	return null


func add_hook(name, kind, state, target, reaction):
	var hook = Hook.new()
	hook.player = self
	hook.name = name
	hook.reaction = reaction
	hooks[name] = hook
	if kind in SIGNALS:
		hook.signal_name = SIGNALS[kind]
		machine.connect(hook.signal_name, hook.listener())
	elif kind == "change":
		hook.number = machine.on_change(state, target, hook, "on_change")
	else:
		hook.number = machine.call("on_" + kind, state, hook, "on_change")


func remove_hook(hook):
	machine.remove_hook(hook.number)
	if hook.signal_name != "" and machine.is_connected(hook.signal_name, hook.listener()):
		machine.disconnect(hook.signal_name, hook.listener())


# Returns what the call adds to the line of `run --json`, if it has one.
func perform(whole_call):
	var values = whole_call.duplicate()
	var name = values.pop_front()
	match name:
		"roll":
			rolls.append(values[0])
		"stub":
			stubs[values[0]] = [[values[1], values[2]]] + stubs.get(values[0], [])
		"hook":
			callv("add_hook", values)
		"unhook":
			remove_hook(hooks[values[0]])
		"data":
			lines.append({"answer": chart.data(values[0])})
		"constant":
			lines.append({"answer": chart.constant(values[0])})
		"translate":
			machine.set_translator(func(text): return values[0].get(text, ""))
		"instantly":
			instant_outcomes[values[0]] = values[1]
		"late":
			for each in tasks.filter(func(started): return not started[1].is_running()):
				end(each[1], values[0])
		"recording":
			lines.append({"recording": machine.recording()})
		"reload":
			return reload(values[0], values[1])
		"finish":
			callv("finish", values)
			return {}
		_:
			return outcome_of(name, machine.callv(METHODS.get(name, name), values))
	return null


func reload(text, keys):
	var losses = chart.reload(text)
	if chart.reload_error != "":
		lines.append({"error": chart.reload_error})
		return null
	lines.append({"losses": losses})
	trial.merge(keys, true)
	return {}


func outcome_of(name, result):
	if name in ["save", "restore"]:
		var key = "save" if name == "save" else "losses"
		lines.append({key: result} if machine.error == "" else {"error": machine.error})
		if name == "restore" and machine.error == "":
			return {}
		return null
	if name in ["can", "isActive"]:
		lines.append({"answer": result})
		return null
	if name == "step" or (name == "send" and not trial.isStepped):
		return {"accepted": result == Machine.Reply.ACCEPTED}
	if name in ["set", "seed", "reset", "record"]:
		return null
	return {}
