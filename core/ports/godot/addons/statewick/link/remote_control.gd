extends RefCounted
## Does to the watched machine what the editor asks.

const SwMachine = preload("../runtime/machine.gd")
const SwOrder = preload("order.gd")
const SwTask = preload("../runtime/task.gd")


## The machine refuses a wrong value as it would the game's. An order of an unknown type does nothing.
static func act_on(machine: SwMachine, order: SwOrder) -> void:
	var context := machine._context
	var state := context.definition.state_with_id(order.text("state"))
	match order.text("type"):
		"send":
			machine.send(order.text("event"), order.table("params"))
		"set":
			machine.set_variable(order.text("variable"), order.value("value"))
		"step":
			machine.step()
		"jump":
			if state:
				machine.jump(state.path)
		"finish":
			var task: SwTask = context.ongoing.tasks.get(state) if context.ongoing else null
			if task:
				task.finish(order.flag("succeeded"))
		"override":
			context.override(order.table("answers"))
		"resync":
			if machine._recorder:
				machine._recorder.resync()
