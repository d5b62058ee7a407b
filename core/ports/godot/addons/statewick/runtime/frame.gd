extends RefCounted
## What a tick does while a leaf is the only active one. Its stages are the blocks, the transitions on the
## tick, and then the eventless ones.

const SwCode = preload("code.gd")
const SwContext = preload("context.gd")
const SwDefinition = preload("definition.gd")
const SwEvent = preload("event.gd")
const SwFrameCode = preload("frame_code.gd")
const SwFrameSource = preload("frame_source.gd")
const SwMove = preload("move.gd")
const SwSelection = preload("selection.gd")
const SwState = preload("state.gd")

## Outermost first.
var blocks: Array[SwCode] = []
var moves: Array[SwMove] = []
## Null if other leaves are active too, or the leaf draws lots. Then a tick takes the long way.
var code: SwFrameCode = null


func _init(definition: SwDefinition, leaf: SwState) -> void:
	var state := leaf
	while state:
		if state.is_parallel or state.kind == "choice":
			return
		if state.tick:
			blocks.push_front(state.tick)
		state = state.parent
	for event: SwEvent in [definition.tick_event, definition.no_event]:
		event.collect_candidates(leaf, definition.moves)
		moves.append_array(event.candidates[leaf.index])
	code = SwFrameSource.new(definition).compile(blocks, moves)


## Goes on from the stage at which [member code] has stopped. Gives the first move that is enabled, or null.
func finish(context: SwContext, number: int) -> SwMove:
	var stage := number - 1
	if not context.has_failed:
		return moves[stage - blocks.size()]
	# A fault ends only its own stage.
	var failed := blocks[stage] if stage < blocks.size() else moves[stage - blocks.size()].transition.guard
	context.report_failure(failed.place)
	for position in range(stage + 1, blocks.size()):
		context.run(blocks[position])
	for position in range(maxi(stage + 1 - blocks.size(), 0), moves.size()):
		if SwSelection.is_enabled(context, moves[position].transition):
			return moves[position]
	return null
