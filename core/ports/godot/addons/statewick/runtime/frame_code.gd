extends RefCounted
## What the script that is written for a frame extends.

const SwCallback = preload("callback.gd")
const SwCodeNode = preload("code_node.gd")
const SwContext = preload("context.gd")
const SwReadings = preload("readings.gd")
const SwSelection = preload("selection.gd")
const SwTransition = preload("transition.gd")


## Gives the stage that has faulted or is an enabled transition, counted from 1; or else 0, which is also what
## a script error leaves.
func play(_context: SwContext) -> int:
	return 0
