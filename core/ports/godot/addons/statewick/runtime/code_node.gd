extends RefCounted
## An expression or a statement of a chart's code.

const SwContext = preload("context.gd")

## As the export has it, for an expression.
var type: String = ""


## The value of an expression. A statement gives null.
func run(_context: SwContext) -> Variant:
	return null
