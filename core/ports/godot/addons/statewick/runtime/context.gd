extends RefCounted
## Everything that differs between two machines of one chart, and what their code can do.

const SwCallNotes = preload("call_notes.gd")
const SwCallback = preload("callback.gd")
const SwCode = preload("code.gd")
const SwDefinition = preload("definition.gd")
const SwEnvelope = preload("envelope.gd")
const SwEvent = preload("event.gd")
const SwGenerator = preload("generator.gd")
const SwHook = preload("hook.gd")
const SwListing = preload("listing.gd")
const SwOngoing = preload("ongoing.gd")
const SwState = preload("state.gd")
const SwText = preload("text.gd")
const SwValues = preload("values.gd")

# Shared, since each empty list would cost a machine memory.
const NO_HOOKS: Array[SwHook] = []
const NO_PARAMS: Array = []
const NO_OVERRIDES: Dictionary = {}
const NOWHERE: int = -1

## The machine's signals. A context that only looks ahead has none.
var faulted: Signal
var warned: Signal
var logged: Signal
var message_sent: Signal
## One for each host function.
var bindings: Array[SwCallback] = []
var definition: SwDefinition
var agent_name: String
var dice: Object = null
var translator: SwCallback = null
## A list is replaced, never changed, so a hook may add or remove others.
var leave_hooks: Array[SwHook] = NO_HOOKS
var change_hooks: Array[SwHook] = NO_HOOKS
var enter_hooks: Array[SwHook] = NO_HOOKS
## Null unless the game is linked.
var listing: SwListing = null
## By query: the editor's answers, which take the place of the game's.
var overrides: Dictionary = NO_OVERRIDES
## Rises whenever the active states may have changed.
var moves: int = 0

var status: String = "not started"
var random: int = SwGenerator.seeded(0)
var values: Array
## In document order, from the root.
var active: Array[SwState] = []
## By the index of its parent: the states that were active when a history was last left.
var memories: Dictionary = {}
## By the index of their owner: the push-down stacks that hold records. A record is a list of states.
var stacks: Dictionary = {}
var raised: Array[SwEnvelope] = []
var queue: Array[SwEnvelope] = []
## By due time, and then in the order in which they were started.
var timers: Array[SwEnvelope] = []
var ongoing: SwOngoing = null
var event: SwEvent
var params: Array = NO_PARAMS
var sender: Variant = null
## GDScript has no exceptions. After a fault the code runs on to its end, but nothing in it has an effect.
var has_failed: bool = false
var _failure: String = ""
# The host function that each site of the frame calls.
var _sites: Array = NO_PARAMS

# What a quiet frame reads comes last, beside the scheduler's part of it, to share few cache lines.
var now: int = 0
## A frame that ends before this instant is quiet. Whatever could change that sets it to 0.
var quiet_until: int = 0
var tick_length: int = 0
## Null unless the machine is recorded.
var notes: SwCallNotes = null
## For each host function: what written code may call directly, or else an empty Callable.
var callables: Array[Callable] = []
var rested: Signal
## For a recorded quiet frame: a bit for each site that has called the game since the notes caught up.
var sites_passed: int = 0
# The place on the tape where that frame began, until the notes know of it.
var _unnoted_from: int = NOWHERE


func _init(own_definition: SwDefinition) -> void:
	definition = own_definition
	# Now, so that it lies near the rest in memory.
	callables.resize(definition.host.size())
	agent_name = definition.name
	values = definition.initial_values.duplicate()
	event = definition.no_event


func bind_to(new_bindings: Array[SwCallback]) -> void:
	bindings = new_bindings
	callables.resize(bindings.size())
	for index in bindings.size():
		var binding := bindings[index]
		callables[index] = Callable() if binding.first_arguments or overrides else binding.callable


func override(answers: Dictionary) -> void:
	overrides = answers
	bind_to(bindings)


## Makes it as new, but for what the game gave it. No task may be running.
func reset() -> void:
	status = "not started"
	now = 0
	quiet_until = 0
	random = SwGenerator.seeded(0)
	values = definition.initial_values.duplicate()
	active = []
	moves += 1
	memories = {}
	stacks = {}
	raised = []
	queue = []
	timers = []
	event = definition.no_event
	params = NO_PARAMS
	sender = null
	if ongoing:
		ongoing = SwOngoing.new(ongoing.finisher)


## Comes before anything else uses the notes, since a quiet frame leaves them behind. It ends the quiet.
func catch_up_notes() -> void:
	quiet_until = 0
	if notes and _unnoted_from != NOWHERE:
		notes.beginning = _unnoted_from
		notes.wait = tick_length
	if notes and sites_passed != 0:
		for site in _sites.size():
			if sites_passed & (1 << site):
				notes.calling(SwCallNotes.SwCallee.HOST, _sites[site])
	_unnoted_from = NOWHERE
	sites_passed = 0


## Runs a whole guard or block. A fault gives null.
func run(code: SwCode) -> Variant:
	if code.runs_left > 0:
		code.runs_left -= 1
		if code.runs_left == 0:
			code.runner = definition.quicken.call(definition, code.tree)
	var result: Variant = code.runner.run(self)
	if has_failed:
		report_failure(code.place)
		return null
	return result


func fail(reason: String) -> void:
	if not has_failed:
		has_failed = true
		_failure = reason


## For a failure that no scenario could bring about.
func fail_by_game(reason: String) -> void:
	if notes and not has_failed:
		notes.is_lost = true
	fail(reason)


func report_failure(place: String) -> void:
	has_failed = false
	fault("%s, in %s" % [_failure, place])


## A fault is the machine's own if it comes of the chart, and not of what the game gave.
func fault(message: String, is_own: bool = true) -> void:
	if faulted.is_null():
		return
	if notes:
		notes.faulted(message, is_own)
	if listing:
		listing.faulted(message)
	if faulted.get_connections().is_empty():
		push_error("%s: %s" % [agent_name, message])
	faulted.emit(message)


## An empty message is nothing to warn of.
func warn(message: String) -> void:
	if message == "":
		return
	if warned.get_connections().is_empty():
		push_warning("%s: %s" % [definition.name, message])
	warned.emit(message)


func tell_log(value: Variant) -> void:
	if notes:
		notes.calling(SwCallNotes.SwCallee.LOG)
	logged.emit(value)


## Comes just before a host function is called.
func may_call(index: int) -> bool:
	if not is_instance_valid(bindings[index].object) and not bindings[index].exists():
		miss_host(index)
	if notes and not has_failed:
		notes.calling(SwCallNotes.SwCallee.HOST, index)
	return not has_failed


func miss_host(index: int) -> void:
	fail_by_game("the object that supplies %s was freed" % SwText.quote(definition.host[index].name))


func elapsed(state: SwState) -> int:
	return now - ongoing.clocks.get(state, now) if state.is_timed else 0


func draw(low: int, high: int) -> int:
	if low > high:
		fail("random(%d, %d) has its bounds the wrong way round" % [low, high])
	if has_failed:
		return 0
	var given: Variant = dice.call(&"random", low, high) if dice else null
	if notes and (given == null or SwValues.suits(given, "int")):
		notes.drew(null if given == null else SwValues.converted(given, "int"))
	elif notes:
		notes.is_lost = true
	if given == null:
		random = SwGenerator.following(random)
		return low + random % (high - low + 1)
	if not SwValues.is_whole(given, low, high):
		fail("the roll %s is not between %d and %d" % [given, low, high])
		return 0
	return int(given)


func chance(probability: float) -> bool:
	if has_failed:
		return false
	var given: Variant = dice.call(&"chance", probability) if dice else null
	if given != null:
		given = true if given else false
	if notes:
		notes.drew(given)
	if given != null:
		return given
	random = SwGenerator.following(random)
	return float(random) / SwGenerator.MODULUS < probability


func raise_event(raised_event: SwEvent, its_params: Array) -> void:
	raised.append(SwEnvelope.new(raised_event, its_params, agent_name))
	quiet_until = 0


func enqueue(envelope: SwEnvelope) -> void:
	queue.append(envelope)
	quiet_until = 0


func mail(envelope: SwEnvelope) -> void:
	if notes:
		notes.calling(SwCallNotes.SwCallee.MESSAGE)
	message_sent.emit(envelope.event.name, envelope.recipient, envelope.event.by_name(envelope.params))


func schedule(envelope: SwEnvelope, delay: int) -> void:
	envelope.due = now + maxi(delay, 0)
	if envelope.due < quiet_until:
		quiet_until = 0
	var position := timers.size()
	while position > 0 and timers[position - 1].due > envelope.due:
		position -= 1
	timers.insert(position, envelope)


## Drops the waiting envelopes of an event; or without one, those that have the label.
func withdraw(of: SwEvent, label: String = "") -> void:
	if timers:
		_withdraw_from(timers, of, label)
	if queue:
		_withdraw_from(queue, of, label)


static func _withdraw_from(list: Array[SwEnvelope], of: SwEvent, label: String) -> void:
	for position in range(list.size() - 1, -1, -1):
		if (list[position].event == of) if of else (list[position].label == label):
			list.remove_at(position)
