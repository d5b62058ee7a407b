extends RefCounted
## Finds the steady transitions of a frame. Once such a one is off, it stays off while the frames are quiet.
##
## Its guard reads only constants, in() and variables that the frame's blocks leave alone, and cannot fault.
## Its other conditions change only with a transition or an alarm.

const SwCode = preload("code.gd")
const SwCodeNode = preload("code_node.gd")
const SwMove = preload("move.gd")
const SwOperations = preload("operations.gd")
const SwReadings = preload("readings.gd")
const SwStatements = preload("statements.gd")

const STEADY_OPERATIONS: Array[String] = [
	"not", "eq", "ne", "lt", "le", "gt", "ge", "cond", "add", "sub", "mul", "neg", "abs", "min", "max",
	"float", "int", "round", "len",
]


static func steady_among(moves: Array[SwMove], blocks: Array[SwCode]) -> Array[SwMove]:
	var written := _variables_written_by(blocks)
	var steady: Array[SwMove] = []
	for move in moves:
		if move.transition.guard == null or _is_steady(move.transition.guard.tree, written):
			steady.append(move)
	return steady


# A set of indices. Code may nest as deeply as Godot lets calls do, so neither walk recurses.
# Named code may use one part a million times, so each notes what it has seen.
static func _variables_written_by(blocks: Array[SwCode]) -> Dictionary:
	var written := {}
	var seen := {}
	var pending: Array[SwCodeNode] = []
	for block in blocks:
		pending.append(block.tree)
	while pending:
		var node: SwCodeNode = pending.pop_back()
		if seen.has(node):
			continue
		seen[node] = true
		if node is SwStatements.SwAssignment:
			written[(node as SwStatements.SwAssignment).index] = true
		elif node is SwStatements.SwBlock:
			pending.append_array((node as SwStatements.SwBlock).statements)
		elif node is SwStatements.SwBranches:
			pending.append_array((node as SwStatements.SwBranches).parts)
	return written


static func _is_steady(guard: SwCodeNode, written: Dictionary) -> bool:
	var pending: Array[SwCodeNode] = [guard]
	var seen := {}
	while pending:
		var node: SwCodeNode = pending.pop_back()
		if seen.has(node):
			continue
		seen[node] = true
		var operation := node as SwOperations.SwOperation
		# A string may grow too long.
		if operation and operation.name in STEADY_OPERATIONS and not (operation is SwOperations.SwJoining):
			pending.append_array([operation.left, operation.right, operation.third])
		elif node is SwReadings.SwJunction:
			pending.append_array((node as SwReadings.SwJunction).operands)
		elif node is SwReadings.SwVariable:
			if written.has((node as SwReadings.SwVariable).index):
				return false
		elif not (node == null or node is SwReadings.SwLiteral or node is SwReadings.SwIn):
			return false
	return true
