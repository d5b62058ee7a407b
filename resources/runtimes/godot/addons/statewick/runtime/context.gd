# Everything that differs between two machines of one chart, and what their code can do.

const SwCode = preload("code.gd")
const SwDefinition = preload("definition.gd")
const SwEnvelope = preload("envelope.gd")
const SwEvent = preload("event.gd")
const SwGenerator = preload("generator.gd")
const SwText = preload("text.gd")
const SwValues = preload("values.gd")

var definition: SwDefinition = null
# Its signals are the listeners. A context that only looks ahead has none.
var machine: WeakRef = null
# For each host function: the object, the method, and the arguments that come first.
var bindings: Array = []
var agent_name: String = ""
var dice: Object = null
# A list is replaced, never changed, so a hook may add or remove others.
var leave_hooks: Array = []
var change_hooks: Array = []
var enter_hooks: Array = []

var status: String = "not started"
var now: int = 0
var random: int = SwGenerator.seeded(0)
var values: Array = []
# In document order, from the root.
var active: Array = []
# By the index of its parent: what was active when a history was last left.
var memories: Dictionary = {}
# By the index of their owner: the push-down stacks that hold records.
var stacks: Dictionary = {}
var raised: Array = []
var queue: Array = []
# By due time, and then in the order in which they were started.
var timers: Array = []
var event: SwEvent = null
var params: Array = []
var sender = null
var tick_length: int = 0
# GDScript has no exceptions. After a fault the code runs on to its end, but nothing in it has an effect.
var has_failed: bool = false

var _failure: String = ""


func _init(own_definition: SwDefinition) -> void:
	definition = own_definition
	agent_name = definition.name
	values = definition.initial_values.duplicate()
	event = definition.no_event


# Runs a whole guard or block. A fault gives null.
func run(code: SwCode):
	var result = code.tree.run(self)
	if has_failed:
		report_failure(code.place)
		return null
	return result


func fail(reason: String) -> void:
	if not has_failed:
		has_failed = true
		_failure = reason


func report_failure(place: String) -> void:
	has_failed = false
	fault("%s, in %s" % [_failure, place])


func fault(message: String) -> void:
	if machine == null:
		return
	if machine.get_ref().get_signal_connection_list("faulted").size() == 0:
		push_error("%s: %s" % [agent_name, message])
	machine.get_ref().emit_signal("faulted", message)


func run_each(trees: Array) -> Array:
	var results: Array = []
	for tree in trees:
		results.append(tree.run(self))
	return results


func call_host(index: int, arguments: Array):
	var binding: Array = bindings[index]
	if not is_instance_valid(binding[0]):
		fail("the object that supplies %s was freed" % SwText.quote(definition.host[index]["name"]))
	return null if has_failed else binding[0].callv(binding[1], binding[2] + arguments)


func draw(low: int, high: int) -> int:
	if low > high:
		fail("random(%d, %d) has its bounds the wrong way round" % [low, high])
	if has_failed:
		return 0
	var given = null if dice == null else dice.random(low, high)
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
	var given = null if dice == null else dice.chance(probability)
	if given != null:
		return true if given else false
	random = SwGenerator.following(random)
	return random * 1.0 / SwGenerator.MODULUS < probability


func raise_event(raised_event: SwEvent, its_params: Array) -> void:
	raised.append(SwEnvelope.new(raised_event, its_params, agent_name))


func mail(envelope: SwEnvelope) -> void:
	var named: Dictionary = SwValues.by_name(envelope.event.params, envelope.params)
	machine.get_ref().emit_signal("message_sent", envelope.event.name, envelope.recipient, named)


func schedule(envelope: SwEnvelope, delay: int) -> void:
	envelope.due = now + (delay if delay > 0 else 0)
	var position: int = timers.size()
	while position > 0 and timers[position - 1].due > envelope.due:
		position -= 1
	timers.insert(position, envelope)


# Drops the waiting envelopes in which a property, "label" or "event", has this value.
func withdraw(property: String, value) -> void:
	for list in [timers, queue]:
		for envelope in list.duplicate():
			if envelope.get(property) == value:
				list.erase(envelope)
